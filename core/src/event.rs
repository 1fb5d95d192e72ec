use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{AgentId, AwarenessState, LossReason, Source, ThreatOp, ThreatRefusal, ThreatResult, TimerKind};

/// Variants are `#[non_exhaustive]` so that they can gain fields. The other Hulldown crates therefore build them through
/// hidden constructors, named as the events are in files.
macro_rules! events {
    ($($(#[$doc:meta])* $variant:ident $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {
        /// Something that happened on a tick. Match with `..`, since events can gain fields.
        ///
        /// Positions are those of a body's origin.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(tag = "event", rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Event {
            $($(#[$doc])* #[non_exhaustive] $variant { $($(#[$field_doc])* $field: $type,)* },)*
        }

        impl Event {
            /// Its name in files, such as `target_found`.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => stringify!($name),)*
                }
            }

            $(
                #[doc(hidden)]
                #[inline]
                pub fn $name($($field: $type),*) -> Self {
                    Self::$variant { $($field),* }
                }
            )*
        }
    };
}

events! {
    /// An agent began to sense another.
    Seen seen {
        /// The observer.
        agent: AgentId,
        /// Whom it senses.
        target: AgentId,
    }
    /// An agent ceased to sense another, for whatever cause.
    Unseen unseen {
        /// The observer.
        agent: AgentId,
        /// Whom it sensed.
        target: AgentId,
    }
    /// An agent heard a noise.
    Heard heard {
        /// The listener.
        agent: AgentId,
        /// The maker of the noise.
        target: AgentId,
        /// Where the noise was.
        position: Vec3,
    }
    /// An agent took a target. Exactly one `TargetLost` follows.
    TargetFound target_found {
        /// Who chose.
        agent: AgentId,
        /// Its new target.
        target: AgentId,
        /// How it came by it.
        source: Source,
    }
    /// A target ended. On a switch this comes before the `TargetFound`.
    TargetLost target_lost {
        /// Who had it.
        agent: AgentId,
        /// Its old target.
        target: AgentId,
        /// Why it ended.
        reason: LossReason,
    }
    /// A lose timer started, or restarted.
    LoseTimerStarted lose_timer_started {
        /// Whose timer it is.
        agent: AgentId,
        /// Its hidden target.
        target: AgentId,
        /// Which timer.
        kind: TimerKind,
        /// The timer's length.
        seconds: f64,
        /// Where the target was last sensed or reported.
        last_known: Vec3,
    }
    /// The current target was not sensed on the last tick, and now is.
    TargetRegained target_regained {
        /// The observer.
        agent: AgentId,
        /// Its target.
        target: AgentId,
    }
    /// A brain changed state.
    StateChanged state_changed {
        /// Whose brain.
        agent: AgentId,
        /// The state that it left.
        from: Arc<str>,
        /// The state that it is in.
        to: Arc<str>,
        /// The guard that fired.
        why: Arc<str>,
    }
    /// An agent knows another better, or less well.
    AwarenessChanged awareness_changed {
        /// The observer.
        agent: AgentId,
        /// The other.
        target: AgentId,
        /// The state before.
        from: AwarenessState,
        /// The state now.
        to: AwarenessState,
    }
    /// An agent joined the target pool.
    Registered registered {
        /// Who joined.
        target: AgentId,
    }
    /// An agent left the target pool.
    Unregistered unregistered {
        /// Who left.
        target: AgentId,
    }
    /// A registered target died, despawned or left the pool, and those on it have chosen again.
    Orphaned orphaned {
        /// The old target.
        target: AgentId,
        /// All who were freed, in agent order.
        agents: Vec<AgentId>,
    }
    /// An agent took, changed or lost its role.
    RoleChanged role_changed {
        /// Whose role.
        agent: AgentId,
        /// The target whose slots these are.
        target: AgentId,
        /// Its role now.
        role: Option<Arc<str>>,
    }
    /// An instance of threat tables was made.
    ThreatCreated threat_created {
        /// Its name.
        instance: Arc<str>,
    }
    /// An instance of threat tables was removed.
    ThreatRemoved threat_removed {
        /// Its name.
        instance: Arc<str>,
    }
    /// A command changed threat tables.
    ThreatChanged threat_changed {
        /// The name of the instance.
        instance: Arc<str>,
        /// The kind of command.
        op: ThreatOp,
        /// Whose table, if the command names one.
        enemy: Option<AgentId>,
        /// Whose row, if the command names one.
        actor: Option<AgentId>,
        /// What it did.
        result: ThreatResult,
    }
    /// A command on threat tables was refused.
    ThreatRefused threat_refused {
        /// The name of the instance.
        instance: Arc<str>,
        /// The kind of command.
        op: ThreatOp,
        /// Whose table, if the command names one.
        enemy: Option<AgentId>,
        /// Whose row, if the command names one.
        actor: Option<AgentId>,
        /// Why.
        reason: ThreatRefusal,
    }
    /// An agent's target cursor opened or moved.
    Marked marked {
        /// Whose cursor.
        agent: AgentId,
        /// Where it stands.
        target: AgentId,
    }
    /// The stare level moved by more than 0.01 from the level last announced.
    StareLevel stare_level {
        /// Who is aimed at.
        agent: AgentId,
        /// Who aims, or did until it ceased to be the target.
        target: AgentId,
        /// From 0 to 1.
        level: f32,
    }
    /// A stare was held for its threshold.
    StareCompleted stare_completed {
        /// Who is aimed at.
        agent: AgentId,
        /// Who aims.
        target: AgentId,
        /// How long it was held.
        seconds: f64,
    }
    /// An agent fired.
    Fired fired {
        /// The shooter.
        agent: AgentId,
        /// Its target at the time.
        target: Option<AgentId>,
    }
    /// An agent was hit.
    Hit hit {
        /// The victim.
        agent: AgentId,
        /// The attacker, which may have despawned since it fired.
        by: AgentId,
        /// The damage, as the game reported it.
        amount: f32,
        /// Where it came from, if that is known.
        position: Option<Vec3>,
    }
    /// An agent's life became `dead`.
    Died died {
        /// Who died.
        agent: AgentId,
    }
}

impl Event {
    /// Whom it happened to. For a command on threat tables, that is the enemy whose table it is.
    pub fn agent(&self) -> Option<AgentId> {
        self.parties().0
    }

    /// The other party: the target, the attacker, or the actor of a threat command.
    pub fn other(&self) -> Option<AgentId> {
        self.parties().1
    }

    fn parties(&self) -> (Option<AgentId>, Option<AgentId>) {
        match *self {
            Self::Seen { agent, target }
            | Self::Unseen { agent, target }
            | Self::Heard { agent, target, .. }
            | Self::TargetFound { agent, target, .. }
            | Self::TargetLost { agent, target, .. }
            | Self::LoseTimerStarted { agent, target, .. }
            | Self::TargetRegained { agent, target }
            | Self::AwarenessChanged { agent, target, .. }
            | Self::RoleChanged { agent, target, .. }
            | Self::Marked { agent, target }
            | Self::StareLevel { agent, target, .. }
            | Self::StareCompleted { agent, target, .. }
            | Self::Hit { agent, by: target, .. } => (Some(agent), Some(target)),
            Self::Fired { agent, target } => (Some(agent), target),
            Self::StateChanged { agent, .. } | Self::Died { agent } => (Some(agent), None),
            Self::Registered { target } | Self::Unregistered { target } | Self::Orphaned { target, .. } => {
                (None, Some(target))
            }
            Self::ThreatChanged { enemy, actor, .. } | Self::ThreatRefused { enemy, actor, .. } => (enemy, actor),
            Self::ThreatCreated { .. } | Self::ThreatRemoved { .. } => (None, None),
        }
    }
}
