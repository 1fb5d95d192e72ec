// Written by `write_release`. Never edit it.
use hulldown::rapier3d::glamx::Vec3;
use hulldown::rapier3d::prelude::Aabb;
use hulldown::rapier3d::prelude::ColliderHandle;
use hulldown::rapier3d::prelude::ColliderSet;
use hulldown::rapier3d::prelude::Pose;
use hulldown::rapier3d::prelude::RigidBodySet;
use hulldown_ai::Agent;
use hulldown_ai::AgentNames;
use hulldown_ai::Ai;
use hulldown_ai::Form;
use hulldown_ai::Layer;
use hulldown_ai::Mark;
use hulldown_ai::Place;
use hulldown_ai::Score;
use hulldown_ai::Tint;
use hulldown_core::AgentId;
use hulldown_core::Chart;
use hulldown_core::Event;
use hulldown_core::Life;
use hulldown_core::Profile;
use hulldown_handler::Decision;
use hulldown_handler::Handling;
use hulldown_handler::Meter;
use hulldown_handler::Role;
use hulldown_handler::Selector;
use hulldown_handler::StareReading;
use hulldown_handler::Target;
use hulldown_handler::TargetVerdict;
use hulldown_handler::TrackSource;
use hulldown_inspect::Blocker;
use hulldown_inspect::Change;
use hulldown_inspect::Explainer;
use hulldown_inspect::Explanation;
use hulldown_inspect::Field;
use hulldown_inspect::Flip;
use hulldown_inspect::Record;
use hulldown_inspect::Stimulus;
use hulldown_inspect::Why;
use hulldown_inspect::WhyRay;
use hulldown_inspect::frame::AgentFrame;
use hulldown_inspect::frame::ClueFrame;
use hulldown_inspect::frame::Entered;
use hulldown_inspect::frame::Frame;
use hulldown_inspect::frame::FrameCapture;
use hulldown_inspect::frame::Lamp;
use hulldown_inspect::frame::Lighting;
use hulldown_inspect::frame::Listener;
use hulldown_inspect::frame::Part;
use hulldown_inspect::frame::Piece;
use hulldown_inspect::frame::Remark;
use hulldown_inspect::frame::Ripple;
use hulldown_inspect::frame::Scenery;
use hulldown_inspect::frame::Sensed;
use hulldown_inspect::frame::Setup;
use hulldown_inspect::frame::SoundFrame;
use hulldown_inspect::frame::Standing;
use hulldown_inspect::frame::Summarizer;
use hulldown_inspect::frame::Summary;
use hulldown_inspect::frame::ThreatBar;
use hulldown_inspect::frame::TrackFrame;
use hulldown_inspect::frame::TriangleGroup;
use hulldown_inspect::overlay::Colour;
use hulldown_inspect::overlay::Drawing;
use hulldown_inspect::overlay::Fill;
use hulldown_inspect::overlay::Gauge;
use hulldown_inspect::overlay::Line;
use hulldown_inspect::overlay::Overlay;
use hulldown_inspect::overlay::Overlays;
use hulldown_inspect::overlay::Palette;
use hulldown_inspect::overlay::Tag;
use hulldown_inspect::overlay::Tinted;
use hulldown_inspect::record::RecentFrames;
use hulldown_inspect::record::RecordError;
use hulldown_inspect::record::RecordErrorKind;
use hulldown_inspect::record::Recorder;
use hulldown_inspect::record::Recording;
use hulldown_inspect::record::Refresh;
use hulldown_sensors::Clarity;
use hulldown_sensors::Clue;
use hulldown_sensors::ClueId;
use hulldown_sensors::Hearing;
use hulldown_sensors::Light;
use hulldown_sensors::LightId;
use hulldown_sensors::Notice;
use hulldown_sensors::Obstacle;
use hulldown_sensors::Sight;
use hulldown_sensors::Sound;
use hulldown_sensors::Verdict;
use serde::Deserialize;
use serde::Serialize;
use std::borrow::Cow;
use std::boxed::Box;
use std::clone::Clone;
use std::cmp::Eq;
use std::cmp::PartialEq;
use std::convert::AsRef;
use std::convert::From;
use std::convert::Into;
use std::default::Default;
use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::iter::Iterator;
use std::marker::Copy;
use std::marker::Send;
use std::marker::Sync;
use std::ops::Drop;
use std::ops::Fn;
use std::ops::Range;
use std::option::Option;
use std::path::Path;
use std::result::Result;
use std::string::String;
use std::sync::Arc;
use std::time::Duration;
use std::vec::Vec;

fn _0(field_0: (u32, u32)) -> Blocker { Blocker::Piece(field_0) }
fn _1(field_0: AgentId) -> Blocker { Blocker::Agent(field_0) }
fn _2(it: Blocker) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq { it }
fn _3(it: Change) { if let Change::Move { agent, by, .. } = it { let _: AgentId = agent; let _: Vec3 = by; } }
fn _4(it: Change) { if let Change::Turn { agent, degrees, .. } = it { let _: AgentId = agent; let _: f32 = degrees; } }
fn _5(it: Change) { if let Change::Setting { agent, key, value, .. } = it { let _: AgentId = agent; let _: &'static str = key; let _: f32 = value; } }
fn _6(it: Change) { if let Change::Light { light, intensity, .. } = it { let _: LightId = light; let _: f32 = intensity; } }
fn _7(field_0: f32) -> Change { Change::Ambient(field_0) }
fn _8(it: Change) { if let Change::Density { piece, density, .. } = it { let _: (u32, u32) = piece; let _: f32 = density; } }
fn _9(field_0: (u32, u32)) -> Change { Change::Remove(field_0) }
fn _10(field_0: f32) -> Change { Change::Loudness(field_0) }
fn _11(it: Change) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _12(it: &mut Explainer, frame: &Frame, agent: AgentId, stimulus: Stimulus) -> Vec<Flip> { <Explainer>::flips(it, frame, agent, stimulus) }
fn _13(it: &mut Explainer, frame: &Frame, agent: AgentId, clue: ClueId) -> Option<Explanation> { <Explainer>::why_clue(it, frame, agent, clue) }
fn _14() -> Explainer { <Explainer>::new() }
fn _15(it: &mut Explainer, frame: &Frame, agent: AgentId, index: usize) -> Option<Explanation> { <Explainer>::why_sound(it, frame, agent, index) }
fn _16(it: &mut Explainer, frame: &Frame, agent: AgentId, other: AgentId) -> Option<Why> { <Explainer>::why(it, frame, agent, other) }
fn _17(it: &mut Explainer, frame: &Frame, agent: AgentId, others: &[AgentId]) -> Vec<Why> { <Explainer>::why_each(it, frame, agent, others) }
fn _18(it: Explainer) -> impl Send + Sync + Clone + Debug + Default { it }
fn _19(it: Explanation) { let _: bool = it.is_perceived; }
fn _20(it: Explanation) { let _: &'static str = it.verdict; }
fn _21(it: Explanation) { let _: String = it.headline; }
fn _22(it: Explanation) { let _: Vec<String> = it.reasons; }
fn _23(it: Explanation) -> impl Send + Sync + Clone + Debug + PartialEq + Display { it }
fn _24() -> Field { Field::Null }
fn _25(field_0: bool) -> Field { Field::Bool(field_0) }
fn _26(field_0: u64) -> Field { Field::Count(field_0) }
fn _27(field_0: f64) -> Field { Field::Number(field_0) }
fn _28(field_0: Arc<str>) -> Field { Field::Text(field_0) }
fn _29(field_0: Vec<Field>) -> Field { Field::List(field_0) }
fn _30(field_0: Vec<(Arc<str>, Field)>) -> Field { Field::Table(field_0) }
fn _31<'it>(it: &'it Field) -> Option<&'it str> { <Field>::as_str(it) }
fn _32(it: &Field) -> Option<f64> { <Field>::as_f64(it) }
fn _33(it: Field) -> impl Send + Sync + Clone + Debug + PartialEq + From<f32> + From<Vec3> + From<&'static str> + Display + Serialize { it }
fn _34<T: Into<Field>>(it: Field) -> impl From<Option<T>> { it }
fn _35(it: Flip) { let _: Change = it.change; }
fn _36(it: Flip) { let _: String = it.words; }
fn _37(flips: &[Flip]) -> Option<String> { <Flip>::sentence(flips) }
fn _38(it: Flip) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _39(event: &Event, tick: u64, seconds: f64, name: &(dyn Fn(AgentId) -> String)) -> Record { <Record>::new(event, tick, seconds, name) }
fn _40(it: &Record) -> u64 { <Record>::tick(it) }
fn _41(it: &Record) -> f64 { <Record>::seconds(it) }
fn _42(it: &Record) -> &'static str { <Record>::event(it) }
fn _43<'it>(it: &'it Record) -> impl Iterator<Item = (&'static str, &'it Field)> { <Record>::fields(it) }
fn _44<'it>(it: &'it Record, field: &str) -> Option<&'it Field> { <Record>::get(it, field) }
fn _45(it: &Record) -> String { <Record>::expectation(it) }
fn _46<'it>(it: &'it Record, field: &str) -> Option<&'it str> { <Record>::text(it, field) }
fn _47(it: Record) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize + Display { it }
fn _48(field_0: AgentId) -> Stimulus { Stimulus::Agent(field_0) }
fn _49(field_0: ClueId) -> Stimulus { Stimulus::Clue(field_0) }
fn _50(field_0: usize) -> Stimulus { Stimulus::Sound(field_0) }
fn _51(it: Stimulus) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq { it }
fn _52(it: Why) { let _: AgentId = it.agent; }
fn _53(it: Why) { let _: AgentId = it.other; }
fn _54(it: Why) { let _: Verdict = it.verdict; }
fn _55(it: Why) { let _: TargetVerdict = it.targeting; }
fn _56(it: Why) { let _: f32 = it.distance; }
fn _57(it: Why) { let _: f32 = it.angle_degrees; }
fn _58(it: Why) { let _: f32 = it.exposure; }
fn _59(it: Why) { let _: f32 = it.clarity; }
fn _60(it: Why) { let _: Vec<(String, f32)> = it.terms; }
fn _61(it: Why) { let _: Option<String> = it.blocked_by; }
fn _62(it: Why) { let _: Option<String> = it.blocked_by_node; }
fn _63(it: Why) { let _: Vec3 = it.eye; }
fn _64(it: Why) { let _: Vec<WhyRay> = it.rays; }
fn _65(it: Why) { let _: String = it.brief; }
fn _66(it: Why) { let _: String = it.headline; }
fn _67(it: Why) { let _: Vec<String> = it.reasons; }
fn _68(it: Why) { let _: Vec<String> = it.thinking; }
fn _69(frame: &Frame, agent: AgentId, other: AgentId) -> Option<Why> { <Why>::new(frame, agent, other) }
fn _70(it: &Why, blocker: Blocker) -> bool { <Why>::is_blocked_by(it, blocker) }
fn _71(it: Why) -> impl Send + Sync + Clone + Debug + PartialEq + Display { it }
fn _72(it: WhyRay) { let _: Vec3 = it.point; }
fn _73(it: WhyRay) { let _: bool = it.shows; }
fn _74(it: WhyRay) { let _: Option<(Vec3, Blocker)> = it.stop; }
fn _75(it: WhyRay) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _76(it: AgentFrame) { let _: AgentId = it.id; }
fn _77(it: AgentFrame) { let _: Arc<Setup> = it.setup; }
fn _78(it: AgentFrame) { let _: Pose = it.pose; }
fn _79(it: AgentFrame) { let _: Vec3 = it.centre; }
fn _80(it: AgentFrame) { let _: Vec3 = it.velocity; }
fn _81(it: AgentFrame) { let _: Vec3 = it.aim; }
fn _82(it: AgentFrame) { let _: Option<Pose> = it.eye; }
fn _83(it: AgentFrame) { let _: Vec<Pose> = it.bodies; }
fn _84(it: AgentFrame) { let _: u16 = it.eye_body; }
fn _85(it: AgentFrame) { let _: Vec<Part> = it.parts; }
fn _86(it: AgentFrame) { let _: Vec<(Arc<str>, f32)> = it.values; }
fn _87(it: AgentFrame) { let _: Option<Box<Target>> = it.target; }
fn _88(it: AgentFrame) { let _: Vec<Sensed> = it.sensed; }
fn _89(it: AgentFrame) { let _: Option<Arc<str>> = it.state; }
fn _90(it: AgentFrame) { let _: Option<Box<Entered>> = it.entered; }
fn _91(it: AgentFrame) { let _: Option<Arc<Decision>> = it.decision; }
fn _92(it: AgentFrame) { let _: Option<Box<Role>> = it.role; }
fn _93(it: AgentFrame) { let _: Vec<Meter> = it.meters; }
fn _94(it: AgentFrame) { let _: Option<Vec3> = it.investigate; }
fn _95(it: AgentFrame) { let _: Option<Box<StareReading>> = it.stare; }
fn _96(it: AgentFrame) { let _: Vec<ThreatBar> = it.threat; }
fn _97(it: AgentFrame) { let _: Option<AgentId> = it.marked; }
fn _98(it: AgentFrame) { let _: Option<AgentId> = it.exception; }
fn _99(it: AgentFrame) { let _: bool = it.registered; }
fn _100(it: AgentFrame) { let _: bool = it.stood_down; }
fn _101(it: AgentFrame) { let _: Option<Vec<AgentId>> = it.passing; }
fn _102(it: AgentFrame) { let _: Option<f32> = it.light; }
fn _103(it: AgentFrame) { let _: bool = it.is_light_set; }
fn _104(it: AgentFrame) { let _: Option<Vec<(AgentId, f32)>> = it.scales; }
fn _105(it: AgentFrame) { let _: Vec<TrackFrame> = it.tracks; }
fn _106(it: AgentFrame) { let _: Vec<AgentId> = it.noticed_by; }
fn _107<'it>(it: &'it AgentFrame) -> Cow<'it, str> { <AgentFrame>::name(it) }
fn _108(it: &AgentFrame) -> bool { <AgentFrame>::is_living(it) }
fn _109<'it>(it: &'it AgentFrame, other: AgentId) -> Option<&'it Sensed> { <AgentFrame>::senses(it, other) }
fn _110(it: &AgentFrame, part: &Part) -> Pose { <AgentFrame>::pose_of(it, part) }
fn _111(it: &AgentFrame) -> Aabb { <AgentFrame>::bounds(it) }
fn _112(it: &AgentFrame) -> f32 { <AgentFrame>::radius(it) }
fn _113(it: &AgentFrame) -> Option<String> { <AgentFrame>::state_words(it) }
fn _114(it: AgentFrame) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _115<'de>(it: AgentFrame) -> impl Deserialize<'de> { it }
use hulldown_inspect::frame::AgentNames as _;
fn _117(it: ClueFrame) { let _: ClueId = it.id; }
fn _118(it: ClueFrame) { let _: Clue = it.settings; }
fn _119(it: ClueFrame) { let _: Vec<AgentId> = it.noticed_by; }
fn _120<'it>(it: &'it ClueFrame) -> &'it str { <ClueFrame>::label(it) }
fn _121(it: ClueFrame) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _122<'de>(it: ClueFrame) -> impl Deserialize<'de> { it }
fn _123(it: Entered) { let _: Arc<str> = it.from; }
fn _124(it: Entered) { let _: Arc<str> = it.guard; }
fn _125(it: Entered) { let _: Duration = it.time; }
fn _126(it: Entered) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _127<'de>(it: Entered) -> impl Deserialize<'de> { it }
fn _128(it: hulldown_inspect::frame::Form) -> Form { it }
fn _129(it: Frame) { let _: u64 = it.tick; }
fn _130(it: Frame) { let _: Duration = it.time; }
fn _131(it: Frame) { let _: Arc<Scenery> = it.scenery; }
fn _132(it: Frame) { let _: Vec<Piece> = it.movers; }
fn _133(it: Frame) { let _: Vec<AgentFrame> = it.agents; }
fn _134(it: Frame) { let _: Vec<Event> = it.events; }
fn _135(it: Frame) { let _: Vec<Remark> = it.remarks; }
fn _136(it: Frame) { let _: Vec<Ripple> = it.noises; }
fn _137(it: Frame) { let _: Vec<Layer> = it.layers; }
fn _138(it: Frame) { let _: Vec<(String, Duration)> = it.stage_times; }
fn _139(it: Frame) { let _: u64 = it.rays; }
fn _140(it: Frame) { let _: Vec<SoundFrame> = it.sounds; }
fn _141(it: Frame) { let _: Arc<Lighting> = it.lighting; }
fn _142(it: Frame) { let _: Vec<ClueFrame> = it.clues; }
fn _143(it: &Frame, previous: Option<&Frame>) -> usize { <Frame>::memory(it, previous) }
fn _144<'it>(it: &'it Frame, id: AgentId) -> Option<&'it AgentFrame> { <Frame>::agent(it, id) }
fn _145<'it>(it: &'it Frame, name: &str) -> Option<&'it AgentFrame> { <Frame>::agent_named(it, name) }
fn _146(it: &Frame, id: AgentId) -> String { <Frame>::name(it, id) }
fn _147(it: &Frame, sensed: &Sensed) -> f32 { <Frame>::clarity(it, sensed) }
fn _148(it: &Frame, lamp: &Lamp) -> Option<(Vec3, Vec3)> { <Frame>::lamp_place(it, lamp) }
fn _149<'it>(it: &'it Frame) -> impl Iterator<Item = &'it Piece> { <Frame>::pieces(it) }
fn _150<'it>(it: &'it Frame, agent: AgentId) -> impl Iterator<Item = &'it Layer> { <Frame>::layers_about(it, agent) }
fn _151(it: &mut Frame, layer: Layer) { <Frame>::add_layer(it, layer) }
fn _152(it: Frame) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize + AgentNames { it }
fn _153<'de>(it: Frame) -> impl Deserialize<'de> where Frame: Default { it }
fn _154() -> FrameCapture { <FrameCapture>::new() }
fn _155(it: &mut FrameCapture, collider: ColliderHandle, groups: Arc<[TriangleGroup]>) { <FrameCapture>::set_groups(it, collider, groups) }
fn _156(it: &mut FrameCapture, ai: &Ai, bodies: &RigidBodySet, colliders: &ColliderSet) -> Frame { <FrameCapture>::capture(it, ai, bodies, colliders) }
fn _157(it: FrameCapture) -> impl Send + Sync + Clone + Debug + Default { it }
fn _158(it: Lamp) { let _: LightId = it.id; }
fn _159(it: Lamp) { let _: Light = it.settings; }
fn _160<'it>(it: &'it Lamp) -> &'it str { <Lamp>::label(it) }
fn _161(it: Lamp) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _162<'de>(it: Lamp) -> impl Deserialize<'de> { it }
fn _163(it: hulldown_inspect::frame::Layer) -> Layer { it }
fn _164(it: Lighting) { let _: f32 = it.ambient; }
fn _165(it: Lighting) { let _: Vec<Lamp> = it.lamps; }
fn _166(it: Lighting) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize + Default { it }
fn _167<'de>(it: Lighting) -> impl Deserialize<'de> where Lighting: Default { it }
fn _168(it: Listener) { let _: AgentId = it.agent; }
fn _169(it: Listener) { let _: f32 = it.strength; }
fn _170(it: Listener) { let _: Vec3 = it.ear; }
fn _171(it: Listener) { let _: Vec<Vec3> = it.corners; }
fn _172(it: Listener) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _173<'de>(it: Listener) -> impl Deserialize<'de> { it }
fn _174(it: hulldown_inspect::frame::Mark) -> Mark { it }
fn _175(it: Part) { let _: Form = it.form; }
fn _176(it: Part) { let _: u16 = it.body; }
fn _177(it: Part) { let _: Pose = it.offset; }
fn _178(it: Part) { let _: bool = it.solid; }
fn _179(it: Part) { let _: bool = it.blocks_sight; }
fn _180(it: Part) { let _: Option<Box<Obstacle>> = it.material; }
fn _181(it: Part) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _182<'de>(it: Part) -> impl Deserialize<'de> { it }
fn _183(it: Piece) { let _: (u32, u32) = it.id; }
fn _184(it: Piece) { let _: Form = it.form; }
fn _185(it: Piece) { let _: Pose = it.pose; }
fn _186(it: Piece) { let _: Option<Arc<str>> = it.name; }
fn _187(it: Piece) { let _: bool = it.solid; }
fn _188(it: Piece) { let _: bool = it.blocks_sight; }
fn _189(it: Piece) { let _: Option<f32> = it.density; }
fn _190(it: Piece) { let _: Vec<Arc<str>> = it.tags; }
fn _191(it: Piece) { let _: Option<f32> = it.muffle; }
fn _192(it: Piece) { let _: bool = it.ignored; }
fn _193(it: Piece) { let _: Option<Arc<[TriangleGroup]>> = it.groups; }
fn _194(it: &Piece, point: Vec3) -> Option<u32> { <Piece>::triangle_at(it, point) }
fn _195<'it>(it: &'it Piece, point: Vec3) -> Option<(&'it str, Range<u32>)> { <Piece>::group_at(it, point) }
fn _196(it: &Piece) -> String { <Piece>::label(it) }
fn _197(it: Piece) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _198<'de>(it: Piece) -> impl Deserialize<'de> { it }
fn _199(it: hulldown_inspect::frame::Place) -> Place { it }
fn _200(it: Remark) { let _: usize = it.event; }
fn _201(it: Remark) { let _: String = it.brief; }
fn _202(it: Remark) { let _: Option<String> = it.full; }
fn _203(it: Remark) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _204<'de>(it: Remark) -> impl Deserialize<'de> { it }
fn _205(it: Ripple) { let _: AgentId = it.maker; }
fn _206(it: Ripple) { let _: Duration = it.time; }
fn _207(it: Ripple) { let _: Vec3 = it.position; }
fn _208(it: Ripple) { let _: f32 = it.reach; }
fn _209(it: Ripple) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _210<'de>(it: Ripple) -> impl Deserialize<'de> { it }
fn _211(it: Scenery) { let _: Vec<Piece> = it.pieces; }
fn _212(it: Scenery) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize { it }
fn _213<'de>(it: Scenery) -> impl Deserialize<'de> where Scenery: Default { it }
fn _214(it: hulldown_inspect::frame::Score) -> Score { it }
fn _215(it: Sensed) { let _: AgentId = it.agent; }
fn _216(it: Sensed) { let _: f32 = it.distance; }
fn _217(it: Sensed) { let _: f32 = it.exposure; }
fn _218(it: Sensed) { let _: f32 = it.conditions; }
fn _219(it: Sensed) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _220<'de>(it: Sensed) -> impl Deserialize<'de> { it }
fn _221(it: Setup) { let _: Profile = it.profile; }
fn _222(it: Setup) { let _: bool = it.has_custom_filter; }
fn _223(it: Setup) { let _: Option<Sight> = it.sight; }
fn _224(it: Setup) { let _: Option<Hearing> = it.hearing; }
fn _225(it: Setup) { let _: Option<Vec<Vec3>> = it.sight_points; }
fn _226(it: Setup) { let _: Handling = it.handling; }
fn _227(it: Setup) { let _: Selector = it.selector; }
fn _228(it: Setup) { let _: Option<Arc<str>> = it.brain; }
fn _229(it: Setup) { let _: Option<Arc<Chart>> = it.chart; }
fn _230(it: Setup) { let _: Clarity = it.clarity; }
fn _231(it: Setup) { let _: Option<Notice> = it.notice; }
fn _232(it: Setup) { let _: bool = it.blocks_sight; }
fn _233(it: &Setup) -> Agent { <Setup>::agent(it) }
fn _234(it: &Setup) -> Option<f32> { <Setup>::fire_range(it) }
fn _235(it: Setup) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize { it }
fn _236<'de>(it: Setup) -> impl Deserialize<'de> where Setup: Default { it }
fn _237(it: SoundFrame) { let _: Duration = it.time; }
fn _238(it: SoundFrame) { let _: Sound = it.sound; }
fn _239(it: SoundFrame) { let _: f32 = it.reach; }
fn _240(it: SoundFrame) { let _: Vec<Listener> = it.listeners; }
fn _241(it: SoundFrame) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _242<'de>(it: SoundFrame) -> impl Deserialize<'de> { it }
fn _243(it: Standing) { let _: AgentId = it.agent; }
fn _244(it: Standing) { let _: Option<Arc<str>> = it.name; }
fn _245(it: Standing) { let _: Option<u8> = it.team; }
fn _246(it: Standing) { let _: Life = it.life; }
fn _247(it: Standing) { let _: Option<Arc<str>> = it.state; }
fn _248(it: Standing) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _249<'de>(it: Standing) -> impl Deserialize<'de> { it }
fn _250() -> Summarizer { <Summarizer>::new() }
fn _251(it: &mut Summarizer, frame: &Frame) -> Summary { <Summarizer>::summarize(it, frame) }
fn _252(it: Summarizer) -> impl Send + Sync + Clone + Debug + Default { it }
fn _253(it: Summary) { let _: u64 = it.tick; }
fn _254(it: Summary) { let _: Duration = it.time; }
fn _255(it: Summary) { let _: Vec<Event> = it.events; }
fn _256(it: Summary) { let _: Vec<Remark> = it.remarks; }
fn _257(it: Summary) { let _: Vec<Standing> = it.changed; }
fn _258(it: Summary) { let _: Vec<AgentId> = it.gone; }
fn _259(it: Summary) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _260<'de>(it: Summary) -> impl Deserialize<'de> { it }
fn _261(it: ThreatBar) { let _: AgentId = it.actor; }
fn _262(it: ThreatBar) { let _: f64 = it.amount; }
fn _263(it: ThreatBar) { let _: Option<f64> = it.to_beat; }
fn _264(it: ThreatBar) { let _: bool = it.chosen; }
fn _265(it: ThreatBar) { let _: bool = it.taunting; }
fn _266(it: ThreatBar) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _267<'de>(it: ThreatBar) -> impl Deserialize<'de> { it }
fn _268(it: hulldown_inspect::frame::Tint) -> Tint { it }
fn _269(it: TrackFrame) { let _: AgentId = it.agent; }
fn _270(it: TrackFrame) { let _: TrackSource = it.source; }
fn _271(it: TrackFrame) { let _: Duration = it.time; }
fn _272(it: TrackFrame) { let _: Vec3 = it.position; }
fn _273(it: TrackFrame) { let _: Vec3 = it.velocity; }
fn _274(it: TrackFrame) { let _: f32 = it.damage; }
fn _275(it: TrackFrame) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _276<'de>(it: TrackFrame) -> impl Deserialize<'de> { it }
fn _277(it: TriangleGroup) { let _: Arc<str> = it.name; }
fn _278(it: TriangleGroup) { let _: u32 = it.end; }
fn _279(name: impl Into<Arc<str>>, end: u32) -> TriangleGroup { <TriangleGroup>::new(name, end) }
fn _280(it: TriangleGroup) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Serialize { it }
fn _281<'de>(it: TriangleGroup) -> impl Deserialize<'de> { it }
fn _282(it: Colour) -> [u8; 4] { it }
fn _283(it: Drawing) { let _: Vec<Line> = it.lines; }
fn _284(it: Drawing) { let _: Vec<Fill> = it.fills; }
fn _285(it: Drawing) { let _: Vec<Tinted> = it.shapes; }
fn _286(it: Drawing) { let _: Vec<Tag> = it.tags; }
fn _287(it: Drawing) { let _: Vec<String> = it.banners; }
fn _288(it: &Drawing) -> Vec<Line> { <Drawing>::all_lines(it) }
fn _289(it: Drawing) -> impl Send + Sync + Clone + Debug + Default + PartialEq { it }
fn _290(it: Fill) { let _: [Vec3; 3] = it.corners; }
fn _291(it: Fill) { let _: [Colour; 3] = it.colours; }
fn _292(it: Fill) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _293(it: Gauge) { let _: String = it.label; }
fn _294(it: Gauge) { let _: f32 = it.fill; }
fn _295(it: Gauge) { let _: Option<f32> = it.mark; }
fn _296(it: Gauge) { let _: Colour = it.colour; }
fn _297(it: Gauge) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _298(it: Line) { let _: Vec3 = it.from; }
fn _299(it: Line) { let _: Vec3 = it.to; }
fn _300(it: Line) { let _: Colour = it.colour; }
fn _301(it: Line) { let _: f32 = it.width; }
fn _302(it: Line) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _303() -> Overlay { Overlay::Names }
fn _304() -> Overlay { Overlay::Cones }
fn _305() -> Overlay { Overlay::Ranges }
fn _306() -> Overlay { Overlay::Targets }
fn _307() -> Overlay { Overlay::LastKnown }
fn _308() -> Overlay { Overlay::Roles }
fn _309() -> Overlay { Overlay::Teams }
fn _310() -> Overlay { Overlay::Awareness }
fn _311() -> Overlay { Overlay::Noise }
fn _312() -> Overlay { Overlay::Threat }
fn _313() -> Overlay { Overlay::Stare }
fn _314() -> Overlay { Overlay::Cursor }
fn _315() -> Overlay { Overlay::Readout }
fn _316() -> Overlay { Overlay::Lights }
fn _317() -> Overlay { Overlay::Density }
fn _318() -> Overlay { Overlay::Clues }
fn _319() -> Overlay { Overlay::Tracks }
const _: &[Overlay] = Overlay::ALL;
fn _321(it: Overlay) -> &'static str { <Overlay>::key(it) }
fn _322(it: Overlay) -> &'static str { <Overlay>::name(it) }
fn _323(it: Overlay) -> &'static str { <Overlay>::description(it) }
fn _324(it: Overlay) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash { it }
fn _325() -> Overlays { <Overlays>::new() }
fn _326(it: Overlays, overlay: Overlay, on: bool) -> Overlays { <Overlays>::with(it, overlay, on) }
fn _327(it: Overlays, on: bool) -> Overlays { <Overlays>::with_all(it, on) }
fn _328(it: Overlays, name: &str, on: bool) -> Overlays { <Overlays>::with_layer(it, name, on) }
fn _329(it: Overlays, agent: impl Into<Option<AgentId>>) -> Overlays { <Overlays>::selected(it, agent) }
fn _330(it: Overlays, only: bool) -> Overlays { <Overlays>::only_selected(it, only) }
fn _331(it: Overlays, centre: Vec3, radius: f32) -> Overlays { <Overlays>::within(it, centre, radius) }
fn _332(it: Overlays, palette: Palette) -> Overlays { <Overlays>::palette(it, palette) }
fn _333(it: &Overlays, overlay: Overlay) -> bool { <Overlays>::shows(it, overlay) }
fn _334(it: &Overlays, layer: &Layer) -> bool { <Overlays>::shows_layer(it, layer) }
fn _335(it: &Overlays, frame: &Frame, explainer: &mut Explainer) -> Drawing { <Overlays>::draw(it, frame, explainer) }
fn _336(it: Overlays) -> impl Send + Sync + Clone + Debug + PartialEq + Default { it }
fn _337() -> Palette { Palette::Dark }
fn _338() -> Palette { Palette::Light }
fn _339(it: Palette, team: Option<u8>) -> Colour { <Palette>::team(it, team) }
fn _340(it: Palette, tint: Tint, team: Option<u8>) -> Colour { <Palette>::tint(it, tint, team) }
fn _341(it: Palette) -> Colour { <Palette>::lamp(it) }
fn _342(it: Palette) -> Colour { <Palette>::ink(it) }
fn _343(it: Palette) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq { it }
fn _344(it: Tag) { let _: Vec3 = it.position; }
fn _345(it: Tag) { let _: Option<AgentId> = it.agent; }
fn _346(it: Tag) { let _: Vec<(String, Colour)> = it.title; }
fn _347(it: Tag) { let _: Vec<String> = it.details; }
fn _348(it: Tag) { let _: Option<Gauge> = it.dial; }
fn _349(it: Tag) { let _: Vec<Gauge> = it.bars; }
fn _350(it: Tag) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _351(it: Tinted) { let _: Form = it.form; }
fn _352(it: Tinted) { let _: Pose = it.pose; }
fn _353(it: Tinted) { let _: Colour = it.colour; }
fn _354(it: Tinted) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _355(span: Duration) -> RecentFrames { <RecentFrames>::new(span) }
fn _356(it: &mut RecentFrames, frame: Frame) { <RecentFrames>::push(it, frame) }
fn _357(it: &RecentFrames, path: impl AsRef<Path>, title: &str) -> Result<(), RecordError> { <RecentFrames>::write(it, path, title) }
fn _358(it: RecentFrames) -> impl Send + Sync + Clone + Debug { it }
fn _359<'it>(it: &'it RecordError) -> &'it Path { <RecordError>::path(it) }
fn _360<'it>(it: &'it RecordError) -> &'it RecordErrorKind { <RecordError>::kind(it) }
fn _361(it: RecordError) -> impl Send + Sync + Debug + std::error::Error + Display { it }
fn _362(field_0: std::io::Error) -> RecordErrorKind { RecordErrorKind::Io(field_0) }
fn _363() -> RecordErrorKind { RecordErrorKind::NotARecording }
fn _364(field_0: u32) -> RecordErrorKind { RecordErrorKind::Newer(field_0) }
fn _365(field_0: String) -> RecordErrorKind { RecordErrorKind::Damaged(field_0) }
fn _366(field_0: usize) -> RecordErrorKind { RecordErrorKind::NoSuchFrame(field_0) }
fn _367(field_0: String) -> RecordErrorKind { RecordErrorKind::Unrecordable(field_0) }
fn _368(it: RecordErrorKind) -> impl Send + Sync + Debug + std::error::Error + Display + From<std::io::Error> { it }
fn _369(path: impl AsRef<Path>, title: &str) -> Result<Recorder, RecordError> { <Recorder>::create(path, title) }
fn _370(it: &mut Recorder, frame: &Frame) -> Result<(), RecordError> { <Recorder>::record(it, frame) }
fn _371(it: &mut Recorder) -> Result<(), RecordError> { <Recorder>::flush(it) }
fn _372(it: Recorder) -> Result<(), RecordError> { <Recorder>::finish(it) }
fn _373(it: Recorder) -> impl Send + Sync + Drop + Debug { it }
fn _374(path: impl AsRef<Path>) -> Result<Recording, RecordError> { <Recording>::open(path) }
fn _375(bytes: impl Into<Arc<[u8]>>, path: impl AsRef<Path>) -> Result<Recording, RecordError> { <Recording>::from_bytes(bytes, path) }
fn _376(path: impl AsRef<Path>) -> bool { <Recording>::is_recording(path) }
fn _377<'it>(it: &'it Recording) -> &'it str { <Recording>::title(it) }
fn _378(it: &Recording) -> bool { <Recording>::is_complete(it) }
fn _379<'it>(it: &'it Recording) -> &'it [usize] { <Recording>::gaps(it) }
fn _380(it: &Recording) -> usize { <Recording>::len(it) }
fn _381(it: &Recording) -> bool { <Recording>::is_empty(it) }
fn _382(it: &Recording) -> Option<Duration> { <Recording>::end(it) }
fn _383(it: &mut Recording) -> Result<Refresh, RecordError> { <Recording>::refresh(it) }
fn _384(it: &mut Recording, index: usize) -> Result<Frame, RecordError> { <Recording>::frame(it, index) }
fn _385(it: &mut Recording, time: Duration) -> Result<Option<usize>, RecordError> { <Recording>::index_at(it, time) }
fn _386(it: &mut Recording, index: usize) -> Result<Vec<Summary>, RecordError> { <Recording>::summaries(it, index) }
fn _387(it: Recording) -> impl Send + Sync + Debug { it }
fn _388() -> Refresh { Refresh::Unchanged }
fn _389() -> Refresh { Refresh::Grew }
fn _390() -> Refresh { Refresh::Replaced }
fn _391(it: Refresh) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq { it }
