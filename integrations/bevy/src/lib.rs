//! Hulldown as a Bevy plug-in: senses, brains, tanks and people for entities, on avian3d, bevy_rapier3d or any other physics.
//!
//! Add [`HulldownPlugin`], and put components on entities: [`Vehicle`], [`Character`], [`Team`], [`Brain`], [`Sight`]. Read
//! [`Target`], [`BrainState`] and [`HitPoints`], or each [`AiEvent`]. [`Hulldown`] has all else, and [`SaveHulldown`] saves it.

mod agents;
mod bodies;
mod changes;
mod components;
mod engine;
#[cfg(feature = "gizmos")]
mod gizmos;
mod level;
#[cfg(feature = "link")]
mod link;
mod parts;
mod poses;
#[cfg(feature = "profiles")]
mod profiles;
#[cfg(feature = "record")]
mod record;
mod results;
mod saves;
#[cfg(feature = "scenes")]
mod scene;
mod scenery;
mod settings;
mod shapes;
mod state;
mod suite;
mod tick;
mod words;

use bevy::ecs::intern::Interned;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
pub use hulldown::{self, characters, nav, vehicles};
#[cfg(feature = "link")]
pub use hulldown_link;
#[cfg(feature = "scenes")]
pub use hulldown_scenes as scenes;

pub use self::bodies::{AiBody, Character, Combat, Health, HitPoints, ManualOrders, OwnController, Task, Vehicle};
pub use self::components::{
    AiAgent, Brain, Conspicuousness, FollowsOrders, Life, Patrol, SensedBody, SensedShape, StableId, Team,
};
#[cfg(feature = "gizmos")]
pub use self::gizmos::{HulldownGizmos, HulldownGizmosPlugin, ShownOverlays};
pub use self::level::{AmbientLevel, Clue, Door, NavArea, NavLink};
#[cfg(feature = "link")]
pub use self::link::{LinkPlugin, LiveLink};
pub use self::parts::Parts;
#[cfg(feature = "profiles")]
pub use self::profiles::{Kind, Profile};
#[cfg(feature = "record")]
pub use self::record::{RecordPlugin, WriteRecent};
pub use self::results::{
    AiEvent, AttackLanded, BrainState, Meter, Meters, Orders, Sensed, ShellFired, ShellStruck, Target,
};
pub use self::saves::{SaveError, SaveHulldown, Snapshot, saved_ids};
#[cfg(feature = "scenes")]
pub use self::scene::{OfScene, PlayScene, PlayingScene};
pub use self::settings::{Awareness, Hearing, Lamp, Obstacle, Person, Radio, Sight, Targeting};
pub use self::state::Hulldown;
pub use self::suite::{BoundMount, Jammer, Mount, Probes, Sensors, Signature, TeamPicture};
pub use self::words::AddWords;

/// The names that most games need. None clashes with Bevy's, avian's or bevy_rapier's.
pub mod prelude {
    #[cfg(feature = "gizmos")]
    pub use crate::HulldownGizmosPlugin;
    #[cfg(feature = "profiles")]
    pub use crate::Kind;
    #[cfg(feature = "link")]
    pub use crate::LinkPlugin;
    #[cfg(feature = "scenes")]
    pub use crate::PlayScene;
    #[cfg(feature = "record")]
    pub use crate::RecordPlugin;
    pub use crate::{
        AddWords, AiAgent, AiEvent, AttackLanded, Awareness, Brain, BrainState, Character, FollowsOrders, Hearing,
        HitPoints, Hulldown, HulldownPlugin, HulldownSystems, Lamp, Life, ManualOrders, Meters, Obstacle, Orders,
        OwnController, Parts, Patrol, Person, Radio, SaveHulldown, Sensed, ShellFired, ShellStruck, Sight, StableId,
        Target, Targeting, Team, Vehicle,
    };
}

/// Runs Hulldown once on each fixed tick: its bodies before the physics step, and its senses and brains after it.
#[derive(Clone, Debug)]
pub struct HulldownPlugin {
    schedule: Interned<dyn ScheduleLabel>,
    seed: u64,
}

/// The parts of a tick, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HulldownSystems {
    /// Before the physics step, bodies carry out their orders, shells fly and attacks land.
    Move,
    /// After the step, the engine's components become [`SensedShape`]s and [`SensedBody`]s. Put your own engine's system here.
    Physics,
    /// New, changed and removed components are taken in.
    Read,
    /// Sensors, handlers and brains run.
    Think,
    /// Results and messages are written.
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
        app.insert_resource(Hulldown::new(self.seed, self.schedule)).init_resource::<words::Words>();
        changes::track(app);
        tick::add(app, self.schedule);
        engine::add(app, self.schedule);
        bodies::register(app);
        components::register(app);
        level::register(app);
        results::register(app);
        settings::register(app);
        suite::register(app);
        #[cfg(feature = "profiles")]
        profiles::add(app, self.schedule);
    }

    #[cfg(feature = "profiles")]
    fn finish(&self, app: &mut App) {
        profiles::add(app, self.schedule);
    }
}

/// The schedule that the plug-in runs in, for those that are added after it.
#[cfg(any(feature = "link", feature = "record"))]
fn schedule_of(app: &App) -> Interned<dyn ScheduleLabel> {
    app.world().get_resource::<Hulldown>().map_or(FixedPostUpdate.intern(), |it| it.schedule)
}

#[cfg(all(doctest, feature = "avian", feature = "link", feature = "profiles", feature = "scenes"))]
#[doc = include_str!("../../../docs/bevy.md")]
#[doc = include_str!("../../../docs/bevy-bodies.md")]
#[doc = include_str!("../../../docs/bevy-saves.md")]
struct Manual;
