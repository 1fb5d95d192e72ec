//! Edits that must not be lost, or be made to the wrong thing.

use std::fs;

use hulldown::{FrameCapture, Vec3};
use hulldown_scenes::Scene;
use hulldown_scenes::editing::{Draft, Edit, List, Thing};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{run_on, scene, start};

const CAMP: &str = "duration = 1\n\n[[agent]]\nname = 'ann'\nteam = 1\nsight = { range = 30, fov = 90 }\n\n\
                    [[agent]]\nname = 'bob'\nteam = 2\n\n[[agent]]\nname = 'cy'\nteam = 2\n";

fn thing(draft: &Draft, name: &str) -> Thing {
    draft.things().iter().find(|thing| &*thing.name == name).expect(name).clone()
}

fn set(draft: &mut Draft, name: &str, key: &str, value: &str) {
    let edit = Edit::set(thing(draft, name).item(draft.scene()), key, value);
    draft.apply(format!("Set {key}"), vec![edit]).unwrap();
}

fn remove(draft: &mut Draft, name: &str) {
    let item = thing(draft, name).item(draft.scene()).unwrap();
    draft.apply("Delete", vec![Edit::Remove(item)]).unwrap();
}

/// The half width of each box and where it is along X, when the scene has run.
fn boxes(scene: &Scene) -> Vec<(f32, f32)> {
    let mut simulation = start(scene);
    run_on(&mut simulation);
    let frame = simulation.frame(&mut FrameCapture::new());
    let mut boxes: Vec<_> =
        frame.pieces().map(|it| (it.form.as_cuboid().unwrap().half_extents.x, it.pose.translation.x)).collect();
    boxes.sort_by(|a, b| a.partial_cmp(b).unwrap());
    boxes
}

#[test]
fn every_edit_that_no_longer_fits_is_in_a_file_that_the_message_names() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("camp.toml");
    fs::write(&path, CAMP).unwrap();
    let (mut draft, mut text) = (Draft::new(&Scene::load(&path).unwrap()), CAMP.to_owned());
    for (name, health) in [("ann", "111"), ("bob", "222"), ("cy", "333")] {
        set(&mut draft, name, "health", health);
        set(&mut draft, name, "dying_time", &format!("0.{health}"));
        text = text.replace(name, &format!("{name}2"));
        fs::write(&path, &text).unwrap();
        draft.reload().unwrap();
    }
    assert_eq!(draft.stranded().count(), 6);
    draft.discard().unwrap();
    assert!(!draft.is_unsaved());
    draft.undo();

    let message = draft.save().unwrap().message;
    let names = ["camp.toml.mine", "camp.toml.mine-2", "camp.toml.mine-3"];
    for (name, health) in names.into_iter().zip(["111", "222", "333"]) {
        let kept = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(kept.contains(&format!("health = {health}\ndying_time = 0.{health}")), "{kept}");
        assert!(message.contains(name), "{message}");
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn typed_text_is_made_again_on_a_file_that_has_changed_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("camp.toml");
    fs::write(&path, CAMP).unwrap();
    let mut draft = Draft::new(&Scene::load(&path).unwrap());
    let mut typed = draft.begin_typing();
    typed.text = CAMP.replace("range = 30", "range = 7");
    draft.apply_typed(&mut typed).unwrap();
    fs::write(&path, CAMP.replace("'cy'", "'di'")).unwrap();
    draft.reload().unwrap();
    assert_eq!(draft.scene().text(), CAMP.replace("range = 30", "range = 7").replace("'cy'", "'di'"));
}

#[test]
fn typing_keeps_an_edit_of_the_same_line_and_each_added_key_stays_in_its_table() {
    let mut draft = Draft::new(&scene(CAMP));
    let mut typed = draft.begin_typing();
    typed.text = CAMP.replace("fov = 90", "fov = 45") + "\n[[agent]]\nname = 'di'\n";
    set(&mut draft, "ann", "sight.range", "55");
    set(&mut draft, "cy", "health", "7");
    draft.apply_typed(&mut typed).unwrap();
    let both = CAMP.replace("30, fov = 90", "55, fov = 45") + "health = 7\n\n[[agent]]\nname = 'di'\n";
    assert_eq!(draft.scene().text(), both);

    let mut draft = Draft::new(&scene(CAMP));
    let mut typed = draft.begin_typing();
    typed.text += "health = 7\n";
    draft.apply("Place", vec![Edit::Append("agent", "[[agent]]\nname = 'di'".to_owned())]).unwrap();
    draft.apply_typed(&mut typed).unwrap();
    assert_eq!(draft.scene().text(), format!("{CAMP}health = 7\n\n[[agent]]\nname = 'di'\n"));
}

#[test]
fn where_typing_and_another_edit_disagree_both_are_shown_and_neither_is_chosen() {
    let mut draft = Draft::new(&scene(CAMP));
    let mut typed = draft.begin_typing();
    typed.text = CAMP.replace("range = 30", "rnage = 9");
    set(&mut draft, "ann", "sight.range", "55");
    let error = draft.apply_typed(&mut typed).unwrap_err();
    assert!(error.cause().contains("`rnage`") && !typed.text.contains("55"), "{error}");

    typed.text = typed.text.replace("rnage", "range");
    assert_eq!(draft.apply_typed(&mut typed).unwrap_err().line(), Some(6));
    assert!(["<<<<<<<", "range = 9,", "range = 55,"].iter().all(|it| typed.text.contains(it)), "{}", typed.text);
    assert!(draft.scene().text().contains("range = 55"));
}

#[test]
fn a_key_typed_for_an_agent_that_was_deleted_meanwhile_does_not_go_to_its_neighbour() {
    for name in ["bob", "cy"] {
        let mut draft = Draft::new(&scene(CAMP));
        let mut typed = draft.begin_typing();
        let entry = format!("'{name}'\nteam = 2\n");
        typed.text = CAMP.replace(&entry, &format!("{entry}health = 7\n"));
        remove(&mut draft, name);
        assert!(draft.apply_typed(&mut typed).is_err(), "{}", draft.scene().text());
        assert!(typed.text.contains("health = 7"));
    }
}

/// Every pair of a typed change and another edit, on different agents that differ in their names alone.
#[test]
fn typing_and_another_edit_give_what_they_would_one_after_the_other() {
    let entries = |entry: &dyn Fn(&str) -> String| ["a", "b", "c"].map(entry).concat();
    let layouts = [
        entries(&|name| format!("[[agent]]\nteam = 1\nname = '{name}'\nhealth = 5\n\n")),
        entries(&|name| format!("[[agent]]\nname = '{name}'\nteam = 1\nhealth = 5\n")),
        format!("agent = [\n{}]\n", entries(&|name| format!("  {{ name = '{name}', team = 1, health = 5 }},\n"))),
        format!("agent = [{}]", entries(&|name| format!("{{ name = '{name}', team = 1, health = 5 }}, "))),
    ];
    let change = |draft: &mut Draft, (name, kind): (&str, usize), number: &str| match kind {
        0 => set(draft, name, "health", number),
        1 => set(draft, name, "dying_time", number),
        2 => draft.apply("", vec![Edit::Append("agent", format!("[[agent]]\nname = 'new {number}'"))]).unwrap(),
        _ => remove(draft, name),
    };
    let agents = |draft: &Draft| {
        let mut agents = draft.scene().text().parse::<toml::Table>().unwrap()["agent"].as_array().unwrap().clone();
        agents.sort_by_key(|agent| agent["name"].to_string());
        agents
    };
    let changes = || ["a", "b", "c"].into_iter().flat_map(|name| (0..4).map(move |kind| (name, kind)));
    for (layout, text) in layouts.iter().enumerate() {
        for (own, other) in changes().flat_map(|own| changes().map(move |other| (own, other))) {
            if own.0 == other.0 {
                continue;
            }
            let (mut draft, mut in_turn) = (Draft::new(&scene(text)), Draft::new(&scene(text)));
            let mut typed = draft.begin_typing();
            change(&mut in_turn, own, "7");
            typed.text = in_turn.scene().text().to_owned();
            change(&mut in_turn, other, "8");
            change(&mut draft, other, "8");
            match draft.apply_typed(&mut typed) {
                Ok(()) => assert_eq!(agents(&draft), agents(&in_turn), "{layout} {own:?} {other:?}"),
                // Next to a deletion, or within one line, it may ask.
                Err(_) => {
                    assert!(own.1 == 3 || other.1 == 3 || layout == 3, "{layout} {own:?} {other:?}\n{}", typed.text);
                    assert!(typed.text.contains("<<<<<<<"), "{layout} {own:?} {other:?}\n{}", typed.text);
                }
            }
        }
    }
}

#[test]
fn commands_stay_with_their_obstacles_and_lights_when_another_is_deleted() {
    let mut draft = Draft::new(&scene(
        "duration = 1\nambient = 0\nagent = [{ name = 'ann' }]\n\
         obstacle = [{ box = [2, 1, 1] }, { box = [4, 1, 1] }, { box = [6, 1, 1] }, { name = 'Wall', box = [8, 1, 1] }, \
         { name = 'wall', box = [10, 1, 1] }]\nlight = [{ carried_by = 'ann' }, { range = 7 }, { range = 8 }]\nscript = [\n\
         { do = 'move', obstacle = 'obstacle 1', position = [11, 0, 0] },\n\
         { do = 'move', obstacle = 'Obstacle 2', position = [22, 0, 0] },\n\
         { do = 'move', obstacle = 'wall', position = [55, 0, 0] },\n\
         { do = 'light', light = 'light 1', intensity = 0.25 },\n\
         { do = 'light', light = 'light 2', intensity = 0.5 },\n]",
    ));
    for name in ["obstacle 1", "Wall", "ann"] {
        remove(&mut draft, name);
    }
    assert_eq!(boxes(draft.scene()), [(2.0, 22.0), (3.0, 0.0), (5.0, 55.0)]);
    let text = draft.scene().text();
    assert!(text.contains("{ range = 7, name = \"lamp 1\" }"), "{text}");
    assert!(text.contains("light = \"lamp 1\", intensity = 0.5") && !text.contains("0.25"), "{text}");
}

#[test]
fn a_thing_keeps_its_id_through_a_reload_that_reorders_and_renames() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("walls.toml");
    let write = |entries: &str| fs::write(&path, format!("obstacle = [{entries}]")).unwrap();
    write("{ ball = 1 }, { ball = 2 }, { name = 'a', ball = 3 }");
    let mut draft = Draft::new(&Scene::load(&path).unwrap());
    let ids: Vec<_> = draft.things().iter().map(|thing| thing.id).collect();
    let mut entries_after = |entries: &str| {
        write(entries);
        draft.reload().unwrap();
        Vec::from_iter(ids.iter().map(|&id| draft.thing(id).map(|thing| thing.entry)))
    };
    assert_eq!(entries_after("{ name = 'a', ball = 9 }, { ball = 2 }"), [None, Some(1), Some(0)]);
    assert_eq!(entries_after("{ ball = 2 }, { name = 'b', ball = 9 }"), [None, Some(0), Some(1)]);
    assert_eq!(entries_after("{ box = [1, 1, 1] }, { name = 'b', ball = 9 }"), [None, None, Some(1)]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    /// Boxes with no name, one name and no difference at all are moved, scripted and deleted, against a plain model.
    #[test]
    fn an_edit_reaches_the_obstacle_that_it_was_made_for(actions in prop::collection::vec((0..4, 0..6_usize), 1..8)) {
        let widths = [1, 1, 2, 3, 3, 4];
        let name = |index| if (3..5).contains(&index) { "name = 'wall'\n" } else { "" };
        let entries = (0..6).map(|index| format!("[[obstacle]]\n{}box = [{}, 1, 1]\n", name(index), widths[index] * 2));
        let mut draft = Draft::new(&scene(&format!("tick_rate = 2\nduration = 1\n{}", entries.collect::<String>())));
        // Each box's id, half width, own position, and where a command has put it.
        let mut model: Vec<_> = draft.things().iter().zip(widths).map(|(it, width)| (it.id, width as f32, 0.0, None)).collect();
        for (step, (action, pick)) in actions.into_iter().enumerate() {
            if model.is_empty() {
                break;
            }
            let (place, x) = (pick % model.len(), 10.0 + step as f32);
            let thing = draft.thing(model[place].0).expect("it keeps its id").clone();
            prop_assert_eq!((thing.list, thing.entry), (List::Obstacle, place));
            let edits = match action {
                0 => {
                    model[place].2 += x;
                    vec![thing.moved(draft.scene(), Vec3::X * x).unwrap()]
                }
                1 | 2 => {
                    model[place].3 = Some(x);
                    thing.moved_at(draft.scene(), Vec3::X * x, 0.5).unwrap()
                }
                _ => {
                    model.remove(place);
                    vec![Edit::Remove(thing.item(draft.scene()).unwrap())]
                }
            };
            draft.apply("", edits).unwrap();
            if action == 3 {
                // Which of two equal boxes went is all one, so each may have either id.
                model.iter_mut().zip(draft.things()).for_each(|(own, thing)| own.0 = thing.id);
            }
            let mut expected: Vec<_> = model.iter().map(|&(_, width, own, scripted)| (width, scripted.unwrap_or(own))).collect();
            expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
            prop_assert_eq!(boxes(draft.scene()), expected, "{}", draft.scene().text());
        }
    }
}
