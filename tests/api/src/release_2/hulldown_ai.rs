// Written by `write_release`. Never edit it.
use hulldown::rapier3d::glamx::Vec3;
use hulldown::rapier3d::prelude::BroadPhaseBvh;
use hulldown::rapier3d::prelude::ColliderHandle;
use hulldown::rapier3d::prelude::ColliderSet;
use hulldown::rapier3d::prelude::Group;
use hulldown::rapier3d::prelude::PhysicsWorld;
use hulldown::rapier3d::prelude::Pose;
use hulldown::rapier3d::prelude::QueryFilter;
use hulldown::rapier3d::prelude::QueryPipeline;
use hulldown::rapier3d::prelude::RigidBodyHandle;
use hulldown::rapier3d::prelude::RigidBodySet;
use hulldown::rapier3d::prelude::SharedShape;
use hulldown_ai::Agent;
use hulldown_ai::AgentNames;
use hulldown_ai::Ai;
use hulldown_ai::Brain;
use hulldown_ai::BrainContext;
use hulldown_ai::BrainStatus;
use hulldown_ai::Form;
use hulldown_ai::Layer;
use hulldown_ai::LoadError;
use hulldown_ai::Mark;
use hulldown_ai::Marker;
use hulldown_ai::Movement;
use hulldown_ai::Neighbour;
use hulldown_ai::Orders;
use hulldown_ai::Place;
use hulldown_ai::SENTRY;
use hulldown_ai::SaveError;
use hulldown_ai::Score;
use hulldown_ai::StageTimes;
use hulldown_ai::Tint;
use hulldown_ai::WorldMut;
use hulldown_ai::composed::Act;
use hulldown_ai::composed::Action;
use hulldown_ai::composed::Arguments;
use hulldown_ai::composed::ComposedBrain;
use hulldown_ai::composed::ComposedMemory;
use hulldown_ai::composed::Condition;
use hulldown_ai::composed::Input;
use hulldown_ai::composed::Prospect;
use hulldown_ai::composed::SelectorInput;
use hulldown_ai::composed::Situation;
use hulldown_ai::composed::State;
use hulldown_ai::composed::Transition;
use hulldown_ai::composed::UtilitySelector;
use hulldown_ai::composed::Vocabulary;
use hulldown_ai::composed::Word;
use hulldown_core::AgentId;
use hulldown_core::AwarenessState;
use hulldown_core::Chart;
use hulldown_core::Clock;
use hulldown_core::Contact;
use hulldown_core::CustomFilter;
use hulldown_core::Event;
use hulldown_core::Filter;
use hulldown_core::Life;
use hulldown_core::MachineState;
use hulldown_core::Member;
use hulldown_core::Placement;
use hulldown_core::Profile;
use hulldown_core::Random;
use hulldown_core::Roster;
use hulldown_core::StateChange;
use hulldown_core::StateMachine;
use hulldown_core::Subscription;
use hulldown_core::ThreatRefusal;
use hulldown_core::ThreatResult;
use hulldown_handler::Awareness;
use hulldown_handler::Candidate;
use hulldown_handler::CustomSelector;
use hulldown_handler::Handlers;
use hulldown_handler::Handling;
use hulldown_handler::Hit;
use hulldown_handler::Memory;
use hulldown_handler::Meter;
use hulldown_handler::Observation;
use hulldown_handler::Pool;
use hulldown_handler::Radio;
use hulldown_handler::Role;
use hulldown_handler::Selector;
use hulldown_handler::Stare;
use hulldown_handler::StareReading;
use hulldown_handler::Target;
use hulldown_handler::Targeting;
use hulldown_handler::ThreatBook;
use hulldown_handler::ThreatCommand;
use hulldown_handler::ThreatEvent;
use hulldown_handler::ThreatTable;
use hulldown_handler::Track;
use hulldown_sensors::Clarity;
use hulldown_sensors::ClarityScale;
use hulldown_sensors::Clue;
use hulldown_sensors::ClueId;
use hulldown_sensors::Hearing;
use hulldown_sensors::Light;
use hulldown_sensors::LightId;
use hulldown_sensors::Noise;
use hulldown_sensors::Notice;
use hulldown_sensors::Obstacle;
use hulldown_sensors::Obstacles;
use hulldown_sensors::Senses;
use hulldown_sensors::SensorManager;
use hulldown_sensors::Shapes;
use hulldown_sensors::Sight;
use hulldown_sensors::Sound;
use hulldown_utility::Blackboard;
use hulldown_utility::Breakdown;
use hulldown_utility::Node;
use hulldown_utility::Plan;
use hulldown_utility::Scorer;
use hulldown_utility::Status;
use hulldown_utility::Thinker;
use serde::Deserialize;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::Any;
use std::clone::Clone;
use std::cmp::Eq;
use std::cmp::PartialEq;
use std::convert::From;
use std::convert::Into;
use std::default::Default;
use std::fmt::Debug;
use std::fmt::Display;
use std::iter::IntoIterator;
use std::iter::Iterator;
use std::marker::Copy;
use std::marker::Send;
use std::marker::Sized;
use std::marker::Sync;
use std::ops::Deref;
use std::ops::Fn;
use std::ops::FnOnce;
use std::ops::RangeInclusive;
use std::option::Option;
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
fn _28(it: Agent, clarity: Clarity) -> Agent { <Agent>::clarity(it, clarity) }
fn _29(it: Agent, notice: impl Into<Option<Notice>>) -> Agent { <Agent>::notice(it, notice) }
fn _30(it: Agent, hearing: impl Into<Option<Hearing>>) -> Agent { <Agent>::hearing(it, hearing) }
fn _31(it: Agent, sight_points: impl Into<Vec<Vec3>>) -> Agent { <Agent>::sight_points(it, sight_points) }
fn _32(it: Agent, blocks_sight: bool) -> Agent { <Agent>::blocks_sight(it, blocks_sight) }
fn _33(it: Agent, target: impl Into<Option<Targeting>>) -> Agent { <Agent>::target(it, target) }
fn _34(it: Agent, awareness: impl Into<Option<Awareness>>) -> Agent { <Agent>::awareness(it, awareness) }
fn _35(it: Agent, stare: impl Into<Option<Stare>>) -> Agent { <Agent>::stare(it, stare) }
fn _36(it: Agent, radio: impl Into<Option<Radio>>) -> Agent { <Agent>::radio(it, radio) }
fn _37(it: Agent, memory: impl Into<Option<Memory>>) -> Agent { <Agent>::memory(it, memory) }
fn _38(it: Agent, body: RigidBodyHandle) -> Agent { <Agent>::part(it, body) }
fn _39(it: Agent) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _40<'de>(it: Agent) -> impl Deserialize<'de> where Agent: Default { it }
impl AgentNames for super::Least { fn name_of(self: &Self, _: AgentId) -> String { loop {} } }
impl AgentNames for super::Most { fn name_of(self: &Self, _: AgentId) -> String { loop {} } }
fn _43(_: &dyn AgentNames) {}
fn _44<T: Deref<Target: AgentNames>>(it: T) -> impl AgentNames { it }
fn _45(it: &mut Ai, body: RigidBodyHandle, settings: Agent) -> Result<AgentId, hulldown_core::Error> { <Ai>::spawn(it, body, settings) }
fn _46(it: &mut Ai, agent: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::despawn(it, agent) }
fn _47(it: &Ai, agent: AgentId) -> Option<Agent> { <Ai>::agent(it, agent) }
fn _48(it: &mut Ai, agent: AgentId, edit: impl FnOnce(Agent) -> Agent) -> Result<(), hulldown_core::Error> { <Ai>::edit(it, agent, edit) }
fn _49(it: &mut Ai, agent: AgentId, visibility: f32) -> Result<(), hulldown_core::Error> { <Ai>::set_visibility(it, agent, visibility) }
fn _50(it: &Ai, settings: &Agent) -> Result<(), hulldown_core::Error> { <Ai>::check(it, settings) }
fn _51(it: &mut Ai, agent: AgentId, life: Life) -> Result<(), hulldown_core::Error> { <Ai>::set_life(it, agent, life) }
fn _52(it: &mut Ai, agent: AgentId, aim: impl Into<Option<Vec3>>) -> Result<(), hulldown_core::Error> { <Ai>::set_aim(it, agent, aim) }
fn _53(it: &mut Ai, agent: AgentId, name: &str, value: f32) -> Result<(), hulldown_core::Error> { <Ai>::set_value(it, agent, name, value) }
fn _54(it: &Ai, collider: ColliderHandle) -> Option<AgentId> { <Ai>::agent_of(it, collider) }
fn _55(it: &mut Ai, agent: AgentId, hit: Hit) -> Result<(), hulldown_core::Error> { <Ai>::hit(it, agent, hit) }
fn _56(it: &mut Ai, agent: AgentId, by: AgentId, amount: f32) -> Result<(), hulldown_core::Error> { <Ai>::heal(it, agent, by, amount) }
fn _57(it: &mut Ai, noise: Noise) -> Result<(), hulldown_core::Error> { <Ai>::noise(it, noise) }
fn _58(it: &mut Ai, sound: Sound) -> Result<(), hulldown_core::Error> { <Ai>::sound(it, sound) }
fn _59(it: &mut Ai, agent: AgentId, target: AgentId, position: Option<Vec3>) -> Result<(), hulldown_core::Error> { <Ai>::signal(it, agent, target, position) }
fn _60(it: &mut Ai, agent: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::fired(it, agent) }
fn _61(it: &mut Ai, agent: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::hold_target(it, agent) }
fn _62(it: &mut Ai, agent: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::release_target(it, agent) }
fn _63(it: &mut Ai, agent: AgentId, target: impl Into<Option<AgentId>>) -> Result<(), hulldown_core::Error> { <Ai>::assign(it, agent, target) }
fn _64(it: &mut Ai, agent: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::reassign(it, agent) }
fn _65(it: &mut Ai) { <Ai>::balance(it) }
fn _66(it: &mut Ai, from: AgentId, to: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::transfer(it, from, to) }
fn _67(it: &mut Ai, target: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::focus_all(it, target) }
fn _68(it: &Ai, agent: AgentId, among: &[AgentId]) -> Option<AgentId> { <Ai>::select_for(it, agent, among) }
fn _69(it: &mut Ai, target: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::register(it, target) }
fn _70(it: &mut Ai, target: AgentId) -> Result<(), hulldown_core::Error> { <Ai>::unregister(it, target) }
fn _71(it: &mut Ai) { <Ai>::reevaluate(it) }
fn _72(it: &mut Ai, pool: Pool) -> Result<(), hulldown_core::Error> { <Ai>::set_pool(it, pool) }
fn _73(it: &mut Ai, command: ThreatCommand<AgentId>) -> Result<ThreatResult, ThreatRefusal> { <Ai>::threat(it, command) }
fn _74(it: &mut Ai, instance: &str, command: ThreatCommand<AgentId>) -> Result<ThreatResult, ThreatRefusal> { <Ai>::threat_in(it, instance, command) }
fn _75<T>(it: &mut Ai, edit: impl FnOnce(&mut ThreatBook<AgentId>, &mut Vec<ThreatEvent<AgentId>>) -> T) -> T { <Ai>::edit_threat::<T>(it, edit) }
fn _76(it: &Ai, agent: AgentId, reach: f32, filter: Filter) -> Result<Vec<(AgentId, f32)>, hulldown_core::Error> { <Ai>::in_reach(it, agent, reach, filter) }
fn _77(it: &mut Ai, agent: AgentId, reach: f32, filter: Filter) -> Result<Option<Marker>, hulldown_core::Error> { <Ai>::open_cursor(it, agent, reach, filter) }
fn _78(it: &mut Ai, agent: AgentId) -> Option<Marker> { <Ai>::cursor_next(it, agent) }
fn _79(it: &mut Ai, agent: AgentId) -> Option<Marker> { <Ai>::cursor_previous(it, agent) }
fn _80(it: &mut Ai, agent: AgentId) -> Option<AgentId> { <Ai>::confirm_cursor(it, agent) }
fn _81(it: &mut Ai, agent: AgentId) { <Ai>::close_cursor(it, agent) }
fn _82(it: &Ai, agent: AgentId) -> Option<Marker> { <Ai>::marked(it, agent) }
fn _83(it: &mut Ai, name: &str, filter: impl CustomFilter) { <Ai>::add_filter(it, name, filter) }
fn _84(it: &mut Ai, name: &str, selector: impl CustomSelector) { <Ai>::add_selector(it, name, selector) }
fn _85(it: &mut Ai, name: &str, brain: impl Brain) { <Ai>::add_brain(it, name, brain) }
fn _86<'it>(it: &'it Ai) -> impl Iterator<Item = &'it str> { <Ai>::brain_names(it) }
fn _87(it: &Ai, brain: &str) -> Option<Arc<Chart>> { <Ai>::chart(it, brain) }
fn _88<'it, M: Any>(it: &'it Ai, agent: AgentId) -> Option<&'it M> { <Ai>::memory::<M>(it, agent) }
fn _89<'it, M: Any>(it: &'it mut Ai, agent: AgentId) -> Option<&'it mut M> { <Ai>::memory_mut::<M>(it, agent) }
fn _90<T: Any + Send + Sync>(it: &mut Ai, resource: Arc<T>) { <Ai>::provide::<T>(it, resource) }
fn _91<'it, T: Any>(it: &'it Ai) -> Option<&'it T> { <Ai>::resource::<T>(it) }
fn _92(it: &mut Ai, collider: ColliderHandle, obstacle: Obstacle) { <Ai>::set_obstacle(it, collider, obstacle) }
fn _93(it: &mut Ai, groups: Group) { <Ai>::set_ignored_groups(it, groups) }
fn _94(it: &mut Ai, rays: Option<u32>) { <Ai>::set_ray_budget(it, rays) }
fn _95(it: &mut Ai, threads: usize) { <Ai>::set_threads(it, threads) }
fn _96(it: &mut Ai, selector: Selector) -> Result<(), hulldown_core::Error> { <Ai>::set_default_selector(it, selector) }
fn _97(it: &mut Ai, name: Option<&str>) -> Result<(), hulldown_core::Error> { <Ai>::set_default_filter(it, name) }
fn _98(it: &mut Ai, explaining: bool) { <Ai>::set_explaining(it, explaining) }
fn _99(it: &Ai) -> bool { <Ai>::is_explaining(it) }
fn _100(it: &mut Ai, capacity: usize) -> Subscription { <Ai>::subscribe(it, capacity) }
fn _101(it: &Ai) -> Result<Vec<u8>, SaveError> { <Ai>::save(it) }
fn _102(it: &mut Ai, bytes: &[u8]) -> Result<(), LoadError> { <Ai>::load(it, bytes) }
fn _103(it: &mut Ai, saved: Ai) -> Result<(), LoadError> { <Ai>::restore(it, saved) }
fn _104(it: &Ai) -> u64 { <Ai>::state_hash(it) }
fn _105(it: &mut Ai, colliders: &ColliderSet, collider: ColliderHandle, obstacle: Obstacle) -> Result<(), hulldown_core::Error> { <Ai>::try_set_obstacle(it, colliders, collider, obstacle) }
fn _106(it: &mut Ai, ambient: f32) -> Result<(), hulldown_core::Error> { <Ai>::set_ambient(it, ambient) }
fn _107(it: &mut Ai, light: Light) -> Result<LightId, hulldown_core::Error> { <Ai>::add_light(it, light) }
fn _108(it: &mut Ai, light: LightId, edit: impl FnOnce(Light) -> Light) -> Result<(), hulldown_core::Error> { <Ai>::edit_light(it, light, edit) }
fn _109(it: &mut Ai, light: LightId) -> Option<Light> { <Ai>::remove_light(it, light) }
fn _110(it: &mut Ai, agent: AgentId, light: impl Into<Option<f32>>) -> Result<(), hulldown_core::Error> { <Ai>::set_light_on(it, agent, light) }
fn _111(it: &mut Ai, clue: Clue) -> Result<ClueId, hulldown_core::Error> { <Ai>::add_clue(it, clue) }
fn _112(it: &mut Ai, clue: ClueId) -> Option<Clue> { <Ai>::remove_clue(it, clue) }
fn _113(it: &mut Ai, name: &str, scale: impl ClarityScale) { <Ai>::add_scale(it, name, scale) }
fn _114(it: &mut Ai, name: Option<&str>) -> Result<(), hulldown_core::Error> { <Ai>::set_default_scale(it, name) }
fn _115(it: &Ai, agent: AgentId, other: AgentId) -> Option<f32> { <Ai>::clarity(it, agent, other) }
fn _116(it: &mut Ai, shapes: &Shapes, body: u64, settings: Agent) -> Result<AgentId, hulldown_core::Error> { <Ai>::spawn_on(it, shapes, body, settings) }
fn _117(it: &mut Ai, shapes: &Shapes, shape: u64, obstacle: Obstacle) -> Result<(), hulldown_core::Error> { <Ai>::set_obstacle_on(it, shapes, shape, obstacle) }
fn _118(it: &mut Ai, shapes: &Shapes, dt: Duration) { <Ai>::update_on(it, shapes, dt) }
fn _119() -> Ai { <Ai>::new() }
fn _120(seed: u64) -> Ai { <Ai>::with_seed(seed) }
fn _121(it: &mut Ai, bodies: &RigidBodySet, colliders: &ColliderSet, dt: Duration) { <Ai>::update(it, bodies, colliders, dt) }
fn _122(it: &mut Ai, bodies: &RigidBodySet, colliders: &ColliderSet) { <Ai>::read_world(it, bodies, colliders) }
fn _123<'it>(it: &'it Ai) -> &'it [Event] { <Ai>::events(it) }
fn _124<'it>(it: &'it Ai, agent: AgentId) -> Option<&'it Target> { <Ai>::target(it, agent) }
fn _125<'it>(it: &'it Ai, agent: AgentId) -> Option<&'it str> { <Ai>::state(it, agent) }
fn _126<'it>(it: &'it Ai, agent: AgentId) -> Option<&'it Orders> { <Ai>::orders(it, agent) }
fn _127(it: &Ai, agent: AgentId) -> Option<BrainStatus> { <Ai>::brain(it, agent) }
fn _128<'it>(it: &'it Ai) -> &'it [Layer] { <Ai>::layers(it) }
fn _129<'it>(it: &'it Ai) -> &'it Clock { <Ai>::clock(it) }
fn _130<'it>(it: &'it Ai) -> &'it Roster { <Ai>::roster(it) }
fn _131<'it>(it: &'it Ai) -> &'it SensorManager { <Ai>::sensors(it) }
fn _132<'it>(it: &'it Ai) -> &'it Handlers { <Ai>::handlers(it) }
fn _133(it: &Ai) -> StageTimes { <Ai>::stage_times(it) }
fn _134(it: Ai) -> impl Send + Sync + Clone + Debug + Default + Serialize { it }
fn _135<'de>(it: Ai) -> impl Deserialize<'de> { it }
impl Brain for super::Least { type Memory = (); fn think(self: &Self, _: &mut Self::Memory, _: &mut BrainContext<'_>) { loop {} } }
impl Brain for super::Most { type Memory = (); fn think(self: &Self, _: &mut Self::Memory, _: &mut BrainContext<'_>) { loop {} } fn stop(self: &Self, _: &mut Self::Memory, _: &mut BrainContext<'_>) { loop {} } fn hand_over(self: &Self, _: &Self, _: &mut Self::Memory, _: &mut BrainContext<'_>) where Self: Sized { loop {} } fn chart(self: &Self) -> Option<Chart> { loop {} } }
fn _138(_: &dyn Brain<Memory = ()>) {}
fn _139<M>(it: ComposedBrain<M>) -> impl Brain<Memory = ComposedMemory<M>> where M: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static { it }
fn _140<'a>(it: &BrainContext<'a>) -> AgentId { <BrainContext<'a>>::agent(it) }
fn _141<'a>(it: &BrainContext<'a>) -> &'a Profile { <BrainContext<'a>>::profile(it) }
fn _142<'a>(it: &BrainContext<'a>) -> Option<&'a Senses> { <BrainContext<'a>>::senses(it) }
fn _143<'a>(it: &BrainContext<'a>) -> Clock { <BrainContext<'a>>::clock(it) }
fn _144<'a>(it: &BrainContext<'a>) -> Placement { <BrainContext<'a>>::placement(it) }
fn _145<'a>(it: &BrainContext<'a>) -> Vec3 { <BrainContext<'a>>::position(it) }
fn _146<'a>(it: &BrainContext<'a>) -> Vec3 { <BrainContext<'a>>::aim(it) }
fn _147<'a>(it: &BrainContext<'a>) -> Option<Pose> { <BrainContext<'a>>::eye(it) }
fn _148<'a>(it: &BrainContext<'a>, name: &str) -> Option<f32> { <BrainContext<'a>>::value(it, name) }
fn _149<'a>(it: &BrainContext<'a>) -> Option<f32> { <BrainContext<'a>>::light(it) }
fn _150<'a, 'it>(it: &'it mut BrainContext<'a>) -> &'it mut Random { <BrainContext<'a>>::random(it) }
fn _151<'a, T: Any>(it: &BrainContext<'a>) -> Option<&'a T> { <BrainContext<'a>>::resource::<T>(it) }
fn _152<'a>(it: &BrainContext<'a>) -> Option<&'a Target> { <BrainContext<'a>>::target(it) }
fn _153<'a>(it: &BrainContext<'a>) -> bool { <BrainContext<'a>>::in_fire_range(it) }
fn _154<'a>(it: &BrainContext<'a>) -> Option<&'a Targeting> { <BrainContext<'a>>::targeting(it) }
fn _155<'a>(it: &BrainContext<'a>) -> impl Iterator<Item = Contact> + use<'a> { <BrainContext<'a>>::contacts(it) }
fn _156<'a>(it: &BrainContext<'a>, contact: AgentId) -> Option<Vec3> { <BrainContext<'a>>::size_of(it, contact) }
fn _157<'a>(it: &BrainContext<'a>, other: AgentId) -> f32 { <BrainContext<'a>>::clarity_of(it, other) }
fn _158<'a>(it: &BrainContext<'a>, contact: AgentId) -> Option<f32> { <BrainContext<'a>>::gap_to(it, contact) }
fn _159<'a>(it: &BrainContext<'a>) -> &'a [Track] { <BrainContext<'a>>::tracks(it) }
fn _160<'a>(it: &BrainContext<'a>, other: AgentId) -> Option<&'a Track> { <BrainContext<'a>>::track(it, other) }
fn _161<'a>(it: &BrainContext<'a>) -> Option<&'a Track> { <BrainContext<'a>>::worst_attacker(it) }
fn _162<'a>(it: &BrainContext<'a>) -> Option<&'a ThreatTable<AgentId>> { <BrainContext<'a>>::threat_table(it) }
fn _163<'a>(it: &BrainContext<'a>, other: AgentId) -> f32 { <BrainContext<'a>>::threat_share_on(it, other) }
fn _164<'a>(it: &BrainContext<'a>) -> Option<&'a Role> { <BrainContext<'a>>::role(it) }
fn _165<'a>(it: &BrainContext<'a>) -> &'a [Meter] { <BrainContext<'a>>::meters(it) }
fn _166<'a>(it: &BrainContext<'a>) -> AwarenessState { <BrainContext<'a>>::awareness(it) }
fn _167<'a>(it: &BrainContext<'a>) -> Option<&'a Observation> { <BrainContext<'a>>::observation(it) }
fn _168<'a>(it: &BrainContext<'a>) -> Option<Vec3> { <BrainContext<'a>>::investigate(it) }
fn _169<'a>(it: &BrainContext<'a>) -> Option<&'a StareReading> { <BrainContext<'a>>::stare(it) }
fn _170<'a>(it: &BrainContext<'a>) -> impl Iterator<Item = &'a Event> + use<'a> { <BrainContext<'a>>::events(it) }
fn _171<'a>(it: &BrainContext<'a>) -> impl Iterator<Item = Neighbour> + use<'a> { <BrainContext<'a>>::friends(it) }
fn _172<'a>(it: &BrainContext<'a>) -> impl Iterator<Item = Neighbour> + use<'a> { <BrainContext<'a>>::wrecks(it) }
fn _173<'a>(it: &BrainContext<'a>) -> Obstacles<'a> { <BrainContext<'a>>::obstacles(it) }
fn _174<'l0, 'it>(it: &'it BrainContext<'l0>) -> &'it Orders { <BrainContext<'l0>>::orders(it) }
fn _175<'l0, 'it>(it: &'it mut BrainContext<'l0>) -> &'it mut Orders { <BrainContext<'l0>>::orders_mut(it) }
fn _176<'l0>(it: &mut BrainContext<'l0>) { <BrainContext<'l0>>::hold_target(it) }
fn _177<'l0>(it: &mut BrainContext<'l0>) { <BrainContext<'l0>>::release_target(it) }
fn _178<'l0>(it: &mut BrainContext<'l0>, contact: AgentId) { <BrainContext<'l0>>::switch_target(it, contact) }
fn _179<'l0, 'it>(it: &'it BrainContext<'l0>) -> Option<&'it str> { <BrainContext<'l0>>::state(it) }
fn _180<'l0>(it: &mut BrainContext<'l0>, state: &str, why: &str) { <BrainContext<'l0>>::set_state(it, state, why) }
fn _181<'l0, G, A>(it: &mut BrainContext<'l0>, machine: &StateMachine<G, A>, state: &MachineState, change: Option<StateChange<'_>>) { <BrainContext<'l0>>::follow_machine::<G, A>(it, machine, state, change) }
fn _182<'l0, 'it>(it: &'it mut BrainContext<'l0>, name: &str) -> Option<&'it mut Layer> { <BrainContext<'l0>>::layer(it, name) }
fn _183<'a>(it: BrainContext<'a>) -> impl Send + Sync { it }
fn _184(it: BrainStatus) { let _: Arc<str> = it.name; }
fn _185(it: BrainStatus) { let _: Option<Arc<str>> = it.state; }
fn _186(it: BrainStatus) { let _: Option<Arc<str>> = it.previous; }
fn _187(it: BrainStatus) { let _: Option<Arc<str>> = it.why; }
fn _188(it: BrainStatus) { let _: Duration = it.time_in_state; }
fn _189(it: BrainStatus) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Serialize { it }
fn _190<'de>(it: BrainStatus) -> impl Deserialize<'de> { it }
fn _191(it: Form) -> impl Send + Sync + Clone + From<SharedShape> + Deref<Target = SharedShape> + PartialEq + Debug + Serialize { it }
fn _192<'de>(it: Form) -> impl Deserialize<'de> { it }
fn _193(it: Layer) { let _: String = it.name; }
fn _194(it: Layer) { let _: Option<AgentId> = it.agent; }
fn _195(it: Layer) { let _: bool = it.hidden; }
fn _196(it: Layer) { let _: Vec<(String, f32)> = it.numbers; }
fn _197(it: Layer) { let _: Vec<Score> = it.scores; }
fn _198(it: Layer) { let _: Vec<Mark> = it.marks; }
fn _199(it: Layer) { let _: Vec<String> = it.notes; }
fn _200(it: Layer) { let _: Vec<Node> = it.tree; }
fn _201<'it, T: Any>(it: &'it mut Layer, breakdown: &Breakdown<T>) -> &'it mut Layer { <Layer>::breakdown::<T>(it, breakdown) }
fn _202(name: impl Into<String>) -> Layer { <Layer>::new(name) }
fn _203(it: Layer, agent: AgentId) -> Layer { <Layer>::about(it, agent) }
fn _204(it: Layer) -> Layer { <Layer>::hidden(it) }
fn _205<'it>(it: &'it mut Layer, from: Vec3, to: Vec3, tint: Tint) -> &'it mut Layer { <Layer>::line(it, from, to, tint) }
fn _206<'it>(it: &'it mut Layer, points: impl IntoIterator<Item = Vec3>, tint: Tint) -> &'it mut Layer { <Layer>::path(it, points, tint) }
fn _207<'it>(it: &'it mut Layer, position: Vec3, tint: Tint) -> &'it mut Layer { <Layer>::point(it, position, tint) }
fn _208<'it>(it: &'it mut Layer, centre: Vec3, radius: f32, tint: Tint) -> &'it mut Layer { <Layer>::ring(it, centre, radius, tint) }
fn _209<'it>(it: &'it mut Layer, position: Vec3, text: impl Into<String>) -> &'it mut Layer { <Layer>::label(it, position, text) }
fn _210<'it>(it: &'it mut Layer, shape: &SharedShape, pose: Pose, tint: Tint) -> &'it mut Layer { <Layer>::shape(it, shape, pose, tint) }
fn _211<'it>(it: &'it mut Layer, places: Arc<[Place]>) -> &'it mut Layer { <Layer>::places(it, places) }
fn _212<'it>(it: &'it mut Layer, fill: f32, tint: Tint) -> &'it mut Layer { <Layer>::bar(it, fill, tint) }
fn _213<'it>(it: &'it mut Layer, text: impl Into<String>) -> &'it mut Layer { <Layer>::banner(it, text) }
fn _214<'it>(it: &'it mut Layer, name: impl Into<String>, value: f32) -> &'it mut Layer { <Layer>::number(it, name, value) }
fn _215<'it>(it: &'it mut Layer, text: impl Into<String>) -> &'it mut Layer { <Layer>::note(it, text) }
fn _216<'it>(it: &'it mut Layer, score: Score) -> &'it mut Layer { <Layer>::score(it, score) }
fn _217(it: Layer) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _218<'de>(it: Layer) -> impl Deserialize<'de> { it }
fn _219() -> LoadError { LoadError::NotASave }
fn _220(it: LoadError) { if let LoadError::Newer { found, supported, .. } = it { let _: u32 = found; let _: u32 = supported; } }
fn _221(field_0: String) -> LoadError { LoadError::Damaged(field_0) }
fn _222(field_0: hulldown_core::Error) -> LoadError { LoadError::Unfit(field_0) }
fn _223(it: LoadError) -> impl Send + Sync + Clone + Debug + PartialEq + std::error::Error + Display + From<hulldown_core::Error> { it }
fn _224(it: Mark) { if let Mark::Path { points, tint, .. } = it { let _: Vec<Vec3> = points; let _: Tint = tint; } }
fn _225(it: Mark) { if let Mark::Point { position, tint, .. } = it { let _: Vec3 = position; let _: Tint = tint; } }
fn _226(it: Mark) { if let Mark::Ring { centre, radius, tint, .. } = it { let _: Vec3 = centre; let _: f32 = radius; let _: Tint = tint; } }
fn _227(it: Mark) { if let Mark::Label { position, text, .. } = it { let _: Vec3 = position; let _: String = text; } }
fn _228(it: Mark) { if let Mark::Banner { text, .. } = it { let _: String = text; } }
fn _229(it: Mark) { if let Mark::Bar { fill, tint, .. } = it { let _: f32 = fill; let _: Tint = tint; } }
fn _230(it: Mark) { if let Mark::Shape { form, pose, tint, .. } = it { let _: Form = form; let _: Pose = pose; let _: Tint = tint; } }
fn _231(it: Mark) { if let Mark::Places { places, .. } = it { let _: Arc<[Place]> = places; } }
fn _232(it: Mark) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _233<'de>(it: Mark) -> impl Deserialize<'de> { it }
fn _234(it: Marker) { let _: AgentId = it.agent; }
fn _235(it: Marker) { let _: Vec3 = it.position; }
fn _236(it: Marker) { let _: Vec3 = it.size; }
fn _237(it: Marker) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _238<'de>(it: Marker) -> impl Deserialize<'de> { it }
fn _239(it: Movement) { let _: f32 = it.distance; }
fn _240(it: Movement) { let _: f32 = it.circle; }
fn _241(it: Movement) { let _: bool = it.swap_strafe; }
fn _242(it: Movement) { let _: bool = it.back_off; }
fn _243(it: Movement) { let _: f32 = it.back_off_scale; }
fn _244() -> Movement { <Movement>::new() }
fn _245(it: Movement, distance: f32) -> Movement { <Movement>::distance(it, distance) }
fn _246(it: Movement, circle: f32) -> Movement { <Movement>::circle(it, circle) }
fn _247(it: Movement, swap_strafe: bool) -> Movement { <Movement>::swap_strafe(it, swap_strafe) }
fn _248(it: Movement, back_off: bool) -> Movement { <Movement>::back_off(it, back_off) }
fn _249(it: Movement, back_off_scale: f32) -> Movement { <Movement>::back_off_scale(it, back_off_scale) }
fn _250(it: &Movement) -> Result<(), hulldown_core::Error> { <Movement>::check(it) }
fn _251(it: &Movement, stare_level: f32) -> f32 { <Movement>::kept_distance(it, stare_level) }
fn _252(it: Movement) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _253<'de>(it: Movement) -> impl Deserialize<'de> where Movement: Default { it }
fn _254(it: Neighbour) { let _: AgentId = it.agent; }
fn _255(it: Neighbour) { let _: Placement = it.placement; }
fn _256(it: Neighbour) { let _: Vec3 = it.size; }
fn _257(it: Neighbour) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _258(it: Orders) { let _: f32 = it.throttle; }
fn _259(it: Orders) { let _: f32 = it.steer; }
fn _260(it: Orders) { let _: Option<Vec3> = it.aim; }
fn _261(it: Orders) { let _: bool = it.fire; }
fn _262(it: Orders) { let _: Option<Vec3> = it.destination; }
fn _263(it: Orders) { let _: Vec3 = it.walk; }
fn _264(it: Orders) { let _: Option<Vec3> = it.face; }
fn _265(it: Orders) { let _: bool = it.crouch; }
fn _266(it: Orders) { let _: Option<Vec3> = it.cross; }
fn _267(it: Orders) { let _: bool = it.shout; }
fn _268(it: Orders) { let _: bool = it.search; }
fn _269() -> Orders { <Orders>::new() }
fn _270(it: Orders, throttle: f32) -> Orders { <Orders>::throttle(it, throttle) }
fn _271(it: Orders, steer: f32) -> Orders { <Orders>::steer(it, steer) }
fn _272(it: Orders, aim: impl Into<Option<Vec3>>) -> Orders { <Orders>::aim(it, aim) }
fn _273(it: Orders, fire: bool) -> Orders { <Orders>::fire(it, fire) }
fn _274(it: Orders, destination: impl Into<Option<Vec3>>) -> Orders { <Orders>::destination(it, destination) }
fn _275(it: Orders, walk: impl Into<Vec3>) -> Orders { <Orders>::walk(it, walk) }
fn _276(it: Orders, face: impl Into<Option<Vec3>>) -> Orders { <Orders>::face(it, face) }
fn _277(it: Orders, crouch: bool) -> Orders { <Orders>::crouch(it, crouch) }
fn _278(it: Orders, cross: impl Into<Option<Vec3>>) -> Orders { <Orders>::cross(it, cross) }
fn _279(it: Orders, shout: bool) -> Orders { <Orders>::shout(it, shout) }
fn _280(it: Orders, search: bool) -> Orders { <Orders>::search(it, search) }
fn _281(it: Orders) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Copy + Default { it }
fn _282<'de>(it: Orders) -> impl Deserialize<'de> where Orders: Default { it }
fn _283(it: Place) { let _: Vec3 = it.position; }
fn _284(it: Place) { let _: Option<f32> = it.score; }
fn _285(it: Place) { let _: String = it.text; }
fn _286(position: Vec3, score: Option<f32>, text: impl Into<String>) -> Place { <Place>::new(position, score, text) }
fn _287(it: Place) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _288<'de>(it: Place) -> impl Deserialize<'de> { it }
const _: &str = SENTRY;
fn _290(it: SaveError) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + std::error::Error + Display { it }
fn _291(it: Score) { let _: String = it.name; }
fn _292(it: Score) { let _: f32 = it.value; }
fn _293(it: Score) { let _: Option<AgentId> = it.target; }
fn _294(it: Score) { let _: bool = it.chosen; }
fn _295(it: Score) { let _: Vec<Score> = it.terms; }
fn _296(it: &Score, frame: &impl AgentNames) -> String { <Score>::label(it, frame) }
fn _297(name: impl Into<String>, value: f32) -> Score { <Score>::new(name, value) }
fn _298(it: Score, target: AgentId) -> Score { <Score>::target(it, target) }
fn _299(it: Score, chosen: bool) -> Score { <Score>::chosen(it, chosen) }
fn _300(it: Score, term: Score) -> Score { <Score>::term(it, term) }
fn _301(it: Score) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _302<'de>(it: Score) -> impl Deserialize<'de> { it }
fn _303(it: StageTimes) { let _: Duration = it.sensors; }
fn _304(it: StageTimes) { let _: Duration = it.handler; }
fn _305(it: StageTimes) { let _: Duration = it.brains; }
fn _306(it: StageTimes) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Serialize { it }
fn _307<'de>(it: StageTimes) -> impl Deserialize<'de> where StageTimes: Default { it }
fn _308() -> Tint { Tint::Team }
fn _309() -> Tint { Tint::Neutral }
fn _310() -> Tint { Tint::Good }
fn _311() -> Tint { Tint::Warning }
fn _312() -> Tint { Tint::Danger }
fn _313() -> Tint { Tint::Info }
fn _314(field_0: [u8; 3]) -> Tint { Tint::Rgb(field_0) }
fn _315(it: Tint) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize { it }
fn _316<'de>(it: Tint) -> impl Deserialize<'de> { it }
fn _317<'a>(it: WorldMut<'a>) { let _: &'a mut RigidBodySet = it.bodies; }
fn _318<'a>(it: WorldMut<'a>) { let _: &'a mut ColliderSet = it.colliders; }
fn _319<'a>(it: WorldMut<'a>) { let _: Vec3 = it.gravity; }
fn _320<'a>(bodies: &'a mut RigidBodySet, colliders: &'a mut ColliderSet, broad_phase: &'a BroadPhaseBvh, gravity: Vec3) -> WorldMut<'a> { <WorldMut<'a>>::new(bodies, colliders, broad_phase, gravity) }
fn _321<'a, 'q>(it: &'q WorldMut<'a>, filter: QueryFilter<'q>) -> QueryPipeline<'q> { <WorldMut<'a>>::queries(it, filter) }
fn _322<'a>(it: WorldMut<'a>) -> impl Send + Sync + From<&'a mut PhysicsWorld> { it }
fn _323<'l0>(it: WorldMut<'l0>) -> impl Debug { it }
fn _324<'a, 'c, M>(it: Act<'a, 'c, M>) { let _: &'a mut BrainContext<'c> = it.context; }
fn _325<'a, 'c, M>(it: Act<'a, 'c, M>) { let _: &'a mut M = it.memory; }
fn _326<'a, 'c, M>(it: Act<'a, 'c, M>) { let _: &'a Arguments = it.arguments; }
fn _327<'a, 'c, M>(it: Act<'a, 'c, M>) { let _: Option<AgentId> = it.candidate; }
fn _328<'a, 'c, M>(it: Act<'a, 'c, M>) { let _: bool = it.is_first; }
fn _329(it: Act) { let _: Act<()> = it; }
fn _330<'l0, 'l1, 'it, M>(it: &'it mut Act<'l0, 'l1, M>) -> &'it mut Blackboard<AgentId> { <Act<'l0, 'l1, M>>::blackboard(it) }
fn _331<'l0, 'l1, M>(it: &Act<'l0, 'l1, M>) -> Option<Contact> { <Act<'l0, 'l1, M>>::contact(it) }
fn _332<'l0, 'l1, M>(it: &Act<'l0, 'l1, M>, time: Duration) -> bool { <Act<'l0, 'l1, M>>::has_run_for(it, time) }
fn _333<'a, 'c, M>(it: Act<'a, 'c, M>) -> impl Send where M: Send { it }
fn _334<'a, 'c, M>(it: Act<'a, 'c, M>) -> impl Sync where M: Sync { it }
fn _335(it: Action) { let _: Action<()> = it; }
fn _336<M: 'static>(name: &str, brain: ComposedBrain<M>) -> Action<M> { <Action<M>>::brain(name, brain) }
fn _337<M>(condition: Condition<M>) -> Action<M> { <Action<M>>::test(condition) }
fn _338<M>(name: &str, scorer: Scorer<Input<M>>) -> Result<Action<M>, hulldown_core::Error> { <Action<M>>::score(name, scorer) }
fn _339<M>(it: Action<M>) -> impl Send + Sync + Clone + Debug { it }
fn _340<'it>(it: &'it Arguments, index: usize) -> &'it str { <Arguments>::text(it, index) }
fn _341(it: &Arguments, index: usize) -> f32 { <Arguments>::number(it, index) }
fn _342(it: Arguments) -> impl Send + Sync + Clone + Debug { it }
fn _343(it: ComposedBrain) { let _: ComposedBrain<()> = it; }
fn _344<M: 'static>(states: impl IntoIterator<Item = State<M>>, from_any: impl IntoIterator<Item = Transition<M>>) -> Result<ComposedBrain<M>, hulldown_core::Error> { <ComposedBrain<M>>::machine(states, from_any) }
fn _345<M: 'static>(thinker: impl Into<Arc<Thinker<Input<M>, Action<M>>>>) -> ComposedBrain<M> { <ComposedBrain<M>>::utility(thinker) }
fn _346<M: 'static>(root: Plan<Action<M>>) -> Result<ComposedBrain<M>, hulldown_core::Error> { <ComposedBrain<M>>::tree(root) }
fn _347<M>(it: ComposedBrain<M>) -> impl Send + Sync + Clone + Debug { it }
fn _348<M>(it: ComposedBrain<M>) -> impl Brain<Memory = ComposedMemory<M>> where M: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static { it }
fn _349<M>(it: ComposedMemory<M>) { let _: M = it.words; }
fn _350(it: ComposedMemory) { let _: ComposedMemory<()> = it; }
fn _351<'it, M>(it: &'it ComposedMemory<M>) -> &'it Blackboard<AgentId> { <ComposedMemory<M>>::blackboard(it) }
fn _352<'it, M>(it: &'it mut ComposedMemory<M>) -> &'it mut Blackboard<AgentId> { <ComposedMemory<M>>::blackboard_mut(it) }
fn _353<'de, M>(it: ComposedMemory<M>) -> impl Deserialize<'de> where M: Default + Deserialize<'de> { it }
fn _354<M: Clone>(it: ComposedMemory<M>) -> impl Clone { it }
fn _355<M: Default>(it: ComposedMemory<M>) -> impl Default { it }
fn _356<M: Debug>(it: ComposedMemory<M>) -> impl Debug { it }
fn _357<M>(it: ComposedMemory<M>) -> impl Serialize where M: Serialize { it }
fn _358<M>(it: ComposedMemory<M>) -> impl Send where M: Send { it }
fn _359<M>(it: ComposedMemory<M>) -> impl Sync where M: Sync { it }
fn _360(it: Condition) { let _: Condition<()> = it; }
fn _361<M>(it: Condition<M>) -> impl Send + Sync + Clone + Debug { it }
fn _362(it: Input) { let _: Input<()> = it; }
fn _363<M>(it: Input<M>) -> impl Send + Sync + Clone + Debug { it }
fn _364<'a>(it: Prospect<'a>) { let _: &'a Member = it.agent; }
fn _365<'a>(it: Prospect<'a>) { let _: Candidate<'a> = it.candidate; }
fn _366<'a>(it: Prospect<'a>) { let _: &'a Arguments = it.arguments; }
fn _367(it: SelectorInput) -> impl Send + Sync + Clone + Debug { it }
fn _368<'a, M>(it: Situation<'a, M>) { let _: &'a BrainContext<'a> = it.context; }
fn _369<'a, M>(it: Situation<'a, M>) { let _: &'a M = it.memory; }
fn _370<'a, M>(it: Situation<'a, M>) { let _: &'a Arguments = it.arguments; }
fn _371<'a, M>(it: Situation<'a, M>) { let _: Option<AgentId> = it.candidate; }
fn _372<'a, M>(it: Situation<'a, M>) { let _: Duration = it.time_in_state; }
fn _373<'a, M>(it: Situation<'a, M>) { let _: Option<Status> = it.outcome; }
fn _374(it: Situation) { let _: Situation<()> = it; }
fn _375<'a, M>(it: &Situation<'a, M>) -> &'a Blackboard<AgentId> { <Situation<'a, M>>::blackboard(it) }
fn _376<'a, M>(it: &Situation<'a, M>) -> Option<Contact> { <Situation<'a, M>>::contact(it) }
fn _377<'a, M>(it: &Situation<'a, M>) -> Option<AgentId> { <Situation<'a, M>>::other(it) }
fn _378<'a, M>(it: &Situation<'a, M>) -> Option<&'a Target> { <Situation<'a, M>>::target(it) }
fn _379<'a, M>(it: Situation<'a, M>) -> impl Send + Sync where M: Sync { it }
fn _380(it: State) { let _: State<()> = it; }
fn _381<M>(name: &str) -> State<M> { <State<M>>::new(name) }
fn _382<M>(it: State<M>, action: Action<M>) -> State<M> { <State<M>>::on_enter(it, action) }
fn _383<M>(it: State<M>, action: Action<M>) -> State<M> { <State<M>>::on_exit(it, action) }
fn _384<M>(it: State<M>, plan: Plan<Action<M>>) -> State<M> { <State<M>>::plan(it, plan) }
fn _385<M>(it: State<M>, thinker: impl Into<Arc<Thinker<Input<M>, Action<M>>>>) -> State<M> { <State<M>>::thinker(it, thinker) }
fn _386<M>(it: State<M>, transition: Transition<M>) -> State<M> { <State<M>>::transition(it, transition) }
fn _387<M>(it: State<M>, state: State<M>) -> State<M> { <State<M>>::child(it, state) }
fn _388<M: Debug>(it: State<M>) -> impl Debug { it }
fn _389<M>(it: State<M>) -> impl Send + Sync { it }
fn _390(it: Transition) { let _: Transition<()> = it; }
fn _391<M>(state: &str) -> Transition<M> { <Transition<M>>::to(state) }
fn _392<M>(it: Transition<M>, condition: Condition<M>) -> Transition<M> { <Transition<M>>::when(it, condition) }
fn _393<M>(it: Transition<M>, time: Duration) -> Transition<M> { <Transition<M>>::after(it, time) }
fn _394<M: Debug>(it: Transition<M>) -> impl Debug { it }
fn _395<M>(it: Transition<M>) -> impl Send + Sync { it }
fn _396(scorer: Scorer<SelectorInput>) -> Result<UtilitySelector, hulldown_core::Error> { <UtilitySelector>::new(scorer) }
fn _397(scorer: Scorer<SelectorInput>, edge: f32) -> Result<UtilitySelector, hulldown_core::Error> { <UtilitySelector>::with_edge(scorer, edge) }
fn _398(it: UtilitySelector) -> impl Send + Sync + Clone + Debug + CustomSelector { it }
fn _399(it: Vocabulary) { let _: Vocabulary<()> = it; }
fn _400<M: 'static>() -> Vocabulary<M> { <Vocabulary<M>>::new() }
fn _401<M: 'static>(it: &mut Vocabulary<M>, word: impl Into<Word>, holds: impl Fn(&Situation<'_, M>) -> bool + Send + Sync + 'static) { <Vocabulary<M>>::add_condition(it, word, holds) }
fn _402<M: 'static>(it: &mut Vocabulary<M>, word: impl Into<Word>, read: impl Fn(&Situation<'_, M>) -> Option<f32> + Send + Sync + 'static) { <Vocabulary<M>>::add_input(it, word, read) }
fn _403<M: 'static>(it: &mut Vocabulary<M>, word: impl Into<Word>, run: impl Fn(&mut Act<'_, '_, M>) -> Status + Send + Sync + 'static) { <Vocabulary<M>>::add_action(it, word, run) }
fn _404<M: 'static>(it: &mut Vocabulary<M>, word: impl Into<Word>, run: impl Fn(&mut Act<'_, '_, M>) -> Status + Send + Sync + 'static, clean_up: impl Fn(&mut Act<'_, '_, M>) + Send + Sync + 'static) { <Vocabulary<M>>::add_action_with_cleanup(it, word, run, clean_up) }
fn _405<M: 'static>(it: &mut Vocabulary<M>, word: impl Into<Word>, holds: impl Fn(&Prospect<'_>) -> bool + Send + Sync + 'static) { <Vocabulary<M>>::add_selector_condition(it, word, holds) }
fn _406<M: 'static>(it: &mut Vocabulary<M>, word: impl Into<Word>, read: impl Fn(&Prospect<'_>) -> Option<f32> + Send + Sync + 'static) { <Vocabulary<M>>::add_selector_input(it, word, read) }
fn _407<M: 'static>(it: &Vocabulary<M>, phrase: &str) -> Result<Condition<M>, hulldown_core::Error> { <Vocabulary<M>>::condition(it, phrase) }
fn _408<M: 'static>(it: &Vocabulary<M>, phrase: &str) -> Result<Input<M>, hulldown_core::Error> { <Vocabulary<M>>::input(it, phrase) }
fn _409<M: 'static>(it: &Vocabulary<M>, word: &str) -> Result<Action<M>, hulldown_core::Error> { <Vocabulary<M>>::action(it, word) }
fn _410<M: 'static>(it: &Vocabulary<M>, phrase: &str) -> Result<SelectorInput, hulldown_core::Error> { <Vocabulary<M>>::selector_input(it, phrase) }
fn _411<'it, M: 'static>(it: &'it Vocabulary<M>) -> impl Iterator<Item = &'it Word> { <Vocabulary<M>>::conditions(it) }
fn _412<'it, M: 'static>(it: &'it Vocabulary<M>) -> impl Iterator<Item = &'it Word> { <Vocabulary<M>>::inputs(it) }
fn _413<'it, M: 'static>(it: &'it Vocabulary<M>) -> impl Iterator<Item = &'it Word> { <Vocabulary<M>>::actions(it) }
fn _414<'it, M: 'static>(it: &'it Vocabulary<M>) -> impl Iterator<Item = &'it Word> { <Vocabulary<M>>::selector_inputs(it) }
fn _415<M: 'static>(it: Vocabulary<M>) -> impl Default { it }
fn _416<M>(it: Vocabulary<M>) -> impl Send + Sync + Clone + Debug { it }
fn _417(name: &str) -> Word { <Word>::new(name) }
fn _418(it: Word, meaning: &str) -> Word { <Word>::about(it, meaning) }
fn _419(it: Word, name: &str, range: RangeInclusive<f32>) -> Word { <Word>::number(it, name, range) }
fn _420(it: Word, name: &str) -> Word { <Word>::text(it, name) }
fn _421(it: Word, name: &str, choices: &[&str]) -> Word { <Word>::one_of(it, name, choices) }
fn _422<'it>(it: &'it Word) -> &'it str { <Word>::name(it) }
fn _423<'it>(it: &'it Word) -> &'it str { <Word>::meaning(it) }
fn _424(it: Word) -> impl Send + Sync + Clone + Debug + From<&'static str> + Display { it }
