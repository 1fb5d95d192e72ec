//! What can be reached from a place. It is read from the zones, and needs no search.

use std::cell::OnceCell;

use hulldown_core::RouteStatus;
use rapier3d::math::Vec3;

use super::funnel::Flood;
use crate::body::{TILE, TileId, TileKey, TileRange, tile_of, tile_origin};
use crate::mesh::{NavMesh, Place, Poly};
use crate::plane::length;
use crate::rules::{Obstruction, PathRules};

/// How far a body may be from the mesh and still join it, in radii.
const START_REACH: f32 = 10.0;
/// How far a goal may be from the mesh and still count as reached, in radii. The foot of a wall is that far.
const GOAL_REACH: f32 = 1.5;
/// How many tiles of each end's frontier are asked for at once.
const MOST_AHEAD: usize = 64;

/// The ground that one asker can get to from where they are.
pub struct Reachable<'a> {
    pub(crate) mesh: &'a NavMesh,
    pub(crate) rules: PathRules<'a>,
    pub(crate) start: Place,
    zone: u32,
    reached: OnceCell<Vec<bool>>,
}

impl std::fmt::Debug for Reachable<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reachable").field("start", &self.start()).finish_non_exhaustive()
    }
}

/// What a route will come to.
pub(super) struct Outlook {
    pub(super) status: RouteStatus,
    pub(super) obstruction: Option<Obstruction>,
    /// Where to search a way to.
    pub(super) end: Option<Place>,
}

impl NavMesh {
    /// What can be reached from a point. `None` if no ground that the asker may stand on is within ten radii.
    pub fn reachable<'a>(&'a self, from: Vec3, rules: &PathRules<'a>) -> Option<Reachable<'a>> {
        let allows = |poly| self.allows(poly, rules);
        let start = self.place(from, START_REACH, allows).or_else(|| {
            let is_below = |place: &Place| {
                place.at.distance(self.grid.cells(from)) * self.grid.cell <= self.grid.body.radius * START_REACH
            };
            rules.any_storey.then(|| self.place(from, f32::MAX, allows).filter(is_below))?
        })?;
        Some(Reachable { mesh: self, rules: *rules, start, zone: self.zone(start.poly), reached: OnceCell::new() })
    }

    /// The tiles to [`build`](Self::build) next, while a route between two points is [pending](RouteStatus::Pending).
    ///
    /// First come those on the straight line. Then the ground round each end grows, towards the other, until the two meet
    /// or one is found to be shut in.
    pub fn missing_between(&self, from: Vec3, to: Vec3, rules: &PathRules<'_>) -> Vec<TileId> {
        if self.is_whole() || !from.is_finite() || !to.is_finite() {
            return Vec::new();
        }
        let [from_at, to_at] = [from, to].map(|end| self.grid.cells(end.max(self.bounds.mins).min(self.bounds.maxs)));
        let steps = (from_at.distance(to_at) / TILE as f32 * 2.0).ceil().max(1.0);
        let line = (0..=steps as u32).map(|step| tile_of(from_at.lerp(to_at, step as f32 / steps)));
        let mut keys: Vec<_> =
            self.missing_at(from).chain(self.missing_at(to)).chain(line.filter(|&key| self.lacks(key))).collect();
        if keys.is_empty()
            && let Some(start) = self.reachable(from, rules).filter(|start| start.goal(to).is_none())
        {
            let detour = |key: &TileKey| {
                let middle = tile_origin(*key) + TILE as f32 * 0.5;
                middle.distance(from_at) + middle.distance(to_at)
            };
            let fronts = start.fronts(to).map(|front| {
                // The bits of a number that is not negative sort as the number does.
                let mut ranked: Vec<_> = front.into_iter().map(|key| (detour(&key).to_bits(), key)).collect();
                if ranked.len() > MOST_AHEAD {
                    ranked.select_nth_unstable(MOST_AHEAD);
                    ranked.truncate(MOST_AHEAD);
                }
                ranked.sort_unstable();
                ranked
            });
            keys.extend(fronts[0].iter().zip(&fronts[1]).flat_map(|(a, b)| [a.1, b.1]));
        }
        keys.into_iter().map(TileId).collect()
    }

    /// The tiles that are not built, and in which a point might join the mesh.
    pub(super) fn missing_at(&self, point: Vec3) -> impl Iterator<Item = TileKey> {
        let at = self.grid.cells(point.max(self.bounds.mins).min(self.bounds.maxs));
        let keys = (!self.is_whole()).then(|| TileRange::around(at, TILE as f32 * 0.2).keys());
        keys.into_iter().flatten().filter(|&key| self.lacks(key))
    }
}

impl Reachable<'_> {
    /// Where the asker joins the mesh.
    pub fn start(&self) -> Vec3 {
        self.mesh.point(self.start)
    }

    /// The nearest point to `point` that can be reached, however far that is.
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        self.mesh.point(self.nearest_place(point))
    }

    /// Where a complete route to `point` would end, or `None` if there is none.
    pub fn near(&self, point: Vec3) -> Option<Vec3> {
        self.goal(point).map(|place| self.mesh.point(place))
    }

    /// The length on the map of the cheapest way to each point, from one search. It is `None` for a point that cannot be
    /// reached, or only by more than `most` metres.
    pub fn distances(&self, points: &[Vec3], most: f32) -> Vec<Option<f32>> {
        let mut flood = self.flood(most);
        points.iter().map(|&point| Some(length(&flood.way_to(self.goal(point)?)?)).filter(|&it| it <= most)).collect()
    }

    pub(crate) fn flood(&self, most: f32) -> Flood<'_> {
        Flood::new(
            self.mesh,
            self.rules,
            self.start,
            if self.rules.is_uniform() { most } else { most * self.rules.greatest_factor() },
        )
    }

    fn holds(&self, poly: Poly) -> bool {
        let zone = self.mesh.zone(poly);
        zone == self.zone || self.reached()[zone as usize]
    }

    fn reached(&self) -> &[bool] {
        self.reached.get_or_init(|| self.mesh.zones.reached(self.zone, &self.rules, &self.mesh.level.features))
    }

    fn nearest_place(&self, point: Vec3) -> Place {
        self.mesh.place(point, f32::MAX, |poly| self.holds(poly)).unwrap_or(self.start)
    }

    pub(crate) fn goal(&self, point: Vec3) -> Option<Place> {
        let mesh = self.mesh;
        // Ground across a thin wall can be near too, so the nearest of all must be the one that is reached.
        let nearest = mesh.place(point, GOAL_REACH, |_| true);
        if nearest.is_some_and(|place| self.holds(place.poly)) {
            return nearest;
        }
        // The way to the storey that was meant may lie in tiles that are not built.
        if !self.rules.any_storey || (nearest.is_some() && self.fronts(point).iter().all(|front| !front.is_empty())) {
            return None;
        }
        let heights = mesh.storeys(point).map(|ground| ground.point.y).chain([point.y]);
        let places = heights.filter_map(|y| mesh.place(point.with_y(y), GOAL_REACH, |poly| self.holds(poly)));
        places.min_by(|a, b| mesh.point(*a).distance(point).total_cmp(&mesh.point(*b).distance(point)))
    }

    /// The tiles that are not built and that the asker's ground leads into, and the same for the ground nearest to `goal`.
    fn fronts(&self, goal: Vec3) -> [Vec<TileKey>; 2] {
        let (mesh, zones) = (self.mesh, &self.mesh.zones);
        let front = |reached: &[bool]| {
            zones.frontier.iter().filter(|(zone, _)| reached[*zone as usize]).map(|it| it.1).collect()
        };
        let beyond = (!zones.frontier.is_empty())
            .then(|| mesh.place(goal, f32::MAX, |poly| mesh.allows(poly, &self.rules)))
            .flatten();
        match beyond.filter(|place| !self.holds(place.poly)) {
            Some(place) => {
                [front(self.reached()), front(&zones.reached(mesh.zone(place.poly), &self.rules, &mesh.level.features))]
            }
            None => Default::default(),
        }
    }

    pub(super) fn outlook(&self, goal: Vec3) -> Outlook {
        let mesh = self.mesh;
        if let Some(end) = self.goal(goal) {
            return Outlook { status: RouteStatus::Complete, obstruction: None, end: Some(end) };
        }
        let end = self.rules.partial.then(|| self.nearest_place(goal));
        if goal.is_finite()
            && (mesh.missing_at(goal).next().is_some() || self.fronts(goal).iter().all(|front| !front.is_empty()))
        {
            return Outlook { status: RouteStatus::Pending, obstruction: None, end };
        }
        let floor = mesh.ground(goal).filter(|_| self.rules.any_storey).map_or(goal, |ground| ground.point);
        let obstruction = mesh.place(floor, GOAL_REACH, |_| true).map_or(Obstruction::GoalOffMesh, |place| {
            mesh.zones.obstruction(self.zone, mesh.zone(place.poly), &self.rules, &mesh.level.features)
        });
        // The nearest point may be behind a far wall, but one waits for a door in front of it.
        let door = if let Obstruction::Door(name) = &obstruction { mesh.level.door(name) } else { None };
        let end = door
            .zip(end)
            .map(|(door, _)| self.nearest_place(door.volume.bounds().center().with_y(door.volume.bottom)))
            .or(end);
        Outlook {
            status: if end.is_some() { RouteStatus::Partial } else { RouteStatus::NoWay },
            obstruction: Some(obstruction),
            end,
        }
    }
}
