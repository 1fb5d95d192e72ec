use std::time::Duration;

use hulldown_core::{Clock, Random};

fn ticks_until_end(mut clock: Clock, dt: Duration, length: Duration) -> u64 {
    let (start, timer) = (clock.tick(), clock.timer(length));
    while !timer.has_ended(&clock) {
        clock.advance(dt);
    }
    clock.tick() - start
}

#[test]
fn three_seconds_are_exact_at_any_rate_also_after_a_month() {
    for rate in [7_u32, 10, 30, 60, 144, 1000] {
        let roundings = [Duration::from_secs(1) / rate, Duration::from_secs_f32(1.0 / rate as f32)];
        for (dt, age) in roundings.into_iter().flat_map(|dt| [(dt, 0), (dt, 31 * 86_400)]) {
            let mut clock = Clock::new();
            [dt, Duration::from_secs(age), dt].into_iter().for_each(|dt| clock.advance(dt));
            assert_eq!(
                ticks_until_end(clock, dt, Duration::from_secs(3)),
                3 * u64::from(rate),
                "{rate} Hz, {age} s in"
            );
        }
    }
}

#[test]
fn a_timer_ends_on_the_first_tick_at_or_after_its_end() {
    let mut clock = Clock::new();
    clock.advance(Duration::ZERO);
    let ticks = |millis| ticks_until_end(clock, Duration::from_millis(100), Duration::from_millis(millis));
    assert_eq!([0, 1, 100, 101, 102, 250].map(ticks), [0, 1, 1, 1, 2, 3]);
}

#[test]
fn the_first_tick_is_at_time_zero_and_time_saturates() {
    let mut clock = Clock::new();
    clock.advance(Duration::from_secs(5));
    assert_eq!((clock.tick(), clock.time(), clock.dt()), (0, Duration::ZERO, Duration::ZERO));
    let timer = clock.timer(Duration::MAX);
    clock.advance(Duration::MAX);
    clock.advance(Duration::MAX);
    assert!(timer.has_ended(&clock) && clock.tick() == 2);
}

#[test]
fn random_streams_repeat_differ_and_are_even() {
    let draws = |seed, stream| {
        let mut random = Random::new(seed, stream);
        (0..3000).map(|_| random.index(3).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(draws(1, 2), draws(1, 2));
    for other in [draws(1, 3), draws(2, 2), draws(2, 1)] {
        let agreeing = draws(1, 2).iter().zip(&other).filter(|(a, b)| a == b).count();
        assert!((900..1100).contains(&agreeing), "{agreeing} of 3000 agree");
        assert!((900..1100).contains(&other.iter().filter(|&&draw| draw == 2).count()));
    }
    assert_eq!(Random::new(0, 0).index(0), None);
}
