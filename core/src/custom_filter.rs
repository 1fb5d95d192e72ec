use crate::member::Member;
use crate::teams::Regard;

/// A game's own say in who passes a filter. Its one answer serves sensors, awareness, pools and selectors alike.
///
/// Closures are filters too. It is called often, from any thread, and must give the same answer to the same roster.
pub trait CustomFilter: Send + Sync + 'static {
    /// Whether the other passes. To narrow the flags, join with [`FilterContext::passes_flags`].
    fn passes(&self, context: &FilterContext<'_>) -> bool;
}

impl<F: Fn(&FilterContext<'_>) -> bool + Send + Sync + 'static> CustomFilter for F {
    fn passes(&self, context: &FilterContext<'_>) -> bool {
        self(context)
    }
}

/// The pair that a [`CustomFilter`] is asked about.
pub struct FilterContext<'a> {
    pub(crate) agent: &'a Member,
    pub(crate) other: &'a Member,
    pub(crate) regard: Regard,
    pub(crate) passes_flags: bool,
}

impl<'a> FilterContext<'a> {
    /// Whose filter this is.
    pub fn agent(&self) -> &'a Member {
        self.agent
    }

    /// Who asks to pass.
    pub fn other(&self) -> &'a Member {
        self.other
    }

    /// How the agent regards the other.
    pub fn regard(&self) -> Regard {
        self.regard
    }

    /// The answer of the agent's [`Filter`](crate::Filter) flags.
    pub fn passes_flags(&self) -> bool {
        self.passes_flags
    }
}
