//! The entities that need another look, kept until a tick reads them.
//!
//! Bevy's own `RemovedComponents` forgets a removal after two frames. A fixed tick may be many frames away, and none comes while
//! time is paused. So removals are noted by observers.

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

use crate::agents::OfKind;
use crate::engine::BodyState;
use crate::*;

#[derive(Resource, Default)]
pub(crate) struct Changes {
    /// Agents that have come or gone, or whose settings may have changed.
    pub(crate) agents: Vec<Entity>,
    /// Those of them for which that may include their bodies.
    pub(crate) bodies: Vec<Entity>,
    /// Agents whose `Life` or `HitPoints` may have changed.
    pub(crate) healths: Vec<Entity>,
    /// Agents whose `Task` has been set.
    pub(crate) tasks: Vec<Entity>,
    /// Entities whose shapes or scenery, or those of their descendants, may have changed or moved.
    pub(crate) places: Vec<Entity>,
}

type AgentSettings =
    (Team, Brain, Conspicuousness, Sight, Hearing, Awareness, Radio, Targeting, Sensors, Probes, Jammer, Signature);
type BodySettings =
    (OfKind, AiBody, Vehicle, Character, Person, Patrol, Task, Health, Combat, FollowsOrders, OwnController);
type Scenery = (SensedShape, SensedBody, BodyState, Obstacle, Lamp, Door, Clue, NavArea, NavLink);

type AgentChanged = Or<(
    Or<(Changed<AiAgent>, Changed<Name>, Changed<Team>, Changed<Brain>, Changed<Conspicuousness>)>,
    Or<(Changed<Sight>, Changed<Hearing>, Changed<Awareness>, Changed<Radio>, Changed<Targeting>)>,
    Or<(Changed<Sensors>, Changed<Probes>, Changed<Jammer>, Changed<Signature>)>,
)>;
type BodyChanged = Or<(
    Or<(Changed<OfKind>, Changed<AiBody>, Changed<Vehicle>, Changed<Character>, Changed<Person>)>,
    Or<(Changed<Patrol>, Changed<Task>, Changed<Health>, Changed<Combat>, Added<FollowsOrders>, Added<OwnController>)>,
)>;
type MountChanged = Or<(Changed<Mount>, Changed<BoundMount>, (Changed<ChildOf>, Or<(With<Mount>, With<BoundMount>)>))>;
type HasScenery = Or<(With<Lamp>, With<Door>, With<Clue>, With<NavArea>, With<NavLink>)>;
/// What rides on an agent or on a moving body needs no look while only that one moves.
type PlaceChanged = Or<(
    Or<(Changed<SensedShape>, Added<SensedBody>, Added<AiAgent>, Changed<Obstacle>)>,
    Or<(Changed<Lamp>, Changed<Door>, Changed<Clue>, Changed<NavArea>, Changed<NavLink>)>,
    (Or<(With<SensedShape>, HasScenery)>, Or<(Changed<Name>, Changed<ChildOf>)>),
    (With<Children>, Changed<ChildOf>),
    (Changed<Transform>, Without<AiAgent>, Or<(With<Children>, HasScenery, (With<SensedShape>, Without<SensedBody>))>),
)>;
/// Without this filter, a pause menu would fill the lists.
type MayMatter = (With<Transform>, Or<(With<AiAgent>, With<SensedShape>, With<Children>, HasScenery)>, Allow<Disabled>);

pub(crate) fn track(app: &mut App) {
    app.init_resource::<Changes>();
    app.add_observer(|it: On<Remove<AgentSettings>>, mut changes: ResMut<Changes>| changes.agents.push(it.entity));
    app.add_observer(|it: On<Remove<BodySettings>>, mut changes: ResMut<Changes>| changes.bodies.push(it.entity));
    app.add_observer(|it: On<Remove<Scenery>>, mut changes: ResMut<Changes>| changes.places.push(it.entity));
    app.add_observer(|it: On<Insert<BodyState>>, mut changes: ResMut<Changes>| changes.places.push(it.entity));
    app.add_observer(|it: On<Remove<(Mount, BoundMount)>>, parents: Query<&ChildOf>, mut changes: ResMut<Changes>| {
        changes.agents.extend(parents.iter_ancestors(it.entity));
    });
    app.add_observer(|it: On<Remove<AiAgent>>, mut changes: ResMut<Changes>| changes.all_of(it.entity));
    app.add_observer(
        |it: On<Remove<(Name, ChildOf, Disabled)>>, wanted: Query<(), MayMatter>, mut changes: ResMut<Changes>| {
            if wanted.contains(it.entity) {
                changes.all_of(it.entity);
            }
        },
    );
    app.add_observer(|it: On<Add<Disabled>>, wanted: Query<(), MayMatter>, mut changes: ResMut<Changes>| {
        if wanted.contains(it.entity) {
            changes.all_of(it.entity);
        }
    });
}

impl Changes {
    pub(crate) fn all_of(&mut self, entity: Entity) {
        self.bodies.push(entity);
        self.places.push(entity);
    }

    /// All since the last call.
    pub(crate) fn take(world: &mut World) -> Self {
        tick::run(world, collect);
        std::mem::take(&mut *world.resource_mut::<Self>())
    }

    /// Has the next tick look at every collider and all scenery.
    pub(crate) fn look_at_the_level(world: &mut World) {
        let mut query =
            world.query_filtered::<Entity, Or<(With<AiAgent>, With<SensedShape>, With<SensedBody>, HasScenery)>>();
        let entities: Vec<_> = query.iter(world).collect();
        world.resource_mut::<Self>().places.extend(entities);
    }
}

fn collect(
    mut changes: ResMut<Changes>,
    agents: Query<Entity, (With<AiAgent>, AgentChanged)>,
    bodies: Query<Entity, (With<AiAgent>, BodyChanged)>,
    healths: Query<Entity, Or<(Changed<Life>, Changed<HitPoints>)>>,
    places: Query<Entity, PlaceChanged>,
    tasks: Query<Entity, Changed<Task>>,
    (mounts, parents): (Query<Entity, MountChanged>, Query<&ChildOf>),
) {
    changes.agents.extend(mounts.iter().flat_map(|mount| parents.iter_ancestors(mount)));
    changes.tasks.extend(&tasks);
    changes.agents.extend(&agents);
    changes.bodies.extend(&bodies);
    changes.healths.extend(&healths);
    changes.places.extend(&places);
}

/// The entities and their descendants, each once. An agent among the descendants keeps its own in its own frame, and is left out.
pub(crate) fn with_descendants(world: &World, mut left: Vec<Entity>) -> Vec<Entity> {
    let (mut seen, mut all) = (EntityHashSet::new(), Vec::new());
    while let Some(entity) = left.pop() {
        if seen.insert(entity) {
            all.push(entity);
            let children = world.get::<Children>(entity).map_or(&[][..], |children| &children[..]);
            left.extend(children.iter().copied().filter(|&child| world.get::<AiAgent>(child).is_none()));
        }
    }
    all
}
