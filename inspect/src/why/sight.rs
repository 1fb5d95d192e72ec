//! The words for what the filter and the sensors found.

use hulldown_core::{Regard, TeamRule};
use hulldown_sensors::{Sight, SightReport, Verdict};

use super::pair::Pair;
use crate::frame::AgentFrame;

/// The verdict on `other`, which is a name, in a few words; and the sentence behind it.
pub(super) fn words(agent: &AgentFrame, other: &str, report: &SightReport, blockers: &[String]) -> (String, String) {
    let (name, mut sight) = (agent.name(), agent.setup.sight_in(report).cloned().unwrap_or_default());
    for range in
        sight.zones.iter_mut().filter_map(|zone| zone.range.as_mut()).chain([&mut sight.range, &mut sight.full_range])
    {
        *range *= report.range_factor();
    }
    let whereabouts =
        format!("{other} is {:.1} m away and {:.0}° off the forward", report.distance, report.angle_degrees);
    let (points, blockers) = (report.rays.len(), blockers.join(" and "));
    let in_cone = report.rays.iter().filter(|ray| ray.in_cone).count();
    let zone_range = sight.zones.iter().map(|zone| zone.range_in(&sight)).fold(0.0, f32::max);
    match (report.verdict, &report.terms) {
        (Verdict::Blind, _) if agent.is_living() => ("the observer has no sight".to_owned(), format!("{whereabouts}.")),
        (Verdict::Blind, _) => {
            (format!("the observer is {}", agent.setup.profile.life), "Only living agents sense.".to_owned())
        }
        (Verdict::Shapeless, _) => {
            ("nothing to see".to_owned(), format!("{other} has no solid collider that is enabled."))
        }
        (Verdict::OutOfRange, _) => {
            let limit = report.distance - report.beyond_range;
            let which = match () {
                () if limit <= sight.range + 0.01 => "range",
                () if limit <= zone_range + 0.01 => "range of the furthest zone",
                () => "lose range",
            };
            let brief = format!("out of range by {} m", amount(report.beyond_range));
            (brief, format!("{other} is {:.1} m away, and the {which} is {limit:.1} m.", report.distance))
        }
        (Verdict::OutsideCone, _) => {
            let brief = format!("outside the cone by {}°", amount(report.outside_cone_degrees));
            let zones = sight.zones.iter().map(|zone| zone.as_sight(&sight));
            let zones = zones.map(|zone| format!("; a zone reaches {} up to {} m", cone_words(&zone), zone.range));
            (brief, format!("{whereabouts}, and the cone reaches {}{}.", cone_words(&sight), zones.collect::<String>()))
        }
        (_, None) => {
            let hidden = match (in_cone, points) {
                (1, 1) => "its sight point is hidden".to_owned(),
                _ if in_cone == points => format!("all {points} of its sight points are hidden"),
                _ => format!(
                    "of its {points} sight points, {} outside the cone and the rest hidden",
                    count(points - in_cone)
                ),
            };
            (format!("blocked by {blockers}"), format!("{whereabouts}, but {hidden}."))
        }
        (verdict, Some(terms)) => {
            let shown = (terms.exposure * points as f32).round();
            let mut sentence = if sight.line_of_sight {
                format!("{whereabouts}, with {shown} of {points} sight points showing.")
            } else {
                format!("{whereabouts}, and {name} needs no line of sight.")
            };
            if !blockers.is_empty() {
                sentence += &format!(" It is partly hidden by {blockers}.");
            }
            if report.distance > sight.range.max(zone_range) {
                sentence += " It is beyond the range, but within the lose range.";
            }
            let brief = match verdict {
                Verdict::TooFaint => format!("too faint, at a clarity of {}", factor(terms.clarity)),
                _ if terms.clarity != terms.exposure => {
                    format!("sensed at {:.1} m, clarity {}", report.distance, factor(terms.clarity))
                }
                _ => format!("sensed at {:.1} m, {:.0}% showing", report.distance, terms.exposure * 100.0),
            };
            (brief, sentence)
        }
    }
}

impl Pair<'_> {
    /// For when the agent's list is not what a scan on this tick would give.
    pub(super) fn lag_words(self, listed: bool) -> String {
        let (name, other) = (self.agent.name(), self.other.name());
        let sights = self.agent.setup.sight.iter().chain(self.agent.setup.sensors().iter().map(|sensor| &sensor.sight));
        let cause = match sights.map(|sight| sight.interval).find(|interval| !interval.is_zero()) {
            Some(interval) => format!("it scans every {} s", interval.as_secs_f32()),
            None => "its last scan was before this".to_owned(),
        };
        format!("{name}'s list {} {other}, because {cause}.", if listed { "still has" } else { "does not yet have" })
    }

    pub(super) fn filter_words(self, (regard, passes_flags): (Regard, bool)) -> (String, String) {
        let (name, other, profile) = (self.agent.name(), self.other.name(), &self.agent.setup.profile);
        let (life, flags) = (self.other.setup.profile.life, profile.filter.names().collect::<Vec<_>>().join(", "));
        if regard.rule == TeamRule::Itself {
            return ("that is itself".to_owned(), "An agent never passes its own filter.".to_owned());
        }
        if passes_flags || self.agent.setup.has_custom_filter {
            let filter = profile.custom_filter.as_ref().map(|name| format!(" `{name}`")).unwrap_or_default();
            let sentence = match self.agent.passing {
                Some(_) => format!("The game's own filter{filter} refuses {other}."),
                None => format!("{other} is in view, but the game's own filter{filter} left it off the list."),
            };
            return ("excluded by the game's filter".to_owned(), sentence);
        }
        if !profile.filter.admits_life(life) {
            return (format!("filtered out as {life}"), format!("{other} is {life}, and {name}'s filter is: {flags}."));
        }
        let team = self.other.setup.profile.team.map_or("no team".to_owned(), |team| format!("team {team}"));
        let only = profile.rules.fight_only.map(|only| self.frame.name(only)).unwrap_or_default();
        let rule = match regard.rule {
            TeamRule::FightOnly => format!("{name} fights only {only}"),
            TeamRule::SameTeam => format!("Both are on {team}"),
            TeamRule::IgnorePlayer => format!("{name} ignores players"),
            TeamRule::HostileTeams => {
                format!("{name} fights only teams {:?}, and {other} is on {team}", profile.rules.hostile_teams)
            }
            TeamRule::ExcludedTeams => format!("{name} excludes {team}"),
            TeamRule::IgnoreNeutrals => format!("{name} ignores those without a team"),
            TeamRule::FreeForAll => format!("{name} fights everyone"),
            TeamRule::NoTeam => "One of the two has no team".to_owned(),
            _ => format!("{other} is on {team}"),
        };
        let side = match regard.relation {
            _ if regard.may_fight => "an opponent",
            hulldown_core::Relation::Friendly => "an ally",
            _ => "a bystander",
        };
        let brief = format!("excluded by the rule {}", regard.rule);
        (brief, format!("{rule}, so {other} is {side}; {name}'s filter is: {flags}."))
    }
}

fn cone_words(sight: &Sight) -> String {
    match sight.vertical_fov_degrees {
        Some(vertical) => {
            format!("{}° to each side and {}° up and down", sight.fov_degrees / 2.0, vertical / 2.0)
        }
        None => format!("{}°", sight.fov_degrees / 2.0),
    }
}

/// With enough digits that a near miss does not read as none.
pub(super) fn amount(value: f32) -> String {
    format!("{value:.*}", if value < 0.1 { 3 } else { 1 })
}

/// With two decimals, or more where a small one would read as 0.
pub(super) fn factor(value: f32) -> String {
    match value {
        0.0 => "0".to_owned(),
        ..0.001 => format!("{value:.1e}"),
        ..0.1 => format!("{value:.3}"),
        _ => format!("{value:.2}"),
    }
}

fn count(points: usize) -> String {
    format!("{points} {}", if points == 1 { "is" } else { "are" })
}
