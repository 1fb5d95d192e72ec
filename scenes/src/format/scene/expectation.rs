//! What a scene expects of its own run.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::time::Duration;

use hulldown::{Field, Record};

use crate::format::document::Span;

pub(super) const DEFAULT_TOLERANCE: f64 = 0.01;

/// One `[[expect]]`.
#[derive(Debug)]
pub(crate) struct Expectation {
    pub(crate) span: Span,
    /// Without one, it is about an agent's status on every tick.
    pub(crate) event: Option<&'static str>,
    pub(crate) at: Option<[Duration; 2]>,
    pub(crate) ticks: RangeInclusive<u64>,
    pub(crate) count: Option<u64>,
    pub(crate) tolerance: f64,
    pub(crate) fields: Vec<(&'static str, Field)>,
}

impl Expectation {
    pub(crate) fn kind(&self) -> &'static str {
        self.event.unwrap_or(Record::STATUS)
    }

    pub(crate) fn wanted(&self, field: &str) -> Option<&Field> {
        self.fields.iter().find(|(name, _)| *name == field).map(|(_, value)| value)
    }

    /// The fields in which a record differs from what is wanted.
    pub(crate) fn differences<'a>(&'a self, record: &'a Record) -> impl Iterator<Item = &'a (&'static str, Field)> {
        self.fields.iter().filter(|(name, wanted)| match *name {
            "tick" => !self.same(wanted, &Field::Count(record.tick())),
            "time" => !self.same(wanted, &Field::Number(record.seconds())),
            _ => !record.get(name).is_some_and(|got| self.same(wanted, got)),
        })
    }

    fn same(&self, wanted: &Field, got: &Field) -> bool {
        match (wanted, got) {
            (Field::Bool(false), Field::Null) => true,
            (Field::List(wanted), Field::List(got)) => {
                wanted.len() == got.len() && wanted.iter().zip(got).all(|(wanted, got)| self.same(wanted, got))
            }
            (Field::Table(wanted), Field::Table(got)) => {
                wanted.iter().all(|(key, wanted)| got.iter().any(|(name, got)| name == key && self.same(wanted, got)))
            }
            _ => match (wanted.as_f64(), got.as_f64()) {
                (Some(wanted), Some(got)) => (wanted - got).abs() <= self.tolerance,
                _ => wanted == got,
            },
        }
    }
}

impl Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut keys: Vec<_> = self.event.iter().map(|event| format!("event = \"{event}\"")).collect();
        keys.extend(self.fields.iter().map(|(name, value)| format!("{name} = {value}")));
        keys.extend(self.count.map(|count| format!("count = {count}")));
        keys.extend(self.at.map(|at| match at.map(|time| time.as_secs_f64()) {
            [from, to] if from == to => format!("at = {from}"),
            [from, to] => format!("at = [{from}, {to}]"),
        }));
        f.write_str(&keys.join(", "))
    }
}
