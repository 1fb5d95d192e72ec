//! The mesh itself.

use std::sync::Arc;

use hulldown_core::Error;
use rapier3d::prelude::{Aabb, Vec3};

use super::network::{Network, Place, Poly};
use super::zones::{Hop, Zones};
use crate::body::{Body, Grid, TileKey, TileRange};
use crate::level::Level;
use crate::rules::PathRules;

/// Beyond this a coordinate is too coarse to move by.
const FARTHEST: f32 = 200_000.0;
const MOST_TILES: u64 = 1 << 24;

/// The ground that bodies of one size can move on, within some bounds.
///
/// [`update`](Self::update) builds all of it. To build only what is needed, a little on each tick, use
/// [`mend`](Self::mend) and [`build`](Self::build).
///
/// Clones are cheap. Its serde form says only which tiles are built, and the next `update` or `mend` builds the very
/// same again. To store the tiles themselves, [`bake`](Self::bake) it.
#[derive(Clone, Debug)]
pub struct NavMesh {
    pub(crate) grid: Grid,
    pub(crate) bounds: Aabb,
    /// The level that the tiles were last checked against, and the bounds then.
    pub(crate) checked: Option<Aabb>,
    pub(crate) level: Level,
    /// From a save: the tiles that were built, with their fingerprints.
    pub(crate) to_restore: Vec<(TileKey, u64)>,
    pub(crate) network: Arc<Network>,
    pub(crate) zones: Arc<Zones>,
    pub(crate) revision: u64,
}

impl NavMesh {
    /// A mesh that may cover `bounds`, and 128 m above and below them. Nothing is built yet.
    pub fn new(body: Body, bounds: Aabb) -> Result<Self, Error> {
        body.check()?;
        let (level, to_restore, network, zones) = Default::default();
        let mut mesh =
            Self { grid: Grid::new(body), bounds, checked: None, level, to_restore, network, zones, revision: 0 };
        mesh.set_bounds(bounds).map(|()| mesh)
    }

    /// Changes what it may cover, from the next update on. Tiles that stay are kept.
    pub fn set_bounds(&mut self, bounds: Aabb) -> Result<(), Error> {
        let is_near = |corner: Vec3| corner.abs().cmple(Vec3::splat(FARTHEST + 1000.0)).all();
        let cause = if !is_near(bounds.mins) || !is_near(bounds.maxs) {
            format!("they must lie within {FARTHEST} m of the origin")
        } else if bounds.mins.cmpgt(bounds.maxs).any() {
            format!("their least corner, {}, lies beyond their greatest, {}", bounds.mins, bounds.maxs)
        } else if self.grid.tiles_under(&bounds, 0.0).count() > MOST_TILES {
            format!("they hold more than {MOST_TILES} tiles, each 16 radii wide")
        } else {
            self.bounds = bounds;
            return Ok(());
        };
        Err(Error::invalid("bounds", cause))
    }

    /// Whom it is for.
    pub fn body(&self) -> Body {
        self.grid.body
    }

    /// What it may cover.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The level as of the last update.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// How many tiles are built.
    pub fn tile_count(&self) -> usize {
        self.network.tile_count
    }

    /// A hash of all that answers depend on. While it stays the same, so does every route.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The bounds of each tile that is empty because it has more storeys than can be counted.
    pub fn overfull_tiles(&self) -> impl Iterator<Item = Aabb> {
        let overfull = self.network.slots().filter(|(_, slot)| slot.tile().is_overfull);
        overfull.map(|(_, slot)| self.grid.region(TileRange::of(slot.key), heights(&self.bounds)))
    }

    pub(crate) fn range(&self) -> TileRange {
        self.grid.tiles_under(&self.bounds, 0.0)
    }

    /// Whether every tile within its bounds is built.
    pub fn is_whole(&self) -> bool {
        self.checked == Some(self.bounds) && self.tile_count() as u64 == self.range().count()
    }

    /// Whether a tile could be built, and is not.
    pub(crate) fn lacks(&self, key: TileKey) -> bool {
        self.network.index(key).is_none() && self.range().contains(key)
    }

    #[inline]
    pub(crate) fn height(&self, place: Place) -> f32 {
        let slot = self.network.slot(place.poly);
        self.grid.height(slot.tile().level_at(place.poly.index, place.at - slot.origin))
    }

    #[inline]
    pub(crate) fn point(&self, place: Place) -> Vec3 {
        self.grid.point(place.at, self.height(place))
    }

    #[inline]
    pub(crate) fn zone(&self, poly: Poly) -> u32 {
        self.zones.of(&self.network, poly)
    }

    #[inline]
    pub(crate) fn allows(&self, poly: Poly, rules: &PathRules<'_>) -> bool {
        rules.allows(self.network.marks(poly), &self.level.features)
    }

    /// What a metre of a link costs the asker, unless the link or its far end is closed to them.
    pub(crate) fn hop_factor(&self, hop: &Hop, rules: &PathRules<'_>) -> Option<f32> {
        hop.factor(rules, &self.level.features).filter(|_| self.allows(hop.to.poly, rules))
    }
}

/// The heights that tiles span. They are coarse, so that bounds that grow a little change no tile.
pub(super) fn heights(bounds: &Aabb) -> [f32; 2] {
    [(bounds.mins.y / 128.0).floor() * 128.0 - 128.0, (bounds.maxs.y / 128.0).ceil() * 128.0 + 128.0]
}
