use hulldown::bodies::Physics;
use hulldown::rapier3d::prelude::{ColliderSet, RigidBodySet};
use hulldown::{Ai, AiWorld, Frame, FrameCapture};

/// A game's agents and its physics, as lent to the [`Link`](crate::Link) for one call.
///
/// Pass `(&mut world, &physics)` for an `AiWorld`, and `(&mut ai, &physics)` or `(&mut ai, &bodies, &colliders)` for a bare
/// `Ai`. Implement it to add layers of the game's own to the frames.
pub trait Game {
    /// The senses, targets and brains.
    fn ai(&self) -> &Ai;

    /// The same, to change them.
    fn ai_mut(&mut self) -> &mut Ai;

    /// Every body and shape.
    fn sets(&self) -> (&RigidBodySet, &ColliderSet);

    /// The world that owns the `Ai`. Default: none, and so no tasks can be given.
    fn world(&self) -> Option<&AiWorld> {
        None
    }

    /// The same, to change it.
    fn world_mut(&mut self) -> Option<&mut AiWorld> {
        None
    }

    /// The frame of the last tick. The link takes the agents from `capture`, so the frame that this gives has none.
    fn frame(&self, capture: &mut FrameCapture) -> Frame {
        let (bodies, colliders) = self.sets();
        let mut frame = capture.capture(self.ai(), bodies, colliders);
        frame.layers.extend(self.world().into_iter().flat_map(AiWorld::layers));
        frame
    }

    /// Takes `hulldown control set KEY=VALUE` for a key of the game's own, and says why not if it refuses the value.
    /// Default: `None`, which leaves the key to the link.
    fn set(&mut self, key: &str, value: &str) -> Option<Result<(), String>> {
        let _ = (key, value);
        None
    }
}

impl<P: Physics + ?Sized> Game for (&mut AiWorld, &P) {
    fn ai(&self) -> &Ai {
        self.0.ai()
    }

    fn ai_mut(&mut self) -> &mut Ai {
        self.0.ai_mut()
    }

    fn sets(&self) -> (&RigidBodySet, &ColliderSet) {
        self.1.sets()
    }

    fn world(&self) -> Option<&AiWorld> {
        Some(self.0)
    }

    fn world_mut(&mut self) -> Option<&mut AiWorld> {
        Some(self.0)
    }
}

impl<P: Physics + ?Sized> Game for (&mut Ai, &P) {
    fn ai(&self) -> &Ai {
        self.0
    }

    fn ai_mut(&mut self) -> &mut Ai {
        self.0
    }

    fn sets(&self) -> (&RigidBodySet, &ColliderSet) {
        self.1.sets()
    }
}

impl Game for (&mut Ai, &RigidBodySet, &ColliderSet) {
    fn ai(&self) -> &Ai {
        self.0
    }

    fn ai_mut(&mut self) -> &mut Ai {
        self.0
    }

    fn sets(&self) -> (&RigidBodySet, &ColliderSet) {
        (self.1, self.2)
    }
}
