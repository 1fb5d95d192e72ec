//! The 3D view: what it shows, and what the pointer does in it.

mod answer;
mod cards;
mod drag;
mod drive;
mod labels;
mod level;

use std::sync::Arc;

use egui::{Color32, CursorIcon, PointerButton, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2};
use hulldown::overlay::{Drawing, Overlays};
use hulldown::rapier3d::math::{Pose, Vec3};
use hulldown::{AgentId, Explainer, Frame};

use answer::Answer;
pub(crate) use cards::verdict_colour;
use drag::{Drag, Held};
pub(crate) use drive::{cycle_target, take_over};
use labels::Placer;

use crate::camera::{Camera, Lens, Rig, Subject};
use crate::gpu::{Finish, Picture, Renderer};
use crate::run::Run;
use crate::selection::Selection;
use crate::theme::Theme;

/// Where the level is cut, so that one can see in.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Cut {
    /// Under the roof of the selected agent, or of the agents if they are few.
    #[default]
    Automatic,
    Nowhere,
    At(f32),
}

#[derive(Default)]
pub(crate) struct Stage {
    pub(crate) renderer: Option<Renderer>,
    pub(crate) rig: Rig,
    pub(crate) overlays: Overlays,
    pub(crate) only_selected: bool,
    pub(crate) cut: Cut,
    pub(crate) hide_legend: bool,
    /// A drag moves what is under the pointer, and not the camera.
    pub(crate) moving: bool,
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
            return cards::notices(ui, rect, run, &[], &mut placer);
        };
        self.fit_camera(run, &frame, rect);
        let cut = self.cut_height(&frame, selection.agent);
        let lit = self.interact(ui, &response, run, &frame, selection, cut);

        let dragged = self.drag.as_ref().map(|drag| Arc::new(drag.preview(&frame)));
        let frame = dragged.or(self.preview.take()).or_else(|| run.frame.clone()).unwrap_or(frame);
        let lens = self.lens(&frame, rect, selection.agent);
        self.answer =
            selection.pair().and_then(|pair| Answer::renewed(self.answer.take(), &frame, pair, &mut self.explainer));
        let answer = self.answer.clone();
        let why = answer.as_ref().map(|answer| &answer.why);
        let drawing = self.drawing(&frame, &lens, selection.agent, theme);

        let mut picture = Picture::new(&lens, ui.pixels_per_point(), theme.sky(), cut);
        let lit = lit.and_then(|id| frame.pieces().find(|piece| piece.id == id));
        level::draw_level(&mut picture, &frame, why, lit, theme);
        level::draw_agents(&mut picture, &frame, &lens, why, self.inside(selection), theme);
        draw_overlays(&mut picture, &drawing, self.inside(selection).is_none());
        why.iter().for_each(|why| level::draw_rays(&mut picture, why, theme));
        if let Some(renderer) = &mut self.renderer {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.set(background, egui::Shape::image(renderer.draw(picture), rect, whole, Color32::WHITE));
        }

        cards::notices(ui, rect, run, &drawing.banners, &mut placer);
        answer.iter().for_each(|answer| cards::why(ui, rect, answer, &mut placer));
        if !self.hide_legend {
            cards::legend(ui, rect, &frame, &self.overlays, selection.agent, &mut placer);
        }
        self.mark_agents(ui, &frame, &lens, selection, &mut placer);
        self.tags = labels::paint(&painter, &drawing.tags, &lens, &mut placer, selection.agent, theme);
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
                fov_degrees: agent.setup.sight.map_or(90.0, |sight| sight.fov_degrees),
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

    fn cut_height(&self, frame: &Frame, selected: Option<AgentId>) -> Option<f32> {
        match (self.cut, selected.and_then(|agent| frame.agent(agent))) {
            (Cut::At(height), _) => Some(height),
            (Cut::Nowhere, _) => None,
            (Cut::Automatic, Some(_)) if self.rig.camera == Camera::Eye => None,
            (Cut::Automatic, Some(agent)) => level::cutaway(frame, [agent].into_iter()),
            (Cut::Automatic, None) => level::cutaway(frame, frame.agents.iter().filter(|_| frame.agents.len() <= 24)),
        }
    }

    fn drawing(&mut self, frame: &Arc<Frame>, lens: &Lens, selected: Option<AgentId>, theme: Theme) -> Arc<Drawing> {
        let mut overlays =
            self.overlays.clone().selected(selected).only_selected(self.only_selected).palette(theme.palette);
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

    /// Takes the pointer's input. Gives the piece to light up.
    fn interact(
        &mut self,
        ui: &Ui,
        response: &Response,
        run: &mut Run,
        frame: &Frame,
        selection: &mut Selection,
        cut: Option<f32>,
    ) -> Option<(u32, u32)> {
        let lens = self.lens(frame, response.rect, selection.agent);
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        let (tags, inside) = (std::mem::take(&mut self.tags), self.inside(selection));
        let agent_at = |at| {
            let tagged = tags.iter().find(|(_, rect)| rect.contains(at)).map(|&(agent, _)| agent);
            level::agent_at(frame, &lens, at, inside).or(tagged)
        };
        if let Some(at) = pointer {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y * 0.003).exp());
            if factor != 1.0 {
                self.rig.zoom(
                    factor,
                    level::piece_at(frame, &lens, at, cut).map(|hit| hit.1).or(lens.on_level(at, lens.focus.y)),
                );
            }
        }
        if run.driven().is_some() {
            let aim = pointer.map(|at| {
                match level::agent_at(frame, &lens, at, run.driven()).and_then(|it| frame.agent(it)) {
                    Some(agent) => (agent.centre, agent.velocity),
                    None => (
                        level::piece_at(frame, &lens, at, cut).map_or(lens.ray(at).point_at(300.0), |hit| hit.1),
                        Vec3::ZERO,
                    ),
                }
            });
            drive::steer(ui, response, run, frame, aim);
            if response.dragged_by(PointerButton::Secondary) {
                self.rig.turn(response.drag_delta());
            }
            return None;
        }

        let moving = run.live().is_some() && (self.moving || ui.input(|input| input.modifiers.command));
        let grab = |at| match agent_at(at).and_then(|agent| frame.agent(agent)) {
            Some(agent) => Some((Held::Agent(agent.id), lens.on_level(at, agent.centre.y)?)),
            None => {
                let (piece, point) = level::piece_at(frame, &lens, at, cut)?;
                drag::is_movable(frame, piece).then_some((Held::Piece(piece.id), point))
            }
        };
        if moving && response.drag_started_by(PointerButton::Primary) {
            self.drag =
                ui.input(|input| input.pointer.press_origin()).and_then(grab).map(|(held, at)| Drag::new(held, at));
        }
        if let Some(mut drag) = self.drag.take() {
            run.cursor.pause();
            pointer.into_iter().for_each(|at| drag.follow(frame, &lens, at));
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            if response.dragged() {
                self.drag = Some(drag);
            } else if let Some(script) = drag.script(frame) {
                run.edit(&script);
            }
            return None;
        }

        let shift = ui.input(|input| input.modifiers.shift);
        if response.dragged_by(PointerButton::Primary) && !shift && self.rig.camera != Camera::TopDown {
            self.rig.turn(response.drag_delta());
        } else if response.dragged() {
            self.rig.pan(response.drag_delta(), &lens);
        }
        let under = pointer.filter(|_| !response.dragged()).and_then(agent_at);
        selection.pointed = under.or(selection.pointed);
        if response.secondary_clicked() || response.clicked() && shift {
            selection.other = under;
        } else if response.clicked() {
            selection.select(under);
        }
        if let Some(agent) = under.and_then(|agent| frame.agent(agent)).filter(|_| response.double_clicked()) {
            (self.rig.focus, self.rig.span) = (agent.centre, self.rig.span.min(agent.radius() * 20.0));
        }
        let grabbable = pointer.filter(|_| moving && !response.dragged()).and_then(grab).map(|(held, _)| held);
        if grabbable.is_some() || under.is_some() {
            ui.ctx().set_cursor_icon(if moving { CursorIcon::Grab } else { CursorIcon::PointingHand });
        }
        if let Some(Held::Piece(id)) = grabbable { Some(id) } else { None }
    }

    /// Rings the two agents of a question, keeps tags off the agents, and names them to screen readers.
    fn mark_agents(&self, ui: &Ui, frame: &Frame, lens: &Lens, selection: &Selection, placer: &mut Placer) {
        let (painter, theme, other) = (ui.painter_at(lens.rect), Theme::of(ui), selection.pair().map(|pair| pair.1));
        let marked = |id| [selection.agent, other, selection.pointed].contains(&Some(id));
        for agent in frame.agents.iter().filter(|agent| frame.agents.len() <= 40 || marked(agent.id)) {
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
