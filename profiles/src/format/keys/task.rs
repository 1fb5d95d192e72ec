//! `task`, as a key of an agent and of the command `set`.

use hulldown::AgentId;
use hulldown::bodies::Task;
use schemars::JsonSchema;
use serde::Deserialize;

use super::numbers::{Point, Size};
use super::words::Reference;

/// The keys of which a task has exactly one.
pub(crate) const KINDS: [&str; 5] = ["move", "hold", "take", "escort", "ambush"];

/// Where an agent is wanted. It has one of `move`, `hold`, `take`, `escort` and `ambush`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "task")]
pub struct GivenTask {
    /// It goes there. It fires on the way, but does not stop or turn aside to fight. Then it holds that place.
    r#move: Option<Point>,
    /// It goes there, and then takes cover, fights and searches only within the radius.
    hold: Option<Point>,
    /// It fights its way there and clears the place. Then it holds that place.
    take: Option<Point>,
    /// It keeps within the radius of that agent, stays out of its way, and fights from there.
    escort: Option<Reference>,
    /// It watches that place, and holds its fire until it knows of an enemy within the radius.
    ambush: Option<Point>,
    /// In metres between centres, ignoring height. Default: 30.
    radius: Option<Size>,
}

/// A task with exactly one kind.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "GivenTask")]
#[schemars(with = "GivenTask", inline, description = "")]
pub struct TaskKeys(GivenTask);

impl TryFrom<GivenTask> for TaskKeys {
    type Error = &'static str;

    fn try_from(given: GivenTask) -> Result<Self, Self::Error> {
        let places = [given.r#move, given.hold, given.take, given.ambush].into_iter().flatten().count();
        if places + usize::from(given.escort.is_some()) == 1 {
            Ok(Self(given))
        } else {
            Err("a task needs exactly one of `move`, `hold`, `take`, `escort` and `ambush`")
        }
    }
}

impl TaskKeys {
    /// The name of the agent to escort, if that is the task.
    pub fn ward(&self) -> Option<&Reference> {
        self.0.escort.as_ref()
    }

    /// The same, to check and correct it.
    pub fn ward_mut(&mut self) -> Option<&mut Reference> {
        self.0.escort.as_mut()
    }

    /// The task. `None` for an escort without its `ward`.
    pub fn task(&self, ward: Option<AgentId>) -> Option<Task> {
        let GivenTask { r#move, hold, take, ambush, radius, .. } = self.0;
        let task = r#move.map(Task::move_to).or(hold.map(Task::hold)).or(take.map(Task::take));
        let task = task.or(ambush.map(Task::ambush)).or(ward.map(Task::escort))?;
        Some(radius.into_iter().fold(task, |task, radius| task.radius(radius.0)))
    }
}
