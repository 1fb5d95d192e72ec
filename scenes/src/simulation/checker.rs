//! Holding a run to its scene's expectations, in constant memory.

use std::fmt::Write;

use super::Simulation;
use crate::format::scene::Expectation;
use crate::{Field, Record, Scene, SceneError};

/// How many records a failure quotes.
const QUOTED: usize = 3;

/// Checks a scene's expectations while it runs.
///
/// ```
/// use hulldown_scenes::{Checker, Scene, Simulation};
///
/// let scene = Scene::load("patrol")?;
/// let (mut simulation, mut checker) = (Simulation::new(&scene)?, Checker::new(&scene));
/// while !simulation.is_finished() {
///     simulation.step();
///     checker.observe(&simulation);
/// }
/// assert!(checker.verdicts().iter().all(|verdict| verdict.failure().is_none()));
/// # Ok::<(), hulldown_scenes::SceneError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checker {
    scene: Scene,
    tallies: Vec<Tally>,
    last_tick: Option<u64>,
}

#[derive(Clone, Debug, Default)]
struct Tally {
    /// Matching events, or the ticks on which the agent existed.
    count: u64,
    /// The first matching events beyond the wanted count, or the first wrong status.
    offending: Vec<Record>,
    /// The records that came nearest to matching, each with its wrong fields and its distance in ticks.
    nearest: Vec<((usize, u64), Record)>,
}

/// Whether one expectation held.
#[derive(Clone, Debug)]
pub struct Verdict {
    expectation: String,
    line: usize,
    failure: Option<SceneError>,
    inquiry: Option<Inquiry>,
}

/// The question whose answer explains a failure: why did `agent` sense or target `target` on that tick, or not?
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inquiry {
    /// The observer's name.
    pub agent: String,
    /// The other's name.
    pub target: String,
    /// The tick to ask about.
    pub tick: u64,
}

impl Verdict {
    /// The expectation's keys, on one line.
    pub fn expectation(&self) -> &str {
        &self.expectation
    }

    /// Where it stands in the scene file, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What happened instead, if it did not hold.
    pub fn failure(&self) -> Option<&SceneError> {
        self.failure.as_ref()
    }

    /// What to ask about a failure that concerns two agents.
    pub fn inquiry(&self) -> Option<&Inquiry> {
        self.inquiry.as_ref()
    }
}

impl Checker {
    /// A checker that has seen no tick yet.
    pub fn new(scene: &Scene) -> Self {
        let tallies = vec![Tally::default(); scene.definition().expectations.len()];
        Self { scene: scene.clone(), tallies, last_tick: None }
    }

    /// Takes in the tick that has just run. Call it after every step.
    pub fn observe(&mut self, simulation: &Simulation) {
        let Some(tick) = simulation.tick() else { return };
        self.last_tick = Some(tick);
        for (expectation, tally) in self.scene.definition().expectations.iter().zip(&mut self.tallies) {
            if expectation.event.is_none() {
                if expectation.ticks.contains(&tick) && tally.offending.is_empty() {
                    tally.take_status(expectation, simulation);
                }
            } else {
                simulation.records_of(expectation.kind()).for_each(|record| tally.take_event(expectation, record));
            }
        }
    }

    /// A verdict on each expectation in the order of the file, going by the ticks seen so far.
    ///
    /// One that asks for an [`Audit`](crate::Audit) goes by the whole scene, and takes as long as that.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let definition = self.scene.definition();
        let (mut line, mut counted) = (1, 0);
        let verdicts = definition.expectations.iter().zip(&self.tallies).map(|(expectation, tally)| {
            let start = expectation.span.bytes().start;
            line += self.scene.text().get(counted..start).map_or(0, |between| between.matches('\n').count());
            counted = start;
            let idle = expectation.idleness(definition.timing, self.last_tick.unwrap_or(0));
            let cause = idle.or_else(|| tally.failure(expectation));
            Verdict {
                expectation: expectation.to_string(),
                line,
                inquiry: cause.as_ref().and_then(|_| tally.inquiry(expectation, self.last_tick?)),
                failure: cause.map(|cause| {
                    let mut lines = cause.lines();
                    self.scene.error_at(expectation.span, lines.next().unwrap_or_default()).with_lines(lines)
                }),
            }
        });
        let audits = definition.audits.iter().map(|expectation| {
            let failure =
                super::audit::failure(&self.scene, expectation).map(|it| self.scene.error_at(expectation.span, it));
            let line = self.scene.error_at(expectation.span, "").line().unwrap_or(1);
            Verdict { expectation: expectation.to_string(), line, failure, inquiry: None }
        });
        let mut verdicts: Vec<_> = verdicts.chain(audits).collect();
        verdicts.sort_by_key(Verdict::line);
        verdicts
    }
}

impl Tally {
    fn take_status(&mut self, expectation: &Expectation, simulation: &Simulation) {
        let agent = expectation.wanted("agent").and_then(Field::as_str).and_then(|name| simulation.agent(name));
        let Some(status) = agent.and_then(|agent| simulation.status(agent)) else { return };
        self.count += 1;
        if expectation.differences(&status).next().is_some() {
            self.offending.push(status);
        }
    }

    fn take_event(&mut self, expectation: &Expectation, record: Record) {
        let (ticks, tick) = (&expectation.ticks, record.tick());
        let distance = ticks.start().saturating_sub(tick).max(tick.saturating_sub(*ticks.end()));
        let miss = (expectation.differences(&record).count(), distance);
        if miss == (0, 0) {
            self.count += 1;
            if expectation.count.is_some_and(|wanted| self.count > wanted) && self.offending.len() < QUOTED {
                self.offending.push(record);
            }
        } else {
            self.nearest.insert(self.nearest.partition_point(|(other, _)| *other <= miss), (miss, record));
            self.nearest.truncate(QUOTED);
        }
    }

    fn failure(&self, expectation: &Expectation) -> Option<String> {
        let Some(event) = expectation.event else { return self.wrong_status(expectation) };
        if expectation.count.map_or(self.count > 0, |wanted| wanted == self.count) {
            return None;
        }
        let wanted = expectation.count.map_or("at least 1".to_owned(), |count| count.to_string());
        let mut cause = format!("expected {wanted} such `{event}`, but there were {}", self.count);
        let mut quote = |heading: &str, record: &Record| {
            let _ = write!(cause, "\n{heading} {}: {record}", moment(record));
        };
        self.offending.iter().for_each(|record| quote("one too many", record));
        if self.offending.is_empty() {
            self.nearest.iter().for_each(|(_, record)| quote("instead,", record));
            if self.count == 0 && self.nearest.is_empty() {
                let _ = write!(cause, "\nthe whole run has no `{event}`");
            }
        }
        Some(cause)
    }

    fn wrong_status(&self, expectation: &Expectation) -> Option<String> {
        let Some(status) = self.offending.first() else {
            return (self.count == 0).then(|| "the agent does not exist on any tick that this covers".to_owned());
        };
        let wrong = expectation.differences(status).map(|(field, wanted)| match status.get(field) {
            Some(Field::Null) => format!("`{field}` is none, not {wanted}"),
            Some(got) => format!("`{field}` is {got}, not {wanted}"),
            None => format!("`{field}` is not {wanted}"),
        });
        Some(format!("{}: {}\n{status}", moment(status), wrong.collect::<Vec<_>>().join("; ")))
    }

    fn inquiry(&self, expectation: &Expectation, last_tick: u64) -> Option<Inquiry> {
        let record = self.offending.first().or(self.nearest.first().map(|(_, record)| record));
        let name = |field| expectation.wanted(field).and_then(Field::as_str).or_else(|| record?.text(field));
        let tick = match (self.offending.first(), expectation.at) {
            (Some(offending), _) => offending.tick(),
            (None, Some(_)) => last_tick.min(*expectation.ticks.end()),
            (None, None) => record.map_or(last_tick, Record::tick),
        };
        let target = record.and_then(|record| odd_one_sensed(expectation, record)).or_else(|| name("target"))?;
        Some(Inquiry { agent: name("agent")?.to_owned(), target: target.to_owned(), tick })
    }
}

/// Someone who is sensed but should not be, or the reverse.
fn odd_one_sensed<'a>(expectation: &'a Expectation, status: &'a Record) -> Option<&'a str> {
    let (Field::List(wanted), Field::List(got)) = (expectation.wanted("sensed")?, status.get("sensed")?) else {
        return None;
    };
    wanted.iter().chain(got).find(|name| wanted.contains(name) != got.contains(name))?.as_str()
}

fn moment(record: &Record) -> String {
    format!("at {} s (tick {})", Field::Number(record.seconds()), record.tick())
}
