// Written by `write_release`. Never edit it.
use hulldown::rapier3d::glamx::Vec3;
use hulldown::rapier3d::prelude::Aabb;
use hulldown::rapier3d::prelude::ColliderHandle;
use hulldown::rapier3d::prelude::ColliderSet;
use hulldown::rapier3d::prelude::Pose;
use hulldown::rapier3d::prelude::RigidBodySet;
use hulldown::rapier3d::prelude::Shape;
use hulldown::rapier3d::prelude::SharedShape;
use hulldown_core::AgentId;
use hulldown_core::Error;
use hulldown_core::RouteStatus;
use hulldown_nav::Area;
use hulldown_nav::Asker;
use hulldown_nav::Body;
use hulldown_nav::Costs;
use hulldown_nav::Door;
use hulldown_nav::DoorState;
use hulldown_nav::Dropped;
use hulldown_nav::Finding;
use hulldown_nav::Ground;
use hulldown_nav::Group;
use hulldown_nav::Lead;
use hulldown_nav::Level;
use hulldown_nav::Link;
use hulldown_nav::LinkKind;
use hulldown_nav::Measure;
use hulldown_nav::Mover;
use hulldown_nav::NavMesh;
use hulldown_nav::Obstruction;
use hulldown_nav::Passage;
use hulldown_nav::PathRules;
use hulldown_nav::Points;
use hulldown_nav::PositionQuery;
use hulldown_nav::Queries;
use hulldown_nav::RayStop;
use hulldown_nav::Reachable;
use hulldown_nav::Route;
use hulldown_nav::Search;
use hulldown_nav::Searches;
use hulldown_nav::Sweep;
use hulldown_nav::Swerve;
use hulldown_nav::Test;
use hulldown_nav::TileId;
use hulldown_nav::Volume;
use hulldown_nav::fixed_colliders;
use hulldown_sensors::Shapes;
use hulldown_utility::Curve;
use serde::Deserialize;
use serde::Serialize;
use std::clone::Clone;
use std::cmp::Eq;
use std::cmp::Ord;
use std::cmp::PartialEq;
use std::cmp::PartialOrd;
use std::collections::BTreeMap;
use std::collections::BTreeSet;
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
use std::ops::Fn;
use std::ops::FnMut;
use std::option::Option;
use std::result::Result;
use std::string::String;
use std::sync::Arc;
use std::time::Duration;
use std::vec::Vec;

fn _0(it: Area) { let _: Arc<str> = it.kind; }
fn _1(it: Area) { let _: Volume = it.volume; }
fn _2(kind: impl Into<Arc<str>>, volume: Volume) -> Area { <Area>::new(kind, volume) }
fn _3(it: Area) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _4<'de>(it: Area) -> impl Deserialize<'de> { it }
fn _5<'a>(position: Vec3, is_clear: &'a (dyn Fn(Vec3, Vec3) -> bool)) -> Asker<'a> { <Asker<'a>>::new(position, is_clear) }
fn _6<'a>(it: Asker<'a>, target: impl Into<Option<Vec3>>) -> Asker<'a> { <Asker<'a>>::target(it, target) }
fn _7<'a>(it: Asker<'a>, enemies: &'a [Vec3]) -> Asker<'a> { <Asker<'a>>::enemies(it, enemies) }
fn _8<'a>(it: Asker<'a>, friends: &'a [Vec3]) -> Asker<'a> { <Asker<'a>>::friends(it, friends) }
fn _9<'a>(it: Asker<'a>, can_fire: &'a (dyn Fn(Vec3, Vec3) -> bool)) -> Asker<'a> { <Asker<'a>>::can_fire(it, can_fire) }
fn _10<'a>(it: Asker<'a>) -> impl Clone + Copy { it }
fn _11<'l0>(it: Asker<'l0>) -> impl Debug { it }
fn _12(it: Body) { let _: f32 = it.radius; }
fn _13(it: Body) { let _: f32 = it.height; }
fn _14(it: Body) { let _: f32 = it.step; }
fn _15(it: Body) { let _: f32 = it.slope_degrees; }
fn _16() -> Body { <Body>::new() }
fn _17(it: Body, radius: f32) -> Body { <Body>::radius(it, radius) }
fn _18(it: Body, height: f32) -> Body { <Body>::height(it, height) }
fn _19(it: Body, step: f32) -> Body { <Body>::step(it, step) }
fn _20(it: Body, slope_degrees: f32) -> Body { <Body>::slope_degrees(it, slope_degrees) }
fn _21(it: &Body) -> Result<(), Error> { <Body>::check(it) }
fn _22(it: Body) -> impl Send + Sync + Clone + Debug + Serialize + PartialEq + Copy + Default { it }
fn _23<'de>(it: Body) -> impl Deserialize<'de> where Body: Default { it }
fn _24(it: Costs) { let _: BTreeMap<String, f32> = it.factors; }
fn _25(it: Costs) { let _: BTreeSet<String> = it.forbidden; }
const fn _26() -> Costs { <Costs>::new() }
fn _27(it: Costs, kind: impl Into<String>, factor: f32) -> Costs { <Costs>::cost(it, kind, factor) }
fn _28(it: Costs, kind: impl Into<String>) -> Costs { <Costs>::forbid(it, kind) }
fn _29(it: &Costs, kind: &str) -> Option<f32> { <Costs>::of(it, kind) }
fn _30(it: &Costs) -> Result<(), Error> { <Costs>::check(it) }
fn _31(it: Costs) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize { it }
fn _32<'de>(it: Costs) -> impl Deserialize<'de> where Costs: Default { it }
fn _33(it: Door) { let _: Volume = it.volume; }
fn _34(it: Door) { let _: DoorState = it.state; }
fn _35(volume: Volume, state: DoorState) -> Door { <Door>::new(volume, state) }
fn _36(it: Door) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _37<'de>(it: Door) -> impl Deserialize<'de> { it }
fn _38() -> DoorState { DoorState::Open }
fn _39() -> DoorState { DoorState::Shut }
fn _40() -> DoorState { DoorState::Locked }
fn _41(it: DoorState) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Serialize { it }
fn _42<'de>(it: DoorState) -> impl Deserialize<'de> { it }
fn _43() -> Dropped { Dropped::Unreachable }
fn _44(it: Dropped) { if let Dropped::Failed { test, reading, .. } = it { let _: usize = test; let _: f32 = reading; } }
fn _45(it: Dropped) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _46(it: Finding) { let _: Vec3 = it.position; }
fn _47(it: Finding) { let _: Result<f32, Dropped> = it.score; }
fn _48(it: Finding) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _49<'a>(it: Ground<'a>) { let _: Vec3 = it.point; }
fn _50<'a>(it: Ground<'a>) { let _: f32 = it.clearance; }
fn _51<'a>(it: Ground<'a>) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _52() -> Group { Group::Asker }
fn _53() -> Group { Group::Target }
fn _54() -> Group { Group::Enemies }
fn _55() -> Group { Group::Friends }
fn _56(it: Group) -> &'static str { <Group>::name(it) }
fn _57(it: Group) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq { it }
fn _58(it: Lead) { let _: Vec3 = it.place; }
fn _59(it: Lead) { let _: f32 = it.distance; }
fn _60(it: Lead) { let _: bool = it.is_unseen; }
fn _61(it: Lead) { let _: bool = it.is_own; }
fn _62(it: Lead) { let _: usize = it.others; }
fn _63(it: Lead) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Serialize + Display { it }
fn _64<'de>(it: Lead) -> impl Deserialize<'de> { it }
fn _65() -> Level { <Level>::new() }
fn _66(it: &mut Level, bodies: &RigidBodySet, colliders: &ColliderSet) -> bool { <Level>::read(it, bodies, colliders) }
fn _67(it: &mut Level, shapes: &Shapes) -> bool { <Level>::read_on(it, shapes) }
fn _68(it: &Level, bodies: &RigidBodySet, colliders: &ColliderSet) -> bool { <Level>::has_read(it, bodies, colliders) }
fn _69(it: &Level) -> impl Iterator<Item = Aabb> { <Level>::shape_bounds(it) }
fn _70(it: &mut Level, name: &str, area: Area) -> Result<(), Error> { <Level>::set_area(it, name, area) }
fn _71(it: &mut Level, name: &str, door: Door) -> Result<(), Error> { <Level>::set_door(it, name, door) }
fn _72(it: &mut Level, name: &str, state: DoorState) -> Result<(), Error> { <Level>::set_door_state(it, name, state) }
fn _73(it: &mut Level, name: &str, link: Link) -> Result<(), Error> { <Level>::set_link(it, name, link) }
fn _74(it: &mut Level, key: u64, volume: Volume) -> Result<(), Error> { <Level>::set_obstacle(it, key, volume) }
fn _75(it: &mut Level, name: &str) -> bool { <Level>::remove_area(it, name) }
fn _76(it: &mut Level, name: &str) -> bool { <Level>::remove_door(it, name) }
fn _77(it: &mut Level, name: &str) -> bool { <Level>::remove_link(it, name) }
fn _78(it: &mut Level, key: u64) -> bool { <Level>::remove_obstacle(it, key) }
fn _79<'it>(it: &'it Level) -> impl Iterator<Item = (&'it str, &'it Area)> { <Level>::areas(it) }
fn _80<'it>(it: &'it Level) -> impl Iterator<Item = (&'it str, &'it Door)> { <Level>::doors(it) }
fn _81<'it>(it: &'it Level, name: &str) -> Option<&'it Door> { <Level>::door(it, name) }
fn _82<'it>(it: &'it Level) -> impl Iterator<Item = (&'it str, &'it Link)> { <Level>::links(it) }
fn _83<'it>(it: &'it Level) -> impl Iterator<Item = (u64, &'it Volume)> { <Level>::obstacles(it) }
fn _84(it: Level) -> impl Send + Sync + Clone + Debug + Default + Serialize { it }
fn _85<'de>(it: Level) -> impl Deserialize<'de> { it }
fn _86(it: Link) { let _: LinkKind = it.kind; }
fn _87(it: Link) { let _: Vec3 = it.from; }
fn _88(it: Link) { let _: Vec3 = it.to; }
fn _89(it: Link) { let _: bool = it.both_ways; }
fn _90(it: Link) { let _: f32 = it.max_radius; }
fn _91(kind: LinkKind, from: Vec3, to: Vec3) -> Link { <Link>::new(kind, from, to) }
fn _92(it: Link, both_ways: bool) -> Link { <Link>::both_ways(it, both_ways) }
fn _93(it: Link, max_radius: f32) -> Link { <Link>::max_radius(it, max_radius) }
fn _94(it: Link) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _95<'de>(it: Link) -> impl Deserialize<'de> { it }
fn _96() -> LinkKind { LinkKind::Ladder }
fn _97() -> LinkKind { LinkKind::Drop }
fn _98() -> LinkKind { LinkKind::Jump }
fn _99(it: LinkKind) -> &'static str { <LinkKind>::name(it) }
fn _100(it: LinkKind) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize { it }
fn _101<'de>(it: LinkKind) -> impl Deserialize<'de> { it }
fn _102() -> Measure { Measure::Distance }
fn _103() -> Measure { Measure::Approach }
fn _104() -> Measure { Measure::PathDistance }
fn _105() -> Measure { Measure::Height }
fn _106() -> Measure { Measure::SeenBy }
fn _107() -> Measure { Measure::CanFire }
fn _108() -> Measure { Measure::Exposure }
fn _109(it: Measure) -> &'static str { <Measure>::name(it) }
fn _110(it: Measure) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq { it }
fn _111(it: Mover) { let _: Vec3 = it.position; }
fn _112(it: Mover) { let _: Vec3 = it.velocity; }
fn _113(it: Mover) { let _: f32 = it.radius; }
fn _114(it: Mover) { let _: Vec3 = it.facing; }
fn _115(position: Vec3, velocity: Vec3, radius: f32) -> Mover { <Mover>::new(position, velocity, radius) }
fn _116(it: Mover, facing: Vec3) -> Mover { <Mover>::facing(it, facing) }
fn _117(it: Mover) -> impl Send + Sync + Clone + Copy + Debug + PartialEq { it }
fn _118(it: &NavMesh, own: &Mover, path: &[Vec3], look: f32, rules: &PathRules<'_>) -> Option<Passage> { <NavMesh>::passage(it, own, path, look, rules) }
fn _119(it: &NavMesh) -> Vec<u8> { <NavMesh>::bake(it) }
fn _120(bytes: &[u8]) -> Result<NavMesh, Error> { <NavMesh>::from_baked(bytes) }
fn _121<'it>(it: &'it NavMesh) -> impl Iterator<Item = &'it SharedShape> { <NavMesh>::shapes(it) }
fn _122<'it>(it: &'it NavMesh, point: Vec3) -> impl Iterator<Item = Ground<'it>> { <NavMesh>::storeys(it, point) }
fn _123<'it>(it: &'it NavMesh, point: Vec3) -> Option<Ground<'it>> { <NavMesh>::ground(it, point) }
fn _124<'it>(it: &'it NavMesh, from: Vec3, to: Vec3) -> impl Iterator<Item = Ground<'it>> { <NavMesh>::walk(it, from, to) }
fn _125(it: &NavMesh, ground: &Ground<'_>, rules: &PathRules<'_>) -> Option<f32> { <NavMesh>::cost(it, ground, rules) }
fn _126(it: &NavMesh, from: Vec3, direction: Vec3, most: f32, room: f32, rules: &PathRules<'_>) -> f32 { <NavMesh>::open_ground(it, from, direction, most, room, rules) }
fn _127(body: Body, bounds: Aabb) -> Result<NavMesh, Error> { <NavMesh>::new(body, bounds) }
fn _128(it: &mut NavMesh, bounds: Aabb) -> Result<(), Error> { <NavMesh>::set_bounds(it, bounds) }
fn _129(it: &NavMesh) -> Body { <NavMesh>::body(it) }
fn _130(it: &NavMesh) -> Aabb { <NavMesh>::bounds(it) }
fn _131<'it>(it: &'it NavMesh) -> &'it Level { <NavMesh>::level(it) }
fn _132(it: &NavMesh) -> usize { <NavMesh>::tile_count(it) }
fn _133(it: &NavMesh) -> u64 { <NavMesh>::revision(it) }
fn _134(it: &NavMesh) -> impl Iterator<Item = Aabb> { <NavMesh>::overfull_tiles(it) }
fn _135(it: &NavMesh) -> bool { <NavMesh>::is_whole(it) }
fn _136(it: &NavMesh, point: Vec3) -> Option<Vec3> { <NavMesh>::nearest(it, point) }
fn _137(it: &mut NavMesh, level: &Level) -> bool { <NavMesh>::update(it, level) }
fn _138(it: &NavMesh, level: &Level) -> bool { <NavMesh>::is_mended(it, level) }
fn _139(it: &mut NavMesh, level: &Level, most: usize) -> usize { <NavMesh>::mend(it, level, most) }
fn _140(it: &mut NavMesh, tiles: impl IntoIterator<Item = TileId>, most: usize) -> usize { <NavMesh>::build(it, tiles, most) }
fn _141(it: &NavMesh) -> impl Iterator<Item = TileId> { <NavMesh>::missing(it) }
fn _142(it: &NavMesh, point: Vec3, distance: f32) -> Vec<TileId> { <NavMesh>::missing_around(it, point, distance) }
fn _143(it: &mut NavMesh, is_needed: impl Fn(Vec3) -> bool) { <NavMesh>::retain(it, is_needed) }
fn _144(it: &NavMesh, from: Vec3, to: Vec3, rules: &PathRules<'_>) -> Option<RayStop> { <NavMesh>::ray(it, from, to, rules) }
fn _145<'a>(it: &'a NavMesh, from: Vec3, rules: &PathRules<'a>) -> Option<Reachable<'a>> { <NavMesh>::reachable(it, from, rules) }
fn _146(it: &NavMesh, from: Vec3, to: Vec3, rules: &PathRules<'_>) -> Vec<TileId> { <NavMesh>::missing_between(it, from, to, rules) }
fn _147(it: &NavMesh, from: Vec3, to: Vec3, rules: &PathRules<'_>) -> Route { <NavMesh>::route(it, from, to, rules) }
fn _148(it: NavMesh) -> impl Send + Sync + Clone + Debug + Serialize { it }
fn _149<'de>(it: NavMesh) -> impl Deserialize<'de> { it }
fn _150() -> Obstruction { Obstruction::GoalOffMesh }
fn _151() -> Obstruction { Obstruction::NotConnected }
fn _152(field_0: Arc<str>) -> Obstruction { Obstruction::Door(field_0) }
fn _153(field_0: u64) -> Obstruction { Obstruction::Obstacle(field_0) }
fn _154(field_0: Arc<str>) -> Obstruction { Obstruction::Forbidden(field_0) }
fn _155(it: Obstruction) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize + Display { it }
fn _156<'de>(it: Obstruction) -> impl Deserialize<'de> { it }
fn _157(it: &Passage) -> Vec3 { <Passage>::entry(it) }
fn _158(it: &Passage) -> Vec3 { <Passage>::exit(it) }
fn _159(it: &Passage) -> bool { <Passage>::is_entered(it) }
fn _160(it: &Passage, own: &Mover, others: &[Mover]) -> Option<usize> { <Passage>::goes_first(it, own, others) }
fn _161(it: &Passage, mesh: &NavMesh, own: &Mover, others: &[Mover], rules: &PathRules<'_>) -> Option<Vec3> { <Passage>::lay_by(it, mesh, own, others, rules) }
fn _162(it: Passage) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _163<'a>() -> PathRules<'a> { <PathRules<'a>>::new() }
fn _164<'a>(it: PathRules<'a>, costs: &'a Costs) -> PathRules<'a> { <PathRules<'a>>::costs(it, costs) }
fn _165<'a>(it: PathRules<'a>, danger: &'a (dyn Fn(Vec3) -> f32)) -> PathRules<'a> { <PathRules<'a>>::danger(it, danger) }
fn _166<'a>(it: PathRules<'a>, knows: &'a (dyn Fn(u64) -> bool)) -> PathRules<'a> { <PathRules<'a>>::knows(it, knows) }
fn _167<'a>(it: PathRules<'a>, opens_doors: bool) -> PathRules<'a> { <PathRules<'a>>::opens_doors(it, opens_doors) }
fn _168<'a>(it: PathRules<'a>, links: bool) -> PathRules<'a> { <PathRules<'a>>::links(it, links) }
fn _169<'a>(it: PathRules<'a>, any_storey: bool) -> PathRules<'a> { <PathRules<'a>>::any_storey(it, any_storey) }
fn _170<'a>(it: PathRules<'a>, partial: bool) -> PathRules<'a> { <PathRules<'a>>::partial(it, partial) }
fn _171<'a>(it: PathRules<'a>) -> impl Clone + Copy { it }
fn _172<'l0>(it: PathRules<'l0>) -> impl Debug + Default { it }
fn _173(radius: f32, count: u32) -> Points { <Points>::disc(radius, count) }
fn _174(radii: impl IntoIterator<Item = f32>, count: u32) -> Points { <Points>::rings(radii, count) }
fn _175(it: Points) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _176(it: PositionQuery) { let _: Group = it.around; }
fn _177(it: PositionQuery) { let _: Points = it.points; }
fn _178(it: PositionQuery) { let _: Vec<Test> = it.tests; }
fn _179(points: Points) -> PositionQuery { <PositionQuery>::new(points) }
fn _180(it: PositionQuery, around: Group) -> PositionQuery { <PositionQuery>::around(it, around) }
fn _181(it: PositionQuery, test: Test) -> PositionQuery { <PositionQuery>::test(it, test) }
fn _182(it: &PositionQuery) -> Result<(), Error> { <PositionQuery>::check(it) }
fn _183(it: &PositionQuery, mesh: &NavMesh, rules: &PathRules<'_>, asker: &Asker<'_>) -> Vec<Finding> { <PositionQuery>::run(it, mesh, rules, asker) }
fn _184(it: &PositionQuery, finding: &Finding) -> String { <PositionQuery>::describe(it, finding) }
fn _185(it: PositionQuery) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _186(it: &mut Queries, name: &str, query: PositionQuery) -> Result<(), Error> { <Queries>::insert(it, name, query) }
fn _187<'it>(it: &'it Queries, name: &str) -> Option<&'it PositionQuery> { <Queries>::get(it, name) }
fn _188(it: Queries) -> impl Send + Sync + Clone + Debug + Default { it }
fn _189(it: RayStop) { let _: Vec3 = it.point; }
fn _190(it: RayStop) { let _: Obstruction = it.by; }
fn _191(it: RayStop) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _192<'l0>(it: &Reachable<'l0>) -> Vec3 { <Reachable<'l0>>::start(it) }
fn _193<'l0>(it: &Reachable<'l0>, point: Vec3) -> Vec3 { <Reachable<'l0>>::nearest(it, point) }
fn _194<'l0>(it: &Reachable<'l0>, point: Vec3) -> Option<Vec3> { <Reachable<'l0>>::near(it, point) }
fn _195<'l0>(it: &Reachable<'l0>, points: &[Vec3], most: f32) -> Vec<Option<f32>> { <Reachable<'l0>>::distances(it, points, most) }
fn _196<'l0>(it: Reachable<'l0>) -> impl Debug { it }
fn _197(it: Route) { let _: RouteStatus = it.status; }
fn _198(it: Route) { let _: Vec<Vec3> = it.points; }
fn _199(it: Route) { let _: Vec<(usize, Arc<str>)> = it.links; }
fn _200(it: Route) { let _: Vec3 = it.goal; }
fn _201(it: Route) { let _: Option<Obstruction> = it.obstruction; }
fn _202(it: &Route) -> f32 { <Route>::length(it) }
fn _203(it: &Route) -> Option<f32> { <Route>::gap(it) }
fn _204(it: Route) -> impl Send + Sync + Clone + Debug + PartialEq + Display { it }
fn _205(it: hulldown_nav::RouteStatus) -> RouteStatus { it }
fn _206(from: Vec3, to: Vec3) -> Search { <Search>::new(from, to) }
fn _207(it: &Search) -> Vec3 { <Search>::goal(it) }
fn _208(it: &mut Search, mesh: &NavMesh, rules: &PathRules<'_>, polygons: u32) -> Option<Route> { <Search>::advance(it, mesh, rules, polygons) }
fn _209(it: Search) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _210<'de>(it: Search) -> impl Deserialize<'de> { it }
fn _211<'it>(it: &'it Searches) -> impl Iterator<Item = (AgentId, &'it Sweep, impl Iterator<Item = AgentId>)> { <Searches>::iter(it) }
fn _212(it: &Searches) -> impl Iterator<Item = (AgentId, Lead)> { <Searches>::leads(it) }
fn _213(it: &Searches, mesh: &NavMesh) -> Vec<TileId> { <Searches>::missing_tiles(it, mesh) }
fn _214(it: Searches) -> impl Send + Sync + Clone + Debug + Default + PartialEq + Serialize { it }
fn _215<'de>(it: Searches) -> impl Deserialize<'de> { it }
fn _216(it: &mut Sweep, mesh: &NavMesh, rules: &PathRules<'_>, searchers: &[(Vec3, Option<Vec3>)]) -> Vec<Option<Lead>> { <Sweep>::share_out(it, mesh, rules, searchers) }
fn _217(mesh: &NavMesh, origin: Vec3, known_at: Duration) -> Sweep { <Sweep>::new(mesh, origin, known_at) }
fn _218(it: &mut Sweep, mesh: &NavMesh, speed: f32, now: Duration) { <Sweep>::spread(it, mesh, speed, now) }
fn _219(it: &mut Sweep, mesh: &NavMesh, position: Vec3, sees: impl FnMut(Vec3) -> bool) { <Sweep>::look(it, mesh, position, sees) }
fn _220(it: &Sweep, mesh: &NavMesh, point: Vec3) -> bool { <Sweep>::could_be_at(it, mesh, point) }
fn _221(it: &Sweep) -> impl Iterator<Item = (Vec3, f32)> { <Sweep>::places(it) }
fn _222(it: &Sweep) -> f32 { <Sweep>::spacing(it) }
fn _223<'a>(it: &'a Sweep, mesh: &'a NavMesh) -> impl Iterator<Item = TileId> + 'a { <Sweep>::missing_tiles(it, mesh) }
fn _224(it: Sweep) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _225<'de>(it: Sweep) -> impl Deserialize<'de> { it }
fn _226(it: Swerve) { let _: f32 = it.radians; }
fn _227(it: Swerve) { let _: Option<f32> = it.free; }
fn _228(it: Swerve, own: &Mover, others: &[Mover], wanted: Vec3, look: f32, open_ground: impl Fn(Vec3, f32) -> f32) -> Swerve { <Swerve>::next(it, own, others, wanted, look, open_ground) }
fn _229(it: &Swerve, wanted: Vec3) -> Vec3 { <Swerve>::turn(it, wanted) }
fn _230(it: Swerve) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Serialize { it }
fn _231<'de>(it: Swerve) -> impl Deserialize<'de> { it }
fn _232(it: Test) { let _: Measure = it.measure; }
fn _233(it: Test) { let _: Group = it.of; }
fn _234(it: Test) { let _: Option<f32> = it.height; }
fn _235(it: Test) { let _: f32 = it.width; }
fn _236(it: Test) { let _: f32 = it.min; }
fn _237(it: Test) { let _: f32 = it.max; }
fn _238(it: Test) { let _: Option<Curve> = it.curve; }
fn _239(it: Test) { let _: f32 = it.weight; }
fn _240(measure: Measure) -> Test { <Test>::new(measure) }
fn _241(it: Test, of: Group) -> Test { <Test>::of(it, of) }
fn _242(it: Test, height: impl Into<f32>) -> Test { <Test>::height(it, height) }
fn _243(it: Test, width: f32) -> Test { <Test>::width(it, width) }
fn _244(it: Test, min: f32) -> Test { <Test>::min(it, min) }
fn _245(it: Test, max: f32) -> Test { <Test>::max(it, max) }
fn _246(it: Test, curve: impl Into<Curve>) -> Test { <Test>::curve(it, curve) }
fn _247(it: Test, weight: f32) -> Test { <Test>::weight(it, weight) }
fn _248(it: &Test) -> Result<(), Error> { <Test>::check(it) }
fn _249(it: &Test, mesh: &NavMesh, asker: &Asker<'_>, point: Vec3) -> bool { <Test>::accepts(it, mesh, asker, point) }
fn _250(it: Test) -> impl Send + Sync + Clone + Debug + PartialEq + Display { it }
fn _251(it: TileId) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + PartialOrd + Ord + Hash { it }
fn _252(it: Volume) { let _: Vec<[f32; 2]> = it.outline; }
fn _253(it: Volume) { let _: f32 = it.bottom; }
fn _254(it: Volume) { let _: f32 = it.top; }
fn _255(outline: impl IntoIterator<Item = [f32; 2]>, bottom: f32, top: f32) -> Volume { <Volume>::prism(outline, bottom, top) }
fn _256(centre: Vec3, size: Vec3, yaw: f32) -> Volume { <Volume>::cuboid(centre, size, yaw) }
fn _257(centre: Vec3, radius: f32, height: f32) -> Volume { <Volume>::cylinder(centre, radius, height) }
fn _258(shape: &(dyn Shape), pose: Pose) -> Volume { <Volume>::around(shape, pose) }
fn _259(it: &Volume, point: Vec3) -> bool { <Volume>::contains(it, point) }
fn _260(it: &Volume) -> Aabb { <Volume>::bounds(it) }
fn _261(it: Volume) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize { it }
fn _262<'de>(it: Volume) -> impl Deserialize<'de> { it }
fn _263<'a>(bodies: &'a RigidBodySet, colliders: &'a ColliderSet) -> impl Iterator<Item = (ColliderHandle, Pose, &'a SharedShape)> { fixed_colliders(bodies, colliders) }
