use egui::Key;

use crate::desk::Desk;

fn marked(desk: &Desk, agent: &str) -> Option<String> {
    desk.agent(agent).marked.map(|marked| desk.frame().name(marked))
}

#[test]
fn the_user_cycles_through_none_one_or_many_in_reach_and_confirms_one() {
    let mut desk = Desk::open("skirmish");
    desk.click("fighter").set_slider("Reach", 1.5).click("Next target").assert_shows("Nobody is in reach");

    desk.set_slider("Reach", 5.0);
    for _ in 0..2 {
        desk.click("Next target").assert_shows("Marked: goblin");
    }

    desk.set_slider("Reach", 8.0);
    let round = [Key::E, Key::E, Key::E, Key::E, Key::Q, Key::Q].map(|key| marked(desk.press(key), "fighter").unwrap());
    assert_eq!(round, ["goblin", "troll", "kobold", "goblin", "kobold", "troll"]);
    assert_eq!(marked(desk.press(Key::Enter), "fighter"), None);
    assert_eq!(desk.agent("fighter").target.as_ref().unwrap().agent(), desk.agent("troll").id);
}

#[test]
fn the_dead_neither_act_nor_are_offered_and_a_healer_starts_with_itself() {
    let mut desk = Desk::open("skirmish");
    desk.seek(6.0).click("goblin").press(Key::E);
    assert!(!desk.has("Next target") && !desk.shows("(edited)"));
    desk.click("fighter").set_slider("Reach", 1.5).click("Next target").assert_shows("Nobody is in reach");
    desk.click("Allies").click("Next target").assert_shows("Marked: fighter");
}
