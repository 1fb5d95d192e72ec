//! A scene that is simulated as it is watched, and that can be changed at any past tick.

#[cfg(not(target_family = "wasm"))]
pub(crate) mod loading;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use hulldown::{AgentId, Field, FrameCapture, Orders};
use hulldown_scenes::editing::{Draft, Edit};
use hulldown_scenes::{Scene, SceneError, Simulation};

use super::History;
use crate::journal::Journal;

/// Changing the past goes back to a snapshot, and runs fewer ticks than this again.
const SNAPSHOT_EVERY: usize = 120;
/// About what a snapshot holds for each collider, with its body and its agent.
const SNAPSHOT_BYTES_EACH: usize = 3000;
/// How long the timeline goes on after a fight is decided.
const AFTERMATH: Duration = Duration::from_secs(3);

#[derive(Clone)]
struct State {
    simulation: Simulation,
    capture: FrameCapture,
}

/// A frame's number is its tick.
pub(crate) struct Live {
    pub(crate) draft: Draft,
    /// Runs in place of the draft's scene, until the next edit.
    pub(crate) trial: Option<Scene>,
    /// What the user is told that the trial is.
    pub(crate) trial_name: String,
    state: State,
    /// Each by the tick that it runs next.
    snapshots: BTreeMap<usize, State>,
    /// Each change of the user's orders that is not in the script yet.
    inputs: BTreeMap<usize, (AgentId, Orders)>,
    /// The agent that the user drives, and the orders in force.
    pub(crate) driving: Option<(AgentId, Orders)>,
    pub(crate) history: History,
    /// The tick on which the fight was decided.
    decided: Option<usize>,
    stamps: Vec<(PathBuf, Option<(SystemTime, u64)>)>,
    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    was_offered_loading: bool,
}

impl Live {
    pub(crate) fn new(scene: &Scene) -> Result<Self, SceneError> {
        let (state, draft) = (State::new(scene)?, Draft::new(scene));
        let (trial, inputs, driving, history, decided, stamps) = Default::default();
        let snapshots = [(0, state.clone())].into();
        let mut live = Self {
            draft,
            trial,
            trial_name: String::new(),
            state,
            snapshots,
            inputs,
            driving,
            history,
            decided,
            stamps,
            was_offered_loading: false,
        };
        live.watch_files();
        Ok(live)
    }

    /// The scene that runs.
    pub(crate) fn scene(&self) -> &Scene {
        self.state.simulation.scene()
    }

    pub(crate) fn simulation(&self) -> &Simulation {
        &self.state.simulation
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.draft.is_unsaved() || !self.inputs.is_empty()
    }

    /// Whether another tick is to come. One who drives is not stopped by the scene's duration.
    pub(crate) fn goes_on(&self, journal: &Journal) -> bool {
        self.driving.is_some() || journal.end() as u64 <= self.scene().last_tick()
    }

    /// The last tick worth watching: the scene's, or one soon after its fight was decided.
    pub(crate) fn finale(&self) -> usize {
        let (last, aftermath) = (self.scene().last_tick() as usize, self.scene().tick_at(AFTERMATH) as usize);
        self.decided.map_or(last, |decided| last.min(decided + aftermath))
    }

    pub(crate) fn next_time(&self, journal: &Journal) -> Duration {
        self.scene().time_of(journal.end() as u64)
    }

    /// The `at` of a command for that tick.
    pub(crate) fn seconds(&self, tick: usize) -> f64 {
        (self.scene().time_of(tick as u64).as_secs_f64() * 1e7).round() / 1e7
    }

    /// Runs a tick and keeps its frame.
    pub(crate) fn step(&mut self, journal: &mut Journal, limit: usize) {
        let (tick, mut extra) = (journal.end(), 0);
        // The first tick of people and vehicles builds their maps, which no later change should have to do again.
        if tick.is_multiple_of(SNAPSHOT_EVERY) || tick == 1 {
            self.snapshots.insert(tick, self.state.clone());
            extra = self.state.simulation.physics().colliders.len() * SNAPSHOT_BYTES_EACH;
        }
        let input = self.driving.filter(|input| self.inputs.values().next_back() != Some(input));
        self.inputs.extend(input.map(|input| (tick, input)));
        let frame = self.state.step(input);
        self.history.push(frame, extra, limit, journal);
        self.decided = self.decided.or_else(|| self.state.simulation.outcome().map(|_| tick));
        // The oldest frame that is kept must stay reachable.
        if let Some((&oldest, _)) = self.snapshots.range(..=journal.first()).next_back().filter(|_| journal.first() > 0)
        {
            self.snapshots = self.snapshots.split_off(&oldest);
        }
    }

    /// Forgets `tick` and all after it, so that they can go otherwise, and goes on with `scene`.
    pub(crate) fn rewind(&mut self, tick: usize, scene: &Scene, journal: &mut Journal) -> Result<(), SceneError> {
        if tick >= journal.end() {
            return self.state.simulation.replace_scene(scene);
        }
        let (from, snapshot) =
            self.snapshots.range(..=tick).next_back().map_or((tick, &self.state), |(&at, it)| (at, it));
        let mut state = snapshot.clone();
        state.simulation.replace_scene(scene)?;
        self.state = state;
        for again in from..tick {
            self.state.step(self.inputs.get(&again).copied());
        }
        self.snapshots.split_off(&(tick + 1));
        self.inputs.split_off(&tick);
        self.decided = self.decided.filter(|&decided| decided < tick);
        self.history.truncate(tick, journal);
        Ok(())
    }

    /// Runs the trial or the draft's scene from here on, and forgets the ticks that would go otherwise in it.
    pub(crate) fn follow_draft(&mut self, journal: &mut Journal) -> Result<(), SceneError> {
        let scene = self.trial.as_ref().unwrap_or(self.draft.scene()).clone();
        let end = if self.driving.is_some() { journal.end() as u64 } else { scene.last_tick() + 1 };
        let first = self.simulation().first_difference(&scene).min(end) as usize;
        if first <= journal.first() && journal.first() > 0 || first == 0 {
            return self.start_again(&scene, journal);
        }
        self.rewind(first, &scene, journal)
    }

    pub(crate) fn start_again(&mut self, scene: &Scene, journal: &mut Journal) -> Result<(), SceneError> {
        self.state = State::new(scene)?;
        (self.snapshots, self.history, self.decided) = ([(0, self.state.clone())].into(), History::default(), None);
        self.inputs.clear();
        journal.clear();
        Ok(())
    }

    /// Gives the driven agent back to its brain, and writes what was played into the script.
    pub(crate) fn let_go(&mut self, journal: &Journal) -> Result<(), SceneError> {
        self.driving = None;
        let Some(name) = self.inputs.values().next().and_then(|input| self.simulation().name(input.0)) else {
            return Ok(());
        };
        let start =
            |tick| format!("[[script]]\nat = {}\ndo = \"drive\"\nagent = {}\n", self.seconds(tick), Field::from(name));
        let entries = self.inputs.iter().map(|(&tick, (_, orders))| start(tick) + &keys_of(orders));
        let mut edits = vec![Edit::Script(entries.chain([start(journal.end()) + "release = true\n"]).collect(), 0.0)];
        if journal.end() as u64 > self.scene().last_tick() {
            edits.push(Edit::set(None, "duration", self.seconds(journal.end()).ceil()));
        }
        self.draft.apply(format!("Play as {name}"), edits)?;
        self.inputs.clear();
        self.state.simulation.replace_scene(self.draft.scene())
    }

    /// Whether it has files to watch.
    pub(crate) fn is_watched(&self) -> bool {
        self.stamps.iter().any(|(_, stamp)| stamp.is_some())
    }

    /// Takes the scene's files as they are now for known.
    pub(crate) fn watch_files(&mut self) {
        self.stamps = self.draft.scene().files().into_iter().map(|path| (path.to_owned(), stamp(path))).collect();
    }

    /// Whether one of its files has changed since this was last asked.
    pub(crate) fn files_changed(&mut self) -> bool {
        let mut changed = false;
        for (path, known) in &mut self.stamps {
            // While an editor saves, the file may be gone or empty for a moment.
            let now = stamp(path).filter(|&(_, length)| length > 0);
            changed |= now.is_some() && std::mem::replace(known, now) != now;
        }
        changed
    }
}

impl State {
    fn new(scene: &Scene) -> Result<Self, SceneError> {
        let mut simulation = Simulation::new(scene)?;
        simulation.ai_mut().set_explaining(true);
        Ok(Self { simulation, capture: FrameCapture::new() })
    }

    fn step(&mut self, input: Option<(AgentId, Orders)>) -> hulldown::Frame {
        if let Some((agent, orders)) = input {
            // One that has despawned takes no orders, and needs none.
            self.simulation.drive(agent, Some(orders)).ok();
        }
        self.simulation.step();
        self.simulation.frame(&mut self.capture)
    }
}

/// The keys of a `drive` command that are not at their defaults, with every digit.
fn keys_of(orders: &Orders) -> String {
    let keys = [
        ("throttle", (orders.throttle != 0.0).then(|| orders.throttle.to_string())),
        ("steer", (orders.steer != 0.0).then(|| orders.steer.to_string())),
        ("aim", orders.aim.map(|aim| aim.to_string())),
        ("fire", orders.fire.then(|| true.to_string())),
        ("crouch", orders.crouch.then(|| true.to_string())),
    ];
    keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?))).collect()
}

fn stamp(path: &std::path::Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
