//! The step of a pass in which noises are heard.

use hulldown_core::internal::NewEvent;
use hulldown_core::{AgentId, Event, Member, Roster, Sense};
use rapier3d::math::Vec3;

use super::travel::{Passage, Source};
use crate::geometry::{Bounds, FAR};
use crate::manager::SensorManager;
use crate::noise::{Heard, Noise};
use crate::notice::Noticed;
use crate::world::Walls;

/// Room for so many walls on one way is made at once, so that later ticks seldom allocate.
const USUAL_WALLS: usize = 32;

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
        self.noises.clear();
        self.noises.append(&mut self.pending_noises);
        for noise in &mut self.noises {
            noise.place(roster);
            noise.maker = noise.maker.filter(|&maker| roster.get(maker).is_some());
        }
        self.pace_noises(roster);
        self.heard.clear();
        if self.noises.is_empty() {
            return;
        }
        if self.longest_hearing.0.replace(self.records.changes) != Some(self.records.changes) {
            let ranges = self.records.agents.iter().filter_map(|(_, it)| Some(it.settings.senses.hearing?.range));
            self.longest_hearing.1 = ranges.reduce(f32::max);
        }
        let (mut heard, mut noticed) = (std::mem::take(&mut self.heard), std::mem::take(&mut self.noticed));
        let mut walls = std::mem::take(&mut self.walls);
        self.find_listeners(roster, &mut heard, &mut noticed, &mut walls);
        self.walls = walls;
        events.extend(heard.iter().map(|it| {
            let tag = self.noises[it.sound].tag.clone();
            Event::heard(it.agent, it.maker, it.position, tag, Some(it.strength), Some(it.from))
        }));
        (self.heard, self.noticed) = (heard, noticed);
    }

    fn find_listeners(&self, roster: &Roster, heard: &mut Vec<Heard>, noticed: &mut Vec<Noticed>, walls: &mut Walls) {
        let Some(max_range) = self.longest_hearing.1 else { return };
        // The crowd is indexed by centres, from which an eye may be some way off.
        let offsets = self.world.agents.iter().map(|it| it.eye.distance_squared(it.outline.centre));
        let max_eye_offset = offsets.fold(0.0, f32::max).sqrt();
        heard.reserve(self.world.agents.len());
        walls.reserve(USUAL_WALLS);

        for (index, noise) in self.noises.iter().enumerate() {
            let Some(source) = Source::of(noise, self) else { continue };
            let (position, first_heard, first_noticed) = (source.position, heard.len(), noticed.len());
            let reach = Vec3::splat((max_range * noise.loudness + max_eye_offset).min(FAR));
            self.world.crowd.index.keys_in(&Bounds::around(position, reach).padded(), &mut |slot| {
                let Some(agent) = self.world.agents[slot as usize].agent else { return };
                // The cheapest test goes first, and the rays last.
                let Some(passage) = self.passage(agent, source).filter(|it| it.distance() <= it.reach()) else {
                    return;
                };
                let Some(interest) = self.interest(roster, agent, noise) else { return };
                let Some((strength, from)) = passage.as_heard(&passage.travel(walls)) else { return };
                match interest {
                    Interest::Hears(maker) => {
                        heard.push(Heard { agent, maker, position, strength, from, sound: index })
                    }
                    Interest::Notices => noticed.push(Noticed {
                        agent,
                        sense: Sense::Hearing,
                        target: noise.maker,
                        clue: None,
                        tag: noise.tag.clone(),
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

    pub(super) fn interest(&self, roster: &Roster, agent: AgentId, noise: &Noise) -> Option<Interest> {
        let is_tag_listed = || {
            let notice = self.senses(agent).and_then(|senses| senses.notice.as_ref());
            notice.zip(noise.tag.as_deref()).is_some_and(|(notice, tag)| notice.has_tag(tag))
        };
        match noise.maker {
            _ if !roster.get(agent).is_some_and(Member::is_living) => None,
            None => Some(Interest::Notices),
            Some(maker) if roster.passes(agent, maker) => Some(Interest::Hears(maker)),
            Some(maker) => (maker != agent && is_tag_listed()).then_some(Interest::Notices),
        }
    }
}
