//! What the pointer does in the picture.

use egui::{CursorIcon, Key, PointerButton, Pos2, Response, Ui};
use hulldown::rapier3d::math::Vec3;
use hulldown::{AgentId, Frame};

use super::drag::{Drag, Handle, Part};
use super::{Stage, Tool, drive, level};
use crate::camera::{Camera, Lens};
use crate::run::Run;
use crate::selection::Selection;

impl Stage {
    /// Takes the pointer's input. Gives the piece to light up.
    pub(super) fn interact(
        &mut self,
        ui: &Ui,
        response: &Response,
        run: &mut Run,
        frame: &Frame,
        selection: &mut Selection,
    ) -> Option<(u32, u32)> {
        let lens = self.lens(frame, response.rect, selection.agent);
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        let (tags, inside) = (std::mem::take(&mut self.tags), self.inside(selection));
        let agent_at = |at| {
            let tagged = tags.iter().find(|(_, rect)| rect.contains(at)).map(|&(agent, _)| agent);
            level::agent_at(frame, &lens, at, inside).or(tagged)
        };
        self.floor = pointer.and_then(|at| {
            let no_ground = || {
                lens.on_level(at, level::lowest(frame).unwrap_or(0.0)).filter(|_| !frame.pieces().any(level::is_floor))
            };
            self.cutaway.floor(frame, lens.ray(at), None).or_else(no_ground)
        });
        if let Some(at) = pointer {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y * 0.003).exp());
            if factor != 1.0 {
                self.rig.zoom(
                    factor,
                    self.cutaway.piece_at(frame, &lens, at).map(|hit| hit.point).or(lens.on_level(at, lens.focus.y)),
                );
            }
        }
        if run.driven().is_some() {
            self.drive(ui, response, run, frame, (&lens, pointer));
            return None;
        }

        let moving = run.live().is_some() && (self.tool == Tool::Move || ui.input(|input| input.modifiers.command));
        let handle_at = |at| Handle::at(at, agent_at(at), (run, selection), &lens, &self.cutaway);
        let handle = pointer.filter(|_| moving && !response.dragged()).and_then(handle_at);
        if moving && response.drag_started_by(PointerButton::Primary) {
            let grabbed = ui.input(|input| input.pointer.press_origin()).and_then(|at| Some((handle_at(at)?, at)));
            self.drag = grabbed.and_then(|(handle, at)| Drag::new(handle, at, frame, &lens, &self.cutaway));
        }
        if let Some(mut drag) = self.drag.take() {
            run.cursor.pause();
            pointer.into_iter().for_each(|at| drag.follow(frame, &lens, &self.cutaway, at));
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            if response.dragged() {
                self.drag = Some(drag);
            } else {
                drag.drop(run, selection, self.from_now);
            }
            return None;
        }

        let shift = ui.input(|input| input.modifiers.shift);
        if response.dragged_by(PointerButton::Primary) && !shift && self.rig.camera != Camera::TopDown {
            self.rig.turn(response.drag_delta());
        } else if response.dragged() {
            self.rig.pan(response.drag_delta(), &lens);
        }
        if let Tool::Task(tasking) = &mut self.tool
            && response.clicked()
            && tasking.click(run, (pointer.and_then(agent_at), self.floor), [shift, self.from_now])
        {
            self.tool = Tool::Look;
            return None;
        }
        if self.tool.wants_floor() && !moving {
            pointer.iter().for_each(|_| ui.ctx().set_cursor_icon(CursorIcon::Crosshair));
            self.floor
                .filter(|_| response.clicked())
                .into_iter()
                .for_each(|floor| self.use_tool(floor, run, selection));
            return None;
        }
        let under = pointer.filter(|_| !response.dragged()).and_then(agent_at);
        self.select(response, shift, (under, handle.as_ref()), frame, selection);
        if handle.is_some() || under.is_some() {
            ui.ctx().set_cursor_icon(if moving { CursorIcon::Grab } else { CursorIcon::PointingHand });
        }
        if let Some(Part::Piece(id)) = handle.map(|handle| handle.part) { Some(id) } else { None }
    }

    fn select(
        &mut self,
        response: &Response,
        shift: bool,
        (under, handle): (Option<AgentId>, Option<&Handle>),
        frame: &Frame,
        selection: &mut Selection,
    ) {
        selection.pointed = under.or(selection.pointed);
        if response.secondary_clicked() || response.clicked() && shift {
            selection.other = under;
        } else if let Some(handle) = handle.filter(|_| response.clicked()) {
            handle.select(selection);
        } else if response.clicked() {
            selection.select(under);
        }
        if let Some(agent) = under.and_then(|agent| frame.agent(agent)).filter(|_| response.double_clicked()) {
            (self.rig.focus, self.rig.span) = (agent.centre, self.rig.span.min(agent.radius() * 20.0));
        }
    }

    fn drive(
        &mut self,
        ui: &Ui,
        response: &Response,
        run: &mut Run,
        frame: &Frame,
        (lens, pointer): (&Lens, Option<Pos2>),
    ) {
        let aim =
            pointer.map(|at| match level::agent_at(frame, lens, at, run.driven()).and_then(|it| frame.agent(it)) {
                Some(agent) => (agent.centre, agent.velocity),
                None => (
                    self.cutaway.piece_at(frame, lens, at).map_or(lens.ray(at).point_at(300.0), |hit| hit.point),
                    Vec3::ZERO,
                ),
            });
        drive::steer(ui, response, run, frame, aim);
        if let Some(floor) =
            self.floor.filter(|_| !ui.ctx().text_edit_focused() && ui.input(|it| it.key_released(Key::G)))
        {
            drive::throw_noise(run, floor + Vec3::Y * 0.2);
        }
        if response.dragged_by(PointerButton::Secondary) {
            self.rig.turn(response.drag_delta());
        }
    }
}
