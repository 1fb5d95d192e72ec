// Written by `write_release`. Never edit it.
use hulldown::rapier3d::glamx::Vec3;
use hulldown::rapier3d::prelude::ColliderSet;
use hulldown::rapier3d::prelude::PhysicsWorld;
use hulldown::rapier3d::prelude::Pose;
use hulldown::rapier3d::prelude::RigidBodyHandle;
use hulldown::rapier3d::prelude::RigidBodySet;
use hulldown_ai::Agent;
use hulldown_ai::Ai;
use hulldown_ai::Brain;
use hulldown_ai::Layer;
use hulldown_ai::Movement;
use hulldown_ai::Orders;
use hulldown_ai::WorldMut;
use hulldown_ai::composed::ComposedMemory;
use hulldown_ai::composed::Vocabulary;
use hulldown_characters::ALARM;
use hulldown_characters::Assignment;
use hulldown_characters::Blow;
use hulldown_characters::Character;
use hulldown_characters::Conduct;
use hulldown_characters::Crowd;
use hulldown_characters::Directions;
use hulldown_characters::Person;
use hulldown_characters::add_words;
use hulldown_core::AgentId;
use hulldown_core::Error;
use hulldown_nav::Body;
use hulldown_nav::Costs;
use hulldown_nav::Level;
use hulldown_nav::NavMesh;
use hulldown_nav::Searches;
use serde::Deserialize;
use serde::Serialize;
use std::clone::Clone;
use std::cmp::Eq;
use std::cmp::PartialEq;
use std::collections::BTreeMap;
use std::convert::Into;
use std::default::Default;
use std::fmt::Debug;
use std::iter::IntoIterator;
use std::iter::Iterator;
use std::marker::Copy;
use std::marker::Send;
use std::marker::Sync;
use std::option::Option;
use std::result::Result;
use std::string::String;
use std::time::Duration;
use std::vec::Vec;

const _: &str = ALARM;
fn _1(it: Assignment) { let _: Character = it.character; }
fn _2(it: Assignment) { let _: f32 = it.health; }
fn _3(it: Assignment) { let _: Vec<Vec3> = it.patrol; }
fn _4(it: Assignment) { let _: Option<Movement> = it.movement; }
fn _5(it: Assignment) { let _: BTreeMap<String, Movement> = it.role_movements; }
fn _6(it: Assignment) { let _: Costs = it.costs; }
fn _7() -> Assignment { <Assignment>::new() }
fn _8(it: Assignment, character: Character) -> Assignment { <Assignment>::character(it, character) }
fn _9(it: Assignment, health: f32) -> Assignment { <Assignment>::health(it, health) }
fn _10(it: Assignment, patrol: impl IntoIterator<Item = impl Into<Vec3>>) -> Assignment { <Assignment>::patrol(it, patrol) }
fn _11(it: Assignment, movement: impl Into<Movement>) -> Assignment { <Assignment>::movement(it, movement) }
fn _12(it: Assignment, role_movements: BTreeMap<String, Movement>) -> Assignment { <Assignment>::role_movements(it, role_movements) }
fn _13(it: Assignment, costs: Costs) -> Assignment { <Assignment>::costs(it, costs) }
fn _14() -> Movement { <Assignment>::usual_movement() }
fn _15(it: Assignment, role: impl Into<String>, movement: Movement) -> Assignment { <Assignment>::role_movement(it, role, movement) }
fn _16(it: &Assignment) -> Result<(), Error> { <Assignment>::check(it) }
fn _17(it: Assignment) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _18<'de>(it: Assignment) -> impl Deserialize<'de> where Assignment: Default { it }
fn _19(it: Blow) { let _: AgentId = it.victim; }
fn _20(it: Blow) { let _: AgentId = it.by; }
fn _21(it: Blow) { let _: f32 = it.amount; }
fn _22(it: Blow) { let _: Vec3 = it.origin; }
fn _23(it: Blow) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _24(it: Character) { let _: f32 = it.radius; }
fn _25(it: Character) { let _: f32 = it.height; }
fn _26(it: Character) { let _: f32 = it.step; }
fn _27(it: Character) { let _: f32 = it.slope_degrees; }
fn _28(it: Character) { let _: f32 = it.walk_speed; }
fn _29(it: Character) { let _: f32 = it.run_speed; }
fn _30(it: Character) { let _: f32 = it.crouch_speed; }
fn _31(it: Character) { let _: f32 = it.footsteps; }
fn _32(it: Character) { let _: bool = it.opens_doors; }
fn _33(it: Character) { let _: f32 = it.reach; }
fn _34(it: Character) { let _: f32 = it.range; }
fn _35(it: Character) { let _: f32 = it.damage; }
fn _36(it: Character) { let _: Duration = it.wind_up; }
fn _37(it: Character) { let _: Duration = it.recovery; }
fn _38() -> Character { <Character>::new() }
fn _39(it: Character, radius: f32) -> Character { <Character>::radius(it, radius) }
fn _40(it: Character, height: f32) -> Character { <Character>::height(it, height) }
fn _41(it: Character, step: f32) -> Character { <Character>::step(it, step) }
fn _42(it: Character, slope_degrees: f32) -> Character { <Character>::slope_degrees(it, slope_degrees) }
fn _43(it: Character, walk_speed: f32) -> Character { <Character>::walk_speed(it, walk_speed) }
fn _44(it: Character, run_speed: f32) -> Character { <Character>::run_speed(it, run_speed) }
fn _45(it: Character, crouch_speed: f32) -> Character { <Character>::crouch_speed(it, crouch_speed) }
fn _46(it: Character, footsteps: f32) -> Character { <Character>::footsteps(it, footsteps) }
fn _47(it: Character, opens_doors: bool) -> Character { <Character>::opens_doors(it, opens_doors) }
fn _48(it: Character, reach: f32) -> Character { <Character>::reach(it, reach) }
fn _49(it: Character, range: f32) -> Character { <Character>::range(it, range) }
fn _50(it: Character, damage: f32) -> Character { <Character>::damage(it, damage) }
fn _51(it: Character, wind_up: Duration) -> Character { <Character>::wind_up(it, wind_up) }
fn _52(it: Character, recovery: Duration) -> Character { <Character>::recovery(it, recovery) }
fn _53(it: &Character) -> Result<(), Error> { <Character>::check(it) }
fn _54(it: &Character) -> Body { <Character>::body(it) }
fn _55(it: &Character) -> f32 { <Character>::pace(it) }
fn _56(it: Character) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Copy + Default { it }
fn _57<'de>(it: Character) -> impl Deserialize<'de> where Character: Default { it }
fn _58() -> Conduct { Conduct::Guard }
fn _59() -> Conduct { Conduct::Brawler }
const _: &[Conduct] = Conduct::ALL;
fn _61(ai: &mut Ai) { <Conduct>::add_all(ai) }
fn _62(it: Conduct) -> &'static str { <Conduct>::name(it) }
fn _63(it: Conduct) -> Agent { <Conduct>::agent(it) }
fn _64(it: Conduct, name: &str) -> String { <Conduct>::to_toml(it, name) }
fn _65(it: Conduct) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Brain<Memory = ComposedMemory> { it }
fn _66() -> Crowd { <Crowd>::new() }
fn _67<'w>(it: &mut Crowd, world: impl Into<WorldMut<'w>>, ai: &mut Ai, pose: Pose, agent: Agent, assignment: Assignment) -> Result<AgentId, Error> { <Crowd>::spawn(it, world, ai, pose, agent, assignment) }
fn _68(it: &mut Crowd, world: &mut PhysicsWorld, ai: &mut Ai, agent: AgentId) -> bool { <Crowd>::despawn(it, world, ai, agent) }
fn _69<'w>(it: &mut Crowd, world: impl Into<WorldMut<'w>>, ai: &mut Ai, dt: Duration) { <Crowd>::update(it, world, ai, dt) }
fn _70<'w>(it: &mut Crowd, world: impl Into<WorldMut<'w>>, ai: &mut Ai, dt: Duration) { <Crowd>::advance(it, world, ai, dt) }
fn _71(it: &mut Crowd, bodies: &RigidBodySet, colliders: &ColliderSet, ai: &mut Ai) { <Crowd>::prepare(it, bodies, colliders, ai) }
fn _72(it: &mut Crowd, world: &mut WorldMut<'_>, ai: &mut Ai, dt: Duration) { <Crowd>::carry_out(it, world, ai, dt) }
fn _73<'w>(it: &mut Crowd, world: impl Into<WorldMut<'w>>, agent: AgentId, pose: Pose) -> Result<(), Error> { <Crowd>::place(it, world, agent, pose) }
fn _74(it: &mut Crowd, ai: &mut Ai, agent: AgentId, health: f32) -> Result<(), Error> { <Crowd>::set_health(it, ai, agent, health) }
fn _75(it: &mut Crowd, agent: AgentId, orders: Option<Orders>) -> Result<(), Error> { <Crowd>::take_over(it, agent, orders) }
fn _76<'it>(it: &'it Crowd) -> &'it [Person] { <Crowd>::people(it) }
fn _77<'it>(it: &'it Crowd, agent: AgentId) -> Option<&'it Person> { <Crowd>::person(it, agent) }
fn _78<'it>(it: &'it Crowd) -> &'it [Blow] { <Crowd>::blows(it) }
fn _79<'it>(it: &'it Crowd) -> impl Iterator<Item = &'it str> { <Crowd>::opened_doors(it) }
fn _80<'it>(it: &'it Crowd) -> &'it Directions { <Crowd>::directions(it) }
fn _81<'it>(it: &'it mut Crowd) -> &'it mut Directions { <Crowd>::directions_mut(it) }
fn _82(it: &Crowd) -> Vec<Layer> { <Crowd>::layers(it) }
fn _83(it: Crowd) -> impl Send + Sync + Clone + Debug + Default + Serialize { it }
fn _84<'de>(it: Crowd) -> impl Deserialize<'de> { it }
fn _85() -> Directions { <Directions>::new() }
fn _86(it: &mut Directions, agent: AgentId, position: Vec3, facing: Vec3, assignment: Assignment) -> Result<(), Error> { <Directions>::assign(it, agent, position, facing, assignment) }
fn _87<'it>(it: &'it Directions, agent: AgentId) -> Option<&'it Assignment> { <Directions>::assignment(it, agent) }
fn _88<'it>(it: &'it Directions) -> &'it Level { <Directions>::level(it) }
fn _89<'it>(it: &'it mut Directions) -> &'it mut Level { <Directions>::level_mut(it) }
fn _90<'it>(it: &'it Directions, character: &Character) -> Option<&'it NavMesh> { <Directions>::mesh(it, character) }
fn _91<'it>(it: &'it Directions) -> &'it Searches { <Directions>::searches(it) }
fn _92(it: &mut Directions, bodies: &RigidBodySet, colliders: &ColliderSet, ai: &mut Ai) { <Directions>::update(it, bodies, colliders, ai) }
fn _93(it: Directions) -> impl Send + Sync + Clone + Debug + Default + Serialize { it }
fn _94<'de>(it: Directions) -> impl Deserialize<'de> { it }
fn _95(it: hulldown_characters::Movement) -> Movement { it }
fn _96(it: &Person) -> AgentId { <Person>::agent(it) }
fn _97<'it>(it: &'it Person) -> &'it Character { <Person>::character(it) }
fn _98(it: &Person) -> RigidBodyHandle { <Person>::body(it) }
fn _99(it: &Person) -> RigidBodyHandle { <Person>::head(it) }
fn _100(it: &Person) -> f32 { <Person>::health(it) }
fn _101(it: &Person) -> Vec3 { <Person>::feet(it) }
fn _102(it: &Person) -> bool { <Person>::is_crouching(it) }
fn _103(it: &Person) -> Option<f32> { <Person>::wind_up(it) }
fn _104(it: Person) -> impl Send + Sync + Clone + Debug + Serialize { it }
fn _105<'de>(it: Person) -> impl Deserialize<'de> { it }
fn _106<'a>(it: hulldown_characters::WorldMut<'a>) -> WorldMut<'a> { it }
fn _107<M: 'static>(words: &mut Vocabulary<M>) { add_words::<M>(words) }
use hulldown_characters::nav as _;
