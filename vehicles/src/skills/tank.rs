//! The tank that skills work, and what they all need of it.

use std::time::Duration;

use hulldown::rapier3d::prelude::{Aabb, Vec3};
use hulldown::{Random, RouteStatus, Timer};
use hulldown_nav::Reachable;

use super::memory::Memory;
use super::situation::{Intent, Situation, Stance};
use crate::briefing::{Briefing, Movement};
use crate::driving::{Driver, Goal, Progress, View};
use crate::flat::{bearing, span};
use crate::navigation::{NavMesh, PositionSearch, Shown};
use crate::physics::Controls;
use crate::vehicle::{Drive, Vehicle};

/// One tank on one tick.
pub(crate) struct Tank<'a> {
    pub(crate) briefing: &'a Briefing,
    pub(crate) vehicle: &'a Vehicle,
    /// The profile for its present role.
    pub(crate) movement: &'a Movement,
    pub(crate) memory: &'a mut Memory,
    pub(crate) random: &'a mut Random,
    pub(crate) now: &'a Situation,
    pub(crate) mesh: Option<&'a NavMesh>,
    /// How many polygons a search may look at in a tick.
    pub(crate) slice: u32,
    /// `None` unless the `Ai` is explaining.
    pub(crate) shown: Option<&'a Shown>,
    pub(crate) play_area: Option<Aabb>,
    /// Whether nothing solid stands between two points.
    pub(crate) is_clear: &'a dyn Fn(Vec3, Vec3) -> bool,
    /// What its scores have picked on this tick.
    pub(crate) stance: Option<Stance>,
    pub(crate) intent: Intent,
}

impl<'a> Tank<'a> {
    /// Takes in what has happened, once a tick however often it is called.
    pub(crate) fn observe(&mut self) {
        let (clock, target) = (&self.now.clock, self.now.target.map(|target| target.agent));
        let before = self.memory.observed.replace((clock.tick(), target));
        if before.is_some_and(|(tick, _)| tick == clock.tick()) {
            return;
        }
        if before.is_some_and(|(_, earlier)| earlier != target) {
            self.memory.gunner = Default::default();
            self.memory.flank = Default::default();
            self.memory.cover = Default::default();
            self.memory.roaming.pursuit_pause = None;
            self.memory.considered.clear();
        }
        let started = clock.timer(Duration::ZERO);
        self.memory.hit = self.now.was_hit.then_some(started).or(self.memory.hit);
        self.memory.hidden = (target.is_some() && !self.senses_target()).then(|| self.memory.hidden.unwrap_or(started));
        if self.now.stare_completed && self.movement.swap_strafe {
            self.memory.station.swap_side(clock);
        }
        self.memory.driver.reconsider(&self.view());
        self.observe_noise();
        self.judge_shot();
    }

    /// False for a fixed gun.
    pub(crate) fn can_drive(&self) -> bool {
        self.vehicle.speed > 0.0
    }

    pub(crate) fn has_target(&self) -> bool {
        self.now.target.is_some()
    }

    pub(crate) fn senses_target(&self) -> bool {
        self.now.target.is_some_and(|target| target.contact.is_some())
    }

    /// To where the target is known to be, on the map; infinite without one.
    pub(crate) fn target_distance(&self) -> f32 {
        self.now.target.map_or(f32::INFINITY, |target| span(self.now.position, target.position))
    }

    /// Whether its profile was given to it, rather than being its brain's.
    pub(crate) fn has_own_movement(&self) -> bool {
        self.briefing.movement.iter().chain(self.briefing.role_movements.values()).any(|own| own == self.movement)
    }

    pub(crate) fn kept_distance(&self) -> f32 {
        // Never so far that it could not fire, or would lose its target.
        self.movement.kept_distance(self.now.stare_level).min(self.now.fire_range * 0.85).max(1.0)
    }

    /// How long its target has been hidden.
    pub(crate) fn seconds_hidden(&self) -> f32 {
        self.memory.hidden.map_or(0.0, |since| self.seconds(since))
    }

    pub(crate) fn seconds_since_hit(&self) -> f32 {
        self.memory.hit.map_or(f32::INFINITY, |since| self.seconds(since))
    }

    pub(super) fn seconds(&self, since: Timer) -> f32 {
        since.elapsed(&self.now.clock).as_secs_f32()
    }

    pub(super) fn timer(&self, seconds: f32) -> Timer {
        self.now.clock.timer(Duration::try_from_secs_f32(seconds).unwrap_or_default())
    }

    pub(super) fn is_running(&self, timer: Option<Timer>) -> bool {
        timer.is_some_and(|timer| !timer.has_ended(&self.now.clock))
    }

    pub(super) fn view(&self) -> View<'a> {
        let now = self.now;
        View {
            vehicle: self.vehicle,
            mesh: self.mesh.map(NavMesh::tiles),
            costs: &self.briefing.costs,
            obstacles: &now.obstacles,
            slice: self.slice,
            clock: &now.clock,
            position: now.position,
            forward: bearing(Vec3::ZERO, now.rotation * Vec3::NEG_Z),
            velocity: now.velocity,
            is_clear: self.is_clear,
            neighbours: &now.neighbours,
        }
    }

    pub(crate) fn search(&self) -> Option<PositionSearch<'a>> {
        let search = PositionSearch::new(self.mesh?, self.vehicle, self.view().feet(), self.is_clear);
        Some(search.costs(&self.briefing.costs).shown(self.shown))
    }

    pub(super) fn reachable(&self) -> Option<Reachable<'a>> {
        self.mesh?.tiles().reachable(self.view().feet(), &self.view().rules())
    }

    /// Whether a spot is not given up, and nobody else stands on it.
    pub(crate) fn is_free(&self, spot: Vec3) -> bool {
        !self.memory.driver.refuses(spot, &self.now.clock)
            && self
                .now
                .neighbours
                .iter()
                .all(|other| span(other.position, spot) > other.radius + self.vehicle.radius() * 1.3)
    }

    /// The length of the way to a spot, if there is one.
    pub(super) fn way_to(&self, spot: Vec3) -> Option<f32> {
        let route = self.mesh?.tiles().route(self.view().feet(), spot, &self.view().rules().partial(false));
        (route.status == RouteStatus::Complete).then(|| route.length())
    }

    pub(crate) fn drive(&mut self, goal: Goal) -> Progress {
        let (controls, progress) = self.memory.driver.drive(&self.view(), goal);
        self.intent.controls = Some(controls);
        progress
    }

    pub(crate) fn halt(&mut self) {
        self.memory.driver.stop();
        self.intent.controls = Some(Controls::default());
    }

    /// Stands, and turns its nose to a point: on the spot with tracks, and with wheels only if its gun needs that.
    pub(crate) fn face(&mut self, point: Vec3) {
        let (view, towards) = (self.view(), bearing(self.now.position, point));
        let off = crate::flat::turn(view.forward, towards).abs().to_degrees();
        if self.vehicle.drive == Drive::Wheeled
            && off > self.vehicle.gun.traverse_degrees * 0.8
            && self.vehicle.gun.traverse_degrees < 180.0
        {
            self.drive(Goal { pace: 0.4, ..Goal::new(point) });
            return;
        }
        self.halt();
        if self.vehicle.drive == Drive::Tracked && self.can_drive() {
            self.intent.controls = Some(Driver::face(&view, towards));
        }
    }
}
