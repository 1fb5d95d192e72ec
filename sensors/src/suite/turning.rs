//! How mounts turn, and where that puts them.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use hulldown_core::internal::BeamPass;
use hulldown_core::internal::fetch;
use hulldown_core::{Clock, Member, Roster, math};
use rapier3d::dynamics::RigidBodySet;
use rapier3d::math::{Pose, Vec3};

use super::state::{MountState, Rig, SuiteState, Suites};
use crate::equipment::{Equipment, FittedMount, FittedSensor, angles_of};
use crate::geometry::{is_usable, normalized};
use crate::records::Records;
use crate::settings::MountAim;

/// By how many radians a direction may pass a limit and still count as within it.
const ROUNDING: f32 = 1e-5;

/// What a mount's yaw did on one tick, in radians from where it began.
#[derive(Clone, Copy, Default)]
struct Swing {
    low: f32,
    high: f32,
    end: f32,
}

impl Swing {
    fn go(&mut self, by: f32) {
        self.end += by;
        self.low = self.low.min(self.end);
        self.high = self.high.max(self.end);
    }
}

/// So many agents ahead of the one in hand, their mounts are asked for.
const AHEAD: usize = 8;

impl Suites {
    /// Places every mount.
    pub(crate) fn read(&mut self, records: &Records, bodies: &RigidBodySet) {
        self.signatures.update(records);
        let pose_of = |body| bodies.get(body).map(|body| *body.position()).filter(is_usable);
        self.none_is_pointed = true;
        if self.rigs.1.replace(records.changes) != Some(records.changes) {
            self.rigs.0.clear();
            self.rigs.0.extend(records.equipped.iter().filter_map(|&agent| {
                let head = match &records.equipment(agent)?.mounts[..] {
                    [mount] if mount.carrier.is_none() => mount.body.map(|body| (body, mount.settings.position)),
                    _ => None,
                };
                Some(Rig { agent, body: records.agents.get(agent)?.body, head })
            }));
        }
        for (place, &Rig { agent, body, head }) in self.rigs.0.iter().enumerate() {
            if let Some(later) = self.rigs.0.get(place + AHEAD) {
                self.states.get(later.agent).inspect(|state| fetch(&state.mounts[..]));
            }
            let Some(state) = self.states.get_mut(agent) else { continue };
            let was_placed = std::mem::replace(&mut state.body, pose_of(body)).is_some();
            self.changes += u64::from(was_placed != state.body.is_some());
            if let Some(((pose, pivot), carrier)) =
                head.and_then(|(head, pivot)| Some((pose_of(head)?, pivot))).zip(state.body)
            {
                let mount = &mut state.mounts[0];
                (mount.bound, mount.base, mount.pose) = (Some(pose), base_on(carrier, pivot), pose);
            } else if let Some(equipment) = records.equipment(agent) {
                for (number, mount) in equipment.mounts.iter().enumerate() {
                    state.mounts[number].bound = mount.body.and_then(pose_of);
                    state.place_mount(number, mount);
                }
            }
            self.none_is_pointed &= state.mounts.iter().all(|mount| mount.pointed.is_none());
        }
    }

    /// Turns the mounts of the living for one tick.
    pub(crate) fn turn(&mut self, records: &Records, roster: &Roster, clock: &Clock) {
        self.signatures.update(records);
        for &agent in &records.working {
            let Some((equipment, state)) = records.equipment(agent).zip(self.states.get_mut(agent)) else { continue };
            if !roster.get(agent).is_some_and(Member::is_living) {
                state.stop();
            } else if state.body.is_some() {
                state.turn(equipment, clock.dt().as_secs_f32());
            }
        }
    }
}

fn base_on(carrier: Pose, pivot: Vec3) -> Pose {
    Pose::from_parts(carrier.transform_point(pivot), normalized(carrier.rotation))
}

impl SuiteState {
    fn turn(&mut self, equipment: &Equipment, dt: f32) {
        for sensor in self.sensors.iter_mut().filter(|sensor| sensor.has_scanned) {
            sensor.swept = [0.0; 2];
        }
        let mut has_moved = false;
        for (number, mount) in equipment.mounts.iter().enumerate().filter(|(_, mount)| mount.body.is_none()) {
            // It aims from where its carrier has just turned to.
            if has_moved {
                self.place_mount(number, mount);
            }
            let state = &mut self.mounts[number];
            let before = (state.yaw, state.pitch);
            let swing = state.turn(mount, self.target, dt);
            if before != (state.yaw, state.pitch) {
                has_moved = true;
                self.place_mount(number, mount);
            }
            let carried = equipment
                .sensors
                .iter()
                .zip(&mut self.sensors)
                .filter(|(it, _)| it.settings.enabled && it.sweepers.contains(&number));
            for (_, sensor) in carried {
                let [low, high] = sensor.swept;
                sensor.swept =
                    [(low.min(swing.low) - swing.end).max(-TAU), (high.max(swing.high) - swing.end).min(TAU)];
            }
        }
    }

    fn place_mount(&mut self, number: usize, mount: &FittedMount) {
        let Some(carrier) = self.pose_of(mount.carrier) else { return };
        let state = &mut self.mounts[number];
        state.base = base_on(carrier, mount.settings.position);
        state.pose = state.bound.unwrap_or_else(|| {
            let turn = math::rotation_y(mount.rest[0] + state.yaw) * math::rotation_x(mount.rest[1] + state.pitch);
            Pose::from_parts(state.base.translation, state.base.rotation * turn)
        });
    }

    /// The timing of a sensor's beam, while a mount under it spins or scans.
    pub(crate) fn beam_pass(&self, equipment: &Equipment, sensor: &FittedSensor) -> Option<BeamPass> {
        let sweeping = |&mount: &usize| Some((&equipment.mounts[mount].settings, self.mounts[mount].sweeping_for?));
        let (mount, seconds) = sensor.sweepers.iter().find_map(sweeping)?;
        let scan = mount.scan_degrees.unwrap_or_default().min(mount.traverse_degrees);
        // The angle between two passes over the middle, the angle of a whole cycle, and the rate.
        let (between, cycle, rate) = match mount.spin_degrees {
            Some(spin) => (360.0, 360.0, spin.abs()),
            None => (2.0 * scan, 4.0 * scan, mount.traverse_rate_degrees),
        };
        let sight = &sensor.settings.sight;
        let (gap, period) = ((between - sight.fov_degrees).max(0.0) / rate, cycle / rate);
        (period > 0.0 && period.is_finite())
            .then(|| BeamPass { gap: gap.min(seconds), period: period + sight.interval.as_secs_f32() })
    }
}

impl MountState {
    fn turn(&mut self, mount: &FittedMount, target: Option<Vec3>, dt: f32) -> Swing {
        // A mount is at rest on its agent's first tick.
        let dt = if std::mem::replace(&mut self.has_had_a_tick, true) { dt } else { 0.0 };
        let (settings, mut swing) = (&mount.settings, Swing::default());
        let step = settings.traverse_rate_degrees.to_radians() * dt;
        let followed = target.filter(|_| settings.follows_target).map(MountAim::Point);
        let aim = self.pointed.or(self.weapon_aim.map(MountAim::Direction)).or(followed).or(self.cue.take());
        let goal = aim.map(|aim| match aim.way_from(self.base.translation).try_normalize() {
            Some(direction) => mount.limited(self.angles_to(mount, direction)),
            None => [self.yaw, self.pitch],
        });
        let sweeps = goal.is_none() && settings.spin_degrees.or(settings.scan_degrees).is_some();
        self.sweeping_for = sweeps.then(|| self.sweeping_for.unwrap_or_default() + dt);

        let [yaw, pitch] = goal.unwrap_or_default();
        match (settings.spin_degrees, settings.scan_degrees) {
            (Some(spin), _) if sweeps => swing.go(spin.to_radians() * dt),
            (_, Some(scan)) if sweeps => self.scan(scan.min(settings.traverse_degrees).to_radians(), step, &mut swing),
            // A mount with end stops cannot take the short way round the back.
            _ if settings.traverse_degrees < 180.0 => swing.go((yaw - self.yaw).clamp(-step, step)),
            _ => swing.go(wrapped(yaw - self.yaw).clamp(-step, step)),
        }
        self.yaw += swing.end;
        if self.yaw.abs() > PI + ROUNDING {
            self.yaw = wrapped(self.yaw);
        }
        self.pitch += (pitch - self.pitch).clamp(-step, step);
        swing
    }

    /// Swings on by `step`, and turns back at `limit` to each side.
    fn scan(&mut self, limit: f32, mut step: f32, swing: &mut Swing) {
        // Three legs cover the whole arc, however long the tick.
        for _ in 0..3 {
            let way = if self.is_scanning_right { -limit } else { limit } - (self.yaw + swing.end);
            swing.go(way.clamp(-step, step));
            if way.abs() > step {
                return;
            }
            step -= way.abs();
            self.is_scanning_right = !self.is_scanning_right;
        }
    }

    /// The yaw and the pitch from its rest direction to a direction in the world.
    fn angles_to(&self, mount: &FittedMount, direction: Vec3) -> [f32; 2] {
        let [yaw, pitch] = angles_of(self.base.rotation.inverse() * direction);
        [wrapped(yaw - mount.rest[0]), pitch - mount.rest[1]]
    }

    /// Whether a direction in the world is within its limits.
    pub(crate) fn can_point(&self, mount: &FittedMount, direction: Vec3) -> bool {
        let wanted = self.angles_to(mount, direction);
        mount.limited(wanted).into_iter().zip(wanted).all(|(limited, wanted)| (limited - wanted).abs() <= ROUNDING)
    }
}

impl FittedMount {
    fn limited(&self, [yaw, pitch]: [f32; 2]) -> [f32; 2] {
        let traverse = self.settings.traverse_degrees.to_radians();
        let up = self.settings.elevation_degrees.to_radians().min(FRAC_PI_2 - self.rest[1]);
        let down = self.settings.depression_degrees.to_radians().min(FRAC_PI_2 + self.rest[1]);
        [yaw.min(traverse).max(-traverse), pitch.min(up).max(-down)]
    }
}

/// The same angle, from −π to π.
fn wrapped(angle: f32) -> f32 {
    if angle.abs() <= PI { angle } else { (angle + PI).rem_euclid(TAU) - PI }
}
