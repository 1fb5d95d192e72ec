//! Reach, from surface to surface.

use crate::field::*;
use crate::random_world::shapes;

fn reached(field: &mut Field, agent: AgentId, reach: f32, filter: Filter) -> Vec<AgentId> {
    field.read();
    field.sensors.in_reach(&field.roster, agent, reach, filter).unwrap().into_iter().map(|(other, _)| other).collect()
}

#[test]
fn a_big_creature_can_be_reached_from_any_side() {
    let mut field = Field::default();
    let ogre = field.agent(2, Pose::IDENTITY, SharedShape::cuboid(1.0, 1.0, 1.0), Senses::new());
    let knight = field.agent(1, Pose::IDENTITY, SharedShape::cuboid(0.5, 0.5, 0.5), Senses::new());
    for (x, z, expected) in
        [(2.5, 0.5, true), (-2.5, -0.5, true), (0.5, 2.5, true), (1.5, -1.5, true), (2.5, 2.5, false)]
    {
        field.put(knight, at(x, 0.0, z));
        assert_eq!(reached(&mut field, knight, 1.0, Filter::default()) == [ogre], expected, "from {x}, {z}");
    }
}

#[test]
fn the_list_is_nearest_first_with_ties_in_agent_order_and_a_healer_is_on_its_own() {
    let mut field = Field::default();
    let healer = field.ball(1, Vec3::ZERO, Senses::new());
    let [far, left, right, dead] = [3.0, -2.0, 2.0, 1.5].map(|x| field.fox(Vec3::X * x));
    let friend = field.ball(1, ahead(2.0), Senses::new());
    field.edit_profile(dead, |profile| profile.life(Life::Dead));
    assert_eq!(reached(&mut field, healer, 2.0, Filter::default()), [left, right, far]);
    assert_eq!(reached(&mut field, healer, 2.0, Filter::LIVING | Filter::ALLY), [healer, friend]);
    assert_eq!(reached(&mut field, healer, 2.0, Filter::DEAD), [dead]);
    assert_eq!(reached(&mut field, dead, 2.0, Filter::ANYONE), []);
    let refusal = field.sensors.in_reach(&field.roster, healer, f32::NAN, Filter::ANYONE).unwrap_err();
    assert_eq!(refusal.field(), Some("reach"));
}

#[test]
fn the_gap_between_any_two_shapes_is_measured() {
    let kinds = shapes(&mut Dice::new(11), 1.0);
    for (own, other) in kinds.iter().flat_map(|own| kinds.iter().map(move |other| (own, other))) {
        let mut field = Field::default();
        let agent = field.agent(1, Pose::IDENTITY, own.clone(), Senses::new());
        let far = field.agent(2, Pose::from_translation(Vec3::X * 10.0), other.clone(), Senses::new());
        field.read();
        let found = field.sensors.in_reach(&field.roster, agent, 20.0, Filter::default()).unwrap();
        let between_bounds = field.sensors.bounds(far).unwrap().mins.x - field.sensors.bounds(agent).unwrap().maxs.x;
        let kinds = (own.shape_type(), other.shape_type());
        assert!(
            found.len() == 1 && (between_bounds - 0.01..between_bounds + 0.5).contains(&found[0].1),
            "{kinds:?}: {found:?}"
        );
    }
}
