//! The numbers of a [`Target`] that change on almost every tick, which recordings store apart from the rest of it.

use std::time::Duration;

use hulldown_core::internal::{clock_from_numbers, clock_numbers, timer_start};
use hulldown_core::{Clock, Vec3};

use crate::target::Target;

/// Their bits. Recordings hold them in this order, so it never changes.
pub type TargetNumbers = [u32; 19];

/// Those of a target. Where two are mostly alike, the second is given as the difference of their bits.
#[inline]
pub fn target_numbers(target: &Target) -> TargetNumbers {
    let bits = |vector: Vec3| vector.to_array().map(f32::to_bits);
    let (at, velocity, aim) = (bits(target.position), bits(target.velocity), bits(target.aim_point));
    let [ticks, now, dt] = clock_numbers(&target.clock);
    let age = now.wrapping_sub(timer_start(&target.since_news));
    let mut numbers = [0; 19];
    numbers[0] = target.distance.to_bits();
    for axis in 0..3 {
        numbers[1 + axis] = at[axis];
        numbers[4 + axis] = velocity[axis];
        numbers[7 + axis] = aim[axis].wrapping_sub(at[axis]);
    }
    numbers[10] = target.exposure.to_bits();
    for (place, number) in [age, now, dt, ticks].into_iter().enumerate() {
        numbers[11 + 2 * place] = number as u32;
        numbers[12 + 2 * place] = (number >> 32) as u32;
    }
    numbers
}

/// The target with other numbers.
#[inline]
pub fn target_with_numbers(target: &Target, numbers: &TargetNumbers) -> Target {
    let vector = |bits: [u32; 3]| Vec3::from(bits.map(f32::from_bits));
    let [at, velocity, aim] = [1, 4, 7].map(|first| [0, 1, 2].map(|axis| numbers[first + axis]));
    let [age, now, dt, ticks] = [11, 13, 15, 17].map(|low| u64::from(numbers[low]) | u64::from(numbers[low + 1]) << 32);
    Target {
        distance: f32::from_bits(numbers[0]),
        position: vector(at),
        velocity: vector(velocity),
        aim_point: vector([0, 1, 2].map(|axis| aim[axis].wrapping_add(at[axis]))),
        exposure: f32::from_bits(numbers[10]),
        since_news: clock_from_numbers([0, now.wrapping_sub(age), 0]).timer(Duration::ZERO),
        clock: clock_from_numbers([ticks, now, dt]),
        ..*target
    }
}

/// The target with all of them zero.
#[inline]
pub fn target_without_numbers(target: &Target) -> Target {
    Target {
        distance: 0.0,
        position: Vec3::ZERO,
        velocity: Vec3::ZERO,
        aim_point: Vec3::ZERO,
        exposure: 0.0,
        since_news: Clock::new().timer(Duration::ZERO),
        clock: Clock::new(),
        ..*target
    }
}
