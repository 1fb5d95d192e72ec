//! The earliest way to a goal over places whose danger changes with time.
//!
//! Danger fills a meter. Time goes on interval by interval, and each place keeps the way to it that has filled the least.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::floor::FloorGrid;

/// For each place, how much of the meter it fills in one interval: 0 is none, and [`BARRED`] all of it at once.
pub type Hazard = Arc<[u8]>;

/// A place that must not be entered.
pub const BARRED: u8 = u8::MAX;
/// A way must be so much safer to replace one that came sooner.
const WORTHWHILE: f32 = 0.02;
/// It bounds the memory of a search.
const MOST_ARRIVALS: usize = 1 << 24;

/// What is asked for. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Journey<'a> {
    /// The places.
    pub grid: &'a FloorGrid,
    /// The start and the goal.
    pub ends: [usize; 2],
    /// When it sets out, and by when it must be there.
    pub times: [f64; 2],
    /// In metres a second.
    pub speed: f32,
    /// Between samples. The first is at time 0.
    pub interval: f64,
    /// Each sample, for one who stands still.
    pub resting: &'a [Hazard],
    /// Each sample, for one who moves.
    pub moving: &'a [Hazard],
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
}

#[derive(Clone, Copy)]
struct Arrival {
    place: u32,
    /// The arrival before. The first has itself.
    from: u32,
    left: f64,
    time: f64,
    level: f32,
}

struct Search<'a> {
    journey: Journey<'a>,
    arrivals: Vec<Arrival>,
    /// By the bits of their times, which are not negative and so sort alike.
    under_way: BinaryHeap<Reverse<(u64, u32)>>,
    /// By place: the meter of whoever is there, or infinity; and how that one came.
    levels: Vec<f32>,
    came_by: Vec<u32>,
    /// By place: the meter and the time of the last that was sent there and has yet to arrive.
    expected: Vec<(f32, f64)>,
}

impl Journey<'_> {
    /// The route, or else for each place whether it could be reached.
    pub fn search(self) -> Result<Vec<Stop>, Vec<bool>> {
        let (count, [start, goal], [first, last]) = (self.grid.points().len(), self.ends, self.times);
        let mut search = Search {
            journey: self,
            arrivals: vec![Arrival { place: start as u32, from: 0, left: first, time: first, level: 0.0 }],
            under_way: [Reverse((first.to_bits(), 0))].into(),
            levels: vec![f32::INFINITY; count],
            came_by: vec![0; count],
            expected: vec![(f32::INFINITY, 0.0); count],
        };
        let (mut is_reached, first_sample) = (vec![false; count], self.sample_at(first));
        if self.resting.get(first_sample).is_none_or(|hazard| hazard[start] == BARRED) {
            return Err(is_reached);
        }
        for sample in first_sample..self.resting.len() {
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
        Err(is_reached)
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
        for next in journey.grid.next(place).filter(|&next| before < self.levels[next] - WORTHWHILE) {
            let points = journey.grid.points();
            let time = left + f64::from(points[place].distance(points[next]) / journey.speed);
            let last = (journey.sample_at(time) + 1).min(journey.moving.len() - 1);
            let during = &journey.moving[journey.sample_at(left).min(last)..=last];
            let danger = during.iter().map(|hazard| hazard[place].max(hazard[next])).max().unwrap_or(0);
            let level = journey.filled(before, danger, ((time - left) / journey.interval) as f32);
            let (best, sooner) = self.expected[next];
            if level < self.levels[next] - WORTHWHILE && (level < best - WORTHWHILE || level <= best && time < sooner) {
                self.expected[next] = (level, time);
                self.under_way.push(Reverse((time.to_bits(), self.arrivals.len() as u32)));
                self.arrivals.push(Arrival { place: next as u32, from: self.came_by[place], left, time, level });
            }
        }
    }

    /// Everyone stays through an interval.
    fn wait(&mut self, sample: usize) {
        let journey = self.journey;
        let (now, then) = (&journey.resting[sample], &journey.resting[(sample + 1).min(journey.resting.len() - 1)]);
        for ((level, &now), &then) in self.levels.iter_mut().zip(&**now).zip(&**then) {
            *level = journey.filled(*level, now.max(then), 1.0);
        }
    }

    fn stops(&self, mut number: u32) -> Vec<Stop> {
        let mut stops = Vec::new();
        loop {
            let Arrival { place, from, left, time, .. } = self.arrivals[number as usize];
            stops.push(Stop { place: place as usize, time });
            if number == 0 {
                stops.reverse();
                return stops;
            }
            let before = self.arrivals[from as usize];
            stops.extend((left > before.time).then_some(Stop { place: before.place as usize, time: left }));
            number = from;
        }
    }
}
