//! What several sensors and probes cost.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::{QueryFilter, Ray};

use crate::run::{Case, Twist, median, timed};
use crate::{CROWD, LEVELS, head, in_turn, ms, row, times};

const TICKS: usize = 30;

/// Each agent's sight, which is what the other tables give it, is joined by a narrow thermal sight and a radar of the same range.
pub(crate) fn sensors() {
    head(&["Level", "Rays, one sensor", "Three", "`sensors`, one", "Three", "Costs"]);
    for (name, level) in LEVELS {
        let mut cases = [(); 2].map(|()| Case::new(level, CROWD, Twist::None));
        let thermal = Sensor::named("thermal").band("heat").range(40.0).fov_degrees(30.0);
        let radar = Sensor::named("radar").band("radar").active(true).range(40.0).fov_degrees(90.0);
        for agent in cases[1].ai.roster().ids().to_vec() {
            cases[1]
                .ai
                .edit(agent, |it| it.sensor(thermal.clone()).sensor(radar.clone()))
                .expect("the settings are sound");
        }
        let [one, three] = in_turn(&mut cases, TICKS);
        let rays = cases.each_ref().map(|case| case.ai.sensors().rays_cast());
        row![name, rays[0], rays[1], ms(one), ms(three), times(three, one)];
    }
}

/// The probes' time is what they add to the `sensors` stage.
pub(crate) fn probes() {
    head(&["Level", "Rays of each probe", "rapier's `cast_ray`", "Probes", "Faster"]);
    for ((name, level), count) in LEVELS.into_iter().flat_map(|level| [(level, 5), (level, 32)]) {
        let probe = Probe::named("front").range(15.0).count(count).fov_degrees(120.0);
        let mut cases = [(); 2].map(|()| Case::new(level, CROWD / 5, Twist::None));
        for (case, probe) in cases.iter_mut().zip([None, Some(&probe)]) {
            for agent in case.ai.roster().ids().to_vec() {
                let edit = case
                    .ai
                    .edit(agent, |it| probe.into_iter().fold(it.sight(None), |it, probe| it.probe(probe.clone())));
                edit.expect("the settings are sound");
            }
        }
        let [without, with] = in_turn(&mut cases, TICKS);
        let (own, plain) =
            (with.saturating_sub(without), median((0..5).map(|_| cast_one_by_one(&cases[1], &probe)).collect()));
        row![name, count, ms(plain), ms(own), times(plain, own)];
    }
}

fn cast_one_by_one(case: &Case, probe: &Probe) -> Duration {
    let (physics, directions) = (&case.workload.physics, Vec::from_iter(probe.directions()));
    let distances = case.workload.walkers.iter().flat_map(|walker| {
        let pose = *physics.bodies[walker.body].position();
        let queries = physics.query_pipeline_with_filter(QueryFilter::new().exclude_rigid_body(walker.body));
        let cast = move |&direction| {
            queries.cast_ray(&Ray::new(pose.translation, pose.rotation * direction), probe.range, true)
        };
        directions.iter().filter_map(cast).map(|(_, distance)| distance)
    });
    timed(|| distances.sum::<f32>()).0
}
