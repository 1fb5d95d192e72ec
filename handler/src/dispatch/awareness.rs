//! The step of a tick in which meters fill and drain.

use std::hint::black_box;
use std::time::Duration;

use hulldown_core::AwarenessState::Unaware;
use hulldown_core::internal::{FETCHED_AT_ONCE, MemberExt, NewEvent, RosterExt, detail_of};
use hulldown_core::{AgentId, Error, Event, Vec3};

use super::Dispatch;
use crate::awareness::{Meter, Noticed, Signs};
use crate::observation::RANK_OF_SIGHT;
use crate::track::{TrackNews, TrackSource};

impl Dispatch<'_> {
    /// Tells that an agent heard a noise of `maker` at `position`. It counts on the next tick, for awareness and memory.
    ///
    /// Its `strength` is from 0 to 1. Of several noises in one tick, the strongest gives the place.
    pub fn hear(&mut self, agent: AgentId, maker: AgentId, position: Vec3, strength: f32) -> Result<(), Error> {
        Error::check_range("strength", strength, 0.0..=1.0)?;
        self.roster.require(agent).and(self.roster.require(maker))?;
        Error::check_finite("position", position)?;
        self.tell_awareness(Noticed {
            by: agent,
            of: maker,
            position: Some(position),
            is_hit: false,
            arrival: 0,
            strength,
        });
        self.tell_memory(TrackNews { strength, ..TrackNews::new(agent, maker, TrackSource::Hearing, Some(position)) });
        Ok(())
    }

    pub(crate) fn is_aware(&self, agent: AgentId) -> bool {
        self.handlers.agents.get(agent).is_some_and(|handler| handler.settings.awareness.is_some())
    }

    pub(crate) fn tell_awareness(&mut self, noticed: Noticed) {
        if self.is_aware(noticed.by) {
            self.handlers.noticed.push(noticed);
        }
    }

    pub(crate) fn advance_awareness(&mut self, dt: Duration) {
        let mut noticed = std::mem::take(&mut self.handlers.noticed);
        noticed.iter_mut().enumerate().for_each(|(arrival, noticed)| noticed.arrival = arrival);
        noticed.sort_unstable_by_key(|noticed| (noticed.by, noticed.of, noticed.arrival));
        self.take_observations();
        let mut place = 0;
        self.for_each(
            |agents| &agents.aware,
            |this, agent| {
                if place % FETCHED_AT_ONCE == 0 {
                    this.fetch_meters_from(place);
                }
                place += 1;
                this.advance_meters(agent, run_of(&noticed, agent, |noticed| noticed.by), dt);
                this.expire_observation(agent);
            },
        );
        noticed.clear();
        self.handlers.noticed = noticed;
    }

    /// Touches the meters that the next agents who know everyone will write, each of which is on a page of its own.
    fn fetch_meters_from(&self, place: usize) {
        for &agent in self.handlers.by_feature.aware.ids().iter().skip(place).take(FETCHED_AT_ONCE) {
            if let Some(handler) = self.handlers.agents.get(agent).filter(|it| it.knows_all_as_of.is_some()) {
                let likely = |other| Meter::likely_place(&handler.meters, other).map(|place| &handler.meters[place]);
                let meters = self.handlers.lists.of(agent).agents().filter_map(likely);
                meters.for_each(|meter| _ = black_box((meter.agent, meter.since_noticed, meter.place)));
            }
        }
    }

    /// Notes who has a target as the tick ends, since commands may change that before the next.
    pub(crate) fn note_who_is_alert(&mut self) {
        for &agent in self.handlers.by_feature.aware.ids() {
            self.handlers.agents.get_mut(agent).into_iter().for_each(|it| it.is_alert = it.target.is_some());
        }
    }

    fn advance_meters(&mut self, agent: AgentId, noticed: &[Noticed], dt: Duration) {
        let (clock, list) = (self.clock(), self.handlers.lists.of(agent));
        let Some(handler) = self.handlers.agents.get_mut(agent).filter(|handler| handler.was_living) else { return };
        let Some((settings, gate)) = handler.settings.awareness.as_ref().zip(self.roster.gate(agent)) else { return };
        let (meters, is_alert, changes) = (&mut handler.meters, handler.is_alert, self.roster.changes());
        if noticed.is_empty() && handler.knows_all_as_of == Some(changes.count()) {
            for contact in list.iter() {
                if let Ok(place) = Meter::place_of(meters, contact.agent) {
                    meters[place].note_sign(contact.position, RANK_OF_SIGHT, &clock);
                }
            }
            return;
        }
        let signs_of = list.agents().chain(noticed.iter().map(|noticed| noticed.of));
        let mut advance = |meter: &mut Meter| {
            let before = meter.state;
            match self.roster.get(meter.agent).filter(|other| gate.admits(other.filter_key())) {
                Some(other) => {
                    let noticed = run_of(noticed, meter.agent, |noticed| noticed.of);
                    let pass = detail_of(list, meter.agent).and_then(|detail| detail.pass);
                    meter.advance(
                        &Signs { other, contact: list.get(meter.agent), pass, noticed, is_alert },
                        settings,
                        dt,
                        &clock,
                    );
                }
                None => (meter.state, meter.level) = (Unaware, 0.0),
            }
            if meter.state != before {
                self.events.push(Event::awareness_changed(agent, meter.agent, before, meter.state));
            }
            meter.state != Unaware || meter.level > 0.0
        };

        // One who knows everyone already need only look at those of whom there is a sign, or who have changed.
        let as_of = std::mem::replace(
            &mut handler.knows_all_as_of,
            (settings.always_aware && !gate.is_custom()).then(|| changes.count()),
        );
        if let Some(changed) = changes.since(as_of).filter(|changed| changed.clone().all(|other| other != agent)) {
            let others = &mut self.handlers.scratch.others;
            others.clear();
            others.extend(signs_of.chain(changed));
            others.sort_unstable();
            others.dedup();
            for &other in &*others {
                let place = Meter::place_of(meters, other)
                    .inspect_err(|&place| meters.insert(place, Meter::at_rest(other, &clock)));
                let (Ok(place) | Err(place)) = place;
                if !advance(&mut meters[place]) {
                    meters.remove(place);
                }
            }
            return;
        }

        let (everyone, known) = (if settings.always_aware { self.roster.ids() } else { &[] }, meters.len());
        for other in signs_of.chain(everyone.iter().copied()) {
            if Meter::find(&meters[..known], other).is_none() && gate.passes(other) {
                meters.push(Meter::at_rest(other, &clock));
            }
        }
        if meters.len() > known {
            meters.sort_unstable_by_key(Meter::agent);
            meters.dedup_by_key(|meter| meter.agent);
        }
        meters.retain_mut(advance);
    }

    pub(crate) fn forget_everyone(&mut self, agent: AgentId) {
        let Some(handler) = self.handlers.agents.get_mut(agent) else { return };
        (handler.is_alert, handler.knows_all_as_of) = (false, None);
        self.handlers.observations.remove(agent);
        let known = handler.meters.drain(..).filter(|meter| meter.state != Unaware);
        self.events.extend(known.map(|meter| Event::awareness_changed(agent, meter.agent, meter.state, Unaware)));
    }
}

/// The entries of a sorted list whose `key` is `agent`.
fn run_of(sorted: &[Noticed], agent: AgentId, key: fn(&Noticed) -> AgentId) -> &[Noticed] {
    &sorted[sorted.partition_point(|noticed| key(noticed) < agent)
        ..sorted.partition_point(|noticed| key(noticed) <= agent)]
}
