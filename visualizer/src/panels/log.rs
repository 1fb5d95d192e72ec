//! The list of events.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use hulldown::{AgentId, Event, Record};
use hulldown_scenes::editing::Edit;

use super::switch_menu;
use super::{matches, record, search_field};
use crate::journal::{Entry, Journal, involves};
use crate::run::Run;
use crate::selection::Selection;
use crate::theme::Theme;

const ROW_HEIGHT: f32 = 17.0;
const TIME_WIDTH: f32 = 44.0;
const TEXT_LEFT: f32 = TIME_WIDTH + 10.0;

/// How many entries one window frame may search; the rest wait for the next.
const SEARCHED_AT_ONCE: usize = 4000;

#[derive(Clone, Copy, Default, PartialEq)]
enum Detail {
    None,
    #[default]
    Brief,
    Full,
}

#[derive(Clone, Default, PartialEq)]
struct Filter {
    search: String,
    agent: Option<AgentId>,
    team: Option<u8>,
    stares: bool,
    threat: bool,
    roles: Detail,
    revision: u64,
    /// The selected entry, if it would not be listed otherwise, as when playing has paused on a hidden kind.
    pinned: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Log {
    filter: Filter,
    everyone: bool,
    /// The entries that pass `listed_by`, of those before `searched_to`. Each has the height of its row, which is
    /// taken for one line until it has been laid out.
    listed: Vec<(usize, f32)>,
    listed_by: Filter,
    searched_to: usize,
    /// How many rows were past and were laid out, and in how much room, when the cursor's place was last brought into view.
    revealed: Option<(usize, usize, egui::Vec2)>,
    /// The height of the whole list when it was last shown.
    height: f32,
    /// The frame that a click on a row has led to. The list then stays under the pointer.
    clicked: Option<usize>,
    /// The event that was last made an expectation, and how many the scene then had.
    expected: Option<(Record, usize)>,
}

impl Filter {
    fn admits(&self, journal: &Journal, entry: &Entry) -> bool {
        let of_its_kind = match entry.event {
            Event::StareLevel { .. } => self.stares,
            Event::ThreatChanged { .. } => self.threat,
            _ => true,
        };
        let found = || matches(&format!("{} {}", self.words(journal, entry), entry.event.name()), &self.search);
        of_its_kind
            && journal.is_shown_to(self.team, entry.event.agent())
            && self.agent.is_none_or(|agent| involves(&entry.event, agent))
            && (self.search.is_empty() || found())
    }

    fn words(&self, journal: &Journal, entry: &Entry) -> String {
        let detail = if matches!(entry.event, Event::RoleChanged { .. }) { self.roles } else { Detail::Full };
        match entry.remark.as_ref().filter(|_| detail != Detail::None) {
            Some(remark) => {
                let remark = remark.full.as_ref().filter(|_| detail == Detail::Full).unwrap_or(&remark.brief);
                format!("{} ({remark})", record(journal, entry))
            }
            None => record(journal, entry).to_string(),
        }
    }
}

impl Log {
    pub(crate) fn show(&mut self, ui: &mut Ui, run: &mut Run, selection: &mut Selection, team: Option<u8>) {
        self.filter.team = team;
        ui.add_space(5.0);
        ui.horizontal(|ui| {
            search_field(ui, &mut self.filter.search, "Find an event", ui.available_width() - 62.0);
            switch_menu(ui, "Show", |ui| self.switches(ui));
        });
        (self.filter.agent, self.filter.revision) = (selection.agent.filter(|_| !self.everyone), run.journal.revision);
        let is_hidden =
            |&number: &usize| run.journal.entry(number).is_some_and(|it| !self.filter.admits(&run.journal, it));
        self.filter.pinned = selection.entry.filter(is_hidden);
        if self.search(&run.journal) {
            ui.ctx().request_repaint();
        }
        if let Some(number) = selection.entry {
            let panel = egui::Panel::bottom("selected event").show_separator_line(false).frame(egui::Frame::new());
            panel.show(ui, |ui| self.selected(ui, run, number));
        }

        // The cursor's place is kept in view, with a little of the future under it.
        let next = run.journal.entry_from(run.cursor.index() + 1);
        let past = self.listed.partition_point(|&(number, _)| number < next);
        let (mut list, room) = (ScrollArea::vertical().id_salt("log").auto_shrink(false), ui.available_size());
        let last = (past + 1).min(self.listed.len());
        let is_clicked = self.clicked == Some(run.cursor.index()) && self.revealed.is_some();
        self.clicked.take_if(|clicked| *clicked != run.cursor.index() && run.cursor.goal().is_none());
        if self.revealed.replace((past, last, room)) != Some((past, last, room)) && !is_clicked {
            for row in last.saturating_sub((room.y / ROW_HEIGHT) as usize + 1)..last {
                self.lay_out(ui, row, room.x, &run.journal);
            }
            // A scroll area that is put past the end that it last had springs back and coasts on, so that waits a frame.
            let bottom = height(&self.listed[..last]);
            list = list.vertical_scroll_offset((bottom.min(self.height) - room.y).max(0.0));
            if bottom > self.height {
                self.revealed = None;
                ui.ctx().request_repaint();
            }
        }
        list.show_viewport(ui, |ui, viewport| {
            let (origin, mut top) = (ui.max_rect().min, 0.0);
            for row in 0..self.listed.len() {
                if top + self.listed[row].1 > viewport.top()
                    && top < viewport.bottom()
                    && let Some(text) = self.lay_out(ui, row, room.x, &run.journal)
                {
                    let rect = Rect::from_min_size(origin + vec2(0.0, top), vec2(room.x, self.listed[row].1));
                    self.clicked = show_row(ui, rect, text, self.listed[row].0, run, selection).or(self.clicked);
                }
                top += self.listed[row].1;
            }
            ui.set_min_height(top);
            self.height = top;
        });
    }

    /// A row's words, wrapped to a width. It notes their height.
    fn lay_out(&mut self, ui: &Ui, row: usize, width: f32, journal: &Journal) -> Option<Arc<Galley>> {
        let words = self.filter.words(journal, journal.entry(self.listed[row].0)?);
        let text =
            ui.painter().layout(words, FontId::proportional(12.0), Color32::PLACEHOLDER, width - TEXT_LEFT - 4.0);
        self.listed[row].1 = (text.size().y + 3.0).round().max(ROW_HEIGHT);
        Some(text)
    }

    fn switches(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.everyone, "Also those of agents not selected");
        ui.checkbox(&mut self.filter.stares, "Each stare's angle, timer and threshold");
        ui.checkbox(&mut self.filter.threat, "Each change to a threat table");
        ui.separator();
        ui.radio_value(&mut self.filter.roles, Detail::None, "No reasons for roles");
        ui.radio_value(&mut self.filter.roles, Detail::Brief, "Reasons for roles in brief");
        ui.radio_value(&mut self.filter.roles, Detail::Full, "Reasons for roles in full");
    }

    /// Brings the list up to date. Gives whether there is more to do.
    fn search(&mut self, journal: &Journal) -> bool {
        if self.listed_by != self.filter {
            (self.listed, self.listed_by, self.searched_to, self.revealed) = (Vec::new(), self.filter.clone(), 0, None);
        }
        let all = journal.entry_numbers();
        self.listed.drain(..self.listed.partition_point(|&(number, _)| number < all.start));
        let from = self.searched_to.max(all.start);
        self.searched_to = all.end.min(from + SEARCHED_AT_ONCE * if self.filter.search.is_empty() { 100 } else { 1 });
        let admitted = |&number: &usize| {
            self.filter.pinned == Some(number)
                || journal.entry(number).is_some_and(|it| self.filter.admits(journal, it))
        };
        self.listed.extend((from..self.searched_to).filter(admitted).map(|number| (number, ROW_HEIGHT)));
        self.searched_to < all.end
    }

    fn selected(&mut self, ui: &mut Ui, run: &mut Run, number: usize) {
        let Some(record) = run.journal.entry(number).map(|entry| record(&run.journal, entry)) else { return };
        let mark = |run: &Run| run.live().map(|live| (record.clone(), live.scene().expectation_count()));
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let is_trial = run.live().is_some_and(|live| live.trial.is_some());
            let button = ui.add_enabled(!is_trial, egui::Button::new("Make an [[expect]] of it"));
            let button = button.on_disabled_hover_text("This event is of a trial, and not of your scene");
            if button.on_hover_text(record.expectation().trim_end()).clicked() {
                ui.ctx().copy_text(record.expectation());
                if self.expected != mark(run)
                    && run.edit("Expect an event", vec![Edit::Append("expect", record.expectation())])
                {
                    self.expected = mark(run);
                }
            }
            if self.expected.is_some() && self.expected == mark(run) {
                ui.weak("Copied, and added to the scene");
            }
        });
        ui.add_space(4.0);
    }
}

fn height(rows: &[(usize, f32)]) -> f32 {
    rows.iter().map(|row| row.1).sum()
}

/// Gives the row's frame if it is clicked.
fn show_row(
    ui: &Ui,
    rect: Rect,
    text: Arc<Galley>,
    number: usize,
    run: &mut Run,
    selection: &mut Selection,
) -> Option<usize> {
    let entry = run.journal.entry(number)?;
    let (selected, visuals, painter) = (selection.entry == Some(number), ui.visuals(), ui.painter());
    let response = ui.interact(rect, ui.scope_id().with(number), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, text.text()));
    if selected || response.hovered() {
        painter.rect_filled(rect, 2.0, if selected { visuals.selection.bg_fill } else { visuals.faint_bg_color });
    }
    let faded = |colour: Color32| colour.gamma_multiply(if entry.frame <= run.cursor.index() { 1.0 } else { 0.45 });
    let time = format!("{:.2}", run.journal.time(entry.frame).unwrap_or_default().as_secs_f64());
    let (at, weak) = (rect.min + vec2(TIME_WIDTH, ROW_HEIGHT / 2.0), faded(visuals.weak_text_color()));
    painter.text(at - vec2(5.0, 0.0), Align2::RIGHT_CENTER, time, FontId::monospace(10.5), weak);
    if let Some(lane) = entry.event.agent().and_then(|agent| run.journal.lanes.get(&agent)) {
        painter.circle_filled(at + vec2(2.0, 0.0), 2.5, faded(Theme::of(ui).team(lane.team)));
    }
    painter.galley(rect.min + vec2(TEXT_LEFT, 1.0), text, faded(visuals.text_color()));
    response.clicked().then(|| {
        selection.select_entry(number, &entry.event);
        run.cursor.pause_at(entry.frame);
        entry.frame
    })
}
