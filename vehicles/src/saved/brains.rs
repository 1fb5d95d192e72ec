//! What tank brains and their skills remember.

use hulldown::composed::ComposedMemory;
use hulldown::internal::{Strike, in_state, with_words};
use hulldown::{AgentId, MachineState, Timer, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::brains::TacticsMemory;
use crate::crew::Crew;
use crate::driving::Driver;
use crate::knowledge::Seen;
use crate::line_of_fire::Shot;
use crate::navigation::Spot;
use crate::skills::memory::{
    Cover, CoverSpot, Danger, Flank, Gunner, Memory, Platoon, Roaming, Standing, Station, Wait,
};

/// A brain's memory is always stored with the names of its fields.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedTactics {
    crew: Crew,
    /// Of version 1, which has no `states`. Its `thinker` held only scores that are made anew on each tick.
    #[serde(skip_serializing)]
    machine: MachineState,
    states: Option<ComposedMemory>,
}

impl Serialize for TacticsMemory {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        SavedTactics { crew: self.0.words.clone(), machine: MachineState::new(), states: Some(with_words(&self.0, ())) }
            .serialize(to)
    }
}

impl<'de> Deserialize<'de> for TacticsMemory {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let SavedTactics { crew, machine, states } = SavedTactics::deserialize(from)?;
        Ok(Self(with_words(&states.unwrap_or_else(|| in_state(machine)), crew)))
    }
}

stored! {
    #[derive(Default)]
    #[serde(default)]
    SavedCrew for Crew {
        memory: Memory => memory,
    }
    without usual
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
        seen: Seen => seen,
        standing: Standing => standing,
        danger: Danger => danger,
        platoon: Platoon => platoon,
        errand: Option<u64> => errand,
        grips: bool => grips,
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
        glance: Option<(AgentId, Timer)> => glance,
        fired: Option<Strike> => fired,
        aimed: Option<u64> => aimed,
        had_shot: Option<(Vec3, Vec3)> => had_shot,
        top: Option<f32> => top,
        damage: f32 => damage,
        armour: f32 => armour,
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
        Bystander => Bystander,
        Splash => Splash,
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

stored! {
    SavedSeen for Seen {
        obstacles: Vec<AgentId> => obstacles,
        bystanders: Vec<AgentId> => bystanders,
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
        has_been_there: bool => has_been_there,
        can_get_nearer: bool => can_get_nearer,
        circles: bool => circles,
        time_to_fire: f32 => time_to_fire,
        health: f32 => health,
        distance_share: f32 => distance_share,
    }
}
