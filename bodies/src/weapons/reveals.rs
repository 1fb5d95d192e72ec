//! Shooters who show for a while after a shot.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::Ai;
use hulldown_core::{AgentId, Timer};
use serde::{Deserialize, Serialize};

/// What a factor below 1 is raised to. No game sets this number, so any other that is found in its place is the game's.
const RAISED: f32 = 1.0_f32.next_up();

/// The factors that an agent gets back when its time is over.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Revealed {
    until: Timer,
    visibility: Option<f32>,
    signatures: BTreeMap<Arc<str>, f32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Reveals(BTreeMap<AgentId, Revealed>);

impl Reveals {
    pub(crate) fn start(&mut self, ai: &Ai, agent: AgentId, time: Duration) {
        let (clock, until) = (ai.clock(), ai.clock().timer(time));
        let own = self.0.entry(agent).or_insert(Revealed { until, visibility: None, signatures: BTreeMap::new() });
        if own.until.remaining(clock) < time {
            own.until = until;
        }
    }

    /// Raises or restores the factors, just before the sensors run. Setting them cannot fail, since the agent exists and each
    /// number has been accepted before.
    pub(crate) fn apply(&mut self, ai: &mut Ai) {
        self.0.retain(|&agent, own| {
            let Some(visibility) = ai.roster().get(agent).map(|it| it.profile().visibility) else { return false };
            let signatures = ai.sensors().senses(agent).map(|it| it.signature.clone()).unwrap_or_default();
            let is_over = own.until.has_ended(ai.clock());
            let wanted = |now: f32, usual: &mut Option<f32>| {
                if now != RAISED {
                    *usual = Some(now).filter(|&now| now < 1.0);
                }
                usual.map(|usual| if is_over { usual } else { RAISED }).filter(|&wanted| wanted != now)
            };
            if let Some(visibility) = wanted(visibility, &mut own.visibility) {
                _ = ai.set_visibility(agent, visibility);
            }
            for (band, now) in signatures {
                let mut usual = own.signatures.remove(&band);
                if let Some(signature) = wanted(now, &mut usual) {
                    _ = ai.set_signature(agent, &band, signature);
                }
                own.signatures.extend(usual.map(|usual| (band, usual)));
            }
            !is_over
        });
    }
}
