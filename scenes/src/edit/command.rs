//! Changes to a scene's text, which can be made again on another version of it.

use toml_edit::{DocumentMut, TableLike};

use super::list::List;
use super::merge::merge;
use super::names;
use super::text::{self, entries_of, word};

/// One entry of a list, by what stays true of it when others come and go.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    list: List,
    name: Option<String>,
    /// If no name is its alone: all its keys, and how many earlier entries have the same.
    keys: Option<(String, usize)>,
}

/// Dotted keys, each with a value as TOML, or with `None` to take it out.
type Keys = Vec<(String, Option<String>)>;

/// One change to a scene's text. It can be made again on another version of that text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Sets keys of an entry, or with `None` of the scene.
    Set(Option<Item>, Keys),
    /// Adds a copy of an entry, with these keys changed, and of the lights that it carries.
    Copy(Item, Keys),
    /// Takes an entry out, with the lights that it carries and all else that names it. Other commands stay with their entries.
    Remove(Item),
    /// Names an obstacle or a light, also in the commands for it.
    Name(Item, String),
    /// Adds entries, given as TOML, to the list of that name.
    Append(&'static str, String),
    /// Adds `[[script]]` entries. Those without `at` get this time.
    Script(String, f64),
    /// Takes out an agent's commands of some kinds, from a time on.
    Unscript(String, &'static [&'static str], f64),
    /// Makes the changes that lead from the first text to the second.
    Text(String, String),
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
        let keys = (!is_unique).then(|| keys_of(&**entry)).map(|keys| {
            let twins = entries[..index].iter().filter(|other| keys_of(&***other) == keys).count();
            (keys, twins)
        });
        Some(Self { list, name: name.map(str::to_owned), keys })
    }

    /// Whether the text gives it a `name`.
    pub(super) fn is_named(&self) -> bool {
        self.name.is_some()
    }

    pub(crate) fn agent(name: &str) -> Self {
        Self { list: List::Agent, name: Some(name.to_owned()), keys: None }
    }

    fn find<'a>(&self, document: &'a mut DocumentMut) -> Result<(usize, &'a mut dyn TableLike), String> {
        let is_it = |entry: &dyn TableLike| match &self.keys {
            Some((keys, _)) => *keys == keys_of(entry),
            None => word(entry, "name") == self.name.as_deref(),
        };
        let entries = entries_of(document, self.list.key()).into_iter().enumerate();
        let found = entries.filter(|(_, entry)| is_it(&**entry)).nth(self.keys.as_ref().map_or(0, |(_, twins)| *twins));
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
            Self::Text(before, after) => {
                merge(before, after, text).map_err(|_| "the same place in the text has changed meanwhile".to_owned())
            }
            Self::Copy(item, keys) => {
                let mut document = text::parse(text)?;
                let (index, own) = item.find(&mut document).map(|(index, entry)| (index, keys_of(entry)))?;
                let mut copy = text::parse(&own)?;
                set_all(copy.as_table_mut(), keys)?;
                let text = text::append(text, item.list.key(), &format!("[[{}]]\n{copy}", item.list.key()), None)?;
                match word(copy.as_table(), "name").filter(|_| item.list == List::Agent) {
                    Some(carrier) => copy_lights(text, &mut document, index, carrier),
                    None => Ok(text),
                }
            }
            Self::Set(None, keys) => change(text, |document| set_all(document.as_table_mut(), keys)),
            Self::Set(Some(item), keys) => change(text, |document| set_all(item.find(document)?.1, keys)),
            Self::Remove(item) => change(text, |document| {
                let index = item.find(document)?.0;
                names::remove(document, item.list, &[index])
            }),
            Self::Name(item, name) => change(text, |document| {
                let index = item.find(document)?.0;
                names::rename(document, item.list, index, name)
            }),
            Self::Unscript(agent, verbs, from) => change(text, |document| {
                let at = |entry: &dyn TableLike| {
                    entry.get("at").and_then(|at| at.as_float().or(at.as_integer().map(|it| it as f64)))
                };
                let agent = Item::agent(agent).find(document)?.0;
                let meant = names::references(document, List::Agent, "script", "agent");
                let is_doomed = |index: usize, entry: &dyn TableLike| {
                    meant[index] == Some(agent)
                        && word(entry, "do").is_some_and(|own| verbs.iter().any(|verb| own.eq_ignore_ascii_case(verb)))
                        && at(entry).unwrap_or(0.0) >= *from
                };
                let commands = entries_of(document, "script");
                let doomed = Vec::from_iter((0..commands.len()).filter(|&index| is_doomed(index, &*commands[index])));
                text::remove_entries(document, "script", &doomed);
                Ok(())
            }),
        }
    }
}

/// Adds to `text` a copy, for `carrier`, of each light that the agent at that place in `document` carries.
fn copy_lights(mut text: String, document: &mut DocumentMut, agent: usize, carrier: &str) -> Result<String, String> {
    let carriers = names::references(document, List::Agent, "light", "carried_by");
    let lights = entries_of(document, "light");
    let mut taken = lights.iter().filter_map(|light| word(&**light, "name")).map(str::to_lowercase).collect();
    for (light, _) in lights.iter().zip(carriers).filter(|(_, own)| *own == Some(agent)) {
        let mut copy = text::parse(&keys_of(&**light))?;
        text::set_in(copy.as_table_mut(), "carried_by", carrier.into())?;
        if let Some(name) = word(&**light, "name") {
            let name = names::free_name(name.trim_end_matches(|it: char| it.is_ascii_digit() || it == ' '), &taken);
            taken.insert(name.to_lowercase());
            text::set_in(copy.as_table_mut(), "name", name.into())?;
        }
        text = text::append(&text, "light", &format!("[[light]]\n{copy}"), None)?;
    }
    Ok(text)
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
