//! The answer about the pair that is pointed at, kept for as long as the frame stays.

use std::sync::Arc;

use hulldown::{AgentId, Explainer, Flip, Frame, Stimulus, Why};

pub(super) struct Answer {
    frame: Arc<Frame>,
    pub(super) why: Why,
    /// What would change it.
    pub(super) flips: Option<String>,
}

impl Answer {
    /// `old` if that is about the same pair in the same frame, or else a new one.
    pub(super) fn renewed(
        old: Option<Arc<Self>>,
        frame: &Arc<Frame>,
        (agent, other): (AgentId, AgentId),
        explainer: &mut Explainer,
    ) -> Option<Arc<Self>> {
        old.filter(|old| Arc::ptr_eq(&old.frame, frame) && (old.why.agent, old.why.other) == (agent, other)).or_else(
            || {
                let why = explainer.why(frame, agent, other)?;
                let flips = Flip::sentence(&explainer.flips(frame, agent, Stimulus::Agent(other)));
                Some(Arc::new(Self { frame: frame.clone(), why, flips }))
            },
        )
    }
}
