//! An agent's `target.selector`.

use hulldown::{AwarenessState, Selector};
use schemars::JsonSchema;
use serde::Deserialize;

use super::words::Reference;
use crate::format::document::WordOr;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "WordOr<SelectorWord, SelectorTable>")]
#[schemars(with = "WordOr<SelectorWord, SelectorTable>", rename = "selector")]
pub(crate) struct SelectorKeys {
    selector: Selector,
    /// Takes the place of the innermost selector.
    pub(crate) custom: Option<Reference>,
}

impl SelectorKeys {
    pub(crate) fn resolved(&self) -> Selector {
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
