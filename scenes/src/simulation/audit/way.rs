//! The way past: searches through the samples, and a replay of each route that they give.

use std::sync::Arc;

use hulldown::{Event, Vec3};
use hulldown_vehicles::nav::internal::{BARRED, Hazard, Journey, Stop};

use super::super::Simulation;
use super::answer::{Barrier, WayPast, Waypoint};
use super::ground::Ground;
use super::intruder::{Intruder, route_edits};
use super::watch::Watch;
use crate::{Scene, SceneError};

/// After so many routes have failed in their replays, the audit gives up.
const MOST_REPLAYS: usize = 24;
/// A meter may fill this far. The rest is for what happens between samples.
const ALMOST_FULL: f32 = 0.95;
/// For so many seconds before and after a replay failed, the line of sight that spoilt it is barred.
const BARRED_FOR: f64 = 1.0;

/// One search's settings.
#[derive(Clone, Copy, Debug)]
struct Attempt {
    pace: usize,
    limit: f32,
    /// It keeps a place's distance from danger, so that what lies between places and samples does no harm.
    is_wary: bool,
}

#[derive(Debug)]
pub(super) struct WaySearch {
    answer: WayPast,
    is_done: bool,
    goal: Vec3,
    hazards: Vec<Vec<Hazard>>,
    /// The next is the last.
    attempts: Vec<Attempt>,
    planned: usize,
    replay: Option<Box<Simulation>>,
    /// Where each replay failed, and the eye that saw it.
    failures: Vec<[Vec3; 2]>,
    /// By place: whether any search has got there.
    is_reached: Vec<bool>,
}

impl WaySearch {
    pub(super) fn new(intruder: &Intruder, watch: &mut Watch, ground: &Ground, goal: Vec3) -> Self {
        // Best is to go unseen; next, not to make anyone look.
        let meters = watch.watchers.iter().filter_map(|it| it.awareness.as_ref());
        let suspicion = meters.map(|it| it.suspicious_at * ALMOST_FULL).reduce(f32::min);
        let limits = [0.0].into_iter().chain(suspicion.into_iter().flat_map(|limit| [limit, ALMOST_FULL]));
        let of_limit = |limit| {
            (0..intruder.speeds.len())
                .flat_map(move |pace| [true, false].map(|is_wary| Attempt { pace, limit, is_wary }))
        };
        let mut attempts: Vec<_> = limits.flat_map(of_limit).collect();
        attempts.sort_by_key(|attempt| attempt.pace);
        attempts.reverse();
        let planned = attempts.len();
        if !ground.leads_to_goal() {
            attempts.clear();
        }
        let (agent, resolution) =
            (intruder.name.as_deref().unwrap_or_default().to_owned(), (ground.grid.spacing(), watch.interval));
        Self {
            answer: WayPast { agent, route: None, speed: 0.0, doors: Vec::new(), barrier: None, resolution },
            is_done: false,
            goal,
            hazards: std::mem::take(&mut watch.hazards),
            planned,
            attempts,
            replay: None,
            failures: Vec::new(),
            is_reached: vec![false; ground.centres.len()],
        }
    }

    pub(super) fn progress(&self) -> f32 {
        1.0 - (self.attempts.len() as f32 / self.planned as f32)
            .min(1.0 - self.failures.len() as f32 / MOST_REPLAYS as f32)
    }

    pub(super) fn into_answer(self) -> Option<WayPast> {
        self.is_done.then_some(self.answer)
    }

    /// Makes one search, or runs one tick of a replay. False once there is an answer.
    pub(super) fn advance(
        &mut self,
        scene: &Scene,
        intruder: &Intruder,
        ground: &Ground,
        watch: &Watch,
    ) -> Result<bool, SceneError> {
        if self.is_done {
            return Ok(false);
        } else if let Some(replay) = self.replay.take() {
            self.replay_tick(replay, intruder, ground, watch);
            return Ok(true);
        }
        let attempt = self.attempts.last().copied().filter(|_| self.failures.len() < MOST_REPLAYS);
        let (Some(attempt), [Some(start), Some(goal)]) = (attempt, ground.ends) else {
            (self.answer.route, self.answer.doors, self.is_done) = (None, Vec::new(), true);
            self.answer.barrier = Some(self.barrier(scene, intruder, ground, watch));
            return Ok(true);
        };
        let [resting, moving] = [0, 1 + attempt.pace].map(|table| match attempt.is_wary {
            true => widened(&self.hazards[table], ground),
            false => self.hazards[table].clone(),
        });
        let decay = watch
            .watchers
            .iter()
            .filter_map(|it| Some(it.awareness.as_ref()?.decay_time.as_secs_f64()))
            .fold(1e-6, f64::max);
        let times = [intruder.spawn_tick, scene.last_tick()].map(|tick| scene.time_of(tick).as_secs_f64());
        self.answer.speed = intruder.speeds[attempt.pace];
        let journey = Journey {
            grid: &ground.grid,
            ends: [start, goal],
            times,
            // Rounding the route must not make it faster than the agent.
            speed: self.answer.speed * 0.99,
            interval: watch.interval,
            resting: &resting,
            moving: &moving,
            limit: attempt.limit,
            drain: (watch.interval / decay) as f32,
        };
        match journey.search() {
            Ok(stops) => {
                self.answer.doors = doors_on(&stops, scene, intruder, ground);
                self.answer.route = Some(waypoints(&stops, intruder, ground));
                self.replay = Some(Box::new(Simulation::new(&scene.edited(&route_edits(scene, &self.answer)?)?)?));
            }
            Err(is_reached) => {
                self.is_reached.iter_mut().zip(is_reached).for_each(|(ever, now)| *ever |= now);
                self.attempts.pop();
            }
        }
        Ok(true)
    }

    fn replay_tick(&mut self, mut replay: Box<Simulation>, intruder: &Intruder, ground: &Ground, watch: &Watch) {
        replay.step();
        let (agent, now) = (replay.agent(&self.answer.agent), replay.time().as_secs_f64());
        let sensings = replay.ai().events().iter().filter_map(|event| match *event {
            Event::Seen { agent, target, .. } | Event::Heard { agent, target, .. } => Some((agent, target)),
            _ => None,
        });
        let is_of_it = |&(by, of): &_| Some(of) == agent && replay.is_opponent(by, of);
        let spoiler =
            if watch.is_by_meter { replay.detections().find(is_of_it) } else { sensings.into_iter().find(is_of_it) };
        let arrival = self.answer.route.iter().flatten().next_back().map_or(0.0, |last| last.at);
        match spoiler.and_then(|(by, of)| Some([replay.position_of(of)?, replay.ai().sensors().eye(by)?.translation])) {
            Some([position, eye]) => {
                let position = position + Vec3::Y * (intruder.lift[1] - intruder.lift[0]);
                let beyond = position + (position - eye).normalize_or_zero() * position.distance(eye).max(10.0);
                let sensors = replay.ai().sensors();
                let end = spoiler
                    .and_then(|(by, _)| sensors.sight_distance(by, beyond - eye))
                    .unwrap_or(0.0)
                    .max(position.distance(eye));
                self.bar_line([position, eye], end, now, ground, watch);
            }
            None if now >= arrival || replay.is_finished() => self.is_done = true,
            None => self.replay = Some(replay),
        }
    }

    /// The samples missed a line of sight. If it has been met before, it is taken to be there all the time.
    fn bar_line(&mut self, [position, eye]: [Vec3; 2], length: f32, time: f64, ground: &Ground, watch: &Watch) {
        let (way, width) = ((position - eye).normalize_or(Vec3::Y), ground.grid.spacing());
        let off_line = |point: Vec3| (point - eye - way * (point - eye).dot(way).clamp(0.0, length)).length();
        let repeats =
            self.failures.iter().any(|&[earlier, from]| from.distance(eye) < width && off_line(earlier) < width * 2.0);
        let near = ground.grid.within(eye, length + width).into_iter();
        let places: Vec<usize> = near.filter(|&place| off_line(ground.centres[place]) <= width).collect();
        let is_then = |sample: usize| repeats || (sample as f64 * watch.interval - time).abs() <= BARRED_FOR;
        for table in &mut self.hazards {
            for (_, hazard) in table.iter_mut().enumerate().filter(|&(sample, _)| is_then(sample)) {
                let hazard = Arc::make_mut(hazard);
                places.iter().for_each(|&place| hazard[place] = BARRED);
            }
        }
        self.failures.push([position, eye]);
    }

    fn barrier(&self, scene: &Scene, intruder: &Intruder, ground: &Ground, watch: &Watch) -> Barrier {
        let origin = |place: usize| ground.centres[place] - Vec3::Y * (intruder.lift[1] - intruder.lift[0]);
        let barrier = |position, by, cause: &str| Barrier { position, by, cause: cause.to_owned() };
        let (start, goal) = match ground.ends {
            [Some(start), Some(goal)] => (start, goal),
            [None, _] => {
                return barrier(intruder.start.unwrap_or_default(), Vec::new(), "it starts where it has no floor");
            }
            [_, None] => return barrier(self.goal, Vec::new(), "there is no floor near the goal that it fits on"),
        };
        if !ground.leads_to_goal() {
            let places = (0..ground.is_reachable.len()).filter(|&place| ground.is_reachable[place]);
            let distance = |&place: &usize| ground.centres[place].distance(ground.centres[goal]);
            let nearest = places.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(start);
            return barrier(origin(nearest), Vec::new(), "no ground that it fits on leads further");
        }
        let to_goal = ground.grid.steps_from(goal);
        let steps = |&place: &usize| to_goal[place].unwrap_or(u32::MAX);
        let last = (0..self.is_reached.len()).filter(|&place| self.is_reached[place]).min_by_key(steps);
        let barred = last.and_then(|last| ground.grid.next(last).min_by_key(steps)).unwrap_or(start);
        let definition = scene.definition();
        let watchers = watch.watchers.iter().zip(&definition.agents).filter(|(it, _)| it.counts.get(barred) > Some(&0));
        let by: Vec<String> = watchers.map(|(_, agent)| agent.name.to_string()).collect();
        if let Some(name) = watch.obstacles.get(&barred).map(|&index| definition.obstacles[index].name.to_string()) {
            barrier(origin(barred), vec![name.clone()], &format!("{name} is in the way"))
        } else if !by.is_empty() {
            barrier(origin(barred), by.clone(), &format!("it is watched by {}", by.join(" and ")))
        } else if self.failures.len() >= MOST_REPLAYS {
            barrier(self.failures[MOST_REPLAYS - 1][0], by, "it was noticed in the replay of each route that was found")
        } else if self.hazards.iter().flatten().any(|hazard| hazard[barred] > 0) {
            barrier(origin(barred), by, "it would be noticed as it moves")
        } else {
            barrier(origin(barred), by, "the scene ends")
        }
    }
}

fn widened(table: &[Hazard], ground: &Ground) -> Vec<Hazard> {
    let runs = table.chunk_by(Arc::ptr_eq);
    runs.flat_map(|run| std::iter::repeat_n(Hazard::from(ground.grid.widened(&run[0])), run.len())).collect()
}

/// To the millimetre and the tenth of a millisecond, without the points that lie on a straight line at an even pace.
fn waypoints(stops: &[Stop], intruder: &Intruder, ground: &Ground) -> Vec<Waypoint> {
    let mut route: Vec<Waypoint> = Vec::new();
    for stop in stops {
        let position = ground.centres[stop.place] - Vec3::Y * (intruder.lift[1] - intruder.lift[0]);
        let point = Waypoint { at: (stop.time * 1e4).round() / 1e4, position: (position * 1e3).round() / 1e3 };
        let velocity = |from: &Waypoint, to: &Waypoint| (to.position - from.position) / (to.at - from.at) as f32;
        match &mut route[..] {
            // So short a step would be too fast by its rounding.
            [.., _, last] if point.at - last.at < 0.02 => *last = point,
            [.., before, last] if velocity(before, last).distance(velocity(last, &point)) < 5e-3 => *last = point,
            [only] if point.at <= only.at => {}
            _ => route.push(point),
        }
    }
    route
}

/// Each door that a person comes through, and when it gets there.
fn doors_on(stops: &[Stop], scene: &Scene, intruder: &Intruder, ground: &Ground) -> Vec<(f64, String)> {
    let doors = scene
        .definition()
        .obstacles
        .iter()
        .filter(|it| it.door.is_some() && intruder.character.is_some_and(|it| it.opens_doors));
    let opened = doors.filter_map(|door| {
        let (shape, reach) = (door.shape.as_ref()?, intruder.body.radius.max(ground.grid.spacing() * 0.75));
        let first =
            stops.iter().find(|stop| shape.distance_to_point(&door.pose, ground.centres[stop.place], true) < reach)?;
        Some((first.time, door.name.to_string()))
    });
    opened.collect()
}
