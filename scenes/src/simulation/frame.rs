//! What the visualizer shows of a tick.

use hulldown::{Frame, FrameCapture};

use super::Simulation;

impl Simulation {
    /// The frame of the last tick. Give it the same capture on each tick, so that frames share what has not changed.
    ///
    /// Selectors' decisions and brains' scores are in it only while the `Ai` is [explaining](hulldown::Ai::set_explaining).
    pub fn frame(&self, capture: &mut FrameCapture) -> Frame {
        let mut frame = capture.capture(&self.ai, &self.physics.bodies, &self.physics.colliders);
        frame.stage_times.insert(0, ("physics".to_owned(), self.times.physics));
        frame.layers.extend(self.fleet().layers());
        frame
    }
}
