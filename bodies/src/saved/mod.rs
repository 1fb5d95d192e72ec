//! What goes into files. Everything here is stored with the names of its fields, so a name is kept, and a new field has a default.

mod memory;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::{Movement, Orders};
use hulldown_core::{AgentId, AgentMap, Error, Timer, Vec3};
use hulldown_nav::{Body, Costs, Level, NavMesh, Searches};
use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};
use serde::{Deserialize, Serialize};

pub(crate) use self::memory::SavedMemory;
use crate::briefs::Brief;
use crate::doors::Doors;
use crate::erased::Kinds;
use crate::health::{Damage, Health};
use crate::navigation::{Ground, Navigation, Slicing};
use crate::settings::BodySettings;
use crate::shots::{Impact, Shell};
use crate::tasks::Task;
use crate::units::{Bodies, Unit};
use crate::weapons::{Armoury, SavedArmoury};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedBodies {
    pub bodies: Vec<SavedBody>,
    pub healths: AgentMap<Health>,
    pub dying: BTreeMap<AgentId, Option<Duration>>,
    pub navigation: SavedNavigation,
    pub doors: Doors,
    pub platforms: BTreeMap<Arc<str>, ColliderHandle>,
    pub run_over: BTreeMap<AgentId, Duration>,
    pub shells: Vec<Shell>,
    pub launched: Vec<Shell>,
    pub impacts: Vec<Impact>,
    pub damage: Vec<Damage>,
    pub recent_impacts: Vec<(Impact, Duration)>,
    pub game_deals_damage: bool,
    pub game_flies_shells: bool,
    pub armoury: SavedArmoury,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedBody {
    pub agent: AgentId,
    pub kind: String,
    /// This and the state are MessagePack, since only the kind knows their types.
    #[serde(with = "serde_bytes")]
    pub settings: Vec<u8>,
    #[serde(with = "serde_bytes")]
    pub state: Vec<u8>,
    pub parts: Vec<RigidBodyHandle>,
    pub is_moved_by_game: bool,
    pub manual_orders: Option<Orders>,
    pub health: Health,
    pub task: Task,
    pub movement: Option<Movement>,
    pub role_movements: BTreeMap<String, Movement>,
    pub costs: Costs,
    pub post: [Vec3; 2],
    /// The size of its mesh, to which its search belongs. Another release may work out another from the same settings.
    pub size: Body,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedNavigation {
    pub level: Level,
    pub slicing: Option<Slicing>,
    pub vehicles: SavedGround,
    pub others: SavedGround,
    pub searches: Searches,
    pub parked: BTreeMap<AgentId, Vec3>,
    pub stops: BTreeMap<AgentId, (Vec3, Timer)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedGround {
    pub sizes: Vec<Body>,
    pub area: Option<[Vec3; 2]>,
    pub roamed: Option<[Vec3; 2]>,
    /// Each says only which tiles are built. There are none if all are.
    pub meshes: Vec<NavMesh>,
    pub is_building: bool,
}

impl SavedGround {
    /// Adds the sizes, the area and the meshes of another.
    pub fn merge(&mut self, other: Self) {
        let both = |a: Option<[Vec3; 2]>, b: Option<[Vec3; 2]>| {
            a.into_iter().chain(b).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        };
        self.area = both(self.area, other.area);
        self.roamed = both(self.roamed, other.roamed);
        self.sizes.retain(|size| !other.sizes.contains(size));
        self.sizes.extend(other.sizes);
        self.meshes.extend(other.meshes);
        self.is_building |= other.is_building;
    }
}

impl Bodies {
    pub fn save(&self) -> Result<SavedBodies, rmp_serde::encode::Error> {
        let mut bodies = Vec::new();
        for (unit, brief) in self.units.iter().filter_map(|unit| Some((unit, self.briefs.get(unit.agent)?))) {
            let BodySettings { kind, health, task, movement, role_movements, costs, .. } =
                BodySettings::clone(&brief.settings);
            bodies.push(SavedBody {
                agent: unit.agent,
                kind: kind.name().to_owned(),
                settings: kind.encode()?,
                state: unit.body.encode()?,
                parts: unit.parts.clone(),
                is_moved_by_game: brief.is_moved_by_game,
                manual_orders: unit.manual_orders,
                health,
                task,
                movement,
                role_movements,
                costs,
                post: brief.post,
                size: brief.traits.size,
            });
        }
        Ok(SavedBodies {
            bodies,
            healths: self.healths.clone(),
            dying: self.dying.clone(),
            navigation: self.navigation.clone().into(),
            doors: self.doors.clone(),
            platforms: self.platforms.clone(),
            run_over: self.run_over.clone(),
            shells: self.shells.clone(),
            launched: self.launched.clone(),
            impacts: self.impacts.clone(),
            damage: self.damage.clone(),
            recent_impacts: self.recent_impacts.clone(),
            game_deals_damage: self.game_deals_damage,
            game_flies_shells: self.game_flies_shells,
            armoury: self.armoury.save(),
        })
    }

    /// A save could hold anything, and the physics and the brains rely on settings that are in range.
    pub fn load(mut saved: SavedBodies, kinds: &Kinds) -> Result<Self, Error> {
        let (mut units, mut briefs) = (Vec::new(), AgentMap::new());
        saved.bodies.sort_by_key(|body| body.agent);
        for body in saved.bodies {
            let SavedBody { agent, parts, manual_orders, health, task, movement, role_movements, costs, .. } = body;
            let kind = kinds.decode(&body.kind, &body.settings)?;
            let unfit =
                |cause: &dyn std::fmt::Display| Error::invalid("body", format!("that of agent {agent} {cause}"));
            let state = kind.clone().resume(&body.state).map_err(|error| unfit(&format!("cannot be read: {error}")))?;
            let combat = saved.armoury.combat(agent);
            let settings = BodySettings { kind, health, task, movement, role_movements, costs, combat };
            settings.check().and(body.size.check())?;
            if parts.is_empty() || briefs.contains(agent) {
                return Err(unfit(&"has no parts, or stands twice"));
            }
            let (traits, post, is_moved_by_game) =
                (settings.traits().size(body.size), body.post, body.is_moved_by_game);
            briefs.insert(agent, Brief { settings: settings.into(), traits, post, is_moved_by_game });
            units.push(Unit { agent, body: state, parts, manual_orders });
        }
        saved.healths.iter().try_for_each(|(_, health)| health.check())?;
        let kinds = briefs.iter().map(|(agent, brief): (_, &Brief)| (agent, &*brief.settings.kind));
        let armoury = Armoury::load(saved.armoury, kinds.collect())?;
        Ok(Self {
            armoury,
            units,
            briefs: Arc::new(briefs),
            healths: saved.healths,
            dying: saved.dying,
            navigation: saved.navigation.into(),
            doors: saved.doors,
            platforms: saved.platforms,
            run_over: saved.run_over,
            shells: saved.shells,
            launched: saved.launched,
            impacts: saved.impacts,
            damage: saved.damage,
            recent_impacts: saved.recent_impacts,
            game_deals_damage: saved.game_deals_damage,
            game_flies_shells: saved.game_flies_shells,
            ..Self::default()
        })
    }
}

impl From<Navigation> for SavedNavigation {
    fn from(Navigation { level, slicing, grounds, searches, parked, stops, .. }: Navigation) -> Self {
        let [others, mut vehicles] = grounds.map(|Ground { sizes, area, roamed, meshes, is_building, .. }| {
            SavedGround { sizes, area, roamed, meshes, is_building }
        });
        if slicing.is_none() {
            vehicles.meshes.clear();
        }
        let (parked, stops) = (Arc::unwrap_or_clone(parked), Arc::unwrap_or_clone(stops));
        Self { level, slicing, vehicles, others, searches, parked, stops }
    }
}

impl From<SavedNavigation> for Navigation {
    fn from(SavedNavigation { level, slicing, vehicles, others, searches, parked, stops }: SavedNavigation) -> Self {
        let grounds = [others, vehicles].map(|SavedGround { sizes, area, roamed, meshes, is_building }| Ground {
            sizes,
            area,
            roamed,
            meshes,
            is_building,
            ..Ground::default()
        });
        Self { level, slicing, grounds, searches, parked: parked.into(), stops: stops.into(), ..Self::default() }
    }
}
