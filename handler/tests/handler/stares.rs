use hulldown_core::*;
use hulldown_handler::*;

use crate::rig::{Rig, from_pool, seconds};

fn stared_at(stare: Stare) -> Handling {
    Handling::new().target(from_pool()).stare(stare)
}

fn staredown(stare: Stare) -> (Rig, AgentId, AgentId) {
    let mut rig = Rig::default();
    let (troll, hero) = (rig.add(Profile::new().team(1), 0.0, stared_at(stare)), rig.foe(10.0));
    rig.roster.set_aim(hero, Some(Vec3::NEG_X)).unwrap();
    assert_eq!(rig.run(1), ["#1 found #2 pool", "stare 1.00"]);
    (rig, troll, hero)
}

#[test]
fn later_thresholds_are_random_and_looking_away_puts_them_back() {
    let (mut rig, troll, hero) = staredown(Stare::new().time(seconds(1.0)));
    assert!(rig.run(9).is_empty());
    assert_eq!(rig.run(1), ["stare_completed"]);
    let threshold = rig.handlers.stare(troll).unwrap().threshold();
    assert!(seconds(1.0) < threshold && threshold < seconds(2.0));
    rig.roster.set_aim(hero, Some(Vec3::new(-1.0, 0.0, 1.0))).unwrap();
    assert_eq!(rig.run(1), ["stare 0.71"]);
    let reading = rig.handlers.stare(troll).unwrap();
    assert_eq!((reading.is_in_cone(), reading.threshold()), (false, seconds(1.0)));
}

#[test]
fn a_new_target_is_read_at_once_and_starts_a_new_timer() {
    let (mut rig, troll, _) = staredown(Stare::new().interval(seconds(2.0)));
    let other = rig.foe(-10.0);
    rig.roster.set_aim(other, Some(Vec3::new(1.0, 0.2, 0.0))).unwrap();
    rig.run(4);
    rig.dispatch().assign(troll, Some(other)).unwrap();
    assert_eq!(rig.run(1)[2..], ["stare 0.98"]);
    assert_eq!(rig.handlers.stare(troll).unwrap().held_for(), seconds(0.0));
}

#[test]
fn switching_off_clears_the_level_and_the_timer() {
    let (mut rig, troll, _) = staredown(Stare::new());
    rig.dispatch().configure(troll, stared_at(Stare::new().enabled(false))).unwrap();
    assert_eq!(rig.run(60), ["stare 0.00"]);
    rig.dispatch().configure(troll, stared_at(Stare::new())).unwrap();
    assert_eq!(rig.run(30), ["stare 1.00"]);
    assert_eq!(rig.run(1), ["stare_completed"]);
    let refusal = rig.dispatch().configure(troll, stared_at(Stare::new().half_angle_degrees(4.0))).unwrap_err();
    assert_eq!(refusal.to_string(), "`stare.half_angle` is 4, but must be from 5 to 90");
}
