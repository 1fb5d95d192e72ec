//! The step of a pass in which noises are heard.

use hulldown_core::internal::NewEvent;
use hulldown_core::{AgentId, Event, Member, Roster, Sense};
use rapier3d::math::Vec3;

use super::travel::{Passage, Source};
use crate::geometry::{Bounds, FAR};
use crate::manager::SensorManager;
use crate::noise::{Heard, Sound};
use crate::notice::Noticed;

/// What a listener makes of a noise that reaches it.
#[derive(Clone, Copy)]
pub(super) enum Interest {
    /// The maker passes its filter.
    Hears(AgentId),
    Notices,
}

impl SensorManager {
    /// Takes the pending noises. Lists each in turn, and for each its listeners in agent order.
    pub(crate) fn hear(&mut self, roster: &Roster, events: &mut Vec<Event>) {
        self.sounds.clear();
        self.sounds.append(&mut self.pending_sounds);
        for sound in &mut self.sounds {
            sound.place(roster);
            sound.maker = sound.maker.filter(|&maker| roster.get(maker).is_some());
        }
        self.list_noises();
        self.heard.clear();
        if self.sounds.is_empty() {
            return;
        }
        let (mut heard, mut noticed) = (std::mem::take(&mut self.heard), std::mem::take(&mut self.noticed));
        self.find_listeners(roster, &mut heard, &mut noticed);
        events.extend(heard.iter().map(|it| {
            let tag = self.sounds[it.sound].tag.clone();
            Event::heard(it.agent, it.maker, it.position, tag, Some(it.strength), Some(it.from))
        }));
        (self.heard, self.noticed) = (heard, noticed);
    }

    /// Brings the list of the noises that have a maker up to date.
    pub(crate) fn list_noises(&mut self) {
        self.noises.clear();
        self.noises.extend(self.sounds.iter().filter_map(Sound::as_noise));
    }

    fn find_listeners(&self, roster: &Roster, heard: &mut Vec<Heard>, noticed: &mut Vec<Noticed>) {
        // The crowd is indexed by centres, from which an eye may be some way off.
        let (mut max_range, mut max_eye_offset) = (None::<f32>, 0.0_f32);
        for (agent, record) in self.records.agents.iter() {
            if let (Some(hearing), Some(geometry)) = (&record.settings.senses.hearing, self.world.geometry(agent)) {
                max_range = Some(hearing.range.max(max_range.unwrap_or_default()));
                max_eye_offset = max_eye_offset.max(geometry.eye.distance(geometry.outline.centre));
            }
        }
        let Some(max_range) = max_range else { return };
        heard.reserve(self.world.agents.len());

        let mut walls = Vec::new();
        for (index, sound) in self.sounds.iter().enumerate() {
            let Some(source) = Source::of(sound, self) else { continue };
            let (position, first_heard, first_noticed) = (source.position, heard.len(), noticed.len());
            let reach = Vec3::splat((max_range * sound.loudness + max_eye_offset).min(FAR));
            self.world.crowd.index.keys_in(&Bounds::around(position, reach).padded(), &mut |slot| {
                let Some(agent) = self.world.agents[slot as usize].agent else { return };
                // The cheapest test goes first, and the rays last.
                let Some(passage) = self.passage(agent, source).filter(|it| it.distance() <= it.reach()) else {
                    return;
                };
                let Some(interest) = self.interest(roster, agent, sound) else { return };
                let Some((strength, from)) = passage.as_heard(&passage.travel(&mut walls)) else { return };
                match interest {
                    Interest::Hears(maker) => {
                        heard.push(Heard { agent, maker, position, strength, from, sound: index })
                    }
                    Interest::Notices => noticed.push(Noticed {
                        agent,
                        sense: Sense::Hearing,
                        target: sound.maker,
                        clue: None,
                        tag: sound.tag.clone(),
                        position,
                        strength: Some(strength),
                        from: Some(from),
                        sound: Some(index),
                    }),
                }
            });
            heard[first_heard..].sort_unstable_by_key(|heard| heard.agent);
            noticed[first_noticed..].sort_unstable_by_key(|noticed| noticed.agent);
        }
    }

    /// `None` if the agent is deaf, or nowhere.
    pub(super) fn passage(&self, agent: AgentId, source: Source) -> Option<Passage<'_>> {
        let hearing = self.senses(agent)?.hearing?;
        Some(Passage {
            sensors: self,
            source,
            hearing,
            ear: self.world.geometry(agent)?.eye,
            slot: agent.slot() as u32,
            surfaced: Default::default(),
        })
    }

    pub(super) fn interest(&self, roster: &Roster, agent: AgentId, sound: &Sound) -> Option<Interest> {
        let is_tag_listed = || {
            let notice = self.senses(agent).and_then(|senses| senses.notice.as_ref());
            notice.zip(sound.tag.as_deref()).is_some_and(|(notice, tag)| notice.has_tag(tag))
        };
        match sound.maker {
            _ if !roster.get(agent).is_some_and(Member::is_living) => None,
            None => Some(Interest::Notices),
            Some(maker) if roster.passes(agent, maker) => Some(Interest::Hears(maker)),
            Some(maker) => (maker != agent && is_tag_listed()).then_some(Interest::Notices),
        }
    }
}
