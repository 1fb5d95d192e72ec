//! Lets a struct that has gained fields read what was stored by position before it had them.
//!
//! postcard and bincode store neither names nor the number of fields. So a struct that has grown writes that number as an extra
//! field, just before one of its first fields, and as a value of that field's type which no game would use. A reader that finds an
//! ordinary value there knows that the data has only the first fields. Formats with names pass over the extra field, and text
//! formats do not have it.

use std::sync::Arc;

use crate::Vec3;

/// A type that has values to spare, to stand for a number of fields.
pub trait FieldCount: Sized {
    /// The value that stands for `count`. It takes `self` only so that a macro need not name the type.
    fn for_count(&self, count: u8) -> Self;

    /// The number that it stands for, unless it is an ordinary value.
    fn count(&self) -> Option<u8>;
}

/// The upper bits of 256 numbers near the least `f32`.
const SPARE_BITS: u32 = 0xFF7F_5A00;

impl FieldCount for f32 {
    fn for_count(&self, count: u8) -> Self {
        Self::from_bits(SPARE_BITS | u32::from(count))
    }

    fn count(&self) -> Option<u8> {
        u8::try_from(self.to_bits() ^ SPARE_BITS).ok()
    }
}

impl FieldCount for Option<Arc<str>> {
    fn for_count(&self, count: u8) -> Self {
        Some(format!("\0{count}").into())
    }

    fn count(&self) -> Option<u8> {
        self.as_ref()?.strip_prefix('\0')?.parse().ok()
    }
}

impl FieldCount for Option<Vec<Vec3>> {
    fn for_count(&self, count: u8) -> Self {
        Some(vec![Vec3::ZERO.with_x(0.0.for_count(count))])
    }

    fn count(&self) -> Option<u8> {
        self.as_ref()?.first()?.x.count()
    }
}

/// Gives a struct serde's traits, like a derive with `#[serde(default)]`.
///
/// It had `first` fields when it was first stored by position. The number of its fields goes before the field after `before`,
/// which must be among those and have a [`FieldCount`] type. Neither may ever change. The list names all its fields, in order.
#[doc(hidden)]
#[macro_export]
macro_rules! stored_with_field_count {
    ($type:ident as $name:expr, first $first:literal, before $place:ident, [$($field:ident),* $(,)?]) => {
        const _: () = {
            use ::serde::de::{Error as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
            use ::serde::ser::SerializeStruct;
            use $crate::internal::FieldCount;

            const KEYS: &[&str] = &[$(stringify!($field),)* "field_count"];
            const COUNT: u8 = KEYS.len() as u8 - 1;

            impl ::serde::Serialize for $type {
                fn serialize<S: ::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    let Self { $($field),* } = self;
                    let is_counted = COUNT != $first && !to.is_human_readable();
                    let mut fields = to.serialize_struct($name, usize::from(COUNT) + usize::from(is_counted))?;
                    $(
                        if is_counted && stringify!($field) == stringify!($place) {
                            fields.serialize_field("field_count", &self.$place.for_count(COUNT))?;
                        }
                        fields.serialize_field(stringify!($field), $field)?;
                    )*
                    fields.end()
                }
            }

            impl<'de> ::serde::Deserialize<'de> for $type {
                fn deserialize<D: ::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    let count = if from.is_human_readable() { COUNT } else { $first };
                    from.deserialize_struct($name, KEYS, FieldReader { count })
                }
            }

            #[derive(::serde::Deserialize)]
            #[serde(field_identifier)]
            #[allow(non_camel_case_types)]
            enum FieldName {
                $($field,)*
                #[serde(other)]
                Unknown,
            }

            struct FieldReader {
                count: u8,
            }

            impl<'de> Visitor<'de> for FieldReader {
                type Value = $type;

                fn expecting(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                    write!(f, "struct {}", $name)
                }

                fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<$type, A::Error> {
                    let mut value = $type::default();
                    while let Some(key) = map.next_key()? {
                        match key {
                            $(FieldName::$field => value.$field = map.next_value()?,)*
                            FieldName::Unknown => _ = map.next_value::<IgnoredAny>()?,
                        }
                    }
                    Ok(value)
                }

                fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<$type, A::Error> {
                    let (mut value, mut indices) = ($type::default(), 0_u8..);
                    $(
                        if indices.next() < Some(self.count) && let Some(next) = list.next_element()? {
                            value.$field = next;
                            if stringify!($field) == stringify!($place) && let Some(count) = value.$place.count() {
                                if count > COUNT {
                                    let cause = format!("the `{}` has {count} fields, so it is of a newer Hulldown", $name);
                                    return Err(A::Error::custom(cause));
                                }
                                self.count = count;
                                value.$field = list.next_element()?.ok_or_else(|| A::Error::missing_field(stringify!($field)))?;
                            }
                        }
                    )*
                    Ok(value)
                }
            }
        };
    };
}
