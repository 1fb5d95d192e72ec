//! Where doors, and obstacles that come, go or move, keep the intruder out.

use std::collections::BTreeMap;

use hulldown::Vec3;
use hulldown::nav::Body;
use hulldown::nav::grid::{FloorGrid, Footing};
use hulldown::rapier3d::parry::query::intersection_test;
use hulldown::rapier3d::prelude::{Collider, Cylinder, Pose, Ray, Shape};

use super::super::Simulation;
use super::ground::Ground;
use super::intruder::Intruder;

/// What the changing obstacles have done to the places over the run.
#[derive(Debug, Default)]
pub(super) struct Obstacles {
    /// By place: the index of an obstacle that has been in the way there.
    pub(super) in_the_way: BTreeMap<usize, usize>,
    /// Standing and crouching, by place: in how many samples it was closed.
    closed: [BTreeMap<usize, u32>; 2],
    samples: u32,
}

impl Obstacles {
    /// Takes a sample. Gives the places that are closed now to one who stands, and to one who crouches.
    pub(super) fn observe(&mut self, simulation: &Simulation, intruder: &Intruder, ground: &Ground) -> [Vec<usize>; 2] {
        let (grid, definition) = (&ground.grid, simulation.scene.definition());
        let present = ground.changing.iter().filter_map(|&index| {
            let collider = simulation.physics.colliders.get(simulation.state.obstacles.get(index).copied()??)?;
            collider.is_enabled().then_some((index, collider))
        });
        let present: Vec<_> = present.collect();
        let places_with = |wanted| (0..grid.points().len()).filter(move |&place| grid.footings()[place] == wanted);
        let is_unsupported = |&place: &usize| {
            let point = grid.points()[place];
            !ground.has_lasting_floor(point) && !present.iter().any(|(_, it)| supports(it, point, intruder.body))
        };
        let unsupported: Vec<_> = places_with(Footing::Temporary).filter(is_unsupported).collect();
        let mut closed = [unsupported.clone(), unsupported];

        for &(index, collider) in &present {
            let door = simulation.door_state(index);
            if door.is_some_and(|state| state.lets_through(intruder.opens_doors())) {
                continue;
            }
            let mut on_links = Vec::new();
            if let Some(door) = door.and_then(|state| definition.obstacles[index].door_at(*collider.position(), state))
            {
                for (_, link) in grid.courses().zip(0..).filter(|it| it.0.passes_through(&door.volume, intruder.body)) {
                    on_links.extend(places_with(Footing::Link(link)));
                }
            }
            let bounds = collider.compute_aabb();
            let reach = bounds.half_extents().with_y(0.0).length() + trunk_radius(grid, intruder.body);
            let mut near = grid.within(bounds.center(), reach);
            // As for a body, only a door closes a link.
            near.retain(|&place| !matches!(grid.footings()[place], Footing::Link(_)));
            for crouches in intruder.stances() {
                let (body, solid) = (intruder.body_when(crouches), (collider.position(), collider.shape()));
                for &place in near.iter().filter(|&&place| trunk_touches(grid, place, body, solid)).chain(&on_links) {
                    closed[usize::from(crouches)].push(place);
                    self.in_the_way.insert(place, index);
                }
            }
        }
        self.samples += 1;
        for (places, counts) in closed.iter_mut().zip(&mut self.closed) {
            places.sort_unstable();
            places.dedup();
            places.iter().for_each(|&place| *counts.entry(place).or_default() += 1);
        }
        closed
    }

    /// Whether a place was open at any time of the run.
    pub(super) fn was_ever_open(&self, place: usize, crouches: bool) -> bool {
        self.closed[usize::from(crouches)].get(&place).is_none_or(|&count| count < self.samples)
    }
}

/// A thin door must not fit between two places.
fn trunk_radius(grid: &FloorGrid, body: Body) -> f32 {
    body.radius.max(grid.spacing() * 0.75)
}

/// Whether a solid touches the part of a body that is above its step.
pub(super) fn trunk_touches(grid: &FloorGrid, place: usize, body: Body, (pose, solid): (&Pose, &dyn Shape)) -> bool {
    let knee = body.step.min(body.height / 2.0);
    let trunk = Cylinder::new((body.height - knee) / 2.0, trunk_radius(grid, body));
    let centre = Pose::from_translation(grid.points()[place] + Vec3::Y * (knee + trunk.half_height));
    intersection_test(&centre, &trunk, pose, solid).is_ok_and(|it| it.intersecting)
}

/// Whether a solid's top is under the feet of a body.
fn supports(solid: &Collider, feet: Vec3, body: Body) -> bool {
    let reach = body.step.max(0.1);
    // The other points keep a crack between two solids from being a hole.
    [Vec3::ZERO, Vec3::new(0.4, 0.0, 0.3), Vec3::new(-0.3, 0.0, 0.4)].into_iter().any(|offset| {
        let ray = Ray::new(feet + offset * body.radius + Vec3::Y * reach, Vec3::NEG_Y);
        solid.shape().intersects_ray(solid.position(), &ray, reach * 2.0)
    })
}
