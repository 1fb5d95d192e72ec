//! What a save stores besides the `AiWorld` and rapier's snapshot.
//!
//! Fields are stored by name. One that is added needs a default, and none may be renamed.

use crate::Scene;
use hulldown::import::{Crowd, Fleet, Import};
use std::collections::BTreeMap;
use std::time::Duration;

use hulldown::rapier3d::glamx::{Quat, Vec3};
use hulldown::rapier3d::prelude::{ColliderHandle, RigidBodyHandle};
use hulldown::{AgentId, Ai, ThreatTables};
use hulldown_levels::saved::LevelNode;
use serde::{Deserialize, Serialize};

/// Version 2 holds the profiles that its scene includes, and version 3 an `AiWorld` in place of an `Ai`.
pub(super) const VERSION: u32 = 3;

#[derive(Serialize, Deserialize)]
pub(super) struct Contents {
    pub(super) source: StoredScene,
    pub(super) seed: u64,
    pub(super) duration: Duration,
    pub(super) levels: Vec<StoredLevel>,
    pub(super) state: State,
    pub(super) poses: Poses,
    /// Only scenes with vehicles have a snapshot. For the others the poses say all.
    pub(super) snapshot: Option<SnapshotKey>,
    #[serde(default)]
    pub(super) profiles: Vec<StoredProfile>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredLevel {
    /// How the scene's text names it.
    pub(super) names: Vec<String>,
    pub(super) files: Vec<String>,
    pub(super) vertices: Vec<Vec3>,
    pub(super) triangles: Vec<[u32; 3]>,
    #[serde(default)]
    pub(super) nodes: Vec<LevelNode>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredScene {
    pub(super) text: String,
    /// The file, or a built-in scene's name.
    pub(super) path: String,
    pub(super) is_file: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredProfile {
    /// How the scene and its other profiles name it.
    pub(super) names: Vec<String>,
    pub(super) path: String,
    pub(super) text: String,
}

/// What has changed since the scene began, apart from the `AiWorld` and the rapier world.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    /// How many ticks have run, which is also the number of the next.
    pub(super) ticks: u64,
    /// One for each of the scene's agents that has spawned, in its order, and so in the order of their ids.
    pub(super) actors: Vec<Actor>,
    /// One for each of the scene's obstacles that has spawned; `None` once it is removed.
    pub(super) obstacles: Vec<Option<ColliderHandle>>,
    /// Each actor whose `fight_only` names an agent that has yet to spawn, and that agent.
    pub(super) waiting: Vec<(usize, usize)>,
    /// Every body and obstacle that came or went. Doing the same again gives the same rapier handles.
    pub(super) journal: Vec<Change>,
    /// What the `save` command on threat tables has kept, by instance.
    pub(super) kept_threat: BTreeMap<String, ThreatTables<AgentId>>,
    /// How many of the scene's clues have spawned.
    pub(super) clues: usize,
    /// The team that has met one of the scene's ways to win.
    pub(super) winner: Option<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Actor {
    pub(super) id: AgentId,
    /// `None` once it has despawned.
    pub(super) body: Option<RigidBodyHandle>,
    /// Its path or velocity still moves it.
    pub(super) is_moving: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Change {
    AddAgent(usize),
    RemoveAgent(usize),
    AddObstacle(usize),
    RemoveObstacle(usize),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Poses {
    pub(super) bodies: Vec<BodyPose>,
    pub(super) obstacles: Vec<(ColliderHandle, Vec3)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct BodyPose {
    pub(super) body: RigidBodyHandle,
    pub(super) position: Vec3,
    pub(super) rotation: Quat,
    pub(super) velocity: Vec3,
    pub(super) spin: Vec3,
}

/// What it takes to read a snapshot.
#[derive(Serialize, Deserialize)]
pub(super) struct SnapshotKey {
    pub(super) rapier: String,
    /// rapier would write a mesh again for each collider that has it, so the snapshot holds stand-ins.
    pub(super) stand_ins: Vec<StandIn>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StandIn {
    pub(super) collider: ColliderHandle,
    /// Which of the scene's large shapes belongs there.
    pub(super) shape: usize,
    /// It is an obstacle with no change that the next step has yet to see.
    pub(super) is_settled: bool,
}

/// What versions 1 and 2 stored beside the rest of their [`Contents`], and what an `AiWorld` holds now.
#[derive(Deserialize)]
pub(super) struct EarlyContents {
    state: EarlyState,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct EarlyState {
    actors: Vec<EarlyActor>,
    /// Each dying actor, and the tick on which it dies.
    dying: Vec<(usize, u64)>,
    fleet: Fleet,
    crowd: Crowd,
}

#[derive(Deserialize)]
struct EarlyActor {
    id: AgentId,
    body: Option<RigidBodyHandle>,
    health: f32,
}

impl EarlyContents {
    pub(super) fn import(self, ai: Ai, scene: &Scene) -> Import {
        let EarlyState { actors, dying, fleet, crowd } = self.state;
        let mut import = Import::new(ai).fleet(fleet).crowd(crowd);
        for (index, (actor, agent)) in actors.iter().zip(&scene.definition().agents).enumerate() {
            let dies_at =
                dying.iter().find(|it| it.0 == index).map(|it| scene.time_of(it.1.min(2 * crate::limits::TICKS)));
            if actor.body.is_some() {
                import = import.health(actor.id, actor.health, agent.health(), dies_at);
            }
        }
        import
    }
}
