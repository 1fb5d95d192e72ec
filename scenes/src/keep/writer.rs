//! The text of a kept scene, as it is gathered.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use hulldown::declared::Value;
use hulldown::rapier3d::glamx::{EulerRot, Quat};
use hulldown::{AgentId, Field, Frame, Vec3};

/// Ticks count as even while none is further than this share of one from its place.
const EVEN: f64 = 0.02;

pub(super) struct Writer<'a> {
    pub frames: &'a [&'a Frame],
    rate: f64,
    /// What the names of its mesh files start with.
    pub stem: String,
    /// Each file's name and text.
    pub meshes: BTreeMap<String, String>,
    /// The scene's own name for each agent.
    pub names: BTreeMap<AgentId, String>,
    /// The agents whose targets are given by commands, since their selectors are not to be had.
    pub commanded: BTreeSet<AgentId>,
    pub omissions: BTreeSet<String>,
    /// Each list, with a name in small letters.
    taken: BTreeSet<(&'static str, String)>,
    tables: String,
    /// Each with its tick.
    script: Vec<(u64, String)>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(frames: &'a [&'a Frame], path: &Path) -> Result<Self, &'static str> {
        let [first, .., last] = frames else { return Err("a test needs two frames at least") };
        if last.time <= first.time || frames.windows(2).any(|pair| pair[1].tick <= pair[0].tick) {
            return Err("the frames do not go forward in time");
        }
        let rate = (last.tick - first.tick) as f64 / (last.time - first.time).as_secs_f64();
        let rate = if (rate - rate.round()).abs() < 0.01 && rate >= 1.0 { rate.round() } else { rate };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (meshes, names, commanded, omissions, taken, tables, script) = Default::default();
        let mut writer = Self { frames, rate, stem, meshes, names, commanded, omissions, taken, tables, script };
        let is_off = |frame: &&Frame| {
            let ticks = frame.time.saturating_sub(first.time).as_secs_f64() * rate;
            (ticks - (frame.tick - first.tick) as f64).abs() > EVEN
        };
        if frames.iter().any(is_off) {
            writer.omit("The game's ticks were of different lengths, and the scene's are all alike.");
        }
        let skipped = last.tick - first.tick + 1 - frames.len() as u64;
        if skipped > 0 {
            writer.omit(format!("{skipped} ticks never reached the viewer. Agents go straight through them."));
        }
        Ok(writer)
    }

    /// The scene's tick for a frame.
    pub(super) fn tick(&self, frame: &Frame) -> u64 {
        frame.tick - self.frames[0].tick
    }

    /// The `at` of a tick.
    pub(super) fn seconds(&self, tick: u64) -> f64 {
        (tick as f64 / self.rate * 1e7).round() / 1e7
    }

    pub(super) fn omit(&mut self, what: impl Into<String>) {
        self.omissions.insert(what.into());
    }

    /// `wanted`, with a number after it if another entry of that list has that name.
    pub(super) fn free_name(&mut self, list: &'static str, wanted: &str) -> String {
        let wanted: String =
            Some(wanted.trim()).filter(|it| !it.is_empty()).unwrap_or(list).chars().take(100).collect();
        let mut names = std::iter::once(wanted.clone()).chain((2..).map(|number| format!("{wanted} {number}")));
        names.find(|name| self.taken.insert((list, name.to_lowercase()))).unwrap_or(wanted)
    }

    /// An agent's name in quotes.
    pub(super) fn name(&self, agent: AgentId) -> Option<String> {
        self.names.get(&agent).map(|name| quoted(name))
    }

    /// Adds an entry of a list, from its lines.
    pub(super) fn table(&mut self, list: &str, lines: &[String]) {
        self.tables += &format!("\n[[{list}]]\n{}\n", lines.join("\n"));
    }

    pub(super) fn command(&mut self, tick: u64, verb: &str, keys: String) {
        self.script.push((tick, format!("at = {}, do = \"{verb}\", {keys}", self.seconds(tick))));
    }

    pub(super) fn head(&self) -> String {
        let (last, ambient) = (self.tick(self.frames[self.frames.len() - 1]), self.frames[0].lighting.ambient);
        format!("tick_rate = {}\nduration = {}\nambient = {}\n", self.rate, self.seconds(last), number(ambient))
    }

    pub(super) fn body(&mut self) -> String {
        self.script.sort_by_key(|&(tick, _)| tick);
        list("script", &Vec::from_iter(self.script.iter().map(|(_, keys)| keys.clone()))) + &self.tables
    }
}

/// A list of tables, each on one line.
pub(super) fn list(key: &str, entries: &[String]) -> String {
    let lines: String = entries.iter().map(|keys| format!("  {{ {keys} }},\n")).collect();
    if entries.is_empty() { String::new() } else { format!("\n{key} = [\n{lines}]\n") }
}

pub(super) fn quoted(text: &str) -> String {
    Field::from(text).to_string()
}

/// With every digit, since a sight may end a hair short of its target.
pub(super) fn number(number: f32) -> String {
    if number == f32::MAX { "inf".to_owned() } else { format!("{:?}", number + 0.0) }
}

pub(super) fn point(point: Vec3) -> String {
    format!("[{}]", point.to_array().map(number).join(", "))
}

/// As degrees about X, then Y, then Z.
pub(super) fn rotation(rotation: Quat) -> String {
    #[allow(clippy::disallowed_methods, reason = "this writes a file, and decides nothing in a run")]
    let (z, y, x) = rotation.as_dquat().normalize().to_euler(EulerRot::ZYX);
    format!("[{}]", [x, y, z].map(|angle| number(angle.to_degrees() as f32)).join(", "))
}

/// Each entry of a table of settings, as `key = value`.
pub(super) fn keys(table: &Value) -> Vec<String> {
    let Value::Table(entries) = table else { return Vec::new() };
    entries.iter().map(|(key, value)| format!("{key} = {}", toml(value))).collect()
}

fn toml(value: &Value) -> String {
    match value {
        Value::Absent => false.to_string(),
        Value::Bool(is_on) => is_on.to_string(),
        Value::Number(whole) if whole.fract() == 0.0 && whole.abs() < 1e15 => whole.to_string(),
        Value::Number(single) if f64::from(*single as f32) == *single => number(*single as f32),
        Value::Number(double) => double.to_string(),
        Value::Point(place) => point(*place),
        Value::Text(text) => quoted(text),
        Value::List(items) => format!("[{}]", items.iter().map(toml).collect::<Vec<_>>().join(", ")),
        Value::Map(entries) => {
            let entry = |(name, value): &(std::sync::Arc<str>, Value)| format!("{} = {}", quoted(name), toml(value));
            format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        Value::Table(entries) if entries.is_empty() => "{}".to_owned(),
        Value::Table(_) => format!("{{ {} }}", keys(value).join(", ")),
    }
}
