//! What the actions of a body remember, and how that is read from version 2 of an `Ai`, in which each kind kept it all itself.

use std::sync::Arc;

use hulldown_core::{RouteStatus, Timer, Vec3};
use hulldown_nav::Search;
use serde::Deserialize;

use crate::skills::{Remembered, SharedMemory};
use crate::travel::{Journey, Log, Refusals, Report, Trip};
use crate::walker::WalkerMemory;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct SavedMemory<M> {
    shared: SharedMemory,
    own: M,
    /// The `Ai`'s migration puts the memory of a tank or a person of version 2 under these names.
    tank: Option<TankMemory>,
    person: Option<PersonMemory>,
}

impl<M> From<SavedMemory<M>> for Remembered<M> {
    fn from(SavedMemory { shared, own, tank, person }: SavedMemory<M>) -> Self {
        Self { shared: tank.map(Into::into).or(person.map(Into::into)).unwrap_or(shared), own }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TankMemory {
    driver: Driver,
    roaming: Roaming,
    hit: Option<Timer>,
    best_place: Option<Vec3>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Driver {
    trip: Option<Trip>,
    refusals: Vec<(Vec3, Timer)>,
    log: Log,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Roaming {
    next: usize,
    noise: Option<(Vec3, Timer)>,
    heard: Option<Vec3>,
    search: Option<(Vec3, Vec3)>,
}

impl From<TankMemory> for SharedMemory {
    fn from(TankMemory { driver: Driver { trip, refusals, log }, roaming, hit, best_place }: TankMemory) -> Self {
        let refusals = Refusals(refusals.into_iter().map(|(goal, wait)| (goal, wait, 5.0)).collect());
        let Roaming { next: next_point, noise, heard, search } = roaming;
        let (journey, visited) = (Journey { trip, refusals, log }, search.map(|(middle, _)| middle));
        Self { journey, visited, place: best_place, hit, next_point, heard, leads: noise.into(), ..Self::default() }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PersonMemory {
    trip: Option<PersonTrip>,
    refused: Option<(Vec3, Timer)>,
    swerve: hulldown_nav::Swerve,
    next_point: usize,
    pause: Option<Timer>,
    errand: Option<Vec3>,
    heard: Option<Vec3>,
    noise: Option<(Vec3, Timer)>,
    is_ducking: bool,
    circles_right: bool,
    turned_back: Option<Timer>,
    visited: Option<Vec3>,
}

#[derive(Deserialize)]
struct PersonTrip {
    goal: Vec3,
    status: RouteStatus,
    points: Vec<Vec3>,
    links: Vec<usize>,
    next: usize,
    revision: u64,
    search: Option<Search>,
    least_left: f32,
    progressed: Timer,
    why: Option<Arc<str>>,
}

impl From<PersonMemory> for SharedMemory {
    fn from(old: PersonMemory) -> Self {
        let refusals = Refusals(old.refused.map(|(goal, wait)| (goal, wait, 0.5)).into_iter().collect());
        let mut journey = Journey { refusals, ..Journey::default() };
        if let Some(PersonTrip { goal, status, points, links, next, revision, search, least_left, progressed, why }) =
            old.trip
        {
            let end = points.last().copied().filter(|_| status == RouteStatus::Partial);
            journey.log.route = Some(Report { status, goal, end, why });
            journey.log.news = journey.log.route.clone().filter(|_| end.is_some());
            journey.trip = Some(Trip {
                links: links.iter().filter_map(|end| points.len().checked_sub(end.saturating_add(1))).collect(),
                corners: points.into_iter().skip(next).rev().collect(),
                complete: status == RouteStatus::Complete,
                is_pending: status == RouteStatus::Pending,
                nearest: (least_left, progressed),
                planned_for: if search.is_some() { 0 } else { revision },
                search,
                ..Trip::new(goal, progressed)
            });
        }
        let PersonMemory {
            swerve,
            is_ducking,
            circles_right,
            turned_back,
            next_point,
            pause,
            heard,
            noise,
            visited,
            ..
        } = old;
        let walker = WalkerMemory { swerve, is_ducking, circles_right, turned_back, ..WalkerMemory::default() };
        Self {
            journey,
            visited,
            place: old.errand,
            hit: None,
            next_point,
            pause,
            heard,
            leads: noise.into(),
            walker,
            ..Self::default()
        }
    }
}
