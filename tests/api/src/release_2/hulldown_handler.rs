// Written by `write_release`. Never edit it.
use hulldown::rapier3d::glamx::Vec3;
use hulldown_core::AgentId;
use hulldown_core::AwarenessState;
use hulldown_core::Clock;
use hulldown_core::Contact;
use hulldown_core::Distances;
use hulldown_core::Error;
use hulldown_core::Event;
use hulldown_core::Member;
use hulldown_core::Random;
use hulldown_core::Roster;
use hulldown_core::Source;
use hulldown_core::TargetLists;
use hulldown_core::ThreatOp;
use hulldown_core::ThreatRefusal;
use hulldown_core::ThreatResult;
use hulldown_core::TimerKind;
use hulldown_handler::Awareness;
use hulldown_handler::Candidate;
use hulldown_handler::Candidates;
use hulldown_handler::Considered;
use hulldown_handler::Cursor;
use hulldown_handler::CustomSelector;
use hulldown_handler::DEFAULT_THREAT_INSTANCE;
use hulldown_handler::Decision;
use hulldown_handler::Dispatch;
use hulldown_handler::HandlerStatus;
use hulldown_handler::Handlers;
use hulldown_handler::Handling;
use hulldown_handler::Hit;
use hulldown_handler::HookContext;
use hulldown_handler::Memory;
use hulldown_handler::Meter;
use hulldown_handler::Observation;
use hulldown_handler::Pool;
use hulldown_handler::Radio;
use hulldown_handler::Role;
use hulldown_handler::RoleSlots;
use hulldown_handler::Selector;
use hulldown_handler::SelectorContext;
use hulldown_handler::Stare;
use hulldown_handler::StareReading;
use hulldown_handler::Target;
use hulldown_handler::TargetVerdict;
use hulldown_handler::Targeting;
use hulldown_handler::ThreatBook;
use hulldown_handler::ThreatCommand;
use hulldown_handler::ThreatEvent;
use hulldown_handler::ThreatHook;
use hulldown_handler::ThreatPreset;
use hulldown_handler::ThreatPresets;
use hulldown_handler::ThreatRow;
use hulldown_handler::ThreatSettings;
use hulldown_handler::ThreatTable;
use hulldown_handler::ThreatTables;
use hulldown_handler::Track;
use hulldown_handler::TrackSource;
use serde::Deserialize;
use serde::Serialize;
use std::boxed::Box;
use std::clone::Clone;
use std::cmp::Eq;
use std::cmp::PartialEq;
use std::convert::Into;
use std::default::Default;
use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::iter::Iterator;
use std::marker::Copy;
use std::marker::Send;
use std::marker::Sync;
use std::ops::Fn;
use std::ops::FnOnce;
use std::option::Option;
use std::result::Result;
use std::sync::Arc;
use std::time::Duration;
use std::vec::Vec;

fn _0(it: Awareness) { let _: Duration = it.detect_time; }
fn _1(it: Awareness) { let _: Duration = it.decay_time; }
fn _2(it: Awareness) { let _: Duration = it.forget_after; }
fn _3(it: Awareness) { let _: f32 = it.suspicious_at; }
fn _4(it: Awareness) { let _: bool = it.always_aware; }
fn _5(it: Awareness) { let _: f32 = it.alert_gain; }
fn _6() -> Awareness { <Awareness>::new() }
fn _7(it: Awareness, detect_time: Duration) -> Awareness { <Awareness>::detect_time(it, detect_time) }
fn _8(it: Awareness, decay_time: Duration) -> Awareness { <Awareness>::decay_time(it, decay_time) }
fn _9(it: Awareness, forget_after: Duration) -> Awareness { <Awareness>::forget_after(it, forget_after) }
fn _10(it: Awareness, suspicious_at: f32) -> Awareness { <Awareness>::suspicious_at(it, suspicious_at) }
fn _11(it: Awareness, always_aware: bool) -> Awareness { <Awareness>::always_aware(it, always_aware) }
fn _12(it: Awareness, alert_gain: f32) -> Awareness { <Awareness>::alert_gain(it, alert_gain) }
fn _13(it: &Awareness, level: f32, clarity: f32, is_alert: bool) -> Option<Duration> { <Awareness>::time_to_detect(it, level, clarity, is_alert) }
fn _14(it: Awareness) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _15<'de>(it: Awareness) -> impl Deserialize<'de> where Awareness: Default { it }
fn _16<'a>(it: &Candidate<'a>) -> AgentId { <Candidate<'a>>::agent(it) }
fn _17<'a>(it: &Candidate<'a>) -> &'a Member { <Candidate<'a>>::member(it) }
fn _18<'a>(it: &Candidate<'a>) -> Option<Contact> { <Candidate<'a>>::contact(it) }
fn _19<'a>(it: &Candidate<'a>) -> f32 { <Candidate<'a>>::distance(it) }
fn _20<'a>(it: &Candidate<'a>) -> u32 { <Candidate<'a>>::load(it) }
fn _21<'a>(it: &Candidate<'a>) -> bool { <Candidate<'a>>::is_current(it) }
fn _22<'a>(it: &Candidate<'a>) -> Option<AwarenessState> { <Candidate<'a>>::awareness(it) }
fn _23<'a>(it: &Candidate<'a>) -> Option<f64> { <Candidate<'a>>::threat(it) }
fn _24<'a>(it: &Candidate<'a>) -> bool { <Candidate<'a>>::leads_threat(it) }
fn _25<'a>(it: &Candidate<'a>) -> f32 { <Candidate<'a>>::threat_share(it) }
fn _26<'a>(it: &Candidate<'a>) -> f32 { <Candidate<'a>>::clarity(it) }
fn _27<'a>(it: &Candidate<'a>) -> Option<f32> { <Candidate<'a>>::gap(it) }
fn _28<'a>(it: &Candidate<'a>) -> Option<&'a Track> { <Candidate<'a>>::track(it) }
fn _29<'a>(it: &Candidate<'a>) -> Option<Duration> { <Candidate<'a>>::track_age(it) }
fn _30<'a>(it: &Candidate<'a>) -> bool { <Candidate<'a>>::is_worst_attacker(it) }
fn _31<'a>(it: Candidate<'a>) -> impl Clone + Copy { it }
fn _32() -> Candidates { Candidates::Sensed }
fn _33() -> Candidates { Candidates::Pool }
fn _34(it: Candidates) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Serialize { it }
fn _35<'de>(it: Candidates) -> impl Deserialize<'de> { it }
fn _36(it: Considered) { let _: AgentId = it.agent; }
fn _37(it: Considered) { let _: Option<f32> = it.distance; }
fn _38(it: Considered) { let _: u32 = it.load; }
fn _39(it: Considered) { let _: Option<f64> = it.threat; }
fn _40(it: Considered) { let _: Option<f32> = it.score; }
fn _41(it: Considered) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _42<'de>(it: Considered) -> impl Deserialize<'de> { it }
fn _43(agents: Vec<AgentId>) -> Option<Cursor> { <Cursor>::new(agents) }
fn _44<'it>(it: &'it Cursor) -> &'it [AgentId] { <Cursor>::agents(it) }
fn _45(it: &Cursor, is_valid: impl Fn(AgentId) -> bool) -> Option<AgentId> { <Cursor>::marked(it, is_valid) }
fn _46(it: &mut Cursor, is_valid: impl Fn(AgentId) -> bool) -> Option<AgentId> { <Cursor>::next(it, is_valid) }
fn _47(it: &mut Cursor, is_valid: impl Fn(AgentId) -> bool) -> Option<AgentId> { <Cursor>::previous(it, is_valid) }
fn _48(it: Cursor) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Serialize { it }
fn _49<'de>(it: Cursor) -> impl Deserialize<'de> { it }
impl CustomSelector for super::Least { fn select(self: &Self, _: &mut SelectorContext<'_>) -> Option<AgentId> { loop {} } }
impl CustomSelector for super::Most { fn select(self: &Self, _: &mut SelectorContext<'_>) -> Option<AgentId> { loop {} } }
fn _52(_: &dyn CustomSelector) {}
fn _53<F: Fn(&mut SelectorContext<'_>) -> Option<AgentId> + Send + Sync + 'static>(it: F) -> impl CustomSelector { it }
const _: &str = DEFAULT_THREAT_INSTANCE;
fn _55(it: Decision) { let _: u64 = it.tick; }
fn _56(it: Decision) { let _: Selector = it.selector; }
fn _57(it: Decision) { let _: Vec<Considered> = it.candidates; }
fn _58(it: Decision) { let _: Option<AgentId> = it.picked; }
fn _59(it: Decision) { let _: Option<f32> = it.margin; }
fn _60(it: Decision) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _61<'de>(it: Decision) -> impl Deserialize<'de> { it }
fn _62<'l0>(it: &mut Dispatch<'l0>, agent: AgentId, maker: AgentId, position: Vec3) -> Result<(), Error> { <Dispatch<'l0>>::hear(it, agent, maker, position) }
fn _63<'l0>(it: &mut Dispatch<'l0>, agent: AgentId, maker: AgentId, position: Vec3, strength: f32) -> Result<(), Error> { <Dispatch<'l0>>::hear_with_strength(it, agent, maker, position, strength) }
fn _64<'l0>(it: &mut Dispatch<'l0>, agent: AgentId, observation: Observation) -> Result<(), Error> { <Dispatch<'l0>>::notice(it, agent, observation) }
fn _65<'l0>(it: &mut Dispatch<'l0>, agent: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::hold_target(it, agent) }
fn _66<'l0>(it: &mut Dispatch<'l0>, agent: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::release_target(it, agent) }
fn _67<'l0>(it: &mut Dispatch<'l0>, agent: AgentId, target: Option<AgentId>) -> Result<(), Error> { <Dispatch<'l0>>::assign(it, agent, target) }
fn _68<'l0>(it: &mut Dispatch<'l0>, agent: AgentId, target: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::switch_target(it, agent, target) }
fn _69<'l0>(it: &mut Dispatch<'l0>, agent: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::reassign(it, agent) }
fn _70<'l0>(it: &mut Dispatch<'l0>) { <Dispatch<'l0>>::balance(it) }
fn _71<'l0>(it: &mut Dispatch<'l0>, from: AgentId, to: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::transfer(it, from, to) }
fn _72<'l0>(it: &mut Dispatch<'l0>, target: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::focus_all(it, target) }
fn _73<'l0>(it: &mut Dispatch<'l0>, pool: Pool) -> Result<(), Error> { <Dispatch<'l0>>::set_pool(it, pool) }
fn _74<'l0>(it: &mut Dispatch<'l0>, target: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::register(it, target) }
fn _75<'l0>(it: &mut Dispatch<'l0>, target: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::unregister(it, target) }
fn _76<'l0>(it: &mut Dispatch<'l0>) { <Dispatch<'l0>>::reevaluate(it) }
fn _77<'l0>(it: &mut Dispatch<'l0>, agent: AgentId, target: AgentId, position: Option<Vec3>) -> Result<(), Error> { <Dispatch<'l0>>::signal(it, agent, target, position) }
fn _78<'l0>(it: &mut Dispatch<'l0>, agent: AgentId, hit: Hit) -> Result<(), Error> { <Dispatch<'l0>>::hit(it, agent, hit) }
fn _79<'l0>(it: &mut Dispatch<'l0>, instance: &str, command: ThreatCommand<AgentId>) -> Result<ThreatResult, ThreatRefusal> { <Dispatch<'l0>>::threat(it, instance, command) }
fn _80<'l0, T>(it: &mut Dispatch<'l0>, edit: impl FnOnce(&mut ThreatBook<AgentId>, &mut Vec<ThreatEvent<AgentId>>) -> T) -> T { <Dispatch<'l0>>::edit_threat::<T>(it, edit) }
fn _81<'l0>(it: &mut Dispatch<'l0>, agent: AgentId, by: AgentId, amount: f32) -> Result<(), Error> { <Dispatch<'l0>>::heal(it, agent, by, amount) }
fn _82<'a>(it: Dispatch<'a>, distances: &'a (dyn Distances)) -> Dispatch<'a> { <Dispatch<'a>>::measuring_by(it, distances) }
fn _83<'a>(it: &mut Dispatch<'a>, lists: &TargetLists) { <Dispatch<'a>>::update(it, lists) }
fn _84<'a>(it: &mut Dispatch<'a>, agent: AgentId, settings: Handling) -> Result<(), Error> { <Dispatch<'a>>::configure(it, agent, settings) }
fn _85<'a>(it: &mut Dispatch<'a>, agent: AgentId) { <Dispatch<'a>>::refresh(it, agent) }
fn _86(it: HandlerStatus) { let _: Handling = it.settings; }
fn _87(it: HandlerStatus) { let _: Selector = it.selector; }
fn _88(it: HandlerStatus) { let _: bool = it.living; }
fn _89(it: HandlerStatus) { let _: bool = it.stood_down; }
fn _90(it: HandlerStatus) { let _: Option<Target> = it.target; }
fn _91(it: HandlerStatus) { let _: Option<Role> = it.role; }
fn _92(it: HandlerStatus) { let _: Vec<Meter> = it.meters; }
fn _93(it: HandlerStatus) { let _: Option<StareReading> = it.stare; }
fn _94(it: HandlerStatus) { let _: Option<Arc<Decision>> = it.decision; }
fn _95(it: HandlerStatus) { let _: Vec<Track> = it.tracks; }
fn _96(it: &HandlerStatus, other: AgentId, passes: bool, sensed: bool, registered: bool) -> TargetVerdict { <HandlerStatus>::verdict(it, other, passes, sensed, registered) }
fn _97(it: HandlerStatus) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize { it }
fn _98<'de>(it: HandlerStatus) -> impl Deserialize<'de> where HandlerStatus: Default { it }
fn _99(it: &Handlers, roster: &Roster, distances: &(dyn Distances), agent: AgentId, among: &[AgentId]) -> Option<AgentId> { <Handlers>::select_for(it, roster, distances, agent, among) }
fn _100<'a>(it: &'a mut Handlers, roster: &'a mut Roster, events: &'a mut Vec<Event>) -> Dispatch<'a> { <Handlers>::dispatch(it, roster, events) }
fn _101() -> Handlers { <Handlers>::new() }
fn _102<'it>(it: &'it Handlers, agent: AgentId) -> Option<&'it Handling> { <Handlers>::settings(it, agent) }
fn _103<'it>(it: &'it Handlers, agent: AgentId) -> Option<&'it Target> { <Handlers>::target(it, agent) }
fn _104(it: &Handlers, agent: AgentId) -> impl Iterator<Item = Contact> { <Handlers>::contacts(it, agent) }
fn _105(it: &Handlers, target: AgentId) -> impl Iterator<Item = AgentId> { <Handlers>::agents_on(it, target) }
fn _106(it: &Handlers, target: AgentId) -> u32 { <Handlers>::load(it, target) }
fn _107(it: &Handlers, target: AgentId, role: &str) -> usize { <Handlers>::role_count(it, target, role) }
fn _108<'it>(it: &'it Handlers, agent: AgentId) -> Option<&'it Role> { <Handlers>::role(it, agent) }
fn _109<'it>(it: &'it Handlers) -> &'it [AgentId] { <Handlers>::registered(it) }
fn _110<'it>(it: &'it Handlers) -> &'it Pool { <Handlers>::pool(it) }
fn _111<'it>(it: &'it Handlers, agent: AgentId) -> &'it [Meter] { <Handlers>::meters(it, agent) }
fn _112(it: &Handlers, agent: AgentId, other: AgentId) -> Option<AwarenessState> { <Handlers>::awareness(it, agent, other) }
fn _113(it: &Handlers, agent: AgentId) -> Option<Vec3> { <Handlers>::investigate(it, agent) }
fn _114<'it>(it: &'it Handlers, agent: AgentId) -> Option<&'it Observation> { <Handlers>::observation(it, agent) }
fn _115<'it>(it: &'it Handlers, agent: AgentId) -> &'it [Track] { <Handlers>::tracks(it, agent) }
fn _116<'it>(it: &'it Handlers, agent: AgentId, other: AgentId) -> Option<&'it Track> { <Handlers>::track(it, agent, other) }
fn _117<'it>(it: &'it Handlers, agent: AgentId) -> Option<&'it Track> { <Handlers>::worst_attacker(it, agent) }
fn _118<'it>(it: &'it Handlers, agent: AgentId) -> Option<&'it StareReading> { <Handlers>::stare(it, agent) }
fn _119<'it>(it: &'it Handlers) -> &'it ThreatBook<AgentId> { <Handlers>::threat(it) }
fn _120<'it>(it: &'it Handlers, enemy: AgentId) -> Option<&'it ThreatTable<AgentId>> { <Handlers>::threat_table(it, enemy) }
fn _121(it: &mut Handlers, name: &str, selector: impl CustomSelector) { <Handlers>::add_selector(it, name, selector) }
fn _122(it: &mut Handlers, selector: Selector) -> Result<(), Error> { <Handlers>::set_default_selector(it, selector) }
fn _123(it: &mut Handlers, explaining: bool) { <Handlers>::set_explaining(it, explaining) }
fn _124(it: &mut Handlers, other: &Handlers) -> Result<(), Error> { <Handlers>::attach_from(it, other) }
fn _125(it: &Handlers, settings: &Handling) -> Result<(), Error> { <Handlers>::check(it, settings) }
fn _126(it: &Handlers, agent: AgentId) -> Option<HandlerStatus> { <Handlers>::status(it, agent) }
fn _127(it: Handlers) -> impl Send + Sync + Clone + Debug + Default + Serialize { it }
fn _128<'de>(it: Handlers) -> impl Deserialize<'de> { it }
fn _129(it: Handling) { let _: Option<Targeting> = it.target; }
fn _130(it: Handling) { let _: Option<Awareness> = it.awareness; }
fn _131(it: Handling) { let _: Option<Stare> = it.stare; }
fn _132(it: Handling) { let _: Option<Radio> = it.radio; }
fn _133(it: Handling) { let _: Option<Memory> = it.memory; }
fn _134() -> Handling { <Handling>::new() }
fn _135(it: Handling, target: impl Into<Option<Targeting>>) -> Handling { <Handling>::target(it, target) }
fn _136(it: Handling, awareness: impl Into<Option<Awareness>>) -> Handling { <Handling>::awareness(it, awareness) }
fn _137(it: Handling, stare: impl Into<Option<Stare>>) -> Handling { <Handling>::stare(it, stare) }
fn _138(it: Handling, radio: impl Into<Option<Radio>>) -> Handling { <Handling>::radio(it, radio) }
fn _139(it: Handling, memory: impl Into<Option<Memory>>) -> Handling { <Handling>::memory(it, memory) }
fn _140(it: Handling) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _141<'de>(it: Handling) -> impl Deserialize<'de> where Handling: Default { it }
fn _142(it: Hit) { let _: AgentId = it.by; }
fn _143(it: Hit) { let _: f32 = it.amount; }
fn _144(it: Hit) { let _: Option<Vec3> = it.position; }
fn _145(attacker: AgentId) -> Hit { <Hit>::by(attacker) }
fn _146(it: Hit, amount: f32) -> Hit { <Hit>::amount(it, amount) }
fn _147(it: Hit, position: impl Into<Option<Vec3>>) -> Hit { <Hit>::position(it, position) }
fn _148(it: Hit) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _149<'de>(it: Hit) -> impl Deserialize<'de> { it }
fn _150<'l0, 'it, Id>(it: &'it HookContext<'l0, Id>) -> &'it str { <HookContext<'l0, Id>>::instance(it) }
fn _151<'l0, Id>(it: &HookContext<'l0, Id>) -> ThreatOp { <HookContext<'l0, Id>>::op(it) }
fn _152<'l0, 'it, Id>(it: &'it HookContext<'l0, Id>) -> Option<&'it ThreatCommand<Id>> { <HookContext<'l0, Id>>::command(it) }
fn _153<'l0, 'it, Id>(it: &'it mut HookContext<'l0, Id>) -> Option<&'it mut ThreatCommand<Id>> { <HookContext<'l0, Id>>::command_mut(it) }
fn _154<'l0, 'it, Id>(it: &'it mut HookContext<'l0, Id>) -> Option<&'it mut ThreatSettings> { <HookContext<'l0, Id>>::settings_mut(it) }
fn _155<'l0, Id>(it: &mut HookContext<'l0, Id>, reason: &str) { <HookContext<'l0, Id>>::cancel(it, reason) }
fn _156<'a, Id: Debug>(it: HookContext<'a, Id>) -> impl Debug { it }
fn _157<'a, Id>(it: HookContext<'a, Id>) -> impl Send where Id: Send { it }
fn _158<'a, Id>(it: HookContext<'a, Id>) -> impl Sync where Id: Sync { it }
fn _159(it: Memory) { let _: Duration = it.forget_after; }
fn _160() -> Memory { <Memory>::new() }
fn _161(it: Memory, forget_after: Duration) -> Memory { <Memory>::forget_after(it, forget_after) }
fn _162(it: Memory) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _163<'de>(it: Memory) -> impl Deserialize<'de> where Memory: Default { it }
fn _164(it: &Meter) -> AgentId { <Meter>::agent(it) }
fn _165(it: &Meter) -> AwarenessState { <Meter>::state(it) }
fn _166(it: &Meter) -> f32 { <Meter>::level(it) }
fn _167(it: &Meter) -> Option<Vec3> { <Meter>::place(it) }
fn _168(it: Meter) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _169<'de>(it: Meter) -> impl Deserialize<'de> { it }
fn _170(it: Observation) { let _: Vec3 = it.position; }
fn _171(it: Observation) { let _: Option<AgentId> = it.other; }
fn _172(it: Observation) { let _: Option<Arc<str>> = it.tag; }
fn _173(it: Observation) { let _: Option<f32> = it.strength; }
fn _174(position: Vec3) -> Observation { <Observation>::at(position) }
fn _175(it: Observation, other: impl Into<Option<AgentId>>) -> Observation { <Observation>::other(it, other) }
fn _176(it: Observation, tag: impl Into<Option<Arc<str>>>) -> Observation { <Observation>::tag(it, tag) }
fn _177(it: Observation, strength: impl Into<Option<f32>>) -> Observation { <Observation>::strength(it, strength) }
fn _178(it: Observation) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _179<'de>(it: Observation) -> impl Deserialize<'de> { it }
fn _180(it: Pool) { let _: Vec<RoleSlots> = it.roles; }
fn _181(it: Pool) { let _: Duration = it.round; }
fn _182(it: Pool) { let _: Duration = it.min_time; }
fn _183(it: Pool) { let _: bool = it.reevaluate; }
fn _184() -> Pool { <Pool>::new() }
fn _185(it: Pool, roles: impl Into<Vec<RoleSlots>>) -> Pool { <Pool>::roles(it, roles) }
fn _186(it: Pool, round: Duration) -> Pool { <Pool>::round(it, round) }
fn _187(it: Pool, min_time: Duration) -> Pool { <Pool>::min_time(it, min_time) }
fn _188(it: Pool, reevaluate: bool) -> Pool { <Pool>::reevaluate(it, reevaluate) }
fn _189(it: Pool) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _190<'de>(it: Pool) -> impl Deserialize<'de> where Pool: Default { it }
fn _191(it: Radio) { let _: Option<f32> = it.range; }
fn _192(it: Radio) { let _: Duration = it.every; }
fn _193(it: Radio) { let _: bool = it.share; }
fn _194() -> Radio { <Radio>::new() }
fn _195(it: Radio, range: impl Into<Option<f32>>) -> Radio { <Radio>::range(it, range) }
fn _196(it: Radio, every: Duration) -> Radio { <Radio>::every(it, every) }
fn _197(it: Radio, share: bool) -> Radio { <Radio>::share(it, share) }
fn _198(it: Radio) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _199<'de>(it: Radio) -> impl Deserialize<'de> where Radio: Default { it }
fn _200<'it>(it: &'it Role) -> &'it str { <Role>::name(it) }
fn _201(it: &Role) -> usize { <Role>::rank(it) }
fn _202(it: &Role) -> Option<f32> { <Role>::distance(it) }
fn _203(it: &Role) -> usize { <Role>::contenders(it) }
fn _204(it: &Role) -> Option<usize> { <Role>::free_slots(it) }
fn _205(it: &Role) -> bool { <Role>::came_in_round(it) }
fn _206(it: Role) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _207<'de>(it: Role) -> impl Deserialize<'de> { it }
fn _208(it: RoleSlots) { let _: Arc<str> = it.name; }
fn _209(it: RoleSlots) { let _: Option<u32> = it.slots; }
fn _210(name: &str) -> RoleSlots { <RoleSlots>::new(name) }
fn _211(it: RoleSlots, slots: impl Into<Option<u32>>) -> RoleSlots { <RoleSlots>::slots(it, slots) }
fn _212(it: RoleSlots) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Serialize { it }
fn _213<'de>(it: RoleSlots) -> impl Deserialize<'de> { it }
fn _214() -> Selector { Selector::Closest }
fn _215() -> Selector { Selector::First }
fn _216() -> Selector { Selector::Balanced }
fn _217() -> Selector { Selector::Random }
fn _218(it: Selector) { if let Selector::Fixed { tag, keep_untagged, .. } = it { let _: Arc<str> = tag; let _: bool = keep_untagged; } }
fn _219(it: Selector) { if let Selector::Aware { at_least, then, .. } = it { let _: AwarenessState = at_least; let _: Box<Selector> = then; } }
fn _220() -> Selector { Selector::Threat }
fn _221() -> Selector { Selector::Manual }
fn _222(field_0: Arc<str>) -> Selector { Selector::Custom(field_0) }
fn _223(tag: &str) -> Selector { <Selector>::fixed(tag) }
fn _224(tag: &str) -> Selector { <Selector>::fixed_while_tagged(tag) }
fn _225(at_least: AwarenessState, then: Selector) -> Selector { <Selector>::aware(at_least, then) }
fn _226(name: &str) -> Selector { <Selector>::custom(name) }
fn _227(it: Selector) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize + Display { it }
fn _228<'de>(it: Selector) -> impl Deserialize<'de> { it }
fn _229<'a>(it: &SelectorContext<'a>) -> &'a Member { <SelectorContext<'a>>::agent(it) }
fn _230<'a>(it: &SelectorContext<'a>) -> impl Iterator<Item = Candidate<'a>> + use<'a> { <SelectorContext<'a>>::candidates(it) }
fn _231<'a>(it: &SelectorContext<'a>) -> Option<AgentId> { <SelectorContext<'a>>::current(it) }
fn _232<'a>(it: &SelectorContext<'a>) -> &'a [Track] { <SelectorContext<'a>>::tracks(it) }
fn _233<'a>(it: &SelectorContext<'a>) -> bool { <SelectorContext<'a>>::is_after_loss(it) }
fn _234<'a, 'it>(it: &'it SelectorContext<'a>) -> &'it Clock { <SelectorContext<'a>>::clock(it) }
fn _235<'a, 'it>(it: &'it mut SelectorContext<'a>) -> &'it mut Random { <SelectorContext<'a>>::random(it) }
fn _236<'a>(it: &mut SelectorContext<'a>, candidate: AgentId, score: f32) { <SelectorContext<'a>>::note_score(it, candidate, score) }
fn _237(it: Stare) { let _: bool = it.enabled; }
fn _238(it: Stare) { let _: Duration = it.interval; }
fn _239(it: Stare) { let _: f32 = it.half_angle_degrees; }
fn _240(it: Stare) { let _: Duration = it.time; }
fn _241() -> Stare { <Stare>::new() }
fn _242(it: Stare, enabled: bool) -> Stare { <Stare>::enabled(it, enabled) }
fn _243(it: Stare, interval: Duration) -> Stare { <Stare>::interval(it, interval) }
fn _244(it: Stare, half_angle_degrees: f32) -> Stare { <Stare>::half_angle_degrees(it, half_angle_degrees) }
fn _245(it: Stare, time: Duration) -> Stare { <Stare>::time(it, time) }
fn _246(it: Stare) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _247<'de>(it: Stare) -> impl Deserialize<'de> where Stare: Default { it }
fn _248(it: &StareReading) -> bool { <StareReading>::is_enabled(it) }
fn _249(it: &StareReading) -> f32 { <StareReading>::level(it) }
fn _250(it: &StareReading) -> Option<f32> { <StareReading>::angle_degrees(it) }
fn _251(it: &StareReading) -> bool { <StareReading>::is_in_cone(it) }
fn _252(it: &StareReading) -> Duration { <StareReading>::held_for(it) }
fn _253(it: &StareReading) -> Duration { <StareReading>::threshold(it) }
fn _254(it: StareReading) -> impl Send + Sync + Serialize + Clone + Debug + Default + PartialEq { it }
fn _255<'de>(it: StareReading) -> impl Deserialize<'de> { it }
fn _256(it: &Target) -> AgentId { <Target>::agent(it) }
fn _257(it: &Target) -> Source { <Target>::source(it) }
fn _258(it: &Target) -> bool { <Target>::is_sensed(it) }
fn _259(it: &Target) -> bool { <Target>::in_fire_range(it) }
fn _260(it: &Target) -> bool { <Target>::is_held(it) }
fn _261(it: &Target) -> bool { <Target>::is_reported(it) }
fn _262(it: &Target) -> bool { <Target>::is_located(it) }
fn _263(it: &Target) -> Vec3 { <Target>::position(it) }
fn _264(it: &Target) -> Option<Vec3> { <Target>::last_known(it) }
fn _265(it: &Target) -> Vec3 { <Target>::velocity(it) }
fn _266(it: &Target) -> Vec3 { <Target>::predicted_position(it) }
fn _267(it: &Target) -> Duration { <Target>::news_age(it) }
fn _268(it: &Target) -> Option<Vec3> { <Target>::aim_point(it) }
fn _269(it: &Target) -> f32 { <Target>::distance(it) }
fn _270(it: &Target) -> f32 { <Target>::exposure(it) }
fn _271(it: &Target) -> Option<Duration> { <Target>::lose_in(it) }
fn _272(it: &Target) -> Option<(TimerKind, Duration)> { <Target>::lose_timer(it) }
fn _273(it: Target) -> impl Send + Sync + Serialize + Clone + Copy + Debug + PartialEq { it }
fn _274<'de>(it: Target) -> impl Deserialize<'de> { it }
fn _275(field_0: Source) -> TargetVerdict { TargetVerdict::Targeted(field_0) }
fn _276() -> TargetVerdict { TargetVerdict::NoHandler }
fn _277() -> TargetVerdict { TargetVerdict::Disabled }
fn _278() -> TargetVerdict { TargetVerdict::Filtered }
fn _279() -> TargetVerdict { TargetVerdict::NotRegistered }
fn _280() -> TargetVerdict { TargetVerdict::NotSensed }
fn _281(field_0: AwarenessState) -> TargetVerdict { TargetVerdict::NotAware(field_0) }
fn _282() -> TargetVerdict { TargetVerdict::Manual }
fn _283() -> TargetVerdict { TargetVerdict::StoodDown }
fn _284(field_0: AgentId) -> TargetVerdict { TargetVerdict::Holds(field_0) }
fn _285(field_0: AgentId) -> TargetVerdict { TargetVerdict::Pinned(field_0) }
fn _286(field_0: Arc<Decision>) -> TargetVerdict { TargetVerdict::PassedOver(field_0) }
fn _287(field_0: AgentId) -> TargetVerdict { TargetVerdict::Keeps(field_0) }
fn _288() -> TargetVerdict { TargetVerdict::NotPicked }
fn _289(it: TargetVerdict) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _290<'de>(it: TargetVerdict) -> impl Deserialize<'de> { it }
fn _291(it: Targeting) { let _: Candidates = it.candidates; }
fn _292(it: Targeting) { let _: Option<Selector> = it.selector; }
fn _293(it: Targeting) { let _: Duration = it.lose_internal; }
fn _294(it: Targeting) { let _: Duration = it.lose_external; }
fn _295(it: Targeting) { let _: Option<f32> = it.fire_range; }
fn _296(it: Targeting) { let _: bool = it.switch_when_hidden; }
fn _297(it: Targeting) { let _: Option<Duration> = it.retarget_every; }
fn _298(it: Targeting) { let _: f32 = it.switch_margin; }
fn _299(it: Targeting) { let _: bool = it.pinned; }
fn _300(it: Targeting) { let _: bool = it.roles; }
fn _301(it: Targeting) { let _: Option<AgentId> = it.initial_target; }
fn _302(it: Targeting) { let _: bool = it.auto_engage; }
fn _303() -> Targeting { <Targeting>::new() }
fn _304(it: Targeting, candidates: Candidates) -> Targeting { <Targeting>::candidates(it, candidates) }
fn _305(it: Targeting, selector: impl Into<Option<Selector>>) -> Targeting { <Targeting>::selector(it, selector) }
fn _306(it: Targeting, lose_internal: Duration) -> Targeting { <Targeting>::lose_internal(it, lose_internal) }
fn _307(it: Targeting, lose_external: Duration) -> Targeting { <Targeting>::lose_external(it, lose_external) }
fn _308(it: Targeting, fire_range: impl Into<Option<f32>>) -> Targeting { <Targeting>::fire_range(it, fire_range) }
fn _309(it: Targeting, switch_when_hidden: bool) -> Targeting { <Targeting>::switch_when_hidden(it, switch_when_hidden) }
fn _310(it: Targeting, retarget_every: impl Into<Option<Duration>>) -> Targeting { <Targeting>::retarget_every(it, retarget_every) }
fn _311(it: Targeting, switch_margin: f32) -> Targeting { <Targeting>::switch_margin(it, switch_margin) }
fn _312(it: Targeting, pinned: bool) -> Targeting { <Targeting>::pinned(it, pinned) }
fn _313(it: Targeting, roles: bool) -> Targeting { <Targeting>::roles(it, roles) }
fn _314(it: Targeting, initial_target: impl Into<Option<AgentId>>) -> Targeting { <Targeting>::initial_target(it, initial_target) }
fn _315(it: Targeting, auto_engage: bool) -> Targeting { <Targeting>::auto_engage(it, auto_engage) }
fn _316(it: Targeting) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _317<'de>(it: Targeting) -> impl Deserialize<'de> where Targeting: Default { it }
fn _318<Id: Clone + PartialEq>() -> ThreatBook<Id> { <ThreatBook<Id>>::new() }
fn _319<'it, Id: Clone + PartialEq>(it: &'it ThreatBook<Id>) -> impl Iterator<Item = &'it str> { <ThreatBook<Id>>::ids(it) }
fn _320<'it, Id: Clone + PartialEq>(it: &'it ThreatBook<Id>, instance: &str) -> Option<&'it ThreatTables<Id>> { <ThreatBook<Id>>::get(it, instance) }
fn _321<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, instance: &str, settings: ThreatSettings) -> Result<(), Error> { <ThreatBook<Id>>::configure(it, instance, settings) }
fn _322<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, id: &str, hook: impl ThreatHook<Id>) { <ThreatBook<Id>>::add_hook(it, id, hook) }
fn _323<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, id: &str) -> bool { <ThreatBook<Id>>::remove_hook(it, id) }
fn _324<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, instance: &str, settings: ThreatSettings, events: &mut Vec<ThreatEvent<Id>>) -> Result<(), ThreatRefusal> { <ThreatBook<Id>>::create(it, instance, settings, events) }
fn _325<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, instance: &str, events: &mut Vec<ThreatEvent<Id>>) -> Result<(), ThreatRefusal> { <ThreatBook<Id>>::remove(it, instance, events) }
fn _326<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, instance: &str, saved: ThreatTables<Id>, events: &mut Vec<ThreatEvent<Id>>) -> Result<(), ThreatRefusal> { <ThreatBook<Id>>::load(it, instance, saved, events) }
fn _327<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, instance: &str, command: ThreatCommand<Id>, events: &mut Vec<ThreatEvent<Id>>) -> Result<ThreatResult, ThreatRefusal> { <ThreatBook<Id>>::apply(it, instance, command, events) }
fn _328<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>) { <ThreatBook<Id>>::step(it) }
fn _329<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, other: &ThreatBook<Id>) -> Result<(), Error> { <ThreatBook<Id>>::attach_from(it, other) }
fn _330<'de, Id>(it: ThreatBook<Id>) -> impl Deserialize<'de> where Id: Deserialize<'de> { it }
fn _331<Id: Clone + 'static>(it: ThreatBook<Id>) -> impl Clone { it }
fn _332<Id: Clone + PartialEq>(it: ThreatBook<Id>) -> impl Default { it }
fn _333<Id: Debug + 'static>(it: ThreatBook<Id>) -> impl Debug { it }
fn _334<Id>(it: ThreatBook<Id>) -> impl Serialize where Id: Serialize { it }
fn _335<Id>(it: ThreatBook<Id>) -> impl Send where Id: Send { it }
fn _336<Id>(it: ThreatBook<Id>) -> impl Sync where Id: Sync { it }
fn _337<Id>(it: ThreatCommand<Id>) { if let ThreatCommand::Engage { enemy, actor, melee, .. } = it { let _: Id = enemy; let _: Id = actor; let _: bool = melee; } }
fn _338<Id>(it: ThreatCommand<Id>) { if let ThreatCommand::Damage { enemy, actor, amount, sequence, .. } = it { let _: Id = enemy; let _: Id = actor; let _: f64 = amount; let _: Option<u64> = sequence; } }
fn _339<Id>(it: ThreatCommand<Id>) { if let ThreatCommand::Heal { actor, beneficiary, amount, sequence, .. } = it { let _: Id = actor; let _: Id = beneficiary; let _: f64 = amount; let _: Option<u64> = sequence; } }
fn _340<Id>(it: ThreatCommand<Id>) { if let ThreatCommand::Taunt { enemy, actor, frames, .. } = it { let _: Id = enemy; let _: Id = actor; let _: u32 = frames; } }
fn _341<Id>(it: ThreatCommand<Id>) { if let ThreatCommand::Forget { actor, .. } = it { let _: Id = actor; } }
fn _342<Id>(it: ThreatCommand<Id>) { if let ThreatCommand::Evade { enemy, .. } = it { let _: Id = enemy; } }
fn _343<Id>(enemy: Id, actor: Id) -> ThreatCommand<Id> { <ThreatCommand<Id>>::engage(enemy, actor) }
fn _344<Id>(enemy: Id, actor: Id) -> ThreatCommand<Id> { <ThreatCommand<Id>>::engage_ranged(enemy, actor) }
fn _345<Id>(enemy: Id, actor: Id, amount: f64) -> ThreatCommand<Id> { <ThreatCommand<Id>>::damage(enemy, actor, amount) }
fn _346<Id>(actor: Id, beneficiary: Id, amount: f64) -> ThreatCommand<Id> { <ThreatCommand<Id>>::heal(actor, beneficiary, amount) }
fn _347<Id>(enemy: Id, actor: Id, frames: u32) -> ThreatCommand<Id> { <ThreatCommand<Id>>::taunt(enemy, actor, frames) }
fn _348<Id>(actor: Id) -> ThreatCommand<Id> { <ThreatCommand<Id>>::forget(actor) }
fn _349<Id>(enemy: Id) -> ThreatCommand<Id> { <ThreatCommand<Id>>::evade(enemy) }
fn _350<Id>(it: ThreatCommand<Id>, number: impl Into<Option<u64>>) -> ThreatCommand<Id> { <ThreatCommand<Id>>::numbered(it, number) }
fn _351<Id>(it: &ThreatCommand<Id>) -> ThreatOp { <ThreatCommand<Id>>::op(it) }
fn _352<'it, Id>(it: &'it ThreatCommand<Id>) -> Option<&'it Id> { <ThreatCommand<Id>>::enemy(it) }
fn _353<'it, Id>(it: &'it ThreatCommand<Id>) -> Option<&'it Id> { <ThreatCommand<Id>>::actor(it) }
fn _354<'it, Id>(it: &'it ThreatCommand<Id>) -> Option<&'it Id> { <ThreatCommand<Id>>::beneficiary(it) }
fn _355<'de, Id>(it: ThreatCommand<Id>) -> impl Deserialize<'de> where Id: Deserialize<'de> { it }
fn _356<Id: Clone>(it: ThreatCommand<Id>) -> impl Clone { it }
fn _357<Id: PartialEq>(it: ThreatCommand<Id>) -> impl PartialEq { it }
fn _358<Id: Debug>(it: ThreatCommand<Id>) -> impl Debug { it }
fn _359<Id: Copy>(it: ThreatCommand<Id>) -> impl Copy { it }
fn _360<Id>(it: ThreatCommand<Id>) -> impl Serialize where Id: Serialize { it }
fn _361<Id>(it: ThreatCommand<Id>) -> impl Send where Id: Send { it }
fn _362<Id>(it: ThreatCommand<Id>) -> impl Sync where Id: Sync { it }
fn _363<Id>(it: ThreatEvent<Id>) { if let ThreatEvent::Created { instance, .. } = it { let _: Arc<str> = instance; } }
fn _364<Id>(it: ThreatEvent<Id>) { if let ThreatEvent::Removed { instance, .. } = it { let _: Arc<str> = instance; } }
fn _365<Id>(it: ThreatEvent<Id>) { if let ThreatEvent::Changed { instance, op, enemy, actor, result, .. } = it { let _: Arc<str> = instance; let _: ThreatOp = op; let _: Option<Id> = enemy; let _: Option<Id> = actor; let _: ThreatResult = result; } }
fn _366<Id>(it: ThreatEvent<Id>) { if let ThreatEvent::Refused { instance, op, enemy, actor, reason, .. } = it { let _: Arc<str> = instance; let _: ThreatOp = op; let _: Option<Id> = enemy; let _: Option<Id> = actor; let _: ThreatRefusal = reason; } }
fn _367<'de, Id>(it: ThreatEvent<Id>) -> impl Deserialize<'de> where Id: Deserialize<'de> { it }
fn _368<Id: Clone>(it: ThreatEvent<Id>) -> impl Clone { it }
fn _369<Id: PartialEq>(it: ThreatEvent<Id>) -> impl PartialEq { it }
fn _370<Id: Debug>(it: ThreatEvent<Id>) -> impl Debug { it }
fn _371<Id>(it: ThreatEvent<Id>) -> impl Serialize where Id: Serialize { it }
fn _372<Id>(it: ThreatEvent<Id>) -> impl Send where Id: Send { it }
fn _373<Id>(it: ThreatEvent<Id>) -> impl Sync where Id: Sync { it }
impl<Id> ThreatHook<Id> for super::Least { fn inspect(self: &Self, _: &mut HookContext<'_, Id>) { loop {} } }
impl<Id> ThreatHook<Id> for super::Most { fn inspect(self: &Self, _: &mut HookContext<'_, Id>) { loop {} } }
fn _376<Id>(_: &dyn ThreatHook<Id>) {}
fn _377<Id, F: Fn(&mut HookContext<'_, Id>) + Send + Sync + 'static>(it: F) -> impl ThreatHook<Id> { it }
fn _378(it: ThreatPreset) { let _: Option<Arc<str>> = it.extend; }
fn _379(it: ThreatPreset) { let _: Option<f64> = it.melee_threshold; }
fn _380(it: ThreatPreset) { let _: Option<f64> = it.ranged_threshold; }
fn _381(it: ThreatPreset) { let _: Option<f64> = it.heal_multiplier; }
fn _382(it: ThreatPreset) { let _: Option<bool> = it.split_heal; }
fn _383(it: ThreatPreset) { let _: Option<bool> = it.taunt_matches_threat; }
fn _384(it: ThreatPreset) { let _: Option<u32> = it.max_enemies; }
fn _385(it: ThreatPreset) { let _: Option<u32> = it.max_actors; }
fn _386() -> ThreatPreset { <ThreatPreset>::new() }
fn _387(it: ThreatPreset, extend: impl Into<Arc<str>>) -> ThreatPreset { <ThreatPreset>::extend(it, extend) }
fn _388(it: ThreatPreset, melee_threshold: impl Into<Option<f64>>) -> ThreatPreset { <ThreatPreset>::melee_threshold(it, melee_threshold) }
fn _389(it: ThreatPreset, ranged_threshold: impl Into<Option<f64>>) -> ThreatPreset { <ThreatPreset>::ranged_threshold(it, ranged_threshold) }
fn _390(it: ThreatPreset, heal_multiplier: impl Into<Option<f64>>) -> ThreatPreset { <ThreatPreset>::heal_multiplier(it, heal_multiplier) }
fn _391(it: ThreatPreset, split_heal: impl Into<Option<bool>>) -> ThreatPreset { <ThreatPreset>::split_heal(it, split_heal) }
fn _392(it: ThreatPreset, taunt_matches_threat: impl Into<Option<bool>>) -> ThreatPreset { <ThreatPreset>::taunt_matches_threat(it, taunt_matches_threat) }
fn _393(it: ThreatPreset, max_enemies: impl Into<Option<u32>>) -> ThreatPreset { <ThreatPreset>::max_enemies(it, max_enemies) }
fn _394(it: ThreatPreset, max_actors: impl Into<Option<u32>>) -> ThreatPreset { <ThreatPreset>::max_actors(it, max_actors) }
fn _395(it: ThreatPreset) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _396<'de>(it: ThreatPreset) -> impl Deserialize<'de> where ThreatPreset: Default { it }
fn _397() -> ThreatPresets { <ThreatPresets>::new() }
fn _398(it: ThreatPresets, name: &str, preset: ThreatPreset) -> ThreatPresets { <ThreatPresets>::with(it, name, preset) }
fn _399(it: &ThreatPresets, own: &ThreatPreset) -> Result<ThreatSettings, Error> { <ThreatPresets>::resolve(it, own) }
fn _400(it: ThreatPresets) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize { it }
fn _401<'de>(it: ThreatPresets) -> impl Deserialize<'de> { it }
fn _402<Id>(it: ThreatRow<Id>) { let _: Id = it.actor; }
fn _403<Id>(it: ThreatRow<Id>) { let _: f64 = it.amount; }
fn _404<Id>(it: ThreatRow<Id>) { let _: bool = it.melee; }
fn _405<'de, Id>(it: ThreatRow<Id>) -> impl Deserialize<'de> where Id: Deserialize<'de> { it }
fn _406<Id: Clone>(it: ThreatRow<Id>) -> impl Clone { it }
fn _407<Id: PartialEq>(it: ThreatRow<Id>) -> impl PartialEq { it }
fn _408<Id: Debug>(it: ThreatRow<Id>) -> impl Debug { it }
fn _409<Id: Copy>(it: ThreatRow<Id>) -> impl Copy { it }
fn _410<Id>(it: ThreatRow<Id>) -> impl Serialize where Id: Serialize { it }
fn _411<Id>(it: ThreatRow<Id>) -> impl Send where Id: Send { it }
fn _412<Id>(it: ThreatRow<Id>) -> impl Sync where Id: Sync { it }
fn _413(it: ThreatSettings) { let _: f64 = it.melee_threshold; }
fn _414(it: ThreatSettings) { let _: f64 = it.ranged_threshold; }
fn _415(it: ThreatSettings) { let _: f64 = it.heal_multiplier; }
fn _416(it: ThreatSettings) { let _: bool = it.split_heal; }
fn _417(it: ThreatSettings) { let _: bool = it.taunt_matches_threat; }
fn _418(it: ThreatSettings) { let _: u32 = it.max_enemies; }
fn _419(it: ThreatSettings) { let _: u32 = it.max_actors; }
fn _420() -> ThreatSettings { <ThreatSettings>::new() }
fn _421(it: ThreatSettings, melee_threshold: f64) -> ThreatSettings { <ThreatSettings>::melee_threshold(it, melee_threshold) }
fn _422(it: ThreatSettings, ranged_threshold: f64) -> ThreatSettings { <ThreatSettings>::ranged_threshold(it, ranged_threshold) }
fn _423(it: ThreatSettings, heal_multiplier: f64) -> ThreatSettings { <ThreatSettings>::heal_multiplier(it, heal_multiplier) }
fn _424(it: ThreatSettings, split_heal: bool) -> ThreatSettings { <ThreatSettings>::split_heal(it, split_heal) }
fn _425(it: ThreatSettings, taunt_matches_threat: bool) -> ThreatSettings { <ThreatSettings>::taunt_matches_threat(it, taunt_matches_threat) }
fn _426(it: ThreatSettings, max_enemies: u32) -> ThreatSettings { <ThreatSettings>::max_enemies(it, max_enemies) }
fn _427(it: ThreatSettings, max_actors: u32) -> ThreatSettings { <ThreatSettings>::max_actors(it, max_actors) }
fn _428(it: ThreatSettings) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Copy + Default { it }
fn _429<'de>(it: ThreatSettings) -> impl Deserialize<'de> where ThreatSettings: Default { it }
fn _430<'it, Id: Clone + PartialEq>(it: &'it ThreatTable<Id>) -> &'it Id { <ThreatTable<Id>>::enemy(it) }
fn _431<'it, Id: Clone + PartialEq>(it: &'it ThreatTable<Id>) -> &'it [ThreatRow<Id>] { <ThreatTable<Id>>::rows(it) }
fn _432<'it, Id: Clone + PartialEq>(it: &'it ThreatTable<Id>, actor: &Id) -> Option<&'it ThreatRow<Id>> { <ThreatTable<Id>>::row(it, actor) }
fn _433<'it, Id: Clone + PartialEq>(it: &'it ThreatTable<Id>) -> Option<&'it ThreatRow<Id>> { <ThreatTable<Id>>::leader(it) }
fn _434<Id: Clone + PartialEq>(it: &ThreatTable<Id>, actor: &Id) -> f32 { <ThreatTable<Id>>::share(it, actor) }
fn _435<'it, Id: Clone + PartialEq>(it: &'it ThreatTable<Id>) -> Option<&'it Id> { <ThreatTable<Id>>::choice(it) }
fn _436<'it, Id: Clone + PartialEq>(it: &'it ThreatTable<Id>) -> Option<(&'it Id, u32)> { <ThreatTable<Id>>::taunt(it) }
fn _437<Id: Clone + PartialEq>(it: &ThreatTable<Id>, melee: bool, settings: &ThreatSettings) -> Option<f64> { <ThreatTable<Id>>::amount_to_beat(it, melee, settings) }
fn _438<'de, Id>(it: ThreatTable<Id>) -> impl Deserialize<'de> where Id: Deserialize<'de> { it }
fn _439<Id: Clone>(it: ThreatTable<Id>) -> impl Clone { it }
fn _440<Id: PartialEq>(it: ThreatTable<Id>) -> impl PartialEq { it }
fn _441<Id: Debug>(it: ThreatTable<Id>) -> impl Debug { it }
fn _442<Id>(it: ThreatTable<Id>) -> impl Serialize where Id: Serialize { it }
fn _443<Id>(it: ThreatTable<Id>) -> impl Send where Id: Send { it }
fn _444<Id>(it: ThreatTable<Id>) -> impl Sync where Id: Sync { it }
fn _445<Id: Clone + PartialEq>() -> ThreatTables<Id> { <ThreatTables<Id>>::new() }
fn _446<'it, Id: Clone + PartialEq>(it: &'it ThreatTables<Id>) -> &'it ThreatSettings { <ThreatTables<Id>>::settings(it) }
fn _447<Id: Clone + PartialEq>(it: &mut ThreatTables<Id>, settings: ThreatSettings) -> Result<(), Error> { <ThreatTables<Id>>::set_settings(it, settings) }
fn _448<'it, Id: Clone + PartialEq>(it: &'it ThreatTables<Id>) -> &'it [ThreatTable<Id>] { <ThreatTables<Id>>::tables(it) }
fn _449<'it, Id: Clone + PartialEq>(it: &'it ThreatTables<Id>, enemy: &Id) -> Option<&'it ThreatTable<Id>> { <ThreatTables<Id>>::table(it, enemy) }
fn _450<'it, Id: Clone + PartialEq>(it: &'it ThreatTables<Id>, enemy: &Id) -> Option<&'it Id> { <ThreatTables<Id>>::target(it, enemy) }
fn _451<Id: Clone + PartialEq>(it: &ThreatTables<Id>, command: &ThreatCommand<Id>) -> Result<ThreatResult, ThreatRefusal> { <ThreatTables<Id>>::preview(it, command) }
fn _452<Id: Clone + PartialEq>(it: &mut ThreatTables<Id>, command: &ThreatCommand<Id>) -> Result<ThreatResult, ThreatRefusal> { <ThreatTables<Id>>::apply(it, command) }
fn _453<Id: Clone + PartialEq>(it: &mut ThreatTables<Id>) { <ThreatTables<Id>>::step(it) }
fn _454<Id: Clone + PartialEq>(it: &mut ThreatTables<Id>, is_eligible: impl Fn(&Id, &Id) -> bool) { <ThreatTables<Id>>::step_among(it, is_eligible) }
fn _455<'de, Id>(it: ThreatTables<Id>) -> impl Deserialize<'de> where Id: Deserialize<'de> { it }
fn _456<Id: Clone>(it: ThreatTables<Id>) -> impl Clone { it }
fn _457<Id: PartialEq>(it: ThreatTables<Id>) -> impl PartialEq { it }
fn _458<Id: Debug>(it: ThreatTables<Id>) -> impl Debug { it }
fn _459<Id>(it: ThreatTables<Id>) -> impl Default { it }
fn _460<Id>(it: ThreatTables<Id>) -> impl Serialize where Id: Serialize { it }
fn _461<Id>(it: ThreatTables<Id>) -> impl Send where Id: Send { it }
fn _462<Id>(it: ThreatTables<Id>) -> impl Sync where Id: Sync { it }
fn _463(it: &Track) -> AgentId { <Track>::agent(it) }
fn _464(it: &Track) -> TrackSource { <Track>::source(it) }
fn _465(it: &Track) -> Vec3 { <Track>::position(it) }
fn _466(it: &Track) -> Vec3 { <Track>::velocity(it) }
fn _467(it: &Track, clock: &Clock) -> Duration { <Track>::age(it, clock) }
fn _468(it: &Track, clock: &Clock) -> Vec3 { <Track>::predicted_position(it, clock) }
fn _469(it: &Track) -> f32 { <Track>::damage(it) }
fn _470(it: Track) -> impl Send + Sync + Serialize + Clone + Copy + Debug + PartialEq { it }
fn _471<'de>(it: Track) -> impl Deserialize<'de> { it }
fn _472() -> TrackSource { TrackSource::Sight }
fn _473() -> TrackSource { TrackSource::Hearing }
fn _474() -> TrackSource { TrackSource::Hit }
fn _475() -> TrackSource { TrackSource::Signal }
fn _476(it: TrackSource) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize { it }
fn _477<'de>(it: TrackSource) -> impl Deserialize<'de> { it }
