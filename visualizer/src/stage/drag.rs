//! Moving an agent, an obstacle, a lamp, a clue or a point of a patrol with the pointer.

use std::sync::Arc;

use egui::{Pos2, Vec2};
use hulldown::frame::Piece;
use hulldown::rapier3d::math::Vec3;
use hulldown::rapier3d::prelude::Ray;
use hulldown::{AgentId, Frame};
use hulldown_scenes::editing::{List, Thing};

use super::cutaway::Cutaway;
use super::level::is_ground;
use crate::camera::Lens;
use crate::run::Run;
use crate::selection::Selection;
use crate::source::Live;

/// The pointer finds a lamp, a clue or a point so many points away.
const PICK_RADIUS: f32 = 9.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Agent(AgentId),
    Piece((u32, u32)),
    /// A lamp or a clue.
    Marker,
    /// Of the selected agent's patrol or path.
    Point(usize),
}

/// Something that can be taken hold of.
#[derive(Clone)]
pub(super) struct Handle {
    pub(super) part: Part,
    thing: Thing,
    /// Where it is shown.
    origin: Vec3,
}

impl Handle {
    /// What is under the pointer. The level is locked.
    pub(super) fn at(
        at: Pos2,
        agent: Option<AgentId>,
        (run, selection): (&Run, &Selection),
        lens: &Lens,
        cutaway: &Cutaway,
    ) -> Option<Self> {
        let (frame, things) = (run.frame.as_ref()?, run.live()?.draft.things());
        let is_near = |point: Vec3| lens.project(point).is_some_and(|it| it.distance(at) <= PICK_RADIUS);
        let of_agent = || {
            Some(Self {
                part: Part::Agent(agent?),
                thing: run.thing_of(agent?)?,
                origin: frame.agent(agent?)?.pose.translation,
            })
        };
        let of_point = || {
            let thing = selection.thing(run)?;
            let index = thing.points.iter().position(|&point| is_near(point))?;
            Some(Self { part: Part::Point(index), origin: thing.points[index], thing })
        };
        let of_marker = || {
            let thing = things.iter().find(|it| matches!(it.list, List::Light | List::Clue) && is_near(it.position))?;
            Some(Self { part: Part::Marker, origin: thing.position, thing: thing.clone() })
        };
        let of_piece = || {
            let piece = cutaway.piece_at(frame, lens, at).map(|hit| hit.piece).filter(|piece| !is_ground(piece))?;
            let distance = |it: &&Thing| it.position.distance(piece.pose.translation);
            let thing =
                things.iter().filter(|it| is_of(it, piece)).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            Some(Self { part: Part::Piece(piece.id), origin: piece.pose.translation, thing: thing.clone() })
        };
        of_agent().or_else(of_point).or_else(of_marker).or_else(of_piece)
    }

    pub(super) fn select(&self, selection: &mut Selection) {
        match self.part {
            Part::Agent(agent) => selection.select(Some(agent)),
            Part::Point(index) => selection.select_point(&self.thing, index),
            Part::Piece(_) | Part::Marker => {
                selection.select(None);
                selection.object = Some(self.thing.id);
            }
        }
    }

    fn piece(&self) -> Option<(u32, u32)> {
        if let Part::Piece(id) = self.part { Some(id) } else { None }
    }
}

/// The piece that shows an obstacle. Several may have its name.
pub(crate) fn piece_of<'a>(thing: &Thing, frame: &'a Frame) -> Option<&'a Piece> {
    let distance = |piece: &Piece| piece.pose.translation.distance(thing.position);
    frame.pieces().filter(|piece| is_of(thing, piece)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

fn is_of(thing: &Thing, piece: &Piece) -> bool {
    thing.list == List::Obstacle && !thing.is_level && piece.name.as_ref() == Some(&thing.name)
}

/// Something in the hand. Nothing changes in the scene until it is let go.
pub(super) struct Drag {
    handle: Handle,
    /// The floor under it, or without one its origin.
    foot: Vec3,
    has_floor: bool,
    /// From the pointer to that.
    offset: Vec2,
    shift: Vec3,
}

impl Drag {
    pub(super) fn new(handle: Handle, pointer: Pos2, frame: &Frame, lens: &Lens, cutaway: &Cutaway) -> Option<Self> {
        let floor = cutaway.floor(frame, Ray::new(handle.origin + Vec3::Y * 0.3, Vec3::NEG_Y), handle.piece());
        let foot = floor.unwrap_or(handle.origin);
        Some(Self {
            handle,
            foot,
            has_floor: floor.is_some(),
            offset: lens.project(foot)? - pointer,
            shift: Vec3::ZERO,
        })
    }

    /// Its foot goes to the floor that shows under it.
    pub(super) fn follow(&mut self, frame: &Frame, lens: &Lens, cutaway: &Cutaway, pointer: Pos2) {
        let at = pointer + self.offset;
        let floor = cutaway.floor(frame, lens.ray(at), self.handle.piece()).filter(|_| self.has_floor);
        self.shift = floor
            .or_else(|| lens.on_level(at, self.foot.y + self.shift.y))
            .map_or(self.shift, |point| point - self.foot);
    }

    /// Where its origin would be.
    pub(super) fn position(&self) -> Vec3 {
        ((self.handle.origin + self.shift) * 100.0).round() / 100.0
    }

    /// The frame as it would be, so that cones and explanations follow the hand.
    pub(super) fn preview(&self, frame: &Frame) -> Frame {
        let mut frame = frame.clone();
        for agent in frame.agents.iter_mut().filter(|agent| self.handle.part == Part::Agent(agent.id)) {
            agent.centre += self.shift;
            let poses = agent.bodies.iter_mut().chain([&mut agent.pose]).chain(&mut agent.eye);
            poses.for_each(|pose| pose.translation += self.shift);
        }
        if let Some(id) = self.handle.piece() {
            let pieces = Arc::make_mut(&mut frame.scenery).pieces.iter_mut().chain(&mut frame.movers);
            pieces.filter(|piece| piece.id == id).for_each(|piece| piece.pose.translation += self.shift);
        }
        frame
    }

    /// Selects it, and makes the move: in its own keys, or with `from_now` by a command, if there is one for it.
    pub(super) fn drop(self, run: &mut Run, selection: &mut Selection, from_now: bool) {
        let (Handle { part, thing, origin }, position) = (&self.handle, self.position());
        // The file may have been read again since it was picked up.
        let Some(thing) = run.thing(thing.id).cloned() else { return };
        match part {
            Part::Agent(_) => selection.select(run.agent_of(&thing)),
            _ => self.handle.select(selection),
        }
        let label = format!("Move {}", thing.name);
        match *part {
            Part::Agent(_) | Part::Piece(_) if from_now => {
                let moved =
                    |live: &Live| thing.moved_at(live.draft.scene(), position, live.seconds(run.cursor.index()));
                if let Some(edits) = run.live().and_then(moved) {
                    run.edit(&label, edits);
                }
            }
            Part::Point(index) => _ = run.edit_with(&label, |scene| thing.with_point(scene, index, Some(position))),
            // One who walks by itself starts where it is dropped. Anything else keeps its place in its own motion.
            _ => {
                _ = run.edit_with(&label, |scene| {
                    thing.moved(scene, position - if thing.has_body { thing.position } else { *origin })
                })
            }
        }
    }
}
