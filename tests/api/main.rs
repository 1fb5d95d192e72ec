//! Compares the public API, as rustdoc shows it, with the listings beside this file.
//!
//! Run `cargo doc --workspace --no-deps` first. With `UPDATE_API=1` it rewrites the listings. A line may be added to
//! them, but a released one must never change or go.
#![allow(clippy::unwrap_used)]

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Lowest first, so that what a crate re-exports is spelt out only where it is defined.
const CRATES: [&str; 8] = [
    "hulldown_core",
    "hulldown_utility",
    "hulldown_sensors",
    "hulldown_handler",
    "hulldown",
    "hulldown_vehicles",
    "hulldown_scenes",
    "hulldown_visualizer",
];

fn pages(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries.into_iter().flat_map(|path| if path.is_dir() { pages(&path) } else { vec![path] }).collect()
}

fn plain(html: &str) -> String {
    let html = html.replace("<div class=\"where\">", " ").replace("</div>", " ");
    let text: String = html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    let text = [("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&"), ("&#39;", "'"), ("&quot;", "\""), ("ⓘ", "")]
        .iter()
        .fold(text, |text, (entity, sign)| text.replace(entity, sign));
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace("( ", "(").replace(", )", ")")
}

fn between<'a>(html: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = String> + 'a {
    html.split(start).skip(1).filter_map(move |rest| rest.split_once(end)).map(|(inner, _)| plain(inner))
}

/// The declaration, fields, variants, methods and traits of the item on one page.
fn signatures(html: &str) -> Vec<String> {
    let section = |id: &str| {
        let rest = html.split_once(&format!("<h2 id=\"{id}\"")).map_or("", |(_, rest)| rest);
        // Doc comments have headings of lower ranks only.
        rest.split("<h2 id=").next().unwrap_or(rest)
    };
    let headers = |id, rank: &'static str| between(section(id), rank, "</h");
    let (h3, h4) = ("<h3 class=\"code-header\">", "<h4 class=\"code-header\">");
    let is_thread_trait = |line: &String| [" Send for", " Sync for"].iter().any(|name| line.contains(name));
    let declarations = between(html, "<pre class=\"rust item-decl\"><code>", "</code></pre>");
    declarations
        .map(|declaration| declaration.split(" {").next().unwrap_or_default().to_owned())
        .chain(between(section("fields"), "</a><code>", "</code>").map(|field| format!("field {field}")))
        .chain(headers("variants", h3).map(|variant| format!("variant {variant}")))
        .chain(between(section("variants"), "</a><code>", "</code>").map(|field| format!("variant field {field}")))
        .chain(headers("required-associated-types", h4))
        .chain(headers("required-methods", h4).map(|method| format!("required {method}")))
        .chain(headers("provided-methods", h4))
        .chain(headers("implementations", h4))
        .chain(headers("trait-implementations", h3).filter(|line| !line.contains("StructuralPartialEq")))
        .chain(headers("synthetic-implementations", h3).filter(is_thread_trait).filter(|line| !line.contains('!')))
        .collect()
}

fn listing(folder: &Path, spelt_out: &mut BTreeSet<Vec<String>>) -> String {
    let mut text = String::new();
    for page in pages(folder).iter().filter(|page| page.extension().is_some_and(|it| it == "html")) {
        let html = fs::read_to_string(page).unwrap();
        let name = page.strip_prefix(folder).unwrap().with_extension("").to_string_lossy().replace('\\', "/");
        // It is glam's, which gains methods as it likes.
        let mut lines = if name.ends_with("struct.Vec3") { vec!["glam::Vec3".to_owned()] } else { signatures(&html) };
        lines.extend(between(&html, "<code>pub use ", "</code>").map(|path| format!("pub use {path}")));
        if !lines.is_empty() {
            text += &format!("{name}\n");
            if spelt_out.insert(lines.clone()) {
                text.extend(lines.iter().map(|line| format!("    {line}\n")));
            }
        }
    }
    text
}

#[test]
#[ignore = "needs `cargo doc --workspace --no-deps`"]
fn the_public_api_is_the_listed_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into())).join("doc");
    let mut spelt_out = BTreeSet::new();
    for name in CRATES {
        let (path, now) = (root.join(format!("tests/api/{name}.txt")), listing(&docs.join(name), &mut spelt_out));
        assert!(now.lines().count() > 10, "rustdoc's pages for {name} were not understood");
        if env::var_os("UPDATE_API").is_some() {
            fs::write(&path, &now).unwrap();
        }
        let listed = fs::read_to_string(&path).unwrap();
        let difference = listed
            .lines()
            .chain(["(the end)"])
            .zip(now.lines().chain(["(the end)"]))
            .enumerate()
            .find(|(_, (a, b))| a != b);
        if let Some((line, (listed, now))) = difference {
            panic!("{}:{}: the listing has\n{listed}\nand the crate has\n{now}", path.display(), line + 1);
        }
    }
}
