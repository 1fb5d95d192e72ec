//! A frame as one team knows it.

use std::sync::Arc;

use hulldown_ai::TeamContact;
use hulldown_ai::internal::{TeamKnowledge, team_picture_of};
use hulldown_core::AgentId;

use super::stills::blank;
use super::{AgentFrame, Frame, Setup};

impl Frame {
    /// What [`Ai::team_picture`](hulldown_ai::Ai::team_picture) gave on this tick. A frame does not hold where a sensor last
    /// found an agent between its scans, so one who is sensed exactly is where it is now.
    pub fn team_picture(&self, team: u8) -> Vec<TeamContact> {
        let members = self.agents.iter().filter(|agent| agent.is_living() && agent.setup.profile.team == Some(team));
        team_picture_of(members.flat_map(|member| {
            let contacts = member.sensed.iter().filter_map(|sensed| {
                let other = self.agent(sensed.agent)?;
                let place =
                    sensed.estimate.map_or([other.pose.translation, other.velocity], |at| [at, Default::default()]);
                Some(TeamKnowledge::Contact(sensed.agent, place, sensed.estimate.is_some()))
            });
            let tracks = member.tracks.iter().map(|track| {
                let place = [track.predicted_position(self.time), track.velocity];
                TeamKnowledge::Track(track.agent, place, track.uncertainty, self.time.saturating_sub(track.time))
            });
            contacts.chain(tracks).map(|knowledge| (member.id, knowledge))
        }))
    }

    /// This frame with only what one team knows: its members, and the outside of those whom it senses, where it has them. It
    /// keeps the level, and the events, noises and layers that are the members' own.
    #[must_use]
    pub fn known_to_team(&self, team: u8) -> Self {
        let is_member = |agent: AgentId| self.agent(agent).is_some_and(|it| it.setup.profile.team == Some(team));
        let picture = self.team_picture(team);
        let known = |agent: &AgentFrame| {
            let place = picture.binary_search_by_key(&agent.id, |contact| contact.agent).ok();
            match place.map(|place| &picture[place]) {
                _ if is_member(agent.id) => Some(agent.clone()),
                Some(contact) if contact.is_sensed => Some(outside_of(agent, contact)),
                _ => None,
            }
        };
        let mut frame =
            Self { agents: self.agents.iter().filter_map(known).collect(), remarks: Vec::new(), ..self.clone() };
        frame.events.retain(|event| event.agent().is_some_and(is_member));
        frame.layers.retain(|layer| layer.agent.is_none_or(is_member));
        frame.clues.retain(|clue| clue.noticed_by.iter().any(|&agent| is_member(agent)));
        for sound in &mut frame.sounds {
            sound.listeners.retain(|listener| is_member(listener.agent));
        }
        frame.sounds.retain(|it| !it.listeners.is_empty() || it.sound.maker.is_some_and(is_member));
        frame
    }
}

/// An agent's name, side and shape, where a team has it, without its senses and its thoughts.
fn outside_of(agent: &AgentFrame, contact: &TeamContact) -> AgentFrame {
    let shift = contact.position - agent.pose.translation;
    let setup = Arc::new(Setup { profile: agent.setup.profile.clone(), ..Setup::default() });
    AgentFrame {
        pose: agent.pose.append_translation(shift),
        centre: agent.centre + shift,
        velocity: contact.velocity,
        bodies: agent.bodies.iter().map(|pose| pose.append_translation(shift)).collect(),
        aim: agent.aim,
        parts: agent.parts.clone(),
        ..blank(agent.id, setup)
    }
}
