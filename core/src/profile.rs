use std::sync::Arc;

use glam::Vec3;

use crate::declared::Declared;
use crate::error::Error;
use crate::filter::Filter;
use crate::settings;
use crate::teams::TeamRules;
use crate::terms::Life;

settings! {
    /// Who an agent is, and whom it cares about.
    pub struct Profile {
        /// What the visualizer and explanations call it. Default: none, so its id.
        name(some Arc<str>): Option<Arc<str>> = None,
        /// Its team, from 0 to 254. Team 0 is the players'. Default: none.
        team(into): Option<u8> = None,
        /// Whether it counts as a player for [`TeamRules::ignore_player`]. Default: false.
        player: bool = false => Key::plain(),
        /// Whether it lives. Default: living.
        life: Life = Life::Living,
        /// Whom it may fight. Default: everyone who is not on its team.
        rules: TeamRules = TeamRules::new() => Key::flat(),
        /// Whom it senses and targets. Default: living opponents.
        filter: Filter = Filter::default() => Key::plain(),
        /// The name of a [`CustomFilter`](crate::CustomFilter) that has the last word. Default: the world's, if any.
        custom_filter(some Arc<str>): Option<Arc<str>> = None,
        /// Labels that selectors can look for. Default: none.
        tags(each Arc<str>): Vec<Arc<str>> = Vec::new() => Key::plain(),
        /// A factor in the clarity at which others see it, and so in how fast it fills their awareness meters. Default: 1.
        ///
        /// Less suits one who crouches or is camouflaged. At 0 nobody sees it.
        visibility: f32 = 1.0 => Key::plain().slider_end(2.0),
        /// Any number of the game's, such as its entity. Default: 0.
        user_data: u64 = 0,
        /// Which random stream it draws from; read at creation. Default: one by its place in the order of creation.
        ///
        /// With a key of the game's own, creating another agent before it does not change its luck.
        random_stream(into): Option<u64> = None,
        /// The kind, in a profile file or a scene, that it was made from. A reload finds it by this. Default: none.
        kind(some Arc<str>): Option<Arc<str>> = None,
    }
}

impl Profile {
    /// Whether it carries `tag`.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| **own == *tag)
    }

    /// Whether it passes and applies the same built-in filters as the other, and names the same custom one.
    pub(crate) fn filters_like(&self, other: &Self) -> bool {
        (self.team, self.life, self.player, self.filter) == (other.team, other.life, other.player, other.filter)
            && self.rules == other.rules
            && self.custom_filter == other.custom_filter
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.team.map_or(Ok(()), |team| Error::check_range("team", f32::from(team), 0.0..=254.0))?;
        self.check_ranges()
    }
}

settings! {
    /// Where an agent is. The sensor manager writes it; a game with other physics writes it itself.
    #[derive(Copy)]
    pub struct Placement {
        /// The origin of its body.
        position: Vec3 = Vec3::ZERO,
        /// The centre of the bounds of its colliders.
        centre: Vec3 = Vec3::ZERO,
        /// The forward of its body, of length 1.
        facing: Vec3 = Vec3::NEG_Z,
        /// In metres a second.
        velocity: Vec3 = Vec3::ZERO,
    }
}

impl Placement {
    /// At rest, with its origin and centre at `position`.
    pub fn at(position: Vec3) -> Self {
        Self::new().position(position).centre(position)
    }
}
