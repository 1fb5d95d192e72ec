//! The overlay of lamps, and of the light that they cast.

use std::f32::consts::PI;

use rapier3d::math::Vec3;

use super::{Fill, Overlay, OverlayBuilder, Tag, faded};
use crate::frame::{AgentFrame, Lamp};
use crate::why::{Explainer, Scope};

/// With more lamps than this in view, each gets only its dot and its ring.
const MOST_POOLS: usize = 24;
/// A pool of light is sampled at so many bearings and distances.
const SPOKES: usize = 56;
const RINGS: usize = 14;

impl OverlayBuilder<'_> {
    pub(super) fn lights(&mut self, agents: &[&AgentFrame], explainer: &mut Explainer) {
        let (frame, colour) = (self.frame, self.overlays.palette.lamp());
        if !self.overlays.shows(Overlay::Lights) {
            return;
        }
        let placed = frame.lighting.lamps.iter().filter_map(|lamp| Some((lamp, frame.lamp_place(lamp)?)));
        let placed: Vec<_> = placed.filter(|(lamp, (place, _))| self.is_in_view(*place, lamp.settings.range)).collect();
        let is_few = placed.len() <= MOST_POOLS;
        let is_on = |lamp: &Lamp| lamp.settings.intensity > 0.0;
        let shining: Vec<&Lamp> = placed.iter().map(|it| it.0).filter(|lamp| is_few && is_on(lamp)).collect();
        let replay = (!shining.is_empty()).then(|| explainer.replay(frame, Scope::of_lamps(frame, &shining)));

        for (lamp, (place, axis)) in placed {
            self.out.line(place, place, (faded(colour, if is_on(lamp) { 1.0 } else { 0.35 }), 7.0));
            if let Some(name) = lamp.settings.name.as_ref().filter(|_| is_few && lamp.settings.carried_by.is_none()) {
                let words = if is_on(lamp) { name.to_string() } else { format!("{name} (off)") };
                self.out.tags.push(Tag { title: vec![(words, colour)], ..Tag::at(place) });
            }
            // Light counts at an agent's centre, so it is drawn at the height of the nearest.
            let nearest = agents.iter().min_by(|a, b| a.centre.distance(place).total_cmp(&b.centre.distance(place)));
            let height = nearest.map(|agent| agent.centre.y).filter(|y| (y - place.y).abs() < lamp.settings.range);
            let centre = place.with_y(height.unwrap_or(place.y));
            let radius = (lamp.settings.range.powi(2) - centre.distance_squared(place)).max(0.0).sqrt();
            self.out.line(place, centre, (faded(colour, 0.5), 1.0));
            if is_on(lamp) && lamp.settings.fov_degrees >= 360.0 {
                self.out.dashed_ring(centre, radius, 0.4, (faded(colour, 0.35), 1.0));
            }
            if let Some(replay) = replay.as_ref().filter(|_| is_on(lamp)) {
                self.pool(centre, radius, bearings(lamp, axis), replay.light_from(lamp.id));
            }
        }
    }

    /// Fills a level sector with the light that the sensor code finds there.
    fn pool(&mut self, centre: Vec3, radius: f32, (middle, half): (f32, f32), light: impl Fn(Vec3) -> f32) {
        let colour = self.overlays.palette.lamp();
        let spoke = |number: usize| {
            let (sin, cos) = (middle + half * (2.0 * number as f32 / SPOKES as f32 - 1.0)).sin_cos();
            std::array::from_fn::<_, { RINGS + 1 }, _>(|ring| {
                let point = centre + Vec3::new(sin, 0.0, cos) * radius * (ring as f32).max(0.05) / RINGS as f32;
                (point, faded(colour, 0.5 * light(point).min(1.0)))
            })
        };
        let spokes: Vec<_> = (0..=SPOKES).map(spoke).collect();
        for (pair, ring) in spokes.windows(2).flat_map(|pair| (0..RINGS).map(move |ring| (pair, ring))) {
            let [a, b, c, d] = [pair[0][ring], pair[1][ring], pair[1][ring + 1], pair[0][ring + 1]];
            for triangle in [[a, b, c], [a, c, d]] {
                if triangle.iter().any(|(_, colour)| colour[3] > 0)
                    && triangle.iter().all(|(point, _)| point.is_finite())
                {
                    self.out.fills.push(Fill { corners: triangle.map(|it| it.0), colours: triangle.map(|it| it.1) });
                }
            }
        }
    }
}

/// The middle of the bearings in which a lamp shines, and how far they reach to each side.
fn bearings(lamp: &Lamp, axis: Vec3) -> (f32, f32) {
    let (half, level) = ((lamp.settings.fov_degrees / 2.0).to_radians(), axis.with_y(0.0).length());
    let is_beam = half < PI / 2.0 && half.sin() < level;
    (axis.x.atan2(axis.z), if is_beam { (half.sin() / level).asin() * 1.05 } else { PI })
}
