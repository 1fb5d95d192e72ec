//! Whether a fight is over, and who won it.

use std::collections::BTreeSet;

use hulldown::{AgentId, Event, Member};

use super::Simulation;
use crate::format::keys::script::Command;
use crate::format::scene::wins::Win;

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
    /// It has met one of the scene's ways to win, or of those who took part only this side has survivors.
    Won(Side),
    /// None has, or several have that do not fight each other.
    Drawn,
}

impl Simulation {
    /// Whom an agent fights for, while it exists.
    pub fn side(&self, agent: AgentId) -> Option<Side> {
        let profile = self.world.ai().roster().get(agent)?.profile();
        Some(profile.team.filter(|_| !profile.rules.free_for_all).map_or(Side::Alone(agent), Side::Team))
    }

    /// How the fight ended, once it has: somebody has fallen, no two of the living may fight each other, and no shell,
    /// spawn or command is still to come.
    ///
    /// A survivor took part if it may fight one who fell, and has a body or a handler, or hits or heals in the script.
    /// If there is no such survivor and only one side has been wiped out, its opponents have won all the same.
    ///
    /// A team that meets a `[[win]]` of the scene has won at once.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.winner.map(|team| Outcome::Won(Side::Team(team))).or_else(|| self.outcome_by_destruction())
    }

    /// Takes note of the first `[[win]]` that the last tick has met.
    pub(super) fn check_wins(&mut self) {
        let (ai, wins) = (self.world.ai(), &self.scene.definition().wins);
        let is_on = |team, agent| self.side(agent) == Some(Side::Team(team));
        let is_met = |win: &&Win| {
            let by_event = |event: &Event| match *event {
                Event::TaskDone { agent, task, .. } => {
                    win.task.is_some_and(|own| task == own.into())
                        && win.agent.as_ref().map_or(is_on(win.team, agent), |own| self.agent(own) == Some(agent))
                }
                Event::Died { agent, .. } => win.destroyed.as_ref().is_some_and(|own| self.name(agent) == Some(own)),
                _ => false,
            };
            let is_due = win.at.is_some_and(|at| self.time() + ai.clock().dt() / 100 >= at.0);
            ai.events().iter().any(by_event)
                || (is_due && ai.roster().iter().any(|member| member.is_living() && is_on(win.team, member.id())))
        };
        if self.state.winner.is_none() {
            self.state.winner = wins.iter().find(is_met).map(|win| win.team);
        }
    }

    fn outcome_by_destruction(&self) -> Option<Outcome> {
        let (definition, roster) = (self.scene.definition(), self.world.ai().roster());
        let is_more_to_come = self.state.actors.len() < definition.agents.len()
            || definition.script.last().is_some_and(|timed| timed.tick >= self.state.ticks)
            || self.world.has_attacks_under_way();
        if is_more_to_come || roster.iter().all(Member::is_living) {
            return None;
        }
        let (living, fallen): (Vec<&Member>, Vec<&Member>) = roster.iter().partition(|member| member.is_living());
        let is_foe =
            |agent: &Member, other: &Member| roster.regard(agent.id(), other.id()).is_some_and(|it| it.may_fight);
        let has_foe = |agent: &Member, others: &[&Member]| others.iter().any(|other| is_foe(agent, other));
        let is_armed = |agent: &Member| {
            self.moves_itself(agent.id())
                || self.world.ai().handlers().settings(agent.id()).is_some_and(|it| it.target.is_some())
        };
        if living.iter().any(|agent| is_armed(agent) && has_foe(agent, &living)) {
            return None;
        }
        let scripted = self.scripted_fighters();
        if living.iter().any(|agent| scripted.contains(&agent.id()) && has_foe(agent, &living)) {
            return None;
        }
        let opponents = || living.iter().filter(|agent| has_foe(agent, &fallen));
        let side_of = |agent: &&Member| self.side(agent.id());
        let fighters = opponents().filter(|agent| is_armed(agent) || scripted.contains(&agent.id()));
        let mut victors: BTreeSet<Side> = fighters.filter_map(side_of).collect();
        let losers: BTreeSet<Side> = fallen.iter().filter_map(side_of).collect();
        if victors.is_empty() && losers.len() == 1 && !living.iter().filter_map(side_of).any(|it| losers.contains(&it))
        {
            victors = opponents().filter_map(side_of).collect();
        }
        Some(victors.first().filter(|_| victors.len() == 1).map_or(Outcome::Drawn, |&side| Outcome::Won(side)))
    }

    /// Those whom the script makes hit or heal, as it does with a game's players.
    fn scripted_fighters(&self) -> BTreeSet<AgentId> {
        let fighter = |command: &Command| match command {
            Command::Hit { by, .. } | Command::Heal { by, .. } => self.agent(by),
            _ => None,
        };
        self.scene.definition().script.iter().filter_map(|timed| fighter(&timed.command)).collect()
    }
}
