use hulldown::overlay::{Drawing, Overlay, Overlays, Palette};
use hulldown::prelude::*;
use hulldown::{Explainer, Frame, FrameCapture, Tint};

use crate::frames::{busy_run, tick};
use crate::world::{World, foe, guard};

fn draw(frame: &Frame, overlays: Overlays) -> Drawing {
    overlays.with_layer("plan", false).draw(frame, &mut Explainer::new())
}

fn only(overlay: Overlay) -> Overlays {
    Overlays::new().with_all(false).with(overlay, true)
}

#[test]
fn the_selected_cone_stops_at_the_wall_and_reaches_its_range_elsewhere() {
    let mut world = World::default();
    world.wall(10.0);
    let watcher = world.spawn(0.0, guard());
    let drawing = draw(&tick(&mut world, &mut FrameCapture::new()), only(Overlay::Cones).selected(watcher));
    let reach = |sign: f32| drawing.lines.iter().map(|line| line.to.x * sign).fold(0.0, f32::max);
    assert!((reach(1.0) - 9.5).abs() < 1e-3 && (reach(-1.0) - 30.0).abs() < 0.02, "{} {}", reach(1.0), reach(-1.0));
}

#[test]
fn every_overlay_draws_something_by_itself_and_nothing_when_all_are_off() {
    let mut frames = busy_run();
    let (guard, fox) = (frames[0].agents[0].id, frames[0].agent_named("fox").unwrap().id);
    frames[0].agents[0].marked = Some(fox);
    frames.extend(crate::perception::night_run());
    let mut world = World::default();
    world.wall(5.0);
    world.spawn(0.0, Agent::new().team(1).probe(Probe::named("lidar")).sensor(Sensor::named("ear").receiver(true)));
    world.spawn(-10.0, foe().sensor(Sensor::named("lamp").active(true)));
    frames.push(tick(&mut world, &mut FrameCapture::new()));
    for &overlay in Overlay::ALL {
        let drawn = |frame| [None, Some(guard)].map(|it| draw(frame, only(overlay).selected(it)));
        assert!(frames.iter().flat_map(drawn).any(|drawing| drawing != Drawing::default()), "{overlay:?}");
    }
    assert!(
        frames.iter().all(|frame| draw(frame, Overlays::new().with_all(false).selected(guard)) == Drawing::default())
    );
}

#[test]
fn watching_one_agent_leaves_the_others_their_names_alone() {
    let frame = &busy_run()[16];
    let [guard, boss] = ["guard", "boss"].map(|name| frame.agent_named(name).unwrap().id);
    let bars = |overlays| draw(frame, overlays).tags.iter().find(|tag| tag.agent == Some(boss)).unwrap().bars.len();
    assert_eq!(bars(Overlays::new().selected(guard)), 1);
    assert_eq!(bars(Overlays::new().selected(guard).only_selected(true)), 0);
}

#[test]
fn the_stare_cone_is_red_while_aimed_at_and_its_ring_goes_from_white_to_orange_to_red() {
    let (mut world, mut capture) = (World::default(), FrameCapture::new());
    world.spawn(0.0, guard().stare(Stare::new()));
    let (fox, red) = (world.spawn(10.0, foe()), Palette::Dark.tint(Tint::Danger, None));
    let aside = draw(&tick(&mut world, &mut capture), only(Overlay::Stare));
    assert!(
        aside.tags.is_empty() && !aside.lines.is_empty() && aside.lines.iter().all(|line| line.colour[..3] != red[..3])
    );

    world.ai.set_aim(fox, Vec3::NEG_X).unwrap();
    let frames: Vec<Frame> = (0..29).map(|_| tick(&mut world, &mut capture)).collect();
    assert_eq!(frames[0].remarks[0].brief, "0° off, timer 0.0 s, next at 3.0 s");
    let drawings: Vec<Drawing> = frames.iter().map(|frame| draw(frame, only(Overlay::Stare))).collect();
    assert!(drawings.iter().flat_map(|drawing| &drawing.lines).all(|line| line.colour[..3] == red[..3]));
    let mut colours: Vec<_> = drawings.iter().map(|drawing| drawing.tags[0].dial.as_ref().unwrap().colour).collect();
    colours.dedup();
    assert_eq!(colours, [Palette::Dark.ink(), [0xff, 0xa0, 0x30, 0xff], red]);
}

#[test]
fn threat_bars_are_marked_at_the_margin_that_each_challenger_must_beat() {
    let mut world = World::default();
    let boss = world.spawn(0.0, guard().target(Targeting::new().selector(Selector::Threat).auto_engage(true)));
    for (x, amount) in [(2.0, 100.0), (4.0, 50.0)] {
        let actor = world.spawn(x, foe());
        world.ai.hit(boss, Hit::by(actor).amount(amount)).unwrap();
    }
    let drawing = draw(&tick(&mut world, &mut FrameCapture::new()), only(Overlay::Threat));
    let [choice, challenger] = &drawing.tags[0].bars[..] else { panic!("{drawing:?}") };
    assert!(
        (challenger.mark.unwrap() / choice.fill - 1.1).abs() < 1e-5
            && (challenger.fill / choice.fill - 0.5).abs() < 1e-5
    );
    assert!(drawing.lines.is_empty() && drawing.all_lines().len() == 5, "an engine gets the bars as lines");
}

#[test]
fn a_crowd_gets_no_tags_until_the_view_is_narrowed() {
    let mut world = World::default();
    for index in 0..100 {
        world.spawn(index as f32 * 2.0, foe());
    }
    let frame = tick(&mut world, &mut FrameCapture::new());
    assert_eq!(draw(&frame, Overlays::new()).tags.len(), 0);
    assert_eq!(draw(&frame, Overlays::new().within(Vec3::ZERO, 9.0)).tags.len(), 5);
}

#[test]
fn a_place_that_is_no_number_draws_no_line() {
    let mut world = World::default();
    world.spawn(0.0, guard());
    let mut frame = tick(&mut world, &mut FrameCapture::new());
    let lines_to = |frame: &mut Frame, place: Vec3| {
        frame.agents[0].investigate = Some(place);
        draw(frame, only(Overlay::Awareness)).lines.len()
    };
    assert!(lines_to(&mut frame, Vec3::X * 9.0) > 0);
    assert_eq!((lines_to(&mut frame, Vec3::NAN), lines_to(&mut frame, Vec3::INFINITY)), (0, 0));
}
