//! The reasons behind events, for the log.

use hulldown_core::Event;
use hulldown_handler::Role;
use serde::{Deserialize, Serialize};

use super::Frame;

/// What lay behind an event: why an agent got its role, or how a stare stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Remark {
    /// The event's place among those of its frame.
    pub event: usize,
    /// In a few words.
    pub brief: String,
    /// In full, if there is more to say.
    pub full: Option<String>,
}

pub(super) fn remarks(frame: &Frame) -> Vec<Remark> {
    let remark = |(index, event): (usize, &Event)| {
        let (brief, full) = match event {
            Event::RoleChanged { agent, role: Some(name), .. } => {
                role_words(frame.agent(*agent)?.role.as_deref().filter(|role| role.name() == &**name)?)
            }
            Event::StareLevel { agent, .. } | Event::StareCompleted { agent, .. } => {
                let stare = frame.agent(*agent)?.stare.as_ref()?;
                let (held, threshold) = (stare.held_for().as_secs_f32(), stare.threshold().as_secs_f32());
                (format!("{:.0}° off, timer {held:.1} s, next at {threshold:.1} s", stare.angle_degrees()?), None)
            }
            _ => return None,
        };
        Some(Remark { event: index, brief, full })
    };
    frame.events.iter().enumerate().filter_map(remark).collect()
}

fn role_words(role: &Role) -> (String, Option<String>) {
    let (contenders, rank) = (role.contenders(), role.rank());
    let brief = match role.free_slots() {
        Some(free) if contenders > free && role.distance().is_none() => format!("its turn, of {contenders}"),
        Some(free) if contenders > free => format!("among the {free} nearest of {contenders}"),
        Some(_) => "a slot was free".to_owned(),
        None if rank > 0 => "no higher slot was free".to_owned(),
        None => "the role has no limit".to_owned(),
    };
    let distance = role.distance().map(|distance| format!(", {distance:.1} m from the target")).unwrap_or_default();
    let slots = role.free_slots().map_or("no limit on slots".to_owned(), |free| format!("{free} free"));
    let when = if role.came_in_round() { "in a round" } else { "between rounds" };
    let full = format!("{brief}: rank {}, {contenders} in the running, {slots}{distance}, dealt {when}", rank + 1);
    (brief, Some(full))
}
