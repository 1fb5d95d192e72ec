//! What ordinary settings and calls cost, each against the plain city in the same run.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::parry::math::IVector;
use hulldown::rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

use crate::run::{Case, Twist, median, timed};
use crate::workload::Level;
use crate::{CROWD, head, ms, row, times};

/// Two seconds and a half, so that radios speak in unison three times.
const TICKS: usize = 150;

pub(crate) fn features() {
    head(&[
        "Everyone has",
        "Agents",
        "Update",
        "Over the plain city's",
        "99th percentile, over its",
        "Worst, over its",
    ]);
    for (name, agents, twist) in [
        ("A radio of 50 m", CROWD, Twist::Radio(Some(50.0))),
        ("A radio of 300 m", CROWD, Twist::Radio(Some(300.0))),
        ("A radio without a range", CROWD, Twist::Radio(None)),
        ("A threat table", CROWD, Twist::Threat),
        ("`always_aware`", 1_000, Twist::AlwaysAware),
    ] {
        let (mut cases, mut samples) =
            ([Twist::None, twist].map(|twist| Case::new(Level::City, agents, twist)), [Vec::new(), Vec::new()]);
        for _ in 0..TICKS {
            cases.iter_mut().zip(&mut samples).for_each(|(case, samples)| samples.push(case.tick().1));
        }
        samples.iter_mut().for_each(|samples| samples.sort_unstable());
        let over = |rank: usize| times(samples[1][rank], samples[0][rank]);
        row![name, agents, ms(samples[1][TICKS / 2]), over(TICKS / 2), over(TICKS * 99 / 100), over(TICKS - 1)];
    }
}

pub(crate) fn slow_scans() {
    head(&["100,000 agents scan", "Threads", "Rays", "`sensors`", "Update", "Over the baseline for 10,000"]);
    let baseline = Case::new(Level::City, CROWD, Twist::None).measure(6, 6).baseline;
    for (name, twist, threads) in [
        ("On every tick", Twist::None, 2),
        ("Every 0.25 s", Twist::SlowScans, 1),
        ("Every 0.25 s", Twist::SlowScans, 2),
    ] {
        let mut case = Case::new(Level::City, 10 * CROWD, twist);
        case.ai.set_threads(threads);
        let figures = case.measure(if twist == Twist::None { 20 } else { 120 }, 0);
        row![name, threads, figures.rays, ms(figures.sensors), ms(figures.update), times(figures.update, baseline)];
    }
}

pub(crate) fn edits() {
    head(&["On each tick", "Takes", "Of an update"]);
    let mut case = Case::new(Level::City, CROWD, Twist::None);
    let (update, agents) = (case.measure(20, 0).update, case.ai.roster().ids().to_vec());
    type Change = fn(&mut Ai, AgentId, f32) -> Result<(), hulldown::Error>;
    let changes: [(&str, Change); 3] = [
        ("`set_visibility` for each of 10,000", |ai, agent, share| ai.set_visibility(agent, share)),
        ("`edit` of each one's `visibility`", |ai, agent, share| ai.edit(agent, |it| it.visibility(share))),
        ("`edit` of each one's sight", |ai, agent, share| {
            ai.edit(agent, |it| it.sight(Sight::new().range(40.0 * share)))
        }),
    ];
    for (name, change) in changes {
        let mut all =
            |tick| agents.iter().try_for_each(|&agent| change(&mut case.ai, agent, 1.0 - tick as f32 / 100.0));
        let time = median((0..20).map(|tick| timed(|| all(tick).expect("the settings are sound")).0).collect());
        row![name, ms(time), times(time, update)];
    }
    let dug = digging();
    row!["Digging one of 500,000 voxels", ms(dug), times(dug, update)];
}

/// The edit and the next reading of the world together.
fn digging() -> Duration {
    let cells: Vec<_> = (0..500_000).map(|cell| IVector::new(cell % 250, cell / 62_500, cell / 250 % 250)).collect();
    let (mut physics, mut ai) = (PhysicsWorld::new(), Ai::new());
    let ground = physics.insert_collider(ColliderBuilder::voxels(Vec3::ONE, &cells), None);
    let mut dig = |cell: IVector| {
        physics.colliders[ground].shape_mut().as_voxels_mut().expect("it is voxels").set_voxel(cell, false);
        ai.read_world(&physics.bodies, &physics.colliders);
    };
    median((0..9).map(|step| timed(|| dig(IVector::new(step * 20, 7, 100))).0).collect())
}
