//! The corner cases of clarity, light and noticing.

use crate::field::*;

fn clarity(field: &mut Field, guard: AgentId, fox: AgentId) -> f32 {
    field.report(guard, fox).terms.map_or(0.0, |terms| terms.clarity)
}

fn noticed(field: &mut Field) -> usize {
    field.tick().iter().filter(|event| event.name() == "noticed").count()
}

#[test]
fn a_games_own_scale_multiplies_the_clarity_of_a_pair() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.5));
    let disguised = Senses::new().sight(Sight::new().custom_scale("disguise"));
    let body = field.sensors.body(guard).unwrap();
    let refusal = field.sensors.insert(guard, body, disguised.clone()).unwrap_err();
    assert_eq!(refusal.to_string(), "there is no clarity scale named `disguise`");

    field.sensors.add_scale("disguise", |pair: &ClarityContext<'_>| 1.0 / pair.distance());
    field.edit(guard, |_| disguised);
    assert_eq!(clarity(&mut field, guard, fox), 0.1);
    field.sensors.add_scale("disguise", |_: &ClarityContext<'_>| f32::NAN);
    assert_eq!(clarity(&mut field, guard, fox), 0.0);
}

#[test]
fn light_that_the_game_sets_replaces_the_lamps_until_it_is_taken_back() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
    field.sensors.set_ambient(0.25).unwrap();
    field.sensors.add_light(Light::new().position(ahead(15.0))).unwrap();
    assert_eq!(clarity(&mut field, guard, fox), 0.75);
    field.sensors.set_light_on(fox, Some(0.125)).unwrap();
    assert_eq!(clarity(&mut field, guard, fox), 0.125);
    field.sensors.set_light_on(fox, None).unwrap();
    assert_eq!(clarity(&mut field, guard, fox), 0.75);
}

#[test]
fn a_torch_goes_with_its_carrier_who_casts_no_shadow_from_it() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
    let bearer = field.ball(1, at(5.0, 0.0, -10.0), Senses::new().blocks_sight(true));
    field.sensors.set_ambient(0.0).unwrap();
    field.sensors.add_light(Light::new().carried_by(bearer)).unwrap();
    assert_eq!(clarity(&mut field, guard, fox), 0.5);
    field.despawn(bearer);
    assert_eq!((clarity(&mut field, guard, fox), field.sensors.lights().count()), (0.0, 0));
    assert!(field.sensors.add_light(Light::new().carried_by(bearer)).unwrap_err().to_string().contains("carried_by"));
}

#[test]
fn a_concave_shape_dims_nothing() {
    let (mut field, guard, fox) = Field::with_pair(Sight::new(), ahead(10.0));
    let sheet = crate::random_world::bumpy_mesh(&mut Dice::new(0), 2, 5.0, ahead(5.0));
    let smoke = Obstacle::new().density(1.0);
    assert!(smoke.check(&*sheet.0).unwrap_err().to_string().contains("must be convex"));
    let sheet = field.obstacle(ColliderBuilder::new(sheet));
    field.sensors.set_obstacle(sheet, smoke);
    assert_eq!(clarity(&mut field, guard, fox), 1.0);
}

#[test]
fn a_body_is_noticed_once_in_each_life_and_a_clue_only_while_it_lasts() {
    let mut field = Field::default();
    let notice = Notice::new().filter(Filter::DYING | Filter::DEAD | Filter::ALLY).tags(["blood"]);
    let guard = field.ball(1, Vec3::ZERO, Senses::new().sight(Sight::new()).notice(notice));
    let mate = field.ball(1, ahead(5.0), Senses::new());
    assert_eq!(noticed(&mut field), 0);
    for life in [Life::Dying, Life::Dead] {
        field.edit_profile(mate, |profile| profile.life(life));
        assert_eq!([noticed(&mut field), noticed(&mut field)], [1, 0]);
    }
    assert_eq!(field.sensed(guard), []);

    let stain = Clue::new().tag("blood").position(ahead(40.0)).lasts(TICK * 2);
    field.sensors.add_clue(stain.clone()).unwrap();
    assert_eq!([noticed(&mut field), noticed(&mut field)], [0, 0]);
    field.put(guard, ahead(20.0));
    assert_eq!((noticed(&mut field), field.sensors.clues().count()), (0, 0));
    field.sensors.add_clue(stain).unwrap();
    assert_eq!([noticed(&mut field), noticed(&mut field)], [1, 0]);
}

#[test]
fn a_clue_that_has_sunk_a_little_into_any_floor_is_noticed() {
    let mesh = SharedShape::triangle(at(-50.0, 0.0, -50.0), at(0.0, 0.0, 50.0), at(50.0, 0.0, -50.0));
    for (floor, top) in
        [(SharedShape::cuboid(50.0, 1.0, 50.0), 1.0), (SharedShape::halfspace(Vec3::Y), 0.0), (mesh, 0.0)]
    {
        let mut field = Field::default();
        field.obstacle(ColliderBuilder::new(floor).translation(Vec3::Y * -top));
        field.ball(1, Vec3::Y * 1.6, Senses::new().sight(Sight::new()).notice(Notice::new().tags(["blood"])));
        for (depth, count) in [(0.005, 1), (0.2, 0)] {
            field.sensors.add_clue(Clue::new().tag("blood").position(at(0.0, -depth, -20.0))).unwrap();
            assert_eq!(noticed(&mut field), count, "{depth}");
        }
    }
}
