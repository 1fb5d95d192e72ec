//! Changing a scene's text while keeping its comments and layout.

use toml_edit::{Array, ArrayOfTables, Decor, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};

use crate::spelling;

/// The lists whose entries a key can pick, by name or by number.
const LISTS: [&str; 7] = ["agent", "kind", "obstacle", "light", "clue", "script", "expect"];

/// The lists of an agent whose entries a key can pick in the same way.
pub(super) const NAMED_LISTS: [&str; 3] = ["mounts", "sensors", "probes"];

pub(super) fn parse(text: &str) -> Result<DocumentMut, String> {
    text.parse().map_err(|error: toml_edit::TomlError| format!("not valid TOML: {}", error.message()))
}

pub(super) fn word<'a>(entry: &'a dyn TableLike, key: &str) -> Option<&'a str> {
    entry.get(key)?.as_str()
}

pub(super) fn value_of(text: &str) -> Value {
    text.trim().parse().unwrap_or_else(|_| text.into())
}

/// Removes the entries of `list` whose places are `doomed`, which rise. Their comments stay.
pub(super) fn remove_entries(document: &mut DocumentMut, list: &str, doomed: &[usize]) {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or_default().to_owned();
    let comments = |decor: &Decor| Some(text(decor.prefix())).filter(|it| it.contains('#')).unwrap_or_default();
    let mut last_comments = String::new();
    for &index in doomed.iter().rev() {
        match document.get_mut(list) {
            Some(Item::ArrayOfTables(tables)) => {
                let kept = comments(tables.remove(index).decor());
                match tables.get_mut(index).map(Table::decor_mut) {
                    Some(next) if !kept.is_empty() => next.set_prefix(kept + &text(next.prefix())),
                    _ => last_comments.insert_str(0, &kept),
                }
            }
            Some(Item::Value(Value::Array(values))) => {
                let kept = comments(values.remove(index).decor()).trim_end().to_owned();
                let before = |rest: String| {
                    if kept.is_empty() || rest.contains('\n') {
                        kept.clone() + &rest
                    } else {
                        format!("{kept}\n{rest}")
                    }
                };
                match values.get_mut(index).map(Value::decor_mut) {
                    Some(next) => next.set_prefix(before(text(next.prefix()))),
                    None => values.set_trailing(before(text(Some(values.trailing())))),
                }
            }
            _ => {}
        }
    }
    document.set_trailing(last_comments + &text(Some(document.trailing())));
}

/// Sets a dotted `key`. A `value` that is not TOML is taken as text.
pub(crate) fn set(text: &str, key: &str, value: &str) -> Result<String, String> {
    let mut document = parse(text)?;
    let value = value_of(value);
    match key.split_once('.').filter(|(list, _)| LISTS.contains(list)) {
        None => set_in(document.as_table_mut(), key, value)?,
        Some((list, rest)) => {
            let (entries, key) = pick(entries_of(&mut document, list), list, rest)?;
            entries.into_iter().try_for_each(|entry| set_in(entry, key, value.clone()))?;
        }
    }
    Ok(document.to_string())
}

pub(super) fn entries_of<'a>(document: &'a mut DocumentMut, list: &str) -> Vec<&'a mut dyn TableLike> {
    entries_in(document.get_mut(list))
}

fn entries_in(list: Option<&mut Item>) -> Vec<&mut dyn TableLike> {
    match list {
        Some(Item::ArrayOfTables(tables)) => tables.iter_mut().map(|table| table as &mut dyn TableLike).collect(),
        Some(Item::Value(Value::Array(values))) => {
            values.iter_mut().filter_map(Value::as_inline_table_mut).map(|table| table as &mut dyn TableLike).collect()
        }
        _ => Vec::new(),
    }
}

/// The entries that `path` starts with, and the key that follows: by name, by `prefix*`, or by number from 1.
fn pick<'a, 'k>(
    entries: Vec<&'a mut dyn TableLike>,
    list: &str,
    path: &'k str,
) -> Result<(Vec<&'a mut dyn TableLike>, &'k str), String> {
    let name_of = |entry: &&mut dyn TableLike| entry.get("name").and_then(Item::as_str).unwrap_or("").to_owned();
    let names: Vec<String> = entries.iter().map(name_of).collect();
    // A name may hold dots itself, so the longest one that fits is meant.
    let mut splits = path.rmatch_indices('.').map(|(dot, _)| (&path[..dot], &path[dot + 1..]));
    let (who, key) = splits
        .find(|(who, _)| names.iter().any(|name| name == who))
        .or_else(|| path.split_once('.'))
        .ok_or_else(|| format!("write the key as `{list}.NAME.KEY`"))?;
    let is_name = names.iter().any(|name| name == who);
    let is_meant = |index: usize| match who.strip_suffix('*') {
        _ if is_name => names[index] == who,
        Some(prefix) => names[index].starts_with(prefix),
        None => who.parse() == Ok(index + 1) || names[index].to_lowercase() == who.to_lowercase(),
    };
    let picked: Vec<_> = entries.into_iter().enumerate().filter(|(index, _)| is_meant(*index)).collect();
    if picked.is_empty() {
        return Err(spelling::unknown(list, who, names.iter().map(String::as_str).filter(|name| !name.is_empty())));
    }
    Ok((picked.into_iter().map(|(_, entry)| entry).collect(), key))
}

pub(super) fn set_in(mut table: &mut dyn TableLike, key: &str, mut value: Value) -> Result<(), String> {
    if let Some((list, rest)) = key.split_once('.').filter(|(list, _)| NAMED_LISTS.contains(list)) {
        let (entries, key) = pick(entries_in(table.get_mut(list)), list.trim_end_matches('s'), rest)?;
        return entries.into_iter().try_for_each(|entry| set_in(entry, key, value.clone()));
    }
    let parts: Vec<&str> = key.split('.').collect();
    let Some((last, parents)) = parts.split_last().filter(|_| parts.len() <= crate::limits::NESTING) else {
        return Err("the key has too many parts".to_owned());
    };
    for parent in parents {
        if table.get(parent).is_none_or(|item| item.as_bool() == Some(false)) {
            table.insert(parent, Item::Value(InlineTable::new().into()));
        }
        let inner = table.get_mut(parent).and_then(Item::as_table_like_mut);
        table = inner.ok_or_else(|| format!("`{parent}` is not a table, so it has no keys"))?;
    }
    match table.get_mut(last) {
        Some(Item::Value(old)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        _ => {
            // In an inline table the space before the brace belongs to the last value, and must move along.
            let before = table.iter_mut().filter_map(|(_, item)| item.as_value_mut()).last().map(Value::decor_mut);
            before
                .into_iter()
                .filter(|it| it.suffix().and_then(RawString::as_str) == Some(" "))
                .for_each(|it| it.set_suffix(""));
            table.insert(last, Item::Value(value));
        }
    }
    Ok(())
}

/// Appends the entries of `list` in `more` to those in `text`, in whichever form that has. Those without `at` get it.
pub(crate) fn append(text: &str, list: &str, more: &str, at: Option<f64>) -> Result<String, String> {
    let (mut document, mut more) = (parse(text)?, parse(more)?);
    if let Some((key, _)) = more.iter().find(|(key, _)| *key != list) {
        return Err(format!("only `[[{list}]]` can be added here, not `{key}`"));
    }
    let mut added = ArrayOfTables::new();
    for entry in entries_of(&mut more, list) {
        let mut table = Table::new();
        if let Some(at) = at.filter(|_| !entry.contains_key("at")) {
            table.insert("at", Item::Value(at.into()));
        }
        table.extend(
            entry.iter().filter_map(|(key, item)| Some((key, item.clone().into_value().ok()?.decorated(" ", "")))),
        );
        added.push(table);
    }
    if let Some(Item::Value(Value::Array(values))) = document.get_mut(list) {
        added.into_iter().for_each(|table| push_line(values, table.into_inline_table()));
        return Ok(document.to_string());
    }
    // A list of tables may go on anywhere, so the end of the file is left to say what was added last.
    let mut tail = DocumentMut::new();
    tail.insert(list, Item::ArrayOfTables(added));
    Ok(format!("{}\n\n{tail}", text.trim_end()))
}

/// Adds an entry on a line of its own, after any comment on the line before.
fn push_line(values: &mut Array, entry: InlineTable) {
    let comment = values.trailing().as_str().unwrap_or("").trim_end().to_owned();
    values.push_formatted(Value::from(entry).decorated(format!("{comment}\n  "), ""));
    values.set_trailing_comma(true);
    values.set_trailing("\n");
}

/// Replaces each `mesh` and `include` that is the first of a pair by the second.
pub(crate) fn rename_files(text: &str, renamed: &[(&str, String)]) -> Result<String, String> {
    if renamed.is_empty() {
        return Ok(text.to_owned());
    }
    let rename = |table: &mut dyn TableLike| {
        let mesh = table.get("mesh").and_then(Item::as_str);
        let new = renamed.iter().find(|(old, _)| Some(*old) == mesh);
        new.map_or(Ok(()), |(_, new)| set_in(table, "mesh", new.into()))
    };
    let mut document = parse(text)?;
    let included = match document.get_mut("include").and_then(Item::as_value_mut) {
        Some(Value::Array(names)) => names.iter_mut().collect(),
        name => Vec::from_iter(name),
    };
    for name in included {
        if let Some((_, new)) = renamed.iter().find(|(old, _)| Some(*old) == name.as_str()) {
            *name = new.into();
        }
    }
    document.get_mut("defaults").and_then(Item::as_table_like_mut).map_or(Ok(()), rename)?;
    for list in ["agent", "kind", "obstacle"] {
        entries_of(&mut document, list).into_iter().try_for_each(rename)?;
    }
    Ok(document.to_string())
}
