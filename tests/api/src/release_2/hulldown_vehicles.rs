// Written by `write_release`. Never edit it.
use hulldown::rapier3d::glamx::Vec3;
use hulldown::rapier3d::prelude::Aabb;
use hulldown::rapier3d::prelude::ColliderHandle;
use hulldown::rapier3d::prelude::ColliderSet;
use hulldown::rapier3d::prelude::PhysicsWorld;
use hulldown::rapier3d::prelude::Pose;
use hulldown::rapier3d::prelude::RigidBodyHandle;
use hulldown::rapier3d::prelude::RigidBodySet;
use hulldown::rapier3d::prelude::SharedShape;
use hulldown_ai::Agent;
use hulldown_ai::Ai;
use hulldown_ai::Brain;
use hulldown_ai::Layer;
use hulldown_ai::Movement;
use hulldown_ai::Orders;
use hulldown_ai::WorldMut;
use hulldown_ai::composed::Vocabulary;
use hulldown_core::AgentId;
use hulldown_core::Error;
use hulldown_nav::Body;
use hulldown_nav::Costs;
use hulldown_nav::Level;
use hulldown_nav::PositionQuery;
use hulldown_nav::Searches;
use hulldown_vehicles::Ballistics;
use hulldown_vehicles::Blow;
use hulldown_vehicles::Briefing;
use hulldown_vehicles::Crew;
use hulldown_vehicles::Drive;
use hulldown_vehicles::Fleet;
use hulldown_vehicles::Formation;
use hulldown_vehicles::Gun;
use hulldown_vehicles::HEALTH;
use hulldown_vehicles::Headquarters;
use hulldown_vehicles::Impact;
use hulldown_vehicles::Lead;
use hulldown_vehicles::Navigation;
use hulldown_vehicles::Parts;
use hulldown_vehicles::Path;
use hulldown_vehicles::PositionSearch;
use hulldown_vehicles::RELOAD;
use hulldown_vehicles::Shell;
use hulldown_vehicles::Slicing;
use hulldown_vehicles::Spot;
use hulldown_vehicles::Tactics;
use hulldown_vehicles::TacticsMemory;
use hulldown_vehicles::Unit;
use hulldown_vehicles::Vehicle;
use serde::Deserialize;
use serde::Serialize;
use std::clone::Clone;
use std::cmp::Eq;
use std::cmp::PartialEq;
use std::collections::BTreeMap;
use std::convert::AsMut;
use std::convert::AsRef;
use std::convert::Into;
use std::default::Default;
use std::fmt::Debug;
use std::iter::IntoIterator;
use std::marker::Copy;
use std::marker::Send;
use std::marker::Sync;
use std::ops::Fn;
use std::option::Option;
use std::result::Result;
use std::string::String;
use std::time::Duration;
use std::vec::Vec;

fn _0(from: Vec3, to: Vec3, muzzle_speed: f32) -> Ballistics { <Ballistics>::new(from, to, muzzle_speed) }
fn _1(it: Ballistics, velocity: Vec3) -> Ballistics { <Ballistics>::shooter_velocity(it, velocity) }
fn _2(it: Ballistics, velocity: Vec3) -> Ballistics { <Ballistics>::target_velocity(it, velocity) }
fn _3(it: Ballistics, gravity: Vec3) -> Ballistics { <Ballistics>::gravity(it, gravity) }
fn _4(it: &Ballistics) -> Option<Lead> { <Ballistics>::solve(it) }
fn _5(it: Ballistics) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _6(it: Blow) { let _: AgentId = it.victim; }
fn _7(it: Blow) { let _: Shell = it.shell; }
fn _8(it: Blow) { let _: f32 = it.amount; }
fn _9(it: Blow) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _10(it: Briefing) { let _: Vehicle = it.vehicle; }
fn _11(it: Briefing) { let _: Vec<Vec3> = it.patrol; }
fn _12(it: Briefing) { let _: Option<Movement> = it.movement; }
fn _13(it: Briefing) { let _: BTreeMap<String, Movement> = it.role_movements; }
fn _14(it: Briefing) { let _: bool = it.hiding; }
fn _15(it: Briefing) { let _: Duration = it.reaction; }
fn _16(it: Briefing) { let _: Vec3 = it.gravity; }
fn _17(it: Briefing) { let _: Costs = it.costs; }
fn _18(it: Briefing) { let _: Option<Formation> = it.formation; }
fn _19() -> Briefing { <Briefing>::new() }
fn _20(it: Briefing, vehicle: Vehicle) -> Briefing { <Briefing>::vehicle(it, vehicle) }
fn _21(it: Briefing, patrol: impl IntoIterator<Item = impl Into<Vec3>>) -> Briefing { <Briefing>::patrol(it, patrol) }
fn _22(it: Briefing, movement: impl Into<Movement>) -> Briefing { <Briefing>::movement(it, movement) }
fn _23(it: Briefing, role_movements: BTreeMap<String, Movement>) -> Briefing { <Briefing>::role_movements(it, role_movements) }
fn _24(it: Briefing, hiding: bool) -> Briefing { <Briefing>::hiding(it, hiding) }
fn _25(it: Briefing, reaction: Duration) -> Briefing { <Briefing>::reaction(it, reaction) }
fn _26(it: Briefing, gravity: Vec3) -> Briefing { <Briefing>::gravity(it, gravity) }
fn _27(it: Briefing, costs: Costs) -> Briefing { <Briefing>::costs(it, costs) }
fn _28(it: Briefing, formation: impl Into<Formation>) -> Briefing { <Briefing>::formation(it, formation) }
fn _29(it: Briefing, role: impl Into<String>, movement: Movement) -> Briefing { <Briefing>::role_movement(it, role, movement) }
fn _30(it: &Briefing) -> Result<(), Error> { <Briefing>::check(it) }
fn _31(it: Briefing) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _32<'de>(it: Briefing) -> impl Deserialize<'de> where Briefing: Default { it }
fn _33(ai: &mut Ai, name: &str, query: PositionQuery) -> Result<(), Error> { <Crew>::add_query(ai, name, query) }
fn _34() -> Vocabulary<Crew> { <Crew>::vocabulary() }
fn _35<M: AsRef<Crew> + AsMut<Crew> + 'static>(words: &mut Vocabulary<M>) { <Crew>::add_words::<M>(words) }
fn _36(it: Crew) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize + AsRef<Crew> + AsMut<Crew> { it }
fn _37<'de>(it: Crew) -> impl Deserialize<'de> { it }
fn _38() -> Drive { Drive::Tracked }
fn _39() -> Drive { Drive::Wheeled }
fn _40(it: Drive) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Serialize { it }
fn _41<'de>(it: Drive) -> impl Deserialize<'de> { it }
fn _42() -> Fleet { <Fleet>::new() }
fn _43<'w>(it: &mut Fleet, world: impl Into<WorldMut<'w>>, ai: &mut Ai, pose: Pose, agent: Agent, briefing: Briefing) -> Result<AgentId, Error> { <Fleet>::spawn(it, world, ai, pose, agent, briefing) }
fn _44(it: &mut Fleet, world: &mut PhysicsWorld, ai: &mut Ai, agent: AgentId) -> bool { <Fleet>::despawn(it, world, ai, agent) }
fn _45<'w>(it: &mut Fleet, world: impl Into<WorldMut<'w>>, ai: &mut Ai, dt: Duration) { <Fleet>::update(it, world, ai, dt) }
fn _46(it: &Fleet, bodies: &RigidBodySet, colliders: &ColliderSet, ai: &Ai) -> Vec<Blow> { <Fleet>::blows(it, bodies, colliders, ai) }
fn _47<'w>(it: &mut Fleet, world: impl Into<WorldMut<'w>>, ai: &mut Ai, dt: Duration) { <Fleet>::advance(it, world, ai, dt) }
fn _48(it: &mut Fleet, bodies: &mut RigidBodySet, colliders: &ColliderSet, ai: &mut Ai) { <Fleet>::prepare(it, bodies, colliders, ai) }
fn _49(it: &mut Fleet, world: &mut WorldMut<'_>, ai: &mut Ai, dt: Duration) { <Fleet>::carry_out(it, world, ai, dt) }
fn _50<'w>(it: &mut Fleet, world: impl Into<WorldMut<'w>>, agent: AgentId, pose: Pose) -> Result<(), Error> { <Fleet>::place(it, world, agent, pose) }
fn _51(it: &mut Fleet, ai: &mut Ai, agent: AgentId, health: f32) -> Result<(), Error> { <Fleet>::set_health(it, ai, agent, health) }
fn _52(it: &mut Fleet, agent: AgentId, orders: Option<Orders>) -> Result<(), Error> { <Fleet>::take_over(it, agent, orders) }
fn _53(it: &Fleet, bodies: &RigidBodySet, agent: AgentId, point: Vec3, velocity: Vec3) -> Option<Lead> { <Fleet>::lead(it, bodies, agent, point, velocity) }
fn _54<'it>(it: &'it Fleet) -> &'it [Unit] { <Fleet>::units(it) }
fn _55<'it>(it: &'it Fleet, agent: AgentId) -> Option<&'it Unit> { <Fleet>::unit(it, agent) }
fn _56<'it>(it: &'it Fleet) -> &'it [Shell] { <Fleet>::shells(it) }
fn _57<'it>(it: &'it Fleet) -> &'it [Impact] { <Fleet>::impacts(it) }
fn _58<'it>(it: &'it Fleet) -> &'it Headquarters { <Fleet>::headquarters(it) }
fn _59<'it>(it: &'it mut Fleet) -> &'it mut Headquarters { <Fleet>::headquarters_mut(it) }
fn _60(it: &Fleet) -> Vec<Layer> { <Fleet>::layers(it) }
fn _61(it: Fleet) -> impl Send + Sync + Clone + Debug + Default + Serialize { it }
fn _62<'de>(it: Fleet) -> impl Deserialize<'de> { it }
fn _63() -> Formation { Formation::Line }
fn _64() -> Formation { Formation::Column }
fn _65() -> Formation { Formation::Alone }
fn _66(it: Formation) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize { it }
fn _67<'de>(it: Formation) -> impl Deserialize<'de> { it }
fn _68(it: Gun) { let _: f32 = it.muzzle_speed; }
fn _69(it: Gun) { let _: Duration = it.reload; }
fn _70(it: Gun) { let _: f32 = it.damage; }
fn _71(it: Gun) { let _: f32 = it.spread_degrees; }
fn _72(it: Gun) { let _: f32 = it.loudness; }
fn _73(it: Gun) { let _: f32 = it.traverse_rate_degrees; }
fn _74(it: Gun) { let _: f32 = it.traverse_degrees; }
fn _75(it: Gun) { let _: f32 = it.elevation_degrees; }
fn _76(it: Gun) { let _: f32 = it.depression_degrees; }
fn _77(it: Gun) { let _: f32 = it.splash; }
fn _78() -> Gun { <Gun>::new() }
fn _79(it: Gun, muzzle_speed: f32) -> Gun { <Gun>::muzzle_speed(it, muzzle_speed) }
fn _80(it: Gun, reload: Duration) -> Gun { <Gun>::reload(it, reload) }
fn _81(it: Gun, damage: f32) -> Gun { <Gun>::damage(it, damage) }
fn _82(it: Gun, spread_degrees: f32) -> Gun { <Gun>::spread_degrees(it, spread_degrees) }
fn _83(it: Gun, loudness: f32) -> Gun { <Gun>::loudness(it, loudness) }
fn _84(it: Gun, traverse_rate_degrees: f32) -> Gun { <Gun>::traverse_rate_degrees(it, traverse_rate_degrees) }
fn _85(it: Gun, traverse_degrees: f32) -> Gun { <Gun>::traverse_degrees(it, traverse_degrees) }
fn _86(it: Gun, elevation_degrees: f32) -> Gun { <Gun>::elevation_degrees(it, elevation_degrees) }
fn _87(it: Gun, depression_degrees: f32) -> Gun { <Gun>::depression_degrees(it, depression_degrees) }
fn _88(it: Gun, splash: f32) -> Gun { <Gun>::splash(it, splash) }
fn _89(it: Gun) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _90<'de>(it: Gun) -> impl Deserialize<'de> where Gun: Default { it }
const _: &str = HEALTH;
fn _92() -> Headquarters { <Headquarters>::new() }
fn _93(it: &mut Headquarters, agent: AgentId, position: Vec3, briefing: Briefing) -> Result<(), Error> { <Headquarters>::brief(it, agent, position, briefing) }
fn _94<'it>(it: &'it Headquarters, agent: AgentId) -> Option<&'it Briefing> { <Headquarters>::briefing(it, agent) }
fn _95<'it>(it: &'it Headquarters) -> &'it Navigation { <Headquarters>::navigation(it) }
fn _96<'it>(it: &'it mut Headquarters) -> &'it mut Navigation { <Headquarters>::navigation_mut(it) }
fn _97(it: &mut Headquarters, places: impl IntoIterator<Item = Vec3>) -> Result<(), Error> { <Headquarters>::include(it, places) }
fn _98(it: &mut Headquarters, bodies: &RigidBodySet, colliders: &ColliderSet, ai: &mut Ai) { <Headquarters>::update(it, bodies, colliders, ai) }
fn _99<'it>(it: &'it Headquarters) -> &'it Searches { <Headquarters>::searches(it) }
fn _100(it: Headquarters) -> impl Send + Sync + Clone + Debug + Default + Serialize { it }
fn _101<'de>(it: Headquarters) -> impl Deserialize<'de> { it }
fn _102(it: Impact) { let _: Shell = it.shell; }
fn _103(it: Impact) { let _: ColliderHandle = it.collider; }
fn _104(it: Impact) { let _: Option<AgentId> = it.agent; }
fn _105(it: Impact) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _106<'de>(it: Impact) -> impl Deserialize<'de> { it }
fn _107(it: Lead) { let _: Vec3 = it.direction; }
fn _108(it: Lead) { let _: Duration = it.flight_time; }
fn _109(it: Lead) { let _: Vec3 = it.impact; }
fn _110(it: Lead) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _111(it: hulldown_vehicles::Movement) -> Movement { it }
fn _112<'it>(it: &'it hulldown_vehicles::NavMesh) -> &'it hulldown_nav::NavMesh { <hulldown_vehicles::NavMesh>::tiles(it) }
fn _113(it: &hulldown_vehicles::NavMesh, point: Vec3) -> Option<Vec3> { <hulldown_vehicles::NavMesh>::nearest(it, point) }
fn _114(it: &hulldown_vehicles::NavMesh, from: Vec3, to: Vec3) -> Option<Path> { <hulldown_vehicles::NavMesh>::path(it, from, to) }
fn _115<'it>(it: &'it hulldown_vehicles::NavMesh) -> Option<&'it SharedShape> { <hulldown_vehicles::NavMesh>::shape(it) }
fn _116(it: hulldown_vehicles::NavMesh) -> impl Send + Sync + Clone + Debug { it }
fn _117() -> Navigation { <Navigation>::new() }
fn _118(it: &mut Navigation, vehicle: &Vehicle, places: impl IntoIterator<Item = Vec3>) -> Result<(), Error> { <Navigation>::add(it, vehicle, places) }
fn _119(it: &mut Navigation, places: impl IntoIterator<Item = Vec3>) -> Result<(), Error> { <Navigation>::include(it, places) }
fn _120(it: &Navigation) -> Option<Aabb> { <Navigation>::play_area(it) }
fn _121<'it>(it: &'it Navigation) -> &'it Level { <Navigation>::level(it) }
fn _122<'it>(it: &'it mut Navigation) -> &'it mut Level { <Navigation>::level_mut(it) }
fn _123(it: &mut Navigation, slicing: Option<Slicing>) -> Result<(), Error> { <Navigation>::set_slicing(it, slicing) }
fn _124(it: &mut Navigation, bytes: &[u8]) -> Result<(), Error> { <Navigation>::load_baked(it, bytes) }
fn _125(it: &mut Navigation, bodies: &RigidBodySet, colliders: &ColliderSet) -> bool { <Navigation>::update(it, bodies, colliders) }
fn _126<'it>(it: &'it Navigation, vehicle: &Vehicle) -> Option<&'it hulldown_vehicles::NavMesh> { <Navigation>::mesh(it, vehicle) }
fn _127(it: Navigation) -> impl Send + Sync + Clone + Debug + Default + Serialize { it }
fn _128<'de>(it: Navigation) -> impl Deserialize<'de> { it }
fn _129(it: Parts) { let _: RigidBodyHandle = it.hull; }
fn _130(it: Parts) { let _: RigidBodyHandle = it.turret; }
fn _131(it: Parts) { let _: RigidBodyHandle = it.barrel; }
fn _132(it: Parts) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize { it }
fn _133<'de>(it: Parts) -> impl Deserialize<'de> { it }
fn _134(it: Path) { let _: Vec<Vec3> = it.points; }
fn _135(it: Path) { let _: bool = it.complete; }
fn _136(it: &Path) -> f32 { <Path>::length(it) }
fn _137(it: Path) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _138<'a>(mesh: &'a hulldown_vehicles::NavMesh, vehicle: &'a Vehicle, from: Vec3, is_clear: &'a (dyn Fn(Vec3, Vec3) -> bool)) -> PositionSearch<'a> { <PositionSearch<'a>>::new(mesh, vehicle, from, is_clear) }
fn _139<'a>(it: PositionSearch<'a>, costs: &'a Costs) -> PositionSearch<'a> { <PositionSearch<'a>>::costs(it, costs) }
fn _140<'a>(it: PositionSearch<'a>, radius: f32) -> PositionSearch<'a> { <PositionSearch<'a>>::radius(it, radius) }
fn _141<'a>(it: &PositionSearch<'a>, enemy: Vec3) -> Vec<Spot> { <PositionSearch<'a>>::cover(it, enemy) }
fn _142<'a>(it: &PositionSearch<'a>, enemy: Vec3) -> Vec<Spot> { <PositionSearch<'a>>::hull_down(it, enemy) }
fn _143<'a>(it: &PositionSearch<'a>, enemy: Vec3, distance: f32) -> Vec<Spot> { <PositionSearch<'a>>::firing(it, enemy, distance) }
fn _144<'a>(it: &PositionSearch<'a>, query: &PositionQuery, target: Option<Vec3>, enemies: &[Vec3], friends: &[Vec3]) -> Vec<Spot> { <PositionSearch<'a>>::run(it, query, target, enemies, friends) }
fn _145<'l0>(it: PositionSearch<'l0>) -> impl Debug { it }
const _: &str = RELOAD;
fn _147(it: Shell) { let _: AgentId = it.by; }
fn _148(it: Shell) { let _: Vec3 = it.origin; }
fn _149(it: Shell) { let _: Vec3 = it.position; }
fn _150(it: Shell) { let _: Vec3 = it.velocity; }
fn _151(it: Shell) { let _: f32 = it.damage; }
fn _152(it: Shell) { let _: f32 = it.splash; }
fn _153(it: Shell) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _154<'de>(it: Shell) -> impl Deserialize<'de> { it }
fn _155(it: Slicing) { let _: u32 = it.tiles; }
fn _156(it: Slicing) { let _: u32 = it.polygons; }
fn _157() -> Slicing { <Slicing>::new() }
fn _158(it: Slicing, tiles: u32) -> Slicing { <Slicing>::tiles(it, tiles) }
fn _159(it: Slicing, polygons: u32) -> Slicing { <Slicing>::polygons(it, polygons) }
fn _160(it: Slicing) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Copy + Default { it }
fn _161<'de>(it: Slicing) -> impl Deserialize<'de> where Slicing: Default { it }
fn _162(it: Spot) { let _: Vec3 = it.position; }
fn _163(it: Spot) { let _: f32 = it.score; }
fn _164(it: Spot) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _165<'de>(it: Spot) -> impl Deserialize<'de> { it }
fn _166() -> Tactics { Tactics::Assault }
fn _167() -> Tactics { Tactics::Defensive }
fn _168() -> Tactics { Tactics::Tactical }
const _: &[Tactics] = Tactics::ALL;
fn _170(ai: &mut Ai) { <Tactics>::add_all(ai) }
fn _171(it: Tactics) -> &'static str { <Tactics>::name(it) }
fn _172(it: Tactics) -> Agent { <Tactics>::agent(it) }
fn _173(it: Tactics) -> Movement { <Tactics>::movement(it) }
fn _174(it: Tactics, name: &str) -> String { <Tactics>::to_toml(it, name) }
fn _175(it: Tactics) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Brain<Memory = TacticsMemory> { it }
fn _176(it: TacticsMemory) -> impl Send + Sync + Clone + Debug + Default + Serialize { it }
fn _177<'de>(it: TacticsMemory) -> impl Deserialize<'de> { it }
fn _178(it: &Unit) -> AgentId { <Unit>::agent(it) }
fn _179<'it>(it: &'it Unit) -> &'it Vehicle { <Unit>::vehicle(it) }
fn _180(it: &Unit) -> Parts { <Unit>::parts(it) }
fn _181(it: &Unit) -> f32 { <Unit>::health(it) }
fn _182(it: &Unit) -> Duration { <Unit>::reload_left(it) }
fn _183(it: &Unit) -> bool { <Unit>::is_taken_over(it) }
fn _184(it: Unit) -> impl Send + Sync + Serialize + Clone + Debug + PartialEq { it }
fn _185<'de>(it: Unit) -> impl Deserialize<'de> { it }
fn _186(it: Vehicle) { let _: Drive = it.drive; }
fn _187(it: Vehicle) { let _: f32 = it.width; }
fn _188(it: Vehicle) { let _: f32 = it.length; }
fn _189(it: Vehicle) { let _: f32 = it.height; }
fn _190(it: Vehicle) { let _: f32 = it.mass; }
fn _191(it: Vehicle) { let _: f32 = it.speed; }
fn _192(it: Vehicle) { let _: f32 = it.reverse_speed; }
fn _193(it: Vehicle) { let _: f32 = it.acceleration; }
fn _194(it: Vehicle) { let _: f32 = it.turn_rate_degrees; }
fn _195(it: Vehicle) { let _: f32 = it.turn_radius; }
fn _196(it: Vehicle) { let _: f32 = it.max_slope_degrees; }
fn _197(it: Vehicle) { let _: f32 = it.max_step; }
fn _198(it: Vehicle) { let _: f32 = it.health; }
fn _199(it: Vehicle) { let _: Gun = it.gun; }
fn _200(it: Vehicle) { let _: f32 = it.front_armour; }
fn _201(it: Vehicle) { let _: f32 = it.side_armour; }
fn _202(it: Vehicle) { let _: f32 = it.rear_armour; }
fn _203(it: &Vehicle, facing: Vec3, way: Vec3) -> f32 { <Vehicle>::share_taken(it, facing, way) }
fn _204(it: &Vehicle) -> Body { <Vehicle>::body(it) }
fn _205() -> Vehicle { <Vehicle>::new() }
fn _206(it: Vehicle, drive: Drive) -> Vehicle { <Vehicle>::drive(it, drive) }
fn _207(it: Vehicle, width: f32) -> Vehicle { <Vehicle>::width(it, width) }
fn _208(it: Vehicle, length: f32) -> Vehicle { <Vehicle>::length(it, length) }
fn _209(it: Vehicle, height: f32) -> Vehicle { <Vehicle>::height(it, height) }
fn _210(it: Vehicle, mass: f32) -> Vehicle { <Vehicle>::mass(it, mass) }
fn _211(it: Vehicle, speed: f32) -> Vehicle { <Vehicle>::speed(it, speed) }
fn _212(it: Vehicle, reverse_speed: f32) -> Vehicle { <Vehicle>::reverse_speed(it, reverse_speed) }
fn _213(it: Vehicle, acceleration: f32) -> Vehicle { <Vehicle>::acceleration(it, acceleration) }
fn _214(it: Vehicle, turn_rate_degrees: f32) -> Vehicle { <Vehicle>::turn_rate_degrees(it, turn_rate_degrees) }
fn _215(it: Vehicle, turn_radius: f32) -> Vehicle { <Vehicle>::turn_radius(it, turn_radius) }
fn _216(it: Vehicle, max_slope_degrees: f32) -> Vehicle { <Vehicle>::max_slope_degrees(it, max_slope_degrees) }
fn _217(it: Vehicle, max_step: f32) -> Vehicle { <Vehicle>::max_step(it, max_step) }
fn _218(it: Vehicle, health: f32) -> Vehicle { <Vehicle>::health(it, health) }
fn _219(it: Vehicle, gun: Gun) -> Vehicle { <Vehicle>::gun(it, gun) }
fn _220(it: Vehicle, front_armour: f32) -> Vehicle { <Vehicle>::front_armour(it, front_armour) }
fn _221(it: Vehicle, side_armour: f32) -> Vehicle { <Vehicle>::side_armour(it, side_armour) }
fn _222(it: Vehicle, rear_armour: f32) -> Vehicle { <Vehicle>::rear_armour(it, rear_armour) }
fn _223() -> Vehicle { <Vehicle>::tank() }
fn _224() -> Vehicle { <Vehicle>::car() }
fn _225(it: &Vehicle) -> Result<(), Error> { <Vehicle>::check(it) }
fn _226(it: &Vehicle) -> f32 { <Vehicle>::ride_height(it) }
fn _227(it: &Vehicle) -> Vec3 { <Vehicle>::gun_pivot(it) }
fn _228(it: Vehicle) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _229<'de>(it: Vehicle) -> impl Deserialize<'de> where Vehicle: Default { it }
fn _230<'a>(it: hulldown_vehicles::WorldMut<'a>) -> WorldMut<'a> { it }
use hulldown_vehicles::nav as _;
