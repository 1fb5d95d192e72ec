//! Where a task sends a body, and how fast.

use std::f32::consts::TAU;

use hulldown_ai::{BrainContext, Sightings};
use hulldown_core::math::{direction_xz, distance_xz, flat, turned};
use hulldown_core::{GiveUpReason, TaskKind, Vec3};
use hulldown_utility::Status;

use super::duty::{Duty, Ending, enemy_inside};
use super::task::Objective;
use crate::briefs::OwnBody;
use crate::skills::{Errand, Skills};

/// A place to hold or to take may be in a house. It counts as reached from this many metres away, if that is within its radius.
const BESIDE: f32 = 10.0;
/// A body that gets stuck so many times on its way gives its task up.
const MOST_SETBACKS: u8 = 3;
/// It slows down for a friend who has this many metres further to go, but not for one who has more than the second figure.
const LEAD: [f32; 2] = [6.0, 120.0];
/// The least share of that friend's speed to which it slows down.
const SLOWEST: f32 = 0.4;
/// How far above a place to ambush the eyes of those who come there are taken to be, in metres.
const EYE_LEVEL: f32 = 1.6;

enum Step {
    /// To that place, at that speed.
    Go(Vec3, f32),
    /// It faces that point, and crouches or not.
    Watch(Vec3, bool),
    Stand,
}

/// One tick of a body's objective. It fails without one.
pub(crate) fn carry_out<S: Skills + ?Sized>(skills: &mut S) -> Status {
    let Some(objective) = skills.shared().duty.objective() else { return Status::Failure };
    let mut duty = skills.shared().duty;
    let step = Planner { context: skills.context(), body: skills.body(), objective }.next_step(&mut duty);
    skills.shared().duty = duty;
    match step {
        Step::Stand => skills.halt(),
        Step::Watch(point, crouches) => skills.watch(point, crouches),
        Step::Go(goal, speed) => {
            let status = skills.go(goal, Errand::Task(speed));
            let reason = skills.shared().journey.last_failure().unwrap_or(GiveUpReason::NoWay);
            if Some(goal) == duty.station {
                Planner { context: skills.context(), body: skills.body(), objective }.note(status, reason, &mut duty);
                skills.shared().duty = duty;
            }
        }
    }
    Status::Running
}

struct Planner<'a> {
    context: &'a BrainContext<'a>,
    body: OwnBody<'a>,
    objective: Objective,
}

impl Planner<'_> {
    fn here(&self) -> Vec3 {
        self.context.placement().centre
    }

    fn radius(&self) -> f32 {
        self.body.traits().size.radius
    }

    fn next_step(&self, duty: &mut Duty) -> Step {
        let (Objective { kind, place, .. }, top_speed) = (self.objective, self.body.traits().top_speed);
        if kind == TaskKind::Escort {
            return self.follow_ward();
        }
        let is_inside = distance_xz(self.here(), place) <= self.objective.radius;
        let enemy = (kind == TaskKind::Take && is_inside).then(|| enemy_inside(self.context, self.objective)).flatten();
        if let Some(enemy) = enemy.filter(|_| self.body.can_harm_target(self.context)) {
            return if distance_xz(self.here(), enemy) > self.radius() * 4.0 {
                Step::Go(enemy, top_speed)
            } else {
                Step::Stand
            };
        }
        duty.settled.take_if(|settled| distance_xz(*settled, self.here()) > self.radius() * 2.0 + 1.0);
        if duty.settled.is_some() {
            return self.keep_watch();
        }
        if kind == TaskKind::Ambush {
            duty.station = duty.station.or_else(|| self.hiding_place());
        } else if duty.station.is_none() || self.context.clock().is_due(self.context.agent(), 1.0) {
            duty.station = Some(self.own_place());
        }
        let speed = if kind == TaskKind::Ambush { top_speed } else { self.pace() };
        duty.keeps_pace = speed < top_speed;
        duty.station.map_or(Step::Watch(place, false), |station| Step::Go(station, speed))
    }

    fn keep_watch(&self) -> Step {
        if self.objective.kind == TaskKind::Ambush {
            let crouched = self.here().with_y(self.feet().y + self.body.traits().crouch_height * 0.9);
            let sees =
                self.context.obstacles().line_of_sight(crouched, self.objective.place + Vec3::Y * EYE_LEVEL * 0.5);
            return Step::Watch(self.objective.place, sees);
        }
        let latest = self.context.tracks().iter().min_by_key(|track| track.age(&self.context.clock()));
        latest.map_or(Step::Stand, |track| Step::Watch(track.position(), false))
    }

    fn feet(&self) -> Vec3 {
        let bottom = self.here().y - self.context.own_size().y * 0.5;
        self.here().with_y(bottom)
    }

    /// Takes in how the way to its station has gone.
    fn note(&self, status: Status, reason: GiveUpReason, duty: &mut Duty) {
        let Objective { kind, place, radius, .. } = self.objective;
        let offset = self.body.assignment().map_or(0.0, |it| it.offset.length());
        let allowed = match (kind, reason) {
            (TaskKind::Ambush, _) => f32::MAX,
            (TaskKind::Move, _) => offset + self.radius() * 2.0 + 1.0,
            (_, GiveUpReason::Immobile) => radius,
            _ => (offset + BESIDE).min(radius),
        };
        let is_level = (self.feet().y - place.y).abs() < allowed.max(self.body.traits().size.height);
        let is_near = distance_xz(self.here(), place) <= allowed && is_level;
        let was_waiting = std::mem::replace(&mut duty.setbacks.1, status == Status::Failure);
        if status == Status::Success || (status == Status::Failure && is_near) {
            duty.settled = Some(self.here());
            duty.setbacks = (0, false);
            duty.ending = (kind == TaskKind::Move).then_some(Ending::Done("it has arrived"));
        } else if status == Status::Failure {
            duty.setbacks.0 = duty.setbacks.0.saturating_add(u8::from(!was_waiting));
            let may_clear = matches!(reason, GiveUpReason::Stuck | GiveUpReason::Blocked);
            duty.ending = (!may_clear || duty.setbacks.0 >= MOST_SETBACKS).then_some(Ending::Failed(reason));
        }
    }

    /// Its own spot among those who were sent to the place, if that is on the same ground.
    fn own_place(&self) -> Vec3 {
        let (place, rules) = (self.objective.place, self.body.rules());
        let offset = self.body.assignment().map_or(Vec3::ZERO, |it| it.offset);
        let reachable =
            self.body.mesh().filter(|_| offset != Vec3::ZERO).and_then(|mesh| mesh.reachable(place, &rules));
        let spots = [offset, -offset * 0.7, offset * 0.5].into_iter();
        spots.filter_map(|offset| reachable.as_ref()?.near(place + offset)).next().unwrap_or(place)
    }

    /// Its top speed, unless it is ahead of a friend with the same task whom it hears by radio.
    fn pace(&self) -> f32 {
        let (own, place, sightings) =
            (distance_xz(self.here(), self.objective.place), self.objective.place, Sightings::default());
        let squad = self.body.assignment().map_or(&[][..], |it| &it.squad);
        let paces = squad.iter().filter_map(|&mate| {
            let known = self.context.known(mate, &sightings).filter(|_| self.context.hears(mate))?;
            let (settings, traits) = self.body.body_of(&known)?;
            let lead = distance_xz(known.placement().centre, place) - own;
            let is_alike = settings.task.objective.is_some_and(|it| it.kind == self.objective.kind);
            let share = (1.5 - lead / (LEAD[0] * 4.0)).clamp(SLOWEST, 1.0);
            (is_alike && traits.top_speed > 0.0 && (LEAD[0]..LEAD[1]).contains(&lead))
                .then_some(traits.top_speed * share)
        });
        paces.fold(self.body.traits().top_speed, f32::min)
    }

    /// Beside and behind its ward, on the side that it is on.
    fn follow_ward(&self) -> Step {
        let Some((assignment, (ward, size))) = self.body.assignment().and_then(|it| Some((it, it.ward?))) else {
            return Step::Stand;
        };
        let (traits, velocity) = (self.body.traits(), flat(ward.velocity));
        let (offset, is_moving) = (flat(self.here() - ward.centre), velocity.length() > 0.2);
        let ahead = direction_xz(Vec3::ZERO, if is_moving { velocity } else { ward.facing });
        let (right, gap) = (ahead.cross(Vec3::Y), size + self.radius() * 2.5 + 1.0);
        let behind = gap * 0.5 + assignment.rank as f32 * (self.radius() * 3.0 + 0.5);
        let station = right * offset.dot(right).signum() * gap - ahead * behind;
        let station = station.clamp_length_max((self.objective.radius * 0.5).max(size + self.radius()));
        let off = (station - offset).length();
        let is_aside = offset.dot(ahead) < 0.0 || offset.dot(right).abs() > size + self.radius() * 1.5;
        if !is_moving
            && (off < self.radius() * 2.0 + 1.0 || (is_aside && offset.length() < self.objective.radius * 0.55))
        {
            return Step::Stand;
        }
        // It makes for where its station will be, so that it need not stop on the way.
        let lead = velocity.clamp_length_max(self.objective.radius * 0.1) * 2.0;
        let lag = if is_moving { (station - offset).dot(ahead).max(off - gap) } else { off };
        let speed = (velocity.length() + lag * 0.5).max(traits.top_speed * 0.15).min(traits.top_speed);
        Step::Go(ward.position + station + lead, speed)
    }

    /// Near where it stands: where it sees the place, and the least of it shows from there. `None` until it has a navmesh.
    fn hiding_place(&self) -> Option<Vec3> {
        let (traits, obstacles, rules) = (self.body.traits(), self.context.obstacles(), self.body.rules());
        let (feet, eye) = (self.feet(), self.objective.place + Vec3::Y * EYE_LEVEL);
        let Some(reachable) = self.body.mesh()?.reachable(feet, &rules).filter(|_| traits.top_speed > 0.0) else {
            return Some(feet);
        };
        let (furthest, sightings) = (5.0 + self.radius() * 5.0, Sightings::default());
        let squad = self.body.assignment().map_or(&[][..], |it| &it.squad);
        let mates: Vec<_> = squad.iter().filter_map(|&mate| self.context.known(mate, &sightings)).collect();
        let rings =
            (1..=6).flat_map(|ring| (0..16).map(move |way| turned(Vec3::X, way as f32 * TAU / 16.0) * ring as f32));
        let spots = [Vec3::ZERO].into_iter().chain(rings).filter_map(|way| reachable.near(feet + way * furthest / 6.0));
        // Each takes only the ground that is nearer to it than to the others, so that no two take one spot.
        let is_own = |spot: &Vec3| {
            mates
                .iter()
                .all(|it| distance_xz(it.placement().centre, *spot) > distance_xz(feet, *spot) + self.radius() * 2.0)
        };
        let scored = spots.filter(is_own).filter_map(|spot| {
            let side = direction_xz(spot, eye).cross(Vec3::Y) * self.radius() * 0.8;
            let is_seen = |offset: Vec3| obstacles.line_of_sight(eye, spot + offset);
            let (top, middle) = (Vec3::Y * traits.size.height * 0.85, Vec3::Y * traits.size.height * 0.5);
            let hidden = [middle * 0.5, middle, middle + side, middle - side].into_iter().filter(|&it| !is_seen(it));
            is_seen(top).then(|| (hidden.count() as f32 - distance_xz(feet, spot) / furthest * 0.9, spot))
        });
        Some(scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(feet, |(_, spot)| spot))
    }
}
