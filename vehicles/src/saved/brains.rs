//! What tank brains and their skills remember.

use hulldown_ai::{Sightings, Strike};
use hulldown_core::{AgentId, Timer, Vec3};
use serde::{Deserialize, Deserializer};

use crate::driving::Driver;
use crate::positions::Spot;
use crate::skills::memory::{
    Cover, CoverSpot, CrewMemory, Danger, Flank, Gunner, Platoon, Retreat, Roaming, Round, Standing, Station, Wait,
};
use hulldown_bodies::Shot;

stored! {
    #[derive(Default)]
    #[serde(default)]
    SavedMemory for CrewMemory {
        driver: Driver => driver,
        gunner: Gunner => gunner,
        roaming: Roaming => roaming,
        station: Station => station,
        cover: Cover => cover,
        flank: Flank => flank,
        considered: Vec<Spot> => considered,
        noted: Option<(u64, Option<AgentId>)> => observed,
        hidden: Option<Timer> => hidden,
        seen: Sightings => seen,
        standing: Standing => standing,
        danger: Danger => danger,
        platoon: Platoon => platoon,
        errand: Option<u64> => errand,
        grips: bool => grips,
        is_flanker: bool => is_flanker,
        round: Round => round,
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
        glance: Option<(AgentId, Timer)> => glance,
        fired: Option<Strike> => fired,
        aimed: Option<u64> => aimed,
        had_shot: Option<(Vec3, Vec3)> => had_shot,
        top: Option<f32> => top,
        damage: f32 => damage,
        armour: f32 => armour,
    }
}

stored! {
    #[derive(Default)]
    #[serde(default)]
    SavedRoaming for Roaming {
        goal: Option<Vec3> => goal,
        visited: Vec<Vec3> => visited,
        #[serde(deserialize_with = "search_goal")]
        search: Option<Vec3> => search,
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
        retreat: Option<Retreat> => retreat,
    }
}

stored! {
    SavedRetreat for Retreat {
        depth: f32 => depth,
        goal: Vec3 => goal,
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

stored! {
    #[derive(Default)]
    #[serde(default)]
    SavedDanger for Danger {
        assessed: Option<u64> => assessed,
        guns: u32 => guns,
        known_guns: u32 => known_guns,
        aimed_at: Option<Timer> => aimed_at,
        odds: f32 => odds,
        is_weakest: bool => is_weakest,
        is_needed: bool => is_needed,
        harm: f32 => harm,
        firepower: f32 => firepower,
        wounded: Vec<(AgentId, f32)> => wounded,
    }
}

stored! {
    #[derive(Default)]
    #[serde(default)]
    SavedPlatoon for Platoon {
        leader: Option<AgentId> => leader,
        slot: Option<Vec3> => slot,
        pace: f32 => pace,
        wait: Option<Wait> => wait,
        waited: f32 => waited,
    }
}

stored! {
    SavedRound for Round {
        goal: Option<Vec3> => goal,
        chosen: Option<Timer> => chosen,
        side: Option<f32> => side,
        seconds: f32 => seconds,
    }
}

stored_enum! {
    SavedWait for Wait {
        Ambush => Ambush,
        ForMates => ForMates,
        Covering => Covering,
    }
}

stored! {
    SavedStanding for Standing {
        can_drive: bool => can_drive,
        can_get_nearer: bool => can_get_nearer,
        circles: bool => circles,
        time_to_fire: f32 => time_to_fire,
        distance_share: f32 => distance_share,
    }
}

/// Version 2 of an `Ai` stored the middle of the search before its goal.
fn search_goal<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Vec3>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Stored {
        Goal(Vec3),
        Both([Vec3; 2]),
    }
    Ok(Option::deserialize(from)?.map(|(Stored::Goal(goal) | Stored::Both([_, goal]))| goal))
}
