//! Every setting of a thing with its value, from the declarations, for a window to make controls of.

use std::ops::RangeInclusive;
use std::sync::Arc;

use hulldown::declared::{Declared, Key, Kind, Settable, Table, Unit, Value};
use hulldown::{Agent, Field, Vec3};

use super::command::{Edit, Item};
use super::list::List;
use super::text;
use super::things::Thing;
use crate::Scene;

/// One setting, as an editor shows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Control {
    /// Its dotted key in files.
    pub path: String,
    /// What it is called on screen.
    pub label: String,
    /// What it means.
    pub doc: &'static str,
    /// What it is now, and how that is changed.
    pub input: Input,
    /// If it has a switch, the TOML that turns it on. `false` turns it off.
    pub switched_on: Option<String>,
    /// Whether the command `set` can change it.
    pub is_scriptable: bool,
    /// For a setting of one of an agent's mounts, sensors or probes: that whole list as TOML.
    list: Option<Arc<str>>,
}

/// The value of a [`Control`], in the form that suits it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// It is switched off.
    Off,
    /// It is a table, whose settings follow as controls of their own.
    Table,
    /// True or false.
    Bool(bool),
    /// A number, or a time in seconds.
    Number {
        /// What it is now.
        value: f64,
        /// A useful range for a slider. The setting may allow more.
        range: RangeInclusive<f64>,
        /// What is written after it, such as " m".
        unit: &'static str,
        /// Whether it takes whole numbers only.
        is_whole: bool,
    },
    /// Three coordinates.
    Point(Vec3),
    /// One word, and those that it could be.
    Word(String, &'static [&'static str]),
    /// Anything else, as TOML.
    Toml(String),
}

impl Input {
    /// The value as a file would write it.
    pub fn to_toml(&self) -> String {
        match self {
            Self::Off => toml_of(&Value::Absent),
            Self::Table => toml_of(&Value::Table(Vec::new())),
            Self::Bool(is_on) => is_on.to_string(),
            Self::Number { value, .. } => toml_of(&Value::Number(*value)),
            Self::Point(point) => toml_of(&Value::Point(*point)),
            Self::Word(word, _) => Field::from(&**word).to_string(),
            Self::Toml(text) => text.clone(),
        }
    }
}

impl Control {
    /// The settings of a thing, or with `None` of the scene. Those of a table follow its switch, if that is on. Give
    /// `now` to show what an agent has at some time in place of what it starts with.
    pub fn all(scene: &Scene, thing: Option<&Thing>, now: Option<&Agent>) -> Vec<Self> {
        controls(scene, thing, now)
    }

    /// The settings of an agent that is in no scene, as a running game has them.
    pub fn of_agent(settings: &Agent) -> Vec<Self> {
        let team = settings.profile.team.map_or(Value::Absent, |team| Value::Number(team.into()));
        let kind = Kind::Optional(Box::new(Kind::Whole(254)));
        let mut all = vec![Self::new("team", "Its side.", kind, Key::plain().slider_end(8.0), team)];
        add_all(settings, "", &mut all);
        all.sort_by_key(|control| !matches!(control.path.split('.').next(), Some("team" | "sight")));
        all.iter_mut().for_each(|control| control.is_scriptable = true);
        all
    }

    /// An agent's settings as they would be if this number or point had the value of `input`.
    pub fn preview(&self, mut agent: Agent, input: &Input) -> Option<Agent> {
        let mut values = agent.to_value();
        let place = self.path.split('.').try_fold(&mut values, |values, key| match values {
            Value::Table(entries) => entries.iter_mut().find(|(own, _)| *own == key).map(|(_, value)| value),
            Value::List(items) => items.get_mut(key.parse::<usize>().ok()?.checked_sub(1)?),
            _ => None,
        });
        *place? = match *input {
            Input::Number { value, .. } => Value::Number(value),
            Input::Point(point) => Value::Point(point),
            _ => return None,
        };
        agent.set_value(&values);
        Some(agent)
    }

    /// The key and the value by which the command `set` gives this setting the value `toml`. A list is always set whole.
    pub fn written(&self, toml: &str) -> (String, String) {
        let whole = |list: &str| {
            let (key, _) = self.path.split_once('.')?;
            let document = text::parse(&text::set(&format!("{key} = {list}"), &self.path, toml).ok()?).ok()?;
            Some((key.to_owned(), document.get(key)?.to_string().trim().to_owned()))
        };
        self.list.as_deref().and_then(whole).unwrap_or_else(|| (self.path.clone(), toml.to_owned()))
    }

    /// The edit that gives this setting of an entry the value `toml`. An agent that inherits a list gets a copy of its own.
    pub fn edit(&self, scene: &Scene, item: Item, toml: &str) -> Edit {
        let in_place = Edit::set(Some(item.clone()), &self.path, toml);
        if self.list.is_none() || in_place.apply(&scene.source().text).is_ok() {
            return in_place;
        }
        let (key, whole) = self.written(toml);
        Edit::set(Some(item), &key, whole)
    }

    fn new(path: &str, doc: &'static str, kind: Kind, key: Key, value: Value) -> Self {
        let words = path.replace(['_', '.'], " ");
        let label = key.label.map_or_else(|| words[..1].to_uppercase() + &words[1..], str::to_owned);
        let (range, unit) = slider(&key, value.number());
        let (kind, first) = match &kind {
            Kind::Optional(inner) => match **inner {
                Kind::Table(_) => (&**inner, Some(Value::Table(Vec::new()))),
                Kind::Number => (&**inner, Some(Value::Number((range.end() / 4.0).max(key.low)))),
                Kind::Whole(_) => (&**inner, Some(Value::Number(1.0))),
                _ => (&kind, None),
            },
            _ => (&kind, None),
        };
        let input = match (kind, &value) {
            (_, Value::Absent) if first.is_some() => Input::Off,
            (Kind::Table(_), _) => Input::Table,
            (Kind::Bool, &Value::Bool(is_on)) => Input::Bool(is_on),
            (Kind::Number | Kind::Whole(_), &Value::Number(number)) => {
                let value = if number < Key::FINITE { number } else { f64::INFINITY };
                Input::Number { value, range, unit, is_whole: matches!(kind, Kind::Whole(_)) }
            }
            (Kind::Point, &Value::Point(point)) => Input::Point(point),
            (Kind::Word(words), Value::Text(word)) => Input::Word(word.to_string(), words),
            _ => Input::Toml(toml_of(&value)),
        };
        Self {
            path: path.into(),
            label,
            doc,
            input,
            switched_on: first.as_ref().map(toml_of),
            is_scriptable: false,
            list: None,
        }
    }
}

/// The range of a setting's slider, and its unit.
fn slider(key: &Key, now: Option<f64>) -> (RangeInclusive<f64>, &'static str) {
    let now = now.filter(|&it| it < Key::FINITE);
    let (small, large, unit) = match key.unit {
        Unit::Metres => (5.0, 200.0, " m"),
        Unit::Seconds => (3.0, 30.0, " s"),
        Unit::Degrees => (360.0, 360.0, "°"),
        Unit::None => (4.0, 20.0, ""),
    };
    let usual = if now.is_some_and(|now| now < small / 2.0) { small } else { large };
    let end = key.slider_end.unwrap_or(usual).max(now.unwrap_or(0.0).abs() * 1.5).min(key.high);
    (key.low.max(-end)..=end, unit)
}

fn controls(scene: &Scene, thing: Option<&Thing>, now: Option<&Agent>) -> Vec<Control> {
    let (definition, mut out) = (scene.definition(), Vec::new());
    let number = |path, doc, key, value: f32| Control::new(path, doc, Kind::Number, key, value.to_value());
    let Some(thing) = thing else {
        let (duration, ambient) = (scene.duration().as_secs_f32(), definition.scenery.ambient);
        return vec![
            number("duration", "The time of the last tick.", Key::seconds().slider_end(300.0), duration),
            number("ambient", "The light that is everywhere. At 1, no lamp makes a difference.", Key::share(), ambient),
        ];
    };
    match thing.list {
        List::Light => add_all(&definition.scenery.lights[thing.index], "", &mut out),
        List::Clue => add_all(&definition.scenery.listed_clues[thing.index], "", &mut out),
        List::Agent => {
            let agent = &definition.agents[thing.index];
            let settings = now.cloned().unwrap_or_else(|| agent.agent());
            out = Control::of_agent(&settings);
            out.push(number("health", "Its health at first.", Key::plain().slider_end(500.0), agent.health().greatest));
            agent.character().into_iter().for_each(|it| add_all(it, "character.", &mut out));
            if let Some(vehicle) = agent.vehicle() {
                add_all(vehicle, "chassis.", &mut out);
                add_all(&vehicle.gun, "gun.", &mut out);
                add_all(&vehicle.crew, "", &mut out);
            }
        }
        List::Obstacle => {
            let obstacle = &definition.obstacles[thing.index];
            let (shape, size) = (obstacle.shape.as_ref(), Key::metres().within(0.01, Key::FINITE).slider_end(20.0));
            let (settings, optional) = (&obstacle.settings, || Kind::Optional(Box::new(Kind::Number)));
            out.push(Control::new(
                "position",
                "Where its origin is.",
                Kind::Point,
                Key::metres(),
                Value::Point(thing.position),
            ));
            let cuboid = shape.and_then(|shape| shape.as_cuboid()).map(|it| Value::Point(it.half_extents * 2.0));
            out.extend(cuboid.map(|value| Control::new("box", "Its full size.", Kind::Point, size, value)));
            out.extend(
                shape.and_then(|shape| shape.as_ball()).map(|it| number("ball", "Its radius.", size, it.radius)),
            );
            out.push(Control::new(
                "solid",
                "Whether it stops bodies and shells.",
                Kind::Bool,
                Key::plain(),
                Value::Bool(obstacle.solid),
            ));
            let blocks = Value::Bool(settings.blocks_sight.unwrap_or(true));
            out.push(Control::new(
                "blocks_sight",
                "Whether it hides what is behind it.",
                Kind::Bool,
                Key::plain(),
                blocks,
            ));
            out.push(Control::new(
                "stops_shots",
                "Whether shots end at it.",
                Kind::Bool,
                Key::plain(),
                Value::Bool(settings.stops_shots),
            ));
            out.push(Control::new(
                "density",
                "How much each metre of it dims sight.",
                optional(),
                Key::plain().slider_end(5.0),
                settings.density.to_value(),
            ));
            out.push(Control::new(
                "muffle",
                "What it leaves of a listener's range.",
                optional(),
                Key::share(),
                settings.muffle.to_value(),
            ));
            let state = obstacle.door.map(|door| Value::Text(format!("{:?}", door.value).to_lowercase().into()));
            out.extend(state.map(|it| {
                Control::new("door", "Its state at first.", Kind::Word(&["open", "shut", "locked"]), Key::plain(), it)
            }));
        }
    }
    out
}

fn add_all<T: Declared>(settings: &T, prefix: &str, out: &mut Vec<Control>) {
    add_table(T::table(), &settings.to_value(), prefix, out);
}

fn add_table(table: &Table, values: &Value, prefix: &str, out: &mut Vec<Control>) {
    for setting in &table.settings {
        let (path, value) =
            (format!("{prefix}{}", setting.name), values.get(setting.name).cloned().unwrap_or(Value::Absent));
        out.push(Control::new(&path, setting.doc, setting.kind.clone(), setting.key, value.clone()));
        if let Some(part) = setting.kind.table().filter(|_| value != Value::Absent) {
            add_table(part, &value, &format!("{path}."), out);
        }
        if let Kind::List(entry) = &setting.kind
            && let Some(part) = entry.table().filter(|_| text::NAMED_LISTS.contains(&&*path))
        {
            add_entries(part, value.items(), &path, out);
        }
    }
}

/// A control for each setting of each entry of a list such as `sensors`. Each is labelled with its entry's name.
fn add_entries(table: &Table, entries: &[Value], list: &str, out: &mut Vec<Control>) {
    // A receiver has another default range, so that key is always written.
    let is_given = |(key, value): &&(&str, Value)| *key == "range" || table.default_of(key) != Some(value);
    let short = |entry: &Value| match entry {
        Value::Table(keys) => Value::Table(keys.iter().filter(is_given).cloned().collect()),
        other => other.clone(),
    };
    let whole: Arc<str> = toml_of(&Value::List(entries.iter().map(short).collect())).into();
    for (entry, number) in entries.iter().zip(1..) {
        let (first, prefix) = (out.len(), format!("{list}.{number}."));
        add_table(table, entry, &prefix, out);
        let Some(Value::Text(name)) = entry.get("name") else { continue };
        for control in &mut out[first..] {
            control.label = format!("{name}: {}", control.path[prefix.len()..].replace(['_', '.'], " "));
            control.list = Some(whole.clone());
        }
    }
}

/// A value as a file would write it.
fn toml_of(value: &Value) -> String {
    match value {
        Value::Absent => false.to_string(),
        Value::Bool(on) => on.to_string(),
        Value::Number(number) => Field::from(*number as f32).to_string(),
        Value::Point(point) => Field::from(*point).to_string(),
        Value::Text(text) => Field::Text(text.clone()).to_string(),
        Value::List(items) => format!("[{}]", items.iter().map(toml_of).collect::<Vec<_>>().join(", ")),
        Value::Map(entries) => {
            let entry =
                |(name, value): &(_, Value)| format!("{} = {}", Field::Text(Clone::clone(name)), toml_of(value));
            format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        Value::Table(entries) if entries.is_empty() => "{}".to_owned(),
        Value::Table(entries) => {
            let entries: Vec<_> = entries.iter().map(|(key, value)| format!("{key} = {}", toml_of(value))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
    }
}
