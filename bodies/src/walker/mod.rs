//! The skills of a body that can move in any direction, as a person or a drone can.

mod answering;
mod fighting;
mod roaming;
mod shooting;
mod walking;

use std::time::Duration;

use hulldown_ai::{BrainContext, REASONS_LAYER};
use hulldown_core::{Event, Timer, Vec3};
use hulldown_nav::{Lead, NavMesh, PositionQuery, Swerve};
use hulldown_utility::Status;
use serde::{Deserialize, Serialize};

use crate::briefs::OwnBody;
use crate::kind::Traits;
use crate::neighbours::Footprint;
use crate::skills::{Errand, Mind, SharedMemory, Skills};

/// How near it comes to a point of its patrol, and how far it lets itself be pushed from a post, in metres.
const AT_POINT: f32 = 0.5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WalkerMemory {
    pub(crate) swerve: Swerve,
    /// It crouches in cover, until it walks on or attacks.
    pub(crate) is_ducking: bool,
    pub(crate) circles_right: bool,
    pub(crate) turned_back: Option<Timer>,
    /// The post that it last made for.
    pub(crate) post: Option<Vec3>,
    pub(crate) sighting: shooting::Sighting,
    /// Where it has been while it tried to walk, and since when.
    pub(crate) spot: Option<(Vec3, Timer)>,
}

/// The [`Skills`] of a body that can move in any direction. They give the orders `walk`, `face`, `aim`, `crouch`, `cross` and
/// `fire`, by the body's [`Traits`].
pub struct Walker<'a, 'c> {
    context: &'a mut BrainContext<'c>,
    shared: &'a mut SharedMemory,
    body: OwnBody<'c>,
    traits: &'c Traits,
    mesh: Option<&'c NavMesh>,
    radius: f32,
    /// It is on a mere errand, and so takes no link that does not lead back.
    is_on_errand: bool,
    /// The centre of its body.
    position: Vec3,
}

impl<'a, 'c> Walker<'a, 'c> {
    /// The skills of an agent for one call.
    pub fn new(Mind { context, body, shared }: Mind<'a, 'c>) -> Self {
        let (traits, position) = (body.traits(), context.placement().centre);
        Self {
            context,
            shared,
            body,
            traits,
            mesh: body.mesh(),
            radius: traits.body_radius(),
            is_on_errand: false,
            position,
        }
    }

    fn feet(&self) -> Vec3 {
        self.position - Vec3::Y * self.traits.origin_height
    }

    fn eye(&self) -> Vec3 {
        self.context.eye().map_or(self.position, |eye| eye.translation)
    }

    fn turn_back(&mut self) {
        self.shared.walker.circles_right ^= true;
        self.shared.walker.turned_back = Some(self.context.clock().timer(Duration::from_secs(1)));
    }

    fn is_due(&self, seconds: f32) -> bool {
        self.context.clock().is_due(self.context.agent(), seconds)
    }

    fn neighbours(&self, point: Vec3, range: f32) -> impl Iterator<Item = &'c Footprint> {
        self.body.neighbours(self.context, point, range)
    }

    /// Says why it does what it does, if the `Ai` is explaining. The words follow its name.
    fn explain(&mut self, words: impl FnOnce() -> String) {
        if let Some(layer) = self.context.layer(REASONS_LAYER) {
            layer.note(words());
        }
    }
}

impl Skills for Walker<'_, '_> {
    fn context(&self) -> &BrainContext<'_> {
        self.context
    }

    fn body(&self) -> OwnBody<'_> {
        self.body
    }

    fn shared(&mut self) -> &mut SharedMemory {
        self.shared
    }

    fn go(&mut self, goal: Vec3, errand: Errand) -> Status {
        let Traits { walk_speed, top_speed, .. } = *self.traits;
        match errand {
            Errand::Patrol(pace) => self.walk_to(goal, walk_speed * pace, AT_POINT),
            Errand::Post(pace) => self.stand_at(goal, walk_speed * pace),
            Errand::Investigate => self.look_into(goal),
            Errand::Pursue => self.run_after(goal),
            Errand::Walk => self.walk_to(goal, walk_speed, self.radius),
            Errand::Run => self.walk_to(goal, top_speed, self.radius),
            Errand::Task(speed) => {
                self.context.orders_mut().face = None;
                self.walk_to(goal, speed, AT_POINT)
            }
            Errand::Position => self.walk_to(goal, top_speed, self.radius * 0.5),
        }
    }

    fn halt(&mut self) {
        let orders = self.context.orders_mut();
        *orders = orders.walk(Vec3::ZERO).cross(None).open(None).destination(None);
        self.shared.journey.stop();
        self.shared.walker.swerve = Swerve::default();
        self.shared.walker.spot = None;
    }

    fn stop(&mut self) {
        self.halt();
        self.shared.place = None;
        self.context.orders_mut().face = None;
    }

    fn watch(&mut self, point: Vec3, crouches: bool) {
        self.halt();
        self.shared.walker.is_ducking = crouches;
        let orders = self.context.orders_mut();
        *orders = orders.face(point - self.position).crouch(crouches);
    }

    fn roam(&mut self, pace: f32) {
        self.wander(pace);
    }

    fn look_about(&mut self) {
        self.turn_head();
    }

    fn search(&mut self, goal: Option<Lead>) {
        self.hunt(goal);
    }

    fn close_in(&mut self) {
        self.get_within_reach();
    }

    fn keep_station(&mut self) {
        self.keep_distance();
    }

    fn take_cover(&mut self, sets_out: bool) -> Status {
        self.duck_into_cover(sets_out)
    }

    fn best_place(&mut self, query: &PositionQuery) -> Option<Vec3> {
        self.best_free_point(query)
    }

    fn keep_up(&mut self) {
        let legs = self.legs();
        self.shared.journey.reconsider(&legs);
        self.shared.keep_to_tether(self.context, self.body, &legs);
        self.turn_on_attacker();
        let was_stared_down = || self.context.events().any(|event| matches!(event, Event::StareCompleted { .. }));
        if self.context.target().is_some() && was_stared_down() && self.body.movement(self.context).swap_strafe {
            self.turn_back();
        }
    }
}

impl std::fmt::Debug for Walker<'_, '_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Walker").field("agent", &self.context.agent()).finish_non_exhaustive()
    }
}
