//! Audits and comparisons in the window.

use crate::build::HALL;
use crate::desk::Desk;

fn guarded_hall() -> Desk {
    let mut desk = Desk::hall(&HALL.replace("duration = 6", "duration = 15"));
    desk.click("Place: lookout")
        .click_floor(0.0, 0.0)
        .click("Place: Intruder")
        .click_floor(-6.0, 0.0)
        .click("Place: Intruder");
    desk
}

fn holds(scene: &hulldown_scenes::Scene) -> bool {
    let verdicts = hulldown_scenes::Checker::new(scene).verdicts();
    verdicts.len() == 1 && verdicts[0].failure().is_none()
}

#[test]
fn coverage_lists_blind_spots_and_a_watched_place_becomes_an_expectation() {
    let mut desk = guarded_hall();
    desk.click("Audit").click("Coverage").until_shown("of the floor is watched").assert_shows("m² round");
    desk.click("Expect a place to stay watched…").click_floor(2.0, 0.0).assert_lacks("has changed since this audit");
    let scene = desk.exported();
    assert!(scene.text().contains("watched = 0.9") && holds(&scene));
}

#[test]
fn the_way_past_is_found_played_and_expected() {
    let mut desk = guarded_hall();
    desk.click("Audit")
        .click("The way past…")
        .click_floor(6.0, 0.0)
        .until_shown("intruder 1 gets to")
        .click("Play the route");
    assert!(desk.seek(15.0).agent("intruder 1").pose.translation.x > 5.5 && desk.agent("lookout 1").target.is_none());
    assert!(desk.click("Back to the scene").agent("intruder 1").pose.translation.x < -5.5);
    assert!(holds(&desk.click("Expect this").exported()));
}

#[test]
fn two_settings_are_compared_with_the_tick_on_which_they_part() {
    let mut desk = Desk::yard(0.0);
    desk.click("Compare")
        .type_in("Key", "agent.guard.target.lose_internal")
        .type_in("One value", "2")
        .type_in("The other value", "2");
    desk.click("Run both").until_shown("the same events");
    desk.type_in("Key", "agent.guard.sight.range").type_in("One value", "30").type_in("The other value", "5");
    desk.click("Run both").until_shown("The runs part on tick 0").until_shown("Detections: 0");
}
