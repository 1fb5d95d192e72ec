//! The stored form of each type whose fields are private. Public settings and plain data are their own.
//!
//! Games store these by name and by position, so a field keeps its name and its place, and a new one goes last with a
//! default.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::internal::{Plugins, rebuilt, stored_as};
use hulldown_core::{AgentId, AgentMap, AwarenessState, Clock, Life, Source, TargetLists, Timer, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::agent_lists::AgentsByFeature;
use crate::airwaves::{Airwaves, Call, CallIndex, Station};
use crate::awareness::Noticed;
use crate::fusion::{Dated, Fusion};
use crate::handler::Handler;
use crate::handlers::Scratch;
use crate::observation::Observation;
use crate::report::Report;
use crate::role::Contest;
use crate::target::News;
use crate::threat::Places;
use crate::track::{Track, TrackNews, TrackSource};
use crate::{
    Cursor, CustomSelector, Decision, Handlers, Handling, Meter, Pool, Role, Selector, StareReading, Target,
    ThreatBook, ThreatHook, ThreatRow, ThreatSettings, ThreatTable, ThreatTables,
};

stored_as! {
    Airwaves => SavedAirwaves,
    Handler => SavedHandler,
    Target => SavedTarget,
    News => SavedNews,
    Meter => SavedMeter,
    Noticed => SavedNoticed,
    Report => SavedReport,
    Track => SavedTrack,
    TrackNews => SavedTrackNews,
    Role => SavedRole,
    Contest => SavedContest,
    StareReading => SavedStareReading,
    Cursor => SavedCursor,
    ThreatBook<Id> => SavedThreatBook,
    ThreatTables<Id> => SavedThreatTables,
    ThreatTable<Id> => SavedThreatTable,
}

impl Serialize for Handlers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedHandlers::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Handlers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut handlers = SavedHandlers::deserialize(deserializer)?;
        handlers.rebuild_indices();
        Ok(handlers)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Handlers", rename = "Handlers", default = "Handlers::default")]
struct SavedHandlers {
    agents: AgentMap<Handler>,
    #[serde(rename(serialize = "rolls", deserialize = "unread_rolls"), with = "rebuilt")]
    by_feature: AgentsByFeature,
    #[serde(rename(deserialize = "unread_loads"), with = "rebuilt")]
    loads: AgentMap<u32>,
    lists: TargetLists,
    reports: Vec<Report>,
    noticed: Vec<Noticed>,
    default_selector: Selector,
    pool: Pool,
    registered: Vec<AgentId>,
    any_stood_down: bool,
    departed: Vec<AgentId>,
    orphans: Vec<(AgentId, AgentId)>,
    since_round: Option<Timer>,
    threat: ThreatBook<AgentId>,
    tracks: AgentMap<Vec<Track>>,
    track_news: Vec<TrackNews>,
    next_shares: AgentMap<Vec<(AgentId, Timer)>>,
    observations: AgentMap<(Observation, Timer)>,
    new_observations: Vec<(AgentId, Observation)>,
    airwaves: Airwaves,
    fusions: AgentMap<Fusion>,
    received_measurements: Vec<(AgentId, Dated)>,
    #[serde(skip)]
    refreshed_at: Option<u64>,
    #[serde(skip)]
    selectors: Plugins<dyn CustomSelector>,
    #[serde(skip)]
    decisions: Option<AgentMap<Arc<Decision>>>,
    #[serde(skip)]
    warned_of_no_awareness: bool,
    #[serde(skip)]
    changed_targets: Vec<AgentId>,
    #[serde(skip)]
    scratch: Scratch,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Handler", rename = "Handler", default = "Handler::default")]
struct SavedHandler {
    target: Option<Target>,
    settings: Arc<Handling>,
    #[serde(rename = "awake")]
    was_living: bool,
    stood_down: bool,
    #[serde(rename = "bereft")]
    needs_selection: bool,
    since_selection: Option<Timer>,
    role: Option<Role>,
    stare: Option<Box<StareReading>>,
    meters: Vec<Meter>,
    last_candidates: Vec<AgentId>,
    is_alert: bool,
    #[serde(skip)]
    knows_all_as_of: Option<u64>,
    #[serde(skip)]
    target_passed_as_of: Option<u64>,
    #[serde(skip)]
    tracks_checked: Option<(u64, Timer)>,
    #[serde(skip)]
    track_places: [u16; 12],
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Airwaves", rename = "Airwaves")]
struct SavedAirwaves {
    calls: Vec<Call>,
    receivers: AgentMap<Station>,
    #[serde(skip)]
    index: CallIndex,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Target", rename = "Target")]
struct SavedTarget {
    agent: AgentId,
    source: Source,
    news: News,
    position: Vec3,
    velocity: Vec3,
    distance: f32,
    exposure: f32,
    aim_point: Vec3,
    in_fire_range: bool,
    held: bool,
    picked: bool,
    fresh: bool,
    life: Life,
    since_news: Timer,
    lose_timer: Option<Timer>,
    next_signal: Option<Timer>,
    clock: Clock,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "News", rename = "News", rename_all = "snake_case")]
enum SavedNews {
    Nothing,
    Sensing,
    Memory,
    Report,
    Order,
    Told,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Meter", rename = "Meter")]
struct SavedMeter {
    agent: AgentId,
    state: AwarenessState,
    level: f64,
    place: Option<Vec3>,
    since_noticed: Timer,
    since_lost: Timer,
    #[serde(default)]
    rank: f32,
    #[serde(default)]
    since_pass: f32,
    #[serde(default)]
    pass_period: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Noticed", rename = "Noticed")]
struct SavedNoticed {
    by: AgentId,
    of: AgentId,
    position: Option<Vec3>,
    is_hit: bool,
    arrival: usize,
    #[serde(default)]
    strength: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Track", rename = "Track")]
struct SavedTrack {
    agent: AgentId,
    source: TrackSource,
    position: Vec3,
    velocity: Vec3,
    since_news: Timer,
    damage: f32,
    #[serde(default)]
    uncertainty: Option<f32>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "TrackNews", rename = "TrackNews")]
struct SavedTrackNews {
    to: AgentId,
    about: AgentId,
    source: TrackSource,
    position: Option<Vec3>,
    velocity: Vec3,
    damage: f32,
    strength: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Report", rename = "Report")]
struct SavedReport {
    to: AgentId,
    about: AgentId,
    position: Vec3,
    source: Source,
    placed: bool,
    arrival: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Role", rename = "Role")]
struct SavedRole {
    name: Arc<str>,
    rank: usize,
    since: Timer,
    distance: Option<f32>,
    contest: Contest,
    in_round: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Contest", rename = "Contest")]
struct SavedContest {
    contenders: usize,
    free_slots: Option<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "StareReading", rename = "StareReading", default = "StareReading::default")]
struct SavedStareReading {
    enabled: bool,
    target: Option<AgentId>,
    angle_degrees: Option<f32>,
    level: f32,
    announced: f32,
    timer: Option<Timer>,
    held_for: Duration,
    threshold: Duration,
    next_reading: Option<Timer>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Cursor", rename = "Cursor")]
struct SavedCursor {
    agents: Vec<AgentId>,
    place: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ThreatBook", rename = "ThreatBook")]
struct SavedThreatBook<Id: 'static> {
    instances: Vec<(Arc<str>, ThreatTables<Id>)>,
    hook_order: Vec<Arc<str>>,
    #[serde(skip, default = "Plugins::default")]
    hooks: Plugins<dyn ThreatHook<Id>>,
    #[serde(skip)]
    serves_world: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "ThreatSettings", default)]
struct SavedThreatSettings {
    melee_threshold: f64,
    ranged_threshold: f64,
    heal_multiplier: f64,
    split_heal: bool,
    taunt_matches_threat: bool,
    /// 0 if none is set.
    max_enemies: u32,
    max_actors: u32,
}

impl Serialize for ThreatSettings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedThreatSettings::from(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ThreatSettings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedThreatSettings::deserialize(deserializer).map(Self::from)
    }
}

impl Default for SavedThreatSettings {
    fn default() -> Self {
        ThreatSettings::new().into()
    }
}

impl From<ThreatSettings> for SavedThreatSettings {
    fn from(settings: ThreatSettings) -> Self {
        Self {
            melee_threshold: settings.melee_threshold,
            ranged_threshold: settings.ranged_threshold,
            heal_multiplier: settings.heal_multiplier,
            split_heal: settings.split_heal,
            taunt_matches_threat: settings.taunt_matches_threat,
            max_enemies: settings.max_enemies.unwrap_or(0),
            max_actors: settings.max_actors,
        }
    }
}

impl From<SavedThreatSettings> for ThreatSettings {
    fn from(saved: SavedThreatSettings) -> Self {
        Self {
            melee_threshold: saved.melee_threshold,
            ranged_threshold: saved.ranged_threshold,
            heal_multiplier: saved.heal_multiplier,
            split_heal: saved.split_heal,
            taunt_matches_threat: saved.taunt_matches_threat,
            max_enemies: Some(saved.max_enemies).filter(|&limit| limit > 0),
            max_actors: saved.max_actors,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ThreatTables", rename = "ThreatTables")]
struct SavedThreatTables<Id> {
    settings: ThreatSettings,
    tables: Vec<ThreatTable<Id>>,
    last_sequence: Option<u64>,
    #[serde(skip, default = "Places::default")]
    places: Places<Id>,
    #[serde(skip)]
    is_fed_by_world: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ThreatTable", rename = "ThreatTable")]
struct SavedThreatTable<Id> {
    enemy: Id,
    rows: Vec<ThreatRow<Id>>,
    choice: Option<Id>,
    taunt: Option<(Id, u32)>,
}
