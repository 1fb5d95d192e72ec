use crate::error::{Error, require_unit};
use crate::plan::Plan;
use crate::scorer::Scorer;
use std::time::Duration;

/// One thing that an agent may do: how much it wants to, and how it goes about it.
#[derive(Clone, Debug)]
pub struct Choice<I, A> {
    pub(crate) name: String,
    pub(crate) scorer: Scorer<I>,
    pub(crate) plan: Plan<A>,
    pub(crate) for_each_target: bool,
    pub(crate) urgent: bool,
    pub(crate) edge: Option<f32>,
    pub(crate) min_time: Option<Duration>,
    pub(crate) max_time: Option<Duration>,
    pub(crate) cooldown: Duration,
    pub(crate) retry_after: Duration,
}

impl<I, A> Choice<I, A> {
    /// A choice that runs `plan` while `scorer` has it picked. Its name must be unique within its thinker.
    pub fn new(name: impl Into<String>, scorer: Scorer<I>, plan: Plan<A>) -> Self {
        Self {
            name: name.into(),
            scorer,
            plan,
            for_each_target: false,
            urgent: false,
            edge: None,
            min_time: None,
            max_time: None,
            cooldown: Duration::ZERO,
            retry_after: Duration::from_secs(1),
        }
    }

    /// Whether it is scored once for each of the agent's [targets](crate::Inputs::targets), each of which then
    /// competes as a choice of its own. Default: no.
    ///
    /// It is cancelled at once when its target is no longer on offer.
    #[must_use]
    pub fn for_each_target(mut self, for_each_target: bool) -> Self {
        self.for_each_target = for_each_target;
        self
    }

    /// Whether it may cut short the least time, or the random draw, of a choice that is not urgent. Default: no.
    ///
    /// It still has to beat that choice. Use it for what cannot wait, such as dodging.
    #[must_use]
    pub fn urgent(mut self, urgent: bool) -> Self {
        self.urgent = urgent;
        self
    }

    /// Replaces the thinker's [edge](crate::ThinkerBuilder::edge) while this choice runs.
    #[must_use]
    pub fn edge(mut self, edge: f32) -> Self {
        self.edge = Some(edge);
        self
    }

    /// Replaces the thinker's [least time](crate::ThinkerBuilder::min_time) while this choice runs.
    #[must_use]
    pub fn min_time(mut self, time: Duration) -> Self {
        self.min_time = Some(time);
        self
    }

    /// How long it may run before it is cancelled and counts as failed. Default: for ever.
    #[must_use]
    pub fn max_time(mut self, time: Duration) -> Self {
        self.max_time = Some(time);
        self
    }

    /// How long it cannot be picked after it ended, in whatever way and for whatever target. Default: 0.
    #[must_use]
    pub fn cooldown(mut self, time: Duration) -> Self {
        self.cooldown = time;
        self
    }

    /// How long it cannot be picked for the same target after it failed. Default: 1 s.
    ///
    /// At 0, a favourite that keeps failing leaves no turn to the others.
    #[must_use]
    pub fn retry_after(mut self, time: Duration) -> Self {
        self.retry_after = time;
        self
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let edge = self.edge.map_or(Ok(()), |edge| require_unit("edge", edge));
        edge.and_then(|()| self.scorer.check())
            .and_then(|()| self.plan.check())
            .map_err(|cause| Error::InChoice { name: self.name.clone(), cause: Box::new(cause) })
    }
}
