//! `[[script]]`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::navigation::DoorWord;
use hulldown_profiles::format::keys::task::TaskKeys;

use super::numbers::{Amount, Direction, Lever, Point, Reach};
use super::threat::ThreatCommandKeys;
use super::words::{FilterFlags, Name, Reference};
use crate::format::document::{Located, OrFalse};

/// Something that happens on the first tick at or after `at`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[schemars(rename = "command", tag = "do")]
pub(crate) enum Command {
    /// Puts an agent or an obstacle somewhere at once. It ends any path or velocity.
    Move { agent: Option<Reference>, obstacle: Option<Reference>, position: Point },
    /// Changes where an agent faces or aims.
    Turn { agent: Reference, facing: Option<Direction>, aim: Option<OrFalse<Direction>> },
    /// Makes a person or a vehicle follow these orders instead of its brain's, until the next `drive`.
    Drive {
        agent: Reference,
        throttle: Option<Lever>,
        steer: Option<Lever>,
        aim: Option<Point>,
        #[serde(default)]
        fire: bool,
        #[serde(default)]
        crouch: bool,
        #[serde(default)]
        release: bool,
    },
    /// Changes an agent's life, side, senses or task, or an obstacle's density. What a table leaves out stays as it is.
    Set {
        agent: Option<Reference>,
        obstacle: Option<Reference>,
        density: Option<Amount>,
        task: Option<OrFalse<TaskKeys>>,
    },
    /// Gives an agent a number by name, which `value(name)` reads in brains and selectors.
    Value { agent: Reference, name: Located<Name>, value: Located<f32> },
    /// Turns a light up, down or off.
    Light { light: Reference, intensity: Amount },
    /// Takes an agent out of the world.
    Despawn { agent: Reference },
    /// Stops an agent's lose timer.
    HoldTarget { agent: Reference },
    /// Ends a hold.
    ReleaseTarget { agent: Reference },
    /// Runs an agent's selector again.
    Reassign { agent: Reference },
    /// Adds an agent to the target pool.
    Register {
        agent: Reference,
        #[serde(default)]
        reevaluate: bool,
    },
    /// Takes an agent out of the target pool.
    Unregister { agent: Reference },
    /// Takes an obstacle out of the world.
    Remove { obstacle: Reference },
    /// Opens, shuts or locks an obstacle that is a door.
    Door { obstacle: Reference, state: DoorWord },
    /// Tells an agent where a target is.
    Signal { agent: Reference, target: Reference, position: Option<Point> },
    /// Damages an agent, and tells it where the hit came from.
    Hit {
        agent: Reference,
        by: Reference,
        #[serde(default)]
        amount: Amount,
        position: Option<Point>,
    },
    /// Restores an agent's health.
    Heal {
        agent: Reference,
        by: Reference,
        #[serde(default)]
        amount: Amount,
    },
    /// Makes a noise, at the agent or elsewhere. Without an agent, nobody is blamed for it.
    Noise { agent: Option<Reference>, loudness: Option<Amount>, position: Option<Point>, tag: Option<Name> },
    /// Orders an agent onto a target, or with false onto none.
    Assign { agent: Reference, target: Located<OrFalse<Reference>> },
    /// Runs the selector of each pool agent that has a target.
    Reevaluate {},
    /// Deals the pool agents out evenly over the registered targets.
    Balance {},
    /// Moves all who are on one target to another.
    Transfer { from: Reference, to: Reference },
    /// Puts every pool agent on one target.
    FocusAll { target: Reference },
    /// A command on threat tables.
    Threat(Box<ThreatCommandKeys>),
    /// Opens, steps or confirms an agent's cursor over those in reach.
    Cursor { agent: Reference, op: CursorOp, reach: Option<Reach>, filter: Option<FilterFlags> },
    /// Switches an agent's sense of being stared at.
    Stare { agent: Reference, enabled: Option<bool> },
    /// Switches one of an agent's `sensors` on or off.
    Sensor { agent: Reference, sensor: Reference, enabled: bool },
    /// Points one of an agent's mounts along a `direction` or at a `position`. With neither, the mount is free again.
    Point { agent: Reference, mount: Reference, direction: Option<Direction>, position: Option<Point> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum CursorOp {
    Open,
    Next,
    Previous,
    Confirm,
}

impl Command {
    /// Every agent that the command names.
    pub(crate) fn agents(&mut self) -> Vec<&mut Reference> {
        match self {
            Self::Turn { agent, .. }
            | Self::Drive { agent, .. }
            | Self::Despawn { agent }
            | Self::Value { agent, .. }
            | Self::HoldTarget { agent }
            | Self::ReleaseTarget { agent }
            | Self::Reassign { agent }
            | Self::Register { agent, .. }
            | Self::Unregister { agent }
            | Self::Cursor { agent, .. }
            | Self::Stare { agent, .. }
            | Self::Sensor { agent, .. }
            | Self::Point { agent, .. }
            | Self::FocusAll { target: agent } => vec![agent],
            Self::Signal { agent, target: other, .. }
            | Self::Hit { agent, by: other, .. }
            | Self::Heal { agent, by: other, .. }
            | Self::Transfer { from: agent, to: other } => vec![agent, other],
            Self::Set { agent, task, .. } => {
                agent.iter_mut().chain(task.as_mut().and_then(|task| task.0.as_mut()?.ward_mut())).collect()
            }
            Self::Move { agent, .. } | Self::Noise { agent, .. } => agent.iter_mut().collect(),
            Self::Assign { agent, target } => [agent].into_iter().chain(&mut target.value.0).collect(),
            Self::Threat(keys) => keys.agents().collect(),
            Self::Remove { .. } | Self::Light { .. } | Self::Door { .. } | Self::Reevaluate {} | Self::Balance {} => {
                Vec::new()
            }
        }
    }
}
