//! Travelling together, in a line or a column.

use hulldown_bodies::Skills;
use rapier3d::math::Vec3;

use super::tank::Tank;
use crate::crew::Formation;
use crate::driving::{self, Goal};
use crate::knowledge::Mate;
use hulldown_core::math::{direction_xz, distance_xz};

/// How many follow one leader.
const FOLLOWERS: usize = 3;
/// Between places in a formation, in lengths of a vehicle.
const SPACING: f32 = 2.3;
/// A follower heads for where its place will be in so many seconds.
const LEAD_TIME: f32 = 2.0;
/// Seconds between looks at the formation.
const INTERVAL: f32 = 0.5;

impl Tank<'_> {
    fn formation(&self) -> Formation {
        self.vehicle.crew.formation.unwrap_or(if self.has_patrol() { Formation::Alone } else { Formation::Line })
    }

    /// Whether it has friends to travel with.
    pub(crate) fn has_company(&self) -> bool {
        self.formation() != Formation::Alone && !self.knows.mates().is_empty()
    }

    /// Patrols, or keeps its place beside or behind the mate that leads.
    pub(crate) fn travel(&mut self) {
        if self.knows.body.settings().task.objective().is_some() {
            return self.patrol(1.0);
        }
        // Between one target and the next it does not drive into the guns that it knows of.
        self.memory.gunner.expects = self.memory.danger.known_guns > 0 && self.gun_just_seen().is_some();
        if self.memory.gunner.expects {
            return self.halt();
        }
        if self.formation() == Formation::Alone || !self.can_drive() {
            return self.patrol(1.0);
        }
        if self.memory.platoon.leader.is_none() || self.is_due(INTERVAL) {
            self.form_up();
        }
        let pace = self.memory.platoon.pace;
        let Some(slot) = self.memory.platoon.slot else { return self.patrol(pace) };
        self.drive(Goal { tolerance: 3.0, pace, ..Goal::new(slot) });
    }

    /// Has those who travel with it follow to where it is going.
    pub(crate) fn lead_on(&mut self) {
        if self.formation() != Formation::Alone {
            (self.memory.platoon.leader, self.memory.platoon.slot) = (Some(self.now.agent), None);
        }
    }

    fn form_up(&mut self) {
        let (own, here, mates) = (self.now.agent, self.now.position, self.knows.mates());
        let following = |leader| {
            mates
                .iter()
                .filter(move |it| it.agent != leader && it.call.leader == Some(leader) && it.call.target.is_none())
        };
        let has_room = |it: &&Mate| following(it.agent).filter(|other| other.agent < own).count() < FOLLOWERS;
        let leads = |it: &&Mate| {
            it.call.leader == Some(it.agent) && it.call.target.is_none() && (it.agent < own || it.call.has_lead)
        };
        let leader = mates.iter().filter(leads).filter(has_room).min_by_key(|it| (!it.call.has_lead, it.agent));
        let slot = leader.and_then(|it| self.slot_by(it, &Vec::from_iter(following(it.agent).copied())));
        let (spacing, ahead, is_line) = (
            self.vehicle.length * SPACING,
            self.heading().map_or(self.view().forward, |it| direction_xz(here, it)),
            self.formation() == Formation::Line,
        );
        let behind = |(it, rank): (&Mate, u8)| {
            (here - it.placement.position).dot(ahead) - if is_line { 2.0 } else { spacing * f32::from(rank) + 2.0 }
        };
        let (lag, platoon) = (following(own).zip(1..).map(behind).fold(0.0, f32::max), &mut self.memory.platoon);
        (platoon.leader, platoon.slot) = (Some(leader.filter(|_| slot.is_some()).map_or(own, |it| it.agent)), slot);
        platoon.pace = match slot {
            // The slot lies ahead of its place, by as far as the leader drives in that time.
            Some(slot) => (distance_xz(here, slot) / LEAD_TIME / self.vehicle.speed).clamp(0.2, 1.0),
            None => (1.0 - lag / spacing).max(0.3),
        };
    }

    /// The place of one follower, a little way on. In a line it keeps to the side that it is on, if there is room there.
    fn slot_by(&self, leader: &Mate, others: &[Mate]) -> Option<Vec3> {
        let (spacing, reachable, here) = (self.vehicle.length * SPACING, self.reachable()?, self.now.position);
        let feet = leader.placement.position - Vec3::Y * self.vehicle.ride_height();
        let ahead =
            leader.call.spot.map_or(direction_xz(Vec3::ZERO, leader.placement.facing), |spot| direction_xz(feet, spot));
        let (front, right) = (feet + ahead * leader.placement.velocity.length() * LEAD_TIME, ahead.cross(Vec3::Y));
        let aside = |place: Vec3| (place - feet).dot(right);
        let within =
            others.iter().filter(|it| (0.0..1.0).contains(&(aside(it.placement.position) / aside(here)))).count();
        let beside = front + right * aside(here).signum() * spacing * (within + 1) as f32;
        let rank = others.iter().filter(|it| it.agent < self.now.agent).count();
        let is_near =
            |spot: &Vec3| self.way_to(*spot).is_some_and(|way| way < distance_xz(here, *spot) * 1.4 + spacing);
        let line = [0.0, 0.3, -0.3]
            .map(|shift| beside + right * spacing * shift)
            .into_iter()
            .filter(|_| self.formation() == Formation::Line);
        let column = [front - ahead * spacing * (rank + 1) as f32, feet - ahead * spacing * 0.7, feet];
        let mut places = line
            .filter_map(|it| reachable.near(it))
            .filter(is_near)
            .chain(column.into_iter().filter_map(|it| reachable.near(it)));
        places.find(|&it| !self.refuses(it))
    }

    /// Where a leader will be in a while, which gives its platoon a steady direction.
    pub(super) fn heading(&self) -> Option<Vec3> {
        let trip =
            self.shared.journey.trip().filter(|trip| !trip.corners.is_empty() && self.memory.platoon.slot.is_none())?;
        Some(driving::ahead(&trip.corners, self.now.position, self.vehicle.length * 8.0, 0.0).0)
    }
}
