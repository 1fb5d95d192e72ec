//! Why no route was found, and whether that shows that there is none.

use hulldown::Vec3;
use hulldown::nav::grid::{Footing, Hazard, Passable};

use super::answer::Barrier;
use super::ground::Ground;
use super::intruder::Intruder;
use super::watch::Watch;
use crate::Scene;

/// What the searches leave behind.
pub(super) struct Evidence<'a> {
    pub(super) scene: &'a Scene,
    pub(super) intruder: &'a Intruder,
    pub(super) ground: &'a Ground,
    pub(super) watch: &'a Watch,
    pub(super) goal: Vec3,
    /// For each gait, every sample.
    pub(super) hazards: &'a [Vec<Hazard>],
    /// By place: whether any search has got there.
    pub(super) is_reached: &'a [bool],
    /// Where the intruder could be when the scene ended.
    pub(super) held: &'a [usize],
    /// Where the last replay failed, if so many did that the audit gave up.
    pub(super) last_failure: Option<Vec3>,
    pub(super) is_cut_short: bool,
}

fn conclusive(position: Vec3, by: Vec<String>, cause: &str) -> Barrier {
    Barrier { position, by, cause: cause.to_owned(), is_conclusive: true }
}

fn inconclusive(position: Vec3, cause: &str) -> Barrier {
    Barrier { position, by: Vec::new(), cause: cause.to_owned(), is_conclusive: false }
}

impl Evidence<'_> {
    pub(super) fn barrier(&self) -> Barrier {
        let ground = self.ground;
        let (start, goal) = match ground.ends {
            [Some(start), Some(goal)] => (start, goal),
            [None, _] => {
                return inconclusive(self.intruder.start.unwrap_or_default(), "it starts where it has no floor");
            }
            [_, None] => return inconclusive(self.goal, "there is no floor near the goal that it fits on"),
        };
        if !ground.leads_to_goal() {
            let places = (0..ground.is_reachable.len()).filter(|&place| ground.is_reachable[place]);
            let on_floors = places.filter(|&place| !ground.grid.footings()[place].is_crossing());
            let distance = |&place: &usize| ground.centres[place].distance(ground.centres[goal]);
            let nearest = on_floors.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(start);
            return conclusive(self.origin(nearest), Vec::new(), "no ground that it fits on leads further");
        }
        if let Some(position) = self.last_failure {
            inconclusive(position, "it was noticed in the replay of each route that was tried, and the audit gave up")
        } else if self.is_cut_short {
            inconclusive(self.origin(start), "the search grew too large: try a coarser resolution or a shorter scene")
        } else {
            self.lack_of_time(start, goal).unwrap_or_else(|| self.what_stops_it(start, goal))
        }
    }

    fn origin(&self, place: usize) -> Vec3 {
        self.ground.centres[place] - Vec3::Y * (self.intruder.lift[1] - self.intruder.lift[0])
    }

    /// The scene is too short if the intruder would not arrive even if nobody watched, or if at the end it has a way
    /// ahead that was safe for the whole second half of the run.
    fn lack_of_time(&self, start: usize, goal: usize) -> Option<Barrier> {
        let (grid, scene) = (&self.ground.grid, self.scene);
        let ways = |is_open: &dyn Fn(usize, bool, &[Hazard]) -> bool| -> Vec<Passable> {
            let gaits = self.intruder.gaits.iter().zip(self.hazards).filter(|(gait, _)| gait.speed > 0.0);
            let way = gaits.map(|(gait, hazards)| {
                let is_open = (0..grid.points().len()).map(|place| is_open(place, gait.crouches, hazards)).collect();
                Passable { speed: gait.speed, crouches: gait.crouches, is_open }
            });
            way.collect()
        };
        let [first, last] = [self.intruder.spawn_tick, scene.last_tick()].map(|it| scene.time_of(it).as_secs_f32());
        let too_short = |place: usize, needed: f32| {
            let cause = format!(
                "the scene is too short: it ends after {last:.1} s, and getting there takes a `duration` of about {:.0} s",
                (needed * 1.02 + 1.0).ceil()
            );
            inconclusive(self.origin(place), &cause)
        };
        let spawned = (f64::from(first) / self.watch.interval) as usize;
        let safe = ways(&|place, _, hazards| {
            let half_way = ((spawned + hazards.len()) / 2).min(hazards.len().saturating_sub(1));
            hazards[half_way..].iter().all(|hazard| hazard[place] == 0)
        });
        if let Some((seconds, from)) = grid.least_time(self.held.iter().copied(), goal, &safe) {
            return Some(too_short(from, last + seconds));
        }
        let unwatched = ways(&|place, crouches, _| self.watch.obstacles.was_ever_open(place, crouches));
        let (seconds, _) = grid.least_time([start], goal, &unwatched)?;
        (first + seconds > last).then(|| too_short(start, first + seconds))
    }

    fn what_stops_it(&self, start: usize, goal: usize) -> Barrier {
        let (grid, definition) = (&self.ground.grid, self.scene.definition());
        let to_goal = grid.steps_to(goal);
        let steps = |&place: &usize| to_goal[place].unwrap_or(u32::MAX);
        let last = (0..self.is_reached.len()).filter(|&place| self.is_reached[place]).min_by_key(steps);
        let barred = last.and_then(|last| grid.next(last).min_by_key(steps)).unwrap_or(start);
        let watchers = self.watch.watchers.iter().zip(&definition.agents);
        let watchers = watchers.filter(|(it, _)| it.counts.get(barred) > Some(&0));
        let (by, position): (Vec<_>, _) = (watchers.map(|(_, it)| it.name.to_string()).collect(), self.origin(barred));
        if let Some(&obstacle) = self.watch.obstacles.in_the_way.get(&barred) {
            let name = definition.obstacles[obstacle].name.to_string();
            conclusive(position, vec![name.clone()], &format!("{name} is in the way"))
        } else if !by.is_empty() {
            conclusive(position, by.clone(), &format!("it is watched by {}", by.join(" and ")))
        } else if grid.footings()[barred] == Footing::Temporary {
            conclusive(position, by, "the floor is not there when it is needed")
        } else if self.hazards.iter().flatten().any(|hazard| hazard[barred] > 0) {
            conclusive(position, by, "it would be noticed as it moves")
        } else {
            inconclusive(position, "the scene is too short: it is still on its way at the end of the `duration`")
        }
    }
}
