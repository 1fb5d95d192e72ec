//! The selected agent's numbers over the seconds round the cursor.

use std::collections::BTreeMap;
use std::time::Duration;

use web_time::Instant;

use egui::{Align2, FontId, RichText, Ui};
use egui_plot::{HLine, Line, Plot, VLine};
use hulldown::frame::Sensed;
use hulldown::{AgentId, Explainer, Frame, Sight};

use crate::cursor::Goal;
use crate::run::Run;
use crate::theme::{Theme, section};

const BEFORE: f64 = 12.0;
const AFTER: f64 = 3.0;
const SAMPLES: usize = 240;
const MOST_LINES: usize = 8;
/// The room for the scale, in points.
const SCALE_WIDTH: f32 = 40.0;
/// The part of the range that is left free above and below it.
const HEADROOM: f64 = 0.1;

/// How long one window frame may spend on reading frames to plot.
const BUDGET: Duration = Duration::from_millis(6);

/// Each plot's title, its unit, and whether it runs from 0 to 1.
const KINDS: [(&str, &str, bool); 8] = [
    ("Distance", " m", false),
    ("Exposure", "", true),
    ("Clarity", "", true),
    ("Light", "", true),
    ("Awareness", "", true),
    ("Threat", "", false),
    ("Scores", "", true),
    ("Values", "", false),
];

/// A place in [`KINDS`], the name of a line, and its value.
type Sample = Vec<(usize, String, f64)>;
/// Each line by name, in unbroken pieces.
type Lines<'a> = BTreeMap<&'a str, Vec<Vec<[f64; 2]>>>;

#[derive(Default)]
pub(super) struct Plots {
    /// The agent and the journal's revision.
    of: Option<(AgentId, u64)>,
    samples: BTreeMap<usize, Sample>,
    /// The names of lines in order of first appearance, which gives each its colour.
    names: Vec<String>,
    /// The frame under the pointer.
    pointed: Option<usize>,
    /// The frame whose values the legends give, and its sample.
    reading: Option<(usize, Sample)>,
}

impl Plots {
    pub(super) fn show(&mut self, ui: &mut Ui, run: &mut Run, agent: AgentId, explainer: &mut Explainer) {
        if self.of != Some((agent, run.journal.revision)) {
            *self = Self { of: Some((agent, run.journal.revision)), ..Self::default() };
        }
        let now = run.journal.time(run.cursor.index()).unwrap_or_default().as_secs_f64();
        let start = (now - BEFORE).max(run.extent().0.as_secs_f64());
        let span = start..=start + BEFORE + AFTER;
        let pointed = self.pointed.take();
        let read = pointed.unwrap_or(run.cursor.index());
        if self.reading.as_ref().is_none_or(|(frame, _)| *frame != read) {
            self.reading = Some((read, sample_of(run, read, agent, explainer)));
        }
        if !self.gather(run, agent, &span, explainer) {
            ui.ctx().request_repaint();
        }
        let read_time = run.journal.time(read).unwrap_or_default().as_secs_f64();
        let kinds: Vec<_> =
            (0..KINDS.len()).map(|kind| (kind, self.lines(kind, run))).filter(|it| !it.1.is_empty()).collect();
        if kinds.is_empty() {
            ui.weak("There is nothing to plot in these seconds.");
            return;
        }
        ui.weak(format!("Values at {read_time:.2} s"));
        let mut under_pointer = None;
        for (kind, lines) in &kinds {
            section(ui, &KINDS[*kind].0.to_uppercase());
            self.legend(ui, *kind, lines);
            let (time, response) = self.plot(ui, *kind, lines, &span, [now, read_time]);
            let time =
                time.filter(|_| response.hovered()).map(|time| Duration::try_from_secs_f64(time).unwrap_or_default());
            under_pointer = under_pointer.or(time.map(|time| run.journal.last_by(time)));
            if let Some(time) = time.filter(|_| response.clicked()) {
                run.cursor.pause();
                run.cursor.seek(Goal::Time(time));
            }
        }
        self.pointed = under_pointer;
        if under_pointer != pointed {
            ui.ctx().request_repaint();
        }
    }

    fn colour(&self, name: &str, theme: Theme) -> egui::Color32 {
        theme.team(Some(self.names.iter().position(|known| known == name).unwrap_or(0) as u8 % 8 + 1))
    }

    /// The name of each line, with its value under the pointer, or else at the cursor.
    fn legend(&self, ui: &mut Ui, kind: usize, lines: &Lines<'_>) {
        let ((title, unit, _), theme) = (KINDS[kind], Theme::of(ui));
        ui.horizontal_wrapped(|ui| {
            for name in lines.keys() {
                let mut read = self.reading.iter().flat_map(|(_, sample)| sample);
                let value = read
                    .find(|it| it.0 == kind && it.1 == *name)
                    .map_or("none".to_owned(), |it| format!("{:.2}{unit}", it.2));
                let text = RichText::new(format!("{name} {value}")).size(11.5).color(self.colour(name, theme));
                ui.add(egui::Label::new(text).extend()).accessible_name(format!("{title} of {name}: {value}"));
            }
        });
    }

    /// Gives the time under the pointer. `marked` is the time of the cursor, and that of the values.
    fn plot(
        &self,
        ui: &mut Ui,
        kind: usize,
        lines: &Lines<'_>,
        span: &std::ops::RangeInclusive<f64>,
        marked: [f64; 2],
    ) -> (Option<f64>, egui::Response) {
        let ((title, unit, is_share), theme) = (KINDS[kind], Theme::of(ui));
        let values = || lines.values().flatten().flatten().map(|point| point[1]);
        let low = -rounded_up(-values().fold(0.0, f64::min));
        let high =
            Some(rounded_up(values().fold(f64::from(is_share), f64::max))).filter(|&high| high > low).unwrap_or(1.0);
        let (scale, room) = ([low, low.midpoint(high), high], (high - low) * HEADROOM);
        let plot = Plot::new(title).height(92.0).allow_drag(false).allow_zoom(false).allow_scroll(false);
        let plot = plot.allow_boxed_zoom(false).allow_axis_zoom_drag(false).show_grid(false);
        let plot = plot.show_axes([true, false]).show_x(false).show_y(false);
        let plotted = ui.horizontal(|ui| {
            ui.add_space(SCALE_WIDTH);
            plot.show(ui, |plot| {
                plot.set_plot_bounds_x(span.clone());
                plot.set_plot_bounds_y(low - room..=high + room);
                for level in scale {
                    plot.hline(HLine::new("", level).color(theme.faint_ink().gamma_multiply(0.35)));
                }
                for (name, piece) in
                    lines.iter().flat_map(|(name, pieces)| pieces.iter().map(move |piece| (name, piece)))
                {
                    plot.line(Line::new(*name, piece.clone()).color(self.colour(name, theme)).width(1.5));
                }
                plot.vline(VLine::new("", marked[1]).color(theme.faint_ink()));
                plot.vline(VLine::new("now", marked[0]).color(theme.ink()));
                plot.pointer_coordinate().map(|point| point.x)
            })
        });
        let plotted = plotted.inner;
        for level in scale {
            let at = egui::pos2(plotted.response.rect.left() - 4.0, plotted.transform.position_from_point_y(level));
            let words = format!("{}{unit}", level as f32 + 0.0);
            ui.painter().text(at, Align2::RIGHT_CENTER, words, FontId::proportional(11.0), theme.ink());
        }
        let name = format!("{title} plot, from {} to {}{unit}", low as f32 + 0.0, high as f32);
        (plotted.inner, plotted.response.accessible_name(name))
    }

    /// Samples the frames of `span` that it lacks. Gives whether it has them all.
    fn gather(
        &mut self,
        run: &mut Run,
        agent: AgentId,
        span: &std::ops::RangeInclusive<f64>,
        explainer: &mut Explainer,
    ) -> bool {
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
            let sample = sample_of(run, index, agent, explainer);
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

    fn lines(&self, kind: usize, run: &Run) -> Lines<'_> {
        let (mut lines, mut before) = (Lines::new(), None);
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

/// The next round number up: 1, 2, 4, 6 or 8 times a power of ten, each of which has a round half.
fn rounded_up(value: f64) -> f64 {
    if value <= 0.0 {
        return 0.0;
    }
    let decade = 10_f64.powf(value.log10().floor());
    [1.0, 2.0, 4.0, 6.0, 8.0].into_iter().map(|it| it * decade).find(|&it| it >= value).unwrap_or(10.0 * decade)
}

fn sample_of(run: &mut Run, index: usize, agent: AgentId, explainer: &mut Explainer) -> Sample {
    run.source.frame(index).ok().flatten().map(|frame| sample(&frame, agent, explainer)).unwrap_or_default()
}

/// What it says of sight comes from the explainer, as on the Why tab. A list may be older than the tick.
fn sample(frame: &Frame, id: AgentId, explainer: &mut Explainer) -> Sample {
    let (Some(agent), mut sample) = (frame.agent(id), Sample::new()) else { return Sample::new() };
    let hidden_target = agent.target.as_ref().filter(|target| agent.senses(target.agent()).is_none());
    let others = hidden_target.map(|target| target.agent()).into_iter().chain(agent.sensed.iter().map(|it| it.agent));
    let answers = explainer.why_each(frame, id, &Vec::from_iter(others.take(MOST_LINES)));
    for why in &answers {
        sample
            .extend([(0, frame.name(why.other), why.distance.into()), (1, frame.name(why.other), why.exposure.into())]);
    }
    if let Some(target) = hidden_target.filter(|target| target.is_located()) {
        sample.push((0, format!("{} (last known)", frame.name(target.agent())), target.distance().into()));
    }
    // For plain sight it would repeat the exposure.
    let is_graded = |it: &Sensed| frame.clarity(it) != it.exposure;
    if agent.setup.sight.as_ref().is_some_and(Sight::is_graded)
        || frame.lighting.ambient < 1.0
        || agent.sensed.iter().any(is_graded)
    {
        sample.extend(answers.iter().map(|why| (2, frame.name(why.other), why.clarity.into())));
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
