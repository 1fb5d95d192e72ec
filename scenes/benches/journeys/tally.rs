//! Runs a scene in which vehicles are sent somewhere, and judges from outside what became of each.

use hulldown::rapier3d::prelude::{QueryFilter, Ray};
use hulldown::{Event, Vec3};
use hulldown_scenes::{Scene, Simulation};

/// A vehicle has arrived within this many metres of its goal, on the same storey.
const ARRIVED: f32 = 5.0;
/// It falls if there is no ground within this many metres under its origin, which is 1 m up.
const FALL: f32 = 3.5;

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) journeys: usize,
    pub(crate) arrived: usize,
    pub(crate) fell: usize,
    pub(crate) gave_up: usize,
    pub(crate) failures: Vec<String>,
}

/// A vehicle that makes one attempt to drive to a goal. Its one patrol point is not driven to, and tells the judge the goal.
pub(crate) fn errand(name: &str, vehicle: &str, [from, facing, goal]: [Vec3; 3], keys: &str) -> String {
    let Vec3 { x, y, z } = goal;
    format!(
        "[[brain]]\nname = '{name}'\nstate = [{{ name = 'drive', do = 'go_to({x}, {y}, {z})', transitions = [\
         {{ to = 'there', when = 'done' }}, {{ to = 'given up', when = 'failed' }}] }}, {{ name = 'there' }}, {{ name = 'given up' }}]\n\
         [[agent]]\nname = '{name}'\nteam = 1\nvehicle = '{vehicle}'\nbrain = '{name}'\n\
         position = {}\nfacing = {facing}\npatrol = [{goal}]\n{keys}\n",
        from + Vec3::Y
    )
}

impl Tally {
    /// Each vehicle with a patrol counts as one journey to its first point.
    pub(crate) fn of(text: &str) -> Self {
        let scene = Scene::parse(text, "journey.toml").unwrap_or_else(|error| panic!("{error}\n{text}"));
        let mut simulation = Simulation::new(&scene).expect("the scene was read, so it can be set up");
        simulation.step();
        let world = simulation.world();
        let goal = |agent| world.body(agent)?.task.points().first().copied();
        let mut open: Vec<_> =
            world.bodies().filter_map(|it| Some((it, world.parts(it)[0], goal(it)?, None))).collect();
        let mut tally = Self { journeys: open.len(), ..Self::default() };
        while !open.is_empty() {
            let (ai, physics, now) = (simulation.ai(), simulation.physics(), simulation.time().as_secs_f32());
            open.retain_mut(|(agent, hull, goal, given_up)| {
                let (place, name) = (physics.bodies[*hull].translation(), simulation.name(*agent).unwrap_or_default());
                let reason = |event: &Event| match event {
                    Event::GaveUp { agent: who, reason, .. } if who == agent => Some(*reason),
                    _ => None,
                };
                *given_up = ai.events().iter().find_map(reason).or(*given_up);
                // A ray can slip between two triangles, so there are several.
                let has_ground = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].iter().any(|aside| {
                    physics
                        .cast_ray(&Ray::new(place + *aside * 0.7, Vec3::NEG_Y), FALL, true, QueryFilter::only_fixed())
                        .is_some()
                });
                let is_over =
                    simulation.is_finished() || ai.state(*agent).is_some_and(|it| ["there", "given up"].contains(&it));
                if place.distance(*goal + Vec3::Y) < ARRIVED && (place.y - goal.y - 1.0).abs() < 2.5 {
                    tally.arrived += 1;
                } else if !has_ground && now > 0.1 {
                    tally.fell += 1;
                    tally.failures.push(format!("{name} falls at {place:.0} after {now:.1} s"));
                } else if is_over {
                    tally.gave_up += usize::from(given_up.is_some());
                    let reason = given_up.map_or("no reason", |reason| reason.as_str());
                    tally.failures.push(format!("{name} ends at {place:.0} after {now:.1} s ({reason})"));
                } else {
                    return true;
                }
                false
            });
            simulation.step();
        }
        tally
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.journeys += other.journeys;
        self.arrived += other.arrived;
        self.fell += other.fell;
        self.gave_up += other.gave_up;
    }
}
