//! Sliders that change the selected agent from the tick under the cursor on.

use std::sync::Arc;
use std::time::Duration;

use egui::{Slider, SliderClamping, Ui};
use hulldown::Frame;
use hulldown::frame::{AgentFrame, Setup};
use hulldown_scenes::Field;

use crate::run::Run;
use crate::stage::Stage;

struct Setting {
    label: &'static str,
    /// Its table and key in a scene file.
    key: (&'static str, &'static str),
    unit: &'static str,
    /// The slider's end. A larger value can be typed.
    most: f32,
    /// `None` if the agent lacks that part.
    read: fn(&Setup) -> Option<f32>,
}

fn seconds(time: Duration) -> Option<f32> {
    Some(time.as_secs_f32())
}

#[rustfmt::skip]
const SETTINGS: [Setting; 9] = [
    Setting { label: "Sight range", key: ("sight", "range"), unit: " m", most: 200.0,
        read: |it| Some(it.sight?.range) },
    Setting { label: "Lose range", key: ("sight", "lose_range"), unit: " m", most: 200.0,
        read: |it| it.sight.map(|sight| sight.lose_range.unwrap_or(sight.range)) },
    Setting { label: "Field of view", key: ("sight", "fov"), unit: "°", most: 360.0,
        read: |it| Some(it.sight?.fov_degrees) },
    Setting { label: "Hearing range", key: ("hearing", "range"), unit: " m", most: 200.0,
        read: |it| Some(it.hearing?.range) },
    Setting { label: "Fire range", key: ("target", "fire_range"), unit: " m", most: 200.0,
        read: |it| it.handling.target.as_ref().and(it.fire_range().or(it.sight.map(|sight| sight.range))) },
    Setting { label: "Internal lose timer", key: ("target", "lose_internal"), unit: " s", most: 30.0,
        read: |it| seconds(it.handling.target.as_ref()?.lose_internal) },
    Setting { label: "External lose timer", key: ("target", "lose_external"), unit: " s", most: 60.0,
        read: |it| seconds(it.handling.target.as_ref()?.lose_external) },
    Setting { label: "Detect time", key: ("awareness", "detect_time"), unit: " s", most: 10.0,
        read: |it| seconds(it.handling.awareness.as_ref()?.detect_time) },
    Setting { label: "Stare time", key: ("stare", "time"), unit: " s", most: 10.0,
        read: |it| seconds(it.handling.stare.as_ref()?.time) },
];

#[derive(Default)]
pub(super) struct Change {
    /// The slider in the hand, and its value. The scene changes when it is let go.
    held: Option<(usize, f32)>,
}

impl Change {
    pub(super) fn show(&mut self, ui: &mut Ui, run: &mut Run, stage: &mut Stage, frame: &Frame, agent: &AgentFrame) {
        ui.add_space(4.0);
        if run.live().is_none() {
            ui.weak("Only a scene can be changed. These frames have already happened.");
            return;
        }
        ui.weak("A change counts from this tick, and what came after runs again. To move an agent or a wall, hold Ctrl and drag it.");
        ui.add_space(4.0);
        let held = self.held.take();
        for (index, setting) in SETTINGS.iter().enumerate() {
            let Some(old) = (setting.read)(&agent.setup) else { continue };
            let mut value = held.filter(|held| held.0 == index).map_or(old, |held| held.1);
            let slider = Slider::new(&mut value, 0.0..=setting.most).clamping(SliderClamping::Never).max_decimals(1);
            let response = ui.add(slider.suffix(setting.unit).update_while_editing(false).text(setting.label));
            if response.dragged() || response.is_pointer_button_down_on() {
                run.cursor.pause();
                self.held = Some((index, value));
                stage.preview = Some(Arc::new(preview(frame, agent, setting, value)));
            } else if value != old && (response.changed() || held.is_some_and(|held| held.0 == index)) {
                let (name, (table, key)) = (Field::from(&*agent.name()), setting.key);
                run.edit(&format!("[[script]]\ndo = \"set\"\nagent = {name}\n{table} = {{ {key} = {value} }}\n"));
            }
        }
    }
}

/// The frame with the cone and the rings as they would be.
fn preview(frame: &Frame, agent: &AgentFrame, setting: &Setting, value: f32) -> Frame {
    let mut frame = frame.clone();
    for agent in frame.agents.iter_mut().filter(|other| other.id == agent.id) {
        let setup = Arc::make_mut(&mut agent.setup);
        match (setting.key, &mut setup.sight, &mut setup.handling.target) {
            (("sight", "range"), Some(sight), _) => sight.range = value,
            (("sight", "lose_range"), Some(sight), _) => sight.lose_range = Some(value),
            (("sight", "fov"), Some(sight), _) => sight.fov_degrees = value,
            (("target", "fire_range"), _, Some(target)) => target.fire_range = Some(value),
            _ => {}
        }
    }
    frame
}
