//! Whose place in others' filters has lately changed, so that a stage need not look at everyone to find out.

use std::collections::VecDeque;

use crate::id::AgentId;

/// With more changes than this, looking at everyone costs no more.
const KEPT: usize = 256;

/// It is no state: a stage that gets no answer looks at everyone, with the same result.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    count: u64,
    latest: VecDeque<AgentId>,
    visibility_count: u64,
}

impl Changes {
    /// How many there have been.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Those who have come, gone, or got another team, life or filter since there were `count` changes. `None` if that is
    /// too long ago.
    pub fn since(&self, count: Option<u64>) -> Option<impl Iterator<Item = AgentId> + Clone> {
        let new = usize::try_from(self.count.checked_sub(count?)?).ok()?;
        Some(self.latest.range(self.latest.len().checked_sub(new)?..).copied())
    }

    /// How often somebody's `visibility` has been set. That changes no filter, and so is counted apart.
    pub fn visibility_count(&self) -> u64 {
        self.visibility_count
    }

    #[inline]
    pub(crate) fn note_visibility(&mut self) {
        self.visibility_count += 1;
    }

    pub(crate) fn note(&mut self, agent: AgentId) {
        if self.latest.len() == KEPT {
            self.latest.pop_front();
        }
        self.latest.push_back(agent);
        self.count += 1;
    }

    pub(crate) fn note_everyone(&mut self) {
        self.latest.clear();
        self.count += 1;
    }
}
