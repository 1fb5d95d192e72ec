//! Straight lines along the mesh.

use rapier3d::math::{Vec2, Vec3};

use super::expansion::stretch_cost;
use crate::mesh::{NavMesh, Place};
use crate::plane::{edges, side};
use crate::rules::{Obstruction, PathRules};

/// A line may miss an opening by this many cells.
const SLACK: f32 = 0.01;

/// Where a straight line along the mesh was stopped.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayStop {
    /// The last point that the body can get to.
    pub point: Vec3,
    /// What is in its way. A wall, a drop and a tile that is not built are all [`Obstruction::NotConnected`].
    pub by: Obstruction,
}

pub(super) struct Cast {
    pub(super) end: Place,
    pub(super) stop: Option<Obstruction>,
    /// Counted only if the rules are not uniform.
    pub(super) cost: f32,
}

impl NavMesh {
    /// Moves the body in a straight line on the map, from where it stands to over or under `to`. `None` if nothing stops it.
    ///
    /// One that is more than a radius from the mesh is stopped where it is.
    pub fn ray(&self, from: Vec3, to: Vec3, rules: &PathRules<'_>) -> Option<RayStop> {
        let Some(start) = self.place(from, 1.0, |poly| self.allows(poly, rules)).filter(|_| to.is_finite()) else {
            return Some(RayStop { point: from, by: Obstruction::NotConnected });
        };
        let cast = self.cast(start, self.grid.cells(to).clamp(Vec2::splat(-1e9), Vec2::splat(1e9)), rules);
        cast.stop.map(|by| RayStop { point: self.point(cast.end), by })
    }

    pub(super) fn cast(&self, start: Place, to: Vec2, rules: &PathRules<'_>) -> Cast {
        let (mut here, mut cost, is_uniform) = (start, 0.0, rules.is_uniform());
        let slack = start.at.distance(to) * SLACK;
        // No line crosses more polygons than this, so a mesh from a bad file cannot hold it for ever.
        for _ in 0..1 << 20 {
            let (slot, poly) = (self.network.slot(here.poly), here.poly);
            let (from, end) = (start.at - slot.origin, to - slot.origin);
            // How far along the line it leaves through an edge, if it ends beyond that edge.
            let exit = |a: Vec2, b: Vec2| {
                let (near, far) = (side(a, b, from), side(a, b, end));
                (far < 0.0).then(|| (near / (near - far).max(1e-9)).clamp(0.0, 1.0))
            };
            let ways = slot.joined.portals(poly.index).iter().filter_map(|portal| {
                let miss = side(from, end, portal.right).max(-side(from, end, portal.left));
                (miss <= slack).then(|| Some((miss, exit(portal.right, portal.left)?, portal)))?
            });
            let way = ways.min_by(|a, b| a.0.total_cmp(&b.0));
            let walls =
                || edges(slot.tile().ring(poly.index)).filter_map(|(a, b)| exit(a.at, b.at)).fold(1.0, f32::min);
            let at = start.at.lerp(to, way.map_or_else(walls, |(_, share, _)| share));
            if !is_uniform {
                cost += stretch_cost(self, rules, poly, here.at, at);
            }
            here.at = at;
            let stop = match way.map(|(.., portal)| self.network.beyond(poly, portal)) {
                Some(next) => match rules.obstruction(self.network.marks(next), &self.level.features) {
                    None => {
                        here.poly = next;
                        continue;
                    }
                    stop => stop,
                },
                None => (slot.tile().nearest_in(poly.index, end).distance(end) > SLACK * 2.0)
                    .then_some(Obstruction::NotConnected),
            };
            return Cast { end: here, stop, cost };
        }
        Cast { end: here, stop: Some(Obstruction::NotConnected), cost }
    }
}
