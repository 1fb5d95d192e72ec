//! What users stored with a release opens whole, and goes on. The samples in `tests/formats` are never made anew.
#![allow(clippy::unwrap_used)]

mod ai;
mod camp;
mod compare;
mod conformance;
mod fleet;
mod harbour;
mod imported;
mod outpost;
mod positional;
mod recording;
mod settings;
mod simulation;
mod yard;

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::Value;

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn sample(name: &str) -> PathBuf {
    project("tests/formats").join(name)
}

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(sample(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn json(name: &str) -> Value {
    serde_json::from_slice(&bytes(name)).unwrap()
}

fn json_lines(name: &str) -> Vec<Value> {
    serde_json::Deserializer::from_slice(&bytes(name)).into_iter().map(Result::unwrap).collect()
}

/// A game's own file, read from JSON and from MessagePack with and without field names.
fn in_each_encoding<T: DeserializeOwned>(stem: &str) -> [T; 3] {
    let packed = |name: String| rmp_serde::from_slice(&bytes(&name)).unwrap_or_else(|error| panic!("{name}: {error}"));
    let text = serde_json::from_slice(&bytes(&format!("{stem}.json")));
    [
        text.unwrap_or_else(|error| panic!("{stem}.json: {error}")),
        packed(format!("{stem}.named.msgpack")),
        packed(format!("{stem}.compact.msgpack")),
    ]
}
