//! Telling a game how far a long build of navmeshes has come.

use std::collections::BTreeSet;
use std::sync::Arc;

use hulldown_nav::{NavMesh, TileId};

/// So many tiles are built between two reports.
const BATCH: usize = 256;

/// A game's function that takes the tiles that are built, and those that are wanted in all.
#[derive(Clone, Default)]
pub(crate) struct Reporter(pub(super) Option<Arc<dyn Fn(usize, usize) + Send + Sync>>);

impl std::fmt::Debug for Reporter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reporter").finish_non_exhaustive()
    }
}

/// Counts the tiles that one tick builds without a limit.
pub(super) struct Tally {
    reporter: Reporter,
    built: usize,
}

impl Tally {
    pub(super) fn new(reporter: Reporter) -> Self {
        Self { reporter, built: 0 }
    }

    /// Builds all of some tiles that are missing. `others` are meshes from which tiles may be copied.
    pub(super) fn build(&mut self, mesh: &mut NavMesh, tiles: BTreeSet<TileId>, others: &[&NavMesh]) {
        let (wanted, tiles) = (self.built + tiles.len(), Vec::from_iter(tiles));
        // Each batch has to join the whole mesh up, so a huge one gets larger batches.
        for batch in tiles.chunks(BATCH.max(tiles.len() / 100)) {
            mesh.build_beside(batch.iter().copied(), usize::MAX, others);
            self.built += batch.len();
            if let Some(report) = &self.reporter.0 {
                report(self.built, wanted);
            }
        }
    }
}
