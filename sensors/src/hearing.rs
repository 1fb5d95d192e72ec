//! Noises, and who hears them.

use hulldown_core::{AgentId, Error, Event, Member, Roster};
use rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::geometry::{Bounds, FAR, Want};
use crate::records::Records;
use crate::settings::check_point;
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

/// Gives a `heard` for each noise in turn, and for each of its listeners in agent order.
pub(crate) fn hear(noises: &[Noise], records: &Records, world: &World, roster: &Roster, events: &mut Vec<Event>) {
    if noises.is_empty() {
        return;
    }
    // The crowd is indexed by centres, from which an eye may be some way off.
    let (mut keenest, mut longest_neck) = (None::<f32>, 0.0_f32);
    for (agent, record) in records.agents.iter() {
        if let (Some(hearing), Some(figure)) = (&record.kit.senses.hearing, world.figure(agent)) {
            keenest = Some(hearing.range.max(keenest.unwrap_or_default()));
            longest_neck = longest_neck.max(figure.eye.distance(figure.outline.centre));
        }
    }
    let Some(keenest) = keenest else { return };

    for noise in noises {
        let Some(position) = noise.position.filter(|_| noise.check().is_ok()) else { continue };
        let reach = Vec3::splat((keenest * noise.loudness + longest_neck).min(FAR));
        let first = events.len();
        world.crowd.index.keys_in(&Bounds::around(position, reach).padded(), &mut |slot| {
            let figure = &world.figures[slot as usize];
            let Some(agent) = figure.agent else { return };
            let Some(hearing) = records.agents.get(agent).and_then(|record| record.kit.senses.hearing) else { return };
            let (distance, range) = (figure.eye.distance(position), hearing.range * noise.loudness);
            let is_listening = || roster.get(agent).is_some_and(Member::is_living) && roster.passes(agent, noise.maker);
            let is_muffled = || {
                let probe = Probe::between(figure.eye, position, Stops::MATTER, [slot, noise.maker.slot() as u32]);
                world.pieces.blockers.cast(&probe, Want::Any(None)).is_some()
            };
            if distance <= range && is_listening() && (distance <= range * hearing.muffle || !is_muffled()) {
                events.push(Event::heard(agent, noise.maker, position));
            }
        });
        events[first..].sort_unstable_by_key(|event| match event {
            Event::Heard { agent, .. } => Some(*agent),
            _ => None,
        });
    }
}
