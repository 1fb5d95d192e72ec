//! The tank that skills work, and what they all need of it.

use hulldown_bodies::{BodyKind, Ride, SharedMemory, Skills, Tether};
use hulldown_utility::Status;
use std::time::Duration;

use hulldown_core::{Random, RouteStatus, Timer};
use hulldown_nav::{NavMesh, Reachable};
use rapier3d::prelude::{Aabb, Vec3};

use super::memory::{CrewMemory, Standing};
use super::situation::{Intent, Situation};
use crate::driving::{Driver, Goal, Neighbour, View};
use crate::knowledge::Knowledge;
use crate::physics::Controls;
use crate::positions::{Gunnery, PositionSearch, Shown};
use crate::vehicle::{Drive, Vehicle};
use hulldown_ai::Movement;
use hulldown_core::math::{direction_xz, distance_xz};

/// One tank on one tick.
pub(crate) struct Tank<'a> {
    pub(crate) vehicle: &'a Vehicle,
    /// The profile for its present role.
    pub(crate) movement: &'a Movement,
    pub(crate) memory: &'a mut CrewMemory,
    pub(crate) shared: &'a mut SharedMemory,
    pub(crate) random: &'a mut Random,
    pub(crate) now: &'a Situation,
    pub(crate) knows: &'a Knowledge<'a>,
    /// Two of its answers, in the form that the driver takes.
    pub(crate) movers: &'a dyn Fn(f32) -> Vec<Neighbour>,
    pub(crate) obstacle: &'a dyn Fn(u64) -> Option<Vec3>,
    pub(crate) mesh: Option<&'a NavMesh>,
    /// `None` unless the `Ai` is explaining.
    pub(crate) shown: Option<&'a Shown>,
    /// Whether nothing solid stands between two points.
    pub(crate) is_open: &'a dyn Fn(Vec3, Vec3) -> bool,
    /// Whether nothing that stops shots does.
    pub(crate) is_clear: &'a dyn Fn(Vec3, Vec3) -> bool,
    /// Whether nothing that blocks sight does.
    pub(crate) is_in_view: &'a dyn Fn(Vec3, Vec3) -> bool,
    pub(crate) intent: Intent,
}

impl<'a> Tank<'a> {
    pub(crate) fn is_due(&self, seconds: f32) -> bool {
        self.now.clock.is_due(self.now.agent, seconds)
    }

    /// Takes in what has happened. It runs once a tick, before the brain thinks.
    pub(crate) fn observe(&mut self) {
        let (clock, target) = (&self.now.clock, self.now.target.map(|target| target.agent));
        let before = self.memory.observed.replace((clock.tick(), target));
        if before.is_some_and(|(_, earlier)| earlier != target) {
            self.change_gunners_target();
            self.memory.flank = Default::default();
            (self.memory.errand, self.memory.grips) = (None, false);
            if target.is_none() {
                (self.memory.cover, self.memory.platoon.waited) = Default::default();
                if self.memory.danger.known_guns < 2 {
                    self.memory.round = Default::default();
                }
            }
            self.memory.roaming.pursuit_pause = None;
            self.memory.considered.clear();
        }
        let started = clock.timer(Duration::ZERO);
        self.memory.hidden = (target.is_some() && !self.senses_target()).then(|| self.memory.hidden.unwrap_or(started));
        if self.now.stare_completed && self.movement.swap_strafe {
            self.memory.station.swap_side(clock);
        }
        let view = self.view();
        self.shared.journey.reconsider(&view);
        self.shared.keep_to_tether(self.knows.context, self.knows.body, &view);
        self.end_errand(false);
        self.judge_shot();
        self.count_guns(before.is_none());
    }

    /// Leaves what conditions will read.
    pub(crate) fn note_standing(&mut self) {
        self.memory.standing = Standing {
            can_drive: self.can_drive(),
            can_get_nearer: !self.can_get_no_nearer(),
            circles: self.movement.circle > 0.0,
            time_to_fire: self.time_to_fire(),
            distance_share: (self.target_distance() / self.kept_distance()).min(1e6),
        };
    }

    /// False for a fixed gun.
    pub(crate) fn can_drive(&self) -> bool {
        self.vehicle.speed > 0.0
    }

    /// Whether it has been told where to be, by a patrol or by another task.
    pub(crate) fn has_patrol(&self) -> bool {
        let task = &self.knows.body.settings().task;
        !task.points().is_empty() || task.objective().is_some()
    }

    /// Whether its brain has it allow for all the guns that it knows of.
    pub(crate) fn assesses(&self) -> bool {
        self.memory.danger.assessed.is_some()
    }

    /// Whether it has given that goal up.
    pub(crate) fn refuses(&self, goal: Vec3) -> bool {
        self.shared.journey.refuses(goal, &self.now.clock)
    }

    pub(crate) fn has_target(&self) -> bool {
        self.now.target.is_some()
    }

    pub(crate) fn senses_target(&self) -> bool {
        self.now.target.is_some_and(|target| target.contact.is_some())
    }

    /// To where the target is known to be, on the map; infinite without one.
    pub(crate) fn target_distance(&self) -> f32 {
        self.now.target.map_or(f32::INFINITY, |target| distance_xz(self.now.position, target.position))
    }

    /// Whether its profile was given to it, rather than being its brain's.
    pub(crate) fn has_own_movement(&self) -> bool {
        ["assault", "defensive"].iter().all(|brain| Vehicle::default_movement(brain) != *self.movement)
            && self.knows.body.given_movement(self.knows.context).is_some()
    }

    pub(crate) fn kept_distance(&self) -> f32 {
        // To go in among several guns is to be shot at by all of them. One that circles takes that risk,
        // and one that senses through walls can pick its way.
        let is_bold = self.movement.circle > 0.0 || !self.now.needs_line_of_sight;
        let is_outgunned = self.memory.danger.known_guns > 1 && self.memory.danger.odds > 0.5;
        let is_wary = self.assesses() && is_outgunned && !self.has_own_movement() && !is_bold;
        let stand_off = if is_wary { self.enemy_reach() } else { 0.0 };
        // Never so far that it could not fire, or would lose its target.
        self.movement
            .kept_distance(self.now.stare_level)
            .max(stand_off)
            .max(self.weapon().splash * 1.5 + 1.0)
            .min(self.reach() * 0.85)
            .max(1.0)
    }

    /// How far it can sense and fire, on level ground.
    pub(crate) fn reach(&self) -> f32 {
        self.now.fire_range.min(self.vehicle.gun.carry(self.weapon(), self.now.gravity.length()))
    }

    pub(crate) fn seconds_since_hit(&self) -> f32 {
        self.shared.hit.map_or(f32::INFINITY, |since| self.seconds(since))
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
            mesh: self.mesh,
            rules: self.knows.body.rules(),
            guns: &Vec::new,
            obstacle: self.obstacle,
            obstacles_hash: self.knows.obstacles_hash(),
            slice: self.knows.body.slice(),
            clock: &now.clock,
            position: now.position,
            forward: direction_xz(Vec3::ZERO, now.rotation * Vec3::NEG_Z),
            velocity: now.velocity,
            is_open: self.is_open,
            is_clear: self.is_clear,
            neighbours: self.movers,
        }
    }

    pub(crate) fn positions(&self) -> Option<PositionSearch<'a>> {
        let search = PositionSearch::new(self.mesh?, self.vehicle, self.view().feet(), self.is_clear);
        let (knows, now) = (self.knows, self.now);
        let gunnery = Gunnery {
            reach: now.fire_range.min(self.weapon().range.unwrap_or(f32::MAX)),
            gravity: now.gravity.length(),
            top: self.memory.gunner.top,
            is_in_view: now.needs_line_of_sight.then_some(self.is_in_view),
            screens: knows
                .screens()
                .map(|it| Aabb::from_half_extents(it.placement().centre, it.bounds().half_extents() + 1.0))
                .collect(),
        };
        Some(search.costs(&knows.body.settings().costs).gunnery(gunnery).shown(self.shown))
    }

    pub(super) fn reachable(&self) -> Option<Reachable<'a>> {
        self.mesh?.reachable(self.view().feet(), &self.view().rules)
    }

    /// A test of whether a spot within `range` is not given up, and nobody else stands on it or has called it.
    pub(crate) fn free_within(&self, range: f32) -> impl Fn(Vec3) -> bool + '_ {
        let (others, radius) = (self.knows.movers(range), self.vehicle.radius());
        // Friends stand so far apart that one shell's splash does little to two.
        let splash =
            self.knows.enemies().iter().filter_map(|it| it.vehicle).map(|it| it.gun.splash).fold(0.0, f32::max);
        let tether = Tether::of(self.knows.body, self.shared);
        move |spot| {
            let mut called = self.knows.mates().iter().filter_map(|mate| mate.call.spot);
            !self.refuses(spot)
                && tether.is_none_or(|tether| tether.holds(spot))
                && others.iter().all(|other| distance_xz(other.position, spot) > other.radius + radius * 1.3)
                && called.all(|other| distance_xz(other, spot) > radius * 2.6 + splash.min(15.0))
        }
    }

    pub(crate) fn is_free(&self, spot: Vec3) -> bool {
        self.free_within(distance_xz(self.now.position, spot) + self.vehicle.length)(spot)
    }

    /// The length of the way to a spot over the ground, if there is one.
    pub(super) fn way_to(&self, spot: Vec3) -> Option<f32> {
        let route = self.mesh?.route(self.view().feet(), spot, &self.view().rules.links(false).partial(false));
        (route.status == RouteStatus::Complete).then(|| route.length())
    }

    pub(crate) fn drive(&mut self, goal: Goal) -> Status {
        self.drive_by(&self.view(), goal)
    }

    fn drive_by(&mut self, view: &View<'_>, goal: Goal) -> Status {
        if Ride::is_under_way(self.knows.context) {
            self.shared.journey.stop();
            self.intent.controls = Some(Controls::default());
            return Status::Running;
        }
        let goal = Goal { point: self.shared.confine(self.knows.body, goal.point), ..goal };
        let (controls, status) = self.memory.driver.drive(view, &mut self.shared.journey, goal);
        self.intent.controls = Some(controls);
        status
    }

    /// Like [`drive`](Self::drive), by a way that the guns of enemies other than its target do not cover.
    pub(crate) fn drive_warily(&mut self, goal: Goal) -> Status {
        let (knows, target, reach, eye) =
            (self.knows, self.now.target.map(|it| it.agent), self.enemy_reach(), self.vehicle.gun_pivot());
        let guns = || {
            let others = knows.enemies().iter().filter(|it| Some(it.agent) != target && it.is_armed() && it.age < 10.0);
            others.take(3).map(|it| (it.position + eye, reach)).collect()
        };
        self.drive_by(&View { guns: &guns, ..self.view() }, goal)
    }

    /// Stands, and turns its nose to a point: on the spot with tracks, and with wheels only if its gun needs that.
    pub(crate) fn face(&mut self, point: Vec3) {
        let (view, towards) = (self.view(), direction_xz(self.now.position, point));
        let off = hulldown_core::math::yaw_between(view.forward, towards).abs().to_degrees();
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
