use hulldown_core::declared::Declared;
use hulldown_core::{Error, settings};

settings! {
    /// How a vehicle or a person moves while it fights. Each built-in brain has its own.
    pub struct Movement in "movement" {
        /// The distance that it keeps from its target, centre to centre. Default: 30 m.
        distance: f32 = 30.0 => Key::metres().within(1.0, 10_000.0),
        /// The share of its top speed at which it circles its target. Default: 0, which is to stand.
        circle: f32 = 0.0 => Key::share(),
        /// Whether it changes the side that it circles on at each completed stare. Default: false.
        ///
        /// Like `back_off`, it needs an agent that has `stare`.
        swap_strafe: bool = false => Key::plain(),
        /// Whether it multiplies `distance` by 1 + the stare level × `back_off_scale`. Default: false.
        back_off: bool = false => Key::plain(),
        /// From 0 to 5. Default: 1, so that it keeps twice as far from a target that aims right at it.
        back_off_scale: f32 = 1.0 => Key::plain().within(0.0, 5.0),
    }
}

impl Movement {
    /// Refuses settings that are out of range, naming the first.
    pub fn check(&self) -> Result<(), Error> {
        self.check_ranges()
    }

    /// The distance that it keeps from a target whose stare is at that level.
    pub fn kept_distance(&self, stare_level: f32) -> f32 {
        self.distance * if self.back_off { 1.0 + stare_level * self.back_off_scale } else { 1.0 }
    }
}
