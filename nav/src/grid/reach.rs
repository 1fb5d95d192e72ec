//! What can be reached over the grid, where nothing changes with time.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::floor::FloorGrid;

/// A way of moving, and the places where it can be used.
#[derive(Clone, Debug)]
pub struct Passable {
    /// In metres a second.
    pub speed: f32,
    /// Whether it gets under a low roof.
    pub crouches: bool,
    /// By place.
    pub is_open: Vec<bool>,
}

impl FloorGrid {
    /// For each place, the fewest steps from it to `goal`.
    pub fn steps_to(&self, goal: usize) -> Vec<Option<u32>> {
        let mut sources = vec![Vec::new(); self.points.len()];
        for place in 0..self.points.len() {
            self.next(place).for_each(|next| sources[next].push(place));
        }
        let (mut steps, mut waiting) = (vec![None; self.points.len()], VecDeque::from([(goal, 0)]));
        steps[goal] = Some(0);
        while let Some((place, count)) = waiting.pop_front() {
            for &source in &sources[place] {
                if steps[source].is_none() {
                    steps[source] = Some(count + 1);
                    waiting.push_back((source, count + 1));
                }
            }
        }
        steps
    }

    /// The fewest seconds from any of `starts` to `goal`, and the start that they count from.
    pub fn least_time(
        &self,
        starts: impl IntoIterator<Item = usize>,
        goal: usize,
        ways: &[Passable],
    ) -> Option<(f32, usize)> {
        // The bits of a time that is not negative sort as the time does.
        let mut waiting: BinaryHeap<_> = starts.into_iter().map(|start| Reverse((0, start, start))).collect();
        let mut is_done = vec![false; self.points.len()];
        while let Some(Reverse((bits, place, start))) = waiting.pop() {
            let time = f32::from_bits(bits);
            if place == goal {
                return Some((time, start));
            } else if std::mem::replace(&mut is_done[place], true) {
                continue;
            }
            for step in self.steps[place].iter().filter(|step| !is_done[step.to as usize]) {
                let next = step.to as usize;
                let fits = |way: &&Passable| (way.crouches || !step.is_low) && way.is_open[place] && way.is_open[next];
                if let Some(speed) = ways.iter().filter(fits).map(|way| way.speed).reduce(f32::max) {
                    waiting.push(Reverse(((time + self.duration(place, next, speed)).to_bits(), next, start)));
                }
            }
        }
        None
    }

    /// The places that `counts` takes, in groups that hang together.
    pub fn regions(&self, counts: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let (mut is_left, mut regions) = (Vec::from_iter((0..self.points.len()).map(counts)), Vec::new());
        for first in 0..is_left.len() {
            let (mut region, mut done) = (Vec::from_iter(std::mem::take(&mut is_left[first]).then_some(first)), 0);
            while let Some(&place) = region.get(done) {
                region.extend(self.next(place).filter(|&next| std::mem::take(&mut is_left[next])));
                done += 1;
            }
            regions.extend((done > 0).then_some(region));
        }
        regions
    }
}
