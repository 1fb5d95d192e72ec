use egui_kittest::kittest::Queryable;
use hulldown::Why;

use crate::desk::{Desk, YARD};

#[test]
fn pointing_at_another_agent_in_the_picture_gives_the_cause() {
    let mut desk = Desk::of_text(YARD);
    desk.seek(6.0).click("guard in the picture").assert_shows("Selected: guard");
    for (other, words) in [
        ("owl", "out of range by 12.3 m"),
        ("mole", "outside the cone by 120.0°"),
        ("fox", "blocked by barn"),
        ("mate", "excluded by the rule same_team"),
    ] {
        desk.point_at(&format!("{other} in the picture"))
            .assert_shows(&format!("guard does not sense {other}: {words}"));
    }
    assert!(!desk.point_at("Timeline").shows("does not sense"));
}

#[test]
fn a_pinned_question_is_answered_anew_at_each_past_tick_in_the_words_of_the_command_line() {
    let mut desk = Desk::yard(6.0);
    desk.0.get_by_label("fox in the picture").click_secondary();
    desk.steps(2).point_at("Timeline");
    for (seconds, headline) in [(0.5, "guard senses fox"), (3.0, "guard does not sense fox: blocked by barn")] {
        desk.seek(seconds);
        let why = Why::new(desk.frame(), desk.agent("guard").id, desk.agent("fox").id).unwrap();
        assert_eq!(why.headline, headline);
        assert!(why.reasons.iter().chain([&why.headline]).all(|sentence| desk.has(sentence)), "{why}");
    }
}

#[test]
fn the_list_of_others_tells_who_was_passed_over_for_whom() {
    let mut desk = Desk::of_text(&format!("{YARD}\n[[agent]]\nname = 'hare'\nteam = 2\nposition = [18, 1, -21]"));
    desk.click("guard")
        .click_first("hare: sensed at 27.2 m")
        .assert_shows("Passed over for fox by the selector `closest`");
}

#[test]
fn the_brain_shows_its_active_state_and_the_guard_that_fired() {
    let mut desk = Desk::yard(3.0);
    desk.click("Brain").assert_shows("State search, active").assert_shows("Guard: the target is hidden or too far");
    assert!(desk.has("State attack") && desk.seek(0.5).has("State attack, active"));
}

#[test]
fn a_utility_choice_shows_the_score_of_each_term_and_plots_them() {
    let mut desk = Desk::open("battle");
    desk.seek(14.0).click("west defensive").click("Brain");
    let scores = desk.frame().layers_about(desk.agent("west defensive").id).flat_map(|layer| &layer.scores);
    let chosen = scores.into_iter().find(|score| score.chosen).unwrap().clone();
    desk.assert_shows(&format!("chosen  {:.2}", chosen.value));
    assert!(!chosen.terms.is_empty());
    for term in &chosen.terms {
        assert!(desk.has(&format!("{} {:.2}", term.label(desk.frame()), term.value)), "{term:?}");
    }
    desk.click("Plots").until_shown(&format!("Scores of {}", chosen.name));
}

#[test]
fn at_night_the_window_gives_the_terms_of_clarity_the_way_of_a_noise_and_a_plot() {
    let mut desk = Desk::open("night");
    desk.seek(10.0).click("sergeant").assert_shows("sergeant notices the noise (glass)");
    desk.seek(27.0).point_at("burglar in the picture").assert_shows("× light").assert_shows("would change it");
    desk.click("Plots").until_shown("Clarity of burglar");
}
