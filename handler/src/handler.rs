use std::sync::Arc;

use hulldown_core::{AgentId, AwarenessState, Clock, Contact, TargetLists, Timer};

use crate::awareness::Meter;
use crate::eligibility::Eligibility;
use crate::role::Role;
use crate::selector::Selector;
use crate::settings::{Handling, Targeting};
use crate::stare::StareReading;
use crate::target::Target;

/// One agent's settings and state. What a sleeper reads comes first, and so lies together.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(crate) struct Handler {
    pub target: Option<Target>,
    /// Agents with equal settings share them, which keeps a crowd in the processor's cache.
    pub settings: Arc<Handling>,
    /// It lived when last looked at, so there may be something to close.
    pub was_living: bool,
    pub stood_down: bool,
    /// It lost a target, and has not chosen since.
    pub needs_selection: bool,
    pub since_selection: Option<Timer>,
    /// The count of the roster's changes when its target was last found to pass a built-in filter.
    pub target_passed_as_of: Option<u64>,
    pub role: Option<Role>,
    pub stare: Option<Box<StareReading>>,
    /// In agent order.
    pub meters: Vec<Meter>,
    /// Last tick's candidates in agent order, kept only for `auto_engage`.
    pub last_candidates: Vec<AgentId>,
    /// It had a target at the end of the last tick. Kept only with awareness.
    pub is_alert: bool,
    /// With `always_aware`: the count of the roster's changes when it last had a meter for everyone who passes.
    pub knows_all_as_of: Option<u64>,
    /// The same count when all its tracks were last found to pass a built-in filter, and the oldest news among them then.
    pub tracks_checked: Option<(u64, Timer)>,
    /// Where the tracks of its first contacts were on the last tick. They are only hints, which spare a search.
    pub track_places: [u16; 12],
}

impl Handler {
    /// The contact with `other`, if the handler counts it as sensed.
    #[inline]
    pub(crate) fn contact(&self, lists: &TargetLists, agent: AgentId, other: AgentId) -> Option<Contact> {
        lists.of(agent).get(other).filter(|_| self.knows(other))
    }

    /// Without awareness, sensing is knowing.
    #[inline]
    pub(crate) fn knows(&self, other: AgentId) -> bool {
        self.settings.awareness.is_none() || self.awareness_of(other) == AwarenessState::Detected
    }

    pub(crate) fn meter(&self, other: AgentId) -> Option<&Meter> {
        Meter::find(&self.meters, other)
    }

    pub(crate) fn awareness_of(&self, other: AgentId) -> AwarenessState {
        self.meter(other).map(Meter::state).unwrap_or_default()
    }

    pub(crate) fn uses_pool(&self) -> bool {
        self.settings.target.as_ref().is_some_and(Targeting::uses_pool)
    }

    /// Whether its target is hidden, and gives way to a sensed candidate or to whoever hits.
    #[inline]
    pub(crate) fn may_switch_from_hidden(&self) -> bool {
        let Some((target, targeting)) = self.target.as_ref().zip(self.settings.target.as_ref()) else { return false };
        !target.is_sensed() && !targeting.uses_pool() && targeting.switch_when_hidden
    }

    /// Whether its selector is to run on this tick although it has a target.
    #[inline]
    pub(crate) fn may_replace_target(&self, clock: &Clock) -> bool {
        let Some((target, targeting)) = self.target.as_ref().zip(self.settings.target.as_ref()) else { return false };
        let has_waited = |every| self.since_selection.is_some_and(|since| since.has_run_for(every, clock));
        self.may_switch_from_hidden()
            || (target.is_reported() && !targeting.uses_pool())
            || targeting.retarget_every.is_some_and(has_waited)
    }

    /// What decides whether it chooses, and among whom, with that selector. `None` without a target handler.
    #[inline]
    pub(crate) fn eligibility<'a>(&'a self, selector: &'a Selector) -> Option<Eligibility<'a>> {
        Eligibility::new(&self.settings, selector, &self.meters, self.target.as_ref(), self.stood_down)
    }
}
