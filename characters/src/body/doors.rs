//! Opening a door, which takes a moment.

use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::Orders;
use hulldown_bodies::StepContext;
use hulldown_nav::{Door, DoorState};

use super::state::Person;

const OPENING_TIME: Duration = Duration::from_millis(500);

impl Person<'_> {
    /// Goes on opening a door, or begins on the one that it is told to open or walks into. True while it is busy with one.
    pub(super) fn work_door(&mut self, orders: &Orders, context: &mut StepContext<'_>) -> bool {
        let is_shut = |name: &str| context.level().door(name).is_some_and(|door| door.state == DoorState::Shut);
        if let Some((name, left)) = self.state.opening.take().filter(|(name, _)| is_shut(name) && !self.state.is_down) {
            match left.checked_sub(context.dt()).filter(|left| *left > context.dt() / 100) {
                Some(left) => self.state.opening = Some((name, left)),
                None => context.open_door(&name),
            }
            return true;
        }
        let (radius, centre) = (self.character.radius, self.centre());
        // One who follows a route is told which doors that crosses. Any other opens what it walks straight into.
        let is_steered = context.is_taken_over() || orders.destination.is_none() && orders.face.is_none();
        let way = is_steered.then(|| self.state.velocity.with_y(0.0).try_normalize()).flatten();
        let is_meant = |door: &Door| {
            orders.open.is_some_and(|point| door.volume.bounds().center().distance(point) < 0.01)
                || way.is_some_and(|way| door.volume.is_crossed_by(centre, centre + way * radius * 2.0))
        };
        let mut doors = context.level().doors().take_while(|_| way.or(orders.open).is_some());
        doors
            .find(|(_, door)| door.state == DoorState::Shut && is_meant(door))
            .is_some_and(|(name, _)| self.begin_opening(name, context))
    }

    /// False if it does not open doors.
    pub(super) fn begin_opening(&mut self, door: &str, context: &mut StepContext<'_>) -> bool {
        if self.character.opens_doors {
            context.report_opening(door, OPENING_TIME);
            self.state.opening = Some((Arc::from(door), OPENING_TIME));
        }
        self.character.opens_doors
    }
}
