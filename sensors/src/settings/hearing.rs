//! What a game says about how an agent hears.

use hulldown_core::settings;

settings! {
    @stored(first 3, before range)
    /// How an agent hears noises.
    #[derive(Copy)]
    pub struct Hearing in "hearing" {
        /// How far from its eye it hears a noise of loudness 1. Default: 30 m.
        range: f32 = 30.0 => Key::metres(),
        /// What the range is multiplied by for each solid wall that stands between, from 0 to 1, unless the wall has a
        /// `muffle` of its own. Default: 0.5.
        muffle: f32 = 0.5 => Key::share(),
        /// Whether a noise also finds its way round walls. Default: false, so that it only passes through them.
        ///
        /// It costs a search of the ground for each noise behind a wall.
        spread: bool = false => Key::plain(),
    }
}

impl Hearing {
    /// How far a noise of that loudness carries to this listener in the open.
    pub fn reach(&self, loudness: f32) -> f32 {
        self.range * loudness
    }
}
