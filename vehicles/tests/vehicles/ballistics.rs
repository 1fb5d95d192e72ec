use hulldown::Random;
use hulldown::rapier3d::math::Vec3;
use hulldown::vehicles::Ballistics;

#[test]
fn a_led_shell_meets_its_target_whatever_both_velocities_and_gravity_are() {
    let mut random = Random::new(1, 0);
    let mut solved = 0;
    for _ in 0..3000 {
        let mut vector = |size: f32| Vec3::from([(); 3].map(|()| random.between(-size, size)));
        let (from, to, own, other, gravity) = (vector(100.0), vector(100.0), vector(20.0), vector(20.0), vector(12.0));
        let speed = random.between(5.0, 150.0);
        let miss_at = |time: f32, direction: Vec3| {
            from + (direction * speed + own) * time + gravity * 0.5 * time * time - (to + other * time)
        };
        // The shell can be anywhere on a sphere, so this is how near the best aim comes at a given time.
        let nearest_at = |time: f32| miss_at(time, Vec3::ZERO).length() - speed * time;
        let lead =
            Ballistics::new(from, to, speed).shooter_velocity(own).target_velocity(other).gravity(gravity).solve();
        let time = lead.map_or(100.0, |lead| lead.flight_time.as_secs_f32());
        assert!((0..200).all(|step| nearest_at(time * step as f32 / 200.0) > -0.05), "an earlier shot was overlooked");
        if let Some(lead) = lead {
            solved += 1;
            assert!(miss_at(time, lead.direction).length() < 0.02, "{lead:?}");
            assert!(lead.impact.distance(to + other * time) < 0.01);
        }
    }
    assert!((1500..2900).contains(&solved), "both outcomes are tried: {solved}");
}

#[test]
fn there_is_no_solution_for_a_target_too_far_or_too_fast_or_for_nonsense() {
    let at = |x: f32| Ballistics::new(Vec3::ZERO, Vec3::X * x, 50.0);
    // The longest level shot is speed² / g, 254.8 m.
    assert!(at(254.0).solve().is_some());
    assert_eq!(at(255.5).solve(), None);
    assert_eq!(at(20.0).target_velocity(Vec3::X * 51.0).solve(), None);
    assert_eq!(at(f32::NAN).solve(), None);
    assert_eq!(at(0.0).solve(), None);
    assert_eq!(at(20.0).gravity(Vec3::INFINITY).solve(), None);
    assert_eq!(Ballistics::new(Vec3::ZERO, Vec3::X, 0.0).solve(), None);
}
