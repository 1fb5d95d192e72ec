//! What tank brains are told: their briefings, and the maps.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown::rapier3d::prelude::{ColliderSet, RigidBodySet, Vec3};
use hulldown::{AgentId, Ai, Error};
use serde::{Deserialize, Serialize};

use crate::{Briefing, Navigation};

/// Every tank's [`Briefing`], and the [`Navigation`] that they share.
///
/// A [`Fleet`](crate::Fleet) has its own. A game with its own vehicle physics keeps one, saves it with the `Ai`, and calls
/// [`update`](Self::update) before each `Ai::update`. A tank that is not briefed is taken to be the default tank.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Headquarters(Arc<Files>);

/// What brains read, as a resource of the `Ai`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Files {
    pub(crate) briefings: BTreeMap<AgentId, Briefing>,
    pub(crate) navigation: Navigation,
}

impl Headquarters {
    /// Nobody briefed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a tank that is at `position` its briefing, or a new one. The play area grows to hold it and its patrol.
    pub fn brief(&mut self, agent: AgentId, position: Vec3, briefing: Briefing) -> Result<(), Error> {
        let navigation = self.navigation_for(position, &briefing)?;
        let files = Arc::make_mut(&mut self.0);
        files.navigation = navigation;
        files.briefings.insert(agent, briefing);
        Ok(())
    }

    /// What the navigation would become, or why the briefing is refused.
    pub(crate) fn navigation_for(&self, position: Vec3, briefing: &Briefing) -> Result<Navigation, Error> {
        briefing.check()?;
        let mut navigation = self.0.navigation.clone();
        navigation.add(&briefing.vehicle, briefing.patrol.iter().copied().chain([position]))?;
        Ok(navigation)
    }

    /// What a tank was last told.
    pub fn briefing(&self, agent: AgentId) -> Option<&Briefing> {
        self.0.briefings.get(&agent)
    }

    /// The play area and its meshes.
    pub fn navigation(&self) -> &Navigation {
        &self.0.navigation
    }

    /// Grows the play area, so that tanks can follow a player there. See [`Navigation::include`].
    pub fn include(&mut self, places: impl IntoIterator<Item = Vec3>) -> Result<(), Error> {
        Arc::make_mut(&mut self.0).navigation.include(places)
    }

    /// Brings the meshes up to date with the level, forgets those who have despawned, and hands it all to the brains.
    pub fn update(&mut self, bodies: &RigidBodySet, colliders: &ColliderSet, ai: &mut Ai) {
        let exists = |agent: &AgentId| ai.roster().get(*agent).is_some();
        if !self.0.briefings.keys().all(exists) {
            Arc::make_mut(&mut self.0).briefings.retain(|agent, _| exists(agent));
        }
        if !self.0.navigation.is_current(bodies, colliders) {
            Arc::make_mut(&mut self.0).navigation.update(bodies, colliders);
        }
        ai.provide(self.0.clone());
    }
}
