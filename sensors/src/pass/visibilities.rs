//! Whether anyone may be too faint for a plain sight, whose clarity is only exposure × visibility.

use hulldown_core::Roster;
use hulldown_core::internal::{RosterExt, clarity};

use super::observers::ObserverTable;

/// Everyone's `visibility`. It is read again only after it may have changed.
#[derive(Debug, Default)]
pub(super) struct Visibilities {
    pub by_rank: Vec<f32>,
    least: f32,
    /// The roster's counts of changes when they were read.
    pub read_at: Option<[u64; 2]>,
    /// If not, one sight point that shows is enough for every plain sight, and the batch need not work out any clarity.
    pub may_hide_anyone: bool,
}

impl Visibilities {
    pub(super) fn update(&mut self, roster: &Roster, table: &ObserverTable) {
        let now = [roster.changes().count(), roster.changes().visibility_count()];
        if self.read_at.replace(now) != Some(now) {
            self.by_rank.clear();
            self.by_rank.extend(roster.iter().map(|member| member.profile().visibility));
            self.least = self.by_rank.iter().copied().fold(f32::MAX, f32::min);
        }
        let least_exposure = 1.0 / table.most_sight_points.max(1) as f32;
        self.may_hide_anyone = clarity(least_exposure, 1.0, self.least) <= table.highest_min_clarity;
    }
}
