// Written by `write_release`. Never edit it.
use hulldown::rapier3d::glamx::Vec3;
use hulldown::rapier3d::prelude::Aabb;
use hulldown::rapier3d::prelude::ColliderHandle;
use hulldown::rapier3d::prelude::ColliderSet;
use hulldown::rapier3d::prelude::Group;
use hulldown::rapier3d::prelude::Pose;
use hulldown::rapier3d::prelude::RigidBodyHandle;
use hulldown::rapier3d::prelude::RigidBodySet;
use hulldown_core::AgentId;
use hulldown_core::Clock;
use hulldown_core::Distances;
use hulldown_core::Error;
use hulldown_core::Event;
use hulldown_core::Filter;
use hulldown_core::Roster;
use hulldown_core::Subscription;
use hulldown_core::TargetLists;
use hulldown_sensors::Hearing;
use hulldown_sensors::Noise;
use hulldown_sensors::Obstacle;
use hulldown_sensors::ObstacleHit;
use hulldown_sensors::Obstacles;
use hulldown_sensors::Senses;
use hulldown_sensors::SensorManager;
use hulldown_sensors::Sight;
use hulldown_sensors::SightRay;
use hulldown_sensors::SightReport;
use hulldown_sensors::Verdict;
use serde::Deserialize;
use serde::Serialize;
use std::clone::Clone;
use std::cmp::Eq;
use std::cmp::PartialEq;
use std::convert::Into;
use std::default::Default;
use std::fmt::Debug;
use std::hash::Hash;
use std::iter::IntoIterator;
use std::marker::Copy;
use std::marker::Send;
use std::marker::Sync;
use std::option::Option;
use std::result::Result;
use std::sync::Arc;
use std::time::Duration;
use std::vec::Vec;

fn _0(it: Hearing) { let _: f32 = it.range; }
fn _1(it: Hearing) { let _: f32 = it.muffle; }
fn _2() -> Hearing { <Hearing>::new() }
fn _3(it: Hearing, range: f32) -> Hearing { <Hearing>::range(it, range) }
fn _4(it: Hearing, muffle: f32) -> Hearing { <Hearing>::muffle(it, muffle) }
fn _5(it: Hearing) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Copy + Default { it }
fn _6<'de>(it: Hearing) -> impl Deserialize<'de> where Hearing: Default { it }
fn _7(it: Noise) { let _: AgentId = it.maker; }
fn _8(it: Noise) { let _: f32 = it.loudness; }
fn _9(it: Noise) { let _: Option<Vec3> = it.position; }
fn _10(maker: AgentId) -> Noise { <Noise>::new(maker) }
fn _11(it: Noise, loudness: f32) -> Noise { <Noise>::loudness(it, loudness) }
fn _12(it: Noise, position: impl Into<Vec3>) -> Noise { <Noise>::position(it, position) }
fn _13(it: Noise) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _14<'de>(it: Noise) -> impl Deserialize<'de> { it }
fn _15(it: Obstacle) { let _: Option<Arc<str>> = it.name; }
fn _16(it: Obstacle) { let _: Option<bool> = it.blocks_sight; }
fn _17() -> Obstacle { <Obstacle>::new() }
fn _18(it: Obstacle, name: impl Into<Arc<str>>) -> Obstacle { <Obstacle>::name(it, name) }
fn _19(it: Obstacle, blocks_sight: impl Into<Option<bool>>) -> Obstacle { <Obstacle>::blocks_sight(it, blocks_sight) }
fn _20(it: Obstacle) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _21<'de>(it: Obstacle) -> impl Deserialize<'de> where Obstacle: Default { it }
fn _22(it: ObstacleHit) { let _: ColliderHandle = it.collider; }
fn _23(it: ObstacleHit) { let _: Vec3 = it.point; }
fn _24(it: ObstacleHit) { let _: f32 = it.distance; }
fn _25(it: ObstacleHit) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _26<'l0>(it: &Obstacles<'l0>, from: Vec3, to: Vec3) -> bool { <Obstacles<'l0>>::line_of_sight(it, from, to) }
fn _27<'l0>(it: &Obstacles<'l0>, from: Vec3, to: Vec3) -> Option<ObstacleHit> { <Obstacles<'l0>>::cast_ray(it, from, to) }
fn _28<'a>(it: Obstacles<'a>) -> impl Send + Sync + Clone + Copy { it }
fn _29<'l0>(it: Obstacles<'l0>) -> impl Debug { it }
fn _30(it: Senses) { let _: Vec<RigidBodyHandle> = it.parts; }
fn _31(it: Senses) { let _: Option<Sight> = it.sight; }
fn _32(it: Senses) { let _: Option<Hearing> = it.hearing; }
fn _33(it: Senses) { let _: Option<Vec<Vec3>> = it.sight_points; }
fn _34(it: Senses) { let _: bool = it.blocks_sight; }
fn _35() -> Senses { <Senses>::new() }
fn _36(it: Senses, parts: impl IntoIterator<Item = impl Into<RigidBodyHandle>>) -> Senses { <Senses>::parts(it, parts) }
fn _37(it: Senses, sight: impl Into<Option<Sight>>) -> Senses { <Senses>::sight(it, sight) }
fn _38(it: Senses, hearing: impl Into<Option<Hearing>>) -> Senses { <Senses>::hearing(it, hearing) }
fn _39(it: Senses, sight_points: impl Into<Vec<Vec3>>) -> Senses { <Senses>::sight_points(it, sight_points) }
fn _40(it: Senses, blocks_sight: bool) -> Senses { <Senses>::blocks_sight(it, blocks_sight) }
fn _41(it: &Senses) -> Result<(), Error> { <Senses>::check(it) }
fn _42(it: Senses) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _43<'de>(it: Senses) -> impl Deserialize<'de> where Senses: Default { it }
fn _44(it: &SensorManager, roster: &Roster, agent: AgentId, other: AgentId) -> Option<SightReport> { <SensorManager>::explain(it, roster, agent, other) }
fn _45(it: &SensorManager, roster: &Roster, agent: AgentId, other: AgentId, was_sensed: bool) -> Option<SightReport> { <SensorManager>::explain_given(it, roster, agent, other, was_sensed) }
fn _46(it: &SensorManager, agent: AgentId, direction: Vec3) -> Option<f32> { <SensorManager>::sight_distance(it, agent, direction) }
fn _47() -> SensorManager { <SensorManager>::new() }
fn _48(it: &SensorManager, agent: Option<AgentId>, body: RigidBodyHandle, senses: &Senses) -> Result<(), Error> { <SensorManager>::check(it, agent, body, senses) }
fn _49(it: &mut SensorManager, agent: AgentId, body: RigidBodyHandle, senses: Senses) -> Result<(), Error> { <SensorManager>::insert(it, agent, body, senses) }
fn _50(it: &mut SensorManager, agent: AgentId, events: &mut Vec<Event>) { <SensorManager>::remove(it, agent, events) }
fn _51(it: &mut SensorManager, agent: AgentId, events: &mut Vec<Event>) { <SensorManager>::blind(it, agent, events) }
fn _52<'it>(it: &'it SensorManager, agent: AgentId) -> Option<&'it Senses> { <SensorManager>::senses(it, agent) }
fn _53(it: &SensorManager, agent: AgentId) -> Option<RigidBodyHandle> { <SensorManager>::body(it, agent) }
fn _54(it: &mut SensorManager, agent: AgentId, target: Option<AgentId>) { <SensorManager>::track(it, agent, target) }
fn _55(it: &mut SensorManager, collider: ColliderHandle, obstacle: Obstacle) { <SensorManager>::set_obstacle(it, collider, obstacle) }
fn _56<'it>(it: &'it SensorManager, collider: ColliderHandle) -> Option<&'it Obstacle> { <SensorManager>::obstacle(it, collider) }
fn _57(it: &mut SensorManager, groups: Group) { <SensorManager>::set_ignored_groups(it, groups) }
fn _58(it: &SensorManager) -> Group { <SensorManager>::ignored_groups(it) }
fn _59(it: &mut SensorManager, rays: Option<u32>) { <SensorManager>::set_ray_budget(it, rays) }
fn _60(it: &SensorManager) -> Option<u32> { <SensorManager>::ray_budget(it) }
fn _61(it: &mut SensorManager, threads: usize) { <SensorManager>::set_threads(it, threads) }
fn _62(it: &SensorManager) -> usize { <SensorManager>::threads(it) }
fn _63(it: &mut SensorManager, capacity: usize) -> Subscription { <SensorManager>::subscribe(it, capacity) }
fn _64(it: &mut SensorManager, replaced: &mut SensorManager) { <SensorManager>::take_over_from(it, replaced) }
fn _65(it: &mut SensorManager, noise: Noise) -> Result<(), Error> { <SensorManager>::noise(it, noise) }
fn _66(it: &mut SensorManager, roster: &mut Roster, bodies: &RigidBodySet, colliders: &ColliderSet) { <SensorManager>::read_world(it, roster, bodies, colliders) }
fn _67(it: &mut SensorManager, roster: &Roster, clock: &Clock, events: &mut Vec<Event>) { <SensorManager>::sense(it, roster, clock, events) }
fn _68<'it>(it: &'it SensorManager) -> &'it TargetLists { <SensorManager>::lists(it) }
fn _69<'it>(it: &'it SensorManager) -> &'it [Noise] { <SensorManager>::noises(it) }
fn _70(it: &SensorManager) -> u64 { <SensorManager>::rays_cast(it) }
fn _71<'it>(it: &'it SensorManager) -> &'it [AgentId] { <SensorManager>::vanished(it) }
fn _72(it: &SensorManager, collider: ColliderHandle) -> Option<AgentId> { <SensorManager>::agent_of(it, collider) }
fn _73(it: &SensorManager, agent: AgentId) -> Option<Aabb> { <SensorManager>::bounds(it, agent) }
fn _74(it: &SensorManager, agent: AgentId) -> Option<Pose> { <SensorManager>::eye(it, agent) }
fn _75<'it>(it: &'it SensorManager) -> Obstacles<'it> { <SensorManager>::obstacles(it) }
fn _76(it: &SensorManager, roster: &Roster, agent: AgentId, reach: f32, filter: Filter) -> Result<Vec<(AgentId, f32)>, Error> { <SensorManager>::in_reach(it, roster, agent, reach, filter) }
fn _77(it: SensorManager) -> impl Send + Sync + Clone + Default + Serialize + Distances + Debug { it }
fn _78<'de>(it: SensorManager) -> impl Deserialize<'de> where SensorManager: Default { it }
fn _79(it: Sight) { let _: f32 = it.range; }
fn _80(it: Sight) { let _: Option<f32> = it.lose_range; }
fn _81(it: Sight) { let _: f32 = it.fov_degrees; }
fn _82(it: Sight) { let _: Option<f32> = it.vertical_fov_degrees; }
fn _83(it: Sight) { let _: f32 = it.near; }
fn _84(it: Sight) { let _: bool = it.line_of_sight; }
fn _85(it: Sight) { let _: Vec3 = it.eye; }
fn _86(it: Sight) { let _: Option<RigidBodyHandle> = it.mounted_on; }
fn _87(it: Sight) { let _: Duration = it.interval; }
fn _88() -> Sight { <Sight>::new() }
fn _89(it: Sight, range: f32) -> Sight { <Sight>::range(it, range) }
fn _90(it: Sight, lose_range: impl Into<Option<f32>>) -> Sight { <Sight>::lose_range(it, lose_range) }
fn _91(it: Sight, fov_degrees: f32) -> Sight { <Sight>::fov_degrees(it, fov_degrees) }
fn _92(it: Sight, vertical_fov_degrees: impl Into<Option<f32>>) -> Sight { <Sight>::vertical_fov_degrees(it, vertical_fov_degrees) }
fn _93(it: Sight, near: f32) -> Sight { <Sight>::near(it, near) }
fn _94(it: Sight, line_of_sight: bool) -> Sight { <Sight>::line_of_sight(it, line_of_sight) }
fn _95(it: Sight, eye: impl Into<Vec3>) -> Sight { <Sight>::eye(it, eye) }
fn _96(it: Sight, mounted_on: impl Into<Option<RigidBodyHandle>>) -> Sight { <Sight>::mounted_on(it, mounted_on) }
fn _97(it: Sight, interval: Duration) -> Sight { <Sight>::interval(it, interval) }
fn _98(it: Sight) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Copy + Default { it }
fn _99<'de>(it: Sight) -> impl Deserialize<'de> where Sight: Default { it }
fn _100(it: SightRay) { let _: Vec3 = it.point; }
fn _101(it: SightRay) { let _: bool = it.in_cone; }
fn _102(it: SightRay) { let _: Option<ObstacleHit> = it.hit; }
fn _103(it: SightRay) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _104(it: SightReport) { let _: Verdict = it.verdict; }
fn _105(it: SightReport) { let _: Vec3 = it.eye; }
fn _106(it: SightReport) { let _: f32 = it.distance; }
fn _107(it: SightReport) { let _: f32 = it.beyond_range; }
fn _108(it: SightReport) { let _: f32 = it.angle_degrees; }
fn _109(it: SightReport) { let _: f32 = it.outside_cone_degrees; }
fn _110(it: SightReport) { let _: f32 = it.exposure; }
fn _111(it: SightReport) { let _: Vec<SightRay> = it.rays; }
fn _112(it: SightReport) { let _: Option<ColliderHandle> = it.blocker; }
fn _113(it: SightReport) { let _: Option<AgentId> = it.blocking_agent; }
fn _114(it: SightReport) { let _: Option<Arc<str>> = it.blocker_name; }
fn _115(it: SightReport) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _116() -> Verdict { Verdict::Filtered }
fn _117() -> Verdict { Verdict::Blind }
fn _118() -> Verdict { Verdict::Shapeless }
fn _119() -> Verdict { Verdict::OutOfRange }
fn _120() -> Verdict { Verdict::OutsideCone }
fn _121() -> Verdict { Verdict::Blocked }
fn _122() -> Verdict { Verdict::Sensed }
fn _123(it: Verdict) -> &'static str { <Verdict>::name(it) }
fn _124(it: Verdict) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize { it }
fn _125<'de>(it: Verdict) -> impl Deserialize<'de> { it }
