//! What a player would see of each tank brain: what it spends its time on, from how far it fires, and where it hits.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt;

use hulldown::math::{distance_xz, yaw_between};
use hulldown::{AgentId, Event, Vec3};
use hulldown_scenes::{Outcome, Scene, Side, Simulation};

#[derive(Default)]
struct Conduct {
    /// The ticks that it has spent in each state while it had a target.
    ticks: BTreeMap<String, u32>,
    /// From how far it fired each shot.
    distances: Vec<f32>,
    hits: u32,
    /// Those that struck a side or the rear.
    flank_hits: u32,
}

/// The sum of several fights, in which each agent's name begins with that of its brain.
#[derive(Default)]
pub(crate) struct Tally {
    fights: u32,
    wins: u32,
    undecided: u32,
    brains: BTreeMap<String, Conduct>,
}

impl Tally {
    pub(crate) fn add_fight(&mut self, scene: &Scene) -> Result<(), Box<dyn Error>> {
        let outcome = crate::fight(scene, |simulation| self.watch(simulation))?;
        self.fights += 1;
        self.wins += u32::from(outcome == Some(Outcome::Won(Side::Team(1))));
        self.undecided += u32::from(outcome.is_none());
        Ok(())
    }

    fn of(&mut self, simulation: &Simulation, agent: AgentId) -> &mut Conduct {
        let brain = simulation.name(agent).and_then(|name| name.split(' ').next()).unwrap_or_default();
        self.brains.entry(brain.to_owned()).or_default()
    }

    fn watch(&mut self, simulation: &Simulation) {
        let (ai, physics) = (simulation.ai(), simulation.physics());
        for &agent in ai.roster().ids() {
            if let Some(state) = ai.state(agent).filter(|_| ai.target(agent).is_some()) {
                *self.of(simulation, agent).ticks.entry(state.to_owned()).or_default() += 1;
            }
        }
        let position = |agent| Some(ai.roster().get(agent)?.placement()?.position);
        for event in ai.events() {
            if let Event::Fired { agent, target: Some(target), .. } = *event {
                let distance = position(agent).zip(position(target)).map(|(own, other)| distance_xz(own, other));
                self.of(simulation, agent).distances.extend(distance);
            }
        }
        for impact in simulation.world().impacts() {
            let has_hurt = |event: &Event| matches!(*event, Event::Hit { agent, .. } if Some(agent) == impact.agent);
            let part = physics.colliders.get(impact.collider).and_then(|collider| collider.parent());
            if let Some(part) = part.filter(|_| ai.events().iter().any(has_hurt)) {
                let angle = yaw_between(physics.bodies[part].rotation() * Vec3::NEG_Z, -impact.shell.velocity);
                let conduct = self.of(simulation, impact.shell.by);
                conduct.hits += 1;
                conduct.flank_hits += u32::from(angle.abs().to_degrees() > 45.0);
            }
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |part: u32, all: u32| (100.0 * part as f32 / all.max(1) as f32).round();
        write!(
            f,
            "  won {} of {} ({}%), {} undecided",
            self.wins,
            self.fights,
            percent(self.wins, self.fights),
            self.undecided
        )?;
        for (brain, Conduct { ticks, distances, hits, flank_hits }) in &self.brains {
            let mut distances = distances.clone();
            distances.sort_by(f32::total_cmp);
            let (median, shots) = (distances.get(distances.len() / 2).unwrap_or(&f32::NAN), distances.len());
            let states = ticks.iter().map(|(state, &own)| format!("{state} {}%", percent(own, ticks.values().sum())));
            let (states, flanks) = (states.collect::<Vec<_>>().join(", "), percent(*flank_hits, *hits));
            write!(
                f,
                "\n  {brain}: {shots} shots from {median:.0} m, {hits} hits, {flanks}% on a side or the rear; {states}"
            )?;
        }
        Ok(())
    }
}
