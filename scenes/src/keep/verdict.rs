//! Running a kept scene, to see which of the game's events it has too.

use std::collections::BTreeMap;

use hulldown::Record;

use super::writer::Writer;
use crate::{Scene, SceneError, Simulation};

const COMPARED: [&str; 8] =
    ["seen", "unseen", "heard", "noticed", "target_found", "target_lost", "target_regained", "awareness_changed"];
/// The fields that tell one such event from another.
const FIELDS: [&str; 5] = ["agent", "target", "reason", "to", "tag"];
/// An event of the scene stands for one of the game if it is within this many seconds of it.
const SLACK: f64 = 0.25;

pub(super) struct Verdict {
    /// The keys of each.
    pub expectations: Vec<String>,
    pub differences: Vec<String>,
}

fn keys_of(record: &Record) -> Option<String> {
    let fields =
        FIELDS.iter().filter_map(|&key| record.text(key).and(record.get(key)).map(|it| format!(", {key} = {it}")));
    COMPARED.contains(&record.event()).then(|| format!("event = \"{}\"{}", record.event(), fields.collect::<String>()))
}

pub(super) fn compare(scene: &Scene, writer: &Writer<'_>) -> Result<Verdict, SceneError> {
    // The first tick of a scene tells of all that the game's agents had sensed long before.
    let first = u64::from(writer.frames[0].tick > 0);
    let (mut simulation, mut own) = (Simulation::new(scene)?, BTreeMap::<String, Vec<Record>>::new());
    while !simulation.is_finished() {
        simulation.step();
        for record in simulation.records().filter(|record| record.tick() >= first) {
            keys_of(&record).into_iter().for_each(|keys| own.entry(keys).or_default().push(record.clone()));
        }
    }
    let (mut expectations, mut differences) = (Vec::new(), Vec::new());
    let name = |agent| writer.names.get(&agent).cloned().unwrap_or_else(|| agent.to_string());
    for frame in writer.frames.iter().filter(|frame| writer.tick(frame) >= first) {
        let (tick, time) = (writer.tick(frame), writer.seconds(writer.tick(frame)));
        for record in frame.events.iter().map(|event| Record::new(event, tick, time, &name)) {
            let Some(keys) = keys_of(&record) else { continue };
            let alike = own.entry(keys.clone()).or_default();
            let nearest = (0..alike.len()).min_by_key(|&place| alike[place].tick().abs_diff(tick));
            match nearest
                .filter(|&place| (alike[place].seconds() - time).abs() <= SLACK)
                .map(|it| alike.remove(it).tick())
            {
                Some(found) if found == tick => expectations.push(format!("{keys}, at = {time}")),
                Some(found) => {
                    let [from, to] = [found.min(tick), found.max(tick)].map(|tick| writer.seconds(tick));
                    expectations.push(format!("{keys}, at = [{from}, {to}]"));
                }
                None => differences.push((tick, format!("At {time:.2} s, only in the game: {record}"))),
            }
        }
    }
    let extra = own.into_values().flatten();
    differences.extend(extra.map(|it| (it.tick(), format!("At {:.2} s, only here: {it}", it.seconds()))));
    differences.sort();
    Ok(Verdict { expectations, differences: differences.into_iter().map(|(_, words)| words).collect() })
}
