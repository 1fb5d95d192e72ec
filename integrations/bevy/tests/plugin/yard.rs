//! An app on either engine, with some flat ground.

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_hulldown::hulldown::{Agent, AgentId};
use bevy_hulldown::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Engine {
    Avian,
    Rapier,
}

/// Each update is one fixed tick.
pub(crate) fn app(engine: Engine, more: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, HulldownPlugin::default()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    match engine {
        Engine::Avian => app.add_plugins(avian3d::PhysicsPlugins::default()),
        Engine::Rapier => {
            app.add_plugins(bevy_rapier3d::plugin::RapierPhysicsPlugin::<()>::default().in_fixed_schedule())
        }
    };
    more(&mut app);
    app.finish();
    app.cleanup();
    app
}

pub(crate) struct Yard {
    pub(crate) app: App,
    pub(crate) engine: Engine,
}

pub(crate) fn at(x: f32, z: f32) -> Transform {
    Transform::from_xyz(x, 0.9, z)
}

impl Yard {
    /// The ground's top is at a height of 0.
    pub(crate) fn new(engine: Engine, side: f32) -> Self {
        let mut yard = Self { app: app(engine, |_| {}), engine };
        yard.app.update();
        yard.block(Vec3::new(side, 1.0, side), Transform::from_xyz(0.0, -0.5, 0.0));
        yard
    }

    pub(crate) fn each(side: f32) -> [Self; 2] {
        [Engine::Avian, Engine::Rapier].map(|engine| Self::new(engine, side))
    }

    pub(crate) fn block(&mut self, size: Vec3, parts: impl Bundle) -> Entity {
        use {avian3d::prelude as avian, bevy_rapier3d::prelude as rapier};
        let (mut entity, half) = (self.app.world_mut().spawn(parts), size / 2.0);
        match self.engine {
            Engine::Avian => entity.insert((avian::RigidBody::Static, avian::Collider::cuboid(size.x, size.y, size.z))),
            Engine::Rapier => {
                entity.insert((rapier::RigidBody::Fixed, rapier::Collider::cuboid(half.x, half.y, half.z)))
            }
        };
        entity.id()
    }

    pub(crate) fn spawn(&mut self, parts: impl Bundle) -> Entity {
        self.world().spawn(parts).id()
    }

    pub(crate) fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub(crate) fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world().entity_mut(entity)
    }

    #[track_caller]
    pub(crate) fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub(crate) fn place(&self, entity: Entity) -> Vec3 {
        self.get::<GlobalTransform>(entity).translation()
    }

    pub(crate) fn hulldown(&self) -> &Hulldown {
        self.app.world().resource()
    }

    pub(crate) fn id(&self, entity: Entity) -> AgentId {
        self.hulldown().agent(entity).unwrap()
    }

    pub(crate) fn settings(&self, entity: Entity) -> Agent {
        self.hulldown().ai().agent(self.id(entity)).unwrap()
    }

    pub(crate) fn run(&mut self, updates: u32) -> &mut Self {
        (0..updates).for_each(|_| self.app.update());
        self
    }

    #[track_caller]
    pub(crate) fn until(&mut self, seconds: f32, mut holds: impl FnMut(&Self) -> bool) {
        let now = |yard: &Self| yard.app.world().resource::<Time>().elapsed_secs();
        let end = now(self) + seconds;
        while !holds(self.run(1)) {
            assert!(now(self) < end, "{:?}: it has not come to pass in {seconds} s", self.engine);
        }
    }
}
