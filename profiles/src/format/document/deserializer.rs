//! Lets serde read from the tree, so that every error carries its place and its key.

use serde::de::value::{SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, Error as _, IntoDeserializer, Visitor};

use super::wrappers::{LOCATED, OR_FALSE};
use super::{Entry, Node, Problem, Value};
use crate::spelling;

macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
            match self.value {
                // A generator may write 3 as 3.0.
                Value::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                    visitor.visit_i64(number as i64).map_err(|problem: Problem| problem.or_at(self.span))
                }
                _ => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for &Node {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        match &self.value {
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Removed => visitor.visit_bool(false),
            Value::Integer(number) => visitor.visit_i64(*number),
            Value::Large(number) => visitor.visit_u64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(nodes) => visitor.visit_seq(List(nodes.iter())),
            Value::Table(entries) => visitor.visit_map(Table { entries: entries.iter(), current: None }),
        }
        .map_err(|problem| problem.or_at(self.span))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Problem> {
        match (name, &self.value) {
            (OR_FALSE, Value::Bool(false)) => visitor.visit_none(),
            (LOCATED, _) => visitor.visit_seq(WithSpan { node: self, span_given: false }),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Problem> {
        let found = match &self.value {
            Value::List(nodes) if nodes.len() == length => return self.deserialize_any(visitor),
            Value::List(nodes) => format!(", found {}", nodes.len()),
            _ => String::new(),
        };
        Err(Problem::custom(format!("expected a list of {length} numbers{found}")).or_at(self.span))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        match self.value {
            // serde would take a list for the fields in order.
            Value::List(_) => Err(Problem::invalid_type(de::Unexpected::Seq, &visitor).or_at(self.span)),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        match &self.value {
            Value::Text(word) => visitor.visit_enum(variant(word, variants)),
            Value::Table(entries) if entries.len() == 1 => visitor.visit_enum(Variant { entry: &entries[0], variants }),
            _ => Err(Problem::custom(format!("expected one of \"{}\"", variants.join("\", \"")))),
        }
        .map_err(|problem| problem.or_at(self.span))
    }

    whole_numbers!(deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_i32 deserialize_i64);

    serde::forward_to_deserialize_any! {
        bool i8 i16 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple_struct map identifier ignored_any
    }
}

fn variant<'a>(word: &'a str, variants: &'static [&'static str]) -> StrDeserializer<'a, Problem> {
    spelling::keyword(word, variants.iter().copied()).unwrap_or(word).into_deserializer()
}

struct List<'a>(std::slice::Iter<'a, Node>);

impl<'de> de::SeqAccess<'de> for List<'_> {
    type Error = Problem;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Problem> {
        self.0.next().map(|node| seed.deserialize(node).map_err(|problem| problem.or_at(node.span))).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

struct Table<'a> {
    entries: std::slice::Iter<'a, Entry>,
    current: Option<&'a Entry>,
}

impl<'de> de::MapAccess<'de> for Table<'_> {
    type Error = Problem;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Problem> {
        self.current = self.entries.next();
        let Some(entry) = self.current else { return Ok(None) };
        let key = StrDeserializer::<Problem>::new(&entry.key);
        seed.deserialize(key).map(Some).map_err(|problem| problem.or_at(entry.span))
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Problem> {
        let entry = self.current.take().ok_or_else(|| Problem::custom("a value without a key"))?;
        seed.deserialize(&entry.node).map_err(|problem| problem.or_at(entry.node.span).under(&entry.key))
    }
}

/// Gives a node's span and then its value.
struct WithSpan<'a> {
    node: &'a Node,
    span_given: bool,
}

impl<'de> de::SeqAccess<'de> for WithSpan<'_> {
    type Error = Problem;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Problem> {
        if std::mem::replace(&mut self.span_given, true) {
            seed.deserialize(self.node).map(Some)
        } else {
            seed.deserialize(SeqDeserializer::new([self.node.span.start, self.node.span.end].into_iter())).map(Some)
        }
    }
}

/// An enum written as a table with one key.
struct Variant<'a> {
    entry: &'a Entry,
    variants: &'static [&'static str],
}

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Problem;
    type Variant = &'a Node;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, &'a Node), Problem> {
        let name = seed.deserialize(variant(&self.entry.key, self.variants));
        Ok((name.map_err(|problem| problem.or_at(self.entry.span))?, &self.entry.node))
    }
}

impl<'de> de::VariantAccess<'de> for &Node {
    type Error = Problem;

    fn unit_variant(self) -> Result<(), Problem> {
        Err(Problem::custom("this takes no settings: write it as a word in quotes"))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Problem> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Problem> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, keys: &'static [&'static str], visitor: V) -> Result<V::Value, Problem> {
        self.deserialize_struct("", keys, visitor)
    }
}
