//! Spawns, changes, moves and despawns agents as their entities do.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use hulldown::{Agent, Error};
use hulldown_characters::Conduct;

use crate::removals::{Removals, track, track_on};
use crate::shapes::Poses;
use crate::*;

/// No pace on foot or wheels is as fast, in metres a second, so this is a jump and no motion.
const JUMP: f32 = 100.0;

/// The settings that a profile gives an entity.
#[derive(Component, Clone)]
pub(crate) struct OfKind(pub(crate) Option<Agent>);

#[derive(QueryData)]
pub(crate) struct Settings {
    agent: &'static AiAgent,
    kind: Option<&'static OfKind>,
    name: Option<&'static Name>,
    team: Option<&'static Team>,
    brain: Option<&'static Brain>,
    life: Option<&'static Life>,
    conspicuousness: Option<&'static Conspicuousness>,
    sight: Option<&'static Sight>,
    hearing: Option<&'static Hearing>,
    awareness: Option<&'static Awareness>,
    radio: Option<&'static Radio>,
    targeting: Option<&'static Targeting>,
}

type Touched = Or<(
    Changed<AiAgent>,
    Or<(Changed<OfKind>, Changed<Name>, Changed<Team>, Changed<Brain>, Changed<Life>, Changed<Conspicuousness>)>,
    Or<(
        Changed<Sight>,
        Changed<Hearing>,
        Changed<Awareness>,
        Changed<Radio>,
        Changed<Targeting>,
        Changed<Person>,
        Changed<Patrol>,
    )>,
)>;

#[derive(SystemParam)]
pub(crate) struct Stripped<'w> {
    kind: Removals<'w, OfKind>,
    name: Removals<'w, Name>,
    team: Removals<'w, Team>,
    brain: Removals<'w, Brain>,
    conspicuousness: Removals<'w, Conspicuousness>,
    sight: Removals<'w, Sight>,
    hearing: Removals<'w, Hearing>,
    awareness: Removals<'w, Awareness>,
    radio: Removals<'w, Radio>,
    targeting: Removals<'w, Targeting>,
    patrol: Removals<'w, Patrol>,
}

pub(crate) fn track_removals(app: &mut App) {
    track::<AiAgent, ()>(app);
    track::<OfKind, ()>(app);
    track_on::<Name, With<AiAgent>>(app);
    track::<Team, ()>(app);
    track::<Brain, ()>(app);
    track::<Conspicuousness, ()>(app);
    track::<Sight, ()>(app);
    track::<Hearing, ()>(app);
    track::<Awareness, ()>(app);
    track::<Radio, ()>(app);
    track::<Targeting, ()>(app);
    track::<Patrol, ()>(app);
}

/// An agent that has lost a component has changed too.
pub(crate) fn mark_stripped(mut from: Stripped, mut agents: Query<&mut AiAgent>) {
    let Stripped { kind, name, team, brain, conspicuousness, sight, hearing, awareness, radio, targeting, patrol } =
        &mut from;
    let profile = kind.read().chain(name.read()).chain(team.read()).chain(brain.read()).chain(conspicuousness.read());
    let senses = sight.read().chain(hearing.read()).chain(awareness.read()).chain(radio.read()).chain(targeting.read());
    for entity in profile.chain(senses).chain(patrol.read()) {
        agents.get_mut(entity).iter_mut().for_each(DetectChangesMut::set_changed);
    }
}

type Placed<'a> = (Entity, &'a Transform, Option<&'a ChildOf>, Option<&'a SensedBody>);

pub(crate) fn read(
    mut hulldown: ResMut<Hulldown>,
    (time, poses): (Res<Time>, Poses),
    mut removed: Removals<AiAgent>,
    agents: Query<Placed, With<AiAgent>>,
    changed: Query<(Entity, Settings), Touched>,
) {
    let hulldown = &mut *hulldown;
    for entity in removed.read().filter(|&entity| !agents.contains(entity)) {
        hulldown.despawn(entity);
    }
    for (entity, transform, parent, body) in &agents {
        let (pose, given) = (poses.of_parts(transform, parent), body.map_or(Vec3::ZERO, |body| body.velocity));
        let moved = || {
            let before = hulldown.shapes.sets().0.get(hulldown.shapes.body(entity.to_bits())?)?.translation();
            Some((pose.translation - before) / time.delta_secs()).filter(|velocity| velocity.length() < JUMP)
        };
        let velocity = if given == Vec3::ZERO { moved().unwrap_or_default() } else { given };
        if let Err(error) = hulldown.shapes.set_body(entity.to_bits(), pose, velocity) {
            warn_once!("{entity} stays where it was: {error}");
        }
    }
    // The order of a query is no order to settle ties by.
    let mut changed: Vec<_> = changed.iter().filter(|(_, it)| it.kind.is_none_or(|kind| kind.0.is_some())).collect();
    changed.sort_unstable_by_key(|(entity, _)| entity.index_u32());
    hulldown.configured.clear();
    for (entity, settings) in changed {
        match configure(hulldown, entity, &settings) {
            Ok(()) => hulldown.configured.push(entity),
            Err(error) => error!(
                "the settings of {} are refused: {error}",
                settings.name.map_or(entity.to_string(), |it| format!("{it} ({entity})"))
            ),
        }
    }
}

fn configure(hulldown: &mut Hulldown, entity: Entity, settings: &SettingsItem) -> Result<(), Error> {
    let mut new = compose(settings).user_data(entity.to_bits());
    let Some(agent) = hulldown.agent(entity).filter(|&agent| hulldown.ai.roster().get(agent).is_some()) else {
        let agent = hulldown.ai.spawn_on(&hulldown.shapes, entity.to_bits(), new)?;
        hulldown.agents.insert(entity, agent);
        hulldown.entities.insert(agent, entity);
        return Ok(());
    };
    hulldown.ai.edit(agent, |old| {
        // The game may have told the `Ai` of these directly.
        new.profile.life = if settings.life.is_some() { new.profile.life } else { old.profile.life };
        new.registered |= Agent::from(old).registered;
        new.into()
    })
}

fn compose(it: &SettingsItem) -> Agent {
    let conduct = Conduct::ALL.iter().find(|conduct| it.brain.is_some_and(|brain| brain.0 == conduct.name()));
    let given = it.agent.settings.clone().or_else(|| it.kind?.0.clone());
    let mut agent = given.or(conduct.map(|conduct| conduct.agent())).unwrap_or_default();
    let Agent { profile, senses, handling, brain, .. } = &mut agent;
    profile.name = it.name.map(|name| name.as_str().into()).or(profile.name.take());
    profile.team = it.team.map(|team| team.0).or(profile.team);
    profile.visibility = it.conspicuousness.map_or(profile.visibility, |it| it.0);
    profile.life = it.life.map_or(profile.life, |life| match life {
        Life::Living => hulldown::Life::Living,
        Life::Dying => hulldown::Life::Dying,
        Life::Dead => hulldown::Life::Dead,
    });
    *brain = it.brain.map(|brain| brain.0.as_str().into()).or(brain.take());
    senses.sight = it.sight.map(|it| it.over(senses.sight.take())).or(senses.sight.take());
    senses.hearing = it.hearing.map(|it| it.over(senses.hearing)).or(senses.hearing);
    handling.awareness = it.awareness.map(|it| it.over(handling.awareness.take())).or(handling.awareness.take());
    handling.radio = it.radio.map(|it| it.over(handling.radio.take())).or(handling.radio.take());
    handling.target = it.targeting.map(|it| it.over(handling.target.take())).or(handling.target.take());
    agent
}
