//! The 3D view.

mod answer;
mod cards;
mod cutaway;
mod drag;
mod drive;
mod labels;
mod level;
pub(crate) mod noticing;
mod plans;
mod pointer;
mod tasking;
mod team;
mod tool;

use std::sync::Arc;

use egui::{Color32, Rect, Role, Sense, Ui, WidgetInfo, pos2};
use hulldown::overlay::{Drawing, Overlays, Tag};
use hulldown::rapier3d::math::{Pose, Vec3};
use hulldown::{AgentId, Explainer, Frame};
use hulldown_scenes::AuditReport;

use answer::Answer;
pub(crate) use cards::verdict_colour;
use cutaway::Cutaway;
pub(crate) use cutaway::{Cut, STOREY, storeys};
use drag::Drag;
pub(crate) use drag::piece_of;
pub(crate) use drive::{cycle_target, take_over, take_over_anyway};
use labels::Placer;
pub(crate) use tasking::Tasking;
use team::TeamView;
pub(crate) use team::team_menu;
pub(crate) use tool::Tool;

use crate::camera::{Camera, Lens, Rig, Subject};
use crate::gpu::{Finish, Picture, Renderer};
use crate::run::Run;
use crate::selection::Selection;
use crate::theme::Theme;

#[derive(Default)]
pub(crate) struct Stage {
    pub(crate) renderer: Option<Renderer>,
    pub(crate) rig: Rig,
    pub(crate) overlays: Overlays,
    pub(crate) only_selected: bool,
    pub(crate) cut: Cut,
    pub(crate) hide_legend: bool,
    pub(crate) tool: Tool,
    /// A change is a command at the tick that is shown, and not a change of the thing's own keys.
    pub(crate) from_now: bool,
    /// The place that was clicked with [`Tool::Pick`], until it is taken.
    pub(crate) picked: Option<Vec3>,
    pub(crate) audit: Option<Arc<AuditReport>>,
    /// The scene has changed since that was made.
    pub(crate) is_audit_outdated: bool,
    /// The floor under the pointer.
    floor: Option<Vec3>,
    cutaway: Cutaway,
    team_view: TeamView,
    /// The camera is to take in the area of interest on the next pass.
    pub(crate) fit: Fit,
    /// Shown in place of the cursor's frame while a slider is held.
    pub(crate) preview: Option<Arc<Frame>>,
    pub(crate) explainer: Explainer,
    answer: Option<Arc<Answer>>,
    drag: Option<Drag>,
    /// The overlays last drawn, and what they were drawn from.
    drawn: Option<(Arc<Frame>, Overlays, Arc<Drawing>)>,
    tags: Vec<(AgentId, Rect)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Fit {
    /// Everywhere that the agents go, as far as is known.
    #[default]
    WholeRun,
    ThisFrame,
    Done,
}

/// The heights that the level spans.
pub(crate) fn heights(frame: &Frame) -> (f32, f32) {
    let bounds = frame.pieces().map(|piece| piece.form.compute_aabb(&piece.pose)).filter(|it| it.extents().y < 1e5);
    bounds.map(|it| (it.mins.y, it.maxs.y)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 10.0))
}

impl Stage {
    /// Fills the rest of `ui`.
    pub(crate) fn show(&mut self, ui: &mut Ui, run: &mut Run, selection: &mut Selection) {
        let (rect, response) =
            ui.allocate_exact_size(ui.available_size().max(egui::Vec2::splat(1.0)), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The picture"));
        let (painter, theme) = (ui.painter_at(rect), Theme::of(ui));
        painter.rect_filled(rect, 0.0, theme.sky());
        let (background, mut placer) = (painter.add(egui::Shape::Noop), Placer::new(rect));
        let Some(frame) = run.frame.clone() else {
            return cards::notices(ui, rect, run, &[], None, &mut placer);
        };
        self.fit_camera(run, &frame, rect);
        let frame = self.team_view.of(&frame, self.overlays.team());
        let (selected, is_inside) = (selection.agent.and_then(|it| frame.agent(it)), self.inside(selection).is_some());
        self.cutaway.update(&frame, self.cut, selected, is_inside);
        let lit = self.interact(ui, &response, run, &frame, selection);
        let dragged = self.drag.as_ref().map(|drag| Arc::new(drag.preview(run.frame.as_ref().unwrap_or(&frame))));
        let whole = dragged.or(self.preview.take()).or_else(|| run.frame.clone()).unwrap_or(frame);
        let frame = self.team_view.of(&whole, self.overlays.team());
        let lens = self.lens(&frame, rect, selection.agent);
        self.answer =
            selection.pair().and_then(|pair| Answer::renewed(self.answer.take(), &whole, pair, &mut self.explainer));
        let answer = self.answer.clone();
        let why = answer.as_ref().map(|answer| &answer.why);
        let drawing = self.drawing(&whole, &lens, selection.agent, theme);

        let (inside, thing) = (self.inside(selection).and_then(|it| frame.agent(it)), selection.thing(run));
        let mut picture = Picture::new(&lens, ui.pixels_per_point(), theme.sky(), self.cutaway.height);
        inside.iter().for_each(|agent| picture.look_as(agent.setup.sight.as_ref().map(|sight| sight.range)));
        let lit = lit.or_else(|| Some(drag::piece_of(thing.as_ref()?, &frame)?.id));
        level::draw_level(&mut picture, &frame, &self.cutaway, why, lit, theme);
        level::draw_agents(&mut picture, &frame, &lens, why, inside, theme);
        if inside.is_none() && self.overlays.team().is_none() {
            self.audit.iter().for_each(|report| plans::draw_audit(&mut picture, report, self.cutaway.height, theme));
            let things = run.live().map_or(&[][..], |live| live.draft.things());
            plans::draw_things(&mut picture, &frame, things, thing.as_ref(), selection.point, theme);
        }
        let hand = self.drag.as_ref().map(Drag::position).or(self.floor.filter(|_| self.tool.wants_floor()));
        hand.into_iter().for_each(|at| plans::draw_cross(&mut picture, at, theme));
        draw_overlays(&mut picture, &drawing, inside.is_none());
        why.iter().for_each(|why| level::draw_rays(&mut picture, why, theme));
        if let Some(renderer) = &mut self.renderer {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.set(background, egui::Shape::image(renderer.draw(picture), rect, whole, Color32::WHITE));
        }

        let is_outdated = self.audit.is_some() && self.is_audit_outdated;
        let outdated = is_outdated.then_some("The audit in the picture is from before the last change.");
        cards::notices(ui, rect, run, &drawing.banners, outdated, &mut placer);
        answer.iter().for_each(|answer| cards::why(ui, &lens, answer, &mut placer));
        if !self.hide_legend {
            cards::legend(ui, rect, &frame, &self.overlays, selection.agent, &mut placer);
        }
        hand.or(self.floor).into_iter().for_each(|at| cards::place(ui, rect, at, self.audit.as_deref(), &mut placer));
        self.mark_agents(ui, &frame, &lens, selection, &mut placer);
        // In an eye, a comrade's tag would show through walls.
        let is_shown = |tag: &&Tag| inside.zip(tag.agent).is_none_or(|(eye, other)| eye.senses(other).is_some());
        self.tags =
            labels::paint(&painter, drawing.tags.iter().filter(is_shown), &lens, &mut placer, selection.agent, theme);
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn headline(&self) -> Option<String> {
        self.answer.as_ref().map(|answer| answer.why.headline.clone())
    }

    /// The agent whose eye the camera is in.
    fn inside(&self, selection: &Selection) -> Option<AgentId> {
        selection.agent.filter(|_| self.rig.camera == Camera::Eye)
    }

    fn lens(&self, frame: &Frame, rect: Rect, selected: Option<AgentId>) -> Lens {
        let subject = selected.and_then(|agent| frame.agent(agent)).map(|agent| {
            let eye = agent.eye.filter(|_| self.rig.camera == Camera::Eye);
            Subject {
                centre: agent.centre,
                size: agent.radius(),
                eye: eye.unwrap_or(Pose::from_parts(agent.centre, agent.pose.rotation)),
                fov_degrees: agent.setup.sight.as_ref().map_or(90.0, |sight| sight.fov_degrees),
            }
        });
        self.rig.lens(rect, subject)
    }

    fn fit_camera(&mut self, run: &mut Run, frame: &Arc<Frame>, rect: Rect) {
        let mut frames = vec![frame.clone()];
        match std::mem::replace(&mut self.fit, Fit::Done) {
            Fit::Done => return,
            Fit::ThisFrame => {}
            Fit::WholeRun => {
                let (first, count) = (run.journal.first(), run.journal.end() - run.journal.first());
                let samples = (0..=8).map(|eighth| first + count.saturating_sub(1) * eighth / 8);
                frames.extend(samples.filter_map(|index| run.source.frame(index).ok().flatten()));
            }
        }
        self.rig.fit(&level::points_of_interest(frames.iter().map(|frame| &**frame)), rect);
    }

    fn drawing(&mut self, frame: &Arc<Frame>, lens: &Lens, selected: Option<AgentId>, theme: Theme) -> Arc<Drawing> {
        let mut overlays = self
            .overlays
            .clone()
            .selected(selected)
            .only_selected(self.only_selected || self.rig.camera == Camera::Eye)
            .palette(theme.palette);
        if frame.agents.len() > 40 {
            overlays = overlays.within(lens.focus, lens.reach * 1.6);
        }
        match &self.drawn {
            Some((of, with, drawing)) if Arc::ptr_eq(of, frame) && *with == overlays => drawing.clone(),
            _ => {
                let drawing = Arc::new(overlays.draw(frame, &mut self.explainer));
                self.drawn = Some((frame.clone(), overlays, drawing.clone()));
                drawing
            }
        }
    }

    /// Rings the two agents of a question, keeps tags off the agents, and names them to screen readers.
    fn mark_agents(&self, ui: &Ui, frame: &Frame, lens: &Lens, selection: &Selection, placer: &mut Placer) {
        let (painter, theme, other) = (ui.painter_at(lens.rect), Theme::of(ui), selection.other.or(selection.pointed));
        let marked = |id| [selection.agent, other, selection.pointed].contains(&Some(id));
        let inside = self.inside(selection).and_then(|it| frame.agent(it));
        for agent in
            frame.agents.iter().filter(|it| (frame.agents.len() <= 40 || marked(it.id)) && level::shows_to(inside, it))
        {
            let Some(at) = lens.project(agent.centre).filter(|at| lens.rect.contains(*at)) else { continue };
            let radius = (agent.radius() * lens.scale(agent.centre)).max(4.0);
            if marked(agent.id) && radius < 45.0 {
                let opacity = if Some(agent.id) == selection.agent { 0.9 } else { 0.45 };
                painter.circle_stroke(at, radius + 4.0, (1.3, theme.ink().gamma_multiply(opacity)));
            }
            let rect = Rect::from_center_size(at, egui::Vec2::splat(radius.min(12.0)));
            placer.reserve(rect);
            ui.interact(rect, ui.scope_id().with(agent.id), Sense::hover())
                .widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("{} in the picture", agent.name())));
        }
    }
}

/// Fills are left out from inside an eye, where they would only tint the view.
fn draw_overlays(picture: &mut Picture, drawing: &Drawing, with_fills: bool) {
    drawing.lines.iter().for_each(|line| picture.line(line.from, line.to, line.colour, line.width));
    drawing.fills.iter().filter(|_| with_fills).for_each(|fill| picture.fill(fill.corners, fill.colours));
    for shape in &drawing.shapes {
        picture.solid(&shape.form, &shape.pose, shape.colour, Finish::Agent);
        // A navmesh is read by its edges; a dense mesh would be nothing but.
        for triangle in shape
            .form
            .as_trimesh()
            .filter(|mesh| mesh.num_triangles() < 20_000)
            .into_iter()
            .flat_map(|mesh| mesh.triangles())
        {
            let [a, b, c] = [triangle.a, triangle.b, triangle.c].map(|corner| shape.pose * corner);
            [(a, b), (b, c), (c, a)].into_iter().for_each(|(from, to)| picture.line(from, to, shape.colour, 1.0));
        }
    }
}
