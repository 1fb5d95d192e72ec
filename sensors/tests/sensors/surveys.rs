//! Asking about many places at once gives the same as asking about each.

use crate::field::*;

#[test]
fn many_points_are_seen_as_each_is_alone() {
    let (mut dice, mut counts) = (Dice::new(3), [0; 2]);
    for _ in 0..10 {
        let mut field = Field::default();
        for _ in 0..8 {
            field.obstacle(ColliderBuilder::cuboid(1.0, 2.0, 0.5).translation(dice.within(at(15.0, 1.0, 15.0))));
        }
        let guard = field.guard(Vec3::Y * 3.5, Sight::new());
        field.tick();
        let points: Vec<_> = (0..500).map(|_| dice.within(at(25.0, 2.0, 25.0))).collect();
        let mut alone = field.sensors.survey(&field.roster, guard, 0.5);
        let seen: Vec<_> = (0..points.len()).filter(|&index| alone(points[index])).collect();
        assert_eq!(field.sensors.survey_many(&field.roster, guard, 0.5)(&points), seen);
        counts = [counts[0] + seen.len(), counts[1] + points.len() - seen.len()];
    }
    assert!(counts[0] > 100 && counts[1] > 100, "{counts:?}");
}

#[test]
fn a_survey_of_noises_goes_round_walls_and_down_drops_but_not_up_them() {
    let mut field = Field::default();
    field.obstacle(ColliderBuilder::cuboid(100.0, 0.5, 100.0).translation(Vec3::Y * -0.5));
    field.obstacle(ColliderBuilder::cuboid(0.2, 2.0, 3.0).translation(at(6.0, 2.0, 0.0)));
    field.obstacle(ColliderBuilder::cuboid(20.0, 1.5, 40.0).translation(at(-20.0, 1.5, 0.0)));
    let senses = Senses::new().hearing(Hearing::new().range(14.0).muffle(0.0).spread(true));
    let (below, above) = (field.ball(1, at(2.0, 1.0, 0.0), senses.clone()), field.ball(1, at(-5.0, 4.0, 0.0), senses));
    let fox = field.fox(at(50.0, 1.0, 50.0));
    field.tick();
    let places = [at(-6.0, 3.5, 2.0), at(1.0, 0.5, 2.0), at(8.0, 0.5, 1.0), at(14.9, 0.5, 0.0)];
    for (listener, expected) in [(below, [true, true, true, false]), (above, [true, false, false, false])] {
        let surveyed = {
            let mut hears = field.sensors.survey_noises(&field.roster, listener, fox);
            places.map(|place| hears(place, 1.0))
        };
        let report = |place| field.sensors.explain_sound(&field.roster, listener, &Noise::at(place)).unwrap();
        assert_eq!([surveyed, places.map(|place| report(place).strength.is_some())], [expected; 2]);
    }
}
