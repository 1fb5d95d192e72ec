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
use hulldown_handler::Meter;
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
fn _5() -> Awareness { <Awareness>::new() }
fn _6(it: Awareness, detect_time: Duration) -> Awareness { <Awareness>::detect_time(it, detect_time) }
fn _7(it: Awareness, decay_time: Duration) -> Awareness { <Awareness>::decay_time(it, decay_time) }
fn _8(it: Awareness, forget_after: Duration) -> Awareness { <Awareness>::forget_after(it, forget_after) }
fn _9(it: Awareness, suspicious_at: f32) -> Awareness { <Awareness>::suspicious_at(it, suspicious_at) }
fn _10(it: Awareness, always_aware: bool) -> Awareness { <Awareness>::always_aware(it, always_aware) }
fn _11(it: Awareness) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _12<'de>(it: Awareness) -> impl Deserialize<'de> where Awareness: Default { it }
fn _13<'a>(it: &Candidate<'a>) -> AgentId { <Candidate<'a>>::agent(it) }
fn _14<'a>(it: &Candidate<'a>) -> &'a Member { <Candidate<'a>>::member(it) }
fn _15<'a>(it: &Candidate<'a>) -> Option<Contact> { <Candidate<'a>>::contact(it) }
fn _16<'a>(it: &Candidate<'a>) -> f32 { <Candidate<'a>>::distance(it) }
fn _17<'a>(it: &Candidate<'a>) -> u32 { <Candidate<'a>>::load(it) }
fn _18<'a>(it: &Candidate<'a>) -> bool { <Candidate<'a>>::is_current(it) }
fn _19<'a>(it: &Candidate<'a>) -> Option<AwarenessState> { <Candidate<'a>>::awareness(it) }
fn _20<'a>(it: &Candidate<'a>) -> Option<f64> { <Candidate<'a>>::threat(it) }
fn _21<'a>(it: Candidate<'a>) -> impl Clone + Copy { it }
fn _22() -> Candidates { Candidates::Sensed }
fn _23() -> Candidates { Candidates::Pool }
fn _24(it: Candidates) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Hash + Serialize { it }
fn _25<'de>(it: Candidates) -> impl Deserialize<'de> { it }
fn _26(it: Considered) { let _: AgentId = it.agent; }
fn _27(it: Considered) { let _: Option<f32> = it.distance; }
fn _28(it: Considered) { let _: u32 = it.load; }
fn _29(it: Considered) { let _: Option<f64> = it.threat; }
fn _30(it: Considered) { let _: Option<f32> = it.score; }
fn _31(it: Considered) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _32<'de>(it: Considered) -> impl Deserialize<'de> { it }
fn _33(agents: Vec<AgentId>) -> Option<Cursor> { <Cursor>::new(agents) }
fn _34<'it>(it: &'it Cursor) -> &'it [AgentId] { <Cursor>::agents(it) }
fn _35(it: &Cursor, is_valid: impl Fn(AgentId) -> bool) -> Option<AgentId> { <Cursor>::marked(it, is_valid) }
fn _36(it: &mut Cursor, is_valid: impl Fn(AgentId) -> bool) -> Option<AgentId> { <Cursor>::next(it, is_valid) }
fn _37(it: &mut Cursor, is_valid: impl Fn(AgentId) -> bool) -> Option<AgentId> { <Cursor>::previous(it, is_valid) }
fn _38(it: Cursor) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Serialize { it }
fn _39<'de>(it: Cursor) -> impl Deserialize<'de> { it }
impl CustomSelector for super::Least { fn select(self: &Self, _: &mut SelectorContext<'_>) -> Option<AgentId> { loop {} } }
impl CustomSelector for super::Most { fn select(self: &Self, _: &mut SelectorContext<'_>) -> Option<AgentId> { loop {} } }
fn _42(_: &dyn CustomSelector) {}
fn _43<F: Fn(&mut SelectorContext<'_>) -> Option<AgentId> + Send + Sync + 'static>(it: F) -> impl CustomSelector { it }
const _: &str = DEFAULT_THREAT_INSTANCE;
fn _45(it: Decision) { let _: u64 = it.tick; }
fn _46(it: Decision) { let _: Selector = it.selector; }
fn _47(it: Decision) { let _: Vec<Considered> = it.candidates; }
fn _48(it: Decision) { let _: Option<AgentId> = it.picked; }
fn _49(it: Decision) { let _: Option<f32> = it.margin; }
fn _50(it: Decision) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _51<'de>(it: Decision) -> impl Deserialize<'de> { it }
fn _52<'l0>(it: &mut Dispatch<'l0>, instance: &str, command: ThreatCommand<AgentId>) -> Result<ThreatResult, ThreatRefusal> { <Dispatch<'l0>>::threat(it, instance, command) }
fn _53<'l0, T>(it: &mut Dispatch<'l0>, edit: impl FnOnce(&mut ThreatBook<AgentId>, &mut Vec<ThreatEvent<AgentId>>) -> T) -> T { <Dispatch<'l0>>::edit_threat::<T>(it, edit) }
fn _54<'l0>(it: &mut Dispatch<'l0>, agent: AgentId, by: AgentId, amount: f32) -> Result<(), Error> { <Dispatch<'l0>>::heal(it, agent, by, amount) }
fn _55<'l0>(it: &mut Dispatch<'l0>, agent: AgentId, maker: AgentId, position: Vec3) -> Result<(), Error> { <Dispatch<'l0>>::hear(it, agent, maker, position) }
fn _56<'a>(it: Dispatch<'a>, distances: &'a (dyn Distances)) -> Dispatch<'a> { <Dispatch<'a>>::measuring_by(it, distances) }
fn _57<'a>(it: &mut Dispatch<'a>, lists: &TargetLists) { <Dispatch<'a>>::update(it, lists) }
fn _58<'a>(it: &mut Dispatch<'a>, agent: AgentId, settings: Handling) -> Result<(), Error> { <Dispatch<'a>>::configure(it, agent, settings) }
fn _59<'a>(it: &mut Dispatch<'a>, agent: AgentId) { <Dispatch<'a>>::refresh(it, agent) }
fn _60<'l0>(it: &mut Dispatch<'l0>, agent: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::hold_target(it, agent) }
fn _61<'l0>(it: &mut Dispatch<'l0>, agent: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::release_target(it, agent) }
fn _62<'l0>(it: &mut Dispatch<'l0>, agent: AgentId, target: Option<AgentId>) -> Result<(), Error> { <Dispatch<'l0>>::assign(it, agent, target) }
fn _63<'l0>(it: &mut Dispatch<'l0>, agent: AgentId, target: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::switch_target(it, agent, target) }
fn _64<'l0>(it: &mut Dispatch<'l0>, agent: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::reassign(it, agent) }
fn _65<'l0>(it: &mut Dispatch<'l0>) { <Dispatch<'l0>>::balance(it) }
fn _66<'l0>(it: &mut Dispatch<'l0>, from: AgentId, to: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::transfer(it, from, to) }
fn _67<'l0>(it: &mut Dispatch<'l0>, target: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::focus_all(it, target) }
fn _68<'l0>(it: &mut Dispatch<'l0>, pool: Pool) -> Result<(), Error> { <Dispatch<'l0>>::set_pool(it, pool) }
fn _69<'l0>(it: &mut Dispatch<'l0>, target: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::register(it, target) }
fn _70<'l0>(it: &mut Dispatch<'l0>, target: AgentId) -> Result<(), Error> { <Dispatch<'l0>>::unregister(it, target) }
fn _71<'l0>(it: &mut Dispatch<'l0>) { <Dispatch<'l0>>::reevaluate(it) }
fn _72<'l0>(it: &mut Dispatch<'l0>, agent: AgentId, target: AgentId, position: Option<Vec3>) -> Result<(), Error> { <Dispatch<'l0>>::signal(it, agent, target, position) }
fn _73<'l0>(it: &mut Dispatch<'l0>, agent: AgentId, hit: Hit) -> Result<(), Error> { <Dispatch<'l0>>::hit(it, agent, hit) }
fn _74(it: HandlerStatus) { let _: Handling = it.settings; }
fn _75(it: HandlerStatus) { let _: Selector = it.selector; }
fn _76(it: HandlerStatus) { let _: bool = it.living; }
fn _77(it: HandlerStatus) { let _: bool = it.stood_down; }
fn _78(it: HandlerStatus) { let _: Option<Target> = it.target; }
fn _79(it: HandlerStatus) { let _: Option<Role> = it.role; }
fn _80(it: HandlerStatus) { let _: Vec<Meter> = it.meters; }
fn _81(it: HandlerStatus) { let _: Option<StareReading> = it.stare; }
fn _82(it: HandlerStatus) { let _: Option<Arc<Decision>> = it.decision; }
fn _83(it: &HandlerStatus, other: AgentId, passes: bool, sensed: bool, registered: bool) -> TargetVerdict { <HandlerStatus>::verdict(it, other, passes, sensed, registered) }
fn _84(it: HandlerStatus) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize { it }
fn _85<'de>(it: HandlerStatus) -> impl Deserialize<'de> where HandlerStatus: Default { it }
fn _86<'it>(it: &'it Handlers, enemy: AgentId) -> Option<&'it ThreatTable<AgentId>> { <Handlers>::threat_table(it, enemy) }
fn _87(it: &Handlers, roster: &Roster, distances: &(dyn Distances), agent: AgentId, among: &[AgentId]) -> Option<AgentId> { <Handlers>::select_for(it, roster, distances, agent, among) }
fn _88<'a>(it: &'a mut Handlers, roster: &'a mut Roster, events: &'a mut Vec<Event>) -> Dispatch<'a> { <Handlers>::dispatch(it, roster, events) }
fn _89() -> Handlers { <Handlers>::new() }
fn _90<'it>(it: &'it Handlers, agent: AgentId) -> Option<&'it Handling> { <Handlers>::settings(it, agent) }
fn _91<'it>(it: &'it Handlers, agent: AgentId) -> Option<&'it Target> { <Handlers>::target(it, agent) }
fn _92(it: &Handlers, agent: AgentId) -> impl Iterator<Item = Contact> { <Handlers>::contacts(it, agent) }
fn _93(it: &Handlers, target: AgentId) -> impl Iterator<Item = AgentId> { <Handlers>::agents_on(it, target) }
fn _94(it: &Handlers, target: AgentId) -> u32 { <Handlers>::load(it, target) }
fn _95(it: &Handlers, target: AgentId, role: &str) -> usize { <Handlers>::role_count(it, target, role) }
fn _96<'it>(it: &'it Handlers, agent: AgentId) -> Option<&'it Role> { <Handlers>::role(it, agent) }
fn _97<'it>(it: &'it Handlers) -> &'it [AgentId] { <Handlers>::registered(it) }
fn _98<'it>(it: &'it Handlers) -> &'it Pool { <Handlers>::pool(it) }
fn _99<'it>(it: &'it Handlers, agent: AgentId) -> &'it [Meter] { <Handlers>::meters(it, agent) }
fn _100(it: &Handlers, agent: AgentId, other: AgentId) -> Option<AwarenessState> { <Handlers>::awareness(it, agent, other) }
fn _101(it: &Handlers, agent: AgentId) -> Option<Vec3> { <Handlers>::investigate(it, agent) }
fn _102<'it>(it: &'it Handlers, agent: AgentId) -> Option<&'it StareReading> { <Handlers>::stare(it, agent) }
fn _103<'it>(it: &'it Handlers) -> &'it ThreatBook<AgentId> { <Handlers>::threat(it) }
fn _104(it: &mut Handlers, name: &str, selector: impl CustomSelector) { <Handlers>::add_selector(it, name, selector) }
fn _105(it: &mut Handlers, selector: Selector) -> Result<(), Error> { <Handlers>::set_default_selector(it, selector) }
fn _106(it: &mut Handlers, explaining: bool) { <Handlers>::set_explaining(it, explaining) }
fn _107(it: &mut Handlers, other: &Handlers) -> Result<(), Error> { <Handlers>::attach_from(it, other) }
fn _108(it: &Handlers, agent: AgentId) -> Option<HandlerStatus> { <Handlers>::status(it, agent) }
fn _109(it: Handlers) -> impl Send + Sync + Clone + Debug + Default + Serialize { it }
fn _110<'de>(it: Handlers) -> impl Deserialize<'de> where Handlers: Default { it }
fn _111(it: Handling) { let _: Option<Targeting> = it.target; }
fn _112(it: Handling) { let _: Option<Awareness> = it.awareness; }
fn _113(it: Handling) { let _: Option<Stare> = it.stare; }
fn _114(it: Handling) { let _: Option<Radio> = it.radio; }
fn _115() -> Handling { <Handling>::new() }
fn _116(it: Handling, target: impl Into<Option<Targeting>>) -> Handling { <Handling>::target(it, target) }
fn _117(it: Handling, awareness: impl Into<Option<Awareness>>) -> Handling { <Handling>::awareness(it, awareness) }
fn _118(it: Handling, stare: impl Into<Option<Stare>>) -> Handling { <Handling>::stare(it, stare) }
fn _119(it: Handling, radio: impl Into<Option<Radio>>) -> Handling { <Handling>::radio(it, radio) }
fn _120(it: Handling) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _121<'de>(it: Handling) -> impl Deserialize<'de> where Handling: Default { it }
fn _122(it: Hit) { let _: AgentId = it.by; }
fn _123(it: Hit) { let _: f32 = it.amount; }
fn _124(it: Hit) { let _: Option<Vec3> = it.position; }
fn _125(attacker: AgentId) -> Hit { <Hit>::by(attacker) }
fn _126(it: Hit, amount: f32) -> Hit { <Hit>::amount(it, amount) }
fn _127(it: Hit, position: impl Into<Option<Vec3>>) -> Hit { <Hit>::position(it, position) }
fn _128(it: Hit) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _129<'de>(it: Hit) -> impl Deserialize<'de> { it }
fn _130<'l0, 'it, Id>(it: &'it HookContext<'l0, Id>) -> &'it str { <HookContext<'l0, Id>>::instance(it) }
fn _131<'l0, Id>(it: &HookContext<'l0, Id>) -> ThreatOp { <HookContext<'l0, Id>>::op(it) }
fn _132<'l0, 'it, Id>(it: &'it HookContext<'l0, Id>) -> Option<&'it ThreatCommand<Id>> { <HookContext<'l0, Id>>::command(it) }
fn _133<'l0, 'it, Id>(it: &'it mut HookContext<'l0, Id>) -> Option<&'it mut ThreatCommand<Id>> { <HookContext<'l0, Id>>::command_mut(it) }
fn _134<'l0, 'it, Id>(it: &'it mut HookContext<'l0, Id>) -> Option<&'it mut ThreatSettings> { <HookContext<'l0, Id>>::settings_mut(it) }
fn _135<'l0, Id>(it: &mut HookContext<'l0, Id>, reason: &str) { <HookContext<'l0, Id>>::cancel(it, reason) }
fn _136<'a, Id: Debug>(it: HookContext<'a, Id>) -> impl Debug { it }
fn _137<'a, Id>(it: HookContext<'a, Id>) -> impl Send where Id: Send { it }
fn _138<'a, Id>(it: HookContext<'a, Id>) -> impl Sync where Id: Sync { it }
fn _139(it: &Meter) -> AgentId { <Meter>::agent(it) }
fn _140(it: &Meter) -> AwarenessState { <Meter>::state(it) }
fn _141(it: &Meter) -> f32 { <Meter>::level(it) }
fn _142(it: &Meter) -> Option<Vec3> { <Meter>::place(it) }
fn _143(it: Meter) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _144<'de>(it: Meter) -> impl Deserialize<'de> { it }
fn _145(it: Pool) { let _: Vec<RoleSlots> = it.roles; }
fn _146(it: Pool) { let _: Duration = it.round; }
fn _147(it: Pool) { let _: Duration = it.min_time; }
fn _148(it: Pool) { let _: bool = it.reevaluate; }
fn _149() -> Pool { <Pool>::new() }
fn _150(it: Pool, roles: impl Into<Vec<RoleSlots>>) -> Pool { <Pool>::roles(it, roles) }
fn _151(it: Pool, round: Duration) -> Pool { <Pool>::round(it, round) }
fn _152(it: Pool, min_time: Duration) -> Pool { <Pool>::min_time(it, min_time) }
fn _153(it: Pool, reevaluate: bool) -> Pool { <Pool>::reevaluate(it, reevaluate) }
fn _154(it: Pool) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _155<'de>(it: Pool) -> impl Deserialize<'de> where Pool: Default { it }
fn _156(it: Radio) { let _: Option<f32> = it.range; }
fn _157(it: Radio) { let _: Duration = it.every; }
fn _158() -> Radio { <Radio>::new() }
fn _159(it: Radio, range: impl Into<Option<f32>>) -> Radio { <Radio>::range(it, range) }
fn _160(it: Radio, every: Duration) -> Radio { <Radio>::every(it, every) }
fn _161(it: Radio) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _162<'de>(it: Radio) -> impl Deserialize<'de> where Radio: Default { it }
fn _163<'it>(it: &'it Role) -> &'it str { <Role>::name(it) }
fn _164(it: &Role) -> usize { <Role>::rank(it) }
fn _165(it: &Role) -> Option<f32> { <Role>::distance(it) }
fn _166(it: &Role) -> usize { <Role>::contenders(it) }
fn _167(it: &Role) -> Option<usize> { <Role>::free_slots(it) }
fn _168(it: &Role) -> bool { <Role>::came_in_round(it) }
fn _169(it: Role) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _170<'de>(it: Role) -> impl Deserialize<'de> { it }
fn _171(it: RoleSlots) { let _: Arc<str> = it.name; }
fn _172(it: RoleSlots) { let _: Option<u32> = it.slots; }
fn _173(name: &str) -> RoleSlots { <RoleSlots>::new(name) }
fn _174(it: RoleSlots, slots: impl Into<Option<u32>>) -> RoleSlots { <RoleSlots>::slots(it, slots) }
fn _175(it: RoleSlots) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Serialize { it }
fn _176<'de>(it: RoleSlots) -> impl Deserialize<'de> { it }
fn _177() -> Selector { Selector::Closest }
fn _178() -> Selector { Selector::First }
fn _179() -> Selector { Selector::Balanced }
fn _180() -> Selector { Selector::Random }
fn _181(it: Selector) { if let Selector::Fixed { tag, keep_untagged, .. } = it { let _: Arc<str> = tag; let _: bool = keep_untagged; } }
fn _182(it: Selector) { if let Selector::Aware { at_least, then, .. } = it { let _: AwarenessState = at_least; let _: Box<Selector> = then; } }
fn _183() -> Selector { Selector::Threat }
fn _184() -> Selector { Selector::Manual }
fn _185(field_0: Arc<str>) -> Selector { Selector::Custom(field_0) }
fn _186(tag: &str) -> Selector { <Selector>::fixed(tag) }
fn _187(tag: &str) -> Selector { <Selector>::fixed_while_tagged(tag) }
fn _188(at_least: AwarenessState, then: Selector) -> Selector { <Selector>::aware(at_least, then) }
fn _189(name: &str) -> Selector { <Selector>::custom(name) }
fn _190(it: Selector) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize + Display { it }
fn _191<'de>(it: Selector) -> impl Deserialize<'de> { it }
fn _192<'a>(it: &SelectorContext<'a>) -> &'a Member { <SelectorContext<'a>>::agent(it) }
fn _193<'a>(it: &SelectorContext<'a>) -> impl Iterator<Item = Candidate<'a>> + use<'a> { <SelectorContext<'a>>::candidates(it) }
fn _194<'a>(it: &SelectorContext<'a>) -> Option<AgentId> { <SelectorContext<'a>>::current(it) }
fn _195<'a>(it: &SelectorContext<'a>) -> bool { <SelectorContext<'a>>::is_after_loss(it) }
fn _196<'a, 'it>(it: &'it SelectorContext<'a>) -> &'it Clock { <SelectorContext<'a>>::clock(it) }
fn _197<'a, 'it>(it: &'it mut SelectorContext<'a>) -> &'it mut Random { <SelectorContext<'a>>::random(it) }
fn _198<'a>(it: &mut SelectorContext<'a>, candidate: AgentId, score: f32) { <SelectorContext<'a>>::note_score(it, candidate, score) }
fn _199(it: Stare) { let _: bool = it.enabled; }
fn _200(it: Stare) { let _: Duration = it.interval; }
fn _201(it: Stare) { let _: f32 = it.half_angle_degrees; }
fn _202(it: Stare) { let _: Duration = it.time; }
fn _203() -> Stare { <Stare>::new() }
fn _204(it: Stare, enabled: bool) -> Stare { <Stare>::enabled(it, enabled) }
fn _205(it: Stare, interval: Duration) -> Stare { <Stare>::interval(it, interval) }
fn _206(it: Stare, half_angle_degrees: f32) -> Stare { <Stare>::half_angle_degrees(it, half_angle_degrees) }
fn _207(it: Stare, time: Duration) -> Stare { <Stare>::time(it, time) }
fn _208(it: Stare) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _209<'de>(it: Stare) -> impl Deserialize<'de> where Stare: Default { it }
fn _210(it: &StareReading) -> bool { <StareReading>::is_enabled(it) }
fn _211(it: &StareReading) -> f32 { <StareReading>::level(it) }
fn _212(it: &StareReading) -> Option<f32> { <StareReading>::angle_degrees(it) }
fn _213(it: &StareReading) -> bool { <StareReading>::is_in_cone(it) }
fn _214(it: &StareReading) -> Duration { <StareReading>::held_for(it) }
fn _215(it: &StareReading) -> Duration { <StareReading>::threshold(it) }
fn _216(it: StareReading) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize { it }
fn _217<'de>(it: StareReading) -> impl Deserialize<'de> where StareReading: Default { it }
fn _218(it: &Target) -> AgentId { <Target>::agent(it) }
fn _219(it: &Target) -> Source { <Target>::source(it) }
fn _220(it: &Target) -> bool { <Target>::is_sensed(it) }
fn _221(it: &Target) -> bool { <Target>::in_fire_range(it) }
fn _222(it: &Target) -> bool { <Target>::is_held(it) }
fn _223(it: &Target) -> bool { <Target>::is_reported(it) }
fn _224(it: &Target) -> bool { <Target>::is_located(it) }
fn _225(it: &Target) -> Vec3 { <Target>::position(it) }
fn _226(it: &Target) -> Option<Vec3> { <Target>::last_known(it) }
fn _227(it: &Target) -> Vec3 { <Target>::velocity(it) }
fn _228(it: &Target) -> Vec3 { <Target>::predicted_position(it) }
fn _229(it: &Target) -> Duration { <Target>::news_age(it) }
fn _230(it: &Target) -> Option<Vec3> { <Target>::aim_point(it) }
fn _231(it: &Target) -> f32 { <Target>::distance(it) }
fn _232(it: &Target) -> f32 { <Target>::exposure(it) }
fn _233(it: &Target) -> Option<Duration> { <Target>::lose_in(it) }
fn _234(it: &Target) -> Option<(TimerKind, Duration)> { <Target>::lose_timer(it) }
fn _235(it: Target) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _236<'de>(it: Target) -> impl Deserialize<'de> { it }
fn _237(field_0: Source) -> TargetVerdict { TargetVerdict::Targeted(field_0) }
fn _238() -> TargetVerdict { TargetVerdict::NoHandler }
fn _239() -> TargetVerdict { TargetVerdict::Disabled }
fn _240() -> TargetVerdict { TargetVerdict::Filtered }
fn _241() -> TargetVerdict { TargetVerdict::NotRegistered }
fn _242() -> TargetVerdict { TargetVerdict::NotSensed }
fn _243(field_0: AwarenessState) -> TargetVerdict { TargetVerdict::NotAware(field_0) }
fn _244() -> TargetVerdict { TargetVerdict::Manual }
fn _245() -> TargetVerdict { TargetVerdict::StoodDown }
fn _246(field_0: AgentId) -> TargetVerdict { TargetVerdict::Holds(field_0) }
fn _247(field_0: AgentId) -> TargetVerdict { TargetVerdict::Pinned(field_0) }
fn _248(field_0: Arc<Decision>) -> TargetVerdict { TargetVerdict::PassedOver(field_0) }
fn _249(field_0: AgentId) -> TargetVerdict { TargetVerdict::Keeps(field_0) }
fn _250() -> TargetVerdict { TargetVerdict::NotPicked }
fn _251(it: TargetVerdict) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _252<'de>(it: TargetVerdict) -> impl Deserialize<'de> { it }
fn _253(it: Targeting) { let _: Candidates = it.candidates; }
fn _254(it: Targeting) { let _: Option<Selector> = it.selector; }
fn _255(it: Targeting) { let _: Duration = it.lose_internal; }
fn _256(it: Targeting) { let _: Duration = it.lose_external; }
fn _257(it: Targeting) { let _: Option<f32> = it.fire_range; }
fn _258(it: Targeting) { let _: bool = it.switch_when_hidden; }
fn _259(it: Targeting) { let _: Option<Duration> = it.retarget_every; }
fn _260(it: Targeting) { let _: f32 = it.switch_margin; }
fn _261(it: Targeting) { let _: bool = it.pinned; }
fn _262(it: Targeting) { let _: bool = it.roles; }
fn _263(it: Targeting) { let _: Option<AgentId> = it.initial_target; }
fn _264(it: Targeting) { let _: bool = it.auto_engage; }
fn _265() -> Targeting { <Targeting>::new() }
fn _266(it: Targeting, candidates: Candidates) -> Targeting { <Targeting>::candidates(it, candidates) }
fn _267(it: Targeting, selector: impl Into<Option<Selector>>) -> Targeting { <Targeting>::selector(it, selector) }
fn _268(it: Targeting, lose_internal: Duration) -> Targeting { <Targeting>::lose_internal(it, lose_internal) }
fn _269(it: Targeting, lose_external: Duration) -> Targeting { <Targeting>::lose_external(it, lose_external) }
fn _270(it: Targeting, fire_range: impl Into<Option<f32>>) -> Targeting { <Targeting>::fire_range(it, fire_range) }
fn _271(it: Targeting, switch_when_hidden: bool) -> Targeting { <Targeting>::switch_when_hidden(it, switch_when_hidden) }
fn _272(it: Targeting, retarget_every: impl Into<Option<Duration>>) -> Targeting { <Targeting>::retarget_every(it, retarget_every) }
fn _273(it: Targeting, switch_margin: f32) -> Targeting { <Targeting>::switch_margin(it, switch_margin) }
fn _274(it: Targeting, pinned: bool) -> Targeting { <Targeting>::pinned(it, pinned) }
fn _275(it: Targeting, roles: bool) -> Targeting { <Targeting>::roles(it, roles) }
fn _276(it: Targeting, initial_target: impl Into<Option<AgentId>>) -> Targeting { <Targeting>::initial_target(it, initial_target) }
fn _277(it: Targeting, auto_engage: bool) -> Targeting { <Targeting>::auto_engage(it, auto_engage) }
fn _278(it: Targeting) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _279<'de>(it: Targeting) -> impl Deserialize<'de> where Targeting: Default { it }
fn _280<Id: Clone + PartialEq>() -> ThreatBook<Id> { <ThreatBook<Id>>::new() }
fn _281<'it, Id: Clone + PartialEq>(it: &'it ThreatBook<Id>) -> impl Iterator<Item = &'it str> { <ThreatBook<Id>>::ids(it) }
fn _282<'it, Id: Clone + PartialEq>(it: &'it ThreatBook<Id>, instance: &str) -> Option<&'it ThreatTables<Id>> { <ThreatBook<Id>>::get(it, instance) }
fn _283<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, instance: &str, settings: ThreatSettings) -> Result<(), Error> { <ThreatBook<Id>>::configure(it, instance, settings) }
fn _284<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, id: &str, hook: impl ThreatHook<Id>) { <ThreatBook<Id>>::add_hook(it, id, hook) }
fn _285<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, id: &str) -> bool { <ThreatBook<Id>>::remove_hook(it, id) }
fn _286<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, instance: &str, settings: ThreatSettings, events: &mut Vec<ThreatEvent<Id>>) -> Result<(), ThreatRefusal> { <ThreatBook<Id>>::create(it, instance, settings, events) }
fn _287<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, instance: &str, events: &mut Vec<ThreatEvent<Id>>) -> Result<(), ThreatRefusal> { <ThreatBook<Id>>::remove(it, instance, events) }
fn _288<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, instance: &str, saved: ThreatTables<Id>, events: &mut Vec<ThreatEvent<Id>>) -> Result<(), ThreatRefusal> { <ThreatBook<Id>>::load(it, instance, saved, events) }
fn _289<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, instance: &str, command: ThreatCommand<Id>, events: &mut Vec<ThreatEvent<Id>>) -> Result<ThreatResult, ThreatRefusal> { <ThreatBook<Id>>::apply(it, instance, command, events) }
fn _290<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>) { <ThreatBook<Id>>::step(it) }
fn _291<Id: Clone + PartialEq>(it: &mut ThreatBook<Id>, other: &ThreatBook<Id>) -> Result<(), Error> { <ThreatBook<Id>>::attach_from(it, other) }
fn _292<'de, Id>(it: ThreatBook<Id>) -> impl Deserialize<'de> where Id: Deserialize<'de> + 'static { it }
fn _293<Id: Clone + 'static>(it: ThreatBook<Id>) -> impl Clone { it }
fn _294<Id: Clone + PartialEq>(it: ThreatBook<Id>) -> impl Default { it }
fn _295<Id: Debug + 'static>(it: ThreatBook<Id>) -> impl Debug { it }
fn _296<Id>(it: ThreatBook<Id>) -> impl Serialize where Id: Serialize + 'static { it }
fn _297<Id>(it: ThreatBook<Id>) -> impl Send where Id: Send { it }
fn _298<Id>(it: ThreatBook<Id>) -> impl Sync where Id: Sync { it }
fn _299<Id>(it: ThreatCommand<Id>) { if let ThreatCommand::Engage { enemy, actor, melee, .. } = it { let _: Id = enemy; let _: Id = actor; let _: bool = melee; } }
fn _300<Id>(it: ThreatCommand<Id>) { if let ThreatCommand::Damage { enemy, actor, amount, sequence, .. } = it { let _: Id = enemy; let _: Id = actor; let _: f64 = amount; let _: Option<u64> = sequence; } }
fn _301<Id>(it: ThreatCommand<Id>) { if let ThreatCommand::Heal { actor, beneficiary, amount, sequence, .. } = it { let _: Id = actor; let _: Id = beneficiary; let _: f64 = amount; let _: Option<u64> = sequence; } }
fn _302<Id>(it: ThreatCommand<Id>) { if let ThreatCommand::Taunt { enemy, actor, frames, .. } = it { let _: Id = enemy; let _: Id = actor; let _: u32 = frames; } }
fn _303<Id>(it: ThreatCommand<Id>) { if let ThreatCommand::Forget { actor, .. } = it { let _: Id = actor; } }
fn _304<Id>(it: ThreatCommand<Id>) { if let ThreatCommand::Evade { enemy, .. } = it { let _: Id = enemy; } }
fn _305<Id>(enemy: Id, actor: Id) -> ThreatCommand<Id> { <ThreatCommand<Id>>::engage(enemy, actor) }
fn _306<Id>(enemy: Id, actor: Id) -> ThreatCommand<Id> { <ThreatCommand<Id>>::engage_ranged(enemy, actor) }
fn _307<Id>(enemy: Id, actor: Id, amount: f64) -> ThreatCommand<Id> { <ThreatCommand<Id>>::damage(enemy, actor, amount) }
fn _308<Id>(actor: Id, beneficiary: Id, amount: f64) -> ThreatCommand<Id> { <ThreatCommand<Id>>::heal(actor, beneficiary, amount) }
fn _309<Id>(enemy: Id, actor: Id, frames: u32) -> ThreatCommand<Id> { <ThreatCommand<Id>>::taunt(enemy, actor, frames) }
fn _310<Id>(actor: Id) -> ThreatCommand<Id> { <ThreatCommand<Id>>::forget(actor) }
fn _311<Id>(enemy: Id) -> ThreatCommand<Id> { <ThreatCommand<Id>>::evade(enemy) }
fn _312<Id>(it: ThreatCommand<Id>, number: impl Into<Option<u64>>) -> ThreatCommand<Id> { <ThreatCommand<Id>>::numbered(it, number) }
fn _313<Id>(it: &ThreatCommand<Id>) -> ThreatOp { <ThreatCommand<Id>>::op(it) }
fn _314<'it, Id>(it: &'it ThreatCommand<Id>) -> Option<&'it Id> { <ThreatCommand<Id>>::enemy(it) }
fn _315<'it, Id>(it: &'it ThreatCommand<Id>) -> Option<&'it Id> { <ThreatCommand<Id>>::actor(it) }
fn _316<'it, Id>(it: &'it ThreatCommand<Id>) -> Option<&'it Id> { <ThreatCommand<Id>>::beneficiary(it) }
fn _317<'de, Id>(it: ThreatCommand<Id>) -> impl Deserialize<'de> where Id: Deserialize<'de> { it }
fn _318<Id: Clone>(it: ThreatCommand<Id>) -> impl Clone { it }
fn _319<Id: PartialEq>(it: ThreatCommand<Id>) -> impl PartialEq { it }
fn _320<Id: Debug>(it: ThreatCommand<Id>) -> impl Debug { it }
fn _321<Id: Copy>(it: ThreatCommand<Id>) -> impl Copy { it }
fn _322<Id>(it: ThreatCommand<Id>) -> impl Serialize where Id: Serialize { it }
fn _323<Id>(it: ThreatCommand<Id>) -> impl Send where Id: Send { it }
fn _324<Id>(it: ThreatCommand<Id>) -> impl Sync where Id: Sync { it }
fn _325<Id>(it: ThreatEvent<Id>) { if let ThreatEvent::Created { instance, .. } = it { let _: Arc<str> = instance; } }
fn _326<Id>(it: ThreatEvent<Id>) { if let ThreatEvent::Removed { instance, .. } = it { let _: Arc<str> = instance; } }
fn _327<Id>(it: ThreatEvent<Id>) { if let ThreatEvent::Changed { instance, op, enemy, actor, result, .. } = it { let _: Arc<str> = instance; let _: ThreatOp = op; let _: Option<Id> = enemy; let _: Option<Id> = actor; let _: ThreatResult = result; } }
fn _328<Id>(it: ThreatEvent<Id>) { if let ThreatEvent::Refused { instance, op, enemy, actor, reason, .. } = it { let _: Arc<str> = instance; let _: ThreatOp = op; let _: Option<Id> = enemy; let _: Option<Id> = actor; let _: ThreatRefusal = reason; } }
fn _329<'de, Id>(it: ThreatEvent<Id>) -> impl Deserialize<'de> where Id: Deserialize<'de> { it }
fn _330<Id: Clone>(it: ThreatEvent<Id>) -> impl Clone { it }
fn _331<Id: PartialEq>(it: ThreatEvent<Id>) -> impl PartialEq { it }
fn _332<Id: Debug>(it: ThreatEvent<Id>) -> impl Debug { it }
fn _333<Id>(it: ThreatEvent<Id>) -> impl Serialize where Id: Serialize { it }
fn _334<Id>(it: ThreatEvent<Id>) -> impl Send where Id: Send { it }
fn _335<Id>(it: ThreatEvent<Id>) -> impl Sync where Id: Sync { it }
impl<Id> ThreatHook<Id> for super::Least { fn inspect(self: &Self, _: &mut HookContext<'_, Id>) { loop {} } }
impl<Id> ThreatHook<Id> for super::Most { fn inspect(self: &Self, _: &mut HookContext<'_, Id>) { loop {} } }
fn _338<Id>(_: &dyn ThreatHook<Id>) {}
fn _339<Id, F: Fn(&mut HookContext<'_, Id>) + Send + Sync + 'static>(it: F) -> impl ThreatHook<Id> { it }
fn _340(it: ThreatPreset) { let _: Option<Arc<str>> = it.extend; }
fn _341(it: ThreatPreset) { let _: Option<f64> = it.melee_threshold; }
fn _342(it: ThreatPreset) { let _: Option<f64> = it.ranged_threshold; }
fn _343(it: ThreatPreset) { let _: Option<f64> = it.heal_multiplier; }
fn _344(it: ThreatPreset) { let _: Option<bool> = it.split_heal; }
fn _345(it: ThreatPreset) { let _: Option<bool> = it.taunt_matches_threat; }
fn _346(it: ThreatPreset) { let _: Option<u32> = it.max_enemies; }
fn _347(it: ThreatPreset) { let _: Option<u32> = it.max_actors; }
fn _348() -> ThreatPreset { <ThreatPreset>::new() }
fn _349(it: ThreatPreset, extend: impl Into<Arc<str>>) -> ThreatPreset { <ThreatPreset>::extend(it, extend) }
fn _350(it: ThreatPreset, melee_threshold: impl Into<Option<f64>>) -> ThreatPreset { <ThreatPreset>::melee_threshold(it, melee_threshold) }
fn _351(it: ThreatPreset, ranged_threshold: impl Into<Option<f64>>) -> ThreatPreset { <ThreatPreset>::ranged_threshold(it, ranged_threshold) }
fn _352(it: ThreatPreset, heal_multiplier: impl Into<Option<f64>>) -> ThreatPreset { <ThreatPreset>::heal_multiplier(it, heal_multiplier) }
fn _353(it: ThreatPreset, split_heal: impl Into<Option<bool>>) -> ThreatPreset { <ThreatPreset>::split_heal(it, split_heal) }
fn _354(it: ThreatPreset, taunt_matches_threat: impl Into<Option<bool>>) -> ThreatPreset { <ThreatPreset>::taunt_matches_threat(it, taunt_matches_threat) }
fn _355(it: ThreatPreset, max_enemies: impl Into<Option<u32>>) -> ThreatPreset { <ThreatPreset>::max_enemies(it, max_enemies) }
fn _356(it: ThreatPreset, max_actors: impl Into<Option<u32>>) -> ThreatPreset { <ThreatPreset>::max_actors(it, max_actors) }
fn _357(it: ThreatPreset) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _358<'de>(it: ThreatPreset) -> impl Deserialize<'de> where ThreatPreset: Default { it }
fn _359() -> ThreatPresets { <ThreatPresets>::new() }
fn _360(it: ThreatPresets, name: &str, preset: ThreatPreset) -> ThreatPresets { <ThreatPresets>::with(it, name, preset) }
fn _361(it: &ThreatPresets, own: &ThreatPreset) -> Result<ThreatSettings, Error> { <ThreatPresets>::resolve(it, own) }
fn _362(it: ThreatPresets) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize { it }
fn _363<'de>(it: ThreatPresets) -> impl Deserialize<'de> { it }
fn _364<Id>(it: ThreatRow<Id>) { let _: Id = it.actor; }
fn _365<Id>(it: ThreatRow<Id>) { let _: f64 = it.amount; }
fn _366<Id>(it: ThreatRow<Id>) { let _: bool = it.melee; }
fn _367<'de, Id>(it: ThreatRow<Id>) -> impl Deserialize<'de> where Id: Deserialize<'de> { it }
fn _368<Id: Clone>(it: ThreatRow<Id>) -> impl Clone { it }
fn _369<Id: PartialEq>(it: ThreatRow<Id>) -> impl PartialEq { it }
fn _370<Id: Debug>(it: ThreatRow<Id>) -> impl Debug { it }
fn _371<Id: Copy>(it: ThreatRow<Id>) -> impl Copy { it }
fn _372<Id>(it: ThreatRow<Id>) -> impl Serialize where Id: Serialize { it }
fn _373<Id>(it: ThreatRow<Id>) -> impl Send where Id: Send { it }
fn _374<Id>(it: ThreatRow<Id>) -> impl Sync where Id: Sync { it }
fn _375(it: ThreatSettings) { let _: f64 = it.melee_threshold; }
fn _376(it: ThreatSettings) { let _: f64 = it.ranged_threshold; }
fn _377(it: ThreatSettings) { let _: f64 = it.heal_multiplier; }
fn _378(it: ThreatSettings) { let _: bool = it.split_heal; }
fn _379(it: ThreatSettings) { let _: bool = it.taunt_matches_threat; }
fn _380(it: ThreatSettings) { let _: u32 = it.max_enemies; }
fn _381(it: ThreatSettings) { let _: u32 = it.max_actors; }
fn _382() -> ThreatSettings { <ThreatSettings>::new() }
fn _383(it: ThreatSettings, melee_threshold: f64) -> ThreatSettings { <ThreatSettings>::melee_threshold(it, melee_threshold) }
fn _384(it: ThreatSettings, ranged_threshold: f64) -> ThreatSettings { <ThreatSettings>::ranged_threshold(it, ranged_threshold) }
fn _385(it: ThreatSettings, heal_multiplier: f64) -> ThreatSettings { <ThreatSettings>::heal_multiplier(it, heal_multiplier) }
fn _386(it: ThreatSettings, split_heal: bool) -> ThreatSettings { <ThreatSettings>::split_heal(it, split_heal) }
fn _387(it: ThreatSettings, taunt_matches_threat: bool) -> ThreatSettings { <ThreatSettings>::taunt_matches_threat(it, taunt_matches_threat) }
fn _388(it: ThreatSettings, max_enemies: u32) -> ThreatSettings { <ThreatSettings>::max_enemies(it, max_enemies) }
fn _389(it: ThreatSettings, max_actors: u32) -> ThreatSettings { <ThreatSettings>::max_actors(it, max_actors) }
fn _390(it: ThreatSettings) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Copy + Default { it }
fn _391<'de>(it: ThreatSettings) -> impl Deserialize<'de> where ThreatSettings: Default { it }
fn _392<'it, Id: Clone + PartialEq>(it: &'it ThreatTable<Id>) -> &'it Id { <ThreatTable<Id>>::enemy(it) }
fn _393<'it, Id: Clone + PartialEq>(it: &'it ThreatTable<Id>) -> &'it [ThreatRow<Id>] { <ThreatTable<Id>>::rows(it) }
fn _394<'it, Id: Clone + PartialEq>(it: &'it ThreatTable<Id>, actor: &Id) -> Option<&'it ThreatRow<Id>> { <ThreatTable<Id>>::row(it, actor) }
fn _395<'it, Id: Clone + PartialEq>(it: &'it ThreatTable<Id>) -> Option<&'it Id> { <ThreatTable<Id>>::choice(it) }
fn _396<'it, Id: Clone + PartialEq>(it: &'it ThreatTable<Id>) -> Option<(&'it Id, u32)> { <ThreatTable<Id>>::taunt(it) }
fn _397<Id: Clone + PartialEq>(it: &ThreatTable<Id>, melee: bool, settings: &ThreatSettings) -> Option<f64> { <ThreatTable<Id>>::amount_to_beat(it, melee, settings) }
fn _398<'de, Id>(it: ThreatTable<Id>) -> impl Deserialize<'de> where Id: Deserialize<'de> { it }
fn _399<Id: Clone>(it: ThreatTable<Id>) -> impl Clone { it }
fn _400<Id: PartialEq>(it: ThreatTable<Id>) -> impl PartialEq { it }
fn _401<Id: Debug>(it: ThreatTable<Id>) -> impl Debug { it }
fn _402<Id>(it: ThreatTable<Id>) -> impl Serialize where Id: Serialize { it }
fn _403<Id>(it: ThreatTable<Id>) -> impl Send where Id: Send { it }
fn _404<Id>(it: ThreatTable<Id>) -> impl Sync where Id: Sync { it }
fn _405<Id: Clone + PartialEq>() -> ThreatTables<Id> { <ThreatTables<Id>>::new() }
fn _406<'it, Id: Clone + PartialEq>(it: &'it ThreatTables<Id>) -> &'it ThreatSettings { <ThreatTables<Id>>::settings(it) }
fn _407<Id: Clone + PartialEq>(it: &mut ThreatTables<Id>, settings: ThreatSettings) -> Result<(), Error> { <ThreatTables<Id>>::set_settings(it, settings) }
fn _408<'it, Id: Clone + PartialEq>(it: &'it ThreatTables<Id>) -> &'it [ThreatTable<Id>] { <ThreatTables<Id>>::tables(it) }
fn _409<'it, Id: Clone + PartialEq>(it: &'it ThreatTables<Id>, enemy: &Id) -> Option<&'it ThreatTable<Id>> { <ThreatTables<Id>>::table(it, enemy) }
fn _410<'it, Id: Clone + PartialEq>(it: &'it ThreatTables<Id>, enemy: &Id) -> Option<&'it Id> { <ThreatTables<Id>>::target(it, enemy) }
fn _411<Id: Clone + PartialEq>(it: &ThreatTables<Id>, command: &ThreatCommand<Id>) -> Result<ThreatResult, ThreatRefusal> { <ThreatTables<Id>>::preview(it, command) }
fn _412<Id: Clone + PartialEq>(it: &mut ThreatTables<Id>, command: &ThreatCommand<Id>) -> Result<ThreatResult, ThreatRefusal> { <ThreatTables<Id>>::apply(it, command) }
fn _413<Id: Clone + PartialEq>(it: &mut ThreatTables<Id>) { <ThreatTables<Id>>::step(it) }
fn _414<Id: Clone + PartialEq>(it: &mut ThreatTables<Id>, is_eligible: impl Fn(&Id, &Id) -> bool) { <ThreatTables<Id>>::step_among(it, is_eligible) }
fn _415<'de, Id>(it: ThreatTables<Id>) -> impl Deserialize<'de> where Id: Deserialize<'de> { it }
fn _416<Id: Clone>(it: ThreatTables<Id>) -> impl Clone { it }
fn _417<Id: PartialEq>(it: ThreatTables<Id>) -> impl PartialEq { it }
fn _418<Id: Debug>(it: ThreatTables<Id>) -> impl Debug { it }
fn _419<Id>(it: ThreatTables<Id>) -> impl Default { it }
fn _420<Id>(it: ThreatTables<Id>) -> impl Serialize where Id: Serialize { it }
fn _421<Id>(it: ThreatTables<Id>) -> impl Send where Id: Send { it }
fn _422<Id>(it: ThreatTables<Id>) -> impl Sync where Id: Sync { it }
