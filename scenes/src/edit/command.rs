//! Changes to a scene's text, which can be made again on another version of it.

use toml_edit::{DocumentMut, TableLike};

use super::text::{self, entries_of};

/// A list of things that stand in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    /// `[[agent]]`.
    Agent,
    /// `[[obstacle]]`.
    Obstacle,
    /// `[[light]]`.
    Light,
    /// `[[clue]]`.
    Clue,
}

impl List {
    /// What files call it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Agent => "agent",
            Self::Obstacle => "obstacle",
            Self::Light => "light",
            Self::Clue => "clue",
        }
    }
}

/// One entry of a list, by what stays true of it when others come and go.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    list: List,
    name: Option<String>,
    /// All its keys, if no name is its alone.
    keys: Option<String>,
}

/// Dotted keys, each with a value as TOML, or with `None` to take it out.
type Keys = Vec<(String, Option<String>)>;

/// One change.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Sets keys of an entry, or with `None` of the scene.
    Set(Option<Item>, Keys),
    /// Adds a copy of an entry, with these keys changed.
    Copy(Item, Keys),
    /// Takes an entry out, with its commands and the lights that it carries.
    Remove(Item),
    /// Adds entries, given as TOML, to the list of that name.
    Append(&'static str, String),
    /// Adds `[[script]]` entries. Those without `at` get this time.
    Script(String, f64),
    /// Takes out an agent's commands of some kinds, from a time on.
    Unscript(String, &'static [&'static str], f64),
    /// Replaces the whole text, as long as that is the first of the two.
    Text(String, String),
}

fn word<'a>(entry: &'a dyn TableLike, key: &str) -> Option<&'a str> {
    entry.get(key)?.as_str()
}

/// Its keys as lines of TOML.
fn keys_of(entry: &dyn TableLike) -> String {
    let line = |(key, item): (&str, &toml_edit::Item)| {
        Some(format!("{} = {}\n", toml_edit::Key::new(key), item.clone().into_value().ok()?.decorated("", "")))
    };
    entry.iter().filter_map(line).collect()
}

impl Item {
    /// The entry at a place in a list of the text.
    pub(crate) fn at(text: &str, list: List, index: usize) -> Option<Self> {
        let mut document = text::parse(text).ok()?;
        let entries = entries_of(&mut document, list.key());
        let (entry, name) = entries.get(index).map(|entry| (entry, word(&**entry, "name")))?;
        let is_unique = name.is_some() && entries.iter().filter(|other| word(&***other, "name") == name).count() == 1;
        Some(Self { list, name: name.map(str::to_owned), keys: (!is_unique).then(|| keys_of(&**entry)) })
    }

    pub(crate) fn agent(name: &str) -> Self {
        Self { list: List::Agent, name: Some(name.to_owned()), keys: None }
    }

    fn find<'a>(&self, document: &'a mut DocumentMut) -> Result<(usize, &'a mut dyn TableLike), String> {
        let is_it = |entry: &dyn TableLike| match &self.keys {
            Some(keys) => *keys == keys_of(entry),
            None => word(entry, "name") == self.name.as_deref(),
        };
        let found = entries_of(document, self.list.key()).into_iter().enumerate().find(|(_, entry)| is_it(&**entry));
        let name = self.name.as_ref().map(|name| format!(" `{name}`")).unwrap_or_default();
        found.ok_or_else(|| format!("the {}{name} is no longer in the scene as it was", self.list.key()))
    }
}

impl Edit {
    /// Sets one key.
    pub fn set(item: Option<Item>, key: &str, value: impl ToString) -> Self {
        Self::Set(item, vec![(key.to_owned(), Some(value.to_string()))])
    }

    pub(super) fn apply(&self, text: &str) -> Result<String, String> {
        match self {
            Self::Append(list, entries) => text::append(text, list, entries, None),
            Self::Script(entries, at) => text::append(text, "script", entries, Some(*at)),
            Self::Text(before, after) if before == text => Ok(after.clone()),
            Self::Text(..) => Err("the text has changed since it was typed in".to_owned()),
            Self::Copy(item, keys) => {
                let own = keys_of(item.find(&mut text::parse(text)?)?.1);
                let mut copy = text::parse(&own)?;
                set_all(copy.as_table_mut(), keys)?;
                text::append(text, item.list.key(), &format!("[[{}]]\n{copy}", item.list.key()), None)
            }
            Self::Set(None, keys) => change(text, |document| set_all(document.as_table_mut(), keys)),
            Self::Set(Some(item), keys) => change(text, |document| set_all(item.find(document)?.1, keys)),
            Self::Remove(item) => change(text, |document| {
                let index = item.find(document)?.0;
                text::remove_entries(document, item.list.key(), &[index]);
                if let Some(name) = item.name.as_deref().filter(|_| item.keys.is_none()) {
                    remove_where(document, "script", |entry| names(entry, item.list.key(), name));
                    remove_where(document, "light", |entry| {
                        item.list == List::Agent && names(entry, "carried_by", name)
                    });
                }
                Ok(())
            }),
            Self::Unscript(agent, verbs, from) => change(text, |document| {
                let at = |entry: &dyn TableLike| {
                    entry.get("at").and_then(|at| at.as_float().or(at.as_integer().map(|it| it as f64)))
                };
                remove_where(document, "script", |entry| {
                    names(entry, "agent", agent)
                        && verbs.iter().any(|verb| names(entry, "do", verb))
                        && at(entry).unwrap_or(0.0) >= *from
                });
                Ok(())
            }),
        }
    }
}

fn names(entry: &dyn TableLike, key: &str, name: &str) -> bool {
    word(entry, key).is_some_and(|own| own.to_lowercase() == name.to_lowercase())
}

fn change(text: &str, change: impl FnOnce(&mut DocumentMut) -> Result<(), String>) -> Result<String, String> {
    let mut document = text::parse(text)?;
    change(&mut document).map(|()| document.to_string())
}

fn set_all(table: &mut dyn TableLike, keys: &Keys) -> Result<(), String> {
    keys.iter().try_for_each(|(key, value)| match value {
        Some(value) => text::set_in(table, key, text::value_of(value)),
        None => {
            table.remove(key);
            Ok(())
        }
    })
}

fn remove_where(document: &mut DocumentMut, list: &str, is_doomed: impl Fn(&dyn TableLike) -> bool) {
    let entries = entries_of(document, list).into_iter().enumerate();
    let doomed: Vec<usize> = entries.filter(|(_, entry)| is_doomed(&**entry)).map(|(index, _)| index).collect();
    text::remove_entries(document, list, &doomed);
}
