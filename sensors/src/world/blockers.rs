//! The colliders that can stop a ray, and single rays on them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};
use hulldown_core::internal::recycle;
use rapier3d::math::Vec3;

use crate::geometry::{Bounds, FAR, Fan, Index, Placed, StillMeshes, TOUCH, VACANT, Want, length};
pub(crate) use crate::seen_through::SeenThrough;
use crate::settings::LIGHT_BAND;

/// A mesh that has changed counts as standing still again after so many readings without a change.
const READINGS_TO_SETTLE: u64 = 120;

/// What a collider stops: a set of the flags below.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stops(u8);

impl Stops {
    pub(crate) const NOTHING: Self = Self(0);
    /// An agent's sight.
    pub(crate) const SIGHT: Self = Self(1);
    /// Sight, and it is no living agent, so a brain may know of it.
    pub(crate) const VIEW: Self = Self(2);
    /// Sound and bodies: it is solid, and no living agent.
    pub(crate) const MATTER: Self = Self(4);
    /// Sight, and it is solid, which smoke is not.
    pub(crate) const OPAQUE_SOLID: Self = Self(8);

    /// Sight in only some bands: it is not solid, or it is a dense volume.
    pub(crate) const SOME_BANDS: Self = Self(16);
    /// Shots: it is matter, and no fence or clip brush.
    pub(crate) const SHOTS: Self = Self(32);
    /// What a dense volume stops.
    pub(crate) const OF_VOLUME: Self = Self(Self::SIGHT.0 | Self::SOME_BANDS.0);

    pub(crate) fn new(blocks_sight: bool, solid: bool, living: bool) -> Self {
        let flag = |Self(bit), on: bool| if on { bit } else { 0 };
        Self(
            flag(Self::SIGHT, blocks_sight)
                | flag(Self::VIEW, blocks_sight && !living)
                | flag(Self::MATTER, solid && !living)
                | flag(Self::OPAQUE_SOLID, blocks_sight && solid)
                | flag(Self::SOME_BANDS, blocks_sight && !solid),
        )
    }

    #[inline(always)]
    pub(crate) fn with_shots(self, stops_shots: bool) -> Self {
        if stops_shots && self.has(Self::MATTER) { Self(self.0 | Self::SHOTS.0) } else { self }
    }

    #[inline(always)]
    pub(super) fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }
}

/// What an obstacle is made of, if it has a density, tags, or bands of its own.
#[derive(Debug)]
pub(crate) struct Material {
    pub density: f32,
    pub tags: Vec<Arc<str>>,
    pub dims: Vec<Arc<str>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Blocker {
    pub placed: Placed,
    pub stops: Stops,
    /// The slot of the agent whose part it is, or [`VACANT`].
    pub owner: u32,
    /// The index of its collider.
    pub collider: u32,
    pub material: Option<Arc<Material>>,
    /// It is a mesh of the level that stops every sensor and stands still, so observers may remember what it does to their
    /// rays. The [`Blockers`] set this.
    pub is_still_mesh: bool,
}

impl Blocker {
    /// If it would be a still mesh once it stood still, its [rounding](Placed::rounding_as_mesh).
    fn rounding_as_mesh(&self) -> Option<f32> {
        let stops_all = self.stops.has(Stops::SIGHT) && !self.stops.has(Stops::SOME_BANDS);
        let has_tags = self.material.as_ref().is_some_and(|material| !material.tags.is_empty());
        self.placed.rounding_as_mesh().filter(|_| self.owner == VACANT && stops_all && !has_tags)
    }

    /// Whether sound spreads along it and round it.
    pub(super) fn is_ground(&self) -> bool {
        self.owner == VACANT && self.stops.has(Stops::MATTER)
    }

    /// `sensor` is asked only if that can make a difference.
    #[inline(always)]
    pub(super) fn is_seen_through<'a>(&self, sensor: impl FnOnce() -> SeenThrough<'a>) -> bool {
        let Some(material) = &self.material else {
            return self.stops.has(Stops::SOME_BANDS) && sensor().band.is_some();
        };
        let SeenThrough { tags, band } = sensor();
        let is_band = |own: &Arc<str>| **own == *band.unwrap_or(LIGHT_BAND);
        tags.iter().any(|tag| material.tags.contains(tag))
            || (self.stops.has(Stops::SOME_BANDS) && !material.dims.iter().any(is_band))
    }
}

/// One ray, and what it can hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    pub from: Vec3,
    pub way: Vec3,
    pub stopped_by: Stops,
    /// The slots of the agents whose parts it passes through, or [`VACANT`].
    pub through: [u32; 2],
}

impl Probe {
    pub(crate) fn between(from: Vec3, to: Vec3, stopped_by: Stops, through: [u32; 2]) -> Self {
        let way = to - from;
        let way = way * (FAR / way.abs().max_element()).min(1.0);
        let length = length(way);
        Self { from, way: way * ((length - TOUCH).max(0.0) / length.max(TOUCH)), stopped_by, through }
    }
}

/// Where a blocker is found.
#[derive(Clone, Copy, PartialEq)]
enum Home {
    Level,
    Bodies,
    Boundless,
}

impl Home {
    fn of(blocker: &Blocker) -> Self {
        match blocker.owner {
            _ if blocker.placed.is_boundless() => Self::Boundless,
            VACANT => Self::Level,
            _ => Self::Bodies,
        }
    }
}

/// The blockers, each under a key of its own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blockers {
    entries: Vec<Option<(Blocker, Bounds)>>,
    free_keys: Vec<u32>,
    /// By key.
    pub(super) owners: Vec<u32>,
    pub(super) level: Index,
    /// The parts of agents. They are many, small and restless, so they are kept apart from the level.
    pub(super) bodies: Index,
    /// Half-spaces, which would spoil the tree.
    pub(super) boundless: Vec<u32>,
    /// How many have a tree, stop only some bands, are in the level's tree, and are still meshes.
    with_trees: usize,
    of_some_bands: usize,
    in_level: usize,
    still: usize,
    meshes: StillMeshes,
    /// The meshes that have changed lately, each with the count of commits at which it stands still.
    restless: BTreeMap<u32, u64>,
    commits: u64,
    /// The keys in the level and among the bodies that have changed since the last commit.
    changed: [Vec<u32>; 2],
    /// Where ground has come or gone in this reading.
    pub(crate) changed_ground: Vec<Bounds>,
}

impl Blockers {
    /// Adds, changes or removes the blocker of a collider, which keeps its `key`; that is [`VACANT`] while it has none.
    /// A collider does this at most once before each [`Self::commit`].
    pub(crate) fn set(&mut self, key: &mut u32, blocker: Option<Blocker>) {
        if *key == VACANT {
            *key = self.free_keys.pop().unwrap_or_else(|| {
                let count = self.entries.len() + 1;
                hulldown_core::internal::grow(&mut self.entries, count, || None);
                hulldown_core::internal::grow(&mut self.owners, count, || VACANT);
                self.entries.len() as u32 - 1
            });
        }
        let key = if blocker.is_some() { *key } else { std::mem::replace(key, VACANT) };
        self.free_keys.extend(blocker.is_none().then_some(key));
        let entry = &mut self.entries[key as usize];
        let (old_home, home) = (entry.as_ref().map(|(old, _)| Home::of(old)), blocker.as_ref().map(Home::of));
        if old_home != home {
            match old_home {
                Some(Home::Boundless) => self.boundless.retain(|&other| other != key),
                Some(Home::Level) => self.level.remove(key),
                Some(Home::Bodies) => self.bodies.remove(key),
                None => {}
            }
            match home {
                Some(Home::Boundless) => self.boundless.push(key),
                Some(Home::Level) => self.level.insert(key),
                Some(Home::Bodies) => self.bodies.insert(key),
                None => {}
            }
        }
        for (changed, own) in self.changed.iter_mut().zip([Some(Home::Level), Some(Home::Bodies)]) {
            changed.extend((old_home == own || home == own).then_some(key));
        }
        self.owners[key as usize] = blocker.as_ref().map_or(VACANT, |new| new.owner);
        self.with_trees += usize::from(blocker.as_ref().is_some_and(|new| new.placed.has_tree()));
        self.with_trees -= usize::from(entry.as_ref().is_some_and(|(old, _)| old.placed.has_tree()));
        self.of_some_bands += usize::from(blocker.as_ref().is_some_and(|new| new.stops.has(Stops::SOME_BANDS)));
        self.of_some_bands -= usize::from(entry.as_ref().is_some_and(|(old, _)| old.stops.has(Stops::SOME_BANDS)));
        self.in_level += usize::from(home == Some(Home::Level));
        self.in_level -= usize::from(old_home == Some(Home::Level));
        if entry.as_ref().is_some_and(|(old, _)| old.is_still_mesh) {
            self.still -= 1;
            self.meshes.version = new_version();
        }
        if blocker.as_ref().and_then(Blocker::rounding_as_mesh).is_some() {
            self.restless.insert(key, self.commits + if entry.is_some() { READINGS_TO_SETTLE } else { 0 });
        } else {
            self.restless.remove(&key);
        }
        let new = blocker.map(|blocker| {
            let bounds = blocker.placed.bounds();
            (blocker, bounds)
        });
        let ground = [&*entry, &new].into_iter().flatten().filter(|(blocker, _)| blocker.is_ground());
        self.changed_ground.extend(ground.map(|(_, bounds)| *bounds));
        *entry = new;
    }

    /// Whether there is anything for which it pays to remember where a ray was stopped.
    pub(crate) fn has_meshes(&self) -> bool {
        self.with_trees > 0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.len() == self.free_keys.len()
    }

    pub(crate) fn commit(&mut self) {
        for (index, changed) in [&mut self.level, &mut self.bodies].into_iter().zip(&mut self.changed) {
            if !changed.is_empty() {
                index.update_some(changed, |key| self.entries[key as usize].as_ref().map_or(Bounds::EMPTY, |it| it.1));
                recycle(changed, self.entries.len());
            }
        }
        for (key, _) in self.restless.extract_if(.., |_, settles_at| *settles_at <= self.commits) {
            let Some((blocker, _)) = &mut self.entries[key as usize] else { continue };
            let Some(rounding) = blocker.rounding_as_mesh() else { continue };
            blocker.is_still_mesh = true;
            self.still += 1;
            self.meshes = StillMeshes { version: new_version(), rounding: self.meshes.rounding.max(rounding) };
        }
        self.commits += 1;
    }

    /// `None` if there are none.
    #[inline(always)]
    pub(super) fn still_meshes(&self) -> Option<StillMeshes> {
        (self.still > 0).then_some(self.meshes)
    }

    /// Whether the level's tree holds nothing else.
    #[inline(always)]
    pub(super) fn has_only_still_meshes(&self) -> bool {
        self.still == self.in_level
    }

    /// Whether any of them stops one band and not another.
    #[inline(always)]
    pub(crate) fn bands_matter(&self) -> bool {
        self.of_some_bands > 0
    }

    /// Whether the same blockers stop two sensors.
    #[inline]
    pub(crate) fn stop_alike(&self, one: SeenThrough<'_>, other: SeenThrough<'_>) -> bool {
        one.tags == other.tags && (!self.bands_matter() || one.band == other.band)
    }

    /// The trees that have ever held something.
    #[inline(always)]
    pub(super) fn indices(&self) -> impl Iterator<Item = &Index> {
        [&self.level, &self.bodies].into_iter().filter(|index| !index.leaves().is_empty())
    }

    /// Asks for a blocker that will soon be cast at.
    #[inline(always)]
    pub(super) fn fetch(&self, key: u32) {
        hulldown_core::internal::fetch(&self.entries[key as usize]);
    }

    #[inline(always)]
    pub(super) fn stopping(&self, key: u32, flag: Stops) -> Option<&Blocker> {
        self.entries[key as usize].as_ref().map(|entry| &entry.0).filter(|blocker| blocker.stops.has(flag))
    }

    /// The index of the collider that a ray hits, and when. Of two that it hits at once, the lower is the first.
    pub(crate) fn cast(&self, probe: &Probe, want: Want) -> Option<(u32, f32)> {
        self.cast_through(probe, want, SeenThrough::default())
    }

    /// The same for a sight that sees through some tags.
    pub(crate) fn cast_through(&self, probe: &Probe, want: Want, tags: SeenThrough<'_>) -> Option<(u32, f32)> {
        if !(probe.from.is_finite() && probe.way.is_finite()) {
            return None;
        }
        let mut first: Option<(u32, f32)> = None;
        dispatch!(Level::new(), simd => {
            let fan = Fan::single(simd, probe.from, probe.way);
            let mut stops = |_, key| {
                let Some(blocker) = self.stopping(key, probe.stopped_by) else { return false };
                if (blocker.owner != VACANT && probe.through.contains(&blocker.owner)) || blocker.is_seen_through(|| tags) {
                    return false;
                }
                let time = blocker.placed.cast_one(simd, &fan, 0, want);
                if time <= 1.0 && first.is_none_or(|(other, sooner)| (time, blocker.collider) < (sooner, other)) {
                    first = Some((blocker.collider, time));
                }
                matches!(want, Want::Any(_)) && first.is_some()
            };
            if !self.boundless.iter().any(|&key| stops(0, key)) {
                self.indices().fold(1, |rays, index| index.walk(simd, &fan, rays, &mut stops));
            }
        });
        first
    }
}

/// It is counted for the whole process, since what observers remember outlasts a rollback to another copy of the world.
fn new_version() -> u64 {
    static VERSIONS: AtomicU64 = AtomicU64::new(1);
    VERSIONS.fetch_add(1, Relaxed)
}
