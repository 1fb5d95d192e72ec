//! A tank or a person in the user's hands.

use egui::{Key, Response, Ui};
use hulldown::rapier3d::math::Vec3;
use hulldown::{AgentId, Frame, Orders};
use hulldown_scenes::Field;

use crate::run::Run;
use crate::source::Source;

/// The share of its run at which a person goes without Shift.
const WALK: f32 = 1.0 / 3.0;

/// Takes over a tank or a person from the tick under the cursor on, or with `None` gives it back. Gives whether one is now driven.
pub(crate) fn take_over(run: &mut Run, agent: Option<AgentId>) -> bool {
    let is_living = |agent| run.frame.as_ref().and_then(|frame| frame.agent(agent)).is_some_and(|it| it.is_living());
    let agent = agent.filter(|&agent| is_living(agent));
    let Source::Scene(live) = &mut run.source else { return false };
    live.driving = agent
        .filter(|&agent| live.simulation().is_vehicle(agent) || live.simulation().is_person(agent))
        .map(|agent| (agent, Orders::default()));
    if live.driving.is_some() {
        live.rewind(run.cursor.index() + 1, &mut run.journal);
        (run.cursor.playing, run.cursor.speed) = (true, 1.0);
    }
    live.driving.is_some()
}

/// Orders the driven tank onto the next or previous of those that it senses.
pub(crate) fn cycle_target(run: &mut Run, steps: isize) {
    let Some((frame, driven)) = run.frame.clone().zip(run.driven()) else { return };
    let Some(agent) = frame.agent(driven).filter(|agent| !agent.sensed.is_empty()) else { return };
    let current =
        agent.sensed.iter().position(|it| agent.target.as_ref().is_some_and(|target| target.agent() == it.agent));
    let next = current.map_or(0, |current| (current as isize + steps).rem_euclid(agent.sensed.len() as isize) as usize);
    let [agent, target] = [driven, agent.sensed[next].agent].map(|agent| Field::from(frame.name(agent).as_str()));
    run.edit(&format!("[[script]]\ndo = \"assign\"\nagent = {agent}\ntarget = {target}\n"));
}

/// Turns the keys and the pointer into orders. `aim` is the point under the pointer, and how that moves.
pub(super) fn steer(ui: &Ui, response: &Response, run: &mut Run, frame: &Frame, aim: Option<(Vec3, Vec3)>) {
    let Some(tank) = run.driven().and_then(|agent| frame.agent(agent)).filter(|tank| tank.is_living()) else {
        take_over(run, None);
        return;
    };
    let typing = ui.ctx().text_edit_focused();
    let axis =
        |more, less| ui.input(|it| f32::from(!typing && it.key_down(more)) - f32::from(!typing && it.key_down(less)));
    let pressed = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
    let mut orders = Orders::default();
    (orders.throttle, orders.steer, orders.fire) =
        (axis(Key::W, Key::S), axis(Key::A, Key::D), pressed || response.clicked());
    // With the pointer off the picture, the gun stays on the target.
    let aim = aim.or(tank.target.as_ref().map(|target| (target.position(), target.velocity())));
    if let Some(live) = run.live_mut() {
        orders.aim = aim
            .and_then(|(point, velocity)| {
                live.simulation().fleet().lead(&live.simulation().physics().bodies, tank.id, point, velocity)
            })
            .map(|lead| lead.direction);
        if let Some(eye) =
            live.simulation().ai().sensors().eye(tank.id).filter(|_| live.simulation().is_person(tank.id))
        {
            let (runs, crouches) = ui.input(|it| (it.modifiers.shift, !typing && it.key_down(Key::X)));
            orders.throttle *= if runs || crouches { 1.0 } else { WALK };
            (orders.aim, orders.crouch) = (aim.map(|(point, _)| point - eye.translation), crouches);
        }
        live.driving = Some((tank.id, orders));
    }
}
