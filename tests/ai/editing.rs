//! `Ai::edit`.

use hulldown::Zone;
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::RigidBodyHandle;

fn spawn() -> (Ai, AgentId) {
    let mut ai = Ai::new();
    let agent = Agent::new().team(1).sight(Sight::new().zones([Zone::new()])).sight_points([Vec3::Y]).registered(true);
    let agent = ai.spawn(RigidBodyHandle::from_raw_parts(0, 0), agent).unwrap();
    (ai, agent)
}

#[test]
fn an_edit_of_one_part_copies_no_other() {
    let (mut ai, agent) = spawn();
    let before = ai.agent(agent).unwrap();
    let allocations = allocation_counter::measure(|| ai.edit(agent, |it| it.visibility(0.5)).unwrap());
    assert_eq!(allocations.count_total, 0, "a copy of its zones or sight points would take memory");
    assert_eq!(ai.agent(agent), Some(before.visibility(0.5)));
}

#[test]
fn an_edit_that_is_refused_in_one_part_changes_no_other() {
    let (mut ai, agent) = spawn();
    let before = ai.agent(agent);
    for fault in 0..4 {
        let refusal = ai.edit(agent, |it| {
            let it = it.team(2).hearing(Hearing::new()).radio(Radio::new()).brain("sentry").registered(false);
            match fault {
                0 => it.visibility(-1.0),
                1 => it.sight(Sight::new().range(-1.0)),
                2 => it.awareness(Awareness::new().suspicious_at(2.0)),
                _ => it.brain("nobody's"),
            }
        });
        assert!(refusal.is_err() && ai.agent(agent) == before, "{fault}");
    }
}

#[test]
fn fields_can_be_written_and_all_settings_replaced() {
    let (mut ai, agent) = spawn();
    ai.edit(agent, |mut it| {
        it.senses.sight.as_mut().unwrap().range = 7.0;
        it
    })
    .unwrap();
    assert_eq!(ai.agent(agent).unwrap().senses.sight.unwrap().range, 7.0);
    assert_eq!(ai.handlers().registered(), [agent]);

    let plain = Agent::new().team(3);
    ai.edit(agent, |_| plain.clone().into()).unwrap();
    assert_eq!(ai.agent(agent), Some(plain));
}
