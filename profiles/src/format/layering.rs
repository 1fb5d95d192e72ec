//! Laying an agent's own keys over those of its kind, and those over `[defaults]`.

use std::borrow::Cow;

use crate::format::document::{Entry, Node, Value};
use crate::format::keys::shape::ShapeKeys;
use crate::format::keys::task;

const MOTIONS: [&str; 2] = ["path", "velocity"];

/// A key that layering adds to a `sight` whose `range` was laid over inherited zones. It holds the range that the zones
/// came with, or no number if that is the range of the agent's brain.
pub(super) const RANGE_OF_ZONES: &str = "range of the zones";

/// `own` with the keys of `defaults` that it lacks. Tables are merged one level deep, and `false` removes a default.
pub fn merged(defaults: &Node, own: Node) -> Node {
    merge(defaults, own, true, false)
}

/// The same, but a `false` that removes a key stays, to remove it also from whatever this is laid over next.
pub fn extended(base: &Node, own: Node) -> Node {
    merge(base, own, true, true)
}

/// Drops what [`extended`] has kept, once there is nothing more to lay the table over.
pub fn drop_removals(table: &mut Node) {
    if let Value::Table(entries) = &mut table.value {
        entries.retain(|entry| !matches!(entry.node.value, Value::Removed));
        entries.iter_mut().for_each(|entry| drop_removals(&mut entry.node));
    }
}

fn merge(defaults: &Node, mut own: Node, is_top: bool, keeps_false: bool) -> Node {
    let Value::Table(entries) = &mut own.value else { return own };
    let gives = |keys: &[&str]| entries.iter().any(|entry| keys.contains(&&*entry.key) && !entry.node.is_false());
    // One shape or motion of its own replaces the default one, whatever its kind.
    let replaced: [&[&str]; 4] = [
        if gives(&ShapeKeys::KINDS) { &ShapeKeys::KINDS } else { &[] },
        if gives(&ShapeKeys::KINDS) && !gives(&["mesh"]) { &ShapeKeys::MESH_OPTIONS } else { &[] },
        if gives(&MOTIONS) { &MOTIONS } else { &[] },
        if entries.iter().any(|entry| &*entry.key == "zones") { &[RANGE_OF_ZONES] } else { &[] },
    ];
    for default in defaults.entries() {
        match entries.iter().position(|entry| entry.key == default.key) {
            Some(index) if entries[index].node.is_false() && !matches!(default.node.value, Value::Bool(_)) => {
                if keeps_false {
                    entries[index].node.value = Value::Removed;
                } else {
                    entries.remove(index);
                }
            }
            Some(index) if is_top => {
                let Entry { key, span, mut node } = entries.remove(index);
                if &*key == "sight" {
                    note_range_of_zones(&default.node, &mut node);
                }
                let mut base = Cow::Borrowed(&default.node);
                if &*key == "task" && task::KINDS.iter().any(|kind| node.get(kind).is_some()) {
                    // One kind of task replaces another.
                    task::KINDS.iter().for_each(|kind| drop(base.to_mut().take(kind)));
                }
                entries.insert(index, Entry { key, span, node: merge(&base, node, false, keeps_false) });
            }
            None if !replaced.iter().any(|keys| keys.contains(&&*default.key)) => entries.push(default.clone()),
            _ => {}
        }
    }
    own
}

/// Keeps the range that zones were given with, before the `range` of a later layer hides it.
fn note_range_of_zones(base: &Node, own: &mut Node) {
    let is_hidden_now = own.get("range").is_some()
        && own.get("zones").is_none()
        && base.get("zones").is_some()
        && base.get(RANGE_OF_ZONES).is_none();
    if is_hidden_now && let Value::Table(entries) = &mut own.value {
        let node = Node { span: base.span, value: Value::Bool(true) };
        entries.push(Entry { key: RANGE_OF_ZONES.into(), span: base.span, node });
    }
    if let Some((noted, range)) = own.get_mut(RANGE_OF_ZONES).zip(base.get("range"))
        && matches!(noted.value, Value::Bool(_))
    {
        *noted = range.clone();
    }
}
