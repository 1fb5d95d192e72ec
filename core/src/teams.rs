use serde::{Deserialize, Serialize};

use crate::id::AgentId;
use crate::settings;
use crate::terms::{Life, words};

settings! {
    @without_eq
    /// Whom an agent may fight, besides what its team says. They bind this agent alone, so enmity need not be mutual.
    pub struct TeamRules {
        /// It fights its own team too. Default: false.
        free_for_all: bool = false => Key::plain(),
        /// It leaves team 0 and every `player` alone. Default: false.
        ignore_player: bool = false => Key::plain(),
        /// It leaves those without a team alone. Default: false.
        ignore_neutrals: bool = false => Key::plain(),
        /// Teams that it leaves alone. Default: none.
        excluded_teams(into): Vec<u8> = Vec::new() => Key::plain().within(0.0, 254.0),
        /// If not empty, the only teams that it fights. Default: empty.
        hostile_teams(into): Vec<u8> = Vec::new() => Key::plain().within(0.0, 254.0),
        /// The only agent that it fights, whatever the other rules say. Default: none.
        fight_only(into): Option<AgentId> = None,
    }
}

words! {
    /// How one agent regards another.
    pub enum Relation {
        /// Itself or a comrade.
        Friendly = "friendly",
        /// Neither friend nor enemy.
        Neutral = "neutral",
        /// An enemy.
        Hostile = "hostile",
    }
}

words! {
    /// Whom a weapon hurts, by how its owner regards them.
    #[derive(Default)]
    pub enum DamageMode {
        /// Everyone.
        #[default]
        Any = "any",
        /// Only the hostile.
        Hostile = "hostile",
        /// Only the friendly.
        Friendly = "friendly",
        /// Only the neutral.
        Neutral = "neutral",
    }
}

words! {
    /// The rule that settled a [`Regard`]. The first that applies, in this order, wins.
    pub enum TeamRule {
        /// The other is the agent itself.
        Itself = "itself",
        /// The agent has `fight_only`.
        FightOnly = "fight_only",
        /// Both are on one team.
        SameTeam = "same_team",
        /// The agent ignores players, and the other is one.
        IgnorePlayer = "ignore_player",
        /// The agent has `hostile_teams`.
        HostileTeams = "hostile_teams",
        /// The other's team is excluded.
        ExcludedTeams = "excluded_teams",
        /// The agent ignores those without a team, and the other has none.
        IgnoreNeutrals = "ignore_neutrals",
        /// The agent fights everyone.
        FreeForAll = "free_for_all",
        /// One of the two has no team.
        NoTeam = "no_team",
        /// They are on different teams.
        OtherTeam = "other_team",
    }
}

/// How one agent regards another, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Regard {
    /// Friend, enemy or neither.
    pub relation: Relation,
    /// Whether it may fight the other. It may fight some who are neutral.
    pub may_fight: bool,
    /// The rule that decided.
    pub rule: TeamRule,
}

// Without `memcmp`, which on some processors takes a tenth of a microsecond for two empty lists.
impl PartialEq for TeamRules {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let Self { free_for_all, ignore_player, ignore_neutrals, excluded_teams, hostile_teams, fight_only } = other;
        (self.free_for_all, self.ignore_player, self.ignore_neutrals, self.fight_only)
            == (*free_for_all, *ignore_player, *ignore_neutrals, *fight_only)
            && self.excluded_teams.iter().eq(excluded_teams)
            && self.hostile_teams.iter().eq(hostile_teams)
    }
}

impl TeamRules {
    /// How `own`, which has these rules, regards `other`.
    #[inline]
    pub(crate) fn regard(&self, own: FilterKey, other: FilterKey) -> Regard {
        use Relation::{Friendly, Hostile, Neutral};
        let by = |rule, relation| Regard { relation, may_fight: relation == Hostile, rule };
        let same_team = own.team.is_some() && own.team == other.team;
        let listed_in = |teams: &[u8]| other.team.is_some_and(|team| teams.contains(&team));

        if own.agent == other.agent {
            by(TeamRule::Itself, Friendly)
        } else if let Some(enemy) = self.fight_only {
            let others = if same_team { Friendly } else { Neutral };
            by(TeamRule::FightOnly, if enemy == other.agent { Hostile } else { others })
        } else if same_team && !self.free_for_all {
            by(TeamRule::SameTeam, Friendly)
        } else if self.ignore_player && (other.team == Some(0) || other.player) {
            by(TeamRule::IgnorePlayer, Neutral)
        } else if !self.hostile_teams.is_empty() {
            by(TeamRule::HostileTeams, if listed_in(&self.hostile_teams) { Hostile } else { Neutral })
        } else if listed_in(&self.excluded_teams) {
            by(TeamRule::ExcludedTeams, Neutral)
        } else if other.team.is_none() && self.ignore_neutrals {
            by(TeamRule::IgnoreNeutrals, Neutral)
        } else if self.free_for_all {
            by(TeamRule::FreeForAll, Hostile)
        } else if own.team.is_none() || other.team.is_none() {
            Regard { may_fight: true, ..by(TeamRule::NoTeam, Neutral) }
        } else {
            by(TeamRule::OtherTeam, Hostile)
        }
    }
}

impl DamageMode {
    pub(crate) fn hurts(self, relation: Relation) -> bool {
        match self {
            Self::Any => true,
            Self::Hostile => relation == Relation::Hostile,
            Self::Friendly => relation == Relation::Friendly,
            Self::Neutral => relation == Relation::Neutral,
        }
    }
}

/// The little of an agent that filters read, small enough to copy into a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FilterKey {
    /// Who it is.
    pub agent: AgentId,
    /// Its team.
    pub team: Option<u8>,
    /// Whether it lives.
    pub life: Life,
    /// Whether it counts as a player.
    pub player: bool,
}
