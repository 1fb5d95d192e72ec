//! Backing into cover, and coming out of it to fire.

use hulldown_bodies::Skills;
use hulldown_core::math;
use hulldown_utility::Status;
use rapier3d::math::Vec3;

use super::memory::{Cover, CoverSpot, Retreat};
use super::tank::Tank;
use crate::driving::Goal;
use hulldown_core::math::{direction_xz, distance_xz, turned, yaw_between};

/// How many of the best spots are checked for a short way, and for a place to fire from.
const SHORTLIST: usize = 6;
/// After so many seconds without a shot, coming out of this cover is not going to give one.
const FRUITLESS: f32 = 6.0;
/// How many guns it hides from.
const MOST_GUNS: usize = 4;

impl Tank<'_> {
    /// The gun to hide from first, and where each known gun is and will be.
    fn guns_to_hide_from(&self) -> Option<(Vec3, Vec<Vec3>)> {
        let guns: Vec<_> = self.guns().take(MOST_GUNS).collect();
        let first = guns.iter().find(|it| self.is_aimed_at_by(it)).map_or(self.now.target?.position, |it| it.position);
        let moved = guns.iter().filter(|it| distance_xz(it.position, it.expected()) > 3.0).map(|it| it.expected());
        Some((first, guns.iter().map(|it| it.position).chain(moved).collect()))
    }

    /// From how many of the known guns its cover hides, and how many there are.
    pub(crate) fn cover_report(&self) -> Option<(usize, usize)> {
        let (search, cover) = (self.positions()?, self.memory.cover.cover_spot?.cover);
        let guns = || self.guns().take(MOST_GUNS);
        Some((guns().filter(|it| search.is_hidden(cover, it.position, self.enemy_reach())).count(), guns().count()))
    }

    /// Keeps a place of cover ready, and finds another when the enemies' movement has spoilt it.
    pub(crate) fn update_cover(&mut self) {
        let is_first = self.memory.cover.pause.is_none() && !self.assesses();
        if !self.vehicle.crew.hiding || !self.can_drive() || !(is_first || self.is_due(0.2)) {
            return;
        }
        if !self.is_running(self.memory.cover.pause) {
            self.find_cover();
        }
        // Several guns will soon be round any cover, so it is worth less of a drive then.
        let worth = self.vehicle.length * if self.memory.danger.known_guns > 1 { 0.5 } else { 2.0 };
        let has_cover = self.memory.cover.cover_spot.is_some_and(|it| it.lasts && it.peek.is_some());
        let is_nearer = |it: &Retreat| !has_cover || it.depth.max(0.0) + worth < self.cover_distance();
        self.memory.cover.retreat = self.find_retreat().filter(is_nearer);
    }

    fn find_cover(&mut self) {
        let (Some(target), Some(search), Some((first, all))) =
            (self.now.target, self.positions(), self.guns_to_hide_from())
        else {
            return;
        };
        let (enemy, here, reach) = (target.position, self.now.position, self.vehicle.length * 5.0);
        if self.target_distance() > self.enemy_reach() * 1.3 && self.assesses() && self.seconds_since_hit() > 5.0 {
            self.memory.cover = Cover { pause: Some(self.timer(0.5)), ..Cover::default() };
            return;
        }
        let is_free = self.free_within(reach * 1.3);
        let hides_from_all = |spot: Vec3| all.iter().all(|&gun| search.is_hidden(spot, gun, self.enemy_reach() * 1.1));
        let still_hides = |it: &CoverSpot| {
            let is_seen = self.memory.cover.inside && self.seconds_since_hit() < 0.4;
            let hides = if it.lasts { hides_from_all(it.cover) } else { !self.is_due(1.0) };
            !is_seen
                && distance_xz(here, it.cover) < reach * 1.2
                && hides
                && search.is_hidden(it.cover, first, f32::INFINITY)
                && is_free(it.cover)
        };
        if let Some(CoverSpot { cover, peek, lasts }) = self.memory.cover.cover_spot.filter(still_hides) {
            let peek = peek.filter(|&peek| search.can_fire(peek, enemy)).or_else(|| search.peek(cover, enemy));
            drop(is_free);
            self.memory.cover.cover_spot = Some(CoverSpot { cover, peek, lasts });
            self.memory.cover.pause = Some(self.timer(if peek.is_some() { 0.1 } else { 0.5 }));
            return;
        }
        let search = self.positions().map(|search| search.radius(reach));
        let mut spots = search
            .iter()
            .flat_map(|it| it.cover_from_all(first, &all))
            .filter(|it| is_free(it.position))
            .take(SHORTLIST)
            .collect::<Vec<_>>();
        let mut best: Option<(f32, CoverSpot)> = None;
        for spot in &mut spots {
            let Some(way) = self.way_to(spot.position).filter(|&way| way < reach * 1.5) else { continue };
            // Turning takes as long as driving.
            let way =
                way + math::sin(yaw_between(self.view().forward, spot.position - here)).abs() * self.vehicle.length;
            spot.score *= (distance_xz(here, spot.position) + 5.0) / (way + 5.0);
            if best.is_none_or(|(score, _)| spot.score > score) {
                let peek = search.as_ref().and_then(|search| search.peek(spot.position, enemy));
                spot.score /= 1.0 + peek.map_or(reach, |peek| distance_xz(peek, spot.position)) / 16.0;
                let found =
                    (spot.score, CoverSpot { cover: spot.position, peek, lasts: hides_from_all(spot.position) });
                best = best.filter(|best| best.0 >= found.0).or(Some(found));
            }
        }
        let hull_down = search.iter().filter(|_| best.is_none()).flat_map(|it| it.hull_down_among(enemy, 110));
        let hull_down = hull_down.map(|spot| spot.position).find(|&spot| is_free(spot));
        drop(is_free);
        let cover_spot = best.map(|(_, cover_spot)| cover_spot);
        let inside = self.memory.cover.inside && cover_spot.is_some_and(|it| distance_xz(it.cover, here) < 1.5);
        self.memory.cover = Cover {
            retreat: None,
            cover_spot,
            hull_down,
            pause: Some(self.timer(if best.is_some() { 0.4 } else { 1.2 })),
            inside,
        };
        self.memory.considered = spots;
    }

    /// How far its cover is; infinite if it knows of none.
    pub(crate) fn cover_distance(&self) -> f32 {
        self.memory
            .cover
            .cover_spot
            .map_or(f32::INFINITY, |cover_spot| distance_xz(self.now.position, cover_spot.cover))
    }

    /// Backs into its cover and waits there, lined up to come out.
    pub(crate) fn back_into_cover(&mut self) -> Status {
        self.update_cover();
        if let Some(retreat) = self.memory.cover.retreat {
            return self.give_ground(retreat);
        }
        self.memory.gunner.expects |= self.memory.cover.inside || self.seconds_without_shot() > 0.3;
        let Some(CoverSpot { cover, peek, .. }) = self.memory.cover.cover_spot else {
            return self.end(Status::Failure);
        };
        if self.memory.cover.inside && distance_xz(self.now.position, cover) < 2.5 {
            // Nose or tail first, whichever is the lesser turn.
            let out = peek.map(|peek| peek - self.now.position).map(|out| out * out.dot(self.view().forward).signum());
            match out.filter(|_| self.vehicle.gun.traverse_degrees >= 180.0) {
                Some(out) => self.face(self.now.position + out),
                None => self.halt(),
            }
            return Status::Success;
        }
        let progress = self.drive(Goal { tolerance: 0.8, may_reverse: true, ..Goal::new(cover) });
        self.memory.cover.inside = progress == Status::Success;
        progress
    }

    /// Comes out of cover with its gun laid, as far as it must to fire.
    pub(crate) fn come_out(&mut self) -> Status {
        self.update_cover();
        self.memory.cover.inside = false;
        if self.has_shot() {
            return self.end(Status::Success);
        }
        if let Some(retreat) = self.memory.cover.retreat {
            return self.await_shot(retreat);
        }
        let Some(peek) = self.memory.cover.cover_spot.and_then(|cover_spot| cover_spot.peek) else {
            return self.end(Status::Failure);
        };
        self.memory.gunner.expects = true;
        // Slowly, since it must stop and back up again as soon as it has fired.
        self.drive(Goal { tolerance: 0.4, may_reverse: true, pace: 0.5, ..Goal::new(peek) })
    }

    /// Drives to the firing position beside its cover, unless it is about that near to the cover already.
    pub(crate) fn stand_by_cover(&mut self) {
        match self.memory.cover.cover_spot {
            Some(CoverSpot { cover, peek: Some(peek), .. })
                if self.cover_distance() > distance_xz(cover, peek) + 1.5 =>
            {
                self.drive(Goal { tolerance: 0.8, may_reverse: true, ..Goal::new(peek) });
            }
            _ => match self.now.target.filter(|_| self.vehicle.has_weak_side()) {
                Some(target) => self.face(target.position),
                None => self.halt(),
            },
        }
    }

    /// Hides while it reloads, and comes out to fire. Without cover it backs away.
    pub(crate) fn fight_from_cover(&mut self) {
        self.update_cover();
        if let Some(retreat) = self.memory.cover.retreat {
            if self.time_to_fire() >= 0.6 || self.has_shot() {
                self.give_ground(retreat);
            } else if self.await_shot(retreat) == Status::Failure {
                self.seek_shot(false);
            }
            return;
        }
        let Some(CoverSpot { cover, peek, .. }) = self.memory.cover.cover_spot else {
            return if self.is_aimed_at() || self.has_shot() { self.back_away() } else { self.seek_shot(false) };
        };
        let is_far_out = peek.is_some_and(|peek| distance_xz(peek, cover) > self.vehicle.length * 1.4);
        if (peek.is_none() || self.seconds_without_shot() > FRUITLESS)
            && self.now.reload < 0.6
            && !self.has_shot()
            && !self.is_aimed_at()
            && !self.is_better_hidden()
        {
            self.seek_shot(false);
        } else if self.time_to_fire() >= 0.6 {
            if self.has_shot() && !self.is_aimed_at() && self.memory.danger.is_needed {
                self.halt()
            } else {
                _ = self.back_into_cover()
            }
        } else if (!self.has_shot() && is_far_out && self.is_better_hidden()) || self.come_out() == Status::Failure {
            self.back_into_cover();
        }
    }

    /// Whether to let several guns come to it, since none of them is busy with a mate.
    fn is_better_hidden(&self) -> bool {
        self.memory.danger.known_guns > 1
            && self.seconds_without_shot() < FRUITLESS * 1.3
            && self.guns().any(|it| it.age > 1.5 || self.is_coming(it))
            && !self.knows.mates().iter().any(|mate| mate.call.is_aimed_at)
    }

    /// Drives away from the known guns, until it is nearly out of their reach.
    pub(crate) fn back_away(&mut self) {
        let here = self.now.position;
        if !self.is_running(self.memory.station.chosen) {
            let near = self.guns().filter(|it| distance_xz(it.position, here) < self.enemy_reach());
            let away = near.map(|it| direction_xz(it.position, here)).sum::<Vec3>().try_normalize();
            let points = away.into_iter().flat_map(|away| {
                [0.0, 0.5, -0.5, 1.0, -1.0].map(|it| here + turned(away, it) * self.vehicle.length * 3.0)
            });
            self.memory.station.goal = points.into_iter().find_map(|point| self.station_at(point, here, false));
            self.memory.station.chosen = Some(self.timer(0.6));
        }
        match self.memory.station.goal {
            Some(point) => _ = self.drive(Goal { may_reverse: true, ..Goal::new(point) }),
            None => self.halt(),
        }
    }

    /// It fights from beside its cover, or else hull-down, or else where it is. A movement profile of its own comes first.
    pub(crate) fn stand_ground(&mut self) {
        let Some(target) = self.now.target else { return self.halt() };
        if self.has_own_movement() {
            self.keep_station();
        } else if let Some(retreat) = self.memory.cover.retreat {
            if self.is_aimed_at() { _ = self.give_ground(retreat) } else { self.face(target.position) }
        } else if self.cover_distance().is_finite() && self.vehicle.gun.traverse_degrees >= 180.0 {
            self.stand_by_cover();
        } else if self.go_hull_down() != Status::Running {
            self.face(target.position);
        }
    }

    /// Drives to a hull-down spot, if it has found one.
    pub(crate) fn go_hull_down(&mut self) -> Status {
        let Some(spot) = self.memory.cover.hull_down else { return Status::Failure };
        self.drive(Goal { tolerance: 1.0, may_reverse: true, ..Goal::new(spot) })
    }
}

impl Cover {
    /// How far a tank at that place has to go to be hidden, if it knows of a way.
    pub(crate) fn distance_from(&self, place: Vec3) -> Option<f32> {
        self.retreat.map(|it| it.depth.max(0.0)).or(self.cover_spot.map(|it| distance_xz(place, it.cover)))
    }
}
