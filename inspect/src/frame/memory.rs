//! What a frame costs to keep.

use std::sync::Arc;

use hulldown_ai::{Layer, Mark, Score};

use super::{AgentFrame, Frame, Setup, SuiteFrame};

/// What the allocator adds to each block.
const OVERHEAD: usize = 16;

impl Frame {
    /// About how many bytes it holds that it does not share with `previous`, for a history with a limit.
    ///
    /// Shapes are not counted, since they are the game's own.
    pub fn memory(&self, previous: Option<&Self>) -> usize {
        let scenery = previous.is_none_or(|previous| !Arc::ptr_eq(&previous.scenery, &self.scenery));
        let agents = self.agents.iter().map(|agent| of_agent(agent, previous.and_then(|frame| frame.agent(agent.id))));
        size_of::<Self>()
            + usize::from(scenery) * list(&self.scenery.pieces)
            + list(&self.movers)
            + list(&self.agents)
            + agents.sum::<usize>()
            + list(&self.events)
            + list(&self.remarks)
            + self
                .remarks
                .iter()
                .map(|remark| text(&remark.brief) + remark.full.as_ref().map_or(0, text))
                .sum::<usize>()
            + of_perception(self, previous)
            + list(&self.layers)
            + self.layers.iter().map(of_layer).sum::<usize>()
            + list(&self.stage_times)
            + self.stage_times.iter().map(|(name, _)| text(name)).sum::<usize>()
    }
}

#[cfg(feature = "record")]
impl AgentFrame {
    /// About how many bytes it holds.
    pub(crate) fn memory(&self) -> usize {
        size_of::<Self>() + of_agent(self, None)
    }
}

fn of_perception(frame: &Frame, previous: Option<&Frame>) -> usize {
    let lighting = previous.is_none_or(|previous| !Arc::ptr_eq(&previous.lighting, &frame.lighting));
    let listeners = frame.sounds.iter().flat_map(|sound| &sound.listeners);
    usize::from(lighting) * list(&frame.lighting.lamps)
        + list(&frame.clues)
        + frame.clues.iter().map(|clue| list(&clue.noticed_by)).sum::<usize>()
        + list(&frame.sounds)
        + frame.sounds.iter().map(|sound| list(&sound.listeners)).sum::<usize>()
        + listeners.map(|listener| list(&listener.corners)).sum::<usize>()
}

fn of_agent(agent: &AgentFrame, previous: Option<&AgentFrame>) -> usize {
    let setup = previous.is_none_or(|previous| !Arc::ptr_eq(&previous.setup, &agent.setup));
    let old_decision = previous.and_then(|previous| previous.decision.as_ref());
    let decision = agent.decision.as_ref().filter(|new| old_decision.is_none_or(|old| !Arc::ptr_eq(old, new)));
    usize::from(setup) * size_of::<Setup>()
        + decision.map_or(0, |decision| size_of_val(&**decision) + list(&decision.candidates))
        + list(&agent.bodies)
        + list(&agent.parts)
        + list(&agent.values)
        + list(&agent.sensed)
        + list(&agent.meters)
        + list(&agent.threat)
        + list(&agent.tracks)
        + list(&agent.felt)
        + list(&agent.estimates)
        + agent.estimates.iter().map(|estimate| list(&estimate.contributions)).sum::<usize>()
        + agent.suite.as_deref().map_or(0, of_suite)
        + list(&agent.noticed_by)
        + agent.scales.as_ref().map_or(0, list)
        + agent.passing.as_ref().map_or(0, list)
        + boxed(agent.target.as_deref())
        + boxed(agent.entered.as_deref())
        + boxed(agent.role.as_deref())
        + boxed(agent.stare.as_deref())
        + boxed(agent.switch.as_deref())
}

fn of_suite(suite: &SuiteFrame) -> usize {
    let sensors = suite.sensors.iter().map(|it| list(&it.sensed) + list(&it.jammed_by) + list(&it.scales));
    boxed(Some(suite))
        + list(&suite.mounts)
        + list(&suite.sensors)
        + list(&suite.probes)
        + list(&suite.illuminations)
        + sensors.chain(suite.probes.iter().map(|probe| list(&probe.distances))).sum::<usize>()
}

fn of_layer(layer: &Layer) -> usize {
    let mark = |mark: &Mark| match mark {
        Mark::Path { points, .. } => list(points),
        Mark::Label { text: words, .. } | Mark::Banner { text: words, .. } => text(words),
        _ => 0,
    };
    text(&layer.name)
        + list(&layer.marks)
        + layer.marks.iter().map(mark).sum::<usize>()
        + list(&layer.numbers)
        + layer.numbers.iter().map(|(name, _)| text(name)).sum::<usize>()
        + list(&layer.notes)
        + layer.notes.iter().map(text).sum::<usize>()
        + of_scores(&layer.scores)
        + list(&layer.tree)
        + layer.tree.iter().map(|node| text(&node.label)).sum::<usize>()
}

fn of_scores(scores: &Vec<Score>) -> usize {
    list(scores) + scores.iter().map(|score| text(&score.name) + of_scores(&score.terms)).sum::<usize>()
}

fn list<T>(list: &Vec<T>) -> usize {
    block(list.capacity() * size_of::<T>())
}

fn text(text: &String) -> usize {
    block(text.capacity())
}

fn boxed<T>(value: Option<&T>) -> usize {
    block(value.map_or(0, size_of_val))
}

fn block(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { bytes + OVERHEAD }
}
