//! Why an agent does or does not hear a noise.

use hulldown_core::{AgentId, Roster};
use rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

use super::listening::Interest;
use super::travel::Source;
use crate::manager::SensorManager;
use crate::noise::Noise;
use crate::spread::NoWay;
use crate::world::Wall;

/// To say by how much a noise was missed, a way round is looked for up to so many times the reach.
const SEARCH_OVER_REACH: f32 = 2.0;

/// What comes of a noise for one listener.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SoundVerdict {
    /// It is in earshot, and its maker passes the listener's filter.
    Heard,
    /// It is in earshot, and has no maker or a tag that the listener looks out for.
    Noticed,
    /// In earshot or not, it is nothing to the listener: that does not live, or the maker fails its filter.
    Ignored,
    /// Its effective distance is beyond the reach.
    TooFaint,
}

impl SoundVerdict {
    /// Its word in files, such as `too_faint`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Heard => "heard",
            Self::Noticed => "noticed",
            Self::Ignored => "ignored",
            Self::TooFaint => "too_faint",
        }
    }
}

/// How a noise travels to one listener. See [`SensorManager::explain_sound`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoundReport {
    /// What comes of it.
    pub verdict: SoundVerdict,
    /// Where the listener listens from.
    pub ear: Vec3,
    /// The straight distance.
    pub distance: f32,
    /// The listener's range times the loudness.
    pub reach: f32,
    /// The walls on the straight way. Of convex obstacles that touch there, only the one that muffles most is listed.
    pub walls: Vec<Wall>,
    /// The straight distance, divided by the muffles. It is infinite behind a wall whose `muffle` is 0.
    pub through: f32,
    /// The length of the way round, if that is the shorter and no more than twice the reach.
    pub round: Option<f32>,
    /// The corners of that way, from the listener to the noise.
    pub corners: Vec<Vec3>,
    /// 1 − the effective distance ÷ the reach, if it is in earshot.
    pub strength: Option<f32>,
    /// Whether the search for a way round ended at its limit of ground, so that there may be one that was not found.
    pub gave_up: bool,
}

impl SoundReport {
    /// The lesser of the ways through and round.
    pub fn effective_distance(&self) -> f32 {
        self.round.unwrap_or(self.through)
    }
}

impl SensorManager {
    /// What would come of a noise for `agent`, in the world as it was last read. `None` if the agent is deaf or nowhere, or
    /// if the noise is.
    pub fn explain_sound(&self, roster: &Roster, agent: AgentId, noise: &Noise) -> Option<SoundReport> {
        let mut noise = noise.clone();
        noise.place(roster);
        let passage = self.passage(agent, Source::of(&noise, self)?)?;
        let (interest, mut walls) = (self.interest(roster, agent, &noise), Vec::new());
        let arrival = passage.travel(&mut walls);
        let strength = passage.as_heard(&arrival).map(|(strength, _)| strength);
        let (through, reach) = (passage.way_through(arrival.passing), passage.reach());
        let gave_up = matches!(arrival.round, Err(NoWay::GaveUp));
        let way = match strength {
            None if !gave_up => {
                passage.way_round(through.min(reach * SEARCH_OVER_REACH)).ok().filter(|it| it.length > reach)
            }
            _ => arrival.round.ok(),
        };
        Some(SoundReport {
            verdict: match (interest, strength) {
                (None, _) => SoundVerdict::Ignored,
                (_, None) => SoundVerdict::TooFaint,
                (Some(Interest::Hears(_)), _) => SoundVerdict::Heard,
                (Some(Interest::Notices), _) => SoundVerdict::Noticed,
            },
            ear: passage.ear,
            distance: passage.distance(),
            reach,
            walls: walls.into_iter().map(|(wall, _)| wall).collect(),
            through,
            round: way.as_ref().map(|way| way.length),
            corners: way.map_or_else(Vec::new, |way| way.corners().to_vec()),
            strength,
            gave_up,
        })
    }

    /// Whether a noise would be heard or noticed. Unlike an explanation, it does not look beyond the reach.
    pub fn would_hear(&self, roster: &Roster, agent: AgentId, noise: &Noise) -> bool {
        let mut noise = noise.clone();
        noise.place(roster);
        let passage = Source::of(&noise, self).and_then(|source| self.passage(agent, source));
        self.interest(roster, agent, &noise).is_some() && passage.is_some_and(|it| it.is_heard(&mut Vec::new()))
    }

    /// A test of whether `agent` would hear a noise that `maker` made at a place in the open air, with some loudness. For many
    /// places it is quicker than [`would_hear`](Self::would_hear). The two can differ for a noise that only just arrives, or only
    /// just fails to, by a way round walls.
    pub fn survey_noises(&self, roster: &Roster, agent: AgentId, maker: AgentId) -> impl FnMut(Vec3, f32) -> bool + '_ {
        let interest = self.interest(roster, agent, &Noise::new(maker));
        let mut passage = interest.and_then(|_| self.passage(agent, Source::in_the_open(Vec3::ZERO, 0.0, maker)));
        let mut walls = Vec::new();
        move |place, loudness| {
            passage.as_mut().is_some_and(|passage| {
                passage.source = Source::in_the_open(place, loudness, maker);
                passage.is_heard_from_the_ear(&mut walls)
            })
        }
    }
}
