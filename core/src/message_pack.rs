//! Reads MessagePack as `rmp_serde` does, with much less code to compile.
//!
//! For each type that it reads, `rmp_serde` compiles a branch for every kind of value that might come next. With some hundreds of
//! stored types, that is a quarter of a release build. This reader hands plain values to it, and opens lists, maps and enums itself.

use std::fmt;

use rmp::Marker;
use rmp_serde::decode::ReadReader;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Error as _, Expected, Unexpected, Visitor};

/// Why some bytes are not the MessagePack of a value.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Box<rmp_serde::decode::Error>);

impl From<rmp_serde::decode::Error> for Error {
    #[cold]
    fn from(cause: rmp_serde::decode::Error) -> Self {
        Self(Box::new(cause))
    }
}

impl de::Error for Error {
    #[cold]
    #[inline(never)]
    fn custom<T: fmt::Display>(message: T) -> Self {
        rmp_serde::decode::Error::custom(message).into()
    }
}

/// Reads the value that `bytes` start with.
pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    Reader::new(bytes).read()
}

/// Reads one value after another.
#[derive(Debug)]
pub struct Reader<'a> {
    plain: rmp_serde::Deserializer<ReadReader<&'a [u8]>>,
    /// How many more lists and maps may be opened within each other.
    depth_left: usize,
}

/// A list or a map that is being read.
struct Items<'r, 'a> {
    reader: &'r mut Reader<'a>,
    is_map: bool,
    count: u32,
    left: u32,
}

impl<'a> Reader<'a> {
    /// It allows the same nesting as `rmp_serde`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::with_greatest_depth(bytes, 1024)
    }

    /// It refuses lists and maps that are nested `depth` deep.
    pub fn with_greatest_depth(bytes: &'a [u8], depth: usize) -> Self {
        let mut plain = rmp_serde::Deserializer::new(bytes);
        plain.set_max_depth(depth);
        Self { plain, depth_left: depth }
    }

    /// Reads the next value.
    pub fn read<T: DeserializeOwned>(&mut self) -> Result<T, Error> {
        T::deserialize(self)
    }

    /// Has `read_field` read the value of each of a struct's named fields. So a field can be left to code that another crate has compiled.
    pub fn read_fields(
        &mut self,
        mut read_field: impl FnMut(&str, &mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let fields = self.open(&"a struct")?;
        for _ in 0..fields.count {
            let name = fields.reader.take_name().filter(|_| fields.is_map);
            read_field(name.ok_or_else(|| Error::custom("a field has no name"))?, fields.reader)?;
        }
        Items { left: 0, ..fields }.close()
    }

    #[inline]
    fn next_marker(&self) -> Option<Marker> {
        self.plain.get_ref().first().copied().map(Marker::from_u8)
    }

    fn take_nil(&mut self) -> bool {
        self.next_marker() == Some(Marker::Null) && self.plain.get_mut().split_off_first().is_some()
    }

    fn take_name(&mut self) -> Option<&'a str> {
        let (name, rest) = rmp::decode::read_str_from_slice(*self.plain.get_ref()).ok()?;
        *self.plain.get_mut() = rest;
        Some(name)
    }

    fn is_at_map(&self) -> bool {
        matches!(self.next_marker(), Some(Marker::FixMap(_) | Marker::Map16 | Marker::Map32))
    }

    fn open(&mut self, expected: &dyn Expected) -> Result<Items<'_, 'a>, Error> {
        let (is_map, bytes) = (self.is_at_map(), self.plain.get_mut());
        let count = if is_map { rmp::decode::read_map_len(bytes) } else { rmp::decode::read_array_len(bytes) };
        let count = count.map_err(|cause| match cause {
            rmp::decode::ValueReadError::TypeMismatch(_) => {
                Error::invalid_type(Unexpected::Other("a plain value"), expected)
            }
            cause => rmp_serde::decode::Error::from(cause).into(),
        })?;
        self.enter(is_map, count)
    }

    fn enter(&mut self, is_map: bool, count: u32) -> Result<Items<'_, 'a>, Error> {
        if self.depth_left <= 1 {
            return Err(rmp_serde::decode::Error::DepthLimitExceeded.into());
        }
        self.depth_left -= 1;
        Ok(Items { reader: self, is_map, count, left: count })
    }

    fn read_items<'de, V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, Error> {
        let mut items = self.open(&visitor)?;
        let value = if items.is_map { visitor.visit_map(&mut items) } else { visitor.visit_seq(&mut items) }?;
        items.close().map(|()| value)
    }
}

impl Items<'_, '_> {
    fn close(self) -> Result<(), Error> {
        self.reader.depth_left += 1;
        match self.left {
            0 => Ok(()),
            left => Err(rmp_serde::decode::Error::LengthMismatch(self.count - left).into()),
        }
    }
}

macro_rules! plain_values {
    ($($method:ident)*) => {$(
        #[inline(never)]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            Ok(self.plain.$method(visitor)?)
        }
    )*};
}

macro_rules! items {
    ($($method:ident($($hint:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $hint,)* visitor: V) -> Result<V::Value, Error> {
            self.read_items(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Reader<'_> {
    type Error = Error;

    fn is_human_readable(&self) -> bool {
        false
    }

    plain_values! {
        deserialize_any deserialize_ignored_any deserialize_unit deserialize_bool deserialize_f32 deserialize_f64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_char deserialize_str deserialize_string deserialize_bytes deserialize_byte_buf
    }

    items! {
        deserialize_seq() deserialize_map() deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize)
        deserialize_struct(&'static str, &'static [&'static str])
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        Ok(self.plain.deserialize_unit_struct(name, visitor)?)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.take_nil() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.take_name() {
            Some(name) => visitor.visit_str(name),
            None => visitor.visit_u64(de::Deserialize::deserialize(self)?),
        }
    }

    /// A variant is its name alone, or a map from its name to its contents.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let mut variant = if self.is_at_map() { self.open(&visitor) } else { self.enter(false, 1) }?;
        let value = visitor.visit_enum(&mut variant)?;
        variant.close().map(|()| value)
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_, '_> {
    type Error = Error;

    #[inline(never)]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        seed.deserialize(&mut *self.reader).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left as usize)
    }
}

impl<'de> de::MapAccess<'de> for Items<'_, '_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(&mut *self.reader)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left as usize)
    }
}

impl<'de> de::EnumAccess<'de> for &mut Items<'_, '_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        let name = de::SeqAccess::next_element_seed(self, seed)?;
        Ok((name.ok_or_else(|| Error::invalid_length(0, &"a variant"))?, self))
    }
}

impl<'a> Items<'_, 'a> {
    fn contents_of_variant(&mut self) -> Result<&mut Reader<'a>, Error> {
        if self.is_map {
            Ok(self.reader)
        } else {
            Err(Error::invalid_type(Unexpected::UnitVariant, &"a variant with contents"))
        }
    }
}

impl<'de> de::VariantAccess<'de> for &mut Items<'_, '_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        if self.is_map { de::Deserialize::deserialize(&mut *self.reader) } else { Ok(()) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.contents_of_variant()?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.contents_of_variant()?.read_items(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &'static [&'static str], visitor: V) -> Result<V::Value, Error> {
        self.contents_of_variant()?.read_items(visitor)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Serialize};

    use super::{Reader, read};

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Unit;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Number(i32),
        Words(Vec<String>),
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Tree {
        Bare,
        Wrapped(Box<Tree>),
        Pair(u128, Option<char>),
        Named { branches: Vec<Tree>, by_number: BTreeMap<i64, (bool, Unit)>, untagged: Vec<Untagged> },
    }

    fn samples() -> [Vec<u8>; 2] {
        let tree = Tree::Named {
            branches: vec![Tree::Bare, Tree::Wrapped(Tree::Pair(u128::MAX, None).into()), Tree::Pair(7, Some('é'))],
            by_number: (-10..10).map(|number| (number * 1000, (number > 0, Unit))).collect(),
            untagged: vec![Untagged::Number(-3), Untagged::Words(vec!["a".into()])],
        };
        [rmp_serde::to_vec(&tree).unwrap(), rmp_serde::to_vec_named(&tree).unwrap()]
    }

    #[test]
    fn reads_what_rmp_serde_reads_and_accepts_nothing_else() {
        for sample in samples() {
            assert_eq!(read::<Tree>(&sample).unwrap(), rmp_serde::from_slice(&sample).unwrap());
            for place in 0..sample.len() {
                assert!(read::<Tree>(&sample[..place]).is_err());
                for byte in (0..=u8::MAX).step_by(3) {
                    let mut damaged = sample.clone();
                    damaged[place] = byte;
                    if let Ok(tree) = read::<Tree>(&damaged) {
                        assert_eq!(Some(tree), rmp_serde::from_slice(&damaged).ok());
                    }
                }
            }
        }
    }

    #[test]
    fn endless_nesting_is_refused() {
        let bytes = b"\x81\xa7Wrapped".repeat(100_000);
        assert_eq!(
            Reader::with_greatest_depth(&bytes, 160).read::<Tree>().unwrap_err().to_string(),
            "depth limit exceeded"
        );
    }
}
