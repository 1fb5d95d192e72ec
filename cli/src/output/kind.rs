//! Telling an earlier output by its contents. A file's name says nothing.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::picture;

/// So much of a file is looked at. It holds all of the stats, and the headings of a table.
const HEAD_BYTES: u64 = 1 << 20;

const SAVE_MARK: &[u8] = b"Hulldown save\n";
const NAVMESH_MARK: &[u8] = b"Hulldown navmesh";
const MCAP_MARK: &[u8] = b"\x89MCAP0\r\n";
/// Where an MCAP file without a profile names the library that wrote it.
const MCAP_LIBRARY_AT: usize = 25;

/// What an output holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Recording,
    Save,
    Stats,
    Junit,
    Table,
    Picture,
    Navmesh,
}

impl Kind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Recording => "a recording",
            Self::Save => "a save",
            Self::Stats => "a file of stats",
            Self::Junit => "a JUnit report",
            Self::Table => "a sweep's table",
            Self::Picture => "a picture",
            Self::Navmesh => "a navmesh",
        }
    }

    /// Whether a file is an output of this kind.
    pub(super) fn is_in(self, path: &Path) -> io::Result<bool> {
        let mut head = Vec::new();
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        Ok(match self {
            Self::Recording => {
                head.starts_with(MCAP_MARK)
                    && head.get(MCAP_LIBRARY_AT..).is_some_and(|it| it.starts_with(b"hulldown "))
            }
            Self::Save => head.starts_with(SAVE_MARK),
            Self::Stats => serde_json::from_slice::<serde_json::Value>(&head)
                .is_ok_and(|stats| ["ticks", "rays", "median_ms"].iter().all(|key| stats.get(key).is_some())),
            Self::Junit => String::from_utf8_lossy(&head)
                .strip_prefix("<?xml")
                .and_then(|rest| rest.split_once("?>"))
                .is_some_and(|(_, root)| root.trim_start().starts_with("<testsuites")),
            Self::Table => csv::Reader::from_reader(&head[..]).headers().is_ok_and(|headings| {
                ["runs", "draws", "undecided", "first_contact"].iter().all(|own| headings.iter().any(|it| it == *own))
            }),
            Self::Picture => picture::is_own(path),
            Self::Navmesh => head.starts_with(NAVMESH_MARK),
        })
    }
}
