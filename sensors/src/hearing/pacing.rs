//! Keeps the work of spreading sound even from tick to tick.

use hulldown_core::Roster;
use rapier3d::math::Vec3;

use super::travel::Source;
use crate::geometry::{Bounds, FAR};
use crate::manager::SensorManager;
use crate::noise::Noise;

/// How many ways round walls one tick works out before further noises have to wait.
const WAYS_PER_TICK: usize = 24;
/// The most ticks that a noise waits.
const LONGEST_WAIT: u8 = 3;
/// The graph is built ahead of need for noises up to this loudness, which is that of a shout or a rifle.
const USUAL_LOUDNESS: f32 = 2.0;

impl SensorManager {
    /// Puts the noises that have waited before this tick's own, and holds back those for which there is no time.
    ///
    /// The work is counted before any is done, so who waits does not depend on what the graph has kept.
    pub(super) fn pace_noises(&mut self, roster: &Roster) {
        if self.late_noises.is_empty() && self.noises.len() <= 1 {
            return;
        }
        let longest_range = self.records.agents.iter().filter_map(|(_, record)| record.settings.senses.hearing);
        let longest_range = longest_range.filter(|it| it.spread).map(|it| it.range).reduce(f32::max);
        if self.late_noises.is_empty() && longest_range.is_none() {
            return;
        }
        let mut queue = std::mem::take(&mut self.late_noises);
        queue.extend(self.noises.drain(..).map(|noise| (noise, 0)));
        for (noise, _) in &mut queue {
            noise.maker = noise.maker.filter(|&maker| roster.get(maker).is_some());
        }
        let ways = |noise| longest_range.map_or(0, |range| self.count_ways(roster, noise, range));
        let costs: Vec<_> = queue.iter().map(|(noise, _)| ways(noise)).collect();

        // A burst that does not fit into the ticks that it has left is shared evenly among them.
        let (mut allowed, mut due) = (WAYS_PER_TICK, 0);
        for ((_, waited), cost) in queue.iter().zip(&costs) {
            due += cost;
            allowed = allowed.max(due.div_ceil(usize::from(LONGEST_WAIT.saturating_sub(*waited)) + 1));
        }
        let mut spent = 0;
        for ((noise, waited), cost) in queue.into_iter().zip(costs) {
            if cost == 0 || spent < allowed || waited >= LONGEST_WAIT {
                spent += cost;
                self.noises.push(noise);
            } else {
                self.late_noises.push((noise, waited + 1));
            }
        }
    }

    /// For how many listeners a way round has to be looked for.
    fn count_ways(&self, roster: &Roster, noise: &Noise, longest_range: f32) -> usize {
        let Some(source) = Source::of(noise, self) else { return 0 };
        let (reach, mut count) = (Vec3::splat((longest_range * noise.loudness).min(FAR)), 0);
        self.world.crowd.index.keys_in(&Bounds::around(source.position, reach).padded(), &mut |slot| {
            let Some(geometry) = self.world.agents.get(slot as usize) else { return };
            let Some(agent) = geometry.agent else { return };
            // The tree may also give some who are just outside the box, depending on how it has grown.
            let is_near = geometry.outline.centre.distance(source.position) <= reach.x;
            let passage =
                self.passage(agent, source).filter(|it| is_near && it.hearing.spread && it.distance() <= it.reach());
            let is_walled_off =
                passage.is_some_and(|it| self.interest(roster, agent, noise).is_some() && !it.is_open());
            count += usize::from(is_walled_off);
        });
        count
    }

    /// Builds the graph round those who hear round walls, so that their first noises do not have to.
    pub(crate) fn prepare_spreading(&mut self) {
        let (world, records) = (&self.world, &self.records);
        let Some(graph) = self.spreading.idle_graph() else { return };
        graph.prepare(world, |slot| {
            let geometry = Some(&world.agents[slot]).filter(|geometry| geometry.is_placed)?;
            let hearing = records.agents.get(geometry.agent?)?.settings.senses.hearing.filter(|it| it.spread)?;
            Some((geometry.eye, hearing.reach(USUAL_LOUDNESS)))
        });
    }
}
