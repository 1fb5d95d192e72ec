//! From the stops of a search to a route, and to the edits that send the intruder along it.

use hulldown::characters::Character;
use hulldown::nav::grid::{Footing, Stop};
use hulldown::{Field, Vec3};

use super::answer::{WayPast, Waypoint};
use super::ground::Ground;
use super::intruder::{Gait, Intruder, crouch_height, definition, path_edits};
use super::obstacles::trunk_touches;
use crate::edit::{Edit, point_toml};
use crate::{Scene, SceneError};

/// The usual sight points lie this share of the way from a shape's centre to its surface.
const SIGHT_POINT_INSET: f32 = 0.9;

impl WayPast {
    /// Takes the stops of a search as its route. Their gaits are indices into `gaits`.
    pub(super) fn follow(
        &mut self,
        stops: &[Stop],
        gaits: &[Gait],
        scene: &Scene,
        intruder: &Intruder,
        ground: &Ground,
    ) {
        let used = stops.iter().skip(1).map(|stop| gaits[stop.gait].speed);
        self.speed = used.reduce(f32::max).unwrap_or(self.speed);
        self.route = Some(waypoints(stops, intruder, ground));
        self.doors = doors_on(stops, scene, intruder, ground);
        self.crouches = crouches(stops, gaits);
        self.footsteps = footsteps(stops, gaits, intruder, ground);
    }

    pub(super) fn drop_route(&mut self) {
        self.route = None;
        self.doors.clear();
        self.crouches.clear();
        self.footsteps.clear();
    }
}

/// To the millimetre and the tenth of a millisecond, without the points that lie on a straight line at an even pace.
fn waypoints(stops: &[Stop], intruder: &Intruder, ground: &Ground) -> Vec<Waypoint> {
    let mut route: Vec<Waypoint> = Vec::new();
    for stop in stops {
        let position = ground.centres[stop.place] - Vec3::Y * (intruder.lift[1] - intruder.lift[0]);
        let point = Waypoint { at: (stop.time * 1e4).round() / 1e4, position: (position * 1e3).round() / 1e3 };
        let velocity = |from: &Waypoint, to: &Waypoint| (to.position - from.position) / (to.at - from.at) as f32;
        match &mut route[..] {
            // So short a step would be too fast by its rounding.
            [.., _, last] if point.at - last.at < 0.02 => *last = point,
            [.., before, last] if velocity(before, last).distance(velocity(last, &point)) < 5e-3 => *last = point,
            [only] if point.at <= only.at => {}
            _ => route.push(point),
        }
    }
    route
}

/// Each door that a person comes through, and when it gets there.
fn doors_on(stops: &[Stop], scene: &Scene, intruder: &Intruder, ground: &Ground) -> Vec<(f64, String)> {
    let (grid, courses) = (&ground.grid, Vec::from_iter(ground.grid.courses()));
    let doors = scene.definition().obstacles.iter().filter(|_| intruder.opens_doors());
    let opened = doors.filter_map(|door| {
        let (shape, volume) = (door.shape.as_ref()?, door.door_at(door.pose, Default::default())?.volume);
        let is_at_it = |stop: &&Stop| match grid.footings()[stop.place] {
            Footing::Link(link) => courses[link as usize].passes_through(&volume, intruder.body),
            _ => trunk_touches(grid, stop.place, intruder.body, (&door.pose, &**shape)),
        };
        Some((stops.iter().find(is_at_it)?.time, door.name.to_string()))
    });
    opened.collect()
}

/// The times at which each crouch begins and ends.
fn crouches(stops: &[Stop], gaits: &[Gait]) -> Vec<[f64; 2]> {
    let mut spans: Vec<[f64; 2]> = Vec::new();
    for leg in stops.windows(2).filter(|leg| gaits[leg[1].gait].crouches) {
        match spans.last_mut() {
            Some([_, end]) if *end >= leg[0].time => *end = leg[1].time,
            _ => spans.push([leg[0].time, leg[1].time]),
        }
    }
    spans
}

/// The time and the loudness of each.
fn footsteps(stops: &[Stop], gaits: &[Gait], intruder: &Intruder, ground: &Ground) -> Vec<(f64, f32)> {
    let Some(pace) = intruder.character.map(|it| it.pace()) else { return Vec::new() };
    let (points, footings) = (ground.grid.points(), ground.grid.footings());
    let (mut steps, mut until_next) = (Vec::new(), pace);
    for leg in stops.windows(2).filter(|leg| leg.iter().all(|stop| !footings[stop.place].is_crossing())) {
        let length = points[leg[0].place].distance(points[leg[1].place]);
        while until_next < length {
            let at = leg[0].time + (leg[1].time - leg[0].time) * f64::from(until_next / length);
            steps.push((at, intruder.loudness(gaits[leg[1].gait])));
            until_next += pace;
        }
        until_next -= length;
    }
    steps.retain(|&(_, loudness)| loudness > 0.0);
    steps
}

/// The edits that send the agent along the route, with its footsteps and the doors that it opens. A person or a vehicle
/// becomes a plain shape of its size, since only those follow a path, and the expectations are left out. A crouch lowers
/// the shape's sight points.
pub fn route_edits(scene: &Scene, way: &WayPast) -> Result<Vec<Edit>, SceneError> {
    let (agent, route) = (definition(scene, &way.agent)?, way.route.as_deref().unwrap_or_default());
    let (mut edits, name, mut script) = (path_edits(agent, route), Field::Text(agent.name.clone()), String::new());
    let mut add = |at: f64, command: &str, keys: String| {
        script += &format!("[[script]]\nat = {at:.3}\ndo = \"{command}\"\n{keys}\n");
    };
    for (at, door) in &way.doors {
        add(*at, "door", format!("obstacle = {}\nstate = \"open\"", Field::from(door.as_str())));
    }
    for &(at, loudness) in &way.footsteps {
        add(at, "noise", format!("agent = {name}\nloudness = {loudness:.4}"));
    }
    if let Some(character) = agent.character() {
        let list =
            |points: &[Vec3]| format!("[{}]", Vec::from_iter(points.iter().map(|&it| point_toml(it))).join(", "));
        let lowered = list(&crouching_points(character));
        let own = agent.agent().senses.sight_points.map_or_else(|| false.to_string(), |points| list(&points));
        let arrival = route.last().map_or(0.0, |last| last.at);
        for &[from, to] in &way.crouches {
            // Rounded down, since a command waits for the first tick at or after its time.
            add((from * 1e3).floor() / 1e3, "set", format!("agent = {name}\nsight_points = {lowered}"));
            // One who arrives in a crouch stays in it.
            if to < arrival - 1e-3 {
                add(to, "set", format!("agent = {name}\nsight_points = {own}"));
            }
        }
    }
    edits.extend((!script.is_empty()).then_some(Edit::Script(script, 0.0)));
    Ok(edits)
}

/// The centre, top and sides of a person who crouches, as offsets from the centre of one who stands.
fn crouching_points(character: &Character) -> [Vec3; 4] {
    let height = crouch_height(character);
    let side = Vec3::X * character.radius;
    let centre = Vec3::Y * (height - character.height) / 2.0;
    [Vec3::ZERO, Vec3::Y * height / 2.0, -side, side].map(|offset| centre + offset * SIGHT_POINT_INSET)
}
