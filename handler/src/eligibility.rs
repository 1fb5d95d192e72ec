//! Whether a handler chooses at all, and who its candidates are. Choices and their explanations both ask here.

use hulldown_core::{AgentId, AwarenessState, LossReason, Member};

use crate::awareness::Meter;
use crate::selector::Selector;
use crate::settings::{Handling, Targeting};
use crate::target::Target;
use crate::verdict::TargetVerdict;

#[derive(Clone, Copy)]
pub(crate) struct Eligibility<'a> {
    targeting: &'a Targeting,
    selector: &'a Selector,
    /// `None` without awareness, where sensing is knowing.
    meters: Option<&'a [Meter]>,
    target: Option<&'a Target>,
    stood_down: bool,
}

impl<'a> Eligibility<'a> {
    /// `None` without a target handler.
    #[inline]
    pub(crate) fn new(
        settings: &'a Handling,
        selector: &'a Selector,
        meters: &'a [Meter],
        target: Option<&'a Target>,
        stood_down: bool,
    ) -> Option<Self> {
        let meters = settings.awareness.as_ref().map(|_| meters);
        Some(Self { targeting: settings.target.as_ref()?, selector, meters, target, stood_down })
    }

    #[inline]
    pub(crate) fn uses_pool(self) -> bool {
        self.targeting.uses_pool()
    }

    /// `is_listed` says whether `other` is registered, for a pool agent, or else sensed.
    #[inline]
    pub(crate) fn why_no_candidate(self, other: AgentId, passes: bool, is_listed: bool) -> Option<TargetVerdict> {
        match (passes, is_listed, self.uses_pool()) {
            (false, ..) => Some(TargetVerdict::Filtered),
            (_, false, true) => Some(TargetVerdict::NotRegistered),
            (_, false, false) => Some(TargetVerdict::NotSensed),
            (.., true) => self.known_less_than(self.selector.awareness_needed(), other).map(TargetVerdict::NotAware),
            (.., false) => self.known_less_than(AwarenessState::Detected, other).map(TargetVerdict::NotAware),
        }
    }

    #[inline]
    pub(crate) fn why_not_choosing(self) -> Option<TargetVerdict> {
        match self.selector.innermost() {
            Selector::Manual => Some(TargetVerdict::Manual),
            _ if self.stood_down => Some(TargetVerdict::StoodDown),
            _ => self.why_locked(),
        }
    }

    /// Why only an order may replace its target.
    #[inline]
    pub(crate) fn why_locked(self) -> Option<TargetVerdict> {
        let target = self.target?;
        match (target.held, self.targeting.pinned) {
            (true, _) => Some(TargetVerdict::Holds(target.agent)),
            (_, true) => Some(TargetVerdict::Pinned(target.agent)),
            _ => None,
        }
    }

    /// Whether the selector's wrappers let `other` through.
    #[inline]
    pub(crate) fn offers(self, other: AgentId) -> bool {
        self.known_less_than(self.selector.awareness_needed(), other).is_none()
    }

    /// Whether it can have an [objection](Self::objection) to any target.
    #[inline]
    pub(crate) fn may_object(self) -> bool {
        self.uses_pool() || matches!(self.selector.innermost(), Selector::Fixed { keep_untagged: false, .. })
    }

    /// Why the selector would no longer have a target that it picked.
    #[inline]
    pub(crate) fn objection(self, target: &Member) -> Option<LossReason> {
        match self.selector.innermost() {
            Selector::Fixed { tag, keep_untagged: false } if !target.profile().has_tag(tag) => {
                Some(LossReason::Filtered)
            }
            _ => (self.uses_pool() && !self.offers(target.id())).then_some(LossReason::Forgotten),
        }
    }

    #[inline]
    fn known_less_than(self, needed: AwarenessState, other: AgentId) -> Option<AwarenessState> {
        Some(Meter::find(self.meters?, other).map(Meter::state).unwrap_or_default()).filter(|&known| known < needed)
    }
}
