//! The objects near each vehicle that are neither agents nor part of the level: crates, rolling stock, swinging gates.

use std::sync::Arc;

use hulldown_ai::Ai;
use hulldown_core::{AgentMap, Vec3};
use hulldown_nav::Volume;
use rapier3d::prelude::{Aabb, RigidBodySet};

use crate::briefs::Brief;
use crate::navigation::{barrier_key, is_at_rest};
use crate::neighbours::LooseObject;
use crate::solids::Solid;
use crate::units::Bodies;

/// A driver sees objects within so many of its vehicle's lengths, and as far as it drives in so many seconds.
const LENGTHS_SEEN: f32 = 4.0;
const SECONDS_SEEN: f32 = 2.0;
/// It knows where an agent is, seen or not, within so many lengths.
const LENGTHS_FELT: f32 = 2.0;
/// Of more objects than this, only the nearest count.
const MOST_OBJECTS: usize = 32;
/// From this many kilograms on, a small object is planned round too.
const HEAVY: f32 = 1000.0;

impl Bodies {
    /// Notes the objects near each vehicle that is on its way. Those too large or too heavy to swerve round or to shove
    /// become temporary obstacles while they rest, at most one on each tick.
    pub(crate) fn note_objects(&mut self, ai: &Ai, bodies: &RigidBodySet) {
        let counts = |solid: &Solid| {
            solid.collides
                && !solid.is_fixed
                && solid.agent.is_none_or(|agent| !self.briefs.contains(agent))
                && !self.platforms.values().any(|&platform| platform == solid.collider)
        };
        let (mut objects, mut barrier) = (AgentMap::new(), None);
        let vehicles = self.briefs.iter().filter_map(|(agent, brief)| Some((agent, brief, brief.traits.hull?)));
        let mut vehicles = vehicles.peekable();
        let has_any = self.solids.loose().any(counts) && vehicles.peek().is_some();
        for (agent, brief, hull) in vehicles.take_while(|_| has_any) {
            let place = ai.roster().get(agent).and_then(|member| member.placement());
            let Some(place) = place.filter(|_| ai.orders(agent).is_some_and(|it| it.destination.is_some())) else {
                continue;
            };
            let range = hull.z * LENGTHS_SEEN + place.velocity.length() * SECONDS_SEEN;
            let distance = |it: &Solid| it.shape.distance_to_point(&it.pose, place.position, true);
            let near =
                self.solids.view_loose(&counts).near(Aabb::from_half_extents(place.position, Vec3::splat(range)));
            let mut near: Vec<_> = near.map(|solid| (distance(solid), solid)).filter(|it| it.0 < range).collect();
            near.sort_by(|a, b| a.0.total_cmp(&b.0).then(barrier_key(a.1.collider).cmp(&barrier_key(b.1.collider))));
            let in_way = near.into_iter().filter_map(|(distance, solid)| {
                let (body, volume) = (bodies.get(solid.body?)?, Volume::around(&*solid.shape.0, solid.pose));
                let object = self.in_way(brief, place.position, distance, &volume, body.linvel())?;
                Some((distance, solid, body, volume, object))
            });
            let mut own = Vec::new();
            for (distance, solid, body, volume, object) in in_way.take(MOST_OBJECTS) {
                let is_barrier = match solid.agent {
                    Some(_) => object.along.length() > hull.z && distance < hull.z * LENGTHS_FELT,
                    None => object.along.length() > hull.x || body.is_kinematic() || body.mass() >= HEAVY,
                };
                let key = barrier_key(solid.collider);
                if is_barrier && is_at_rest(body) && self.navigation.level().obstacle(key).is_none() {
                    barrier = barrier.or(Some((key, volume)));
                }
                // Whether it knows of an agent is up to its senses.
                own.extend(solid.agent.is_none().then_some(object));
            }
            objects.insert(agent, own);
        }
        self.objects = has_any.then(|| Arc::new(objects));
        if let Some((key, volume)) = barrier {
            // This is refused only for a place far beyond any mesh.
            _ = self.navigation.level.set_obstacle(key, volume);
        }
    }

    /// `None` for what the vehicle at `position`, which is `distance` from it, would drive over or under.
    fn in_way(
        &self,
        brief: &Brief,
        position: Vec3,
        distance: f32,
        volume: &Volume,
        velocity: Vec3,
    ) -> Option<LooseObject> {
        let (traits, feet) = (&brief.traits, position.y - brief.traits.origin_height);
        let [a, b, c, _] = <[[f32; 2]; 4]>::try_from(&volume.outline[..]).ok()?.map(|[x, z]| Vec3::new(x, feet, z));
        let (middle, sides) = (a.midpoint(c), [b - a, c - b]);
        let ground = self.navigation.mesh(traits).and_then(|mesh| mesh.ground(middle));
        // Ground that is too far above or below to be driven to is another storey.
        let ground =
            ground.map(|it| it.point.y).filter(|y| (y - feet).abs() < distance + traits.size.step).unwrap_or(feet);
        let [along, across] = if sides[0].length() > sides[1].length() { sides } else { [sides[1], sides[0]] };
        let centre = middle.with_y(ground + traits.origin_height);
        (volume.top > ground + traits.size.step && volume.bottom < ground + traits.size.height).then_some(LooseObject {
            centre,
            along,
            width: across.length(),
            velocity,
        })
    }
}
