//! The keys of `[[brain]]` and `[[selector]]`.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use hulldown::utility::Picker;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};

use crate::format::document::Located;
use crate::format::keys::numbers::{Amount, Seconds, Share};
use crate::format::keys::words::{Name, Reference};

/// Words of the vocabulary, in quotes.
pub(crate) type Phrase = Located<String>;
pub(crate) type Plan = Located<Written<PlanKeys>>;
pub(crate) type Score = Located<Written<ScoreKeys>>;

/// A brain for agents to name: a state machine if it has `state`s, a utility brain if it has `choice`s, or a `tree`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "brain")]
pub(crate) struct BrainKeys {
    /// What an agent's `brain` calls it.
    pub(crate) name: Reference,
    /// The root of a behaviour tree.
    pub(crate) tree: Option<Plan>,
    /// The states of a machine. It starts in the first.
    #[serde(default)]
    pub(crate) state: Vec<StateKeys>,
    /// A machine's transitions from any state. They outrank those of its states.
    pub(crate) transitions: Option<Located<Vec<TransitionKeys>>>,
    /// Whether a machine makes at most three transitions in quick succession, and then two a second. Default: false.
    pub(crate) steady: Option<Located<bool>>,
    /// What a utility brain chooses among.
    #[serde(default)]
    pub(crate) choice: Vec<Located<ChoiceKeys>>,
    /// How it picks. Default: "highest".
    pub(crate) picker: Option<Located<PickerWord>>,
    /// The score that a choice must reach. Default: 0.
    pub(crate) threshold: Option<Located<Share>>,
    /// What is added to the running choice's score. Default: 0.1.
    pub(crate) edge: Option<Located<Share>>,
    /// Seconds that a choice runs whatever the scores say. Default: 0.5.
    pub(crate) min_time: Option<Located<Seconds>>,
    /// What it does while no choice can be picked. Default: nothing.
    pub(crate) fallback: Option<Located<FallbackKeys>>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
pub(crate) enum PickerWord {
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
pub(crate) struct StateKeys {
    /// What transitions and events call it.
    pub(crate) name: Reference,
    /// Actions that get one call on entering.
    #[serde(default)]
    pub(crate) enter: Vec<Phrase>,
    /// Actions that get one call on leaving.
    #[serde(default)]
    pub(crate) exit: Vec<Phrase>,
    /// What it does while it is active.
    #[serde(rename = "do")]
    pub(crate) plan: Option<Plan>,
    /// Instead of `do`: the utility brain of this scene that it runs.
    pub(crate) utility: Option<Reference>,
    /// Its ways out, in order of priority.
    #[serde(default)]
    pub(crate) transitions: Vec<TransitionKeys>,
    /// The states inside it. Entering it enters the first.
    #[serde(default)]
    pub(crate) state: Vec<Self>,
}

/// A way into a state.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "transition")]
pub(crate) struct TransitionKeys {
    /// The state that it enters, at any depth.
    pub(crate) to: Reference,
    /// A condition, such as "has_target and distance < 20". Default: always.
    pub(crate) when: Option<Phrase>,
    /// Seconds that must have passed in the state that it leaves. Default: 0.
    #[serde(default)]
    pub(crate) after: Seconds,
}

/// One thing that a utility brain may do.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "choice")]
pub(crate) struct ChoiceKeys {
    /// The agent's state while it runs.
    pub(crate) name: Reference,
    /// How much it is wanted, from 0 to 1.
    pub(crate) score: Score,
    /// What it does.
    #[serde(rename = "do")]
    pub(crate) plan: Plan,
    /// Whether it is scored for each agent that is sensed. Default: false.
    #[serde(default)]
    pub(crate) for_each_target: bool,
    /// Whether it may cut short the least time of a choice that it beats. Default: false.
    #[serde(default)]
    pub(crate) urgent: bool,
    /// Replaces the brain's `edge`.
    pub(crate) edge: Option<Share>,
    /// Replaces the brain's `min_time`.
    pub(crate) min_time: Option<Seconds>,
    /// Seconds after which it is cancelled and counts as failed. Default: never.
    pub(crate) max_time: Option<Seconds>,
    /// Seconds for which it cannot be picked after it ended. Default: 0.
    pub(crate) cooldown: Option<Seconds>,
    /// Seconds for which it cannot be picked for the same target after it failed. Default: 1.
    pub(crate) retry_after: Option<Seconds>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub(crate) struct FallbackKeys {
    /// The agent's state while it runs.
    pub(crate) name: Reference,
    /// What it does.
    #[serde(rename = "do")]
    pub(crate) plan: Plan,
}

/// A selector for `target.selector = { custom = "name" }`: it picks the candidate with the highest score.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "scored_selector")]
pub(crate) struct SelectorKeys {
    /// What agents call it.
    pub(crate) name: Located<Name>,
    /// How much a candidate is wanted, from 0 to 1. One who scores 0 is not picked.
    pub(crate) score: Score,
    /// What is added to the current target's score. Default: 0.1.
    pub(crate) edge: Option<Share>,
}

/// A part of a plan or a tree: one key that says what it does, and any that guard, repeat or name that.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "plan")]
pub(crate) struct PlanKeys {
    /// One after another, until one fails.
    pub(crate) sequence: Option<Vec<Plan>>,
    /// All at once, until all have succeeded or one fails. A plain list means the same.
    pub(crate) join: Option<Vec<Plan>>,
    /// All at once, until one succeeds or all have failed.
    pub(crate) race: Option<Vec<Plan>>,
    /// One after another, until one succeeds.
    pub(crate) fallback: Option<Vec<Plan>>,
    /// A sequence that goes through its earlier parts again on each tick.
    pub(crate) reactive_sequence: Option<Vec<Plan>>,
    /// A fallback that tries its earlier parts again on each tick: a list of priorities.
    pub(crate) reactive_fallback: Option<Vec<Plan>>,
    /// All at once, until `needed` have succeeded or no longer can.
    pub(crate) parallel: Option<Vec<Plan>>,
    /// One of these, drawn by `weight`. If that fails, another is drawn.
    pub(crate) random: Option<Vec<Plan>>,
    /// A sequence in a random order.
    pub(crate) shuffle: Option<Vec<Plan>>,
    /// The one of these whose `score` is highest, looked at again on each tick.
    pub(crate) best: Option<Vec<Plan>>,
    /// An action or a plan, for the other keys to apply to.
    #[serde(rename = "do")]
    pub(crate) plan: Option<Plan>,
    /// Another brain of this file, which is run from its start: a subtree, a machine or a utility brain.
    pub(crate) brain: Option<Reference>,
    /// A condition that must hold for it to start. Alone, it succeeds or fails at once.
    #[serde(rename = "if")]
    pub(crate) only_if: Option<Phrase>,
    /// A condition that must hold for as long as it runs.
    #[serde(rename = "while")]
    pub(crate) only_while: Option<Phrase>,
    /// Seconds after which a round is cancelled and fails. Default: never.
    pub(crate) timeout: Option<Seconds>,
    /// How many times it is tried until it succeeds. Default: 1.
    pub(crate) retry: Option<Located<u32>>,
    /// How many times it must succeed. Default: 1.
    pub(crate) repeat: Option<Located<u32>>,
    /// Whether it is repeated until it fails. Default: false.
    #[serde(default)]
    pub(crate) forever: bool,
    /// Seconds for which it fails without starting, after it ran. Default: 0.
    pub(crate) cooldown: Option<Seconds>,
    /// Whether success counts as failure, and failure as success. Default: false.
    #[serde(default)]
    pub(crate) invert: bool,
    /// Whether it succeeds however it ends. Default: false.
    #[serde(default)]
    pub(crate) optional: bool,
    /// What the window calls it. In a `tree`, it is the agent's state while it runs.
    pub(crate) name: Option<Name>,
    /// For `parallel`: how many must succeed. Default: all.
    pub(crate) needed: Option<Located<u32>>,
    /// For `best`: what is added to the running part's score. Default: 0.1.
    pub(crate) edge: Option<Located<Share>>,
    /// For a part of `random`: its odds. Default: 1.
    pub(crate) weight: Option<Located<Amount>>,
    /// For a part of `best`: how much it is wanted, from 0 to 1.
    pub(crate) score: Option<Score>,
}

/// A score from one source, with at most one curve.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "score")]
pub(crate) struct ScoreKeys {
    /// An input such as "distance", or a condition, which counts as 1 or 0.
    pub(crate) input: Option<Phrase>,
    /// The sum of these scores.
    pub(crate) sum: Option<Vec<Score>>,
    /// Their product. A plain list means the same.
    pub(crate) product: Option<Vec<Score>>,
    /// Their product, made up for their number.
    pub(crate) compensated_product: Option<Vec<Score>>,
    /// Their sum if each reaches `threshold`, else 0.
    pub(crate) all_or_nothing: Option<Vec<Score>>,
    /// The highest if it reaches `threshold`, else 0.
    pub(crate) winning: Option<Vec<Score>>,
    /// For `all_or_nothing` and `winning`. Default: 0.
    pub(crate) threshold: Option<Located<Share>>,
    /// [from, to]: 0 at the first reading, 1 at the second, straight between.
    pub(crate) linear: Option<Located<[f32; 2]>>,
    /// [from, to, exponent].
    pub(crate) power: Option<Located<[f32; 3]>>,
    /// [from, to, steepness]: 10 is a clear S.
    pub(crate) sigmoid: Option<Located<[f32; 3]>>,
    /// [[reading, score], …], with rising readings.
    pub(crate) piecewise: Option<Located<Vec<[f32; 2]>>>,
    /// Multiplies the score, after the curve. Default: 1.
    pub(crate) weight: Option<Amount>,
    /// What the window calls it.
    pub(crate) name: Option<Name>,
}

/// The ways to write a plan or a score. Unlike an untagged enum, it keeps the errors of whichever was written.
#[derive(Debug)]
pub(crate) enum Written<T> {
    Number(f64),
    Words(String),
    List(Vec<Located<Self>>),
    Table(Box<T>),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Written<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Reader<T> {
            type Value = Written<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("words in quotes, a list in [ ] or a table in { }")
            }

            fn visit_f64<E: Error>(self, number: f64) -> Result<Written<T>, E> {
                Ok(Written::Number(number))
            }

            fn visit_i64<E: Error>(self, number: i64) -> Result<Written<T>, E> {
                Ok(Written::Number(number as f64))
            }

            fn visit_u64<E: Error>(self, number: u64) -> Result<Written<T>, E> {
                Ok(Written::Number(number as f64))
            }

            fn visit_str<E: Error>(self, words: &str) -> Result<Written<T>, E> {
                Ok(Written::Words(words.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Written<T>, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list)).map(Written::List)
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Written<T>, A::Error> {
                Box::deserialize(MapAccessDeserializer::new(table)).map(Written::Table)
            }
        }

        deserializer.deserialize_any(Reader(PhantomData))
    }
}

/// A table that a [`Written`] can hold.
trait Table: JsonSchema {
    const MAY_BE_A_NUMBER: bool;
}

impl Table for PlanKeys {
    const MAY_BE_A_NUMBER: bool = false;
}

impl Table for ScoreKeys {
    const MAY_BE_A_NUMBER: bool = true;
}

impl<T: Table> JsonSchema for Written<T> {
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
