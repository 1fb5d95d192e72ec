//! What a driver remembers.

use hulldown::{Timer, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::driving::avoidance::Swerve;
use crate::driving::driver::{Driver, Trip, Watch};
use crate::driving::manoeuvre::Arc;
use crate::driving::refusals::Refusals;
use crate::driving::steering::Steering;

stored! {
    #[derive(Default)]
    #[serde(default)]
    SavedDriver for Driver {
        trip: Option<Trip> => trip,
        steering: Steering => steering,
        swerve: Option<(Swerve, Timer)> => swerve,
        watch: Option<Watch> => watch,
        escape: Option<(f32, f32, Timer)> => escape,
        escapes: u32 => escapes,
        snags: Vec<(Vec3, Timer)> => snags,
        shove: Option<Timer> => shove,
        refusals: Refusals => refusals,
    }
}

stored! {
    SavedTrip for Trip {
        goal: Vec3 => goal,
        corners: Vec<Vec3> => corners,
        complete: bool => complete,
        replan: Timer => replan,
        nearest: (f32, Timer) => nearest,
        first_goal: Vec3 => first_goal,
    }
}

stored! {
    SavedSteering for Steering {
        reversing: bool => reversing,
        manoeuvre: Vec<Arc> => manoeuvre,
        searched: Option<Timer> => searched,
    }
}

stored! {
    SavedArc for Arc {
        end: Vec3 => end,
        forward: Vec3 => forward,
        gear: f32 => gear,
        steer: f32 => steer,
    }
}

stored! {
    SavedSwerve for Swerve {
        radians: f32 => radians,
        free: Option<f32> => free,
    }
}

stored! {
    SavedWatch for Watch {
        position: Vec3 => position,
        moved: Timer => moved,
        forward: Vec3 => forward,
        turned: Timer => turned,
        failed_gear: Option<f32> => failed_gear,
    }
}

impl Serialize for Refusals {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Refusals {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Vec::<(Vec3, Timer)>::deserialize(from).map(Self)
    }
}
