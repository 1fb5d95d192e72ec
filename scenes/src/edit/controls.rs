//! Every setting of a thing with its value, from the declarations, for a window to make controls of.

use hulldown::internal::{Declared, Key, Kind, Settable, Table, Value};
use hulldown::{Agent, Field};

use super::command::List;
use super::things::Thing;
use crate::Scene;

/// One setting.
#[derive(Clone, Debug)]
pub struct Control {
    /// Its dotted key in files.
    pub path: String,
    /// What it means.
    pub doc: &'static str,
    /// The form of its value.
    pub kind: Kind,
    /// Its unit and range.
    pub key: Key,
    /// What it is now.
    pub value: Value,
    /// Whether the command `set` can change it.
    pub is_scriptable: bool,
}

/// The settings of a thing, or with `None` of the scene. Those of a part follow its switch, if that is on. `now` is
/// what an agent has at the time that is shown.
pub fn controls(scene: &Scene, thing: Option<&Thing>, now: Option<&Agent>) -> Vec<Control> {
    let (definition, mut out) = (scene.definition(), Vec::new());
    let own =
        |path: &str, doc, kind, key, value| Control { path: path.into(), doc, kind, key, value, is_scriptable: false };
    let number = |path, doc, key, value: f32| own(path, doc, Kind::Number, key, value.to_value());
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
            let team = settings.profile.team.map_or(Value::Absent, |team| Value::Number(team.into()));
            out.push(own(
                "team",
                "Its side.",
                Kind::Optional(Box::new(Kind::Whole(254))),
                Key::plain().slider_end(8.0),
                team,
            ));
            add_all(&settings, "", &mut out);
            out.sort_by_key(|control| !matches!(control.path.split('.').next(), Some("team" | "sight")));
            out.iter_mut().for_each(|control| control.is_scriptable = true);
            out.push(number("health", "Its health at first.", Key::plain().slider_end(500.0), agent.health()));
            agent.mobility.on_foot.iter().for_each(|it| add_all(&it.assignment.character, "character.", &mut out));
            if let Some(briefing) = &agent.mobility.briefing {
                add_all(&briefing.vehicle, "chassis.", &mut out);
                add_all(&briefing.vehicle.gun, "gun.", &mut out);
                add_all(briefing, "", &mut out);
            }
        }
        List::Obstacle => {
            let obstacle = &definition.obstacles[thing.index];
            let (shape, size) = (obstacle.shape.as_ref(), Key::metres().within(0.01, Key::FINITE).slider_end(20.0));
            let (settings, optional) = (&obstacle.settings, || Kind::Optional(Box::new(Kind::Number)));
            out.push(own("position", "Where its origin is.", Kind::Point, Key::metres(), Value::Point(thing.position)));
            let cuboid = shape.and_then(|shape| shape.as_cuboid()).map(|it| Value::Point(it.half_extents * 2.0));
            out.extend(cuboid.map(|value| own("box", "Its full size.", Kind::Point, size, value)));
            out.extend(
                shape.and_then(|shape| shape.as_ball()).map(|it| number("ball", "Its radius.", size, it.radius)),
            );
            out.push(own(
                "solid",
                "Whether it stops bodies and shells.",
                Kind::Bool,
                Key::plain(),
                Value::Bool(obstacle.solid),
            ));
            let blocks = Value::Bool(settings.blocks_sight.unwrap_or(true));
            out.push(own("blocks_sight", "Whether it hides what is behind it.", Kind::Bool, Key::plain(), blocks));
            out.push(own(
                "density",
                "How much each metre of it dims sight.",
                optional(),
                Key::plain().slider_end(5.0),
                settings.density.to_value(),
            ));
            out.push(own(
                "muffle",
                "What it leaves of a listener's range.",
                optional(),
                Key::share(),
                settings.muffle.to_value(),
            ));
            let state = obstacle.door.map(|door| Value::Text(format!("{:?}", door.value).to_lowercase().into()));
            out.extend(state.map(|it| {
                own("door", "Its state at first.", Kind::Word(&["open", "shut", "locked"]), Key::plain(), it)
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
        let (doc, kind, key) = (setting.doc, setting.kind.clone(), setting.key);
        out.push(Control { path: path.clone(), doc, kind, key, value: value.clone(), is_scriptable: false });
        if let Some(part) = setting.kind.table().filter(|_| value != Value::Absent) {
            add_table(part, &value, &format!("{path}."), out);
        }
    }
}

/// A value as a file would write it.
pub fn toml_of(value: &Value) -> String {
    match value {
        Value::Absent => false.to_string(),
        Value::Bool(on) => on.to_string(),
        Value::Number(number) => Field::from(*number as f32).to_string(),
        Value::Point(point) => Field::from(*point).to_string(),
        Value::Text(text) => Field::Text(text.clone()).to_string(),
        Value::List(items) => format!("[{}]", items.iter().map(toml_of).collect::<Vec<_>>().join(", ")),
        Value::Table(entries) if entries.is_empty() => "{}".to_owned(),
        Value::Table(entries) => {
            let entries: Vec<_> = entries.iter().map(|(key, value)| format!("{key} = {}", toml_of(value))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
    }
}
