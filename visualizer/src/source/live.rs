//! A scene that is simulated as it is watched, and that can be changed at any past tick.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use hulldown::{AgentId, FrameCapture, Orders};
use hulldown_scenes::{Record, Scene, SceneError, Simulation};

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

/// A tank in the user's hands, or with `None` given back to its brain.
type Input = (AgentId, Option<Orders>);

/// A frame's number is its tick.
pub(crate) struct Live {
    /// The scene as it was opened, without edits.
    pub(crate) original: Scene,
    state: State,
    /// Each by the tick that it runs next.
    snapshots: BTreeMap<usize, State>,
    inputs: BTreeMap<usize, Input>,
    /// The tank that the user drives, and the orders in force.
    pub(crate) driving: Option<(AgentId, Orders)>,
    pub(crate) history: History,
    /// Made from events in the log, to be added on export.
    pub(crate) expectations: Vec<Record>,
    /// The tick on which the fight was decided.
    decided: Option<usize>,
    stamps: Vec<(PathBuf, Option<(SystemTime, u64)>)>,
}

impl Live {
    pub(crate) fn new(scene: &Scene) -> Result<Self, SceneError> {
        let mut simulation = Simulation::new(scene)?;
        simulation.ai_mut().set_explaining(true);
        let state = State { simulation, capture: FrameCapture::new() };
        let (inputs, driving, history, expectations, decided) = Default::default();
        let stamps = scene.files().into_iter().map(|path| (path.to_owned(), stamp(path))).collect();
        let snapshots = [(0, state.clone())].into();
        Ok(Self { original: scene.clone(), state, snapshots, inputs, driving, history, expectations, decided, stamps })
    }

    /// The scene with its edits.
    pub(crate) fn scene(&self) -> &Scene {
        self.state.simulation.scene()
    }

    pub(crate) fn simulation(&self) -> &Simulation {
        &self.state.simulation
    }

    pub(crate) fn is_edited(&self) -> bool {
        !self.expectations.is_empty() || self.scene().text() != self.original.text()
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

    /// Runs a tick and keeps its frame.
    pub(crate) fn step(&mut self, journal: &mut Journal, limit: usize) {
        let (tick, mut extra) = (journal.end(), 0);
        if tick.is_multiple_of(SNAPSHOT_EVERY) {
            self.snapshots.insert(tick, self.state.clone());
            extra = self.state.simulation.physics().colliders.len() * SNAPSHOT_BYTES_EACH;
        }
        let last_driven = tick.checked_sub(1).and_then(|last| self.inputs.get(&last)).filter(|input| input.1.is_some());
        let input = match (self.driving, last_driven) {
            (driving, Some(&(old, _))) if driving.is_none_or(|(agent, _)| agent != old) => Some((old, None)),
            (driving, _) => driving.map(|(agent, orders)| (agent, Some(orders))),
        };
        self.inputs.extend(input.map(|input| (tick, input)));
        let frame = self.state.step(input);
        self.history.push(frame, extra, limit, journal);
        self.decided = self.decided.or_else(|| self.state.simulation.outcome().map(|_| tick));

        // The oldest frame that is kept must stay reachable.
        if let Some((&oldest, _)) =
            self.snapshots.range(1..=journal.first().max(1)).next_back().filter(|_| journal.first() > 0)
        {
            self.snapshots = self.snapshots.split_off(&oldest);
            self.inputs = self.inputs.split_off(&(oldest - 1));
        }
    }

    /// Forgets `tick` and all after it, so that they can go otherwise.
    pub(crate) fn rewind(&mut self, tick: usize, journal: &mut Journal) {
        if tick < journal.end() {
            self.state = self.state_before(tick);
            self.forget_from(tick, journal);
        }
    }

    /// Runs `tick` again with more `[[script]]` entries. If they are refused, nothing changes.
    pub(crate) fn edit(
        &mut self,
        tick: usize,
        script: &str,
        journal: &mut Journal,
        limit: usize,
    ) -> Result<(), SceneError> {
        let mut state = if tick < journal.end() { self.state_before(tick) } else { self.state.clone() };
        state.simulation.add_script(script)?;
        self.forget_from(tick, journal);
        self.snapshots.insert(tick, state.clone());
        self.state = state;
        self.step(journal, limit);
        Ok(())
    }

    /// The scene with its edits and its new expectations.
    pub(crate) fn exported(&self) -> Result<Scene, SceneError> {
        self.expectations.iter().try_fold(self.scene().clone(), |scene, record| scene.with_expectation(record))
    }

    /// Whether it has files to watch.
    pub(crate) fn is_watched(&self) -> bool {
        !self.stamps.is_empty()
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

    /// Watches the same files as `old`, which ran the scene that this one was edited from.
    pub(crate) fn inherit(&mut self, old: &mut Self) {
        self.original = old.original.clone();
        self.stamps = std::mem::take(&mut old.stamps);
        self.expectations = std::mem::take(&mut old.expectations);
    }

    fn state_before(&self, tick: usize) -> State {
        let (from, snapshot) =
            self.snapshots.range(..=tick).next_back().map_or((tick, &self.state), |(&at, it)| (at, it));
        let mut state = snapshot.clone();
        for again in from..tick {
            state.step(self.inputs.get(&again).copied());
        }
        state
    }

    fn forget_from(&mut self, tick: usize, journal: &mut Journal) {
        self.snapshots.split_off(&(tick + 1));
        self.inputs.split_off(&tick);
        self.decided = self.decided.filter(|&decided| decided < tick);
        self.history.truncate(tick, journal);
    }
}

impl State {
    fn step(&mut self, input: Option<Input>) -> hulldown::Frame {
        if let Some((agent, orders)) = input {
            // A tank that has despawned takes no orders, and needs none.
            self.simulation.drive(agent, orders).ok();
        }
        self.simulation.step();
        self.simulation.frame(&mut self.capture)
    }
}

fn stamp(path: &std::path::Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
