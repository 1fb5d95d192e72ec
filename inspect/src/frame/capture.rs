//! Makes frames from an `Ai` and the game's rapier sets.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use hulldown_core::internal::RosterExt;
use hulldown_core::{AgentMap, Member};
use hulldown_handler::{DEFAULT_THREAT_INSTANCE, Handling, Selector};
use hulldown_sensors::{Obstacle, Senses};
use rapier3d::math::Pose;
use rapier3d::prelude::{Collider, ColliderHandle, ColliderSet, RigidBodySet};

use super::{
    AgentFrame, Entered, Frame, Lighting, Part, Piece, Scenery, Sensed, Setup, SoundFrame, SuiteSetup, ThreatBar,
    TriangleGroup, capture_perception, capture_suite, remark,
};
use hulldown_ai::Ai;
use hulldown_ai::internal::is_same_shape;

/// How often a frame may call a game's own filters, and as often its scales.
const FILTER_QUESTIONS: usize = 1 << 16;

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
    setups: AgentMap<Arc<Setup>>,
    values: Vec<Arc<str>>,
    sounds: Vec<SoundFrame>,
    lighting: Arc<Lighting>,
}

/// What a frame is made from.
#[derive(Clone, Copy)]
struct World<'a> {
    ai: &'a Ai,
    bodies: &'a RigidBodySet,
    colliders: &'a ColliderSet,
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
        let mut agents = Vec::with_capacity(ai.roster().ids().len());
        agents.extend(ai.roster().iter().filter_map(|member| self.agent(world, member)));
        for &registered in ai.handlers().registered() {
            if let Ok(index) = agents.binary_search_by_key(&registered, |agent: &AgentFrame| agent.id) {
                agents[index].registered = true;
            }
        }
        ask_custom_filters(ai, &mut agents);
        ask_scales(ai, &mut agents);
        capture_perception::update_sounds(ai, &agents, &mut self.sounds);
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
            agents,
            events: ai.events().to_vec(),
            remarks: Vec::new(),
            layers: ai.layers().to_vec(),
            stage_times: stages.map(|(name, time)| (name.to_owned(), time)).into(),
            rays: ai.sensors().rays_cast(),
        };
        frame.remarks = remark::remarks(&frame);
        frame
    }

    /// Brings the scenery up to date, and gives the movers.
    fn level(&mut self, world: World<'_>) -> Vec<Piece> {
        self.moved.retain(|&handle| world.colliders.contains(handle));
        self.groups.retain(|&handle, _| world.colliders.contains(handle));
        let (mut still, mut movers) = (Vec::with_capacity(self.scenery.pieces.len()), Vec::new());
        let mut old = self.scenery.pieces.iter().peekable();
        for (handle, collider) in world.colliders.iter() {
            let body = collider.parent().and_then(|parent| world.bodies.get(parent));
            let Some(mut piece) = world.piece(handle, collider) else { continue };
            piece.groups = piece.form.as_trimesh().and_then(|_| self.groups.get(&handle).cloned());
            // Colliders come in the order of their indices, and so the old pieces are in that order too.
            while old.next_if(|old| old.id.0 < piece.id.0).is_some() {}
            if old
                .peek()
                .is_some_and(|old| old.id == piece.id && (old.pose, old.density) != (piece.pose, piece.density))
            {
                self.moved.insert(handle);
            }
            let moves = body.is_some_and(|body| !body.is_fixed()) || self.moved.contains(&handle);
            if moves { &mut movers } else { &mut still }.push(piece);
        }
        let same = |(new, old): (&Piece, &Piece)| is_same_shape(&new.form, &old.form) && new == old;
        if still.len() != self.scenery.pieces.len() || !still.iter().zip(&self.scenery.pieces).all(same) {
            self.scenery = Arc::new(Scenery { pieces: still });
        }
        movers
    }

    fn agent(&mut self, world: World<'_>, member: &Member) -> Option<AgentFrame> {
        let (ai, id, placement) = (world.ai, member.id(), member.placement()?);
        let (senses, status, brain) =
            (ai.sensors().senses(id)?, ai.handlers().status(id).unwrap_or_default(), ai.brain(id));
        let main = ai.sensors().body(id)?;
        let mount = senses.sight.as_ref().and_then(|sight| sight.mounted_on).filter(|&mount| mount != main);

        let (mut poses, mut parts, mut eye_body) = (Vec::new(), Vec::new(), 0);
        let owned = std::iter::once(main).chain(senses.parts.iter().copied().filter(|&part| part != main));
        for (handle, is_own) in
            owned.map(|it| (it, true)).chain(mount.filter(|it| !senses.parts.contains(it)).map(|it| (it, false)))
        {
            let Some(body) = world.bodies.get(handle).filter(|body| is_finite(body.position())) else { continue };
            poses.extend((handle != main).then(|| *body.position()));
            let number = poses.len() as u16;
            eye_body = if mount == Some(handle) { number } else { eye_body };
            let colliders = body.colliders().iter().filter(|_| is_own);
            parts.reserve_exact(body.colliders().len());
            parts.extend(colliders.filter_map(|&collider| world.part(collider, number)));
        }

        let setup =
            self.setup(ai, member, senses, (status.settings, status.selector), brain.as_ref().map(|brain| &brain.name));
        let entered = brain.as_ref().and_then(|brain| {
            let time = ai.clock().time().saturating_sub(brain.time_in_state);
            Some(Box::new(Entered { from: brain.previous.clone()?, guard: brain.why.clone()?, time }))
        });
        let list = ai.sensors().lists().of(id);
        let mut sensed = Vec::with_capacity(list.len());
        sensed.extend(list.iter().map(|it| Sensed {
            agent: it.agent,
            distance: it.distance,
            exposure: it.exposure,
            conditions: it.conditions,
            ignores_visibility: it.ignores_visibility,
            estimate: it.is_estimate.then(|| ai.handlers().lists().of(id).get(it.agent).unwrap_or(it).position),
        }));
        let is_light_set = ai.sensors().light_set_on(id).is_some();
        Some(AgentFrame {
            id,
            suite: capture_suite::suite(ai, id, &setup),
            estimates: capture_suite::estimates(ai, id),
            felt: if senses.touch {
                hulldown_sensors::internal::felt_by(ai.sensors(), id).collect()
            } else {
                Vec::new()
            },
            setup,
            pose: *world.bodies.get(main)?.position(),
            centre: placement.centre,
            velocity: placement.velocity,
            aim: member.aim().unwrap_or(placement.facing),
            eye: senses.sight.as_ref().and_then(|_| ai.sensors().eye(id)),
            bodies: poses,
            eye_body,
            parts,
            values: member.values().map(|(name, value)| (self.value_name(name), value)).collect::<Box<[_]>>().into(),
            target: status.target.map(Box::new),
            sensed,
            state: brain.and_then(|brain| brain.state),
            entered,
            decision: status.decision,
            role: status.role.map(Box::new),
            meters: status.meters,
            investigate: ai.handlers().investigate(id),
            stare: status.stare.map(Box::new),
            threat: threat(ai, member),
            marked: ai.marked(id).map(|marker| marker.agent),
            exception: member.exception(),
            passing: None,
            registered: false,
            stood_down: status.stood_down,
            light: (is_light_set || ai.sensors().ambient() < 1.0).then(|| ai.sensors().light_on(id)).flatten(),
            is_light_set,
            scales: None,
            tracks: status.tracks.iter().map(|track| capture_perception::track(ai, track)).collect(),
            noticed_by: ai.sensors().noticers_of(id).collect(),
            switch: ai.target_switch(id).copied().map(Box::new),
        })
    }

    /// The last frame's if nothing has changed.
    fn setup(
        &mut self,
        ai: &Ai,
        member: &Member,
        senses: &Senses,
        (handling, selector): (Handling, Selector),
        brain: Option<&Arc<str>>,
    ) -> Arc<Setup> {
        let (id, chart) = (member.id(), brain.and_then(|brain| ai.chart(brain)));
        let has_custom_filter = ai.roster().gate(id).is_some_and(|gate| gate.is_custom());
        let Senses { hearing, sight_points, notice, blocks_sight, .. } = senses;
        let sight = senses.sight.clone().map(|mut sight| {
            sight.custom_scale = ai.sensors().scale_name(id).cloned();
            sight.mounted_on(None)
        });
        let suite = SuiteSetup::of(senses);
        let is_current = |old: &&Arc<Setup>| {
            (&old.profile, &old.sight, &old.hearing, &old.sight_points, &old.notice)
                == (member.profile(), &sight, hearing, sight_points, notice)
                && (&old.handling, &old.selector, old.brain.as_ref()) == (&handling, &selector, brain)
                && old.suite.as_deref() == suite.as_ref()
                && (old.has_custom_filter, old.blocks_sight) == (has_custom_filter, *blocks_sight)
                && (old.chart.as_ref().map(Arc::as_ptr) == chart.as_ref().map(Arc::as_ptr) || old.chart == chart)
        };
        self.setups.get(id).filter(is_current).cloned().unwrap_or_else(|| {
            let (profile, sight_points, notice, brain) =
                (member.profile().clone(), sight_points.clone(), notice.clone(), brain.cloned());
            let (hearing, blocks_sight) = (*hearing, *blocks_sight);
            let setup = Setup {
                profile,
                has_custom_filter,
                sight,
                hearing,
                sight_points,
                handling,
                selector,
                brain,
                chart,
                notice,
                blocks_sight,
                suite: suite.map(Box::new),
            };
            let setup = Arc::new(setup);
            self.setups.insert(id, setup.clone());
            setup
        })
    }

    /// The few names that a game uses are shared by all agents and frames.
    fn value_name(&mut self, name: &str) -> Arc<str> {
        self.values.iter().find(|known| &***known == name).cloned().unwrap_or_else(|| {
            self.values.truncate(63);
            self.values.push_mut(name.into()).clone()
        })
    }
}

impl World<'_> {
    fn piece(self, handle: ColliderHandle, collider: &Collider) -> Option<Piece> {
        let sensors = self.ai.sensors();
        let state = sensors.collider(handle, self.bodies, self.colliders)?;
        let obstacle = sensors.obstacle(handle);
        (state.is_on && self.ai.agent_of(handle).is_none()).then(|| Piece {
            id: handle.into_raw_parts(),
            form: collider.shared_shape().clone().into(),
            pose: state.pose,
            name: obstacle.and_then(|obstacle| obstacle.name.clone()),
            solid: state.is_solid,
            blocks_sight: state.blocks_sight,
            density: obstacle.and_then(|obstacle| obstacle.density).filter(|_| !state.is_ignored),
            tags: obstacle.map_or_else(Vec::new, |obstacle| obstacle.tags.clone()),
            muffle: obstacle.and_then(|obstacle| obstacle.muffle),
            ignored: state.is_ignored,
            groups: None,
            dims: obstacle.filter(|it| !it.dims_light_alone()).map(|it| it.dims.clone()),
        })
    }

    fn part(self, handle: ColliderHandle, body: u16) -> Option<Part> {
        let state = self.ai.sensors().collider(handle, self.bodies, self.colliders).filter(|state| state.is_on)?;
        let collider = self.colliders.get(handle)?;
        let has_material = |it: &&Obstacle| {
            it.density.is_some() || it.muffle.is_some() || !it.tags.is_empty() || !it.dims_light_alone()
        };
        let material = self.ai.sensors().obstacle(handle).filter(has_material).filter(|_| !state.is_ignored);
        Some(Part {
            material: material.cloned().map(Box::new),
            form: collider.shared_shape().clone().into(),
            body,
            offset: *collider.position_wrt_parent()?,
            solid: state.is_solid,
            blocks_sight: state.blocks_sight,
        })
    }
}

/// Asks each game's own filter about everyone, unless that would take too long.
fn ask_custom_filters(ai: &Ai, agents: &mut [AgentFrame]) {
    if agents.iter().filter(|agent| agent.setup.has_custom_filter).count() * agents.len() > FILTER_QUESTIONS {
        return;
    }
    let roster = ai.roster();
    for agent in agents.iter_mut().filter(|agent| agent.setup.has_custom_filter) {
        let passing = roster.ids().iter().copied().filter(|&other| roster.passes(agent.id, other));
        agent.passing = Some(passing.collect());
    }
}

/// The same for a game's own scales.
fn ask_scales(ai: &Ai, agents: &mut [AgentFrame]) {
    let has_scale = |agent: &AgentFrame| agent.setup.has_custom_scale();
    if agents.iter().filter(|agent| has_scale(agent)).count() * agents.len() > FILTER_QUESTIONS {
        return;
    }
    for agent in agents.iter_mut().filter(|agent| has_scale(agent)) {
        let others = ai.roster().ids().iter().filter(|&&other| other != agent.id);
        let scales = others.filter_map(|&other| Some((other, ai.sensors().scale(ai.roster(), agent.id, other)?)));
        agent.scales = Some(scales.filter(|&(_, scale)| scale != 1.0).collect());
    }
}

fn threat(ai: &Ai, member: &Member) -> Vec<ThreatBar> {
    let Some(tables) = ai.handlers().threat().get(DEFAULT_THREAT_INSTANCE) else { return Vec::new() };
    let Some(table) = tables.table(&member.id()) else { return Vec::new() };
    let bar = |row: &hulldown_handler::ThreatRow<_>| {
        let chosen = table.choice() == Some(&row.actor);
        let to_beat = table.amount_to_beat(row.melee, tables.settings()).filter(|_| !chosen);
        let taunting = table.taunt().is_some_and(|(taunter, _)| *taunter == row.actor);
        ThreatBar { actor: row.actor, amount: row.amount, to_beat, chosen, taunting }
    };
    table.rows().iter().map(bar).collect()
}

fn is_finite(pose: &Pose) -> bool {
    pose.translation.is_finite() && pose.rotation.is_finite()
}
