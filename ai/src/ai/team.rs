use std::collections::BTreeMap;
use std::time::Duration;

use hulldown_core::{AgentId, Error, Vec3};
use hulldown_sensors::{GroundCell, GroundGrid};

use super::tick::Ai;

/// The best that a team knows of one agent. See [`Ai::team_picture`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TeamContact {
    /// Who is known.
    pub agent: AgentId,
    /// Where it is, or is estimated to be by now.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// The radius about `position` that holds the true position 95 times in 100. It is 0 for one who is sensed exactly, and
    /// infinite for a measurement that no track holds yet.
    pub uncertainty: f32,
    /// The time since the news that this comes from.
    pub age: Duration,
    /// Whether any member senses it now.
    pub is_sensed: bool,
    /// The member whose knowledge this is.
    pub known_by: AgentId,
}

/// What a whole team knows, for a minimap, for fog of war, and for choosing what a server may send to a client. It costs
/// nothing until it is asked for.
impl Ai {
    /// Every agent that a living member of the team senses or has a track of, in agent order, with the least uncertain of
    /// the members' estimates.
    pub fn team_picture(&self, team: u8) -> Vec<TeamContact> {
        let known = self.living_members(team).flat_map(|member| {
            let list = self.handlers.lists().of(member);
            let of_contacts =
                list.iter().map(move |it| TeamKnowledge::Contact(it.agent, [it.position, it.velocity], it.is_estimate));
            let of_tracks = self.handlers.tracks(member).iter().map(|it| {
                let place = [it.predicted_position(&self.clock), it.velocity()];
                TeamKnowledge::Track(it.agent(), place, it.uncertainty(&self.clock), it.age(&self.clock))
            });
            of_contacts.chain(of_tracks).map(move |knowledge| (member, knowledge))
        });
        let mut picture = team_picture_of(known);
        picture.retain(|contact| self.roster.get(contact.agent).is_some());
        picture
    }

    /// Which cells of a grid any living member of the team watches now, row by row.
    pub fn watched_ground(&self, team: u8, grid: &GroundGrid) -> Result<Vec<GroundCell>, Error> {
        self.sensors.watched_ground(&self.roster, self.living_members(team), grid)
    }

    fn living_members(&self, team: u8) -> impl Iterator<Item = AgentId> {
        self.roster.iter().filter(move |it| it.is_living() && it.profile().team == Some(team)).map(|it| it.id())
    }
}

/// One thing that a member of a team knows of another agent, with a position and a velocity.
#[derive(Clone, Copy, Debug)]
pub enum TeamKnowledge {
    /// It senses that agent, and this says whether the place is an estimate.
    Contact(AgentId, [Vec3; 2], bool),
    /// It has a track of that agent, with this uncertainty and age.
    Track(AgentId, [Vec3; 2], f32, Duration),
}

/// The picture that follows from what each member knows. Frames are given theirs by the same rule.
pub fn team_picture_of(known: impl Iterator<Item = (AgentId, TeamKnowledge)>) -> Vec<TeamContact> {
    let mut picture = BTreeMap::<AgentId, TeamContact>::new();
    for (known_by, knowledge) in known {
        let (agent, [position, velocity], uncertainty, age, is_sensed) = match knowledge {
            TeamKnowledge::Contact(agent, place, false) => (agent, place, 0.0, Duration::ZERO, true),
            TeamKnowledge::Contact(agent, place, true) => (agent, place, f32::INFINITY, Duration::ZERO, true),
            TeamKnowledge::Track(agent, place, uncertainty, age) => (agent, place, uncertainty, age, false),
        };
        let new = TeamContact { agent, position, velocity, uncertainty, age, is_sensed, known_by };
        let best = picture.entry(agent).or_insert(new);
        let is_sensed = best.is_sensed || new.is_sensed;
        // A report of this tick has no uncertainty either, but is older than what a member senses exactly.
        let is_first_exact = new.is_sensed && new.uncertainty == 0.0 && !best.is_sensed;
        if new.uncertainty < best.uncertainty || is_first_exact {
            *best = new;
        }
        best.is_sensed = is_sensed;
    }
    picture.into_values().collect()
}
