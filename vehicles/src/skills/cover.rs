//! Backing into cover, and coming out of it to fire.

use hulldown::math;

use super::flanking::SHORTLIST;
use super::memory::{Cover, CoverSpot};
use super::tank::Tank;
use crate::driving::{Goal, Progress};
use crate::flat::{span, turn};

impl Tank<'_> {
    /// Keeps a place of cover ready, and finds another when the target's movement has spoilt it.
    pub(crate) fn update_cover(&mut self) {
        let (Some(target), Some(search)) = (self.now.target, self.search()) else { return };
        if !self.briefing.hiding || !self.can_drive() || self.is_running(self.memory.cover.pause) {
            return;
        }
        let (enemy, here, reach) = (target.position, self.now.position, self.vehicle.length * 6.0);
        let still_hides = |cover_spot: &CoverSpot| {
            let is_seen = self.memory.cover.inside && self.has_shot() && self.seconds_since_hit() < 1.0;
            !is_seen
                && span(here, cover_spot.cover) < reach * 1.2
                && self.is_free(cover_spot.cover)
                && search.is_hidden(cover_spot.cover, enemy)
                && (!cover_spot.lasts || search.is_hidden(cover_spot.cover, target.expected))
        };
        if let Some(CoverSpot { cover, peek, lasts }) = self.memory.cover.cover_spot.filter(still_hides) {
            let peek = peek.filter(|&peek| search.can_fire(peek, enemy)).or_else(|| search.peek(cover, enemy));
            self.memory.cover.cover_spot = Some(CoverSpot { cover, peek, lasts });
            self.memory.cover.pause = Some(self.timer(0.2));
            return;
        }
        let search = search.radius(reach);
        let mut spots = search.cover(enemy);
        spots.retain(|spot| self.is_free(spot.position));
        let lasts = spots.iter().take(SHORTLIST * 2).any(|spot| search.is_hidden(spot.position, target.expected));
        spots.truncate(SHORTLIST * 2);
        spots.retain(|spot| !lasts || search.is_hidden(spot.position, target.expected));
        let mut best: Option<(f32, CoverSpot)> = None;
        for spot in &mut spots {
            let peek = search.peek(spot.position, enemy);
            let way = self.way_to(spot.position).unwrap_or(f32::MAX);
            // Turning takes as long as driving.
            let way = way + math::sin(turn(self.view().forward, spot.position - here)).abs() * self.vehicle.length;
            let peek_distance = peek.map_or(reach, |peek| span(peek, spot.position));
            spot.score *= (span(here, spot.position) + 5.0) / (way + 5.0) / (1.0 + peek_distance / 8.0);
            if way < reach * 1.5 && best.is_none_or(|(score, _)| spot.score > score) {
                best = Some((spot.score, CoverSpot { cover: spot.position, peek, lasts }));
            }
        }
        let mut hull_down =
            best.is_none().then(|| search.hull_down(enemy)).into_iter().flatten().map(|spot| spot.position);
        self.memory.cover = Cover {
            cover_spot: best.map(|(_, cover_spot)| cover_spot),
            hull_down: hull_down.find(|&spot| self.is_free(spot)),
            pause: Some(self.timer(if best.is_some() { 0.4 } else { 1.5 })),
            inside: false,
        };
        self.memory.considered = spots;
    }

    /// How far its cover is; infinite if it knows of none.
    pub(crate) fn cover_distance(&self) -> f32 {
        self.memory.cover.cover_spot.map_or(f32::INFINITY, |cover_spot| span(self.now.position, cover_spot.cover))
    }

    /// Backs into its cover and waits there, lined up to come out.
    pub(crate) fn take_cover(&mut self) -> Progress {
        self.update_cover();
        self.memory.gunner.expects |= self.memory.cover.inside || !self.senses_target();
        let Some(CoverSpot { cover, peek, .. }) = self.memory.cover.cover_spot else {
            return self.end(Progress::GaveUp);
        };
        if self.memory.cover.inside && span(self.now.position, cover) < 2.5 {
            // Nose or tail first, whichever is the lesser turn.
            let out = peek.map(|peek| peek - self.now.position).map(|out| out * out.dot(self.view().forward).signum());
            match out.filter(|_| self.vehicle.gun.traverse_degrees >= 180.0) {
                Some(out) => self.face(self.now.position + out),
                None => self.halt(),
            }
            return Progress::Arrived;
        }
        let progress = self.drive(Goal { tolerance: 0.8, may_reverse: true, ..Goal::new(cover) });
        self.memory.cover.inside = progress == Progress::Arrived;
        progress
    }

    /// Comes out of cover with its gun laid, as far as it must to fire.
    pub(crate) fn come_out(&mut self) -> Progress {
        self.update_cover();
        self.memory.cover.inside = false;
        if self.has_shot() {
            return self.end(Progress::Arrived);
        }
        let Some(peek) = self.memory.cover.cover_spot.and_then(|cover_spot| cover_spot.peek) else {
            return self.end(Progress::GaveUp);
        };
        self.memory.gunner.expects = true;
        self.drive(Goal { tolerance: 0.4, may_reverse: true, ..Goal::new(peek) })
    }

    /// Drives to the firing position beside its cover, unless it is about that near to the cover already.
    pub(crate) fn stand_by_cover(&mut self) {
        match self.memory.cover.cover_spot {
            Some(CoverSpot { cover, peek: Some(peek), .. }) if self.cover_distance() > span(cover, peek) + 1.5 => {
                self.drive(Goal { tolerance: 0.8, may_reverse: true, ..Goal::new(peek) });
            }
            _ => self.halt(),
        }
    }

    /// Drives to a hull-down spot, if it has found one.
    pub(crate) fn go_hull_down(&mut self) -> Progress {
        let Some(spot) = self.memory.cover.hull_down else { return Progress::GaveUp };
        self.drive(Goal { tolerance: 1.0, may_reverse: true, ..Goal::new(spot) })
    }
}
