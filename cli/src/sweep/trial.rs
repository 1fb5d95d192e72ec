//! One run of a sweep.

use std::collections::BTreeMap;
use std::time::Duration;

use hulldown::bodies::Cause;
use hulldown::{AgentId, Event};
use hulldown_scenes::{Outcome, Scene, Side, Simulation};

use crate::failure::Failure;
use crate::progress;

/// Ticks between updates of the progress bar.
const BETWEEN_UPDATES: u64 = 200;

/// A side by what the table calls it, which holds from run to run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Party {
    Team(u8),
    Alone(String),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gunnery {
    pub(super) shots: u64,
    /// Shells and bullets that struck a living agent whom the gunner may fight.
    pub(super) hits: u64,
}

#[derive(Debug, Default)]
pub(super) struct Trial {
    /// When anyone first sensed one whom it may fight.
    pub(super) first_contact: Option<Duration>,
    /// How often anyone came to know of an opponent, and when first.
    pub(super) detections: u64,
    pub(super) first_detection: Option<Duration>,
    pub(super) decided: Option<Duration>,
    pub(super) winner: Option<Party>,
    /// Every team, and each loner who fired or won.
    pub(super) parties: BTreeMap<Party, Gunnery>,
}

impl Trial {
    /// Runs until the fight is decided or the scene ends.
    pub(super) fn run(scene: &Scene, show_progress: impl Fn()) -> Result<Self, Failure> {
        let (mut simulation, mut trial) = (Simulation::new(scene)?, Self::default());
        while !simulation.is_finished() && trial.decided.is_none() {
            if progress::is_interrupted() {
                return Err(Failure::Interrupted);
            }
            simulation.step();
            trial.observe(&simulation);
            if simulation.tick().is_some_and(|tick| tick.is_multiple_of(BETWEEN_UPDATES)) {
                show_progress();
            }
        }
        let teams =
            simulation.ai().roster().ids().iter().filter_map(|&agent| party(&simulation, simulation.side(agent)?));
        for party in teams.filter(|party| matches!(party, Party::Team(_))).chain(trial.winner.clone()) {
            trial.parties.entry(party).or_default();
        }
        Ok(trial)
    }

    fn observe(&mut self, simulation: &Simulation) {
        let may_fight = |agent, other| simulation.ai().roster().regard(agent, other).is_some_and(|it| it.may_fight);
        let was_alive = |victim| {
            simulation.ai().events().iter().any(|event| matches!(*event, Event::Hit { agent, .. } if agent == victim))
        };
        for damage in simulation.world().damage().iter().filter(|damage| damage.cause == Cause::Shot) {
            if may_fight(damage.by, damage.victim) && was_alive(damage.victim) {
                self.count(simulation, damage.by, |gunnery| gunnery.hits += 1);
            }
        }
        for event in simulation.ai().events() {
            match *event {
                Event::Seen { agent, target, .. } if self.first_contact.is_none() && may_fight(agent, target) => {
                    self.first_contact = Some(simulation.time());
                }
                Event::Fired { agent, .. } => self.count(simulation, agent, |gunnery| gunnery.shots += 1),
                _ => {}
            }
        }
        self.detections += simulation.detections().count() as u64;
        self.first_detection = self.first_detection.or((self.detections > 0).then(|| simulation.time()));
        if let Some(outcome) = simulation.outcome() {
            self.decided = Some(simulation.time());
            self.winner = if let Outcome::Won(side) = outcome { party(simulation, side) } else { None };
        }
    }

    fn count(&mut self, simulation: &Simulation, gunner: AgentId, count: impl FnOnce(&mut Gunnery)) {
        if let Some(party) = simulation.side(gunner).and_then(|side| party(simulation, side)) {
            count(self.parties.entry(party).or_default());
        }
    }
}

fn party(simulation: &Simulation, side: Side) -> Option<Party> {
    match side {
        Side::Team(team) => Some(Party::Team(team)),
        Side::Alone(agent) => simulation.name(agent).map(|name| Party::Alone(name.to_owned())),
        _ => None,
    }
}
