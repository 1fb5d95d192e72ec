//! The earliest way to a goal over places whose danger changes with time.
//!
//! Danger fills a meter. Time goes on interval by interval, and each place keeps the way to it that has filled the least.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::floor::{FloorGrid, Footing};

/// For each place, how much of the meter it fills in one interval: 0 is none, and [`BARRED`] all of it at once.
pub type Hazard = Arc<[u8]>;

/// A place that must not be entered.
pub const BARRED: u8 = u8::MAX;
/// A way must be so much safer to replace one that came sooner.
const WORTHWHILE: f32 = 0.02;
/// It bounds the memory of a search.
const MOST_ARRIVALS: usize = 1 << 24;

/// One way of moving or of keeping still.
#[derive(Clone, Copy, Debug)]
pub struct Gait<'a> {
    /// In metres a second. With 0 it is a way to wait.
    pub speed: f32,
    /// Whether it fits under a low roof.
    pub crouches: bool,
    /// Its danger at each sample.
    pub hazards: &'a [Hazard],
}

/// A search for the earliest safe route between two places. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub struct TimedSearch<'a> {
    /// The places.
    pub grid: &'a FloorGrid,
    /// The start and the goal.
    pub ends: [usize; 2],
    /// When it sets out, and by when it must be there.
    pub times: [f64; 2],
    /// The body may change between these at any place. Of two that are equally good, it takes the earlier.
    pub gaits: &'a [Gait<'a>],
    /// Between samples. The first is at time 0.
    pub interval: f64,
    /// The most that the meter may reach, from 0 to 1.
    pub limit: f32,
    /// How much it drains in an interval without danger.
    pub drain: f32,
}

/// A place on a route, and a time at which the body is there. One at which it waits comes twice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// Its index in the grid.
    pub place: usize,
    /// In seconds.
    pub time: f64,
    /// The index of the gait in which it moved or waited since the stop before.
    pub gait: usize,
}

/// How a search ended that found no route.
#[derive(Clone, Debug)]
pub struct Stranded {
    /// By place: whether the body could get there.
    pub is_reached: Vec<bool>,
    /// The places where it could be when time ran out.
    pub held: Vec<usize>,
    /// The search ran out of memory, and so may have missed a route.
    pub is_cut_short: bool,
}

#[derive(Clone, Copy)]
struct Arrival {
    place: u32,
    /// The arrival before. The first has itself.
    from: u32,
    left: f64,
    time: f64,
    level: f32,
    gait: u8,
}

struct Search<'a> {
    journey: TimedSearch<'a>,
    arrivals: Vec<Arrival>,
    /// By the bits of their times, which are not negative and so sort alike.
    under_way: BinaryHeap<Reverse<(u64, u32)>>,
    /// By place: the meter of whoever is there, or infinity; and how that one came.
    levels: Vec<f32>,
    came_by: Vec<u32>,
    /// By place: the meter and the time of the last that was sent there and has yet to arrive.
    expected: Vec<(f32, f64)>,
}

impl TimedSearch<'_> {
    /// The route, or else how far the body gets.
    pub fn search(self) -> Result<Vec<Stop>, Stranded> {
        let (count, [start, goal], [first, last]) = (self.grid.points().len(), self.ends, self.times);
        let mut search = Search {
            journey: self,
            arrivals: vec![Arrival { place: start as u32, from: 0, left: first, time: first, level: 0.0, gait: 0 }],
            under_way: [Reverse((first.to_bits(), 0))].into(),
            levels: vec![f32::INFINITY; count],
            came_by: vec![0; count],
            expected: vec![(f32::INFINITY, 0.0); count],
        };
        let (mut is_reached, first_sample) = (vec![false; count], self.sample_at(first));
        let samples = self.gaits.first().map_or(0, |gait| gait.hazards.len());
        if first_sample >= samples || self.rests(start).all(|(_, gait)| gait.hazards[first_sample][start] == BARRED) {
            return Err(Stranded { is_reached, held: Vec::new(), is_cut_short: false });
        }
        for sample in first_sample..samples {
            let (begin, end) = (sample as f64 * self.interval, (sample + 1) as f64 * self.interval);
            (0..count).for_each(|place| search.leave(place, begin));
            while let Some(number) = search.next_before(end.min(last + 1e-9)) {
                let Arrival { place, time, level, .. } = search.arrivals[number as usize];
                let place = place as usize;
                (is_reached[place], search.expected[place].0) = (true, f32::INFINITY);
                if place == goal {
                    return Ok(search.stops(number));
                } else if level < search.levels[place] - WORTHWHILE {
                    (search.levels[place], search.came_by[place]) = (level, number);
                    search.leave(place, time);
                }
            }
            search.wait(sample);
        }
        let held = (0..count).filter(|&place| search.levels[place].is_finite()).collect();
        Err(Stranded { is_reached, held, is_cut_short: search.arrivals.len() >= MOST_ARRIVALS })
    }

    /// The gaits in which the body can wait at a place, with their indices.
    #[inline]
    fn rests(&self, place: usize) -> impl Iterator<Item = (usize, &Gait<'_>)> {
        let footing = self.grid.footings[place];
        let fits = move |gait: &Gait<'_>| !footing.is_crossing() && (gait.crouches || footing != Footing::Low);
        self.gaits.iter().enumerate().filter(move |(_, gait)| gait.speed == 0.0 && fits(gait))
    }

    /// The samples of a gait that tell of the span between two times.
    #[inline]
    fn during<'h>(&self, gait: &Gait<'h>, from: f64, to: f64) -> &'h [Hazard] {
        let last = (self.sample_at(to) + 1).min(gait.hazards.len() - 1);
        &gait.hazards[self.sample_at(from).min(last)..=last]
    }

    fn sample_at(&self, time: f64) -> usize {
        (time / self.interval + 1e-9) as usize
    }

    /// The meter after so many intervals of a danger; infinity beyond the limit.
    #[inline]
    fn filled(&self, level: f32, danger: u8, intervals: f32) -> f32 {
        match level + f32::from(danger) / f32::from(BARRED - 1) * intervals {
            _ if danger == 0 => (level - self.drain * intervals).max(0.0),
            level if danger < BARRED && level <= self.limit => level,
            _ => f32::INFINITY,
        }
    }
}

impl Search<'_> {
    fn next_before(&mut self, time: f64) -> Option<u32> {
        self.under_way.peek().filter(|Reverse((bits, _))| f64::from_bits(*bits) < time)?;
        self.under_way.pop().map(|Reverse((_, number))| number)
    }

    /// Sends whoever is at a place to each neighbour where that is news.
    #[inline]
    fn leave(&mut self, place: usize, left: f64) {
        let (journey, before) = (self.journey, self.levels[place]);
        if before == f32::INFINITY || self.arrivals.len() >= MOST_ARRIVALS {
            return;
        }
        let grid = journey.grid;
        for step in &grid.steps[place] {
            let next = step.to as usize;
            // Nobody stays on a crossing, so its far end tells whether it is worth setting out on.
            let end = if grid.footings[place].is_crossing() { next } else { grid.landings[next] as usize };
            if before >= self.levels[end] - WORTHWHILE {
                continue;
            }
            let gaits = journey.gaits.iter().zip(0..).filter(|(it, _)| it.speed > 0.0 && (it.crouches || !step.is_low));
            for (gait, number) in gaits {
                let time = left + f64::from(grid.duration(place, next, gait.speed));
                let during = journey.during(gait, left, time);
                let danger = during.iter().map(|hazard| hazard[place].max(hazard[next])).max().unwrap_or(0);
                let level = journey.filled(before, danger, ((time - left) / journey.interval) as f32);
                let (best, sooner) = self.expected[next];
                let is_better = level < best - WORTHWHILE || level <= best && time < sooner;
                if level < self.levels[next] - WORTHWHILE && is_better {
                    self.expected[next] = (level, time);
                    self.under_way.push(Reverse((time.to_bits(), self.arrivals.len() as u32)));
                    let from = self.came_by[place];
                    self.arrivals.push(Arrival { place: next as u32, from, left, time, level, gait: number });
                }
            }
        }
    }

    /// Everyone stays through an interval.
    fn wait(&mut self, sample: usize) {
        let journey = self.journey;
        for (place, level) in self.levels.iter_mut().enumerate().filter(|(_, level)| level.is_finite()) {
            let dangers = journey.rests(place).map(|(_, Gait { hazards, .. })| {
                hazards[sample][place].max(hazards[(sample + 1).min(hazards.len() - 1)][place])
            });
            *level = journey.filled(*level, dangers.min().unwrap_or(BARRED), 1.0);
        }
    }

    fn stops(&self, mut number: u32) -> Vec<Stop> {
        let mut stops = Vec::new();
        loop {
            let Arrival { place, from, left, time, gait, .. } = self.arrivals[number as usize];
            stops.push(Stop { place: place as usize, time, gait: gait.into() });
            if number == 0 {
                stops.reverse();
                return stops;
            }
            let before = self.arrivals[from as usize];
            if left > before.time {
                let place = before.place as usize;
                let gait = self.safest_rest(place, before.time, left).unwrap_or(gait.into());
                stops.push(Stop { place, time: left, gait });
            }
            number = from;
        }
    }

    fn safest_rest(&self, place: usize, from: f64, to: f64) -> Option<usize> {
        let danger = |gait| self.journey.during(gait, from, to).iter().map(|it| u64::from(it[place])).sum::<u64>();
        self.journey.rests(place).min_by_key(|&(_, gait)| danger(gait)).map(|(index, _)| index)
    }
}
