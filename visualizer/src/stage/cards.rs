//! What floats over the picture: notices, the answer to "why?", and the legend.

use egui::{Align, Align2, Color32, FontId, Layout, Painter, Rect, RichText, Shape, Ui, UiBuilder, vec2};
use hulldown::overlay::{Overlay, Overlays};
use hulldown::{AgentId, Frame, Mark, Tint, Vec3, Verdict};
use hulldown_scenes::AuditReport;

use super::answer::Answer;
use super::labels::Placer;
use super::noticing;
use crate::camera::Lens;
use crate::cursor::Goal;
use crate::run::Run;
use crate::source::Source;
use crate::theme::Theme;

const MARGIN: f32 = 10.0;

fn card(ui: &mut Ui, placer: &mut Placer, contents: impl FnOnce(&mut Ui)) -> Rect {
    let frame = egui::Frame::new().fill(Theme::of(ui).card()).corner_radius(6).inner_margin(vec2(10.0, 7.0));
    let rect = frame.show(ui, |ui| ui.with_layout(Layout::top_down(Align::Min), contents)).response.rect;
    placer.reserve(rect);
    rect
}

/// What the user should know about the source, top right.
pub(super) fn notices(
    ui: &mut Ui,
    rect: Rect,
    run: &mut Run,
    banners: &[String],
    warning: Option<&str>,
    placer: &mut Placer,
) {
    let area = rect.shrink(MARGIN).with_min_x(rect.right() - (rect.width() * 0.5).min(420.0));
    let (ui, theme) = (&mut ui.new_child(UiBuilder::new().id_salt("notices").max_rect(area)), Theme::of(ui));
    if let Some(error) = run.error.clone() {
        card(ui, placer, |ui| {
            ui.label(RichText::new(error).color(theme.tint(Tint::Danger)));
            if ui.small_button("Dismiss").clicked() {
                run.error = None;
            }
        });
    }
    if let Some(name) = run.live().filter(|live| live.trial.is_some()).map(|live| live.trial_name.clone()) {
        card(ui, placer, |ui| {
            ui.label(
                RichText::new(format!("This is a trial, and not your scene: {name}")).color(theme.tint(Tint::Warning)),
            );
            if ui.small_button("Back to the scene").clicked() {
                run.change_draft(|_| Ok(()));
            }
        });
    }
    if let Some((frame, agent)) =
        run.frame.as_ref().zip(run.driven()).filter(|(it, agent)| noticing::is_noticed(it, *agent))
    {
        card(ui, placer, |ui| noticing::show(ui, frame, agent));
    }
    let painter = ui.painter_at(rect);
    let banners = banners.iter().take(4).map(|banner| (banner.clone(), 19.0));
    for (line, size) in
        banners.chain(status(run).into_iter().chain(warning.map(str::to_owned)).map(|line| (line, 13.0)))
    {
        let text = painter.layout(line.clone(), FontId::proportional(size), theme.ink(), area.width() - 24.0).size();
        let place =
            Rect::from_min_size(egui::pos2(area.right() - text.x - 22.0, ui.cursor().top()), text + vec2(22.0, 14.0));
        ui.scope_builder(UiBuilder::new().max_rect(place), |ui| {
            card(ui, placer, |ui| drop(ui.label(RichText::new(line).size(size).color(theme.ink()))));
        });
    }
}

fn status(run: &Run) -> Vec<String> {
    let seconds =
        |frame: Option<usize>| frame.and_then(|frame| run.journal.time(frame)).unwrap_or_default().as_secs_f64();
    let (first, last, mut lines) = (seconds(Some(run.journal.first())), seconds(run.journal.last()), Vec::new());
    if !run.source.gaps().is_empty() {
        lines.push("This recording is damaged. The timeline shows in red where frames are missing.".to_owned());
    }
    match &run.source {
        Source::Stream(_) if run.frame.is_none() => lines.push("Waiting for the first frame".to_owned()),
        Source::File(file) if run.frame.is_none() && file.follow => {
            lines.push(format!("Waiting for {}", file.path.display()))
        }
        Source::File(file) if !file.follow && file.contents().is_some_and(|it| !it.is_complete) => {
            let end = file.contents().map_or(0.0, |it| it.end.as_secs_f64());
            lines.push(format!("This recording was cut short. It is whole up to {end:.2} s."));
        }
        Source::File(file) if file.contents().is_some_and(|it| it.frames == 0) => {
            lines.push("This recording has no frames.".to_owned());
        }
        _ => {}
    }
    if matches!(&run.source, Source::File(file) if file.dropped_events) {
        lines.push("The oldest events were dropped from the log to save memory.".to_owned());
    }
    if run.journal.first() > 0 {
        lines.push(format!(
            "History before {first:.1} s was dropped to stay within {} MB.",
            run.limit.div_ceil(1 << 20)
        ));
    }
    if let Some(Goal::Time(time)) = run.cursor.goal() {
        lines.push(format!("Running to {:.1} s, now at {last:.1} s", time.as_secs_f64()));
    }
    if let Some(agent) = run.driven() {
        let name = run.journal.name(agent);
        let keys = if run.live().is_some_and(|live| live.simulation().is_person(agent)) {
            "W A S D to walk, Shift to run, X to crouch, G to throw a noise at the pointer"
        } else {
            "W A S D to drive, point to aim, click to fire, Q and E for targets"
        };
        lines.push(format!("Driving {name}: {keys}, T to let go"));
    }
    lines.extend(run.notice.clone());
    let stranded = run.live().into_iter().flat_map(|live| live.draft.stranded()).take(3);
    lines.extend(
        stranded.map(|(label, cause)| format!("\"{label}\" is kept, but does not fit the file as it is now: {cause}")),
    );
    let unlisted = run.live().map_or(0, |live| live.draft.stranded().skip(3).count());
    lines.extend((unlisted > 0).then(|| format!("More edits that are kept, but do not fit: {unlisted}")));
    lines
}

/// The pointer's coordinates, bottom right, and how much that place is watched.
pub(super) fn place(ui: &Ui, rect: Rect, point: Vec3, audit: Option<&AuditReport>, placer: &mut Placer) {
    let (painter, theme) = (ui.painter_at(rect), Theme::of(ui));
    let mut text = format!("x {:.1}  y {:.1}  z {:.1}", point.x, point.y + 0.0, point.z);
    if let Some((coverage, spot)) = audit.and_then(|it| Some((&it.coverage, it.coverage.nearest(point)?))) {
        let by =
            spot.by.iter().take(4).map(|&(agent, share)| format!("\n{} {:.0}%", coverage.agents[agent], share * 100.0));
        text += &format!("\nwatched {:.0}% of the time{}", spot.watched * 100.0, by.collect::<String>());
    }
    let galley = painter.layout_no_wrap(text.clone(), FontId::proportional(12.0), theme.ink());
    let card = Align2::RIGHT_BOTTOM
        .anchor_size(rect.right_bottom() - vec2(MARGIN, MARGIN + 28.0), galley.size() + vec2(16.0, 8.0));
    painter.rect_filled(card, 6.0, theme.card());
    painter.galley(card.min + vec2(8.0, 4.0), galley, theme.ink());
    placer.reserve(card);
    ui.interact(card, ui.scope_id().with("place"), egui::Sense::hover())
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &text));
}

/// The colour of a verdict.
pub(crate) fn verdict_colour(verdict: Verdict, theme: Theme) -> Color32 {
    theme.tint(match verdict {
        Verdict::Sensed => Tint::Good,
        Verdict::Blocked => Tint::Danger,
        Verdict::OutOfRange | Verdict::OutsideCone | Verdict::TooFaint => Tint::Warning,
        _ => Tint::Neutral,
    })
}

/// The explanation, in the first corner where it covers neither agent nor what stands between them.
pub(super) fn why(ui: &mut Ui, lens: &Lens, Answer { why, flips, .. }: &Answer, placer: &mut Placer) {
    /// The room that is left round each of those, and for the legend, in points.
    const CLEARANCE: f32 = 24.0;
    let (id, width) = (ui.scope_id().with("why height"), (lens.rect.width() * 0.48).min(380.0) - MARGIN);
    let height: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let points = why.rays.iter().flat_map(|ray| [Some(ray.point), ray.stop.map(|(stop, _)| stop)]).flatten();
    let explained: Vec<_> = points.chain([why.eye]).filter_map(|point| lens.project(point)).collect();
    let room = lens.rect.shrink(MARGIN).with_max_y(lens.rect.bottom() - MARGIN - CLEARANCE);
    let corners = [Align2::LEFT_TOP, Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM, Align2::RIGHT_TOP];
    let places = corners.map(|corner| corner.align_size_within_rect(vec2(width, height.min(room.height())), room));
    let covered = |place: &Rect| explained.iter().filter(|&&point| place.expand(CLEARANCE).contains(point)).count();
    let area = places.into_iter().min_by_key(covered).unwrap_or(room).with_max_y(lens.rect.bottom());
    let (ui, theme) = (&mut ui.new_child(UiBuilder::new().id_salt("why").max_rect(area)), Theme::of(ui));
    let shown = card(ui, placer, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.label(RichText::new(&why.headline).size(14.5).color(verdict_colour(why.verdict, theme)));
        for reason in &why.reasons {
            ui.label(RichText::new(reason).size(12.5).color(theme.ink()));
        }
        if let Some(flips) = flips {
            ui.label(RichText::new(flips).size(12.5).color(theme.tint(Tint::Info)));
        }
    });
    ui.interact(shown, id, egui::Sense::hover())
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Group, true, "The Why card"));
    if (shown.height() - height).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, shown.height()));
        ui.ctx().request_repaint();
    }
}

enum Swatch {
    Dot,
    Solid(f32),
    Dashed(f32),
    Cross,
    Ring,
}

/// A row along the bottom, of only what this frame shows.
pub(super) fn legend(
    ui: &Ui,
    rect: Rect,
    frame: &Frame,
    overlays: &Overlays,
    selected: Option<AgentId>,
    placer: &mut Placer,
) {
    let (painter, theme) = (ui.painter_at(rect), Theme::of(ui));
    let teams: std::collections::BTreeSet<_> = frame.agents.iter().map(|agent| agent.setup.profile.team).collect();
    let team = |team: Option<u8>| {
        (Swatch::Dot, theme.team(team), team.map_or("no team".into(), |team| format!("team {team}")))
    };
    let mut items: Vec<(Swatch, Color32, String)> = teams.into_iter().take(8).map(team).collect();
    let targets = || frame.agents.iter().filter_map(|agent| agent.target.as_ref());
    let setup = selected.and_then(|agent| frame.agent(agent)).map(|agent| &agent.setup);
    let (sight, ink) = (setup.and_then(|setup| setup.sight.as_ref()), theme.faint_ink());
    let keys = [
        (Overlay::Targets, targets().any(|it| it.in_fire_range()), Swatch::Solid(2.5), ink, "target in fire range"),
        (
            Overlay::Targets,
            targets().any(|it| it.last_known().is_none() && !it.in_fire_range()),
            Swatch::Solid(1.0),
            ink,
            "target",
        ),
        (Overlay::Targets, targets().any(|it| it.last_known().is_some()), Swatch::Dashed(4.0), ink, "target hidden"),
        (Overlay::LastKnown, targets().any(|it| it.last_known().is_some()), Swatch::Cross, ink, "last known"),
        (
            Overlay::Ranges,
            sight.is_some_and(|it| it.lose_range.is_some()),
            Swatch::Dashed(6.0),
            theme.team(setup.and_then(|it| it.profile.team)),
            "lose range",
        ),
        (
            Overlay::Ranges,
            setup.is_some_and(|it| it.fire_range().is_some()),
            Swatch::Dashed(2.0),
            theme.tint(Tint::Danger),
            "fire range",
        ),
        (Overlay::Noise, !frame.sounds.is_empty(), Swatch::Solid(1.5), theme.tint(Tint::Warning), "noise"),
        (
            Overlay::Density,
            frame.pieces().any(|it| it.density.is_some()),
            Swatch::Dot,
            theme.tint(Tint::Good),
            "dims sight",
        ),
    ];
    let shown = keys.into_iter().filter(|key| key.1 && overlays.shows(key.0));
    items.extend(shown.map(|(_, _, swatch, colour, words)| (swatch, colour, words.to_owned())));
    for layer in frame.layers.iter().filter(|layer| overlays.shows_layer(layer)) {
        let key = layer.marks.iter().find_map(|mark| match *mark {
            Mark::Path { tint, .. } => Some((Swatch::Solid(1.5), tint)),
            Mark::Ring { tint, .. } => Some((Swatch::Ring, tint)),
            _ => None,
        });
        if let Some((swatch, tint)) = key.filter(|_| items.len() < 24 && items.iter().all(|item| item.2 != layer.name))
        {
            items.push((swatch, if tint == Tint::Team { ink } else { theme.tint(tint) }, layer.name.clone()));
        }
    }

    let (background, start) = (painter.add(Shape::Noop), rect.left_bottom() + vec2(MARGIN + 8.0, -MARGIN - 11.0));
    let (mut at, mut words) = (start, Vec::new());
    for (swatch, colour, text) in items {
        let galley = painter.layout_no_wrap(text.clone(), FontId::proportional(11.5), theme.faint_ink());
        if at.x + galley.size().x + 30.0 > rect.right() {
            break;
        }
        at.x += paint_swatch(&painter, at, &swatch, colour) + 5.0;
        painter.galley(at - vec2(0.0, galley.size().y / 2.0), galley.clone(), ink);
        at.x += galley.size().x + 12.0;
        words.push(text);
    }
    if !words.is_empty() {
        let card = Rect::from_min_max(start - vec2(8.0, 11.0), at + vec2(-4.0, 11.0));
        painter.set(background, Shape::rect_filled(card, 6.0, theme.card()));
        placer.reserve(card);
        ui.interact(card, ui.scope_id().with("legend"), egui::Sense::hover()).widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Label, true, format!("Legend: {}", words.join(", ")))
        });
    }
}

/// Gives its width.
fn paint_swatch(painter: &Painter, left: egui::Pos2, swatch: &Swatch, colour: Color32) -> f32 {
    let line = [left, left + vec2(16.0, 0.0)];
    match *swatch {
        Swatch::Dot => drop(painter.circle_filled(left + vec2(4.0, 0.0), 4.0, colour)),
        Swatch::Ring => drop(painter.circle_stroke(left + vec2(4.0, 0.0), 4.0, (1.3, colour))),
        Swatch::Solid(width) => drop(painter.line_segment(line, (width, colour))),
        Swatch::Dashed(dash) => painter.extend(Shape::dashed_line(&line, (1.5, colour), dash, 2.5)),
        Swatch::Cross => [-4.0, 4.0].into_iter().for_each(|y| {
            painter.line_segment([left + vec2(0.0, y), left + vec2(8.0, -y)], (1.5, colour));
        }),
    }
    if matches!(swatch, Swatch::Dot | Swatch::Cross | Swatch::Ring) { 8.0 } else { 16.0 }
}
