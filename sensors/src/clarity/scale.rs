//! A game's own factor in clarity.

use std::sync::Arc;

use hulldown_core::internal::Plugins;
use hulldown_core::{Error, Member};

use crate::settings::MAX_FACTOR;
use crate::vision::Vision;

/// A game's own factor in the clarity of a pair, such as a disguise that fools only some guards.
///
/// Closures are scales too. It is asked about each agent of whom a sight point shows, and for a frame about
/// everyone. It must give the same answer to the same roster.
pub trait ClarityScale: Send + Sync + 'static {
    /// What the clarity is multiplied by. It is held to the range from 0 to a million, and NaN counts as 0.
    fn scale(&self, context: &ClarityContext<'_>) -> f32;
}

impl<F: Fn(&ClarityContext<'_>) -> f32 + Send + Sync + 'static> ClarityScale for F {
    fn scale(&self, context: &ClarityContext<'_>) -> f32 {
        self(context)
    }
}

/// The pair that a [`ClarityScale`] is asked about.
#[derive(Debug)]
pub struct ClarityContext<'a> {
    pub(crate) agent: &'a Member,
    pub(crate) other: &'a Member,
    pub(crate) distance: f32,
}

impl<'a> ClarityContext<'a> {
    /// Who looks.
    pub fn agent(&self) -> &'a Member {
        self.agent
    }

    /// Who is looked at.
    pub fn other(&self) -> &'a Member {
        self.other
    }

    /// From the eye to the other's nearest surface.
    pub fn distance(&self) -> f32 {
        self.distance
    }

    pub(crate) fn ask(&self, scale: &dyn ClarityScale) -> f32 {
        let factor = scale.scale(self);
        if factor > 0.0 { factor.min(MAX_FACTOR) } else { 0.0 }
    }
}

/// The scales that a game has registered.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scales {
    pub registered: Plugins<dyn ClarityScale>,
    /// The scale of every sight that names none.
    pub default: Option<Arc<str>>,
}

impl Scales {
    pub(crate) fn check(&self, name: Option<&str>) -> Result<(), Error> {
        name.map_or(Ok(()), |name| self.registered.require("clarity scale", name).map(drop))
    }

    #[inline]
    pub(crate) fn of(&self, vision: &Vision) -> Option<&dyn ClarityScale> {
        let name = vision.custom_scale.as_ref().or(self.default.as_ref())?;
        self.registered.get(name).map(|scale| &**scale)
    }
}
