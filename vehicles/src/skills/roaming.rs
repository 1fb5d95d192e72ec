//! Searching the play area, and hunting for a target that is out of sight.

use hulldown_bodies::Skills;
use hulldown_utility::Status;
use rapier3d::math::Vec3;

use super::tank::Tank;
use crate::driving::Goal;
use hulldown_core::math::distance_xz;

/// How many of the places that it has searched it remembers.
const VISITS: usize = 8;
/// Seconds for which it fights from where it is, after it has failed to reach its target: at first, and at most.
const PURSUIT_PAUSE: [f32; 2] = [8.0, 32.0];

impl Tank<'_> {
    pub(super) fn search_play_area(&mut self, haste: f32) {
        if !self.can_drive() {
            return self.halt();
        }
        self.memory.roaming.goal = self.memory.roaming.goal.or_else(|| self.unsearched_place());
        let Some(goal) = self.memory.roaming.goal else { return self.halt() };
        if self.drive(Goal { tolerance: 6.0, pace: 0.8 * haste, ..Goal::new(goal) }) != Status::Running {
            let roaming = &mut self.memory.roaming;
            roaming.visited.insert(0, goal);
            roaming.visited.truncate(VISITS);
            roaming.goal = None;
        }
    }

    /// Near the middle of the play area every other time, since that is where searchers meet; else far from where it has been.
    fn unsearched_place(&mut self) -> Option<Vec3> {
        let area = self.knows.body.play_area()?;
        let is_central = self
            .memory
            .roaming
            .visited
            .first()
            .is_none_or(|last| distance_xz(*last, area.center()) > area.half_extents().length() * 0.4 + 12.0);
        let half = (area.half_extents() + 20.0) * if is_central { 0.3 } else { 1.0 };
        let reachable = self.reachable();
        let mut best: Option<(f32, Vec3)> = None;
        for _ in 0..6 {
            let candidate =
                area.center() + half * Vec3::new(self.random.between(-1.0, 1.0), 0.0, self.random.between(-1.0, 1.0));
            let place = reachable.as_ref().map_or(candidate, |reachable| reachable.nearest(candidate));
            let known = self.memory.roaming.visited.iter().chain([&self.now.position]);
            let novelty = known.map(|&seen| distance_xz(seen, place)).fold(f32::MAX, f32::min);
            if best.is_none_or(|(most, _)| novelty > most) && !self.refuses(place) {
                best = Some((novelty, place));
            }
        }
        best.map(|(_, place)| place)
    }

    /// Drives to where its target is known to be.
    pub(super) fn drive_after(&mut self, place: Vec3) -> Status {
        let goal = Goal { tolerance: self.vehicle.length, ..Goal::new(place) };
        let progress = if self.assesses() { self.drive_warily(goal) } else { self.drive(goal) };
        self.keep_target_in_mind(progress);
        self.memory.roaming.search = (progress != Status::Running).then_some(self.now.position);
        match progress {
            Status::Success => self.memory.roaming.pursuit_pause = None,
            Status::Failure => self.pause_pursuit(),
            _ => {}
        }
        progress
    }

    /// Takes it that it can get no nearer for a while, which is longer each time.
    pub(super) fn pause_pursuit(&mut self) {
        let last = self.memory.roaming.pursuit_pause;
        if !self.is_running(last) {
            let seconds = last.map_or(PURSUIT_PAUSE[0], |last| last.length().as_secs_f32() * 2.0);
            self.memory.roaming.pursuit_pause = Some(self.timer(seconds.min(PURSUIT_PAUSE[1])));
        }
    }

    /// Holds a hidden target that it is about to forget, for as long as it is still on its way there.
    pub(super) fn keep_target_in_mind(&mut self, progress: Status) {
        let is_about_to_forget = self.now.lose_in.is_some_and(|left| left < 0.5);
        if progress == Status::Running && !self.senses_target() && (is_about_to_forget || self.memory.errand.is_some())
        {
            (self.memory.errand, self.intent.hold_target) = (Some(self.now.clock.tick()), Some(true));
        }
    }

    /// Ends that hold, if it is told to or is on its way no more.
    pub(crate) fn end_errand(&mut self, at_once: bool) {
        if self.memory.errand.take_if(|tick| at_once || *tick + 1 < self.now.clock.tick()).is_some() {
            self.intent.hold_target = Some(false);
        }
    }

    /// Whether it has already come as near to its target as it can, or did so a moment ago.
    pub(crate) fn can_get_no_nearer(&self) -> bool {
        !self.can_drive() || self.has_been_there() || self.is_running(self.memory.roaming.pursuit_pause)
    }

    /// Whether it has been to where its target was last known to be, or has given that up.
    pub(crate) fn has_been_there(&self) -> bool {
        self.shared.has_been_there(self.knows.context, self.knows.body)
    }

    /// Drives from place to place, as the search has a `lead` for it. It keeps to each, since it is slow to turn.
    pub(crate) fn search_round(&mut self, lead: Option<Vec3>) {
        let Some(middle) = self.now.target.map(|target| target.position) else { return self.halt() };
        if !self.senses_target() {
            self.look_about();
        }
        let goal = self.memory.roaming.search.unwrap_or(self.now.position);
        if self.drive(Goal { tolerance: 3.0, pace: 0.8, ..Goal::new(goal) }) != Status::Running {
            self.memory.roaming.search = Some(lead.filter(|&place| self.is_free(place)).unwrap_or(goal));
            self.shared.visited = Some(middle);
        }
    }

    pub(crate) fn end(&mut self, progress: Status) -> Status {
        self.halt();
        progress
    }
}
