//! Knowing each thing again in the next version of a scene, however that came about.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use toml_edit::TableLike;

use super::list::List;
use super::text::{self, entries_of};
use super::things::{Thing, ThingId, things};
use crate::Scene;

/// An entry's values by key, without white space round them.
type Keys = BTreeMap<String, String>;

/// The things of a scene, which keep their ids from version to version.
#[derive(Clone, Debug)]
pub(crate) struct Things {
    scene: Scene,
    pub(crate) all: Vec<Thing>,
    next_id: usize,
}

impl Things {
    pub(crate) fn new(scene: &Scene) -> Self {
        let all = things(scene);
        Self { scene: scene.clone(), next_id: all.len(), all }
    }

    /// Goes on to another version. A thing that cannot be told for certain gets a new id, and never that of another.
    pub(crate) fn follow(&mut self, scene: &Scene) {
        let ids: HashMap<_, _> = self.all.iter().map(|thing| ((thing.list, thing.entry), thing.id)).collect();
        let earlier = (scene.text() != self.scene.text()).then(|| {
            let [old, new] = [&self.scene, scene].map(entries);
            HashMap::from(List::ALL.map(|list| (list, earlier_places(&old[&list], &new[&list]))))
        });
        self.all = things(scene);
        self.scene = scene.clone();
        for thing in &mut self.all {
            let place = match &earlier {
                Some(earlier) => earlier[&thing.list].get(thing.entry).copied().flatten(),
                None => Some(thing.entry),
            };
            thing.id = place.and_then(|place| ids.get(&(thing.list, place)).copied()).unwrap_or_else(|| {
                self.next_id += 1;
                ThingId(self.next_id - 1)
            });
        }
    }
}

fn entries(scene: &Scene) -> HashMap<List, Vec<Keys>> {
    let keys = |entry: &dyn TableLike| -> Keys {
        let pair = |(key, item): (&str, &toml_edit::Item)| {
            let value = item.clone().into_value().ok()?;
            // Turning an obstacle replaces its `rotation` by a `yaw`, which is one change.
            let key = if key == "rotation" { "yaw" } else { key };
            Some((
                key.to_owned(),
                value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), str::to_owned),
            ))
        };
        entry.iter().filter_map(pair).collect()
    };
    let mut document = text::parse(scene.text()).unwrap_or_default();
    List::ALL.map(|list| (list, entries_of(&mut document, list.key()).iter().map(|it| keys(&**it)).collect())).into()
}

/// For each new entry, its place among the old ones.
fn earlier_places(old: &[Keys], new: &[Keys]) -> Vec<Option<usize>> {
    // If none has come or gone, equal entries are told apart by their places.
    let has_stayed = |place: &usize| old.len() == new.len() && old[*place] == new[*place];
    let mut places = Vec::from_iter((0..new.len()).map(|place| Some(place).filter(has_stayed)));
    let mut left: BTreeSet<usize> = (0..old.len()).filter(|place| !has_stayed(place)).collect();

    let mut by_keys: HashMap<&Keys, VecDeque<usize>> = HashMap::new();
    for &place in &left {
        by_keys.entry(&old[place]).or_default().push_back(place);
    }
    for (keys, place) in new.iter().zip(&mut places).filter(|(_, place)| place.is_none()) {
        *place = by_keys.get_mut(keys).and_then(VecDeque::pop_front).filter(|place| left.remove(place));
    }

    let (old_names, new_names) = (unique_names(old), unique_names(new));
    for (name, &place) in &new_names {
        if let Some(place) = place.filter(|&place| places[place].is_none()) {
            places[place] = old_names.get(name).copied().flatten().filter(|place| left.remove(place));
        }
    }

    // The one entry that is left over has been moved, turned or named, if only one of its keys differs.
    let unknown = Vec::from_iter((0..new.len()).filter(|&place| places[place].is_none()));
    if let (&[before], &[after]) = (&Vec::from_iter(left)[..], &unknown[..]) {
        let keys: BTreeSet<&String> = old[before].keys().chain(new[after].keys()).collect();
        let changed = keys.into_iter().filter(|&key| old[before].get(key) != new[after].get(key));
        places[after] = (changed.count() <= 1).then_some(before);
    }
    places
}

/// The place of the entry with each name; `None` if several have it.
fn unique_names(entries: &[Keys]) -> BTreeMap<&str, Option<usize>> {
    let mut names = BTreeMap::new();
    for (place, keys) in entries.iter().enumerate() {
        if let Some(name) = keys.get("name") {
            names.entry(name.as_str()).and_modify(|only| *only = None).or_insert(Some(place));
        }
    }
    names
}
