//! Finds the radios with a memory that a signal reaches, without measuring the way to all of them.

use hulldown_core::Vec3;
use hulldown_core::internal::FilterKey;

/// The width of a band along Z, in metres. Any gives the same answers, and this suits ranges from 10 m up.
const BAND: f32 = 32.0;
const LAST_BAND: u32 = (1 << 24) - 1;

#[derive(Clone, Copy, Debug)]
struct Receiver {
    place: u64,
    key: FilterKey,
    centre: Vec3,
}

/// Sorted by team, then by band, then along X.
#[derive(Clone, Debug, Default)]
pub(crate) struct Receivers(Vec<Receiver>);

impl Receivers {
    /// One who is nowhere has an infinite centre. One without a team has no friends, and is left out.
    pub(crate) fn fill(&mut self, all: impl Iterator<Item = (FilterKey, Vec3)>) {
        self.0.clear();
        self.0.extend(all.filter_map(|(key, centre)| {
            Some(Receiver { place: place(key.team?, band(centre.z), centre.x), key, centre })
        }));
        self.0.sort_unstable_by_key(|receiver| (receiver.place, receiver.key.agent));
    }

    /// Visits those of a team who are within range of `centre`.
    pub(crate) fn within(&self, team: u8, centre: Vec3, range: Option<f32>, mut visit: impl FnMut(FilterKey)) {
        // A little wide, so that rounding leaves the last word to the distance.
        let [low, high] = match range.filter(|range| range.is_finite() && centre.is_finite()) {
            Some(range) => [-1.0, 1.0].map(|side| centre + side * (range * 1.001 + centre.abs() * 1e-6)),
            None => [Vec3::NEG_INFINITY, Vec3::INFINITY],
        };
        let (mut rest, mut next) = (&self.0[..], band(low.z));
        while next <= band(high.z) {
            let [first, last] = [low.x, high.x].map(|x| place(team, next, x));
            rest = &rest[rest.partition_point(|receiver| receiver.place < first)..];
            while let [receiver, others @ ..] = rest
                && receiver.place <= last
            {
                if range.is_none_or(|range| centre.distance(receiver.centre) <= range) {
                    visit(receiver.key);
                }
                rest = others;
            }
            let Some(after) = rest.first().filter(|receiver| receiver.key.team == Some(team)) else { return };
            next = band(after.centre.z).max(next + 1);
        }
    }
}

fn band(z: f32) -> u32 {
    ((z / BAND + (LAST_BAND / 2) as f32) as u32).min(LAST_BAND)
}

/// A number that rises with the team, then with the band, then with `x`.
fn place(team: u8, band: u32, x: f32) -> u64 {
    let bits = (x + 0.0).to_bits();
    let rising = if bits >> 31 == 0 { bits | 1 << 31 } else { !bits };
    u64::from(team) << 56 | u64::from(band) << 32 | u64::from(rising)
}
