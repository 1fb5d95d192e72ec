//! What a vehicle is like: its size, its engine and its gun.

use hulldown_bodies::{AimSolution, Ballistics, Weapon};
use hulldown_nav::Body;
use rapier3d::dynamics::RigidBody;
use std::time::Duration;

use hulldown_core::declared::Declared;
use hulldown_core::settings;
use hulldown_core::{Error, math};
use rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::crew::Crew;

/// How a vehicle turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Drive {
    /// It can pivot on the spot. Steering sets how fast it turns.
    #[default]
    Tracked,
    /// It turns only while it rolls. Steering sets the wheels, so the nose swings the other way in reverse.
    Wheeled,
}

hulldown_bodies::weapon_settings! {
    {
        @stored(first 10, before muzzle_speed)
        /// A gun in a turret.
        pub struct Gun in "gun"
    }
    first {}
    middle {
        /// How fast the turret turns and the barrel rises, in degrees a second. Default: 100.
        traverse_rate_degrees as traverse_rate: f32 = 100.0 => Key::plain().within(1.0, 3600.0),
        /// How far the turret turns each way from the nose. Default: 180°, which is all the way round.
        traverse_degrees as traverse: f32 = 180.0 => Key::degrees().within(0.0, 180.0),
        /// How far the barrel rises above the hull's plane. Default: 35°.
        elevation_degrees as elevation: f32 = 35.0 => Key::degrees().within(0.0, 85.0),
        /// How far it dips below. Default: 15°. Less makes it harder to fire over a crest.
        depression_degrees as depression: f32 = 15.0 => Key::degrees().within(0.0, 85.0),
    }
    last {}
    copied by Gun::common_settings
}

settings! {
    @stored(first 17, before width)
    /// A kind of vehicle. The defaults are those of [`Vehicle::tank`].
    ///
    /// A game with its own vehicle physics fills one in too, for `AiWorld::attach`.
    pub struct Vehicle in "chassis" {
        /// Tracks or wheels. Default: tracks.
        drive: Drive = Drive::Tracked,
        /// Default: 2.9 m. The navmesh asks for gaps about 1.7 times as wide.
        width: f32 = 2.9 => Key::metres().within(0.5, 20.0),
        /// Default: 4.8 m.
        length: f32 = 4.8 => Key::metres().within(0.25, 100.0),
        /// From the ground to the deck. Default: 1.6 m. The body's origin is at 5/8 of this; the turret adds half.
        height: f32 = 1.6 => Key::metres().within(0.2, 10.0),
        /// In kilograms. Default: 20,000. It only decides who shoves whom.
        mass: f32 = 20_000.0 => Key::plain().within(1.0, 1e7),
        /// At full throttle, in m/s. Default: 9.
        speed: f32 = 9.0 => Key::plain().within(0.0, 60.0),
        /// At full reverse, in m/s. Default: 6.
        reverse_speed: f32 = 6.0 => Key::plain().within(0.0, 60.0),
        /// In m/s². Default: 6. It brakes half again as hard.
        acceleration: f32 = 6.0 => Key::plain().within(0.5, 50.0),
        /// How fast tracks turn it at full steering, in degrees a second. Default: 90.
        turn_rate_degrees as turn_rate: f32 = 90.0 => Key::plain().within(1.0, 360.0),
        /// The radius that wheels turn it on at full steering. Default: 6 m.
        turn_radius: f32 = 6.0 => Key::metres().within(1.0, 100.0),
        /// The steepest slope that it climbs. Default: 45°.
        max_slope_degrees as max_slope: f32 = 45.0 => Key::degrees().within(5.0, 50.0),
        /// The highest step that it climbs, at most 0.6 of its `height`. Default: 0.9 m.
        max_step: f32 = 0.9 => Key::metres().within(0.0, 6.0),
        /// What it starts with. Default: 100.
        health: f32 = 100.0,
        /// Its gun.
        gun: Gun = Gun::new(),
        /// The share of a shell's damage that the front of its hull or turret stops. Default: 0.
        front_armour: f32 = 0.0 => Key::share(),
        /// The same for the sides. Default: 0.
        side_armour: f32 = 0.0 => Key::share(),
        /// The same for the rear. Default: 0.
        rear_armour: f32 = 0.0 => Key::share(),
        /// How its crew fights and travels.
        crew: Crew = Crew::new(),
        /// The penetration that it takes to harm it, unless its `Combat` says otherwise. Default: 3, and 2 for a car.
        protection: f32 = 3.0,
    }
}

impl Vehicle {
    /// A tracked tank that four hits destroy.
    pub fn tank() -> Self {
        Self::new()
    }

    /// An armoured car: wheeled, fast and lightly armed.
    pub fn car() -> Self {
        let body = Self::new().drive(Drive::Wheeled).width(2.3).length(4.4).height(1.4).mass(8000.0).health(60.0);
        let gun = Gun::new().reload(Duration::from_millis(1500)).damage(8.0).loudness(3.0);
        body.speed(13.0).max_slope_degrees(30.0).max_step(0.5).gun(gun).protection(2.0)
    }

    /// Refuses settings that are out of range, naming the first.
    pub fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        Error::check_range("chassis.length", self.length, self.width * 0.5..=self.width * 5.0)?;
        Error::check_range("chassis.height", self.height, 0.2..=self.width * 2.0)?;
        Error::check_range("chassis.max_step", self.max_step, 0.0..=self.height * 0.6)?;
        Error::check_range("health", self.health, 0.001..=1e12)?;
        Error::check_range("protection", self.protection, 0.0..=1e6)?;
        self.crew.check_ranges()?;
        self.gun.check_ranges()
    }

    /// How high the body's origin rides above level ground.
    pub fn ride_height(&self) -> f32 {
        self.height * 0.625
    }

    /// Where turret and barrel pivot, in the body's frame. Shells leave from here, so none starts beyond a wall.
    pub fn gun_pivot(&self) -> Vec3 {
        Vec3::Y * self.height * 0.625
    }

    /// Its size for navigation. Vehicles of nearly one width have the same, so that they share a mesh.
    pub fn body(&self) -> Body {
        let radius = (self.width * 0.675 * 4.0).ceil() / 4.0;
        Body::new().radius(radius).height(self.full_height()).step(self.max_step).slope_degrees(self.max_slope_degrees)
    }

    /// Where the gun of one with that hull must point, to hit what is at `point` and moves at `velocity`; `None` if it cannot.
    pub fn aim_at(&self, hull: &RigidBody, gravity: Vec3, point: Vec3, velocity: Vec3) -> Option<AimSolution> {
        let shot = Ballistics::new(hull.position() * self.gun_pivot(), point, self.gun.muzzle_speed);
        shot.gravity(gravity).shooter_velocity(hull.linvel()).target_velocity(velocity).solve()
    }

    /// The share of an attack's damage that gets through, where it travels along `way` and the plate's owner, the hull or
    /// the turret, points along `facing`. Front and rear each span 90°.
    pub fn share_taken(&self, facing: Vec3, way: Vec3) -> f32 {
        1.0 - match math::yaw_between(facing, -way).abs().to_degrees() {
            ..=45.0 => self.front_armour,
            135.0.. => self.rear_armour,
            _ => self.side_armour,
        }
    }

    /// The same for its weakest plate.
    pub(crate) fn greatest_share_taken(&self) -> f32 {
        1.0 - self.front_armour.min(self.side_armour).min(self.rear_armour)
    }

    /// Whether it matters from where it is hit.
    pub(crate) fn has_weak_side(&self) -> bool {
        self.front_armour > self.side_armour.min(self.rear_armour)
    }

    /// From the ground to the top of the turret.
    pub(crate) fn full_height(&self) -> f32 {
        self.height * 1.5
    }

    /// The sight's height above the gun. It is small, so that what is seen can nearly always be shot at.
    pub(crate) fn sight_rise(&self) -> f32 {
        self.height * 0.1
    }

    /// The radius of the circle that stands for it when vehicles keep clear of each other.
    pub(crate) fn radius(&self) -> f32 {
        (self.width * self.width + self.length * self.length).sqrt() * 0.42
    }

    pub(crate) fn braking(&self) -> f32 {
        self.acceleration * 1.5
    }
}

impl Gun {
    /// The same as a weapon, which is named `gun` and is on the mount `turret`.
    pub(crate) fn weapon(&self) -> Weapon {
        self.common_settings().name("gun").mount("turret")
    }

    /// The yaw (to the left) and pitch of a direction in the hull's frame, in radians.
    pub(crate) fn angles(direction: Vec3) -> (f32, f32) {
        (math::yaw_between(Vec3::NEG_Z, direction), math::atan2(direction.y, math::hypot(direction.x, direction.z)))
    }

    /// How far a weapon in this turret fires over level ground.
    pub(crate) fn carry(&self, weapon: &Weapon, gravity: f32) -> f32 {
        let tilt =
            if weapon.falls() { math::sin(2.0 * self.elevation_degrees.clamp(5.0, 45.0).to_radians()) } else { 1.0 };
        weapon.reach(gravity / tilt)
    }

    /// The nearest angles that the turret's limits allow.
    pub(crate) fn limit(&self, (yaw, pitch): (f32, f32)) -> (f32, f32) {
        let within = |angle: f32, low: f32, high: f32| angle.max(-low.to_radians()).min(high.to_radians());
        (
            within(yaw, self.traverse_degrees, self.traverse_degrees),
            within(pitch, self.depression_degrees, self.elevation_degrees),
        )
    }
}
