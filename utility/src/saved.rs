//! The stored form of a [`ThinkerState`].
//!
//! Games store it by name and by position, so a field keeps its name and its place, and a new one goes last with a
//! default.

use crate::actor::Status;
use crate::phase::Phase;
use crate::state::{Aim, Cooldown, Pick, Running, ThinkerState, Turn};
use rand_pcg::Pcg32;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::borrow::Cow;
use std::time::Duration;

/// Choices are numbered by their place in `names`. Version 1 has no `names`, and numbers them as their thinker does.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "ThinkerState")]
struct SavedState<'a, T> {
    running: Option<SavedRunning<T>>,
    phases: Vec<SavedPhase>,
    rests: Vec<SavedCooldown<T>>,
    last_tick: Option<Duration>,
    random: Pcg32,
    #[serde(default)]
    names: Vec<Cow<'a, str>>,
    #[serde(default)]
    turn: Option<(usize, bool)>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "Pick")]
struct SavedPick<T> {
    choice: usize,
    aim: SavedAim<T>,
}

/// An `Option` that survives JSON, which writes `Some(())` and `None` alike.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "Aim")]
enum SavedAim<T> {
    Nowhere,
    At(T),
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "Running")]
struct SavedRunning<T> {
    pick: SavedPick<T>,
    since: Duration,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "Rest")]
struct SavedCooldown<T> {
    pick: SavedPick<T>,
    since: Duration,
    length: Duration,
    #[serde(default)]
    part: Option<usize>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "Phase")]
enum SavedPhase {
    Waiting,
    Started(Duration),
    Ended(Status),
    Counting(Duration, u32),
    Answered(bool),
    Cancelled,
}

fn save<T>(state: &ThinkerState<T>) -> SavedState<'_, &T> {
    let mut names = Vec::new();
    let running = state.running.as_ref().and_then(|running| {
        Some(SavedRunning { pick: save_pick(state, &running.pick, &mut names)?, since: running.since })
    });
    let rests = state.cooldowns.iter().filter_map(|Cooldown { pick, since, length, part }| {
        Some(SavedCooldown { pick: save_pick(state, pick, &mut names)?, since: *since, length: *length, part: *part })
    });
    let rests = rests.collect();
    let phases = state.phases.iter().map(|phase| match *phase {
        Phase::Waiting => SavedPhase::Waiting,
        Phase::Started(since) => SavedPhase::Started(since),
        Phase::Ended(status) => SavedPhase::Ended(status),
        Phase::Counting(since, rounds) => SavedPhase::Counting(since, rounds),
        Phase::Answered(held) => SavedPhase::Answered(held),
        Phase::Cancelled => SavedPhase::Cancelled,
    });
    let (last_tick, random) = (state.last_tick, state.random.clone());
    let turn = state.turn.map(|turn| (turn.part, turn.held));
    SavedState { running, phases: phases.collect(), rests, last_tick, random, names, turn }
}

fn save_pick<'a, T>(
    state: &'a ThinkerState<T>,
    pick: &'a Pick<T>,
    names: &mut Vec<Cow<'a, str>>,
) -> Option<SavedPick<&'a T>> {
    let mut choice = pick.choice;
    if let Some(known) = &state.names {
        names.push(Cow::Borrowed(&**known.get(choice)?));
        choice = names.len() - 1;
    }
    let aim = match &pick.aim {
        Aim::Nowhere => SavedAim::Nowhere,
        Aim::At(target) => SavedAim::At(target),
    };
    Some(SavedPick { choice, aim })
}

fn load<T>(saved: SavedState<'_, T>) -> ThinkerState<T> {
    let SavedState { running, phases, rests, last_tick, random, names, turn } = saved;
    let phases = phases.into_iter().map(|phase| match phase {
        SavedPhase::Waiting => Phase::Waiting,
        SavedPhase::Started(since) => Phase::Started(since),
        SavedPhase::Ended(status) => Phase::Ended(status),
        SavedPhase::Counting(since, rounds) => Phase::Counting(since, rounds),
        SavedPhase::Answered(held) => Phase::Answered(held),
        SavedPhase::Cancelled => Phase::Cancelled,
    });
    let cooldown =
        |SavedCooldown { pick, since, length, part }| Cooldown { pick: load_pick(pick), since, length, part };
    ThinkerState {
        running: running.map(|SavedRunning { pick, since }| Running { pick: load_pick(pick), since }),
        phases: phases.collect(),
        cooldowns: rests.into_iter().map(cooldown).collect(),
        last_tick,
        random,
        names: (!names.is_empty()).then(|| names.into_iter().map(Box::from).collect()),
        turn: turn.map(|(part, held)| Turn { part, held }),
    }
}

fn load_pick<T>(SavedPick { choice, aim }: SavedPick<T>) -> Pick<T> {
    let aim = match aim {
        SavedAim::Nowhere => Aim::Nowhere,
        SavedAim::At(target) => Aim::At(target),
    };
    Pick { choice, aim }
}

impl<T> Serialize for ThinkerState<T>
where
    T: Serialize,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        save(self).serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for ThinkerState<T>
where
    T: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedState::deserialize(deserializer).map(load)
    }
}

/// Two states are equal if they would be stored alike, whichever thinkers they ran in.
impl<T: PartialEq> PartialEq for ThinkerState<T> {
    fn eq(&self, other: &Self) -> bool {
        save(self) == save(other)
    }
}
