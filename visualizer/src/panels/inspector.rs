//! The side panel: about the selected agent, or with none about the whole frame.

use egui::{RichText, ScrollArea, Ui};

use super::audit::AuditPanel;
use super::brain;
use super::change::Change;
use super::compare::Compare;
use super::facts::{self, Others};
use super::plots::Plots;
use super::stimuli::Stimuli;
use super::turn::Turn;
use crate::Camera;
use crate::run::Run;
use crate::selection::Selection;
use crate::stage::{Stage, take_over};
use crate::theme::Theme;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Why,
    Brain,
    Plots,
    Change,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Inspect,
    Audit,
    Compare,
}

#[derive(Default)]
pub(crate) struct Inspector {
    page: Page,
    audit: AuditPanel,
    compare: Compare,
    tab: Tab,
    others: Others,
    stimuli: Stimuli,
    plots: Plots,
    pub(crate) change: Change,
    pub(crate) turn: Turn,
}

impl Inspector {
    /// Drops what it has worked out from another run.
    pub(crate) fn forget(&mut self) {
        *self = Self { tab: self.tab, ..Self::default() };
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, run: &mut Run, stage: &mut Stage, selection: &mut Selection) {
        ui.add_space(6.0);
        self.audit.advance(ui, run, stage, selection);
        if run.live().is_some() {
            ui.horizontal(|ui| {
                for (page, label) in [(Page::Inspect, "Inspect"), (Page::Audit, "Audit"), (Page::Compare, "Compare")] {
                    ui.selectable_value(&mut self.page, page, label);
                }
            });
            ui.separator();
        }
        let list = |name| ScrollArea::vertical().id_salt(name).auto_shrink(false);
        match (self.page, selection.thing(run).filter(|_| selection.agent.is_none())) {
            (Page::Audit, _) => list("audit").show(ui, |ui| self.audit.show(ui, run, stage, selection)).inner,
            (Page::Compare, _) => list("compare").show(ui, |ui| self.compare.show(ui, run)).inner,
            (Page::Inspect, Some(thing)) => {
                ui.label(RichText::new(&*thing.name).size(17.0)).accessible_name(format!("Selected: {}", thing.name));
                list("object").show(ui, |ui| self.change.show(ui, run, stage, Some(&thing), None));
            }
            (Page::Inspect, None) => self.inspect(ui, run, stage, selection),
        }
    }

    fn inspect(&mut self, ui: &mut Ui, run: &mut Run, stage: &mut Stage, selection: &mut Selection) {
        let Some(frame) = run.frame.clone() else { return };
        let Some(id) = selection.agent else {
            ScrollArea::vertical().id_salt("overview").auto_shrink(false).show(ui, |ui| {
                if run.live().is_some() {
                    self.change.show(ui, run, stage, None, None);
                }
                facts::overview(ui, &frame, run);
            });
            return;
        };
        if let Some(team) = stage.overlays.team().filter(|&team| !run.journal.is_shown_to(Some(team), Some(id))) {
            ui.weak(format!("Team {team} does not know what {} senses or thinks.", run.journal.name(id)));
            return;
        }
        let Some(agent) = frame.agent(id) else {
            ui.weak(format!("{} does not exist at this time.", run.journal.name(id)));
            return;
        };
        ui.horizontal(|ui| {
            ui.label(RichText::new(agent.name()).size(17.0).color(Theme::of(ui).team(agent.setup.profile.team)))
                .accessible_name(format!("Selected: {}", agent.name()));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let driven = run.driven() == Some(id);
                if ui
                    .button(if driven { "Let go" } else { "Take over" })
                    .on_hover_text("Play as this one (T)")
                    .clicked()
                {
                    if driven {
                        run.let_go();
                    } else if take_over(run, Some(id)) {
                        stage.rig.camera = Camera::Follow;
                    }
                }
                let profile = &agent.setup.profile;
                let words =
                    [profile.team.map(|team| format!("team {team}")), agent.setup.brain.as_deref().map(str::to_owned)];
                let words = words.into_iter().flatten().chain((!agent.is_living()).then(|| profile.life.to_string()));
                ui.add(egui::Label::new(RichText::new(words.collect::<Vec<_>>().join(" · ")).weak()).truncate());
            });
        });
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (tab, label) in
                [(Tab::Why, "Why"), (Tab::Brain, "Brain"), (Tab::Plots, "Plots"), (Tab::Change, "Change")]
            {
                ui.selectable_value(&mut self.tab, tab, label);
            }
        });
        ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| match self.tab {
            Tab::Why => {
                facts::agent(ui, &frame, agent);
                self.turn.show(ui, run, agent);
                self.others.show(ui, &frame, agent, &mut stage.explainer, selection);
                self.stimuli.show(ui, &frame, agent, &mut stage.explainer, !run.cursor.playing);
            }
            Tab::Brain => brain::show(ui, &frame, agent, &run.journal),
            Tab::Plots => self.plots.show(ui, run, id, &mut stage.explainer),
            Tab::Change => match run.thing_of(id) {
                None if run.live().is_some() => _ = ui.weak("This agent is not in the scene that is being edited."),
                thing => self.change.show(ui, run, stage, thing.as_ref(), Some((&frame, agent))),
            },
        });
    }
}
