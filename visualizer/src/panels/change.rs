//! A control for each setting of the selected thing, or of the scene.

use std::cell::Cell;
use std::sync::Arc;

use egui::{Checkbox, ComboBox, DragValue, Id, Key, Rect, Response, Slider, SliderClamping, TextEdit, Ui};
use hulldown::frame::AgentFrame;
use hulldown::{AgentId, Field, Frame};
use hulldown_scenes::editing::{Control, Edit, Input, List, Thing, ThingId};

use crate::run::Run;
use crate::stage::Stage;

/// How far the pointer drags a number across its slider's range, in points.
const DRAG_LENGTH: f64 = 200.0;
/// Metres for each point that a coordinate is dragged.
const COORDINATE_SPEED: f64 = 0.05;

#[derive(Default)]
pub(crate) struct Change {
    /// The control in the hand, and its value. The scene changes when it is let go.
    held: Option<(Setting, Input)>,
    typed: Option<Typed>,
}

/// Whose settings are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Owner {
    Scene,
    Thing(ThingId),
    /// An agent of a running game.
    InGame(AgentId),
}

/// One setting of one thing, or of the scene. What the user enters goes here, whatever is selected by then.
struct Setting {
    owner: Owner,
    control: Control,
    from_now: bool,
}

/// What has been typed into a field, and is not in the scene yet.
struct Typed {
    setting: Setting,
    toml: String,
    field: Id,
    rect: Rect,
}

/// What the user has done to a control on this frame.
#[derive(Default)]
struct Touch {
    is_held: bool,
    /// The TOML that its switch was set to.
    switched: Option<String>,
    /// The value as TOML after a key was pressed in a field, and that field.
    typed: Option<(String, Response)>,
}

impl Change {
    pub(crate) fn is_unsaved(&self) -> bool {
        self.typed.is_some()
    }

    /// Puts what was typed into the scene. False if that is refused.
    pub(crate) fn commit(&mut self, run: &mut Run) -> bool {
        self.typed.take().is_none_or(|typed| typed.setting.set(run, &typed.toml))
    }

    /// Ends the typing if the user has left the field. Call it before anything else acts on the same click or key.
    pub(crate) fn advance(&mut self, ui: &Ui, run: &mut Run) {
        let Some(&Typed { field, rect, .. }) = self.typed.as_ref() else { return };
        if ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape)) {
            self.typed = None;
        }
        let press = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_pressed()));
        if self.typed.is_none() || press.is_some_and(|at| !rect.contains(at)) || !ui.memory(|it| it.has_focus(field)) {
            ui.memory_mut(|memory| memory.surrender_focus(field));
            self.commit(run);
        } else {
            // A field that is no longer shown loses the focus without any further input.
            ui.ctx().request_repaint_after_secs(0.1);
        }
    }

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
        let (all, owner) = match (run.live(), shown) {
            (Some(live), _) => {
                let now = shown.filter(|_| stage.from_now).map(|(_, agent)| agent.setup.agent());
                let owner = thing.map_or(Owner::Scene, |thing| Owner::Thing(thing.id));
                (Control::all(live.draft.scene(), thing, now.as_ref()), owner)
            }
            (None, Some((_, agent))) if run.is_attached() => {
                #[cfg(not(target_family = "wasm"))]
                super::game::orders(ui, run, stage, agent);
                (Control::of_agent(&agent.setup.agent()), Owner::InGame(agent.id))
            }
            _ => {
                ui.weak("Only a scene or an attached game can be changed. These frames have already happened.");
                return;
            }
        };
        let held = self.held.take().filter(|(setting, _)| setting.owner == owner);
        if let Some(agent) = thing.filter(|thing| thing.list == List::Agent && !thing.has_body)
            && ui.button("Give it legs").on_hover_text("Makes it a person, who can patrol and be taken over").clicked()
        {
            run.edit_with(&format!("Give {} legs", agent.name), |scene| agent.with_legs(scene));
        }
        ui.spacing_mut().slider_width = 84.0;
        for control in all {
            let is_own = |setting: &Setting| setting.owner == owner && setting.control.path == control.path;
            let in_hand = held.as_ref().filter(|(setting, _)| is_own(setting)).map(|(_, input)| input);
            let mut input = in_hand.unwrap_or(&control.input).clone();
            let typed = self.typed.as_ref().filter(|typed| is_own(&typed.setting)).map(|typed| &*typed.toml);
            // With the owner in their ids, no field goes on with the text or the drag of another thing's field.
            let show_row = |ui: &mut Ui| ui.horizontal(|ui| row(ui, &control, &mut input, typed)).inner;
            let touch = ui.push_id((owner, &control.path), show_row).inner;
            let setting = Setting { owner, control, from_now: stage.from_now };
            // A game is tuned while it runs.
            if (touch.typed.is_some() || touch.is_held) && !run.is_attached() {
                run.cursor.pause();
            }
            if let Some((toml, field)) = touch.typed {
                if self.typed.as_ref().is_some_and(|earlier| earlier.field != field.id) {
                    self.commit(run);
                }
                let is_new = toml != setting.control.input.to_toml();
                self.typed = is_new.then_some(Typed { setting, toml, field: field.id, rect: field.rect });
                ui.ctx().request_repaint();
            } else if touch.is_held {
                stage.preview =
                    shown.and_then(|(frame, agent)| preview(frame, agent, &setting.control, &input)).map(Arc::new);
                self.held = Some((setting, input));
            } else if let Some(toml) =
                touch.switched.or_else(|| (input != setting.control.input).then(|| input.to_toml()))
            {
                // The arrow keys change a field's number, which replaces what was typed there.
                self.typed.take_if(|typed| {
                    typed.setting.owner == owner && typed.setting.control.path == setting.control.path
                });
                setting.set(run, &toml);
            }
        }
    }
}

impl Setting {
    /// False if the value is refused, or its owner is gone.
    fn set(&self, run: &mut Run, toml: &str) -> bool {
        let (step, path) = (format!("Set {}", self.control.label.to_lowercase()), &self.control.path);
        let thing = match self.owner {
            Owner::Scene => return run.edit(&step, vec![Edit::set(None, path, toml)]),
            Owner::Thing(id) => run.thing(id).cloned(),
            Owner::InGame(_agent) => {
                #[cfg(not(target_family = "wasm"))]
                {
                    let (path, toml) = self.control.written(toml);
                    run.set_in_game(_agent, &path, &toml);
                }
                return true;
            }
        };
        match thing {
            None => {
                run.error = Some(format!("`{path} = {toml}` was not set, since its owner is no longer in the scene."));
                false
            }
            Some(agent) if self.from_now && self.control.is_scriptable => {
                let name = Field::Text(agent.name);
                let (path, toml) = self.control.written(toml);
                run.script(&step, format!("[[script]]\ndo = \"set\"\nagent = {name}\n{path} = {toml}\n"));
                run.error.is_none()
            }
            Some(thing) => run.edit_with(&step, |scene| Some(self.control.edit(scene, thing.item(scene)?, toml))),
        }
    }
}

/// Shows one control. `typed` is what has been typed into it so far.
fn row(ui: &mut Ui, control: &Control, input: &mut Input, typed: Option<&str>) -> Touch {
    let (label, mut touch) = (&*control.label, Touch::default());
    let about = |response: Response| {
        response.on_hover_ui(|ui| _ = ui.label(control.doc.split_whitespace().collect::<Vec<_>>().join(" ")))
    };
    ui.add_space(if control.path.contains('.') { 10.0 } else { 0.0 });
    if let Some(switched_on) = &control.switched_on {
        let (mut is_on, is_alone) = (*input != Input::Off, matches!(input, Input::Off | Input::Table));
        let switch = ui.add(Checkbox::new(&mut is_on, if is_alone { label } else { "" }));
        if about(switch.accessible_name(format!("{label} is on"))).changed() {
            touch.switched = Some(if is_on { switched_on.clone() } else { Input::Off.to_toml() });
        }
        if is_alone {
            return touch;
        }
    }
    match input {
        Input::Bool(is_on) => _ = about(ui.checkbox(is_on, label)),
        Input::Number { value, range, unit, is_whole } => {
            let decimals = if *is_whole { 0 } else { 1 + usize::from(*range.end() <= 20.0) };
            let slider = Slider::new(value, range.clone()).clamping(SliderClamping::Never).show_value(false);
            let slider = about(ui.add(slider.max_decimals(decimals)).accessible_name(label));
            let speed = (range.end() - range.start()) / DRAG_LENGTH;
            let field = DragValue::new(value).speed(speed).max_decimals(decimals).suffix(*unit);
            let (field, text) = number_field(ui, field, unit, format!("{label} value"));
            about(ui.label(label));
            touch.is_held = is_held(&slider) || is_held(&field);
            touch.typed = text.map(|text| (text, field));
        }
        Input::Point(point) => {
            for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
                let mut coordinates = point.to_array().map(|coordinate| coordinate.to_string());
                let field = DragValue::new(&mut point[axis]).speed(COORDINATE_SPEED);
                let (field, text) = number_field(ui, field, "", format!("{label} {name}"));
                touch.is_held |= is_held(&field);
                if let Some(text) = text {
                    coordinates[axis] = text;
                    touch.typed = Some((format!("[{}]", coordinates.join(", ")), field));
                }
            }
            about(ui.label(label));
        }
        Input::Word(word, choices) => {
            let menu = ComboBox::from_label(label).selected_text(&**word).show_ui(ui, |ui| {
                for &choice in *choices {
                    ui.selectable_value(word, choice.to_owned(), choice);
                }
            });
            about(menu.response);
        }
        Input::Toml(toml) => {
            let mut text = typed.unwrap_or(toml).to_owned();
            let field = ui.add(TextEdit::singleline(&mut text).desired_width(130.0));
            let field = field.accessible_name(format!("{label} as text"));
            about(ui.label(label));
            touch.typed = field.changed().then_some((text, field));
        }
        _ => _ = about(ui.strong(label)),
    }
    touch
}

fn is_held(response: &Response) -> bool {
    response.dragged() || response.is_pointer_button_down_on() && !response.has_focus()
}

/// Shows a number with all its digits. Gives the field, and its text as TOML if a key has just changed that.
///
/// Typing does not change the number itself. The scene reads the text later, and says what is wrong with it.
fn number_field(ui: &mut Ui, field: DragValue<'_>, unit: &str, name: String) -> (Response, Option<String>) {
    // egui also reads the text when a field has lost the focus, whether or not anything was typed.
    let (id, typed) = (ui.next_auto_id(), Cell::new(None));
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let field = field.custom_formatter(|number, _| (number as f32).to_string()).custom_parser(|text| {
        let text = text.trim().trim_end_matches(unit.trim()).trim_end();
        typed.set(Some(text.parse::<f64>().map_or_else(|_| text.to_owned(), |number| number.to_string())));
        None
    });
    let response = ui.add(field.update_while_editing(true)).accessible_name(name);
    (response, typed.take().filter(|_| has_focus))
}

/// The frame with the cone and the rings as they would be.
fn preview(frame: &Frame, agent: &AgentFrame, control: &Control, input: &Input) -> Option<Frame> {
    let (mut frame, settings) = (frame.clone(), control.preview(agent.setup.agent(), input)?);
    let setup = Arc::make_mut(&mut frame.agents.iter_mut().find(|other| other.id == agent.id)?.setup);
    setup.suite = hulldown::frame::SuiteSetup::of(&settings.senses).map(Box::new);
    (setup.sight, setup.handling) = (settings.senses.sight, settings.handling);
    Some(frame)
}
