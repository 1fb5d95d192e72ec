//! The words for clarity, term by term.

use hulldown_core::AwarenessState;
use hulldown_sensors::{ClarityTerms, Sight, SightReport, Verdict};

use super::pair::Pair;
use super::replay::{Origin, Replay};
use super::sight::factor;
use crate::frame::AgentFrame;

/// More lamps than this are counted, and not named.
const MOST_LAMPS: usize = 3;

/// The exposure of so many sight points, and then each factor that is not 1.
pub(super) fn factors(replay: &Replay<'_>, terms: &ClarityTerms, points: usize) -> Vec<(String, f32)> {
    let exposure = format!(
        "{} of {points} {}",
        (terms.exposure * points as f32).round(),
        if points == 1 { "point" } else { "points" }
    );
    let dense =
        terms.passing.iter().map(|&(it, share)| (replay.origin(it).map(Origin::name).unwrap_or_default(), share));
    let rest = [
        ("distance", terms.falloff),
        ("motion", terms.motion),
        ("light", terms.lighting),
        ("visibility", terms.visibility),
        ("the game's scale", terms.scale),
    ];
    let others = [("zone".to_owned(), terms.gain)].into_iter().chain(dense);
    let others = others.chain(rest.map(|(name, value)| (name.to_owned(), value))).filter(|&(_, value)| value != 1.0);
    [(exposure, terms.exposure)].into_iter().chain(others).collect()
}

/// The product, and where the light comes from. None for plain sight, unless there is an `outlook` on detection.
pub(super) fn sentences(
    replay: &Replay<'_>,
    agent: &AgentFrame,
    other: &str,
    report: &SightReport,
    outlook: Option<String>,
) -> Vec<String> {
    let (Some(terms), Some(sight)) = (&report.terms, agent.setup.sight_in(report)) else { return Vec::new() };
    let (factors, least) = (factors(replay, terms, report.rays.len()), sight.min_clarity);
    let mut sentences = Vec::new();
    let is_too_faint = report.verdict == Verdict::TooFaint;
    let is_plain = factors.len() == 1 && least <= Sight::new().min_clarity && !is_too_faint;
    if !is_plain || outlook.is_some() {
        let rest: String = factors[1..].iter().map(|(name, value)| format!(" × {name} {}", factor(*value))).collect();
        let needed = match () {
            () if least == 0.0 && is_too_faint => "; it takes more than 0".to_owned(),
            () if least == 0.0 || is_plain => String::new(),
            () if terms.needed < least => format!("; it takes {} to stay sensed", factor(terms.needed)),
            () => format!("; it takes {}", factor(least)),
        };
        let outlook = outlook.map(|words| format!("; {words}")).unwrap_or_default();
        sentences.push(format!("Clarity {} = {}{rest}{needed}{outlook}.", factor(terms.clarity), factors[0].0));
    }
    if (terms.light < 1.0 || !terms.lamps.is_empty()) && sight.dark < 1.0 {
        sentences.push(format!("The light on {other} is {}: {}.", factor(terms.light), sources(replay, terms)));
    }
    if sight.custom_scale.is_some() && agent.scales.is_none() {
        sentences.push("The game's own scale is left out, since this frame has too many agents to hold it.".to_owned());
    }
    sentences
}

fn sources(replay: &Replay<'_>, terms: &ClarityTerms) -> String {
    let ambient = replay.explainer.sensors.ambient();
    if terms.lamps.is_empty() && terms.light != ambient {
        return "the game has set it".to_owned();
    }
    let lamp = |&(id, light): &(_, f32)| {
        let (_, lamp) = replay.lamps.iter().find(|(own, _)| *own == id)?;
        Some(format!(" + {} {}", lamp.label(), factor(light)))
    };
    let named: String = terms.lamps.iter().take(MOST_LAMPS).filter_map(lamp).collect();
    let rest = match terms.lamps.len() {
        0 => ", and no lamp reaches it".to_owned(),
        1..=MOST_LAMPS => String::new(),
        all => format!(" + {} more", all - MOST_LAMPS),
    };
    format!("ambient {}{named}{rest}", factor(ambient))
}

impl Pair<'_> {
    /// When the meter will be full, while it is filling.
    pub(super) fn detection_words(self, terms: &ClarityTerms, verdict: Verdict) -> Option<String> {
        let awareness = self.agent.setup.handling.awareness.as_ref().filter(|_| verdict == Verdict::Sensed)?;
        let meter = self.agent.meters.iter().find(|meter| meter.agent() == self.other.id);
        if meter.is_some_and(|meter| meter.state() >= AwarenessState::Lost) {
            return None;
        }
        let level = meter.map_or(0.0, |meter| meter.level());
        Some(match awareness.time_to_detect(level, terms.clarity, self.agent.target.is_some()) {
            Some(time) => format!("detected in {:.1} s at this rate", time.as_secs_f32()),
            None => "never detected at this rate".to_owned(),
        })
    }
}
