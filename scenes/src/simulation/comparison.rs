//! Two versions of a scene, side by side.

use std::time::Duration;

use super::Simulation;
use crate::{Record, Scene, SceneError};

impl Simulation {
    /// The first tick that could go otherwise in another version of its scene. That is 0 unless only the script, the
    /// title, the duration or the expectations differ, and `u64::MAX` if no tick could.
    pub fn first_difference(&self, other: &Scene) -> u64 {
        first_difference(&self.scene, other)
    }

    /// Goes on with a version of its scene that has another script. The ticks that have run stay as they were, so to get
    /// a true run of that version, call this on a clone from before the [`first_difference`](Self::first_difference).
    /// A version that differs from tick 0 on is refused.
    pub fn replace_scene(&mut self, scene: &Scene) -> Result<(), SceneError> {
        if self.first_difference(scene) == 0 {
            return Err(scene.error("differs from the running scene from its start, so it must be run afresh"));
        }
        self.scene = scene.clone();
        Ok(())
    }
}

fn first_difference(one: &Scene, other: &Scene) -> u64 {
    let keys = |scene: &Scene| crate::format::scene::essence(scene.text());
    let (Some(mut own), Some(mut others)) = (keys(one), keys(other)) else { return 0 };
    let [own_script, other_script] =
        [&mut own, &mut others].map(|keys| match keys.as_object_mut()?.shift_remove("script")? {
            serde_json::Value::Array(entries) => Some(entries),
            _ => None,
        });
    let same_levels = one.levels().into_iter().zip(other.levels()).all(|(own, others)| std::ptr::eq(own, others));
    if own != others || !same_levels || !one.has_includes_of(other) {
        return 0;
    }
    let timed = |script: Option<Vec<serde_json::Value>>| {
        let tick = |entry: &serde_json::Value| {
            Duration::try_from_secs_f64(entry["at"].as_f64().unwrap_or(0.0)).unwrap_or_default()
        };
        let mut entries: Vec<_> =
            script.into_iter().flatten().map(|it| (one.definition().timing.first_tick_from(tick(&it)), it)).collect();
        entries.sort_by_key(|&(tick, _)| tick);
        entries
    };
    let (own, others) = (timed(own_script), timed(other_script));
    let alike = own.iter().zip(&others).take_while(|(own, others)| own == others).count();
    [own.get(alike), others.get(alike)].into_iter().flatten().map(|&(tick, _)| tick).min().unwrap_or(u64::MAX)
}

/// Runs two scenes tick by tick, and notes where their events first differ.
#[derive(Debug)]
#[non_exhaustive]
pub struct Comparison {
    runs: [Simulation; 2],
    /// That tick, and the first event that only the one or the other has on it.
    pub parting: Option<(u64, [Option<Record>; 2])>,
    /// For each, how often an opponent was detected, and when first.
    pub detections: [(u64, Option<Duration>); 2],
}

impl Comparison {
    /// No tick has run yet.
    pub fn new(one: &Scene, other: &Scene) -> Result<Self, SceneError> {
        Ok(Self {
            runs: [Simulation::new(one)?, Simulation::new(other)?],
            parting: None,
            detections: Default::default(),
        })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.runs
            .iter()
            .map(|run| (run.state.ticks as f32 / (run.scene.last_tick() + 1) as f32).min(1.0))
            .fold(1.0, f32::min)
    }

    /// Runs a tick of each. False if both were over.
    pub fn step(&mut self) -> bool {
        let (mut tick, mut records) = (None, [Vec::new(), Vec::new()]);
        for (index, run) in self.runs.iter_mut().enumerate().filter(|(_, run)| !run.is_finished()) {
            tick = Some(run.step());
            let (count, first) = &mut self.detections[index];
            *count += run.detections().count() as u64;
            *first = first.or((*count > 0).then(|| run.time()));
            records[index].extend(self.parting.is_none().then(|| run.records()).into_iter().flatten());
        }
        if let Some(tick) = tick.filter(|_| records[0] != records[1]) {
            let only = |own: &[Record], others: &[Record]| own.iter().find(|record| !others.contains(record)).cloned();
            self.parting = Some((tick, [only(&records[0], &records[1]), only(&records[1], &records[0])]));
        }
        tick.is_some()
    }
}
