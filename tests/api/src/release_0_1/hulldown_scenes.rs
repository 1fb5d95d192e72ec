// Written by `write_release`. Never edit it.
use hulldown::Ai;
use hulldown::Brain;
use hulldown::Frame;
use hulldown::FrameCapture;
use hulldown::Orders;
use hulldown::composed::ComposedBrain;
use hulldown::composed::Vocabulary;
use hulldown::rapier3d::glamx::Vec3;
use hulldown::rapier3d::prelude::ColliderHandle;
use hulldown::rapier3d::prelude::PhysicsWorld;
use hulldown_core::AgentId;
use hulldown_core::Event;
use hulldown_scenes::BuiltIn;
use hulldown_scenes::Checker;
use hulldown_scenes::Field;
use hulldown_scenes::Inquiry;
use hulldown_scenes::Level;
use hulldown_scenes::Outcome;
use hulldown_scenes::Record;
use hulldown_scenes::Scene;
use hulldown_scenes::SceneError;
use hulldown_scenes::Side;
use hulldown_scenes::Simulation;
use hulldown_scenes::TickTimes;
use hulldown_scenes::Verdict;
use hulldown_scenes::schema;
use hulldown_vehicles::Fleet;
use serde::Serialize;
use std::clone::Clone;
use std::cmp::Eq;
use std::cmp::Ord;
use std::cmp::PartialEq;
use std::cmp::PartialOrd;
use std::convert::AsRef;
use std::convert::From;
use std::convert::Into;
use std::default::Default;
use std::fmt::Debug;
use std::fmt::Display;
use std::iter::ExactSizeIterator;
use std::iter::Iterator;
use std::marker::Copy;
use std::marker::Send;
use std::marker::Sync;
use std::ops::Fn;
use std::ops::Range;
use std::option::Option;
use std::path::Path;
use std::result::Result;
use std::string::String;
use std::sync::Arc;
use std::time::Duration;
use std::vec::Vec;

fn _0() -> &'static [BuiltIn] { <BuiltIn>::all() }
fn _1(name: &str) -> Option<BuiltIn> { <BuiltIn>::named(name) }
fn _2(it: &BuiltIn) -> &'static str { <BuiltIn>::name(it) }
fn _3(it: &BuiltIn) -> &'static str { <BuiltIn>::description(it) }
fn _4(it: &BuiltIn) -> Result<Scene, SceneError> { <BuiltIn>::scene(it) }
fn _5(it: BuiltIn) -> impl Send + Sync + Clone + Copy + Debug + Default { it }
fn _6(scene: &Scene) -> Checker { <Checker>::new(scene) }
fn _7(it: &mut Checker, simulation: &Simulation) { <Checker>::observe(it, simulation) }
fn _8(it: &Checker) -> Vec<Verdict> { <Checker>::verdicts(it) }
fn _9(it: Checker) -> impl Send + Sync + Clone + Debug { it }
fn _10() -> Field { Field::Null }
fn _11(field_0: bool) -> Field { Field::Bool(field_0) }
fn _12(field_0: u64) -> Field { Field::Count(field_0) }
fn _13(field_0: f64) -> Field { Field::Number(field_0) }
fn _14(field_0: Arc<str>) -> Field { Field::Text(field_0) }
fn _15(field_0: Vec<Field>) -> Field { Field::List(field_0) }
fn _16(field_0: Vec<(Arc<str>, Field)>) -> Field { Field::Table(field_0) }
fn _17<'it>(it: &'it Field) -> Option<&'it str> { <Field>::as_str(it) }
fn _18(it: &Field) -> Option<f64> { <Field>::as_f64(it) }
fn _19(it: Field) -> impl Send + Sync + Clone + Debug + PartialEq + From<f32> + From<Vec3> + From<&'static str> + Display + Serialize { it }
fn _20<T: Into<Field>>(it: Field) -> impl From<Option<T>> { it }
fn _21(it: Inquiry) { let _: String = it.agent; }
fn _22(it: Inquiry) { let _: String = it.target; }
fn _23(it: Inquiry) { let _: u64 = it.tick; }
fn _24(it: Inquiry) -> impl Send + Sync + Clone + Debug + PartialEq + Eq { it }
fn _25(path: impl AsRef<Path>) -> Result<Level, SceneError> { <Level>::load(path) }
fn _26(bytes: Vec<u8>, path: impl AsRef<Path>) -> Result<Level, SceneError> { <Level>::parse(bytes, path) }
fn _27<'it>(it: &'it Level) -> &'it [Vec3] { <Level>::vertices(it) }
fn _28<'it>(it: &'it Level) -> &'it [[u32; 3]] { <Level>::triangles(it) }
fn _29<'it>(it: &'it Level) -> &'it Path { <Level>::path(it) }
fn _30(it: Level) -> impl Send + Sync + Clone + Debug { it }
fn _31(field_0: Side) -> Outcome { Outcome::Won(field_0) }
fn _32() -> Outcome { Outcome::Drawn }
fn _33(it: Outcome) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq { it }
fn _34(event: &Event, tick: u64, seconds: f64, name: &(dyn Fn(AgentId) -> String)) -> Record { <Record>::new(event, tick, seconds, name) }
fn _35(it: &Record) -> u64 { <Record>::tick(it) }
fn _36(it: &Record) -> f64 { <Record>::seconds(it) }
fn _37(it: &Record) -> &'static str { <Record>::event(it) }
fn _38<'it>(it: &'it Record) -> impl Iterator<Item = (&'static str, &'it Field)> { <Record>::fields(it) }
fn _39<'it>(it: &'it Record, field: &str) -> Option<&'it Field> { <Record>::get(it, field) }
fn _40(it: &Record) -> String { <Record>::expectation(it) }
fn _41<'it>(it: &'it Record, field: &str) -> Option<&'it str> { <Record>::text(it, field) }
fn _42(it: Record) -> impl Send + Sync + Display + Clone + Debug + PartialEq + Serialize { it }
fn _43(path: impl AsRef<Path>) -> Result<Scene, SceneError> { <Scene>::load(path) }
fn _44<M: 'static>(path: impl AsRef<Path>, words: &Vocabulary<M>) -> Result<Scene, SceneError> where ComposedBrain<M>: Brain { <Scene>::load_with::<M>(path, words) }
fn _45(it: &Scene) -> Result<Scene, SceneError> { <Scene>::reload(it) }
fn _46(text: &str, path: impl AsRef<Path>) -> Result<Scene, SceneError> { <Scene>::parse(text, path) }
fn _47<M: 'static>(text: &str, path: impl AsRef<Path>, words: &Vocabulary<M>) -> Result<Scene, SceneError> where ComposedBrain<M>: Brain { <Scene>::parse_with::<M>(text, path, words) }
fn _48(bytes: Vec<u8>, path: impl AsRef<Path>) -> Result<Scene, SceneError> { <Scene>::from_bytes(bytes, path) }
fn _49<'it>(it: &'it Scene) -> &'it str { <Scene>::name(it) }
fn _50<'it>(it: &'it Scene) -> &'it str { <Scene>::text(it) }
fn _51<'it>(it: &'it Scene) -> Option<&'it Path> { <Scene>::path(it) }
fn _52<'it>(it: &'it Scene) -> Vec<&'it Path> { <Scene>::files(it) }
fn _53<'it>(it: &'it Scene) -> Vec<&'it Level> { <Scene>::levels(it) }
fn _54(it: &Scene) -> impl Iterator<Item = SceneError> { <Scene>::warnings(it) }
fn _55<'it>(it: &'it Scene) -> impl ExactSizeIterator<Item = &'it str> { <Scene>::agents(it) }
fn _56<'it>(it: &'it Scene, written: &str) -> Result<&'it str, SceneError> { <Scene>::find_agent(it, written) }
fn _57(it: &Scene) -> usize { <Scene>::obstacle_count(it) }
fn _58(it: &Scene) -> usize { <Scene>::command_count(it) }
fn _59(it: &Scene) -> usize { <Scene>::expectation_count(it) }
fn _60(it: &Scene) -> f64 { <Scene>::tick_rate(it) }
fn _61(it: &Scene) -> u64 { <Scene>::seed(it) }
fn _62(it: &Scene) -> Duration { <Scene>::duration(it) }
fn _63(it: &Scene) -> Duration { <Scene>::written_duration(it) }
fn _64(it: &Scene, other: &Scene) -> bool { <Scene>::runs_like(it, other) }
fn _65(it: &Scene) -> u64 { <Scene>::last_tick(it) }
fn _66(it: &Scene, time: Duration) -> u64 { <Scene>::tick_at(it, time) }
fn _67(it: &Scene, tick: u64) -> Duration { <Scene>::time_of(it, tick) }
fn _68(it: &Scene, seed: u64) -> Scene { <Scene>::with_seed(it, seed) }
fn _69(it: &Scene, duration: Duration) -> Result<Scene, SceneError> { <Scene>::with_duration(it, duration) }
fn _70(it: &Scene, key: &str, value: &str) -> Result<Scene, SceneError> { <Scene>::with(it, key, value) }
fn _71(it: &Scene, record: &Record) -> Result<Scene, SceneError> { <Scene>::with_expectation(it, record) }
fn _72(it: &Scene, path: impl AsRef<Path>) -> Result<(), SceneError> { <Scene>::write(it, path) }
fn _73(it: Scene) -> impl Send + Sync + Clone + Debug { it }
fn _74<'it>(it: &'it SceneError) -> &'it Path { <SceneError>::path(it) }
fn _75<'it>(it: &'it SceneError) -> &'it str { <SceneError>::cause(it) }
fn _76(it: &SceneError) -> Option<usize> { <SceneError>::line(it) }
fn _77(it: &SceneError) -> Option<usize> { <SceneError>::column(it) }
fn _78<'it>(it: &'it SceneError) -> Option<(&'it str, Range<usize>)> { <SceneError>::excerpt(it) }
fn _79(it: SceneError) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Display + std::error::Error { it }
fn _80(field_0: u8) -> Side { Side::Team(field_0) }
fn _81(field_0: AgentId) -> Side { Side::Alone(field_0) }
fn _82(it: Side) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord { it }
fn _83(it: &Simulation, capture: &mut FrameCapture) -> Frame { <Simulation>::frame(it, capture) }
fn _84(it: &Simulation, agent: AgentId) -> Option<f32> { <Simulation>::health(it, agent) }
fn _85(it: &Simulation, agent: AgentId) -> Option<Side> { <Simulation>::side(it, agent) }
fn _86(it: &Simulation) -> Option<Outcome> { <Simulation>::outcome(it) }
fn _87(it: &Simulation) -> impl Iterator<Item = Record> { <Simulation>::records(it) }
fn _88(it: &Simulation) -> impl Iterator<Item = Record> { <Simulation>::statuses(it) }
fn _89(it: &Simulation, agent: AgentId) -> Option<Record> { <Simulation>::status(it, agent) }
fn _90(it: &Simulation) -> Result<Vec<u8>, SceneError> { <Simulation>::save(it) }
fn _91(bytes: &[u8], path: impl AsRef<Path>) -> Result<Simulation, SceneError> { <Simulation>::load(bytes, path) }
fn _92<M: 'static>(bytes: &[u8], path: impl AsRef<Path>, words: &Vocabulary<M>) -> Result<Simulation, SceneError> where ComposedBrain<M>: Brain { <Simulation>::load_with::<M>(bytes, path, words) }
fn _93(it: &Simulation, path: impl AsRef<Path>) -> Result<(), SceneError> { <Simulation>::write(it, path) }
fn _94(path: impl AsRef<Path>) -> Result<Simulation, SceneError> { <Simulation>::read(path) }
fn _95(it: &Simulation) -> u64 { <Simulation>::state_hash(it) }
fn _96(it: &mut Simulation) -> u64 { <Simulation>::step(it) }
fn _97(it: &Simulation) -> TickTimes { <Simulation>::stage_times(it) }
fn _98<'it>(it: &'it Simulation) -> &'it Fleet { <Simulation>::fleet(it) }
fn _99(it: &Simulation, agent: AgentId) -> bool { <Simulation>::is_vehicle(it, agent) }
fn _100(it: &mut Simulation, agent: AgentId, orders: Option<Orders>) -> Result<(), hulldown_core::Error> { <Simulation>::drive(it, agent, orders) }
fn _101(scene: &Scene) -> Result<Simulation, SceneError> { <Simulation>::new(scene) }
fn _102<'it>(it: &'it Simulation) -> &'it Scene { <Simulation>::scene(it) }
fn _103<'it>(it: &'it Simulation) -> &'it Ai { <Simulation>::ai(it) }
fn _104<'it>(it: &'it mut Simulation) -> &'it mut Ai { <Simulation>::ai_mut(it) }
fn _105<'it>(it: &'it Simulation) -> &'it PhysicsWorld { <Simulation>::physics(it) }
fn _106(it: &Simulation) -> Option<u64> { <Simulation>::tick(it) }
fn _107(it: &Simulation) -> Duration { <Simulation>::time(it) }
fn _108(it: &Simulation) -> bool { <Simulation>::is_finished(it) }
fn _109(it: &mut Simulation, duration: Duration) -> Result<(), SceneError> { <Simulation>::set_duration(it, duration) }
fn _110(it: &Simulation, name: &str) -> Option<AgentId> { <Simulation>::agent(it, name) }
fn _111<'it>(it: &'it Simulation, agent: AgentId) -> Option<&'it str> { <Simulation>::name(it, agent) }
fn _112(it: &Simulation, name: &str) -> Option<ColliderHandle> { <Simulation>::obstacle(it, name) }
fn _113(it: &mut Simulation, entries: &str) -> Result<(), SceneError> { <Simulation>::add_script(it, entries) }
fn _114(it: Simulation) -> impl Send + Sync + Clone + Debug { it }
fn _115(it: TickTimes) { let _: Duration = it.physics; }
fn _116(it: TickTimes) { let _: Duration = it.sensors; }
fn _117(it: TickTimes) { let _: Duration = it.handler; }
fn _118(it: TickTimes) { let _: Duration = it.brains; }
fn _119(it: TickTimes) { let _: Duration = it.tick; }
fn _120(it: TickTimes) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq { it }
fn _121<'it>(it: &'it Verdict) -> &'it str { <Verdict>::expectation(it) }
fn _122(it: &Verdict) -> usize { <Verdict>::line(it) }
fn _123<'it>(it: &'it Verdict) -> Option<&'it SceneError> { <Verdict>::failure(it) }
fn _124<'it>(it: &'it Verdict) -> Option<&'it Inquiry> { <Verdict>::inquiry(it) }
fn _125(it: Verdict) -> impl Send + Sync + Clone + Debug { it }
fn _126() -> String { schema() }
