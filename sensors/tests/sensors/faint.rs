//! Who is too faint to be sensed or noticed.

use crate::field::*;

#[test]
fn by_default_sensing_starts_at_a_clarity_of_5_percent_and_ends_below_half_of_that() {
    type Dim = fn(&mut Field, AgentId, f32);
    let by_light: Dim = |field, _, share| field.sensors.set_ambient(share).unwrap();
    let by_visibility: Dim = |field, fox, share| field.roster.set_visibility(fox, share).unwrap();
    let by_profile: Dim = |field, fox, share| field.edit_profile(fox, |profile| profile.visibility(share));
    for dim in [by_light, by_visibility, by_profile] {
        let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
        for (share, is_sensed) in
            [(1.0, true), (0.0, false), (0.049, false), (0.05, true), (0.025, true), (0.024, false)]
        {
            dim(&mut field, fox, share);
            assert_eq!(field.sees(guard, fox), is_sensed, "{share}");
        }
    }
}

#[test]
fn nobody_is_sensed_at_a_clarity_of_0_whatever_the_setting() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new().min_clarity(0.0), ahead(10.0));
    for (ambient, visibility, is_sensed) in [(1e-4, 1.0, true), (0.0, 1.0, false), (1.0, 1e-4, true), (1.0, 0.0, false)]
    {
        field.sensors.set_ambient(ambient).unwrap();
        field.roster.set_visibility(fox, visibility).unwrap();
        assert_eq!(field.sees(guard, fox), is_sensed, "{ambient} × {visibility}");
    }
}

#[test]
fn one_sight_point_of_very_many_is_not_enough() {
    for (hidden, is_sensed) in [(19, true), (20, false)] {
        let mut field = Field::default();
        let guard = field.guard(Vec3::ZERO, Sight::new());
        let points = Vec::from_iter(std::iter::repeat_n(Vec3::ZERO, hidden).chain([Vec3::Y * 15.0]));
        let fox = field.ball(2, ahead(10.0), Senses::new().sight_points(points));
        field.wall(5.0);
        assert_eq!(field.sees(guard, fox), is_sensed);
    }
}

#[test]
fn a_target_that_fades_between_scans_is_lost_at_once() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new().interval(TICK * 100), ahead(10.0));
    field.sensors.track(guard, Some(fox));
    assert!(field.sees(guard, fox));
    field.roster.set_visibility(fox, 0.01).unwrap();
    assert!(!field.sees(guard, fox));
}

#[test]
fn a_clue_in_next_to_no_light_is_not_noticed() {
    let mut field = Field::default();
    field.ball(1, Vec3::ZERO, Senses::new().sight(Sight::new()).notice(Notice::new().tags(["blood"])));
    field.sensors.add_clue(Clue::new().tag("blood").position(ahead(5.0))).unwrap();
    for (ambient, count) in [(0.04, 0), (0.06, 1)] {
        field.sensors.set_ambient(ambient).unwrap();
        assert_eq!(field.tick().len(), count);
    }
}
