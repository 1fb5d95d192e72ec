//! The way past: searches through the samples, and a replay of each route that they give.

use std::sync::Arc;

use hulldown::nav::grid::{BARRED, Gait, Hazard, TimedSearch};
use hulldown::{Event, Vec3};

use super::super::Simulation;
use super::answer::WayPast;
use super::barrier::Evidence;
use super::ground::Ground;
use super::intruder::Intruder;
use super::route::route_edits;
use super::watch::Watch;
use crate::{Scene, SceneError};

/// After so many routes have failed in their replays, the audit gives up.
const MOST_REPLAYS: usize = 24;
/// A meter may fill this far. The rest is for what happens between samples.
const ALMOST_FULL: f32 = 0.95;
/// For so many seconds before and after a replay failed, the line of sight that spoilt it is barred.
const BARRED_FOR: f64 = 1.0;

/// One search's settings.
#[derive(Clone, Debug)]
struct Attempt {
    /// Indices of the intruder's gaits.
    gaits: Vec<usize>,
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
    /// Where the last search could be when the scene ended.
    held: Vec<usize>,
    is_cut_short: bool,
}

impl WaySearch {
    pub(super) fn new(intruder: &Intruder, watch: &mut Watch, ground: &Ground, goal: Vec3) -> Self {
        // Best is to go unseen; next, not to make anyone look.
        let meters = watch.watchers.iter().filter_map(|it| it.awareness.as_ref());
        let suspicion = meters.map(|it| it.suspicious_at * ALMOST_FULL).reduce(f32::min);
        let limits = [0.0].into_iter().chain(suspicion.into_iter().flat_map(|limit| [limit, ALMOST_FULL]));
        let mut attempts = Vec::new();
        for gaits in gait_sets(intruder) {
            for limit in limits.clone() {
                attempts.extend([true, false].map(|is_wary| Attempt { gaits: gaits.clone(), limit, is_wary }));
            }
        }
        attempts.reverse();
        let planned = attempts.len();
        if !ground.leads_to_goal() {
            attempts.clear();
        }
        let (agent, resolution) =
            (intruder.name.as_deref().unwrap_or_default().to_owned(), (ground.grid.spacing(), watch.interval));
        Self {
            answer: WayPast {
                agent,
                route: None,
                speed: 0.0,
                doors: Vec::new(),
                crouches: Vec::new(),
                footsteps: Vec::new(),
                barrier: None,
                resolution,
            },
            is_done: false,
            goal,
            hazards: std::mem::take(&mut watch.hazards),
            planned,
            attempts,
            replay: None,
            failures: Vec::new(),
            is_reached: vec![false; ground.centres.len()],
            held: Vec::new(),
            is_cut_short: false,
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
        let attempt = self.attempts.last().cloned().filter(|_| self.failures.len() < MOST_REPLAYS);
        let (Some(attempt), [Some(start), Some(goal)]) = (attempt, ground.ends) else {
            let evidence = Evidence {
                scene,
                intruder,
                ground,
                watch,
                goal: self.goal,
                hazards: &self.hazards,
                is_reached: &self.is_reached,
                held: &self.held,
                last_failure: self.failures.get(MOST_REPLAYS - 1).map(|&[position, _]| position),
                is_cut_short: self.is_cut_short,
            };
            self.answer.barrier = Some(evidence.barrier());
            self.answer.drop_route();
            self.is_done = true;
            return Ok(true);
        };
        let own_gaits: Vec<_> = attempt.gaits.iter().map(|&index| intruder.gaits[index]).collect();
        let tables = attempt.gaits.iter().map(|&index| &self.hazards[index]);
        let tables: Vec<_> = tables.map(|it| if attempt.is_wary { widened(it, ground) } else { it.clone() }).collect();
        // Rounding the route must not make it faster than the agent.
        let gaits = own_gaits.iter().zip(&tables);
        let gaits: Vec<_> =
            gaits.map(|(it, hazards)| Gait { speed: it.speed * 0.99, crouches: it.crouches, hazards }).collect();
        let decay = watch
            .watchers
            .iter()
            .filter_map(|it| Some(it.awareness.as_ref()?.decay_time.as_secs_f64()))
            .fold(1e-6, f64::max);
        let times = [intruder.spawn_tick, scene.last_tick()].map(|tick| scene.time_of(tick).as_secs_f64());
        self.answer.speed = own_gaits[0].speed;
        let journey = TimedSearch {
            grid: &ground.grid,
            ends: [start, goal],
            times,
            gaits: &gaits,
            interval: watch.interval,
            limit: attempt.limit,
            drain: (watch.interval / decay) as f32,
        };
        match journey.search() {
            Ok(stops) => {
                self.answer.follow(&stops, &own_gaits, scene, intruder, ground);
                self.replay = Some(Box::new(Simulation::new(&scene.edited(&route_edits(scene, &self.answer)?)?)?));
            }
            Err(stranded) => {
                self.is_reached.iter_mut().zip(stranded.is_reached).for_each(|(ever, now)| *ever |= now);
                self.held = stranded.held;
                self.is_cut_short = stranded.is_cut_short;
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
                let crouches = self.answer.crouches.iter().any(|&[from, to]| (from..=to).contains(&now));
                // That one was seen standing says nothing of one who crouches.
                let gaits = intruder.gaits.iter().take_while(|gait| crouches || !gait.crouches).count();
                self.bar_line([position, eye], end, (now, gaits), ground, watch);
            }
            None if now >= arrival || replay.is_finished() => self.is_done = true,
            None => self.replay = Some(replay),
        }
    }

    /// The samples missed a line of sight. If it has been met before, it is taken to be there all the time. It is barred in
    /// so many of the first gaits.
    fn bar_line(
        &mut self,
        [position, eye]: [Vec3; 2],
        length: f32,
        (time, gaits): (f64, usize),
        ground: &Ground,
        watch: &Watch,
    ) {
        let (way, width) = ((position - eye).normalize_or(Vec3::Y), ground.grid.spacing());
        let off_line = |point: Vec3| (point - eye - way * (point - eye).dot(way).clamp(0.0, length)).length();
        let repeats =
            self.failures.iter().any(|&[earlier, from]| from.distance(eye) < width && off_line(earlier) < width * 2.0);
        let near = ground.grid.within(eye, length + width).into_iter();
        let places: Vec<usize> = near.filter(|&place| off_line(ground.centres[place]) <= width).collect();
        let is_then = |sample: usize| repeats || (sample as f64 * watch.interval - time).abs() <= BARRED_FOR;
        for table in &mut self.hazards[..gaits] {
            for (_, hazard) in table.iter_mut().enumerate().filter(|&(sample, _)| is_then(sample)) {
                let hazard = Arc::make_mut(hazard);
                places.iter().for_each(|&place| hazard[place] = BARRED);
            }
        }
        self.failures.push([position, eye]);
    }
}

/// The sets of gaits to try, as indices, in the order in which a route is wanted: each upright pace alone, and then all
/// that the intruder can do. Within a set the fastest come first.
fn gait_sets(intruder: &Intruder) -> Vec<Vec<usize>> {
    let gaits = &intruder.gaits;
    let paces = (0..gaits.len()).filter(|&it| gaits[it].speed > 0.0 && !gaits[it].crouches);
    let mut sets: Vec<_> = paces.map(|pace| vec![pace, 0]).collect();
    if gaits.len() > 2 {
        let mut all: Vec<_> = (0..gaits.len()).collect();
        all.sort_by(|&a, &b| gaits[b].speed.total_cmp(&gaits[a].speed));
        sets.push(all);
    }
    sets
}

fn widened(table: &[Hazard], ground: &Ground) -> Vec<Hazard> {
    let runs = table.chunk_by(Arc::ptr_eq);
    runs.flat_map(|run| std::iter::repeat_n(Hazard::from(ground.grid.widened(&run[0])), run.len())).collect()
}
