//! The sense of touch, which adds to the lists that sight has written.

use hulldown_core::internal::{ContactDetail, ListWriterExt, detail_of};
use hulldown_core::{AgentId, Contact, ListWriter, Member, Vec3};

use super::input::Input;
use super::observers::ObserverTable;
use crate::geometry::Bounds;
use crate::records::Records;

/// The name of the sense in events, and its number in a [`ContactDetail`].
pub(super) const TOUCH_NAME: &str = "touch";
pub(crate) const TOUCH: u8 = u8::MAX;
/// Bodies that keep clear of each other still brush at this gap, in metres.
const TOUCH_GAP: f32 = 0.05;

/// Adds whoever an agent with `touch` is in contact with, and takes off whoever it only felt before. Gives those whose list it has
/// written anew, in agent order.
pub(super) fn feel(
    input: &Input<'_>,
    table: &ObserverTable,
    records: &Records,
    lists: &mut ListWriter<'_>,
    changed: &mut Vec<AgentId>,
) {
    changed.clear();
    let mut touched = Vec::new();
    for &agent in &records.touchers {
        touched.clear();
        find_touched(input, agent, &mut touched);
        let last = input.last_lists.of(agent);
        let was_felt = |other| detail_of(last, other).is_some_and(|detail| detail.sensor == TOUCH);
        if touched.is_empty() && !last.agents().any(was_felt) {
            continue;
        }
        // A list that stands between scans has carried those over. Its target has been looked for afresh.
        let stands =
            table.plans.binary_search_by_key(&agent, |plan| plan.agent).is_ok_and(|rank| table.plans[rank].stands());
        let tracked = records.agents.get(agent).and_then(|record| record.schedule.tracked);
        let now = lists.written(agent);
        let seen = now.iter().filter(|it| !(stands && was_felt(it.agent) && Some(it.agent) != tracked));
        let mut all: Vec<_> = seen.map(|it| (it, detail_of(now, it.agent).unwrap_or_default())).collect();
        for contact in &touched {
            if let Err(place) = all.binary_search_by_key(&contact.agent, |(it, _)| it.agent) {
                all.insert(
                    place,
                    (*contact, ContactDetail { sensor: TOUCH, ignores_visibility: true, ..Default::default() }),
                );
            }
        }
        lists.detailed_list(agent, &all);
        changed.push(agent);
    }
}

fn find_touched(input: &Input<'_>, agent: AgentId, touched: &mut Vec<Contact>) {
    let (world, roster) = (input.world, input.roster);
    let Some(own) = world.geometry(agent).filter(|_| roster.get(agent).is_some_and(Member::is_living)) else { return };
    let bounds = Bounds::around(own.outline.centre, Vec3::splat(own.radius + TOUCH_GAP)).padded();
    world.crowd.index.keys_in(&bounds, &mut |slot| {
        let its = &world.agents[slot as usize];
        if let Some(other) =
            its.agent.filter(|&other| other != agent && its.outline.can_be_sensed() && roster.passes(agent, other))
            && world.gap(&own.outline, &its.outline) <= TOUCH_GAP
            && let Some(placement) = roster.get(other).and_then(Member::placement)
        {
            let mut contact = Contact::new(other, placement.position, world.distance(own.eye, &its.outline));
            contact.velocity = placement.velocity;
            contact.point = placement.centre;
            contact.ignores_visibility = true;
            touched.push(contact);
        }
    });
}
