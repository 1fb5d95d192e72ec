//! Words: their names, what they take, and finding them again.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use hulldown_core::Error;

use super::syntax::{self, Call, Phrase};

/// A word of a [`Vocabulary`](super::Vocabulary): its name, and the arguments that it takes in brackets.
///
/// A plain `&str` converts to a word without arguments. It prints as it is written, such as `wait(seconds)`.
#[derive(Clone, Debug)]
pub struct Word {
    name: String,
    about: String,
    body: Option<&'static str>,
    is_event_driven: bool,
    parameters: Vec<(String, Parameter)>,
}

#[derive(Clone, Debug)]
enum Parameter {
    Number(RangeInclusive<f32>),
    Text,
    OneOf(Vec<String>),
}

impl Word {
    /// A word of letters, digits and `_`. Phrases may spell it in any letter case.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_lowercase(),
            about: String::new(),
            body: None,
            is_event_driven: false,
            parameters: Vec::new(),
        }
    }

    /// Says what it means, for listings. Of an action that runs until it is cancelled, say that it "never ends": files
    /// then get a warning for a step that comes after it.
    #[must_use]
    pub fn about(mut self, meaning: &str) -> Self {
        meaning.clone_into(&mut self.about);
        self
    }

    /// Says, for listings, that it needs a body: the name of one kind, or `any`.
    #[must_use]
    pub fn for_body(mut self, kind: &'static str) -> Self {
        self.body = Some(kind);
        self
    }

    /// Lets a brain [sleep](crate::BrainContext::sleep) while it waits on this word. A condition or an input must then change only
    /// with the blackboard, with who is sensed, or with what ends any [sleep](crate::Wake). An action that goes on running must do
    /// nothing new until one of those changes.
    #[must_use]
    pub fn event_driven(mut self) -> Self {
        self.is_event_driven = true;
        self
    }

    /// Adds an argument that is a number within `range`.
    #[must_use]
    pub fn number(self, name: &str, range: RangeInclusive<f32>) -> Self {
        self.parameter(name, Parameter::Number(range))
    }

    /// Adds an argument that is any text, such as the name of a role.
    #[must_use]
    pub fn text(self, name: &str) -> Self {
        self.parameter(name, Parameter::Text)
    }

    /// Adds an argument that is one of `choices`, in any letter case.
    #[must_use]
    pub fn one_of(self, name: &str, choices: &[&str]) -> Self {
        self.parameter(name, Parameter::OneOf(choices.iter().map(|&choice| choice.to_owned()).collect()))
    }

    /// Its name, in lower case.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it means.
    pub fn meaning(&self) -> &str {
        &self.about
    }

    /// Whether its [meaning](Self::about) says that it never ends.
    pub fn never_ends(&self) -> bool {
        self.about.contains("never ends")
    }

    /// The body that it [needs](Self::for_body), if any.
    pub fn body(&self) -> Option<&'static str> {
        self.body
    }

    fn parameter(mut self, name: &str, parameter: Parameter) -> Self {
        self.parameters.push((name.to_owned(), parameter));
        self
    }

    fn arguments(&self, written: &[&str], is_condition: bool) -> Result<Arguments, String> {
        if written.len() != self.parameters.len() {
            return Err(format!("`{}` is written `{self}`", self.name));
        }
        let read = |(&text, (name, parameter)): (&&str, &(String, Parameter))| {
            let refuse = |allowed| format!("in `{self}`, `{name}` is `{text}`, but must be {allowed}");
            match parameter {
                Parameter::Text => Ok((text.to_owned(), 0.0)),
                Parameter::Number(range) => match text.parse() {
                    Ok(number) if range.contains(&number) => Ok((text.to_owned(), number)),
                    _ => Err(refuse(format!("a number from {} to {}", range.start(), range.end()))),
                },
                Parameter::OneOf(choices) => match choices.iter().find(|it| it.to_lowercase() == text.to_lowercase()) {
                    Some(choice) => Ok((choice.clone(), 0.0)),
                    None if choices.is_empty() => Err(format!("there is no {name} named `{text}`")),
                    None => Err(refuse(format!("one of {}", choices.join(", ")))),
                },
            }
        };
        let values = written.iter().zip(&self.parameters).map(read).collect::<Result<_, _>>()?;
        let text =
            if written.is_empty() { self.name.clone() } else { format!("{}({})", self.name, written.join(", ")) };
        Ok(Arguments { values, written: text.into(), is_condition, is_event_driven: self.is_event_driven })
    }
}

impl From<&str> for Word {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.parameters.iter().map(|(name, _)| name.as_str()).collect();
        if names.is_empty() { f.write_str(&self.name) } else { write!(f, "{}({})", self.name, names.join(", ")) }
    }
}

/// What a word was given in brackets, already checked against its [`Word`].
#[derive(Clone, Debug)]
pub struct Arguments {
    values: Vec<(String, f32)>,
    /// The word with its arguments, such as `wait(2)`.
    pub(super) written: Arc<str>,
    pub(super) is_condition: bool,
    pub(super) is_event_driven: bool,
}

impl Arguments {
    /// The name of the word that they were given to.
    pub fn word(&self) -> &str {
        self.written.split('(').next().unwrap_or_default()
    }

    /// The argument at `index`, counted from 0.
    ///
    /// # Panics
    /// If the word was not declared with that many.
    pub fn text(&self, index: usize) -> &str {
        &self.values[index].0
    }

    /// Like [`text`](Self::text), for an argument that was declared as a number.
    pub fn number(&self, index: usize) -> f32 {
        self.values[index].1
    }
}

/// A word's code, with the arguments of one use.
#[derive(Clone)]
pub(super) struct Bound<F> {
    pub code: F,
    pub arguments: Arguments,
}

#[derive(Clone)]
struct Entry<F> {
    word: Word,
    is_condition: bool,
    code: F,
}

/// The words of one kind, each with its code `F`.
#[derive(Clone)]
pub(super) struct WordTable<F>(BTreeMap<String, Entry<F>>);

impl<F: Clone> WordTable<F> {
    pub(super) fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub(super) fn insert(&mut self, word: Word, is_condition: bool, code: F) {
        self.0.insert(word.name.clone(), Entry { word, is_condition, code });
    }

    /// Lets a word's text argument of that name be only one of `choices`.
    pub(super) fn limit(&mut self, word: &str, argument: &str, choices: &[&str]) {
        for (name, parameter) in self.0.get_mut(word).into_iter().flat_map(|entry| &mut entry.word.parameters) {
            if name == argument && matches!(parameter, Parameter::Text) {
                *parameter = Parameter::OneOf(choices.iter().map(|&choice| choice.to_owned()).collect());
            }
        }
    }

    pub(super) fn words(&self, conditions: bool) -> impl Iterator<Item = &Word> {
        self.0.values().filter(move |entry| entry.is_condition == conditions).map(|entry| &entry.word)
    }

    /// One word. `kind` is what errors call it.
    pub(super) fn single(&self, kind: &'static str, text: &str) -> Result<Bound<F>, Error> {
        self.bind(kind, syntax::call(text).map_err(|cause| Error::invalid(kind, cause))?, false)
    }

    /// A yes-or-no phrase or, unless `needs_condition`, one word of any sort.
    pub(super) fn phrase(
        &self,
        kind: &'static str,
        text: &str,
        needs_condition: bool,
    ) -> Result<Phrase<Bound<F>>, Error> {
        match syntax::phrase(text).map_err(|cause| Error::invalid(kind, cause))? {
            Phrase::Word(call) => self.bind(kind, call, needs_condition).map(Phrase::Word),
            phrase => phrase.resolve(&|call, needs_condition| self.bind(kind, call, needs_condition)),
        }
    }

    fn bind(&self, kind: &'static str, call: Call<'_>, needs_condition: bool) -> Result<Bound<F>, Error> {
        let entry = self.0.get(&call.name.to_lowercase()).ok_or_else(|| Error::unknown_name(kind, call.name))?;
        let Entry { word, is_condition, code } = entry;
        if needs_condition && !is_condition {
            return Err(Error::invalid(kind, format!("`{word}` is a number: compare it, as in `{word} > 0`")));
        }
        let arguments = word.arguments(&call.arguments, *is_condition).map_err(|cause| Error::invalid(kind, cause))?;
        Ok(Bound { code: code.clone(), arguments })
    }
}
