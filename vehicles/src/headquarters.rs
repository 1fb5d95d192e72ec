//! What tank brains are told: their briefings, and the maps.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown::internal::{in_radio_contact, searcher};
use hulldown::rapier3d::prelude::{ColliderSet, RigidBodySet, Vec3};
use hulldown::{AgentId, Ai, Error};
use hulldown_nav::{Lead, Searches};

use crate::briefing::Briefing;
use crate::navigation::{Navigation, Size, Traveller, vehicle_rules};
use crate::parking::{self, Change, Stops, obstacle_key};

/// Every tank's [`Briefing`], and the [`Navigation`] that they share.
///
/// A [`Fleet`](crate::Fleet) has its own. A game with its own vehicle physics keeps one, saves it with the `Ai`, and calls
/// [`update`](Self::update) before each `Ai::update`. A tank that is not briefed is taken to be the default tank.
#[derive(Clone, Debug, Default)]
pub struct Headquarters {
    pub(crate) data: Arc<TankData>,
    pub(crate) stops: Stops,
    pub(crate) searches: Searches,
}

/// Where each tank that searches should look next, as a resource of the `Ai`.
pub(crate) struct Leads(pub(crate) BTreeMap<AgentId, Lead>);

/// What brains read, as a resource of the `Ai`.
#[derive(Clone, Debug, Default)]
pub(crate) struct TankData {
    pub(crate) briefings: BTreeMap<AgentId, Briefing>,
    pub(crate) navigation: Navigation,
    /// Where each vehicle stands that is a temporary obstacle.
    pub(crate) parked: BTreeMap<AgentId, Vec3>,
}

impl Headquarters {
    /// Nobody briefed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a tank that is at `position` its briefing, or a new one. The play area grows to hold it and its patrol.
    pub fn brief(&mut self, agent: AgentId, position: Vec3, briefing: Briefing) -> Result<(), Error> {
        let navigation = self.navigation_for(position, &briefing)?;
        let data = Arc::make_mut(&mut self.data);
        data.navigation = navigation;
        data.briefings.insert(agent, briefing);
        Ok(())
    }

    /// What the navigation would become, or why the briefing is refused.
    pub(crate) fn navigation_for(&self, position: Vec3, briefing: &Briefing) -> Result<Navigation, Error> {
        briefing.check()?;
        let mut navigation = self.data.navigation.clone();
        navigation.add(&briefing.vehicle, briefing.patrol.iter().copied().chain([position]))?;
        Ok(navigation)
    }

    /// What a tank was last told.
    pub fn briefing(&self, agent: AgentId) -> Option<&Briefing> {
        self.data.briefings.get(&agent)
    }

    /// The play area and its meshes.
    pub fn navigation(&self) -> &Navigation {
        &self.data.navigation
    }

    /// To add areas and doors, to open and shut those, or to limit the work of a tick.
    pub fn navigation_mut(&mut self) -> &mut Navigation {
        &mut Arc::make_mut(&mut self.data).navigation
    }

    /// Grows the play area, so that tanks without a patrol search there too. See [`Navigation::include`].
    pub fn include(&mut self, places: impl IntoIterator<Item = Vec3>) -> Result<(), Error> {
        Arc::make_mut(&mut self.data).navigation.include(places)
    }

    /// Brings the meshes up to date with the level, forgets those who have despawned, and hands it all to the brains.
    ///
    /// The meshes grow ahead of a vehicle that leaves the play area. Wrecks and parked vehicles become temporary obstacles.
    pub fn update(&mut self, bodies: &RigidBodySet, colliders: &ColliderSet, ai: &mut Ai) {
        let exists = |agent: &AgentId| ai.roster().get(*agent).is_some();
        if !self.data.briefings.keys().all(exists) {
            Arc::make_mut(&mut self.data).briefings.retain(|agent, _| exists(agent));
        }
        let briefings = &self.data.briefings;
        let places = briefings.keys().filter_map(|&agent| Some(ai.roster().get(agent)?.placement()?.position));
        let destinations = briefings.keys().filter_map(|&agent| ai.orders(agent)?.destination);
        let destinations = destinations.take(if self.data.navigation.slicing.is_some() { usize::MAX } else { 0 });
        if let Some(wider) = places.chain(destinations).find_map(|place| self.data.navigation.following(place)) {
            *self.navigation_mut() = wider;
        }
        self.update_parked(ai);
        let is_current = self.data.navigation.is_current(bodies, colliders);
        let left = if is_current { None } else { self.navigation_mut().mend(bodies, colliders) };
        self.build_needed_tiles(ai, left.as_deref());
        self.move_searches_on(ai);
        ai.provide(Arc::new(Leads(self.searches.leads().collect())));
        ai.provide(self.data.clone());
    }

    /// The searches that are under way.
    pub fn searches(&self) -> &Searches {
        &self.searches
    }

    fn move_searches_on(&mut self, ai: &Ai) {
        let TankData { briefings, navigation, .. } = &*self.data;
        let all: Vec<_> =
            briefings.iter().filter_map(|(&agent, it)| Some((searcher(ai, agent)?, Size::of(&it.vehicle)))).collect();
        for (size, mesh) in navigation.sizes.iter().zip(&navigation.meshes) {
            let searchers: Vec<_> = all.iter().filter(|it| it.1 == *size).map(|it| it.0).collect();
            // One who is no vehicle is taken to be as fast as a tank.
            let speed =
                |target| briefings.get(&target).map_or_else(|| Briefing::new().vehicle.speed, |it| it.vehicle.speed);
            let (world, ground) = ((ai.sensors(), ai.roster(), ai.clock()), (mesh.tiles(), &vehicle_rules()));
            self.searches.update(ground, world, &searchers, |a, b| in_radio_contact(ai, a, b), speed);
        }
    }

    fn update_parked(&mut self, ai: &Ai) {
        let Some(change) = parking::next_change(&mut self.stops, &self.data.parked, &self.data.briefings, ai) else {
            return;
        };
        let TankData { navigation, parked, .. } = Arc::make_mut(&mut self.data);
        match change {
            Change::Park(agent, position, volume) => {
                // This is refused only for a place far beyond any mesh.
                _ = navigation.level.set_obstacle(obstacle_key(agent), volume);
                parked.insert(agent, position);
            }
            Change::Leave(agent) => {
                navigation.level.remove_obstacle(obstacle_key(agent));
                parked.remove(&agent);
            }
        }
    }

    fn build_needed_tiles(&mut self, ai: &Ai, left: Option<&[usize]>) {
        if self.data.navigation.slicing.is_none() {
            return;
        }
        let travellers = self.data.briefings.iter().filter_map(|(&agent, briefing)| {
            let position = ai.roster().get(agent).filter(|member| member.is_living())?.placement()?.position;
            let destination = ai.orders(agent).and_then(|orders| orders.destination);
            Some(Traveller { size: Size::of(&briefing.vehicle), position, destination, costs: &briefing.costs })
        });
        if let Some(next) = self.data.navigation.serving(&travellers.collect::<Vec<_>>(), ai.clock(), left) {
            *self.navigation_mut() = next;
        }
    }
}
