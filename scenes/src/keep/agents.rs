//! The agents of a kept scene. Each has its senses and its handler, and follows the path that it took in the game.

use std::collections::BTreeMap;

use hulldown::declared::{Settable, Value};
use hulldown::frame::{AgentFrame, Setup};
use hulldown::{Agent, AgentId, Event, Frame, LossReason, Mount, Selector, Source, Vec3};

use super::body::{self, Appearances};
use super::writer::{Writer, keys, number, point, quoted};

/// An aim may stray from that in the game by so many radians.
const STRAY: f32 = 1e-4;
/// So much that no replayed hit kills. Life follows the game's by commands.
const HEALTH: u32 = 1_000_000_000;

pub(super) fn write(writer: &mut Writer<'_>) {
    let mut all = BTreeMap::<AgentId, Vec<_>>::new();
    for &frame in writer.frames {
        frame.agents.iter().for_each(|agent| all.entry(agent.id).or_default().push((frame, agent)));
    }
    for (&id, frames) in &all {
        let name = writer.free_name("agent", &frames[0].1.name());
        writer.names.insert(id, name);
    }
    let has_stares = all.values().any(|frames| frames[0].1.setup.handling.stare.is_some());
    for frames in all.values() {
        let mut puppet = Puppet::new(writer, frames[0].1, has_stares);
        puppet.add(writer, frames);
        for pair in frames.windows(2) {
            puppet.follow(writer, pair[0].1, pair[1]);
        }
        let last = frames[frames.len() - 1].0;
        if let Some(gone) = writer.frames.iter().find(|frame| frame.tick > last.tick) {
            writer.command(writer.tick(gone), "despawn", format!("agent = {}", puppet.name));
        }
    }
    let frames = writer.frames;
    if frames[0].tick > 0 {
        frames[0].agents.iter().for_each(|agent| hand_over_target(writer, agent));
    }
    for (place, &frame) in frames.iter().enumerate() {
        frame.events.iter().for_each(|event| _ = replay(writer, frame, event));
        let before = frames[..place].last();
        for agent in &frame.agents {
            let held = |agent: &AgentFrame| agent.target.as_ref().filter(|it| it.is_held()).map(|it| it.agent());
            let (was, is) = (before.and_then(|frame| held(frame.agent(agent.id)?)), held(agent));
            if let Some(name) = writer.name(agent.id).filter(|_| was != is) {
                let verb = if is.is_some() { "hold_target" } else { "release_target" };
                writer.command(writer.tick(frame), verb, format!("agent = {name}"));
            }
        }
    }
}

/// How an agent of the scene stands in for one of the game.
struct Puppet {
    name: String,
    aims: bool,
    /// False once it has ceased to live, which ends a path.
    follows_path: bool,
    /// What the scene has been told so far.
    aim: Vec3,
    settings: Value,
}

impl Puppet {
    fn new(writer: &Writer<'_>, agent: &AgentFrame, aims: bool) -> Self {
        let name = writer.name(agent.id).unwrap_or_default();
        Self { name, aims, follows_path: agent.is_living(), aim: agent.aim, settings: settings(agent) }
    }

    fn add(&self, writer: &mut Writer<'_>, frames: &Appearances<'_>) {
        let (frame, agent) = frames[0];
        let mut lines = vec![format!("name = {}", self.name)];
        let mut own = keys(&without_defaults(&self.settings));
        if let Some(target) = own.iter_mut().find(|line| line.starts_with("target = ")) {
            let selector = selector(&agent.setup.selector).unwrap_or_else(|| {
                writer.commanded.insert(agent.id);
                writer.omit(
                    "A selector that is random or the game's own is `manual` here, and commands give its targets.",
                );
                quoted("manual")
            });
            let rest = target["target = {".len()..].trim_start();
            *target = format!("target = {{ selector = {selector}{} {rest}", if rest == "}" { "" } else { "," });
        }
        lines.extend(own.into_iter().chain(side(writer, &agent.setup)));
        lines.push(format!("health = {HEALTH}"));
        lines.extend(self.aims.then(|| format!("aim = {}", point(self.aim))));
        lines.extend(agent.registered.then(|| "registered = true".to_owned()));
        lines.extend((writer.tick(frame) > 0).then(|| format!("spawn_at = {}", writer.seconds(writer.tick(frame)))));
        lines.extend(body::keys(writer, frames));
        writer.table("agent", &lines);
        note_omissions(writer, agent);
    }

    /// Gives the commands that lead from one frame to the next.
    fn follow(&mut self, writer: &mut Writer<'_>, before: &AgentFrame, (frame, agent): (&Frame, &AgentFrame)) {
        let (tick, who) = (writer.tick(frame), format!("agent = {}", self.name));
        if self.aims && self.aim.distance(agent.aim) > STRAY {
            self.aim = agent.aim;
            writer.command(tick, "turn", format!("{who}, aim = {}", point(agent.aim)));
        }
        self.follows_path &= agent.is_living();
        if !self.follows_path && agent.pose.translation != before.pose.translation {
            writer.command(tick, "move", format!("{who}, position = {}", point(agent.pose.translation)));
        }
        if before.setup != agent.setup {
            let now = settings(agent);
            let old = std::mem::replace(&mut self.settings, now);
            let mut changed = self.settings.changes_from(&old, &old).map_or_else(Vec::new, |changes| keys(&changes));
            let old_side = side(writer, &before.setup);
            changed.extend(side(writer, &agent.setup).into_iter().filter(|key| !old_side.contains(key)));
            if !changed.is_empty() {
                writer.command(tick, "set", format!("{who}, {}", changed.join(", ")));
            }
        }
        if before.registered != agent.registered {
            writer.command(tick, if agent.registered { "register" } else { "unregister" }, who);
        }
        if before.setup.selector != agent.setup.selector {
            writer.omit(format!("{} changed its selector, and here keeps its first.", self.name));
        }
    }
}

/// The agent's declared settings. A mount that was bound to a body is listed, and the limb of its name takes its place.
fn settings(agent: &AgentFrame) -> Value {
    let mut settings = agent.setup.agent();
    let bound = std::mem::take(&mut settings.senses.mount_bodies);
    settings.senses.mounts.extend(bound.into_iter().map(|(name, _)| Mount::named(name)));
    settings.to_value()
}

/// The keys of its life and its side, which no table of settings declares.
fn side(writer: &Writer<'_>, setup: &Setup) -> Vec<String> {
    let profile = &setup.profile;
    let foe = profile.rules.fight_only.and_then(|foe| writer.name(foe));
    vec![
        format!("team = {}", profile.team.map_or("false".to_owned(), |team| team.to_string())),
        format!("life = {}", quoted(profile.life.as_str())),
        format!("fight_only = {}", foe.as_deref().unwrap_or("false")),
    ]
}

/// Only the keys in which an agent's settings differ from the defaults, and each table that it has.
fn without_defaults(settings: &Value) -> Value {
    let Value::Table(entries) = settings else { return settings.clone() };
    let tables = entries.iter().filter(|(_, value)| matches!(value, Value::Table(_)));
    let mut usual = Agent::new();
    usual.set_value(&Value::Table(tables.map(|&(key, _)| (key, Value::Table(Vec::new()))).collect()));
    let usual = usual.to_value();
    let own = entries.iter().filter_map(|(key, value)| {
        let changes = usual.get(key).and_then(|usual| value.changes_from(usual, usual));
        Some((*key, changes.or(matches!(value, Value::Table(_)).then(|| Value::Table(Vec::new())))?))
    });
    Value::Table(own.collect())
}

/// `None` for one that a scene cannot repeat.
fn selector(selector: &Selector) -> Option<String> {
    Some(match selector {
        Selector::Closest | Selector::First | Selector::Balanced | Selector::Threat | Selector::Manual => {
            quoted(&format!("{selector:?}").to_lowercase())
        }
        Selector::Fixed { tag, keep_untagged, .. } => {
            format!("{{ fixed = {}, keep_untagged = {keep_untagged} }}", quoted(tag))
        }
        Selector::Aware { at_least, then, .. } => {
            format!("{{ aware = {}, then = {} }}", quoted(at_least.as_str()), self::selector(then)?)
        }
        _ => return None,
    })
}

fn note_omissions(writer: &mut Writer<'_>, agent: &AgentFrame) {
    let setup = &agent.setup;
    let has_scale = setup.sight.as_ref().is_some_and(|sight| sight.custom_scale.is_some());
    let scans = setup.sight.as_ref().is_some_and(|sight| !sight.interval.is_zero());
    let knows_others = agent.target.is_some() || !agent.meters.is_empty() || !agent.tracks.is_empty();
    for (applies, what) in [
        (
            setup.brain.is_some(),
            "Brains and bodies. Agents follow the paths that they took, and commands repeat their hits.",
        ),
        (setup.has_custom_filter || has_scale, "The game's own filters and scales of clarity."),
        (agent.is_light_set, "The light that the game set on agents. The lamps decide here."),
        (
            setup.suite.as_ref().is_some_and(|suite| !suite.mounts.is_empty() || !suite.sensors.is_empty()),
            "Where mounts were pointed, and the random errors of sensors. Mounts start at rest here.",
        ),
        (scans, "The ticks on which a sight with an `interval` scans."),
        (
            agent.registered || !agent.threat.is_empty(),
            "The settings of the pool and of threat, and threat from before.",
        ),
        (
            knows_others && writer.frames[0].tick > 0,
            "Timers, awareness meters and memories from before the first tick.",
        ),
    ] {
        if applies {
            writer.omit(what);
        }
    }
}

/// Gives an agent the target that it had already, unless it would pick that by itself.
fn hand_over_target(writer: &mut Writer<'_>, agent: &AgentFrame) {
    let Some(target) = &agent.target else { return };
    let Some((own, other)) = writer.name(agent.id).zip(writer.name(target.agent())) else { return };
    let keys = format!("agent = {own}, target = {other}");
    if target.is_reported() {
        writer.command(0, "signal", format!("{keys}, position = {}", point(target.position())));
    } else if !target.is_sensed()
        || agent.sensed.len() > 1
        || !agent.meters.is_empty()
        || writer.commanded.contains(&agent.id)
    {
        writer.command(0, "assign", keys);
    }
}

/// Repeats an event that came from a brain, a body or the game, as a command.
fn replay(writer: &mut Writer<'_>, frame: &Frame, event: &Event) -> Option<()> {
    let (tick, agent) = (writer.tick(frame), frame.agent(event.agent()?)?);
    let (own, other) = (writer.name(agent.id)?, writer.name(event.other()?)?);
    let is_commanded = writer.commanded.contains(&agent.id);
    let (verb, keys) = match *event {
        Event::Hit { amount, position, .. } => {
            let from = position.map(|position| format!(", position = {}", point(position))).unwrap_or_default();
            ("hit", format!("by = {other}, amount = {}{from}", number(amount)))
        }
        Event::TargetFound { source, .. } if source == Source::Assigned || is_commanded => {
            ("assign", format!("target = {other}"))
        }
        Event::TargetFound { source: Source::Signal, .. } if agent.setup.handling.radio.is_none() => {
            ("signal", format!("target = {other}, position = {}", point(agent.target.as_ref()?.position())))
        }
        Event::TargetLost { reason: LossReason::Unassigned, .. } if agent.setup.selector != Selector::Threat => {
            ("assign", "target = false".to_owned())
        }
        _ => return None,
    };
    writer.command(tick, verb, format!("agent = {own}, {keys}"));
    Some(())
}
