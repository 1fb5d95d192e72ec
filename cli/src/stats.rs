//! What `run --stats` writes.

use hulldown_scenes::Simulation;
use serde_json::{Map, Value, json};

const STAGES: [&str; 7] = ["physics", "navigation", "sensors", "handler", "brains", "recording", "tick"];
/// Beyond so many ticks only every second one is kept, then every fourth, so that memory stays flat.
const MAX_SAMPLES: usize = 1 << 17;

#[derive(Default)]
pub(crate) struct Stats {
    ticks: u64,
    agents: usize,
    contacts: u64,
    rays: u64,
    /// Nanoseconds for each stage.
    samples: Vec<[u64; STAGES.len()]>,
    halvings: u32,
    /// The first tick of the run, which builds the navmeshes. It counts for nothing else that is timed.
    load: u64,
    worst: [u64; STAGES.len()],
    /// The one that took longest as a whole.
    worst_tick: Option<u64>,
}

impl Stats {
    pub(crate) fn observe(&mut self, simulation: &Simulation, recording: std::time::Duration) {
        let (ai, times) = (simulation.ai(), simulation.stage_times());
        if self.samples.len() == MAX_SAMPLES {
            self.samples = self.samples.iter().copied().step_by(2).collect();
            self.halvings += 1;
        }
        let stages = [
            times.physics,
            times.navigation,
            times.sensors,
            times.handler,
            times.brains,
            recording,
            times.tick + recording,
        ];
        let stages = stages.map(|time| time.as_nanos() as u64);
        if self.ticks == 0 {
            self.load = stages[STAGES.len() - 1];
        } else {
            if self.ticks.trailing_zeros() >= self.halvings {
                self.samples.push(stages);
            }
            if stages.last() >= self.worst.last() {
                self.worst_tick = simulation.tick();
            }
            self.worst = std::array::from_fn(|stage| self.worst[stage].max(stages[stage]));
        }
        self.ticks += 1;
        self.agents = self.agents.max(ai.roster().ids().len());
        self.contacts += ai.sensors().lists().contact_count() as u64;
        self.rays += ai.sensors().rays_cast();
    }

    pub(crate) fn to_json(&self) -> String {
        let report = json!({
            "ticks": self.ticks,
            "agents": self.agents,
            "contacts": self.contacts,
            "rays": self.rays,
            "load_ms": self.load as f64 / 1e6,
            "median_ms": self.percentile(50),
            "p99_ms": self.percentile(99),
            "worst_ms": Map::from_iter(STAGES.into_iter().zip(self.worst).map(|(name, time)| (name.to_owned(), json!(time as f64 / 1e6)))),
            "worst_tick": self.worst_tick,
        });
        format!("{report:#}\n")
    }

    fn percentile(&self, percent: usize) -> Map<String, Value> {
        let of_stage = |(stage, name): (usize, &str)| {
            let mut times: Vec<u64> = self.samples.iter().map(|sample| sample[stage]).collect();
            times.sort_unstable();
            let rank = (times.len() * percent).div_ceil(100).saturating_sub(1);
            (name.to_owned(), json!(times.get(rank).map_or(0.0, |&nanoseconds| nanoseconds as f64 / 1e6)))
        };
        STAGES.into_iter().enumerate().map(of_stage).collect()
    }
}
