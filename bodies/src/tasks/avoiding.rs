//! Keeping out of the way of an enemy that cannot be harmed.

use std::time::Duration;

use hulldown_core::math::{direction_xz, turned};
use hulldown_utility::Status;

use crate::skills::{Errand, Skills};

/// Seconds between looks for other cover, while the enemy is in view.
const LOOK_INTERVAL: f32 = 1.5;
/// Without cover it runs for this many seconds, and then looks again.
const DASH: f32 = 4.0;

/// Takes cover from its target, or runs from it. If the target cannot harm it either, it goes about its business.
pub(crate) fn avoid<S: Skills + ?Sized>(skills: &mut S, sets_out: bool) {
    let (hit, has_waited) = (skills.shared().hit, skills.shared().duty.awaits_look);
    let (context, body) = (skills.context(), skills.body());
    let (clock, here) = (context.clock(), context.position());
    let Some(target) = context.target().filter(|target| target.is_located()) else { return skills.halt() };
    if body.can_harm(context, target.agent()) {
        // It has just turned to another target, and would lose sight of that one by running on.
        return skills.close_in();
    }
    let has_hurt = context.track(target.agent()).is_some_and(|track| track.damage() > 0.0);
    if !has_hurt && body.damage_rate_of(context, target.agent()) == 0.0 {
        return skills.keep_post(1.0);
    }
    let is_exposed = target.is_sensed() || hit.is_some_and(|hit| !hit.has_run_for(Duration::from_secs(2), &clock));
    let wants_to_look = sets_out || has_waited || (is_exposed && clock.is_due(context.agent(), LOOK_INTERVAL));
    // A whole crowd can catch sight of a tank on one tick.
    let looks = wants_to_look && body.is_turn_to_plan(&clock);
    let away = direction_xz(target.position(), here) * body.traits().top_speed * DASH;
    let refuge = looks.then(|| {
        let rules = body.rules();
        let reachable = body.mesh().and_then(|mesh| mesh.reachable(here, &rules))?;
        let ways = [0.0, 0.7, -0.7, 1.4, -1.4].into_iter();
        ways.filter_map(|angle| reachable.near(here + turned(away, angle))).next()
    });
    skills.shared().duty.awaits_look = wants_to_look && !looks;
    if sets_out && !looks {
        skills.shared().place = None;
        skills.shared().duty.refuge = None;
    }

    if looks || skills.shared().duty.refuge.is_none() {
        if skills.take_cover(looks) != Status::Failure {
            skills.shared().duty.refuge = None;
            return;
        }
        skills.shared().duty.refuge = refuge.flatten();
    }
    let refuge = skills.shared().duty.refuge;
    if refuge.is_none_or(|place| skills.go(place, Errand::Run) != Status::Running) {
        skills.shared().duty.refuge = None;
        skills.halt();
    }
}
