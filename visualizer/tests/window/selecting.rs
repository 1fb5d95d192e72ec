//! An edit reaches what the user has selected, whatever has happened to the scene since.

use egui::Key;

use crate::build::HALL;
use crate::desk::{Desk, YARD};

/// The hall with three walls that have no names, 1, 2 and 3 m wide, and with the Move tool in the hand.
fn walls() -> Desk {
    let walls =
        [(1, -5), (2, 0), (3, 5)].map(|(width, x)| format!("  {{ box = [{width}, 2, 2], position = [{x}, 1, 0] }},\n"));
    let mut desk = Desk::hall(&HALL.replace("]\nagent", &(walls.concat() + "]\nagent")));
    desk.click("Move");
    desk
}

impl Desk {
    /// The width of each wall, and where it is along Z.
    fn walls(&self) -> Vec<(i32, i32)> {
        let boxes =
            self.frame().pieces().filter_map(|it| Some((it.form.as_cuboid()?.half_extents, it.pose.translation)));
        let mut walls: Vec<_> = boxes
            .filter(|(half, _)| half.y == 1.0)
            .map(|(half, at)| ((half.x * 2.0) as i32, at.z.round() as i32))
            .collect();
        walls.sort_unstable();
        walls
    }
}

#[test]
fn delete_after_an_undo_removes_the_obstacle_that_is_selected() {
    let mut desk = walls();
    desk.click_floor(-5.0, 0.0).press(Key::Delete).click_floor(5.0, 0.0).press_with_ctrl(Key::Z).press(Key::Delete);
    assert_eq!(desk.walls(), [(1, 0), (2, 0)]);
}

#[test]
fn delete_after_an_undo_removes_the_agent_that_is_selected() {
    let mut desk = Desk::yard(0.0);
    desk.press(Key::Delete).click("owl").press_with_ctrl(Key::Z).assert_shows("Selected: owl").press(Key::Delete);
    assert_eq!(Vec::from_iter(desk.exported().agents()), ["guard", "fox", "mole", "mate"]);
}

#[test]
fn what_is_gone_is_no_longer_selected_and_nothing_takes_its_place() {
    let mut desk = Desk::yard(0.0);
    let (before, guard) = YARD.split_once("[[agent]]").unwrap();
    desk.click("Text").type_in("The scene's text", &format!("{before}{}", &guard[guard.find("[[agent]]").unwrap()..]));
    desk.until("the text", |desk| desk.frame().agents.len() == 4).steps(1).assert_lacks("Selected:");

    let mut desk = Desk::hall(HALL);
    desk.click("Place: Guard").click_floor(0.0, 0.0).assert_shows("Selected: guard 1").click("Undo");
    assert_eq!(desk.0.state().selected(), None);
}

#[test]
fn a_scripted_move_stays_with_its_wall_and_goes_with_it() {
    let mut desk = walls();
    desk.seek(1.0).click("From this tick on").drag_floor([0.0, 0.0], [0.0, 5.0]);
    desk.click_floor(-5.0, 0.0).press(Key::Delete);
    assert_eq!(desk.seek(2.0).walls(), [(2, 5), (3, 0)]);
    desk.click_floor(0.0, 5.0).press(Key::Delete);
    assert_eq!(desk.seek(2.0).walls(), [(3, 0)]);
    assert_eq!(desk.exported().command_count(), 0);
}

#[test]
fn a_drag_selects_what_it_drags() {
    let mut desk = walls();
    desk.click("west").drag_floor([0.0, 0.0], [0.0, 5.0]).press(Key::Delete);
    assert!(desk.walls() == [(1, 0), (3, 0)] && desk.frame().agents.len() == 2);
    let (from, to) = (desk.place_of("east"), desk.floor_at(8.0, 6.0));
    desk.click_floor(5.0, 0.0).drag(from, to).assert_shows("Selected: east");
}

#[test]
fn backspace_deletes_nothing() {
    Desk::yard(0.0).press(Key::Backspace).assert_shows("Selected: guard").assert_lacks("(edited)");
}
