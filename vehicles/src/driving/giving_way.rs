//! Waiting beside a narrow place, or backing out of it, for one who comes the other way.

use std::time::Duration;

use hulldown_core::Timer;
use hulldown_nav::Mover;
use rapier3d::math::Vec3;

use super::view::View;
use crate::vehicle::Drive;

const CHECK_INTERVAL: Duration = Duration::from_millis(250);
/// It goes on waiting this long after the way seems clear, since one who manoeuvres stands still for moments.
const LINGER: Duration = Duration::from_millis(600);
/// After this long it waits no more, and so comes to give up if the way does not clear.
const PATIENCE: Duration = Duration::from_secs(60);
/// How far ahead it looks for a narrow place, in its own radii.
const LOOK: f32 = 20.0;
/// Wheels cannot pivot out of a jam, so they need this many times the room of tracks to pass each other.
const ROOM_FOR_WHEELS: f32 = 1.2;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GivingWay {
    pub(crate) checked: Option<Timer>,
    /// While it gives way: since when, and when it last had a reason to.
    pub(crate) waiting: Option<(Timer, Timer)>,
    /// The corners to its lay-by, last first. There are none once it is there.
    pub(crate) corners: Vec<Vec3>,
}

impl GivingWay {
    /// Whether it gives way now. `ahead` is the corners of its route, last first.
    pub(super) fn update(&mut self, view: &View<'_>, ahead: &[Vec3]) -> bool {
        let clock = view.clock;
        if self.checked.is_none_or(|timer| timer.has_ended(clock)) {
            self.checked = Some(clock.timer(CHECK_INTERVAL));
            if self.find_reason(view, ahead).is_some() {
                self.waiting =
                    Some((self.waiting.map_or(clock.timer(PATIENCE), |(since, _)| since), clock.timer(LINGER)));
            }
            self.waiting = self.waiting.filter(|(_, reason)| !reason.has_ended(clock));
        }
        self.waiting.is_some_and(|(since, _)| !since.has_ended(clock))
    }

    /// Whether somebody goes first. If so it finds its lay-by, unless it has one.
    fn find_reason(&mut self, view: &View<'_>, ahead: &[Vec3]) -> Option<()> {
        let (mesh, own, rules) = (view.mesh?, view.mover(), view.rules);
        let path: Vec<_> = ahead.iter().rev().copied().collect();
        let room = if view.vehicle.drive == Drive::Wheeled { ROOM_FOR_WHEELS } else { 1.0 };
        let passage =
            mesh.passage(&Mover::new(own.position, own.velocity, own.radius * room), &path, own.radius * LOOK, &rules)?;
        let near = (view.neighbours)(view.vehicle.length * 10.0 + view.vehicle.speed * 3.0);
        let all: Vec<_> = near.iter().map(|other| other.mover).collect();
        let others: Vec<_> = all.iter().copied().filter(|other| other.facing != Vec3::ZERO).collect();
        passage.goes_first(&own, &others)?;
        if self.waiting.is_none() {
            let route = passage.lay_by(mesh, &own, &all, &rules).map(|place| mesh.route(view.feet(), place, &rules));
            self.corners = route.into_iter().flat_map(|route| route.points.into_iter().rev()).collect();
        }
        Some(())
    }
}
