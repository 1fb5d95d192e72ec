//! The lists of a scene whose entries stand in its world.

/// A list of things that stand in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum List {
    /// `[[agent]]`.
    Agent,
    /// `[[obstacle]]`.
    Obstacle,
    /// `[[light]]`.
    Light,
    /// `[[clue]]`.
    Clue,
}

impl List {
    pub(super) const ALL: [Self; 4] = [Self::Agent, Self::Obstacle, Self::Light, Self::Clue];

    /// What files call it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Agent => "agent",
            Self::Obstacle => "obstacle",
            Self::Light => "light",
            Self::Clue => "clue",
        }
    }

    /// What commands call the entry at this place if it has no `name`.
    pub(super) fn name_by_number(self, entry: usize) -> Option<String> {
        matches!(self, Self::Obstacle | Self::Light).then(|| format!("{} {}", self.key(), entry + 1))
    }

    /// How a name begins that is made up for an entry. It must not look like a name by number.
    pub(super) fn stem(self) -> &'static str {
        match self {
            Self::Obstacle => "object",
            Self::Light => "lamp",
            Self::Agent | Self::Clue => self.key(),
        }
    }
}
