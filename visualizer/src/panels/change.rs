//! A control for each setting of the selected thing, or of the scene.

use std::sync::Arc;

use egui::{Checkbox, ComboBox, DragValue, Response, Slider, SliderClamping, TextEdit, Ui};
use hulldown::frame::AgentFrame;
use hulldown::internal::{Key, Kind, Settable, Unit, Value};
use hulldown::{Field, Frame};
use hulldown_scenes::internal::{Control, Edit, List, Thing, controls, toml_of};

use crate::run::Run;
use crate::stage::Stage;

#[derive(Default)]
pub(super) struct Change {
    /// The control in the hand, and its value. The scene changes when it is let go.
    held: Option<(String, Value)>,
    /// The field that is being typed in, and its text.
    typed: Option<(String, String)>,
}

impl Change {
    /// `shown` is the agent as the frame has it, if the thing is one.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        run: &mut Run,
        stage: &mut Stage,
        thing: Option<&Thing>,
        shown: Option<(&Frame, &AgentFrame)>,
    ) {
        ui.add_space(4.0);
        let Some(live) = run.live() else {
            ui.weak("Only a scene can be changed. These frames have already happened.");
            return;
        };
        let now = shown.filter(|_| stage.from_now).map(|(_, agent)| agent.setup.agent());
        let (all, held) = (controls(live.draft.scene(), thing, now.as_ref()), self.held.take());
        if let Some(agent) = thing.filter(|thing| thing.list == List::Agent && !thing.has_body)
            && ui.button("Give it legs").on_hover_text("Makes it a person, who can patrol and be taken over").clicked()
        {
            run.edit_with(&format!("Give {} legs", agent.name), |scene| agent.with_legs(scene));
        }
        ui.spacing_mut().slider_width = 84.0;
        for control in &all {
            let in_hand = held.as_ref().filter(|(path, _)| *path == control.path).map(|(_, value)| value);
            let mut value = in_hand.unwrap_or(&control.value).clone();
            let (is_held, typed) =
                ui.push_id(&control.path, |ui| ui.horizontal(|ui| self.row(ui, control, &mut value)).inner).inner;
            if is_held {
                run.cursor.pause();
                stage.preview = shown.and_then(|(frame, agent)| preview(frame, agent, control, &value)).map(Arc::new);
                self.held = Some((control.path.clone(), value));
            } else if let Some(toml) = typed.or_else(|| (value != control.value).then(|| toml_of(&value))) {
                set(run, thing, control, &toml, stage.from_now);
            }
        }
    }

    /// Gives whether it is in the hand, and any TOML that was typed.
    fn row(&mut self, ui: &mut Ui, control: &Control, value: &mut Value) -> (bool, Option<String>) {
        let (label, mut kind) = (label(control), &control.kind);
        let about = |response: Response| {
            response.on_hover_ui(|ui| _ = ui.label(control.doc.split_whitespace().collect::<Vec<_>>().join(" ")))
        };
        ui.add_space(if control.path.contains('.') { 10.0 } else { 0.0 });
        if let Kind::Optional(inner) = kind
            && let Some(first) = first_value(inner, control)
        {
            let mut is_on = *value != Value::Absent;
            let is_alone = !is_on || inner.table().is_some();
            let switch = ui.add(Checkbox::new(&mut is_on, if is_alone { &label } else { "" }));
            if about(switch.accessible_name(format!("{label} is on"))).changed() {
                *value = if is_on { first } else { Value::Absent };
            }
            if is_alone || !is_on {
                return (false, None);
            }
            kind = inner;
        }
        let is_held = |response: Response| response.dragged() || response.is_pointer_button_down_on();
        match (kind, &mut *value) {
            (Kind::Table(_), _) => _ = about(ui.strong(label)),
            (Kind::Bool, Value::Bool(is_on)) => _ = about(ui.checkbox(is_on, label)),
            (Kind::Number | Kind::Whole(_), Value::Number(number)) => {
                let ((end, unit), mut shown) =
                    (scale(control), if *number < Key::FINITE { *number } else { f64::INFINITY });
                let slider =
                    Slider::new(&mut shown, control.key.low..=end).clamping(SliderClamping::Never).suffix(unit);
                let decimals = if matches!(kind, Kind::Whole(_)) { 0 } else { 1 + usize::from(end <= 20.0) };
                let response = about(ui.add(slider.max_decimals(decimals).update_while_editing(false).text(label)));
                *number = if response.changed() { shown } else { *number };
                return (is_held(response), None);
            }
            (Kind::Point, Value::Point(point)) => {
                let mut any_held = false;
                for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
                    let field = DragValue::new(&mut point[axis]).speed(0.05).update_while_editing(false);
                    any_held |= is_held(ui.add(field).accessible_name(format!("{label} {name}")));
                }
                about(ui.label(label));
                return (any_held, None);
            }
            (Kind::Word(words), Value::Text(word)) => {
                about(
                    ComboBox::from_label(label)
                        .selected_text(&**word)
                        .show_ui(ui, |ui| {
                            words.iter().for_each(|&choice| _ = ui.selectable_value(word, choice.into(), choice));
                        })
                        .response,
                );
            }
            _ => {
                let (old, own) = (toml_of(value), self.typed.take_if(|(path, _)| *path == control.path));
                let mut text = own.map_or_else(|| old.clone(), |(_, text)| text);
                let field = ui
                    .add(TextEdit::singleline(&mut text).desired_width(130.0))
                    .accessible_name(format!("{label} as text"));
                about(ui.label(label));
                if field.has_focus() {
                    self.typed = Some((control.path.clone(), text));
                } else if text != old {
                    return (false, Some(text));
                }
            }
        }
        (false, None)
    }
}

fn label(control: &Control) -> String {
    let words = control.path.replace(['_', '.'], " ");
    let (first, rest) = words.split_at(1);
    control.key.label.map_or_else(|| first.to_uppercase() + rest, str::to_owned)
}

/// What an optional setting is when it is switched on. `None` for one that is typed.
fn first_value(kind: &Kind, control: &Control) -> Option<Value> {
    match kind {
        Kind::Table(_) => Some(Value::Table(Vec::new())),
        Kind::Number => Some(Value::Number((scale(control).0 / 4.0).max(control.key.low))),
        Kind::Whole(_) => Some(Value::Number(1.0)),
        _ => None,
    }
}

/// Where its slider ends, and its unit. A larger value can be typed.
fn scale(control: &Control) -> (f64, &'static str) {
    let (key, now) = (&control.key, control.value.number().filter(|&it| it < Key::FINITE));
    let (small, large, unit) = match key.unit {
        Unit::Metres => (5.0, 200.0, " m"),
        Unit::Seconds => (3.0, 30.0, " s"),
        Unit::Degrees => (360.0, 360.0, "°"),
        Unit::None => (4.0, 20.0, ""),
    };
    let usual = if now.is_some_and(|now| now < small / 2.0) { small } else { large };
    (key.slider_end.unwrap_or(usual).max(now.unwrap_or(0.0) * 1.5).min(key.high), unit)
}

fn set(run: &mut Run, thing: Option<&Thing>, control: &Control, toml: &str, from_now: bool) {
    let step = format!("Set {}", label(control).to_lowercase());
    match thing {
        Some(agent) if from_now && control.is_scriptable => {
            let name = Field::Text(agent.name.clone());
            run.script(&step, format!("[[script]]\ndo = \"set\"\nagent = {name}\n{} = {toml}\n", control.path));
        }
        Some(thing) => _ = run.edit_with(&step, |scene| Some(Edit::set(Some(thing.item(scene)?), &control.path, toml))),
        None => _ = run.edit(&step, vec![Edit::set(None, &control.path, toml)]),
    }
}

/// The frame with the cone and the rings as they would be.
fn preview(frame: &Frame, agent: &AgentFrame, control: &Control, value: &Value) -> Option<Frame> {
    let (mut frame, mut settings) = (frame.clone(), agent.setup.agent());
    let mut values = settings.to_value();
    let place = control.path.split('.').try_fold(&mut values, |values, key| match values {
        Value::Table(entries) => entries.iter_mut().find(|(own, _)| *own == key).map(|(_, value)| value),
        _ => None,
    });
    *place? = value.clone();
    settings.set_value(&values);
    let setup = Arc::make_mut(&mut frame.agents.iter_mut().find(|other| other.id == agent.id)?.setup);
    (setup.sight, setup.handling) = (settings.senses.sight, settings.handling);
    Some(frame)
}
