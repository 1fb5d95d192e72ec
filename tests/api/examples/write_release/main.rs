//! Writes the program that uses all of a release's API. `tests/api/README.md` says when and how to run it.

mod syntax;
mod uses;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use serde_json::Value;

use syntax::{PATH_MARK, Syntax, definition, list, text};

/// A public path, and the id of what it names in the documentation of its crate.
type Export<'a> = (String, &'a Value);

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = env::args_os().skip(1).map(PathBuf::from);
    let folder = paths.next().ok_or("usage: write_release NEW_FOLDER CRATE.json...")?;
    let crates = paths.map(|path| Ok(serde_json::from_slice(&fs::read(path)?)?));
    let crates: Vec<Value> = crates.collect::<Result<_, Box<dyn Error>>>()?;
    // This fails if the folder exists, so that no release is written anew.
    fs::create_dir(&folder)?;

    let exports: Vec<_> = crates.iter().map(|docs| exports(docs, &docs["root"], crate_name(docs))).collect();
    let (mut public, mut defined) = (BTreeMap::new(), BTreeMap::new());
    for (docs, exports) in crates.iter().zip(&exports) {
        for (path, id) in exports {
            if let Some(item) = docs["index"].get(id.to_string()).filter(|item| item["crate_id"] == 0) {
                let shortest: &mut String = public.entry(definition(docs, id)).or_insert_with(|| path.clone());
                if path.len() < shortest.len() {
                    shortest.clone_from(path);
                }
                defined.insert(definition(docs, id), (docs, item));
            }
        }
    }
    let mut modules = String::new();
    for (docs, exports) in crates.iter().zip(&exports) {
        let uses = |(path, id): &Export<'_>| match defined.get(&definition(docs, id)) {
            Some(&(home, item)) => {
                let syntax = Syntax { docs: home, public: &public, this: "Self" };
                if public[&definition(docs, id)] == *path { syntax.uses(item) } else { vec![syntax.alias(item, path)] }
            }
            None => vec![format!("use {path} as _;")],
        };
        fs::write(folder.join(crate_name(docs)).with_extension("rs"), source(exports.iter().flat_map(uses)))?;
        modules += &format!("mod {};\n", crate_name(docs));
    }
    let types =
        "\n/// Implements only what each trait requires.\nstruct Least;\n/// Implements all of each.\nstruct Most;\n";
    Ok(fs::write(folder.join("mod.rs"), modules + types)?)
}

fn crate_name(docs: &Value) -> &str {
    text(&docs["index"][docs["root"].to_string()]["name"])
}

fn exports<'a>(docs: &'a Value, module: &Value, prefix: &str) -> Vec<Export<'a>> {
    let item = |id: &Value| &docs["index"][id.to_string()];
    let mut found = Vec::new();
    for member in list(&item(module)["inner"]["module"]["items"]).map(item) {
        let named = member["inner"].get("use").unwrap_or(member);
        assert!(named["is_glob"] != true, "{prefix} re-exports with `*`, which is not understood");
        let (path, id) = (format!("{prefix}::{}", text(&named["name"])), &named["id"]);
        found.extend(if item(id)["inner"]["module"].is_null() { vec![(path, id)] } else { exports(docs, id, &path) });
    }
    found.sort_by(|a, b| a.0.cmp(&b.0));
    found
}

/// Numbers the functions, and imports each path whose last name is that of no other.
fn source(lines: impl Iterator<Item = String>) -> String {
    let line = |(index, line): (usize, String)| line.replacen("fn _", &format!("fn _{index}"), 1) + "\n";
    let body = lines.enumerate().map(line).collect::<String>().replace("&'_ ", "&").replace("crate::", "super::");
    let last = |path: &str| path.rsplit(':').next().unwrap_or_default().to_owned();
    let paths: BTreeSet<_> = body.split(PATH_MARK).skip(1).step_by(2).collect();
    let is_unique = |path: &str| paths.iter().filter(|other| last(other) == last(path)).count() == 1;
    let imported: BTreeSet<_> = paths.iter().copied().filter(|path| is_unique(path)).collect();
    let imports: String = imported.iter().map(|path| format!("use {path};\n")).collect();
    let shortened = body.split(PATH_MARK).map(|part| if imported.contains(part) { last(part) } else { part.into() });
    format!("// Written by `write_release`. Never edit it.\n{imports}\n{}", shortened.collect::<String>())
}
