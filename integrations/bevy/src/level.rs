//! The components of a level: doors, areas, links, clues and the ambient light.

use bevy::prelude::*;
use hulldown::nav::{DoorState, Link};

use crate::bodies::holder;

holder! {
    /// Makes a collider the leaf of a door. The collider is switched off while the door is open.
    ///
    /// The game may set the state, and it follows when a person opens the door. The doorway is where the leaf last stood while it
    /// was not open, so an open leaf may swing aside.
    #[require(Transform)]
    Door(DoorState);

    /// Something to be noticed by sight, such as a stain. Its position is in the entity's frame.
    #[require(Transform)]
    Clue(hulldown::Clue);
}

/// A box of ground that costs some bodies more, or that they keep out of. It stands upright, with its centre at the entity.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform)]
pub struct NavArea {
    /// Any word, which a body's costs can name. Nobody enters `forbidden` unless their costs say so.
    pub kind: String,
    /// Its whole width, height and length, before the entity's scale.
    pub size: Vec3,
}

/// A ladder, a drop or a jump. Its ends are in the entity's frame.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Deref, DerefMut, serde::Serialize, serde::Deserialize)]
#[reflect(opaque, Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
#[require(Transform)]
pub struct NavLink(pub Link);

/// The light that falls everywhere, from 0 for pitch dark to 1 for daylight. Without this resource it is 1.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource)]
pub struct AmbientLevel(pub f32);

pub(crate) fn register(app: &mut App) {
    app.register_type::<(Door, Clue, NavArea, NavLink, AmbientLevel)>();
}
