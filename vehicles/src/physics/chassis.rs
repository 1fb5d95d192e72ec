//! Springs, engine and steering: the forces on a hull for one step.
//!
//! Grip acts on the centre of mass rather than at the ground, so that no driving can tip a vehicle over.

use hulldown_bodies::{Motion, Solid, StepContext};
use hulldown_core::math;
use rapier3d::prelude::*;

use super::parts::{HULL, centre_of_mass, inertia};
use crate::vehicle::{Drive, Vehicle};

/// Throttle and steering, each from −1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Controls {
    pub(crate) throttle: f32,
    pub(crate) steer: f32,
}

/// The springs' natural frequency, in radians a second.
const SPRING_RATE: f32 = 9.0;
/// Where the springs stand, as shares of the half width and half length. The outer ones feel a step before the hull does.
const SPRINGS: [(f32, f32); 6] = [(-0.66, -0.95), (0.66, -0.95), (-0.9, 0.0), (0.9, 0.0), (-0.66, 0.95), (0.66, 0.95)];
/// How hard a crew holds its vehicle against being pushed over an edge, in m/s², and how fast it then draws back, in m/s.
const BRINK_GRIP: f32 = 80.0;
const BRINK_RETREAT: f32 = 0.5;
/// How many degrees it may lean beyond the steepest slope that it climbs, and beyond the slope of the ground under it.
const BEYOND_MAX_SLOPE: f32 = 10.0;
const BEYOND_GROUND: f32 = 15.0;

#[derive(Clone, Copy)]
struct Support {
    /// For each kilogram, like `torque`.
    force: Vec3,
    torque: Vec3,
    /// The velocity of what it stands on; `None` in the air.
    ground: Option<Vec3>,
    /// The sum of the directions in which springs hang over a drop.
    overhang: Vec3,
    /// The ground under each spring.
    footing: [Option<Vec3>; 6],
}

impl Support {
    /// The slope of the ground in degrees, if it stands and there is some under every spring.
    fn slope_degrees(&self) -> Option<f32> {
        let [front_left, front_right, left, right, rear_left, rear_right] = self.ground.map(|_| self.footing)?;
        let along = front_left? + front_right? - rear_left? - rear_right?;
        let normal = (right? - left?).cross(along).try_normalize()?;
        Some(math::acos(normal.y.abs().min(1.0)).to_degrees())
    }
}

/// Where the hull will be after the step, if it goes on as it is.
pub(crate) fn next_pose(vehicle: &Vehicle, context: &StepContext<'_>) -> Pose {
    let (pose, velocity, dt) = (context.pose(), context.velocity(), context.dt().as_secs_f32());
    let (axis, spin) = velocity.angvel.normalize_and_length();
    let rotation =
        if spin > 0.0 { (math::rotation_about(axis, spin * dt) * pose.rotation).normalize() } else { pose.rotation };
    let centre = pose * centre_of_mass(vehicle) + velocity.linvel * dt;
    Pose::from_parts(centre - rotation * centre_of_mass(vehicle), rotation)
}

/// Sets the hull's forces. A wreck has no `controls`.
pub(crate) fn drive(vehicle: &Vehicle, controls: Option<Controls>, context: &mut StepContext<'_>) {
    let (rotation, dt) = (context.pose().rotation, context.dt().as_secs_f32());
    let RigidBodyVelocity { linvel, angvel } = context.velocity();
    let support @ Support { mut force, torque, ground, overhang, .. } = springs(vehicle, context);
    // Grip that presses a hull against a wall would otherwise roll it up that wall.
    let steepest = support.slope_degrees().map_or(f32::MAX, |slope| slope + BEYOND_GROUND);
    let steepest = steepest.min(vehicle.max_slope_degrees + BEYOND_MAX_SLOPE);
    let up = rotation * Vec3::Y;
    let mut spin = keep_upright(steepest, up, angvel, ground.is_none(), dt);
    if let Some(ground) = ground {
        let velocity = linvel - ground;
        force += traction(vehicle, &rotation, velocity, controls, context.gravity(), dt);
        if let Some(Controls { throttle, .. }) = controls {
            force += hold_at_brink(overhang, rotation * Vec3::NEG_Z * throttle, velocity, dt);
        }
        let steer = controls.map_or(0.0, |controls| controls.steer);
        let wanted = match vehicle.drive {
            Drive::Tracked => steer * vehicle.turn_rate_degrees.to_radians(),
            Drive::Wheeled => steer * velocity.dot(rotation * Vec3::NEG_Z) / vehicle.turn_radius,
        };
        let most = if controls.is_some() { 8.0 } else { 1.0 };
        spin += up * ((wanted - angvel.dot(up)) / dt.max(0.04)).clamp(-most, most);
    }
    let torque = torque * vehicle.mass + rotation * (inertia(vehicle) * (rotation.inverse() * spin));
    context.move_part(HULL, Motion::Push { force: force * vehicle.mass, torque });
}

/// Springs do not rest on other bodies.
fn springs(vehicle: &Vehicle, context: &StepContext<'_>) -> Support {
    let bears = |solid: &Solid| solid.collides && context.traits_of(solid).is_none();
    let (solids, pose, velocity) = (context.solids(&bears), context.pose(), context.velocity());
    // Softer at low tick rates, where stiff springs would ring.
    let rate = SPRING_RATE.min(0.3 / context.dt().as_secs_f32());
    let (up, weight, centre) = (pose.rotation * Vec3::Y, context.gravity().length(), pose * centre_of_mass(vehicle));
    let rest = vehicle.height * 0.85;
    // Tracks still grip some way below the springs' reach, or a ridge would leave a vehicle helpless.
    let reach = rest + vehicle.height * 0.6;
    // The springs of a hull that leans can meet a wall. If they bore on it, the vehicle would climb it.
    let is_wall = |point: Vec3| {
        let (outward, size) = ((-up).with_y(0.0).normalize_or_zero(), vehicle.height);
        up.y < 0.995 && solids.cast_ray(point + (Vec3::Y * 0.7 - outward * 0.05) * size, outward * size * 0.2).is_some()
    };
    let mut support =
        Support { force: Vec3::ZERO, torque: Vec3::ZERO, ground: None, overhang: Vec3::ZERO, footing: [None; 6] };
    for (number, (x, z)) in SPRINGS.into_iter().enumerate() {
        let top = pose * Vec3::new(x * vehicle.width * 0.5, rest - vehicle.ride_height(), z * vehicle.length * 0.5);
        let Some((floor, share)) =
            solids.cast_ray(top, -up * reach).filter(|&(_, share)| !is_wall(top - up * reach * share))
        else {
            let depth = rest + vehicle.height * 0.5 + vehicle.max_step * 2.0;
            support.footing[number] =
                solids.cast_ray(top, Vec3::NEG_Y * depth).map(|(_, share)| top - Vec3::Y * depth * share);
            if support.footing[number].is_none() {
                support.overhang += (top - centre).with_y(0.0).normalize_or_zero();
            }
            continue;
        };
        support.footing[number] = Some(top - up * reach * share);
        let ground = *support.ground.insert(context.platform_velocity(floor, top));
        let spring = weight + rate * rate * (rest - share * reach);
        if spring > 0.0 {
            let damper = 1.2 * rate * (velocity.linvel + velocity.angvel.cross(top - centre) - ground).dot(up);
            let push = up * (spring.min(weight * 3.0 + 1.0) - damper).max(0.0) / SPRINGS.len() as f32;
            support.force += push;
            support.torque += (top - centre).cross(push);
        }
    }
    support
}

/// The acceleration with which a vehicle that hangs over an edge resists a push, even that of a much heavier one.
///
/// One that is `driven` towards the edge goes over.
fn hold_at_brink(overhang: Vec3, driven: Vec3, velocity: Vec3, dt: f32) -> Vec3 {
    let outward = overhang.normalize_or_zero();
    let slip = velocity.dot(outward);
    if overhang.length() < 0.5 || slip < 0.05 || driven.dot(outward) > 0.0 {
        return Vec3::ZERO;
    }
    -outward * ((slip + BRINK_RETREAT) / dt).min(BRINK_GRIP)
}

/// The acceleration that tracks or tyres give, in the hull's plane.
fn traction(
    vehicle: &Vehicle,
    rotation: &Rotation,
    velocity: Vec3,
    controls: Option<Controls>,
    gravity: Vec3,
    dt: f32,
) -> Vec3 {
    let (forward, right, up) = (rotation * Vec3::NEG_Z, rotation * Vec3::X, rotation * Vec3::Y);
    let throttle = controls.map_or(0.0, |controls| controls.throttle);
    // Climbing costs speed.
    let climb = (forward.y * throttle.signum()).max(0.0);
    let wanted = throttle * if throttle > 0.0 { vehicle.speed } else { vehicle.reverse_speed } * (1.0 - 0.6 * climb);
    let speed = velocity.dot(forward);
    let (along, across) = match controls {
        // A wreck stops where it was hit, and holds on a slope, but gives way to a shove.
        None if velocity.length() > 3.0 => (vehicle.braking(), 15.0),
        None => (2.5, 2.5),
        Some(_) if (wanted - speed) * speed < -0.01 => (vehicle.braking(), 15.0),
        Some(_) => (vehicle.acceleration, 15.0),
    };
    let pull = forward * ((wanted - speed) / dt).clamp(-along, along)
        - right * (velocity.dot(right) / dt).clamp(-across, across);
    // Grip fades on slopes that are too steep, and the vehicle slides back.
    let excess = math::acos(up.y.clamp(-1.0, 1.0)).to_degrees() - vehicle.max_slope_degrees;
    (pull - gravity.reject_from_normalized(up)) * (1.0 - (excess - 5.0) / 8.0).clamp(0.0, 1.0)
}

/// The angular acceleration that levels a vehicle in the air, and stops one that leans too far.
fn keep_upright(steepest_degrees: f32, up: Vec3, spin: Vec3, airborne: bool, dt: f32) -> Vec3 {
    let tilt = math::acos(up.y.clamp(-1.0, 1.0));
    let axis = up.cross(Vec3::Y).normalize_or(Vec3::X);
    let excess = tilt - steepest_degrees.to_radians();
    let tumble = spin.reject_from_normalized(up).clamp_length_max(100.0);
    // The nearer to the limit, the slower it may lean further; past the limit, it must come back.
    let needed = (excess * 4.0).min(2.0) - tumble.dot(axis);
    let brace = axis * (needed / dt).max(0.0);
    if airborne { brace + axis * tilt * 4.0 - tumble * 3.0_f32.min(0.5 / dt) } else { brace }
}
