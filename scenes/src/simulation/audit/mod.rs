//! What nobody watches: the coverage of a level, and the way past its guards.
//!
//! The scene runs once with the intruder taken out. At even times each watcher is asked, by the sensors' own code, at
//! which places on the floor it would sense the intruder. A route is then sought through those samples, and replayed.

mod answer;
mod barrier;
mod coverage;
mod expectation;
mod extent;
mod floors;
mod ground;
mod intruder;
mod obstacles;
mod options;
mod route;
mod watch;
mod way;

pub use self::answer::{Barrier, WayPast, Waypoint};
pub use self::coverage::{BlindSpot, Coverage, Spot, heat};
pub(super) use self::expectation::failure;
use self::floors::Floors;
use self::ground::Ground;
use self::intruder::Intruder;
pub use self::options::AuditOptions;
pub use self::route::route_edits;
use self::watch::Watch;
use self::way::WaySearch;
use super::Simulation;
use crate::{Scene, SceneError};

/// An audit under way. Call [`finish`](Self::finish) at once, or [`advance`](Self::advance) to show progress.
///
/// ```
/// use hulldown_scenes::{Audit, AuditOptions, Scene};
///
/// let text = r#"
///     duration = 20
///     obstacle = [{ name = "wall", box = [12, 3, 1], position = [0, 1.5, 4] }, { plane = true }]
///     agent = [
///       { name = "guard", team = 1, position = [0, 1, 0], sight = { range = 6 } },
///       { name = "thief", team = 2, position = [-9, 1, 0], character = {} },
///     ]
/// "#;
/// let options = AuditOptions::new().agent("thief").to([9.0, 0.0, 0.0]);
/// let report = Audit::new(&Scene::parse(text, "yard.toml")?, &options)?.finish()?;
/// assert!(report.way_past.is_some_and(|way| way.route.is_some()));
/// # Ok::<(), hulldown_scenes::SceneError>(())
/// ```
#[derive(Debug)]
pub struct Audit {
    scene: Scene,
    options: AuditOptions,
    intruder: Intruder,
    /// The scene without the intruder.
    simulation: Simulation,
    ground: Ground,
    /// Known from the first tick on, when the sensors have read the world.
    floors: Option<Floors>,
    watch: Watch,
    search: Option<WaySearch>,
}

/// What an audit has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AuditReport {
    /// How much each place is watched.
    pub coverage: Coverage,
    /// The route or what bars it, if a goal was given.
    pub way_past: Option<WayPast>,
}

impl Audit {
    /// Sets one up. Refuses options that are out of range, and a level that is too large for the resolution.
    pub fn new(scene: &Scene, options: &AuditOptions) -> Result<Self, SceneError> {
        options.check().map_err(|cause| scene.error(cause))?;
        let intruder = Intruder::new(scene, options)?;
        let simulation = Simulation::new(&intruder.taken_out_of(scene)?)?;
        let ground = Ground::new(scene, &intruder, options)?;
        let watch = Watch::new(scene, options, &intruder, &ground);
        Ok(Self {
            scene: scene.clone(),
            options: options.clone(),
            intruder,
            simulation,
            ground,
            floors: None,
            watch,
            search: None,
        })
    }

    /// Does a small piece of the work. False if there was none left. Coverage of a scene in which nobody watches is an error.
    pub fn advance(&mut self) -> Result<bool, SceneError> {
        if self.ground.build_more(&self.intruder) {
            return Ok(true);
        } else if !self.simulation.is_finished() {
            self.simulation.step();
            let floors = self
                .floors
                .get_or_insert_with(|| Floors::new(&self.scene, &self.intruder, &self.ground, &self.simulation));
            self.watch.observe(&self.simulation, &self.intruder, &self.ground, floors);
            return Ok(true);
        }
        let Some(goal) = self.options.to else {
            return if self.watch.has_watchers { Ok(false) } else { Err(self.scene.error(self.nobody_watches())) };
        };
        let search =
            self.search.get_or_insert_with(|| WaySearch::new(&self.intruder, &mut self.watch, &self.ground, goal));
        search.advance(&self.scene, &self.intruder, &self.ground, &self.watch)
    }

    fn nobody_watches(&self) -> String {
        let cause = match &self.intruder.name {
            Some(name) => format!("no living opponent of `{name}` has a `sight` whose filter lets it through"),
            None => "no living agent has a `sight`".to_owned(),
        };
        format!("there is no coverage to measure, since nobody watches: {cause}")
    }

    /// How far it has come, from 0 to 1, and what it is doing.
    pub fn progress(&self) -> (f32, &'static str) {
        let watching = if self.options.to.is_some() { 0.6 } else { 0.8 };
        let watched = self.simulation.state.ticks as f32 / (self.simulation.scene.last_tick() + 1) as f32;
        match &self.search {
            Some(search) => (0.8 + 0.2 * search.progress(), "looking for a way"),
            None if watched == 0.0 => (0.2 * self.ground.progress(), "finding the floors"),
            None => (0.2 + watching * watched, "watching"),
        }
    }

    /// Does the rest of the work.
    pub fn finish(mut self) -> Result<AuditReport, SceneError> {
        while self.advance()? {}
        let coverage = Coverage::new(&self.scene, &self.ground, self.floors.as_ref(), &self.watch);
        Ok(AuditReport { coverage, way_past: self.search.and_then(WaySearch::into_answer) })
    }
}
