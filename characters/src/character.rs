//! What a game says about one person.

use std::time::Duration;

use hulldown_core::Error;
use hulldown_core::declared::Declared;
use hulldown_core::settings;
use hulldown_nav::Body;
use rapier3d::prelude::SharedShape;

/// The eye is this share of the stature below the top of the head.
const BROW: f32 = 0.08;

settings! {
    @stored(first 14, before radius)
    /// A person's size, pace and weapon. The body is an upright capsule, with its origin at its centre.
    #[derive(Copy)]
    pub struct Character in "character" {
        /// Default: 0.3 m.
        radius: f32 = 0.3 => Key::metres().within(0.1, 4.0),
        /// At least three times the radius. Default: 1.8 m.
        height: f32 = 1.8 => Key::metres().within(0.3, 20.0),
        /// The highest step that it gets up, at most a third of its height. Default: 0.4 m.
        step: f32 = 0.4 => Key::metres().within(0.0, 5.0),
        /// The steepest ground that it gets up. Default: 45°.
        slope_degrees as slope: f32 = 45.0 => Key::degrees().within(0.0, 60.0),
        /// In metres a second, on patrol. Default: 1.5.
        walk_speed: f32 = 1.5 => Key::plain().within(0.0, 50.0),
        /// In metres a second. It is the most that it can do, and what those who search for it allow for. Default: 4.5.
        run_speed: f32 = 4.5 => Key::plain().within(0.0, 50.0),
        /// The most that it can do while it crouches, in metres a second. Default: 1.
        crouch_speed: f32 = 1.0 => Key::plain().within(0.0, 50.0),
        /// The loudness of its footsteps at a run. It falls with the pace, and to a third in a crouch. Default: 0.6.
        footsteps: f32 = 0.6 => Key::plain().within(0.0, 100.0),
        /// Whether it opens a door that is shut but not locked. Default: true.
        opens_doors: bool = true => Key::plain(),
        /// How far it strikes, from surface to surface. Default: 0.9 m.
        reach: f32 = 0.9 => Key::metres().within(0.0, 50.0),
        /// How far it shoots at one who is beyond its reach. Default: 0, for one who does not shoot.
        range: f32 = 0.0 => Key::metres().within(0.0, 10_000.0),
        /// What a blow or a shot takes. Default: 15.
        damage: f32 = 15.0 => Key::plain().within(0.0, 1e9),
        /// From the order to attack until it lands, in which time its victim can get away. Default: 0.5 s.
        wind_up: Duration = Duration::from_millis(500) => Key::seconds().within(0.0, 3600.0),
        /// From then until it can attack again. Default: 0.8 s.
        recovery: Duration = Duration::from_millis(800) => Key::seconds().within(0.0, 3600.0),
        /// The most that a shot strays from where it aims. Default: 1°, which is 0.7 m at 40 m.
        spread_degrees as spread: f32 = 1.0 => Key::degrees().within(0.0, 30.0),
        /// Its blows and shots do no damage to an agent whose `protection` is higher. Default: 1, which harms no vehicle.
        penetration: f32 = 1.0 => Key::plain().within(0.0, 1e6),
    }
}

impl Character {
    /// A person with a rifle whose `range` is 100 m, for the brain `soldier`.
    pub fn soldier() -> Self {
        Self::new().range(100.0)
    }

    /// Refuses settings that are out of range, naming the first.
    pub fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        if self.height < self.radius * 2.999 {
            return Err(Error::invalid("character.height", "it must be at least three times the radius"));
        }
        Ok(())
    }

    /// What navigation needs to know of it. People of one such size share a mesh.
    ///
    /// Its radius is a sixth less than the person's, who squeezes through any doorway that is two and a half radii wide.
    pub fn body(&self) -> Body {
        Body::new()
            .radius(self.radius * 5.0 / 6.0)
            .height(self.height)
            .step(self.step_height())
            .slope_degrees(self.slope_degrees)
    }

    /// The metres from one footstep to the next.
    pub fn pace(&self) -> f32 {
        self.height * 0.6
    }

    pub(crate) fn step_height(&self) -> f32 {
        self.step.min(self.height / 3.0)
    }

    pub(crate) fn eye_height(&self, crouches: bool) -> f32 {
        self.stature(crouches) * (1.0 - BROW)
    }

    pub(crate) fn capsule(&self, crouches: bool) -> SharedShape {
        SharedShape::capsule_y(self.stature(crouches) * 0.5 - self.radius, self.radius)
    }

    /// How tall it is, upright or crouching.
    pub(crate) fn stature(&self, crouches: bool) -> f32 {
        if crouches { (self.height * 0.6).max(self.radius * 2.0) } else { self.height }
    }
}
