//! News that an agent did not sense for itself: signals and hits.

use hulldown_core::{AgentId, Source, Vec3};
use serde::{Deserialize, Serialize};

/// A hit on an agent, as the game reports it. Health stays the game's own affair.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// The attacker. It may have despawned since it fired.
    pub by: AgentId,
    /// The damage, which counts as threat.
    pub amount: f32,
    /// Where it came from; `None` for where the attacker is.
    pub position: Option<Vec3>,
}

impl Hit {
    /// A hit that does no damage, from where the attacker is.
    pub fn by(attacker: AgentId) -> Self {
        Self { by: attacker, amount: 0.0, position: None }
    }

    /// The damage, which counts as threat.
    #[must_use]
    pub fn amount(mut self, amount: f32) -> Self {
        self.amount = amount;
        self
    }

    /// Where it came from, such as the muzzle when the shell left it.
    #[must_use]
    pub fn position(mut self, position: impl Into<Option<Vec3>>) -> Self {
        self.position = position.into();
        self
    }
}

/// Tells `to` that `about` was at `position`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Report {
    pub to: AgentId,
    pub about: AgentId,
    pub position: Vec3,
    pub source: Source,
    /// False while the position is still to be read from the roster, which had none when the report was made.
    pub placed: bool,
    /// Keeps the order of arrival through a sort that does not allocate.
    pub arrival: usize,
}
