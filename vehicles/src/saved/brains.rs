//! What tank brains and their skills remember.

use hulldown::utility::ThinkerState;
use hulldown::{AgentId, MachineState, Timer, Vec3};

use crate::brains::TacticsMemory;
use crate::crew::Crew;
use crate::driving::Driver;
use crate::line_of_fire::Shot;
use crate::navigation::Spot;
use crate::skills::memory::{Cover, CoverSpot, Flank, Gunner, Memory, Roaming, Station};

stored! {
    #[derive(Default)]
    #[serde(default)]
    SavedTactics for TacticsMemory {
        crew: Crew => crew,
        machine: MachineState => machine,
        thinker: ThinkerState<AgentId> => thinker,
    }
}

stored! {
    #[derive(Default)]
    #[serde(default)]
    SavedCrew for Crew {
        memory: Memory => memory,
    }
}

stored! {
    #[derive(Default)]
    #[serde(default)]
    SavedMemory for Memory {
        driver: Driver => driver,
        gunner: Gunner => gunner,
        roaming: Roaming => roaming,
        station: Station => station,
        cover: Cover => cover,
        flank: Flank => flank,
        considered: Vec<Spot> => considered,
        is_out: bool => is_out,
        noted: Option<(u64, Option<AgentId>)> => observed,
        hit: Option<Timer> => hit,
        hidden: Option<Timer> => hidden,
        known_obstacles: Vec<AgentId> => known_obstacles,
        best_place: Option<Vec3> => best_place,
    }
    without weighed
}

stored! {
    #[derive(Default)]
    #[serde(default)]
    SavedGunner for Gunner {
        shot: Shot => shot,
        mark: Vec3 => mark,
        looked: Option<Timer> => looked,
        laying: Option<Timer> => laying,
        blocked: Option<Timer> => blocked,
        expects: bool => expects,
        looked_round: Option<Timer> => looked_round,
    }
}

stored_enum! {
    SavedShot for Shot {
        Clear => Clear,
        NotSensed => NotSensed,
        OutOfRange => OutOfRange,
        NoSolution => NoSolution,
        CannotBear => CannotBear,
        Obstacle => Obstacle,
        Friend => Friend,
    }
}

stored! {
    #[derive(Default)]
    #[serde(default)]
    SavedRoaming for Roaming {
        next: usize => next,
        goal: Option<Vec3> => goal,
        visited: Vec<Vec3> => visited,
        noise: Option<(Vec3, Timer)> => noise,
        heard: Option<Vec3> => heard,
        search: Option<(Vec3, Vec3)> => search,
        rest: Option<Timer> => pursuit_pause,
    }
}

stored! {
    #[derive(Default)]
    #[serde(default)]
    SavedStation for Station {
        side: Option<f32> => side,
        swapped: Option<Timer> => swapped,
        correcting: bool => correcting,
        goal: Option<Vec3> => goal,
        chosen: Option<Timer> => chosen,
    }
}

stored! {
    #[derive(Default)]
    #[serde(default)]
    SavedCover for Cover {
        hideout: Option<CoverSpot> => cover_spot,
        hull_down: Option<Vec3> => hull_down,
        pause: Option<Timer> => pause,
        inside: bool => inside,
    }
}

stored! {
    SavedCoverSpot for CoverSpot {
        cover: Vec3 => cover,
        peek: Option<Vec3> => peek,
        lasts: bool => lasts,
    }
}

stored! {
    #[derive(Default)]
    #[serde(default)]
    SavedFlank for Flank {
        spot: Option<Vec3> => spot,
        against: Vec3 => against,
        pause: Option<Timer> => pause,
        failed: Vec<Vec3> => failed,
        arrived: Option<Timer> => arrived,
    }
}
