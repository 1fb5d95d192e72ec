use hulldown_core::*;
use hulldown_handler::*;

use crate::rig::{Rig, from_pool, seconds};

#[test]
fn unregistering_frees_only_pool_agents_and_orphans_them_together() {
    let mut rig = Rig::default();
    for targeting in [from_pool(), Targeting::new(), from_pool()] {
        rig.guard(0.0, targeting);
    }
    let (near, _) = (rig.foe(5.0), rig.foe(9.0));
    rig.run(1);
    rig.dispatch().unregister(near).unwrap();
    let lost = ["unregistered", "#1 lost #4 unregistered", "#3 lost #4 unregistered"];
    assert_eq!(rig.run(1), [lost, ["#1 found #5 pool", "#3 found #5 pool", "#4 orphaned 2"]].concat());
}

#[test]
fn a_despawn_unregisters_but_gives_its_own_reason() {
    let mut rig = Rig::default();
    let (_, foe) = (rig.guard(0.0, from_pool()), rig.foe(5.0));
    rig.run(1);
    rig.roster.remove(foe);
    assert_eq!(rig.run(1), ["unregistered", "#1 lost #2 despawned", "#2 orphaned 1"]);
}

#[test]
fn first_goes_by_registration_and_closest_ties_by_agent_order() {
    let mut rig = Rig::default();
    let [first, closest] = [Selector::First, Selector::Closest].map(|it| rig.guard(0.0, from_pool().selector(it)));
    let (early, late) = (rig.foe(5.0), rig.foe(-5.0));
    rig.dispatch().unregister(early).unwrap();
    rig.dispatch().register(early).unwrap();
    rig.run(1);
    assert_eq!([rig.target(first), rig.target(closest)], [Some(late), Some(early)]);
}

#[test]
fn a_custom_selector_that_declines_after_a_loss_stands_down_until_the_next_register() {
    let mut rig = Rig::default();
    rig.handlers.add_selector("one-fight", |context: &mut SelectorContext<'_>| {
        context.candidates().next().filter(|_| !context.is_after_loss()).map(|it| it.agent())
    });
    rig.handlers.set_default_selector(Selector::custom("one-fight")).unwrap();
    let (guard, first, second) = (rig.guard(0.0, from_pool()), rig.foe(5.0), rig.foe(9.0));
    rig.run(1);
    rig.change(first, |it| it.life(Life::Dead));
    rig.run(5);
    assert_eq!(rig.target(guard), None);
    rig.foe(20.0);
    rig.run(1);
    assert_eq!(rig.target(guard), Some(second));
}

#[test]
fn a_custom_selector_cannot_pick_somebody_it_was_not_offered() {
    let mut rig = Rig::default();
    rig.handlers.add_selector("itself", |context: &mut SelectorContext<'_>| Some(context.agent().id()));
    let (guard, _) = (rig.guard(0.0, from_pool().selector(Selector::custom("itself"))), rig.foe(5.0));
    rig.run(1);
    assert_eq!(rig.target(guard), None);
}

#[test]
fn orders_move_pinned_agents_but_respect_their_filters() {
    let mut rig = Rig::default();
    let pinned = [(); 3].map(|()| rig.guard(0.0, from_pool().pinned(true)));
    let (a, b) = (rig.foe(5.0), rig.foe(9.0));
    rig.change(pinned[2], |it| it.rules(TeamRules::new().fight_only(a)));
    rig.run(1);
    let targets = |rig: &Rig| pinned.map(|agent| rig.target(agent).unwrap());
    rig.dispatch().balance();
    assert_eq!(targets(&rig), [a, b, a]);
    rig.dispatch().transfer(a, b).unwrap();
    assert_eq!(targets(&rig), [b, b, a]);
    rig.dispatch().reevaluate();
    assert_eq!(rig.handlers.agents_on(b).collect::<Vec<_>>(), pinned[..2]);
    rig.dispatch().reassign(pinned[0]).unwrap();
    assert_eq!(targets(&rig), [a, b, a]);
    rig.dispatch().focus_all(b).unwrap();
    assert_eq!(targets(&rig), [b, b, a]);
}

#[test]
fn a_round_reevaluates_only_when_that_is_switched_on() {
    let mut rig = Rig::default();
    let (guard, first) = (rig.guard(0.0, from_pool()), rig.foe(9.0));
    rig.run(1);
    let nearer = rig.foe(8.9);
    rig.run(85);
    rig.dispatch().set_pool(Pool::new().round(seconds(1.0)).reevaluate(true)).unwrap();
    rig.run(4);
    assert_eq!(rig.target(guard), Some(first));
    rig.run(1);
    assert_eq!(rig.target(guard), Some(nearer));
}

#[test]
fn select_for_changes_nothing_and_another_agent_does_not_change_ones_luck() {
    let picks = |with_extras: bool| {
        let mut rig = Rig::default();
        let random = Handling::new().target(from_pool().selector(Selector::Random));
        if with_extras {
            rig.add(Profile::new().team(1), 0.0, random.clone());
        }
        let guard = rig.add(Profile::new().team(1).random_stream(7), 0.0, random);
        let foes: Vec<_> = (0..8).map(|x| rig.foe(x as f32)).collect();
        let mut pick = |_| {
            if with_extras {
                assert!(rig.handlers.select_for(&rig.roster, &rig.roster, guard, &foes).is_some());
                assert_eq!(rig.handlers.select_for(&rig.roster, &rig.roster, guard, &[guard]), None);
            }
            rig.dispatch().reassign(guard).unwrap();
            rig.run(1);
            foes.iter().position(|&foe| rig.target(guard) == Some(foe)).unwrap()
        };
        (0..12).map(&mut pick).collect::<Vec<_>>()
    };
    assert_eq!(picks(false), picks(true));
    assert!(picks(false).windows(2).any(|pair| pair[0] != pair[1]));
}

#[test]
fn a_cursor_wraps_and_skips_the_invalid() {
    let mut rig = Rig::default();
    let [a, b, c] = [1.0, 2.0, 3.0].map(|x| rig.foe(x));
    let mut cursor = Cursor::new(vec![a, b, c]).unwrap();
    assert_eq!([(); 3].map(|()| cursor.next(|it| it != b).unwrap()), [c, a, c]);
    assert_eq!([(); 3].map(|()| cursor.previous(|_| true).unwrap()), [b, a, c]);
    assert_eq!((cursor.marked(|it| it != c), cursor.next(|_| false), Cursor::new(Vec::new())), (None, None, None));
}
