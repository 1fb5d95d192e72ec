// Written by `write_release`. Never edit it.
use hulldown_utility::Actions;
use hulldown_utility::Breakdown;
use hulldown_utility::Candidate;
use hulldown_utility::Choice;
use hulldown_utility::Curve;
use hulldown_utility::Decision;
use hulldown_utility::Inputs;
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
impl Actions for super::Most { type Action = (); fn start(self: &mut Self, _: &Self::Action, _: &Step<Self::Target>) { loop {} } fn run(self: &mut Self, _: &Self::Action, _: &Step<Self::Target>) -> Status { loop {} } fn cancel(self: &mut Self, _: &Self::Action, _: &Step<Self::Target>) { loop {} } }
fn _2<T>(it: Breakdown<T>) { let _: Vec<Candidate<T>> = it.candidates; }
fn _3(it: Breakdown) { let _: Breakdown<()> = it; }
fn _4<T>() -> Breakdown<T> { <Breakdown<T>>::new() }
fn _5<'it, T>(it: &'it Breakdown<T>) -> Option<&'it Candidate<T>> { <Breakdown<T>>::picked(it) }
fn _6<'de, T>(it: Breakdown<T>) -> impl Deserialize<'de> where T: Deserialize<'de> { it }
fn _7<T: Clone>(it: Breakdown<T>) -> impl Clone { it }
fn _8<T: PartialEq>(it: Breakdown<T>) -> impl PartialEq { it }
fn _9<T: Debug>(it: Breakdown<T>) -> impl Debug + Display { it }
fn _10<T>(it: Breakdown<T>) -> impl Default { it }
fn _11<T>(it: Breakdown<T>) -> impl Serialize where T: Serialize { it }
fn _12<T>(it: Breakdown<T>) -> impl Send where T: Send { it }
fn _13<T>(it: Breakdown<T>) -> impl Sync where T: Sync { it }
fn _14<T>(it: Candidate<T>) { let _: String = it.choice; }
fn _15<T>(it: Candidate<T>) { let _: Option<T> = it.target; }
fn _16<T>(it: Candidate<T>) { let _: f32 = it.score; }
fn _17<T>(it: Candidate<T>) { let _: f32 = it.edge; }
fn _18<T>(it: Candidate<T>) { let _: Standing = it.standing; }
fn _19<T>(it: Candidate<T>) { let _: Vec<Term> = it.terms; }
fn _20(it: Candidate) { let _: Candidate<()> = it; }
fn _21<'de, T>(it: Candidate<T>) -> impl Deserialize<'de> where T: Deserialize<'de> { it }
fn _22<T: Clone>(it: Candidate<T>) -> impl Clone { it }
fn _23<T: PartialEq>(it: Candidate<T>) -> impl PartialEq { it }
fn _24<T: Debug>(it: Candidate<T>) -> impl Debug { it }
fn _25<T>(it: Candidate<T>) -> impl Serialize where T: Serialize { it }
fn _26<T>(it: Candidate<T>) -> impl Send where T: Send { it }
fn _27<T>(it: Candidate<T>) -> impl Sync where T: Sync { it }
fn _28<I, A>(name: impl Into<String>, scorer: Scorer<I>, plan: Plan<A>) -> Choice<I, A> { <Choice<I, A>>::new(name, scorer, plan) }
fn _29<I, A>(it: Choice<I, A>, for_each_target: bool) -> Choice<I, A> { <Choice<I, A>>::for_each_target(it, for_each_target) }
fn _30<I, A>(it: Choice<I, A>, urgent: bool) -> Choice<I, A> { <Choice<I, A>>::urgent(it, urgent) }
fn _31<I, A>(it: Choice<I, A>, edge: f32) -> Choice<I, A> { <Choice<I, A>>::edge(it, edge) }
fn _32<I, A>(it: Choice<I, A>, time: Duration) -> Choice<I, A> { <Choice<I, A>>::min_time(it, time) }
fn _33<I, A>(it: Choice<I, A>, time: Duration) -> Choice<I, A> { <Choice<I, A>>::max_time(it, time) }
fn _34<I, A>(it: Choice<I, A>, time: Duration) -> Choice<I, A> { <Choice<I, A>>::cooldown(it, time) }
fn _35<I, A>(it: Choice<I, A>, time: Duration) -> Choice<I, A> { <Choice<I, A>>::retry_after(it, time) }
fn _36<I, A>(it: Choice<I, A>) -> impl Send where I: Send, A: Send { it }
fn _37<I, A>(it: Choice<I, A>) -> impl Sync where I: Sync, A: Sync { it }
fn _38<I: Clone, A: Clone>(it: Choice<I, A>) -> impl Clone { it }
fn _39<I: Debug, A: Debug>(it: Choice<I, A>) -> impl Debug { it }
fn _40(from: f32, to: f32) -> Curve { <Curve>::linear(from, to) }
fn _41(from: f32, to: f32, exponent: f32) -> Curve { <Curve>::power(from, to, exponent) }
fn _42(from: f32, to: f32, steepness: f32) -> Curve { <Curve>::sigmoid(from, to, steepness) }
fn _43(points: impl IntoIterator<Item = (f32, f32)>) -> Curve { <Curve>::piecewise(points) }
fn _44(it: &Curve, reading: f32) -> f32 { <Curve>::apply(it, reading) }
fn _45(it: &Curve) -> Result<(), hulldown_utility::Error> { <Curve>::check(it) }
fn _46(it: Curve) -> impl Send + Sync + Clone + Debug + PartialEq { it }
fn _47<'a, T>(it: Decision<'a, T>) { let _: Option<&'a str> = it.choice; }
fn _48<'a, T>(it: Decision<'a, T>) { let _: Option<T> = it.target; }
fn _49<'a, T>(it: Decision<'a, T>) { let _: Option<f32> = it.score; }
fn _50<'a, T>(it: Decision<'a, T>) { let _: bool = it.started; }
fn _51<'a, T>(it: Decision<'a, T>) { let _: Option<Status> = it.status; }
fn _52(it: Decision) { let _: Decision<()> = it; }
fn _53<'a, T: Clone>(it: Decision<'a, T>) -> impl Clone { it }
fn _54<'a, T: PartialEq>(it: Decision<'a, T>) -> impl PartialEq { it }
fn _55<'a, T: Debug>(it: Decision<'a, T>) -> impl Debug { it }
fn _56<'a, T: Copy>(it: Decision<'a, T>) -> impl Copy { it }
fn _57<'a, T>(it: Decision<'a, T>) -> impl Send where T: Send { it }
fn _58<'a, T>(it: Decision<'a, T>) -> impl Sync where T: Sync { it }
fn _59(it: hulldown_utility::Error) { if let hulldown_utility::Error::OutOfRange { field, value, allowed, .. } = it { let _: &'static str = field; let _: f32 = value; let _: &'static str = allowed; } }
fn _60(field_0: &'static str) -> hulldown_utility::Error { hulldown_utility::Error::Empty(field_0) }
fn _61(field_0: String) -> hulldown_utility::Error { hulldown_utility::Error::DuplicateChoice(field_0) }
fn _62(it: hulldown_utility::Error) { if let hulldown_utility::Error::InChoice { name, cause, .. } = it { let _: String = name; let _: Box<hulldown_utility::Error> = cause; } }
fn _63(it: hulldown_utility::Error) -> impl Send + Sync + Clone + Debug + PartialEq + std::error::Error + Display { it }
impl Inputs for super::Least { type Input = (); type Target = (); fn read(self: &Self, _: &Self::Input, _: Option<Self::Target>) -> f32 { loop {} } }
impl Inputs for super::Most { type Input = (); type Target = (); fn read(self: &Self, _: &Self::Input, _: Option<Self::Target>) -> f32 { loop {} } fn targets(self: &Self) -> impl Iterator<Item = Self::Target> { std::iter::empty() } }
fn _66() -> Picker { Picker::First }
fn _67() -> Picker { Picker::Highest }
fn _68() -> Picker { Picker::WeightedRandom }
fn _69(it: Picker) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq + Serialize { it }
fn _70<'de>(it: Picker) -> impl Deserialize<'de> { it }
fn _71<A>(action: A) -> Plan<A> { <Plan<A>>::action(action) }
fn _72<A>(time: Duration) -> Plan<A> { <Plan<A>>::wait(time) }
fn _73<A>(parts: impl IntoIterator<Item = Plan<A>>) -> Plan<A> { <Plan<A>>::sequence(parts) }
fn _74<A>(parts: impl IntoIterator<Item = Plan<A>>) -> Plan<A> { <Plan<A>>::join(parts) }
fn _75<A>(parts: impl IntoIterator<Item = Plan<A>>) -> Plan<A> { <Plan<A>>::race(parts) }
fn _76<A>(it: &Plan<A>) -> Result<(), hulldown_utility::Error> { <Plan<A>>::check(it) }
fn _77<A: Clone>(it: Plan<A>) -> impl Clone { it }
fn _78<A: Debug>(it: Plan<A>) -> impl Debug { it }
fn _79<A>(it: Plan<A>) -> impl Send where A: Send { it }
fn _80<A>(it: Plan<A>) -> impl Sync where A: Sync { it }
fn _81<I>(input: I) -> Scorer<I> where I: Debug { <Scorer<I>>::input(input) }
fn _82<I>(score: f32) -> Scorer<I> { <Scorer<I>>::fixed(score) }
fn _83<I>(parts: impl IntoIterator<Item = Scorer<I>>) -> Scorer<I> { <Scorer<I>>::sum(parts) }
fn _84<I>(parts: impl IntoIterator<Item = Scorer<I>>) -> Scorer<I> { <Scorer<I>>::product(parts) }
fn _85<I>(parts: impl IntoIterator<Item = Scorer<I>>) -> Scorer<I> { <Scorer<I>>::compensated_product(parts) }
fn _86<I>(threshold: f32, parts: impl IntoIterator<Item = Scorer<I>>) -> Scorer<I> { <Scorer<I>>::all_or_nothing(threshold, parts) }
fn _87<I>(threshold: f32, parts: impl IntoIterator<Item = Scorer<I>>) -> Scorer<I> { <Scorer<I>>::winning(threshold, parts) }
fn _88<I>(it: Scorer<I>, name: impl Into<String>) -> Scorer<I> { <Scorer<I>>::named(it, name) }
fn _89<I>(it: Scorer<I>, curve: Curve) -> Scorer<I> { <Scorer<I>>::curve(it, curve) }
fn _90<I>(it: Scorer<I>) -> Scorer<I> { <Scorer<I>>::inverted(it) }
fn _91<I>(it: Scorer<I>, weight: f32) -> Scorer<I> { <Scorer<I>>::weight(it, weight) }
fn _92<I, C: Inputs<Input = I>>(it: &Scorer<I>, inputs: &C, target: Option<C::Target>) -> f32 { <Scorer<I>>::score::<C>(it, inputs, target) }
fn _93<I, C: Inputs<Input = I>>(it: &Scorer<I>, inputs: &C, target: Option<C::Target>, terms: &mut Vec<Term>) -> f32 { <Scorer<I>>::explain::<C>(it, inputs, target, terms) }
fn _94<I>(it: &Scorer<I>) -> Result<(), hulldown_utility::Error> { <Scorer<I>>::check(it) }
fn _95<I: Clone>(it: Scorer<I>) -> impl Clone { it }
fn _96<I: Debug>(it: Scorer<I>) -> impl Debug { it }
fn _97<I>(it: Scorer<I>) -> impl Send where I: Send { it }
fn _98<I>(it: Scorer<I>) -> impl Sync where I: Sync { it }
fn _99() -> Standing { Standing::Picked }
fn _100() -> Standing { Standing::PassedOver }
fn _101() -> Standing { Standing::TooLow }
fn _102() -> Standing { Standing::CoolingDown }
fn _103() -> Standing { Standing::HeldOff }
fn _104(it: Standing) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize + Display { it }
fn _105<'de>(it: Standing) -> impl Deserialize<'de> { it }
fn _106() -> Status { Status::Running }
fn _107() -> Status { Status::Success }
fn _108() -> Status { Status::Failure }
fn _109(it: Status) -> impl Send + Sync + Clone + Copy + Debug + PartialEq + Eq + Serialize { it }
fn _110<'de>(it: Status) -> impl Deserialize<'de> { it }
fn _111<T: Copy>(it: &Step<T>) -> Option<T> { <Step<T>>::target(it) }
fn _112<T: Copy>(it: &Step<T>) -> Duration { <Step<T>>::elapsed(it) }
fn _113<T: Copy>(it: &Step<T>, length: Duration) -> bool { <Step<T>>::has_run_for(it, length) }
fn _114<T: Copy>(it: &Step<T>) -> Duration { <Step<T>>::dt(it) }
fn _115<T: Clone>(it: Step<T>) -> impl Clone { it }
fn _116<T: Debug>(it: Step<T>) -> impl Debug { it }
fn _117<T: Copy>(it: Step<T>) -> impl Copy { it }
fn _118<T>(it: Step<T>) -> impl Send where T: Send { it }
fn _119<T>(it: Step<T>) -> impl Sync where T: Sync { it }
fn _120(it: Term) { let _: String = it.name; }
fn _121(it: Term) { let _: usize = it.depth; }
fn _122(it: Term) { let _: Option<f32> = it.reading; }
fn _123(it: Term) { let _: f32 = it.score; }
fn _124(it: Term) -> impl Send + Sync + Clone + Debug + PartialEq + Serialize + Display { it }
fn _125<'de>(it: Term) -> impl Deserialize<'de> { it }
fn _126<I, A>(picker: Picker) -> ThinkerBuilder<I, A> { <Thinker<I, A>>::builder(picker) }
fn _127<'it, I, A, C>(it: &'it Thinker<I, A>, state: &mut ThinkerState<C::Target>, actor: &mut C, now: Duration) -> Decision<'it, C::Target> where C: Actions<Input = I, Action = A> { <Thinker<I, A>>::tick::<C>(it, state, actor, now) }
fn _128<'it, I, A, C>(it: &'it Thinker<I, A>, state: &mut ThinkerState<C::Target>, actor: &mut C, now: Duration, breakdown: &mut Breakdown<C::Target>) -> Decision<'it, C::Target> where C: Actions<Input = I, Action = A> { <Thinker<I, A>>::tick_explained::<C>(it, state, actor, now, breakdown) }
fn _129<I, A, C: Actions<Action = A>>(it: &Thinker<I, A>, state: &mut ThinkerState<C::Target>, actor: &mut C, now: Duration) { <Thinker<I, A>>::stop::<C>(it, state, actor, now) }
fn _130<'it, I, A, T>(it: &'it Thinker<I, A>, state: &ThinkerState<T>) -> Option<&'it str> { <Thinker<I, A>>::running::<T>(it, state) }
fn _131<'it, I, A>(it: &'it Thinker<I, A>) -> impl Iterator<Item = &'it str> { <Thinker<I, A>>::names(it) }
fn _132<I, A>(it: &Thinker<I, A>) -> bool { <Thinker<I, A>>::has_fallback(it) }
fn _133<I, A>(it: Thinker<I, A>) -> impl Send where I: Send, A: Send { it }
fn _134<I, A>(it: Thinker<I, A>) -> impl Sync where I: Sync, A: Sync { it }
fn _135<I: Clone, A: Clone>(it: Thinker<I, A>) -> impl Clone { it }
fn _136<I: Debug, A: Debug>(it: Thinker<I, A>) -> impl Debug { it }
fn _137<I, A>(it: ThinkerBuilder<I, A>, choice: Choice<I, A>) -> ThinkerBuilder<I, A> { <ThinkerBuilder<I, A>>::choice(it, choice) }
fn _138<I, A>(it: ThinkerBuilder<I, A>, name: impl Into<String>, plan: Plan<A>) -> ThinkerBuilder<I, A> { <ThinkerBuilder<I, A>>::fallback(it, name, plan) }
fn _139<I, A>(it: ThinkerBuilder<I, A>, threshold: f32) -> ThinkerBuilder<I, A> { <ThinkerBuilder<I, A>>::threshold(it, threshold) }
fn _140<I, A>(it: ThinkerBuilder<I, A>, edge: f32) -> ThinkerBuilder<I, A> { <ThinkerBuilder<I, A>>::edge(it, edge) }
fn _141<I, A>(it: ThinkerBuilder<I, A>, time: Duration) -> ThinkerBuilder<I, A> { <ThinkerBuilder<I, A>>::min_time(it, time) }
fn _142<I, A>(it: ThinkerBuilder<I, A>) -> Result<Thinker<I, A>, hulldown_utility::Error> { <ThinkerBuilder<I, A>>::build(it) }
fn _143<I, A>(it: ThinkerBuilder<I, A>) -> impl Send where I: Send, A: Send { it }
fn _144<I, A>(it: ThinkerBuilder<I, A>) -> impl Sync where I: Sync, A: Sync { it }
fn _145<I: Clone, A: Clone>(it: ThinkerBuilder<I, A>) -> impl Clone { it }
fn _146<I: Debug, A: Debug>(it: ThinkerBuilder<I, A>) -> impl Debug { it }
fn _147(it: ThinkerState) { let _: ThinkerState<()> = it; }
fn _148<T>() -> ThinkerState<T> { <ThinkerState<T>>::new() }
fn _149<T>(seed: u64) -> ThinkerState<T> { <ThinkerState<T>>::with_seed(seed) }
fn _150<T: Copy + PartialEq>(it: &ThinkerState<T>) -> Option<T> { <ThinkerState<T>>::target(it) }
fn _151<'de, T>(it: ThinkerState<T>) -> impl Deserialize<'de> where T: Deserialize<'de> { it }
fn _152<T: Clone>(it: ThinkerState<T>) -> impl Clone { it }
fn _153<T: PartialEq>(it: ThinkerState<T>) -> impl PartialEq { it }
fn _154<T: Debug>(it: ThinkerState<T>) -> impl Debug { it }
fn _155<T>(it: ThinkerState<T>) -> impl Default { it }
fn _156<T>(it: ThinkerState<T>) -> impl Serialize where T: Serialize { it }
fn _157<T>(it: ThinkerState<T>) -> impl Send where T: Send { it }
fn _158<T>(it: ThinkerState<T>) -> impl Sync where T: Sync { it }
