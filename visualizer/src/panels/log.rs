//! The list of events.

use egui::{Align2, FontId, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use hulldown::{AgentId, Event};

use super::menu::switch_menu;
use super::{matches, record, search_field};
use crate::journal::{Entry, Journal, involves};
use crate::run::Run;
use crate::theme::Theme;
use crate::viewer::Selection;

const ROW_HEIGHT: f32 = 17.0;
const TIME_WIDTH: f32 = 46.0;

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
    stares: bool,
    threat: bool,
    roles: Detail,
    revision: u64,
}

#[derive(Default)]
pub(crate) struct Log {
    filter: Filter,
    everyone: bool,
    /// The entries that pass `listed_by`, of those before `searched_to`.
    listed: Vec<usize>,
    listed_by: Filter,
    searched_to: usize,
    /// The row that was last brought into view.
    revealed: Option<usize>,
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
    pub(crate) fn show(&mut self, ui: &mut Ui, run: &mut Run, selection: &mut Selection) {
        ui.add_space(5.0);
        ui.horizontal(|ui| {
            search_field(ui, &mut self.filter.search, "Find an event", ui.available_width() - 62.0);
            switch_menu(ui, "Show", |ui| self.switches(ui));
        });
        (self.filter.agent, self.filter.revision) = (selection.agent.filter(|_| !self.everyone), run.journal.revision);
        if self.search(&run.journal) {
            ui.ctx().request_repaint();
        }
        if let Some(number) = selection.entry {
            let panel = egui::Panel::bottom("selected event").show_separator_line(false).frame(egui::Frame::new());
            panel.show(ui, |ui| self.selected(ui, run, number));
        }

        // The cursor's place is kept in view, with a little of the future under it.
        let next = run.journal.entry_from(run.cursor.index() + 1);
        let past = self.listed.partition_point(|&number| number < next);
        let mut list = ScrollArea::both().id_salt("log").auto_shrink(false);
        if self.revealed.replace(past) != Some(past) && (run.cursor.playing || !ui.ui_contains_pointer()) {
            list = list.vertical_scroll_offset(((past as f32 + 1.5) * ROW_HEIGHT - ui.available_height()).max(0.0));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, ROW_HEIGHT, self.listed.len(), |ui, rows| {
            self.listed[rows].iter().for_each(|&number| self.row(ui, number, run, selection));
        });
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
        self.listed.drain(..self.listed.partition_point(|&number| number < all.start));
        let from = self.searched_to.max(all.start);
        self.searched_to = all.end.min(from + SEARCHED_AT_ONCE * if self.filter.search.is_empty() { 100 } else { 1 });
        let admitted = |number: &usize| journal.entry(*number).is_some_and(|entry| self.filter.admits(journal, entry));
        self.listed.extend((from..self.searched_to).filter(admitted));
        self.searched_to < all.end
    }

    fn row(&self, ui: &mut Ui, number: usize, run: &mut Run, selection: &mut Selection) {
        let Some(entry) = run.journal.entry(number) else { return };
        let (words, selected) = (self.filter.words(&run.journal, entry), selection.entry == Some(number));
        let opacity = if entry.frame <= run.cursor.index() { 1.0 } else { 0.45 };
        let (font, ink) = (FontId::proportional(12.0), ui.visuals().text_color().gamma_multiply(opacity));
        let text = ui.painter().layout_no_wrap(words.clone(), font, ink);
        let width = ui.available_width().max(TIME_WIDTH + 12.0 + text.size().x);
        let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, &words));
        let painter = ui.painter();
        if selected || response.hovered() {
            painter.rect_filled(
                rect,
                2.0,
                if selected { ui.visuals().selection.bg_fill } else { ui.visuals().faint_bg_color },
            );
        }
        let time = format!("{:.2}", run.journal.time(entry.frame).unwrap_or_default().as_secs_f64());
        let (at, weak) =
            (rect.left_center() + vec2(TIME_WIDTH, 0.0), ui.visuals().weak_text_color().gamma_multiply(opacity));
        painter.text(at - vec2(6.0, 0.0), Align2::RIGHT_CENTER, time, FontId::monospace(10.5), weak);
        if let Some(lane) = entry.event.agent().and_then(|agent| run.journal.lanes.get(&agent)) {
            painter.circle_filled(at + vec2(2.0, 0.0), 2.5, Theme::of(ui).team(lane.team).gamma_multiply(opacity));
        }
        painter.galley(at + vec2(10.0, -text.size().y / 2.0), text, ink);
        if response.clicked() {
            (selection.agent, selection.other) = (entry.event.agent().or(selection.agent), entry.event.other());
            selection.entry = Some(number);
            run.cursor.pause_at(entry.frame);
        }
    }

    fn selected(&self, ui: &mut Ui, run: &mut Run, number: usize) {
        let Some(record) = run.journal.entry(number).map(|entry| record(&run.journal, entry)) else { return };
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            if ui.button("Make an [[expect]] of it").on_hover_text(record.expectation().trim_end()).clicked() {
                ui.ctx().copy_text(record.expectation());
                if let Some(live) = run.live_mut().filter(|live| !live.expectations.contains(&record)) {
                    live.expectations.push(record.clone());
                }
            }
            if run.live().is_some_and(|live| live.expectations.contains(&record)) {
                ui.weak("Copied, and added for export");
            }
        });
        ui.add_space(4.0);
    }
}
