//! What the visualizer shows of a tick.

use hulldown::{Frame, FrameCapture, Layer, Tint};

use super::{Outcome, Side, Simulation};

impl Simulation {
    /// The frame of the last tick. Give it the same capture on each tick, so that frames share what has not changed.
    ///
    /// Selectors' decisions and brains' scores are in it only while the `Ai` is [explaining](hulldown::Ai::set_explaining).
    pub fn frame(&self, capture: &mut FrameCapture) -> Frame {
        for (collider, obstacle) in self.state.obstacles.iter().zip(&self.scene.definition().obstacles) {
            if let (Some(collider), Some(groups)) = (collider, &obstacle.groups) {
                capture.set_groups(*collider, groups.clone());
            }
        }
        let mut frame = capture.capture(&self.ai, &self.physics.bodies, &self.physics.colliders);
        frame.stage_times.insert(0, ("physics".to_owned(), self.times.physics));
        frame.layers.extend(self.state.bodies().into_iter().flat_map(|bodies| bodies.layers()));
        frame.layers.extend(self.health_bars());
        frame.layers.extend(self.outcome_banner());
        frame
    }

    fn outcome_banner(&self) -> Option<Layer> {
        let mut layer = Layer::new("outcome");
        layer.banner(match self.outcome()? {
            Outcome::Won(Side::Team(team)) => format!("Team {team} has won"),
            Outcome::Won(Side::Alone(agent)) => format!("{} has won", self.name(agent)?),
            Outcome::Drawn => "The fight is drawn".to_owned(),
        });
        Some(layer)
    }

    /// Only the wounded have one.
    fn health_bars(&self) -> impl Iterator<Item = Layer> {
        self.state.actors.iter().zip(&self.scene.definition().agents).filter_map(|(actor, agent)| {
            let share = Some(actor.health / agent.health())
                .filter(|share| actor.body.is_some() && *share > 0.0 && *share < 1.0)?;
            let mut layer = Layer::new("health").about(actor.id);
            layer.bar(share, if share > 0.35 { Tint::Good } else { Tint::Danger });
            Some(layer)
        })
    }
}
