//! Noises.

use crate::field::*;
use hulldown_core::internal::NewEvent;

fn listener_and_fox(distance: f32) -> (Field, AgentId, AgentId) {
    let mut field = Field::default();
    let (guard, fox) = (field.ball(1, Vec3::ZERO, Senses::new().hearing(Hearing::new())), field.fox(ahead(distance)));
    field.tick();
    (field, guard, fox)
}

fn is_heard(field: &mut Field, noise: Noise) -> bool {
    field.sensors.noise(noise).unwrap();
    !field.tick().is_empty()
}

#[test]
fn a_noise_carries_as_far_as_range_times_loudness_and_is_heard_once() {
    let (mut field, guard, fox) = listener_and_fox(60.0);
    assert!(!is_heard(&mut field, Noise::new(fox).loudness(1.99)));
    field.sensors.noise(Noise::new(fox).loudness(2.0)).unwrap();
    assert_eq!(field.tick(), [Event::heard(guard, fox, ahead(60.0), None, Some(0.0), Some(ahead(60.0)))]);
    let heard = field.sensors.heard().iter().map(|heard| (heard.agent, heard.maker, heard.position));
    assert_eq!(heard.collect::<Vec<_>>(), [(guard, fox, ahead(60.0))]);
    assert_eq!(field.tick(), []);
    assert!(is_heard(&mut field, Noise::new(fox).loudness(f32::MAX)));
}

#[test]
fn glass_muffles_and_smoke_does_not() {
    let (mut field, _, fox) = listener_and_fox(20.0);
    let smoke = field.obstacle(ColliderBuilder::ball(3.0).translation(ahead(5.0)).sensor(true));
    field.sensors.set_obstacle(smoke, Obstacle::new().blocks_sight(true));
    assert!(is_heard(&mut field, Noise::new(fox)));
    let glass = field.wall(10.0);
    field.sensors.set_obstacle(glass, Obstacle::new().blocks_sight(false));
    assert!(!is_heard(&mut field, Noise::new(fox)));
    assert!(is_heard(&mut field, Noise::new(fox).position(ahead(15.0))));
}

/// The effective distance of a noise 10 m ahead, behind walls that are each a middle, a thickness and a `muffle` of its own.
fn effective_distance_behind(walls: &[(f32, f32, Option<f32>)]) -> f32 {
    let (mut field, guard, fox) = listener_and_fox(10.0);
    for &(middle, thickness, muffle) in walls {
        let wall = field.obstacle(ColliderBuilder::cuboid(5.0, 5.0, thickness / 2.0).translation(ahead(middle)));
        field.sensors.set_obstacle(wall, Obstacle::new().muffle(muffle));
    }
    field.tick();
    let distance = field.sensors.explain_sound(&field.roster, guard, &Noise::new(fox)).unwrap().effective_distance();
    for (share, is_enough) in [(0.99, false), (1.01, true)] {
        let loudness = distance / 30.0 * share;
        assert_eq!(field.sensors.survey_noises(&field.roster, guard, fox)(ahead(10.0), loudness), is_enough);
        assert_eq!(is_heard(&mut field, Noise::new(fox).loudness(loudness)), is_enough);
    }
    distance
}

#[test]
fn each_wall_muffles_by_its_own_share_or_else_the_listeners() {
    let walls = [(2.0, 0.3, None), (4.0, 0.3, None), (6.0, 1.0, None), (8.0, 0.1, Some(0.25))];
    assert_eq!(
        [0, 1, 2, 3, 4].map(|count| effective_distance_behind(&walls[..count])),
        [10.0, 20.0, 40.0, 80.0, 320.0]
    );
}

#[test]
fn pieces_that_touch_or_overlap_are_one_wall() {
    assert_eq!(effective_distance_behind(&[(4.0, 1.0, None), (5.0, 1.0, None), (5.2, 1.0, None)]), 20.0);
    assert_eq!(effective_distance_behind(&[(4.0, 1.0, None), (5.0, 1.0, Some(0.25))]), 40.0);
    assert_eq!(effective_distance_behind(&[(4.0, 1.0, None), (5.1, 1.0, None)]), 40.0);
}

#[test]
fn asking_beforehand_tells_which_noises_are_heard() {
    let (mut field, guard, fox) = listener_and_fox(200.0);
    let (mut dice, mut heard) = (Dice::new(5), 0);
    field.obstacle(ColliderBuilder::cuboid(8.0, 5.0, 0.5).translation(ahead(6.0)));
    for spread in [false, true] {
        field.edit(guard, |senses| senses.hearing(Hearing::new().spread(spread)));
        field.tick();
        for _ in 0..150 {
            let (place, loudness) = (ahead(22.0) + dice.within(at(20.0, 1.0, 14.0)), dice.between(0.3, 2.0));
            let sound = Noise::new(fox).position(place).loudness(loudness);
            let asked = field.sensors.would_hear(&field.roster, guard, &sound);
            let surveyed = field.sensors.survey_noises(&field.roster, guard, fox)(place, loudness);
            let is_heard = is_heard(&mut field, Noise::new(fox).position(place).loudness(loudness));
            assert_eq!([asked, surveyed], [is_heard; 2], "{place} at {loudness}");
            heard += usize::from(is_heard);
        }
    }
    assert!((60..240).contains(&heard), "{heard}");
}

#[test]
fn the_ground_does_not_muffle_a_stone_that_lands_on_it() {
    let (mut field, _, fox) = listener_and_fox(100.0);
    field.obstacle(ColliderBuilder::cuboid(50.0, 1.0, 50.0).translation(Vec3::Y * -2.5));
    assert!(is_heard(&mut field, Noise::new(fox).position(at(3.0, -1.5, 25.0))));
}

#[test]
fn a_noise_sounds_where_its_maker_was_when_it_was_made() {
    let (mut field, guard, fox) = listener_and_fox(20.0);
    field.sensors.noise(Noise::new(fox)).unwrap();
    field.put(fox, ahead(200.0));
    assert_eq!(field.tick(), [Event::heard(guard, fox, ahead(20.0), None, Some(1.0 - 20.0 / 30.0), Some(ahead(20.0)))]);
}

#[test]
fn only_the_living_hear_and_only_those_who_pass_their_filter() {
    let (mut field, guard, fox) = listener_and_fox(20.0);
    assert!(!is_heard(&mut field, Noise::new(guard)));
    field.edit_profile(guard, |profile| profile.life(Life::Dying));
    assert!(!is_heard(&mut field, Noise::new(fox)));
    field.edit_profile(guard, |profile| profile.life(Life::Living).team(2));
    assert!(!is_heard(&mut field, Noise::new(fox)));
}

#[test]
fn listeners_hear_in_agent_order_and_from_their_eyes() {
    let (mut field, mut dice) = (Field::default(), Dice::new(10));
    let senses = Senses::new().hearing(Hearing::new()).sight(Sight::new().range(0.0).eye(ahead(100.0)));
    let guards: Vec<_> = (0..80).map(|_| field.ball(1, dice.within(Vec3::splat(15.0)), senses.clone())).collect();
    let fox = field.fox(ahead(500.0));
    field.sensors.noise(Noise::new(fox).position(ahead(100.0))).unwrap();
    let heard = field.tick().iter().map(|event| (event.name(), event.agent().unwrap(), event.other().unwrap()));
    assert!(heard.eq(guards.iter().map(|&guard| ("heard", guard, fox))));
}

#[test]
fn a_bad_noise_is_refused() {
    let (mut field, _, fox) = listener_and_fox(20.0);
    assert_eq!(field.sensors.noise(Noise::new(fox).loudness(-1.0)).unwrap_err().field(), Some("loudness"));
    assert_eq!(field.sensors.noise(Noise::new(fox).position(Vec3::NAN)).unwrap_err().field(), Some("position"));
    field.despawn(fox);
    assert_eq!(field.sensors.noise(Noise::new(fox)), Err(hulldown_core::Error::UnknownAgent(fox)));
}
