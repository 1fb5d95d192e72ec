//! The step of a tick in which stares are read.

use hulldown_core::internal::NewEvent;
use hulldown_core::{AgentId, Event, Member, math};

use super::Dispatch;

impl Dispatch<'_> {
    pub(crate) fn read_stares(&mut self) {
        self.for_each(|agents| &agents.stared_at, |this, agent| this.read_stare(agent).unwrap_or_default());
    }

    fn read_stare(&mut self, agent: AgentId) -> Option<()> {
        let clock = self.clock();
        let handler = self.handlers.agents.get_mut(agent)?;
        let (reading, settings) = (handler.stare.as_mut()?, handler.settings.stare.as_ref().filter(|it| it.enabled)?);
        let Some(target) = handler.target.as_ref().map(|target| target.agent) else {
            reading.set_angle(agent, None, self.events);
            return None;
        };
        if reading.next_reading.is_none_or(|timer| timer.has_ended(&clock)) {
            reading.next_reading = Some(clock.timer(settings.interval));
            reading.target = Some(target);
            reading.set_angle(agent, aim_angle_degrees(self.roster.get(target)?, self.roster.get(agent)?), self.events);
            if let Some(held) = reading.time(settings, &clock, self.roster.random(agent)?) {
                self.events.push(Event::stare_completed(agent, target, held.as_secs_f64()));
            }
        }
        reading.held_for = reading.timer?.elapsed(&clock);
        Some(())
    }

    pub(crate) fn clear_stare(&mut self, agent: AgentId) {
        if let Some(handler) = self.handlers.agents.get_mut(agent)
            && let Some((reading, settings)) = handler.stare.as_mut().zip(handler.settings.stare.as_ref())
        {
            reading.start_over(settings);
            reading.set_angle(agent, None, self.events);
        }
    }
}

/// `None` for two on one spot, between whom there is no line.
fn aim_angle_degrees(aimer: &Member, aimed_at: &Member) -> Option<f32> {
    let line = (aimed_at.placement()?.centre - aimer.placement()?.centre).try_normalize()?;
    let aim = aimer.aim()?;
    Some(math::angle_between(aim, line).to_degrees()).filter(|angle| angle.is_finite())
}
