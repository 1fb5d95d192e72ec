//! One level, and a navmesh of it for each size of body.

mod demand;
mod ground;
mod loose;
mod parking;
mod progress;
mod searching;

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown_ai::Ai;
use hulldown_core::declared::Declared;
use hulldown_core::{AgentId, AgentMap, Error, Timer, Vec3, settings};
use hulldown_nav::{Level, NavMesh, PositionQuery, Queries, Searches};
use rapier3d::prelude::Aabb;

use self::demand::Need;
pub(crate) use self::ground::Ground;
use self::ground::Policy;
pub(crate) use self::loose::{barrier_key, is_at_rest, is_barrier_key, is_loose_key};
pub(crate) use self::parking::{is_parked_key, parked_key};
use self::progress::{Reporter, Tally};
use crate::briefs::Brief;
use crate::kind::Traits;

settings! {
    /// How much work the navigation of vehicles may do in one tick. With it, tiles are built only where vehicles are and go, as
    /// they always are for other bodies.
    #[derive(Copy)]
    pub struct Slicing in "navigation" {
        /// The tiles that are built for each size of vehicle. Default: 1, which takes a fraction of a millisecond.
        ///
        /// With more, a vehicle waits less for a route into new ground, and ticks are less even.
        tiles: u32 = 1 => Key::plain().within(1.0, 1e9),
        /// The polygons that each vehicle's search for a route looks at. Default: 2,000.
        polygons: u32 = 2000 => Key::plain().within(1.0, 1e9),
    }
}

/// The level of a world, with a navmesh for each size of body, and the searches that are under way on those.
///
/// Meshes follow the fixed, solid colliders by themselves. Clones share them. A save holds none: the first tick after a load
/// builds the very same again.
#[derive(Clone, Debug)]
pub struct Navigation {
    pub(crate) level: Level,
    pub(crate) slicing: Option<Slicing>,
    /// That of the other bodies, and that of vehicles, which need far more room.
    pub(crate) grounds: [Ground; 2],
    pub(crate) searches: Searches,
    /// Where each vehicle stands that is a temporary obstacle.
    pub(crate) parked: Arc<BTreeMap<AgentId, Vec3>>,
    /// Where each vehicle has stood, and since when.
    pub(crate) stops: Arc<BTreeMap<AgentId, (Vec3, Timer)>>,
    /// On how many ticks in turn those on foot may begin to search for a long route.
    pub(crate) planning_turns: u64,
    pub(crate) reporter: Reporter,
}

/// Adds a position query to an `Ai`, or replaces the one of that name, for brains to use as `go_to_best(name)`.
pub fn add_query(ai: &mut Ai, name: &str, query: PositionQuery) -> Result<(), Error> {
    let mut queries = ai.resource::<Queries>().cloned().unwrap_or_default();
    queries.insert(name, query)?;
    ai.provide(Arc::new(queries));
    Ok(())
}

impl Default for Navigation {
    fn default() -> Self {
        let (level, grounds, searches, parked, stops, planning_turns, reporter) = Default::default();
        Self { level, slicing: Some(Slicing::new()), grounds, searches, parked, stops, planning_turns, reporter }
    }
}

const VEHICLES: usize = 1;
/// When many on foot set out at once, so many begin to search for a long route on one tick, unless some would then have to wait
/// for more than so many ticks.
const PLANNERS_PER_TICK: u64 = 8;
const MOST_PLANNING_TURNS: u64 = 30;

fn ground_of(traits: &Traits) -> usize {
    usize::from(traits.hull.is_some())
}

impl Navigation {
    /// No meshes, and no play area.
    pub fn new() -> Self {
        Self::default()
    }

    /// The areas, doors, links and temporary obstacles.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// To change those, from the next tick on. Keys of obstacles from 2⁶³ up are taken by parked vehicles, wrecks and crates.
    pub fn level_mut(&mut self) -> &mut Level {
        &mut self.level
    }

    /// The mesh for a body, once a tick has run since one of its size was added. Bodies of
    /// [nearly one size](hulldown_nav::Body::mesh_suits) have the same.
    pub fn mesh(&self, traits: &Traits) -> Option<&NavMesh> {
        let ground = &self.grounds[ground_of(traits)];
        ground.meshes.get(ground.mesh_of(traits.size)?)
    }

    /// Every mesh.
    pub fn meshes(&self) -> impl Iterator<Item = &NavMesh> {
        self.grounds.iter().rev().flat_map(|ground| &ground.meshes)
    }

    /// The searches that are under way.
    pub fn searches(&self) -> &Searches {
        &self.searches
    }

    /// The box round the starts and patrols of all vehicles. Tanks without a patrol search it.
    pub fn play_area(&self) -> Option<Aabb> {
        self.grounds[VEHICLES].area.map(|[low, high]| Aabb::new(low, high))
    }

    /// Grows the [play area](Self::play_area) to hold `places`.
    ///
    /// It fails, and changes nothing, if that would be more than 1,856 m square for a tank, or 32 km with [`Slicing`]. A narrower
    /// vehicle has less.
    pub fn include(&mut self, places: impl IntoIterator<Item = Vec3>) -> Result<(), Error> {
        let policy = self.policy(VEHICLES);
        self.grounds[VEHICLES].include(None, places, &policy)
    }

    /// Grows the play area to hold those of `places` that are within 150 m of it, unless it is at its limit. Spawning does this
    /// for bodies on foot, so that tanks come upon them.
    pub fn include_nearby(&mut self, places: impl IntoIterator<Item = Vec3>) {
        let Some(area) = self.play_area() else { return };
        _ = self.include(places.into_iter().filter(|place| place.distance(place.clamp(area.mins, area.maxs)) < 150.0));
    }

    /// Asks for a mesh that suits a body, and that reaches `places`. Spawning does this. If it fails, nothing changes.
    pub fn add(&mut self, traits: &Traits, places: impl IntoIterator<Item = Vec3>) -> Result<(), Error> {
        traits.size.check()?;
        let policy = self.policy(ground_of(traits));
        self.grounds[ground_of(traits)].include(Some(traits.size), places, &policy)
    }

    /// Limits the work of a tick for vehicles. With `None` a tick builds all there is to build. Default: `Slicing::new()`.
    pub fn set_slicing(&mut self, slicing: Option<Slicing>) -> Result<(), Error> {
        slicing.iter().try_for_each(Slicing::check_ranges)?;
        let ground = &mut self.grounds[VEHICLES];
        ground.roamed.map_or(Ok(()), |roamed| ground.check(roamed, &Policy::of_vehicles(slicing.as_ref())))?;
        ground.updated_for = None;
        self.slicing = slicing;
        Ok(())
    }

    /// Starts from a [baked](NavMesh::bake) mesh. The next tick builds only the tiles that it lacks or that have changed. A body
    /// of its size must have been added.
    pub fn load_baked(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let baked = NavMesh::from_baked(bytes)?;
        let size = baked.body();
        let is_wanted = |ground: &Ground| ground.has_size(size) || ground.sizes.iter().any(|&own| size.mesh_suits(own));
        let Some(ground) = self.grounds.iter_mut().find(|ground| is_wanted(ground)) else {
            return Err(Error::invalid("navmesh", "it was baked for another size than those of the bodies"));
        };
        // It goes first, so that every body that it suits uses it.
        ground.sizes.retain(|own| !own.shares_mesh_with(size));
        ground.sizes.insert(0, size);
        for meshes in [&mut ground.meshes, &mut ground.baked] {
            meshes.retain(|mesh| !mesh.body().shares_mesh_with(size));
            meshes.insert(0, baked.clone());
        }
        ground.updated_for = None;
        Ok(())
    }

    /// Has `report` called now and then while a tick builds many tiles at once, as the first does, for a loading screen.
    ///
    /// It is given the tiles that are built and those that are wanted in all. The second number grows with each further mesh.
    /// It is not saved.
    pub fn on_progress(&mut self, report: impl Fn(usize, usize) + Send + Sync + 'static) {
        self.reporter = Reporter(Some(Arc::new(report)));
    }

    /// A clone for the brains. If it held the searches, the next tick would have to copy them in order to move them on.
    pub(crate) fn for_brains(&self) -> Self {
        Self { searches: Searches::default(), ..self.clone() }
    }

    pub(crate) fn area_of(&self, traits: &Traits) -> Option<Aabb> {
        self.grounds[ground_of(traits)].area.map(|[low, high]| Aabb::new(low, high))
    }

    pub(crate) fn polygons_per_tick(&self, traits: &Traits) -> u32 {
        self.policy(ground_of(traits)).slicing.map_or(u32::MAX, |slicing| slicing.polygons)
    }

    pub(crate) fn parked_at(&self, agent: AgentId) -> Option<Vec3> {
        self.parked.get(&agent).copied()
    }

    /// One tick: parks vehicles, brings the meshes up to date with the level, builds what bodies need, and moves searches on.
    pub(crate) fn serve(&mut self, ai: &Ai, briefs: &AgentMap<Brief>) {
        if !self.grounds[VEHICLES].sizes.is_empty() {
            self.update_parked(ai, briefs);
        }
        let mut tally = Tally::new(self.reporter.clone());
        let mut needs = [Vec::new(), Vec::new()];
        for (agent, brief) in briefs.iter() {
            let member = ai.roster().get(agent).filter(|member| member.is_living());
            if let Some(position) = member.and_then(|member| Some(member.placement()?.position)) {
                // Before its brain has run, one who is on foot can be expected to go to the first point of its patrol.
                let expected = brief.settings.task.points().first().copied();
                let expected = expected.filter(|_| !ai.clock().has_started() && ground_of(&brief.traits) != VEHICLES);
                let destination = ai.orders(agent).and_then(|orders| orders.destination).or(expected);
                needs[ground_of(&brief.traits)].push(Need { agent, brief, position, destination, mesh: None });
            }
        }
        self.planning_turns = (needs[0].len() as u64).div_ceil(PLANNERS_PER_TICK).min(MOST_PLANNING_TURNS);
        for (index, needs) in needs.iter_mut().enumerate() {
            let policy = self.policy(index);
            let ground = &mut self.grounds[index];
            ground.follow(needs, &policy);
            let budgets = ground.rebuild(&self.level, &policy, ai.clock(), &mut tally);
            for need in needs.iter_mut() {
                need.mesh = ground.mesh_of(need.brief.traits.size);
            }
            ground.build_needed(needs, &self.searches, (&policy, budgets), (ai.clock(), &mut tally));
            searching::advance(&mut self.searches, (ground, &policy), needs, ai, briefs);
        }
    }

    fn policy(&self, ground: usize) -> Policy {
        if ground == VEHICLES { Policy::of_vehicles(self.slicing.as_ref()) } else { Policy::of_others() }
    }
}
