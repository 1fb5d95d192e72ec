//! The types that a setting can have.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use glam::Vec3;

use super::key::Key;
use super::table::{Kind, Settable};
use super::value::Value;
use crate::error::Error;
use crate::filter::Filter;

macro_rules! numbers {
    ($($type:ty: $kind:expr, $to_f64:expr, $from_f64:expr, $to_f32:expr;)*) => {$(
        impl Settable for $type {
            fn kind() -> Kind {
                $kind
            }

            fn to_value(&self) -> Value {
                Value::Number($to_f64(*self))
            }

            fn set_value(&mut self, value: &Value) {
                *self = value.number().map_or(*self, $from_f64);
            }

            #[inline]
            fn check_by(&self, key: &Key, path: &'static str) -> Result<(), Error> {
                key.check(path, $to_f32(*self))
            }
        }
    )*};
}

numbers! {
    // A file's `inf` is the largest distance.
    f32: Kind::Number, f64::from, |number: f64| (number as f32).min(f32::MAX), |number| number;
    u8: Kind::Whole(u8::MAX as u32), f64::from, |number| number as u8, f32::from;
    u32: Kind::Whole(u32::MAX), f64::from, |number| number as u32, |number| number as f32;
    Duration: Kind::Number, |time: Duration| time.as_secs_f64(),
        |seconds| Duration::try_from_secs_f64(seconds).unwrap_or_default(), |time: Duration| time.as_secs_f32();
}

impl Settable for f64 {
    fn kind() -> Kind {
        Kind::Number
    }

    fn to_value(&self) -> Value {
        Value::Number(*self)
    }

    fn set_value(&mut self, value: &Value) {
        *self = value.number().unwrap_or(*self);
    }

    fn check_by(&self, key: &Key, path: &'static str) -> Result<(), Error> {
        match (*self >= key.low, key.high < Key::FINITE) {
            (true, true) if *self <= key.high => Ok(()),
            (true, false) if self.is_finite() => Ok(()),
            (_, true) => Err(Error::out_of_range(path, self, format!("from {} to {}", key.low, key.high))),
            (_, false) => Err(Error::out_of_range(path, self, format!("finite and at least {}", key.low))),
        }
    }
}

impl Settable for bool {
    fn kind() -> Kind {
        Kind::Bool
    }

    fn to_value(&self) -> Value {
        Value::Bool(*self)
    }

    fn set_value(&mut self, value: &Value) {
        if let Value::Bool(value) = value {
            *self = *value;
        }
    }
}

impl Settable for Arc<str> {
    fn kind() -> Kind {
        Kind::Text
    }

    fn to_value(&self) -> Value {
        Value::Text(self.clone())
    }

    fn set_value(&mut self, value: &Value) {
        if let Value::Text(text) = value {
            *self = text.clone();
        }
    }
}

impl Settable for Vec3 {
    fn kind() -> Kind {
        Kind::Point
    }

    fn to_value(&self) -> Value {
        Value::Point(*self)
    }

    fn set_value(&mut self, value: &Value) {
        if let Value::Point(point) = value {
            *self = *point;
        }
    }

    #[inline]
    fn check_by(&self, key: &Key, path: &'static str) -> Result<(), Error> {
        Error::check_finite(path, *self)?;
        if self.abs().max_element() > key.high as f32 {
            return Err(Error::invalid(path, format!("{self} is further out than {:e} m", key.high as f32)));
        }
        Ok(())
    }
}

impl Settable for (f32, f32) {
    fn kind() -> Kind {
        Kind::Pair
    }

    fn to_value(&self) -> Value {
        Value::List(vec![self.0.to_value(), self.1.to_value()])
    }

    fn set_value(&mut self, value: &Value) {
        [&mut self.0, &mut self.1].into_iter().zip(value.items()).for_each(|(own, item)| own.set_value(item));
    }

    fn check_by(&self, key: &Key, path: &'static str) -> Result<(), Error> {
        key.check(path, self.0).and(key.check(path, self.1))
    }
}

impl<T: Settable + Default> Settable for Option<T> {
    fn kind() -> Kind {
        Kind::Optional(Box::new(T::kind()))
    }

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Absent, T::to_value)
    }

    fn set_value(&mut self, value: &Value) {
        match value {
            Value::Absent => *self = None,
            _ => self.get_or_insert_default().set_value(value),
        }
    }

    #[inline]
    fn check_by(&self, key: &Key, path: &'static str) -> Result<(), Error> {
        self.as_ref().map_or(Ok(()), |value| value.check_by(key, path))
    }
}

impl<T: Settable + Default> Settable for Vec<T> {
    fn kind() -> Kind {
        Kind::List(Box::new(T::kind()))
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn set_value(&mut self, value: &Value) {
        self.clear();
        self.resize_with(value.items().len(), T::default);
        self.iter_mut().zip(value.items()).for_each(|(own, item)| own.set_value(item));
    }

    #[inline]
    fn check_by(&self, key: &Key, path: &'static str) -> Result<(), Error> {
        match key.refuse_entries(self.len()) {
            Some(cause) => Err(Error::invalid(path, cause)),
            None => self.iter().try_for_each(|item| item.check_by(key, path)),
        }
    }
}

impl<T: Settable + Default> Settable for BTreeMap<Arc<str>, T> {
    fn kind() -> Kind {
        Kind::Map(Box::new(T::kind()))
    }

    fn to_value(&self) -> Value {
        Value::Map(self.iter().map(|(name, value)| (name.clone(), value.to_value())).collect())
    }

    fn set_value(&mut self, value: &Value) {
        let Value::Map(entries) = value else { return };
        for (name, value) in entries {
            if *value == Value::Absent {
                self.remove(name);
            } else {
                self.entry(name.clone()).or_default().set_value(value);
            }
        }
    }

    #[inline]
    fn check_by(&self, key: &Key, path: &'static str) -> Result<(), Error> {
        match key.refuse_entries(self.len()) {
            Some(cause) => Err(Error::invalid(path, cause)),
            None => self.values().try_for_each(|value| value.check_by(key, path)),
        }
    }
}

impl<T: Settable> Settable for Box<T> {
    fn kind() -> Kind {
        T::kind()
    }

    fn to_value(&self) -> Value {
        T::to_value(self)
    }

    fn set_value(&mut self, value: &Value) {
        T::set_value(self, value);
    }

    #[inline]
    fn check_by(&self, key: &Key, path: &'static str) -> Result<(), Error> {
        T::check_by(self, key, path)
    }
}

impl Settable for Filter {
    fn kind() -> Kind {
        static WORDS: LazyLock<[&str; 6]> = LazyLock::new(|| Filter::NAMES.map(|(_, name)| name));
        Kind::List(Box::new(Kind::Word(&*WORDS)))
    }

    fn to_value(&self) -> Value {
        Value::List(self.names().map(|name| Value::Text(name.into())).collect())
    }

    fn set_value(&mut self, value: &Value) {
        let given = Self::NAMES.into_iter().filter(|(_, name)| value.items().contains(&Value::Text((*name).into())));
        *self = given.fold(Self::ANYONE, |all, (flag, _)| all | flag);
    }
}
