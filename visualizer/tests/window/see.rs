use egui::Key;
use hulldown::overlay::Overlay;
use hulldown_scenes::BuiltIn;

use crate::desk::{Desk, YARD};

#[test]
fn the_agent_list_and_the_log_can_be_searched() {
    let mut desk = Desk::of_text(YARD);
    desk.seek(10.0).type_in("Find an agent", "MO");
    assert!(desk.has("mole") && !desk.has("guard"));
    desk.assert_shows("guard sees fox").type_in("Find an event", "timeout");
    assert!(!desk.shows("guard sees fox"));
    desk.click_first("guard loses fox").assert_shows("Selected: guard");
    assert!(desk.frame().events.iter().any(|event| event.name() == "target_lost"));
}

#[test]
fn the_log_gives_reasons_for_roles_in_brief_in_full_or_not_at_all_and_stares_on_request() {
    let scene = YARD
        .replace("fire_range = 28 }", "roles = true }\nstare = {}")
        .replace("team = 2\npath", "team = 2\naim = [-5, 0, -4]\npath");
    let mut desk = Desk::of_text(&scene);
    desk.seek(0.0).assert_shows("(a slot was free)");
    desk.choose("Show", "Reasons for roles in full").assert_shows("3 free, 25.1 m from the target");
    desk.choose("Show", "No reasons for roles")
        .assert_lacks("a slot was free")
        .assert_lacks("timer 0.0 s, next at 3.0 s");
    desk.choose("Show", "Each stare's angle, timer and threshold").assert_shows("0° off, timer 0.0 s, next at 3.0 s");
}

#[test]
fn distance_exposure_awareness_and_threat_are_plotted() {
    let scene = YARD.replace("fire_range = 28 }", "auto_engage = true }\nawareness = { detect_time = 0.3 }");
    let mut desk = Desk::of_text(&scene);
    desk.seek(5.0).click("guard").click("Plots");
    for plot in ["Distance", "Exposure", "Awareness", "Threat"] {
        desk.until_shown(&format!("{plot} of fox"));
    }
}

#[test]
fn each_camera_looks_from_where_it_says() {
    let mut desk = Desk::yard(0.0);
    let picture = |desk: &Desk| egui_kittest::kittest::Queryable::get_by_label(&desk.0, "The picture").rect();
    let slope = |desk: &Desk| (desk.place_of("mole").y - desk.place_of("guard").y).abs();
    assert!(slope(&desk) > 5.0 && slope(desk.click("Top-down")) < 0.5, "from above, -X is straight to the left");
    assert!(desk.click("Follow").place_of("guard").distance(picture(&desk).center()) < 1.0);
    desk.click("Eye");
    assert!(desk.place_of("fox").x > picture(&desk).center().x && !desk.has("mole in the picture"));
    assert!(slope(desk.click("Orbit")) > 5.0);
}

#[test]
fn dragging_turns_the_camera_and_moves_nothing() {
    let mut desk = Desk::yard(0.0);
    let (frame, owl, fox) = (desk.frame().clone(), desk.place_of("owl"), desk.place_of("fox"));
    desk.drag(fox, fox + egui::vec2(-30.0, 0.0));
    assert!(desk.place_of("owl").distance(owl) > 10.0 && *desk.frame() == frame);
}

#[test]
fn each_overlay_has_a_switch_there_is_one_for_all_and_the_legend_follows_them() {
    let mut desk = Desk::yard(3.0);
    desk.assert_shows("Legend: team 1, team 2, target hidden, last known, fire range");
    desk.choose("Overlays", "Last-known positions").assert_shows("target hidden, fire range");
    desk.choose("Overlays", "All overlays").assert_shows("last known");
    assert!(desk.choose("Overlays", "All overlays").has("Legend: team 1, team 2"));
    desk.click("Overlays");
    assert!(Overlay::ALL.iter().all(|overlay| desk.has(overlay.name())) && desk.has("Only for the selected agent"));
    assert!(!desk.press(Key::Escape).choose("View", "Legend").shows("Legend:"));
}

#[test]
fn there_is_a_light_theme_and_a_shortcut_sheet() {
    let mut desk = Desk::yard(0.0);
    assert_eq!(desk.choose("View", "Light").0.ctx.theme(), egui::Theme::Light);
    assert_eq!(desk.choose("View", "Dark").0.ctx.theme(), egui::Theme::Dark);
    assert!(!desk.click("Shortcuts").steps(3).assert_shows("Play or pause").click("Close").shows("Play or pause"));
}

#[test]
fn the_stage_times_of_the_frame_are_shown() {
    let mut desk = Desk::of_text(YARD);
    let times = desk.seek(1.0).frame().stage_times.clone();
    assert_eq!(times.iter().map(|(name, _)| &**name).collect::<Vec<_>>(), ["physics", "sensors", "handler", "brains"]);
    assert!(times.iter().all(|(name, time)| desk.has(&format!("{name} {:.3} ms", time.as_secs_f64() * 1e3))));
}

#[test]
fn every_built_in_scene_opens_from_the_menu_and_every_tab_shows_its_first_agent() {
    let mut desk = Desk::of_text(YARD);
    for built_in in BuiltIn::all() {
        let scene = built_in.scene().unwrap();
        desk.choose("File", built_in.name()).assert_shows(scene.name()).press(Key::Space).press(Key::ArrowDown);
        for tab in ["Brain", "Plots", "Change", "Why"] {
            desk.click(tab).assert_shows(&format!("Selected: {}", scene.agents().next().unwrap()));
        }
    }
}

#[test]
fn a_long_line_of_the_log_wraps_within_the_window() {
    let mut desk = Desk::yard(3.0);
    let row = |words| egui_kittest::kittest::Queryable::get_by_label_contains(&desk.0, words).rect();
    let (short, long) = (row("guard sees fox"), row("to find fox, last known at"));
    assert!(long.right() <= 1280.0 && long.height() > short.height() * 1.5, "{short} and {long}");
    desk.click_first("to find fox").assert_shows("Make an [[expect]] of it");
}
