//! A frame as its difference from the one before.

use std::sync::Arc;

use hulldown_handler::internal::target_without_numbers;
use rapier3d::math::Pose;

use super::motion::{Motions, Moving};
use super::stills::Note;
use super::{AgentFrame, Frame, FrameCapture};

/// A frame that holds, of each agent, only where it is, whom it senses, and the rest if that has changed. It is far cheaper to
/// make than a [`Frame`], and a [`FrameEncoder`](crate::record::FrameEncoder) takes it on any thread.
#[derive(Clone, Debug)]
pub struct FrameChange {
    /// Its agents are the stills that have changed.
    pub(crate) frame: Frame,
    pub(crate) motions: Motions,
    /// For each motion, whether its still is among those.
    pub(crate) is_restated: Vec<bool>,
}

impl FrameCapture {
    /// What has changed since the last call, or else everything. `make` [captures](Self::capture) a frame with this capture, and
    /// may add layers to it. The frame that it gets has no agents.
    pub fn change(&mut self, make: impl FnOnce(&mut Self) -> Frame) -> FrameChange {
        self.keeps_motions = true;
        let frame = make(self);
        self.keeps_motions = false;
        match self.motions.take() {
            Some(motions) if frame.agents.is_empty() => self.hand_on(frame, motions),
            _ => self.change_to(&frame),
        }
    }

    /// The same for a frame from elsewhere, which has to be compared.
    pub(crate) fn change_to(&mut self, frame: &Frame) -> FrameChange {
        let mut motions = Motions::default();
        motions.agents.reserve(frame.agents.len());
        self.stills.align(frame.agents.iter().map(|agent| agent.id));
        for (agent, (still, note)) in frame.agents.iter().zip(self.stills.agents.iter_mut().zip(&mut self.stills.notes))
        {
            let AgentFrame { id, pose, centre, velocity, aim, eye, .. } = *agent;
            let moving = Moving { pose, centre, velocity, aim, eye, target: agent.target.as_deref() };
            motions.push(id, &moving, agent.sensed.iter().copied());
            copy_still(agent, still, note);
        }
        let head = Frame {
            scenery: frame.scenery.clone(),
            movers: frame.movers.clone(),
            agents: Vec::new(),
            events: frame.events.clone(),
            remarks: frame.remarks.clone(),
            layers: frame.layers.clone(),
            stage_times: frame.stage_times.clone(),
            sounds: frame.sounds.clone(),
            lighting: frame.lighting.clone(),
            clues: frame.clues.clone(),
            ..*frame
        };
        self.hand_on(head, motions)
    }

    /// Makes the next change hold everything.
    pub(crate) fn restate_all(&mut self) {
        for note in &mut self.stills.notes {
            note.has_changed = true;
        }
    }

    /// Every agent of the last change, without its motion.
    pub(crate) fn stills(&self) -> &[AgentFrame] {
        &self.stills.agents
    }

    fn hand_on(&mut self, mut frame: Frame, motions: Motions) -> FrameChange {
        let is_restated = Vec::from_iter(self.stills.notes.iter_mut().map(|it| std::mem::take(&mut it.has_changed)));
        let restated = self.stills.agents.iter().zip(&is_restated).filter(|(_, is_restated)| **is_restated);
        frame.agents.extend(restated.map(|(still, _)| still.clone()));
        FrameChange { frame, motions, is_restated }
    }
}

fn copy_still(agent: &AgentFrame, still: &mut AgentFrame, note: &mut Note) {
    // Every field is named, so that a new one cannot be forgotten.
    macro_rules! copy {
        (moving: $($moving:ident)*; apart: $($apart:ident)*; plain: $($plain:ident)*) => {
            let AgentFrame { $($moving: _,)* $($apart: _,)* $($plain),* } = agent;
            $(if still.$plain != *$plain {
                still.$plain.clone_from($plain);
                note.has_changed = true;
            })*
        };
    }
    copy! {
        moving: id pose centre velocity aim sensed;
        apart: setup eye parts target decision;
        plain: bodies eye_body values state entered role meters investigate stare threat marked exception registered
            stood_down passing light is_light_set scales tracks noticed_by suite estimates felt switch
    }
    if !Arc::ptr_eq(&still.setup, &agent.setup) {
        note.has_changed |= still.setup != agent.setup;
        still.setup = agent.setup.clone();
        note.stamp = None;
    }
    note.set(&mut still.eye, agent.eye.map(|_| Pose::IDENTITY));
    note.set_list(&mut still.parts, agent.parts.iter().cloned());
    note.set_boxed(&mut still.target, agent.target.as_deref().map(target_without_numbers).as_ref());
    note.set_shared(&mut still.decision, agent.decision.as_ref());
}
