//! Who asks for a position, and what they know.

use rapier3d::math::Vec3;

/// Whom a test or a layout of points is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Group {
    /// The one who asks, where it is now.
    Asker,
    /// Its target.
    #[default]
    Target,
    /// Every enemy that it knows of.
    Enemies,
    /// Its friends.
    Friends,
}

impl Group {
    /// Its word in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Asker => "self",
            Self::Target => "target",
            Self::Enemies => "enemies",
            Self::Friends => "friends",
        }
    }
}

/// The one who asks a [`PositionQuery`](crate::PositionQuery). Others are given by their eyes, as far as it knows them.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    pub(super) position: Vec3,
    target: Option<Vec3>,
    enemies: &'a [Vec3],
    friends: &'a [Vec3],
    pub(super) is_clear: &'a dyn Fn(Vec3, Vec3) -> bool,
    pub(super) can_fire: Option<&'a dyn Fn(Vec3, Vec3) -> bool>,
}

impl std::fmt::Debug for Asker<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Asker").field("position", &self.position).field("target", &self.target).finish_non_exhaustive()
    }
}

impl<'a> Asker<'a> {
    /// One who knows of nobody. `is_clear` says whether nothing solid stands between two points.
    pub fn new(position: Vec3, is_clear: &'a dyn Fn(Vec3, Vec3) -> bool) -> Self {
        Self { position, target: None, enemies: &[], friends: &[], is_clear, can_fire: None }
    }

    /// Where its target's eye is.
    #[must_use]
    pub fn target(mut self, target: impl Into<Option<Vec3>>) -> Self {
        self.target = target.into();
        self
    }

    /// Where the eyes of its enemies are.
    #[must_use]
    pub fn enemies(mut self, enemies: &'a [Vec3]) -> Self {
        self.enemies = enemies;
        self
    }

    /// Where the eyes of its friends are.
    #[must_use]
    pub fn friends(mut self, friends: &'a [Vec3]) -> Self {
        self.friends = friends;
        self
    }

    /// Says whether it could hit somebody, from a point on the ground. Default: whether it would see them.
    #[must_use]
    pub fn can_fire(mut self, can_fire: &'a dyn Fn(Vec3, Vec3) -> bool) -> Self {
        self.can_fire = Some(can_fire);
        self
    }

    pub(super) fn members(&self, group: Group) -> &[Vec3] {
        match group {
            Group::Asker => std::slice::from_ref(&self.position),
            Group::Target => self.target.as_slice(),
            Group::Enemies => self.enemies,
            Group::Friends => self.friends,
        }
    }
}
