use hulldown_core::{Vec3, settings};

settings! {
    /// What a brain wants its body to do. Orders stand until the brain changes them, or stops.
    #[derive(Copy)]
    pub struct Orders {
        /// From −1, full reverse, to 1, full ahead.
        throttle: f32 = 0.0,
        /// From −1, hard right, to 1, hard left.
        steer: f32 = 0.0,
        /// The direction in the world for the gun; `None` leaves that to the body.
        aim(into): Option<Vec3> = None,
        /// Whether to fire.
        fire: bool = false,
        /// Where it is trying to go, if anywhere. Navigation builds the ground on the way there.
        destination(into): Option<Vec3> = None,
    }
}
