//! Noises, and who hears them.

use hulldown_core::{AgentId, Error, Member, Roster};
use rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::geometry::{Bounds, FAR, Want};
use crate::records::Records;
use crate::settings::{Hearing, check_point};
use crate::world::{Probe, Stops, World};

/// A sound that an agent makes. Those whose filter its maker passes can hear it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Noise {
    /// Who makes it.
    pub maker: AgentId,
    /// What each listener's range is multiplied by.
    pub loudness: f32,
    /// Where it sounds, if not at the maker.
    pub position: Option<Vec3>,
}

impl Noise {
    /// A noise of loudness 1 at its maker.
    pub fn new(maker: AgentId) -> Self {
        Self { maker, loudness: 1.0, position: None }
    }

    /// What each listener's range is multiplied by. Default: 1.
    #[must_use]
    pub fn loudness(self, loudness: f32) -> Self {
        Self { loudness, ..self }
    }

    /// Where it sounds, such as where a thrown stone lands. Default: where the maker was when the world was last read.
    #[must_use]
    pub fn position(self, position: impl Into<Vec3>) -> Self {
        Self { position: Some(position.into()), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        Error::check_range("loudness", self.loudness, 0.0..=f32::MAX)?;
        self.position.map_or(Ok(()), |position| check_point("position", position))
    }

    /// Puts a noise that has no position where the roster has its maker.
    pub(crate) fn place(&mut self, roster: &Roster) {
        self.position = self.position.or_else(|| Some(roster.get(self.maker)?.placement()?.position));
    }
}

/// A noise that an agent has heard.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heard {
    /// The listener.
    pub agent: AgentId,
    /// Who made the noise.
    pub maker: AgentId,
    /// Where it sounded.
    pub position: Vec3,
}

/// The rule of earshot.
impl Hearing {
    /// How far a noise of that loudness carries to this listener in the open.
    pub fn reach(&self, loudness: f32) -> f32 {
        self.range * loudness
    }

    /// Whether a listener whose eye is at `ear` hears a noise at `position`. `is_muffled` says whether something solid
    /// stands between, and is asked only if that decides.
    ///
    /// ```
    /// # use hulldown_core::Vec3;
    /// let hearing = hulldown_sensors::Hearing::new().range(10.0).muffle(0.5);
    /// assert!(hearing.is_in_earshot(Vec3::ZERO, Vec3::X * 15.0, 2.0, || false));
    /// assert!(!hearing.is_in_earshot(Vec3::ZERO, Vec3::X * 15.0, 2.0, || true));
    /// ```
    pub fn is_in_earshot(&self, ear: Vec3, position: Vec3, loudness: f32, is_muffled: impl FnOnce() -> bool) -> bool {
        let (distance, reach) = (ear.distance(position), self.reach(loudness));
        distance <= reach && (distance <= reach * self.muffle || !is_muffled())
    }
}

/// Lists each noise in turn, and for each its listeners in agent order.
pub(crate) fn hear(noises: &[Noise], records: &Records, world: &World, roster: &Roster, heard: &mut Vec<Heard>) {
    if noises.is_empty() {
        return;
    }
    // The crowd is indexed by centres, from which an eye may be some way off.
    let (mut max_range, mut max_eye_offset) = (None::<f32>, 0.0_f32);
    for (agent, record) in records.agents.iter() {
        if let (Some(hearing), Some(geometry)) = (&record.settings.senses.hearing, world.geometry(agent)) {
            max_range = Some(hearing.range.max(max_range.unwrap_or_default()));
            max_eye_offset = max_eye_offset.max(geometry.eye.distance(geometry.outline.centre));
        }
    }
    let Some(max_range) = max_range else { return };
    heard.reserve(world.agents.len());

    for noise in noises {
        let Some(position) = noise.position.filter(|_| noise.check().is_ok()) else { continue };
        let reach = Vec3::splat((max_range * noise.loudness + max_eye_offset).min(FAR));
        let first = heard.len();
        world.crowd.index.keys_in(&Bounds::around(position, reach).padded(), &mut |slot| {
            let geometry = &world.agents[slot as usize];
            let Some(agent) = geometry.agent else { return };
            let Some(hearing) = records.agents.get(agent).and_then(|record| record.settings.senses.hearing) else {
                return;
            };
            let is_in_earshot = |is_muffled: &dyn Fn() -> bool| {
                hearing.is_in_earshot(geometry.eye, position, noise.loudness, is_muffled)
            };
            let is_listening = || roster.get(agent).is_some_and(Member::is_living) && roster.passes(agent, noise.maker);
            let is_muffled = || {
                let probe = Probe::between(geometry.eye, position, Stops::MATTER, [slot, noise.maker.slot() as u32]);
                world.colliders.blockers.cast(&probe, Want::Any(None)).is_some()
            };
            // The cheapest test goes first, and the ray last.
            if is_in_earshot(&|| false) && is_listening() && is_in_earshot(&is_muffled) {
                heard.push(Heard { agent, maker: noise.maker, position });
            }
        });
        heard[first..].sort_unstable_by_key(|heard| heard.agent);
    }
}
