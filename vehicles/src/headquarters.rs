//! What tank brains are told: their briefings, and the maps.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown::rapier3d::prelude::{ColliderSet, RigidBodySet, Vec3};
use hulldown::{AgentId, Ai, Error};

use crate::briefing::Briefing;
use crate::nav::Navigation;

/// Every tank's [`Briefing`], and the [`Navigation`] that they share.
///
/// A [`Fleet`](crate::Fleet) has its own. A game with its own vehicle physics keeps one, saves it with the `Ai`, and calls
/// [`update`](Self::update) before each `Ai::update`. A tank that is not briefed is taken to be the default tank.
#[derive(Clone, Debug, Default)]
pub struct Headquarters(pub(crate) Arc<TankData>);

/// What brains read, as a resource of the `Ai`.
#[derive(Clone, Debug, Default)]
pub(crate) struct TankData {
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
        let data = Arc::make_mut(&mut self.0);
        data.navigation = navigation;
        data.briefings.insert(agent, briefing);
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

    /// Grows the play area, so that tanks without a patrol search there too. See [`Navigation::include`].
    pub fn include(&mut self, places: impl IntoIterator<Item = Vec3>) -> Result<(), Error> {
        Arc::make_mut(&mut self.0).navigation.include(places)
    }

    /// Brings the meshes up to date with the level, forgets those who have despawned, and hands it all to the brains.
    ///
    /// The meshes grow ahead of a vehicle that leaves the play area.
    pub fn update(&mut self, bodies: &RigidBodySet, colliders: &ColliderSet, ai: &mut Ai) {
        let exists = |agent: &AgentId| ai.roster().get(*agent).is_some();
        if !self.0.briefings.keys().all(exists) {
            Arc::make_mut(&mut self.0).briefings.retain(|agent, _| exists(agent));
        }
        let mut places = self.0.briefings.keys().filter_map(|&agent| ai.roster().get(agent)?.placement());
        if let Some(wider) = places.find_map(|placement| self.0.navigation.following(placement.position)) {
            Arc::make_mut(&mut self.0).navigation = wider;
        }
        if !self.0.navigation.is_current(bodies, colliders) {
            Arc::make_mut(&mut self.0).navigation.update(bodies, colliders);
        }
        ai.provide(self.0.clone());
    }
}
