//! From a chain of polygons to the corners of a way.

use std::sync::Arc;

use rapier3d::math::{Vec2, Vec3};

use super::expansion::{Expansion, Outcome, Via};
use crate::body::TILE;
use crate::mesh::{NavMesh, Place, Poly};
use crate::plane::side;
use crate::rules::PathRules;

/// The corners of a way, and the links among its legs.
#[derive(Default)]
pub(super) struct Way {
    pub(super) points: Vec<Vec3>,
    pub(super) links: Vec<(usize, Arc<str>)>,
}

/// An opening on the way, and the polygon beyond it.
#[derive(Clone, Copy)]
struct Gate {
    right: Vec2,
    left: Vec2,
    poly: Poly,
}

impl Gate {
    fn at(place: Place) -> Self {
        Self { right: place.at, left: place.at, poly: place.poly }
    }
}

impl Expansion {
    /// The way to a point of the polygon of a closed node.
    pub(super) fn way(&self, mesh: &NavMesh, rules: &PathRules<'_>, mut node: u32, end: Place) -> Way {
        // Each stretch between links, last first, with the link that leads to it.
        let (mut stretches, mut gates) = (Vec::new(), Vec::with_capacity(64));
        gates.push(Gate::at(end));
        loop {
            let own = &self.nodes[node as usize];
            let (before, entry) = (self.nodes[own.parent as usize].poly, Place { poly: own.poly, at: own.wedge.root });
            gates.push(match own.via {
                // A taut string would cut through the danger that the search went round.
                Via::Portal(number) if rules.danger.is_none() => {
                    let slot = mesh.network.slot(before);
                    let portal = &slot.joined.portals(before.index)[number as usize];
                    Gate { right: slot.origin + portal.right, left: slot.origin + portal.left, poly: own.poly }
                }
                _ => Gate::at(entry),
            });
            match own.via {
                Via::Portal(_) => {}
                Via::Hop(number) => {
                    let hop = &mesh.zones.hops[number as usize];
                    stretches.push((std::mem::replace(&mut gates, vec![Gate::at(hop.from)]), Some(&hop.name)));
                }
                Via::Start => break,
            }
            node = own.parent;
        }
        let mut way = Way::default();
        for (mut gates, link) in [(gates, None)].into_iter().chain(stretches.into_iter().rev()) {
            gates.reverse();
            way.links.extend(link.map(|name| (way.points.len() - 1, name.clone())));
            way.points.extend(cut_corners(mesh, rules, pull_taut(&gates)).into_iter().map(|place| mesh.point(place)));
        }
        way
    }
}

/// The shortest line through some gates, of which the first and the last are points.
fn pull_taut(gates: &[Gate]) -> Vec<Place> {
    let mut corners = Vec::with_capacity(gates.len());
    corners.push(Place { poly: gates[0].poly, at: gates[0].left });
    let (mut apex, mut left, mut right, mut next) = (gates[0].left, 0, 0, 1);
    let (mut left_end, mut right_end) = (apex, apex);
    while let Some(gate) = gates.get(next) {
        let mut corner = None;
        if side(apex, right_end, gate.right) >= 0.0 {
            if side(apex, left_end, gate.right) > 0.0 {
                corner = Some((left, left_end));
            } else {
                (right, right_end) = (next, gate.right);
            }
        }
        if corner.is_none() && side(apex, left_end, gate.left) <= 0.0 {
            if side(apex, right_end, gate.left) < 0.0 {
                corner = Some((right, right_end));
            } else {
                (left, left_end) = (next, gate.left);
            }
        }
        if let Some((mut index, at)) = corner {
            // The way leaves the corner in the last polygon that touches it.
            while index + 2 < gates.len() && (gates[index + 1].left == at || gates[index + 1].right == at) {
                index += 1;
            }
            corners.push(Place { poly: gates[index].poly, at });
            (apex, left_end, right_end, left, right, next) = (at, at, at, index, index, index);
        }
        next += 1;
    }
    let last = gates[gates.len() - 1];
    corners.push(Place { poly: last.poly, at: last.left });
    corners
}

/// Drops each corner that a straight line can pass at no more cost. Most are corners of tiles on open ground.
fn cut_corners(mesh: &NavMesh, rules: &PathRules<'_>, mut corners: Vec<Place>) -> Vec<Place> {
    let cost = |from: Place, to: Place| {
        let cast = mesh.cast(from, to.at, rules);
        let is_on_storey =
            || (mesh.height(cast.end) - mesh.height(to)).abs() <= mesh.grid.climb().min(mesh.grid.body.height * 0.5);
        (cast.stop.is_none() && is_on_storey()).then_some(cast.cost)
    };
    // Whether the last corner that is kept still has both the neighbours that the string gave it.
    let (mut kept, mut is_taut) = (1, true);
    for next in 1..corners.len() {
        let (after, kept_before) = (corners[next], kept);
        while let [.., before, corner] = corners[..kept] {
            let is_cheaper =
                |direct| cost(before, corner).zip(cost(corner, after)).is_some_and(|(a, b)| direct <= (a + b) * 1.001);
            if (is_taut && kept == kept_before && rules.danger.is_none() && is_vertex_of_wall(mesh, corner))
                || is_at_wall(mesh, corner, before.at, after.at)
                || !cost(before, after).is_some_and(|it| rules.is_uniform() || is_cheaper(it))
            {
                break;
            }
            kept -= 1;
        }
        is_taut = kept == kept_before;
        corners[kept] = after;
        kept += 1;
    }
    corners.truncate(kept);
    corners
}

/// Inside a tile without marks, polygons have vertices only at walls.
fn is_vertex_of_wall(mesh: &NavMesh, vertex: Place) -> bool {
    let slot = mesh.network.slot(vertex.poly);
    let at = vertex.at - slot.origin;
    slot.tile().covers.len() == 1 && at.min_element() > 0.0 && at.max_element() < TILE as f32
}

/// Whether the inside of a bend is surely off the mesh, so that no ray need be cast past it.
fn is_at_wall(mesh: &NavMesh, corner: Place, before: Vec2, after: Vec2) -> bool {
    let (back, on) = ((before - corner.at).normalize_or_zero(), (after - corner.at).normalize_or_zero());
    let depth = side(before, after, corner.at).abs() / before.distance(after).max(1e-6);
    let inside = mesh.grid.point(corner.at + (back + on).normalize_or_zero() * 2.0, mesh.height(corner));
    depth > 2.5 && mesh.ground(inside).is_none_or(|ground| ground.clearance < mesh.grid.body.radius)
}

/// The ways from one place to any number of others, searched only as far as they are asked for.
pub(crate) struct Flood<'a> {
    mesh: &'a NavMesh,
    rules: PathRules<'a>,
    expansion: Expansion,
    /// In cells.
    limit: f32,
}

impl<'a> Flood<'a> {
    pub(crate) fn new(mesh: &'a NavMesh, rules: PathRules<'a>, start: Place, limit: f32) -> Self {
        Self { mesh, rules, expansion: Expansion::new(mesh, start, None, &rules), limit: limit / mesh.grid.cell }
    }

    /// The corners of the way, unless the polygon of `end` costs more than the limit to get to.
    pub(crate) fn way_to(&mut self, end: Place) -> Option<Vec<Vec3>> {
        // The search's costs can be a little over the true ones.
        let Outcome::Found(node) = self.expansion.run(self.mesh, &self.rules, end.poly, u32::MAX, self.limit * 1.2)
        else {
            return None;
        };
        Some(self.expansion.way(self.mesh, &self.rules, node, end).points)
    }
}
