//! Reading internally tagged enums from formats that do not describe themselves, such as postcard and bincode.
//!
//! serde writes such an enum as a struct whose first field is the tag, which every format can do. But it reads one by asking
//! the format what comes next, which those two cannot say. Here it is asked for as the struct that it was written as.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StringDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

/// Formats without field names take the length of this as the most fields that may be read.
const MOST_FIELDS: &[&str] = &[""; 64];

/// An enum that is written with `#[serde(tag = "…")]`, and whose variants all have named fields.
pub trait Tagged<'de>: Sized {
    /// The enum's name.
    const NAME: &'static str;

    /// What serde derives with the tag.
    fn with_tag<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;

    /// What serde derives without the tag.
    fn without_tag<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;
}

/// The body of `Deserialize::deserialize` for such an enum.
pub fn deserialize_tagged<'de, T: Tagged<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    if deserializer.is_human_readable() {
        T::with_tag(deserializer)
    } else {
        deserializer.deserialize_struct(T::NAME, MOST_FIELDS, TaggedVisitor(PhantomData))
    }
}

struct TaggedVisitor<T>(PhantomData<T>);

impl<'de, T: Tagged<'de>> Visitor<'de> for TaggedVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the tag and the fields of a {}", T::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::with_tag(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::without_tag(de::value::EnumAccessDeserializer::new(TagFirst(fields)))
    }
}

/// A list of a tag and then its variant's fields, seen as an ordinary enum.
struct TagFirst<A>(A);

impl<'de, A: SeqAccess<'de>> EnumAccess<'de> for TagFirst<A> {
    type Error = A::Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Result<(S::Value, Self), A::Error> {
        let tag: String = self.0.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &"a tag"))?;
        Ok((seed.deserialize(StringDeserializer::new(tag))?, self))
    }
}

impl<'de, A: SeqAccess<'de>> VariantAccess<'de> for TagFirst<A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        seed.deserialize(SeqAccessDeserializer::new(self.0))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, A::Error> {
        visitor.visit_seq(self.0)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &'static [&'static str], visitor: V) -> Result<V::Value, A::Error> {
        visitor.visit_seq(self.0)
    }
}
