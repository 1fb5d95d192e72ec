//! Intervals and the ray budget.

use hulldown_core::internal::NewEvent;
use std::time::Duration;

use crate::field::*;

/// Guards round one fox, which has four sight points.
fn ring(count: usize, sight: impl Fn(usize) -> Sight) -> (Field, Vec<AgentId>, AgentId) {
    let mut field = Field::default();
    let place = |number: usize| Rotation::from_rotation_y(number as f32) * ahead(10.0);
    let guards = (0..count).map(|number| field.guard(place(number), sight(number))).collect();
    let fox = field.fox(Vec3::ZERO);
    (field, guards, fox)
}

fn slow() -> Sight {
    Sight::new().interval(Duration::from_secs(1))
}

#[test]
fn first_scans_are_spread_evenly_and_the_load_stays_flat() {
    let (mut field, guards, fox) = ring(100, |_| slow());
    field.tick();
    assert_eq!(field.sensed(guards[0]), [fox], "the first scans at once");
    for _ in 1..50 {
        field.tick();
        assert_eq!(field.sensors.rays_cast(), 10 * 4);
    }
    assert!(guards.iter().all(|&guard| field.sensed(guard) == [fox]));
}

#[test]
fn first_scans_are_spread_even_if_no_two_intervals_are_equal() {
    let (mut field, ..) = ring(100, |number| Sight::new().interval(Duration::from_micros(1_000_000 + number as u64)));
    assert!((0..11).all(|_| field.tick().len() <= 12));
    assert_eq!(field.sensors.lists().contact_count(), 100);
}

#[test]
fn between_scans_the_list_stands_and_does_not_follow_a_hidden_agent() {
    let (mut field, guard, fox) = Field::with_pair(slow(), ahead(10.0));
    field.tick();
    field.put(fox, ahead(100.0));
    for _ in 1..10 {
        assert_eq!(field.tick(), []);
        assert_eq!(field.sensors.lists().of(guard).get(fox).unwrap().position, ahead(10.0));
    }
    assert_eq!(field.tick(), [Event::unseen(guard, fox)]);
}

#[test]
fn between_scans_the_target_is_checked_on_every_tick() {
    let (mut field, guard, first) = Field::with_pair(slow(), ahead(10.0));
    let all = [first, field.fox(ahead(11.0)), field.fox(ahead(12.0))];
    field.tick();
    for fox in all {
        field.sensors.track(guard, Some(fox));
        field.put(fox, ahead(100.0));
        assert_eq!(field.tick(), [Event::unseen(guard, fox)]);
        field.put(fox, ahead(5.0));
        assert_eq!(field.tick(), [Event::seen(guard, fox, Some("sight".into()))]);
        assert_eq!((field.sensed(guard), field.sensors.rays_cast()), (all.to_vec(), 4));
    }
}

#[test]
fn between_scans_those_who_go_away_or_change_sides_drop_out_at_once() {
    let (mut field, guard, gone) = Field::with_pair(slow(), ahead(10.0));
    let [turned, dead, off] = [11.0, 12.0, 13.0].map(|distance| field.fox(ahead(distance)));
    field.tick();
    field.sensors.track(guard, Some(turned));
    field.despawn(gone);
    field.fox(ahead(10.0));
    field.edit_profile(turned, |profile| profile.team(1));
    field.edit_profile(dead, |profile| profile.life(Life::Dead));
    field.body(off).set_enabled(false);
    assert_eq!(field.tick(), [gone, turned, dead, off].map(|other| Event::unseen(guard, other)));
}

#[test]
fn an_interval_that_changes_on_every_tick_still_brings_scans() {
    let (mut field, guards, _) = ring(10, |_| Sight::new().interval(Duration::MAX));
    field.tick();
    for tick in 0..12 {
        for &guard in &guards {
            field.edit(guard, |senses| senses.sight(Sight::new().interval(Duration::from_millis(1000 + tick % 2))));
        }
        field.tick();
    }
    assert_eq!(field.sensors.lists().contact_count(), 10);
}

#[test]
fn under_a_budget_the_longest_wait_is_bounded_and_nobody_is_unseen_for_it() {
    for (budget, scans_a_tick) in [(0, 1), (3, 1), (22, 5), (80, 20)] {
        let (mut field, guards, fox) = ring(40, |_| Sight::new());
        field.sensors.set_ray_budget(Some(budget));
        // Each round moves the fox, so that a guard's contact tells whether it has scanned since.
        for round in 0..3 {
            field.put(fox, Vec3::Y * round as f32);
            for _ in 0..40 / scans_a_tick {
                assert!(field.tick().iter().all(|event| matches!(event, Event::Seen { .. })));
                assert_eq!(field.sensors.rays_cast(), 4 * scans_a_tick);
            }
            let height = |guard| field.sensors.lists().of(guard).get(fox).map(|contact| contact.position.y);
            assert!(guards.iter().all(|&guard| height(guard) == Some(round as f32)), "budget {budget}, round {round}");
        }
    }
}

#[test]
fn the_budget_delays_neither_the_target_nor_a_sensor_without_rays() {
    let (mut field, guards, fox) = ring(10, |number| Sight::new().line_of_sight(number != 9));
    field.sensors.set_ray_budget(Some(4));
    field.sensors.track(guards[5], Some(fox));
    assert_eq!(field.tick(), [0, 5, 9].map(|number| Event::seen(guards[number], fox, Some("sight".into()))));
}
