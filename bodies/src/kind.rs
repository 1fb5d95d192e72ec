//! The trait for a kind of body.

use std::fmt::Debug;
use std::time::Duration;

use hulldown_ai::composed::{ComposedBrain, Storable, Vocabulary};
use hulldown_ai::{Agent, Layer, Movement, Orders};
use hulldown_core::{Error, Vec3, settings};
use hulldown_nav::{Body, Costs, PathRules};
use hulldown_sensors::Mount;
use rapier3d::prelude::{Pose, RigidBodyHandle};

use crate::physics::Part;
use crate::skills::{Mind, Skills};
use crate::solids::Solids;
use crate::step::StepContext;
use crate::walker::Walker;
use crate::weapons::{Delivery, Weapon};

/// The value that holds the seconds until an agent's weapon can fire again. Enemies read it to tell who has just fired.
pub const RELOAD: &str = "reload";

settings! {
    /// What routes, neighbours and other brains need to know of a body. The defaults are those of a person.
    pub struct Traits {
        /// Its size for navigation. Bodies of one size share a navmesh.
        size: Body = Body::new(),
        /// Its radius among other bodies. Default: that of its size.
        radius (into): Option<f32> = None,
        /// How high the origin of its main part is above the ground. Default: 0.9 m.
        origin_height: f32 = 0.9,
        /// How tall it is when it takes cover. Default: 1.08 m.
        crouch_height: f32 = 1.08,
        /// Its speed on a patrol, in metres a second. Default: 1.5.
        walk_speed: f32 = 1.5,
        /// The most that it can do, which those who search for it allow for. Default: 4.5 m/s.
        top_speed: f32 = 4.5,
        /// How long it stands at each point of a patrol. Default: 1.5 s.
        patrol_pause: Duration = Duration::from_millis(1500),
        /// Its greatest health, unless its [`BodySettings`](crate::BodySettings) say otherwise. Default: 100.
        health: f32 = 100.0,
        /// How far it strikes, from surface to surface. Default: 0.
        reach: f32 = 0.0,
        /// How far it shoots. Default: 0.
        range: f32 = 0.0,
        /// Whether its routes lead through doors that are shut but not locked. Default: false.
        opens_doors: bool = false,
        /// Whether its agent has a sense of touch, unless that is taken away. Default: false.
        has_touch: bool = false,
        /// Whether its routes take ladders, drops and jumps. Default: false.
        takes_links: bool = false,
        /// The width, height and length of a vehicle. Others cannot push past one, and plan round it once it has parked.
        /// Default: none, for a body that makes way for others.
        hull (into): Option<Vec3> = None,
        /// The penetration that it takes to harm it, unless its [`Combat`](crate::Combat) says otherwise. Default: 0.
        protection: f32 = 0.0,
        /// Whether its routes take lifts and ferries, although they take no other links. Default: false.
        takes_platforms: bool = false,
    }
}

impl Traits {
    /// Its radius among other bodies.
    pub fn body_radius(&self) -> f32 {
        self.radius.unwrap_or(self.size.radius)
    }

    /// Where the routes of such a body may lead.
    pub(crate) fn path_rules<'a>(&self, costs: &'a Costs) -> PathRules<'a> {
        PathRules::new()
            .costs(costs)
            .links(self.takes_links)
            .platforms(self.takes_links || self.takes_platforms)
            .opens_doors(self.opens_doors)
    }
}

/// A kind of body: how it is built, how it carries out its orders, and what its brains can do.
///
/// A value of the type holds the settings of one body, such as its size and speed. Four items are required. With only those, a
/// body gets the common actions and conditions through a [`Walker`], which steers by [`Orders::walk`]. The example `drone` is a
/// whole kind of body.
pub trait BodyKind: Storable {
    /// The name by which saves and listings refer to the kind.
    const NAME: &'static str;

    /// The mounts that it turns itself, each with its name and the place of its part. Sensors and other mounts can sit on them.
    /// If a game or a brain points one, that takes the place of [`Orders::aim`]. Default: none.
    const MOUNTS: &'static [(&'static str, usize)] = &[];

    /// The brain that a body gets if it has none when it is given a task. Default: none.
    const USUAL_BRAIN: Option<&'static str> = None;

    /// What changes as the body moves, such as the angle of a turret.
    type State: Storable;

    /// What its own actions remember, beside the [`SharedMemory`](crate::SharedMemory).
    type Memory: Storable;

    /// What routes, neighbours and other brains need to know of it.
    fn traits(&self) -> Traits;

    /// The rigid bodies that it consists of. The first is its main part, which is the agent's own body.
    fn parts(&self) -> Vec<Part>;

    /// Carries out its orders for one physics step.
    fn step(&self, state: &mut Self::State, context: &mut StepContext<'_>);

    /// Refuses settings that are out of range.
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }

    /// The weapon that its own [`step`](Self::step) fires. Events name it, and brains judge by it whom the body can harm.
    ///
    /// Default: one named `weapon` that goes by the `range` or else the `reach` of its traits, or none if both are 0.
    fn weapon(&self) -> Option<Weapon> {
        let Traits { range, reach, .. } = self.traits();
        let weapon = Weapon::named("weapon").delivery(if range > 0.0 { Delivery::Ray } else { Delivery::Melee });
        (range.max(reach) > 0.0).then(|| weapon.range(range.max(reach)).muzzle_speed(10_000.0))
    }

    /// The limits and the rate of the mount that its `step` turns to aim that weapon. Default: none, for one that points any way.
    fn turret(&self) -> Option<Mount> {
        None
    }

    /// The pose of its main part when it is put down near `pose`. `solids` are the fixed ones. Default: `pose` itself.
    fn stand(&self, pose: Pose, solids: &Solids<'_>) -> Pose {
        let _ = solids;
        pose
    }

    /// The state of a body that has just been added with that pose. `seed` is for any luck of its own.
    fn new_state(&self, pose: Pose, seed: u64) -> Self::State {
        let _ = seed;
        let mut state = Self::State::default();
        self.placed(&mut state, pose);
        state
    }

    /// Takes note that its main part has jumped to `pose`, and is at rest.
    fn placed(&self, state: &mut Self::State, pose: Pose) {
        let _ = (state, pose);
    }

    /// The velocity that it means to have on this step, which its neighbours allow for. It runs for every body before any
    /// [`step`](Self::step). `orders` is `None` unless it lives. Default: its orders' `walk`.
    fn intend(&self, state: &mut Self::State, orders: Option<&Orders>, dt: f32) -> Option<Vec3> {
        let _ = (state, dt);
        orders.map(|orders| orders.walk)
    }

    /// The share of an attack's damage that gets through, where the attack travels along `way` and strikes a part that points
    /// along `facing`. Default: all of it.
    fn share_taken(&self, facing: Vec3, way: Vec3) -> f32 {
        let _ = (facing, way);
        1.0
    }

    /// The start and the end of the link that it is on, which others then wait for. Default: none.
    fn crossing(&self, state: &Self::State) -> Option<[Vec3; 2]> {
        let _ = state;
        None
    }

    /// Why it does not move as it is told, in words that follow its name. Default: none.
    fn hold_up(&self, state: &Self::State) -> Option<String> {
        let _ = state;
        None
    }

    /// Whether it has begun an attack that has yet to land. Default: false.
    fn is_attacking(&self, state: &Self::State) -> bool {
        let _ = state;
        false
    }

    /// Draws what it is doing, such as winding up.
    fn draw(&self, state: &Self::State, layer: &mut Layer) {
        let _ = (state, layer);
    }

    /// Fits an agent's senses to the parts, such as by mounting its sight on the head.
    fn equip(&self, agent: &mut Agent, parts: &[RigidBodyHandle]) {
        let _ = (agent, parts);
    }

    /// The senses and target handler that go with the brain of that name on this kind of body. Default: none.
    fn default_senses(brain: &str) -> Agent {
        let _ = brain;
        Agent::new()
    }

    /// How it moves in a fight under the brain of that name, unless its settings say otherwise.
    fn default_movement(brain: &str) -> Movement {
        let _ = brain;
        Movement::new()
    }

    /// The brains that come with the kind, by name. `words` has the common actions and conditions, and its own.
    fn brains(words: &Vocabulary) -> Result<Vec<(&'static str, ComposedBrain)>, Error> {
        let _ = words;
        Ok(Vec::new())
    }

    /// Adds the actions and conditions that only this kind has. See [`with_mind`](crate::with_mind).
    fn add_words<M: 'static>(words: &mut Vocabulary<M>) {
        let _ = words;
    }

    /// Lends its [`Skills`] to one of the common actions. Default: those of a [`Walker`].
    fn with_skills(&self, mind: Mind<'_, '_>, memory: &mut Self::Memory, run: &mut dyn FnMut(&mut dyn Skills)) {
        let _ = memory;
        run(&mut Walker::new(mind));
    }
}
