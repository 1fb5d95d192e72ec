//! No crate has modules that import each other in a circle. Modules of one folder are compared, each with all that is
//! inside it, and a name that is re-exported counts for the module that defines it.
#![allow(clippy::unwrap_used)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type ModulePath = Vec<String>;

/// The words and signs of a file, up to its unit tests and without its comments.
fn tokens(source: &str) -> Vec<String> {
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = source.lines().map(|line| line.split("//").next().unwrap());
    let spaced = |c: char| if c.is_alphanumeric() || "_:$".contains(c) { c.to_string() } else { format!(" {c} ") };
    let spaced: String = code.flat_map(|line| line.chars().chain([' '])).map(spaced).collect();
    spaced.replace("::", " :: ").split_whitespace().map(str::to_owned).collect()
}

/// Reads a path with its groups in braces. Gives each whole path, with the name that it would be imported by.
fn read_tree(tokens: &mut &[String], mut path: ModulePath, found: &mut Vec<(String, ModulePath)>) {
    let is_next = |tokens: &[String], sign: &str| tokens.first().is_some_and(|token| token == sign);
    while let Some(token) = tokens.split_off_first() {
        if token == "{" {
            while !tokens.is_empty() && !is_next(tokens, "}") {
                read_tree(tokens, path.clone(), found);
                *tokens = &tokens[usize::from(is_next(tokens, ","))..];
            }
            tokens.split_off_first();
            return;
        }
        match token.as_str() {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" => {}
            _ => path.push(token.clone()),
        }
        if !is_next(tokens, "::") {
            let rename = is_next(tokens, "as").then(|| tokens.split_off(..2).unwrap()[1].clone());
            return found.push((rename.unwrap_or(token.clone()), path));
        }
        tokens.split_off_first();
    }
}

fn named_paths(module: &ModulePath, source: &str) -> Vec<(String, ModulePath)> {
    let (tokens, mut found) = (tokens(source), Vec::new());
    let mut rest = &tokens[..];
    while let [first, second, ..] = rest {
        if first == "use" || (["crate", "super"].contains(&first.as_str()) && second == "::") {
            rest = &rest[usize::from(first == "use")..];
            read_tree(&mut rest, module.clone(), &mut found);
        } else {
            rest = &rest[1..];
        }
    }
    found
}

/// Each circle, as the imports that form it.
fn circles(sources: &BTreeMap<ModulePath, String>) -> Vec<String> {
    let named: BTreeMap<_, _> = sources.iter().map(|(module, source)| (module, named_paths(module, source))).collect();
    let home = |path: &ModulePath| {
        let length = |path: &ModulePath| (0..=path.len()).rfind(|&end| sources.contains_key(&path[..end])).unwrap();
        let re_exported = |path: &ModulePath| {
            let (module, rest) = path.split_at(length(path));
            let import = named[&module.to_vec()].iter().find(|(name, to)| Some(name) == rest.first() && to != path);
            import.map(|(_, to)| to.clone())
        };
        let last = std::iter::successors(Some(path.clone()), re_exported).take(8).last().unwrap();
        last[..length(&last)].to_vec()
    };
    let mut imports = BTreeMap::<_, BTreeSet<&str>>::new();
    for (module, paths) in &named {
        for (name, path) in paths {
            let other = home(path);
            if let Some(depth) = module.iter().zip(&other).position(|(a, b)| a != b) {
                imports.entry((module[..=depth].join("::"), other[..=depth].join("::"))).or_default().insert(name);
            }
        }
    }
    let reaches = |from: &String, goal: &String| {
        let (mut open, mut seen) = (vec![from], BTreeSet::new());
        while let Some(module) = open.pop() {
            open.extend(imports.keys().filter(|(from, to)| from == module && seen.insert(to)).map(|(_, to)| to));
        }
        seen.contains(goal)
    };
    let circular = imports.iter().filter(|((from, to), _)| reaches(to, from));
    circular.map(|((from, to), names)| format!("{from} -> {to} {names:?}")).collect()
}

fn read_folder(folder: &Path, module: &ModulePath, sources: &mut BTreeMap<ModulePath, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut inner = module.clone();
        inner.extend((!["lib", "main", "mod"].contains(&name)).then(|| name.to_owned()));
        if path.is_dir() {
            read_folder(&path, &inner, sources);
        } else if path.extension().is_some_and(|it| it == "rs") && name != "tests" {
            sources.insert(inner, fs::read_to_string(&path).unwrap());
        }
    }
}

/// The one crate that is not held to this. Its trait, its contexts and its settings all name each other.
const WITH_CIRCLES: &str = "bodies";

#[test]
fn no_other_crate_has_an_import_circle() {
    let (mut crates, mut found) = (0, Vec::new());
    for entry in fs::read_dir(env!("CARGO_MANIFEST_DIR")).unwrap().flatten() {
        if entry.path().join("src").is_dir() && entry.file_name() != WITH_CIRCLES {
            let mut sources = BTreeMap::new();
            read_folder(&entry.path().join("src"), &Vec::new(), &mut sources);
            found.extend(circles(&sources).iter().map(|import| format!("{}: {import}", entry.file_name().display())));
            crates += 1;
        }
    }
    assert!(crates >= 10, "only {crates} crates were found");
    assert!(found.is_empty(), "these imports form circles:\n{}", found.join("\n"));
}

#[test]
fn a_circle_through_a_re_export_and_a_folder_is_found() {
    let crate_with = |in_c: &str| {
        let files = [("", "pub use a::A as First;"), ("a", "use crate::b::{B, c::C};"), ("b", ""), ("b c", in_c)];
        files.map(|(module, source)| (module.split_whitespace().map(str::to_owned).collect(), source.to_owned())).into()
    };
    assert_eq!(circles(&crate_with("fn c(_: crate::First) {}")), [r#"a -> b {"B", "C"}"#, r#"b -> a {"First"}"#]);
    assert_eq!(circles(&crate_with("use super::B; // not crate::First")), [""; 0]);
}
