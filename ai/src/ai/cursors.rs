use hulldown_core::internal::NewEvent;
use hulldown_core::{AgentId, Error, Event, Filter, Vec3};
use hulldown_handler::Cursor;

use super::tick::Ai;
use crate::cursor::{Marker, OpenCursor};

/// Reach, and the target cursor.
impl Ai {
    /// Those who pass `filter` and are within `reach` of an agent, surface to surface, nearest first, with their gaps.
    ///
    /// With [`Filter::ALLY`] the agent itself is on the list, so that a healer can pick itself.
    pub fn in_reach(&self, agent: AgentId, reach: f32, filter: Filter) -> Result<Vec<(AgentId, f32)>, Error> {
        self.sensors.in_reach(&self.roster, agent, reach, filter)
    }

    /// Opens an agent's cursor on the first of those [in reach](Self::in_reach). With nobody there it has no cursor.
    pub fn open_cursor(&mut self, agent: AgentId, reach: f32, filter: Filter) -> Result<Option<Marker>, Error> {
        let agents = self.in_reach(agent, reach, filter)?.into_iter().map(|(other, _)| other).collect();
        self.close_cursor(agent);
        if let Some(cursor) = Cursor::new(agents) {
            self.cursors.insert(agent, OpenCursor { cursor, reach, filter });
        }
        Ok(self.move_cursor(agent, |cursor, is_valid| cursor.marked(is_valid)))
    }

    /// Moves an agent's cursor forward, round the end, past those who no longer pass or are out of reach.
    pub fn cursor_next(&mut self, agent: AgentId) -> Option<Marker> {
        self.move_cursor(agent, |cursor, is_valid| cursor.next(is_valid))
    }

    /// Moves an agent's cursor back, like [`cursor_next`](Self::cursor_next).
    pub fn cursor_previous(&mut self, agent: AgentId) -> Option<Marker> {
        self.move_cursor(agent, |cursor, is_valid| cursor.previous(is_valid))
    }

    /// Closes an agent's cursor, [assigns](Self::assign) the marked agent if it has a handler, and says who that was.
    ///
    /// If the marked agent has become invalid nothing is confirmed, and the cursor stays open.
    pub fn confirm_cursor(&mut self, agent: AgentId) -> Option<AgentId> {
        let marked = self.marked(agent)?.agent;
        self.close_cursor(agent);
        self.assign(agent, marked).ok();
        Some(marked)
    }

    /// Closes an agent's cursor, and confirms nothing.
    pub fn close_cursor(&mut self, agent: AgentId) {
        self.cursors.remove(agent);
    }

    /// Where an agent's cursor stands; `None` if it has none, or the marked agent has become invalid.
    pub fn marked(&self, agent: AgentId) -> Option<Marker> {
        let is_valid = self.cursor_test(agent)?;
        self.marker(self.cursors.get(agent)?.cursor.marked(is_valid)?)
    }

    fn move_cursor(
        &mut self,
        agent: AgentId,
        step: impl FnOnce(&mut Cursor, &dyn Fn(AgentId) -> bool) -> Option<AgentId>,
    ) -> Option<Marker> {
        let is_valid = self.cursor_test(agent)?;
        let marked = step(&mut self.cursors.get_mut(agent)?.cursor, &is_valid)?;
        self.pending.push(Event::marked(agent, marked));
        self.marker(marked)
    }

    fn cursor_test(&self, agent: AgentId) -> Option<impl Fn(AgentId) -> bool + use<>> {
        let open = self.cursors.get(agent)?;
        let in_reach = self.in_reach(agent, open.reach, open.filter).ok()?;
        Some(move |other| in_reach.iter().any(|&(valid, _)| valid == other))
    }

    fn marker(&self, agent: AgentId) -> Option<Marker> {
        let size = self.sensors.bounds(agent).map_or(Vec3::ZERO, |bounds| bounds.extents());
        Some(Marker { agent, position: self.roster.get(agent)?.placement()?.centre, size })
    }
}
