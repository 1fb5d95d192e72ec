//! What a driver remembers.

use hulldown_core::{Timer, Vec3};
use hulldown_nav::Swerve;

use crate::driving::driver::Driver;
use crate::driving::giving_way::GivingWay;
use crate::driving::manoeuvre::Arc;
use crate::driving::steering::Steering;
use crate::driving::unsticking::Watch;

stored! {
    #[derive(Default)]
    #[serde(default)]
    SavedDriver for Driver {
        steering: Steering => steering,
        swerve: Option<(Swerve, Timer)> => swerve,
        watch: Option<Watch> => watch,
        escape: Option<(f32, f32, Timer)> => escape,
        escapes: u32 => escapes,
        snags: Vec<(Vec3, Timer)> => snags,
        shove: Option<Timer> => shove,
        giving_way: GivingWay => giving_way,
        has_company: bool => has_company,
        crossing: Option<Vec3> => crossing,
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
    SavedWatch for Watch {
        position: Vec3 => position,
        moved: Timer => moved,
        forward: Vec3 => forward,
        turned: Timer => turned,
        failed_gear: Option<f32> => failed_gear,
    }
}
