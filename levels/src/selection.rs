//! Choosing a level's nodes by patterns.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown_files::{FileError, spelling};
use wildmatch::WildMatch;

use crate::{Level, Material, limits};

/// The part that a chosen node belongs to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Choice {
    /// The node that a pattern matched: the chosen one itself, or one above it.
    node: u32,
    pub(crate) material: Material,
    pub(crate) name: Arc<str>,
}

impl Level {
    /// Refuses a pattern that matches no node, and suggests the nearest name.
    ///
    /// Such a pattern is an error so that a renamed node cannot turn into a wall unnoticed.
    pub fn check_pattern(&self, pattern: &str) -> Result<(), FileError> {
        let is_matched = self.matches(pattern).next().is_some();
        let unknown = || FileError::new(self.path(), spelling::unknown("node", pattern, self.distinct_names()));
        is_matched.then_some(()).ok_or_else(unknown)
    }

    fn distinct_names(&self) -> std::collections::BTreeSet<&str> {
        self.node_names().collect()
    }

    /// Each node that matches, with the name that a part made from it has.
    fn matches(&self, pattern: &str) -> impl Iterator<Item = (u32, &Arc<str>)> {
        let (matcher, is_map) = (WildMatch::new_case_insensitive(&pattern.to_lowercase()), self.is_map());
        self.nodes.iter().zip(0..).filter_map(move |(node, index)| {
            let matched = node.names().find(|name| matcher.matches(name))?;
            // An entity keeps its own name when it is chosen by its class.
            Some((index, if is_map { &node.name } else { matched }))
        })
    }

    pub(crate) fn choose(&self, patterns: &[(String, Material)]) -> Result<BTreeMap<u32, Choice>, FileError> {
        if patterns.len() > limits::PATTERNS {
            return Err(FileError::new(self.path(), format!("more patterns than the limit of {}", limits::PATTERNS)));
        }
        let mut chosen = BTreeMap::new();
        for (pattern, material) in patterns {
            self.check_pattern(pattern)?;
            for (node, name) in self.matches(pattern) {
                chosen.entry(node).or_insert_with(|| Choice { node, material: *material, name: name.clone() });
            }
        }
        for (node, index) in self.nodes.iter().zip(0..) {
            let Some((parent, above)) = node.parent.and_then(|parent| Some((parent, chosen.get(&parent)?))) else {
                continue;
            };
            if chosen.get(&index).is_some_and(|own| own.material != above.material) {
                continue;
            }
            // The leaves of one door are one door, even if each has a name that matches. A layer holds separate doors.
            let is_separate =
                above.material == Material::Door && self.nodes[parent as usize].is_layer && node.triangles.is_empty();
            let choice =
                if is_separate { Choice { node: index, name: node.name.clone(), ..*above } } else { above.clone() };
            chosen.insert(index, choice);
        }
        Ok(chosen)
    }
}
