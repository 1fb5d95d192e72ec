//! What each built-in selector picks.

use hulldown_core::AgentId;
use hulldown_core::internal::Plugins;

use crate::custom_selector::{Candidate, CustomSelector, SelectorContext};
use crate::selector::Selector;
use crate::verdict::{Considered, Decision};

impl SelectorContext<'_> {
    pub(crate) fn pick(
        &mut self,
        custom: &Plugins<dyn CustomSelector>,
        margin: Option<f32>,
        may_keep_current: bool,
    ) -> Option<AgentId> {
        let (candidates, kept) = (self.candidates, self.current().filter(|_| may_keep_current));
        let is_offered = |other: &AgentId| kept == Some(*other) || candidates.contains(other);
        match self.chooser.selector.innermost() {
            Selector::Closest => self.closest(margin),
            Selector::First => candidates.first().copied(),
            Selector::Balanced => {
                self.candidates().min_by_key(|it| (it.load(), !it.is_current(), it.agent())).map(|it| it.agent())
            }
            Selector::Random => self.random.index(candidates.len()).map(|place| candidates[place]),
            Selector::Fixed { tag, .. } => {
                self.candidates().find(|it| !tag.is_empty() && it.member().profile().has_tag(tag)).map(|it| it.agent())
            }
            Selector::Threat => self.chooser.threat_table()?.choice_among(is_offered).copied(),
            Selector::Custom(name) => custom.get(name)?.select(self).filter(is_offered),
            Selector::Manual | Selector::Aware { .. } => None,
        }
    }

    fn closest(&self, margin: Option<f32>) -> Option<AgentId> {
        let measured = self.candidates().map(|it| (it.distance(), it.agent()));
        let (distance, closest) = measured.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
        match margin.and_then(|margin| Some((margin, self.target_unless_hidden()?))) {
            Some((margin, current)) if distance >= margin * current.distance() => Some(current.agent()),
            _ => Some(closest),
        }
    }

    /// An order may have given a target that is no candidate. A pool agent measures the distance to it as to any other.
    fn target_unless_hidden(&self) -> Option<Candidate<'_>> {
        let target = self.chooser.candidate(self.current()?)?;
        (self.chooser.handler.uses_pool() || target.contact().is_some()).then_some(target)
    }

    /// A run without candidates explains nothing, so the decision before it is left standing.
    pub(crate) fn decision(&self, picked: Option<AgentId>, margin: Option<f32>, in_tick: bool) -> Option<Decision> {
        let scores = self.scores.as_ref().filter(|_| !self.candidates.is_empty())?;
        let selector = self.chooser.selector;
        let considered = |candidate: Candidate<'_>| Considered {
            agent: candidate.agent(),
            distance: Some(candidate.distance()).filter(|distance| distance.is_finite()),
            load: candidate.load(),
            threat: candidate.threat(),
            score: scores.iter().rfind(|(agent, _)| *agent == candidate.agent()).map(|&(_, score)| score),
        };
        Some(Decision {
            tick: self.clock().tick() + u64::from(!in_tick && self.clock().has_started()),
            selector: selector.clone(),
            candidates: self.candidates().map(considered).collect(),
            picked,
            margin: margin.filter(|_| *selector.innermost() == Selector::Closest && picked == self.current()),
        })
    }
}
