//! Captures the lamps, clues, sounds and tracks of a frame.

use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::Ai;
use hulldown_core::AgentId;
use hulldown_handler::Track;
use rapier3d::math::Vec3;

use super::{AgentFrame, ClueFrame, Lamp, Lighting, Listener, SoundFrame, TrackFrame};

/// How long a noise stays in frames.
const SOUND_TIME: Duration = Duration::from_secs(1);

/// Brings `lighting` up to date. It stays shared with earlier frames while nothing changes.
pub(super) fn update_lighting(ai: &Ai, lighting: &mut Arc<Lighting>) {
    let (ambient, lights) = (ai.sensors().ambient(), || ai.sensors().lights());
    if lighting.ambient != ambient || !lights().eq(lighting.lamps.iter().map(|lamp| (lamp.id, &lamp.settings))) {
        let lamps = lights().map(|(id, light)| Lamp { id, settings: light.clone() }).collect();
        *lighting = Arc::new(Lighting { ambient, lamps });
    }
}

pub(super) fn clues(ai: &Ai) -> Vec<ClueFrame> {
    let noticed_by = |id| ai.sensors().noticers_of_clue(id).collect();
    ai.sensors()
        .clues()
        .map(|(id, clue)| ClueFrame { id, settings: clue.clone(), noticed_by: noticed_by(id) })
        .collect()
}

/// Drops the sounds that are too old, and adds those of the last tick.
pub(super) fn update_sounds(ai: &Ai, agents: &[AgentFrame], sounds: &mut Vec<SoundFrame>) {
    let (time, sensors) = (ai.clock().time(), ai.sensors());
    sounds.retain(|sound| sound.time < time && time - sound.time < SOUND_TIME);
    if sensors.noises().is_empty() {
        return;
    }
    let keenest = agents.iter().filter_map(|agent| agent.setup.hearing).max_by(|a, b| a.range.total_cmp(&b.range));
    let new = sensors.noises().iter().map(|sound| {
        let reach = keenest.map_or(0.0, |ear| ear.reach(sound.loudness));
        SoundFrame { time, sound: sound.clone(), reach, listeners: Vec::new(), lacks_listeners: false }
    });
    let mut new: Vec<SoundFrame> = new.collect();
    let heard = sensors.heard().iter().map(|it| (it.sound, it.agent, it.strength, it.from));
    let noticed = sensors.noticed().iter().filter_map(|it| Some((it.sound?, it.agent, it.strength?, it.from?)));
    for (index, agent, strength, from) in heard.chain(noticed) {
        if let Some(sound) = new.get_mut(index) {
            let listener = listener(ai, sound, (agent, strength, from));
            sound.listeners.extend(listener);
        }
    }
    sounds.extend(new.into_iter().filter(|it| it.sound.position.is_some()));
}

fn listener(ai: &Ai, sound: &SoundFrame, (agent, strength, from): (AgentId, f32, Vec3)) -> Option<Listener> {
    // The whole way is not kept, so it is looked for again.
    let went_round = Some(from) != sound.sound.position;
    let report = went_round.then(|| ai.sensors().explain_sound(ai.roster(), agent, &sound.sound)).flatten();
    let corners = report.map_or_else(Vec::new, |report| report.corners);
    Some(Listener { agent, strength, ear: ai.sensors().eye(agent)?.translation, corners })
}

pub(super) fn track(ai: &Ai, track: &Track) -> TrackFrame {
    TrackFrame {
        agent: track.agent(),
        source: track.source(),
        time: ai.clock().time().saturating_sub(track.age(ai.clock())),
        position: track.position(),
        velocity: track.velocity(),
        damage: track.damage(),
        uncertainty: track.uncertainty(ai.clock()),
    }
}
