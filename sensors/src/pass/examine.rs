//! One observer looks at one agent or point, by the steps of the batch. Explanations and noticing decide here.

use fearless_simd::{Level, dispatch};
use hulldown_core::AgentId;
use hulldown_core::internal::clarity;
use rapier3d::math::Vec3;

use super::look::{Dimmed, Eye, Look, Lookers, Origin, Shown};
use crate::clarity::Surroundings;
use crate::geometry::{ROW, VACANT};
use crate::suite::View;
use crate::vision::Factors;
use crate::world::{Hints, World, passing};

/// What is looked at.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject {
    /// An agent that is somewhere, and whether it was sensed when last checked.
    Agent(AgentId, bool),
    Point(Vec3),
}

/// What an observer finds of a subject of which a point shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Finding {
    pub exposure: f32,
    pub factors: Factors,
    pub visibility: f32,
}

impl Subject {
    /// A clue. One that has sunk a little into the floor or a wall is looked at just outside.
    pub(crate) fn clue(world: &World, position: Vec3) -> Self {
        Self::Point(world.surfaced(position, [VACANT; 2]))
    }
}

impl Finding {
    pub(crate) fn clarity(&self) -> f32 {
        clarity(self.exposure, self.factors.conditions(), self.visibility)
    }
}

/// The memory that it works in, and what is left there of the last look.
#[derive(Debug, Default)]
pub(crate) struct Examiner {
    look: Look,
    /// By sight point.
    gains: Vec<f32>,
    dimmed: Vec<Dimmed>,
}

impl Clone for Examiner {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Examiner {
    /// `None` if nothing shows.
    pub(crate) fn examine(
        &mut self,
        surroundings: &Surroundings<'_>,
        view: &View<'_>,
        subject: Subject,
    ) -> Option<Finding> {
        let (Surroundings { world, roster, lights, .. }, vision) = (*surroundings, view.vision);
        let shown = self.look_at(world, view, Eye::of(view), subject)?;
        let (factors, visibility) = match subject {
            Subject::Point(point) => {
                let light = || lights.on_point(world, point, VACANT, |_, _| {});
                (vision.factors(shown.of_points, shown.scaled_distance, 0.0, light), 1.0)
            }
            Subject::Agent(other, _) => {
                let (speed, visibility) = Surroundings::speed_and_visibility(roster.get(other)?);
                let light = || lights.on_agent(world, other, |_, _| {}).unwrap_or_default();
                let scale = surroundings.scale(vision, shown.distance, || Some((view.agent, other)));
                let factors = Factors { scale, ..vision.factors(shown.of_points, shown.scaled_distance, speed, light) };
                (factors, vision.visibility(visibility))
            }
        };
        Some(Finding { exposure: shown.exposure, factors, visibility })
    }

    /// Casts the rays as if the main cone had no range, so that an explanation can show them.
    pub(crate) fn cast_at_any_range(&mut self, world: &World, view: &View<'_>, subject: Subject) {
        self.look_at(world, view, Eye { cone: &view.cone.without_range(), ..Eye::of(view) }, subject);
    }

    fn look_at(&mut self, world: &World, view: &View<'_>, eye: Eye<'_>, subject: Subject) -> Option<Shown> {
        let (Self { look, gains, dimmed }, origin) = (self, Origin::of(view));
        look.restart(true);
        gains.clear();
        dimmed.clear();
        let (slot, centre, was_sensed) = match subject {
            Subject::Agent(other, was_sensed) => {
                (other.slot() as u32, world.geometry(other)?.outline.centre, was_sensed)
            }
            Subject::Point(point) => (VACANT, point, false),
        };
        let lookers = Lookers { origins: &[origin], eyes: &[eye] };
        let (factor_of, mut found) = (|view: &View<'_>, _| view.range_factor(slot, centre), None);
        dispatch!(Level::new(), simd => {
            if slot == VACANT {
                look.add_point(&origin, centre);
            } else {
                // An agent may be asked about itself, so this origin is nobody's.
                let row = [world.crowd.index.spatial_index(slot) as u32; ROW];
                look.add(simd, world, (0, &Origin { slot: VACANT, ..origin }), (row, 1));
            }
            look.aim(simd, lookers, factor_of, |_, _, _| was_sensed);
            if look.point_count() > 0 {
                gains.extend((0..look.point_count()).map(|point| look.worth(point)));
                look.cast(simd, world, (lookers, &mut Hints::default()), Some(&mut *dimmed));
                look.list_graded(simd, lookers, factor_of, |_, shown| found = Some(shown));
            }
        });
        found
    }

    /// Whether the last subject was in the range of any cone.
    pub(crate) fn was_in_range(&self) -> bool {
        self.look.point_count() > 0
    }

    /// The ray to one of its points: its way as it was cast, whether it is in a cone, and whether it is clear.
    pub(crate) fn ray(&self, point: usize) -> (Vec3, bool, bool) {
        self.look.ray(point)
    }

    /// Splits [`Factors::of_points`] into the mean gain, and for each dense collider in turn the share of the rest that
    /// passes it.
    pub(crate) fn gain_and_passing(&mut self) -> (f32, Vec<(u32, f32)>) {
        let shown = self.gains.iter().enumerate().filter(|&(point, _)| self.look.ray(point).2);
        let mut worth: Vec<(usize, f32)> = shown.map(|(point, &gain)| (point, gain)).collect();
        let sum = |worth: &[(usize, f32)]| worth.iter().map(|&(_, worth)| worth).sum::<f32>();
        let (gain, mut shares) = (sum(&worth) / worth.len().max(1) as f32, Vec::new());
        self.dimmed.sort_unstable();
        for volume in self.dimmed.chunk_by(|a, b| a.0 == b.0) {
            let before = sum(&worth);
            for (_, bundle, depths) in volume {
                for (point, worth) in worth.iter_mut().filter(|(point, _)| point / 2 == *bundle) {
                    *worth *= passing(depths[*point % 2 * ROW]);
                }
            }
            shares.extend((sum(&worth) < before).then(|| (volume[0].0, sum(&worth) / before)));
        }
        (gain, shares)
    }
}
