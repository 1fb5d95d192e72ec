//! Obstacles that are doors. The fleet's level holds the state of each, and its collider is on unless it is open.

use hulldown_vehicles::nav::DoorState;

use super::Simulation;
use super::saved::State;

impl Simulation {
    /// The state of the obstacle at an index, if it is a door that exists.
    pub(super) fn door_state(&self, index: usize) -> Option<DoorState> {
        let obstacle = self.scene.definition().obstacles.get(index).filter(|it| it.door.is_some())?;
        self.fleet().headquarters().navigation().level().door(&obstacle.name).map(|door| door.state)
    }

    /// Brings the collider and the level into a state, with the door where its obstacle now is, or gone if that is.
    pub(super) fn set_door(&mut self, index: usize, state: DoorState) {
        let obstacle = &self.scene.definition().obstacles[index];
        let collider = self.state.obstacles.get(index).and_then(|handle| self.physics.colliders.get_mut((*handle)?));
        let door = collider.and_then(|collider| {
            collider.set_enabled(state != DoorState::Open);
            obstacle.door_at(*collider.position(), state)
        });
        let State { fleet, crowd, .. } = &mut self.state;
        for level in [fleet.headquarters_mut().navigation_mut().level_mut(), crowd.directions_mut().level_mut()] {
            if door.clone().is_none_or(|door| level.set_door(&obstacle.name, door).is_err()) {
                level.remove_door(&obstacle.name);
            }
        }
        self.is_unread = true;
    }

    /// Tells the fleet of the doors that people have just opened.
    pub(super) fn note_opened_doors(&mut self) {
        let names = &self.scene.definition().obstacle_names;
        let opened: Vec<_> = self.state.crowd.opened_doors().filter_map(|name| names.index(name)).collect();
        opened.into_iter().for_each(|index| self.set_door(index, DoorState::Open));
    }

    /// After an obstacle has moved or gone.
    pub(super) fn refit_door(&mut self, index: usize) {
        self.door_state(index).into_iter().for_each(|state| self.set_door(index, state));
    }
}
