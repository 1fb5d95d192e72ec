//! Hulldown as a Bevy plug-in: senses, targets and brains for entities, on avian3d, bevy_rapier3d or any other physics.
//!
//! Add [`HulldownPlugin`], and put components on entities: [`Sight`], [`Team`], [`Brain`], [`Lamp`], [`Obstacle`]. Read
//! [`Target`], [`Meters`], [`BrainState`] and [`Orders`], or each [`AiEvent`]. [`Hulldown`] has all else.

mod agents;
mod components;
#[cfg(feature = "gizmos")]
mod gizmos;
mod people;
mod physics;
#[cfg(feature = "profiles")]
mod profiles;
#[cfg(feature = "record")]
mod record;
mod removals;
mod results;
mod scenery;
mod settings;
mod shapes;
mod state;
mod words;

use bevy::ecs::intern::Interned;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
pub use {hulldown, hulldown_characters as characters, hulldown_nav as nav};

pub use self::components::{
    AiAgent, Brain, Conspicuousness, FollowsOrders, Life, Patrol, SensedBody, SensedShape, Team,
};
#[cfg(feature = "gizmos")]
pub use self::gizmos::{HulldownGizmos, HulldownGizmosPlugin, ShownOverlays};
#[cfg(feature = "profiles")]
pub use self::profiles::{Kind, Profile};
#[cfg(feature = "record")]
pub use self::record::{RecordPlugin, WriteRecent};
pub use self::results::{AiEvent, BrainState, Meter, Meters, Orders, Target};
pub use self::settings::{Awareness, Hearing, Lamp, Obstacle, Person, Radio, Sight, Targeting};
pub use self::state::Hulldown;
pub use self::words::AddWords;

/// The names that most games need. None clashes with Bevy's, avian's or bevy_rapier's.
pub mod prelude {
    #[cfg(feature = "gizmos")]
    pub use crate::HulldownGizmosPlugin;
    #[cfg(feature = "profiles")]
    pub use crate::Kind;
    #[cfg(feature = "record")]
    pub use crate::RecordPlugin;
    pub use crate::{
        AddWords, AiAgent, AiEvent, Awareness, Brain, BrainState, FollowsOrders, Hearing, Hulldown, HulldownPlugin,
        HulldownSystems, Lamp, Life, Meters, Obstacle, Orders, Patrol, Person, Radio, Sight, Target, Targeting, Team,
    };
}

/// Runs Hulldown once on each fixed tick, after the physics.
#[derive(Clone, Debug)]
pub struct HulldownPlugin {
    schedule: Interned<dyn ScheduleLabel>,
    seed: u64,
}

/// The parts of a tick, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HulldownSystems {
    /// The physics engine's components become [`SensedShape`]s and [`SensedBody`]s. Put your own engine's system here.
    Physics,
    /// New, changed and removed components are taken in.
    Read,
    /// Sensors, handlers and brains run.
    Think,
    /// Results and messages are written, and those who [follow their orders](FollowsOrders) move.
    Write,
}

impl HulldownPlugin {
    /// Runs in another schedule than `FixedPostUpdate`, such as that of a rollback.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), seed: 0 }
    }

    /// Every agent's random stream comes from this. Default: 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

impl Default for HulldownPlugin {
    fn default() -> Self {
        Self::in_schedule(FixedPostUpdate)
    }
}

impl Plugin for HulldownPlugin {
    fn build(&self, app: &mut App) {
        use HulldownSystems::{Physics, Read, Think, Write};
        let read = (
            agents::mark_stripped,
            agents::read,
            shapes::read,
            scenery::read_obstacles,
            scenery::read_lamps,
            people::read,
        );
        app.insert_resource(Hulldown::new(self.seed, self.schedule))
            .init_resource::<words::Words>()
            .add_message::<AiEvent>()
            .configure_sets(self.schedule, (Physics, Read, Think, Write).chain())
            .add_systems(self.schedule, read.chain().in_set(Read))
            .add_systems(self.schedule, words::think.in_set(Think))
            .add_systems(self.schedule, (results::write, people::follow_orders).chain().in_set(Write));
        agents::track_removals(app);
        shapes::track_removals(app);
        scenery::track_removals(app);
        components::register(app);
        settings::register(app);
        results::register(app);
        physics::add(app, self.schedule);
    }

    #[cfg(feature = "profiles")]
    fn finish(&self, app: &mut App) {
        profiles::add(app, self.schedule);
    }
}

/// The schedule that the plug-in runs in, for those that are added after it.
#[cfg(any(feature = "gizmos", feature = "record"))]
fn schedule_of(app: &App) -> Interned<dyn ScheduleLabel> {
    app.world().get_resource::<Hulldown>().map_or(FixedPostUpdate.intern(), |it| it.schedule)
}
