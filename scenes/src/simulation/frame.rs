//! What the visualizer shows of a tick.

use hulldown::{Frame, FrameCapture, Layer};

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
        let mut frame = self.world.frame(&*self.physics, capture);
        frame.stage_times.insert(0, ("physics".to_owned(), self.times.physics));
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
}
