//! One kind of change in whole steps, and the search for the fewest that flip an answer.

use super::Flip;
use crate::why::change::Change;

/// How many steps of a dial are tried before the first that flips is narrowed down, unless only its end need be.
const SAMPLES: u32 = 24;

/// No dial has more steps. Up to here, an `f32` holds each.
const MOST_STEPS: f32 = 1e6;

pub(super) struct Dial {
    steps: u32,
    /// Whether every step beyond one that flips does so too.
    is_monotonic: bool,
    /// What a step is worth against those of other dials: 1 would be the whole of what it changes.
    step_size: f32,
    /// Dials that turn the same thing opposite ways share this.
    pub axis: Option<&'static str>,
    flip: Box<dyn Fn(u32) -> Flip>,
}

impl Dial {
    /// A move or a turn, of which `whole` steps count as the whole.
    pub(super) fn of_place(axis: &'static str, steps: f32, whole: f32, flip: impl Fn(u32) -> Flip + 'static) -> Self {
        let steps = steps.min(MOST_STEPS) as u32;
        Self { steps, is_monotonic: false, step_size: whole.recip(), axis: Some(axis), flip: Box::new(flip) }
    }

    /// A number from its value now to `end`, on a grid with `per_unit` steps to 1.
    pub(super) fn of_number(
        name: String,
        [now, end]: [f32; 2],
        per_unit: f32,
        change: impl Fn(f32) -> Change + 'static,
    ) -> Self {
        let grid = |value: f32| (value * per_unit).min(MOST_STEPS);
        let (start, last, sign, bound) = if end > now {
            ((grid(now) + 1e-3).floor(), grid(end).floor(), 1.0, "at least")
        } else {
            ((grid(now) - 1e-3).ceil(), grid(end).ceil(), -1.0, "at most")
        };
        let flip = move |step: u32| {
            let value = (start + sign * step as f32) / per_unit;
            let words = if value == 0.0 { format!("{name} at 0") } else { format!("{name} {bound} {value}") };
            Flip { change: change(value), words }
        };
        let whole = if now > 0.0 { grid(now) } else { per_unit };
        let steps = ((last - start) * sign) as u32;
        Self { steps, is_monotonic: true, step_size: whole.recip(), axis: None, flip: Box::new(flip) }
    }

    /// Gives other words to the step that puts a light out.
    pub(super) fn with_words_for_off(self, words: String) -> Self {
        let flip = move |step| match (self.flip)(step) {
            flip @ Flip { change: Change::Light { intensity: 0.0, .. }, .. } => Flip { words: words.clone(), ..flip },
            flip => flip,
        };
        Self { flip: Box::new(flip), ..self }
    }

    /// Something that is either done or not.
    pub(super) fn of_switch(flip: Flip) -> Self {
        Self { steps: 1, is_monotonic: true, step_size: 1.0, axis: None, flip: Box::new(move |_| flip.clone()) }
    }

    pub(super) fn flip(&self, step: u32) -> Flip {
        (self.flip)(step)
    }

    pub(super) fn size(&self, step: u32) -> f32 {
        step as f32 * self.step_size
    }

    /// A step that flips while the one before it does not. The samples lie closer together near the start.
    pub(super) fn least_step(&self, mut flips: impl FnMut(Change) -> bool) -> Option<u32> {
        let samples = u64::from(if self.is_monotonic { 1 } else { SAMPLES });
        let mut flips = |step| flips(self.flip(step).change);
        let (mut low, mut high) = (0, None);
        for step in (1..=samples).map(|it| (u64::from(self.steps) * it * it).div_ceil(samples * samples) as u32) {
            if step > low && flips(step) {
                high = Some(step);
                break;
            }
            low = step;
        }
        let mut high = high?;
        while high - low > 1 {
            let middle = low.midpoint(high);
            (low, high) = if flips(middle) { (low, middle) } else { (middle, high) };
        }
        Some(high)
    }
}
