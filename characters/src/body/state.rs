//! What changes as a person moves and fights.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;
use std::time::Duration;

use hulldown_bodies::{Ride, RideStage};
use hulldown_core::math::{self, facing_rotation, turned};
use rapier3d::prelude::*;
use serde::{Deserialize, Serialize};

use crate::character::Character;

/// The places of the parts.
pub(super) const TRUNK: usize = 0;
pub(crate) const HEAD: usize = 1;

/// What changes as a person moves and fights.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CharacterState {
    pub(crate) feet: Vec3,
    /// Level, and of length 1.
    pub(crate) facing: Vec3,
    /// The head's turn to the left of that, and its tilt upward, in radians.
    pub(crate) gaze: [f32; 2],
    /// What it means to do on the map, and how fast it falls.
    pub(crate) velocity: Vec3,
    pub(crate) is_crouching: bool,
    pub(crate) is_down: bool,
    pub(crate) crossing: Option<Crossing>,
    /// The time since its attack began, until it has recovered.
    pub(crate) attacking: Option<Duration>,
    /// Metres since its last footstep.
    pub(crate) stride: f32,
    pub(crate) was_shouting: bool,
    /// The door that it is opening, and the time that this still takes.
    pub(crate) opening: Option<(Arc<str>, Duration)>,
    /// Where it came to the link that it waits for.
    pub(crate) link_start: Option<Vec3>,
    pub(crate) ride: Option<Ride>,
    /// The platform that it stands on.
    pub(crate) floor: Option<ColliderHandle>,
    pub(crate) wait: Option<Wait>,
    pub(crate) footing: Option<Footing>,
}

/// The open, fixed floor that it last felt under its feet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Footing {
    /// Its height, and the rougher one that the navmesh gives for it.
    pub(crate) feet: f32,
    pub(crate) mesh: f32,
    pub(crate) is_level: bool,
}

/// Why it did not walk as it was told on the last step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Wait {
    Link,
    Platform(RideStage),
    Traffic,
}

/// The way over a link.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crossing {
    pub(crate) from: Vec3,
    pub(crate) to: Vec3,
    /// From 0 to 1.
    pub(crate) share: f32,
}

impl CharacterState {
    /// The point that it stands on.
    pub fn feet(&self) -> Vec3 {
        self.feet
    }

    /// Whether it crouches. Under a low roof it does so whatever its orders.
    pub fn is_crouching(&self) -> bool {
        self.is_crouching
    }

    /// What holds it up, in words that follow its name.
    pub fn hold_up(&self) -> Option<String> {
        let words = self.wait.map(|wait| match wait {
            Wait::Link => "waits for another to get off the link",
            Wait::Platform(stage) => stage.hold_up().unwrap_or_default(),
            Wait::Traffic => "keeps out of the way of something that is coming through",
        });
        self.opening.as_ref().map(|(door, _)| format!("opens the door `{door}`")).or(words.map(str::to_owned))
    }

    /// How far it has wound up for an attack, from 0 to 1, until that lands.
    pub fn wind_up(&self, character: &Character) -> Option<f32> {
        let time = self.attacking.filter(|time| *time < character.wind_up)?;
        Some(time.div_duration_f32(character.wind_up))
    }
}

/// A person's settings together with its state.
pub(crate) struct Person<'a> {
    pub(crate) character: &'a Character,
    pub(crate) state: &'a mut CharacterState,
}

impl Person<'_> {
    pub(super) fn centre(&self) -> Vec3 {
        self.state.feet + Vec3::Y * self.character.stature(self.state.is_crouching) * 0.5
    }

    pub(super) fn eye(&self) -> Vec3 {
        self.state.feet + Vec3::Y * self.character.eye_height(self.state.is_crouching)
    }

    /// Those of its trunk and its head, and the way that it looks. One who is down lies on its back.
    pub(super) fn poses(&self) -> ([Pose; 2], Vec3) {
        let (upright, [turn, tilt]) = (facing_rotation(self.state.facing), self.state.gaze);
        let head = if turn == 0.0 { upright } else { facing_rotation(turned(self.state.facing, turn)) };
        let head = if tilt == 0.0 { head } else { head * math::rotation_x(tilt) };
        let poses = if self.state.is_down {
            let middle = self.state.feet + Vec3::Y * self.character.radius;
            [Pose::from_parts(middle, upright * math::rotation_x(FRAC_PI_2)); 2]
        } else {
            [Pose::from_parts(self.centre(), upright), Pose::from_parts(self.eye(), head)]
        };
        (poses, head * Vec3::NEG_Z)
    }
}
