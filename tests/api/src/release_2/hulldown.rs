// Written by `write_release`. Never edit it.
use hulldown_ai::Agent;
use hulldown_ai::Ai;
use hulldown_ai::BrainContext;
use hulldown_ai::BrainStatus;
use hulldown_ai::Layer;
use hulldown_ai::LoadError;
use hulldown_ai::Marker;
use hulldown_ai::Movement;
use hulldown_ai::Neighbour;
use hulldown_ai::Orders;
use hulldown_ai::SaveError;
use hulldown_ai::Score;
use hulldown_ai::StageTimes;
use hulldown_ai::Tint;
use hulldown_ai::WorldMut;
use hulldown_core::AgentId;
use hulldown_core::AgentMap;
use hulldown_core::AwarenessState;
use hulldown_core::Chart;
use hulldown_core::ChartEdge;
use hulldown_core::ChartState;
use hulldown_core::Clock;
use hulldown_core::Contact;
use hulldown_core::DamageMode;
use hulldown_core::Error;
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
use hulldown_handler::Awareness;
use hulldown_handler::Candidate;
use hulldown_handler::Candidates;
use hulldown_handler::Considered;
use hulldown_handler::Cursor;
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
use hulldown_handler::ThreatPreset;
use hulldown_handler::ThreatPresets;
use hulldown_handler::ThreatRow;
use hulldown_handler::ThreatSettings;
use hulldown_handler::ThreatTable;
use hulldown_handler::ThreatTables;
use hulldown_handler::Track;
use hulldown_handler::TrackSource;
use hulldown_inspect::Blocker;
use hulldown_inspect::Change;
use hulldown_inspect::Explainer;
use hulldown_inspect::Explanation;
use hulldown_inspect::Field;
use hulldown_inspect::Flip;
use hulldown_inspect::Record;
use hulldown_inspect::Stimulus;
use hulldown_inspect::Why;
use hulldown_inspect::WhyRay;
use hulldown_inspect::frame::Frame;
use hulldown_inspect::frame::FrameCapture;
use hulldown_sensors::Clarity;
use hulldown_sensors::ClarityContext;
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

fn _0(it: hulldown::Agent) -> Agent { it }
fn _1(it: hulldown::AgentId) -> AgentId { it }
fn _2<T>(it: hulldown::AgentMap<T>) -> AgentMap<T> { it }
fn _3(it: hulldown::Ai) -> Ai { it }
fn _4(it: hulldown::Awareness) -> Awareness { it }
fn _5(it: hulldown::AwarenessState) -> AwarenessState { it }
fn _6(it: hulldown::Blocker) -> Blocker { it }
use hulldown::Brain as _;
fn _8<'a>(it: hulldown::BrainContext<'a>) -> BrainContext<'a> { it }
fn _9(it: hulldown::BrainStatus) -> BrainStatus { it }
fn _10<'a>(it: hulldown::Candidate<'a>) -> Candidate<'a> { it }
fn _11(it: hulldown::Candidates) -> Candidates { it }
fn _12(it: hulldown::Change) -> Change { it }
fn _13(it: hulldown::Chart) -> Chart { it }
fn _14(it: hulldown::ChartEdge) -> ChartEdge { it }
fn _15(it: hulldown::ChartState) -> ChartState { it }
fn _16(it: hulldown::Clarity) -> Clarity { it }
fn _17<'a>(it: hulldown::ClarityContext<'a>) -> ClarityContext<'a> { it }
use hulldown::ClarityScale as _;
fn _19(it: hulldown::ClarityTerms) -> ClarityTerms { it }
fn _20(it: hulldown::Clock) -> Clock { it }
fn _21(it: hulldown::Clue) -> Clue { it }
fn _22(it: hulldown::ClueId) -> ClueId { it }
fn _23(it: hulldown::ColliderState) -> ColliderState { it }
fn _24(it: hulldown::Considered) -> Considered { it }
fn _25(it: hulldown::Contact) -> Contact { it }
fn _26(it: hulldown::Cursor) -> Cursor { it }
use hulldown::CustomFilter as _;
use hulldown::CustomSelector as _;
use hulldown::DEFAULT_THREAT_INSTANCE as _;
fn _30(it: hulldown::DamageMode) -> DamageMode { it }
fn _31(it: hulldown::Decision) -> Decision { it }
fn _32<'a>(it: hulldown::Dispatch<'a>) -> Dispatch<'a> { it }
use hulldown::Distances as _;
fn _34(it: hulldown::Error) -> Error { it }
fn _35(it: hulldown::Event) -> Event { it }
fn _36(it: hulldown::Explainer) -> Explainer { it }
fn _37(it: hulldown::Explanation) -> Explanation { it }
fn _38(it: hulldown::Field) -> Field { it }
fn _39(it: hulldown::Figure) -> Figure { it }
fn _40(it: hulldown::Filter) -> Filter { it }
fn _41<'a>(it: hulldown::FilterContext<'a>) -> FilterContext<'a> { it }
fn _42(it: hulldown::Flip) -> Flip { it }
fn _43(it: hulldown::Frame) -> Frame { it }
fn _44(it: hulldown::FrameCapture) -> FrameCapture { it }
fn _45(it: hulldown::GiveUpReason) -> GiveUpReason { it }
fn _46<'a>(it: hulldown::Glimpse<'a>) -> Glimpse<'a> { it }
fn _47(it: hulldown::HandlerStatus) -> HandlerStatus { it }
fn _48(it: hulldown::Handlers) -> Handlers { it }
fn _49(it: hulldown::Handling) -> Handling { it }
fn _50(it: hulldown::Heard) -> Heard { it }
fn _51(it: hulldown::Hearing) -> Hearing { it }
fn _52(it: hulldown::Hit) -> Hit { it }
fn _53<'a, Id>(it: hulldown::HookContext<'a, Id>) -> HookContext<'a, Id> { it }
fn _54(it: hulldown::Layer) -> Layer { it }
fn _55(it: hulldown::Life) -> Life { it }
fn _56(it: hulldown::Light) -> Light { it }
fn _57(it: hulldown::LightId) -> LightId { it }
fn _58<'a>(it: hulldown::ListWriter<'a>) -> ListWriter<'a> { it }
fn _59(it: hulldown::LoadError) -> LoadError { it }
fn _60(it: hulldown::LossReason) -> LossReason { it }
fn _61(it: hulldown::MachineState) -> MachineState { it }
fn _62(it: hulldown::Marker) -> Marker { it }
fn _63(it: hulldown::Member) -> Member { it }
fn _64(it: hulldown::Memory) -> Memory { it }
fn _65(it: hulldown::Meter) -> Meter { it }
fn _66(it: hulldown::Movement) -> Movement { it }
fn _67(it: hulldown::Neighbour) -> Neighbour { it }
fn _68(it: hulldown::Noise) -> Noise { it }
fn _69(it: hulldown::Notice) -> Notice { it }
fn _70(it: hulldown::Noticed) -> Noticed { it }
fn _71(it: hulldown::Observation) -> Observation { it }
fn _72(it: hulldown::Obstacle) -> Obstacle { it }
fn _73(it: hulldown::ObstacleHit) -> ObstacleHit { it }
fn _74<'a>(it: hulldown::Obstacles<'a>) -> Obstacles<'a> { it }
fn _75(it: hulldown::Orders) -> Orders { it }
fn _76(it: hulldown::Placement) -> Placement { it }
fn _77(it: hulldown::Pool) -> Pool { it }
fn _78(it: hulldown::Profile) -> Profile { it }
fn _79(it: hulldown::Publisher) -> Publisher { it }
fn _80(it: hulldown::Radio) -> Radio { it }
fn _81(it: hulldown::Random) -> Random { it }
fn _82(it: hulldown::Record) -> Record { it }
fn _83(it: hulldown::Regard) -> Regard { it }
fn _84(it: hulldown::Relation) -> Relation { it }
fn _85(it: hulldown::Role) -> Role { it }
fn _86(it: hulldown::RoleSlots) -> RoleSlots { it }
fn _87(it: hulldown::Roster) -> Roster { it }
fn _88(it: hulldown::RouteStatus) -> RouteStatus { it }
use hulldown::SENTRY as _;
fn _90(it: hulldown::SaveError) -> SaveError { it }
fn _91(it: hulldown::Score) -> Score { it }
fn _92(it: hulldown::Selector) -> Selector { it }
fn _93<'a>(it: hulldown::SelectorContext<'a>) -> SelectorContext<'a> { it }
fn _94(it: hulldown::Sense) -> Sense { it }
fn _95(it: hulldown::Senses) -> Senses { it }
fn _96(it: hulldown::SensorManager) -> SensorManager { it }
fn _97(it: hulldown::ShapeAt) -> ShapeAt { it }
fn _98(it: hulldown::Shapes) -> Shapes { it }
fn _99(it: hulldown::Sight) -> Sight { it }
fn _100(it: hulldown::SightRay) -> SightRay { it }
fn _101(it: hulldown::SightReport) -> SightReport { it }
fn _102(it: hulldown::Sound) -> Sound { it }
fn _103(it: hulldown::SoundReport) -> SoundReport { it }
fn _104(it: hulldown::SoundVerdict) -> SoundVerdict { it }
fn _105(it: hulldown::Source) -> Source { it }
fn _106(it: hulldown::StageTimes) -> StageTimes { it }
fn _107(it: hulldown::Stare) -> Stare { it }
fn _108(it: hulldown::StareReading) -> StareReading { it }
fn _109<G, A>(it: hulldown::State<G, A>) -> State<G, A> { it }
fn _110<'a>(it: hulldown::StateChange<'a>) -> StateChange<'a> { it }
fn _111<G, A>(it: hulldown::StateMachine<G, A>) -> StateMachine<G, A> { it }
fn _112(it: hulldown::Stimulus) -> Stimulus { it }
fn _113(it: hulldown::Subscription) -> Subscription { it }
fn _114(it: hulldown::Survey) -> Survey { it }
fn _115(it: hulldown::Target) -> Target { it }
fn _116<'a>(it: hulldown::TargetList<'a>) -> TargetList<'a> { it }
fn _117(it: hulldown::TargetLists) -> TargetLists { it }
fn _118(it: hulldown::TargetVerdict) -> TargetVerdict { it }
fn _119(it: hulldown::Targeting) -> Targeting { it }
fn _120(it: hulldown::TeamRule) -> TeamRule { it }
fn _121(it: hulldown::TeamRules) -> TeamRules { it }
fn _122<Id: 'static>(it: hulldown::ThreatBook<Id>) -> ThreatBook<Id> { it }
fn _123<Id>(it: hulldown::ThreatCommand<Id>) -> ThreatCommand<Id> { it }
fn _124<Id>(it: hulldown::ThreatEvent<Id>) -> ThreatEvent<Id> { it }
use hulldown::ThreatHook as _;
fn _126(it: hulldown::ThreatOp) -> ThreatOp { it }
fn _127(it: hulldown::ThreatPreset) -> ThreatPreset { it }
fn _128(it: hulldown::ThreatPresets) -> ThreatPresets { it }
fn _129(it: hulldown::ThreatRefusal) -> ThreatRefusal { it }
fn _130(it: hulldown::ThreatResult) -> ThreatResult { it }
fn _131<Id>(it: hulldown::ThreatRow<Id>) -> ThreatRow<Id> { it }
fn _132(it: hulldown::ThreatSettings) -> ThreatSettings { it }
fn _133<Id>(it: hulldown::ThreatTable<Id>) -> ThreatTable<Id> { it }
fn _134<Id>(it: hulldown::ThreatTables<Id>) -> ThreatTables<Id> { it }
fn _135(it: hulldown::Timer) -> Timer { it }
fn _136(it: hulldown::TimerKind) -> TimerKind { it }
fn _137(it: hulldown::Tint) -> Tint { it }
fn _138(it: hulldown::Track) -> Track { it }
fn _139(it: hulldown::TrackSource) -> TrackSource { it }
fn _140<G>(it: hulldown::Transition<G>) -> Transition<G> { it }
fn _141<'a>(it: hulldown::Turn<'a>) -> Turn<'a> { it }
use hulldown::Vec3 as _;
fn _143(it: hulldown::Verdict) -> Verdict { it }
fn _144(it: hulldown::Wall) -> Wall { it }
fn _145(it: hulldown::Why) -> Why { it }
fn _146(it: hulldown::WhyRay) -> WhyRay { it }
fn _147<'a>(it: hulldown::WorldMut<'a>) -> WorldMut<'a> { it }
fn _148(it: hulldown::Zone) -> Zone { it }
use hulldown::composed as _;
use hulldown::frame as _;
use hulldown::math as _;
use hulldown::overlay as _;
fn _153(it: hulldown::prelude::Agent) -> Agent { it }
fn _154(it: hulldown::prelude::AgentId) -> AgentId { it }
fn _155(it: hulldown::prelude::Ai) -> Ai { it }
fn _156(it: hulldown::prelude::Awareness) -> Awareness { it }
fn _157(it: hulldown::prelude::AwarenessState) -> AwarenessState { it }
use hulldown::prelude::Brain as _;
fn _159<'a>(it: hulldown::prelude::BrainContext<'a>) -> BrainContext<'a> { it }
fn _160(it: hulldown::prelude::Candidates) -> Candidates { it }
fn _161(it: hulldown::prelude::DamageMode) -> DamageMode { it }
fn _162(it: hulldown::prelude::Event) -> Event { it }
fn _163(it: hulldown::prelude::Filter) -> Filter { it }
fn _164(it: hulldown::prelude::Hearing) -> Hearing { it }
fn _165(it: hulldown::prelude::Hit) -> Hit { it }
fn _166(it: hulldown::prelude::Life) -> Life { it }
fn _167(it: hulldown::prelude::LossReason) -> LossReason { it }
fn _168(it: hulldown::prelude::Noise) -> Noise { it }
fn _169(it: hulldown::prelude::Obstacle) -> Obstacle { it }
fn _170(it: hulldown::prelude::Orders) -> Orders { it }
fn _171(it: hulldown::prelude::Pool) -> Pool { it }
fn _172(it: hulldown::prelude::Radio) -> Radio { it }
fn _173(it: hulldown::prelude::Relation) -> Relation { it }
fn _174(it: hulldown::prelude::RoleSlots) -> RoleSlots { it }
fn _175(it: hulldown::prelude::Selector) -> Selector { it }
fn _176(it: hulldown::prelude::Sight) -> Sight { it }
fn _177(it: hulldown::prelude::Source) -> Source { it }
fn _178(it: hulldown::prelude::Stare) -> Stare { it }
fn _179(it: hulldown::prelude::Target) -> Target { it }
fn _180(it: hulldown::prelude::Targeting) -> Targeting { it }
fn _181<Id>(it: hulldown::prelude::ThreatCommand<Id>) -> ThreatCommand<Id> { it }
use hulldown::prelude::Vec3 as _;
use hulldown::rapier3d as _;
use hulldown::record as _;
use hulldown::utility as _;
