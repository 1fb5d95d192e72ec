//! The timeline: a ruler to scrub along, and under it a lane for each agent, which is also the list of agents.

use std::time::Duration;

use egui::{
    Align2, FontId, Painter, Pos2, Rangef, Rect, Response, Role, ScrollArea, Sense, Shape, Stroke, Ui, WidgetInfo,
    pos2, vec2,
};
use hulldown::{AgentId, Event, Tint};

use super::{matches, record, search_field, transport};
use crate::cursor::Goal;
use crate::journal::{Doing, Journal, Lane, involves, is_notable};
use crate::run::Run;
use crate::selection::Selection;
use crate::theme::Theme;

const NAME_WIDTH: f32 = 132.0;
const LANE_HEIGHT: f32 = 19.0;

#[derive(Default)]
pub(crate) struct Timeline {
    search: String,
    /// The start and the length of what is shown, in seconds, when zoomed in.
    zoomed: Option<(f64, f64)>,
    has_zoomed: bool,
    /// The agent whose lane was last brought into view.
    revealed: Option<AgentId>,
    /// The time of the cursor when it was last brought into view, in seconds.
    followed: Option<f64>,
}

/// Maps between time and the screen.
#[derive(Clone, Copy)]
struct Axis {
    x: Rangef,
    start: f64,
    length: f64,
}

impl Axis {
    fn x_of(self, time: Duration) -> f32 {
        self.x.min + self.x.span() * ((time.as_secs_f64() - self.start) / self.length).clamp(-1.0, 2.0) as f32
    }

    fn time_at(self, x: f32) -> Duration {
        let share = f64::from((x - self.x.min) / self.x.span());
        Duration::try_from_secs_f64((self.start + self.length * share).max(0.0)).unwrap_or_default()
    }

    /// A frame that is not kept counts as the nearest that is.
    fn x_of_frame(self, journal: &Journal, frame: usize) -> f32 {
        let frame = frame.min(journal.last().unwrap_or_default()).max(journal.first());
        self.x_of(journal.time(frame).unwrap_or_default())
    }
}

impl Timeline {
    pub(crate) fn show(&mut self, ui: &mut Ui, run: &mut Run, selection: &mut Selection, team: Option<u8>) {
        ui.add_space(4.0);
        let is_asked = ui.horizontal(|ui| transport::show(ui, run, selection)).inner;
        // Once, when a long scene has been run to its end.
        let is_whole =
            run.live().is_some_and(|live| run.journal.end() > live.finale()) && run.extent().1.as_secs() >= 30;
        if is_asked || is_whole && !std::mem::replace(&mut self.has_zoomed, true) && self.zoomed.is_none() {
            let events = busy_span(run, selection.agent.filter(|_| is_asked));
            let from_start = events
                .map(|(start, length)| (0.0, start + length))
                .filter(|it| it.1 < run.extent().1.as_secs_f64() / 2.0);
            self.zoomed = if is_asked { events.filter(|_| self.zoomed.is_none()) } else { from_start };
        }
        let area = ui.available_rect_before_wrap();
        let x = Rangef::new(area.left() + NAME_WIDTH, (area.right() - 12.0).max(area.left() + NAME_WIDTH + 1.0));
        let axis = self.axis(ui, area, x, run);
        let top =
            ui.horizontal(|ui| search_field(ui, &mut self.search, "Find an agent", NAME_WIDTH - 10.0)).response.rect;
        let ruler =
            ui.interact(Rect::from_x_y_ranges(x, top.y_range()), ui.scope_id().with("ruler"), Sense::click_and_drag());
        let now = run.frame.as_ref().map(|frame| frame.time).unwrap_or_default();
        ruler.widget_info(|| WidgetInfo::slider(true, now.as_secs_f64(), "Timeline"));
        paint_ruler(ui, ruler.rect, axis, run);
        scrub(&ruler, axis, run);

        let wanted = |&(&agent, lane): &(&AgentId, &Lane)| {
            run.journal.is_shown_to(team, Some(agent))
                && (self.search.is_empty() || matches(&describe(lane, run.cursor.index()), &self.search))
        };
        let agents: Vec<AgentId> = run.journal.lanes.iter().filter(wanted).map(|(&agent, _)| agent).collect();
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut list = ScrollArea::vertical().id_salt("lanes").auto_shrink(false);
        if std::mem::replace(&mut self.revealed, selection.agent) != selection.agent
            && !ui.rect_contains_pointer(area)
            && let Some(row) = agents.iter().position(|&agent| Some(agent) == selection.agent)
        {
            list =
                list.vertical_scroll_offset(((row as f32 + 0.5) * LANE_HEIGHT - ui.available_height() / 2.0).max(0.0));
        }
        list.show_rows(ui, LANE_HEIGHT, agents.len(), |ui, rows| {
            agents[rows].iter().for_each(|&agent| lane(ui, agent, axis, run, selection));
        });

        mark_gaps(ui, Rect::from_x_y_ranges(x, area.y_range()), axis, run);
        let (painter, at) = (ui.painter_at(Rect::from_x_y_ranges(x.expand(5.0), area.y_range())), axis.x_of(now));
        let ink = Theme::of(ui).ink();
        painter.vline(at, top.bottom() - 4.0..=area.bottom(), (1.5, ink));
        let head = vec![pos2(at - 5.0, top.bottom() - 7.0), pos2(at + 5.0, top.bottom() - 7.0), pos2(at, top.bottom())];
        painter.add(Shape::convex_polygon(head, ink, Stroke::NONE));
    }

    fn axis(&mut self, ui: &Ui, area: Rect, x: Rangef, run: &Run) -> Axis {
        let (first, last) = run.extent();
        let (first, whole) = (first.as_secs_f64(), last.saturating_sub(first).as_secs_f64().max(0.1));
        let (mut start, mut length) = self.zoomed.unwrap_or((first, whole));
        if let Some(pointer) = ui.pointer_hover_pos().filter(|_| ui.rect_contains_pointer(area)) {
            let (zoom, slide) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta.x));
            let zoomed = (length / f64::from(zoom)).clamp(0.1, whole);
            start +=
                (length - zoomed) * f64::from((pointer.x - x.min) / x.span()) - f64::from(slide / x.span()) * length;
            length = zoomed;
        }
        let now = run.frame.as_ref().map_or(first, |frame| frame.time.as_secs_f64());
        // A cursor that rests stays where it is, also if a zoom leaves it out of sight.
        let has_moved = run.cursor.goal().is_none() && self.followed.replace(now) != Some(now);
        if has_moved && !(start..=start + length).contains(&now) && !ui.input(|input| input.pointer.any_down()) {
            start = now - length * 0.2;
        }
        let length = length.min(whole);
        let start = start.min(first + whole - length).max(first);
        self.zoomed = (length < whole).then_some((start, length));
        Axis { x, start, length }
    }
}

/// The start and the length of the seconds in which anything happens, to anyone or to one agent.
fn busy_span(run: &Run, agent: Option<AgentId>) -> Option<(f64, f64)> {
    let entries = run.journal.entry_numbers().filter_map(|number| run.journal.entry(number));
    let notable = entries
        .filter(|it| it.frame > 0 && is_notable(&it.event) && agent.is_none_or(|agent| involves(&it.event, agent)));
    let mut times = notable.filter_map(|entry| Some(run.journal.time(entry.frame)?.as_secs_f64()));
    let first = times.next()?;
    let last = times.next_back().unwrap_or(first);
    let margin = ((last - first) * 0.1).max(1.0);
    Some(((first - margin).max(0.0), last - first + 2.0 * margin))
}

/// What a search looks in: the name, the team, and the state at the cursor.
fn describe(lane: &Lane, frame: usize) -> String {
    let doing = lane.spans.iter().rfind(|span| span.0 <= frame).map(|span| word(&span.1)).unwrap_or_default();
    format!("{} {} {doing}", lane.name, lane.team.map(|team| format!("team{team}")).unwrap_or_default())
}

fn word(doing: &Doing) -> &str {
    match doing {
        Doing::State(state) => state,
        Doing::Down(life) => life.as_str(),
        Doing::Nothing | Doing::Gone => "",
    }
}

fn scrub(response: &Response, axis: Axis, run: &mut Run) {
    if let Some(pointer) = response.interact_pointer_pos() {
        run.cursor.pause();
        run.cursor.seek(Goal::Time(axis.time_at(axis.x.clamp(pointer.x))));
    }
}

/// Covers the times of which a damaged recording has no frames.
fn mark_gaps(ui: &Ui, area: Rect, axis: Axis, run: &Run) {
    let (painter, danger) = (ui.painter_at(area), Theme::of(ui).tint(Tint::Danger));
    for &gap in run.source.gaps().iter().filter(|&&gap| gap <= run.journal.end()) {
        let [before, after] = [gap.checked_sub(1), Some(gap)].map(|frame| run.journal.time(frame?));
        let [from, to] = [before.or(after), after.or(before)].map(Option::unwrap_or_default);
        let rect = Rect::from_x_y_ranges(axis.x_of(from) - 2.0..=axis.x_of(to) + 2.0, area.y_range());
        painter.rect_filled(rect, 0.0, ui.visuals().panel_fill.lerp_to_gamma(danger, 0.45));
        let words =
            format!("Damaged: frames are missing from {:.2} s to {:.2} s", from.as_secs_f64(), to.as_secs_f64());
        let response = ui.interact(rect, ui.scope_id().with(("gap", gap)), Sense::hover()).on_hover_text(&words);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &words));
    }
}

fn paint_ruler(ui: &Ui, rect: Rect, axis: Axis, run: &Run) {
    let (painter, weak) = (ui.painter_at(rect.expand2(vec2(1.0, 0.0))), ui.visuals().weak_text_color());
    painter.rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
    painter.rect_filled(rect.with_max_x(axis.x_of_frame(&run.journal, usize::MAX)), 3.0, ui.visuals().faint_bg_color);
    let least = axis.length * 70.0 / f64::from(axis.x.span());
    let decade = 10f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0].into_iter().map(|it| it * decade).find(|&step| step >= least).unwrap_or(10.0 * decade);
    let decimals = (-step.log10()).ceil().max(0.0) as usize;
    for count in 0..=(axis.length / step) as u32 {
        let seconds = ((axis.start / step).ceil() + f64::from(count)) * step;
        let x = axis.x_of(Duration::try_from_secs_f64(seconds).unwrap_or_default());
        painter.vline(x, rect.bottom() - 5.0..=rect.bottom(), (1.0, weak));
        if x + 34.0 < rect.right() {
            let text = format!("{seconds:.decimals$} s");
            painter.text(
                pos2(x + 4.0, rect.center().y - 1.0),
                Align2::LEFT_CENTER,
                text,
                FontId::proportional(10.5),
                weak,
            );
        }
    }
}

fn lane(ui: &mut Ui, agent: AgentId, axis: Axis, run: &mut Run, selection: &mut Selection) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), LANE_HEIGHT), Sense::hover());
    let Some(lane) = run.journal.lanes.get(&agent) else { return };
    let (theme, selected, id) = (Theme::of(ui), selection.agent == Some(agent), ui.scope_id().with(agent));
    let name = ui.interact(row.with_max_x(axis.x.min - 4.0), id.with("name"), Sense::click());
    name.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, &*lane.name));
    let painter = ui.painter_at(name.rect);
    if selected || name.hovered() || selection.other == Some(agent) {
        let fill = if selected { ui.visuals().selection.bg_fill } else { ui.visuals().widgets.inactive.weak_bg_fill };
        painter.rect_filled(name.rect.shrink2(vec2(0.0, 1.0)), 3.0, fill);
    }
    painter.circle_filled(row.left_center() + vec2(8.0, 0.0), 3.5, theme.team(lane.team));
    let font = FontId::proportional(12.5);
    painter.text(
        row.left_center() + vec2(17.0, 0.0),
        Align2::LEFT_CENTER,
        &*lane.name,
        font,
        ui.visuals().text_color(),
    );

    let track = ui.interact(Rect::from_x_y_ranges(axis.x, row.y_range()), id.with("track"), Sense::click_and_drag());
    let painter = ui.painter_at(track.rect);
    let marks = marks(lane, &run.journal, axis);
    let states = paint_spans(&painter, ui, track.rect.shrink2(vec2(0.0, 1.5)), lane, &run.journal, axis);
    track.widget_info(|| {
        WidgetInfo::labeled(Role::Image, true, format!("Lane of {}: {}", lane.name, states.join(", ")))
    });
    for &(x, number) in &marks {
        let Some(entry) = run.journal.entry(number) else { continue };
        paint_mark(&painter, pos2(x, row.center().y), &entry.event, selection.entry == Some(number), theme);
    }
    let distance = |x: f32| track.hover_pos().map_or(f32::MAX, |pointer| (pointer.x - x).abs());
    let nearest =
        marks.iter().filter(|mark| distance(mark.0) < 4.0).min_by(|a, b| distance(a.0).total_cmp(&distance(b.0)));
    let nearest =
        nearest.filter(|_| !track.dragged()).and_then(|&(_, number)| Some((number, run.journal.entry(number)?)));
    if let Some((number, entry)) = nearest {
        track.clone().on_hover_text_at_pointer(record(&run.journal, entry).to_string());
        if track.clicked() {
            selection.select_entry(number, &entry.event);
            run.cursor.pause_at(entry.frame);
        }
    } else {
        scrub(&track, axis, run);
    }

    selection.pointed = name.hovered().then_some(agent).or(selection.pointed);
    if name.secondary_clicked() || name.clicked() && ui.input(|input| input.modifiers.shift) {
        selection.other = Some(agent);
    } else if name.clicked() {
        selection.select(Some(agent));
    }
}

/// Gives the words of those that are wide enough to see.
fn paint_spans<'a>(
    painter: &Painter,
    ui: &Ui,
    rect: Rect,
    lane: &'a Lane,
    journal: &Journal,
    axis: Axis,
) -> Vec<&'a str> {
    let (theme, mut painted_to, mut words) = (Theme::of(ui), rect.left(), Vec::new());
    let ends = lane.spans.iter().skip(1).map(|span| span.0).chain([usize::MAX]);
    for ((start, doing), end) in lane.spans.iter().zip(ends) {
        let (left, right) =
            (axis.x_of_frame(journal, *start).max(painted_to), axis.x_of_frame(journal, end).min(rect.right()));
        // Those thinner than a point are passed over, so a long run costs no more to draw than a short one.
        if right - painted_to < 1.0 || left > right {
            continue;
        }
        painted_to = right;
        let span = Rect::from_x_y_ranges(left..=right, rect.y_range());
        let (shape, fill) = match doing {
            Doing::State(state) => (span, theme.state(journal.state_number(state))),
            Doing::Nothing => (span, ui.visuals().widgets.inactive.weak_bg_fill),
            Doing::Down(_) => (span, ui.visuals().extreme_bg_color),
            Doing::Gone => continue,
        };
        painter.rect_filled(shape, 0.0, fill);
        words.extend(Some(word(doing)).filter(|word| !word.is_empty()));
        let ink = if matches!(doing, Doing::State(_)) { theme.ink() } else { ui.visuals().weak_text_color() };
        let text = (span.width() > 24.0)
            .then(|| painter.layout_no_wrap(word(doing).to_owned(), FontId::proportional(10.5), ink));
        if let Some(text) = text.filter(|text| text.size().x + 8.0 < span.width()) {
            painter.galley(pos2(left + 6.0, span.top() - 0.5), text, ink);
        }
    }
    words
}

/// The place and the entry of each mark: of those that fall on one spot, the weightiest.
fn marks(lane: &Lane, journal: &Journal, axis: Axis) -> Vec<(f32, usize)> {
    let from = journal.entry_from(journal.first_from(axis.time_at(axis.x.min)));
    let mut marks: Vec<(f32, usize, u8)> = Vec::new();
    for &number in lane.entries.range(lane.entries.partition_point(|&number| number < from)..) {
        let Some(entry) = journal.entry(number).filter(|entry| is_notable(&entry.event)) else { continue };
        let mark = (axis.x_of_frame(journal, entry.frame), number, weight(&entry.event));
        match marks.last_mut() {
            _ if mark.0 > axis.x.max => break,
            Some(last) if mark.0 - last.0 < 3.0 => *last = if mark.2 > last.2 { mark } else { *last },
            _ => marks.push(mark),
        }
    }
    marks.into_iter().map(|(x, number, _)| (x, number)).collect()
}

fn weight(event: &Event) -> u8 {
    match event {
        Event::Died { .. } => 4,
        Event::Hit { .. } => 3,
        Event::TargetFound { .. } | Event::TargetLost { .. } => 2,
        Event::Fired { .. } => 1,
        _ => 0,
    }
}

/// Marks sit along the foot of a lane, clear of the state's name.
fn paint_mark(painter: &Painter, at: Pos2, event: &Event, selected: bool, theme: Theme) {
    let (foot, ink) = (at + vec2(0.0, 8.0), theme.ink());
    let triangle = |tip: f32, base: f32, colour| {
        let corners = vec![foot + vec2(0.0, tip), foot + vec2(3.5, base), foot + vec2(-3.5, base)];
        painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    };
    match event {
        Event::Died { .. } => drop(painter.vline(at.x, at.y - 8.0..=foot.y, (2.5, theme.tint(Tint::Danger)))),
        Event::Hit { .. } => drop(painter.circle(foot - vec2(0.0, 2.5), 2.6, theme.tint(Tint::Danger), (0.7, ink))),
        Event::TargetFound { .. } => triangle(-6.0, 0.0, ink),
        Event::TargetLost { .. } => triangle(0.0, -6.0, theme.tint(Tint::Warning)),
        Event::Fired { .. } => drop(painter.vline(at.x, foot.y - 5.0..=foot.y, (2.0, theme.tint(Tint::Warning)))),
        _ => drop(painter.vline(at.x, foot.y - 3.5..=foot.y, (1.0, ink.gamma_multiply(0.7)))),
    }
    if selected {
        painter.circle_stroke(foot - vec2(0.0, 4.0), 5.0, (1.2, ink));
    }
}
