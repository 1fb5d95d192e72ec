// Written by `write_release`. Never edit it.
use hulldown::rapier3d::glamx::Vec3;
use hulldown::rapier3d::prelude::Aabb;
use hulldown::rapier3d::prelude::Collider;
use hulldown::rapier3d::prelude::ColliderHandle;
use hulldown::rapier3d::prelude::ColliderSet;
use hulldown::rapier3d::prelude::Group;
use hulldown::rapier3d::prelude::Pose;
use hulldown::rapier3d::prelude::RigidBodyHandle;
use hulldown::rapier3d::prelude::RigidBodySet;
use hulldown::rapier3d::prelude::Shape;
use hulldown::rapier3d::prelude::SharedShape;
use hulldown_core::AgentId;
use hulldown_core::Clock;
use hulldown_core::Distances;
use hulldown_core::Error;
use hulldown_core::Event;
use hulldown_core::Filter;
use hulldown_core::Life;
use hulldown_core::Member;
use hulldown_core::Regard;
use hulldown_core::Roster;
use hulldown_core::Sense;
use hulldown_core::Subscription;
use hulldown_core::TargetLists;
use hulldown_sensors::Clarity;
use hulldown_sensors::ClarityContext;
use hulldown_sensors::ClarityScale;
use hulldown_sensors::ClarityTerms;
use hulldown_sensors::Clue;
use hulldown_sensors::ClueId;
use hulldown_sensors::ColliderState;
use hulldown_sensors::Figure;
use hulldown_sensors::Glimpse;
use hulldown_sensors::Heard;
use hulldown_sensors::Hearing;
use hulldown_sensors::Light;
use hulldown_sensors::LightId;
use hulldown_sensors::Noise;
use hulldown_sensors::Notice;
use hulldown_sensors::Noticed;
use hulldown_sensors::Obstacle;
use hulldown_sensors::ObstacleHit;
use hulldown_sensors::Obstacles;
use hulldown_sensors::Senses;
use hulldown_sensors::SensorManager;
use hulldown_sensors::ShapeAt;
use hulldown_sensors::Shapes;
use hulldown_sensors::Sight;
use hulldown_sensors::SightRay;
use hulldown_sensors::SightReport;
use hulldown_sensors::Sound;
use hulldown_sensors::SoundReport;
use hulldown_sensors::SoundVerdict;
use hulldown_sensors::Survey;
use hulldown_sensors::Verdict;
use hulldown_sensors::Wall;
use hulldown_sensors::Zone;
use serde::Deserialize;
use serde::Serialize;
use std::clone::Clone;
use std::cmp::Eq;
use std::cmp::Ord;
use std::cmp::PartialEq;
use std::cmp::PartialOrd;
use std::convert::From;
use std::convert::Into;
use std::default::Default;
use std::fmt::Debug;
use std::hash::Hash;
use std::iter::IntoIterator;
use std::iter::Iterator;
use std::marker::Copy;
use std::marker::Send;
use std::marker::Sync;
use std::ops::Fn;
use std::ops::FnMut;
use std::ops::FnOnce;
use std::option::Option;
use std::result::Result;
use std::sync::Arc;
use std::time::Duration;
use std::vec::Vec;

fn _0(it: Clarity) { let _: Vec<Zone> = it.zones; }
fn _1(it: Clarity) { let _: Vec<(f32, f32)> = it.falloff; }
fn _2(it: Clarity) { let _: Vec<(f32, f32)> = it.motion; }
fn _3(it: Clarity) { let _: f32 = it.dark; }
fn _4(it: Clarity) { let _: Vec<Arc<str>> = it.sees_through; }
fn _5(it: Clarity) { let _: f32 = it.min_clarity; }
fn _6(it: Clarity) { let _: Option<Arc<str>> = it.custom_scale; }
fn _7() -> Clarity { <Clarity>::new() }
fn _8(it: Clarity, zones: impl IntoIterator<Item = impl Into<Zone>>) -> Clarity { <Clarity>::zones(it, zones) }
fn _9(it: Clarity, falloff: impl IntoIterator<Item = impl Into<(f32, f32)>>) -> Clarity { <Clarity>::falloff(it, falloff) }
fn _10(it: Clarity, motion: impl IntoIterator<Item = impl Into<(f32, f32)>>) -> Clarity { <Clarity>::motion(it, motion) }
fn _11(it: Clarity, dark: f32) -> Clarity { <Clarity>::dark(it, dark) }
fn _12(it: Clarity, sees_through: impl IntoIterator<Item = impl Into<Arc<str>>>) -> Clarity { <Clarity>::sees_through(it, sees_through) }
fn _13(it: Clarity, min_clarity: f32) -> Clarity { <Clarity>::min_clarity(it, min_clarity) }
fn _14(it: Clarity, custom_scale: impl Into<Arc<str>>) -> Clarity { <Clarity>::custom_scale(it, custom_scale) }
fn _15(it: Clarity) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _16<'de>(it: Clarity) -> impl Deserialize<'de> where Clarity: Default { it }
fn _17<'a>(it: &ClarityContext<'a>) -> &'a Member { <ClarityContext<'a>>::agent(it) }
fn _18<'a>(it: &ClarityContext<'a>) -> &'a Member { <ClarityContext<'a>>::other(it) }
fn _19<'a>(it: &ClarityContext<'a>) -> f32 { <ClarityContext<'a>>::distance(it) }
fn _20<'a>(it: ClarityContext<'a>) -> impl Send + Sync + Debug { it }
impl ClarityScale for super::Least { fn scale(self: &Self, _: &ClarityContext<'_>) -> f32 { loop {} } }
impl ClarityScale for super::Most { fn scale(self: &Self, _: &ClarityContext<'_>) -> f32 { loop {} } }
fn _23(_: &dyn ClarityScale) {}
fn _24<F: Fn(&ClarityContext<'_>) -> f32 + Send + Sync + 'static>(it: F) -> impl ClarityScale { it }
fn _25(it: ClarityTerms) { let _: f32 = it.clarity; }
fn _26(it: ClarityTerms) { let _: f32 = it.needed; }
fn _27(it: ClarityTerms) { let _: f32 = it.exposure; }
fn _28(it: ClarityTerms) { let _: f32 = it.gain; }
fn _29(it: ClarityTerms) { let _: Vec<(ColliderHandle, f32)> = it.passing; }
fn _30(it: ClarityTerms) { let _: f32 = it.falloff; }
fn _31(it: ClarityTerms) { let _: f32 = it.motion; }
fn _32(it: ClarityTerms) { let _: f32 = it.lighting; }
fn _33(it: ClarityTerms) { let _: f32 = it.visibility; }
fn _34(it: ClarityTerms) { let _: f32 = it.scale; }
fn _35(it: ClarityTerms) { let _: f32 = it.light; }
fn _36(it: ClarityTerms) { let _: Vec<(LightId, f32)> = it.lamps; }
fn _37(it: ClarityTerms) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _38(it: Clue) { let _: Option<Arc<str>> = it.name; }
fn _39(it: Clue) { let _: Arc<str> = it.tag; }
fn _40(it: Clue) { let _: Vec3 = it.position; }
fn _41(it: Clue) { let _: Option<Duration> = it.lasts; }
fn _42() -> Clue { <Clue>::new() }
fn _43(it: Clue, name: impl Into<Arc<str>>) -> Clue { <Clue>::name(it, name) }
fn _44(it: Clue, tag: impl Into<Arc<str>>) -> Clue { <Clue>::tag(it, tag) }
fn _45(it: Clue, position: impl Into<Vec3>) -> Clue { <Clue>::position(it, position) }
fn _46(it: Clue, lasts: impl Into<Option<Duration>>) -> Clue { <Clue>::lasts(it, lasts) }
fn _47(it: &Clue) -> Result<(), Error> { <Clue>::check(it) }
fn _48(it: Clue) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _49<'de>(it: Clue) -> impl Deserialize<'de> where Clue: Default { it }
fn _50(it: ClueId) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize { it }
fn _51<'de>(it: ClueId) -> impl Deserialize<'de> { it }
fn _52(it: ColliderState) { let _: Pose = it.pose; }
fn _53(it: ColliderState) { let _: bool = it.is_on; }
fn _54(it: ColliderState) { let _: bool = it.is_solid; }
fn _55(it: ColliderState) { let _: bool = it.blocks_sight; }
fn _56(it: ColliderState) { let _: bool = it.is_ignored; }
fn _57(collider: &Collider, bodies: &RigidBodySet) -> ColliderState { <ColliderState>::read(collider, bodies) }
fn _58(it: ColliderState) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _59(field_0: AgentId) -> Figure { Figure::Agent(field_0) }
fn _60(radius: f32, height: f32) -> Figure { Figure::Upright { radius, height } }
fn _61(it: Figure) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _62<'l0>(it: &Glimpse<'l0>, speed: f32) -> Option<f32> { <Glimpse<'l0>>::clarity(it, speed) }
fn _63<'a>(it: Glimpse<'a>) -> impl Send + Sync + Debug { it }
fn _64(it: Heard) { let _: AgentId = it.agent; }
fn _65(it: Heard) { let _: AgentId = it.maker; }
fn _66(it: Heard) { let _: Vec3 = it.position; }
fn _67(it: Heard) { let _: f32 = it.strength; }
fn _68(it: Heard) { let _: Vec3 = it.from; }
fn _69(it: Heard) { let _: usize = it.sound; }
fn _70(it: Heard) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _71(it: Hearing) { let _: f32 = it.range; }
fn _72(it: Hearing) { let _: f32 = it.muffle; }
fn _73(it: Hearing) { let _: bool = it.spread; }
fn _74() -> Hearing { <Hearing>::new() }
fn _75(it: Hearing, range: f32) -> Hearing { <Hearing>::range(it, range) }
fn _76(it: Hearing, muffle: f32) -> Hearing { <Hearing>::muffle(it, muffle) }
fn _77(it: Hearing, spread: bool) -> Hearing { <Hearing>::spread(it, spread) }
fn _78(it: &Hearing, loudness: f32) -> f32 { <Hearing>::reach(it, loudness) }
fn _79(it: Hearing) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Copy + Default { it }
fn _80<'de>(it: Hearing) -> impl Deserialize<'de> where Hearing: Default { it }
fn _81(it: Light) { let _: Option<Arc<str>> = it.name; }
fn _82(it: Light) { let _: Vec3 = it.position; }
fn _83(it: Light) { let _: f32 = it.intensity; }
fn _84(it: Light) { let _: f32 = it.range; }
fn _85(it: Light) { let _: Vec3 = it.facing; }
fn _86(it: Light) { let _: f32 = it.fov_degrees; }
fn _87(it: Light) { let _: Option<AgentId> = it.carried_by; }
fn _88(it: Light) { let _: Option<Vec3> = it.direction; }
fn _89() -> Light { <Light>::new() }
fn _90(it: Light, name: impl Into<Arc<str>>) -> Light { <Light>::name(it, name) }
fn _91(it: Light, position: impl Into<Vec3>) -> Light { <Light>::position(it, position) }
fn _92(it: Light, intensity: f32) -> Light { <Light>::intensity(it, intensity) }
fn _93(it: Light, range: f32) -> Light { <Light>::range(it, range) }
fn _94(it: Light, facing: impl Into<Vec3>) -> Light { <Light>::facing(it, facing) }
fn _95(it: Light, fov_degrees: f32) -> Light { <Light>::fov_degrees(it, fov_degrees) }
fn _96(it: Light, carried_by: impl Into<Option<AgentId>>) -> Light { <Light>::carried_by(it, carried_by) }
fn _97(it: Light, direction: impl Into<Vec3>) -> Light { <Light>::direction(it, direction) }
fn _98(it: &Light) -> Result<(), Error> { <Light>::check(it) }
fn _99(it: &Light, carrier: Option<&Pose>) -> (Vec3, Vec3) { <Light>::placed(it, carrier) }
fn _100(it: Light) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _101<'de>(it: Light) -> impl Deserialize<'de> where Light: Default { it }
fn _102(it: LightId) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash + Serialize { it }
fn _103<'de>(it: LightId) -> impl Deserialize<'de> { it }
fn _104(it: Noise) { let _: AgentId = it.maker; }
fn _105(it: Noise) { let _: f32 = it.loudness; }
fn _106(it: Noise) { let _: Option<Vec3> = it.position; }
fn _107(maker: AgentId) -> Noise { <Noise>::new(maker) }
fn _108(it: Noise, loudness: f32) -> Noise { <Noise>::loudness(it, loudness) }
fn _109(it: Noise, position: impl Into<Vec3>) -> Noise { <Noise>::position(it, position) }
fn _110(it: Noise) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize { it }
fn _111(it: Sound) -> impl From<Noise> { it }
fn _112<'de>(it: Noise) -> impl Deserialize<'de> { it }
fn _113(it: Notice) { let _: Option<Filter> = it.filter; }
fn _114(it: Notice) { let _: Vec<Arc<str>> = it.tags; }
fn _115() -> Notice { <Notice>::new() }
fn _116(it: Notice, filter: impl Into<Option<Filter>>) -> Notice { <Notice>::filter(it, filter) }
fn _117(it: Notice, tags: impl IntoIterator<Item = impl Into<Arc<str>>>) -> Notice { <Notice>::tags(it, tags) }
fn _118(it: &Notice, tag: &str) -> bool { <Notice>::has_tag(it, tag) }
fn _119(it: &Notice, life: Life, regard: Regard) -> bool { <Notice>::looks_out_for(it, life, regard) }
fn _120(it: Notice) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _121<'de>(it: Notice) -> impl Deserialize<'de> where Notice: Default { it }
fn _122(it: Noticed) { let _: AgentId = it.agent; }
fn _123(it: Noticed) { let _: Sense = it.sense; }
fn _124(it: Noticed) { let _: Option<AgentId> = it.target; }
fn _125(it: Noticed) { let _: Option<ClueId> = it.clue; }
fn _126(it: Noticed) { let _: Option<Arc<str>> = it.tag; }
fn _127(it: Noticed) { let _: Vec3 = it.position; }
fn _128(it: Noticed) { let _: Option<f32> = it.strength; }
fn _129(it: Noticed) { let _: Option<Vec3> = it.from; }
fn _130(it: Noticed) { let _: Option<usize> = it.sound; }
fn _131(it: Noticed) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _132(it: Obstacle) { let _: Option<Arc<str>> = it.name; }
fn _133(it: Obstacle) { let _: Option<bool> = it.blocks_sight; }
fn _134(it: Obstacle) { let _: Option<f32> = it.density; }
fn _135(it: Obstacle) { let _: Vec<Arc<str>> = it.tags; }
fn _136(it: Obstacle) { let _: Option<f32> = it.muffle; }
fn _137() -> Obstacle { <Obstacle>::new() }
fn _138(it: Obstacle, name: impl Into<Arc<str>>) -> Obstacle { <Obstacle>::name(it, name) }
fn _139(it: Obstacle, blocks_sight: impl Into<Option<bool>>) -> Obstacle { <Obstacle>::blocks_sight(it, blocks_sight) }
fn _140(it: Obstacle, density: impl Into<Option<f32>>) -> Obstacle { <Obstacle>::density(it, density) }
fn _141(it: Obstacle, tags: impl IntoIterator<Item = impl Into<Arc<str>>>) -> Obstacle { <Obstacle>::tags(it, tags) }
fn _142(it: Obstacle, muffle: impl Into<Option<f32>>) -> Obstacle { <Obstacle>::muffle(it, muffle) }
fn _143(it: &Obstacle, shape: &(dyn Shape)) -> Result<(), Error> { <Obstacle>::check(it, shape) }
fn _144(it: Obstacle) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _145<'de>(it: Obstacle) -> impl Deserialize<'de> where Obstacle: Default { it }
fn _146(it: ObstacleHit) { let _: ColliderHandle = it.collider; }
fn _147(it: ObstacleHit) { let _: Vec3 = it.point; }
fn _148(it: ObstacleHit) { let _: f32 = it.distance; }
fn _149(it: ObstacleHit) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _150<'l0>(it: &Obstacles<'l0>, from: Vec3, to: Vec3) -> bool { <Obstacles<'l0>>::line_of_sight(it, from, to) }
fn _151<'l0>(it: &Obstacles<'l0>, from: Vec3, to: Vec3) -> Option<ObstacleHit> { <Obstacles<'l0>>::cast_ray(it, from, to) }
fn _152<'a>(it: Obstacles<'a>) -> impl Send + Sync + Clone + Copy { it }
fn _153<'l0>(it: Obstacles<'l0>) -> impl Debug { it }
fn _154(it: Senses) { let _: Vec<RigidBodyHandle> = it.parts; }
fn _155(it: Senses) { let _: Option<Sight> = it.sight; }
fn _156(it: Senses) { let _: Option<Hearing> = it.hearing; }
fn _157(it: Senses) { let _: Option<Vec<Vec3>> = it.sight_points; }
fn _158(it: Senses) { let _: bool = it.blocks_sight; }
fn _159(it: Senses) { let _: Clarity = it.clarity; }
fn _160(it: Senses) { let _: Option<Notice> = it.notice; }
fn _161() -> Senses { <Senses>::new() }
fn _162(it: Senses, parts: impl IntoIterator<Item = impl Into<RigidBodyHandle>>) -> Senses { <Senses>::parts(it, parts) }
fn _163(it: Senses, sight: impl Into<Option<Sight>>) -> Senses { <Senses>::sight(it, sight) }
fn _164(it: Senses, hearing: impl Into<Option<Hearing>>) -> Senses { <Senses>::hearing(it, hearing) }
fn _165(it: Senses, sight_points: impl Into<Vec<Vec3>>) -> Senses { <Senses>::sight_points(it, sight_points) }
fn _166(it: Senses, blocks_sight: bool) -> Senses { <Senses>::blocks_sight(it, blocks_sight) }
fn _167(it: Senses, clarity: Clarity) -> Senses { <Senses>::clarity(it, clarity) }
fn _168(it: Senses, notice: impl Into<Option<Notice>>) -> Senses { <Senses>::notice(it, notice) }
fn _169(it: &Senses) -> Result<(), Error> { <Senses>::check(it) }
fn _170(it: Senses) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Default { it }
fn _171<'de>(it: Senses) -> impl Deserialize<'de> where Senses: Default { it }
fn _172(it: &SensorManager, roster: &Roster, agent: AgentId, other: AgentId) -> Option<SightReport> { <SensorManager>::explain(it, roster, agent, other) }
fn _173(it: &SensorManager, roster: &Roster, agent: AgentId, other: AgentId, was_sensed: bool) -> Option<SightReport> { <SensorManager>::explain_given(it, roster, agent, other, was_sensed) }
fn _174(it: &SensorManager, roster: &Roster, agent: AgentId, position: Vec3) -> Option<SightReport> { <SensorManager>::explain_point(it, roster, agent, position) }
fn _175(it: &SensorManager, agent: AgentId, direction: Vec3) -> Option<f32> { <SensorManager>::sight_distance(it, agent, direction) }
fn _176(it: &SensorManager, agent: AgentId, direction: Vec3, range: f32) -> Option<f32> { <SensorManager>::sight_distance_within(it, agent, direction, range) }
fn _177(it: &SensorManager, roster: &Roster, agent: AgentId, sound: &Sound) -> Option<SoundReport> { <SensorManager>::explain_sound(it, roster, agent, sound) }
fn _178(it: &SensorManager, roster: &Roster, agent: AgentId, sound: &Sound) -> bool { <SensorManager>::would_hear(it, roster, agent, sound) }
fn _179<'it>(it: &'it SensorManager, roster: &Roster, agent: AgentId, maker: AgentId) -> impl FnMut(Vec3, f32) -> bool + 'it { <SensorManager>::survey_noises(it, roster, agent, maker) }
fn _180() -> SensorManager { <SensorManager>::new() }
fn _181(it: &SensorManager, agent: Option<AgentId>, body: RigidBodyHandle, senses: &Senses) -> Result<(), Error> { <SensorManager>::check(it, agent, body, senses) }
fn _182(it: &SensorManager, senses: &Senses) -> Result<(), Error> { <SensorManager>::check_scale(it, senses) }
fn _183(it: &mut SensorManager, agent: AgentId, body: RigidBodyHandle, senses: Senses) -> Result<(), Error> { <SensorManager>::insert(it, agent, body, senses) }
fn _184(it: &mut SensorManager, agent: AgentId, events: &mut Vec<Event>) { <SensorManager>::remove(it, agent, events) }
fn _185(it: &mut SensorManager, agent: AgentId, events: &mut Vec<Event>) { <SensorManager>::blind(it, agent, events) }
fn _186<'it>(it: &'it SensorManager, agent: AgentId) -> Option<&'it Senses> { <SensorManager>::senses(it, agent) }
fn _187(it: &SensorManager, agent: AgentId) -> Option<RigidBodyHandle> { <SensorManager>::body(it, agent) }
fn _188(it: &mut SensorManager, agent: AgentId, target: Option<AgentId>) { <SensorManager>::track(it, agent, target) }
fn _189(it: &mut SensorManager, collider: ColliderHandle, obstacle: Obstacle) { <SensorManager>::set_obstacle(it, collider, obstacle) }
fn _190<'it>(it: &'it SensorManager, collider: ColliderHandle) -> Option<&'it Obstacle> { <SensorManager>::obstacle(it, collider) }
fn _191(it: &SensorManager, handle: ColliderHandle, bodies: &RigidBodySet, colliders: &ColliderSet) -> Option<ColliderState> { <SensorManager>::collider(it, handle, bodies, colliders) }
fn _192(it: &mut SensorManager, groups: Group) { <SensorManager>::set_ignored_groups(it, groups) }
fn _193(it: &SensorManager) -> Group { <SensorManager>::ignored_groups(it) }
fn _194(it: &mut SensorManager, rays: Option<u32>) { <SensorManager>::set_ray_budget(it, rays) }
fn _195(it: &SensorManager) -> Option<u32> { <SensorManager>::ray_budget(it) }
fn _196(it: &mut SensorManager, threads: usize) { <SensorManager>::set_threads(it, threads) }
fn _197(it: &SensorManager) -> usize { <SensorManager>::threads(it) }
fn _198(it: &mut SensorManager, capacity: usize) -> Subscription { <SensorManager>::subscribe(it, capacity) }
fn _199(it: &mut SensorManager, replaced: &mut SensorManager) { <SensorManager>::take_over_from(it, replaced) }
fn _200(it: &mut SensorManager, noise: Noise) -> Result<(), Error> { <SensorManager>::noise(it, noise) }
fn _201(it: &mut SensorManager, sound: Sound) -> Result<(), Error> { <SensorManager>::sound(it, sound) }
fn _202(it: &mut SensorManager, roster: &mut Roster, bodies: &RigidBodySet, colliders: &ColliderSet) { <SensorManager>::read_world(it, roster, bodies, colliders) }
fn _203(it: &mut SensorManager, roster: &Roster, clock: &Clock, events: &mut Vec<Event>) { <SensorManager>::sense(it, roster, clock, events) }
fn _204<'it>(it: &'it SensorManager) -> &'it TargetLists { <SensorManager>::lists(it) }
fn _205<'it>(it: &'it SensorManager) -> &'it [Sound] { <SensorManager>::sounds(it) }
fn _206<'it>(it: &'it SensorManager) -> &'it [Noise] { <SensorManager>::noises(it) }
fn _207<'it>(it: &'it SensorManager) -> &'it [Heard] { <SensorManager>::heard(it) }
fn _208(it: &SensorManager) -> u64 { <SensorManager>::rays_cast(it) }
fn _209<'it>(it: &'it SensorManager) -> &'it [AgentId] { <SensorManager>::vanished(it) }
fn _210(it: &SensorManager, collider: ColliderHandle) -> Option<AgentId> { <SensorManager>::agent_of(it, collider) }
fn _211(it: &SensorManager, agent: AgentId) -> Option<Aabb> { <SensorManager>::bounds(it, agent) }
fn _212(it: &SensorManager, agent: AgentId) -> Option<Pose> { <SensorManager>::eye(it, agent) }
fn _213<'it>(it: &'it SensorManager) -> Obstacles<'it> { <SensorManager>::obstacles(it) }
fn _214(it: &SensorManager, region: &Aabb) -> Vec<AgentId> { <SensorManager>::agents_in(it, region) }
fn _215(it: &SensorManager, agent: AgentId, point: Vec3) -> Option<f32> { <SensorManager>::distance_to(it, agent, point) }
fn _216(it: &SensorManager, roster: &Roster, agent: AgentId, reach: f32, filter: Filter) -> Result<Vec<(AgentId, f32)>, Error> { <SensorManager>::in_reach(it, roster, agent, reach, filter) }
fn _217(it: &mut SensorManager, ambient: f32) -> Result<(), Error> { <SensorManager>::set_ambient(it, ambient) }
fn _218(it: &SensorManager) -> f32 { <SensorManager>::ambient(it) }
fn _219(it: &mut SensorManager, light: Light) -> Result<LightId, Error> { <SensorManager>::add_light(it, light) }
fn _220(it: &mut SensorManager, id: LightId, edit: impl FnOnce(Light) -> Light) -> Result<(), Error> { <SensorManager>::edit_light(it, id, edit) }
fn _221(it: &mut SensorManager, id: LightId) -> Option<Light> { <SensorManager>::remove_light(it, id) }
fn _222<'it>(it: &'it SensorManager, id: LightId) -> Option<&'it Light> { <SensorManager>::light(it, id) }
fn _223<'it>(it: &'it SensorManager) -> impl Iterator<Item = (LightId, &'it Light)> { <SensorManager>::lights(it) }
fn _224(it: &mut SensorManager, agent: AgentId, light: Option<f32>) -> Result<(), Error> { <SensorManager>::set_light_on(it, agent, light) }
fn _225(it: &SensorManager, agent: AgentId) -> Option<f32> { <SensorManager>::light_set_on(it, agent) }
fn _226(it: &SensorManager, agent: AgentId) -> Option<f32> { <SensorManager>::light_on(it, agent) }
fn _227(it: &SensorManager, id: LightId, point: Vec3) -> f32 { <SensorManager>::light_from(it, id, point) }
fn _228(it: &mut SensorManager, clue: Clue) -> Result<ClueId, Error> { <SensorManager>::add_clue(it, clue) }
fn _229(it: &mut SensorManager, id: ClueId) -> Option<Clue> { <SensorManager>::remove_clue(it, id) }
fn _230<'it>(it: &'it SensorManager, id: ClueId) -> Option<&'it Clue> { <SensorManager>::clue(it, id) }
fn _231<'it>(it: &'it SensorManager) -> impl Iterator<Item = (ClueId, &'it Clue)> { <SensorManager>::clues(it) }
fn _232(it: &SensorManager, id: ClueId) -> impl Iterator<Item = AgentId> { <SensorManager>::noticers_of_clue(it, id) }
fn _233(it: &SensorManager, agent: AgentId) -> impl Iterator<Item = AgentId> { <SensorManager>::noticers_of(it, agent) }
fn _234<'it>(it: &'it SensorManager) -> &'it [Noticed] { <SensorManager>::noticed(it) }
fn _235(it: &mut SensorManager, name: &str, scale: impl ClarityScale) { <SensorManager>::add_scale(it, name, scale) }
fn _236(it: &mut SensorManager, name: Option<&str>) -> Result<(), Error> { <SensorManager>::set_default_scale(it, name) }
fn _237<'it>(it: &'it SensorManager, agent: AgentId) -> Option<&'it Arc<str>> { <SensorManager>::scale_name(it, agent) }
fn _238(it: &SensorManager, roster: &Roster, agent: AgentId, other: AgentId) -> Option<f32> { <SensorManager>::scale(it, roster, agent, other) }
fn _239(it: &mut SensorManager, other: &SensorManager) -> Result<(), Error> { <SensorManager>::attach_from(it, other) }
fn _240<'a>(it: &'a SensorManager, roster: &'a Roster, agent: AgentId, exposure: f32) -> impl FnMut(Vec3) -> bool + 'a { <SensorManager>::survey(it, roster, agent, exposure) }
fn _241(it: SensorManager) -> impl Send + Sync + Clone + Default + Distances + Debug + Serialize { it }
fn _242<'de>(it: SensorManager) -> impl Deserialize<'de> { it }
fn _243(it: ShapeAt) { let _: SharedShape = it.shape; }
fn _244(it: ShapeAt) { let _: Pose = it.pose; }
fn _245(it: ShapeAt) { let _: Option<u64> = it.body; }
fn _246(it: ShapeAt) { let _: bool = it.is_sensor; }
fn _247(shape: SharedShape) -> ShapeAt { <ShapeAt>::new(shape) }
fn _248(it: ShapeAt, pose: Pose) -> ShapeAt { <ShapeAt>::pose(it, pose) }
fn _249(it: ShapeAt, body: impl Into<Option<u64>>) -> ShapeAt { <ShapeAt>::on_body(it, body) }
fn _250(it: ShapeAt, is_sensor: bool) -> ShapeAt { <ShapeAt>::sensor(it, is_sensor) }
fn _251(it: ShapeAt) -> impl Send + Sync + Clone + Debug { it }
fn _252() -> Shapes { <Shapes>::new() }
fn _253(it: &mut Shapes, key: u64, pose: Pose, velocity: Vec3) -> Result<(), Error> { <Shapes>::set_body(it, key, pose, velocity) }
fn _254(it: &mut Shapes, key: u64) -> bool { <Shapes>::remove_body(it, key) }
fn _255(it: &mut Shapes, key: u64, shape: ShapeAt) -> Result<(), Error> { <Shapes>::set_shape(it, key, shape) }
fn _256(it: &mut Shapes, key: u64, pose: Pose) -> Result<(), Error> { <Shapes>::move_shape(it, key, pose) }
fn _257(it: &mut Shapes, key: u64) -> bool { <Shapes>::remove_shape(it, key) }
fn _258(it: &Shapes, key: u64) -> Option<RigidBodyHandle> { <Shapes>::body(it, key) }
fn _259(it: &Shapes, key: u64) -> Option<ColliderHandle> { <Shapes>::collider(it, key) }
fn _260(it: &Shapes, collider: ColliderHandle) -> Option<u64> { <Shapes>::key_of(it, collider) }
fn _261<'it>(it: &'it Shapes) -> (&'it RigidBodySet, &'it ColliderSet) { <Shapes>::sets(it) }
fn _262(it: Shapes) -> impl Send + Sync + Clone + Default + Serialize + Debug { it }
fn _263<'de>(it: Shapes) -> impl Deserialize<'de> { it }
fn _264(it: Sight) { let _: f32 = it.range; }
fn _265(it: Sight) { let _: Option<f32> = it.lose_range; }
fn _266(it: Sight) { let _: f32 = it.fov_degrees; }
fn _267(it: Sight) { let _: Option<f32> = it.vertical_fov_degrees; }
fn _268(it: Sight) { let _: f32 = it.near; }
fn _269(it: Sight) { let _: bool = it.line_of_sight; }
fn _270(it: Sight) { let _: Vec3 = it.eye; }
fn _271(it: Sight) { let _: Option<RigidBodyHandle> = it.mounted_on; }
fn _272(it: Sight) { let _: Duration = it.interval; }
fn _273() -> Sight { <Sight>::new() }
fn _274(it: Sight, range: f32) -> Sight { <Sight>::range(it, range) }
fn _275(it: Sight, lose_range: impl Into<Option<f32>>) -> Sight { <Sight>::lose_range(it, lose_range) }
fn _276(it: Sight, fov_degrees: f32) -> Sight { <Sight>::fov_degrees(it, fov_degrees) }
fn _277(it: Sight, vertical_fov_degrees: impl Into<Option<f32>>) -> Sight { <Sight>::vertical_fov_degrees(it, vertical_fov_degrees) }
fn _278(it: Sight, near: f32) -> Sight { <Sight>::near(it, near) }
fn _279(it: Sight, line_of_sight: bool) -> Sight { <Sight>::line_of_sight(it, line_of_sight) }
fn _280(it: Sight, eye: impl Into<Vec3>) -> Sight { <Sight>::eye(it, eye) }
fn _281(it: Sight, mounted_on: impl Into<Option<RigidBodyHandle>>) -> Sight { <Sight>::mounted_on(it, mounted_on) }
fn _282(it: Sight, interval: Duration) -> Sight { <Sight>::interval(it, interval) }
fn _283(it: Sight) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Copy + Default { it }
fn _284<'de>(it: Sight) -> impl Deserialize<'de> where Sight: Default { it }
fn _285(it: SightRay) { let _: Vec3 = it.point; }
fn _286(it: SightRay) { let _: bool = it.in_cone; }
fn _287(it: SightRay) { let _: Option<ObstacleHit> = it.hit; }
fn _288(it: SightRay) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _289(it: SightReport) { let _: Verdict = it.verdict; }
fn _290(it: SightReport) { let _: Vec3 = it.eye; }
fn _291(it: SightReport) { let _: f32 = it.distance; }
fn _292(it: SightReport) { let _: f32 = it.beyond_range; }
fn _293(it: SightReport) { let _: f32 = it.angle_degrees; }
fn _294(it: SightReport) { let _: f32 = it.outside_cone_degrees; }
fn _295(it: SightReport) { let _: f32 = it.exposure; }
fn _296(it: SightReport) { let _: Vec<SightRay> = it.rays; }
fn _297(it: SightReport) { let _: Option<ColliderHandle> = it.blocker; }
fn _298(it: SightReport) { let _: Option<AgentId> = it.blocking_agent; }
fn _299(it: SightReport) { let _: Option<Arc<str>> = it.blocker_name; }
fn _300(it: SightReport) { let _: Option<ClarityTerms> = it.terms; }
fn _301(it: SightReport) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _302(it: Sound) { let _: Option<AgentId> = it.maker; }
fn _303(it: Sound) { let _: f32 = it.loudness; }
fn _304(it: Sound) { let _: Option<Vec3> = it.position; }
fn _305(it: Sound) { let _: Option<Arc<str>> = it.tag; }
fn _306(position: impl Into<Vec3>) -> Sound { <Sound>::at(position) }
fn _307(maker: AgentId) -> Sound { <Sound>::by(maker) }
fn _308(it: Sound, loudness: f32) -> Sound { <Sound>::loudness(it, loudness) }
fn _309(it: Sound, position: impl Into<Vec3>) -> Sound { <Sound>::position(it, position) }
fn _310(it: Sound, tag: impl Into<Arc<str>>) -> Sound { <Sound>::tag(it, tag) }
fn _311(it: Sound) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize + From<Noise> { it }
fn _312<'de>(it: Sound) -> impl Deserialize<'de> { it }
fn _313(it: SoundReport) { let _: SoundVerdict = it.verdict; }
fn _314(it: SoundReport) { let _: Vec3 = it.ear; }
fn _315(it: SoundReport) { let _: f32 = it.distance; }
fn _316(it: SoundReport) { let _: f32 = it.reach; }
fn _317(it: SoundReport) { let _: Vec<Wall> = it.walls; }
fn _318(it: SoundReport) { let _: f32 = it.through; }
fn _319(it: SoundReport) { let _: Option<f32> = it.round; }
fn _320(it: SoundReport) { let _: Vec<Vec3> = it.corners; }
fn _321(it: SoundReport) { let _: Option<f32> = it.strength; }
fn _322(it: SoundReport) { let _: bool = it.gave_up; }
fn _323(it: &SoundReport) -> f32 { <SoundReport>::effective_distance(it) }
fn _324(it: SoundReport) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _325() -> SoundVerdict { SoundVerdict::Heard }
fn _326() -> SoundVerdict { SoundVerdict::Noticed }
fn _327() -> SoundVerdict { SoundVerdict::Ignored }
fn _328() -> SoundVerdict { SoundVerdict::TooFaint }
fn _329(it: SoundVerdict) -> &'static str { <SoundVerdict>::name(it) }
fn _330(it: SoundVerdict) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize { it }
fn _331<'de>(it: SoundVerdict) -> impl Deserialize<'de> { it }
fn _332() -> Survey { <Survey>::new() }
fn _333(it: &mut Survey, arg_1: (&SensorManager, &Roster), agent: AgentId, arg_3: (Figure, &[Vec3]), found: &mut (dyn FnMut(usize, &Glimpse<'_>))) { <Survey>::look(it, arg_1, agent, arg_3, found) }
fn _334(it: Survey) -> impl Send + Sync + Debug + Default { it }
fn _335() -> Verdict { Verdict::Filtered }
fn _336() -> Verdict { Verdict::Blind }
fn _337() -> Verdict { Verdict::Shapeless }
fn _338() -> Verdict { Verdict::OutOfRange }
fn _339() -> Verdict { Verdict::OutsideCone }
fn _340() -> Verdict { Verdict::Blocked }
fn _341() -> Verdict { Verdict::Sensed }
fn _342() -> Verdict { Verdict::TooFaint }
fn _343(it: Verdict) -> &'static str { <Verdict>::name(it) }
fn _344(it: Verdict) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize { it }
fn _345<'de>(it: Verdict) -> impl Deserialize<'de> { it }
fn _346(it: Wall) { let _: ColliderHandle = it.collider; }
fn _347(it: Wall) { let _: u32 = it.count; }
fn _348(it: Wall) { let _: f32 = it.muffle; }
fn _349(it: Wall) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _350(it: Zone) { let _: f32 = it.fov_degrees; }
fn _351(it: Zone) { let _: Option<f32> = it.vertical_fov_degrees; }
fn _352(it: Zone) { let _: Option<f32> = it.range; }
fn _353(it: Zone) { let _: f32 = it.gain; }
fn _354() -> Zone { <Zone>::new() }
fn _355(it: Zone, fov_degrees: f32) -> Zone { <Zone>::fov_degrees(it, fov_degrees) }
fn _356(it: Zone, vertical_fov_degrees: impl Into<Option<f32>>) -> Zone { <Zone>::vertical_fov_degrees(it, vertical_fov_degrees) }
fn _357(it: Zone, range: impl Into<Option<f32>>) -> Zone { <Zone>::range(it, range) }
fn _358(it: Zone, gain: f32) -> Zone { <Zone>::gain(it, gain) }
fn _359(it: &Zone, sight: &Sight) -> Sight { <Zone>::as_sight(it, sight) }
fn _360(it: Zone) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Copy + Default { it }
fn _361<'de>(it: Zone) -> impl Deserialize<'de> where Zone: Default { it }
