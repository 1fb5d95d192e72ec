//! What the selected agent makes of the latest noises and the nearest clues.

use std::sync::Arc;

use egui::{CollapsingHeader, Label, RichText, Ui};
use hulldown::frame::AgentFrame;
use hulldown::{AgentId, Explainer, Explanation, Flip, Frame, Stimulus, Tint};

use crate::theme::{Theme, section};

/// Only so many noises are explained, and as many clues.
const MOST: usize = 4;

struct Row {
    stimulus: Stimulus,
    explanation: Explanation,
    /// Worked out when the row is first open while the run is paused.
    flips: Option<Vec<Flip>>,
}

#[derive(Default)]
pub(super) struct Stimuli {
    of: Option<(Arc<Frame>, AgentId)>,
    rows: Vec<Row>,
}

impl Stimuli {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        frame: &Arc<Frame>,
        agent: &AgentFrame,
        explainer: &mut Explainer,
        is_paused: bool,
    ) {
        if !self.of.as_ref().is_some_and(|(of, id)| Arc::ptr_eq(of, frame) && *id == agent.id) {
            *self = Self { of: Some((frame.clone(), agent.id)), rows: rows(frame, agent, explainer) };
        }
        if !self.rows.is_empty() {
            section(ui, "NOISES AND CLUES");
        }
        let theme = Theme::of(ui);
        for Row { stimulus, explanation, flips } in &mut self.rows {
            let colour = theme.tint(if explanation.is_perceived { Tint::Good } else { Tint::Neutral });
            let headline = RichText::new(&explanation.headline).size(12.0).color(colour);
            ui.add(Label::new(headline).wrap());
            CollapsingHeader::new("Why").id_salt(format!("{stimulus:?}")).show(ui, |ui| {
                if is_paused && flips.is_none() {
                    *flips = Some(explainer.flips(frame, agent.id, *stimulus));
                }
                for sentence in explanation.reasons.iter().chain(&flips.as_deref().and_then(Flip::sentence)) {
                    ui.add(Label::new(RichText::new(sentence).size(12.0)).wrap());
                }
            });
        }
    }
}

fn rows(frame: &Frame, agent: &AgentFrame, explainer: &mut Explainer) -> Vec<Row> {
    let row =
        |stimulus, explanation: Option<Explanation>| Some(Row { stimulus, explanation: explanation?, flips: None });
    let is_of_another = |&index: &usize| frame.sounds[index].sound.maker != Some(agent.id);
    let sounds =
        (0..frame.sounds.len()).rev().filter(|_| agent.setup.hearing.is_some()).filter(is_of_another).take(MOST);
    let mut rows: Vec<Row> =
        sounds.filter_map(|index| row(Stimulus::Sound(index), explainer.why_sound(frame, agent.id, index))).collect();

    let clues = frame.clues.iter().filter(|_| agent.setup.notice.is_some());
    let mut clues: Vec<_> = clues.map(|clue| (clue.settings.position.distance(agent.centre), clue.id)).collect();
    clues.sort_by(|a, b| a.0.total_cmp(&b.0));
    let nearest = clues.into_iter().take(MOST).map(|(_, clue)| clue);
    rows.extend(nearest.filter_map(|clue| row(Stimulus::Clue(clue), explainer.why_clue(frame, agent.id, clue))));
    rows
}
