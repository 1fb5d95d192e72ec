//! Keeping each command with the entry that it names, while entries come and go.
//!
//! An obstacle or a light without a `name` is called by its number, as in "obstacle 2". Since that number changes when
//! an earlier entry is removed, such an entry is given a name of its own first.

use std::collections::{BTreeSet, HashMap};

use hulldown::declared::Holds;
use toml_edit::{DocumentMut, Item, TableLike};

use super::list::List;
use super::text::{self, entries_of, word};
use crate::format::status::{record_kinds, status_kind};

/// The keys by which a command or a threat hook can name an agent.
const COMMAND_KEYS: [&str; 9] = ["agent", "target", "by", "from", "to", "enemy", "actor", "beneficiary", "fight_only"];

/// Removes the entries at the places `doomed`, which rise, with the lights that they carry and all else that names them.
pub(super) fn remove(document: &mut DocumentMut, list: List, doomed: &[usize]) -> Result<(), String> {
    let is_doomed = |entry: usize| doomed.binary_search(&entry).is_ok();
    let of_doomed =
        |meant: &[Option<usize>]| Vec::from_iter((0..meant.len()).filter(|&it| meant[it].is_some_and(is_doomed)));
    if list == List::Agent {
        let lights = of_doomed(&references(document, list, "light", "carried_by"));
        remove(document, List::Light, &lights)?;
    }
    if matches!(list, List::Agent | List::Clue) {
        remove_mentions(document, list, doomed);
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

/// Takes out the expectations, commands and hooks that name one of these agents or clues, and others' keys that do.
fn remove_mentions(document: &mut DocumentMut, list: List, doomed: &[usize]) {
    let names = given_names(document, list);
    let is_doomed = |name: &str| {
        let place = |is_it: &dyn Fn(&str) -> bool| names.iter().rposition(|own| own.as_deref().is_some_and(is_it));
        let meant = place(&|own| own == name).or_else(|| place(&|own| own.to_lowercase() == name.to_lowercase()));
        // Clues may share a name, which then outlasts any one of them.
        meant.is_some_and(|meant| (0..names.len()).all(|it| names[it] != names[meant] || doomed.contains(&it)))
    };
    let mentions = |entry: &dyn TableLike, key: &str| {
        let listed = entry.get(key).and_then(Item::as_array).into_iter().flatten().filter_map(|value| value.as_str());
        word(entry, key).into_iter().chain(listed).any(is_doomed)
    };
    let is_expected = |entry: &dyn TableLike| {
        let named = |event| record_kinds().find(|kind| crate::spelling::same_keyword(kind.name, event));
        word(entry, "event").and_then(named).unwrap_or(status_kind()).fields.iter().any(|&(key, holds)| match holds {
            Holds::Agent | Holds::Agents => list == List::Agent && mentions(entry, key),
            Holds::Clue => list == List::Clue && mentions(entry, key),
            _ => false,
        })
    };
    let is_commanded =
        |entry: &dyn TableLike| list == List::Agent && COMMAND_KEYS.iter().any(|key| mentions(entry, key));
    for (holders, names_one) in [("expect", &is_expected as &dyn Fn(&dyn TableLike) -> bool), ("script", &is_commanded)]
    {
        let entries = entries_of(document, holders);
        let places = Vec::from_iter((0..entries.len()).filter(|&place| names_one(&*entries[place])));
        text::remove_entries(document, holders, &places);
    }
    if list != List::Agent {
        return;
    }
    let is_hooked = |hook: &dyn TableLike| hook.get("match").and_then(Item::as_table_like).is_some_and(is_commanded);
    match document.get_mut("threat").and_then(Item::as_table_like_mut).and_then(|threat| threat.get_mut("hooks")) {
        Some(Item::ArrayOfTables(hooks)) => hooks.retain(|hook| !is_hooked(hook)),
        Some(Item::Value(toml_edit::Value::Array(hooks))) => {
            hooks.retain(|hook| !hook.as_inline_table().is_some_and(|hook| is_hooked(hook)));
        }
        _ => {}
    }
    let forget = |entry: &mut dyn TableLike| {
        if mentions(entry, "fight_only") {
            entry.remove("fight_only");
        }
        let target = entry.get_mut("target").and_then(Item::as_table_like_mut);
        if let Some(target) = target.filter(|target| mentions(&**target, "initial_target")) {
            target.remove("initial_target");
        }
    };
    for holders in ["agent", "kind"] {
        entries_of(document, holders).into_iter().for_each(forget);
    }
    document.get_mut("defaults").and_then(Item::as_table_like_mut).into_iter().for_each(forget);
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
