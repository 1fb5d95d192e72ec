use hulldown_core::*;
use hulldown_handler::*;

use crate::rig::Rig;

fn boss_fight() -> (Rig, AgentId, [AgentId; 3]) {
    let mut rig = Rig::default();
    let boss = rig.guard(0.0, Targeting::new().selector(Selector::Threat).auto_engage(true));
    let heroes = [1.0, 2.0, 3.0].map(|x| rig.foe(x));
    assert_eq!(rig.run(1), ["threat engage", "threat engage", "threat engage", "#1 found #2 sensor"]);
    (rig, boss, heroes)
}

#[test]
fn a_row_that_is_no_candidate_is_passed_over_but_kept_and_margins_still_hold() {
    let (mut rig, boss, [tank, rogue, sniper]) = boss_fight();
    rig.hidden.push(sniper);
    for (by, amount) in [(tank, 100.0), (sniper, 900.0)] {
        rig.dispatch().hit(boss, Hit::by(by).amount(amount)).unwrap();
    }
    rig.run(1);
    rig.dispatch().hit(boss, Hit::by(rogue).amount(105.0)).unwrap();
    assert_eq!(rig.run(5), ["threat damage"]);
    rig.hidden.clear();
    assert_eq!(rig.run(1), ["#1 lost #2 replaced", "#1 found #4 sensor"]);
}

#[test]
fn a_death_is_forgotten_whatever_the_hooks_say_and_the_dying_stay() {
    let (mut rig, boss, [tank, ..]) = boss_fight();
    rig.dispatch()
        .edit_threat(|book, _| book.add_hook("never", |hook: &mut HookContext<'_, AgentId>| hook.cancel("no")));
    rig.change(tank, |it| it.life(Life::Dying));
    assert_eq!(rig.run(1), ["#1 lost #2 dead", "#1 found #3 sensor"]);
    rig.change(tank, |it| it.life(Life::Dead));
    assert_eq!(rig.run(1), ["threat forget"]);
    rig.change(boss, |it| it.life(Life::Dying));
    assert_eq!(rig.run(1), ["#1 lost #3 disabled", "threat evade"]);
}

#[test]
fn an_evade_lasts_until_somebody_hits_or_becomes_a_candidate_anew() {
    let (mut rig, boss, [_, rogue, _]) = boss_fight();
    rig.dispatch().threat(DEFAULT_THREAT_INSTANCE, ThreatCommand::evade(boss)).unwrap();
    assert_eq!(rig.run(5), ["threat evade", "#1 lost #2 unassigned"]);
    rig.dispatch().hit(boss, Hit::by(rogue)).unwrap();
    assert_eq!(rig.run(1), ["threat engage", "threat damage", "#1 found #3 sensor"]);
}

#[test]
fn hits_and_heals_pass_in_silence_where_nobody_is_engaged() {
    let (mut rig, boss, [tank, rogue, _]) = boss_fight();
    let minion = rig.add(Profile::new().team(1), 0.0, Handling::new());
    rig.dispatch().hit(tank, Hit::by(boss).amount(5.0)).unwrap();
    rig.dispatch().heal(boss, minion, 5.0).unwrap();
    rig.dispatch().heal(tank, rogue, 0.0).unwrap();
    assert!(rig.run(1).is_empty());
    rig.dispatch().hit(boss, Hit::by(minion).amount(5.0)).unwrap();
    assert_eq!(rig.run(1), ["threat damage refused: not_engaged"]);
}
