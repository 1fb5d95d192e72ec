//! A target cursor in the user's hands, for an agent that is given its targets by hand, as in a turn-based game.

use egui::{Button, Slider, Ui};
use hulldown::Field;
use hulldown::frame::AgentFrame;
use hulldown::{AgentId, Selector};

use crate::run::Run;
use crate::theme::section;

#[derive(Clone, Copy, PartialEq)]
struct Search {
    reach: f32,
    allies: bool,
}

impl Default for Search {
    fn default() -> Self {
        Self { reach: 8.0, allies: false }
    }
}

#[derive(Default)]
pub(crate) struct Turn {
    search: Search,
    /// What the last cursor was opened with. One that is open is opened afresh when this has changed.
    opened_with: Search,
    /// The agent that found nobody in reach, and the number of that frame.
    found_nobody: Option<(AgentId, usize)>,
}

impl Turn {
    pub(super) fn show(&mut self, ui: &mut Ui, run: &mut Run, agent: &AgentFrame) {
        if !takes_turns(run, agent) {
            return;
        }
        section(ui, "TARGET CURSOR");
        ui.horizontal(|ui| {
            ui.add(Slider::new(&mut self.search.reach, 0.0..=30.0).max_decimals(1).suffix(" m").text("Reach"));
            ui.checkbox(&mut self.search.allies, "Allies");
        });
        ui.horizontal(|ui| {
            for (forward, label, key) in [(false, "Previous target", "Q"), (true, "Next target", "E")] {
                if ui.button(label).on_hover_text(key).clicked() {
                    self.cycle(run, Some(agent.id), forward);
                }
            }
            if ui.add_enabled(agent.marked.is_some(), Button::new("Confirm")).on_hover_text("Enter").clicked() {
                self.confirm(run, Some(agent.id));
            }
        });
        if let Some(marked) = agent.marked {
            ui.label(format!("Marked: {}", run.journal.name(marked)));
        } else if self.found_nobody == Some((agent.id, run.cursor.index())) && self.search == self.opened_with {
            ui.label("Nobody is in reach.");
        }
    }

    /// Opens an agent's cursor, or moves it if it is open.
    pub(crate) fn cycle(&mut self, run: &mut Run, agent: Option<AgentId>, forward: bool) {
        let Some(agent) = agent else { return };
        let is_open = |run: &Run| run.frame.as_ref().and_then(|frame| frame.agent(agent)?.marked).is_some();
        if is_open(run) && self.search == self.opened_with {
            return order(run, agent, if forward { "op = \"next\"" } else { "op = \"previous\"" });
        }
        let filter = if self.search.allies { "\nfilter = [\"living\", \"ally\"]" } else { "" };
        order(run, agent, &format!("op = \"open\"\nreach = {}{filter}", self.search.reach));
        self.opened_with = self.search;
        self.found_nobody = (!is_open(run)).then_some((agent, run.cursor.index()));
    }

    pub(crate) fn confirm(&mut self, run: &mut Run, agent: Option<AgentId>) {
        let marking = agent.and_then(|agent| run.frame.as_ref()?.agent(agent)).filter(|agent| agent.marked.is_some());
        if let Some(agent) = marking.map(|agent| agent.id) {
            order(run, agent, "op = \"confirm\"");
            self.found_nobody = None;
        }
    }
}

fn takes_turns(run: &Run, agent: &AgentFrame) -> bool {
    run.live().is_some() && agent.is_living() && agent.setup.selector == Selector::Manual
}

/// Pauses, and adds a `cursor` command with these keys to the tick that is shown.
fn order(run: &mut Run, agent: AgentId, keys: &str) {
    let Some(frame) = run.frame.clone() else { return };
    if let Some(agent) = frame.agent(agent).filter(|agent| takes_turns(run, agent)) {
        run.cursor.pause();
        run.script(
            "Target cursor",
            format!("[[script]]\ndo = \"cursor\"\nagent = {}\n{keys}\n", Field::from(&*agent.name())),
        );
    }
}
