//! One observer looks at many places where somebody might stand, by the steps of the batch.

use fearless_simd::{Level, dispatch, f32x8, prelude::*, u32x8};
use fearless_simd_macros::simd;
use hulldown_core::AgentId;
use hulldown_core::internal::{clarity, grow};
use rapier3d::math::Vec3;

use super::look::{Eye, Look, Lookers, Origin, Shown};
use crate::clarity::Surroundings;
use crate::cone::Cone;
use crate::geometry::{Guesses, ROW, VACANT};
use crate::suite::{View, Views};
use crate::vision::Vision;
use crate::world::{AgentRow, Hints, World};

/// So many places' rays are cast together.
const AT_ONCE: usize = 8 * ROW;

/// Whom a [`Survey`] imagines at each place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// This agent, with its shape, its sight points and its visibility, turned as it is now.
    Agent(AgentId),
    /// An upright capsule with the usual sight points.
    Upright {
        /// Half its width.
        radius: f32,
        /// With its caps.
        height: f32,
    },
    /// This agent with its visibility, in the shape of an upright capsule with the usual sight points.
    Resized {
        /// Who it is.
        agent: AgentId,
        /// Half its width.
        radius: f32,
        /// With its caps.
        height: f32,
    },
}

/// What an observer would find of a figure of which a sight point shows.
#[derive(Debug)]
pub struct Glimpse<'a> {
    /// One for each sensor to which a point shows.
    sensors: &'a [SensorGlimpse<'a>],
}

#[derive(Debug)]
struct SensorGlimpse<'a> {
    /// Its spatial index is the index of the place.
    shown: Shown,
    vision: &'a Vision,
    light: f32,
    scale: f32,
    visibility: f32,
}

impl Glimpse<'_> {
    /// The clarity at which the figure would be sensed if it came there at that speed. `None` if it is too faint.
    pub fn clarity(&self, speed: f32) -> Option<f32> {
        self.sensors.iter().filter_map(|sensor| sensor.clarity(speed)).reduce(f32::max)
    }

    /// Whether the figure would be sensed if it stood still, with only a share of it showing.
    pub(crate) fn is_enough_at_rest(&self, share: f32) -> bool {
        self.sensors
            .iter()
            .any(|sensor| sensor.clarity(0.0).is_some_and(|it| sensor.vision.is_enough_to_notice(it * share)))
    }
}

impl SensorGlimpse<'_> {
    fn clarity(&self, speed: f32) -> Option<f32> {
        let mut factors = self.vision.factors(self.shown.of_points, self.shown.scaled_distance, speed, || self.light);
        factors.scale = self.scale;
        Some(clarity(self.shown.exposure, factors.conditions(), self.vision.visibility(self.visibility)))
            .filter(|&it| self.vision.is_enough(it, || false))
    }
}

/// Finds at which of many places an agent would see somebody. Cones, walls, foliage and light count as they do in a
/// scan; filters do not. Keep one: it remembers what was in the way last time, which saves time and changes no answer.
#[derive(Debug, Default)]
pub struct Survey {
    look: Look,
    guesses: Vec<Guesses>,
    candidates: Vec<u32>,
}

impl Survey {
    /// One that has looked at nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn look_in(
        &mut self,
        surroundings: &Surroundings<'_>,
        (agent, views): (AgentId, Views<'_>),
        places: (Figure, &[Vec3]),
        found: &mut dyn FnMut(usize, &Glimpse<'_>),
    ) {
        let mut of_several = Vec::new();
        for view in views.working(agent) {
            self.look_through(surroundings, &view, places, &mut |glimpse| match view.listed {
                None => found(glimpse.shown.spatial_index as usize, &Glimpse { sensors: &[glimpse] }),
                Some(_) => of_several.push(glimpse),
            });
        }
        of_several.sort_by_key(|glimpse| glimpse.shown.spatial_index);
        for sensors in of_several.chunk_by(|a, b| a.shown.spatial_index == b.shown.spatial_index) {
            found(sensors[0].shown.spatial_index as usize, &Glimpse { sensors });
        }
    }

    fn look_through<'a>(
        &mut self,
        surroundings: &Surroundings<'_>,
        view: &View<'a>,
        (figure, centres): (Figure, &[Vec3]),
        found: &mut dyn FnMut(SensorGlimpse<'a>),
    ) {
        let &Surroundings { world, roster, lights, .. } = surroundings;
        let (other, radius) = match figure {
            Figure::Agent(other) if let Some(it) = world.geometry(other).filter(|it| it.outline.can_be_sensed()) => {
                (Some(other), it.radius)
            }
            Figure::Upright { radius, height } if radius >= 0.0 && (radius + height).is_finite() => {
                (None, radius.max(height / 2.0))
            }
            Figure::Resized { agent, radius, height } if radius >= 0.0 && (radius + height).is_finite() => {
                (Some(agent), radius.max(height / 2.0))
            }
            _ => return,
        };
        let (agent, eye, vision, wide) = (view.agent, Eye::of(view), view.vision, view.enclosing_cone());
        let is_plain = view.is_plain();
        let cones = || std::iter::once(&view.cone).chain(vision.zones.iter().map(|(zone, _)| zone));
        let may_show = |centre: &Vec3| {
            let may_hold = |cone: &Cone| cone.may_hold(-eye.axes.z_axis, centre - view.eye.translation, radius);
            if is_plain { cones().any(may_hold) } else { may_hold(&wide) }
        };
        self.candidates.clear();
        self.candidates.extend(centres.iter().zip(0..).filter(|(centre, _)| may_show(centre)).map(|(_, index)| index));
        grow(&mut self.guesses, agent.slot() + 1, Guesses::default);

        let visibility = other.and_then(|other| roster.get(other)).map_or(1.0, |other| other.profile().visibility);
        let (given, slot) = (other.and_then(|other| lights.given(other)), other.map_or(VACANT, |it| it.slot() as u32));
        let mut tell = |shown: Shown| {
            let index = shown.spatial_index as usize;
            let light = given.unwrap_or_else(|| lights.on_point(world, centres[index], slot, |_, _| {}));
            let scale = surroundings.scale(vision, shown.distance, || Some((agent, other?)));
            found(SensorGlimpse { shown, vision, light, scale, visibility });
        };
        dispatch!(Level::new(), simd => self.cast(simd, world, (&eye, view), (figure, slot, centres), &mut tell));
    }

    #[simd]
    fn cast<S: Simd>(
        &mut self,
        simd: S,
        world: &World,
        observer: (&Eye<'_>, &View<'_>),
        subject: (Figure, u32, &[Vec3]),
        tell: &mut dyn FnMut(Shown),
    ) {
        let (Self { look, guesses, candidates }, (eye, view), (figure, slot, centres)) = (self, observer, subject);
        let origin = Origin { reach: view.enclosing_cone().lose_range, ..Origin::of(view) };
        let lookers = Lookers { origins: &[origin], eyes: std::slice::from_ref(eye) };
        let factor_of = |view: &View<'_>, index: u32| view.range_factor(slot, centres[index as usize]);
        for candidates in candidates.chunks(AT_ONCE) {
            look.restart(true);
            for row in candidates.chunks(ROW) {
                let indices: [u32; ROW] = std::array::from_fn(|lane| row[lane.min(row.len() - 1)]);
                let (places, mut others) = (indices.map(|index| centres[index as usize]), row_of(simd, world, figure));
                let real = Vec3::new(others.centres[0][0], others.centres[1][0], others.centres[2][0]);
                for axis in 0..3 {
                    others.centres[axis] = f32x8::load_array(simd, places.map(|place| place[axis]));
                }
                let eye_for = |lane: usize| origin.position - places[lane] + real;
                look.add_row(simd, world, (0, &origin), (others, indices, (1 << row.len()) - 1), eye_for);
            }
            look.guess_by_lane();
            look.aim(simd, lookers, factor_of, |_, _, _| false);
            look.cast(simd, world, (lookers, &mut Hints::of_guesses(guesses)), None);
            look.list_graded(simd, lookers, factor_of, |_, shown| tell(shown));
        }
    }
}

#[inline(always)]
fn row_of<S: Simd>(simd: S, world: &World, figure: Figure) -> AgentRow<S> {
    match figure {
        Figure::Agent(agent) => world.crowd.row(simd, &[world.spatial_index_of(agent).unwrap_or(0) as u32; ROW]),
        Figure::Upright { radius, height } | Figure::Resized { radius, height, .. } => AgentRow {
            centres: [f32x8::splat(simd, 0.0); 3],
            radii: f32x8::splat(simd, radius),
            half_heights: f32x8::splat(simd, (height / 2.0 - radius).max(0.0)),
            slots: u32x8::splat(simd, VACANT),
            points: u32x8::splat(simd, if radius + height > 0.0 { 4 } else { 1 }),
            flags: u32x8::splat(simd, 0),
        },
    }
}
