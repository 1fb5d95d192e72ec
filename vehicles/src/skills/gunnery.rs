//! Laying the gun, and knowing when to fire.

use hulldown::Contact;
use hulldown::math;
use hulldown::rapier3d::math::Vec3;

use super::tank::Tank;
use crate::flat::{bearing, turn, turned};
use crate::line_of_fire::{LineOfFire, Shot};

/// Seconds between looks at the line of fire. It is also checked on the tick of a shot.
const CHECK_INTERVAL: f32 = 0.1;
/// After this many seconds without a shot at its target, it takes another enemy that it can hit.
const SWITCH_TARGET_AFTER: f32 = 1.5;

impl<'a> Tank<'a> {
    pub(crate) fn has_shot(&self) -> bool {
        self.memory.gunner.shot == Shot::Clear
    }

    pub(crate) fn seconds_without_shot(&self) -> f32 {
        self.memory.gunner.blocked.map_or(0.0, |since| self.seconds(since))
    }

    pub(crate) fn line_of_fire(&self) -> LineOfFire<'a> {
        let now = self.now;
        LineOfFire {
            gun: &self.vehicle.gun,
            pivot: now.position + now.rotation * self.vehicle.gun_pivot(),
            hull: now.rotation,
            velocity: now.velocity,
            gravity: now.gravity,
            friends: &now.friends,
            is_clear: self.is_clear,
        }
    }

    /// The point of an enemy to aim at: its middle if that shows, or else the part that does.
    fn mark_on(&self, contact: &Contact) -> Result<Vec3, Shot> {
        let middle = contact.position.lerp(contact.point, if contact.exposure < 1.0 { 1.0 } else { 0.5 });
        // A middle that only just shows would leave half the shells in the crest before it.
        let is_low = contact.point.y - contact.position.y < self.vehicle.gun_pivot().y * 0.7;
        let spread = contact.distance * self.vehicle.gun.spread_degrees.to_radians();
        let rise = if is_low { spread.min(self.vehicle.height * 0.25) } else { 0.0 };
        self.line_of_fire().choose(&[middle, contact.point, contact.point + Vec3::Y * rise], contact.velocity)
    }

    pub(super) fn judge_shot(&mut self) {
        let Some(target) = self.now.target else { return };
        match target.contact {
            None => self.memory.gunner.shot = Shot::NotSensed,
            Some(_) if !target.in_fire_range => self.memory.gunner.shot = Shot::OutOfRange,
            Some(_) if self.is_running(self.memory.gunner.looked) && !self.memory.gunner.expects => {}
            Some(contact) => {
                let mark = self.mark_on(&contact);
                let looked = Some(self.timer(CHECK_INTERVAL));
                let gunner = &mut self.memory.gunner;
                (gunner.shot, gunner.looked) = (mark.err().unwrap_or(Shot::Clear), looked);
                gunner.mark = mark.unwrap_or(contact.point) - contact.position;
            }
        }
        if self.has_shot() {
            if self.memory.gunner.laying.is_none() {
                let share = if self.memory.gunner.expects {
                    0.1
                } else if self.now.velocity.length() > 1.5 {
                    1.5
                } else {
                    1.0
                };
                let seconds = self.briefing.reaction.as_secs_f32() * share * self.random.between(0.75, 1.25);
                self.memory.gunner.laying = Some(self.timer(seconds));
            }
            self.memory.gunner.blocked = None;
        } else {
            let now = self.timer(0.0);
            self.memory.gunner.blocked.get_or_insert(now);
            // A lamp post that passes by does not make the gunner start again.
            if self.seconds_without_shot() > 0.3 {
                self.memory.gunner.laying = None;
            }
        }
    }

    /// Lays the gun on the target and fires when it can hit. Without a target it looks about.
    pub(crate) fn aim_and_fire(&mut self) {
        let Some(target) = self.now.target else { return self.look_about() };
        let line = self.line_of_fire();
        let mark = target.position + self.memory.gunner.mark;
        let velocity = target.contact.map_or(Vec3::ZERO, |contact| contact.velocity);
        let aim =
            line.lead(mark, velocity).map_or((mark - line.pivot).normalize_or(self.now.gun), |lead| lead.direction);
        // The turret turns for one more tick before the shell leaves.
        let within = self.vehicle.gun.traverse_rate_degrees * self.now.clock.dt().as_secs_f32() * 0.7;
        let is_ready = self.has_shot() && self.now.reload <= 0.0 && !self.is_running(self.memory.gunner.laying);
        let fires = is_ready
            && aim.distance(self.now.gun) <= within.max(0.1).to_radians()
            && line.judge(mark, velocity) == Shot::Clear;
        self.intent.gun = Some((aim, fires));

        if self.seconds_without_shot() > SWITCH_TARGET_AFTER && !self.is_running(self.memory.gunner.looked_round) {
            self.memory.gunner.looked_round = Some(self.timer(0.3));
            let mut others: Vec<_> = self.now.contacts.iter().filter(|other| other.agent != target.agent).collect();
            others.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            let in_range = others.into_iter().take(8).filter(|other| other.distance <= self.now.fire_range);
            self.intent.switch_target =
                in_range.into_iter().find(|other| self.mark_on(other).is_ok()).map(|other| other.agent);
        }
    }

    /// A turret that does not go all the way round needs the hull's help, which comes before any driving.
    pub(crate) fn bring_gun_to_bear(&mut self) {
        let Some(target) = self.now.target.filter(|_| self.vehicle.gun.traverse_degrees < 180.0) else { return };
        let off = turn(self.view().forward, bearing(self.now.position, target.position)).abs().to_degrees();
        let is_aside = self.memory.gunner.shot == Shot::CannotBear && off > self.vehicle.gun.traverse_degrees * 0.5;
        if self.now.reload < 1.0 && (self.has_shot() || is_aside) {
            self.face(target.position);
        }
    }

    /// Points the sight at a noise, or sweeps it from side to side.
    pub(crate) fn look_about(&mut self) {
        let phase = math::sin(self.now.clock.time().as_secs_f64() * 0.8) as f32;
        let aim = match self.noise() {
            Some(noise) => turned(bearing(self.now.position, noise), phase * 0.25),
            None => turned(self.view().forward, phase * 0.9),
        };
        self.intent.gun = Some((aim, false));
    }
}
