//! Laying an agent's own keys over `[defaults]`.

use crate::document::{Entry, Node, Value};
use crate::keys::obstacle::ShapeKeys;

const MOTIONS: [&str; 2] = ["path", "velocity"];

/// `own` with the keys of `defaults` that it lacks. Tables are merged one level deep, and `false` removes a default.
pub(super) fn merged(defaults: &Node, own: Node) -> Node {
    merge(defaults, own, true)
}

fn merge(defaults: &Node, mut own: Node, is_top: bool) -> Node {
    let Value::Table(entries) = &mut own.value else { return own };
    let gives = |keys: &[&str]| entries.iter().any(|entry| keys.contains(&&*entry.key) && !entry.node.is_false());
    // One shape or motion of its own replaces the default one, whatever its kind.
    let replaced: [&[&str]; 3] = [
        if gives(&ShapeKeys::KINDS) { &ShapeKeys::KINDS } else { &[] },
        if gives(&ShapeKeys::KINDS) && !gives(&["mesh"]) { &ShapeKeys::MESH_OPTIONS } else { &[] },
        if gives(&MOTIONS) { &MOTIONS } else { &[] },
    ];
    for default in defaults.entries() {
        match entries.iter().position(|entry| entry.key == default.key) {
            Some(index) if entries[index].node.is_false() && !matches!(default.node.value, Value::Bool(_)) => {
                entries.remove(index);
            }
            Some(index) if is_top => {
                let Entry { key, span, node } = entries.remove(index);
                entries.insert(index, Entry { key, span, node: merge(&default.node, node, false) });
            }
            None if !replaced.iter().any(|keys| keys.contains(&&*default.key)) => entries.push(default.clone()),
            _ => {}
        }
    }
    own
}
