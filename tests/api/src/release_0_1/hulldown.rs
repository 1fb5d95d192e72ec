// Written by `write_release`. Never edit it.
use hulldown::Agent;
use hulldown::Ai;
use hulldown::Blocker;
use hulldown::Brain;
use hulldown::BrainContext;
use hulldown::BrainStatus;
use hulldown::Explainer;
use hulldown::Frame;
use hulldown::FrameCapture;
use hulldown::Layer;
use hulldown::LoadError;
use hulldown::Marker;
use hulldown::Neighbour;
use hulldown::Orders;
use hulldown::SENTRY;
use hulldown::SaveError;
use hulldown::Score;
use hulldown::StageTimes;
use hulldown::Tint;
use hulldown::Why;
use hulldown::WhyRay;
use hulldown::composed::Act;
use hulldown::composed::Action;
use hulldown::composed::Arguments;
use hulldown::composed::ComposedBrain;
use hulldown::composed::ComposedMemory;
use hulldown::composed::Condition;
use hulldown::composed::Input;
use hulldown::composed::Prospect;
use hulldown::composed::SelectorInput;
use hulldown::composed::Situation;
use hulldown::composed::UtilitySelector;
use hulldown::composed::Vocabulary;
use hulldown::composed::Word;
use hulldown::frame::AgentFrame;
use hulldown::frame::Entered;
use hulldown::frame::Form;
use hulldown::frame::Mark;
use hulldown::frame::Part;
use hulldown::frame::Piece;
use hulldown::frame::Remark;
use hulldown::frame::Ripple;
use hulldown::frame::Scenery;
use hulldown::frame::Sensed;
use hulldown::frame::Setup;
use hulldown::frame::Standing;
use hulldown::frame::Summarizer;
use hulldown::frame::Summary;
use hulldown::frame::ThreatBar;
use hulldown::overlay::Colour;
use hulldown::overlay::Drawing;
use hulldown::overlay::Fill;
use hulldown::overlay::Gauge;
use hulldown::overlay::Line;
use hulldown::overlay::Overlay;
use hulldown::overlay::Overlays;
use hulldown::overlay::Palette;
use hulldown::overlay::Tag;
use hulldown::overlay::Tinted;
use hulldown::rapier3d::glamx::Vec3;
use hulldown::rapier3d::prelude::Aabb;
use hulldown::rapier3d::prelude::ColliderHandle;
use hulldown::rapier3d::prelude::ColliderSet;
use hulldown::rapier3d::prelude::Group;
use hulldown::rapier3d::prelude::Pose;
use hulldown::rapier3d::prelude::RigidBodyHandle;
use hulldown::rapier3d::prelude::RigidBodySet;
use hulldown::rapier3d::prelude::SharedShape;
use hulldown::record::RecordError;
use hulldown::record::RecordErrorKind;
use hulldown::record::Recorder;
use hulldown::record::Recording;
use hulldown::record::Refresh;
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
use hulldown_core::Turn;
use hulldown_handler::Awareness;
use hulldown_handler::Candidate;
use hulldown_handler::Candidates;
use hulldown_handler::Considered;
use hulldown_handler::Cursor;
use hulldown_handler::CustomSelector;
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
use hulldown_handler::ThreatPreset;
use hulldown_handler::ThreatPresets;
use hulldown_handler::ThreatRow;
use hulldown_handler::ThreatSettings;
use hulldown_handler::ThreatTable;
use hulldown_handler::ThreatTables;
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
use hulldown_utility::Breakdown;
use hulldown_utility::Plan;
use hulldown_utility::Scorer;
use hulldown_utility::Status;
use hulldown_utility::Thinker;
use serde::Deserialize;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::Any;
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
use std::iter::IntoIterator;
use std::iter::Iterator;
use std::marker::Copy;
use std::marker::Send;
use std::marker::Sync;
use std::ops::Deref;
use std::ops::Drop;
use std::ops::Fn;
use std::ops::FnOnce;
use std::ops::RangeInclusive;
use std::option::Option;
use std::path::Path;
use std::result::Result;
use std::string::String;
use std::sync::Arc;
use std::time::Duration;
use std::vec::Vec;

fn _0(it: Agent) { let _: Profile = it.profile; }
fn _1(it: Agent) { let _: Senses = it.senses; }
fn _2(it: Agent) { let _: Handling = it.handling; }
fn _3(it: Agent) { let _: bool = it.registered; }
fn _4(it: Agent) { let _: Option<Arc<str>> = it.brain; }
fn _5() -> Agent { <Agent>::new() }
fn _6(it: Agent, profile: Profile) -> Agent { <Agent>::profile(it, profile) }
fn _7(it: Agent, senses: Senses) -> Agent { <Agent>::senses(it, senses) }
fn _8(it: Agent, handling: Handling) -> Agent { <Agent>::handling(it, handling) }
fn _9(it: Agent, registered: bool) -> Agent { <Agent>::registered(it, registered) }
fn _10(it: Agent, brain: impl Into<Arc<str>>) -> Agent { <Agent>::brain(it, brain) }
fn _11(it: Agent, name: impl Into<Arc<str>>) -> Agent { <Agent>::name(it, name) }
fn _12(it: Agent, team: impl Into<Option<u8>>) -> Agent { <Agent>::team(it, team) }
fn _13(it: Agent, player: bool) -> Agent { <Agent>::player(it, player) }
fn _14(it: Agent, life: Life) -> Agent { <Agent>::life(it, life) }
fn _15(it: Agent, filter: Filter) -> Agent { <Agent>::filter(it, filter) }
fn _16(it: Agent, custom_filter: impl Into<Arc<str>>) -> Agent { <Agent>::custom_filter(it, custom_filter) }
fn _17(it: Agent, tags: impl IntoIterator<Item = impl Into<Arc<str>>>) -> Agent { <Agent>::tags(it, tags) }
fn _18(it: Agent, visibility: f32) -> Agent { <Agent>::visibility(it, visibility) }
fn _19(it: Agent, user_data: u64) -> Agent { <Agent>::user_data(it, user_data) }
fn _20(it: Agent, random_stream: impl Into<Option<u64>>) -> Agent { <Agent>::random_stream(it, random_stream) }
fn _21(it: Agent, free_for_all: bool) -> Agent { <Agent>::free_for_all(it, free_for_all) }
fn _22(it: Agent, ignore_player: bool) -> Agent { <Agent>::ignore_player(it, ignore_player) }
fn _23(it: Agent, ignore_neutrals: bool) -> Agent { <Agent>::ignore_neutrals(it, ignore_neutrals) }
fn _24(it: Agent, excluded_teams: impl Into<Vec<u8>>) -> Agent { <Agent>::excluded_teams(it, excluded_teams) }
fn _25(it: Agent, hostile_teams: impl Into<Vec<u8>>) -> Agent { <Agent>::hostile_teams(it, hostile_teams) }
fn _26(it: Agent, fight_only: impl Into<Option<AgentId>>) -> Agent { <Agent>::fight_only(it, fight_only) }
fn _27(it: Agent, sight: impl Into<Option<Sight>>) -> Agent { <Agent>::sight(it, sight) }
fn _28(it: Agent, hearing: impl Into<Option<Hearing>>) -> Agent { <Agent>::hearing(it, hearing) }
fn _29(it: Agent, sight_points: impl Into<Vec<Vec3>>) -> Agent { <Agent>::sight_points(it, sight_points) }
fn _30(it: Agent, blocks_sight: bool) -> Agent { <Agent>::blocks_sight(it, blocks_sight) }
fn _31(it: Agent, target: impl Into<Option<Targeting>>) -> Agent { <Agent>::target(it, target) }
fn _32(it: Agent, awareness: impl Into<Option<Awareness>>) -> Agent { <Agent>::awareness(it, awareness) }
fn _33(it: Agent, stare: impl Into<Option<Stare>>) -> Agent { <Agent>::stare(it, stare) }
fn _34(it: Agent, radio: impl Into<Option<Radio>>) -> Agent { <Agent>::radio(it, radio) }
fn _35(it: Agent, body: RigidBodyHandle) -> Agent { <Agent>::part(it, body) }
fn _36(it: Agent) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _37<'de>(it: Agent) -> impl Deserialize<'de> where Agent: Default { it }
fn _38(it: hulldown::AgentId) -> AgentId { it }
fn _39<T>(it: hulldown::AgentMap<T>) -> AgentMap<T> { it }
fn _40(it: &mut Ai, body: RigidBodyHandle, settings: Agent) -> Result<AgentId, hulldown_core::Error> { <Ai>::spawn(it, body, settings) }
fn _41(it: &mut Ai, agent: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::despawn(it, agent) }
fn _42(it: &Ai, agent: AgentId) -> Option<Agent> { <Ai>::agent(it, agent) }
fn _43(it: &mut Ai, agent: AgentId, edit: impl FnOnce(Agent) -> Agent) -> Result<(), hulldown_core::Error> { <Ai>::edit(it, agent, edit) }
fn _44(it: &Ai, settings: &Agent) -> Result<(), hulldown_core::Error> { <Ai>::check(it, settings) }
fn _45(it: &mut Ai, agent: AgentId, life: Life) -> Result<(), hulldown_core::Error> { <Ai>::set_life(it, agent, life) }
fn _46(it: &mut Ai, agent: AgentId, aim: impl Into<Option<Vec3>>) -> Result<(), hulldown_core::Error> { <Ai>::set_aim(it, agent, aim) }
fn _47(it: &mut Ai, agent: AgentId, name: &str, value: f32) -> Result<(), hulldown_core::Error> { <Ai>::set_value(it, agent, name, value) }
fn _48(it: &Ai, collider: ColliderHandle) -> Option<AgentId> { <Ai>::agent_of(it, collider) }
fn _49(it: &mut Ai, agent: AgentId, hit: Hit) -> Result<(), hulldown_core::Error> { <Ai>::hit(it, agent, hit) }
fn _50(it: &mut Ai, agent: AgentId, by: AgentId, amount: f32) -> Result<(), hulldown_core::Error> { <Ai>::heal(it, agent, by, amount) }
fn _51(it: &mut Ai, noise: Noise) -> Result<(), hulldown_core::Error> { <Ai>::noise(it, noise) }
fn _52(it: &mut Ai, agent: AgentId, target: AgentId, position: Option<Vec3>) -> Result<(), hulldown_core::Error> { <Ai>::signal(it, agent, target, position) }
fn _53(it: &mut Ai, agent: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::fired(it, agent) }
fn _54(it: &mut Ai, agent: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::hold_target(it, agent) }
fn _55(it: &mut Ai, agent: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::release_target(it, agent) }
fn _56(it: &mut Ai, agent: AgentId, target: impl Into<Option<AgentId>>) -> Result<(), hulldown_core::Error> { <Ai>::assign(it, agent, target) }
fn _57(it: &mut Ai, agent: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::reassign(it, agent) }
fn _58(it: &mut Ai) { <Ai>::balance(it) }
fn _59(it: &mut Ai, from: AgentId, to: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::transfer(it, from, to) }
fn _60(it: &mut Ai, target: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::focus_all(it, target) }
fn _61(it: &Ai, agent: AgentId, among: &[AgentId]) -> Option<AgentId> { <Ai>::select_for(it, agent, among) }
fn _62(it: &mut Ai, target: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::register(it, target) }
fn _63(it: &mut Ai, target: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::unregister(it, target) }
fn _64(it: &mut Ai) { <Ai>::reevaluate(it) }
fn _65(it: &mut Ai, pool: Pool) -> Result<(), hulldown_core::Error> { <Ai>::set_pool(it, pool) }
fn _66(it: &mut Ai, command: ThreatCommand<AgentId>) -> Result<ThreatResult, ThreatRefusal> { <Ai>::threat(it, command) }
fn _67(it: &mut Ai, instance: &str, command: ThreatCommand<AgentId>) -> Result<ThreatResult, ThreatRefusal> { <Ai>::threat_in(it, instance, command) }
fn _68<T>(it: &mut Ai, edit: impl FnOnce(&mut ThreatBook<AgentId>, &mut Vec<ThreatEvent<AgentId>>) -> T) -> T { <Ai>::edit_threat::<T>(it, edit) }
fn _69(it: &Ai, agent: AgentId, reach: f32, filter: Filter) -> Result<Vec<(AgentId, f32)>, hulldown_core::Error> { <Ai>::in_reach(it, agent, reach, filter) }
fn _70(it: &mut Ai, agent: AgentId, reach: f32, filter: Filter) -> Result<Option<Marker>, hulldown_core::Error> { <Ai>::open_cursor(it, agent, reach, filter) }
fn _71(it: &mut Ai, agent: AgentId) -> Option<Marker> { <Ai>::cursor_next(it, agent) }
fn _72(it: &mut Ai, agent: AgentId) -> Option<Marker> { <Ai>::cursor_previous(it, agent) }
fn _73(it: &mut Ai, agent: AgentId) -> Option<AgentId> { <Ai>::confirm_cursor(it, agent) }
fn _74(it: &mut Ai, agent: AgentId) { <Ai>::close_cursor(it, agent) }
fn _75(it: &Ai, agent: AgentId) -> Option<Marker> { <Ai>::marked(it, agent) }
fn _76(it: &mut Ai, name: &str, filter: impl CustomFilter) { <Ai>::add_filter(it, name, filter) }
fn _77(it: &mut Ai, name: &str, selector: impl CustomSelector) { <Ai>::add_selector(it, name, selector) }
fn _78(it: &mut Ai, name: &str, brain: impl Brain) { <Ai>::add_brain(it, name, brain) }
fn _79<'it>(it: &'it Ai) -> impl Iterator<Item = &'it str> { <Ai>::brain_names(it) }
fn _80(it: &Ai, brain: &str) -> Option<Arc<Chart>> { <Ai>::chart(it, brain) }
fn _81<'it, M: Any>(it: &'it Ai, agent: AgentId) -> Option<&'it M> { <Ai>::memory::<M>(it, agent) }
fn _82<'it, M: Any>(it: &'it mut Ai, agent: AgentId) -> Option<&'it mut M> { <Ai>::memory_mut::<M>(it, agent) }
fn _83<T: Any + Send + Sync>(it: &mut Ai, resource: Arc<T>) { <Ai>::provide::<T>(it, resource) }
fn _84(it: &mut Ai, collider: ColliderHandle, obstacle: Obstacle) { <Ai>::set_obstacle(it, collider, obstacle) }
fn _85(it: &mut Ai, groups: Group) { <Ai>::set_ignored_groups(it, groups) }
fn _86(it: &mut Ai, rays: Option<u32>) { <Ai>::set_ray_budget(it, rays) }
fn _87(it: &mut Ai, threads: usize) { <Ai>::set_threads(it, threads) }
fn _88(it: &mut Ai, selector: Selector) -> Result<(), hulldown_core::Error> { <Ai>::set_default_selector(it, selector) }
fn _89(it: &mut Ai, name: Option<&str>) -> Result<(), hulldown_core::Error> { <Ai>::set_default_filter(it, name) }
fn _90(it: &mut Ai, explaining: bool) { <Ai>::set_explaining(it, explaining) }
fn _91(it: &Ai) -> bool { <Ai>::is_explaining(it) }
fn _92(it: &mut Ai, capacity: usize) -> Subscription { <Ai>::subscribe(it, capacity) }
fn _93(it: &Ai) -> Result<Vec<u8>, SaveError> { <Ai>::save(it) }
fn _94(it: &mut Ai, bytes: &[u8]) -> Result<(), LoadError> { <Ai>::load(it, bytes) }
fn _95(it: &mut Ai, saved: Ai) -> Result<(), LoadError> { <Ai>::restore(it, saved) }
fn _96(it: &Ai) -> u64 { <Ai>::state_hash(it) }
fn _97() -> Ai { <Ai>::new() }
fn _98(seed: u64) -> Ai { <Ai>::with_seed(seed) }
fn _99(it: &mut Ai, bodies: &RigidBodySet, colliders: &ColliderSet, dt: Duration) { <Ai>::update(it, bodies, colliders, dt) }
fn _100(it: &mut Ai, bodies: &RigidBodySet, colliders: &ColliderSet) { <Ai>::read_world(it, bodies, colliders) }
fn _101<'it>(it: &'it Ai) -> &'it [Event] { <Ai>::events(it) }
fn _102<'it>(it: &'it Ai, agent: AgentId) -> Option<&'it Target> { <Ai>::target(it, agent) }
fn _103<'it>(it: &'it Ai, agent: AgentId) -> Option<&'it str> { <Ai>::state(it, agent) }
fn _104<'it>(it: &'it Ai, agent: AgentId) -> Option<&'it Orders> { <Ai>::orders(it, agent) }
fn _105(it: &Ai, agent: AgentId) -> Option<BrainStatus> { <Ai>::brain(it, agent) }
fn _106<'it>(it: &'it Ai) -> &'it [Layer] { <Ai>::layers(it) }
fn _107<'it>(it: &'it Ai) -> &'it Clock { <Ai>::clock(it) }
fn _108<'it>(it: &'it Ai) -> &'it Roster { <Ai>::roster(it) }
fn _109<'it>(it: &'it Ai) -> &'it SensorManager { <Ai>::sensors(it) }
fn _110<'it>(it: &'it Ai) -> &'it Handlers { <Ai>::handlers(it) }
fn _111(it: &Ai) -> StageTimes { <Ai>::stage_times(it) }
fn _112(it: Ai) -> impl Send + Sync + Clone + Debug + Default + Serialize { it }
fn _113<'de>(it: Ai) -> impl Deserialize<'de> where Ai: Default { it }
fn _114(it: hulldown::Awareness) -> Awareness { it }
fn _115(it: hulldown::AwarenessState) -> AwarenessState { it }
fn _116(field_0: (u32, u32)) -> Blocker { Blocker::Piece(field_0) }
fn _117(field_0: AgentId) -> Blocker { Blocker::Agent(field_0) }
fn _118(it: Blocker) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq { it }
impl Brain for super::Least { type Memory = (); fn think(self: &Self, _: &mut Self::Memory, _: &mut BrainContext<'_>) { loop {} } }
impl Brain for super::Most { type Memory = (); fn think(self: &Self, _: &mut Self::Memory, _: &mut BrainContext<'_>) { loop {} } fn stop(self: &Self, _: &mut Self::Memory, _: &mut BrainContext<'_>) { loop {} } fn chart(self: &Self) -> Option<Chart> { loop {} } }
fn _121(_: &dyn Brain<Memory = ()>) {}
fn _122<M>(it: ComposedBrain<M>) -> impl Brain<Memory = ComposedMemory<M>> where M: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static { it }
fn _123<'a>(it: &BrainContext<'a>) -> AgentId { <BrainContext<'a>>::agent(it) }
fn _124<'a>(it: &BrainContext<'a>) -> &'a Profile { <BrainContext<'a>>::profile(it) }
fn _125<'a>(it: &BrainContext<'a>) -> Option<&'a Senses> { <BrainContext<'a>>::senses(it) }
fn _126<'a>(it: &BrainContext<'a>) -> Clock { <BrainContext<'a>>::clock(it) }
fn _127<'a>(it: &BrainContext<'a>) -> Placement { <BrainContext<'a>>::placement(it) }
fn _128<'a>(it: &BrainContext<'a>) -> Vec3 { <BrainContext<'a>>::position(it) }
fn _129<'a>(it: &BrainContext<'a>) -> Vec3 { <BrainContext<'a>>::aim(it) }
fn _130<'a>(it: &BrainContext<'a>) -> Option<Pose> { <BrainContext<'a>>::eye(it) }
fn _131<'a>(it: &BrainContext<'a>, name: &str) -> Option<f32> { <BrainContext<'a>>::value(it, name) }
fn _132<'a, 'it>(it: &'it mut BrainContext<'a>) -> &'it mut Random { <BrainContext<'a>>::random(it) }
fn _133<'a, T: Any>(it: &BrainContext<'a>) -> Option<&'a T> { <BrainContext<'a>>::resource::<T>(it) }
fn _134<'a>(it: &BrainContext<'a>) -> Option<&'a Target> { <BrainContext<'a>>::target(it) }
fn _135<'a>(it: &BrainContext<'a>) -> bool { <BrainContext<'a>>::in_fire_range(it) }
fn _136<'a>(it: &BrainContext<'a>) -> Option<&'a Targeting> { <BrainContext<'a>>::targeting(it) }
fn _137<'a>(it: &BrainContext<'a>) -> impl Iterator<Item = Contact> + use<'a> { <BrainContext<'a>>::contacts(it) }
fn _138<'a>(it: &BrainContext<'a>, contact: AgentId) -> Option<Vec3> { <BrainContext<'a>>::size_of(it, contact) }
fn _139<'a>(it: &BrainContext<'a>) -> Option<&'a Role> { <BrainContext<'a>>::role(it) }
fn _140<'a>(it: &BrainContext<'a>) -> &'a [Meter] { <BrainContext<'a>>::meters(it) }
fn _141<'a>(it: &BrainContext<'a>) -> AwarenessState { <BrainContext<'a>>::awareness(it) }
fn _142<'a>(it: &BrainContext<'a>) -> Option<Vec3> { <BrainContext<'a>>::investigate(it) }
fn _143<'a>(it: &BrainContext<'a>) -> Option<&'a StareReading> { <BrainContext<'a>>::stare(it) }
fn _144<'a>(it: &BrainContext<'a>) -> impl Iterator<Item = &'a Event> + use<'a> { <BrainContext<'a>>::events(it) }
fn _145<'a>(it: &BrainContext<'a>) -> impl Iterator<Item = Neighbour> + use<'a> { <BrainContext<'a>>::friends(it) }
fn _146<'a>(it: &BrainContext<'a>) -> impl Iterator<Item = Neighbour> + use<'a> { <BrainContext<'a>>::wrecks(it) }
fn _147<'a>(it: &BrainContext<'a>) -> Obstacles<'a> { <BrainContext<'a>>::obstacles(it) }
fn _148<'l0, 'it>(it: &'it BrainContext<'l0>) -> &'it Orders { <BrainContext<'l0>>::orders(it) }
fn _149<'l0, 'it>(it: &'it mut BrainContext<'l0>) -> &'it mut Orders { <BrainContext<'l0>>::orders_mut(it) }
fn _150<'l0>(it: &mut BrainContext<'l0>) { <BrainContext<'l0>>::hold_target(it) }
fn _151<'l0>(it: &mut BrainContext<'l0>) { <BrainContext<'l0>>::release_target(it) }
fn _152<'l0>(it: &mut BrainContext<'l0>, contact: AgentId) { <BrainContext<'l0>>::switch_target(it, contact) }
fn _153<'l0, 'it>(it: &'it BrainContext<'l0>) -> Option<&'it str> { <BrainContext<'l0>>::state(it) }
fn _154<'l0>(it: &mut BrainContext<'l0>, state: &str, why: &str) { <BrainContext<'l0>>::set_state(it, state, why) }
fn _155<'l0, G, A>(it: &mut BrainContext<'l0>, machine: &StateMachine<G, A>, state: &MachineState, change: Option<StateChange<'_>>) { <BrainContext<'l0>>::follow_machine::<G, A>(it, machine, state, change) }
fn _156<'l0, 'it>(it: &'it mut BrainContext<'l0>, name: &str) -> Option<&'it mut Layer> { <BrainContext<'l0>>::layer(it, name) }
fn _157<'a>(it: BrainContext<'a>) -> impl Send + Sync { it }
fn _158(it: BrainStatus) { let _: Arc<str> = it.name; }
fn _159(it: BrainStatus) { let _: Option<Arc<str>> = it.state; }
fn _160(it: BrainStatus) { let _: Option<Arc<str>> = it.previous; }
fn _161(it: BrainStatus) { let _: Option<Arc<str>> = it.why; }
fn _162(it: BrainStatus) { let _: Duration = it.time_in_state; }
fn _163(it: BrainStatus) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Serialize { it }
fn _164<'de>(it: BrainStatus) -> impl Deserialize<'de> { it }
fn _165<'a>(it: hulldown::Candidate<'a>) -> Candidate<'a> { it }
fn _166(it: hulldown::Candidates) -> Candidates { it }
fn _167(it: hulldown::Chart) -> Chart { it }
fn _168(it: hulldown::ChartEdge) -> ChartEdge { it }
fn _169(it: hulldown::ChartState) -> ChartState { it }
fn _170(it: hulldown::Clock) -> Clock { it }
fn _171(it: hulldown::Considered) -> Considered { it }
fn _172(it: hulldown::Contact) -> Contact { it }
fn _173(it: hulldown::Cursor) -> Cursor { it }
use hulldown::CustomFilter as _;
use hulldown::CustomSelector as _;
use hulldown::DEFAULT_THREAT_INSTANCE as _;
fn _177(it: hulldown::DamageMode) -> DamageMode { it }
fn _178(it: hulldown::Decision) -> Decision { it }
fn _179<'a>(it: hulldown::Dispatch<'a>) -> Dispatch<'a> { it }
use hulldown::Distances as _;
fn _181(it: hulldown::Error) -> hulldown_core::Error { it }
fn _182(it: hulldown::Event) -> Event { it }
fn _183() -> Explainer { <Explainer>::new() }
fn _184(it: &mut Explainer, frame: &Frame, agent: AgentId, other: AgentId) -> Option<Why> { <Explainer>::why(it, frame, agent, other) }
fn _185(it: &mut Explainer, frame: &Frame, agent: AgentId, others: &[AgentId]) -> Vec<Why> { <Explainer>::why_each(it, frame, agent, others) }
fn _186(it: Explainer) -> impl Send + Sync + Clone + Debug + Default { it }
fn _187(it: hulldown::Filter) -> Filter { it }
fn _188<'a>(it: hulldown::FilterContext<'a>) -> FilterContext<'a> { it }
fn _189(it: Frame) { let _: u64 = it.tick; }
fn _190(it: Frame) { let _: Duration = it.time; }
fn _191(it: Frame) { let _: Arc<Scenery> = it.scenery; }
fn _192(it: Frame) { let _: Vec<Piece> = it.movers; }
fn _193(it: Frame) { let _: Vec<AgentFrame> = it.agents; }
fn _194(it: Frame) { let _: Vec<Event> = it.events; }
fn _195(it: Frame) { let _: Vec<Remark> = it.remarks; }
fn _196(it: Frame) { let _: Vec<Ripple> = it.noises; }
fn _197(it: Frame) { let _: Vec<Layer> = it.layers; }
fn _198(it: Frame) { let _: Vec<(String, Duration)> = it.stage_times; }
fn _199(it: Frame) { let _: u64 = it.rays; }
fn _200(it: &Frame, previous: Option<&Frame>) -> usize { <Frame>::memory(it, previous) }
fn _201<'it>(it: &'it Frame, id: AgentId) -> Option<&'it AgentFrame> { <Frame>::agent(it, id) }
fn _202<'it>(it: &'it Frame, name: &str) -> Option<&'it AgentFrame> { <Frame>::agent_named(it, name) }
fn _203(it: &Frame, id: AgentId) -> String { <Frame>::name(it, id) }
fn _204<'it>(it: &'it Frame) -> impl Iterator<Item = &'it Piece> { <Frame>::pieces(it) }
fn _205<'it>(it: &'it Frame, agent: AgentId) -> impl Iterator<Item = &'it Layer> { <Frame>::layers_about(it, agent) }
fn _206(it: &mut Frame, layer: Layer) { <Frame>::add_layer(it, layer) }
fn _207(it: Frame) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize { it }
fn _208<'de>(it: Frame) -> impl Deserialize<'de> where Frame: Default { it }
fn _209() -> FrameCapture { <FrameCapture>::new() }
fn _210(it: &mut FrameCapture, ai: &Ai, bodies: &RigidBodySet, colliders: &ColliderSet) -> Frame { <FrameCapture>::capture(it, ai, bodies, colliders) }
fn _211(it: FrameCapture) -> impl Send + Sync + Clone + Debug + Default { it }
fn _212(it: hulldown::HandlerStatus) -> HandlerStatus { it }
fn _213(it: hulldown::Handlers) -> Handlers { it }
fn _214(it: hulldown::Handling) -> Handling { it }
fn _215(it: hulldown::Hearing) -> Hearing { it }
fn _216(it: hulldown::Hit) -> Hit { it }
fn _217<'a, Id>(it: hulldown::HookContext<'a, Id>) -> HookContext<'a, Id> { it }
fn _218(it: Layer) { let _: String = it.name; }
fn _219(it: Layer) { let _: Option<AgentId> = it.agent; }
fn _220(it: Layer) { let _: bool = it.hidden; }
fn _221(it: Layer) { let _: Vec<(String, f32)> = it.numbers; }
fn _222(it: Layer) { let _: Vec<Score> = it.scores; }
fn _223(it: Layer) { let _: Vec<Mark> = it.marks; }
fn _224(it: Layer) { let _: Vec<String> = it.notes; }
fn _225<'it, T: Any>(it: &'it mut Layer, breakdown: &Breakdown<T>) -> &'it mut Layer { <Layer>::breakdown::<T>(it, breakdown) }
fn _226(name: impl Into<String>) -> Layer { <Layer>::new(name) }
fn _227(it: Layer, agent: AgentId) -> Layer { <Layer>::about(it, agent) }
fn _228(it: Layer) -> Layer { <Layer>::hidden(it) }
fn _229<'it>(it: &'it mut Layer, from: Vec3, to: Vec3, tint: Tint) -> &'it mut Layer { <Layer>::line(it, from, to, tint) }
fn _230<'it>(it: &'it mut Layer, points: impl IntoIterator<Item = Vec3>, tint: Tint) -> &'it mut Layer { <Layer>::path(it, points, tint) }
fn _231<'it>(it: &'it mut Layer, position: Vec3, tint: Tint) -> &'it mut Layer { <Layer>::point(it, position, tint) }
fn _232<'it>(it: &'it mut Layer, centre: Vec3, radius: f32, tint: Tint) -> &'it mut Layer { <Layer>::ring(it, centre, radius, tint) }
fn _233<'it>(it: &'it mut Layer, position: Vec3, text: impl Into<String>) -> &'it mut Layer { <Layer>::label(it, position, text) }
fn _234<'it>(it: &'it mut Layer, shape: &SharedShape, pose: Pose, tint: Tint) -> &'it mut Layer { <Layer>::shape(it, shape, pose, tint) }
fn _235<'it>(it: &'it mut Layer, fill: f32, tint: Tint) -> &'it mut Layer { <Layer>::bar(it, fill, tint) }
fn _236<'it>(it: &'it mut Layer, text: impl Into<String>) -> &'it mut Layer { <Layer>::banner(it, text) }
fn _237<'it>(it: &'it mut Layer, name: impl Into<String>, value: f32) -> &'it mut Layer { <Layer>::number(it, name, value) }
fn _238<'it>(it: &'it mut Layer, text: impl Into<String>) -> &'it mut Layer { <Layer>::note(it, text) }
fn _239<'it>(it: &'it mut Layer, score: Score) -> &'it mut Layer { <Layer>::score(it, score) }
fn _240(it: Layer) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _241<'de>(it: Layer) -> impl Deserialize<'de> { it }
fn _242(it: hulldown::Life) -> Life { it }
fn _243<'a>(it: hulldown::ListWriter<'a>) -> ListWriter<'a> { it }
fn _244() -> LoadError { LoadError::NotASave }
fn _245(it: LoadError) { if let LoadError::Newer { found, supported, .. } = it { let _: u32 = found; let _: u32 = supported; } }
fn _246(field_0: String) -> LoadError { LoadError::Damaged(field_0) }
fn _247(field_0: hulldown_core::Error) -> LoadError { LoadError::Unfit(field_0) }
fn _248(it: LoadError) -> impl Send + Sync + Clone + Debug + PartialEq + std::error::Error + Display + From<hulldown_core::Error> { it }
fn _249(it: hulldown::LossReason) -> LossReason { it }
fn _250(it: hulldown::MachineState) -> MachineState { it }
fn _251(it: Marker) { let _: AgentId = it.agent; }
fn _252(it: Marker) { let _: Vec3 = it.position; }
fn _253(it: Marker) { let _: Vec3 = it.size; }
fn _254(it: Marker) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _255<'de>(it: Marker) -> impl Deserialize<'de> { it }
fn _256(it: hulldown::Member) -> Member { it }
fn _257(it: hulldown::Meter) -> Meter { it }
fn _258(it: Neighbour) { let _: AgentId = it.agent; }
fn _259(it: Neighbour) { let _: Placement = it.placement; }
fn _260(it: Neighbour) { let _: Vec3 = it.size; }
fn _261(it: Neighbour) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _262(it: hulldown::Noise) -> Noise { it }
fn _263(it: hulldown::Obstacle) -> Obstacle { it }
fn _264(it: hulldown::ObstacleHit) -> ObstacleHit { it }
fn _265<'a>(it: hulldown::Obstacles<'a>) -> Obstacles<'a> { it }
fn _266(it: Orders) { let _: f32 = it.throttle; }
fn _267(it: Orders) { let _: f32 = it.steer; }
fn _268(it: Orders) { let _: Option<Vec3> = it.aim; }
fn _269(it: Orders) { let _: bool = it.fire; }
fn _270() -> Orders { <Orders>::new() }
fn _271(it: Orders, throttle: f32) -> Orders { <Orders>::throttle(it, throttle) }
fn _272(it: Orders, steer: f32) -> Orders { <Orders>::steer(it, steer) }
fn _273(it: Orders, aim: impl Into<Option<Vec3>>) -> Orders { <Orders>::aim(it, aim) }
fn _274(it: Orders, fire: bool) -> Orders { <Orders>::fire(it, fire) }
fn _275(it: Orders) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Copy + Default { it }
fn _276<'de>(it: Orders) -> impl Deserialize<'de> where Orders: Default { it }
fn _277(it: hulldown::Placement) -> Placement { it }
fn _278(it: hulldown::Pool) -> Pool { it }
fn _279(it: hulldown::Profile) -> Profile { it }
fn _280(it: hulldown::Publisher) -> Publisher { it }
fn _281(it: hulldown::Radio) -> Radio { it }
fn _282(it: hulldown::Random) -> Random { it }
fn _283(it: hulldown::Regard) -> Regard { it }
fn _284(it: hulldown::Relation) -> Relation { it }
fn _285(it: hulldown::Role) -> Role { it }
fn _286(it: hulldown::RoleSlots) -> RoleSlots { it }
fn _287(it: hulldown::Roster) -> Roster { it }
const _: &str = SENTRY;
fn _289(it: SaveError) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + std::error::Error + Display { it }
fn _290(it: Score) { let _: String = it.name; }
fn _291(it: Score) { let _: f32 = it.value; }
fn _292(it: Score) { let _: Option<AgentId> = it.target; }
fn _293(it: Score) { let _: bool = it.chosen; }
fn _294(it: Score) { let _: Vec<Score> = it.terms; }
fn _295(name: impl Into<String>, value: f32) -> Score { <Score>::new(name, value) }
fn _296(it: Score, target: AgentId) -> Score { <Score>::target(it, target) }
fn _297(it: Score, chosen: bool) -> Score { <Score>::chosen(it, chosen) }
fn _298(it: Score, term: Score) -> Score { <Score>::term(it, term) }
fn _299(it: &Score, frame: &Frame) -> String { <Score>::label(it, frame) }
fn _300(it: Score) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _301<'de>(it: Score) -> impl Deserialize<'de> { it }
fn _302(it: hulldown::Selector) -> Selector { it }
fn _303<'a>(it: hulldown::SelectorContext<'a>) -> SelectorContext<'a> { it }
fn _304(it: hulldown::Senses) -> Senses { it }
fn _305(it: hulldown::SensorManager) -> SensorManager { it }
fn _306(it: hulldown::Sight) -> Sight { it }
fn _307(it: hulldown::SightRay) -> SightRay { it }
fn _308(it: hulldown::SightReport) -> SightReport { it }
fn _309(it: hulldown::Source) -> Source { it }
fn _310(it: StageTimes) { let _: Duration = it.sensors; }
fn _311(it: StageTimes) { let _: Duration = it.handler; }
fn _312(it: StageTimes) { let _: Duration = it.brains; }
fn _313(it: StageTimes) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Serialize { it }
fn _314<'de>(it: StageTimes) -> impl Deserialize<'de> where StageTimes: Default { it }
fn _315(it: hulldown::Stare) -> Stare { it }
fn _316(it: hulldown::StareReading) -> StareReading { it }
fn _317<G, A>(it: hulldown::State<G, A>) -> hulldown_core::State<G, A> { it }
fn _318<'a>(it: hulldown::StateChange<'a>) -> StateChange<'a> { it }
fn _319<G, A>(it: hulldown::StateMachine<G, A>) -> StateMachine<G, A> { it }
fn _320(it: hulldown::Subscription) -> Subscription { it }
fn _321(it: hulldown::Target) -> Target { it }
fn _322<'a>(it: hulldown::TargetList<'a>) -> TargetList<'a> { it }
fn _323(it: hulldown::TargetLists) -> TargetLists { it }
fn _324(it: hulldown::TargetVerdict) -> TargetVerdict { it }
fn _325(it: hulldown::Targeting) -> Targeting { it }
fn _326(it: hulldown::TeamRule) -> TeamRule { it }
fn _327(it: hulldown::TeamRules) -> TeamRules { it }
fn _328<Id: 'static>(it: hulldown::ThreatBook<Id>) -> ThreatBook<Id> { it }
fn _329<Id>(it: hulldown::ThreatCommand<Id>) -> ThreatCommand<Id> { it }
fn _330<Id>(it: hulldown::ThreatEvent<Id>) -> ThreatEvent<Id> { it }
use hulldown::ThreatHook as _;
fn _332(it: hulldown::ThreatOp) -> ThreatOp { it }
fn _333(it: hulldown::ThreatPreset) -> ThreatPreset { it }
fn _334(it: hulldown::ThreatPresets) -> ThreatPresets { it }
fn _335(it: hulldown::ThreatRefusal) -> ThreatRefusal { it }
fn _336(it: hulldown::ThreatResult) -> ThreatResult { it }
fn _337<Id>(it: hulldown::ThreatRow<Id>) -> ThreatRow<Id> { it }
fn _338(it: hulldown::ThreatSettings) -> ThreatSettings { it }
fn _339<Id>(it: hulldown::ThreatTable<Id>) -> ThreatTable<Id> { it }
fn _340<Id>(it: hulldown::ThreatTables<Id>) -> ThreatTables<Id> { it }
fn _341(it: hulldown::Timer) -> Timer { it }
fn _342(it: hulldown::TimerKind) -> TimerKind { it }
fn _343() -> Tint { Tint::Team }
fn _344() -> Tint { Tint::Neutral }
fn _345() -> Tint { Tint::Good }
fn _346() -> Tint { Tint::Warning }
fn _347() -> Tint { Tint::Danger }
fn _348() -> Tint { Tint::Info }
fn _349(field_0: [u8; 3]) -> Tint { Tint::Rgb(field_0) }
fn _350(it: Tint) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize { it }
fn _351<'de>(it: Tint) -> impl Deserialize<'de> { it }
fn _352<G>(it: hulldown::Transition<G>) -> hulldown_core::Transition<G> { it }
fn _353<'a>(it: hulldown::Turn<'a>) -> Turn<'a> { it }
use hulldown::Vec3 as _;
fn _355(it: hulldown::Verdict) -> Verdict { it }
fn _356(it: Why) { let _: AgentId = it.agent; }
fn _357(it: Why) { let _: AgentId = it.other; }
fn _358(it: Why) { let _: Verdict = it.verdict; }
fn _359(it: Why) { let _: TargetVerdict = it.targeting; }
fn _360(it: Why) { let _: f32 = it.distance; }
fn _361(it: Why) { let _: f32 = it.angle_degrees; }
fn _362(it: Why) { let _: f32 = it.exposure; }
fn _363(it: Why) { let _: Option<String> = it.blocked_by; }
fn _364(it: Why) { let _: Vec3 = it.eye; }
fn _365(it: Why) { let _: Vec<WhyRay> = it.rays; }
fn _366(it: Why) { let _: String = it.brief; }
fn _367(it: Why) { let _: String = it.headline; }
fn _368(it: Why) { let _: Vec<String> = it.reasons; }
fn _369(it: Why) { let _: Vec<String> = it.thinking; }
fn _370(frame: &Frame, agent: AgentId, other: AgentId) -> Option<Why> { <Why>::new(frame, agent, other) }
fn _371(it: &Why, blocker: Blocker) -> bool { <Why>::is_blocked_by(it, blocker) }
fn _372(it: Why) -> impl Send + Sync + Clone + Debug + PartialEq + Display { it }
fn _373(it: WhyRay) { let _: Vec3 = it.point; }
fn _374(it: WhyRay) { let _: bool = it.shows; }
fn _375(it: WhyRay) { let _: Option<(Vec3, Blocker)> = it.stop; }
fn _376(it: WhyRay) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _377<'a, 'c, M>(it: Act<'a, 'c, M>) { let _: &'a mut BrainContext<'c> = it.context; }
fn _378<'a, 'c, M>(it: Act<'a, 'c, M>) { let _: &'a mut M = it.memory; }
fn _379<'a, 'c, M>(it: Act<'a, 'c, M>) { let _: &'a Arguments = it.arguments; }
fn _380<'a, 'c, M>(it: Act<'a, 'c, M>) { let _: Option<AgentId> = it.candidate; }
fn _381<'a, 'c, M>(it: Act<'a, 'c, M>) { let _: bool = it.is_first; }
fn _382(it: Act) { let _: Act<()> = it; }
fn _383<'l0, 'l1, M>(it: &Act<'l0, 'l1, M>) -> Option<Contact> { <Act<'l0, 'l1, M>>::contact(it) }
fn _384<'l0, 'l1, M>(it: &Act<'l0, 'l1, M>, time: Duration) -> bool { <Act<'l0, 'l1, M>>::has_run_for(it, time) }
fn _385<'a, 'c, M>(it: Act<'a, 'c, M>) -> impl Send where M: Send { it }
fn _386<'a, 'c, M>(it: Act<'a, 'c, M>) -> impl Sync where M: Sync { it }
fn _387(it: Action) { let _: Action<()> = it; }
fn _388<M>(it: Action<M>) -> impl Send + Sync + Clone + Debug { it }
fn _389<'it>(it: &'it Arguments, index: usize) -> &'it str { <Arguments>::text(it, index) }
fn _390(it: &Arguments, index: usize) -> f32 { <Arguments>::number(it, index) }
fn _391(it: Arguments) -> impl Send + Sync + Clone + Debug { it }
fn _392(it: ComposedBrain) { let _: ComposedBrain<()> = it; }
fn _393<M: 'static>(states: impl IntoIterator<Item = hulldown::composed::State<M>>, from_any: impl IntoIterator<Item = hulldown::composed::Transition<M>>) -> Result<ComposedBrain<M>, hulldown_core::Error> { <ComposedBrain<M>>::machine(states, from_any) }
fn _394<M: 'static>(thinker: impl Into<Arc<Thinker<Input<M>, Action<M>>>>) -> ComposedBrain<M> { <ComposedBrain<M>>::utility(thinker) }
fn _395<M>(it: ComposedBrain<M>) -> impl Send + Sync + Clone + Debug { it }
fn _396<M>(it: ComposedBrain<M>) -> impl Brain<Memory = ComposedMemory<M>> where M: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static { it }
fn _397<M>(it: ComposedMemory<M>) { let _: M = it.words; }
fn _398(it: ComposedMemory) { let _: ComposedMemory<()> = it; }
fn _399<'de, M>(it: ComposedMemory<M>) -> impl Deserialize<'de> where M: Default + Deserialize<'de> { it }
fn _400<M: Clone>(it: ComposedMemory<M>) -> impl Clone { it }
fn _401<M: Default>(it: ComposedMemory<M>) -> impl Default { it }
fn _402<M: Debug>(it: ComposedMemory<M>) -> impl Debug { it }
fn _403<M>(it: ComposedMemory<M>) -> impl Serialize where M: Serialize { it }
fn _404<M>(it: ComposedMemory<M>) -> impl Send where M: Send { it }
fn _405<M>(it: ComposedMemory<M>) -> impl Sync where M: Sync { it }
fn _406(it: Condition) { let _: Condition<()> = it; }
fn _407<M>(it: Condition<M>) -> impl Send + Sync + Clone + Debug { it }
fn _408(it: Input) { let _: Input<()> = it; }
fn _409<M>(it: Input<M>) -> impl Send + Sync + Clone + Debug { it }
fn _410<'a>(it: Prospect<'a>) { let _: &'a Member = it.agent; }
fn _411<'a>(it: Prospect<'a>) { let _: Candidate<'a> = it.candidate; }
fn _412<'a>(it: Prospect<'a>) { let _: &'a Arguments = it.arguments; }
fn _413(it: SelectorInput) -> impl Send + Sync + Clone + Debug { it }
fn _414<'a, M>(it: Situation<'a, M>) { let _: &'a BrainContext<'a> = it.context; }
fn _415<'a, M>(it: Situation<'a, M>) { let _: &'a M = it.memory; }
fn _416<'a, M>(it: Situation<'a, M>) { let _: &'a Arguments = it.arguments; }
fn _417<'a, M>(it: Situation<'a, M>) { let _: Option<AgentId> = it.candidate; }
fn _418<'a, M>(it: Situation<'a, M>) { let _: Duration = it.time_in_state; }
fn _419<'a, M>(it: Situation<'a, M>) { let _: Option<Status> = it.outcome; }
fn _420(it: Situation) { let _: Situation<()> = it; }
fn _421<'a, M>(it: &Situation<'a, M>) -> Option<Contact> { <Situation<'a, M>>::contact(it) }
fn _422<'a, M>(it: &Situation<'a, M>) -> Option<&'a Target> { <Situation<'a, M>>::target(it) }
fn _423<'a, M>(it: Situation<'a, M>) -> impl Send + Sync where M: Sync { it }
fn _424(it: hulldown::composed::State) { let _: hulldown::composed::State<()> = it; }
fn _425<M>(name: &str) -> hulldown::composed::State<M> { <hulldown::composed::State<M>>::new(name) }
fn _426<M>(it: hulldown::composed::State<M>, action: Action<M>) -> hulldown::composed::State<M> { <hulldown::composed::State<M>>::on_enter(it, action) }
fn _427<M>(it: hulldown::composed::State<M>, action: Action<M>) -> hulldown::composed::State<M> { <hulldown::composed::State<M>>::on_exit(it, action) }
fn _428<M>(it: hulldown::composed::State<M>, plan: Plan<Action<M>>) -> hulldown::composed::State<M> { <hulldown::composed::State<M>>::plan(it, plan) }
fn _429<M>(it: hulldown::composed::State<M>, thinker: impl Into<Arc<Thinker<Input<M>, Action<M>>>>) -> hulldown::composed::State<M> { <hulldown::composed::State<M>>::thinker(it, thinker) }
fn _430<M>(it: hulldown::composed::State<M>, transition: hulldown::composed::Transition<M>) -> hulldown::composed::State<M> { <hulldown::composed::State<M>>::transition(it, transition) }
fn _431<M>(it: hulldown::composed::State<M>, state: hulldown::composed::State<M>) -> hulldown::composed::State<M> { <hulldown::composed::State<M>>::child(it, state) }
fn _432<M: Debug>(it: hulldown::composed::State<M>) -> impl Debug { it }
fn _433<M>(it: hulldown::composed::State<M>) -> impl Send + Sync { it }
fn _434(it: hulldown::composed::Transition) { let _: hulldown::composed::Transition<()> = it; }
fn _435<M>(state: &str) -> hulldown::composed::Transition<M> { <hulldown::composed::Transition<M>>::to(state) }
fn _436<M>(it: hulldown::composed::Transition<M>, condition: Condition<M>) -> hulldown::composed::Transition<M> { <hulldown::composed::Transition<M>>::when(it, condition) }
fn _437<M>(it: hulldown::composed::Transition<M>, time: Duration) -> hulldown::composed::Transition<M> { <hulldown::composed::Transition<M>>::after(it, time) }
fn _438<M: Debug>(it: hulldown::composed::Transition<M>) -> impl Debug { it }
fn _439<M>(it: hulldown::composed::Transition<M>) -> impl Send + Sync { it }
fn _440(scorer: Scorer<SelectorInput>) -> Result<UtilitySelector, hulldown_core::Error> { <UtilitySelector>::new(scorer) }
fn _441(scorer: Scorer<SelectorInput>, edge: f32) -> Result<UtilitySelector, hulldown_core::Error> { <UtilitySelector>::with_edge(scorer, edge) }
fn _442(it: UtilitySelector) -> impl Send + Sync + Clone + Debug + CustomSelector { it }
fn _443(it: Vocabulary) { let _: Vocabulary<()> = it; }
fn _444<M: 'static>() -> Vocabulary<M> { <Vocabulary<M>>::new() }
fn _445<M: 'static>(it: &mut Vocabulary<M>, word: impl Into<Word>, holds: impl Fn(&Situation<'_, M>) -> bool + Send + Sync + 'static) { <Vocabulary<M>>::add_condition(it, word, holds) }
fn _446<M: 'static>(it: &mut Vocabulary<M>, word: impl Into<Word>, read: impl Fn(&Situation<'_, M>) -> Option<f32> + Send + Sync + 'static) { <Vocabulary<M>>::add_input(it, word, read) }
fn _447<M: 'static>(it: &mut Vocabulary<M>, word: impl Into<Word>, run: impl Fn(&mut Act<'_, '_, M>) -> Status + Send + Sync + 'static) { <Vocabulary<M>>::add_action(it, word, run) }
fn _448<M: 'static>(it: &mut Vocabulary<M>, word: impl Into<Word>, run: impl Fn(&mut Act<'_, '_, M>) -> Status + Send + Sync + 'static, clean_up: impl Fn(&mut Act<'_, '_, M>) + Send + Sync + 'static) { <Vocabulary<M>>::add_action_with_cleanup(it, word, run, clean_up) }
fn _449<M: 'static>(it: &mut Vocabulary<M>, word: impl Into<Word>, holds: impl Fn(&Prospect<'_>) -> bool + Send + Sync + 'static) { <Vocabulary<M>>::add_selector_condition(it, word, holds) }
fn _450<M: 'static>(it: &mut Vocabulary<M>, word: impl Into<Word>, read: impl Fn(&Prospect<'_>) -> Option<f32> + Send + Sync + 'static) { <Vocabulary<M>>::add_selector_input(it, word, read) }
fn _451<M: 'static>(it: &Vocabulary<M>, phrase: &str) -> Result<Condition<M>, hulldown_core::Error> { <Vocabulary<M>>::condition(it, phrase) }
fn _452<M: 'static>(it: &Vocabulary<M>, phrase: &str) -> Result<Input<M>, hulldown_core::Error> { <Vocabulary<M>>::input(it, phrase) }
fn _453<M: 'static>(it: &Vocabulary<M>, word: &str) -> Result<Action<M>, hulldown_core::Error> { <Vocabulary<M>>::action(it, word) }
fn _454<M: 'static>(it: &Vocabulary<M>, phrase: &str) -> Result<SelectorInput, hulldown_core::Error> { <Vocabulary<M>>::selector_input(it, phrase) }
fn _455<'it, M: 'static>(it: &'it Vocabulary<M>) -> impl Iterator<Item = &'it Word> { <Vocabulary<M>>::conditions(it) }
fn _456<'it, M: 'static>(it: &'it Vocabulary<M>) -> impl Iterator<Item = &'it Word> { <Vocabulary<M>>::inputs(it) }
fn _457<'it, M: 'static>(it: &'it Vocabulary<M>) -> impl Iterator<Item = &'it Word> { <Vocabulary<M>>::actions(it) }
fn _458<'it, M: 'static>(it: &'it Vocabulary<M>) -> impl Iterator<Item = &'it Word> { <Vocabulary<M>>::selector_inputs(it) }
fn _459<M: 'static>(it: Vocabulary<M>) -> impl Default { it }
fn _460<M>(it: Vocabulary<M>) -> impl Send + Sync + Clone + Debug { it }
fn _461(name: &str) -> Word { <Word>::new(name) }
fn _462(it: Word, meaning: &str) -> Word { <Word>::about(it, meaning) }
fn _463(it: Word, name: &str, range: RangeInclusive<f32>) -> Word { <Word>::number(it, name, range) }
fn _464(it: Word, name: &str) -> Word { <Word>::text(it, name) }
fn _465(it: Word, name: &str, choices: &[&str]) -> Word { <Word>::one_of(it, name, choices) }
fn _466<'it>(it: &'it Word) -> &'it str { <Word>::name(it) }
fn _467<'it>(it: &'it Word) -> &'it str { <Word>::meaning(it) }
fn _468(it: Word) -> impl Send + Sync + Clone + Debug + From<&'static str> + Display { it }
fn _469(it: AgentFrame) { let _: AgentId = it.id; }
fn _470(it: AgentFrame) { let _: Arc<Setup> = it.setup; }
fn _471(it: AgentFrame) { let _: Pose = it.pose; }
fn _472(it: AgentFrame) { let _: Vec3 = it.centre; }
fn _473(it: AgentFrame) { let _: Vec3 = it.velocity; }
fn _474(it: AgentFrame) { let _: Vec3 = it.aim; }
fn _475(it: AgentFrame) { let _: Option<Pose> = it.eye; }
fn _476(it: AgentFrame) { let _: Vec<Pose> = it.bodies; }
fn _477(it: AgentFrame) { let _: u16 = it.eye_body; }
fn _478(it: AgentFrame) { let _: Vec<Part> = it.parts; }
fn _479(it: AgentFrame) { let _: Vec<(Arc<str>, f32)> = it.values; }
fn _480(it: AgentFrame) { let _: Option<Box<Target>> = it.target; }
fn _481(it: AgentFrame) { let _: Vec<Sensed> = it.sensed; }
fn _482(it: AgentFrame) { let _: Option<Arc<str>> = it.state; }
fn _483(it: AgentFrame) { let _: Option<Box<Entered>> = it.entered; }
fn _484(it: AgentFrame) { let _: Option<Arc<Decision>> = it.decision; }
fn _485(it: AgentFrame) { let _: Option<Box<Role>> = it.role; }
fn _486(it: AgentFrame) { let _: Vec<Meter> = it.meters; }
fn _487(it: AgentFrame) { let _: Option<Vec3> = it.investigate; }
fn _488(it: AgentFrame) { let _: Option<Box<StareReading>> = it.stare; }
fn _489(it: AgentFrame) { let _: Vec<ThreatBar> = it.threat; }
fn _490(it: AgentFrame) { let _: Option<AgentId> = it.marked; }
fn _491(it: AgentFrame) { let _: Option<AgentId> = it.exception; }
fn _492(it: AgentFrame) { let _: bool = it.registered; }
fn _493(it: AgentFrame) { let _: bool = it.stood_down; }
fn _494<'it>(it: &'it AgentFrame) -> Cow<'it, str> { <AgentFrame>::name(it) }
fn _495(it: &AgentFrame) -> bool { <AgentFrame>::is_living(it) }
fn _496<'it>(it: &'it AgentFrame, other: AgentId) -> Option<&'it Sensed> { <AgentFrame>::senses(it, other) }
fn _497(it: &AgentFrame, part: &Part) -> Pose { <AgentFrame>::pose_of(it, part) }
fn _498(it: &AgentFrame) -> Aabb { <AgentFrame>::bounds(it) }
fn _499(it: &AgentFrame) -> f32 { <AgentFrame>::radius(it) }
fn _500(it: &AgentFrame) -> Option<String> { <AgentFrame>::state_words(it) }
fn _501(it: AgentFrame) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _502<'de>(it: AgentFrame) -> impl Deserialize<'de> { it }
fn _503(it: Entered) { let _: Arc<str> = it.from; }
fn _504(it: Entered) { let _: Arc<str> = it.guard; }
fn _505(it: Entered) { let _: Duration = it.time; }
fn _506(it: Entered) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _507<'de>(it: Entered) -> impl Deserialize<'de> { it }
fn _508(it: Form) -> impl Send + Sync + Clone + From<SharedShape> + Deref<Target = SharedShape> + PartialEq + Debug + Serialize { it }
fn _509<'de>(it: Form) -> impl Deserialize<'de> { it }
fn _510(it: hulldown::frame::Frame) -> Frame { it }
fn _511(it: hulldown::frame::FrameCapture) -> FrameCapture { it }
fn _512(it: hulldown::frame::Layer) -> Layer { it }
fn _513(it: Mark) { if let Mark::Path { points, tint, .. } = it { let _: Vec<Vec3> = points; let _: Tint = tint; } }
fn _514(it: Mark) { if let Mark::Point { position, tint, .. } = it { let _: Vec3 = position; let _: Tint = tint; } }
fn _515(it: Mark) { if let Mark::Ring { centre, radius, tint, .. } = it { let _: Vec3 = centre; let _: f32 = radius; let _: Tint = tint; } }
fn _516(it: Mark) { if let Mark::Label { position, text, .. } = it { let _: Vec3 = position; let _: String = text; } }
fn _517(it: Mark) { if let Mark::Banner { text, .. } = it { let _: String = text; } }
fn _518(it: Mark) { if let Mark::Bar { fill, tint, .. } = it { let _: f32 = fill; let _: Tint = tint; } }
fn _519(it: Mark) { if let Mark::Shape { form, pose, tint, .. } = it { let _: Form = form; let _: Pose = pose; let _: Tint = tint; } }
fn _520(it: Mark) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _521<'de>(it: Mark) -> impl Deserialize<'de> { it }
fn _522(it: Part) { let _: Form = it.form; }
fn _523(it: Part) { let _: u16 = it.body; }
fn _524(it: Part) { let _: Pose = it.offset; }
fn _525(it: Part) { let _: bool = it.solid; }
fn _526(it: Part) { let _: bool = it.blocks_sight; }
fn _527(it: Part) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _528<'de>(it: Part) -> impl Deserialize<'de> { it }
fn _529(it: Piece) { let _: (u32, u32) = it.id; }
fn _530(it: Piece) { let _: Form = it.form; }
fn _531(it: Piece) { let _: Pose = it.pose; }
fn _532(it: Piece) { let _: Option<Arc<str>> = it.name; }
fn _533(it: Piece) { let _: bool = it.solid; }
fn _534(it: Piece) { let _: bool = it.blocks_sight; }
fn _535(it: &Piece) -> String { <Piece>::label(it) }
fn _536(it: Piece) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _537<'de>(it: Piece) -> impl Deserialize<'de> { it }
fn _538(it: Remark) { let _: usize = it.event; }
fn _539(it: Remark) { let _: String = it.brief; }
fn _540(it: Remark) { let _: Option<String> = it.full; }
fn _541(it: Remark) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _542<'de>(it: Remark) -> impl Deserialize<'de> { it }
fn _543(it: Ripple) { let _: AgentId = it.maker; }
fn _544(it: Ripple) { let _: Duration = it.time; }
fn _545(it: Ripple) { let _: Vec3 = it.position; }
fn _546(it: Ripple) { let _: f32 = it.reach; }
fn _547(it: Ripple) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _548<'de>(it: Ripple) -> impl Deserialize<'de> { it }
fn _549(it: Scenery) { let _: Vec<Piece> = it.pieces; }
fn _550(it: Scenery) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize { it }
fn _551<'de>(it: Scenery) -> impl Deserialize<'de> where Scenery: Default { it }
fn _552(it: hulldown::frame::Score) -> Score { it }
fn _553(it: Sensed) { let _: AgentId = it.agent; }
fn _554(it: Sensed) { let _: f32 = it.distance; }
fn _555(it: Sensed) { let _: f32 = it.exposure; }
fn _556(it: Sensed) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _557<'de>(it: Sensed) -> impl Deserialize<'de> { it }
fn _558(it: Setup) { let _: Profile = it.profile; }
fn _559(it: Setup) { let _: bool = it.has_custom_filter; }
fn _560(it: Setup) { let _: Option<Sight> = it.sight; }
fn _561(it: Setup) { let _: Option<Hearing> = it.hearing; }
fn _562(it: Setup) { let _: Option<Vec<Vec3>> = it.sight_points; }
fn _563(it: Setup) { let _: Handling = it.handling; }
fn _564(it: Setup) { let _: Selector = it.selector; }
fn _565(it: Setup) { let _: Option<Arc<str>> = it.brain; }
fn _566(it: Setup) { let _: Option<Arc<Chart>> = it.chart; }
fn _567(it: &Setup) -> Option<f32> { <Setup>::fire_range(it) }
fn _568(it: Setup) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize { it }
fn _569<'de>(it: Setup) -> impl Deserialize<'de> where Setup: Default { it }
fn _570(it: Standing) { let _: AgentId = it.agent; }
fn _571(it: Standing) { let _: Option<Arc<str>> = it.name; }
fn _572(it: Standing) { let _: Option<u8> = it.team; }
fn _573(it: Standing) { let _: Life = it.life; }
fn _574(it: Standing) { let _: Option<Arc<str>> = it.state; }
fn _575(it: Standing) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _576<'de>(it: Standing) -> impl Deserialize<'de> { it }
fn _577() -> Summarizer { <Summarizer>::new() }
fn _578(it: &mut Summarizer, frame: &Frame) -> Summary { <Summarizer>::summarize(it, frame) }
fn _579(it: Summarizer) -> impl Send + Sync + Clone + Debug + Default { it }
fn _580(it: Summary) { let _: u64 = it.tick; }
fn _581(it: Summary) { let _: Duration = it.time; }
fn _582(it: Summary) { let _: Vec<Event> = it.events; }
fn _583(it: Summary) { let _: Vec<Remark> = it.remarks; }
fn _584(it: Summary) { let _: Vec<Standing> = it.changed; }
fn _585(it: Summary) { let _: Vec<AgentId> = it.gone; }
fn _586(it: Summary) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _587<'de>(it: Summary) -> impl Deserialize<'de> { it }
fn _588(it: ThreatBar) { let _: AgentId = it.actor; }
fn _589(it: ThreatBar) { let _: f64 = it.amount; }
fn _590(it: ThreatBar) { let _: Option<f64> = it.to_beat; }
fn _591(it: ThreatBar) { let _: bool = it.chosen; }
fn _592(it: ThreatBar) { let _: bool = it.taunting; }
fn _593(it: ThreatBar) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _594<'de>(it: ThreatBar) -> impl Deserialize<'de> { it }
fn _595(it: hulldown::frame::Tint) -> Tint { it }
fn _596(it: Colour) -> [u8; 4] { it }
fn _597(it: Drawing) { let _: Vec<Line> = it.lines; }
fn _598(it: Drawing) { let _: Vec<Fill> = it.fills; }
fn _599(it: Drawing) { let _: Vec<Tinted> = it.shapes; }
fn _600(it: Drawing) { let _: Vec<Tag> = it.tags; }
fn _601(it: Drawing) { let _: Vec<String> = it.banners; }
fn _602(it: &Drawing) -> Vec<Line> { <Drawing>::all_lines(it) }
fn _603(it: Drawing) -> impl Send + Sync + Clone + Debug + Default + PartialEq { it }
fn _604(it: Fill) { let _: [Vec3; 3] = it.corners; }
fn _605(it: Fill) { let _: [Colour; 3] = it.colours; }
fn _606(it: Fill) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _607(it: Gauge) { let _: String = it.label; }
fn _608(it: Gauge) { let _: f32 = it.fill; }
fn _609(it: Gauge) { let _: Option<f32> = it.mark; }
fn _610(it: Gauge) { let _: Colour = it.colour; }
fn _611(it: Gauge) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _612(it: Line) { let _: Vec3 = it.from; }
fn _613(it: Line) { let _: Vec3 = it.to; }
fn _614(it: Line) { let _: Colour = it.colour; }
fn _615(it: Line) { let _: f32 = it.width; }
fn _616(it: Line) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _617() -> Overlay { Overlay::Names }
fn _618() -> Overlay { Overlay::Cones }
fn _619() -> Overlay { Overlay::Ranges }
fn _620() -> Overlay { Overlay::Targets }
fn _621() -> Overlay { Overlay::LastKnown }
fn _622() -> Overlay { Overlay::Roles }
fn _623() -> Overlay { Overlay::Teams }
fn _624() -> Overlay { Overlay::Awareness }
fn _625() -> Overlay { Overlay::Noise }
fn _626() -> Overlay { Overlay::Threat }
fn _627() -> Overlay { Overlay::Stare }
fn _628() -> Overlay { Overlay::Cursor }
fn _629() -> Overlay { Overlay::Readout }
const _: &[Overlay] = Overlay::ALL;
fn _631(it: Overlay) -> &'static str { <Overlay>::key(it) }
fn _632(it: Overlay) -> &'static str { <Overlay>::name(it) }
fn _633(it: Overlay) -> &'static str { <Overlay>::description(it) }
fn _634(it: Overlay) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash { it }
fn _635() -> Overlays { <Overlays>::new() }
fn _636(it: Overlays, overlay: Overlay, on: bool) -> Overlays { <Overlays>::with(it, overlay, on) }
fn _637(it: Overlays, on: bool) -> Overlays { <Overlays>::with_all(it, on) }
fn _638(it: Overlays, name: &str, on: bool) -> Overlays { <Overlays>::with_layer(it, name, on) }
fn _639(it: Overlays, agent: impl Into<Option<AgentId>>) -> Overlays { <Overlays>::selected(it, agent) }
fn _640(it: Overlays, only: bool) -> Overlays { <Overlays>::only_selected(it, only) }
fn _641(it: Overlays, centre: Vec3, radius: f32) -> Overlays { <Overlays>::within(it, centre, radius) }
fn _642(it: Overlays, palette: Palette) -> Overlays { <Overlays>::palette(it, palette) }
fn _643(it: &Overlays, overlay: Overlay) -> bool { <Overlays>::shows(it, overlay) }
fn _644(it: &Overlays, layer: &Layer) -> bool { <Overlays>::shows_layer(it, layer) }
fn _645(it: &Overlays, frame: &Frame, explainer: &mut Explainer) -> Drawing { <Overlays>::draw(it, frame, explainer) }
fn _646(it: Overlays) -> impl Send + Sync + Clone + Debug + PartialEq + Default { it }
fn _647() -> Palette { Palette::Dark }
fn _648() -> Palette { Palette::Light }
fn _649(it: Palette, team: Option<u8>) -> Colour { <Palette>::team(it, team) }
fn _650(it: Palette, tint: Tint, team: Option<u8>) -> Colour { <Palette>::tint(it, tint, team) }
fn _651(it: Palette) -> Colour { <Palette>::ink(it) }
fn _652(it: Palette) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq { it }
fn _653(it: Tag) { let _: Vec3 = it.position; }
fn _654(it: Tag) { let _: Option<AgentId> = it.agent; }
fn _655(it: Tag) { let _: Vec<(String, Colour)> = it.title; }
fn _656(it: Tag) { let _: Vec<String> = it.details; }
fn _657(it: Tag) { let _: Option<Gauge> = it.dial; }
fn _658(it: Tag) { let _: Vec<Gauge> = it.bars; }
fn _659(it: Tag) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _660(it: Tinted) { let _: Form = it.form; }
fn _661(it: Tinted) { let _: Pose = it.pose; }
fn _662(it: Tinted) { let _: Colour = it.colour; }
fn _663(it: Tinted) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _664(it: hulldown::prelude::Agent) -> Agent { it }
fn _665(it: hulldown::prelude::AgentId) -> AgentId { it }
fn _666(it: hulldown::prelude::Ai) -> Ai { it }
fn _667(it: hulldown::prelude::Awareness) -> Awareness { it }
fn _668(it: hulldown::prelude::AwarenessState) -> AwarenessState { it }
use hulldown::prelude::Brain as _;
fn _670<'a>(it: hulldown::prelude::BrainContext<'a>) -> BrainContext<'a> { it }
fn _671(it: hulldown::prelude::Candidates) -> Candidates { it }
fn _672(it: hulldown::prelude::DamageMode) -> DamageMode { it }
fn _673(it: hulldown::prelude::Event) -> Event { it }
fn _674(it: hulldown::prelude::Filter) -> Filter { it }
fn _675(it: hulldown::prelude::Hearing) -> Hearing { it }
fn _676(it: hulldown::prelude::Hit) -> Hit { it }
fn _677(it: hulldown::prelude::Life) -> Life { it }
fn _678(it: hulldown::prelude::LossReason) -> LossReason { it }
fn _679(it: hulldown::prelude::Noise) -> Noise { it }
fn _680(it: hulldown::prelude::Obstacle) -> Obstacle { it }
fn _681(it: hulldown::prelude::Orders) -> Orders { it }
fn _682(it: hulldown::prelude::Pool) -> Pool { it }
fn _683(it: hulldown::prelude::Radio) -> Radio { it }
fn _684(it: hulldown::prelude::Relation) -> Relation { it }
fn _685(it: hulldown::prelude::RoleSlots) -> RoleSlots { it }
fn _686(it: hulldown::prelude::Selector) -> Selector { it }
fn _687(it: hulldown::prelude::Sight) -> Sight { it }
fn _688(it: hulldown::prelude::Source) -> Source { it }
fn _689(it: hulldown::prelude::Stare) -> Stare { it }
fn _690(it: hulldown::prelude::Target) -> Target { it }
fn _691(it: hulldown::prelude::Targeting) -> Targeting { it }
fn _692<Id>(it: hulldown::prelude::ThreatCommand<Id>) -> ThreatCommand<Id> { it }
use hulldown::prelude::Vec3 as _;
use hulldown::rapier3d as _;
fn _695<'it>(it: &'it RecordError) -> &'it Path { <RecordError>::path(it) }
fn _696<'it>(it: &'it RecordError) -> &'it RecordErrorKind { <RecordError>::kind(it) }
fn _697(it: RecordError) -> impl Send + Sync + Debug + std::error::Error + Display { it }
fn _698(field_0: std::io::Error) -> RecordErrorKind { RecordErrorKind::Io(field_0) }
fn _699() -> RecordErrorKind { RecordErrorKind::NotARecording }
fn _700(field_0: u32) -> RecordErrorKind { RecordErrorKind::Newer(field_0) }
fn _701(field_0: String) -> RecordErrorKind { RecordErrorKind::Damaged(field_0) }
fn _702(field_0: usize) -> RecordErrorKind { RecordErrorKind::NoSuchFrame(field_0) }
fn _703(field_0: String) -> RecordErrorKind { RecordErrorKind::Unrecordable(field_0) }
fn _704(it: RecordErrorKind) -> impl Send + Sync + Debug + std::error::Error + Display + From<std::io::Error> { it }
fn _705(path: impl AsRef<Path>, title: &str) -> Result<Recorder, RecordError> { <Recorder>::create(path, title) }
fn _706(it: &mut Recorder, frame: &Frame) -> Result<(), RecordError> { <Recorder>::record(it, frame) }
fn _707(it: &mut Recorder) -> Result<(), RecordError> { <Recorder>::flush(it) }
fn _708(it: Recorder) -> Result<(), RecordError> { <Recorder>::finish(it) }
fn _709(it: Recorder) -> impl Send + Sync + Drop + Debug { it }
fn _710(path: impl AsRef<Path>) -> Result<Recording, RecordError> { <Recording>::open(path) }
fn _711(path: impl AsRef<Path>) -> bool { <Recording>::is_recording(path) }
fn _712<'it>(it: &'it Recording) -> &'it str { <Recording>::title(it) }
fn _713(it: &Recording) -> bool { <Recording>::is_complete(it) }
fn _714(it: &Recording) -> usize { <Recording>::len(it) }
fn _715(it: &Recording) -> bool { <Recording>::is_empty(it) }
fn _716(it: &Recording) -> Option<Duration> { <Recording>::end(it) }
fn _717(it: &mut Recording) -> Result<Refresh, RecordError> { <Recording>::refresh(it) }
fn _718(it: &mut Recording, index: usize) -> Result<Frame, RecordError> { <Recording>::frame(it, index) }
fn _719(it: &mut Recording, time: Duration) -> Result<Option<usize>, RecordError> { <Recording>::index_at(it, time) }
fn _720(it: &mut Recording, index: usize) -> Result<Vec<Summary>, RecordError> { <Recording>::summaries(it, index) }
fn _721(it: Recording) -> impl Send + Sync + Debug { it }
fn _722() -> Refresh { Refresh::Unchanged }
fn _723() -> Refresh { Refresh::Grew }
fn _724() -> Refresh { Refresh::Replaced }
fn _725(it: Refresh) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq { it }
use hulldown::utility as _;
