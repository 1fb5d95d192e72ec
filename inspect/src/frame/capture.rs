//! Makes frames from an `Ai` and the game's rapier sets.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use hulldown_ai::Ai;
use hulldown_ai::internal::is_same_shape;
use hulldown_sensors::{ColliderState, Obstacle};
use rapier3d::prelude::{ColliderHandle, ColliderSet, RigidBodySet, SharedShape};

use super::motion::{Motions, in_motion};
use super::stills::Stills;
use super::world::World;
use super::{Frame, Lighting, Piece, Scenery, SoundFrame, TriangleGroup, capture_agent, capture_perception, remark};

/// Makes a [`Frame`] of each tick. Keep one for a whole run: it lets frames share what has not changed.
///
/// ```
/// use hulldown::prelude::*;
/// use hulldown::rapier3d::prelude::*;
/// use hulldown::{FrameCapture, Why};
///
/// let (mut physics, mut ai, mut capture) = (PhysicsWorld::new(), Ai::new(), FrameCapture::new());
/// let mut spawn = |z: f32, agent: Agent| {
///     let body = RigidBodyBuilder::fixed().translation(Vec3::new(0.0, 0.0, z));
///     ai.spawn(physics.insert(body, ColliderBuilder::ball(0.5)).0, agent)
/// };
/// let guard = spawn(0.0, Agent::new().name("guard").team(1).sight(Sight::new().range(30.0)))?;
/// let fox = spawn(-40.5, Agent::new().name("fox").team(2))?;
///
/// ai.update(&physics.bodies, &physics.colliders, std::time::Duration::ZERO);
/// let frame = capture.capture(&ai, &physics.bodies, &physics.colliders);
/// let why = Why::new(&frame, guard, fox).expect("both are in the frame");
/// assert_eq!(why.headline, "guard does not sense fox: out of range by 10.0 m");
/// # Ok::<(), hulldown::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct FrameCapture {
    scenery: Arc<Scenery>,
    /// Fixed colliders that the game has moved or thinned. They count as movers from then on, or each change would copy the scenery.
    moved: HashSet<ColliderHandle>,
    groups: HashMap<ColliderHandle, Arc<[TriangleGroup]>>,
    pub(super) stills: Stills,
    /// While this is set, a frame is left without agents, and their motions are kept here.
    pub(super) keeps_motions: bool,
    pub(super) motions: Option<Motions>,
    sounds: Vec<SoundFrame>,
    lighting: Arc<Lighting>,
}

impl FrameCapture {
    /// One that has captured nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the parts of a collider's triangle mesh, so that an explanation can say which of them is in the way.
    pub fn set_groups(&mut self, collider: ColliderHandle, groups: Arc<[TriangleGroup]>) {
        self.groups.insert(collider, groups);
    }

    /// The frame of the last tick. Call it after [`Ai::update`], before the physics moves on.
    ///
    /// Selectors' decisions and brains' scores are in it only while the `Ai` is [explaining](Ai::set_explaining).
    pub fn capture(&mut self, ai: &Ai, bodies: &RigidBodySet, colliders: &ColliderSet) -> Frame {
        let (world, times) = (World { ai, bodies, colliders }, ai.stage_times());
        let motions = capture_agent::agents(world, &mut self.stills);
        capture_perception::update_sounds(ai, &self.stills.agents, &mut self.sounds);
        capture_perception::update_lighting(ai, &mut self.lighting);
        let stages = [("sensors", times.sensors), ("handler", times.handler), ("brains", times.brains)];
        let mut frame = Frame {
            tick: ai.clock().tick(),
            time: ai.clock().time(),
            movers: self.level(world),
            scenery: self.scenery.clone(),
            sounds: self.sounds.clone(),
            lighting: self.lighting.clone(),
            clues: capture_perception::clues(ai),
            agents: std::mem::take(&mut self.stills.agents),
            events: ai.events().to_vec(),
            remarks: Vec::new(),
            layers: ai.layers().to_vec(),
            stage_times: stages.map(|(name, time)| (name.to_owned(), time)).into(),
            rays: ai.sensors().rays_cast(),
        };
        frame.remarks = remark::remarks(&frame);
        self.stills.agents = std::mem::take(&mut frame.agents);
        if self.keeps_motions {
            self.motions = Some(motions);
        } else {
            let agents = self.stills.agents.iter().zip(motions.iter());
            frame.agents =
                agents.map(|(still, (motion, sensed))| in_motion(still, &motion.numbers, sensed.to_vec())).collect();
        }
        frame
    }

    /// Brings the scenery up to date, and gives the movers.
    fn level(&mut self, world: World<'_>) -> Vec<Piece> {
        self.moved.retain(|&handle| world.colliders.contains(handle));
        self.groups.retain(|&handle, _| world.colliders.contains(handle));
        let (mut still, mut movers) = (Vec::<FoundPiece<'_>>::with_capacity(self.scenery.pieces.len()), Vec::new());
        let mut old = self.scenery.pieces.iter().peekable();
        for (handle, collider) in world.colliders.iter().filter(|&(handle, _)| world.ai.agent_of(handle).is_none()) {
            let (sensors, shape) = (world.ai.sensors(), collider.shared_shape());
            let Some(state) = sensors.collider(handle, world.bodies, world.colliders).filter(|state| state.is_on)
            else {
                continue;
            };
            let groups = self.groups.get(&handle).filter(|_| shape.as_trimesh().is_some());
            let piece =
                FoundPiece { id: handle.into_raw_parts(), shape, state, obstacle: sensors.obstacle(handle), groups };
            let body = collider.parent().and_then(|parent| world.bodies.get(parent));
            // Colliders come in the order of their indices, and so the old pieces are in that order too.
            while old.next_if(|old| old.id.0 < piece.id.0).is_some() {}
            if old
                .peek()
                .is_some_and(|old| old.id == piece.id && (old.pose, old.density) != (state.pose, piece.density()))
            {
                self.moved.insert(handle);
            }
            let moves = body.is_some_and(|body| !body.is_fixed()) || self.moved.contains(&handle);
            if moves { movers.push(piece.to_piece()) } else { still.push(piece) }
        }
        let pieces = &self.scenery.pieces;
        if still.len() != pieces.len() || !still.iter().zip(pieces).all(|(new, old)| new.is(old)) {
            self.scenery = Arc::new(Scenery { pieces: still.iter().map(FoundPiece::to_piece).collect() });
        }
        movers
    }
}

/// A [`Piece`] that borrows from the world, since most turn out to be as they were.
struct FoundPiece<'a> {
    id: (u32, u32),
    shape: &'a SharedShape,
    state: ColliderState,
    obstacle: Option<&'a Obstacle>,
    groups: Option<&'a Arc<[TriangleGroup]>>,
}

impl FoundPiece<'_> {
    fn name(&self) -> Option<&Arc<str>> {
        self.obstacle?.name.as_ref()
    }

    fn density(&self) -> Option<f32> {
        self.obstacle?.density.filter(|_| !self.state.is_ignored)
    }

    fn tags(&self) -> &[Arc<str>] {
        self.obstacle.map_or(&[], |obstacle| &obstacle.tags)
    }

    fn muffle(&self) -> Option<f32> {
        self.obstacle?.muffle
    }

    fn dims(&self) -> Option<&Vec<Arc<str>>> {
        self.obstacle.filter(|obstacle| !obstacle.dims_light_alone()).map(|obstacle| &obstacle.dims)
    }

    fn is(&self, piece: &Piece) -> bool {
        let Piece { id, form, pose, name, solid, blocks_sight, density, tags, muffle, ignored, groups, dims } = piece;
        let state = &self.state;
        is_same_shape(self.shape, form)
            && (self.id, state.pose, state.is_solid, state.blocks_sight, state.is_ignored)
                == (*id, *pose, *solid, *blocks_sight, *ignored)
            && (self.name(), self.density(), self.tags(), self.muffle(), self.dims())
                == (name.as_ref(), *density, &tags[..], *muffle, dims.as_ref())
            && (self.groups.map(Arc::as_ptr) == groups.as_ref().map(Arc::as_ptr) || self.groups == groups.as_ref())
    }

    fn to_piece(&self) -> Piece {
        Piece {
            id: self.id,
            form: self.shape.clone().into(),
            pose: self.state.pose,
            name: self.name().cloned(),
            solid: self.state.is_solid,
            blocks_sight: self.state.blocks_sight,
            density: self.density(),
            tags: self.tags().to_vec(),
            muffle: self.muffle(),
            ignored: self.state.is_ignored,
            groups: self.groups.cloned(),
            dims: self.dims().cloned(),
        }
    }
}
