//! Who has won a fight.

use hulldown_scenes::{Outcome, Scene, Side};

use crate::{run_on, scene, start};

fn outcome(scene: &Scene) -> Option<Outcome> {
    let mut simulation = start(scene);
    run_on(&mut simulation);
    simulation.outcome()
}

/// Two of team 1, who have no senses, an ogre of team 2, and whoever else is given.
fn fight(others: &str, script: &str) -> Option<Outcome> {
    outcome(&scene(&format!(
        "duration = 1\nscript = [{script}]\nagent = [{{ name = 'knight', team = 1 }}, {{ name = 'healer', team = 1 }}, \
         {{ name = 'ogre', team = 2, sight = {{}}, brain = 'sentry' }}, {others}]"
    )))
}

fn kill(agent: &str, by: &str) -> String {
    format!("{{ do = 'hit', agent = '{agent}', by = '{by}', amount = 500 }},")
}

#[test]
fn the_players_win_the_boss_scene() {
    assert_eq!(outcome(&Scene::load("boss").unwrap()), Some(Outcome::Won(Side::Team(0))));
}

#[test]
fn a_side_without_brains_wins_however_its_opponent_fell() {
    let won = Some(Outcome::Won(Side::Team(1)));
    assert_eq!(fight("", "{ do = 'set', agent = 'ogre', life = 'dead' }"), won);
    assert_eq!(fight("", &(kill("knight", "ogre") + &kill("ogre", "healer"))), won);
    let healed = "{ do = 'heal', agent = 'knight', by = 'healer', amount = 1 },".to_owned();
    assert_eq!(fight("", &(healed + &kill("ogre", "knight") + &kill("knight", "ogre"))), won);
}

#[test]
fn a_bystander_wins_nothing_and_a_fight_with_an_opponent_left_is_not_over() {
    let all_fall = kill("healer", "ogre") + &kill("ogre", "knight") + &kill("knight", "ogre");
    assert_eq!(fight("{ name = 'crow', team = 3 }", &all_fall), Some(Outcome::Drawn));
    assert_eq!(fight("{ name = 'imp', team = 2 }", &kill("ogre", "knight")), None);
}
