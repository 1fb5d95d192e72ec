//! How a level's triangles are to become shapes.

use rapier3d::glamx::Vec3;

/// Map units in a metre, unless an [`Import`] says otherwise. It is also func_godot's default.
const MAP_UNITS: f32 = 32.0;
/// bevy_trenchbroom takes a map unit for an inch.
const INCHES: f32 = 39.37008;

/// What a part of a level is, if it is no plain wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Material {
    /// It is left out.
    Omitted,
    /// It is solid, but clear.
    Glass,
    /// It dims sight, and is not solid. Its shape is the hull of each connected piece.
    Foliage,
    /// It opens and shuts. Its shape is its hull.
    Door,
    /// It stops bodies, but not sight, sound or shots.
    Clip,
    /// It blocks sight, and is not solid.
    Illusion,
}

/// How a file's axes become Hulldown's, in which Y is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Axes {
    /// (x, y, z) stays as it is.
    YUp,
    /// (x, y, z) becomes (x, z, −y), as in Blender's exports.
    ZUp,
    /// (x, y, z) becomes (−y, z, −x).
    BevyTrenchbroom,
    /// (x, y, z) becomes (y, z, x).
    FuncGodot,
}

impl Axes {
    pub(crate) fn apply(self, point: Vec3) -> Vec3 {
        let [x, y, z] = point.to_array();
        match self {
            Self::YUp => Vec3::new(x, y, z),
            Self::ZUp => Vec3::new(x, z, -y),
            Self::BevyTrenchbroom => Vec3::new(-y, z, -x),
            Self::FuncGodot => Vec3::new(y, z, x),
        }
    }
}

/// The axes and the default scale with which a game's importer reads a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Convention {
    /// [`Axes::BevyTrenchbroom`], and 39.37 units to a metre.
    BevyTrenchbroom,
    /// [`Axes::FuncGodot`], and 32 units to a metre.
    FuncGodot,
}

/// The options of [`Level::shapes`](crate::Level::shapes). Equal options give equal shapes, so they can key a cache.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Import {
    /// As bits, which have an order.
    scale: Option<[u32; 3]>,
    axes: Option<Axes>,
    pub(crate) ignores_hints: bool,
    pub(crate) is_whole: bool,
    pub(crate) patterns: Vec<(String, Material)>,
}

impl Import {
    /// Takes the file as it is marked, upright and in metres.
    pub fn new() -> Self {
        Self::default()
    }

    /// Multiplies the level's size along each of the file's own axes. Default: 1, or 1/32 for a map.
    #[must_use]
    pub fn scale(mut self, factors: Vec3) -> Self {
        self.scale = Some(factors.to_array().map(f32::to_bits));
        self
    }

    /// How the file's axes are turned. Default: [`Axes::YUp`], or [`Axes::ZUp`] for a map.
    #[must_use]
    pub fn axes(mut self, axes: Axes) -> Self {
        self.axes = Some(axes);
        self
    }

    /// Sets both the axes and the scale, so that a map lies where the game's importer puts it.
    #[must_use]
    pub fn convention(self, convention: Convention) -> Self {
        let (axes, units) = match convention {
            Convention::BevyTrenchbroom => (Axes::BevyTrenchbroom, INCHES),
            Convention::FuncGodot => (Axes::FuncGodot, MAP_UNITS),
        };
        self.axes(axes).scale(Vec3::splat(1.0 / units))
    }

    /// Whether the file's colliders, triggers, tool brushes and name hints count. Default: true.
    ///
    /// Without them, every face is a wall.
    #[must_use]
    pub fn hints(mut self, hints: bool) -> Self {
        self.ignores_hints = !hints;
        self
    }

    /// Whether what the file marks as clip, glass or illusion is kept apart from the walls. Default: true.
    ///
    /// Turn it off for a thing that must be one shape, such as a door.
    #[must_use]
    pub fn split(mut self, split: bool) -> Self {
        self.is_whole = !split;
        self
    }

    /// Gives a material to the nodes that `pattern` matches, and to their children. The first pattern that matches wins.
    ///
    /// Letter case does not matter, `*` stands for any text and `?` for one letter.
    #[must_use]
    pub fn nodes(mut self, pattern: &str, material: Material) -> Self {
        self.patterns.push((pattern.to_lowercase(), material));
        self
    }

    /// Its scale and axes, with the defaults of the format.
    pub(crate) fn placement(&self, is_map: bool) -> (Vec3, Axes) {
        let (scale, axes) = if is_map { (1.0 / MAP_UNITS, Axes::ZUp) } else { (1.0, Axes::YUp) };
        (self.scale.map_or(Vec3::splat(scale), |bits| bits.map(f32::from_bits).into()), self.axes.unwrap_or(axes))
    }
}
