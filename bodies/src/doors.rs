//! Keeps the colliders of each door in step with its state, which the level holds.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown_ai::Ai;
use hulldown_nav::{DoorState, Level};
use hulldown_sensors::ColliderState;
use rapier3d::prelude::{ColliderHandle, RigidBody};
use serde::{Deserialize, Serialize};

use crate::physics::Physics;
use crate::units::Bodies;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Leaves {
    colliders: Vec<ColliderHandle>,
    /// Whether the game has named them. Otherwise they are looked for each time that the door opens.
    are_named: bool,
    /// Whether they were last switched off; `None` before the first time.
    is_open: Option<bool>,
}

/// The leaves of each door, by its name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Doors(BTreeMap<Arc<str>, Leaves>);

impl Doors {
    pub(crate) fn name_leaves(&mut self, door: &str, colliders: Vec<ColliderHandle>) {
        self.0.insert(door.into(), Leaves { colliders, are_named: true, is_open: None });
    }

    /// Gives the leaves that it has switched.
    fn follow(&mut self, name: &str, level: &Level, physics: &mut dyn Physics) -> Vec<ColliderHandle> {
        let Some(door) = level.door(name) else { return Vec::new() };
        let is_open = door.state == DoorState::Open;
        if self.0.get(name).is_some_and(|leaves| leaves.is_open == Some(is_open)) {
            return Vec::new();
        }
        let leaves =
            self.0.entry(name.into()).or_insert(Leaves { colliders: Vec::new(), are_named: false, is_open: None });
        if !leaves.are_named && is_open {
            let (bodies, colliders) = physics.sets();
            let found = colliders.iter().filter(|(_, collider)| {
                let is_fixed = collider.parent().and_then(|body| bodies.get(body)).is_none_or(RigidBody::is_fixed);
                let pose = ColliderState::read(collider, bodies).pose;
                is_fixed && !collider.is_sensor() && door.has_for_leaf(collider.shape(), &pose)
            });
            leaves.colliders = found.map(|(handle, _)| handle).collect();
        }
        leaves.is_open = Some(is_open);
        for &leaf in &leaves.colliders {
            physics.set_enabled(leaf, !is_open);
        }
        leaves.colliders.clone()
    }
}

impl Bodies {
    /// Switches the leaves of each door that has opened or shut. Those of a door that is removed stay as they are.
    pub(crate) fn follow_doors(&mut self, ai: &mut Ai, physics: &mut dyn Physics) {
        let level = self.navigation.level().clone();
        self.doors.0.retain(|name, _| level.door(name).is_some());
        for (name, _) in level.doors() {
            self.follow_door(ai, physics, name);
        }
    }

    pub(crate) fn follow_door(&mut self, ai: &mut Ai, physics: &mut dyn Physics, name: &str) {
        for leaf in self.doors.follow(name, self.navigation.level(), physics) {
            ai.report_collider(leaf);
        }
    }
}
