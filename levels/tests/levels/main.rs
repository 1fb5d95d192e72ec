//! Level files, through the crate's public API.
#![allow(clippy::unwrap_used)]

mod colliders;
mod maps;
mod meshes;

use hulldown_levels::Group;

/// A text as Windows and old Macs save it.
fn encodings(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        text.replace('\n', "\r").into(),
    ]
}

fn names(groups: &[Group]) -> Vec<&str> {
    groups.iter().map(|group| &*group.name).collect()
}
