//! The step of a tick in which probes measure.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use fearless_simd_macros::simd;
use hulldown_core::{AgentId, Clock, Roster};
use rapier3d::math::{Mat3, Pose, Vec3};

use super::state::{ProbeHit, Suites};
use crate::equipment::FittedProbe;
use crate::geometry::{Fan, LANES, normalized};
use crate::records::Records;
use crate::world::World;

/// Runs every probe that is due. `keys` is memory to work in.
pub(crate) fn run_probes(
    suites: &mut Suites,
    (world, roster, records): (&World, &Roster, &Records),
    clock: &Clock,
    keys: &mut Vec<u32>,
) {
    for &agent in &records.working {
        let Some((equipment, suite)) = records.equipment(agent).zip(suites.states.get_mut(agent)) else { continue };
        for (number, probe) in equipment.probes.iter().enumerate() {
            let mount = suite.pose_of(probe.mount).filter(|_| roster.get(agent).is_some_and(|it| it.is_living()));
            let (state, settings) = (&mut suite.probes[number], &probe.settings);
            let Some(mount) = mount else {
                state.clear();
                continue;
            };
            if state.next_scan.is_due(settings.interval, clock) {
                let pose = Pose::from_parts(mount.transform_point(settings.eye), normalized(mount.rotation));
                state.next_scan.restart(settings.interval, agent, clock);
                state.pose = Some(pose);
                state.hits.clear();
                dispatch!(Level::new(), simd => measure(simd, world, (agent, probe, &pose), keys, &mut state.hits));
            }
        }
    }
}

#[simd]
fn measure<S: Simd>(
    simd: S,
    world: &World,
    rays: (AgentId, &FittedProbe, &Pose),
    keys: &mut Vec<u32>,
    hits: &mut Vec<Option<ProbeHit>>,
) {
    let (agent, probe, pose) = rays;
    let range = probe.settings.range;
    let axes = Mat3::from_quat(pose.rotation) * range;
    for directions in probe.directions.chunks(LANES) {
        let mut ways = [[0.0; LANES]; 3];
        for lane in 0..LANES {
            let way: Vec3 = axes * directions[lane.min(directions.len() - 1)];
            [ways[0][lane], ways[1][lane], ways[2][lane]] = way.into();
        }
        let [x, y, z] = ways;
        let way = [f32x16::load_array(simd, x), f32x16::load_array(simd, y), f32x16::load_array(simd, z)];
        let (fan, rays) = (Fan { origin: pose.translation, way }, (1 << directions.len()) - 1);
        let (times, colliders) = world.first_solids(simd, (&fan, rays), agent.slot() as u32, keys);
        hits.extend(times.into_iter().zip(colliders).take(directions.len()).map(|(time, collider)| {
            let collider = world.colliders.get(collider)?;
            let agent = world.agents.get(collider.owner as usize).and_then(|owner| owner.agent);
            // A ray that starts inside a solid has the least time that is not zero.
            let distance = if time > f32::MIN_POSITIVE { time * range } else { 0.0 };
            Some(ProbeHit { distance, collider: collider.handle, agent })
        }));
    }
}
