//! Captures the agents of a frame: the motion of each, and its still, which is brought up to date in place.

use std::sync::Arc;

use hulldown_ai::Ai;
use hulldown_ai::internal::{brain_view, is_same_shape, settings_stamp};
use hulldown_core::internal::{MemberExt, RosterExt, fetch};
use hulldown_core::{AgentId, Member};
use hulldown_handler::internal::{HandlerView, HandlersExt, target_without_numbers};
use hulldown_handler::{DEFAULT_THREAT_INSTANCE, ThreatRow, ThreatTables};
use hulldown_sensors::internal::felt_by;
use hulldown_sensors::{Obstacle, Senses};
use rapier3d::math::Pose;
use rapier3d::prelude::{ColliderHandle, RigidBodyHandle, SharedShape};

use super::motion::{Motions, Moving};
use super::stills::{Note, Stills};
use super::world::World;
use super::{AgentFrame, Entered, Part, Sensed, Setup, SuiteSetup, ThreatBar, capture_perception, capture_suite};

/// How often a frame may call a game's own filters, and as often its scales.
const FILTER_QUESTIONS: usize = 1 << 16;

/// What an agent holds on the heap is asked for so many agents before it is read.
const LOOK_AHEAD: usize = 4;

/// An agent that is somewhere.
#[derive(Clone, Copy)]
struct Subject<'a> {
    member: &'a Member,
    senses: &'a Senses,
    body: RigidBodyHandle,
    pose: &'a Pose,
}

/// One capture of all agents.
struct Pass<'a> {
    world: World<'a>,
    threat: Option<&'a ThreatTables<AgentId>>,
    /// In agent order.
    registered: Vec<AgentId>,
    motions: Motions,
    /// Those of the agent in hand.
    poses: Vec<Pose>,
    parts: Vec<FoundPart<'a>>,
}

/// Brings the stills up to date, and gives the motions.
pub(super) fn agents(world: World<'_>, stills: &mut Stills) -> Motions {
    let (ai, count) = (world.ai, world.ai.roster().ids().len());
    let mut subjects = Vec::with_capacity(count);
    subjects.extend(ai.roster().iter().filter(|member| member.placement().is_some()).filter_map(|member| {
        let (senses, body) = (ai.sensors().senses(member.id())?, ai.sensors().body(member.id())?);
        Some(Subject { member, senses, body, pose: world.bodies.get(body)?.position() })
    }));
    stills.align(subjects.iter().map(|subject| subject.member.id()));

    let mut pass = Pass {
        world,
        threat: ai.handlers().threat().get(DEFAULT_THREAT_INSTANCE),
        registered: ai.handlers().registered().to_vec(),
        motions: Motions {
            agents: Vec::with_capacity(count),
            sensed: Vec::with_capacity(ai.sensors().lists().contact_count()),
        },
        poses: Vec::new(),
        parts: Vec::new(),
    };
    pass.registered.sort_unstable();
    for (place, &subject) in subjects.iter().enumerate() {
        if let Some((subject, still)) = subjects.get(place + LOOK_AHEAD).zip(stills.agents.get(place + LOOK_AHEAD)) {
            fetch_heap(subject.member, still);
        }
        let (still, note) = (&mut stills.agents[place], &mut stills.notes[place]);
        let handler = ai.handlers().view(note.id);
        setup(ai, subject, still, note);
        pass.motion(subject, &handler, still, note);
        pass.body(subject, still, note);
        pass.knowledge(subject, &handler, still, note);
        perception(ai, subject, still, note);
        brain(ai, still, note);
    }
    ask_custom_filters(ai, stills);
    ask_scales(ai, stills);
    pass.motions
}

#[inline]
fn fetch_heap(member: &Member, still: &AgentFrame) {
    still.target.as_deref().into_iter().for_each(fetch);
    still.entered.as_deref().into_iter().for_each(fetch);
    still.parts.first().into_iter().for_each(fetch);
    still.values.first().into_iter().chain(member.shared_values().first()).for_each(fetch);
}

impl Pass<'_> {
    fn motion(&mut self, subject: Subject<'_>, handler: &HandlerView<'_>, still: &mut AgentFrame, note: &mut Note) {
        let (ai, id, placement) = (self.world.ai, note.id, subject.member.placement().copied().unwrap_or_default());
        let moving = Moving {
            pose: *subject.pose,
            centre: placement.centre,
            velocity: placement.velocity,
            aim: subject.member.aim().unwrap_or(placement.facing),
            eye: subject.senses.sight.as_ref().and_then(|_| ai.sensors().eye(id)),
            target: handler.target,
        };
        let sensed = ai.sensors().lists().of(id).iter().map(|it| Sensed {
            agent: it.agent,
            distance: it.distance,
            exposure: it.exposure,
            conditions: it.conditions,
            ignores_visibility: it.ignores_visibility,
            estimate: it.is_estimate.then(|| ai.handlers().lists().of(id).get(it.agent).unwrap_or(it).position),
        });
        self.motions.push(id, &moving, sensed);
        note.set(&mut still.eye, moving.eye.map(|_| Pose::IDENTITY));
        note.set_boxed(&mut still.target, handler.target.map(target_without_numbers).as_ref());
    }

    fn body(&mut self, Subject { senses, body: main, .. }: Subject<'_>, still: &mut AgentFrame, note: &mut Note) {
        let mount = senses.sight.as_ref().and_then(|sight| sight.mounted_on).filter(|&mount| mount != main);
        let owned = std::iter::once(main).chain(senses.parts.iter().copied().filter(|&part| part != main));
        let borrowed = mount.filter(|mount| !senses.parts.contains(mount));
        let mut eye_body = 0;
        for (handle, is_own) in owned.map(|it| (it, true)).chain(borrowed.map(|it| (it, false))) {
            let Some(body) = self.world.bodies.get(handle).filter(|body| is_finite(body.position())) else { continue };
            self.poses.extend((handle != main).then(|| *body.position()));
            let number = self.poses.len() as u16;
            eye_body = if mount == Some(handle) { number } else { eye_body };
            let colliders = body.colliders().iter().filter(|_| is_own);
            self.parts.extend(colliders.filter_map(|&collider| part(self.world, collider, number)));
        }
        note.set(&mut still.eye_body, eye_body);
        note.set_list(&mut still.bodies, self.poses.drain(..));
        if self.parts.len() != still.parts.len() || !self.parts.iter().zip(&still.parts).all(|(new, old)| new.is(old)) {
            note.set_list(&mut still.parts, self.parts.iter().map(FoundPart::to_part));
        }
        self.parts.clear();
    }

    fn knowledge(&self, subject: Subject<'_>, handler: &HandlerView<'_>, still: &mut AgentFrame, note: &mut Note) {
        let (ai, id, member) = (self.world.ai, note.id, subject.member);
        values(member, still, note);
        note.set_shared(&mut still.decision, handler.decision);
        note.set_boxed(&mut still.role, handler.role);
        note.set_boxed(&mut still.stare, handler.stare);
        note.set_list(&mut still.meters, handler.meters.iter().copied());
        note.set(&mut still.stood_down, handler.stood_down);
        note.set(&mut still.investigate, ai.handlers().investigate(id));
        note.set(&mut still.marked, ai.marked(id).map(|marker| marker.agent));
        note.set(&mut still.exception, member.exception());
        note.set(&mut still.registered, self.registered.binary_search(&id).is_ok());
        let tracks = ai.handlers().tracks(id);
        note.set_list(&mut still.tracks, tracks.iter().map(|track| capture_perception::track(ai, track)));
        note.set_list(&mut still.estimates, capture_suite::estimates(ai, id, tracks));

        let Some((tables, table)) = self.threat.and_then(|tables| Some((tables, tables.table(&id)?))) else {
            return note.set_list(&mut still.threat, std::iter::empty());
        };
        let bar = |row: &ThreatRow<_>| {
            let chosen = table.choice() == Some(&row.actor);
            let to_beat = table.amount_to_beat(row.melee, tables.settings()).filter(|_| !chosen);
            let taunting = table.taunt().is_some_and(|(taunter, _)| *taunter == row.actor);
            ThreatBar { actor: row.actor, amount: row.amount, to_beat, chosen, taunting }
        };
        note.set_list(&mut still.threat, table.rows().iter().map(bar));
    }
}

fn values(member: &Member, still: &mut AgentFrame, note: &mut Note) {
    let values = member.shared_values();
    let mut pairs = values.iter().zip(&still.values);
    if values.len() != still.values.len() || !pairs.all(|(new, old)| Arc::ptr_eq(&new.0, &old.0) && new.1 == old.1) {
        note.set_list(&mut still.values, values.iter().cloned());
    }
}

fn perception(ai: &Ai, subject: Subject<'_>, still: &mut AgentFrame, note: &mut Note) {
    let (sensors, id) = (ai.sensors(), note.id);
    let is_light_set = sensors.light_set_on(id).is_some();
    note.set(&mut still.is_light_set, is_light_set);
    note.set(&mut still.light, (is_light_set || sensors.ambient() < 1.0).then(|| sensors.light_on(id)).flatten());
    note.set_list(&mut still.noticed_by, sensors.noticers_of(id));
    note.set_list(&mut still.felt, subject.senses.touch.then(|| felt_by(sensors, id)).into_iter().flatten());
    let suite = note.has_suite.then(|| capture_suite::suite(ai, id, &still.setup)).flatten();
    note.set(&mut still.suite, suite);
}

fn brain(ai: &Ai, still: &mut AgentFrame, note: &mut Note) {
    let brain = brain_view(ai, note.id);
    note.set_shared(&mut still.state, brain.state);
    let is_same = |(from, guard, time), old: &Entered| {
        Arc::ptr_eq(from, &old.from) && Arc::ptr_eq(guard, &old.guard) && time == old.time
    };
    if brain
        .entered
        .map_or(still.entered.is_some(), |new| !still.entered.as_deref().is_some_and(|old| is_same(new, old)))
    {
        let entered =
            brain.entered.map(|(from, guard, time)| Entered { from: from.clone(), guard: guard.clone(), time });
        still.entered = entered.map(Box::new);
        note.has_changed = true;
    }
    note.set_boxed(&mut still.switch, ai.target_switch(note.id));
}

/// The still keeps its setup if nothing has changed.
fn setup(ai: &Ai, Subject { member, senses, .. }: Subject<'_>, still: &mut AgentFrame, note: &mut Note) {
    let (id, stamp, profile) = (note.id, Some(settings_stamp(ai)), member.profile());
    if note.stamp == stamp && note.visibility == profile.visibility {
        return;
    }
    let (handling, selector) = ai.handlers().settings_and_selector(id);
    let brain = brain_view(ai, id);
    let (brain, think_interval) = (brain.name, brain.think_interval);
    let chart = brain.and_then(|brain| ai.chart(brain));
    let has_custom_filter = ai.roster().gate(id).is_some_and(|gate| gate.is_custom());
    let Senses { hearing, sight_points, notice, blocks_sight, .. } = senses;
    let sight = senses.sight.clone().map(|mut sight| {
        sight.custom_scale = ai.sensors().scale_name(id).cloned();
        sight.mounted_on(None)
    });
    let (suite, old) = (SuiteSetup::of(senses), &still.setup);
    let is_current = (&old.profile, &old.sight, &old.hearing, &old.sight_points, &old.notice)
        == (profile, &sight, hearing, sight_points, notice)
        && (&old.handling, &old.selector, old.brain.as_ref()) == (&*handling, &*selector, brain)
        && old.suite.as_deref() == suite.as_ref()
        && (old.has_custom_filter, old.blocks_sight, old.think_interval)
            == (has_custom_filter, *blocks_sight, think_interval)
        && (old.chart.as_ref().map(Arc::as_ptr) == chart.as_ref().map(Arc::as_ptr) || old.chart == chart);
    if !is_current {
        still.setup = Arc::new(Setup {
            profile: profile.clone(),
            has_custom_filter,
            sight,
            hearing: *hearing,
            sight_points: sight_points.clone(),
            handling: handling.into_owned(),
            selector: selector.into_owned(),
            brain: brain.cloned(),
            chart,
            notice: notice.clone(),
            blocks_sight: *blocks_sight,
            suite: suite.map(Box::new),
            think_interval,
        });
        note.has_changed = true;
    }
    note.stamp = stamp;
    note.visibility = profile.visibility;
    note.has_custom_filter = has_custom_filter;
    note.has_custom_scale = still.setup.has_custom_scale();
    note.has_suite = still.setup.suite.is_some();
    if !note.has_custom_filter {
        note.set(&mut still.passing, None);
    }
    if !note.has_custom_scale {
        note.set(&mut still.scales, None);
    }
}

/// A [`Part`] that borrows from the world, since most turn out to be as they were.
struct FoundPart<'a> {
    shape: &'a SharedShape,
    body: u16,
    offset: &'a Pose,
    solid: bool,
    blocks_sight: bool,
    material: Option<&'a Obstacle>,
}

impl FoundPart<'_> {
    #[inline]
    fn is(&self, part: &Part) -> bool {
        let Part { form, body, offset, solid, blocks_sight, material } = part;
        is_same_shape(self.shape, form)
            && (self.body, self.offset, self.solid, self.blocks_sight, self.material)
                == (*body, offset, *solid, *blocks_sight, material.as_deref())
    }

    fn to_part(&self) -> Part {
        let Self { shape, body, offset, solid, blocks_sight, material } = *self;
        let (form, material) = (shape.clone().into(), material.cloned().map(Box::new));
        Part { form, body, offset: *offset, solid, blocks_sight, material }
    }
}

fn part(world: World<'_>, handle: ColliderHandle, body: u16) -> Option<FoundPart<'_>> {
    let state = world.ai.sensors().collider(handle, world.bodies, world.colliders).filter(|state| state.is_on)?;
    let collider = world.colliders.get(handle)?;
    let has_material =
        |it: &&Obstacle| it.density.is_some() || it.muffle.is_some() || !it.tags.is_empty() || !it.dims_light_alone();
    let material = world.ai.sensors().obstacle(handle).filter(has_material).filter(|_| !state.is_ignored);
    Some(FoundPart {
        material,
        shape: collider.shared_shape(),
        body,
        offset: collider.position_wrt_parent()?,
        solid: state.is_solid,
        blocks_sight: state.blocks_sight,
    })
}

/// Those who have something of the game's own, each with whether asking all of them about everyone is quick enough.
fn askers(stills: &mut Stills, has: fn(&Note) -> bool) -> impl Iterator<Item = (&mut AgentFrame, &mut Note, bool)> {
    let questions = stills.notes.iter().filter(|note| has(note)).count().saturating_mul(stills.notes.len());
    let all = stills.agents.iter_mut().zip(&mut stills.notes);
    all.filter(move |(_, note)| has(note)).map(move |(still, note)| (still, note, questions <= FILTER_QUESTIONS))
}

fn ask_custom_filters(ai: &Ai, stills: &mut Stills) {
    for (still, note, may_ask) in askers(stills, |note| note.has_custom_filter) {
        let (roster, id) = (ai.roster(), note.id);
        let passing = roster.ids().iter().copied().filter(|&other| roster.passes(id, other));
        note.set(&mut still.passing, may_ask.then(|| passing.collect()));
    }
}

fn ask_scales(ai: &Ai, stills: &mut Stills) {
    for (still, note, may_ask) in askers(stills, |note| note.has_custom_scale) {
        let id = note.id;
        let others = ai.roster().ids().iter().filter(|&&other| other != id);
        let scales = others.filter_map(|&other| Some((other, ai.sensors().scale(ai.roster(), id, other)?)));
        note.set(&mut still.scales, may_ask.then(|| scales.filter(|&(_, scale)| scale != 1.0).collect()));
    }
}

fn is_finite(pose: &Pose) -> bool {
    pose.translation.is_finite() && pose.rotation.is_finite()
}
