//! Moving an agent or a wall with the pointer.

use std::sync::Arc;

use egui::Pos2;
use hulldown::frame::Piece;
use hulldown::rapier3d::math::Vec3;
use hulldown::rapier3d::prelude::Ray;
use hulldown::{AgentId, Frame};
use hulldown_scenes::Field;

use super::level::{cast, is_ground};
use crate::camera::Lens;

/// How far above its own level a dragged agent looks for the ground, so that it climbs slopes but not onto roofs.
const CLIMB: f32 = 1.5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Held {
    Agent(AgentId),
    Piece((u32, u32)),
}

/// Something in the hand. Nothing changes in the scene until it is let go.
pub(super) struct Drag {
    pub(super) held: Held,
    /// The point that was taken hold of.
    grip: Vec3,
    shift: Vec3,
}

/// Whether a script can move this piece by itself.
pub(super) fn is_movable(frame: &Frame, piece: &Piece) -> bool {
    piece.name.is_some() && !is_ground(piece) && frame.pieces().filter(|other| other.name == piece.name).count() == 1
}

impl Drag {
    pub(super) fn new(held: Held, grip: Vec3) -> Self {
        Self { held, grip, shift: Vec3::ZERO }
    }

    pub(super) fn follow(&mut self, frame: &Frame, lens: &Lens, pointer: Pos2) {
        let Some(point) = lens.on_level(pointer, self.grip.y) else { return };
        let level = (point - self.grip).with_y(self.shift.y);
        let ground = |at: Vec3| {
            let from = at + Vec3::Y * CLIMB;
            cast(frame.pieces().filter(|piece| piece.solid), &Ray::new(from, Vec3::NEG_Y))
                .map(|(_, down)| from.y - down)
        };
        let rise = match self.held {
            Held::Agent(agent) => {
                frame.agent(agent).and_then(|it| Some(ground(it.centre + level)? - ground(it.centre)?))
            }
            Held::Piece(_) => None,
        };
        self.shift = level.with_y(rise.unwrap_or(self.shift.y));
    }

    /// The frame as it would be, so that cones and explanations follow the hand.
    pub(super) fn preview(&self, frame: &Frame) -> Frame {
        let mut frame = frame.clone();
        for agent in frame.agents.iter_mut().filter(|agent| self.held == Held::Agent(agent.id)) {
            agent.centre += self.shift;
            let poses = agent.bodies.iter_mut().chain([&mut agent.pose]).chain(&mut agent.eye);
            poses.for_each(|pose| pose.translation += self.shift);
        }
        if let Held::Piece(id) = self.held {
            let pieces = Arc::make_mut(&mut frame.scenery).pieces.iter_mut().chain(&mut frame.movers);
            pieces.filter(|piece| piece.id == id).for_each(|piece| piece.pose.translation += self.shift);
        }
        frame
    }

    /// The `[[script]]` entry that makes it so.
    pub(super) fn script(&self, frame: &Frame) -> Option<String> {
        let (key, name, from) = match self.held {
            Held::Agent(agent) => ("agent", frame.name(agent), frame.agent(agent)?.pose.translation),
            Held::Piece(id) => {
                let piece = frame.pieces().find(|piece| piece.id == id)?;
                ("obstacle", piece.label(), piece.pose.translation)
            }
        };
        let (name, Vec3 { x, y, z }) = (Field::from(name.as_str()), from + self.shift);
        Some(format!("[[script]]\ndo = \"move\"\n{key} = {name}\nposition = [{x:.2}, {y:.2}, {z:.2}]\n"))
    }
}
