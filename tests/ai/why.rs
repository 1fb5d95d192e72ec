use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::{Blocker, Explainer, FilterContext, FrameCapture, Random, Verdict, Why};

use crate::frames::{busy_run, every_shape, tick};
use crate::world::{World, foe, guard};

fn ask(world: &mut World, agent: AgentId, other: AgentId) -> Why {
    world.ai.set_explaining(true);
    Why::new(&tick(world, &mut FrameCapture::new()), agent, other).unwrap()
}

/// A guard at the origin, who faces -Z, and a fox on the X axis.
fn headline(watcher: Agent, x: f32, fox: Agent) -> Why {
    let mut world = World::default();
    let (watcher, fox) = (world.spawn(0.0, watcher.name("guard")), world.spawn(x, fox.name("fox")));
    ask(&mut world, watcher, fox)
}

#[test]
fn each_cause_is_named_with_its_amount() {
    let narrow = guard().sight(Sight::new().fov_degrees(100.0));
    for (why, words) in [
        (headline(guard(), 42.5, foe()), "out of range by 12.0 m"),
        (headline(guard(), 30.52, foe()), "out of range by 0.020 m"),
        (headline(narrow, 10.0, foe().sight_points([Vec3::ZERO])), "outside the cone by 40.0°"),
        (headline(guard(), 5.0, foe().team(1)), "excluded by the rule same_team"),
        (headline(guard().excluded_teams([2]), 5.0, foe()), "excluded by the rule excluded_teams"),
        (headline(guard().ignore_player(true), 5.0, foe().player(true)), "excluded by the rule ignore_player"),
        (headline(guard(), 5.0, foe().life(Life::Dead)), "filtered out as dead"),
        (headline(guard().life(Life::Dying), 5.0, foe()), "the observer is dying"),
        (headline(Agent::new(), 5.0, foe()), "the observer has no sight"),
    ] {
        assert_eq!(why.headline, format!("guard does not sense fox: {words}"));
    }
}

#[test]
fn a_blocker_is_named_and_its_rays_end_on_it() {
    let frames = busy_run();
    let [guard, fox] = ["guard", "fox"].map(|name| frames[30].agent_named(name).unwrap().id);
    let why = Why::new(&frames[30], guard, fox).unwrap();
    assert_eq!((why.verdict, why.blocked_by.as_deref()), (Verdict::Blocked, Some("barn")));
    let barn = frames[30].pieces().find(|piece| piece.label() == "barn").unwrap();
    assert!(why.is_blocked_by(Blocker::Piece(barn.id)));
    assert!(why.rays.len() == 4 && why.rays.iter().all(|ray| (ray.stop.unwrap().0.x - 11.5).abs() < 1e-3));
    assert!(why.to_string().contains("the internal lose timer has 4.1 s left"), "{why}");
    assert!(why.to_string().contains("guard went from attack to search at 2.10 s. Guard: "), "{why}");
}

#[test]
fn scores_are_listed_with_their_terms() {
    let frame = &busy_run()[0];
    let why = Why::new(frame, frame.agent_named("fox").unwrap().id, frame.agents[0].id).unwrap();
    assert_eq!(why.thinking, ["Scores:", "  0.80 hide (chosen)", "    0.90 cover"]);
}

#[test]
fn one_who_was_passed_over_is_told_for_whom_and_by_which_selector() {
    let mut world = World::default();
    let watcher = world.spawn(0.0, guard());
    let (far, _) = (world.spawn(20.5, foe()), world.spawn(-5.5, foe().name("hare")));
    let why = ask(&mut world, watcher, far);
    assert_eq!(why.reasons.last().unwrap(), "Passed over for hare by the selector `closest`: 5.0 m against 20.0 m.");
}

#[test]
fn fight_only_and_a_games_own_filter_are_explained() {
    let mut world = World::default();
    world.ai.add_filter("shy", |cx: &FilterContext<'_>| !cx.other().profile().has_tag("hidden"));
    let (duellist, hidden) = (world.spawn(3.0, foe().name("duellist")), world.spawn(6.0, foe().tags(["hidden"])));
    let (bound, shy) =
        (world.spawn(0.0, guard().fight_only(duellist)), world.spawn(-2.0, guard().custom_filter("shy")));
    assert_eq!(ask(&mut world, bound, duellist).verdict, Verdict::Sensed);
    assert!(ask(&mut world, bound, hidden).reasons[0].contains("fights only duellist"));
    assert_eq!(ask(&mut world, shy, hidden).brief, "excluded by the game's filter");
    assert_eq!(ask(&mut world, shy, bound).verdict, Verdict::Sensed);
}

#[test]
fn a_games_own_filter_is_asked_about_those_who_are_hidden_or_far() {
    let mut world = World::default();
    world.ai.add_filter("shy", |cx: &FilterContext<'_>| !cx.other().profile().has_tag("hidden"));
    let shy = world.spawn(0.0, guard().custom_filter("shy"));
    world.wall(5.0);
    for x in [10.0, -90.0] {
        let (excluded, allowed) = (world.spawn(x, foe().tags(["hidden"])), world.spawn(x + 2.0, foe()));
        assert_eq!(ask(&mut world, shy, excluded).brief, "excluded by the game's filter");
        assert!(!ask(&mut world, shy, allowed).to_string().contains("filter"));
    }
}

#[test]
fn a_list_that_lags_behind_the_world_is_owned_up_to() {
    let mut world = World::default();
    let slow = world.spawn(0.0, guard().sight(Sight::new().interval(Duration::from_secs(50))));
    let fox = world.spawn(90.0, foe());
    world.run(501);
    world.put(fox, 5.0);
    let why = ask(&mut world, slow, fox);
    assert!(why.to_string().contains("does not yet have #2, because it scans every 50 s"), "{why}");
}

#[test]
fn the_explanation_of_every_pair_agrees_with_what_was_sensed_as_the_world_changes() {
    let (mut explainer, mut verdicts) = (Explainer::new(), std::collections::HashSet::new());
    for seed in 0..12 {
        let (mut world, mut capture, mut random) = (World::default(), FrameCapture::new(), Random::new(seed, 0));
        let mut number = move |most: f32| random.fraction() * most;
        let mut pose = |spread: f32| {
            let place = Vec3::new(number(spread), number(3.0), number(spread));
            Pose::from_parts(place, Rotation::from_rotation_y(number(6.3)) * Rotation::from_rotation_x(number(0.4)))
        };
        world.ai.set_ignored_groups(Group::GROUP_2);
        let mut obstacles = Vec::new();
        for (index, shape) in every_shape().into_iter().chain(every_shape()).enumerate() {
            let groups =
                InteractionGroups::all().with_memberships(if index % 9 == 1 { Group::GROUP_2 } else { Group::ALL });
            let collider =
                ColliderBuilder::new(shape).position(pose(20.0)).sensor(index % 5 == 0).collision_groups(groups);
            obstacles.push(world.colliders.insert(collider));
            world
                .ai
                .set_obstacle(
                    &world.colliders,
                    obstacles[index],
                    Obstacle::new().blocks_sight((index % 4 == 0).then_some(index % 8 == 0)),
                )
                .unwrap();
        }
        let mut bodies = Vec::new();
        for index in 0..8u8 {
            let hull = world.body(0.0, ColliderBuilder::new(every_shape().swap_remove(index.into())));
            let turret = world.body(0.0, ColliderBuilder::cuboid(0.2, 0.2, 1.0).translation(Vec3::Y));
            let sight = Sight::new().range(11.0).lose_range(15.0).fov_degrees(150.0).eye(Vec3::new(0.0, 1.0, -1.5));
            let agent = Agent::new().team(index % 3).part(turret).blocks_sight(index % 2 == 0);
            world.ai.spawn(hull, agent.sight(sight.mounted_on((index % 3 == 0).then_some(turret)))).unwrap();
            bodies.push([hull, turret]);
        }
        for step in 0..6 {
            for &[hull, turret] in bodies.iter().skip(step % 2).step_by(if step == 0 { 1 } else { 2 }) {
                let place = pose(20.0);
                world.bodies[hull].set_position(place, true);
                world.bodies[turret].set_position(Pose::from_parts(place.translation, pose(1.0).rotation), true);
            }
            world.colliders[obstacles[step * 3 + 1]].set_enabled(false);
            let frame = tick(&mut world, &mut capture);
            let everyone: Vec<AgentId> = frame.agents.iter().map(|agent| agent.id).collect();
            for why in everyone.iter().flat_map(|&agent| explainer.why_each(&frame, agent, &everyone)) {
                let contact = world.ai.sensors().lists().of(why.agent).get(why.other);
                let explained = (why.verdict == Verdict::Sensed).then_some((why.distance, why.exposure));
                assert_eq!(explained, contact.map(|it| (it.distance, it.exposure)), "seed {seed}, step {step}: {why}");
                assert!(!why.to_string().contains("'s list"), "seed {seed}, step {step}: {why}");
                verdicts.insert(why.verdict);
            }
        }
    }
    assert_eq!(verdicts.len(), 5, "{verdicts:?}");
}
