//! Removed components, kept until a tick reads them.
//!
//! Bevy's own `RemovedComponents` forgets a removal after two frames. A fixed tick may be many frames away, and none comes while
//! time is paused.

use std::marker::PhantomData;

use bevy::ecs::query::QueryFilter;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// The entities that have lost a `C`, in order. `Reader` tells apart the lists of two systems that both ask for `C`.
#[derive(SystemParam)]
pub(crate) struct Removals<'w, C: Component, Reader: 'static = ()> {
    list: ResMut<'w, List<C, Reader>>,
}

#[derive(Resource)]
pub(crate) struct List<C: Component, Reader: 'static>(Vec<Entity>, PhantomData<fn() -> (C, Reader)>);

impl<C: Component, Reader: 'static> Removals<'_, C, Reader> {
    /// Takes those since the last call.
    pub(crate) fn read(&mut self) -> impl Iterator<Item = Entity> {
        self.list.0.drain(..)
    }
}

/// Starts the list of every entity that loses a `C`, or is despawned with one.
pub(crate) fn track<C: Component, Reader: 'static>(app: &mut App) {
    app.insert_resource(List::<C, Reader>(Vec::new(), PhantomData));
    app.add_observer(|removal: On<Remove<C>>, mut list: ResMut<List<C, Reader>>| list.0.push(removal.entity));
}

/// Like [`track`], for a component that all sorts of entities have. Without the filter, a pause menu would fill the list.
pub(crate) fn track_on<C: Component, Filter: QueryFilter + 'static>(app: &mut App) {
    app.insert_resource(List::<C, ()>(Vec::new(), PhantomData));
    app.add_observer(|removal: On<Remove<C>>, wanted: Query<(), Filter>, mut list: ResMut<List<C, ()>>| {
        if wanted.contains(removal.entity) {
            list.0.push(removal.entity);
        }
    });
}
