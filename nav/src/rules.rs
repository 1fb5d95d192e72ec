//! What one asker may cross, and what it costs them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use hulldown_core::Error;
use rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::features::{Features, LinkKind, Mark};

/// What each kind of area or link costs one kind of body, as a factor on distance. Plain ground costs 1, and so does a
/// kind that is not named, except `forbidden`.
///
/// ```
/// # use hulldown_nav::Costs;
/// let car = Costs::new().cost("road", 0.5).cost("mud", 4.0).forbid("water");
/// assert_eq!([car.of("mud"), car.of("grass"), car.of("water"), car.of("forbidden")], [Some(4.0), Some(1.0), None, None]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Costs {
    /// The factor for each kind, from 0.01 to 10,000.
    pub factors: BTreeMap<String, f32>,
    /// The kinds that it never enters.
    pub forbidden: BTreeSet<String>,
}

static NO_COSTS: Costs = Costs::new();

impl Costs {
    /// Everything costs 1.
    pub const fn new() -> Self {
        Self { factors: BTreeMap::new(), forbidden: BTreeSet::new() }
    }

    /// Sets the factor for a kind. Above 1 it is avoided, and below 1 preferred.
    #[must_use]
    pub fn cost(mut self, kind: impl Into<String>, factor: f32) -> Self {
        self.factors.insert(kind.into(), factor);
        self
    }

    /// Keeps the body out of a kind.
    #[must_use]
    pub fn forbid(mut self, kind: impl Into<String>) -> Self {
        self.forbidden.insert(kind.into());
        self
    }

    /// The factor for a kind, or `None` if it is forbidden. A factor out of range counts as the nearest in range.
    pub fn of(&self, kind: &str) -> Option<f32> {
        match self.factors.get(kind) {
            _ if self.forbidden.contains(kind) => None,
            Some(factor) if factor.is_nan() => Some(1.0),
            Some(factor) => Some(factor.clamp(0.01, 10_000.0)),
            None => (kind != "forbidden").then_some(1.0),
        }
    }

    /// Says which factor is out of range, if one is.
    pub fn check(&self) -> Result<(), Error> {
        match self.factors.iter().find(|(_, factor)| !(0.01..=10_000.0).contains(*factor)) {
            Some((kind, factor)) => {
                Err(Error::invalid("costs", format!("`{kind}` costs {factor}, but must cost from 0.01 to 10000")))
            }
            None => Ok(()),
        }
    }
}

/// Why a goal cannot be reached, or what stopped a ray.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstruction {
    /// There is no ground for this body at the goal.
    GoalOffMesh,
    /// Walls, drops or gaps that are too narrow lie between.
    NotConnected,
    /// The door of this name is shut or locked.
    Door(Arc<str>),
    /// The temporary obstacle with this key is in the way.
    Obstacle(u64),
    /// An area or link of this kind is forbidden to the body.
    Forbidden(Arc<str>),
}

impl fmt::Display for Obstruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GoalOffMesh => f.write_str("there is no room to stand at the goal"),
            Self::NotConnected => f.write_str("no ground that is wide enough leads there"),
            Self::Door(name) => write!(f, "the door `{name}` is shut"),
            Self::Obstacle(_) => f.write_str("an obstacle is in the way"),
            Self::Forbidden(kind) => write!(f, "it may not cross `{kind}`"),
        }
    }
}

/// How one asker sees the mesh. Every query takes these; [`PathRules::new`] suits most.
#[derive(Clone, Copy)]
pub struct PathRules<'a> {
    pub(crate) costs: &'a Costs,
    pub(crate) danger: Option<&'a dyn Fn(Vec3) -> f32>,
    knows: Option<&'a dyn Fn(u64) -> bool>,
    opens_doors: bool,
    links: bool,
    platforms: bool,
    one_way_links: bool,
    pub(crate) any_storey: bool,
    pub(crate) partial: bool,
}

impl fmt::Debug for PathRules<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PathRules").field("costs", self.costs).finish_non_exhaustive()
    }
}

impl Default for PathRules<'_> {
    fn default() -> Self {
        Self {
            costs: &NO_COSTS,
            danger: None,
            knows: None,
            opens_doors: false,
            links: true,
            platforms: true,
            one_way_links: true,
            any_storey: false,
            partial: true,
        }
    }
}

impl<'a> PathRules<'a> {
    /// All ground costs the same, every obstacle is known, and shut doors stay shut.
    pub fn new() -> Self {
        Self::default()
    }

    /// What areas and links cost.
    #[must_use]
    pub fn costs(mut self, costs: &'a Costs) -> Self {
        self.costs = costs;
        self
    }

    /// A cost for each metre at a point on the ground, on top of the ground's own: 0 is safe, and 3 is worth a detour
    /// of 3 m for each metre. It is sampled about every three radii, many times in one search, so keep it cheap.
    #[must_use]
    pub fn danger(mut self, danger: &'a dyn Fn(Vec3) -> f32) -> Self {
        self.danger = Some(danger);
        self
    }

    /// Which temporary obstacles the asker knows of, by their keys. Paths lead through the others. Default: all.
    #[must_use]
    pub fn knows(mut self, knows: &'a dyn Fn(u64) -> bool) -> Self {
        self.knows = Some(knows);
        self
    }

    /// Whether paths lead through doors that are shut but not locked. Default: false.
    #[must_use]
    pub fn opens_doors(mut self, opens_doors: bool) -> Self {
        self.opens_doors = opens_doors;
        self
    }

    /// Whether paths lead over links. Default: true.
    #[must_use]
    pub fn links(mut self, links: bool) -> Self {
        self.links = links;
        self.platforms = links;
        self
    }

    /// Whether they lead over the links that are tied to platforms. Call it after [`links`](Self::links), which sets this too.
    #[must_use]
    pub fn platforms(mut self, platforms: bool) -> Self {
        self.platforms = platforms;
        self
    }

    /// Whether they also lead over links that do not lead back. Default: true.
    #[must_use]
    pub fn one_way_links(mut self, one_way_links: bool) -> Self {
        self.one_way_links = one_way_links;
        self
    }

    /// Whether heights are only rough, so that the goal is on the nearest storey that can be reached. Default: false.
    #[must_use]
    pub fn any_storey(mut self, any_storey: bool) -> Self {
        self.any_storey = any_storey;
        self
    }

    /// Whether a goal that cannot be reached gets a path to the nearest point that can. Default: true.
    ///
    /// Without, the answer is "no way", and needs no search.
    #[must_use]
    pub fn partial(mut self, partial: bool) -> Self {
        self.partial = partial;
        self
    }

    /// Whether paths lead round the temporary obstacle with that key.
    pub fn knows_obstacle(&self, key: u64) -> bool {
        self.knows.is_none_or(|knows| knows(key))
    }

    pub(crate) fn is_barred(&self, mark: &Mark, features: &Features) -> bool {
        match mark {
            Mark::Area(kind) => self.costs.of(kind).is_none(),
            Mark::Obstacle(key) => self.knows_obstacle(*key),
            Mark::Door(name) => features.doors.get(name).is_some_and(|door| !door.state.lets_through(self.opens_doors)),
        }
    }

    #[inline]
    pub(crate) fn allows(&self, marks: &[Mark], features: &Features) -> bool {
        !marks.iter().any(|mark| self.is_barred(mark, features))
    }

    pub(crate) fn obstruction(&self, marks: &[Mark], features: &Features) -> Option<Obstruction> {
        marks.iter().find(|mark| self.is_barred(mark, features)).map(|mark| match mark {
            Mark::Area(kind) => Obstruction::Forbidden(kind.clone()),
            Mark::Door(name) => Obstruction::Door(name.clone()),
            Mark::Obstacle(key) => Obstruction::Obstacle(*key),
        })
    }

    /// What a metre of a link costs, unless it may not be used.
    pub(crate) fn link_factor(&self, kind: LinkKind, both_ways: bool) -> Option<f32> {
        let takes_it = if kind == LinkKind::Platform { self.platforms } else { self.links };
        self.costs.of(kind.name()).filter(|_| takes_it && (both_ways || self.one_way_links))
    }

    /// Whether every metre costs the same.
    pub(crate) fn is_uniform(&self) -> bool {
        self.costs.factors.is_empty() && self.danger.is_none()
    }

    /// The least that a metre can cost.
    pub(crate) fn least_factor(&self) -> f32 {
        self.costs.factors.keys().filter_map(|kind| self.costs.of(kind)).fold(1.0, f32::min)
    }

    /// The most that a metre can cost.
    pub(crate) fn greatest_factor(&self) -> f32 {
        let danger = if self.danger.is_some() { 10_000.0 } else { 0.0 };
        self.costs.factors.keys().filter_map(|kind| self.costs.of(kind)).fold(1.0, f32::max) + danger
    }

    /// What a metre of ground with these marks costs.
    pub(crate) fn factor(&self, marks: &[Mark]) -> f32 {
        area_kind(marks).and_then(|kind| self.costs.of(kind)).unwrap_or(1.0)
    }
}

/// The kind of the area that lies on top.
fn area_kind(marks: &[Mark]) -> Option<&Arc<str>> {
    marks.iter().rev().find_map(|mark| if let Mark::Area(kind) = mark { Some(kind) } else { None })
}
