//! Why an agent does or does not notice a body or a clue.

use hulldown_core::AgentId;
use hulldown_sensors::{ClueId, SightReport, Verdict};

use super::explanation::Explanation;
use super::pair::{Pair, filter};
use super::replay::{Explainer, Replay};
use super::scope::Scope;
use super::{clarity, sight};
use crate::frame::Frame;

impl Explainer {
    /// Why `agent` does or does not notice a clue. `None` unless both are in the frame.
    pub fn why_clue(&mut self, frame: &Frame, agent: AgentId, clue: ClueId) -> Option<Explanation> {
        let (agent, clue) = (frame.agent(agent)?, frame.clues.iter().find(|it| it.id == clue)?);
        let (name, label, tag, position) = (agent.name(), clue.label(), &clue.settings.tag, clue.settings.position);
        let is_perceived = clue.noticed_by.contains(&agent.id);
        if !is_perceived && !agent.setup.notice.as_ref().is_some_and(|notice| notice.has_tag(tag)) {
            let headline = format!("{name} does not notice {label}: it does not look out for `{tag}`");
            let reasons = vec![format!("`{tag}` is not among {name}'s `notice.tags`.")];
            return Some(Explanation { is_perceived, verdict: Verdict::Filtered.name(), headline, reasons });
        }
        let replay = self.replay(frame, Scope::of_sight(&[agent], &[]).with_point(position).lit(frame));
        let report = replay.explain_point(agent.id, position)?;
        let (brief, sentence) = sight::words(agent, label, &report, &replay.blockers(&report));
        let headline = match (is_perceived, report.verdict) {
            (true, Verdict::Sensed) => format!("{name} has noticed {label}"),
            (true, _) => format!("{name} has noticed {label}, though it does not see it now: {brief}"),
            (false, Verdict::Sensed) => format!("{name} will notice {label} on its next scan"),
            (false, _) => format!("{name} does not notice {label}: {brief}"),
        };
        let reasons = [sentence].into_iter().chain(clarity::sentences(&replay, agent, label, &report, None)).collect();
        Some(Explanation { is_perceived, verdict: report.verdict.name(), headline, reasons })
    }
}

impl Pair<'_> {
    /// For one who fails the filter. `brief` is the verdict of sight alone.
    pub(super) fn notice_words(self, replay: &Replay<'_>, report: &SightReport, brief: &str) -> Vec<String> {
        let (name, other) = (self.agent.name(), self.other.name());
        if self.other.noticed_by.contains(&self.agent.id) {
            return vec![format!("{name} has noticed {other}, and will again only if its life changes.")];
        }
        let regard =
            filter(self.agent, self.other).map(|(regard, _)| regard).filter(|_| self.agent.id != self.other.id);
        let notice = self.agent.setup.notice.as_ref().zip(regard);
        if !notice.is_some_and(|(notice, regard)| notice.looks_out_for(self.other.setup.profile.life, regard)) {
            return Vec::new();
        }
        let lead = format!("{name} looks out for such as {other}, and has not noticed it: {brief}.");
        [lead].into_iter().chain(clarity::sentences(replay, self.agent, &other, report, None)).collect()
    }
}
