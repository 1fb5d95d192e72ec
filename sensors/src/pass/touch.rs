//! The sense of touch.

use hulldown_core::{AgentId, Contact, Vec3};

use super::context::ScanContext;
use super::observers::Observer;
use crate::geometry::Bounds;

/// Bodies that keep clear of each other still brush at this gap, in metres.
const TOUCH_GAP: f32 = 0.05;

/// Adds whoever an agent is in contact with, in no order.
#[inline(never)]
pub(super) fn find_touched(
    context: &ScanContext<'_>,
    (agent, observer): (AgentId, &Observer),
    touched: &mut Vec<Contact>,
) {
    if context.table.classes_present & observer.mask.admits == 0 {
        return;
    }
    let (world, own) = (context.input.world, &context.input.world.agents[agent.slot()]);
    let bounds = Bounds::around(own.outline.centre, Vec3::splat(own.radius + TOUCH_GAP)).padded();
    world.crowd.index.keys_in(&bounds, &mut |slot| {
        let (spatial_index, its) = (world.crowd.index.spatial_index(slot), &world.agents[slot as usize]);
        if slot as usize != agent.slot()
            && context.table.admits(&context.input, observer, spatial_index)
            && own.may_come_within(TOUCH_GAP, its)
            && world.gap(&own.outline, &its.outline) <= TOUCH_GAP
        {
            let other = &world.crowd.subjects[spatial_index];
            let mut contact = Contact::new(other.agent, other.position, world.distance(own.eye, &its.outline));
            contact.velocity = other.velocity;
            contact.point = other.centre;
            contact.ignores_visibility = true;
            touched.push(contact);
        }
    });
}
