//! Ways to damage bytes, and trees of values such as TOML, JSON and MessagePack.

use std::collections::BTreeMap;

use hulldown::Random;
use rmpv::Value;

pub const FLOATS: &[f64] = &[
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.5,
    1e-3,
    1e-9,
    1e-30,
    1e-45,
    90.0,
    180.0,
    360.0,
    1e4,
    1e6,
    -1e7,
    1e7,
    1e9,
    1e15,
    1e19,
    3e38,
    -3e38,
    1e300,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
];
pub const INTEGERS: &[i128] = &[
    0,
    1,
    2,
    3,
    -1,
    7,
    64,
    254,
    255,
    256,
    65_535,
    65_536,
    999_999_999,
    (1 << 31) - 1,
    (1 << 32) - 1,
    1 << 32,
    i64::MAX as i128,
    i64::MIN as i128,
    u64::MAX as i128,
];
const PIECES: &[&str] = &[
    "", " ", "\n", "\r", "\0", "é", "𝔛", "\u{feff}", "(", ")", "[", "]", "{", "\"", "'", ",", ".", "-", "*", "\\",
    "not ",
];

pub fn pick<'a, T>(random: &mut Random, among: &'a [T]) -> &'a T {
    &among[below(random, among.len())]
}

pub fn below(random: &mut Random, limit: usize) -> usize {
    random.index(limit).unwrap_or(0)
}

pub fn one_in(random: &mut Random, odds: usize) -> bool {
    below(random, odds) == 0
}

/// Mostly one or two, since each further fault makes an early refusal likelier.
pub fn how_many(random: &mut Random) -> usize {
    *pick(random, &[1, 1, 1, 2, 2, 3, 5])
}

pub fn bytes(random: &mut Random, bytes: &mut Vec<u8>) {
    let start = below(random, bytes.len());
    let end = (start + 1 + below(random, 24)).min(bytes.len());
    let float = (*pick(random, FLOATS) as f32).to_bits();
    let patch = match below(random, 9) {
        0 => return bytes.truncate(start),
        1 => return drop(bytes.drain(start..end)),
        2 => return drop(bytes.splice(start..start, bytes[start..end].repeat(*pick(random, &[1, 2, 300])))),
        3 => return drop(bytes.splice(start..start, pick(random, PIECES).bytes())),
        4 => pick(random, INTEGERS).to_le_bytes()[..1 << below(random, 4)].to_vec(),
        5 => pick(random, &[float.to_le_bytes(), float.to_be_bytes()]).to_vec(),
        6 => vec![random.bits() as u8],
        _ => bytes.get(start).map(|byte| byte ^ 1 << below(random, 8)).into_iter().collect(),
    };
    bytes[start..].iter_mut().zip(patch).for_each(|(byte, new)| *byte = new);
}

/// What each key has held, and which keys stood beside it, in the samples.
#[derive(Default)]
pub struct Dictionary {
    values: BTreeMap<String, Vec<Value>>,
    /// By the key of the table that they stood in.
    entries: BTreeMap<String, Vec<(Value, Value)>>,
}

impl Dictionary {
    pub fn of<'a>(samples: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut dictionary = Self::default();
        samples.into_iter().for_each(|sample| dictionary.learn("", sample));
        dictionary
    }

    fn learn(&mut self, key: &str, value: &Value) {
        fn add<T: Clone + PartialEq>(known: &mut Vec<T>, new: &T) {
            if known.len() < 200 && !known.contains(new) {
                known.push(new.clone());
            }
        }
        add(self.values.entry(key.to_owned()).or_default(), value);
        value.as_array().into_iter().flatten().for_each(|item| self.learn(&format!("{key}[]"), item));
        for entry in value.as_map().into_iter().flatten() {
            add(self.entries.entry(key.to_owned()).or_default(), entry);
            self.learn(entry.0.as_str().unwrap_or_default(), &entry.1);
        }
    }

    /// Changes one value. Every key is as likely as any other, however many values it has.
    pub fn mutate(&self, random: &mut Random, root: &mut Value) {
        let mut places = BTreeMap::new();
        list("", root, &mut Vec::new(), &mut places);
        let (key, paths) = places.iter().nth(below(random, places.len())).expect("the root is a place");
        let value = pick(random, paths).iter().fold(root, |value, &index| match value {
            Value::Array(items) => &mut items[index],
            Value::Map(entries) => &mut entries[index].1,
            _ => unreachable!("paths lead through lists and tables"),
        });
        self.change(random, key, value);
    }

    fn change(&self, random: &mut Random, key: &str, value: &mut Value) {
        if let Some(known) = self.values.get(key).filter(|known| known.len() > 1 && one_in(random, 4)) {
            return *value = pick(random, known).clone();
        }
        if one_in(random, 25) {
            return *value =
                pick(random, &[false.into(), 0.into(), "".into(), Value::Array(Vec::new()), Value::Map(Vec::new())])
                    .clone();
        }
        match value {
            Value::Boolean(truth) => *truth = !*truth,
            Value::Integer(_) if one_in(random, 6) => *value = (*pick(random, FLOATS)).into(),
            Value::Integer(old) => {
                let near = old.as_i64().map_or(0, i128::from) + pick(random, &[-1, 1, 2]);
                let new = if one_in(random, 3) { near } else { *pick(random, INTEGERS) };
                *value = u64::try_from(new).map_or((new as i64).into(), Value::from);
            }
            Value::F32(number) => *number = float(random, f64::from(*number)) as f32,
            Value::F64(number) => *number = float(random, *number),
            Value::String(text) => {
                let mut changed = text.as_bytes().to_vec();
                bytes(random, &mut changed);
                *value = String::from_utf8_lossy(&changed).into();
            }
            Value::Binary(blob) => match rmpv::decode::read_value(&mut &blob[..]) {
                Ok(mut inner @ Value::Map(_)) => {
                    self.mutate(random, &mut inner);
                    *blob = packed(&inner);
                }
                _ => bytes(random, blob),
            },
            Value::Array(items) => rearrange(random, items, self.values.get(&format!("{key}[]"))),
            Value::Map(entries) => {
                rearrange(random, entries, self.entries.get(key));
                let mut seen = Vec::new();
                entries.retain(|(key, _)| {
                    !seen.contains(key) && {
                        seen.push(key.clone());
                        true
                    }
                });
            }
            Value::Nil | Value::Ext(..) => *value = 0.into(),
        }
    }
}

fn float(random: &mut Random, old: f64) -> f64 {
    if one_in(random, 3) { old * pick(random, &[-1.0, 0.01, 1.001, 100.0]) } else { *pick(random, FLOATS) }
}

fn rearrange<T: Clone>(random: &mut Random, items: &mut Vec<T>, known: Option<&Vec<T>>) {
    let (one, other) = (below(random, items.len()), below(random, items.len()));
    match (below(random, 7), known) {
        (0..3, Some(known)) => items.insert(one, pick(random, known).clone()),
        _ if items.is_empty() => {}
        (3, _) => items.swap(one, other),
        (4, _) => items.insert(one, items[other].clone()),
        _ => drop(items.remove(one)),
    }
}

fn list(key: &str, value: &Value, path: &mut Vec<usize>, places: &mut BTreeMap<String, Vec<Vec<usize>>>) {
    places.entry(key.to_owned()).or_default().push(path.clone());
    let of_items = format!("{key}[]");
    let items = value.as_array().into_iter().flatten().take(64).map(|item| (of_items.as_str(), item));
    let entries = value.as_map().into_iter().flatten().map(|(key, value)| (key.as_str().unwrap_or_default(), value));
    for (index, (key, child)) in items.chain(entries).enumerate() {
        path.push(index);
        list(key, child, path, places);
        path.pop();
    }
}

pub fn packed(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, value).expect("memory takes any write");
    bytes
}
