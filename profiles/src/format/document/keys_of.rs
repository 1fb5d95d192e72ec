//! Tables whose keys belong to several structs. serde's own `flatten` would lose the places of errors.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, Deserializer, Error, IgnoredAny, Visitor};

use super::{Node, Problem, Value};

/// The keys of a struct, or the variants of an enum.
pub fn keys_of<T: DeserializeOwned>() -> &'static [&'static str] {
    let mut keys: &'static [&'static str] = &[];
    // The probe always fails, once it has been told the keys.
    let _ = T::deserialize(Probe(&mut keys));
    keys
}

impl Node {
    /// Refuses a key that is in none of `groups`.
    pub fn allow_only(&self, groups: &[&[&str]]) -> Result<(), Problem> {
        let allowed = || groups.iter().copied().flatten().copied();
        match self.entries().iter().find(|entry| !allowed().any(|key| key == &*entry.key)) {
            Some(entry) => Err(Problem::unknown(entry.span, "key", &entry.key, allowed())),
            None => Ok(()),
        }
    }

    /// Refuses any other value than a table.
    pub fn expect_table(&self) -> Result<(), Problem> {
        if self.is_table() { Ok(()) } else { self.read::<BTreeMap<String, IgnoredAny>>().map(drop) }
    }

    /// Refuses any other value than a list.
    pub fn expect_list(&self) -> Result<&[Node], Problem> {
        match &self.value {
            Value::List(items) => Ok(items),
            _ => self.read::<Vec<IgnoredAny>>().map(|_| &[][..]),
        }
    }

    /// Takes out the keys that belong to `T`, and reads them.
    pub fn take_keys<T: DeserializeOwned>(&mut self) -> Result<T, Problem> {
        let keys = keys_of::<T>();
        let Value::Table(entries) = &mut self.value else { return self.read() };
        let taken = entries.extract_if(.., |entry| keys.contains(&&*entry.key)).collect();
        Node { span: self.span, value: Value::Table(taken) }.read()
    }

    /// Takes out one key, and reads it.
    pub fn take_value<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>, Problem> {
        self.take(key).map(|entry| entry.node.read().map_err(|problem| problem.under(key))).transpose()
    }
}

struct Probe<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Problem> {
        Err(Problem::custom(""))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        *self.0 = keys;
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        self.deserialize_struct(name, variants, visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}
