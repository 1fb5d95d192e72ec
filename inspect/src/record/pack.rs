//! Just enough of MessagePack to take the numbers out of a value and put them back.

use super::Damage;

/// The most memory that one decoded value may claim, by the estimate of [`check_weight`].
pub(super) const HEAVIEST: usize = 640 << 20;
const TABLE_WEIGHT: usize = 256;

pub(super) const F32: u8 = 0xca;
pub(super) const F64: u8 = 0xcb;
pub(super) const UNSIGNED: u8 = 0xcf;
pub(super) const SIGNED: u8 = 0xd3;

/// The head of one value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    /// The marker of its widest encoding, and its bits.
    Number(u8, u64),
    Array(usize),
    Map(usize),
    /// A string, a truth value, nil or raw bytes.
    Other,
}

/// The first token, and its length in bytes.
#[inline]
pub(super) fn token(bytes: &[u8]) -> Result<(Token, usize), Damage> {
    const SHORT: Damage = Damage("a value ends early");
    let first = *bytes.first().ok_or(SHORT)?;
    let field = |width: usize| {
        let digits = bytes.get(1..=width).ok_or(SHORT)?;
        Ok(digits.iter().fold(0, |value, &digit| value << 8 | u64::from(digit)))
    };
    let width = |narrowest: u8| 1usize << (first - narrowest);
    let (token, length) = match first {
        0x00..=0x7f => (Token::Number(UNSIGNED, first.into()), 1),
        0x80..=0x8f => (Token::Map((first & 15).into()), 1),
        0x90..=0x9f => (Token::Array((first & 15).into()), 1),
        0xa0..=0xbf => (Token::Other, 1 + usize::from(first & 31)),
        0xc0 | 0xc2 | 0xc3 => (Token::Other, 1),
        0xc4..=0xc6 => (Token::Other, 1 + width(0xc4) + field(width(0xc4))? as usize),
        F32 => (Token::Number(F32, field(4)?), 5),
        F64 => (Token::Number(F64, field(8)?), 9),
        0xcc..=0xcf => (Token::Number(UNSIGNED, field(width(0xcc))?), 1 + width(0xcc)),
        0xd0..=0xd3 => {
            let spare = 64 - 8 * width(0xd0);
            (Token::Number(SIGNED, ((field(width(0xd0))? << spare) as i64 >> spare) as u64), 1 + width(0xd0))
        }
        0xd9..=0xdb => (Token::Other, 1 + width(0xd9) + field(width(0xd9))? as usize),
        0xdc | 0xdd => (Token::Array(field(width(0xdb))? as usize), 1 + width(0xdb)),
        0xde | 0xdf => (Token::Map(field(width(0xdd))? as usize), 1 + width(0xdd)),
        0xe0..=0xff => (Token::Number(SIGNED, i64::from(first as i8) as u64), 1),
        _ => return Err(Damage("a value is of an unknown kind")),
    };
    if length > bytes.len() { Err(SHORT) } else { Ok((token, length)) }
}

/// Puts `numbers` back into a skeleton, in which each number is only its marker.
pub(super) fn flesh_out(skeleton: &[u8], numbers: impl IntoIterator<Item = u64>) -> Result<Vec<u8>, Damage> {
    let mut numbers = numbers.into_iter();
    let mut bytes = Vec::with_capacity(skeleton.len() + 8 * numbers.size_hint().0);
    let (mut copied, mut place) = (0, 0);
    while let Some(&marker) = skeleton.get(place) {
        place += match marker {
            F32 | F64 | UNSIGNED | SIGNED => 1,
            // Keys, which are most of a skeleton. One that is cut short is found out by what reads it.
            0xa0..=0xbf => 1 + usize::from(marker & 31),
            _ => token(&skeleton[place..])?.1,
        };
        if matches!(marker, F32 | F64 | UNSIGNED | SIGNED) {
            let number = numbers.next().ok_or(Damage("a number is missing"))?;
            bytes.extend_from_slice(&skeleton[std::mem::replace(&mut copied, place)..place]);
            match marker {
                F32 => bytes.extend_from_slice(&(number as u32).to_be_bytes()),
                _ => bytes.extend_from_slice(&number.to_be_bytes()),
            }
        }
    }
    bytes.extend_from_slice(&skeleton[copied..]);
    Ok(bytes)
}

/// Refuses a value that is small in the file but would be huge in memory, such as millions of empty tables.
pub(super) fn check_weight(mut bytes: &[u8]) -> Result<(), Damage> {
    if is_surely_light(bytes.len()) {
        return Ok(());
    }
    let mut weight = 0;
    while !bytes.is_empty() {
        let (token, length) = token(bytes)?;
        weight += match token {
            Token::Number(..) => 16,
            Token::Other => 32 + length,
            Token::Array(_) | Token::Map(_) => TABLE_WEIGHT,
        };
        if weight > HEAVIEST {
            return Err(Damage("a value is larger than any real one"));
        }
        bytes = &bytes[length..];
    }
    Ok(())
}

/// Appends a number in as few bytes as it needs, seven bits to a byte.
#[inline(always)]
pub(super) fn put_varint(out: &mut Vec<u8>, mut value: u64) {
    const FOUR_BYTES: u32 = 28;
    while value >> FOUR_BYTES != 0 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    // Without a branch, since the length cannot be foreseen.
    let (value, start) = (value as u32, out.len());
    let more = (value | 1).ilog2() / 7;
    let spread = (0..4).fold(0, |spread, byte| spread | (value >> (7 * byte) & 0x7f) << (8 * byte));
    out.extend_from_slice(&(spread | (0x80_8080 & ((1 << (8 * more)) - 1))).to_le_bytes());
    out.truncate(start + more as usize + 1);
}

/// Reads what [`put_varint`] wrote, and moves past it.
#[inline]
pub(super) fn take_varint(bytes: &mut &[u8]) -> Result<u64, Damage> {
    let mut value = 0;
    for (index, &byte) in bytes.iter().take(10).enumerate() {
        value |= u64::from(byte & 0x7f) << (7 * index);
        if byte < 0x80 {
            *bytes = &bytes[index + 1..];
            return Ok(value);
        }
    }
    Err(Damage("a number ends early"))
}

/// Reads a length and then so many bytes.
pub(super) fn take_bytes<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], Damage> {
    let length = usize::try_from(take_varint(bytes)?).unwrap_or(usize::MAX);
    bytes.split_off(..length).ok_or(Damage("a run of bytes ends early"))
}

/// Appends what [`take_bytes`] reads.
pub(super) fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put_varint(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

/// Weighing takes time, and no byte weighs more than a table.
pub(super) fn is_surely_light(bytes: usize) -> bool {
    bytes <= HEAVIEST / TABLE_WEIGHT
}
