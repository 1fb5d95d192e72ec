//! Serializes a map straight into a skeleton and its numbers, cut into pieces.
//!
//! Fleshed out, that is what `rmp_serde` writes with named fields. Writing those bytes and parsing them again took twice as long.

use rmp_serde::encode::Error;
use serde::ser::{self, Error as _, Serialize};

use super::pack::{F32, F64, SIGNED, UNSIGNED};

const NIL: u8 = 0xc0;
const FALSE: u8 = 0xc2;
/// The marker that holds a short length itself, the greatest such length, and the marker before four bytes of length.
type Kind = (u8, usize, u8);
const MAP: Kind = (0x80, 15, 0xdf);
const ARRAY: Kind = (0x90, 15, 0xdd);
const TEXT: Kind = (0xa0, 31, 0xdb);
const BYTES: u8 = 0xc6;

/// A map as MessagePack, without its numbers.
#[derive(Default)]
pub(super) struct Cut {
    /// Each number has left its marker.
    pub(super) skeleton: Vec<u8>,
    pub(super) numbers: Vec<u64>,
    /// The place of each of those markers.
    pub(super) places: Vec<u32>,
    /// Where each piece ends in the skeleton and the numbers, and the entry of the map that it is part of.
    pub(super) ends: Vec<(usize, usize, u32)>,
    depth: u32,
    entry: u32,
}

impl Cut {
    pub(super) fn fill(&mut self, map: &impl Serialize) -> Result<(), Error> {
        self.skeleton.clear();
        self.numbers.clear();
        self.places.clear();
        self.ends.clear();
        (self.depth, self.entry) = (0, 0);
        map.serialize(&mut *self).map(|()| self.end_piece())
    }

    fn end_piece(&mut self) {
        self.ends.push((self.skeleton.len(), self.numbers.len(), self.entry));
    }

    #[inline(always)]
    fn number(&mut self, marker: u8, value: u64) -> Result<(), Error> {
        self.places.push(self.skeleton.len() as u32);
        self.skeleton.push(marker);
        self.numbers.push(value);
        Ok(())
    }

    #[inline(always)]
    fn length(&mut self, (short, most, long): Kind, length: usize) {
        if length <= most {
            self.skeleton.push(short | length as u8);
        } else {
            self.skeleton.push(long);
            self.skeleton.extend((length as u32).to_be_bytes());
        }
    }

    #[inline(always)]
    fn text(&mut self, text: &str) {
        self.length(TEXT, text.len());
        self.skeleton.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    fn open(&mut self, kind: Kind, length: Option<usize>) -> Result<Open<'_>, Error> {
        // A length that is not known yet takes the long form, and is filled in at the end.
        self.length(kind, length.unwrap_or(usize::MAX));
        self.depth += 1;
        Ok(Open { counted_at: length.is_none().then_some(self.skeleton.len()), count: 0, cut: self })
    }

    #[inline(always)]
    fn variant(&mut self, name: &str) -> &mut Self {
        self.length(MAP, 1);
        self.text(name);
        self
    }
}

/// A list or a map that is being written.
pub(super) struct Open<'a> {
    cut: &'a mut Cut,
    counted_at: Option<usize>,
    count: u32,
}

impl Open<'_> {
    /// Each entry of the outermost map begins a piece, and so does each element of a list that is such an entry.
    #[inline(always)]
    fn item(&mut self, cuts_at: u32, value: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        if self.cut.depth == cuts_at {
            self.cut.end_piece();
            self.cut.entry += u32::from(cuts_at == 1);
        }
        self.count += 1;
        value.serialize(&mut *self.cut)
    }

    #[inline(always)]
    fn close(self) -> Result<(), Error> {
        self.counted_at
            .into_iter()
            .for_each(|end| self.cut.skeleton[end - 4..end].copy_from_slice(&self.count.to_be_bytes()));
        self.cut.depth -= 1;
        Ok(())
    }
}

macro_rules! values {
    ($($name:ident($cut:ident $(, $argument:tt: $type:ty)*) => $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self $(, $argument: $type)*) -> Result<(), Error> {
            let $cut = self;
            $body
        }
    )*};
}

impl<'a> ser::Serializer for &'a mut Cut {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Open<'a>;
    type SerializeTuple = Open<'a>;
    type SerializeTupleStruct = Open<'a>;
    type SerializeTupleVariant = Open<'a>;
    type SerializeMap = Open<'a>;
    type SerializeStruct = Open<'a>;
    type SerializeStructVariant = Open<'a>;

    values! {
        serialize_bool(cut, value: bool) => { cut.skeleton.push(FALSE + u8::from(value)); Ok(()) };
        serialize_i8(cut, value: i8) => cut.serialize_i64(value.into());
        serialize_i16(cut, value: i16) => cut.serialize_i64(value.into());
        serialize_i32(cut, value: i32) => cut.serialize_i64(value.into());
        serialize_i64(cut, value: i64) => cut.number(if value < 0 { SIGNED } else { UNSIGNED }, value as u64);
        serialize_u8(cut, value: u8) => cut.number(UNSIGNED, value.into());
        serialize_u16(cut, value: u16) => cut.number(UNSIGNED, value.into());
        serialize_u32(cut, value: u32) => cut.number(UNSIGNED, value.into());
        serialize_u64(cut, value: u64) => cut.number(UNSIGNED, value);
        serialize_f32(cut, value: f32) => cut.number(F32, value.to_bits().into());
        serialize_f64(cut, value: f64) => cut.number(F64, value.to_bits());
        serialize_char(cut, value: char) => cut.serialize_str(value.encode_utf8(&mut [0; 4]));
        serialize_str(cut, value: &str) => { cut.text(value); Ok(()) };
        serialize_none(cut) => cut.serialize_unit();
        serialize_unit(cut) => { cut.skeleton.push(NIL); Ok(()) };
        serialize_unit_struct(cut, _: &'static str) => cut.open(ARRAY, Some(0))?.close();
        serialize_unit_variant(cut, _: &'static str, _: u32, name: &'static str) => cut.serialize_str(name);
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<(), Error> {
        self.skeleton.push(BYTES);
        self.skeleton.extend(u32::try_from(bytes.len()).map_err(Error::custom)?.to_be_bytes());
        self.skeleton.extend_from_slice(bytes);
        Ok(())
    }

    #[inline(always)]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    #[inline(always)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self.variant(name))
    }

    #[inline(always)]
    fn serialize_seq(self, length: Option<usize>) -> Result<Open<'a>, Error> {
        self.open(ARRAY, length)
    }

    #[inline(always)]
    fn serialize_tuple(self, length: usize) -> Result<Open<'a>, Error> {
        self.open(ARRAY, Some(length))
    }

    #[inline(always)]
    fn serialize_tuple_struct(self, _: &'static str, length: usize) -> Result<Open<'a>, Error> {
        self.open(ARRAY, Some(length))
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        length: usize,
    ) -> Result<Open<'a>, Error> {
        self.variant(name).open(ARRAY, Some(length))
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Open<'a>, Error> {
        self.open(MAP, length)
    }

    #[inline(always)]
    fn serialize_struct(self, _: &'static str, length: usize) -> Result<Open<'a>, Error> {
        self.open(MAP, Some(length))
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        name: &'static str,
        length: usize,
    ) -> Result<Open<'a>, Error> {
        self.variant(name).open(MAP, Some(length))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compounds {
    ($($trait:ident { $($method:ident($open:ident, $value:ident $(, $key:ident)?) => $body:expr;)+ })*) => {$(
        impl ser::$trait for Open<'_> {
            type Ok = ();
            type Error = Error;

            $(#[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? $value: &T) -> Result<(), Error> {
                let $open = self;
                $body
            })+

            #[inline(always)]
            fn end(self) -> Result<(), Error> {
                self.close()
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element(open, value) => open.item(2, value); }
    SerializeTuple { serialize_element(open, value) => value.serialize(&mut *open.cut); }
    SerializeTupleStruct { serialize_field(open, value) => value.serialize(&mut *open.cut); }
    SerializeTupleVariant { serialize_field(open, value) => value.serialize(&mut *open.cut); }
    SerializeMap {
        serialize_key(open, key) => open.item(1, key);
        serialize_value(open, value) => value.serialize(&mut *open.cut);
    }
    SerializeStruct { serialize_field(open, value, key) => open.item(1, key).and_then(|()| value.serialize(&mut *open.cut)); }
    SerializeStructVariant { serialize_field(open, value, key) => open.item(1, key).and_then(|()| value.serialize(&mut *open.cut)); }
}
