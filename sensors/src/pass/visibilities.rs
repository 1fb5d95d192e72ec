//! Whether anyone may be too faint for a plain sight, whose clarity is only exposure × visibility.

use hulldown_core::internal::{RosterExt, clarity, grow};

use super::input::Input;
use super::observers::ObserverTable;

/// Everyone's `visibility`. It is read again only after it may have changed.
#[derive(Debug, Default)]
pub(super) struct Visibilities {
    pub by_spatial_index: Vec<f32>,
    /// At most 1, which is what other bands than light take it for.
    least: f32,
    /// The roster's count of their changes when they were read.
    read_at: u64,
    /// Whether any has been set since the last pass.
    pub have_changed: bool,
    /// If not, one sight point that shows is enough for every plain sight, and the batch need not work out any clarity.
    pub may_hide_anyone: bool,
}

impl Visibilities {
    pub(super) fn update(&mut self, input: &Input<'_>, table: &ObserverTable) {
        let now = input.roster.changes().visibility_count();
        self.have_changed = std::mem::replace(&mut self.read_at, now) != now;
        if self.have_changed || table.is_new {
            grow(&mut self.by_spatial_index, table.observers.len(), f32::default);
            self.least = 1.0;
            for member in input.roster.iter() {
                if let Some(spatial_index) = input.world.spatial_index_of(member.id()) {
                    self.by_spatial_index[spatial_index] = member.profile().visibility;
                    self.least = self.least.min(member.profile().visibility);
                }
            }
        }
        let least_exposure = 1.0 / table.most_sight_points.max(1) as f32;
        self.may_hide_anyone = clarity(least_exposure, 1.0, self.least) <= table.highest_min_clarity;
    }
}
