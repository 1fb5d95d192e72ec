//! Position queries.

use hulldown_nav::{Asker, Dropped, Finding, Group, Measure, PathRules, Points, PositionQuery, Test};
use hulldown_utility::Curve;
use rapier3d::prelude::*;

use crate::world::{World, assert_near};

const ASKER: Vec3 = Vec3::new(-3.0, 0.0, 5.0);
const ENEMIES: [Vec3; 2] = [Vec3::new(7.0, 1.6, 0.0), Vec3::new(7.0, 1.6, 4.0)];
const FRIEND: Vec3 = Vec3::new(-1.0, 1.6, 0.0);

/// Round a wall that is 4 m long.
fn run(query: &PositionQuery) -> Vec<Finding> {
    let mut world = World::floor(8.0);
    world.block([0.0, 1.5, 0.0], [0.2, 3.0, 4.0]);
    world.physics.step();
    let mesh = world.mesh();
    let is_clear =
        |from, to| world.physics.cast_ray(&Ray::new(from, to - from), 1.0, true, QueryFilter::new()).is_none();
    query.run(
        &mesh,
        &PathRules::new(),
        &Asker::new(ASKER, &is_clear).target(ENEMIES[0]).enemies(&ENEMIES).friends(&[FRIEND]),
    )
}

fn cover() -> PositionQuery {
    PositionQuery::new(Points::disc(9.0, 600))
        .test(Test::new(Measure::SeenBy).of(Group::Enemies).max(0.0))
        .test(Test::new(Measure::PathDistance).curve(Curve::linear(20.0, 0.0)))
}

#[test]
fn the_best_cover_is_the_nearest_place_that_no_enemy_sees() {
    let findings = run(&cover());
    let is_hidden = |point: Vec3| {
        point.x < 0.0
            && ENEMIES.iter().all(|eye| (point.z + (eye.z - point.z) * -point.x / (eye.x - point.x)).abs() < 2.1)
    };
    let kept: Vec<_> = findings.iter().take_while(|it| it.score.is_ok()).map(|it| it.position).collect();
    assert!(kept.len() > 20 && kept.iter().all(|&point| is_hidden(point)), "{kept:?}");
    assert!(kept.windows(2).all(|pair| pair[0].distance(ASKER) <= pair[1].distance(ASKER) + 0.2));
    assert_near(findings[0].score.unwrap(), 1.0 - kept[0].distance(ASKER) / 20.0, 0.01);
}

#[test]
fn each_dropped_point_says_why() {
    let query = cover().test(Test::new(Measure::Distance).of(Group::Friends).min(2.0));
    let findings = run(&query);
    let reasons: Vec<_> = findings.iter().map(|finding| query.describe(finding)).collect();
    for reason in ["no way", "seen_by enemies 1.0", "seen_by enemies 0.5", "distance friends 1."] {
        assert!(reasons.iter().any(|it| it.starts_with(reason)), "{reason}");
    }
    assert!(findings.iter().all(|it| it.position.z < 8.2 || it.score == Err(Dropped::Unreachable)));
}

#[test]
fn exposure_counts_the_metres_of_the_way_that_are_seen() {
    let findings = run(&PositionQuery::new(Points::rings([4.0], 4)).test(Test::new(Measure::Exposure).max(-1.0)));
    let at = |point: Vec3| findings.iter().find(|it| it.position.distance(point) < 0.1).unwrap().score;
    let exposures = [ASKER + Vec3::X * 4.0, ASKER - Vec3::Z * 4.0].map(|point| match at(point) {
        Err(Dropped::Failed { reading, .. }) => reading,
        other => panic!("{other:?}"),
    });
    assert_near(exposures[0], 4.0, 0.05);
    assert_near(exposures[1], 2.1, 0.4);
}

#[test]
fn bad_numbers_are_refused_by_name() {
    let refusal = |query: PositionQuery| query.check().unwrap_err().to_string();
    assert!(refusal(PositionQuery::new(Points::disc(-1.0, 5))).contains("radius"));
    assert!(refusal(PositionQuery::new(Points::rings([1.0; 200], 200))).contains("40000 points"));
    assert!(refusal(cover().test(Test::new(Measure::Height).min(2.0).max(1.0))).contains("max"));
}
