//! `[[agent]]` and `[defaults]`.

use hulldown::Agent;
use schemars::JsonSchema;
use serde::Deserialize;

use super::copy_given;
use super::numbers::{Amount, Direction, Point, Seconds, SightPoints, Team, Teams};
use super::senses::{AwarenessKeys, HearingKeys, RadioKeys, SightKeys, StareKeys};
use super::target::TargetKeys;
use super::words::{FilterFlags, LifeWord, Name, Reference};
use crate::document::{Located, OrFalse};

/// Someone who senses, or can be sensed.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "agent")]
pub(crate) struct AgentKeys {
    /// What commands, events and expectations call it.
    pub(crate) name: Option<Located<Name>>,
    /// Where its origin is. Default: [0, 0, 0].
    pub(crate) position: Option<Point>,
    /// The direction of its forward. Default: [0, 0, -1].
    pub(crate) facing: Option<Direction>,
    /// The direction of its gun or camera, which others feel as a stare. Default: its facing.
    #[serde(default)]
    pub(crate) aim: OrFalse<Direction>,
    /// Where it is at which times. It goes straight between points, through anything.
    #[serde(default)]
    pub(crate) path: OrFalse<Located<Vec<Waypoint>>>,
    /// Whether the path repeats. Default: false.
    #[serde(default)]
    pub(crate) r#loop: bool,
    /// Whether it turns the way that it moves. Default: false.
    #[serde(default)]
    pub(crate) face_path: bool,
    /// Metres a second, kept from its spawn on, through anything.
    #[serde(default)]
    pub(crate) velocity: OrFalse<Located<Point>>,
    /// Its health at first, which is also the greatest. Default: 100.
    pub(crate) health: Option<Amount>,
    /// Seconds from 0 health to death. Default: 0.
    #[serde(default)]
    pub(crate) dying_time: Seconds,
    /// When it appears, in seconds. Default: 0.
    #[serde(default)]
    pub(crate) spawn_at: Seconds,
    /// Whether it is in the target pool from its spawn on. Default: false.
    #[serde(default)]
    pub(crate) registered: bool,
    /// "sentry", a tank's brain, or one that the scene defines. Default: none.
    #[serde(default)]
    pub(crate) brain: OrFalse<Reference>,
}

/// The keys of an agent that the `set` command can also change.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SettingKeys {
    /// Only living agents sense, choose and act. Default: "living".
    pub(crate) life: Option<LifeWord>,
    /// Words for the `fixed` selector.
    pub(crate) tags: Option<Vec<String>>,
    /// Offsets in its own frame at which others look for it. Default: its centre, top and sides.
    pub(crate) sight_points: Option<OrFalse<SightPoints>>,
    /// Whether it hides what is behind it. Default: false.
    pub(crate) blocks_sight: Option<bool>,
    /// How fast it fills others' awareness meters; less for one who crouches. Default: 1.
    pub(crate) visibility: Option<Amount>,
    /// From 0 to 254; 255 or false is none. Default: none.
    pub(crate) team: Option<OrFalse<Team>>,
    /// Whether `ignore_player` spares it. Default: false.
    pub(crate) player: Option<bool>,
    /// It fights its own team too. Default: false.
    pub(crate) free_for_all: Option<bool>,
    /// It leaves team 0 and every `player` alone. Default: false.
    pub(crate) ignore_player: Option<bool>,
    /// It leaves those without a team alone. Default: false.
    pub(crate) ignore_neutrals: Option<bool>,
    /// Teams that it leaves alone.
    pub(crate) excluded_teams: Option<Teams>,
    /// If not empty, the only teams that it fights.
    pub(crate) hostile_teams: Option<Teams>,
    /// The only agent that it fights.
    pub(crate) fight_only: Option<OrFalse<Reference>>,
    /// Whom it senses and targets. Default: ["living", "opponent"].
    pub(crate) filter: Option<FilterFlags>,
    /// Gives it eyes, and a target handler.
    pub(crate) sight: Option<OrFalse<Box<SightKeys>>>,
    /// Gives it ears.
    pub(crate) hearing: Option<OrFalse<HearingKeys>>,
    /// Makes it need time to notice what it senses.
    pub(crate) awareness: Option<OrFalse<Box<AwarenessKeys>>>,
    /// Lets it feel how directly its target aims at it.
    pub(crate) stare: Option<OrFalse<Box<StareKeys>>>,
    /// Lets it tell friends with a radio of its target, and hear from them.
    pub(crate) radio: Option<OrFalse<RadioKeys>>,
    /// Its target handler.
    pub(crate) target: Option<OrFalse<Box<TargetKeys>>>,
}

impl SettingKeys {
    /// Lays these keys over an agent's settings. `life` and the keys that name agents are left to the caller.
    pub(crate) fn over(&self, mut agent: Agent) -> Agent {
        let (profile, senses, handling) = (&mut agent.profile, &mut agent.senses, &mut agent.handling);
        copy_given!(self, profile, visibility, team, player, filter);
        copy_given!(self, profile.rules, free_for_all, ignore_player, ignore_neutrals, excluded_teams, hostile_teams);
        copy_given!(self, senses, sight_points, blocks_sight);
        if let Some(tags) = &self.tags {
            profile.tags = tags.iter().map(|tag| tag.as_str().into()).collect();
        }
        change(&mut senses.sight, &self.sight, |keys, sight| keys.apply(sight));
        change(&mut senses.hearing, &self.hearing, HearingKeys::apply);
        change(&mut handling.awareness, &self.awareness, |keys, awareness| keys.apply(awareness));
        change(&mut handling.stare, &self.stare, |keys, stare| keys.apply(stare));
        change(&mut handling.radio, &self.radio, RadioKeys::apply);
        change(&mut handling.target, &self.target, |keys, targeting| keys.apply(targeting));
        agent
    }

    pub(crate) fn initial_target(&self) -> Option<&Reference> {
        self.target.as_ref()?.as_ref()?.initial_target.as_ref()
    }

    /// The agents that these keys name.
    pub(crate) fn references(&mut self) -> impl Iterator<Item = &mut Reference> {
        let fight_only = self.fight_only.as_mut().and_then(|name| name.0.as_mut());
        let initial_target = self.target.as_mut().and_then(|target| target.0.as_mut()?.initial_target.0.as_mut());
        fight_only.into_iter().chain(initial_target)
    }

    pub(crate) fn custom_selector(&mut self) -> Option<&mut Reference> {
        self.target.as_mut()?.0.as_mut()?.custom_selector()
    }
}

/// A table gives the agent that part or changes it, and `false` takes it away.
fn change<K, S: Default>(part: &mut Option<S>, keys: &Option<OrFalse<K>>, apply: impl Fn(&K, &mut S)) {
    match keys.as_deref() {
        Some(Some(keys)) => apply(keys, part.get_or_insert_default()),
        Some(None) => *part = None,
        None => {}
    }
}

/// A point of a path.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "waypoint")]
pub(crate) struct Waypoint {
    /// When the agent is there, in seconds from the start of the scene.
    #[serde(default)]
    pub(crate) at: Located<Seconds>,
    /// Where it is then.
    pub(crate) position: Point,
}
