//! What a tank does for the actions that every body has.

use hulldown_ai::BrainContext;
use hulldown_bodies::{Errand, OwnBody, SharedMemory, Skills};
use hulldown_core::Vec3;
use hulldown_nav::{Lead, PositionQuery};
use hulldown_utility::Status;

use super::tank::Tank;
use crate::driving::Goal;
use crate::physics::Controls;

/// The share of its top speed at which it patrols.
const PATROL_PACE: f32 = 0.7;
/// Friends count for a position query within this many metres.
const FRIENDS: f32 = 200.0;

impl Skills for Tank<'_> {
    fn context(&self) -> &BrainContext<'_> {
        self.knows.context
    }

    fn body(&self) -> OwnBody<'_> {
        self.knows.body
    }

    fn shared(&mut self) -> &mut SharedMemory {
        self.shared
    }

    fn go(&mut self, point: Vec3, errand: Errand) -> Status {
        match errand {
            Errand::Patrol(_) | Errand::Post(_) if !self.can_drive() => self.end(Status::Running),
            Errand::Patrol(pace) | Errand::Post(pace) => {
                self.drive(Goal { tolerance: 3.0, pace: (PATROL_PACE * pace).min(1.0), ..Goal::new(point) })
            }
            Errand::Investigate => {
                self.lead_on();
                self.drive(Goal { tolerance: self.vehicle.length, ..Goal::new(point) })
            }
            Errand::Pursue => self.drive_after(point),
            Errand::Position => self.drive(Goal { tolerance: 1.0, ..Goal::new(point) }),
            Errand::Task(speed) => self.drive(Goal { pace: (speed / self.vehicle.speed).min(1.0), ..Goal::new(point) }),
            _ => self.drive(Goal::new(point)),
        }
    }

    fn halt(&mut self) {
        self.memory.driver.stop(&mut self.shared.journey);
        self.intent.controls = Some(Controls::default());
    }

    fn stop(&mut self) {
        self.halt();
        self.end_errand(true);
        self.memory.platoon.wait = None;
        self.memory.platoon.slot = None;
        (self.memory.round.goal, self.memory.round.chosen) = (None, None);
        self.memory.flank.spot = None;
    }

    fn watch(&mut self, point: Vec3, _: bool) {
        self.face(point);
    }

    fn roam(&mut self, pace: f32) {
        self.search_play_area(pace);
    }

    fn look_about(&mut self) {
        self.sweep_sight();
    }

    fn search(&mut self, goal: Option<Lead>) {
        self.search_round(goal.map(|goal| goal.place));
    }

    fn close_in(&mut self) {
        self.press_in();
    }

    fn keep_station(&mut self) {
        self.keep_distance();
    }

    fn take_cover(&mut self, _: bool) -> Status {
        self.back_into_cover()
    }

    fn best_place(&mut self, query: &PositionQuery) -> Option<Vec3> {
        let enemies: Vec<_> = self.knows.enemies().iter().map(|it| it.position).collect();
        let friends: Vec<_> = self.knows.friends_within(FRIENDS).collect();
        let spots = self.positions()?.run(query, self.now.target.map(|target| target.position), &enemies, &friends);
        spots.into_iter().map(|spot| spot.position).find(|&spot| self.is_free(spot))
    }

    fn keep_up(&mut self) {
        self.observe();
    }
}
