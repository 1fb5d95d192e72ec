//! Perception in degrees from Rust: its words in `why`, its overlays, and its state in saves and frames.

use std::time::Duration;

use hulldown::overlay::{Overlay, Overlays};
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::{
    ClarityContext, Clue, Explainer, Flip, Frame, FrameCapture, Light, Memory, Notice, Stimulus, TrackSource, Why,
};

use crate::frames::tick;
use crate::world::{World, foe, guard};

/// A guard at the origin, and a thief 10.5 m along X behind a hedge, 5 m from a lamp.
fn night() -> (World, AgentId, AgentId) {
    let mut world = World::default();
    world.ai.set_ambient(0.1).unwrap();
    world.ai.add_light(Light::new().name("lamp").position([10.5, 5.0, 0.0])).unwrap();
    let hedge = world.colliders.insert(ColliderBuilder::cuboid(0.5, 2.0, 5.0).translation(Vec3::X * 5.0).sensor(true));
    world
        .ai
        .set_obstacle(&world.colliders, hedge, Obstacle::new().name("hedge").density(std::f32::consts::LN_2))
        .unwrap();
    let watcher = guard().name("guard").sight(Sight::new().falloff([(0.0, 1.0), (20.0, 0.6)]).min_clarity(0.2));
    let watcher = watcher.awareness(Awareness::new()).hearing(Hearing::new().range(8.0)).memory(Memory::new());
    let watcher = world.spawn(0.0, watcher.notice(Notice::new().tags(["blood"])));
    let thief = world.spawn(10.5, foe().name("thief").sight_points([Vec3::ZERO]));
    world.ai.add_clue(Clue::new().name("stain").tag("blood").position([-9.0, 0.0, 0.0])).unwrap();
    (world, watcher, thief)
}

/// Frames with a lamp, a hedge, a clue, a noise and a track in them.
pub(crate) fn night_run() -> Vec<Frame> {
    let ((mut world, _, thief), mut capture) = (night(), FrameCapture::new());
    world.put(thief, -40.0);
    world.ai.noise(Noise::new(thief).tag("step").position([0.0, 0.0, 4.0])).unwrap();
    (0..3).map(|_| tick(&mut world, &mut capture)).collect()
}

#[test]
fn why_gives_the_product_term_by_term_and_what_would_change_it() {
    let (mut world, watcher, thief) = night();
    let frame = tick(&mut world, &mut FrameCapture::new());
    let why = Why::new(&frame, watcher, thief).unwrap();
    assert_eq!(
        why.reasons[1..3],
        [
            "Clarity 0.24 = 1 of 1 point × hedge 0.50 × distance 0.80 × light 0.60; it takes 0.20; detected in 4.2 s at this rate.",
            "The light on thief is 0.60: ambient 0.10 + lamp 0.50.",
        ]
    );
    assert!((why.terms.iter().map(|(_, value)| value).product::<f32>() - why.clarity).abs() < 1e-6);
    assert_eq!(Some(why.clarity), world.ai.clarity(watcher, thief));
    let flips = Flip::sentence(&Explainer::new().flips(&frame, watcher, Stimulus::Agent(thief))).unwrap();
    for words in
        ["guard's `sight.range` at most 9.9", "the intensity of lamp at most 0.79", "thief's `visibility` at most 0.83"]
    {
        assert!(flips.contains(words), "{flips}");
    }
}

#[test]
fn why_says_by_how_much_a_clue_and_a_noise_were_missed() {
    let (mut world, watcher, thief) = night();
    world.wall(-3.0);
    world.ai.noise(Noise::new(thief).tag("step").position([-6.0, 0.0, 0.0])).unwrap();
    let (frame, mut explainer) = (tick(&mut world, &mut FrameCapture::new()), Explainer::new());
    let clue = explainer.why_clue(&frame, watcher, frame.clues[0].id).unwrap();
    assert_eq!(clue.headline, "guard does not notice stain: blocked by collider 3");
    let noise = explainer.why_sound(&frame, watcher, 0).unwrap();
    assert_eq!(
        noise.to_string(),
        "guard does not hear thief's noise (step): it falls 4.0 m short\n  \
         It carries 8.0 m, and is 6.0 m away. Through collider 3 (muffle 0.5) it counts as 12.0 m."
    );
    assert!(explainer.why(&frame, watcher, thief).unwrap().to_string().contains(&noise.headline));
}

#[test]
fn a_frame_holds_what_the_game_has_made_of_light_and_clarity() {
    let (mut world, watcher, thief) = night();
    world.ai.add_scale("disguise", |_: &ClarityContext<'_>| 1.5);
    world.ai.set_default_scale(Some("disguise")).unwrap();
    world.ai.set_light_on(thief, 0.5).unwrap();
    let frame = tick(&mut world, &mut FrameCapture::new());
    let stored: Frame = serde_json::from_str(&serde_json::to_string(&frame).unwrap()).unwrap();
    assert_eq!(stored, frame);
    let why = Why::new(&stored, watcher, thief).unwrap();
    assert_eq!(Some(why.clarity), world.ai.clarity(watcher, thief));
    assert!(
        why.to_string().contains("× light 0.50 × the game's scale 1.50")
            && why.to_string().contains("the game has set it"),
        "{why}"
    );

    let refusal = Ai::new().load(&world.ai.save().unwrap()).unwrap_err().to_string();
    assert!(refusal.contains("no clarity scale named `disguise`"), "{refusal}");
}

#[test]
fn a_save_holds_lamps_clues_tracks_and_noises_that_are_yet_to_be_heard() {
    let (mut world, watcher, thief) = night();
    world.ai.add_clue(Clue::new().tag("blood").position([9.0, 2.0, 0.0]).lasts(Duration::from_secs(6))).unwrap();
    world.run(50);
    world.ai.noise(Noise::at([0.0, 0.0, 3.0]).tag("glass")).unwrap();
    world.put(thief, 50.0);
    let mut loaded = World { ai: Ai::new(), ..world.clone() };
    loaded.ai.load(&world.ai.save().unwrap()).unwrap();
    assert_eq!(loaded.ai.handlers().tracks(watcher).len(), 1);
    let events = loaded.run(30);
    assert_eq!(events.iter().filter(|event| event.name() == "noticed").count(), 1);
    assert_eq!((events, loaded.ai.state_hash()), (world.run(30), world.ai.state_hash()));
    assert_eq!(loaded.ai.sensors().clues().count(), 1);
}

#[test]
fn a_track_does_not_follow_a_hidden_agent_and_adds_up_its_damage() {
    let mut world = World::default();
    let watcher = world.spawn(0.0, guard().memory(Memory::new()));
    let [near, far] = [5.0, 9.0].map(|x| world.spawn(x, foe()));
    world.run(1);
    world.put(near, 90.0);
    for (by, amount) in [(far, 3.0), (far, 4.0)] {
        world.ai.hit(watcher, Hit::by(by).amount(amount)).unwrap();
    }
    world.run(5);
    let track = world.ai.handlers().track(watcher, near).unwrap();
    assert_eq!(
        (track.position().x, track.source(), track.age(world.ai.clock())),
        (5.0, TrackSource::Sight, Duration::from_millis(500))
    );
    assert_eq!(world.ai.handlers().worst_attacker(watcher).map(|it| (it.agent(), it.damage())), Some((far, 7.0)));
}

#[test]
fn a_noise_whose_maker_has_just_despawned_is_noticed_where_it_was_made() {
    let (mut world, _, thief) = night();
    world.put(thief, -4.0);
    world.run(1);
    world.ai.noise(Noise::new(thief)).unwrap();
    world.ai.despawn(thief).unwrap();
    world.run(1);
    let noticed = world.ai.sensors().noticed().iter().map(|it| (it.target, it.position));
    assert_eq!(noticed.collect::<Vec<_>>(), [(None, Vec3::X * -4.0)]);
}

#[test]
fn a_lamps_light_is_drawn_up_to_the_wall_that_shades_it() {
    let (mut world, ..) = night();
    world.wall(14.0);
    let frame = tick(&mut world, &mut FrameCapture::new());
    let drawing = Overlays::new().with_all(false).with(Overlay::Lights, true).draw(&frame, &mut Explainer::new());
    let corners = drawing.fills.iter().flat_map(|fill| fill.corners.into_iter().zip(fill.colours));
    let lit = Vec::from_iter(corners.filter(|(_, colour)| colour[3] > 0).map(|(corner, _)| corner.x));
    assert!(lit.iter().all(|&x| x < 13.51) && lit.iter().any(|&x| x > 13.0) && lit.iter().any(|&x| x < 3.0));
}
