//! The sensor manager, through its public API.
#![allow(clippy::unwrap_used, reason = "the helpers are test code too")]

mod blocking;
mod changes;
mod clarity;
mod clarity_oracle;
mod faint;
mod field;
mod hearing;
mod lamps;
mod oracle;
mod random_world;
mod reach;
mod scans;
mod sight;
mod spread;
mod spread_kept;
mod state;
mod suites;
mod surveys;
mod watertight;
