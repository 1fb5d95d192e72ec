use hulldown_core::AgentId;
use hulldown_handler::*;

use crate::rig::{Rig, from_pool, seconds};

fn pack(pool: Pool) -> (Rig, [AgentId; 3], AgentId) {
    let mut rig = Rig::default();
    rig.dispatch().set_pool(pool).unwrap();
    let wolves = [1.0, 2.0, 3.0].map(|x| rig.guard(x, from_pool().roles(true)));
    let prey = rig.foe(0.0);
    rig.run(1);
    (rig, wolves, prey)
}

fn one_attacker() -> Pool {
    Pool::new().roles([RoleSlots::new("attacker").slots(1), RoleSlots::new("waiter")])
}

#[test]
fn a_round_takes_a_role_only_after_its_least_time() {
    let (mut rig, wolves, _) = pack(one_attacker().round(seconds(1.0)).min_time(seconds(1.5)));
    rig.put(wolves[2], 0.5);
    assert!(rig.run(19).is_empty());
    assert_eq!(rig.run(1), ["#1 is waiter", "#3 is attacker"]);
    let role = rig.handlers.role(wolves[2]).unwrap();
    assert_eq!(
        (role.distance(), role.contenders(), role.free_slots(), role.came_in_round()),
        (Some(0.5), 3, Some(1), true)
    );
    assert!(rig.run(100).is_empty(), "winning the same role again is no event");
}

#[test]
fn a_freed_slot_pulls_each_lower_rank_up_on_the_same_tick() {
    let (mut rig, wolves, prey) = pack(Pool::new().roles(["lead", "second"].map(|name| RoleSlots::new(name).slots(1))));
    assert!(rig.handlers.role(wolves[2]).is_none());
    rig.dispatch().assign(wolves[0], None).unwrap();
    assert_eq!(rig.run(1), ["#1 lost #4 unassigned", "#1 is nothing", "#2 is lead", "#3 is second"]);
    assert_eq!(rig.handlers.role_count(prey, "lead"), 1);
}

#[test]
fn slots_that_are_cut_stay_with_the_nearest() {
    let (mut rig, ..) = pack(Pool::new());
    rig.dispatch().set_pool(one_attacker()).unwrap();
    assert_eq!(rig.run(1), ["#2 is waiter", "#3 is waiter"]);
    rig.dispatch().set_pool(Pool::new().roles([RoleSlots::new("waiter").slots(2)])).unwrap();
    assert_eq!(rig.run(1), ["#1 is nothing"]);
    assert!(rig.dispatch().set_pool(Pool::new().roles([RoleSlots::new("a"), RoleSlots::new("a")])).is_err());
}
