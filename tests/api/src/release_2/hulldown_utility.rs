// Written by `write_release`. Never edit it.
use hulldown_utility::Actions;
use hulldown_utility::Blackboard;
use hulldown_utility::Breakdown;
use hulldown_utility::Candidate;
use hulldown_utility::Choice;
use hulldown_utility::Curve;
use hulldown_utility::Decision;
use hulldown_utility::Inputs;
use hulldown_utility::Node;
use hulldown_utility::NodeState;
use hulldown_utility::Notes;
use hulldown_utility::Picker;
use hulldown_utility::Plan;
use hulldown_utility::Scorer;
use hulldown_utility::Standing;
use hulldown_utility::Status;
use hulldown_utility::Step;
use hulldown_utility::Term;
use hulldown_utility::Thinker;
use hulldown_utility::ThinkerBuilder;
use hulldown_utility::ThinkerState;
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
use std::iter::IntoIterator;
use std::iter::Iterator;
use std::marker::Copy;
use std::marker::Send;
use std::marker::Sync;
use std::option::Option;
use std::result::Result;
use std::string::String;
use std::time::Duration;
use std::vec::Vec;

impl Actions for super::Least { type Action = (); fn run(self: &mut Self, _: &Self::Action, _: &Step<Self::Target>) -> Status { loop {} } }
impl Actions for super::Most { type Action = (); fn start(self: &mut Self, _: &Self::Action, _: &Step<Self::Target>) { loop {} } fn run(self: &mut Self, _: &Self::Action, _: &Step<Self::Target>) -> Status { loop {} } fn cancel(self: &mut Self, _: &Self::Action, _: &Step<Self::Target>) { loop {} } fn evaluate(self: &Self, _: &Self::Action, _: Option<Self::Target>) -> f32 { loop {} } }
fn _2<T>(it: Blackboard<T>) { let _: Notes<f32> = it.numbers; }
fn _3<T>(it: Blackboard<T>) { let _: Notes<[f32; 3]> = it.places; }
fn _4<T>(it: Blackboard<T>) { let _: Notes<Duration> = it.times; }
fn _5<T>(it: Blackboard<T>) { let _: Notes<T> = it.targets; }
fn _6(it: Blackboard) { let _: Blackboard<()> = it; }
const fn _7<T>() -> Blackboard<T> { <Blackboard<T>>::new() }
fn _8<T>(it: &Blackboard<T>, name: &str) -> bool { <Blackboard<T>>::has(it, name) }
fn _9<T>(it: &mut Blackboard<T>, name: &str) { <Blackboard<T>>::forget(it, name) }
fn _10<'de, T>(it: Blackboard<T>) -> impl Deserialize<'de> where T: Deserialize<'de> { it }
fn _11<T: Clone>(it: Blackboard<T>) -> impl Clone { it }
fn _12<T: PartialEq>(it: Blackboard<T>) -> impl PartialEq { it }
fn _13<T: Debug>(it: Blackboard<T>) -> impl Debug { it }
fn _14<T>(it: Blackboard<T>) -> impl Default { it }
fn _15<T>(it: Blackboard<T>) -> impl Serialize where T: Serialize { it }
fn _16<T>(it: Blackboard<T>) -> impl Send where T: Send { it }
fn _17<T>(it: Blackboard<T>) -> impl Sync where T: Sync { it }
fn _18<T>(it: Breakdown<T>) { let _: Vec<Candidate<T>> = it.candidates; }
fn _19(it: Breakdown) { let _: Breakdown<()> = it; }
fn _20<T>() -> Breakdown<T> { <Breakdown<T>>::new() }
fn _21<'it, T>(it: &'it Breakdown<T>) -> Option<&'it Candidate<T>> { <Breakdown<T>>::picked(it) }
fn _22<'de, T>(it: Breakdown<T>) -> impl Deserialize<'de> where T: Deserialize<'de> { it }
fn _23<T: Clone>(it: Breakdown<T>) -> impl Clone { it }
fn _24<T: PartialEq>(it: Breakdown<T>) -> impl PartialEq { it }
fn _25<T: Debug>(it: Breakdown<T>) -> impl Debug + Display { it }
fn _26<T>(it: Breakdown<T>) -> impl Default { it }
fn _27<T>(it: Breakdown<T>) -> impl Serialize where T: Serialize { it }
fn _28<T>(it: Breakdown<T>) -> impl Send where T: Send { it }
fn _29<T>(it: Breakdown<T>) -> impl Sync where T: Sync { it }
fn _30<T>(it: Candidate<T>) { let _: String = it.choice; }
fn _31<T>(it: Candidate<T>) { let _: Option<T> = it.target; }
fn _32<T>(it: Candidate<T>) { let _: f32 = it.score; }
fn _33<T>(it: Candidate<T>) { let _: f32 = it.edge; }
fn _34<T>(it: Candidate<T>) { let _: Standing = it.standing; }
fn _35<T>(it: Candidate<T>) { let _: Vec<Term> = it.terms; }
fn _36(it: Candidate) { let _: Candidate<()> = it; }
fn _37<'de, T>(it: Candidate<T>) -> impl Deserialize<'de> where T: Deserialize<'de> { it }
fn _38<T: Clone>(it: Candidate<T>) -> impl Clone { it }
fn _39<T: PartialEq>(it: Candidate<T>) -> impl PartialEq { it }
fn _40<T: Debug>(it: Candidate<T>) -> impl Debug { it }
fn _41<T>(it: Candidate<T>) -> impl Serialize where T: Serialize { it }
fn _42<T>(it: Candidate<T>) -> impl Send where T: Send { it }
fn _43<T>(it: Candidate<T>) -> impl Sync where T: Sync { it }
fn _44<I, A>(name: impl Into<String>, scorer: Scorer<I>, plan: Plan<A>) -> Choice<I, A> { <Choice<I, A>>::new(name, scorer, plan) }
fn _45<I, A>(it: Choice<I, A>, for_each_target: bool) -> Choice<I, A> { <Choice<I, A>>::for_each_target(it, for_each_target) }
fn _46<I, A>(it: Choice<I, A>, urgent: bool) -> Choice<I, A> { <Choice<I, A>>::urgent(it, urgent) }
fn _47<I, A>(it: Choice<I, A>, edge: f32) -> Choice<I, A> { <Choice<I, A>>::edge(it, edge) }
fn _48<I, A>(it: Choice<I, A>, time: Duration) -> Choice<I, A> { <Choice<I, A>>::min_time(it, time) }
fn _49<I, A>(it: Choice<I, A>, time: Duration) -> Choice<I, A> { <Choice<I, A>>::max_time(it, time) }
fn _50<I, A>(it: Choice<I, A>, time: Duration) -> Choice<I, A> { <Choice<I, A>>::cooldown(it, time) }
fn _51<I, A>(it: Choice<I, A>, time: Duration) -> Choice<I, A> { <Choice<I, A>>::retry_after(it, time) }
fn _52<I, A>(it: Choice<I, A>) -> impl Send where I: Send, A: Send { it }
fn _53<I, A>(it: Choice<I, A>) -> impl Sync where I: Sync, A: Sync { it }
fn _54<I: Clone, A: Clone>(it: Choice<I, A>) -> impl Clone { it }
fn _55<I: Debug, A: Debug>(it: Choice<I, A>) -> impl Debug { it }
fn _56(from: f32, to: f32) -> Curve { <Curve>::linear(from, to) }
fn _57(from: f32, to: f32, exponent: f32) -> Curve { <Curve>::power(from, to, exponent) }
fn _58(from: f32, to: f32, steepness: f32) -> Curve { <Curve>::sigmoid(from, to, steepness) }
fn _59(points: impl IntoIterator<Item = (f32, f32)>) -> Curve { <Curve>::piecewise(points) }
fn _60(it: &Curve, reading: f32) -> f32 { <Curve>::apply(it, reading) }
fn _61(it: &Curve) -> Result<(), hulldown_utility::Error> { <Curve>::check(it) }
fn _62(it: Curve) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _63<'a, T>(it: Decision<'a, T>) { let _: Option<&'a str> = it.choice; }
fn _64<'a, T>(it: Decision<'a, T>) { let _: Option<T> = it.target; }
fn _65<'a, T>(it: Decision<'a, T>) { let _: Option<f32> = it.score; }
fn _66<'a, T>(it: Decision<'a, T>) { let _: bool = it.started; }
fn _67<'a, T>(it: Decision<'a, T>) { let _: Option<Status> = it.status; }
fn _68<'a, T>(it: Decision<'a, T>) { let _: bool = it.interrupted; }
fn _69(it: Decision) { let _: Decision<()> = it; }
fn _70<'a, T: Clone>(it: Decision<'a, T>) -> impl Clone { it }
fn _71<'a, T: PartialEq>(it: Decision<'a, T>) -> impl PartialEq { it }
fn _72<'a, T: Debug>(it: Decision<'a, T>) -> impl Debug { it }
fn _73<'a, T: Copy>(it: Decision<'a, T>) -> impl Copy { it }
fn _74<'a, T>(it: Decision<'a, T>) -> impl Send where T: Send { it }
fn _75<'a, T>(it: Decision<'a, T>) -> impl Sync where T: Sync { it }
fn _76(it: hulldown_utility::Error) { if let hulldown_utility::Error::OutOfRange { field, value, allowed, .. } = it { let _: &'static str = field; let _: f32 = value; let _: &'static str = allowed; } }
fn _77(field_0: &'static str) -> hulldown_utility::Error { hulldown_utility::Error::Empty(field_0) }
fn _78(field_0: String) -> hulldown_utility::Error { hulldown_utility::Error::DuplicateChoice(field_0) }
fn _79(it: hulldown_utility::Error) { if let hulldown_utility::Error::InChoice { name, cause, .. } = it { let _: String = name; let _: Box<hulldown_utility::Error> = cause; } }
fn _80(it: hulldown_utility::Error) -> impl Send + Sync + Clone + Debug + PartialEq + std::error::Error + Display { it }
impl Inputs for super::Least { type Input = (); type Target = (); fn read(self: &Self, _: &Self::Input, _: Option<Self::Target>) -> f32 { loop {} } }
impl Inputs for super::Most { type Input = (); type Target = (); fn read(self: &Self, _: &Self::Input, _: Option<Self::Target>) -> f32 { loop {} } fn targets(self: &Self) -> impl Iterator<Item = Self::Target> { std::iter::empty() } }
fn _83(it: Node) { let _: String = it.label; }
fn _84(it: Node) { let _: usize = it.depth; }
fn _85(it: Node) { let _: NodeState = it.state; }
fn _86(it: Node) { let _: bool = it.turned; }
fn _87(it: Node) -> impl Send + Sync + Clone + Debug + PartialEq + Eq + Serialize + Display { it }
fn _88<'de>(it: Node) -> impl Deserialize<'de> { it }
fn _89() -> NodeState { NodeState::Waiting }
fn _90() -> NodeState { NodeState::Running }
fn _91() -> NodeState { NodeState::Succeeded }
fn _92() -> NodeState { NodeState::Failed }
fn _93() -> NodeState { NodeState::Cancelled }
fn _94(it: NodeState) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + Display { it }
fn _95<'de>(it: NodeState) -> impl Deserialize<'de> { it }
fn _96<V>(it: &mut Notes<V>, name: &str, value: V) { <Notes<V>>::set(it, name, value) }
fn _97<V>(it: &mut Notes<V>, name: &str) { <Notes<V>>::forget(it, name) }
fn _98<V: Copy>(it: &Notes<V>, name: &str) -> Option<V> { <Notes<V>>::get(it, name) }
fn _99<'it, V: Copy>(it: &'it Notes<V>) -> impl Iterator<Item = (&'it str, V)> { <Notes<V>>::iter(it) }
fn _100<'de, V>(it: Notes<V>) -> impl Deserialize<'de> where V: Deserialize<'de> { it }
fn _101<V: Clone>(it: Notes<V>) -> impl Clone { it }
fn _102<V: PartialEq>(it: Notes<V>) -> impl PartialEq { it }
fn _103<V: Debug>(it: Notes<V>) -> impl Debug { it }
fn _104<V>(it: Notes<V>) -> impl Serialize where V: Serialize { it }
fn _105<V>(it: Notes<V>) -> impl Send where V: Send { it }
fn _106<V>(it: Notes<V>) -> impl Sync where V: Sync { it }
fn _107() -> Picker { Picker::First }
fn _108() -> Picker { Picker::Highest }
fn _109() -> Picker { Picker::WeightedRandom }
fn _110(it: Picker) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Serialize { it }
fn _111<'de>(it: Picker) -> impl Deserialize<'de> { it }
fn _112<'it, A, T>(it: &'it Plan<A>, state: &ThinkerState<T>) -> Option<&'it str> { <Plan<A>>::branch::<T>(it, state) }
fn _113<'it, A, T>(it: &'it Plan<A>, state: &ThinkerState<T>) -> Option<(&'it A, bool)> { <Plan<A>>::turned_by::<T>(it, state) }
fn _114<'it, A>(it: &'it Plan<A>) -> Vec<&'it str> { <Plan<A>>::names(it) }
fn _115<A, T>(it: &Plan<A>, state: &ThinkerState<T>) -> Vec<Node> where A: Debug { <Plan<A>>::nodes::<T>(it, state) }
fn _116<A>(action: A) -> Plan<A> { <Plan<A>>::action(action) }
fn _117<A>(test: A) -> Plan<A> { <Plan<A>>::condition(test) }
fn _118<A>(time: Duration) -> Plan<A> { <Plan<A>>::wait(time) }
fn _119<A>(parts: impl IntoIterator<Item = Plan<A>>) -> Plan<A> { <Plan<A>>::sequence(parts) }
fn _120<A>(parts: impl IntoIterator<Item = Plan<A>>) -> Plan<A> { <Plan<A>>::fallback(parts) }
fn _121<A>(parts: impl IntoIterator<Item = Plan<A>>) -> Plan<A> { <Plan<A>>::reactive_sequence(parts) }
fn _122<A>(parts: impl IntoIterator<Item = Plan<A>>) -> Plan<A> { <Plan<A>>::reactive_fallback(parts) }
fn _123<A>(parts: impl IntoIterator<Item = Plan<A>>) -> Plan<A> { <Plan<A>>::join(parts) }
fn _124<A>(parts: impl IntoIterator<Item = Plan<A>>) -> Plan<A> { <Plan<A>>::race(parts) }
fn _125<A>(needed: usize, parts: impl IntoIterator<Item = Plan<A>>) -> Plan<A> { <Plan<A>>::parallel(needed, parts) }
fn _126<A>(parts: impl IntoIterator<Item = (f32, Plan<A>)>) -> Plan<A> { <Plan<A>>::random(parts) }
fn _127<A>(parts: impl IntoIterator<Item = Plan<A>>) -> Plan<A> { <Plan<A>>::shuffle(parts) }
fn _128<A>(edge: f32, parts: impl IntoIterator<Item = (A, Plan<A>)>) -> Plan<A> { <Plan<A>>::best(edge, parts) }
fn _129<A>(it: Plan<A>, test: A) -> Plan<A> { <Plan<A>>::only_while(it, test) }
fn _130<A>(it: Plan<A>) -> Plan<A> { <Plan<A>>::inverted(it) }
fn _131<A>(it: Plan<A>) -> Plan<A> { <Plan<A>>::optional(it) }
fn _132<A>(it: Plan<A>, times: u32) -> Plan<A> { <Plan<A>>::repeat(it, times) }
fn _133<A>(it: Plan<A>) -> Plan<A> { <Plan<A>>::forever(it) }
fn _134<A>(it: Plan<A>, tries: u32) -> Plan<A> { <Plan<A>>::retry(it, tries) }
fn _135<A>(it: Plan<A>, time: Duration) -> Plan<A> { <Plan<A>>::timeout(it, time) }
fn _136<A>(it: Plan<A>, time: Duration) -> Plan<A> { <Plan<A>>::cooldown(it, time) }
fn _137<A>(it: Plan<A>, name: &str) -> Plan<A> { <Plan<A>>::named(it, name) }
fn _138<A>(it: &Plan<A>) -> Result<(), hulldown_utility::Error> { <Plan<A>>::check(it) }
fn _139<A>(it: &Plan<A>) -> bool { <Plan<A>>::is_tree(it) }
fn _140<A>(it: &Plan<A>) -> usize { <Plan<A>>::size(it) }
fn _141<A: Clone>(it: Plan<A>) -> impl Clone { it }
fn _142<A: Debug>(it: Plan<A>) -> impl Display + Debug { it }
fn _143<A>(it: Plan<A>) -> impl Send where A: Send { it }
fn _144<A>(it: Plan<A>) -> impl Sync where A: Sync { it }
fn _145<I>(input: I) -> Scorer<I> where I: Debug { <Scorer<I>>::input(input) }
fn _146<I>(score: f32) -> Scorer<I> { <Scorer<I>>::fixed(score) }
fn _147<I>(parts: impl IntoIterator<Item = Scorer<I>>) -> Scorer<I> { <Scorer<I>>::sum(parts) }
fn _148<I>(parts: impl IntoIterator<Item = Scorer<I>>) -> Scorer<I> { <Scorer<I>>::product(parts) }
fn _149<I>(parts: impl IntoIterator<Item = Scorer<I>>) -> Scorer<I> { <Scorer<I>>::compensated_product(parts) }
fn _150<I>(threshold: f32, parts: impl IntoIterator<Item = Scorer<I>>) -> Scorer<I> { <Scorer<I>>::all_or_nothing(threshold, parts) }
fn _151<I>(threshold: f32, parts: impl IntoIterator<Item = Scorer<I>>) -> Scorer<I> { <Scorer<I>>::winning(threshold, parts) }
fn _152<I>(it: Scorer<I>, name: impl Into<String>) -> Scorer<I> { <Scorer<I>>::named(it, name) }
fn _153<I>(it: Scorer<I>, curve: Curve) -> Scorer<I> { <Scorer<I>>::curve(it, curve) }
fn _154<I>(it: Scorer<I>) -> Scorer<I> { <Scorer<I>>::inverted(it) }
fn _155<I>(it: Scorer<I>, weight: f32) -> Scorer<I> { <Scorer<I>>::weight(it, weight) }
fn _156<I, C: Inputs<Input = I>>(it: &Scorer<I>, inputs: &C, target: Option<C::Target>) -> f32 { <Scorer<I>>::score::<C>(it, inputs, target) }
fn _157<I, C: Inputs<Input = I>>(it: &Scorer<I>, inputs: &C, target: Option<C::Target>, terms: &mut Vec<Term>) -> f32 { <Scorer<I>>::explain::<C>(it, inputs, target, terms) }
fn _158<I>(it: &Scorer<I>) -> Result<(), hulldown_utility::Error> { <Scorer<I>>::check(it) }
fn _159<I: Clone>(it: Scorer<I>) -> impl Clone { it }
fn _160<I: Debug>(it: Scorer<I>) -> impl Debug { it }
fn _161<I>(it: Scorer<I>) -> impl Send where I: Send { it }
fn _162<I>(it: Scorer<I>) -> impl Sync where I: Sync { it }
fn _163() -> Standing { Standing::Picked }
fn _164() -> Standing { Standing::PassedOver }
fn _165() -> Standing { Standing::TooLow }
fn _166() -> Standing { Standing::CoolingDown }
fn _167() -> Standing { Standing::HeldOff }
fn _168(it: Standing) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + Display { it }
fn _169<'de>(it: Standing) -> impl Deserialize<'de> { it }
fn _170() -> Status { Status::Running }
fn _171() -> Status { Status::Success }
fn _172() -> Status { Status::Failure }
fn _173(it: Status) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize { it }
fn _174<'de>(it: Status) -> impl Deserialize<'de> { it }
fn _175<T: Copy>(it: &Step<T>) -> Option<T> { <Step<T>>::target(it) }
fn _176<T: Copy>(it: &Step<T>) -> Duration { <Step<T>>::elapsed(it) }
fn _177<T: Copy>(it: &Step<T>, length: Duration) -> bool { <Step<T>>::has_run_for(it, length) }
fn _178<T: Copy>(it: &Step<T>) -> Duration { <Step<T>>::dt(it) }
fn _179<T: Clone>(it: Step<T>) -> impl Clone { it }
fn _180<T: Debug>(it: Step<T>) -> impl Debug { it }
fn _181<T: Copy>(it: Step<T>) -> impl Copy { it }
fn _182<T>(it: Step<T>) -> impl Send where T: Send { it }
fn _183<T>(it: Step<T>) -> impl Sync where T: Sync { it }
fn _184(it: Term) { let _: String = it.name; }
fn _185(it: Term) { let _: usize = it.depth; }
fn _186(it: Term) { let _: Option<f32> = it.reading; }
fn _187(it: Term) { let _: f32 = it.score; }
fn _188(it: Term) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize + Display { it }
fn _189<'de>(it: Term) -> impl Deserialize<'de> { it }
fn _190<I, A>(picker: Picker) -> ThinkerBuilder<I, A> { <Thinker<I, A>>::builder(picker) }
fn _191<I, A>(root: Plan<A>) -> Result<Thinker<I, A>, hulldown_utility::Error> { <Thinker<I, A>>::tree(root) }
fn _192<'it, I, A, C>(it: &'it Thinker<I, A>, state: &mut ThinkerState<C::Target>, actor: &mut C, now: Duration) -> Decision<'it, C::Target> where C: Actions<Input = I, Action = A> { <Thinker<I, A>>::tick::<C>(it, state, actor, now) }
fn _193<'it, I, A, C>(it: &'it Thinker<I, A>, state: &mut ThinkerState<C::Target>, actor: &mut C, now: Duration, breakdown: &mut Breakdown<C::Target>) -> Decision<'it, C::Target> where C: Actions<Input = I, Action = A> { <Thinker<I, A>>::tick_explained::<C>(it, state, actor, now, breakdown) }
fn _194<I, A, C: Actions<Action = A>>(it: &Thinker<I, A>, state: &mut ThinkerState<C::Target>, actor: &mut C, now: Duration) { <Thinker<I, A>>::stop::<C>(it, state, actor, now) }
fn _195<'it, I, A, T>(it: &'it Thinker<I, A>, state: &ThinkerState<T>) -> Option<&'it str> { <Thinker<I, A>>::running::<T>(it, state) }
fn _196<'it, I, A>(it: &'it Thinker<I, A>, name: &str) -> Option<&'it Plan<A>> { <Thinker<I, A>>::plan(it, name) }
fn _197<'it, I, A>(it: &'it Thinker<I, A>) -> impl Iterator<Item = &'it str> { <Thinker<I, A>>::names(it) }
fn _198<I, A>(it: &Thinker<I, A>) -> bool { <Thinker<I, A>>::has_fallback(it) }
fn _199<I, A>(it: Thinker<I, A>) -> impl Send where I: Send, A: Send { it }
fn _200<I, A>(it: Thinker<I, A>) -> impl Sync where I: Sync, A: Sync { it }
fn _201<I: Clone, A: Clone>(it: Thinker<I, A>) -> impl Clone { it }
fn _202<I: Debug, A: Debug>(it: Thinker<I, A>) -> impl Debug { it }
fn _203<I, A>(it: ThinkerBuilder<I, A>, choice: Choice<I, A>) -> ThinkerBuilder<I, A> { <ThinkerBuilder<I, A>>::choice(it, choice) }
fn _204<I, A>(it: ThinkerBuilder<I, A>, name: impl Into<String>, plan: Plan<A>) -> ThinkerBuilder<I, A> { <ThinkerBuilder<I, A>>::fallback(it, name, plan) }
fn _205<I, A>(it: ThinkerBuilder<I, A>, threshold: f32) -> ThinkerBuilder<I, A> { <ThinkerBuilder<I, A>>::threshold(it, threshold) }
fn _206<I, A>(it: ThinkerBuilder<I, A>, edge: f32) -> ThinkerBuilder<I, A> { <ThinkerBuilder<I, A>>::edge(it, edge) }
fn _207<I, A>(it: ThinkerBuilder<I, A>, time: Duration) -> ThinkerBuilder<I, A> { <ThinkerBuilder<I, A>>::min_time(it, time) }
fn _208<I, A>(it: ThinkerBuilder<I, A>) -> Result<Thinker<I, A>, hulldown_utility::Error> { <ThinkerBuilder<I, A>>::build(it) }
fn _209<I, A>(it: ThinkerBuilder<I, A>) -> impl Send where I: Send, A: Send { it }
fn _210<I, A>(it: ThinkerBuilder<I, A>) -> impl Sync where I: Sync, A: Sync { it }
fn _211<I: Clone, A: Clone>(it: ThinkerBuilder<I, A>) -> impl Clone { it }
fn _212<I: Debug, A: Debug>(it: ThinkerBuilder<I, A>) -> impl Debug { it }
fn _213(it: ThinkerState) { let _: ThinkerState<()> = it; }
fn _214<T>() -> ThinkerState<T> { <ThinkerState<T>>::new() }
fn _215<T>(seed: u64) -> ThinkerState<T> { <ThinkerState<T>>::with_seed(seed) }
fn _216<T>(it: &mut ThinkerState<T>, choices: &[&str]) { <ThinkerState<T>>::assume_names(it, choices) }
fn _217<T: Copy + PartialEq>(it: &ThinkerState<T>) -> Option<T> { <ThinkerState<T>>::target(it) }
fn _218<'de, T>(it: ThinkerState<T>) -> impl Deserialize<'de> where T: Deserialize<'de> { it }
fn _219<T: Clone>(it: ThinkerState<T>) -> impl Clone { it }
fn _220<T: PartialEq>(it: ThinkerState<T>) -> impl PartialEq { it }
fn _221<T: Debug>(it: ThinkerState<T>) -> impl Debug { it }
fn _222<T>(it: ThinkerState<T>) -> impl Default { it }
fn _223<T>(it: ThinkerState<T>) -> impl Serialize where T: Serialize { it }
fn _224<T>(it: ThinkerState<T>) -> impl Send where T: Send { it }
fn _225<T>(it: ThinkerState<T>) -> impl Sync where T: Sync { it }
