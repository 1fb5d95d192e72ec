// Written by `write_release`. Never edit it.
use crossbeam_channel::Receiver;
use hulldown::rapier3d::glamx::Quat;
use hulldown::rapier3d::glamx::Vec3;
use hulldown_core::AgentId;
use hulldown_core::AgentMap;
use hulldown_core::AwarenessState;
use hulldown_core::Chart;
use hulldown_core::ChartEdge;
use hulldown_core::ChartState;
use hulldown_core::Clock;
use hulldown_core::Contact;
use hulldown_core::CustomFilter;
use hulldown_core::DamageMode;
use hulldown_core::Distances;
use hulldown_core::Event;
use hulldown_core::Filter;
use hulldown_core::FilterContext;
use hulldown_core::GiveUpReason;
use hulldown_core::Life;
use hulldown_core::ListWriter;
use hulldown_core::LossReason;
use hulldown_core::MachineState;
use hulldown_core::Member;
use hulldown_core::Placement;
use hulldown_core::Profile;
use hulldown_core::Publisher;
use hulldown_core::Random;
use hulldown_core::Regard;
use hulldown_core::Relation;
use hulldown_core::Roster;
use hulldown_core::RouteStatus;
use hulldown_core::Sense;
use hulldown_core::Source;
use hulldown_core::State;
use hulldown_core::StateChange;
use hulldown_core::StateMachine;
use hulldown_core::Subscription;
use hulldown_core::TargetList;
use hulldown_core::TargetLists;
use hulldown_core::TeamRule;
use hulldown_core::TeamRules;
use hulldown_core::ThreatOp;
use hulldown_core::ThreatRefusal;
use hulldown_core::ThreatResult;
use hulldown_core::Timer;
use hulldown_core::TimerKind;
use hulldown_core::Transition;
use hulldown_core::Turn;
use hulldown_core::math::Real;
use hulldown_core::math::acos;
use hulldown_core::math::angle_between;
use hulldown_core::math::asin;
use hulldown_core::math::atan2;
use hulldown_core::math::cos;
use hulldown_core::math::exp;
use hulldown_core::math::hypot;
use hulldown_core::math::ln;
use hulldown_core::math::powf;
use hulldown_core::math::rotation_about;
use hulldown_core::math::rotation_between;
use hulldown_core::math::rotation_x;
use hulldown_core::math::rotation_y;
use hulldown_core::math::rotation_z;
use hulldown_core::math::sin;
use hulldown_core::math::sin_cos;
use hulldown_core::math::tan;
use serde::Deserialize;
use serde::Serialize;
use std::clone::Clone;
use std::cmp::Eq;
use std::cmp::Ord;
use std::cmp::PartialEq;
use std::cmp::PartialOrd;
use std::convert::Into;
use std::default::Default;
use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::iter::IntoIterator;
use std::iter::Iterator;
use std::marker::Copy;
use std::marker::Send;
use std::marker::Sync;
use std::ops::BitOr;
use std::ops::Fn;
use std::ops::FnOnce;
use std::ops::RangeInclusive;
use std::option::Option;
use std::result::Result;
use std::string::String;
use std::string::ToString;
use std::sync::Arc;
use std::time::Duration;
use std::vec::Vec;

fn _0(it: AgentId) -> usize { <AgentId>::slot(it) }
fn _1(it: AgentId) -> u64 { <AgentId>::serial(it) }
fn _2(it: AgentId) -> impl Send + Sync + Clone + Copy + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize + Display + Debug { it }
fn _3<'de>(it: AgentId) -> impl Deserialize<'de> { it }
fn _4<T>() -> AgentMap<T> { <AgentMap<T>>::new() }
fn _5<'it, T>(it: &'it AgentMap<T>, agent: AgentId) -> Option<&'it T> { <AgentMap<T>>::get(it, agent) }
fn _6<'it, T>(it: &'it mut AgentMap<T>, agent: AgentId) -> Option<&'it mut T> { <AgentMap<T>>::get_mut(it, agent) }
fn _7<T>(it: &AgentMap<T>, agent: AgentId) -> bool { <AgentMap<T>>::contains(it, agent) }
fn _8<T>(it: &mut AgentMap<T>, agent: AgentId, value: T) { <AgentMap<T>>::insert(it, agent, value) }
fn _9<'it, T>(it: &'it mut AgentMap<T>, agent: AgentId, make: impl FnOnce() -> T) -> &'it mut T { <AgentMap<T>>::get_or_insert_with(it, agent, make) }
fn _10<T>(it: &mut AgentMap<T>, agent: AgentId) -> Option<T> { <AgentMap<T>>::remove(it, agent) }
fn _11<T>(it: &mut AgentMap<T>) { <AgentMap<T>>::clear(it) }
fn _12<'it, T>(it: &'it AgentMap<T>) -> impl Iterator<Item = (AgentId, &'it T)> { <AgentMap<T>>::iter(it) }
fn _13<'it, T>(it: &'it mut AgentMap<T>) -> impl Iterator<Item = (AgentId, &'it mut T)> { <AgentMap<T>>::iter_mut(it) }
fn _14<'de, T>(it: AgentMap<T>) -> impl Deserialize<'de> where T: Deserialize<'de> { it }
fn _15<T: Clone>(it: AgentMap<T>) -> impl Clone { it }
fn _16<T: PartialEq>(it: AgentMap<T>) -> impl PartialEq { it }
fn _17<T: Debug>(it: AgentMap<T>) -> impl Debug { it }
fn _18<T>(it: AgentMap<T>) -> impl Default { it }
fn _19<T>(it: AgentMap<T>) -> impl Serialize where T: Serialize { it }
fn _20<T>(it: AgentMap<T>) -> impl Send where T: Send { it }
fn _21<T>(it: AgentMap<T>) -> impl Sync where T: Sync { it }
fn _22() -> AwarenessState { AwarenessState::Unaware }
fn _23() -> AwarenessState { AwarenessState::Suspicious }
fn _24() -> AwarenessState { AwarenessState::Lost }
fn _25() -> AwarenessState { AwarenessState::Detected }
fn _26(it: AwarenessState) -> &'static str { <AwarenessState>::as_str(it) }
fn _27(it: AwarenessState) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Default + PartialOrd + Ord + Display { it }
fn _28<'de>(it: AwarenessState) -> impl Deserialize<'de> { it }
fn _29(it: Chart) { let _: Vec<ChartState> = it.states; }
fn _30(it: Chart) { let _: Vec<ChartEdge> = it.edges; }
fn _31(it: Chart) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Eq + Serialize { it }
fn _32<'de>(it: Chart) -> impl Deserialize<'de> where Chart: Default { it }
fn _33(it: ChartEdge) { let _: Option<Arc<str>> = it.from; }
fn _34(it: ChartEdge) { let _: Arc<str> = it.to; }
fn _35(it: ChartEdge) { let _: Arc<str> = it.label; }
fn _36(it: ChartEdge) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Serialize { it }
fn _37<'de>(it: ChartEdge) -> impl Deserialize<'de> { it }
fn _38(it: ChartState) { let _: Arc<str> = it.name; }
fn _39(it: ChartState) { let _: Option<Arc<str>> = it.parent; }
fn _40(it: ChartState) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Serialize { it }
fn _41<'de>(it: ChartState) -> impl Deserialize<'de> { it }
fn _42() -> Clock { <Clock>::new() }
fn _43(it: &mut Clock, dt: Duration) { <Clock>::advance(it, dt) }
fn _44(it: &Clock) -> bool { <Clock>::has_started(it) }
fn _45(it: &Clock) -> u64 { <Clock>::tick(it) }
fn _46(it: &Clock) -> Duration { <Clock>::time(it) }
fn _47(it: &Clock) -> Duration { <Clock>::dt(it) }
fn _48(it: &Clock, length: Duration) -> Timer { <Clock>::timer(it, length) }
fn _49(it: Clock) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Serialize { it }
fn _50<'de>(it: Clock) -> impl Deserialize<'de> { it }
fn _51(it: Contact) { let _: AgentId = it.agent; }
fn _52(it: Contact) { let _: f32 = it.distance; }
fn _53(it: Contact) { let _: Vec3 = it.position; }
fn _54(it: Contact) { let _: Vec3 = it.velocity; }
fn _55(it: Contact) { let _: f32 = it.exposure; }
fn _56(it: Contact) { let _: Vec3 = it.point; }
fn _57(it: Contact) { let _: f32 = it.conditions; }
fn _58(agent: AgentId, position: Vec3, distance: f32) -> Contact { <Contact>::new(agent, position, distance) }
fn _59(it: &Contact, visibility: f32) -> f32 { <Contact>::clarity(it, visibility) }
fn _60(it: Contact) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _61<'de>(it: Contact) -> impl Deserialize<'de> { it }
impl CustomFilter for super::Least { fn passes(self: &Self, _: &FilterContext<'_>) -> bool { loop {} } }
impl CustomFilter for super::Most { fn passes(self: &Self, _: &FilterContext<'_>) -> bool { loop {} } }
fn _64(_: &dyn CustomFilter) {}
fn _65<F: Fn(&FilterContext<'_>) -> bool + Send + Sync + 'static>(it: F) -> impl CustomFilter { it }
fn _66() -> DamageMode { DamageMode::Any }
fn _67() -> DamageMode { DamageMode::Hostile }
fn _68() -> DamageMode { DamageMode::Friendly }
fn _69() -> DamageMode { DamageMode::Neutral }
fn _70(it: DamageMode) -> &'static str { <DamageMode>::as_str(it) }
fn _71(it: DamageMode) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Default + Display { it }
fn _72<'de>(it: DamageMode) -> impl Deserialize<'de> { it }
impl Distances for super::Least { fn distance(self: &Self, _: AgentId, _: AgentId) -> Option<f32> { loop {} } }
impl Distances for super::Most { fn distance(self: &Self, _: AgentId, _: AgentId) -> Option<f32> { loop {} } fn gap(self: &Self, _: AgentId, _: AgentId) -> Option<f32> { loop {} } }
fn _75(_: &dyn Distances) {}
fn _76(it: Roster) -> impl Distances { it }
fn _77(it: hulldown_core::Error) { if let hulldown_core::Error::OutOfRange { field, value, range, .. } = it { let _: &'static str = field; let _: f64 = value; let _: String = range; } }
fn _78(it: hulldown_core::Error) { if let hulldown_core::Error::Invalid { field, cause, .. } = it { let _: &'static str = field; let _: String = cause; } }
fn _79(field_0: AgentId) -> hulldown_core::Error { hulldown_core::Error::UnknownAgent(field_0) }
fn _80(it: hulldown_core::Error) { if let hulldown_core::Error::UnknownName { kind, name, .. } = it { let _: &'static str = kind; let _: String = name; } }
fn _81(it: hulldown_core::Error) { if let hulldown_core::Error::Lacks { agent, part, .. } = it { let _: AgentId = agent; let _: &'static str = part; } }
fn _82(field: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), hulldown_core::Error> { <hulldown_core::Error>::check_range(field, value, range) }
fn _83(field: &'static str, value: f32) -> Result<(), hulldown_core::Error> { <hulldown_core::Error>::check_positive(field, value) }
fn _84(field: &'static str, value: Vec3) -> Result<(), hulldown_core::Error> { <hulldown_core::Error>::check_finite(field, value) }
fn _85(field: &'static str, value: impl ToString, range: impl Into<String>) -> hulldown_core::Error { <hulldown_core::Error>::out_of_range(field, value, range) }
fn _86(field: &'static str, cause: impl Into<String>) -> hulldown_core::Error { <hulldown_core::Error>::invalid(field, cause) }
fn _87(agent: AgentId, part: &'static str) -> hulldown_core::Error { <hulldown_core::Error>::lacks(agent, part) }
fn _88(kind: &'static str, name: &str) -> hulldown_core::Error { <hulldown_core::Error>::unknown_name(kind, name) }
fn _89(it: &hulldown_core::Error) -> Option<&'static str> { <hulldown_core::Error>::field(it) }
fn _90(it: hulldown_core::Error) -> impl Send + Sync + Clone + Debug + PartialEq + std::error::Error + Display { it }
fn _91(it: Event) { if let Event::Seen { agent, target, .. } = it { let _: AgentId = agent; let _: AgentId = target; } }
fn _92(it: Event) { if let Event::Unseen { agent, target, .. } = it { let _: AgentId = agent; let _: AgentId = target; } }
fn _93(it: Event) { if let Event::Heard { agent, target, position, tag, strength, from, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: Vec3 = position; let _: Option<Arc<str>> = tag; let _: Option<f32> = strength; let _: Option<Vec3> = from; } }
fn _94(it: Event) { if let Event::TargetFound { agent, target, source, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: Source = source; } }
fn _95(it: Event) { if let Event::TargetLost { agent, target, reason, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: LossReason = reason; } }
fn _96(it: Event) { if let Event::LoseTimerStarted { agent, target, kind, seconds, last_known, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: TimerKind = kind; let _: f64 = seconds; let _: Vec3 = last_known; } }
fn _97(it: Event) { if let Event::TargetRegained { agent, target, .. } = it { let _: AgentId = agent; let _: AgentId = target; } }
fn _98(it: Event) { if let Event::StateChanged { agent, from, to, why, .. } = it { let _: AgentId = agent; let _: Arc<str> = from; let _: Arc<str> = to; let _: Arc<str> = why; } }
fn _99(it: Event) { if let Event::AwarenessChanged { agent, target, from, to, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: AwarenessState = from; let _: AwarenessState = to; } }
fn _100(it: Event) { if let Event::Registered { target, .. } = it { let _: AgentId = target; } }
fn _101(it: Event) { if let Event::Unregistered { target, .. } = it { let _: AgentId = target; } }
fn _102(it: Event) { if let Event::Orphaned { target, agents, .. } = it { let _: AgentId = target; let _: Vec<AgentId> = agents; } }
fn _103(it: Event) { if let Event::RoleChanged { agent, target, role, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: Option<Arc<str>> = role; } }
fn _104(it: Event) { if let Event::ThreatCreated { instance, .. } = it { let _: Arc<str> = instance; } }
fn _105(it: Event) { if let Event::ThreatRemoved { instance, .. } = it { let _: Arc<str> = instance; } }
fn _106(it: Event) { if let Event::ThreatChanged { instance, op, enemy, actor, result, .. } = it { let _: Arc<str> = instance; let _: ThreatOp = op; let _: Option<AgentId> = enemy; let _: Option<AgentId> = actor; let _: ThreatResult = result; } }
fn _107(it: Event) { if let Event::ThreatRefused { instance, op, enemy, actor, reason, .. } = it { let _: Arc<str> = instance; let _: ThreatOp = op; let _: Option<AgentId> = enemy; let _: Option<AgentId> = actor; let _: ThreatRefusal = reason; } }
fn _108(it: Event) { if let Event::Marked { agent, target, .. } = it { let _: AgentId = agent; let _: AgentId = target; } }
fn _109(it: Event) { if let Event::StareLevel { agent, target, level, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: f32 = level; } }
fn _110(it: Event) { if let Event::StareCompleted { agent, target, seconds, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: f64 = seconds; } }
fn _111(it: Event) { if let Event::Fired { agent, target, .. } = it { let _: AgentId = agent; let _: Option<AgentId> = target; } }
fn _112(it: Event) { if let Event::Hit { agent, by, amount, position, .. } = it { let _: AgentId = agent; let _: AgentId = by; let _: f32 = amount; let _: Option<Vec3> = position; } }
fn _113(it: Event) { if let Event::Died { agent, .. } = it { let _: AgentId = agent; } }
fn _114(it: Event) { if let Event::Route { agent, status, goal, gap, why, .. } = it { let _: AgentId = agent; let _: RouteStatus = status; let _: Vec3 = goal; let _: Option<f32> = gap; let _: Option<Arc<str>> = why; } }
fn _115(it: Event) { if let Event::GaveUp { agent, goal, reason, .. } = it { let _: AgentId = agent; let _: Vec3 = goal; let _: GiveUpReason = reason; } }
fn _116(it: Event) { if let Event::Noticed { agent, sense, target, clue, tag, position, strength, from, .. } = it { let _: AgentId = agent; let _: Sense = sense; let _: Option<AgentId> = target; let _: Option<Arc<str>> = clue; let _: Option<Arc<str>> = tag; let _: Vec3 = position; let _: Option<f32> = strength; let _: Option<Vec3> = from; } }
fn _117(it: &Event) -> &'static str { <Event>::name(it) }
fn _118(it: &Event) -> Option<AgentId> { <Event>::agent(it) }
fn _119(it: &Event) -> Option<AgentId> { <Event>::other(it) }
fn _120(it: Event) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _121<'de>(it: Event) -> impl Deserialize<'de> { it }
const _: Filter = Filter::ANYONE;
const _: Filter = Filter::LIVING;
const _: Filter = Filter::DYING;
const _: Filter = Filter::DEAD;
const _: Filter = Filter::OPPONENT;
const _: Filter = Filter::ALLY;
const _: Filter = Filter::BYSTANDER;
fn _129(it: Filter, flags: Filter) -> bool { <Filter>::contains(it, flags) }
fn _130(it: Filter, life: Life) -> bool { <Filter>::admits_life(it, life) }
fn _131(it: Filter, regard: Regard) -> bool { <Filter>::admits_side(it, regard) }
fn _132(it: Filter) -> impl Iterator<Item = &'static str> { <Filter>::names(it) }
fn _133(it: Filter) -> impl Send + Sync + Clone + Copy + PartialEq + Eq + Hash + Serialize + Default + BitOr<Output = Filter> + Debug { it }
fn _134<'de>(it: Filter) -> impl Deserialize<'de> { it }
fn _135<'a>(it: &FilterContext<'a>) -> &'a Member { <FilterContext<'a>>::agent(it) }
fn _136<'a>(it: &FilterContext<'a>) -> &'a Member { <FilterContext<'a>>::other(it) }
fn _137<'a>(it: &FilterContext<'a>) -> Regard { <FilterContext<'a>>::regard(it) }
fn _138<'a>(it: &FilterContext<'a>) -> bool { <FilterContext<'a>>::passes_flags(it) }
fn _139<'a>(it: FilterContext<'a>) -> impl Send + Sync { it }
fn _140() -> GiveUpReason { GiveUpReason::NoWay }
fn _141() -> GiveUpReason { GiveUpReason::OffMesh }
fn _142() -> GiveUpReason { GiveUpReason::Blocked }
fn _143() -> GiveUpReason { GiveUpReason::Stuck }
fn _144() -> GiveUpReason { GiveUpReason::Immobile }
fn _145(it: GiveUpReason) -> &'static str { <GiveUpReason>::as_str(it) }
fn _146(it: GiveUpReason) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Display { it }
fn _147<'de>(it: GiveUpReason) -> impl Deserialize<'de> { it }
fn _148() -> Life { Life::Living }
fn _149() -> Life { Life::Dying }
fn _150() -> Life { Life::Dead }
fn _151(it: Life) -> &'static str { <Life>::as_str(it) }
fn _152(it: Life) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Default + Display { it }
fn _153<'de>(it: Life) -> impl Deserialize<'de> { it }
fn _154<'a>(it: &mut ListWriter<'a>, observer: AgentId, contacts: impl IntoIterator<Item = Contact>) { <ListWriter<'a>>::list(it, observer, contacts) }
fn _155<'a>(it: ListWriter<'a>) -> impl Send + Sync + Debug { it }
fn _156() -> LossReason { LossReason::Timeout }
fn _157() -> LossReason { LossReason::Despawned }
fn _158() -> LossReason { LossReason::Dead }
fn _159() -> LossReason { LossReason::Filtered }
fn _160() -> LossReason { LossReason::Replaced }
fn _161() -> LossReason { LossReason::Disabled }
fn _162() -> LossReason { LossReason::Unregistered }
fn _163() -> LossReason { LossReason::Unassigned }
fn _164() -> LossReason { LossReason::Forgotten }
fn _165(it: LossReason) -> &'static str { <LossReason>::as_str(it) }
fn _166(it: LossReason) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Display { it }
fn _167<'de>(it: LossReason) -> impl Deserialize<'de> { it }
fn _168() -> MachineState { <MachineState>::new() }
fn _169(it: &MachineState, clock: &Clock) -> Option<Duration> { <MachineState>::time_in_state(it, clock) }
fn _170(it: &mut MachineState, states: &[&str]) { <MachineState>::assume_names(it, states) }
fn _171(it: MachineState) -> impl Send + Sync + Clone + Debug + Default + Serialize + PartialEq { it }
fn _172<'de>(it: MachineState) -> impl Deserialize<'de> { it }
fn _173(it: &Member) -> AgentId { <Member>::id(it) }
fn _174<'it>(it: &'it Member) -> &'it Profile { <Member>::profile(it) }
fn _175(it: &Member) -> bool { <Member>::is_living(it) }
fn _176<'it>(it: &'it Member) -> Option<&'it Placement> { <Member>::placement(it) }
fn _177(it: &Member) -> Option<Vec3> { <Member>::aim(it) }
fn _178(it: &Member) -> Option<AgentId> { <Member>::exception(it) }
fn _179<'it>(it: &'it Member) -> &'it Random { <Member>::random(it) }
fn _180(it: &Member, name: &str) -> Option<f32> { <Member>::value(it, name) }
fn _181<'it>(it: &'it Member) -> impl Iterator<Item = (&'it str, f32)> { <Member>::values(it) }
fn _182(it: Member) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _183<'de>(it: Member) -> impl Deserialize<'de> { it }
fn _184(it: Placement) { let _: Vec3 = it.position; }
fn _185(it: Placement) { let _: Vec3 = it.centre; }
fn _186(it: Placement) { let _: Vec3 = it.facing; }
fn _187(it: Placement) { let _: Vec3 = it.velocity; }
fn _188() -> Placement { <Placement>::new() }
fn _189(it: Placement, position: Vec3) -> Placement { <Placement>::position(it, position) }
fn _190(it: Placement, centre: Vec3) -> Placement { <Placement>::centre(it, centre) }
fn _191(it: Placement, facing: Vec3) -> Placement { <Placement>::facing(it, facing) }
fn _192(it: Placement, velocity: Vec3) -> Placement { <Placement>::velocity(it, velocity) }
fn _193(position: Vec3) -> Placement { <Placement>::at(position) }
fn _194(it: Placement) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Copy + Default { it }
fn _195<'de>(it: Placement) -> impl Deserialize<'de> where Placement: Default { it }
fn _196(it: Profile) { let _: Option<Arc<str>> = it.name; }
fn _197(it: Profile) { let _: Option<u8> = it.team; }
fn _198(it: Profile) { let _: bool = it.player; }
fn _199(it: Profile) { let _: Life = it.life; }
fn _200(it: Profile) { let _: TeamRules = it.rules; }
fn _201(it: Profile) { let _: Filter = it.filter; }
fn _202(it: Profile) { let _: Option<Arc<str>> = it.custom_filter; }
fn _203(it: Profile) { let _: Vec<Arc<str>> = it.tags; }
fn _204(it: Profile) { let _: f32 = it.visibility; }
fn _205(it: Profile) { let _: u64 = it.user_data; }
fn _206(it: Profile) { let _: Option<u64> = it.random_stream; }
fn _207(it: Profile) { let _: Option<Arc<str>> = it.kind; }
fn _208() -> Profile { <Profile>::new() }
fn _209(it: Profile, name: impl Into<Arc<str>>) -> Profile { <Profile>::name(it, name) }
fn _210(it: Profile, team: impl Into<Option<u8>>) -> Profile { <Profile>::team(it, team) }
fn _211(it: Profile, player: bool) -> Profile { <Profile>::player(it, player) }
fn _212(it: Profile, life: Life) -> Profile { <Profile>::life(it, life) }
fn _213(it: Profile, rules: TeamRules) -> Profile { <Profile>::rules(it, rules) }
fn _214(it: Profile, filter: Filter) -> Profile { <Profile>::filter(it, filter) }
fn _215(it: Profile, custom_filter: impl Into<Arc<str>>) -> Profile { <Profile>::custom_filter(it, custom_filter) }
fn _216(it: Profile, tags: impl IntoIterator<Item = impl Into<Arc<str>>>) -> Profile { <Profile>::tags(it, tags) }
fn _217(it: Profile, visibility: f32) -> Profile { <Profile>::visibility(it, visibility) }
fn _218(it: Profile, user_data: u64) -> Profile { <Profile>::user_data(it, user_data) }
fn _219(it: Profile, random_stream: impl Into<Option<u64>>) -> Profile { <Profile>::random_stream(it, random_stream) }
fn _220(it: Profile, kind: impl Into<Arc<str>>) -> Profile { <Profile>::kind(it, kind) }
fn _221(it: &Profile, tag: &str) -> bool { <Profile>::has_tag(it, tag) }
fn _222(it: Profile) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _223<'de>(it: Profile) -> impl Deserialize<'de> where Profile: Default { it }
fn _224() -> Publisher { <Publisher>::new() }
fn _225(it: &mut Publisher, capacity: usize) -> Subscription { <Publisher>::subscribe(it, capacity) }
fn _226(it: &mut Publisher, clock: &Clock, fill: impl FnOnce(&mut ListWriter<'_>)) -> TargetLists { <Publisher>::publish(it, clock, fill) }
fn _227(it: Publisher) -> impl Send + Sync + Debug + Default + Clone { it }
fn _228(seed: u64, stream: u64) -> Random { <Random>::new(seed, stream) }
fn _229(it: &mut Random) -> u64 { <Random>::bits(it) }
fn _230(it: &mut Random) -> f32 { <Random>::fraction(it) }
fn _231(it: &mut Random, low: f32, high: f32) -> f32 { <Random>::between(it, low, high) }
fn _232(it: &mut Random, len: usize) -> Option<usize> { <Random>::index(it, len) }
fn _233(it: Random) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Serialize { it }
fn _234<'de>(it: Random) -> impl Deserialize<'de> { it }
fn _235(it: Regard) { let _: Relation = it.relation; }
fn _236(it: Regard) { let _: bool = it.may_fight; }
fn _237(it: Regard) { let _: TeamRule = it.rule; }
fn _238(it: Regard) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize { it }
fn _239<'de>(it: Regard) -> impl Deserialize<'de> { it }
fn _240() -> Relation { Relation::Friendly }
fn _241() -> Relation { Relation::Neutral }
fn _242() -> Relation { Relation::Hostile }
fn _243(it: Relation) -> &'static str { <Relation>::as_str(it) }
fn _244(it: Relation) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Display { it }
fn _245<'de>(it: Relation) -> impl Deserialize<'de> { it }
fn _246(it: &Roster, agent: AgentId, other: AgentId) -> bool { <Roster>::passes(it, agent, other) }
fn _247() -> Roster { <Roster>::new() }
fn _248(seed: u64) -> Roster { <Roster>::with_seed(seed) }
fn _249(it: &Roster, profile: &Profile) -> Result<(), hulldown_core::Error> { <Roster>::check(it, profile) }
fn _250(it: &mut Roster, profile: Profile) -> Result<AgentId, hulldown_core::Error> { <Roster>::insert(it, profile) }
fn _251(it: &mut Roster, agent: AgentId) -> Option<Member> { <Roster>::remove(it, agent) }
fn _252<'it>(it: &'it Roster, agent: AgentId) -> Option<&'it Member> { <Roster>::get(it, agent) }
fn _253<'it>(it: &'it Roster, agent: AgentId) -> Result<&'it Member, hulldown_core::Error> { <Roster>::require(it, agent) }
fn _254<'it>(it: &'it Roster) -> &'it [AgentId] { <Roster>::ids(it) }
fn _255<'it>(it: &'it Roster) -> impl Iterator<Item = &'it Member> { <Roster>::iter(it) }
fn _256(it: &mut Roster, agent: AgentId, profile: Profile) -> Result<(), hulldown_core::Error> { <Roster>::set_profile(it, agent, profile) }
fn _257(it: &mut Roster, agent: AgentId, visibility: f32) -> Result<(), hulldown_core::Error> { <Roster>::set_visibility(it, agent, visibility) }
fn _258(it: &mut Roster, agent: AgentId, placement: Option<Placement>) { <Roster>::set_placement(it, agent, placement) }
fn _259(it: &mut Roster, agent: AgentId, aim: Option<Vec3>) -> Result<(), hulldown_core::Error> { <Roster>::set_aim(it, agent, aim) }
fn _260(it: &mut Roster, agent: AgentId, name: &str, value: f32) -> Result<(), hulldown_core::Error> { <Roster>::set_value(it, agent, name, value) }
fn _261<'it>(it: &'it mut Roster, agent: AgentId) -> Option<&'it mut Random> { <Roster>::random(it, agent) }
fn _262(it: &Roster, agent: AgentId, other: AgentId) -> Option<Regard> { <Roster>::regard(it, agent, other) }
fn _263(it: &Roster, agent: AgentId, other: AgentId) -> Option<Relation> { <Roster>::relation(it, agent, other) }
fn _264(it: &Roster, agent: AgentId, other: AgentId, mode: DamageMode) -> bool { <Roster>::can_damage(it, agent, other, mode) }
fn _265(it: &mut Roster, name: &str, filter: impl CustomFilter) { <Roster>::add_filter(it, name, filter) }
fn _266(it: &mut Roster, name: Option<&str>) -> Result<(), hulldown_core::Error> { <Roster>::set_default_filter(it, name) }
fn _267(it: &mut Roster, other: &Roster) -> Result<(), hulldown_core::Error> { <Roster>::attach_from(it, other) }
fn _268(it: Roster) -> impl Send + Sync + Clone + Debug + Default + Distances + Serialize { it }
fn _269<'de>(it: Roster) -> impl Deserialize<'de> { it }
fn _270() -> RouteStatus { RouteStatus::Complete }
fn _271() -> RouteStatus { RouteStatus::Partial }
fn _272() -> RouteStatus { RouteStatus::NoWay }
fn _273() -> RouteStatus { RouteStatus::OffMesh }
fn _274() -> RouteStatus { RouteStatus::Pending }
fn _275(it: RouteStatus) -> &'static str { <RouteStatus>::as_str(it) }
fn _276(it: RouteStatus) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Display { it }
fn _277<'de>(it: RouteStatus) -> impl Deserialize<'de> { it }
fn _278() -> Sense { Sense::Sight }
fn _279() -> Sense { Sense::Hearing }
fn _280(it: Sense) -> &'static str { <Sense>::as_str(it) }
fn _281(it: Sense) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Display { it }
fn _282<'de>(it: Sense) -> impl Deserialize<'de> { it }
fn _283() -> Source { Source::Sensor }
fn _284() -> Source { Source::Signal }
fn _285() -> Source { Source::Hit }
fn _286() -> Source { Source::Pool }
fn _287() -> Source { Source::Assigned }
fn _288(it: Source) -> &'static str { <Source>::as_str(it) }
fn _289(it: Source) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Display { it }
fn _290<'de>(it: Source) -> impl Deserialize<'de> { it }
fn _291<G, A>(name: &str) -> State<G, A> { <State<G, A>>::new(name) }
fn _292<G, A>(it: State<G, A>, action: A) -> State<G, A> { <State<G, A>>::on_enter(it, action) }
fn _293<G, A>(it: State<G, A>, action: A) -> State<G, A> { <State<G, A>>::on_update(it, action) }
fn _294<G, A>(it: State<G, A>, action: A) -> State<G, A> { <State<G, A>>::on_exit(it, action) }
fn _295<G, A>(it: State<G, A>, transition: Transition<G>) -> State<G, A> { <State<G, A>>::transition(it, transition) }
fn _296<G, A>(it: State<G, A>, state: State<G, A>) -> State<G, A> { <State<G, A>>::child(it, state) }
fn _297<G, A>(it: State<G, A>) -> impl Send where A: Send, G: Send { it }
fn _298<G, A>(it: State<G, A>) -> impl Sync where A: Sync, G: Sync { it }
fn _299<G: Clone, A: Clone>(it: State<G, A>) -> impl Clone { it }
fn _300<G: Debug, A: Debug>(it: State<G, A>) -> impl Debug { it }
fn _301<'a>(it: StateChange<'a>) { let _: &'a Arc<str> = it.from; }
fn _302<'a>(it: StateChange<'a>) { let _: &'a Arc<str> = it.to; }
fn _303<'a>(it: StateChange<'a>) { let _: &'a Arc<str> = it.why; }
fn _304<'a>(it: StateChange<'a>) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq { it }
fn _305<G, A>(it: &StateMachine<G, A>) -> Chart { <StateMachine<G, A>>::chart(it) }
fn _306<G, A>(states: impl IntoIterator<Item = State<G, A>>, from_any: impl IntoIterator<Item = Transition<G>>) -> Result<StateMachine<G, A>, hulldown_core::Error> { <StateMachine<G, A>>::new(states, from_any) }
fn _307<'it, G, A, C>(it: &'it StateMachine<G, A>, state: &mut MachineState, clock: &Clock, context: &mut C) -> Option<StateChange<'it>> where G: Fn(&C) -> bool, A: Fn(&mut C, &mut Turn<'_>) { <StateMachine<G, A>>::step::<C>(it, state, clock, context) }
fn _308<G, A, C>(it: &StateMachine<G, A>, state: &mut MachineState, clock: &Clock, context: &mut C) where A: Fn(&mut C, &mut Turn<'_>) { <StateMachine<G, A>>::stop::<C>(it, state, clock, context) }
fn _309<G, A, C>(it: &StateMachine<G, A>, successor: &StateMachine<G, A>, state: &mut MachineState, clock: &Clock, context: &mut C) where A: Fn(&mut C, &mut Turn<'_>) { <StateMachine<G, A>>::hand_over::<C>(it, successor, state, clock, context) }
fn _310<'it, G, A>(it: &'it StateMachine<G, A>, state: &MachineState) -> Option<&'it str> { <StateMachine<G, A>>::current(it, state) }
fn _311<'it, G, A>(it: &'it StateMachine<G, A>, state: &MachineState) -> impl Iterator<Item = &'it str> { <StateMachine<G, A>>::active(it, state) }
fn _312<G, A>(it: StateMachine<G, A>) -> impl Send where G: Send, A: Send { it }
fn _313<G, A>(it: StateMachine<G, A>) -> impl Sync where G: Sync, A: Sync { it }
fn _314<G: Clone, A: Clone>(it: StateMachine<G, A>) -> impl Clone { it }
fn _315<G: Debug, A: Debug>(it: StateMachine<G, A>) -> impl Debug { it }
fn _316(it: &Subscription) -> Option<TargetLists> { <Subscription>::recv(it) }
fn _317(it: &Subscription) -> Option<TargetLists> { <Subscription>::try_recv(it) }
fn _318(it: &Subscription) -> Option<TargetLists> { <Subscription>::latest(it) }
fn _319<'it>(it: &'it Subscription) -> &'it Receiver<TargetLists> { <Subscription>::receiver(it) }
fn _320(it: Subscription) -> impl Send + Sync + Debug { it }
fn _321<'a>(it: &TargetList<'a>) -> impl Iterator<Item = Contact> + use<'a> { <TargetList<'a>>::iter(it) }
fn _322<'a>(it: &TargetList<'a>) -> impl Iterator<Item = AgentId> + use<'a> { <TargetList<'a>>::agents(it) }
fn _323<'a>(it: &TargetList<'a>, agent: AgentId) -> Option<Contact> { <TargetList<'a>>::get(it, agent) }
fn _324<'a>(it: &TargetList<'a>) -> usize { <TargetList<'a>>::len(it) }
fn _325<'a>(it: &TargetList<'a>) -> bool { <TargetList<'a>>::is_empty(it) }
fn _326<'a>(it: TargetList<'a>) -> impl Send + Sync + Clone + Copy + Debug + Default { it }
fn _327<'it>(it: &'it TargetLists) -> &'it Clock { <TargetLists>::clock(it) }
fn _328<'it>(it: &'it TargetLists, observer: AgentId) -> TargetList<'it> { <TargetLists>::of(it, observer) }
fn _329(it: &TargetLists) -> usize { <TargetLists>::contact_count(it) }
fn _330(it: TargetLists) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize { it }
fn _331<'de>(it: TargetLists) -> impl Deserialize<'de> { it }
fn _332() -> TeamRule { TeamRule::Itself }
fn _333() -> TeamRule { TeamRule::FightOnly }
fn _334() -> TeamRule { TeamRule::SameTeam }
fn _335() -> TeamRule { TeamRule::IgnorePlayer }
fn _336() -> TeamRule { TeamRule::HostileTeams }
fn _337() -> TeamRule { TeamRule::ExcludedTeams }
fn _338() -> TeamRule { TeamRule::IgnoreNeutrals }
fn _339() -> TeamRule { TeamRule::FreeForAll }
fn _340() -> TeamRule { TeamRule::NoTeam }
fn _341() -> TeamRule { TeamRule::OtherTeam }
fn _342(it: TeamRule) -> &'static str { <TeamRule>::as_str(it) }
fn _343(it: TeamRule) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Display { it }
fn _344<'de>(it: TeamRule) -> impl Deserialize<'de> { it }
fn _345(it: TeamRules) { let _: bool = it.free_for_all; }
fn _346(it: TeamRules) { let _: bool = it.ignore_player; }
fn _347(it: TeamRules) { let _: bool = it.ignore_neutrals; }
fn _348(it: TeamRules) { let _: Vec<u8> = it.excluded_teams; }
fn _349(it: TeamRules) { let _: Vec<u8> = it.hostile_teams; }
fn _350(it: TeamRules) { let _: Option<AgentId> = it.fight_only; }
fn _351() -> TeamRules { <TeamRules>::new() }
fn _352(it: TeamRules, free_for_all: bool) -> TeamRules { <TeamRules>::free_for_all(it, free_for_all) }
fn _353(it: TeamRules, ignore_player: bool) -> TeamRules { <TeamRules>::ignore_player(it, ignore_player) }
fn _354(it: TeamRules, ignore_neutrals: bool) -> TeamRules { <TeamRules>::ignore_neutrals(it, ignore_neutrals) }
fn _355(it: TeamRules, excluded_teams: impl Into<Vec<u8>>) -> TeamRules { <TeamRules>::excluded_teams(it, excluded_teams) }
fn _356(it: TeamRules, hostile_teams: impl Into<Vec<u8>>) -> TeamRules { <TeamRules>::hostile_teams(it, hostile_teams) }
fn _357(it: TeamRules, fight_only: impl Into<Option<AgentId>>) -> TeamRules { <TeamRules>::fight_only(it, fight_only) }
fn _358(it: TeamRules) -> impl Send + Sync + Clone + Debug + Serialize + Default + PartialEq { it }
fn _359<'de>(it: TeamRules) -> impl Deserialize<'de> where TeamRules: Default { it }
fn _360() -> ThreatOp { ThreatOp::Create }
fn _361() -> ThreatOp { ThreatOp::Remove }
fn _362() -> ThreatOp { ThreatOp::Engage }
fn _363() -> ThreatOp { ThreatOp::Damage }
fn _364() -> ThreatOp { ThreatOp::Heal }
fn _365() -> ThreatOp { ThreatOp::Taunt }
fn _366() -> ThreatOp { ThreatOp::Forget }
fn _367() -> ThreatOp { ThreatOp::Evade }
fn _368() -> ThreatOp { ThreatOp::Load }
fn _369(it: ThreatOp) -> &'static str { <ThreatOp>::as_str(it) }
fn _370(it: ThreatOp) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Display { it }
fn _371<'de>(it: ThreatOp) -> impl Deserialize<'de> { it }
fn _372(it: ThreatRefusal) { if let ThreatRefusal::Hook { by, reason, .. } = it { let _: Arc<str> = by; let _: Arc<str> = reason; } }
fn _373() -> ThreatRefusal { ThreatRefusal::Invalid }
fn _374() -> ThreatRefusal { ThreatRefusal::Stale }
fn _375() -> ThreatRefusal { ThreatRefusal::NotEngaged }
fn _376() -> ThreatRefusal { ThreatRefusal::Capacity }
fn _377<'it>(it: &'it ThreatRefusal) -> &'it str { <ThreatRefusal>::reason(it) }
fn _378<'it>(it: &'it ThreatRefusal) -> Option<&'it str> { <ThreatRefusal>::by(it) }
fn _379(it: ThreatRefusal) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Serialize + Display + std::error::Error { it }
fn _380<'de>(it: ThreatRefusal) -> impl Deserialize<'de> { it }
fn _381(it: ThreatResult) { let _: u32 = it.tables; }
fn _382(it: ThreatResult) { let _: f64 = it.added; }
fn _383(it: ThreatResult) { let _: Option<u64> = it.sequence; }
fn _384(it: ThreatResult) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Serialize { it }
fn _385<'de>(it: ThreatResult) -> impl Deserialize<'de> where ThreatResult: Default { it }
fn _386(it: &Timer, clock: &Clock) -> bool { <Timer>::has_ended(it, clock) }
fn _387(it: &Timer, time: Duration, clock: &Clock) -> bool { <Timer>::has_run_for(it, time, clock) }
fn _388(it: &Timer, clock: &Clock) -> Duration { <Timer>::elapsed(it, clock) }
fn _389(it: &Timer, clock: &Clock) -> Duration { <Timer>::remaining(it, clock) }
fn _390(it: &Timer) -> Duration { <Timer>::length(it) }
fn _391(it: Timer) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize { it }
fn _392<'de>(it: Timer) -> impl Deserialize<'de> { it }
fn _393() -> TimerKind { TimerKind::Internal }
fn _394() -> TimerKind { TimerKind::External }
fn _395(it: TimerKind) -> &'static str { <TimerKind>::as_str(it) }
fn _396(it: TimerKind) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Display { it }
fn _397<'de>(it: TimerKind) -> impl Deserialize<'de> { it }
fn _398<G>(state: &str) -> Transition<G> { <Transition<G>>::to(state) }
fn _399<G>(it: Transition<G>, label: &str, guard: G) -> Transition<G> { <Transition<G>>::when(it, label, guard) }
fn _400<G>(it: Transition<G>, time: Duration) -> Transition<G> { <Transition<G>>::after(it, time) }
fn _401<G: Clone>(it: Transition<G>) -> impl Clone { it }
fn _402<G: Debug>(it: Transition<G>) -> impl Debug { it }
fn _403<G>(it: Transition<G>) -> impl Send where G: Send { it }
fn _404<G>(it: Transition<G>) -> impl Sync where G: Sync { it }
fn _405<'l0>(it: &Turn<'l0>) -> Duration { <Turn<'l0>>::time_in_state(it) }
fn _406<'l0>(it: &mut Turn<'l0>, state: &str) -> Result<(), hulldown_core::Error> { <Turn<'l0>>::go_to(it, state) }
fn _407<'a>(it: Turn<'a>) -> impl Send + Sync + Debug { it }
use hulldown_core::Vec3 as _;
fn _409(it: f32) -> impl Real { it }
fn _410(it: f64) -> impl Real { it }
fn _411<T: Real>(cosine: T) -> T { acos::<T>(cosine) }
fn _412(a: Vec3, b: Vec3) -> f32 { angle_between(a, b) }
fn _413<T: Real>(sine: T) -> T { asin::<T>(sine) }
fn _414<T: Real>(y: T, x: T) -> T { atan2::<T>(y, x) }
fn _415<T: Real>(angle: T) -> T { cos::<T>(angle) }
fn _416<T: Real>(power: T) -> T { exp::<T>(power) }
fn _417<T: Real>(x: T, y: T) -> T { hypot::<T>(x, y) }
fn _418<T: Real>(value: T) -> T { ln::<T>(value) }
fn _419<T: Real>(base: T, power: T) -> T { powf::<T>(base, power) }
fn _420(axis: Vec3, angle: f32) -> Quat { rotation_about(axis, angle) }
fn _421(from: Vec3, to: Vec3) -> Quat { rotation_between(from, to) }
fn _422(angle: f32) -> Quat { rotation_x(angle) }
fn _423(angle: f32) -> Quat { rotation_y(angle) }
fn _424(angle: f32) -> Quat { rotation_z(angle) }
fn _425<T: Real>(angle: T) -> T { sin::<T>(angle) }
fn _426<T: Real>(angle: T) -> (T, T) { sin_cos::<T>(angle) }
fn _427<T: Real>(angle: T) -> T { tan::<T>(angle) }
