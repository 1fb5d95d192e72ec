//! Keeping each command with the entry that it names, while entries come and go.
//!
//! An obstacle or a light without a `name` is called by its number, as in "obstacle 2". Since that number changes when
//! an earlier entry is removed, such an entry is given a name of its own first.

use std::collections::{BTreeSet, HashMap};

use toml_edit::DocumentMut;

use super::list::List;
use super::text::{self, entries_of, word};

/// Removes the entries at the places `doomed`, which rise, with their commands and the lights that they carry.
pub(super) fn remove(document: &mut DocumentMut, list: List, doomed: &[usize]) -> Result<(), String> {
    let is_doomed = |entry: usize| doomed.binary_search(&entry).is_ok();
    let of_doomed =
        |meant: &[Option<usize>]| Vec::from_iter((0..meant.len()).filter(|&it| meant[it].is_some_and(is_doomed)));
    if list == List::Agent {
        let lights = of_doomed(&references(document, list, "light", "carried_by"));
        remove(document, List::Light, &lights)?;
    }
    let commands = references(document, list, "script", list.key());
    let commanded: BTreeSet<usize> = commands.iter().flatten().copied().collect();
    let given = given_names(document, list);
    let mut taken: BTreeSet<String> = given.iter().flatten().map(|name| name.to_lowercase()).collect();
    for (after, before) in (0..given.len()).filter(|&entry| !is_doomed(entry)).enumerate() {
        let Some(number_name) = list.name_by_number(after).filter(|_| after != before && given[before].is_none())
        else {
            continue;
        };
        if commanded.contains(&before) || taken.contains(&number_name) {
            let name = free_name(list.stem(), &taken);
            rename(document, list, before, &name)?;
            taken.insert(name);
        }
    }
    text::remove_entries(document, "script", &of_doomed(&commands));
    text::remove_entries(document, list.key(), doomed);
    Ok(())
}

/// Names an obstacle or a light, also in the commands for it.
pub(super) fn rename(document: &mut DocumentMut, list: List, entry: usize, name: &str) -> Result<(), String> {
    let meant = references(document, list, "script", list.key());
    for (command, _) in entries_of(document, "script").into_iter().zip(meant).filter(|(_, it)| *it == Some(entry)) {
        text::set_in(command, list.key(), name.into())?;
    }
    text::set_in(entries_of(document, list.key()).swap_remove(entry), "name", name.into())
}

/// `stem` and the first number with which it is none of the names `taken`, which are in small letters.
pub(super) fn free_name(stem: &str, taken: &BTreeSet<String>) -> String {
    let mut names = (1..).map(|number| format!("{stem} {number}").trim_start().to_owned());
    names.find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default()
}

fn given_names(document: &mut DocumentMut, list: List) -> Vec<Option<String>> {
    entries_of(document, list.key()).iter().map(|entry| word(&**entry, "name").map(str::to_owned)).collect()
}

/// For each entry of `holders`, the place in `list` of the entry that its `key` names. As when a scene is read, letter
/// case counts only where it tells two names apart.
pub(super) fn references(document: &mut DocumentMut, list: List, holders: &str, key: &str) -> Vec<Option<usize>> {
    let (mut exact, mut in_small_letters) = (HashMap::new(), HashMap::new());
    for (entry, given) in given_names(document, list).into_iter().enumerate() {
        if let Some(name) = given.or_else(|| list.name_by_number(entry)) {
            in_small_letters.insert(name.to_lowercase(), entry);
            exact.insert(name, entry);
        }
    }
    let meant = |name: &str| exact.get(name).or_else(|| in_small_letters.get(&name.to_lowercase())).copied();
    entries_of(document, holders).iter().map(|holder| meant(word(&**holder, key)?)).collect()
}
