//! The stored form of [`Senses`]. It keeps a [`Sight`] in two parts, `sight` and `clarity`.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use hulldown_core::stored_with_field_count;
use rapier3d::dynamics::RigidBodyHandle;
use rapier3d::math::Vec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::settings::{Hearing, Jammer, Mount, Notice, Probe, Senses, Sensor, Sight, Zone};

#[derive(Default)]
struct StoredSenses {
    parts: Vec<RigidBodyHandle>,
    sight: Option<StoredCone>,
    hearing: Option<Hearing>,
    sight_points: Option<Vec<Vec3>>,
    blocks_sight: bool,
    clarity: StoredClarity,
    notice: Option<Notice>,
    mounts: Vec<Mount>,
    sensors: Vec<Sensor>,
    probes: Vec<Probe>,
    jammer: Option<Jammer>,
    signature: BTreeMap<Arc<str>, f32>,
    mount_bodies: Vec<(Arc<str>, RigidBodyHandle)>,
    touch: bool,
}

stored_with_field_count!(
    StoredSenses as "Senses", first 7, before sight_points,
    [parts, sight, hearing, sight_points, blocks_sight, clarity, notice, mounts, sensors, probes, jammer, signature, mount_bodies, touch]
);

impl Serialize for Senses {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredSenses::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Senses {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredSenses::deserialize(deserializer).map(Self::from)
    }
}

impl From<Senses> for StoredSenses {
    fn from(senses: Senses) -> Self {
        let Senses {
            parts,
            sight,
            hearing,
            sight_points,
            blocks_sight,
            notice,
            mounts,
            sensors,
            probes,
            jammer,
            signature,
            mount_bodies,
            touch,
        } = senses;
        let (sight, clarity) = split_sight(sight);
        Self {
            parts,
            sight,
            hearing,
            sight_points,
            blocks_sight,
            clarity,
            notice,
            mounts,
            sensors,
            probes,
            jammer,
            signature,
            mount_bodies,
            touch,
        }
    }
}

impl From<StoredSenses> for Senses {
    fn from(stored: StoredSenses) -> Self {
        let StoredSenses {
            parts,
            sight,
            hearing,
            sight_points,
            blocks_sight,
            clarity,
            notice,
            mounts,
            sensors,
            probes,
            jammer,
            signature,
            mount_bodies,
            touch,
        } = stored;
        Self {
            parts,
            sight: join_sight(sight, clarity),
            hearing,
            sight_points,
            blocks_sight,
            notice,
            mounts,
            sensors,
            probes,
            jammer,
            signature,
            mount_bodies,
            touch,
        }
    }
}

/// The settings of a stored [`Sight`] that say where it looks.
#[derive(Debug, Serialize, Deserialize)]
#[serde(default, rename = "Sight")]
pub struct StoredCone {
    range: f32,
    lose_range: Option<f32>,
    fov_degrees: f32,
    vertical_fov_degrees: Option<f32>,
    near: f32,
    line_of_sight: bool,
    eye: Vec3,
    mounted_on: Option<RigidBodyHandle>,
    interval: Duration,
}

impl StoredCone {
    fn of(sight: &Sight) -> Self {
        let Sight {
            range,
            lose_range,
            fov_degrees,
            vertical_fov_degrees,
            near,
            line_of_sight,
            eye,
            mounted_on,
            interval,
            ..
        } = *sight;
        Self { range, lose_range, fov_degrees, vertical_fov_degrees, near, line_of_sight, eye, mounted_on, interval }
    }

    fn into_sight(self) -> Sight {
        let Self {
            range,
            lose_range,
            fov_degrees,
            vertical_fov_degrees,
            near,
            line_of_sight,
            eye,
            mounted_on,
            interval,
        } = self;
        Sight {
            range,
            lose_range,
            fov_degrees,
            vertical_fov_degrees,
            near,
            line_of_sight,
            eye,
            mounted_on,
            interval,
            ..Sight::new()
        }
    }
}

impl Default for StoredCone {
    fn default() -> Self {
        Self::of(&Sight::new())
    }
}

/// The settings of a stored [`Sight`] that say how well it sees. Use it to read a `Clarity` that a game has stored by itself.
#[derive(Debug)]
pub struct StoredClarity {
    zones: Vec<Zone>,
    falloff: Vec<(f32, f32)>,
    motion: Vec<(f32, f32)>,
    dark: f32,
    sees_through: Vec<Arc<str>>,
    min_clarity: f32,
    custom_scale: Option<Arc<str>>,
    /// Where none is stored, the zones count as given with the stored range.
    full_range: Option<f32>,
}

stored_with_field_count!(
    StoredClarity as "Clarity", first 7, before dark,
    [zones, falloff, motion, dark, sees_through, min_clarity, custom_scale, full_range]
);

impl StoredClarity {
    fn of(sight: Sight) -> Self {
        let Sight { zones, falloff, motion, dark, sees_through, min_clarity, custom_scale, full_range, .. } = sight;
        Self { zones, falloff, motion, dark, sees_through, min_clarity, custom_scale, full_range: Some(full_range) }
    }

    /// `sight` with these settings.
    pub fn apply_to(self, sight: Sight) -> Sight {
        let Self { zones, falloff, motion, dark, sees_through, min_clarity, custom_scale, full_range } = self;
        let sight = sight.zones(zones);
        let full_range = full_range.unwrap_or(sight.full_range);
        Sight { falloff, motion, dark, sees_through, min_clarity, custom_scale, full_range, ..sight }
    }
}

impl Default for StoredClarity {
    fn default() -> Self {
        let mut plain = Self::of(Sight::new());
        plain.full_range = None;
        plain
    }
}

/// The two parts in which a sight is stored. The second is also there for a blind agent, with nothing set.
pub fn split_sight(sight: Option<Sight>) -> (Option<StoredCone>, StoredClarity) {
    (sight.as_ref().map(StoredCone::of), StoredClarity::of(sight.unwrap_or_else(|| Sight::new().min_clarity(0.0))))
}

/// The sight that [`split_sight`] was given.
pub fn join_sight(cone: Option<StoredCone>, clarity: StoredClarity) -> Option<Sight> {
    Some(clarity.apply_to(cone?.into_sight()))
}
