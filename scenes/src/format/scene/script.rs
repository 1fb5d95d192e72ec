//! Reading every `[[script]]`.

use hulldown::bodies::{HEALTH, RELOAD};

use crate::format::Settings;
use crate::format::brains::Brains;
use crate::format::document::{Entry, Located, Node, Problem, Span, Value, keys_of};
use crate::format::keys::numbers::Seconds;
use crate::format::keys::script::{Command, CursorOp};
use crate::format::keys::threat::ThreatCommandKeys;
use crate::format::names::Names;
use crate::format::scene::timing::Timing;
use crate::format::scene::waves;
use crate::spelling;

/// A command and when it runs.
#[derive(Debug)]
pub(crate) struct TimedCommand {
    pub(crate) tick: u64,
    pub(crate) span: Span,
    pub(crate) command: Command,
    /// What a `set` changes.
    pub(crate) settings: Option<Box<Settings>>,
}

pub(super) fn read(
    tables: Vec<Node>,
    timing: Timing,
    agents: &Names,
    obstacles: &Names,
    brains: &Brains,
) -> Result<Vec<TimedCommand>, Problem> {
    let mut script = Vec::with_capacity(tables.len());
    for mut table in tables {
        let span = table.span;
        let tick = timing.first_tick_from(table.take_value::<Seconds>("at")?.unwrap_or_default().0);
        let (mut command, mut settings) = read_command(table)?;
        command.agents().into_iter().try_for_each(|agent| agents.resolve(agent))?;
        if let Command::Remove { obstacle }
        | Command::Door { obstacle, .. }
        | Command::Move { obstacle: Some(obstacle), .. } = &mut command
        {
            obstacles.resolve(obstacle)?;
        }
        if let Command::Set { obstacle: Some(obstacle), .. } = &mut command {
            obstacles.resolve(obstacle)?;
        }
        if let Some(settings) = &mut settings {
            settings.references().try_for_each(|agent| agents.resolve(agent))?;
            brains.resolve_selector(settings)?;
        }
        if let Some(cause) = incompleteness(&command) {
            return Err(Problem::at(span, cause));
        }
        script.push(TimedCommand { tick, span, command, settings });
    }
    script.sort_by_key(|timed| timed.tick);
    Ok(script)
}

fn read_command(mut table: Node) -> Result<(Command, Option<Box<Settings>>), Problem> {
    let Some(word) = table.take_value::<Located<String>>("do")? else {
        return Err(Problem::at(table.span, "a command needs `do`, such as `do = \"move\"`"));
    };
    let verbs = keys_of::<Command>().iter().copied().chain([waves::VERB]);
    let verb =
        spelling::keyword(&word, verbs.clone()).ok_or_else(|| Problem::unknown(word.span, "command", &word, verbs))?;
    let mut changes = None;
    if verb == "set" && table.get("obstacle").is_some() {
        table.allow_only(&[&["obstacle", "density", "agent", "at"]])?;
    } else if verb == "set" {
        Settings::allow_only(&table, &[&["agent", "at", "obstacle", "density", "task"]])?;
        let settings = Box::new(Settings::take(&mut table)?);
        if let Some(target) = settings.initial_target() {
            return Err(Problem::at(target.span, "`initial_target` counts only at a spawn: use `do = \"assign\"`"));
        }
        changes = Some(settings);
    } else if verb == "threat" {
        check_threat_keys(&table)?;
    }
    let span = table.span;
    let variant = Node { span, value: Value::Table(vec![Entry { key: verb.into(), span, node: table }]) };
    Ok((variant.read()?, changes))
}

fn check_threat_keys(table: &Node) -> Result<(), Problem> {
    let Some(op) = table.read::<ThreatCommandKeys>()?.op else {
        return Err(Problem::at(table.span, "a `threat` command needs `op`"));
    };
    let (needed, optional) = op.keys();
    if let Some(key) = needed.iter().find(|key| table.get(key).is_none()) {
        return Err(Problem::at(table.span, format!("this `op` needs the key `{key}`")));
    }
    let allowed = [&["op", "instance"], needed, optional].concat();
    match table.entries().iter().find(|entry| !allowed.contains(&&*entry.key)) {
        Some(entry) => {
            Err(Problem::at(entry.span, format!("this `op` takes no `{}`, only `{}`", entry.key, allowed.join("`, `"))))
        }
        None => Ok(()),
    }
}

fn incompleteness(command: &Command) -> Option<&'static str> {
    match command {
        Command::Move { agent, obstacle, .. } if agent.is_some() == obstacle.is_some() => {
            Some("`move` needs either an `agent` or an `obstacle`")
        }
        Command::Set { agent, obstacle, .. } if agent.is_some() == obstacle.is_some() => {
            Some("`set` needs either an `agent` or an `obstacle`")
        }
        Command::Set { obstacle: Some(_), density: None, .. } => Some("setting an obstacle needs `density`"),
        Command::Set { agent: Some(_), density: Some(_), .. } => Some("only an obstacle has a `density`"),
        Command::Value { value, .. } if !value.is_finite() => Some("a `value` must be finite"),
        Command::Value { name, .. } if [HEALTH, RELOAD].contains(&&***name) => {
            Some("`health` and `reload` are the world's own values: use `hit` or `heal`, or another name")
        }
        Command::Noise { agent: None, position: None, .. } => Some("`noise` needs an `agent` or a `position`"),
        Command::Point { direction: Some(_), position: Some(_), .. } => {
            Some("`point` takes a `direction` or a `position`, not both")
        }
        Command::Turn { facing: None, aim: None, .. } => Some("`turn` needs `facing` or `aim`"),
        Command::Cursor { op: CursorOp::Open, reach: None, .. } => Some("opening a cursor needs `reach`"),
        Command::Cursor { op, reach, filter, .. } if *op != CursorOp::Open && (reach.is_some() || filter.is_some()) => {
            Some("only `op = \"open\"` takes `reach` and `filter`")
        }
        _ => None,
    }
}
