//! Editing a scene as the visualizer does: by changes to its text, which keep its comments and can be undone.
//!
//! A [`Draft`] holds a scene and its edits. Each [`Thing`] in it makes the [`Edit`]s that move, turn or copy it, and a
//! [`Control`] describes each of its settings.
//!
//! ```
//! use hulldown::Vec3;
//! use hulldown_scenes::Scene;
//! use hulldown_scenes::editing::Draft;
//!
//! let mut draft = Draft::new(&Scene::parse("[[obstacle]] # A crate.\nbox = [1, 1, 1]\n", "yard.toml")?);
//! let thing = draft.things()[0].clone();
//! draft.apply("Move the crate", Vec::from_iter(thing.moved(draft.scene(), Vec3::X)))?;
//! assert_eq!(draft.thing(thing.id).map(|moved| moved.position), Some(Vec3::X));
//! assert!(draft.scene().text().contains("# A crate."));
//!
//! draft.undo();
//! assert!(!draft.is_unsaved());
//! # Ok::<(), hulldown_scenes::SceneError>(())
//! ```

pub use crate::edit::{
    Control, Edit, Input, Item, List, Placeable, Thing, ThingId, file_with, point_toml, write_setting,
};
pub use crate::simulation::{Draft, Saved, TypedText, route_edits};
