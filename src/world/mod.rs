//! `AiWorld`, by topic: the tick, then its bodies, health and shots, the level, and saves.

mod bodies;
mod combat;
mod level;
mod replacing;
mod save;

use std::time::{Duration, Instant};

use hulldown_ai::composed::Vocabulary;
use hulldown_ai::internal::replace_health_changes;
use hulldown_ai::{Ai, Layer};
use hulldown_bodies::internal::{Bodies, Kinds};
use hulldown_bodies::{BodyKind, Physics, add_common_words};
use hulldown_core::{Error, Event};
use hulldown_inspect::frame::{Frame, FrameCapture};

/// The senses, brains, bodies, health and level of every agent in one game.
///
/// Call [`before_physics`](Self::before_physics) before each physics step, and [`after_physics`](Self::after_physics) after it.
/// A clone is a snapshot for rollback, and [`save`](Self::save) gives the same as bytes.
///
/// ```
/// use hulldown::prelude::*;
/// use hulldown::rapier3d::prelude::*;
///
/// let (mut physics, mut world) = (PhysicsWorld::new(), AiWorld::new());
/// physics.insert_collider(ColliderBuilder::cuboid(30.0, 0.5, 30.0), None);
/// let guard = world.spawn(&mut physics, Pose::IDENTITY, Character::new(), Agent::new().team(1).brain("guard"))?;
/// let thief = world.spawn(&mut physics, Pose::translation(0.0, 1.0, -6.0), Character::new(), Agent::new().team(2))?;
///
/// let dt = std::time::Duration::from_secs_f32(physics.integration_parameters.dt);
/// for _ in 0..300 {
///     world.before_physics(&mut physics, dt);
///     physics.step();
///     world.after_physics(&physics, dt);
/// }
/// assert_eq!(world.ai().state(guard), Some("fight"));
/// assert!(world.health(thief) < Some(100.0));
/// # Ok::<(), hulldown::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AiWorld {
    pub(crate) ai: Ai,
    pub(crate) bodies: Bodies,
    pub(crate) kinds: Kinds,
    navigation_time: Duration,
}

impl Default for AiWorld {
    fn default() -> Self {
        Self::new()
    }
}

impl AiWorld {
    /// No agents, and seed 0. It knows the built-in bodies and brains.
    pub fn new() -> Self {
        Self::with_seed(0)
    }

    /// The same, but every agent's random stream will come from `seed`.
    pub fn with_seed(seed: u64) -> Self {
        let (ai, bodies, kinds) = (Ai::with_seed(seed), Bodies::default(), Kinds::default());
        let mut world = Self { ai, bodies, kinds, navigation_time: Duration::ZERO };
        replace_health_changes(&mut world.ai, Vec::new());
        #[cfg(feature = "vehicles")]
        world.add_kind::<hulldown_vehicles::Vehicle>().expect("the built-in brains are made of known words");
        #[cfg(feature = "characters")]
        world.add_kind::<hulldown_characters::Character>().expect("the built-in brains are made of known words");
        world
    }

    /// Adds a game's own kind of body, with its brains. Spawning one does this too, so call it only before loading a save.
    pub fn add_kind<K: BodyKind>(&mut self) -> Result<(), Error> {
        self.kinds.add::<K>(&mut self.ai)
    }

    /// The senses, targets and brains.
    pub fn ai(&self) -> &Ai {
        &self.ai
    }

    /// The same, to add brains and lights, change settings and give commands. Leave its `update` to the world.
    ///
    /// Its `hit` and `heal` change health as the world's do, but an agent dies or gets up only when the world next runs.
    pub fn ai_mut(&mut self) -> &mut Ai {
        &mut self.ai
    }

    /// Carries out every body's orders for the coming physics step of `dt`, flies the shells, and deals the damage.
    ///
    /// With a `dt` of zero it only brings the doors and the navmeshes up to date.
    pub fn before_physics(&mut self, physics: &mut dyn Physics, dt: Duration) {
        self.end_dying(dt);
        // WebAssembly has no clock.
        let start = (!cfg!(target_family = "wasm")).then(Instant::now);
        self.bodies.navigate(&mut self.ai, physics);
        self.navigation_time = start.map_or(Duration::ZERO, |start| start.elapsed());
        self.bodies.step(&mut self.ai, physics, dt);
    }

    /// Runs one tick of the senses, target handlers and brains, `dt` after the last.
    pub fn after_physics(&mut self, physics: &dyn Physics, dt: Duration) {
        self.bodies.book_health(&mut self.ai);
        self.bodies.brief_brains(&mut self.ai, physics.gravity());
        let (bodies, colliders) = physics.sets();
        self.ai.update(bodies, colliders, dt);
        self.bodies.end_tick(&mut self.ai);
    }

    /// What happened on the last tick, in order.
    pub fn events(&self) -> &[Event] {
        self.ai.events()
    }

    /// How much of the last [`before_physics`](Self::before_physics) went into navmeshes and searches, on the wall clock.
    pub fn navigation_time(&self) -> Duration {
        self.navigation_time
    }

    /// Shells, attacks, health bars, navmeshes, doors and searches, to draw. The brains' own are among [`Ai::layers`].
    pub fn layers(&self) -> Vec<Layer> {
        self.bodies.layers(&self.ai)
    }

    /// The last tick with those layers, for the visualizer or a recording. Give it the same capture on each tick.
    pub fn frame(&self, physics: &dyn Physics, capture: &mut FrameCapture) -> Frame {
        let (bodies, colliders) = physics.sets();
        let mut frame = capture.capture(&self.ai, bodies, colliders);
        frame.layers.extend(self.layers());
        frame
    }
}

/// The built-in actions and conditions, with those of every built-in kind of body. `M` is what a game's own remember.
pub fn vocabulary<M: 'static>() -> Vocabulary<M> {
    let mut words = Vocabulary::new();
    add_common_words(&mut words);
    #[cfg(feature = "vehicles")]
    hulldown_vehicles::Vehicle::add_words(&mut words);
    #[cfg(feature = "characters")]
    hulldown_characters::Character::add_words(&mut words);
    words
}
