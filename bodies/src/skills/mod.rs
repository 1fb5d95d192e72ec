//! The actions and conditions that every body has, and the trait through which each kind carries them out.

mod combat_words;
mod failure;
mod leads;
mod memory;
mod words;

use hulldown_ai::BrainContext;
use hulldown_core::Vec3;
use hulldown_nav::{Lead, PositionQuery};
use hulldown_utility::Status;

pub use self::combat_words::with_task_states;
pub use self::failure::with_reason;
pub(crate) use self::leads::Importance;
pub use self::memory::{Mind, SharedMemory, read_memory, with_mind};
pub(crate) use self::memory::{Remembered, lend_mind, upkeep};
pub use self::words::add_common_words;
use crate::briefs::OwnBody;
use crate::tasks::carry_out;

/// Why a body goes somewhere. Each kind chooses its pace, and how near is near enough, by this.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Errand {
    /// To the next point of its patrol, at that multiple of its usual pace.
    Patrol(f32),
    /// To stand at its post, at that multiple of its usual pace.
    Post(f32),
    /// To look into a noise or a clue.
    Investigate,
    /// After its target.
    Pursue,
    /// To a place that its brain has named, in no hurry.
    Walk,
    /// The same, as fast as it can.
    Run,
    /// To a position that a query has found, exactly and fast.
    Position,
    /// To where its task wants it, at that speed in metres a second.
    Task(f32),
}

/// What a kind of body does for the common actions. [`Walker`](crate::Walker) has it for any body that can move in any direction.
///
/// A method that gives a [`Status`] succeeds when the body arrives, and fails when it gives up.
pub trait Skills {
    /// What the agent knows.
    fn context(&self) -> &BrainContext<'_>;

    /// Its body and its map.
    fn body(&self) -> OwnBody<'_>;

    /// What the common actions remember.
    fn shared(&mut self) -> &mut SharedMemory;

    /// Goes towards a goal on this tick.
    fn go(&mut self, goal: Vec3, errand: Errand) -> Status;

    /// Stands still, and forgets its way.
    fn halt(&mut self);

    /// Like [`halt`](Self::halt), when an action that moves it ends.
    fn stop(&mut self);

    /// Goes from place to place of its own choosing.
    fn roam(&mut self, pace: f32);

    /// Turns its sight to what it has noticed, or sweeps it from side to side.
    fn look_about(&mut self);

    /// Hunts for its hidden target. `goal` is the best place to look at next.
    fn search(&mut self, goal: Option<Lead>);

    /// Gets to where it can attack its target from.
    fn close_in(&mut self);

    /// Keeps its distance from its target, and circles it if its movement says so.
    fn keep_station(&mut self);

    /// Goes where its target would not see it. `sets_out` is true on the first tick of the action.
    fn take_cover(&mut self, sets_out: bool) -> Status;

    /// The best free point that a query finds.
    fn best_place(&mut self, query: &PositionQuery) -> Option<Vec3>;

    /// Runs on each tick before its brain thinks, to keep up whatever conditions read.
    fn keep_up(&mut self);

    /// Stands and faces a point. A body that can crouch does so if `crouches`. Default: it only stands.
    fn watch(&mut self, point: Vec3, crouches: bool) {
        let _ = (point, crouches);
        self.halt();
    }

    /// Sees to its task, or else goes round its patrol, or without one roams.
    fn patrol(&mut self, pace: f32) {
        if carry_out(self) == Status::Running {
            return;
        }
        let (clock, pause) = (self.context().clock(), self.body().traits().patrol_pause);
        let count = self.body().settings().task.points().len();
        let next = self.shared().next_point % count.max(1);
        let Some(&point) = self.body().settings().task.points().get(next) else { return self.roam(pace) };
        if count == 1 {
            self.go(point, Errand::Post(pace));
        } else if self.shared().pause.is_some_and(|pause| !pause.has_ended(&clock)) {
            self.halt();
        } else if self.go(point, Errand::Patrol(pace)) != Status::Running {
            self.shared().next_point = (next + 1) % count;
            self.shared().pause = Some(clock.timer(pause));
        }
    }

    /// Like [`patrol`](Self::patrol), but without one it stands where it was put.
    fn keep_post(&mut self, pace: f32) {
        if self.body().settings().task.points().is_empty() && self.body().settings().task.objective().is_none() {
            self.go(self.body().post()[0], Errand::Post(pace));
        } else {
            self.patrol(pace);
        }
    }

    /// Goes over to each thing that it has heard, glimpsed or noticed, the most important first.
    fn investigate(&mut self) -> Status {
        let Some(place) = self.shared().noise() else {
            self.halt();
            return Status::Success;
        };
        let status = self.go(place, Errand::Investigate);
        let clock = self.context().clock();
        match status {
            Status::Running => self.shared().leads.follow(&clock),
            _ => self.shared().leads.settle(place),
        }
        if self.shared().noise().is_some() { Status::Running } else { status }
    }

    /// Goes to where its target is known to be.
    fn pursue(&mut self) -> Status {
        let Some(place) = self.context().target().filter(|it| it.is_located()).map(|it| it.position()) else {
            self.halt();
            return Status::Failure;
        };
        let status = self.follow_sound().unwrap_or_else(|| self.go(place, Errand::Pursue));
        self.shared().visited = (status != Status::Running).then_some(place);
        status
    }

    /// Goes to where it has heard its hidden target since the last news of it. `None` if it has not.
    fn follow_sound(&mut self) -> Option<Status> {
        let place = self.shared().heard_target?;
        let status = self.go(place, Errand::Pursue);
        self.shared().heard_target.take_if(|_| status != Status::Running);
        Some(status)
    }

    /// Goes to the best free point that a query finds as it sets out.
    fn go_to_best(&mut self, query: Option<&PositionQuery>, sets_out: bool) -> Status {
        if sets_out {
            self.shared().place = query.and_then(|query| self.best_place(query));
        }
        let Some(place) = self.shared().place else {
            self.halt();
            return Status::Failure;
        };
        self.go(place, Errand::Position)
    }
}
