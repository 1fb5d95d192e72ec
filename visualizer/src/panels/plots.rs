//! The selected agent's numbers over the seconds round the cursor.

use std::collections::BTreeMap;
use std::time::Duration;

use web_time::Instant;

use egui::{RichText, Ui};
use egui_plot::{Line, Plot, VLine};
use hulldown::frame::Sensed;
use hulldown::{AgentId, Frame, Sight};

use crate::cursor::Goal;
use crate::run::Run;
use crate::theme::{Theme, section};

const BEFORE: f64 = 12.0;
const AFTER: f64 = 3.0;
const SAMPLES: usize = 240;
const MOST_LINES: usize = 8;

/// How long one window frame may spend on reading frames to plot.
const BUDGET: Duration = Duration::from_millis(3);

/// Each plot's title, and whether it runs from 0 to 1.
const KINDS: [(&str, bool); 8] = [
    ("Distance", false),
    ("Exposure", true),
    ("Clarity", true),
    ("Light", true),
    ("Awareness", true),
    ("Threat", false),
    ("Scores", true),
    ("Values", false),
];

/// A place in [`KINDS`], the name of a line, and its value.
type Sample = Vec<(usize, String, f64)>;

#[derive(Default)]
pub(super) struct Plots {
    /// The agent and the journal's revision.
    of: Option<(AgentId, u64)>,
    samples: BTreeMap<usize, Sample>,
    /// The names of lines in order of first appearance, which gives each its colour.
    names: Vec<String>,
}

impl Plots {
    pub(super) fn show(&mut self, ui: &mut Ui, run: &mut Run, agent: AgentId) {
        if self.of != Some((agent, run.journal.revision)) {
            *self = Self { of: Some((agent, run.journal.revision)), ..Self::default() };
        }
        let now = run.journal.time(run.cursor.index()).unwrap_or_default().as_secs_f64();
        let start = (now - BEFORE).max(run.extent().0.as_secs_f64());
        let span = start..=start + BEFORE + AFTER;
        if !self.gather(run, agent, &span) {
            ui.ctx().request_repaint();
        }
        let mut shown = false;
        for (kind, (title, is_share)) in KINDS.into_iter().enumerate() {
            let lines = self.lines(kind, run);
            if lines.is_empty() {
                continue;
            }
            shown = true;
            section(ui, &title.to_uppercase());
            let theme = Theme::of(ui);
            let colour = |name: &str| {
                theme.team(Some(self.names.iter().position(|known| known == name).unwrap_or(0) as u8 % 8 + 1))
            };
            ui.horizontal_wrapped(|ui| {
                for name in lines.keys() {
                    ui.label(RichText::new(*name).size(11.5).color(colour(name)))
                        .accessible_name(format!("{title} of {name}"));
                }
            });
            let plot = Plot::new(title).height(84.0).allow_drag(false).allow_zoom(false).allow_scroll(false);
            let plot = plot
                .allow_boxed_zoom(false)
                .allow_axis_zoom_drag(false)
                .show_grid([false, true])
                .y_axis_min_width(26.0);
            let plotted = plot.include_y(0.0).include_y(f64::from(is_share)).show(ui, |plot| {
                plot.set_plot_bounds_x(span.clone());
                for (name, pieces) in &lines {
                    pieces
                        .iter()
                        .for_each(|piece| plot.line(Line::new(*name, piece.clone()).color(colour(name)).width(1.5)));
                }
                plot.vline(VLine::new("now", now).color(theme.ink()));
                plot.pointer_coordinate()
            });
            if let Some(point) =
                plotted.inner.filter(|_| plotted.response.accessible_name(format!("{title} plot")).clicked())
            {
                run.cursor.pause();
                run.cursor.seek(Goal::Time(Duration::try_from_secs_f64(point.x).unwrap_or_default()));
            }
        }
        if !shown {
            ui.weak("There is nothing to plot in these seconds.");
        }
    }

    /// Samples the frames of `span` that it lacks. Gives whether it has them all.
    fn gather(&mut self, run: &mut Run, agent: AgentId, span: &std::ops::RangeInclusive<f64>) -> bool {
        let frame_at =
            |seconds: &f64| run.journal.last_by(Duration::try_from_secs_f64(*seconds).unwrap_or(Duration::MAX));
        let (first, last) = (frame_at(span.start()), frame_at(span.end()));
        // A power of two, so that the same frames are wanted as the span slides.
        let stride = ((last - first) / SAMPLES + 1).next_power_of_two();
        self.samples.retain(|index, _| (first..=last).contains(index) && index % stride == 0);
        let until = Instant::now() + BUDGET;
        for index in (first.next_multiple_of(stride)..=last).step_by(stride) {
            if self.samples.contains_key(&index) {
                continue;
            }
            let sample = run.source.frame(index).ok().flatten().map(|frame| sample(&frame, agent)).unwrap_or_default();
            for (_, name, _) in &sample {
                if self.names.len() < 256 && !self.names.contains(name) {
                    self.names.push(name.clone());
                }
            }
            self.samples.insert(index, sample);
            if Instant::now() >= until {
                return false;
            }
        }
        true
    }

    /// Each line by name, in unbroken pieces.
    fn lines(&self, kind: usize, run: &Run) -> BTreeMap<&str, Vec<Vec<[f64; 2]>>> {
        let (mut lines, mut before) = (BTreeMap::<&str, Vec<Vec<[f64; 2]>>>::new(), None);
        for (&index, sample) in &self.samples {
            let time = run.journal.time(index).unwrap_or_default().as_secs_f64();
            for (_, name, value) in sample.iter().filter(|(its_kind, _, value)| *its_kind == kind && value.abs() < 1e30)
            {
                if lines.len() >= MOST_LINES && !lines.contains_key(&**name) {
                    continue;
                }
                let pieces = lines.entry(name).or_default();
                match pieces.last_mut().filter(|piece| piece.last().map(|point| point[0]) == before) {
                    Some(piece) => piece.push([time, *value]),
                    None => pieces.push(vec![[time, *value]]),
                }
            }
            before = Some(time);
        }
        lines
    }
}

fn sample(frame: &Frame, id: AgentId) -> Sample {
    let (Some(agent), mut sample) = (frame.agent(id), Sample::new()) else { return Sample::new() };
    let hidden_target = agent.target.as_ref().filter(|target| agent.senses(target.agent()).is_none());
    let hidden_target = hidden_target.map(|target| (target.agent(), target.distance(), 0.0));
    let sensed = agent.sensed.iter().map(|it| (it.agent, it.distance, it.exposure));
    for (other, distance, exposure) in hidden_target.into_iter().chain(sensed).take(MOST_LINES * 2) {
        sample.extend([(0, frame.name(other), distance.into()), (1, frame.name(other), exposure.into())]);
    }
    // For plain sight it would repeat the exposure.
    let is_graded = |it: &Sensed| frame.clarity(it) != it.exposure;
    if agent.setup.sight.as_ref().is_some_and(Sight::is_graded)
        || frame.lighting.ambient < 1.0
        || agent.sensed.iter().any(is_graded)
    {
        let sensed = agent.sensed.iter().map(|it| (it.agent, frame.clarity(it)));
        let all = hidden_target.map(|(other, ..)| (other, 0.0)).into_iter().chain(sensed).take(MOST_LINES * 2);
        sample.extend(all.map(|(other, clarity)| (2, frame.name(other), clarity.into())));
    }
    sample.extend(agent.light.map(|light| (3, agent.name().into_owned(), light.into())));
    sample.extend(agent.meters.iter().map(|meter| (4, frame.name(meter.agent()), meter.level().into())));
    sample.extend(agent.stare.iter().map(|stare| (4, "stare".to_owned(), stare.level().into())));
    sample.extend(agent.threat.iter().map(|row| (5, frame.name(row.actor), row.amount)));
    sample.extend(agent.values.iter().map(|(name, value)| (7, name.to_string(), f64::from(*value))));
    for layer in frame.layers_about(id) {
        sample.extend(layer.scores.iter().map(|score| (6, score.label(frame), score.value.into())));
        sample.extend(layer.numbers.iter().map(|(name, value)| (7, name.clone(), f64::from(*value))));
    }
    sample
}
