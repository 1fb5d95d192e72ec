//! A tank or a person in the user's hands.

use egui::{Key, Response, Ui};
use hulldown::Field;
use hulldown::rapier3d::math::Vec3;
use hulldown::vehicles::Vehicle;
use hulldown::{AgentId, Frame, Orders};
use hulldown_scenes::editing::{Draft, Edit, point_toml};

use crate::run::Run;
use crate::source::Source;

/// The share of its run at which a person goes without Shift.
const WALK: f32 = 0.33;

/// Takes over a tank or a person from the tick under the cursor on, or says why not, or asks first. Gives whether it is now driven.
pub(crate) fn take_over(run: &mut Run, agent: Option<AgentId>) -> bool {
    if let Some(cause) = refusal(run, agent) {
        run.notice = Some(cause);
        return false;
    }
    run.let_go();
    let (Some(agent), Some(live)) = (agent, run.live()) else { return false };
    // What ends on the very next tick is only carried on.
    let later = Edit::Unscript(run.journal.name(agent), &["drive"], live.seconds(run.cursor.index() + 1) + 1e-6);
    let mut without = Draft::new(live.draft.scene());
    if without.apply("", vec![later]).is_ok() && without.scene().command_count() < live.draft.scene().command_count() {
        run.cursor.pause();
        run.to_take_over = Some(agent);
        return false;
    }
    take_over_anyway(run, agent)
}

/// The same, once it is settled that what was played later gives way.
pub(crate) fn take_over_anyway(run: &mut Run, agent: AgentId) -> bool {
    let (Some(live), next) = (run.live(), run.cursor.index() + 1) else { return false };
    let name = run.journal.name(agent);
    run.edit(&format!("Take over {name}"), vec![Edit::Unscript(name, &["drive"], live.seconds(next) - 1e-6)]);
    let Source::Scene(live) = &mut run.source else { return false };
    if let Err(error) = live.rewind(next, &live.scene().clone(), &mut run.journal) {
        run.error = Some(error.to_string());
        return false;
    }
    live.driving = Some((agent, Orders::default()));
    (run.cursor.playing, run.cursor.speed) = (true, 1.0);
    true
}

fn refusal(run: &Run, agent: Option<AgentId>) -> Option<String> {
    let Some(agent) = agent else { return Some("Select an agent to take over.".to_owned()) };
    let (name, shown) = (run.journal.name(agent), run.frame.as_ref().and_then(|frame| frame.agent(agent)));
    Some(match (run.live(), shown) {
        (None, _) => "Only in a scene can an agent be taken over. These frames have already happened.".to_owned(),
        (_, None) => format!("{name} does not exist at this time."),
        (_, Some(shown)) if !shown.is_living() => format!("{name} is {}.", shown.setup.profile.life),
        _ if run.thing_of(agent).is_some_and(|thing| thing.has_body) => return None,
        _ => {
            format!("{name} has no body that moves by itself. \"Give it legs\", on the Change tab, makes it a person.")
        }
    })
}

/// A noise that nobody is blamed for.
pub(super) fn throw_noise(run: &mut Run, at: Vec3) {
    run.script(
        "Throw a noise",
        format!("[[script]]\ndo = \"noise\"\nposition = {}\ntag = \"thrown\"\n", point_toml(at)),
    );
}

/// Orders the driven tank onto the next or previous of those that it senses.
pub(crate) fn cycle_target(run: &mut Run, steps: isize) {
    let Some((frame, driven)) = run.frame.clone().zip(run.driven()) else { return };
    let Some(agent) = frame.agent(driven).filter(|agent| !agent.sensed.is_empty()) else { return };
    let current =
        agent.sensed.iter().position(|it| agent.target.as_ref().is_some_and(|target| target.agent() == it.agent));
    let next = current.map_or(0, |current| (current as isize + steps).rem_euclid(agent.sensed.len() as isize) as usize);
    let [agent, target] = [driven, agent.sensed[next].agent].map(|agent| Field::from(frame.name(agent).as_str()));
    run.script("Choose a target", format!("[[script]]\ndo = \"assign\"\nagent = {agent}\ntarget = {target}\n"));
}

/// Turns the keys and the pointer into orders. `aim` is the point under the pointer, and how that moves.
pub(super) fn steer(ui: &Ui, response: &Response, run: &mut Run, frame: &Frame, aim: Option<(Vec3, Vec3)>) {
    let Some(tank) = run.driven().and_then(|agent| frame.agent(agent)).filter(|tank| tank.is_living()) else {
        return run.let_go();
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
                let (world, physics) = (live.simulation().world(), live.simulation().physics());
                let hull = physics.bodies.get(*world.parts(tank.id).first()?)?;
                world.body(tank.id)?.kind::<Vehicle>()?.aim_at(hull, physics.gravity, point, velocity)
            })
            .map(|lead| lead.direction);
        if let Some(eye) =
            live.simulation().ai().sensors().eye(tank.id).filter(|_| live.simulation().is_person(tank.id))
        {
            let (runs, crouches) = ui.input(|it| (it.modifiers.shift, !typing && it.key_down(Key::X)));
            orders.throttle *= if runs || crouches { 1.0 } else { WALK };
            (orders.aim, orders.crouch) = (aim.map(|(point, _)| point - eye.translation), crouches);
        }
        // Coarse, so that a still hand adds nothing to the script.
        orders.aim = orders.aim.and_then(Vec3::try_normalize).map(|aim| (aim * 2000.0).round() / 2000.0);
        live.driving = Some((tank.id, orders));
    }
}
