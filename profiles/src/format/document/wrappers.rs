//! Types that say how a key may be written.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::{Node, Span, Value};

/// The names by which these types ask the tree's deserializer for special treatment.
pub(super) const LOCATED: &str = "$located";
pub(super) const OR_FALSE: &str = "$or_false";

/// A value with its place, for checks that come after reading.
#[derive(Clone, Copy, Debug, Default)]
pub struct Located<T> {
    /// The value.
    pub value: T,
    /// Where it stands.
    pub span: Span,
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Located<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Reader<T> {
            type Value = Located<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a value of a scene file")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
                match (parts.next_element::<[u32; 2]>()?, parts.next_element()?) {
                    (Some([start, end]), Some(value)) => Ok(Located { value, span: Span { start, end } }),
                    _ => Err(A::Error::invalid_length(0, &self)),
                }
            }
        }

        deserializer.deserialize_newtype_struct(LOCATED, Reader(PhantomData))
    }
}

impl<T: JsonSchema> JsonSchema for Located<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// A value, or `false` for none.
#[derive(Clone, Copy, Debug)]
pub struct OrFalse<T>(pub Option<T>);

impl<T> Default for OrFalse<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Deref for OrFalse<T> {
    type Target = Option<T>;

    fn deref(&self) -> &Option<T> {
        &self.0
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OrFalse<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Reader<T> {
            type Value = Option<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a value or false")
            }

            fn visit_none<E: Error>(self) -> Result<Option<T>, E> {
                Ok(None)
            }

            fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<Option<T>, D::Error> {
                T::deserialize(value).map(Some)
            }
        }

        deserializer.deserialize_newtype_struct(OR_FALSE, Reader(PhantomData)).map(Self)
    }
}

impl<T: JsonSchema> JsonSchema for OrFalse<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{}_or_false", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<T>(), { "const": false }] })
    }
}

/// A word or a table. Unlike an untagged enum, it keeps the errors of whichever was written.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(untagged, inline)]
pub(crate) enum WordOr<W, T> {
    Word(W),
    Table(T),
}

impl<'de, W: DeserializeOwned, T: Deserialize<'de>> Deserialize<'de> for WordOr<W, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Reader<W, T>(PhantomData<(W, T)>);

        impl<'de, W: DeserializeOwned, T: Deserialize<'de>> Visitor<'de> for Reader<W, T> {
            type Value = WordOr<W, T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a word in quotes or a table in { }")
            }

            fn visit_str<E: Error>(self, word: &str) -> Result<Self::Value, E> {
                let node = Node { span: Span::default(), value: Value::Text(word.into()) };
                node.read().map(WordOr::Word).map_err(E::custom)
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
                T::deserialize(MapAccessDeserializer::new(table)).map(WordOr::Table)
            }
        }

        deserializer.deserialize_any(Reader(PhantomData))
    }
}
