//! What a brain or a game adds to a frame.

mod form;
mod geometry;
mod names;
pub mod omit;
mod place;
mod shape_numbers;

use std::sync::Arc;

use hulldown_core::AgentId;
use hulldown_utility::Node;
use rapier3d::math::{Pose, Vec3};
use rapier3d::prelude::SharedShape;
use serde::{Deserialize, Serialize};

pub use self::form::{Form, is_same_shape};
pub use self::names::AgentNames;
pub use self::place::Place;
pub use self::shape_numbers::{ShapeNumbers, with_shape_numbers};

/// The layer whose notes say how an agent's way stands. `why` quotes them.
pub const ROUTE_LAYER: &str = "paths";
/// The layer whose notes say why an agent does what it does. Each follows the agent's name.
pub const REASONS_LAYER: &str = "reasons";
/// The layer whose notes say which actions of a composed brain run, and why those that failed did.
pub const ACTIONS_LAYER: &str = "actions";
/// The layer whose notes say what each condition of a composed brain has read.
pub const CONDITIONS_LAYER: &str = "conditions";

/// A named set of shapes, numbers and notes for one tick.
///
/// The window gives each name a switch, draws the shapes, plots the numbers, and shows the notes and scores beside the
/// agent that the layer is [`about`](Self::about).
///
/// ```
/// use hulldown::rapier3d::math::Vec3;
/// use hulldown::{Layer, Tint};
///
/// let mut mines = Layer::new("mines");
/// mines.ring(Vec3::new(4.0, 0.0, 9.0), 2.5, Tint::Danger).number("armed", 1.0);
/// assert_eq!(mines.marks.len(), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layer {
    /// Layers of one name share a switch.
    pub name: String,
    /// The agent that it describes, if any.
    #[serde(default)]
    pub agent: Option<AgentId>,
    /// Whether its switch starts off.
    #[serde(default)]
    pub hidden: bool,
    /// Named values, to list and plot.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub numbers: Vec<(String, f32)>,
    /// The options that a brain weighed.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub scores: Vec<Score>,
    /// Shapes in the world.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub marks: Vec<Mark>,
    /// Lines of text.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub notes: Vec<String>,
    /// The parts of the behaviour trees that ran, each before its own parts.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub tree: Vec<Node>,
}

impl Layer {
    /// An empty layer.
    pub fn new(name: impl Into<String>) -> Self {
        let (numbers, scores, marks, notes, tree) = Default::default();
        Self { name: name.into(), agent: None, hidden: false, numbers, scores, marks, notes, tree }
    }

    /// Ties it to an agent: it is shown with that agent, and [`Tint::Team`] is that agent's colour.
    #[must_use]
    pub fn about(mut self, agent: AgentId) -> Self {
        self.agent = Some(agent);
        self
    }

    /// Leaves its shapes undrawn until the user switches them on, as suits a navmesh.
    #[must_use]
    pub fn hidden(mut self) -> Self {
        self.hidden = true;
        self
    }

    /// Adds a straight line.
    pub fn line(&mut self, from: Vec3, to: Vec3, tint: Tint) -> &mut Self {
        self.path([from, to], tint)
    }

    /// Adds a line through several points.
    pub fn path(&mut self, points: impl IntoIterator<Item = Vec3>, tint: Tint) -> &mut Self {
        self.mark(Mark::Path { points: points.into_iter().collect(), tint })
    }

    /// Adds a dot.
    pub fn point(&mut self, position: Vec3, tint: Tint) -> &mut Self {
        self.mark(Mark::Point { position, tint })
    }

    /// Adds a level circle.
    pub fn ring(&mut self, centre: Vec3, radius: f32, tint: Tint) -> &mut Self {
        self.mark(Mark::Ring { centre, radius, tint })
    }

    /// Adds text at a place in the world.
    pub fn label(&mut self, position: Vec3, text: impl Into<String>) -> &mut Self {
        self.mark(Mark::Label { position, text: text.into() })
    }

    /// Adds a see-through shape. Pass clones of one `SharedShape` on every tick, and a recording holds it once.
    pub fn shape(&mut self, shape: &SharedShape, pose: Pose, tint: Tint) -> &mut Self {
        self.mark(Mark::Shape { form: shape.clone().into(), pose, tint })
    }

    /// Adds the points that a brain weighed. They are drawn only while the agent that the layer is about is selected.
    pub fn places(&mut self, places: Arc<[Place]>) -> &mut Self {
        self.mark(Mark::Places { places })
    }

    /// Adds a thin bar to the tag of the agent that the layer is about, such as its health. `fill` is from 0 to 1.
    pub fn bar(&mut self, fill: f32, tint: Tint) -> &mut Self {
        self.mark(Mark::Bar { fill, tint })
    }

    /// Adds a headline over the picture, such as who has won.
    pub fn banner(&mut self, text: impl Into<String>) -> &mut Self {
        self.mark(Mark::Banner { text: text.into() })
    }

    /// Adds a value, which the window lists and plots over time.
    pub fn number(&mut self, name: impl Into<String>, value: f32) -> &mut Self {
        self.numbers.push((name.into(), value));
        self
    }

    /// Adds a line of text.
    pub fn note(&mut self, text: impl Into<String>) -> &mut Self {
        self.notes.push(text.into());
        self
    }

    /// Adds one of the options that a brain weighed.
    pub fn score(&mut self, score: Score) -> &mut Self {
        self.scores.push(score);
        self
    }

    fn mark(&mut self, mark: Mark) -> &mut Self {
        self.marks.push(mark);
        self
    }
}

/// A shape in a [`Layer`], in world space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mark {
    /// A line through several points.
    #[non_exhaustive]
    Path {
        /// Its corners, in order.
        points: Vec<Vec3>,
        /// Its colour.
        tint: Tint,
    },
    /// A dot.
    #[non_exhaustive]
    Point {
        /// Where it is.
        position: Vec3,
        /// Its colour.
        tint: Tint,
    },
    /// A level circle.
    #[non_exhaustive]
    Ring {
        /// Its middle.
        centre: Vec3,
        /// Its radius in metres.
        radius: f32,
        /// Its colour.
        tint: Tint,
    },
    /// Text.
    #[non_exhaustive]
    Label {
        /// What it points at.
        position: Vec3,
        /// What it says.
        text: String,
    },
    /// A headline over the picture.
    #[non_exhaustive]
    Banner {
        /// What it says.
        text: String,
    },
    /// A thin bar on the tag of the layer's agent.
    #[non_exhaustive]
    Bar {
        /// How full it is, from 0 to 1.
        fill: f32,
        /// Its colour.
        tint: Tint,
    },
    /// A see-through shape.
    #[non_exhaustive]
    Shape {
        /// Its geometry.
        #[serde(with = "shape_numbers")]
        form: Form,
        /// Where it stands.
        pose: Pose,
        /// Its colour.
        tint: Tint,
    },
    /// Points that a brain weighed. Frames that show the same points share them.
    #[non_exhaustive]
    Places {
        /// Best first.
        places: Arc<[Place]>,
    },
}

/// A colour named for its meaning, so that it suits both a light and a dark picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tint {
    /// The team colour of the agent that the layer is about.
    Team,
    /// Grey: background detail.
    Neutral,
    /// Green: chosen, safe, clear.
    Good,
    /// Yellow: doubtful.
    Warning,
    /// Red: rejected, harmful, blocked.
    Danger,
    /// Pale blue: anything else.
    Info,
    /// This colour, in sRGB.
    Rgb([u8; 3]),
}

/// An option that a brain weighed, or one term of such an option.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// The action, or the scorer.
    pub name: String,
    /// What it scored, usually from 0 to 1.
    pub value: f32,
    /// Whom it was scored against, if anyone.
    #[serde(default, skip_serializing_if = "omit::none")]
    pub target: Option<AgentId>,
    /// Whether the brain took this option.
    #[serde(default)]
    pub chosen: bool,
    /// What the value was made of.
    #[serde(default, skip_serializing_if = "omit::empty")]
    pub terms: Vec<Score>,
}

impl Score {
    /// Its name, and whom it was scored against.
    pub fn label(&self, frame: &impl AgentNames) -> String {
        self.target.map_or_else(|| self.name.clone(), |target| format!("{} on {}", self.name, frame.name_of(target)))
    }

    /// A score with no terms.
    pub fn new(name: impl Into<String>, value: f32) -> Self {
        Self { name: name.into(), value, target: None, chosen: false, terms: Vec::new() }
    }

    /// Says whom it was scored against.
    #[must_use]
    pub fn target(mut self, target: AgentId) -> Self {
        self.target = Some(target);
        self
    }

    /// Says whether the brain took this option.
    #[must_use]
    pub fn chosen(mut self, chosen: bool) -> Self {
        self.chosen = chosen;
        self
    }

    /// Adds a term.
    #[must_use]
    pub fn term(mut self, term: Score) -> Self {
        self.terms.push(term);
        self
    }
}
