//! The ground to which a task or a leash keeps an agent.

use hulldown_ai::BrainContext;
use hulldown_core::math::{direction_xz, distance_xz, flat, share_along};
use hulldown_core::{GiveUpReason, TaskKind, Vec3};

use crate::briefs::OwnBody;
use crate::skills::SharedMemory;
use crate::travel::Traveller;

/// How much of the ground that it has gained an attacker may give up in a fight, in metres.
const GROUND_TO_GIVE: f32 = 20.0;

/// The ground within some distance of a point or of a patrol. A body's goals are kept inside it.
#[derive(Clone, Copy, Debug)]
pub struct Tether<'a> {
    centre: Vec3,
    /// If there are any, the distance counts from the closed line through these.
    route: &'a [Vec3],
    radius: f32,
    /// How far inside the edge its goals are, since no body stops exactly where it means to.
    margin: f32,
}

impl<'a> Tether<'a> {
    /// `None` for an agent that may go anywhere.
    pub fn of(body: OwnBody<'a>, shared: &SharedMemory) -> Option<Self> {
        let task = &body.settings().task;
        let (centre, route, radius) = match task.objective {
            None => (body.post()[0], task.points(), task.leash?),
            Some(objective) => match objective.kind {
                TaskKind::Hold => (objective.place, &[][..], objective.radius),
                TaskKind::Take => {
                    (objective.place, &[][..], objective.radius.max(shared.duty.nearest?.0 + GROUND_TO_GIVE))
                }
                TaskKind::Escort => {
                    let (ward, _) = body.assignment()?.ward?;
                    (ward.centre + flat(ward.velocity) * 0.5, &[][..], objective.radius * 0.8)
                }
                _ => return None,
            },
        };
        Some(Self { centre, route, radius, margin: (body.traits().size.radius * 1.5).min(radius * 0.5) })
    }

    /// Whether a body may make for that point.
    pub fn holds(&self, point: Vec3) -> bool {
        distance_xz(self.anchor(point), point) <= self.radius - self.margin
    }

    /// The nearest point to `goal` that it [holds](Self::holds).
    pub fn confine(&self, goal: Vec3) -> Vec3 {
        if self.holds(goal) {
            return goal;
        }
        let anchor = self.anchor(goal);
        (anchor + direction_xz(anchor, goal) * (self.radius - self.margin)).with_y(goal.y)
    }

    /// Whether a body at `from` may step to `to`: that is inside, or nearer to being so.
    pub fn allows_step(&self, from: Vec3, to: Vec3) -> bool {
        self.holds(to) || distance_xz(self.anchor(to), to) < distance_xz(self.anchor(from), from)
    }

    fn is_beyond(&self, point: Vec3) -> bool {
        distance_xz(self.anchor(point), point) > self.radius
    }

    fn anchor(&self, point: Vec3) -> Vec3 {
        let legs = self.route.iter().zip(self.route.iter().cycle().skip(1));
        let nearest = legs.map(|(&a, &b)| a.lerp(b, share_along(flat(a), flat(b), flat(point))));
        nearest.min_by(|a, b| distance_xz(*a, point).total_cmp(&distance_xz(*b, point))).unwrap_or(self.centre)
    }
}

impl SharedMemory {
    /// The nearest point to `goal` that its task or its leash lets it make for.
    pub fn confine(&self, body: OwnBody<'_>, goal: Vec3) -> Vec3 {
        Tether::of(body, self).map_or(goal, |tether| tether.confine(goal))
    }

    /// Gives up a way that would lead it off its ground in a fight. Call it once a tick.
    pub fn keep_to_tether(&mut self, context: &BrainContext<'_>, body: OwnBody<'_>, traveller: &dyn Traveller) {
        let is_fighting = (context.target().is_some() || self.noise().is_some()) && !self.duty.comes_first;
        let Some((trip, tether)) = self.journey.trip().filter(|_| is_fighting).zip(Tether::of(body, self)) else {
            return;
        };
        // The ground of an escort moves on, and a patrol takes whatever way there is.
        let is_exempt = body.settings().task.objective.is_some_and(|it| it.ward.is_some())
            || tether.route.contains(&trip.goal)
            || self.duty.station == Some(trip.goal);
        if is_exempt || tether.is_beyond(traveller.position()) {
            return;
        }
        let next = trip.corners.last().map(|&next| traveller.position().midpoint(next));
        let middles = trip.corners.windows(2).map(|leg| leg[0].midpoint(leg[1]));
        if trip.corners.iter().copied().chain(middles).chain(next).any(|point| tether.is_beyond(point)) {
            let goal = trip.goal;
            self.journey.give_up(traveller, goal, GiveUpReason::Blocked);
        }
    }
}
