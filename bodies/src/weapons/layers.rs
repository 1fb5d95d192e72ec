//! What weapons add to frames: their arcs, their aims, and the words for `why`.

use hulldown_ai::{Ai, Layer, REASONS_LAYER, Tint};
use hulldown_core::math::{direction_xz, turned, yaw_between};
use hulldown_core::{AgentId, Member, Vec3};

use super::armoury::Laying;
use super::arms::Arms;
use super::line_of_fire::Shot;
use super::weapon::Delivery;
use crate::units::Bodies;

/// An arc is drawn at the weapon's range, but no further out than this, in metres.
const LONGEST_ARC: f32 = 25.0;
const AIM_LENGTH: f32 = 6.0;

impl Bodies {
    pub(crate) fn weapon_layers(&self, ai: &Ai) -> Vec<Layer> {
        let mut layers = Vec::new();
        for (agent, arms) in self.armoury.arms.iter() {
            let Some(member) = ai.roster().get(agent).filter(|member| member.is_living()) else { continue };
            let gunnery = self.armoury.gunnery.get(&agent);
            let (mut arcs, mut reasons) = (Layer::new("weapons").about(agent), Layer::new(REASONS_LAYER).about(agent));
            for (index, group) in arms.groups.iter().enumerate() {
                let laying = gunnery.map(|gunnery| gunnery.mounts[index]);
                draw_mount(&mut arcs, ai, member, (arms, group), laying);
                for &weapon in group {
                    let words = self.weapon_words(ai, (agent, arms, weapon), laying);
                    reasons.notes.extend(words.map(|it| format!("has `{}`, which {it}", arms.weapons()[weapon].name)));
                }
            }
            layers.extend([arcs, reasons].into_iter().filter(|it| !it.marks.is_empty() || !it.notes.is_empty()));
        }
        layers
    }

    /// `None` for a first weapon that its brain works, since the brain speaks for that.
    fn weapon_words(
        &self,
        ai: &Ai,
        (agent, arms, index): (AgentId, &Arms, usize),
        laying: Option<Laying>,
    ) -> Option<String> {
        if arms.shots_left(index) == Some(0) {
            return Some("is empty".into());
        }
        let (laying, weapon) = (laying?, &arms.weapons()[index]);
        let Some(choice) = laying.choice else {
            let cause =
                if weapon.independent { "it knows of no enemy to fire at" } else { "it has no order to attack" };
            return Some(format!("holds fire: {cause}"));
        };
        let name = ai.roster().get(choice.target).and_then(|it| it.profile().name.clone());
        let name = name.map_or_else(|| format!("agent {}", choice.target), |name| name.to_string());
        let reload = self.weapons(ai, agent).get(index)?.reload_left.as_secs_f32();
        Some(if choice.weapon != index && !weapon.penetrates(self.armoury.protection(choice.target)) {
            format!("holds fire: it cannot harm {name}")
        } else if choice.weapon != index {
            format!("holds fire: its mount is given to `{}`, for {name}", arms.weapons()[choice.weapon].name)
        } else if choice.shot != Shot::Clear {
            format!("is meant for {name}, but {}", choice.shot.words())
        } else if reload > 0.0 {
            format!("aims at {name}, and reloads for {reload:.1} s more")
        } else {
            format!("aims at {name}")
        })
    }
}

/// A lone first weapon that points any way has no arc worth drawing.
fn draw_mount(layer: &mut Layer, ai: &Ai, member: &Member, (arms, group): (&Arms, &[usize]), laying: Option<Laying>) {
    let (sensors, agent, name) = (ai.sensors(), member.id(), arms.weapons()[group[0]].mount.as_deref());
    let Some(placement) = member.placement() else { return };
    let pose = name.and_then(|name| sensors.mount_pose(agent, name));
    let pivot = pose.map_or(placement.position, |pose| pose.translation);
    let turret = arms.turret.as_ref().filter(|turret| Some(&*turret.name) == name);
    let mount = turret.or_else(|| sensors.senses(agent)?.mount(name?));
    let traverse = mount.map_or(180.0, |mount| mount.traverse_degrees);
    if laying.is_none() && traverse >= 180.0 {
        return;
    }
    let carrier = mount.and_then(|mount| sensors.mount_pose(agent, mount.on.as_ref()?));
    let forward = direction_xz(Vec3::ZERO, carrier.map_or(placement.facing, |pose| pose.rotation * Vec3::NEG_Z));
    let rest = turned(forward, mount.map_or(0.0, |mount| yaw_between(Vec3::NEG_Z, mount.facing)));
    for weapon in group.iter().map(|&weapon| &arms.weapons()[weapon]).filter(|it| it.delivery == Delivery::Shell) {
        if traverse < 180.0 {
            let radius = weapon.range.unwrap_or(LONGEST_ARC).min(LONGEST_ARC);
            let edge =
                (-12..=12).map(|step| pivot + turned(rest, (traverse * step as f32 / 12.0).to_radians()) * radius);
            layer.path([pivot].into_iter().chain(edge).chain([pivot]), Tint::Team);
        } else {
            layer.ring(pivot, weapon.range.unwrap_or(AIM_LENGTH * 0.5).min(AIM_LENGTH * 0.5), Tint::Team);
        }
    }
    if let Some((aim, choice)) = laying.and_then(|laying| laying.aim.zip(laying.choice)) {
        layer.line(
            pivot,
            pivot + aim * AIM_LENGTH,
            if choice.shot == Shot::Clear { Tint::Danger } else { Tint::Neutral },
        );
    }
}
