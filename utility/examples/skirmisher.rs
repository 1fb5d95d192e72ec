//! A utility brain with no engine under it: a skirmisher shoots the most tempting raider, and heals when it must.
//!
//! Run it with `cargo run -p hulldown-utility --example skirmisher`.

use hulldown_utility::{
    Actions, Breakdown, Choice, Curve, Error, Inputs, Picker, Plan, Scorer, Status, Step, Thinker, ThinkerState,
};
use std::time::Duration;

#[derive(Debug)]
enum Input {
    Health,
    TargetDistance,
    TargetHealth,
}

enum Action {
    Shoot,
    Duck,
    Bandage,
    Watch,
}

struct Raider {
    distance: f32,
    health: f32,
}

/// All that the brain may see and touch, borrowed from the game for one tick.
struct Skirmisher<'a> {
    health: &'a mut f32,
    raiders: &'a mut [Raider],
}

impl Inputs for Skirmisher<'_> {
    type Input = Input;
    type Target = usize;

    fn read(&self, input: &Input, target: Option<usize>) -> f32 {
        let raider = target.map(|index| &self.raiders[index]);
        match input {
            Input::Health => *self.health,
            Input::TargetDistance => raider.map_or(f32::INFINITY, |raider| raider.distance),
            Input::TargetHealth => raider.map_or(0.0, |raider| raider.health),
        }
    }

    fn targets(&self) -> impl Iterator<Item = usize> {
        (0..self.raiders.len()).filter(|&index| self.raiders[index].health > 0.0)
    }
}

impl Actions for Skirmisher<'_> {
    type Action = Action;

    fn run(&mut self, action: &Action, step: &Step<usize>) -> Status {
        match (action, step.target()) {
            (Action::Shoot, Some(raider)) => self.raiders[raider].health -= 2.0,
            (Action::Shoot, None) => return Status::Failure,
            (Action::Bandage, _) => {
                *self.health += 50.0;
                return Status::Success;
            }
            (Action::Duck | Action::Watch, _) => {}
        }
        Status::Running
    }
}

fn brain() -> Result<Thinker<Input, Action>, Error> {
    let near = Scorer::input(Input::TargetDistance).curve(Curve::linear(80.0, 5.0));
    let weak = Scorer::input(Input::TargetHealth).curve(Curve::piecewise([(0.0, 1.0), (100.0, 0.5)]));
    let tempting = Scorer::compensated_product([near, weak]).weight(0.7);
    let hurt = Scorer::input(Input::Health).curve(Curve::sigmoid(70.0, 20.0, 8.0));
    let take_cover = Plan::race([Plan::action(Action::Duck), Plan::wait(Duration::from_secs(1))]);
    let heal = Plan::sequence([take_cover, Plan::action(Action::Bandage)]);

    Thinker::builder(Picker::Highest)
        .threshold(0.1)
        .choice(Choice::new("shoot", tempting, Plan::action(Action::Shoot)).for_each_target(true))
        .choice(Choice::new("heal", hurt, heal).urgent(true).cooldown(Duration::from_secs(5)))
        .fallback("watch", Plan::action(Action::Watch))
        .build()
}

fn main() -> Result<(), Error> {
    let thinker = brain()?;
    let (mut state, mut breakdown) = (ThinkerState::new(), Breakdown::new());
    let mut health = 100.0;
    let mut raiders = [Raider { distance: 20.0, health: 100.0 }, Raider { distance: 45.0, health: 60.0 }];

    for tick in 0..120 {
        let now = Duration::from_millis(100) * tick;
        health -= 0.7 * raiders.iter().filter(|raider| raider.health > 0.0).count() as f32;
        let mut skirmisher = Skirmisher { health: &mut health, raiders: &mut raiders };
        let decision = thinker.tick_explained(&mut state, &mut skirmisher, now, &mut breakdown);
        if let Some(choice) = decision.choice.filter(|_| decision.started) {
            println!("== {:.1} s: {choice}\n{breakdown}", now.as_secs_f32());
        }
    }
    Ok(())
}
