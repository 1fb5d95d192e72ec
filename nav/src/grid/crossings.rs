//! Ways that leave the floor. Each is a chain of places that leads one way, on which nobody can wait.

use rapier3d::math::Vec3;

use super::floor::{FloorGrid, Footing, Step};
use crate::body::Body;
use crate::course::Course;
use crate::mesh::NavMesh;
use crate::plane::distance_xz;
use crate::rules::PathRules;

/// In metres a second: over a gap, up a ladder, and down a ladder or a ledge.
const FALL_SPEED: f32 = 5.25;

impl FloorGrid {
    /// Adds each link of the mesh that the rules allow, unless the grid has it already. An end that is new to the grid
    /// gets the given footing.
    pub fn add_links(&mut self, mesh: &NavMesh, rules: &PathRules<'_>, footing: Footing) {
        let known = self.links.len();
        for hop in mesh.zones.hops.iter().filter(|hop| mesh.hop_factor(hop, rules).is_some()) {
            if !mesh.allows(hop.from.poly, rules) || self.links[..known].iter().any(|(name, _)| *name == hop.name) {
                continue;
            }
            let ends = [hop.from, hop.to].map(|end| mesh.point(end));
            let [from, to] = ends.map(|end| {
                let same = self.nearest(end, 0.0).filter(|&place| self.points[place] == end);
                same.unwrap_or_else(|| self.add(mesh, rules, end, footing))
            });
            let (course, mut way) = (Course::new(ends[0], ends[1]), vec![ends[0]]);
            for point in course.points(self.spacing / 2.0) {
                if way.last().is_some_and(|last| last.distance(point) >= self.spacing / 2.0) {
                    way.push(point);
                }
            }
            let footing = Footing::Link(self.links.len() as u32);
            self.links.push((hop.name.clone(), course));
            self.add_crossing([from, to], &way[1..], (footing, false), mesh.body());
        }
    }

    /// The course of each link, by the number in its [`Footing::Link`].
    pub fn courses(&self) -> impl Iterator<Item = Course> {
        self.links.iter().map(|&(_, course)| course)
    }

    /// Leads from one place to another by way of some corners, with at least one new place between them.
    pub(super) fn add_crossing(
        &mut self,
        [from, to]: [usize; 2],
        corners: &[Vec3],
        (footing, is_low): (Footing, bool),
        body: Body,
    ) {
        // No hatch may fit between two places, one over the other.
        let rise = (body.height - body.step).max(body.height / 2.0) * 0.9;
        let (mut points, mut last) = (Vec::new(), self.points[from]);
        for &corner in corners.iter().chain([&self.points[to]]) {
            let count =
                (distance_xz(last, corner) / self.spacing).max((corner.y - last.y).abs() / rise).ceil().max(1.0);
            points.extend((1..=count as u32).map(|number| last.lerp(corner, number as f32 / count)));
            last = corner;
        }
        points.truncate((points.len() - 1).max(1));
        let mut before = from;
        for point in points {
            let place = self.push(point, footing);
            self.landings[place] = to as u32;
            self.steps[before].push(Step { to: place as u32, is_low });
            before = place;
        }
        self.steps[before].push(Step { to: to as u32, is_low });
    }

    /// The seconds that a step takes one who walks at `speed`.
    #[inline]
    pub(super) fn duration(&self, from: usize, to: usize, speed: f32) -> f32 {
        let (start, end) = (self.points[from], self.points[to]);
        let (across, rise) = (|| distance_xz(start, end), end.y - start.y);
        match (self.footings[from], self.footings[to]) {
            (Footing::Air, _) | (_, Footing::Air) => (across() / speed).max(rise.abs() / FALL_SPEED),
            (Footing::Link(_), _) | (_, Footing::Link(_)) => crate::Course::new(start, end).seconds(),
            _ => start.distance(end) / speed,
        }
    }
}
