//! The visualizer's overlays as lines, triangles and tags, for an engine's own renderer.
//!
//! ```
//! use hulldown::overlay::{Overlay, Overlays};
//! # let frame = hulldown::Frame::default();
//! # let draw_line = |_, _, _| {};
//! let overlays = Overlays::new().with(Overlay::Readout, true);
//! for line in overlays.draw(&frame, &mut hulldown::Explainer::new()).all_lines() {
//!     draw_line(line.from, line.to, line.colour);
//! }
//! ```

mod drawing;
mod fog;
mod light;
mod palette;
mod sensors;
mod sight;
mod sound;
mod tags;
mod targeting;
mod traces;

use std::collections::BTreeMap;

use hulldown_ai::{Layer, Mark, Tint};
use hulldown_core::AgentId;
use rapier3d::math::Vec3;

pub use drawing::{Drawing, Fill, Gauge, Line, Tag, Tinted};
use palette::faded;
pub use palette::{Colour, Palette};

use crate::frame::{AgentFrame, Frame};
use crate::why::Explainer;

/// With more agents than this in view, all but the selected one get only the plainest overlays.
const CROWD: usize = 40;

macro_rules! overlays {
    ($($variant:ident $key:literal $name:literal $description:literal,)*) => {
        /// A kind of overlay, which has a switch of its own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Overlay {
            $(#[doc = $description] $variant,)*
        }

        impl Overlay {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its word on the command line, such as `cones`.
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$variant => $key,)*
                }
            }

            /// Its name on a switch, such as "Sight cones".
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// What it shows, in a sentence.
            pub fn description(self) -> &'static str {
                match self {
                    $(Self::$variant => $description,)*
                }
            }
        }
    };
}

overlays! {
    Names "names" "Names and states" "Each agent's name, and the state of its brain.",
    Cones "cones" "Sight cones" "What is in view at eye height, cut by the walls; and each zone, as strongly as its gain. Further sensors have the colour of their band.",
    Ranges "ranges" "Range rings" "Range (solid), lose range (dashed) and fire range (dotted), for the selected agent and those that see all round.",
    Targets "targets" "Target lines" "A line to the target: dashed while it is hidden, and bold while it is in fire range.",
    LastKnown "last-known" "Last-known positions" "A cross where a hidden target was last known, in a ring that runs down with the lose timer.",
    Roles "roles" "Roles" "Each agent's role, coloured by rank.",
    Teams "teams" "Team rules" "Each agent's team and whom its rules exclude, with a cross on those that the selected agent leaves alone.",
    Awareness "awareness" "Awareness meters" "A meter for each agent noticed, marked where suspicion starts, and the place to investigate.",
    Noise "noise" "Noise rings" "A ring that spreads from each noise as far as it can be heard, and its way to each who heard it.",
    Threat "threat" "Threat tables" "A bar for each row, marked at the amount that would take the choice.",
    Stare "stare" "Stares" "The cone that the target's aim must be in, red while it is, and a ring that fills as the timer runs.",
    Cursor "cursor" "Target cursors" "Brackets that fit the agent that a cursor stands on.",
    Readout "readout" "Readouts" "A line of distance, angle, sight, speed and stare.",
    Lights "lights" "Lights" "Each lamp, a ring at its range, and the light that it casts at the height of the agents.",
    Density "density" "Dense volumes" "Foliage and smoke, drawn the more solidly the more they dim sight.",
    Clues "clues" "Clues" "A diamond on each clue, which is filled once the clue has been noticed.",
    Tracks "tracks" "Tracks" "A square where each hidden agent is remembered to be, which fades until it is forgotten, and a ring for the uncertainty of an estimate.",
    Probes "probes" "Probes" "Each ray of a probe, and a dot where it hits.",
    Emissions "emissions" "Jamming and bearings" "A zigzag from each jammer to the sensors that it affects, and a dashed line along each receiver's bearing.",
}

/// Which overlays to draw, and for whom. At first all are on but team rules and readouts.
#[derive(Clone, Debug, PartialEq)]
pub struct Overlays {
    off: Vec<Overlay>,
    layers: BTreeMap<String, bool>,
    selected: Option<AgentId>,
    only_selected: bool,
    within: Option<(Vec3, f32)>,
    palette: Palette,
    team: Option<u8>,
}

impl Default for Overlays {
    fn default() -> Self {
        let (layers, selected, only_selected, within, palette) = Default::default();
        Self {
            off: vec![Overlay::Teams, Overlay::Readout],
            layers,
            selected,
            only_selected,
            within,
            palette,
            team: None,
        }
    }
}

impl Overlays {
    /// The usual overlays, for everyone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Switches one kind on or off.
    #[must_use]
    pub fn with(mut self, overlay: Overlay, on: bool) -> Self {
        self.off.retain(|&other| other != overlay);
        self.off.extend((!on).then_some(overlay));
        self
    }

    /// Switches every kind on or off. Layers keep their own switches.
    #[must_use]
    pub fn with_all(self, on: bool) -> Self {
        Overlay::ALL.iter().fold(self, |overlays, &overlay| overlays.with(overlay, on))
    }

    /// Switches the layers of one name on or off.
    #[must_use]
    pub fn with_layer(mut self, name: &str, on: bool) -> Self {
        self.layers.insert(name.to_owned(), on);
        self
    }

    /// The agent to draw boldly and in full, while the others are toned down. Default: none.
    #[must_use]
    pub fn selected(mut self, agent: impl Into<Option<AgentId>>) -> Self {
        self.selected = agent.into();
        self
    }

    /// Watches the selected agent, if there is one: the others get their names and nothing else. Default: false.
    #[must_use]
    pub fn only_selected(mut self, only: bool) -> Self {
        self.only_selected = only;
        self
    }

    /// Leaves out the agents farther than `radius` from `centre`, but for the selected one. Default: no limit.
    ///
    /// Where more than 40 remain they get only their target lines, so give the part of a large world that is in view.
    #[must_use]
    pub fn within(mut self, centre: Vec3, radius: f32) -> Self {
        self.within = Some((centre, radius));
        self
    }

    /// The colours. Default: those for a dark picture.
    #[must_use]
    pub fn palette(mut self, palette: Palette) -> Self {
        self.palette = palette;
        self
    }

    /// Draws only [what one team knows](Frame::known_to_team), with fog over the ground that it does not watch. Default: none,
    /// so everything.
    #[must_use]
    pub fn as_team(mut self, team: impl Into<Option<u8>>) -> Self {
        self.team = team.into();
        self
    }

    /// The team whose knowledge alone is drawn.
    pub fn team(&self) -> Option<u8> {
        self.team
    }

    /// Whether a kind is switched on.
    pub fn shows(&self, overlay: Overlay) -> bool {
        !self.off.contains(&overlay)
    }

    /// Whether a layer is switched on.
    pub fn shows_layer(&self, layer: &Layer) -> bool {
        self.layers.get(&layer.name).copied().unwrap_or(!layer.hidden)
    }

    /// The overlays of a frame. The explainer cuts the cones; keep one from frame to frame.
    pub fn draw(&self, frame: &Frame, explainer: &mut Explainer) -> Drawing {
        let known = self.team.map(|team| frame.known_to_team(team));
        let (whole, frame) = (frame, known.as_ref().unwrap_or(frame));
        let selected = self.selected.and_then(|id| frame.agent(id));
        let in_view = |agent: &&AgentFrame| {
            self.selected == Some(agent.id)
                || self.within.is_none_or(|(at, radius)| agent.centre.distance(at) <= radius)
        };
        let agents: Vec<&AgentFrame> = frame.agents.iter().filter(in_view).collect();
        let mut builder = OverlayBuilder {
            overlays: self,
            frame,
            whole,
            selected,
            crowded: agents.len() > CROWD,
            out: Drawing::default(),
        };

        let detailed: Vec<&AgentFrame> = agents.iter().copied().filter(|agent| builder.in_detail(agent.id)).collect();
        if let Some(team) = self.team {
            builder.team_view(team, explainer);
        }
        builder.lights(&agents, explainer);
        builder.dense_volumes();
        builder.clues();
        if self.shows(Overlay::Cones) {
            builder.cones(&detailed, explainer);
        }
        builder.suites(&detailed, explainer);
        for agent in &detailed {
            builder.ranges(agent);
            builder.last_known(agent);
            builder.tracks(agent);
            builder.investigation(agent);
            builder.stare(agent);
            builder.cursor(agent);
        }
        for agent in &agents {
            builder.target_line(agent);
            builder.tag(agent);
        }
        builder.exclusions(&agents);
        builder.noises();
        frame.layers.iter().filter(|layer| self.shows_layer(layer)).for_each(|layer| builder.layer(layer));
        builder.out
    }
}

/// Draws one frame.
struct OverlayBuilder<'a> {
    overlays: &'a Overlays,
    frame: &'a Frame,
    /// The same with what the team does not know, whose jammers and bodies still cut its sensors short.
    whole: &'a Frame,
    selected: Option<&'a AgentFrame>,
    crowded: bool,
    out: Drawing,
}

impl OverlayBuilder<'_> {
    fn is_selected(&self, agent: AgentId) -> bool {
        self.selected.is_some_and(|selected| selected.id == agent)
    }

    /// Whether something of that radius about a point is in the part of the world that is drawn.
    fn is_in_view(&self, point: Vec3, radius: f32) -> bool {
        self.overlays.within.is_none_or(|(centre, reach)| point.distance(centre) <= reach + radius)
    }

    /// Whether an agent gets any overlay but its name.
    fn watches(&self, agent: AgentId) -> bool {
        !self.overlays.only_selected || self.selected.is_none() || self.is_selected(agent)
    }

    fn in_detail(&self, agent: AgentId) -> bool {
        self.watches(agent) && (!self.crowded || self.is_selected(agent))
    }

    /// How strongly to draw what belongs to an agent.
    fn emphasis(&self, agent: AgentId) -> f32 {
        match self.selected {
            None => 0.8,
            Some(selected) if selected.id == agent => 1.0,
            Some(_) => 0.35,
        }
    }

    fn team_colour(&self, agent: &AgentFrame) -> Colour {
        self.overlays.palette.team(agent.setup.profile.team)
    }

    fn layer(&mut self, layer: &Layer) {
        if layer.agent.is_some_and(|agent| !self.in_detail(agent)) {
            return;
        }
        let team = layer.agent.and_then(|agent| self.frame.agent(agent)?.setup.profile.team);
        let strength = layer.agent.map_or(1.0, |agent| self.emphasis(agent));
        let colour = |tint, opacity: f32| faded(self.overlays.palette.tint(tint, team), strength * opacity);
        for mark in &layer.marks {
            match *mark {
                // Background detail is for the selected agent alone.
                Mark::Point { tint: Tint::Neutral, .. } if layer.agent.is_some_and(|it| !self.is_selected(it)) => {}
                Mark::Bar { fill, tint, .. } => {
                    let bar = Gauge::new(String::new(), fill, self.overlays.palette.tint(tint, team));
                    let tag = self.out.tags.iter_mut().find(|tag| tag.agent.is_some() && tag.agent == layer.agent);
                    tag.into_iter().for_each(|tag| tag.bars.insert(0, bar.clone()));
                }
                Mark::Banner { ref text, .. } => self.out.banners.push(text.clone()),
                Mark::Path { ref points, tint, .. } => self.out.path(points.iter().copied(), (colour(tint, 0.85), 1.5)),
                Mark::Point { position, tint, .. } => self.out.line(position, position, (colour(tint, 1.0), 4.5)),
                Mark::Ring { centre, radius, tint, .. } => self.out.arc(centre, radius, 1.0, (colour(tint, 0.9), 1.5)),
                Mark::Label { position, ref text, .. } => {
                    let title = vec![(text.clone(), self.overlays.palette.ink())];
                    self.out.tags.push(Tag { title, ..Tag::at(position) });
                }
                Mark::Places { ref places, .. } if layer.agent.is_none_or(|it| self.is_selected(it)) => {
                    for (index, place) in places.iter().enumerate() {
                        let (tint, size) =
                            place.score.map_or((Tint::Danger, 3.5), |score| (Tint::Good, 4.0 + 5.0 * score));
                        self.out.line(place.position, place.position, (colour(tint, 1.0), size));
                        let ink = if index == 0 && place.score.is_some() {
                            colour(tint, 1.0)
                        } else {
                            self.overlays.palette.ink()
                        };
                        self.out.tags.push(Tag { title: vec![(place.text.clone(), ink)], ..Tag::at(place.position) });
                    }
                }
                Mark::Shape { ref form, pose, tint, .. } => {
                    self.out.shapes.push(Tinted { form: form.clone(), pose, colour: colour(tint, 0.3) });
                }
                _ => {}
            }
        }
    }
}
