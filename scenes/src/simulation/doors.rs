//! Obstacles that are doors. The level holds the state of each, and the obstacle's collider is its leaf.

use hulldown::nav::DoorState;

use super::Simulation;

impl Simulation {
    /// The state of the obstacle at an index, if it is a door that exists.
    pub(super) fn door_state(&self, index: usize) -> Option<DoorState> {
        let obstacle = self.scene.definition().obstacles.get(index).filter(|it| it.door.is_some())?;
        self.world.level().door(&obstacle.name).map(|door| door.state)
    }

    /// Brings the door into a state, where its obstacle now is, or removes it if that is gone.
    pub(super) fn set_door(&mut self, index: usize, state: DoorState) {
        let (obstacle, leaf) =
            (&self.scene.definition().obstacles[index], self.state.obstacles.get(index).copied().flatten());
        let door = leaf.and_then(|leaf| obstacle.door_at(*self.physics.colliders.get(leaf)?.position(), state));
        if door.is_none_or(|door| self.world.set_door(&mut *self.physics, &obstacle.name, door, leaf).is_err()) {
            self.world.level_mut().remove_door(&obstacle.name);
        }
        self.is_unread = true;
    }

    /// After an obstacle has moved or gone.
    pub(super) fn refit_door(&mut self, index: usize) {
        self.door_state(index).into_iter().for_each(|state| self.set_door(index, state));
    }
}
