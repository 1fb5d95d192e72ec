//! The words for each of an agent's sensors, and for a track that is an estimate.

use std::sync::Arc;

use hulldown_handler::Contribution;
use hulldown_sensors::{Reception, Sensor, SightReport, Verdict};

use super::pair::Pair;
use super::replay::{Origin, Replay};
use super::sight::{self, amount, factor};

/// What one of an agent's sensors finds of another agent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SensorWhy {
    /// The name of the sensor.
    pub sensor: Arc<str>,
    /// Whether it senses the other. For a receiver, whether it picks the other up.
    pub perceives: bool,
    /// Why, in a few words, such as "jammed by raven, which cuts 400 m to 100 m".
    pub brief: String,
}

impl SensorWhy {
    /// All of them in one line, such as "radar: switched off; thermal: blocked by barn".
    pub(super) fn line(sensors: &[Self]) -> String {
        sensors.iter().map(|it| format!("{}: {}", it.sensor, it.brief)).collect::<Vec<_>>().join("; ")
    }
}

impl Pair<'_> {
    /// One for each sensor, if the agent lives and has any besides `sight`.
    pub(super) fn each_sensor(self, replay: &Replay<'_>) -> Vec<SensorWhy> {
        let (listed, reports) = (self.agent.setup.sensors(), replay.explain_each(self.agent.id, self.other.id));
        let suite = self.agent.suite.as_ref().filter(|_| self.agent.is_living() && !listed.is_empty());
        let why = |name: &Arc<str>| {
            let (perceives, brief) = match listed.iter().find(|sensor| sensor.name == *name) {
                Some(sensor) if !sensor.enabled => (false, "switched off".to_owned()),
                Some(sensor) if sensor.receiver => self.reception_words(replay, sensor)?,
                _ => {
                    let report = reports.iter().find(|report| report.sensor.as_ref() == Some(name))?;
                    (report.verdict == Verdict::Sensed, self.sensor_words(replay, report))
                }
            };
            Some(SensorWhy { sensor: name.clone(), perceives, brief })
        };
        suite.iter().flat_map(|suite| &suite.sensors).filter_map(|sensor| why(&sensor.name)).collect()
    }

    /// The verdict of one sensor in a few words, with what has changed its range.
    pub(super) fn sensor_words(self, replay: &Replay<'_>, report: &SightReport) -> String {
        let (other, setup) = (self.other.name(), &self.agent.setup);
        let (brief, _) = sight::words(self.agent, &other, report, &replay.blockers(report));
        let listed = setup.sensors().iter().find(|sensor| Some(&sensor.name) == report.sensor.as_ref());
        let (band, range) = (listed.map_or("light", |it| &it.band), setup.sight_in(report).map_or(0.0, |it| it.range));
        let metres = |range: f32| (range * 10.0).round() / 10.0;
        let signed = range * report.signature;
        let jamming = report.jammed_by.map(|(by, factor)| {
            let name = replay.id_in_frame(by).map(|jammer| self.frame.name(jammer)).unwrap_or_default();
            format!("jammed by {name}, which cuts {} m to {} m", metres(signed), metres(signed * factor))
        });
        let signature = (report.signature != 1.0).then(|| {
            format!("{other}'s {band} signature of {} makes its range {} m", factor(report.signature), metres(signed))
        });
        match jamming {
            _ if report.signature == 0.0 => format!("{other} has no {band} signature"),
            Some(jamming) if report.verdict == Verdict::OutOfRange && report.distance <= signed => {
                signature.into_iter().fold(jamming, |jamming, signature| format!("{jamming} ({signature})"))
            }
            _ => signature.into_iter().chain(jamming).fold(brief, |brief, cause| format!("{brief} ({cause})")),
        }
    }

    fn reception_words(self, replay: &Replay<'_>, receiver: &Sensor) -> Option<(bool, String)> {
        let (other, reception) = (self.other.name(), replay.reception((self.agent.id, &receiver.name), self.other.id)?);
        let words = match reception {
            Reception::Received => format!("picks {other} up, which gives a bearing and no distance"),
            Reception::BeyondEmission(by) => format!("{} m beyond the reach of {other}'s emission", amount(by)),
            Reception::OutsideEmission => format!("{other}'s beam points elsewhere"),
            Reception::OutOfRange(by) => format!("out of range by {} m", amount(by)),
            Reception::OutsideCone => "outside the cone".to_owned(),
            Reception::Blocked(hit) => format!("blocked by {}", replay.origin(hit.collider).map(Origin::name)?),
            _ => format!("{other} emits nothing in the band {}", receiver.band),
        };
        Some((reception == Reception::Received, words))
    }

    /// For a track that is an estimate: how good it is, and which sensors and friends have added to it.
    pub(super) fn estimate_words(self) -> Option<String> {
        let estimate = self.agent.estimates.iter().find(|estimate| estimate.agent == self.other.id)?;
        let track = self.agent.tracks.iter().find(|track| track.agent == self.other.id)?;
        let contribution = |it: &Contribution| {
            let whose =
                if it.by == self.agent.id { "its own".to_owned() } else { format!("{}'s", self.frame.name(it.by)) };
            let what = if it.is_bearing { "bearing" } else { "measurement" };
            let (plural, age) = (if it.count == 1 { "" } else { "s" }, self.frame.time.saturating_sub(it.time));
            format!("{} {what}{plural} by {whose} {}, the latest {:.1} s ago", it.count, it.sensor, age.as_secs_f32())
        };
        let from: Vec<String> = estimate.contributions.iter().rev().map(contribution).collect();
        let at = track.predicted_position(self.frame.time);
        let place = format!("[{:.1}, {:.1}, {:.1}]", at.x, at.y, at.z);
        Some(format!("Track: estimated at {place}, within {} m, from {}.", amount(track.uncertainty), from.join("; ")))
    }
}
