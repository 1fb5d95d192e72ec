// Written by `write_release`. Never edit it.
use hulldown::rapier3d::glamx::Vec3;
use hulldown::rapier3d::prelude::ColliderHandle;
use hulldown::rapier3d::prelude::PhysicsWorld;
use hulldown_ai::Agent;
use hulldown_ai::Ai;
use hulldown_ai::Brain;
use hulldown_ai::Orders;
use hulldown_ai::composed::ComposedBrain;
use hulldown_ai::composed::Vocabulary;
use hulldown_characters::Assignment;
use hulldown_characters::Crowd;
use hulldown_core::AgentId;
use hulldown_inspect::Field;
use hulldown_inspect::Record;
use hulldown_inspect::frame::Frame;
use hulldown_inspect::frame::FrameCapture;
use hulldown_scenes::Audit;
use hulldown_scenes::AuditOptions;
use hulldown_scenes::AuditReport;
use hulldown_scenes::Barrier;
use hulldown_scenes::BlindSpot;
use hulldown_scenes::BuiltIn;
use hulldown_scenes::Checker;
use hulldown_scenes::Coverage;
use hulldown_scenes::Inquiry;
use hulldown_scenes::Level;
use hulldown_scenes::Outcome;
use hulldown_scenes::ProfileFiles;
use hulldown_scenes::Profiles;
use hulldown_scenes::Scene;
use hulldown_scenes::SceneError;
use hulldown_scenes::Side;
use hulldown_scenes::Simulation;
use hulldown_scenes::Spot;
use hulldown_scenes::TickTimes;
use hulldown_scenes::Verdict;
use hulldown_scenes::WayPast;
use hulldown_scenes::Waypoint;
use hulldown_scenes::profile_schema;
use hulldown_scenes::schema;
use hulldown_scenes::vocabulary;
use hulldown_vehicles::Briefing;
use hulldown_vehicles::Crew;
use hulldown_vehicles::Fleet;
use serde::Deserialize;
use serde::Serialize;
use std::clone::Clone;
use std::cmp::Eq;
use std::cmp::Ord;
use std::cmp::PartialEq;
use std::cmp::PartialOrd;
use std::convert::AsRef;
use std::convert::Into;
use std::default::Default;
use std::fmt::Debug;
use std::fmt::Display;
use std::iter::ExactSizeIterator;
use std::iter::Iterator;
use std::marker::Copy;
use std::marker::Send;
use std::marker::Sync;
use std::ops::Range;
use std::option::Option;
use std::path::Path;
use std::path::PathBuf;
use std::result::Result;
use std::string::String;
use std::sync::Arc;
use std::time::Duration;
use std::vec::Vec;

fn _0(scene: &Scene, options: &AuditOptions) -> Result<Audit, SceneError> { <Audit>::new(scene, options) }
fn _1(it: &mut Audit) -> Result<bool, SceneError> { <Audit>::advance(it) }
fn _2(it: &Audit) -> (f32, &'static str) { <Audit>::progress(it) }
fn _3(it: Audit) -> Result<AuditReport, SceneError> { <Audit>::finish(it) }
fn _4(it: Audit) -> impl Send + Sync + Debug { it }
fn _5(it: AuditOptions) { let _: Option<Arc<str>> = it.agent; }
fn _6(it: AuditOptions) { let _: Option<Vec3> = it.to; }
fn _7(it: AuditOptions) { let _: bool = it.detected; }
fn _8(it: AuditOptions) { let _: Option<f32> = it.resolution; }
fn _9(it: AuditOptions) { let _: Option<f32> = it.speed; }
fn _10(it: AuditOptions) { let _: f32 = it.radius; }
fn _11(it: AuditOptions) { let _: f32 = it.height; }
fn _12() -> AuditOptions { <AuditOptions>::new() }
fn _13(it: AuditOptions, agent: impl Into<Arc<str>>) -> AuditOptions { <AuditOptions>::agent(it, agent) }
fn _14(it: AuditOptions, to: impl Into<Vec3>) -> AuditOptions { <AuditOptions>::to(it, to) }
fn _15(it: AuditOptions, detected: bool) -> AuditOptions { <AuditOptions>::detected(it, detected) }
fn _16(it: AuditOptions, resolution: impl Into<Option<f32>>) -> AuditOptions { <AuditOptions>::resolution(it, resolution) }
fn _17(it: AuditOptions, speed: impl Into<Option<f32>>) -> AuditOptions { <AuditOptions>::speed(it, speed) }
fn _18(it: AuditOptions, radius: f32) -> AuditOptions { <AuditOptions>::radius(it, radius) }
fn _19(it: AuditOptions, height: f32) -> AuditOptions { <AuditOptions>::height(it, height) }
fn _20(it: AuditOptions) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _21<'de>(it: AuditOptions) -> impl Deserialize<'de> where AuditOptions: Default { it }
fn _22(it: AuditReport) { let _: Coverage = it.coverage; }
fn _23(it: AuditReport) { let _: Option<WayPast> = it.way_past; }
fn _24(it: AuditReport) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _25(it: Barrier) { let _: Vec3 = it.position; }
fn _26(it: Barrier) { let _: Vec<String> = it.by; }
fn _27(it: Barrier) { let _: String = it.cause; }
fn _28(it: Barrier) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _29(it: BlindSpot) { let _: Vec3 = it.position; }
fn _30(it: BlindSpot) { let _: f32 = it.area; }
fn _31(it: BlindSpot) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _32() -> &'static [BuiltIn] { <BuiltIn>::all() }
fn _33(name: &str) -> Option<BuiltIn> { <BuiltIn>::named(name) }
fn _34(it: &BuiltIn) -> &'static str { <BuiltIn>::name(it) }
fn _35(it: &BuiltIn) -> &'static str { <BuiltIn>::description(it) }
fn _36(it: &BuiltIn) -> Result<Scene, SceneError> { <BuiltIn>::scene(it) }
fn _37(it: BuiltIn) -> impl Send + Sync + Clone + Copy + Debug + Default { it }
fn _38(scene: &Scene) -> Checker { <Checker>::new(scene) }
fn _39(it: &mut Checker, simulation: &Simulation) { <Checker>::observe(it, simulation) }
fn _40(it: &Checker) -> Vec<Verdict> { <Checker>::verdicts(it) }
fn _41(it: Checker) -> impl Send + Sync + Clone + Debug { it }
fn _42(it: Coverage) { let _: f32 = it.resolution; }
fn _43(it: Coverage) { let _: f64 = it.interval; }
fn _44(it: Coverage) { let _: Vec<Spot> = it.spots; }
fn _45(it: Coverage) { let _: Vec<[f32; 2]> = it.storeys; }
fn _46(it: Coverage) { let _: Vec<BlindSpot> = it.blind_spots; }
fn _47(it: Coverage) { let _: Vec<String> = it.agents; }
fn _48<'it>(it: &'it Coverage, point: Vec3) -> Option<&'it Spot> { <Coverage>::nearest(it, point) }
fn _49(it: &Coverage) -> [f32; 2] { <Coverage>::summary(it) }
fn _50(it: Coverage) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _51(it: hulldown_scenes::Field) -> Field { it }
fn _52(it: Inquiry) { let _: String = it.agent; }
fn _53(it: Inquiry) { let _: String = it.target; }
fn _54(it: Inquiry) { let _: u64 = it.tick; }
fn _55(it: Inquiry) -> impl Send + Sync + Clone + Debug + PartialEq + Eq { it }
fn _56(path: impl AsRef<Path>) -> Result<Level, SceneError> { <Level>::load(path) }
fn _57(bytes: Vec<u8>, path: impl AsRef<Path>) -> Result<Level, SceneError> { <Level>::parse(bytes, path) }
fn _58<'it>(it: &'it Level) -> &'it [Vec3] { <Level>::vertices(it) }
fn _59<'it>(it: &'it Level) -> &'it [[u32; 3]] { <Level>::triangles(it) }
fn _60(it: &Level) -> usize { <Level>::hinted_away(it) }
fn _61<'it>(it: &'it Level) -> impl Iterator<Item = &'it str> { <Level>::node_names(it) }
fn _62<'it>(it: &'it Level) -> &'it Path { <Level>::path(it) }
fn _63(it: Level) -> impl Send + Sync + Clone + Debug { it }
fn _64(field_0: Side) -> Outcome { Outcome::Won(field_0) }
fn _65() -> Outcome { Outcome::Drawn }
fn _66(it: Outcome) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq { it }
fn _67(path: impl Into<PathBuf>, bytes: &[u8]) -> Result<ProfileFiles, SceneError> { <ProfileFiles>::new(path, bytes) }
fn _68(it: &ProfileFiles) -> Option<String> { <ProfileFiles>::missing(it) }
fn _69(it: &mut ProfileFiles, name: &str, bytes: &[u8]) -> Result<(), SceneError> { <ProfileFiles>::add(it, name, bytes) }
fn _70(it: ProfileFiles) -> impl Send + Sync + Clone + Debug { it }
fn _71(path: impl AsRef<Path>, ai: &mut Ai) -> Result<Profiles, SceneError> { <Profiles>::load(path, ai) }
fn _72<M: 'static>(path: impl AsRef<Path>, words: &Vocabulary<M>, ai: &mut Ai) -> Result<Profiles, SceneError> where ComposedBrain<M>: Brain { <Profiles>::load_with::<M>(path, words, ai) }
fn _73(text: &str, path: impl AsRef<Path>, ai: &mut Ai) -> Result<Profiles, SceneError> { <Profiles>::parse(text, path, ai) }
fn _74<M: 'static>(text: &str, path: impl AsRef<Path>, words: &Vocabulary<M>, ai: &mut Ai) -> Result<Profiles, SceneError> where ComposedBrain<M>: Brain { <Profiles>::parse_with::<M>(text, path, words, ai) }
fn _75<M: 'static>(files: &ProfileFiles, words: &Vocabulary<M>, ai: &mut Ai) -> Result<Profiles, SceneError> where ComposedBrain<M>: Brain { <Profiles>::from_files::<M>(files, words, ai) }
fn _76(it: &mut Profiles, ai: &mut Ai) -> Result<Vec<AgentId>, SceneError> { <Profiles>::reload(it, ai) }
fn _77(it: &mut Profiles, text: &str, ai: &mut Ai) -> Result<Vec<AgentId>, SceneError> { <Profiles>::reload_text(it, text, ai) }
fn _78<'it>(it: &'it Profiles) -> impl Iterator<Item = &'it str> { <Profiles>::kinds(it) }
fn _79(it: &Profiles, kind: &str) -> Result<Agent, SceneError> { <Profiles>::agent(it, kind) }
fn _80(it: &Profiles, kind: &str) -> Result<Briefing, SceneError> { <Profiles>::briefing(it, kind) }
fn _81(it: &Profiles, kind: &str) -> Result<Assignment, SceneError> { <Profiles>::assignment(it, kind) }
fn _82<'it>(it: &'it Profiles) -> impl Iterator<Item = &'it Path> { <Profiles>::files(it) }
fn _83(it: Profiles) -> impl Send + Sync + Clone + Debug { it }
fn _84(it: hulldown_scenes::Record) -> Record { it }
fn _85(it: &Scene, key: &str, value: &str) -> Result<Scene, SceneError> { <Scene>::with(it, key, value) }
fn _86(it: &Scene, record: &Record) -> Result<Scene, SceneError> { <Scene>::with_expectation(it, record) }
fn _87(it: &Scene, path: impl AsRef<Path>) -> Result<(), SceneError> { <Scene>::write(it, path) }
fn _88(path: impl AsRef<Path>) -> Result<Scene, SceneError> { <Scene>::load(path) }
fn _89<M: 'static>(path: impl AsRef<Path>, words: &Vocabulary<M>) -> Result<Scene, SceneError> where ComposedBrain<M>: Brain { <Scene>::load_with::<M>(path, words) }
fn _90(it: &Scene) -> Result<Scene, SceneError> { <Scene>::reload(it) }
fn _91(text: &str, path: impl AsRef<Path>) -> Result<Scene, SceneError> { <Scene>::parse(text, path) }
fn _92<M: 'static>(text: &str, path: impl AsRef<Path>, words: &Vocabulary<M>) -> Result<Scene, SceneError> where ComposedBrain<M>: Brain { <Scene>::parse_with::<M>(text, path, words) }
fn _93(bytes: Vec<u8>, path: impl AsRef<Path>) -> Result<Scene, SceneError> { <Scene>::from_bytes(bytes, path) }
fn _94<'it>(it: &'it Scene) -> &'it str { <Scene>::name(it) }
fn _95<'it>(it: &'it Scene) -> &'it str { <Scene>::text(it) }
fn _96<'it>(it: &'it Scene) -> Option<&'it Path> { <Scene>::path(it) }
fn _97<'it>(it: &'it Scene) -> Vec<&'it Path> { <Scene>::files(it) }
fn _98<'it>(it: &'it Scene) -> Vec<&'it Level> { <Scene>::levels(it) }
fn _99(it: &Scene) -> impl Iterator<Item = SceneError> { <Scene>::warnings(it) }
fn _100<'it>(it: &'it Scene) -> impl ExactSizeIterator<Item = &'it str> { <Scene>::agents(it) }
fn _101<'it>(it: &'it Scene, written: &str) -> Result<&'it str, SceneError> { <Scene>::find_agent(it, written) }
fn _102(it: &Scene) -> usize { <Scene>::obstacle_count(it) }
fn _103(it: &Scene) -> usize { <Scene>::command_count(it) }
fn _104(it: &Scene) -> usize { <Scene>::expectation_count(it) }
fn _105(it: &Scene) -> f64 { <Scene>::tick_rate(it) }
fn _106(it: &Scene) -> u64 { <Scene>::seed(it) }
fn _107(it: &Scene) -> Duration { <Scene>::duration(it) }
fn _108(it: &Scene) -> Duration { <Scene>::written_duration(it) }
fn _109(it: &Scene, other: &Scene) -> bool { <Scene>::runs_like(it, other) }
fn _110(it: &Scene) -> u64 { <Scene>::last_tick(it) }
fn _111(it: &Scene, time: Duration) -> u64 { <Scene>::tick_at(it, time) }
fn _112(it: &Scene, tick: u64) -> Duration { <Scene>::time_of(it, tick) }
fn _113(it: &Scene, seed: u64) -> Scene { <Scene>::with_seed(it, seed) }
fn _114(it: &Scene, duration: Duration) -> Result<Scene, SceneError> { <Scene>::with_duration(it, duration) }
fn _115(it: Scene) -> impl Send + Sync + Clone + Debug { it }
fn _116<'it>(it: &'it SceneError) -> &'it Path { <SceneError>::path(it) }
fn _117<'it>(it: &'it SceneError) -> &'it str { <SceneError>::cause(it) }
fn _118(it: &SceneError) -> Option<usize> { <SceneError>::line(it) }
fn _119(it: &SceneError) -> Option<usize> { <SceneError>::column(it) }
fn _120<'it>(it: &'it SceneError) -> Option<(&'it str, Range<usize>)> { <SceneError>::excerpt(it) }
fn _121(it: SceneError) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Display + std::error::Error { it }
fn _122(field_0: u8) -> Side { Side::Team(field_0) }
fn _123(field_0: AgentId) -> Side { Side::Alone(field_0) }
fn _124(it: Side) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord { it }
fn _125(it: &Simulation, capture: &mut FrameCapture) -> Frame { <Simulation>::frame(it, capture) }
fn _126(it: &Simulation, agent: AgentId) -> Option<f32> { <Simulation>::health(it, agent) }
fn _127(it: &Simulation, agent: AgentId) -> Option<Side> { <Simulation>::side(it, agent) }
fn _128(it: &Simulation) -> Option<Outcome> { <Simulation>::outcome(it) }
fn _129<'it>(it: &'it Simulation) -> &'it Crowd { <Simulation>::crowd(it) }
fn _130(it: &Simulation, agent: AgentId) -> bool { <Simulation>::is_person(it, agent) }
fn _131(it: &Simulation) -> Vec<SceneError> { <Simulation>::placement_warnings(it) }
fn _132(it: &Simulation) -> impl Iterator<Item = Record> { <Simulation>::records(it) }
fn _133(it: &Simulation) -> impl Iterator<Item = (AgentId, AgentId)> { <Simulation>::detections(it) }
fn _134(it: &Simulation) -> impl Iterator<Item = Record> { <Simulation>::statuses(it) }
fn _135(it: &Simulation, agent: AgentId) -> Option<Record> { <Simulation>::status(it, agent) }
fn _136(it: &Simulation) -> Result<Vec<u8>, SceneError> { <Simulation>::save(it) }
fn _137(bytes: &[u8], path: impl AsRef<Path>) -> Result<Simulation, SceneError> { <Simulation>::load(bytes, path) }
fn _138<M: 'static>(bytes: &[u8], path: impl AsRef<Path>, words: &Vocabulary<M>) -> Result<Simulation, SceneError> where ComposedBrain<M>: Brain { <Simulation>::load_with::<M>(bytes, path, words) }
fn _139(it: &Simulation, path: impl AsRef<Path>) -> Result<(), SceneError> { <Simulation>::write(it, path) }
fn _140(path: impl AsRef<Path>) -> Result<Simulation, SceneError> { <Simulation>::read(path) }
fn _141(it: &Simulation) -> u64 { <Simulation>::state_hash(it) }
fn _142(it: &mut Simulation) -> u64 { <Simulation>::step(it) }
fn _143(it: &Simulation) -> TickTimes { <Simulation>::stage_times(it) }
fn _144<'it>(it: &'it Simulation) -> &'it Fleet { <Simulation>::fleet(it) }
fn _145(it: &Simulation, agent: AgentId) -> bool { <Simulation>::is_vehicle(it, agent) }
fn _146(it: &mut Simulation, agent: AgentId, orders: Option<Orders>) -> Result<(), hulldown_core::Error> { <Simulation>::drive(it, agent, orders) }
fn _147(scene: &Scene) -> Result<Simulation, SceneError> { <Simulation>::new(scene) }
fn _148<'it>(it: &'it Simulation) -> &'it Scene { <Simulation>::scene(it) }
fn _149<'it>(it: &'it Simulation) -> &'it Ai { <Simulation>::ai(it) }
fn _150<'it>(it: &'it mut Simulation) -> &'it mut Ai { <Simulation>::ai_mut(it) }
fn _151<'it>(it: &'it Simulation) -> &'it PhysicsWorld { <Simulation>::physics(it) }
fn _152(it: &Simulation) -> Option<u64> { <Simulation>::tick(it) }
fn _153(it: &Simulation) -> Duration { <Simulation>::time(it) }
fn _154(it: &Simulation) -> bool { <Simulation>::is_finished(it) }
fn _155(it: &mut Simulation, duration: Duration) -> Result<(), SceneError> { <Simulation>::set_duration(it, duration) }
fn _156(it: &Simulation, name: &str) -> Option<AgentId> { <Simulation>::agent(it, name) }
fn _157<'it>(it: &'it Simulation, agent: AgentId) -> Option<&'it str> { <Simulation>::name(it, agent) }
fn _158(it: &Simulation, name: &str) -> Option<ColliderHandle> { <Simulation>::obstacle(it, name) }
fn _159(it: &mut Simulation, entries: &str) -> Result<(), SceneError> { <Simulation>::add_script(it, entries) }
fn _160(it: Simulation) -> impl Send + Sync + Clone + Debug { it }
fn _161(it: Spot) { let _: Vec3 = it.position; }
fn _162(it: Spot) { let _: usize = it.storey; }
fn _163(it: Spot) { let _: f32 = it.watched; }
fn _164(it: Spot) { let _: Vec<(usize, f32)> = it.by; }
fn _165(it: Spot) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _166(it: TickTimes) { let _: Duration = it.physics; }
fn _167(it: TickTimes) { let _: Duration = it.navigation; }
fn _168(it: TickTimes) { let _: Duration = it.sensors; }
fn _169(it: TickTimes) { let _: Duration = it.handler; }
fn _170(it: TickTimes) { let _: Duration = it.brains; }
fn _171(it: TickTimes) { let _: Duration = it.tick; }
fn _172(it: TickTimes) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq { it }
fn _173<'it>(it: &'it Verdict) -> &'it str { <Verdict>::expectation(it) }
fn _174(it: &Verdict) -> usize { <Verdict>::line(it) }
fn _175<'it>(it: &'it Verdict) -> Option<&'it SceneError> { <Verdict>::failure(it) }
fn _176<'it>(it: &'it Verdict) -> Option<&'it Inquiry> { <Verdict>::inquiry(it) }
fn _177(it: Verdict) -> impl Send + Sync + Clone + Debug { it }
fn _178(it: WayPast) { let _: String = it.agent; }
fn _179(it: WayPast) { let _: Option<Vec<Waypoint>> = it.route; }
fn _180(it: WayPast) { let _: f32 = it.speed; }
fn _181(it: WayPast) { let _: Vec<(f64, String)> = it.doors; }
fn _182(it: WayPast) { let _: Option<Barrier> = it.barrier; }
fn _183(it: WayPast) { let _: (f32, f64) = it.resolution; }
fn _184(it: WayPast) -> impl Send + Sync + Clone + Debug + PartialEq + Display { it }
fn _185(it: Waypoint) { let _: f64 = it.at; }
fn _186(it: Waypoint) { let _: Vec3 = it.position; }
fn _187(it: Waypoint) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _188() -> String { profile_schema() }
fn _189() -> String { schema() }
fn _190() -> Vocabulary<Crew> { vocabulary() }
