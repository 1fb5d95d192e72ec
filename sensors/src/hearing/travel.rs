//! How far one noise has to go to one ear. Hearing and its explanation both ask here.

use std::cell::OnceCell;

use hulldown_core::AgentId;
use rapier3d::math::Vec3;

use crate::geometry::VACANT;
use crate::manager::SensorManager;
use crate::noise::Noise;
use crate::settings::Hearing;
use crate::spread::{NoWay, Way};
use crate::world::{Probe, Stops, Wall, Walls};

/// A noise that has a place.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub position: Vec3,
    /// Where its rays end: out of any surface that it has sunk into.
    surfaced: Vec3,
    loudness: f32,
    maker_slot: u32,
}

impl Source {
    /// A noise that is known not to have sunk into anything.
    pub(super) fn in_the_open(position: Vec3, loudness: f32, maker: AgentId) -> Self {
        Self { position, surfaced: position, loudness, maker_slot: maker.slot() as u32 }
    }

    pub(super) fn of(noise: &Noise, sensors: &SensorManager) -> Option<Self> {
        let position = noise.position.filter(|_| noise.check().is_ok())?;
        let maker_slot = noise.maker.map_or(VACANT, |maker| maker.slot() as u32);
        let surfaced = sensors.world.surfaced(position, [maker_slot, VACANT]);
        Some(Self { position, surfaced, loudness: noise.loudness, maker_slot })
    }
}

/// One noise and one listener.
pub(super) struct Passage<'a> {
    pub sensors: &'a SensorManager,
    pub source: Source,
    pub hearing: Hearing,
    pub ear: Vec3,
    pub slot: u32,
    /// The ear, out of any surface that it has sunk into.
    pub surfaced: OnceCell<Vec3>,
}

/// How a noise comes to an ear.
pub(super) struct Arrival {
    /// The product of the `muffle`s on the straight way.
    pub passing: f32,
    /// Only if it is within reach, and shorter than the way through.
    pub round: Result<Way, NoWay>,
}

impl Passage<'_> {
    pub(super) fn distance(&self) -> f32 {
        self.ear.distance(self.source.position)
    }

    pub(super) fn reach(&self) -> f32 {
        self.hearing.reach(self.source.loudness)
    }

    /// `walls` is left with those on the straight way.
    pub(super) fn travel(&self, walls: &mut Walls) -> Arrival {
        walls.clear();
        if self.is_open() {
            return Arrival { passing: 1.0, round: Err(NoWay::NotFound) };
        }
        let passing = self.passing(walls);
        Arrival { passing, round: self.way_round(self.way_through(passing).min(self.reach())) }
    }

    /// The product of the `muffle`s on the straight way. `walls` must be empty, and is left with those walls.
    fn passing(&self, walls: &mut Walls) -> f32 {
        self.list_walls(walls);
        walls.iter().flat_map(|(wall, _)| std::iter::repeat_n(wall.muffle, wall.count as usize)).product()
    }

    /// Whether nothing solid is on the straight way.
    pub(super) fn is_open(&self) -> bool {
        let is_open_from = |ear| self.sensors.world.is_open(ear, self.source.surfaced, self.through());
        is_open_from(self.ear) || Some(self.surfaced_ear()).filter(|&ear| ear != self.ear).is_some_and(is_open_from)
    }

    /// Whether it is in earshot. It casts no ray where the distance alone tells.
    pub(super) fn is_heard(&self, walls: &mut Walls) -> bool {
        self.distance() <= self.reach() && self.as_heard(&self.travel(walls)).is_some()
    }

    /// The same for one ear and many noises. It looks for a way round from the ear's end, which may be a little longer or shorter.
    pub(super) fn is_heard_from_the_ear(&self, walls: &mut Walls) -> bool {
        walls.clear();
        let has_way = || {
            let (sensors, ends) = (self.sensors, [self.surfaced_ear(), self.source.surfaced]);
            self.hearing.spread && sensors.spreading.has_way(&sensors.world, ends, self.through(), self.reach())
        };
        self.distance() <= self.reach() && (self.is_open() || self.carries_through(self.passing(walls)) || has_way())
    }

    /// The walls on the straight way, in the order of their handles.
    fn list_walls(&self, walls: &mut Walls) {
        let probe = Probe::between(self.surfaced_ear(), self.source.surfaced, Stops::MATTER, self.through());
        self.sensors.world.walls_on(&probe, |copy, count, span| {
            let own = self.sensors.obstacle(copy.handle).and_then(|it| it.muffle);
            walls.push((Wall { collider: copy.handle, count, muffle: own.unwrap_or(self.hearing.muffle) }, span));
        });
        // A wall that is built of pieces is one wall also where they meet. The piece that muffles most stands for it.
        walls.sort_unstable_by(|(a, own), (b, other)| {
            own.enter.total_cmp(&other.enter).then(a.collider.into_raw_parts().cmp(&b.collider.into_raw_parts()))
        });
        walls.dedup_by(|(next, next_span), (wall, span)| {
            let is_same_wall = span.join(*next_span);
            if is_same_wall && next.muffle < wall.muffle {
                *wall = *next;
            }
            is_same_wall
        });
        walls.sort_unstable_by_key(|(wall, _)| wall.collider.into_raw_parts());
    }

    pub(super) fn way_round(&self, limit: f32) -> Result<Way, NoWay> {
        if !self.hearing.spread || self.distance() >= limit {
            return Err(NoWay::NotFound);
        }
        let ends = [self.surfaced_ear(), self.source.surfaced];
        self.sensors.spreading.way(&self.sensors.world, ends, self.through(), limit)
    }

    /// The straight distance, divided by the `muffle`s.
    pub(super) fn way_through(&self, passing: f32) -> f32 {
        if self.distance() == 0.0 { 0.0 } else { self.distance() / passing }
    }

    pub(super) fn effective_distance(&self, arrival: &Arrival) -> f32 {
        arrival.round.as_ref().map_or(self.way_through(arrival.passing), |way| way.length)
    }

    /// Its strength and where it seems to come from, if it is in earshot.
    pub(super) fn as_heard(&self, arrival: &Arrival) -> Option<(f32, Vec3)> {
        let corner = arrival.round.as_ref().ok().and_then(|way| way.corners().first().copied());
        let (distance, reach) = (self.effective_distance(arrival), self.reach());
        let strength = if distance == 0.0 { 1.0 } else { (1.0 - distance / reach).max(0.0) };
        (arrival.round.is_ok() || self.carries_through(arrival.passing))
            .then_some((strength, corner.unwrap_or(self.source.position)))
    }

    fn carries_through(&self, passing: f32) -> bool {
        self.distance() <= self.reach().min(f32::MAX) * passing
    }

    fn surfaced_ear(&self) -> Vec3 {
        *self.surfaced.get_or_init(|| self.sensors.world.surfaced(self.ear, self.through()))
    }

    fn through(&self) -> [u32; 2] {
        [self.slot, self.source.maker_slot]
    }
}
