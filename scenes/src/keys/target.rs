//! An agent's `target`.

use hulldown::{AwarenessState, Candidates, Selector, Targeting};
use schemars::JsonSchema;
use serde::Deserialize;

use super::copy_given;
use super::numbers::{Reach, Seconds, Share};
use super::words::Reference;
use crate::document::{OrFalse, WordOr};

/// How an agent chooses and keeps a target.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "target")]
pub(crate) struct TargetKeys {
    /// Among whom it chooses. Default: "sensed".
    candidates: Option<CandidatesWord>,
    /// How it chooses. Default: "closest".
    selector: Option<SelectorKeys>,
    /// Seconds that a target which it sensed itself may stay hidden. Default: 5.
    lose_internal: Option<Seconds>,
    /// Seconds that a target which it was told of may stay hidden. Default: 12.
    lose_external: Option<Seconds>,
    /// How near a sensed target must be to count as in fire range. Default: no further limit.
    fire_range: Option<OrFalse<Reach>>,
    /// Whether a hidden target gives way to one in view. Default: false.
    switch_when_hidden: Option<bool>,
    /// Seconds after which the selector runs again. Default: never.
    retarget_every: Option<OrFalse<Seconds>>,
    /// On such a run, "closest" switches only to one nearer than this times the target's distance. Default: 0.8.
    switch_margin: Option<Share>,
    /// Only an order replaces its target. Default: false.
    pinned: Option<bool>,
    /// Whether it takes a role on its target. Default: false.
    roles: Option<bool>,
    /// The agent that it is assigned to at its spawn.
    #[serde(default)]
    pub(crate) initial_target: OrFalse<Reference>,
    /// Whether it adds whoever hits it, or becomes its candidate, to its threat table. Default: false.
    auto_engage: Option<bool>,
}

impl TargetKeys {
    pub(super) fn apply(&self, targeting: &mut Targeting) {
        copy_given!(self, targeting, candidates, lose_internal, lose_external, fire_range, switch_when_hidden);
        copy_given!(self, targeting, retarget_every, switch_margin, pinned, roles, auto_engage);
        if let Some(selector) = &self.selector {
            targeting.selector = Some(selector.resolved());
        }
    }

    /// The name of the scene's own selector, if it uses one.
    pub(crate) fn custom_selector(&mut self) -> Option<&mut Reference> {
        self.selector.as_mut()?.custom.as_mut()
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum CandidatesWord {
    Sensed,
    Pool,
}

impl From<CandidatesWord> for Candidates {
    fn from(word: CandidatesWord) -> Self {
        match word {
            CandidatesWord::Sensed => Self::Sensed,
            CandidatesWord::Pool => Self::Pool,
        }
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "WordOr<SelectorWord, SelectorTable>")]
#[schemars(with = "WordOr<SelectorWord, SelectorTable>", rename = "selector")]
struct SelectorKeys {
    selector: Selector,
    /// Takes the place of the innermost selector.
    custom: Option<Reference>,
}

impl SelectorKeys {
    fn resolved(&self) -> Selector {
        let mut whole = self.selector.clone();
        if let Some(name) = &self.custom {
            let mut innermost = &mut whole;
            while let Selector::Aware { then, .. } = innermost {
                innermost = then;
            }
            *innermost = Selector::custom(name);
        }
        whole
    }
}

impl TryFrom<WordOr<SelectorWord, SelectorTable>> for SelectorKeys {
    type Error = &'static str;

    fn try_from(written: WordOr<SelectorWord, SelectorTable>) -> Result<Self, Self::Error> {
        let mut custom = None;
        let selector = match written {
            WordOr::Word(SelectorWord::Closest) => Selector::Closest,
            WordOr::Word(SelectorWord::First) => Selector::First,
            WordOr::Word(SelectorWord::Balanced) => Selector::Balanced,
            WordOr::Word(SelectorWord::Random) => Selector::Random,
            WordOr::Word(SelectorWord::Threat) => Selector::Threat,
            WordOr::Word(SelectorWord::Manual) => Selector::Manual,
            WordOr::Table(SelectorTable { fixed: Some(tag), keep_untagged, aware: None, then: None, custom: None }) => {
                if keep_untagged.unwrap_or(true) {
                    Selector::fixed(&tag)
                } else {
                    Selector::fixed_while_tagged(&tag)
                }
            }
            WordOr::Table(SelectorTable {
                fixed: None,
                keep_untagged: None,
                aware: Some(at_least),
                then,
                custom: None,
            }) => {
                let at_least = match at_least {
                    AwareWord::Suspicious => AwarenessState::Suspicious,
                    AwareWord::Lost => AwarenessState::Lost,
                    AwareWord::Detected => AwarenessState::Detected,
                };
                custom = then.as_ref().and_then(|then| then.custom.clone());
                Selector::aware(at_least, then.map_or(Selector::Closest, |then| then.selector))
            }
            WordOr::Table(SelectorTable {
                fixed: None,
                keep_untagged: None,
                aware: None,
                then: None,
                custom: name @ Some(_),
            }) => {
                custom = name;
                Selector::Closest
            }
            WordOr::Table(_) => {
                return Err("give one of `fixed` (with `keep_untagged`), `aware` (with `then`) and `custom`");
            }
        };
        Ok(Self { selector, custom })
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum SelectorWord {
    Closest,
    First,
    Balanced,
    Random,
    Threat,
    Manual,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "selector_table")]
struct SelectorTable {
    /// Picks the first with this tag, or nobody.
    fixed: Option<String>,
    /// With `fixed`: whether a target that loses the tag is kept. Default: true.
    keep_untagged: Option<bool>,
    /// Offers only those known at least this well.
    aware: Option<AwareWord>,
    /// With `aware`: the selector that picks among them. Default: "closest".
    then: Option<Box<SelectorKeys>>,
    /// The name of one of the scene's own `[[selector]]`s.
    custom: Option<Reference>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum AwareWord {
    Suspicious,
    Lost,
    Detected,
}
