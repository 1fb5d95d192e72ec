//! Sliders that change the selected agent from the tick under the cursor on.

use std::sync::{Arc, LazyLock};

use egui::{Slider, SliderClamping, Ui};
use hulldown::frame::AgentFrame;
use hulldown::internal::{Declared, Key, Kind, Settable, Setting, Unit, Value};
use hulldown::{Agent, Field, Frame};

use crate::run::Run;
use crate::stage::Stage;

/// A number among an agent's declared settings.
struct Dial {
    /// The table that it is in, unless it is the agent's own.
    table: Option<&'static str>,
    setting: &'static Setting,
}

static DIALS: LazyLock<Vec<Dial>> = LazyLock::new(|| {
    let top = &Agent::table().settings;
    let parts = top.iter().filter_map(|part| Some((part.name, part.kind.table()?)));
    let inner =
        parts.flat_map(|(name, table)| table.settings.iter().map(move |setting| Dial { table: Some(name), setting }));
    let is_number = |dial: &Dial| match &dial.setting.kind {
        Kind::Optional(kind) => matches!(**kind, Kind::Number),
        kind => matches!(kind, Kind::Number),
    };
    inner.chain(top.iter().map(|setting| Dial { table: None, setting })).filter(is_number).collect()
});

impl Dial {
    fn label(&self) -> String {
        let words = format!("{} {}", self.table.unwrap_or_default(), self.setting.name).replace('_', " ");
        let (first, rest) = words.trim().split_at(1);
        self.setting.key.label.map_or_else(|| first.to_uppercase() + rest, str::to_owned)
    }

    /// Where its slider ends, and its unit. A larger value can be typed.
    fn scale(&self) -> (f32, &'static str) {
        let key = &self.setting.key;
        let (usual, unit) = match key.unit {
            Unit::Metres => (200.0, " m"),
            Unit::Seconds => (30.0, " s"),
            Unit::Degrees => (360.0, "°"),
            Unit::None => (10.0, ""),
        };
        (key.slider_end.unwrap_or(if key.high < Key::FINITE { key.high } else { usual }) as f32, unit)
    }

    /// `None` if the agent lacks that part. A limit that is off stands as far out as the agent sees, or at the end.
    fn read(&self, values: &Value, agent: &AgentFrame) -> Option<f32> {
        let value = self.table.map_or(Some(values), |table| values.get(table))?.get(self.setting.name)?;
        let sight_range = agent.setup.sight.filter(|_| self.setting.key.unit == Unit::Metres).map(|sight| sight.range);
        value
            .number()
            .map(|number| number as f32)
            .filter(|number| *number < f32::MAX)
            .or(sight_range)
            .or(Some(self.scale().0))
    }

    fn change(&self, number: f32) -> Value {
        let own = Value::Table(vec![(self.setting.name, Value::Number(number.into()))]);
        self.table.into_iter().fold(own, |own, table| Value::Table(vec![(table, own)]))
    }
}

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
        let values = agent.setup.agent().to_value();
        for (index, dial) in DIALS.iter().enumerate() {
            let Some(old) = dial.read(&values, agent) else { continue };
            let mut value = held.filter(|held| held.0 == index).map_or(old, |held| held.1);
            let (end, unit) = dial.scale();
            let slider = Slider::new(&mut value, dial.setting.key.low as f32..=end).clamping(SliderClamping::Never);
            let slider = slider.max_decimals(if end > 2.0 { 1 } else { 2 }).suffix(unit).update_while_editing(false);
            let about = dial.setting.doc.split_whitespace().collect::<Vec<_>>().join(" ");
            let response = ui.add(slider.text(dial.label())).on_hover_text(about);
            if response.dragged() || response.is_pointer_button_down_on() {
                run.cursor.pause();
                self.held = Some((index, value));
                stage.preview = Some(Arc::new(preview(frame, agent, &dial.change(value))));
            } else if value != old && (response.changed() || held.is_some_and(|held| held.0 == index)) {
                let (name, own) = (Field::from(&*agent.name()), format!("{} = {value}", dial.setting.name));
                let keys = dial.table.into_iter().fold(own, |own, table| format!("{table} = {{ {own} }}"));
                run.edit(&format!("[[script]]\ndo = \"set\"\nagent = {name}\n{keys}\n"));
            }
        }
    }
}

/// The frame with the cone and the rings as they would be.
fn preview(frame: &Frame, agent: &AgentFrame, change: &Value) -> Frame {
    let mut frame = frame.clone();
    for agent in frame.agents.iter_mut().filter(|other| other.id == agent.id) {
        let mut settings = agent.setup.agent();
        settings.set_value(change);
        let setup = Arc::make_mut(&mut agent.setup);
        (setup.sight, setup.clarity) = (settings.senses.sight, settings.senses.clarity);
        setup.handling = settings.handling;
    }
    frame
}
