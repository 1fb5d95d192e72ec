//! What stands over an agent: its name, state and role, its meters, and its threat table.

use hulldown_core::{AwarenessState, Life};

use super::{Gauge, Overlay, OverlayBuilder, Tag};
use crate::frame::AgentFrame;
use hulldown_ai::Tint;

/// More bars than this would hide the picture. The highest are shown.
const MOST_BARS: usize = 5;

impl OverlayBuilder<'_> {
    pub(super) fn tag(&mut self, agent: &AgentFrame) {
        if self.crowded && !self.is_selected(agent.id) {
            return;
        }
        let (palette, bounds) = (self.overlays.palette, agent.bounds());
        let grey = palette.tint(Tint::Neutral, None);
        let mut tag = Tag { agent: Some(agent.id), ..Tag::at(bounds.center().with_y(bounds.maxs.y)) };
        if self.overlays.shows(Overlay::Names) {
            let life = agent.setup.profile.life;
            tag.title
                .push((agent.name().into_owned(), if life == Life::Dead { grey } else { self.team_colour(agent) }));
            tag.title.extend(match life {
                Life::Living => agent.state.as_deref().map(|state| (state.to_owned(), palette.ink())),
                _ => Some((life.to_string(), grey)),
            });
        }
        if self.in_detail(agent.id) {
            let on = |overlay| self.overlays.shows(overlay);
            if let Some(role) = agent.role.as_ref().filter(|_| on(Overlay::Roles)) {
                tag.title.push((role.name().to_owned(), palette.role(role.rank())));
            }
            tag.details.extend(on(Overlay::Teams).then(|| self.team_rules(agent)));
            tag.details.extend(on(Overlay::Readout).then(|| readout(agent)));
            tag.bars.extend(on(Overlay::Awareness).then(|| self.meters(agent)).into_iter().flatten());
            tag.bars.extend(on(Overlay::Threat).then(|| self.threat_bars(agent)).into_iter().flatten());
            if let Some(stare) = agent.stare.as_ref().filter(|stare| on(Overlay::Stare) && stare.is_in_cone()) {
                let progress = stare.held_for().div_duration_f32(stare.threshold());
                tag.dial = Some(Gauge::new("stare".to_owned(), progress, palette.stare(progress)));
            }
        }
        if !tag.is_empty() {
            self.out.tags.push(tag);
        }
    }

    fn team_rules(&self, agent: &AgentFrame) -> String {
        let (profile, rules) = (&agent.setup.profile, &agent.setup.profile.rules);
        let teams = |words: &str, teams: &[u8]| {
            let list: Vec<String> = teams.iter().map(u8::to_string).collect();
            (!list.is_empty()).then(|| format!("{words} team {}", list.join(", ")))
        };
        let flag = |set: bool, words: &str| set.then(|| words.to_owned());
        let words = [
            Some(profile.team.map_or_else(|| "no team".to_owned(), |team| format!("team {team}"))),
            rules.fight_only.map(|only| format!("fights only {}", self.frame.name(only))),
            teams("fights only", &rules.hostile_teams),
            teams("excludes", &rules.excluded_teams),
            flag(rules.ignore_player, "excludes players"),
            flag(rules.ignore_neutrals, "excludes neutrals"),
            flag(rules.free_for_all, "free for all"),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    fn meters(&self, agent: &AgentFrame) -> Vec<Gauge> {
        // Once there is a target its line says enough, so only the selected agent goes on showing its meters.
        let telling = |state| self.is_selected(agent.id) || state < AwarenessState::Lost && agent.target.is_none();
        let mut meters: Vec<_> = agent.meters.iter().filter(|meter| telling(meter.state())).collect();
        meters.sort_by(|a, b| b.level().total_cmp(&a.level()));
        let gauge = |meter: &hulldown_handler::Meter| {
            let tint = match meter.state() {
                AwarenessState::Unaware => Tint::Neutral,
                AwarenessState::Suspicious => Tint::Warning,
                AwarenessState::Lost => Tint::Info,
                _ => Tint::Danger,
            };
            let label = format!("{}: {}", self.frame.name(meter.agent()), meter.state());
            Gauge {
                mark: agent.setup.handling.awareness.as_ref().map(|it| it.suspicious_at),
                ..Gauge::new(label, meter.level(), self.overlays.palette.tint(tint, None))
            }
        };
        meters.into_iter().take(MOST_BARS).map(gauge).collect()
    }

    fn threat_bars(&self, agent: &AgentFrame) -> Vec<Gauge> {
        let mut rows: Vec<_> = agent.threat.iter().collect();
        rows.sort_by(|a, b| b.chosen.cmp(&a.chosen).then(b.amount.total_cmp(&a.amount)));
        rows.truncate(MOST_BARS);
        let top = rows.iter().map(|row| row.amount.max(row.to_beat.unwrap_or(0.0))).fold(1.0, f64::max) * 1.05;
        let gauge = |row: &crate::frame::ThreatBar| {
            let label =
                format!("{} {:.0}{}", self.frame.name(row.actor), row.amount, if row.taunting { " taunt" } else { "" });
            let colour = self.overlays.palette.tint(if row.chosen { Tint::Danger } else { Tint::Info }, None);
            Gauge {
                mark: row.to_beat.map(|amount| (amount / top) as f32),
                ..Gauge::new(label, (row.amount / top) as f32, colour)
            }
        };
        rows.into_iter().map(gauge).collect()
    }
}

/// Distance, angle and sight are those of its target.
fn readout(agent: &AgentFrame) -> String {
    let mut words = Vec::new();
    if let Some(target) = &agent.target {
        let (from, forward) = agent.viewpoint();
        let distance = agent.senses(target.agent()).map_or(from.distance(target.position()), |sensed| sensed.distance);
        words.push(format!("{distance:.1} m"));
        words.extend(
            (target.position() - from)
                .try_normalize()
                .map(|to| format!("{:.0}°", forward.angle_between(to).to_degrees())),
        );
        words.push(match agent.senses(target.agent()) {
            Some(sensed) => format!("{:.0}% in sight", sensed.exposure * 100.0),
            None => "hidden".to_owned(),
        });
    }
    words.push(format!("{:.1} m/s", agent.velocity.length()));
    words.extend(agent.stare.as_ref().map(|stare| format!("stare {:.2}", stare.level())));
    words.join(" · ")
}
