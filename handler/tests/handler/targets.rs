use hulldown_core::*;
use hulldown_handler::*;

use crate::rig::{Rig, seconds};

const NOTHING: [&str; 0] = [];

fn duel(targeting: Targeting) -> (Rig, AgentId, AgentId) {
    let mut rig = Rig::default();
    let (guard, fox) = (rig.guard(0.0, targeting), rig.foe(10.0));
    assert_eq!(rig.run(1), ["#1 found #2 sensor"]);
    (rig, guard, fox)
}

#[test]
fn last_known_position_does_not_follow_a_hidden_target() {
    let (mut rig, guard, fox) = duel(Targeting::new());
    rig.hidden.push(fox);
    for step in 0..50 {
        rig.put(fox, 11.0 + step as f32);
        rig.run(1);
        let target = rig.handlers.target(guard).unwrap();
        assert_eq!([target.position(), target.last_known().unwrap(), target.predicted_position()], [Vec3::X * 10.0; 3]);
        assert_eq!((target.distance(), target.aim_point(), target.in_fire_range()), (10.0, None, false));
    }
    assert_eq!(rig.run(1), ["#1 lost #2 timeout"]);
}

#[test]
fn a_target_that_changes_sides_is_dropped_on_that_tick_even_when_held() {
    let (mut rig, guard, fox) = duel(Targeting::new().pinned(true));
    rig.dispatch().hold_target(guard).unwrap();
    rig.change(fox, |fox| fox.team(1));
    assert_eq!(rig.run(1), ["#1 lost #2 filtered"]);
}

#[test]
fn the_choice_does_not_flicker_between_two_at_like_distances() {
    for targeting in [Targeting::new(), Targeting::new().retarget_every(seconds(0.0))] {
        let retargets = targeting.retarget_every.is_some();
        let (mut rig, _, fox) = duel(targeting);
        let vixen = rig.foe(11.0);
        for step in 0..40 {
            let sway = if step % 2 == 0 { 1.0 } else { -1.0 };
            rig.put(fox, 10.0 + sway);
            rig.put(vixen, sway - 10.0);
            assert_eq!(rig.run(1), NOTHING);
        }
        rig.put(vixen, 7.0);
        assert_eq!(rig.run(1).len(), if retargets { 2 } else { 0 });
    }
}

#[test]
fn retargeting_waits_for_its_time() {
    let (mut rig, ..) = duel(Targeting::new().retarget_every(seconds(2.0)));
    rig.foe(1.0);
    assert_eq!(rig.run(19), NOTHING);
    assert_eq!(rig.run(1), ["#1 lost #2 replaced", "#1 found #3 sensor"]);
}

#[test]
fn a_slow_or_a_fast_reader_ends_in_the_right_state() {
    for (ticks_a_read, reads_a_tick) in [(1, 1), (7, 1), (1, 3)] {
        let (mut rig, guard, fox) = duel(Targeting::new().lose_internal(seconds(2.0)));
        let vixen = rig.foe(30.0);
        rig.hidden.push(fox);
        for _ in 0..42 / ticks_a_read {
            let lists = (0..ticks_a_read).map(|_| rig.sense()).last().unwrap();
            (0..reads_a_tick).for_each(|_| rig.dispatch().update(&lists));
        }
        assert_eq!(rig.target(guard), Some(vixen));
        assert_eq!(rig.run(0), ["#1 timer internal at 10", "#1 lost #2 timeout", "#1 found #3 sensor"]);
    }
}

#[test]
fn several_reports_give_one_restart_at_the_last_position() {
    let (mut rig, guard, fox) = duel(Targeting::new());
    rig.hidden.push(fox);
    rig.dispatch().signal(guard, fox, Some(Vec3::X * 20.0)).unwrap();
    rig.dispatch().hit(guard, Hit::by(fox).position(Vec3::X * 30.0)).unwrap();
    assert_eq!(rig.run(120), ["#1 timer external at 30"]);
    assert_eq!(rig.run(1), ["#1 lost #2 timeout"]);
}

#[test]
fn a_release_starts_the_timer_of_the_latest_news() {
    let (mut rig, guard, fox) = duel(Targeting::new());
    rig.hidden.push(fox);
    rig.dispatch().hold_target(guard).unwrap();
    rig.dispatch().signal(guard, fox, Some(Vec3::X * 20.0)).unwrap();
    assert_eq!(rig.run(200), NOTHING);
    rig.dispatch().release_target(guard).unwrap();
    assert_eq!(rig.run(1), ["#1 timer external at 20"]);
    rig.dispatch().release_target(guard).unwrap();
    assert_eq!(rig.run(1), NOTHING, "a release without a hold restarts nothing");
}

#[test]
fn a_hidden_target_gives_way_to_a_hit_unless_it_hit_too() {
    let (mut rig, guard, fox) = duel(Targeting::new().switch_when_hidden(true));
    let sniper = rig.foe(90.0);
    rig.hidden.extend([fox, sniper]);
    [sniper, fox].into_iter().for_each(|by| rig.dispatch().hit(guard, Hit::by(by)).unwrap());
    assert_eq!(rig.run(1), ["#1 timer external at 10"]);
    rig.dispatch().hit(guard, Hit::by(sniper)).unwrap();
    assert_eq!(rig.run(1), ["#1 lost #2 replaced", "#1 found #3 hit", "#1 timer external at 90"]);
}

#[test]
fn an_assigned_friend_passes_until_its_life_changes() {
    let mut rig = Rig::default();
    let (guard, friend) = (rig.guard(0.0, Targeting::new()), rig.add(Profile::new().team(1), 5.0, Handling::new()));
    rig.dispatch().assign(guard, Some(friend)).unwrap();
    assert_eq!(rig.run(3), ["#1 found #2 assigned"]);
    assert!(rig.handlers.target(guard).unwrap().in_fire_range());
    rig.change(friend, |it| it.life(Life::Dying));
    assert_eq!(rig.run(1), ["#1 lost #2 dead"]);
    rig.change(friend, |it| it.life(Life::Living));
    assert_eq!(rig.run(1), NOTHING);
}

#[test]
fn an_order_tells_where_a_hidden_target_was_and_is_no_rumour() {
    let (mut rig, guard, _) = duel(Targeting::new());
    let ghost = rig.foe(50.0);
    rig.hidden.push(ghost);
    rig.dispatch().assign(guard, Some(ghost)).unwrap();
    rig.put(ghost, 60.0);
    assert_eq!(rig.run(5), ["#1 lost #2 replaced", "#1 found #3 assigned", "#1 timer external at 50"]);
}

#[test]
fn a_manual_agent_takes_nobody_by_itself() {
    let mut rig = Rig::default();
    let (guard, fox) = (rig.guard(0.0, Targeting::new().selector(Selector::Manual)), rig.foe(5.0));
    rig.dispatch().hit(guard, Hit::by(fox)).unwrap();
    assert_eq!(rig.run(2), NOTHING);
    assert_eq!(rig.handlers.status(guard).unwrap().verdict(fox, true, true, true), TargetVerdict::Manual);
}

#[test]
fn a_change_of_settings_keeps_the_target_and_its_timer() {
    let (mut rig, guard, fox) = duel(Targeting::new());
    rig.hidden.push(fox);
    rig.run(11);
    rig.dispatch().configure(guard, Handling::new().target(Targeting::new().lose_internal(seconds(60.0)))).unwrap();
    assert_eq!(rig.handlers.target(guard).unwrap().lose_in(), Some(seconds(4.0)));
    rig.dispatch().configure(guard, Handling::new()).unwrap();
    assert_eq!(rig.run(1), ["#1 lost #2 disabled"]);
}

#[test]
fn an_agent_that_left_unannounced_is_closed_before_its_slot_is_reused() {
    let (mut rig, guard, fox) = duel(Targeting::new());
    rig.roster.remove(guard);
    rig.guard(0.0, Targeting::new());
    assert_eq!(rig.run(1), ["#1 lost #2 disabled", "#3 found #2 sensor"]);
    assert_eq!(rig.handlers.load(fox), 1);
}

#[test]
fn the_verdict_tells_passing_over_from_keeping() {
    let mut rig = Rig::default();
    rig.handlers.set_explaining(true);
    let (guard, near, far) = (rig.guard(0.0, Targeting::new()), rig.foe(5.0), rig.foe(9.0));
    rig.run(1);
    let late = rig.foe(1.0);
    rig.run(1);
    let verdict = |other| rig.handlers.status(guard).unwrap().verdict(other, true, true, true);
    assert_eq!([verdict(near), verdict(late)], [TargetVerdict::Targeted(Source::Sensor), TargetVerdict::Keeps(near)]);
    let TargetVerdict::PassedOver(decision) = verdict(far) else { panic!("{:?}", verdict(far)) };
    assert_eq!((decision.tick, decision.picked, decision.candidates[1].distance), (0, Some(near), Some(9.0)));
}
