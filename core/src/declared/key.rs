//! The unit and range of a setting.

use super::value::Value;
use crate::error::Error;

/// What a number measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A factor, an amount, or no number at all.
    None,
    /// A length.
    Metres,
    /// A time.
    Seconds,
    /// An angle.
    Degrees,
}

/// What follows `=>` in a declaration. In a list or a point, the range holds for each number.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// What its numbers measure.
    pub unit: Unit,
    /// The least number.
    pub low: f64,
    /// The greatest number: [`Key::FINITE`], infinity or a real limit.
    pub high: f64,
    /// The fewest and the most entries of a list.
    pub entries: (usize, usize),
    /// What its slider is called, if not by its table and key.
    pub label: Option<&'static str>,
    /// Where its slider ends, if not at `high` or where its unit suggests.
    pub slider_end: Option<f64>,
    /// Where files write it.
    pub place: Place,
    /// A further check of the whole value, which gives the cause of a refusal.
    pub also: Option<fn(&Value) -> Option<String>>,
    /// Adds to a given value the defaults that depend on the rest of it.
    pub complete: Option<fn(&Value) -> Value>,
}

/// Where files write a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Under its own key.
    Own,
    /// It is a struct, whose keys stand among those of its parent.
    Flat,
}

impl Key {
    /// As `high`: any finite number.
    pub const FINITE: f64 = f32::MAX as f64;

    /// A switch, a word, a text or a table; or a number that is finite and at least 0.
    pub const fn plain() -> Self {
        Self {
            unit: Unit::None,
            low: 0.0,
            high: Self::FINITE,
            entries: (0, usize::MAX),
            label: None,
            slider_end: None,
            place: Place::Own,
            also: None,
            complete: None,
        }
    }

    /// A length that is finite and at least 0, or a point.
    pub const fn metres() -> Self {
        Self { unit: Unit::Metres, ..Self::plain() }
    }

    /// A time.
    pub const fn seconds() -> Self {
        Self { unit: Unit::Seconds, ..Self::plain() }
    }

    /// An angle from 0 to 360.
    pub const fn degrees() -> Self {
        Self { unit: Unit::Degrees, high: 360.0, ..Self::plain() }
    }

    /// A number from 0 to 1.
    pub const fn share() -> Self {
        Self::plain().within(0.0, 1.0)
    }

    /// A struct whose keys stand among those of its parent.
    pub const fn flat() -> Self {
        Self { place: Place::Flat, ..Self::plain() }
    }

    /// Adds a check of the whole value, which gives the cause of a refusal.
    pub const fn also(self, refuse: fn(&Value) -> Option<String>) -> Self {
        Self { also: Some(refuse), ..self }
    }

    /// Has a given value completed with the defaults that depend on the rest of it.
    pub const fn completed_by(self, complete: fn(&Value) -> Value) -> Self {
        Self { complete: Some(complete), ..self }
    }

    /// Sets the range, with both ends.
    pub const fn within(self, low: f64, high: f64) -> Self {
        Self { low, high, ..self }
    }

    /// Sets how many entries a list may have.
    pub const fn entries(self, fewest: usize, most: usize) -> Self {
        Self { entries: (fewest, most), ..self }
    }

    /// Names its slider.
    pub const fn label(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    /// Ends its slider. A larger value can still be typed.
    pub const fn slider_end(self, end: f64) -> Self {
        Self { slider_end: Some(end), ..self }
    }

    /// Why a list cannot have so many entries, if it cannot.
    pub fn refuse_entries(&self, count: usize) -> Option<String> {
        let (fewest, most) = self.entries;
        (count < fewest || count > most)
            .then(|| format!("there are {count}, but there must be from {fewest} to {most}"))
    }

    #[inline]
    pub(super) fn check(&self, path: &'static str, number: f32) -> Result<(), Error> {
        Error::check_range(path, number, self.low as f32..=self.high as f32)
    }
}
