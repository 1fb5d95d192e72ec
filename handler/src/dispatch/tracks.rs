//! The step of a tick in which tracks are made, brought up to date and forgotten.

use std::time::Duration;

use hulldown_core::AgentId;
use hulldown_core::internal::RosterExt;

use super::Dispatch;
use crate::track::{Track, TrackNews, TrackSource};

impl Dispatch<'_> {
    pub(crate) fn tell_memory(&mut self, news: TrackNews) {
        if self.handlers.settings(news.to).is_some_and(|settings| settings.memory.is_some()) {
            self.handlers.track_news.push(news);
        }
    }

    /// Of the news of one tick the strongest counts, and of equals the last. What the agent senses has the last word.
    pub(crate) fn advance_tracks(&mut self) {
        let mut all_news = std::mem::take(&mut self.handlers.track_news);
        if !all_news.is_sorted_by(|a, b| a.strength <= b.strength) {
            all_news.sort_by(|a, b| a.strength.total_cmp(&b.strength));
        }
        all_news.drain(..).for_each(|news| self.take_in(news).unwrap_or_default());
        self.handlers.track_news = all_news;
        self.fuse_measurements();
        self.for_each(|agents| &agents.with_memory, |this, agent| this.advance_tracks_of(agent).unwrap_or_default());
    }

    fn take_in(&mut self, news: TrackNews) -> Option<()> {
        let TrackNews { to, about: agent, source, position, velocity, damage, .. } = news;
        self.handlers.agents.get(to).filter(|handler| handler.was_living && handler.settings.memory.is_some())?;
        let position = position.or_else(|| self.position_of(agent)).filter(|_| self.roster.passes(to, agent))?;
        let track = Track {
            agent,
            source,
            position,
            velocity,
            since_news: self.clock().timer(Duration::ZERO),
            damage,
            uncertainty: None,
        };
        if let Some(fusion) = self.handlers.fusions.get_mut(to) {
            fusion.forget(agent);
        }
        track.enter(self.handlers.tracks.get_or_insert_with(to, Vec::new));
        Some(())
    }

    fn advance_tracks_of(&mut self, agent: AgentId) -> Option<()> {
        let clock = self.clock();
        let handler = self.handlers.agents.get_mut(agent).filter(|handler| handler.was_living)?;
        let (forget_after, gate) = (handler.settings.memory.as_ref()?.forget_after, self.roster.gate(agent)?);
        let (tracks, now) = (self.handlers.tracks.get_or_insert_with(agent, Vec::new), clock.timer(Duration::ZERO));
        let (list, mut fusion) = (self.handlers.lists.of(agent), self.handlers.fusions.get_mut(agent));
        let mut has_strangers = gate.is_custom() || self.handlers.scratch.never_sleeps;
        let mut places = handler.track_places;
        let mut hints = places.iter_mut();
        for contact in list.iter().filter(|contact| !contact.is_estimate && handler.knows(contact.agent)) {
            let (agent, position, velocity) = (contact.agent, contact.position, contact.velocity);
            let (known, hint) = (tracks.len(), hints.next());
            let place = Track {
                agent,
                source: TrackSource::Sight,
                position,
                velocity,
                since_news: now,
                damage: 0.0,
                uncertainty: None,
            }
            .enter_at(hint.as_deref().map(|&place| place.into()), tracks);
            if let Some(hint) = hint {
                *hint = place as u16;
            }
            has_strangers |= tracks.len() > known && !gate.passes(agent);
            if let Some(fusion) = &mut fusion {
                fusion.forget(agent);
            }
        }
        handler.track_places = places;
        // With no time to remember, it still knows of those of whom it has news on this tick.
        let is_fresh = |track: &Track| track.since_news == now || !track.since_news.has_run_for(forget_after, &clock);
        let is_estimated = |track: &Track| list.get(track.agent).is_some_and(|contact| contact.is_estimate);
        // News only makes a track younger, so none ends before the oldest could, unless a filter has changed.
        let changes = self.roster.changes().count();
        let checked = handler.tracks_checked.filter(|&(as_of, _)| as_of == changes && !has_strangers);
        if checked.is_none_or(|(_, oldest)| oldest.has_run_for(forget_after, &clock)) {
            let passes = |track: &Track| checked.is_some() || gate.passes(track.agent);
            tracks.retain(|track| (is_fresh(track) || is_estimated(track)) && passes(track));
            let oldest = tracks.iter().map(|track| track.since_news).max_by_key(|since| since.elapsed(&clock));
            handler.tracks_checked = Some((changes, oldest.unwrap_or(now)));
        }
        self.apply_estimates(agent, forget_after)
    }
}
