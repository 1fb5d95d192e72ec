// Written by `write_release`. Never edit it.
use hulldown::Agent;
use hulldown::Ai;
use hulldown::Brain;
use hulldown::Layer;
use hulldown::Orders;
use hulldown::composed::Vocabulary;
use hulldown::rapier3d::glamx::Vec3;
use hulldown::rapier3d::prelude::Aabb;
use hulldown::rapier3d::prelude::BroadPhaseBvh;
use hulldown::rapier3d::prelude::ColliderHandle;
use hulldown::rapier3d::prelude::ColliderSet;
use hulldown::rapier3d::prelude::PhysicsWorld;
use hulldown::rapier3d::prelude::Pose;
use hulldown::rapier3d::prelude::RigidBodyHandle;
use hulldown::rapier3d::prelude::RigidBodySet;
use hulldown::rapier3d::prelude::SharedShape;
use hulldown_core::AgentId;
use hulldown_core::Error;
use hulldown_vehicles::Ballistics;
use hulldown_vehicles::Briefing;
use hulldown_vehicles::Crew;
use hulldown_vehicles::Drive;
use hulldown_vehicles::Fleet;
use hulldown_vehicles::Gun;
use hulldown_vehicles::HEALTH;
use hulldown_vehicles::Headquarters;
use hulldown_vehicles::Impact;
use hulldown_vehicles::Lead;
use hulldown_vehicles::Movement;
use hulldown_vehicles::NavMesh;
use hulldown_vehicles::Navigation;
use hulldown_vehicles::Parts;
use hulldown_vehicles::Path;
use hulldown_vehicles::PositionSearch;
use hulldown_vehicles::RELOAD;
use hulldown_vehicles::Shell;
use hulldown_vehicles::Spot;
use hulldown_vehicles::Tactics;
use hulldown_vehicles::TacticsMemory;
use hulldown_vehicles::Unit;
use hulldown_vehicles::Vehicle;
use hulldown_vehicles::WorldMut;
use serde::Deserialize;
use serde::Serialize;
use std::clone::Clone;
use std::cmp::Eq;
use std::cmp::PartialEq;
use std::collections::BTreeMap;
use std::convert::AsMut;
use std::convert::AsRef;
use std::convert::From;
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
fn _6(it: Briefing) { let _: Vehicle = it.vehicle; }
fn _7(it: Briefing) { let _: Vec<Vec3> = it.patrol; }
fn _8(it: Briefing) { let _: Option<Movement> = it.movement; }
fn _9(it: Briefing) { let _: BTreeMap<String, Movement> = it.role_movements; }
fn _10(it: Briefing) { let _: bool = it.hiding; }
fn _11(it: Briefing) { let _: Duration = it.reaction; }
fn _12(it: Briefing) { let _: Vec3 = it.gravity; }
fn _13() -> Briefing { <Briefing>::new() }
fn _14(it: Briefing, vehicle: Vehicle) -> Briefing { <Briefing>::vehicle(it, vehicle) }
fn _15(it: Briefing, patrol: impl IntoIterator<Item = impl Into<Vec3>>) -> Briefing { <Briefing>::patrol(it, patrol) }
fn _16(it: Briefing, movement: impl Into<Movement>) -> Briefing { <Briefing>::movement(it, movement) }
fn _17(it: Briefing, role_movements: BTreeMap<String, Movement>) -> Briefing { <Briefing>::role_movements(it, role_movements) }
fn _18(it: Briefing, hiding: bool) -> Briefing { <Briefing>::hiding(it, hiding) }
fn _19(it: Briefing, reaction: Duration) -> Briefing { <Briefing>::reaction(it, reaction) }
fn _20(it: Briefing, gravity: Vec3) -> Briefing { <Briefing>::gravity(it, gravity) }
fn _21(it: Briefing, role: impl Into<String>, movement: Movement) -> Briefing { <Briefing>::role_movement(it, role, movement) }
fn _22(it: &Briefing) -> Result<(), Error> { <Briefing>::check(it) }
fn _23(it: Briefing) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _24<'de>(it: Briefing) -> impl Deserialize<'de> where Briefing: Default { it }
fn _25() -> Vocabulary<Crew> { <Crew>::vocabulary() }
fn _26<M: AsRef<Crew> + AsMut<Crew> + 'static>(words: &mut Vocabulary<M>) { <Crew>::add_words::<M>(words) }
fn _27(it: Crew) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize + AsRef<Crew> + AsMut<Crew> { it }
fn _28<'de>(it: Crew) -> impl Deserialize<'de> where Crew: Default { it }
fn _29() -> Drive { Drive::Tracked }
fn _30() -> Drive { Drive::Wheeled }
fn _31(it: Drive) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Serialize { it }
fn _32<'de>(it: Drive) -> impl Deserialize<'de> { it }
fn _33() -> Fleet { <Fleet>::new() }
fn _34<'w>(it: &mut Fleet, world: impl Into<WorldMut<'w>>, ai: &mut Ai, pose: Pose, agent: Agent, briefing: Briefing) -> Result<AgentId, Error> { <Fleet>::spawn(it, world, ai, pose, agent, briefing) }
fn _35(it: &mut Fleet, world: &mut PhysicsWorld, ai: &mut Ai, agent: AgentId) -> bool { <Fleet>::despawn(it, world, ai, agent) }
fn _36<'w>(it: &mut Fleet, world: impl Into<WorldMut<'w>>, ai: &mut Ai, dt: Duration) { <Fleet>::update(it, world, ai, dt) }
fn _37<'w>(it: &mut Fleet, world: impl Into<WorldMut<'w>>, ai: &mut Ai, dt: Duration) { <Fleet>::advance(it, world, ai, dt) }
fn _38<'w>(it: &mut Fleet, world: impl Into<WorldMut<'w>>, agent: AgentId, pose: Pose) -> Result<(), Error> { <Fleet>::place(it, world, agent, pose) }
fn _39(it: &mut Fleet, ai: &mut Ai, agent: AgentId, health: f32) -> Result<(), Error> { <Fleet>::set_health(it, ai, agent, health) }
fn _40(it: &mut Fleet, agent: AgentId, orders: Option<Orders>) -> Result<(), Error> { <Fleet>::take_over(it, agent, orders) }
fn _41(it: &Fleet, bodies: &RigidBodySet, agent: AgentId, point: Vec3, velocity: Vec3) -> Option<Lead> { <Fleet>::lead(it, bodies, agent, point, velocity) }
fn _42<'it>(it: &'it Fleet) -> &'it [Unit] { <Fleet>::units(it) }
fn _43<'it>(it: &'it Fleet, agent: AgentId) -> Option<&'it Unit> { <Fleet>::unit(it, agent) }
fn _44<'it>(it: &'it Fleet) -> &'it [Shell] { <Fleet>::shells(it) }
fn _45<'it>(it: &'it Fleet) -> &'it [Impact] { <Fleet>::impacts(it) }
fn _46<'it>(it: &'it Fleet) -> &'it Headquarters { <Fleet>::headquarters(it) }
fn _47<'it>(it: &'it mut Fleet) -> &'it mut Headquarters { <Fleet>::headquarters_mut(it) }
fn _48(it: &Fleet) -> Vec<Layer> { <Fleet>::layers(it) }
fn _49(it: Fleet) -> impl Send + Sync + Clone + Debug + Default + Serialize { it }
fn _50<'de>(it: Fleet) -> impl Deserialize<'de> where Fleet: Default { it }
fn _51(it: Gun) { let _: f32 = it.muzzle_speed; }
fn _52(it: Gun) { let _: Duration = it.reload; }
fn _53(it: Gun) { let _: f32 = it.damage; }
fn _54(it: Gun) { let _: f32 = it.spread_degrees; }
fn _55(it: Gun) { let _: f32 = it.loudness; }
fn _56(it: Gun) { let _: f32 = it.traverse_rate_degrees; }
fn _57(it: Gun) { let _: f32 = it.traverse_degrees; }
fn _58(it: Gun) { let _: f32 = it.elevation_degrees; }
fn _59(it: Gun) { let _: f32 = it.depression_degrees; }
fn _60() -> Gun { <Gun>::new() }
fn _61(it: Gun, muzzle_speed: f32) -> Gun { <Gun>::muzzle_speed(it, muzzle_speed) }
fn _62(it: Gun, reload: Duration) -> Gun { <Gun>::reload(it, reload) }
fn _63(it: Gun, damage: f32) -> Gun { <Gun>::damage(it, damage) }
fn _64(it: Gun, spread_degrees: f32) -> Gun { <Gun>::spread_degrees(it, spread_degrees) }
fn _65(it: Gun, loudness: f32) -> Gun { <Gun>::loudness(it, loudness) }
fn _66(it: Gun, traverse_rate_degrees: f32) -> Gun { <Gun>::traverse_rate_degrees(it, traverse_rate_degrees) }
fn _67(it: Gun, traverse_degrees: f32) -> Gun { <Gun>::traverse_degrees(it, traverse_degrees) }
fn _68(it: Gun, elevation_degrees: f32) -> Gun { <Gun>::elevation_degrees(it, elevation_degrees) }
fn _69(it: Gun, depression_degrees: f32) -> Gun { <Gun>::depression_degrees(it, depression_degrees) }
fn _70(it: Gun) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _71<'de>(it: Gun) -> impl Deserialize<'de> where Gun: Default { it }
const _: &str = HEALTH;
fn _73() -> Headquarters { <Headquarters>::new() }
fn _74(it: &mut Headquarters, agent: AgentId, position: Vec3, briefing: Briefing) -> Result<(), Error> { <Headquarters>::brief(it, agent, position, briefing) }
fn _75<'it>(it: &'it Headquarters, agent: AgentId) -> Option<&'it Briefing> { <Headquarters>::briefing(it, agent) }
fn _76<'it>(it: &'it Headquarters) -> &'it Navigation { <Headquarters>::navigation(it) }
fn _77(it: &mut Headquarters, places: impl IntoIterator<Item = Vec3>) -> Result<(), Error> { <Headquarters>::include(it, places) }
fn _78(it: &mut Headquarters, bodies: &RigidBodySet, colliders: &ColliderSet, ai: &mut Ai) { <Headquarters>::update(it, bodies, colliders, ai) }
fn _79(it: Headquarters) -> impl Send + Sync + Clone + Debug + Default + Serialize { it }
fn _80<'de>(it: Headquarters) -> impl Deserialize<'de> { it }
fn _81(it: Impact) { let _: Shell = it.shell; }
fn _82(it: Impact) { let _: ColliderHandle = it.collider; }
fn _83(it: Impact) { let _: Option<AgentId> = it.agent; }
fn _84(it: Impact) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _85<'de>(it: Impact) -> impl Deserialize<'de> { it }
fn _86(it: Lead) { let _: Vec3 = it.direction; }
fn _87(it: Lead) { let _: Duration = it.flight_time; }
fn _88(it: Lead) { let _: Vec3 = it.impact; }
fn _89(it: Lead) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _90(it: Movement) { let _: f32 = it.distance; }
fn _91(it: Movement) { let _: f32 = it.circle; }
fn _92(it: Movement) { let _: bool = it.swap_strafe; }
fn _93(it: Movement) { let _: bool = it.back_off; }
fn _94(it: Movement) { let _: f32 = it.back_off_scale; }
fn _95() -> Movement { <Movement>::new() }
fn _96(it: Movement, distance: f32) -> Movement { <Movement>::distance(it, distance) }
fn _97(it: Movement, circle: f32) -> Movement { <Movement>::circle(it, circle) }
fn _98(it: Movement, swap_strafe: bool) -> Movement { <Movement>::swap_strafe(it, swap_strafe) }
fn _99(it: Movement, back_off: bool) -> Movement { <Movement>::back_off(it, back_off) }
fn _100(it: Movement, back_off_scale: f32) -> Movement { <Movement>::back_off_scale(it, back_off_scale) }
fn _101(it: &Movement) -> Result<(), Error> { <Movement>::check(it) }
fn _102(it: Movement) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _103<'de>(it: Movement) -> impl Deserialize<'de> where Movement: Default { it }
fn _104(it: &NavMesh, point: Vec3) -> Option<Vec3> { <NavMesh>::nearest(it, point) }
fn _105(it: &NavMesh, from: Vec3, to: Vec3) -> Option<Path> { <NavMesh>::path(it, from, to) }
fn _106<'it>(it: &'it NavMesh) -> Option<&'it SharedShape> { <NavMesh>::shape(it) }
fn _107(it: NavMesh) -> impl Send + Sync + Debug { it }
fn _108() -> Navigation { <Navigation>::new() }
fn _109(it: &mut Navigation, vehicle: &Vehicle, places: impl IntoIterator<Item = Vec3>) -> Result<(), Error> { <Navigation>::add(it, vehicle, places) }
fn _110(it: &mut Navigation, places: impl IntoIterator<Item = Vec3>) -> Result<(), Error> { <Navigation>::include(it, places) }
fn _111(it: &Navigation) -> Option<Aabb> { <Navigation>::play_area(it) }
fn _112(it: &mut Navigation, bodies: &RigidBodySet, colliders: &ColliderSet) -> bool { <Navigation>::update(it, bodies, colliders) }
fn _113<'it>(it: &'it Navigation, vehicle: &Vehicle) -> Option<&'it NavMesh> { <Navigation>::mesh(it, vehicle) }
fn _114(it: Navigation) -> impl Send + Sync + Clone + Debug + Default + Serialize { it }
fn _115<'de>(it: Navigation) -> impl Deserialize<'de> where Navigation: Default { it }
fn _116(it: Parts) { let _: RigidBodyHandle = it.hull; }
fn _117(it: Parts) { let _: RigidBodyHandle = it.turret; }
fn _118(it: Parts) { let _: RigidBodyHandle = it.barrel; }
fn _119(it: Parts) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize { it }
fn _120<'de>(it: Parts) -> impl Deserialize<'de> { it }
fn _121(it: Path) { let _: Vec<Vec3> = it.points; }
fn _122(it: Path) { let _: bool = it.complete; }
fn _123(it: &Path) -> f32 { <Path>::length(it) }
fn _124(it: Path) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _125<'a>(mesh: &'a NavMesh, vehicle: &'a Vehicle, from: Vec3, is_clear: &'a (dyn Fn(Vec3, Vec3) -> bool)) -> PositionSearch<'a> { <PositionSearch<'a>>::new(mesh, vehicle, from, is_clear) }
fn _126<'a>(it: PositionSearch<'a>, radius: f32) -> PositionSearch<'a> { <PositionSearch<'a>>::radius(it, radius) }
fn _127<'a>(it: &PositionSearch<'a>, enemy: Vec3) -> Vec<Spot> { <PositionSearch<'a>>::cover(it, enemy) }
fn _128<'a>(it: &PositionSearch<'a>, enemy: Vec3) -> Vec<Spot> { <PositionSearch<'a>>::hull_down(it, enemy) }
fn _129<'a>(it: &PositionSearch<'a>, enemy: Vec3, distance: f32) -> Vec<Spot> { <PositionSearch<'a>>::firing(it, enemy, distance) }
fn _130<'l0>(it: PositionSearch<'l0>) -> impl Debug { it }
const _: &str = RELOAD;
fn _132(it: Shell) { let _: AgentId = it.by; }
fn _133(it: Shell) { let _: Vec3 = it.origin; }
fn _134(it: Shell) { let _: Vec3 = it.position; }
fn _135(it: Shell) { let _: Vec3 = it.velocity; }
fn _136(it: Shell) { let _: f32 = it.damage; }
fn _137(it: Shell) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _138<'de>(it: Shell) -> impl Deserialize<'de> { it }
fn _139(it: Spot) { let _: Vec3 = it.position; }
fn _140(it: Spot) { let _: f32 = it.score; }
fn _141(it: Spot) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _142<'de>(it: Spot) -> impl Deserialize<'de> { it }
fn _143() -> Tactics { Tactics::Assault }
fn _144() -> Tactics { Tactics::Defensive }
fn _145() -> Tactics { Tactics::Tactical }
const _: &[Tactics] = Tactics::ALL;
fn _147(ai: &mut Ai) { <Tactics>::add_all(ai) }
fn _148(it: Tactics) -> &'static str { <Tactics>::name(it) }
fn _149(it: Tactics) -> Agent { <Tactics>::agent(it) }
fn _150(it: Tactics) -> Movement { <Tactics>::movement(it) }
fn _151(it: Tactics) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Brain<Memory = TacticsMemory> { it }
fn _152(it: TacticsMemory) -> impl Send + Sync + Clone + Debug + Default + Serialize { it }
fn _153<'de>(it: TacticsMemory) -> impl Deserialize<'de> where TacticsMemory: Default { it }
fn _154(it: &Unit) -> AgentId { <Unit>::agent(it) }
fn _155<'it>(it: &'it Unit) -> &'it Vehicle { <Unit>::vehicle(it) }
fn _156(it: &Unit) -> Parts { <Unit>::parts(it) }
fn _157(it: &Unit) -> f32 { <Unit>::health(it) }
fn _158(it: &Unit) -> Duration { <Unit>::reload_left(it) }
fn _159(it: &Unit) -> bool { <Unit>::is_taken_over(it) }
fn _160(it: Unit) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _161<'de>(it: Unit) -> impl Deserialize<'de> { it }
fn _162(it: Vehicle) { let _: Drive = it.drive; }
fn _163(it: Vehicle) { let _: f32 = it.width; }
fn _164(it: Vehicle) { let _: f32 = it.length; }
fn _165(it: Vehicle) { let _: f32 = it.height; }
fn _166(it: Vehicle) { let _: f32 = it.mass; }
fn _167(it: Vehicle) { let _: f32 = it.speed; }
fn _168(it: Vehicle) { let _: f32 = it.reverse_speed; }
fn _169(it: Vehicle) { let _: f32 = it.acceleration; }
fn _170(it: Vehicle) { let _: f32 = it.turn_rate_degrees; }
fn _171(it: Vehicle) { let _: f32 = it.turn_radius; }
fn _172(it: Vehicle) { let _: f32 = it.max_slope_degrees; }
fn _173(it: Vehicle) { let _: f32 = it.max_step; }
fn _174(it: Vehicle) { let _: f32 = it.health; }
fn _175(it: Vehicle) { let _: Gun = it.gun; }
fn _176() -> Vehicle { <Vehicle>::new() }
fn _177(it: Vehicle, drive: Drive) -> Vehicle { <Vehicle>::drive(it, drive) }
fn _178(it: Vehicle, width: f32) -> Vehicle { <Vehicle>::width(it, width) }
fn _179(it: Vehicle, length: f32) -> Vehicle { <Vehicle>::length(it, length) }
fn _180(it: Vehicle, height: f32) -> Vehicle { <Vehicle>::height(it, height) }
fn _181(it: Vehicle, mass: f32) -> Vehicle { <Vehicle>::mass(it, mass) }
fn _182(it: Vehicle, speed: f32) -> Vehicle { <Vehicle>::speed(it, speed) }
fn _183(it: Vehicle, reverse_speed: f32) -> Vehicle { <Vehicle>::reverse_speed(it, reverse_speed) }
fn _184(it: Vehicle, acceleration: f32) -> Vehicle { <Vehicle>::acceleration(it, acceleration) }
fn _185(it: Vehicle, turn_rate_degrees: f32) -> Vehicle { <Vehicle>::turn_rate_degrees(it, turn_rate_degrees) }
fn _186(it: Vehicle, turn_radius: f32) -> Vehicle { <Vehicle>::turn_radius(it, turn_radius) }
fn _187(it: Vehicle, max_slope_degrees: f32) -> Vehicle { <Vehicle>::max_slope_degrees(it, max_slope_degrees) }
fn _188(it: Vehicle, max_step: f32) -> Vehicle { <Vehicle>::max_step(it, max_step) }
fn _189(it: Vehicle, health: f32) -> Vehicle { <Vehicle>::health(it, health) }
fn _190(it: Vehicle, gun: Gun) -> Vehicle { <Vehicle>::gun(it, gun) }
fn _191() -> Vehicle { <Vehicle>::tank() }
fn _192() -> Vehicle { <Vehicle>::car() }
fn _193(it: &Vehicle) -> Result<(), Error> { <Vehicle>::check(it) }
fn _194(it: &Vehicle) -> f32 { <Vehicle>::ride_height(it) }
fn _195(it: &Vehicle) -> Vec3 { <Vehicle>::gun_pivot(it) }
fn _196(it: Vehicle) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _197<'de>(it: Vehicle) -> impl Deserialize<'de> where Vehicle: Default { it }
fn _198<'a>(bodies: &'a mut RigidBodySet, colliders: &'a mut ColliderSet, broad_phase: &'a BroadPhaseBvh, gravity: Vec3) -> WorldMut<'a> { <WorldMut<'a>>::new(bodies, colliders, broad_phase, gravity) }
fn _199<'a>(it: WorldMut<'a>) -> impl Send + Sync + From<&'a mut PhysicsWorld> { it }
fn _200<'l0>(it: WorldMut<'l0>) -> impl Debug { it }
