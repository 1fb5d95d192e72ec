/// Declares every event. Its JSON, its fields in expectations, its wording and its place in "Pause on" follow.
///
/// ```text
/// /// An agent took, changed or lost its role.
/// RoleChanged role_changed(agent: agent, other: target) {
///     /// Whose role.
///     agent: AgentId,
///     …
///     role: Option<Arc<str>> => Role,
/// } says role => "{agent} is {role} on {target}" | "{agent} gives up its role on {target}";
/// ```
///
/// The brackets name the fields that `Event::agent` and `Event::other` give. `=> Role` says what a field `Holds`, where its
/// type does not. A `Sentence` may ask that a field says something, or with `field == "word"` that it is that word.
///
/// Variants are `#[non_exhaustive]` so that they can gain fields. Hulldown's other crates therefore build them through
/// `NewEvent`.
macro_rules! events {
    ($(
        $(#[$doc:meta])*
        $variant:ident $name:ident($(agent: $agent:ident)? $(,)? $(other: $other:ident)?) {
            $($(#[$field_attribute:meta])* $field:ident: $type:ty $(=> $holds:ident)?,)*
        } says $($($when:ident $(== $word:literal)? =>)? $text:literal)|+;
    )*) => {
        /// Something that happened on a tick. Match with `..`, since events can gain fields.
        ///
        /// Positions are those of a body's origin.
        #[derive(Clone, Debug, PartialEq, ::serde::Serialize)]
        #[serde(tag = "event", rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Event {
            $($(#[$doc])* #[non_exhaustive] $variant { $($(#[$field_attribute])* $field: $type,)* },)*
        }

        #[derive(::serde::Deserialize)]
        #[serde(remote = "Event", rename = "Event", tag = "event", rename_all = "snake_case")]
        enum EventWithTag {
            $($variant { $($(#[$field_attribute])* $field: $type,)* },)*
        }

        #[derive(::serde::Deserialize)]
        #[serde(remote = "Event", rename = "Event", rename_all = "snake_case")]
        enum EventWithoutTag {
            $($variant { $($(#[$field_attribute])* $field: $type,)* },)*
        }

        impl<'de> $crate::tagged::Tagged<'de> for Event {
            const NAME: &'static str = "Event";

            fn with_tag<D: ::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                EventWithTag::deserialize(deserializer)
            }

            fn without_tag<D: ::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                EventWithoutTag::deserialize(deserializer)
            }
        }

        impl<'de> ::serde::Deserialize<'de> for Event {
            fn deserialize<D: ::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $crate::tagged::deserialize_tagged(deserializer)
            }
        }

        impl Event {
            /// Its name in files, such as `target_found`.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => stringify!($name),)*
                }
            }

            /// Whom it happened to. For a command on threat tables, that is the enemy whose table it is.
            pub fn agent(&self) -> Option<AgentId> {
                match *self {
                    $(Self::$variant { $($agent,)? .. } => None$(.or($agent.into()))?,)*
                }
            }

            /// The other party: the target, the attacker, or the actor of a threat command.
            pub fn other(&self) -> Option<AgentId> {
                match *self {
                    $(Self::$variant { $($other,)? .. } => None$(.or($other.into()))?,)*
                }
            }
        }

        /// Makes each event, by its name in files.
        #[allow(clippy::too_many_arguments, reason = "one for each field")]
        pub trait NewEvent {
            $($(#[$doc])* fn $name($($field: $type),*) -> Self;)*
        }

        impl NewEvent for Event {
            $(
                #[inline]
                fn $name($($field: $type),*) -> Self {
                    Self::$variant { $($field),* }
                }
            )*
        }

        /// Every kind of event, in the order of their declaration.
        pub fn event_kinds() -> &'static [EventKind] {
            static KINDS: ::std::sync::LazyLock<Vec<EventKind>> = ::std::sync::LazyLock::new(|| vec![$(EventKind {
                name: stringify!($name),
                fields: [$(Some((stringify!($field), events!(@holds $type $(, $holds)?))), <$type>::SECOND,)*]
                    .into_iter()
                    .flatten()
                    .filter(|(_, holds)| *holds != Holds::Unlisted)
                    .collect(),
                sentences: &[$(Sentence {
                    field: events!(@option $(stringify!($when))?),
                    word: events!(@option $($($word)?)?),
                    text: $text,
                },)+],
            },)*]);
            &KINDS
        }

        /// Gives `take` the value of each field of an event's kind, and returns that kind.
        pub fn event_values<'a>(event: &'a Event, take: &mut dyn FnMut(EventValue<'a>)) -> &'static EventKind {
            enum Index {
                $($variant,)*
            }
            match event {
                $(Event::$variant { $($field),* } => {
                    $(
                        if None$(.or(Some(Holds::$holds)))? != Some(Holds::Unlisted) {
                            take($field.value());
                        }
                        if <$type>::SECOND.is_some() {
                            take($field.second_value());
                        }
                    )*
                    &event_kinds()[Index::$variant as usize]
                })*
            }
        }
    };
    (@holds $type:ty) => { <$type>::holds() };
    (@holds $type:ty, $holds:ident) => { Holds::$holds };
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
}
pub(super) use events;
