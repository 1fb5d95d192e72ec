//! What is said of a change of target.

use hulldown::{Behaviour, Event, Explainer, FrameCapture, LossReason};
use hulldown_scenes::{Scene, Simulation};

#[test]
fn each_change_of_target_in_the_battle_names_the_new_one_its_chooser_and_both_scores() {
    let mut simulation = Simulation::new(&Scene::load("battle").unwrap()).unwrap();
    simulation.ai_mut().set_explaining(true);
    let (mut capture, mut explainer, mut by_brain) = (FrameCapture::new(), Explainer::new(), 0);
    while !simulation.is_finished() && simulation.outcome().is_none() {
        simulation.step();
        for event in simulation.ai().events() {
            let Event::TargetLost { agent, target: old, reason: LossReason::Replaced, .. } = *event else { continue };
            let frame = simulation.frame(&mut capture);
            let own = frame.agent(agent).unwrap();
            let Some(new) = own.target.as_ref().map(|it| it.agent()).filter(|&new| new != old) else { continue };
            let cards = [old, new].map(|other| explainer.why(&frame, agent, other).unwrap().reasons.join(" "));
            for card in cards.into_iter().chain([Behaviour::new(&frame, agent).unwrap().reasons.join(" ")]) {
                let sentence = card.split("On this tick ").nth(1).unwrap_or_else(|| panic!("{card}"));
                assert!(
                    sentence.contains(&format!("for {}, ", frame.name(new))) && !card.contains("keeps its"),
                    "{card}"
                );
                if let Some(switch) = &own.switch {
                    let scores = format!(
                        "a score of {:.2} against a score of {:.2}",
                        switch.new_score.unwrap(),
                        switch.old_score.unwrap()
                    );
                    assert!(
                        sentence.contains(&format!("chosen by its brain: {scores}")) && !card.contains("selector"),
                        "{card}"
                    );
                } else {
                    assert!(!card.contains("by order"), "{card}");
                }
            }
            by_brain += usize::from(own.switch.is_some());
        }
    }
    assert!(by_brain >= 3, "{by_brain}");
}

#[test]
fn a_change_by_the_selector_gives_its_measure_of_both() {
    let text = "tick_rate = 10\nagent = [
        { name = 'guard', team = 1, sight = {}, target = { retarget_every = 0.1 } },
        { name = 'fox', team = 2, position = [10.5, 0, 0] },
        { name = 'owl', team = 2, position = [4.5, 0, 0], spawn_at = 1 },
    ]";
    let mut simulation = Simulation::new(&Scene::parse(text, "yard.toml").unwrap()).unwrap();
    simulation.ai_mut().set_explaining(true);
    while simulation.step() < 10 {}
    let behaviour = Behaviour::new(&simulation.frame(&mut FrameCapture::new()), simulation.agent("guard").unwrap());
    let sentence = "On this tick guard left fox for owl, picked by the selector `closest`: 4.0 m against 10.0 m.";
    assert_eq!(behaviour.unwrap().reasons.last().unwrap(), sentence);
}
