// Written by `write_release`. Never edit it.
use crossbeam_channel::Receiver;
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
use std::option::Option;
use std::result::Result;
use std::string::String;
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
fn _50<'de>(it: Clock) -> impl Deserialize<'de> where Clock: Default { it }
fn _51(it: Contact) { let _: AgentId = it.agent; }
fn _52(it: Contact) { let _: f32 = it.distance; }
fn _53(it: Contact) { let _: Vec3 = it.position; }
fn _54(it: Contact) { let _: Vec3 = it.velocity; }
fn _55(it: Contact) { let _: f32 = it.exposure; }
fn _56(it: Contact) { let _: Vec3 = it.point; }
fn _57(agent: AgentId, position: Vec3, distance: f32) -> Contact { <Contact>::new(agent, position, distance) }
fn _58(it: Contact) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _59<'de>(it: Contact) -> impl Deserialize<'de> { it }
impl CustomFilter for super::Least { fn passes(self: &Self, _: &FilterContext<'_>) -> bool { loop {} } }
impl CustomFilter for super::Most { fn passes(self: &Self, _: &FilterContext<'_>) -> bool { loop {} } }
fn _62(_: &dyn CustomFilter) {}
fn _63<F: Fn(&FilterContext<'_>) -> bool + Send + Sync + 'static>(it: F) -> impl CustomFilter { it }
fn _64() -> DamageMode { DamageMode::Any }
fn _65() -> DamageMode { DamageMode::Hostile }
fn _66() -> DamageMode { DamageMode::Friendly }
fn _67() -> DamageMode { DamageMode::Neutral }
fn _68(it: DamageMode) -> &'static str { <DamageMode>::as_str(it) }
fn _69(it: DamageMode) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Default + Display { it }
fn _70<'de>(it: DamageMode) -> impl Deserialize<'de> { it }
impl Distances for super::Least { fn distance(self: &Self, _: AgentId, _: AgentId) -> Option<f32> { loop {} } }
impl Distances for super::Most { fn distance(self: &Self, _: AgentId, _: AgentId) -> Option<f32> { loop {} } }
fn _73(_: &dyn Distances) {}
fn _74(it: Roster) -> impl Distances { it }
fn _75(it: hulldown_core::Error) { if let hulldown_core::Error::OutOfRange { field, value, range, .. } = it { let _: &'static str = field; let _: f64 = value; let _: String = range; } }
fn _76(it: hulldown_core::Error) { if let hulldown_core::Error::Invalid { field, cause, .. } = it { let _: &'static str = field; let _: String = cause; } }
fn _77(field_0: AgentId) -> hulldown_core::Error { hulldown_core::Error::UnknownAgent(field_0) }
fn _78(it: hulldown_core::Error) { if let hulldown_core::Error::UnknownName { kind, name, .. } = it { let _: &'static str = kind; let _: String = name; } }
fn _79(it: hulldown_core::Error) { if let hulldown_core::Error::Lacks { agent, part, .. } = it { let _: AgentId = agent; let _: &'static str = part; } }
fn _80(it: &hulldown_core::Error) -> Option<&'static str> { <hulldown_core::Error>::field(it) }
fn _81(it: hulldown_core::Error) -> impl Send + Sync + Clone + Debug + PartialEq + std::error::Error + Display { it }
fn _82(it: Event) { if let Event::Seen { agent, target, .. } = it { let _: AgentId = agent; let _: AgentId = target; } }
fn _83(it: Event) { if let Event::Unseen { agent, target, .. } = it { let _: AgentId = agent; let _: AgentId = target; } }
fn _84(it: Event) { if let Event::Heard { agent, target, position, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: Vec3 = position; } }
fn _85(it: Event) { if let Event::TargetFound { agent, target, source, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: Source = source; } }
fn _86(it: Event) { if let Event::TargetLost { agent, target, reason, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: LossReason = reason; } }
fn _87(it: Event) { if let Event::LoseTimerStarted { agent, target, kind, seconds, last_known, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: TimerKind = kind; let _: f64 = seconds; let _: Vec3 = last_known; } }
fn _88(it: Event) { if let Event::TargetRegained { agent, target, .. } = it { let _: AgentId = agent; let _: AgentId = target; } }
fn _89(it: Event) { if let Event::StateChanged { agent, from, to, why, .. } = it { let _: AgentId = agent; let _: Arc<str> = from; let _: Arc<str> = to; let _: Arc<str> = why; } }
fn _90(it: Event) { if let Event::AwarenessChanged { agent, target, from, to, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: AwarenessState = from; let _: AwarenessState = to; } }
fn _91(it: Event) { if let Event::Registered { target, .. } = it { let _: AgentId = target; } }
fn _92(it: Event) { if let Event::Unregistered { target, .. } = it { let _: AgentId = target; } }
fn _93(it: Event) { if let Event::Orphaned { target, agents, .. } = it { let _: AgentId = target; let _: Vec<AgentId> = agents; } }
fn _94(it: Event) { if let Event::RoleChanged { agent, target, role, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: Option<Arc<str>> = role; } }
fn _95(it: Event) { if let Event::ThreatCreated { instance, .. } = it { let _: Arc<str> = instance; } }
fn _96(it: Event) { if let Event::ThreatRemoved { instance, .. } = it { let _: Arc<str> = instance; } }
fn _97(it: Event) { if let Event::ThreatChanged { instance, op, enemy, actor, result, .. } = it { let _: Arc<str> = instance; let _: ThreatOp = op; let _: Option<AgentId> = enemy; let _: Option<AgentId> = actor; let _: ThreatResult = result; } }
fn _98(it: Event) { if let Event::ThreatRefused { instance, op, enemy, actor, reason, .. } = it { let _: Arc<str> = instance; let _: ThreatOp = op; let _: Option<AgentId> = enemy; let _: Option<AgentId> = actor; let _: ThreatRefusal = reason; } }
fn _99(it: Event) { if let Event::Marked { agent, target, .. } = it { let _: AgentId = agent; let _: AgentId = target; } }
fn _100(it: Event) { if let Event::StareLevel { agent, target, level, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: f32 = level; } }
fn _101(it: Event) { if let Event::StareCompleted { agent, target, seconds, .. } = it { let _: AgentId = agent; let _: AgentId = target; let _: f64 = seconds; } }
fn _102(it: Event) { if let Event::Fired { agent, target, .. } = it { let _: AgentId = agent; let _: Option<AgentId> = target; } }
fn _103(it: Event) { if let Event::Hit { agent, by, amount, position, .. } = it { let _: AgentId = agent; let _: AgentId = by; let _: f32 = amount; let _: Option<Vec3> = position; } }
fn _104(it: Event) { if let Event::Died { agent, .. } = it { let _: AgentId = agent; } }
fn _105(it: &Event) -> &'static str { <Event>::name(it) }
fn _106(it: &Event) -> Option<AgentId> { <Event>::agent(it) }
fn _107(it: &Event) -> Option<AgentId> { <Event>::other(it) }
fn _108(it: Event) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _109<'de>(it: Event) -> impl Deserialize<'de> { it }
const _: Filter = Filter::ANYONE;
const _: Filter = Filter::LIVING;
const _: Filter = Filter::DYING;
const _: Filter = Filter::DEAD;
const _: Filter = Filter::OPPONENT;
const _: Filter = Filter::ALLY;
const _: Filter = Filter::BYSTANDER;
fn _117(it: Filter, flags: Filter) -> bool { <Filter>::contains(it, flags) }
fn _118(it: Filter, life: Life) -> bool { <Filter>::admits_life(it, life) }
fn _119(it: Filter, regard: Regard) -> bool { <Filter>::admits_side(it, regard) }
fn _120(it: Filter) -> impl Iterator<Item = &'static str> { <Filter>::names(it) }
fn _121(it: Filter) -> impl Send + Sync + Clone + Copy + PartialEq + Eq + Hash + Serialize + Default + BitOr<Output = Filter> + Debug { it }
fn _122<'de>(it: Filter) -> impl Deserialize<'de> { it }
fn _123<'a>(it: &FilterContext<'a>) -> &'a Member { <FilterContext<'a>>::agent(it) }
fn _124<'a>(it: &FilterContext<'a>) -> &'a Member { <FilterContext<'a>>::other(it) }
fn _125<'a>(it: &FilterContext<'a>) -> Regard { <FilterContext<'a>>::regard(it) }
fn _126<'a>(it: &FilterContext<'a>) -> bool { <FilterContext<'a>>::passes_flags(it) }
fn _127<'a>(it: FilterContext<'a>) -> impl Send + Sync { it }
fn _128() -> Life { Life::Living }
fn _129() -> Life { Life::Dying }
fn _130() -> Life { Life::Dead }
fn _131(it: Life) -> &'static str { <Life>::as_str(it) }
fn _132(it: Life) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Default + Display { it }
fn _133<'de>(it: Life) -> impl Deserialize<'de> { it }
fn _134<'a>(it: &mut ListWriter<'a>, observer: AgentId, contacts: impl IntoIterator<Item = Contact>) { <ListWriter<'a>>::list(it, observer, contacts) }
fn _135<'a>(it: ListWriter<'a>) -> impl Send + Sync + Debug { it }
fn _136() -> LossReason { LossReason::Timeout }
fn _137() -> LossReason { LossReason::Despawned }
fn _138() -> LossReason { LossReason::Dead }
fn _139() -> LossReason { LossReason::Filtered }
fn _140() -> LossReason { LossReason::Replaced }
fn _141() -> LossReason { LossReason::Disabled }
fn _142() -> LossReason { LossReason::Unregistered }
fn _143() -> LossReason { LossReason::Unassigned }
fn _144() -> LossReason { LossReason::Forgotten }
fn _145(it: LossReason) -> &'static str { <LossReason>::as_str(it) }
fn _146(it: LossReason) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Display { it }
fn _147<'de>(it: LossReason) -> impl Deserialize<'de> { it }
fn _148() -> MachineState { <MachineState>::new() }
fn _149(it: &MachineState, clock: &Clock) -> Option<Duration> { <MachineState>::time_in_state(it, clock) }
fn _150(it: MachineState) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize { it }
fn _151<'de>(it: MachineState) -> impl Deserialize<'de> where MachineState: Default { it }
fn _152(it: &Member) -> AgentId { <Member>::id(it) }
fn _153<'it>(it: &'it Member) -> &'it Profile { <Member>::profile(it) }
fn _154(it: &Member) -> bool { <Member>::is_living(it) }
fn _155<'it>(it: &'it Member) -> Option<&'it Placement> { <Member>::placement(it) }
fn _156(it: &Member) -> Option<Vec3> { <Member>::aim(it) }
fn _157(it: &Member) -> Option<AgentId> { <Member>::exception(it) }
fn _158(it: &Member, name: &str) -> Option<f32> { <Member>::value(it, name) }
fn _159<'it>(it: &'it Member) -> impl Iterator<Item = (&'it str, f32)> { <Member>::values(it) }
fn _160(it: Member) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _161<'de>(it: Member) -> impl Deserialize<'de> { it }
fn _162(it: Placement) { let _: Vec3 = it.position; }
fn _163(it: Placement) { let _: Vec3 = it.centre; }
fn _164(it: Placement) { let _: Vec3 = it.facing; }
fn _165(it: Placement) { let _: Vec3 = it.velocity; }
fn _166() -> Placement { <Placement>::new() }
fn _167(it: Placement, position: Vec3) -> Placement { <Placement>::position(it, position) }
fn _168(it: Placement, centre: Vec3) -> Placement { <Placement>::centre(it, centre) }
fn _169(it: Placement, facing: Vec3) -> Placement { <Placement>::facing(it, facing) }
fn _170(it: Placement, velocity: Vec3) -> Placement { <Placement>::velocity(it, velocity) }
fn _171(position: Vec3) -> Placement { <Placement>::at(position) }
fn _172(it: Placement) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Copy + Default { it }
fn _173<'de>(it: Placement) -> impl Deserialize<'de> where Placement: Default { it }
fn _174(it: Profile) { let _: Option<Arc<str>> = it.name; }
fn _175(it: Profile) { let _: Option<u8> = it.team; }
fn _176(it: Profile) { let _: bool = it.player; }
fn _177(it: Profile) { let _: Life = it.life; }
fn _178(it: Profile) { let _: TeamRules = it.rules; }
fn _179(it: Profile) { let _: Filter = it.filter; }
fn _180(it: Profile) { let _: Option<Arc<str>> = it.custom_filter; }
fn _181(it: Profile) { let _: Vec<Arc<str>> = it.tags; }
fn _182(it: Profile) { let _: f32 = it.visibility; }
fn _183(it: Profile) { let _: u64 = it.user_data; }
fn _184(it: Profile) { let _: Option<u64> = it.random_stream; }
fn _185() -> Profile { <Profile>::new() }
fn _186(it: Profile, name: impl Into<Arc<str>>) -> Profile { <Profile>::name(it, name) }
fn _187(it: Profile, team: impl Into<Option<u8>>) -> Profile { <Profile>::team(it, team) }
fn _188(it: Profile, player: bool) -> Profile { <Profile>::player(it, player) }
fn _189(it: Profile, life: Life) -> Profile { <Profile>::life(it, life) }
fn _190(it: Profile, rules: TeamRules) -> Profile { <Profile>::rules(it, rules) }
fn _191(it: Profile, filter: Filter) -> Profile { <Profile>::filter(it, filter) }
fn _192(it: Profile, custom_filter: impl Into<Arc<str>>) -> Profile { <Profile>::custom_filter(it, custom_filter) }
fn _193(it: Profile, tags: impl IntoIterator<Item = impl Into<Arc<str>>>) -> Profile { <Profile>::tags(it, tags) }
fn _194(it: Profile, visibility: f32) -> Profile { <Profile>::visibility(it, visibility) }
fn _195(it: Profile, user_data: u64) -> Profile { <Profile>::user_data(it, user_data) }
fn _196(it: Profile, random_stream: impl Into<Option<u64>>) -> Profile { <Profile>::random_stream(it, random_stream) }
fn _197(it: &Profile, tag: &str) -> bool { <Profile>::has_tag(it, tag) }
fn _198(it: Profile) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _199<'de>(it: Profile) -> impl Deserialize<'de> where Profile: Default { it }
fn _200() -> Publisher { <Publisher>::new() }
fn _201(it: &mut Publisher, capacity: usize) -> Subscription { <Publisher>::subscribe(it, capacity) }
fn _202(it: &mut Publisher, clock: &Clock, fill: impl FnOnce(&mut ListWriter<'_>)) -> TargetLists { <Publisher>::publish(it, clock, fill) }
fn _203(it: Publisher) -> impl Send + Sync + Debug + Default + Clone { it }
fn _204(seed: u64, stream: u64) -> Random { <Random>::new(seed, stream) }
fn _205(it: &mut Random) -> u64 { <Random>::bits(it) }
fn _206(it: &mut Random) -> f32 { <Random>::fraction(it) }
fn _207(it: &mut Random, low: f32, high: f32) -> f32 { <Random>::between(it, low, high) }
fn _208(it: &mut Random, len: usize) -> Option<usize> { <Random>::index(it, len) }
fn _209(it: Random) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Serialize { it }
fn _210<'de>(it: Random) -> impl Deserialize<'de> { it }
fn _211(it: Regard) { let _: Relation = it.relation; }
fn _212(it: Regard) { let _: bool = it.may_fight; }
fn _213(it: Regard) { let _: TeamRule = it.rule; }
fn _214(it: Regard) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize { it }
fn _215<'de>(it: Regard) -> impl Deserialize<'de> { it }
fn _216() -> Relation { Relation::Friendly }
fn _217() -> Relation { Relation::Neutral }
fn _218() -> Relation { Relation::Hostile }
fn _219(it: Relation) -> &'static str { <Relation>::as_str(it) }
fn _220(it: Relation) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Display { it }
fn _221<'de>(it: Relation) -> impl Deserialize<'de> { it }
fn _222() -> Roster { <Roster>::new() }
fn _223(seed: u64) -> Roster { <Roster>::with_seed(seed) }
fn _224(it: &mut Roster, profile: Profile) -> Result<AgentId, hulldown_core::Error> { <Roster>::insert(it, profile) }
fn _225(it: &mut Roster, agent: AgentId) -> Option<Member> { <Roster>::remove(it, agent) }
fn _226<'it>(it: &'it Roster, agent: AgentId) -> Option<&'it Member> { <Roster>::get(it, agent) }
fn _227<'it>(it: &'it Roster) -> &'it [AgentId] { <Roster>::ids(it) }
fn _228<'it>(it: &'it Roster) -> impl Iterator<Item = &'it Member> { <Roster>::iter(it) }
fn _229(it: &mut Roster, agent: AgentId, profile: Profile) -> Result<(), hulldown_core::Error> { <Roster>::set_profile(it, agent, profile) }
fn _230(it: &mut Roster, agent: AgentId, placement: Option<Placement>) { <Roster>::set_placement(it, agent, placement) }
fn _231(it: &mut Roster, agent: AgentId, aim: Option<Vec3>) -> Result<(), hulldown_core::Error> { <Roster>::set_aim(it, agent, aim) }
fn _232(it: &mut Roster, agent: AgentId, name: &str, value: f32) -> Result<(), hulldown_core::Error> { <Roster>::set_value(it, agent, name, value) }
fn _233<'it>(it: &'it mut Roster, agent: AgentId) -> Option<&'it mut Random> { <Roster>::random(it, agent) }
fn _234(it: &Roster, agent: AgentId, other: AgentId) -> Option<Regard> { <Roster>::regard(it, agent, other) }
fn _235(it: &Roster, agent: AgentId, other: AgentId) -> Option<Relation> { <Roster>::relation(it, agent, other) }
fn _236(it: &Roster, agent: AgentId, other: AgentId, mode: DamageMode) -> bool { <Roster>::can_damage(it, agent, other, mode) }
fn _237(it: &Roster, agent: AgentId, other: AgentId) -> bool { <Roster>::passes(it, agent, other) }
fn _238(it: &mut Roster, name: &str, filter: impl CustomFilter) { <Roster>::add_filter(it, name, filter) }
fn _239(it: &mut Roster, name: Option<&str>) -> Result<(), hulldown_core::Error> { <Roster>::set_default_filter(it, name) }
fn _240(it: &mut Roster, other: &Roster) -> Result<(), hulldown_core::Error> { <Roster>::attach_from(it, other) }
fn _241(it: Roster) -> impl Send + Sync + Clone + Debug + Default + Serialize + Distances { it }
fn _242<'de>(it: Roster) -> impl Deserialize<'de> where Roster: Default { it }
fn _243() -> Source { Source::Sensor }
fn _244() -> Source { Source::Signal }
fn _245() -> Source { Source::Hit }
fn _246() -> Source { Source::Pool }
fn _247() -> Source { Source::Assigned }
fn _248(it: Source) -> &'static str { <Source>::as_str(it) }
fn _249(it: Source) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Display { it }
fn _250<'de>(it: Source) -> impl Deserialize<'de> { it }
fn _251<G, A>(name: &str) -> State<G, A> { <State<G, A>>::new(name) }
fn _252<G, A>(it: State<G, A>, action: A) -> State<G, A> { <State<G, A>>::on_enter(it, action) }
fn _253<G, A>(it: State<G, A>, action: A) -> State<G, A> { <State<G, A>>::on_update(it, action) }
fn _254<G, A>(it: State<G, A>, action: A) -> State<G, A> { <State<G, A>>::on_exit(it, action) }
fn _255<G, A>(it: State<G, A>, transition: Transition<G>) -> State<G, A> { <State<G, A>>::transition(it, transition) }
fn _256<G, A>(it: State<G, A>, state: State<G, A>) -> State<G, A> { <State<G, A>>::child(it, state) }
fn _257<G, A>(it: State<G, A>) -> impl Send where A: Send, G: Send { it }
fn _258<G, A>(it: State<G, A>) -> impl Sync where A: Sync, G: Sync { it }
fn _259<G: Clone, A: Clone>(it: State<G, A>) -> impl Clone { it }
fn _260<G: Debug, A: Debug>(it: State<G, A>) -> impl Debug { it }
fn _261<'a>(it: StateChange<'a>) { let _: &'a Arc<str> = it.from; }
fn _262<'a>(it: StateChange<'a>) { let _: &'a Arc<str> = it.to; }
fn _263<'a>(it: StateChange<'a>) { let _: &'a Arc<str> = it.why; }
fn _264<'a>(it: StateChange<'a>) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq { it }
fn _265<G, A>(it: &StateMachine<G, A>) -> Chart { <StateMachine<G, A>>::chart(it) }
fn _266<G, A>(states: impl IntoIterator<Item = State<G, A>>, from_any: impl IntoIterator<Item = Transition<G>>) -> Result<StateMachine<G, A>, hulldown_core::Error> { <StateMachine<G, A>>::new(states, from_any) }
fn _267<'it, G, A, C>(it: &'it StateMachine<G, A>, state: &mut MachineState, clock: &Clock, context: &mut C) -> Option<StateChange<'it>> where G: Fn(&C) -> bool, A: Fn(&mut C, &mut Turn<'_>) { <StateMachine<G, A>>::step::<C>(it, state, clock, context) }
fn _268<G, A, C>(it: &StateMachine<G, A>, state: &mut MachineState, clock: &Clock, context: &mut C) where A: Fn(&mut C, &mut Turn<'_>) { <StateMachine<G, A>>::stop::<C>(it, state, clock, context) }
fn _269<'it, G, A>(it: &'it StateMachine<G, A>, state: &MachineState) -> Option<&'it str> { <StateMachine<G, A>>::current(it, state) }
fn _270<'it, G, A>(it: &'it StateMachine<G, A>, state: &MachineState) -> impl Iterator<Item = &'it str> { <StateMachine<G, A>>::active(it, state) }
fn _271<G, A>(it: StateMachine<G, A>) -> impl Send where G: Send, A: Send { it }
fn _272<G, A>(it: StateMachine<G, A>) -> impl Sync where G: Sync, A: Sync { it }
fn _273<G: Clone, A: Clone>(it: StateMachine<G, A>) -> impl Clone { it }
fn _274<G: Debug, A: Debug>(it: StateMachine<G, A>) -> impl Debug { it }
fn _275(it: &Subscription) -> Option<TargetLists> { <Subscription>::recv(it) }
fn _276(it: &Subscription) -> Option<TargetLists> { <Subscription>::try_recv(it) }
fn _277(it: &Subscription) -> Option<TargetLists> { <Subscription>::latest(it) }
fn _278<'it>(it: &'it Subscription) -> &'it Receiver<TargetLists> { <Subscription>::receiver(it) }
fn _279(it: Subscription) -> impl Send + Sync + Debug { it }
fn _280<'a>(it: &TargetList<'a>) -> impl Iterator<Item = Contact> + use<'a> { <TargetList<'a>>::iter(it) }
fn _281<'a>(it: &TargetList<'a>) -> impl Iterator<Item = AgentId> + use<'a> { <TargetList<'a>>::agents(it) }
fn _282<'a>(it: &TargetList<'a>, agent: AgentId) -> Option<Contact> { <TargetList<'a>>::get(it, agent) }
fn _283<'a>(it: &TargetList<'a>) -> usize { <TargetList<'a>>::len(it) }
fn _284<'a>(it: &TargetList<'a>) -> bool { <TargetList<'a>>::is_empty(it) }
fn _285<'a>(it: TargetList<'a>) -> impl Send + Sync + Clone + Copy + Debug + Default { it }
fn _286<'it>(it: &'it TargetLists) -> &'it Clock { <TargetLists>::clock(it) }
fn _287<'it>(it: &'it TargetLists, observer: AgentId) -> TargetList<'it> { <TargetLists>::of(it, observer) }
fn _288(it: &TargetLists) -> usize { <TargetLists>::contact_count(it) }
fn _289(it: TargetLists) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize { it }
fn _290<'de>(it: TargetLists) -> impl Deserialize<'de> { it }
fn _291() -> TeamRule { TeamRule::Itself }
fn _292() -> TeamRule { TeamRule::FightOnly }
fn _293() -> TeamRule { TeamRule::SameTeam }
fn _294() -> TeamRule { TeamRule::IgnorePlayer }
fn _295() -> TeamRule { TeamRule::HostileTeams }
fn _296() -> TeamRule { TeamRule::ExcludedTeams }
fn _297() -> TeamRule { TeamRule::IgnoreNeutrals }
fn _298() -> TeamRule { TeamRule::FreeForAll }
fn _299() -> TeamRule { TeamRule::NoTeam }
fn _300() -> TeamRule { TeamRule::OtherTeam }
fn _301(it: TeamRule) -> &'static str { <TeamRule>::as_str(it) }
fn _302(it: TeamRule) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Display { it }
fn _303<'de>(it: TeamRule) -> impl Deserialize<'de> { it }
fn _304(it: TeamRules) { let _: bool = it.free_for_all; }
fn _305(it: TeamRules) { let _: bool = it.ignore_player; }
fn _306(it: TeamRules) { let _: bool = it.ignore_neutrals; }
fn _307(it: TeamRules) { let _: Vec<u8> = it.excluded_teams; }
fn _308(it: TeamRules) { let _: Vec<u8> = it.hostile_teams; }
fn _309(it: TeamRules) { let _: Option<AgentId> = it.fight_only; }
fn _310() -> TeamRules { <TeamRules>::new() }
fn _311(it: TeamRules, free_for_all: bool) -> TeamRules { <TeamRules>::free_for_all(it, free_for_all) }
fn _312(it: TeamRules, ignore_player: bool) -> TeamRules { <TeamRules>::ignore_player(it, ignore_player) }
fn _313(it: TeamRules, ignore_neutrals: bool) -> TeamRules { <TeamRules>::ignore_neutrals(it, ignore_neutrals) }
fn _314(it: TeamRules, excluded_teams: impl Into<Vec<u8>>) -> TeamRules { <TeamRules>::excluded_teams(it, excluded_teams) }
fn _315(it: TeamRules, hostile_teams: impl Into<Vec<u8>>) -> TeamRules { <TeamRules>::hostile_teams(it, hostile_teams) }
fn _316(it: TeamRules, fight_only: impl Into<Option<AgentId>>) -> TeamRules { <TeamRules>::fight_only(it, fight_only) }
fn _317(it: TeamRules) -> impl Send + Sync + Clone + Debug + Serialize + Default + PartialEq { it }
fn _318<'de>(it: TeamRules) -> impl Deserialize<'de> where TeamRules: Default { it }
fn _319() -> ThreatOp { ThreatOp::Create }
fn _320() -> ThreatOp { ThreatOp::Remove }
fn _321() -> ThreatOp { ThreatOp::Engage }
fn _322() -> ThreatOp { ThreatOp::Damage }
fn _323() -> ThreatOp { ThreatOp::Heal }
fn _324() -> ThreatOp { ThreatOp::Taunt }
fn _325() -> ThreatOp { ThreatOp::Forget }
fn _326() -> ThreatOp { ThreatOp::Evade }
fn _327() -> ThreatOp { ThreatOp::Load }
fn _328(it: ThreatOp) -> &'static str { <ThreatOp>::as_str(it) }
fn _329(it: ThreatOp) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Display { it }
fn _330<'de>(it: ThreatOp) -> impl Deserialize<'de> { it }
fn _331(it: ThreatRefusal) { if let ThreatRefusal::Hook { by, reason, .. } = it { let _: Arc<str> = by; let _: Arc<str> = reason; } }
fn _332() -> ThreatRefusal { ThreatRefusal::Invalid }
fn _333() -> ThreatRefusal { ThreatRefusal::Stale }
fn _334() -> ThreatRefusal { ThreatRefusal::NotEngaged }
fn _335() -> ThreatRefusal { ThreatRefusal::Capacity }
fn _336<'it>(it: &'it ThreatRefusal) -> &'it str { <ThreatRefusal>::reason(it) }
fn _337<'it>(it: &'it ThreatRefusal) -> Option<&'it str> { <ThreatRefusal>::by(it) }
fn _338(it: ThreatRefusal) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Serialize + Display + std::error::Error { it }
fn _339<'de>(it: ThreatRefusal) -> impl Deserialize<'de> { it }
fn _340(it: ThreatResult) { let _: u32 = it.tables; }
fn _341(it: ThreatResult) { let _: f64 = it.added; }
fn _342(it: ThreatResult) { let _: Option<u64> = it.sequence; }
fn _343(it: ThreatResult) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Serialize { it }
fn _344<'de>(it: ThreatResult) -> impl Deserialize<'de> where ThreatResult: Default { it }
fn _345(it: &Timer, clock: &Clock) -> bool { <Timer>::has_ended(it, clock) }
fn _346(it: &Timer, time: Duration, clock: &Clock) -> bool { <Timer>::has_run_for(it, time, clock) }
fn _347(it: &Timer, clock: &Clock) -> Duration { <Timer>::elapsed(it, clock) }
fn _348(it: &Timer, clock: &Clock) -> Duration { <Timer>::remaining(it, clock) }
fn _349(it: &Timer) -> Duration { <Timer>::length(it) }
fn _350(it: Timer) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize { it }
fn _351<'de>(it: Timer) -> impl Deserialize<'de> { it }
fn _352() -> TimerKind { TimerKind::Internal }
fn _353() -> TimerKind { TimerKind::External }
fn _354(it: TimerKind) -> &'static str { <TimerKind>::as_str(it) }
fn _355(it: TimerKind) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize + Display { it }
fn _356<'de>(it: TimerKind) -> impl Deserialize<'de> { it }
fn _357<G>(state: &str) -> Transition<G> { <Transition<G>>::to(state) }
fn _358<G>(it: Transition<G>, label: &str, guard: G) -> Transition<G> { <Transition<G>>::when(it, label, guard) }
fn _359<G>(it: Transition<G>, time: Duration) -> Transition<G> { <Transition<G>>::after(it, time) }
fn _360<G: Clone>(it: Transition<G>) -> impl Clone { it }
fn _361<G: Debug>(it: Transition<G>) -> impl Debug { it }
fn _362<G>(it: Transition<G>) -> impl Send where G: Send { it }
fn _363<G>(it: Transition<G>) -> impl Sync where G: Sync { it }
fn _364<'l0>(it: &Turn<'l0>) -> Duration { <Turn<'l0>>::time_in_state(it) }
fn _365<'l0>(it: &mut Turn<'l0>, state: &str) -> Result<(), hulldown_core::Error> { <Turn<'l0>>::go_to(it, state) }
fn _366<'a>(it: Turn<'a>) -> impl Send + Sync + Debug { it }
use hulldown_core::Vec3 as _;
