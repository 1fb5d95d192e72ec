use hulldown_core::{Vec3, settings};

settings! {
    @stored(first 11, before throttle)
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
        /// For a person: the level velocity to walk at, in metres a second, whichever way it faces.
        walk(into): Vec3 = Vec3::ZERO,
        /// For a person: the direction for its body. `None` is the way that it walks. Its head follows `aim`.
        face(into): Option<Vec3> = None,
        /// For a person: whether to crouch.
        crouch: bool = false,
        /// The far end of the link that it is to cross, on the ground. A vehicle crosses only by a lift or a ferry.
        cross(into): Option<Vec3> = None,
        /// For a person: whether to shout the alarm.
        shout: bool = false,
        /// Whether it hunts for its hidden target, so that a search is kept for it.
        search: bool = false,
        /// For a person: the middle of the shut door that its route crosses next, once that is at hand.
        open(into): Option<Vec3> = None,
        /// Whether its listed weapons are to attack its target. Each aims by itself, and fires when it can hit. `fire` implies it.
        engage: bool = false,
    }
}
