//! Whether a fight is over, and who won it.

use hulldown::{AgentId, Member};

use super::Simulation;

/// Whom an agent fights for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Side {
    /// Its team.
    Team(u8),
    /// Itself, since it has no team or is `free_for_all`.
    Alone(AgentId),
}

/// How a fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Of those who took part, only this side has survivors.
    Won(Side),
    /// None has, or several have that do not fight each other.
    Drawn,
}

impl Simulation {
    /// Whom an agent fights for, while it exists.
    pub fn side(&self, agent: AgentId) -> Option<Side> {
        let profile = self.ai.roster().get(agent)?.profile();
        Some(profile.team.filter(|_| !profile.rules.free_for_all).map_or(Side::Alone(agent), Side::Team))
    }

    /// How the fight ended, once it has: somebody has fallen, no two of the living may fight each other, and no shell,
    /// spawn or command is still to come. A survivor took part if it has a vehicle or a handler, and may fight one who fell.
    pub fn outcome(&self) -> Option<Outcome> {
        let (definition, roster) = (self.scene.definition(), self.ai.roster());
        let is_more_to_come = self.state.actors.len() < definition.agents.len()
            || definition.script.last().is_some_and(|timed| timed.tick >= self.state.ticks)
            || self.state.bodies().iter().any(|bodies| bodies.has_blows_under_way());
        if is_more_to_come || roster.iter().all(Member::is_living) {
            return None;
        }
        let (living, fallen): (Vec<&Member>, Vec<&Member>) = roster.iter().partition(|member| member.is_living());
        let is_foe =
            |agent: &Member, other: &Member| roster.regard(agent.id(), other.id()).is_some_and(|it| it.may_fight);
        let is_fighter = |agent: &&&Member| {
            self.moves_itself(agent.id())
                || self.ai.handlers().settings(agent.id()).is_some_and(|it| it.target.is_some())
        };
        let mut fighters = living.iter().filter(is_fighter);
        if fighters.any(|agent| living.iter().any(|other| is_foe(agent, other))) {
            return None;
        }
        let victors = living.iter().filter(is_fighter).filter(|agent| fallen.iter().any(|other| is_foe(agent, other)));
        let mut sides = victors.filter_map(|agent| self.side(agent.id()));
        Some(sides.next().filter(|&first| sides.all(|side| side == first)).map_or(Outcome::Drawn, Outcome::Won))
    }
}
