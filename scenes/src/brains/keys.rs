//! The keys of `[[brain]]` and `[[selector]]`.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use hulldown::utility::Picker;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};

use crate::document::Located;
use crate::keys::numbers::{Amount, Seconds, Share};
use crate::keys::words::{Name, Reference};

/// Words of the vocabulary, in quotes.
pub(super) type Phrase = Located<String>;
pub(super) type Plan = Located<Form<PlanKeys>>;
pub(super) type Score = Located<Form<ScoreKeys>>;

/// A brain for agents to name: a state machine if it has `state`s, or a utility brain if it has `choice`s.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "brain")]
pub(crate) struct BrainKeys {
    /// What an agent's `brain` calls it.
    pub(super) name: Reference,
    /// The states of a machine. It starts in the first.
    #[serde(default)]
    pub(super) state: Vec<StateKeys>,
    /// A machine's transitions from any state. They outrank those of its states.
    pub(super) transitions: Option<Located<Vec<TransitionKeys>>>,
    /// What a utility brain chooses among.
    #[serde(default)]
    pub(super) choice: Vec<Located<ChoiceKeys>>,
    /// How it picks. Default: "highest".
    pub(super) picker: Option<Located<PickerWord>>,
    /// The score that a choice must reach. Default: 0.
    pub(super) threshold: Option<Located<Share>>,
    /// What is added to the running choice's score. Default: 0.1.
    pub(super) edge: Option<Located<Share>>,
    /// Seconds that a choice runs whatever the scores say. Default: 0.5.
    pub(super) min_time: Option<Located<Seconds>>,
    /// What it does while no choice can be picked. Default: nothing.
    pub(super) fallback: Option<Located<FallbackKeys>>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(super) enum PickerWord {
    First,
    Highest,
    WeightedRandom,
}

impl From<PickerWord> for Picker {
    fn from(word: PickerWord) -> Self {
        match word {
            PickerWord::First => Self::First,
            PickerWord::Highest => Self::Highest,
            PickerWord::WeightedRandom => Self::WeightedRandom,
        }
    }
}

/// A state of a machine.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "state")]
pub(super) struct StateKeys {
    /// What transitions and events call it.
    pub(super) name: Reference,
    /// Actions that get one call on entering.
    #[serde(default)]
    pub(super) enter: Vec<Phrase>,
    /// Actions that get one call on leaving.
    #[serde(default)]
    pub(super) exit: Vec<Phrase>,
    /// What it does while it is active.
    #[serde(rename = "do")]
    pub(super) plan: Option<Plan>,
    /// Instead of `do`: the utility brain of this scene that it runs.
    pub(super) utility: Option<Reference>,
    /// Its ways out, in order of priority.
    #[serde(default)]
    pub(super) transitions: Vec<TransitionKeys>,
    /// The states inside it. Entering it enters the first.
    #[serde(default)]
    pub(super) state: Vec<Self>,
}

/// A way into a state.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "transition")]
pub(super) struct TransitionKeys {
    /// The state that it enters, at any depth.
    pub(super) to: Reference,
    /// A condition, such as "has_target and distance < 20". Default: always.
    pub(super) when: Option<Phrase>,
    /// Seconds that must have passed in the state that it leaves. Default: 0.
    #[serde(default)]
    pub(super) after: Seconds,
}

/// One thing that a utility brain may do.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "choice")]
pub(super) struct ChoiceKeys {
    /// The agent's state while it runs.
    pub(super) name: Reference,
    /// How much it is wanted, from 0 to 1.
    pub(super) score: Score,
    /// What it does.
    #[serde(rename = "do")]
    pub(super) plan: Plan,
    /// Whether it is scored for each agent that is sensed. Default: false.
    #[serde(default)]
    pub(super) for_each_target: bool,
    /// Whether it may cut short the least time of a choice that it beats. Default: false.
    #[serde(default)]
    pub(super) urgent: bool,
    /// Replaces the brain's `edge`.
    pub(super) edge: Option<Share>,
    /// Replaces the brain's `min_time`.
    pub(super) min_time: Option<Seconds>,
    /// Seconds after which it is cancelled and counts as failed. Default: never.
    pub(super) max_time: Option<Seconds>,
    /// Seconds for which it cannot be picked after it ended. Default: 0.
    pub(super) cooldown: Option<Seconds>,
    /// Seconds for which it cannot be picked for the same target after it failed. Default: 1.
    pub(super) retry_after: Option<Seconds>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(super) struct FallbackKeys {
    /// The agent's state while it runs.
    pub(super) name: Reference,
    /// What it does.
    #[serde(rename = "do")]
    pub(super) plan: Plan,
}

/// A selector for `target.selector = { custom = "name" }`: it picks the candidate with the highest score.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "scored_selector")]
pub(crate) struct SelectorKeys {
    /// What agents call it.
    pub(super) name: Located<Name>,
    /// How much a candidate is wanted, from 0 to 1. One who scores 0 is not picked.
    pub(super) score: Score,
    /// What is added to the current target's score. Default: 0.1.
    pub(super) edge: Option<Share>,
}

/// Plans in turn or at once. Give one of these keys.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "plan")]
pub(super) struct PlanKeys {
    /// One after another, until one fails.
    pub(super) sequence: Option<Vec<Plan>>,
    /// All at once, until all have succeeded or one fails. A plain list means the same.
    pub(super) join: Option<Vec<Plan>>,
    /// All at once, until one succeeds or all have failed.
    pub(super) race: Option<Vec<Plan>>,
}

/// A score from one source, with at most one curve.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "score")]
pub(super) struct ScoreKeys {
    /// An input such as "distance", or a condition, which counts as 1 or 0.
    pub(super) input: Option<Phrase>,
    /// The sum of these scores.
    pub(super) sum: Option<Vec<Score>>,
    /// Their product. A plain list means the same.
    pub(super) product: Option<Vec<Score>>,
    /// Their product, made up for their number.
    pub(super) compensated_product: Option<Vec<Score>>,
    /// Their sum if each reaches `threshold`, else 0.
    pub(super) all_or_nothing: Option<Vec<Score>>,
    /// The highest if it reaches `threshold`, else 0.
    pub(super) winning: Option<Vec<Score>>,
    /// For `all_or_nothing` and `winning`. Default: 0.
    pub(super) threshold: Option<Located<Share>>,
    /// [from, to]: 0 at the first reading, 1 at the second, straight between.
    pub(super) linear: Option<Located<[f32; 2]>>,
    /// [from, to, exponent].
    pub(super) power: Option<Located<[f32; 3]>>,
    /// [from, to, steepness]: 10 is a clear S.
    pub(super) sigmoid: Option<Located<[f32; 3]>>,
    /// [[reading, score], …], with rising readings.
    pub(super) piecewise: Option<Located<Vec<[f32; 2]>>>,
    /// Multiplies the score, after the curve. Default: 1.
    pub(super) weight: Option<Amount>,
    /// What the window calls it.
    pub(super) name: Option<Name>,
}

/// The ways to write a plan or a score. Unlike an untagged enum, it keeps the errors of whichever was written.
#[derive(Debug)]
pub(super) enum Form<T> {
    Number(f64),
    Words(String),
    List(Vec<Located<Self>>),
    Table(Box<T>),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Form<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Reader<T> {
            type Value = Form<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("words in quotes, a list in [ ] or a table in { }")
            }

            fn visit_f64<E: Error>(self, number: f64) -> Result<Form<T>, E> {
                Ok(Form::Number(number))
            }

            fn visit_i64<E: Error>(self, number: i64) -> Result<Form<T>, E> {
                Ok(Form::Number(number as f64))
            }

            fn visit_u64<E: Error>(self, number: u64) -> Result<Form<T>, E> {
                Ok(Form::Number(number as f64))
            }

            fn visit_str<E: Error>(self, words: &str) -> Result<Form<T>, E> {
                Ok(Form::Words(words.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Form<T>, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list)).map(Form::List)
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Form<T>, A::Error> {
                Box::deserialize(MapAccessDeserializer::new(table)).map(Form::Table)
            }
        }

        deserializer.deserialize_any(Reader(PhantomData))
    }
}

/// A table that a [`Form`] can hold.
trait Table: JsonSchema {
    const MAY_BE_A_NUMBER: bool;
}

impl Table for PlanKeys {
    const MAY_BE_A_NUMBER: bool = false;
}

impl Table for ScoreKeys {
    const MAY_BE_A_NUMBER: bool = true;
}

impl<T: Table> JsonSchema for Form<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("any_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut forms = vec![json_schema!({ "type": "string" })];
        forms.extend([generator.subschema_for::<Vec<Self>>(), generator.subschema_for::<T>()]);
        forms.extend(T::MAY_BE_A_NUMBER.then(|| generator.subschema_for::<Share>()));
        json_schema!({ "anyOf": forms })
    }
}
