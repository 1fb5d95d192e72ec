//! What a level has besides its shapes: areas, doors, links and temporary obstacles.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown_core::Error;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, Vec3};
use serde::{Deserialize, Serialize};

use crate::plane::flat;
use crate::volume::Volume;

/// How far a door's leaf may stick out of it.
const LEAF_MARGIN: f32 = 0.05;

/// Ground of some kind, such as `road` or `mud`. [`Costs`](crate::Costs) say what each kind means to a body.
///
/// Where areas overlap, a forbidden one wins, and otherwise the one that was added last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Area {
    /// Any word. Nobody enters `forbidden` unless their costs say so.
    pub kind: Arc<str>,
    /// Ground that is inside this, or at most a step under it, is part of the area.
    pub volume: Volume,
}

impl Area {
    /// An area of a kind.
    pub fn new(kind: impl Into<Arc<str>>, volume: Volume) -> Self {
        Self { kind: kind.into(), volume }
    }
}

/// Who gets through a door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DoorState {
    /// Everybody.
    #[default]
    Open,
    /// Those who [open doors](crate::PathRules::opens_doors).
    Shut,
    /// Nobody.
    Locked,
}

impl DoorState {
    /// Whether a body gets through, if it does or does not open doors.
    pub fn lets_through(self, opens_doors: bool) -> bool {
        match self {
            Self::Open => true,
            Self::Shut => opens_doors,
            Self::Locked => false,
        }
    }
}

/// A door or a gate. It opens and shuts without a tile being built again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Door {
    /// What it fills when shut. A solid that lies wholly inside is taken for its leaf, and left out of the mesh.
    pub volume: Volume,
    /// Who gets through.
    pub state: DoorState,
}

impl Door {
    /// A door that fills `volume` when it is shut.
    pub fn new(volume: Volume, state: DoorState) -> Self {
        Self { volume, state }
    }

    /// Whether a solid lies wholly inside it, and so is taken for its leaf.
    pub fn has_for_leaf(&self, shape: &dyn rapier3d::prelude::Shape, pose: &rapier3d::prelude::Pose) -> bool {
        holds((&self.volume, &self.volume.bounds()), shape, pose, &shape.compute_aabb(pose))
    }
}

/// How a link is crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LinkKind {
    /// By climbing.
    Ladder,
    /// By falling.
    Drop,
    /// By jumping.
    Jump,
    /// By riding a lift or a ferry.
    Platform,
}

impl LinkKind {
    /// Its word in files and in [`Costs`](crate::Costs).
    pub fn name(self) -> &'static str {
        match self {
            Self::Ladder => "ladder",
            Self::Drop => "drop",
            Self::Jump => "jump",
            Self::Platform => "platform",
        }
    }
}

/// A way between two points that is not over the ground.
///
/// Each end joins the nearest point of a mesh within three radii. Crossing costs its length, times the cost of its kind.
/// A door that lies across its [`Course`](crate::Course) closes it to whoever cannot get through that door.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// How it is crossed.
    pub kind: LinkKind,
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// Whether it also leads back. Default: true, but for a drop.
    pub both_ways: bool,
    /// The radius of the largest body that may use it. Default: 1 m, which keeps vehicles off it.
    pub max_radius: f32,
}

impl Link {
    /// A link with the defaults of its kind.
    pub fn new(kind: LinkKind, from: Vec3, to: Vec3) -> Self {
        Self { kind, from, to, both_ways: kind != LinkKind::Drop, max_radius: 1.0 }
    }

    /// Whether it also leads back.
    #[must_use]
    pub fn both_ways(mut self, both_ways: bool) -> Self {
        self.both_ways = both_ways;
        self
    }

    /// The radius of the largest body that may use it.
    #[must_use]
    pub fn max_radius(mut self, max_radius: f32) -> Self {
        self.max_radius = max_radius;
        self
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        Error::check_finite("link.from", self.from)?;
        Error::check_finite("link.to", self.to)?;
        Error::check_positive("link.max_radius", self.max_radius)
    }
}

/// What a polygon lies in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// By its kind.
    Area(Arc<str>),
    Door(Arc<str>),
    Obstacle(u64),
}

/// Each table is shared by itself, so that a door that opens copies no area.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Features {
    /// In the order in which they were added.
    pub(crate) areas: Arc<Vec<(Arc<str>, Area)>>,
    pub(crate) doors: Arc<BTreeMap<Arc<str>, Arc<Door>>>,
    pub(crate) links: Arc<BTreeMap<Arc<str>, Link>>,
    pub(crate) obstacles: Arc<BTreeMap<u64, Arc<Volume>>>,
}

impl Features {
    /// Whether both share every table, which is quicker to tell than whether they are equal.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.areas, &other.areas)
            && Arc::ptr_eq(&self.doors, &other.doors)
            && Arc::ptr_eq(&self.links, &other.links)
            && Arc::ptr_eq(&self.obstacles, &other.obstacles)
    }

    /// The volumes that only one of the two marks. A door that opens marks nothing anew.
    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> Vec<&'a Volume> {
        let mut volumes = Vec::new();
        for (one, two) in [(self, other), (other, self)] {
            if !Arc::ptr_eq(&one.areas, &two.areas) {
                let same = one.areas.iter().zip(&*two.areas).take_while(|(a, b)| a == b).count();
                volumes.extend(one.areas[same..].iter().map(|(_, area)| &area.volume));
            }
            let doors =
                one.doors.iter().filter(|(name, it)| two.doors.get(*name).is_none_or(|to| to.volume != it.volume));
            volumes.extend(doors.map(|(_, door)| &door.volume));
            let obstacles = one.obstacles.iter().filter(|(key, volume)| two.obstacles.get(*key) != Some(*volume));
            volumes.extend(obstacles.map(|(_, volume)| &**volume));
        }
        volumes
    }

    /// Everything that marks the ground, areas first and in their order.
    pub(crate) fn marks(&self) -> impl Iterator<Item = (Mark, &Volume)> {
        let areas = self.areas.iter().map(|(_, area)| (Mark::Area(area.kind.clone()), &area.volume));
        let doors = self.doors.iter().map(|(name, door)| (Mark::Door(name.clone()), &door.volume));
        areas.chain(doors).chain(self.obstacles.iter().map(|(&key, volume)| (Mark::Obstacle(key), &**volume)))
    }
}

/// Whether a solid lies wholly inside a door. Each is given with its bounds.
pub(crate) fn holds(
    (door, door_bounds): (&Volume, &Aabb),
    shape: &dyn rapier3d::prelude::Shape,
    pose: &rapier3d::prelude::Pose,
    bounds: &Aabb,
) -> bool {
    let corners = || shape.compute_local_aabb().vertices().map(|corner| pose * corner);
    door_bounds.loosened(LEAF_MARGIN).contains(bounds)
        && corners().into_iter().all(|corner| door.covers(flat(corner), LEAF_MARGIN))
}
