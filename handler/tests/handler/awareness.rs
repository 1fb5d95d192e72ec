use hulldown_core::*;
use hulldown_handler::*;

use crate::rig::{Rig, from_pool, seconds};

fn watch(awareness: Awareness, targeting: Targeting) -> (Rig, AgentId, AgentId) {
    let mut rig = Rig::default();
    let guard = rig.add(Profile::new().team(1), 0.0, Handling::new().awareness(awareness).target(targeting));
    let thief = rig.foe(10.0);
    (rig, guard, thief)
}

#[test]
fn ten_steps_of_a_tenth_make_one_and_visibility_slows_them() {
    for (visibility, scale) in [(1.0, 1), (0.1, 10)] {
        let (mut rig, _, thief) = watch(Awareness::new(), Targeting::new());
        rig.change(thief, |it| it.visibility(visibility));
        assert!(rig.run(3 * scale).is_empty());
        assert_eq!(rig.run(1), ["#1 suspicious of #2"]);
        assert!(rig.run(7 * scale - 1).is_empty());
        assert_eq!(rig.run(1), ["#1 detected of #2", "#1 found #2 sensor"]);
    }
}

#[test]
fn a_noise_gives_a_place_to_investigate_but_never_a_target() {
    let (mut rig, guard, thief) =
        watch(Awareness::new().suspicious_at(1.0).forget_after(seconds(1.0)), Targeting::new());
    rig.hidden.push(thief);
    rig.dispatch().hear(guard, thief, Vec3::Z, 1.0).unwrap();
    assert_eq!(rig.run(40), ["#1 suspicious of #2"]);
    assert_eq!(rig.handlers.investigate(guard), Some(Vec3::Z));
    assert_eq!(rig.run(1), ["#1 unaware of #2"], "the meter took its 4 s to drain");
    assert!(rig.handlers.meters(guard).is_empty());
}

#[test]
fn a_hit_from_hiding_makes_lost_and_each_further_one_restarts_forgetting() {
    let (mut rig, guard, thief) =
        watch(Awareness::new(), from_pool().selector(Selector::aware(AwarenessState::Lost, Selector::Closest)));
    rig.hidden.push(thief);
    rig.dispatch().hit(guard, Hit::by(thief)).unwrap();
    assert_eq!(rig.run(30), ["#1 lost of #2", "#1 found #2 pool"]);
    rig.dispatch().hit(guard, Hit::by(thief).position(Vec3::Y)).unwrap();
    assert!(rig.run(50).is_empty());
    assert_eq!(rig.handlers.target(guard).unwrap().last_known(), Some(Vec3::Y));
    assert_eq!(rig.run(1), ["#1 unaware of #2", "#1 lost #2 forgotten"]);
}

#[test]
fn a_pool_agent_with_awareness_is_not_told_where_its_target_is() {
    let (mut rig, guard, thief) = watch(Awareness::new().always_aware(true), from_pool());
    let told = rig.guard(0.0, from_pool());
    rig.hidden.push(thief);
    rig.run(2);
    assert_eq!(rig.handlers.awareness(guard, thief), Some(AwarenessState::Detected));
    let [blind, told] = [guard, told].map(|agent| *rig.handlers.target(agent).unwrap());
    assert_eq!((blind.is_located(), blind.position(), blind.last_known()), (false, Vec3::ZERO, None));
    assert_eq!((told.position(), told.in_fire_range(), told.lose_in()), (Vec3::X * 10.0, false, None));
}

#[test]
fn death_closes_everything_and_revival_starts_afresh() {
    let (mut rig, guard, _) = watch(Awareness::new(), Targeting::new().roles(true));
    rig.run(11);
    rig.change(guard, |it| it.life(Life::Dying));
    assert_eq!(rig.run(5), ["#1 unaware of #2", "#1 lost #2 disabled", "#1 is nothing"]);
    rig.change(guard, |it| it.life(Life::Living));
    assert_eq!(rig.run(5), ["#1 suspicious of #2"]);
}
