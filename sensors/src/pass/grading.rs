//! Turns what shows into clarity, for the batch.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use hulldown_core::internal::{clarity, grow};

use super::input::Input;
use super::look::Shown;
use crate::clarity::Surroundings;
use crate::geometry::LANES;
use crate::vision::Vision;

/// In place of the bits of a light that nobody has asked for yet.
const UNKNOWN: u32 = u32::MAX;

/// What clarity needs of one who is looked at.
#[derive(Debug, Default)]
struct Appearance {
    speed: f32,
    visibility: f32,
    /// Whichever thread needs it first works it out. Any other would find the same.
    light: AtomicU32,
}

/// Everyone's appearance, by spatial index. It is filled only if somebody sees in degrees.
#[derive(Debug, Default)]
pub(super) struct Grading {
    appearances: Vec<Appearance>,
    /// Whether a sight that is not graded sees in degrees too.
    pub applies_to_all: bool,
}

impl Grading {
    pub(super) fn fill(&mut self, input: &Input<'_>, has_graded_sights: bool) {
        self.applies_to_all = input.surroundings().affect_plain_sight();
        if !(self.applies_to_all || has_graded_sights) {
            return;
        }
        grow(&mut self.appearances, input.world.crowd.index.leaves().len() * LANES, Appearance::default);
        let light = if input.lights.can_be_dark() { UNKNOWN } else { 1.0_f32.to_bits() };
        for member in input.roster.iter() {
            if let Some(spatial_index) = input.world.spatial_index_of(member.id()) {
                let (speed, visibility) = Surroundings::speed_and_visibility(member);
                self.appearances[spatial_index] = Appearance { speed, visibility, light: AtomicU32::new(light) };
            }
        }
    }

    /// The conditions in which the observer in `slot` sees one who shows, if they are good enough to sense it.
    #[inline(always)]
    pub(super) fn judge(
        &self,
        input: &Input<'_>,
        (slot, vision): (u32, &Vision),
        shown: Shown,
        was_sensed: impl FnOnce() -> bool,
    ) -> Option<f32> {
        let (world, appearance) = (input.world, &self.appearances[shown.spatial_index as usize]);
        let other = || world.agents[world.crowd.slot(shown.spatial_index) as usize].agent;
        let pair = || world.agents[slot as usize].agent.zip(other());
        let light = || match appearance.light.load(Relaxed) {
            UNKNOWN => {
                let light =
                    other().and_then(|other| input.lights.on_agent(world, other, |_, _| {})).unwrap_or_default();
                appearance.light.store(light.to_bits(), Relaxed);
                light
            }
            bits => f32::from_bits(bits),
        };
        let mut factors = vision.factors(shown.of_points, shown.scaled_distance, appearance.speed, light);
        factors.scale = input.surroundings().scale(vision, shown.distance, pair);
        let conditions = factors.conditions();
        vision
            .is_enough(clarity(shown.exposure, conditions, vision.visibility(appearance.visibility)), was_sensed)
            .then_some(conditions)
    }
}
