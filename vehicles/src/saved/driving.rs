//! What a driver remembers.

use hulldown::{GiveUpReason, RouteStatus, Timer, Vec3};
use hulldown_nav::{Search, Swerve};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::driving::driver::{Driver, Log};
use crate::driving::giving_way::GivingWay;
use crate::driving::manoeuvre::Arc;
use crate::driving::refusals::Refusals;
use crate::driving::steering::Steering;
use crate::driving::trip::{Report, Trip};
use crate::driving::unsticking::Watch;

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
        giving_way: GivingWay => giving_way,
        log: Log => log,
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
        #[serde(default)]
        planned_for: u64 => planned_for,
        #[serde(default)]
        search: Option<Search> => search,
        #[serde(default)]
        is_pending: bool => is_pending,
        #[serde(default)]
        shoves: bool => shoves,
        #[serde(default)]
        detours: u32 => detours,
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
    SavedGivingWay for GivingWay {
        checked: Option<Timer> => checked,
        waiting: Option<(Timer, Timer)> => waiting,
        corners: Vec<Vec3> => corners,
    }
}

stored! {
    SavedLog for Log {
        route: Option<Report> => route,
        news: Option<Report> => news,
        gave_up: Option<(Vec3, GiveUpReason, Timer)> => gave_up,
        no_way: (Vec<Vec3>, u64) => no_way,
    }
}

stored! {
    SavedReport for Report {
        status: RouteStatus => status,
        goal: Vec3 => goal,
        end: Option<Vec3> => end,
        why: Option<std::sync::Arc<str>> => why,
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
