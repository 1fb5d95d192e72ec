//! Who would sense the intruder where, sample by sample.

use std::num::NonZeroUsize;

use hulldown::rapier3d::parry::query::intersection_test;
use hulldown::rapier3d::prelude::{Capsule, Pose};
use hulldown::{AgentId, Awareness, Figure, Survey, Vec3};
use hulldown_vehicles::nav::DoorState;
use hulldown_vehicles::nav::internal::{BARRED, Hazard};

use super::super::Simulation;
use super::floors::Floors;
use super::ground::Ground;
use super::intruder::Intruder;
use super::options::AuditOptions;
use crate::{Scene, limits};

/// Seconds between samples, for coverage and for a route.
const INTERVALS: [f64; 2] = [0.25, 0.2];
/// At rest, and at each of the intruder's paces.
const PACES: usize = 3;
/// A watcher's own places are counted only while there are no more than so many of them all.
const MOST_COUNTS: usize = 1 << 26;

#[derive(Debug)]
pub(super) struct Watch {
    every: u64,
    /// In seconds.
    pub(super) interval: f64,
    pub(super) is_by_meter: bool,
    /// How many samples there have been of an intruder that exists.
    pub(super) samples: u32,
    /// By place: in how many of them anybody watched it.
    pub(super) watched: Vec<u32>,
    /// By the agent's place in the scene.
    pub(super) watchers: Vec<Watcher>,
    /// At rest and for each pace, every sample. Empty unless a route is sought.
    pub(super) hazards: Vec<Vec<Hazard>>,
    /// By place: the index of an obstacle that has been in the way there.
    pub(super) obstacles: std::collections::BTreeMap<usize, usize>,
    threads: usize,
}

/// One agent's part.
#[derive(Debug, Default)]
pub(super) struct Watcher {
    /// By place: in how many samples it watched. Empty until it watches any.
    pub(super) counts: Vec<u32>,
    /// By place: its meter for one who has stood there all along, and the sample that last filled it.
    meters: Vec<(f32, u32)>,
    pub(super) awareness: Option<Awareness>,
    survey: Survey,
    /// Of the last sample: each place that is in any danger, at rest and at each pace.
    found: Vec<(u32, [u8; PACES])>,
}

/// What all watchers need of one sample.
#[derive(Clone, Copy)]
struct Sample<'a> {
    ai: &'a hulldown::Ai,
    intruder: &'a Intruder,
    ground: &'a Ground,
    floors: &'a Floors,
    figure: Figure,
    interval: f32,
    is_by_meter: bool,
}

impl Watch {
    pub(super) fn new(scene: &Scene, options: &AuditOptions, intruder: &Intruder, ground: &Ground) -> Self {
        let usual = (INTERVALS[usize::from(options.to.is_some())] * scene.tick_rate()) as u64;
        let least = (scene.last_tick() as f64 * f64::from(ground.squares) / limits::AUDIT_SAMPLES as f64).ceil() as u64;
        let (every, tables) =
            (usual.max(least).max(1), if options.to.is_some() { 1 + intruder.speeds.len() } else { 0 });
        Self {
            every,
            interval: every as f64 / scene.tick_rate(),
            is_by_meter: options.detected,
            samples: 0,
            watched: Vec::new(),
            watchers: Vec::new(),
            hazards: vec![Vec::new(); tables],
            obstacles: Default::default(),
            threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
        }
    }

    /// Takes a sample, if one is due.
    pub(super) fn observe(&mut self, simulation: &Simulation, intruder: &Intruder, ground: &Ground, floors: &Floors) {
        if !(simulation.tick().is_some_and(|tick| tick.is_multiple_of(self.every)) || simulation.is_finished()) {
            return;
        }
        let mut hazards = vec![vec![0; ground.centres.len()]; self.hazards.len()];
        self.watched.resize(ground.centres.len(), 0);
        if let Some(figure) = intruder.figure(simulation) {
            let (ai, interval, is_by_meter) = (simulation.ai(), self.interval as f32, self.is_by_meter);
            self.ask_all(simulation, Sample { ai, intruder, ground, floors, figure, interval, is_by_meter });
            self.count(&mut hazards);
            self.bar_the_occupied(simulation, intruder, ground, &mut hazards);
        }
        for (pace, hazard) in hazards.into_iter().enumerate() {
            // Most are like the last, or like the one at rest.
            let known =
                [pace, 0].into_iter().filter_map(|table| self.hazards[table].last()).find(|known| ***known == *hazard);
            let hazard = known.cloned().unwrap_or_else(|| hazard.into());
            self.hazards[pace].push(hazard);
        }
    }

    fn ask_all(&mut self, simulation: &Simulation, sample: Sample<'_>) {
        let minds = |agent| match sample.figure {
            Figure::Agent(other) => simulation.is_opponent(agent, other) && sample.ai.roster().passes(agent, other),
            _ => true,
        };
        self.watchers.resize_with(simulation.state.actors.len(), Watcher::default);
        self.watchers.iter_mut().for_each(|watcher| watcher.found.clear());
        let agents = simulation.state.actors.iter().map(|actor| actor.id);
        let mut asked: Vec<_> = agents.zip(&mut self.watchers).filter(|(agent, _)| minds(*agent)).collect();
        let ask =
            |share: &mut [(AgentId, &mut Watcher)]| share.iter_mut().for_each(|(agent, it)| it.ask(*agent, sample));
        let size = asked.len().div_ceil(self.threads).max(1);
        let mut shares = asked.chunks_mut(size);
        let own = shares.next();
        if shares.len() == 0 {
            return own.into_iter().for_each(ask);
        }
        std::thread::scope(|scope| {
            shares.for_each(|share| drop(scope.spawn(|| ask(share))));
            own.into_iter().for_each(ask);
        });
    }

    fn count(&mut self, hazards: &mut [Vec<u8>]) {
        let (places, mut is_watched) = (self.watched.len(), vec![false; self.watched.len()]);
        let mut room =
            MOST_COUNTS.saturating_sub(self.watchers.iter().map(|it| it.counts.len() + it.meters.len()).sum());
        self.samples += 1;
        for watcher in self.watchers.iter_mut().filter(|watcher| !watcher.found.is_empty()) {
            if watcher.counts.is_empty() && room >= places {
                (watcher.counts, room) = (vec![0; places], room - places);
                watcher.meters = vec![(0.0, 0); if self.is_by_meter { places } else { 0 }];
            }
            let drain = watcher
                .awareness
                .as_ref()
                .map_or(0.0, |it| self.interval as f32 / it.decay_time.as_secs_f32().max(1e-6));
            for &(place, dangers) in &watcher.found {
                let place = place as usize;
                hazards.iter_mut().zip(dangers).for_each(|(hazard, danger)| hazard[place] = hazard[place].max(danger));
                let is_full = |(level, last): &mut (f32, u32)| {
                    let left = (*level - drain * (self.samples - *last - 1) as f32).max(0.0);
                    (*level, *last) = ((left + f32::from(dangers[0]) / f32::from(BARRED - 1)).min(1.0), self.samples);
                    *level >= 1.0
                };
                if dangers[0] > 0 && watcher.meters.get_mut(place).is_none_or(is_full) {
                    is_watched[place] = true;
                    watcher.counts.get_mut(place).into_iter().for_each(|count| *count += 1);
                }
            }
        }
        self.watched.iter_mut().zip(is_watched).for_each(|(count, is_watched)| *count += u32::from(is_watched));
    }

    /// Bars the places where another agent stands, or an obstacle that the mesh does not have.
    fn bar_the_occupied(
        &mut self,
        simulation: &Simulation,
        intruder: &Intruder,
        ground: &Ground,
        hazards: &mut [Vec<u8>],
    ) {
        if hazards.is_empty() {
            return;
        }
        let (body, sensors) = (intruder.body, simulation.ai().sensors());
        let mut bar = |place: usize| hazards.iter_mut().for_each(|hazard| hazard[place] = BARRED);
        for member in simulation.ai().roster().iter().filter(|member| member.is_living()) {
            let Some(bounds) = sensors.bounds(member.id()) else { continue };
            let near = ground.grid.within(bounds.center(), bounds.half_extents().with_y(0.0).length() + body.radius);
            let touches = |&place: &usize| sensors.distance_to(member.id(), ground.centres[place]) < Some(body.radius);
            near.into_iter().filter(touches).for_each(&mut bar);
        }
        // A thin door must not fit between two places.
        let radius = body.radius.max(ground.grid.spacing() * 0.75);
        let trunk = Capsule::new_y(((body.height - body.step) / 2.0 - radius).max(0.0), radius);
        let opens_doors = intruder.character.is_some_and(|it| it.opens_doors);
        for &index in
            ground.changing.iter().filter(|&&it| !(opens_doors && simulation.door_state(it) == Some(DoorState::Shut)))
        {
            let handle = simulation.state.obstacles.get(index).copied().flatten();
            let Some(collider) =
                handle.and_then(|it| simulation.physics.colliders.get(it)).filter(|it| it.is_enabled())
            else {
                continue;
            };
            let bounds = collider.compute_aabb();
            for place in ground.grid.within(bounds.center(), bounds.half_extents().with_y(0.0).length() + radius) {
                let pose = Pose::from_translation(
                    ground.grid.points()[place] + Vec3::Y * (body.step + trunk.half_height() + radius),
                );
                if intersection_test(&pose, &trunk, collider.position(), collider.shape())
                    .is_ok_and(|it| it.intersecting)
                {
                    bar(place);
                    self.obstacles.insert(place, index);
                }
            }
        }
    }
}

impl Watcher {
    fn ask(&mut self, agent: AgentId, sample: Sample<'_>) {
        let Sample { ai, intruder, ground, floors, figure, .. } = sample;
        self.awareness =
            ai.handlers().settings(agent).and_then(|it| it.awareness.clone()).filter(|_| sample.is_by_meter);
        let (found, is_alert) = (&mut self.found, ai.target(agent).is_some());
        let danger = |clarity: f32| match self.awareness.as_ref().filter(|it| !it.always_aware) {
            Some(awareness) => awareness.time_to_detect(0.0, clarity, is_alert).map_or(0, |time| {
                (f32::from(BARRED - 1) * sample.interval / time.as_secs_f32().max(1e-6)).ceil() as u8
            }),
            None => BARRED,
        };
        self.survey.look((ai.sensors(), ai.roster()), agent, (figure, &floors.centres), &mut |index, glimpse| {
            let mut dangers = [0; PACES];
            for (own, &speed) in dangers.iter_mut().zip([0.0].iter().chain(&intruder.speeds)) {
                *own = glimpse.clarity(speed).map_or(0, danger);
            }
            found.extend((dangers != [0; PACES]).then_some((floors.places[index] as u32, dangers)));
        });

        // A noise never fills a meter, so it bars nothing where only that counts.
        let hearing = ai
            .sensors()
            .senses(agent)
            .and_then(|senses| senses.hearing)
            .filter(|_| !sample.is_by_meter && ground.leads_to_goal());
        let (Some(hearing), Some(ear), Figure::Agent(maker)) = (hearing, ai.sensors().eye(agent), figure) else {
            return;
        };
        let mut hears = ai.sensors().survey_noises(ai.roster(), agent, maker);
        for (pace, loudness) in
            (1..).zip(intruder.speeds.iter().map(|&it| intruder.loudness(it))).filter(|it| it.1 > 0.0)
        {
            let mut dangers = [0; PACES];
            dangers[pace] = BARRED;
            let near = ground.grid.within(ear.translation, hearing.reach(loudness)).into_iter();
            let heard = near.filter(|&it| ground.is_reachable[it] && hears(ground.centres[it], loudness));
            found.extend(heard.map(|place| (place as u32, dangers)));
        }
    }
}
