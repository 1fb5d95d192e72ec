//! All the weapons of one agent, and which of them suits a target.

use hulldown_sensors::Mount;

use super::weapon::{Combat, Delivery, Weapon};
use crate::erased::AnyKind;

/// The weapons of one agent, with its protection and what is left of its ammunition.
#[derive(Clone, Debug)]
pub struct Arms {
    pub(crate) combat: Combat,
    /// That of its body comes first. Their spread allows for its skill.
    weapons: Vec<Weapon>,
    has_first: bool,
    protection: f32,
    /// The limits of the mount with which its body aims the first weapon.
    pub(crate) turret: Option<Mount>,
    /// The weapons of each mount, by rising penetration.
    pub(crate) groups: Vec<Vec<usize>>,
    /// How often each has fired, if its ammunition is limited.
    pub(crate) spent: Vec<u32>,
}

impl Arms {
    pub(crate) fn new(kind: Option<&dyn AnyKind>, combat: Combat) -> Self {
        let first = kind.and_then(AnyKind::first_weapon);
        let has_first = first.is_some();
        let mut weapons: Vec<_> = first.into_iter().chain(combat.weapons.iter().cloned()).collect();
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for index in 0..weapons.len() {
            weapons[index].spread_degrees = (weapons[index].spread_degrees * combat.error_scale()).min(45.0);
            match groups.iter_mut().find(|group| weapons[group[0]].mount == weapons[index].mount) {
                Some(group) => group.push(index),
                None => groups.push(vec![index]),
            }
        }
        for group in &mut groups {
            group.sort_by(|&a, &b| weapons[a].penetration.total_cmp(&weapons[b].penetration));
        }
        let protection = combat.protection.or(kind.map(|kind| kind.all_traits().protection)).unwrap_or(0.0);
        let (turret, spent) = (kind.and_then(AnyKind::turret_mount), vec![0; weapons.len()]);
        Self { combat, weapons, has_first, protection, turret, groups, spent }
    }

    /// Every weapon. That of its body comes first.
    pub fn weapons(&self) -> &[Weapon] {
        &self.weapons
    }

    /// The weapon that its body brings and fires: a vehicle's gun, or a person's rifle or fists.
    pub fn first(&self) -> Option<&Weapon> {
        self.weapons.first().filter(|_| self.has_first)
    }

    /// Whether the weapon at that place is [the first](Self::first).
    pub fn is_first(&self, weapon: usize) -> bool {
        self.has_first && weapon == 0
    }

    /// The limits and the rate of the mount with which its body aims that weapon.
    pub fn turret(&self) -> Option<&Mount> {
        self.turret.as_ref()
    }

    /// The penetration that it takes to harm the agent.
    pub fn protection(&self) -> f32 {
        self.protection
    }

    /// The factor that its skill puts on spread and on delays.
    pub fn error_scale(&self) -> f32 {
        self.combat.error_scale()
    }

    /// How many shots the weapon at that place still has; `None` if there is no limit.
    pub fn shots_left(&self, weapon: usize) -> Option<u32> {
        Some(self.weapons.get(weapon)?.ammunition?.saturating_sub(self.spent[weapon]))
    }

    /// Whether the weapon at that place has a shot left that would harm an agent with that protection.
    pub(crate) fn harms(&self, weapon: usize, protection: f32) -> bool {
        self.weapons[weapon].penetrates(protection) && self.shots_left(weapon) != Some(0)
    }

    /// The places of the weapons that can harm an agent with that protection. Those on the first weapon's mount come first,
    /// and on each mount the one with the lowest penetration.
    pub fn against(&self, protection: f32) -> impl Iterator<Item = usize> {
        self.groups.iter().flatten().copied().filter(move |&weapon| self.harms(weapon, protection))
    }

    /// Whether any weapon can harm an agent with that protection.
    pub fn can_harm(&self, protection: f32) -> bool {
        self.against(protection).next().is_some()
    }

    /// The place of the weapon for an agent with that protection at that distance. If none reaches so far, it is the one that
    /// reaches furthest.
    pub fn weapon_for(&self, protection: f32, distance: f32, gravity: f32) -> Option<usize> {
        let reach = |weapon: &usize| self.weapons[*weapon].reach(gravity);
        let furthest = || self.against(protection).max_by(|a, b| reach(a).total_cmp(&reach(b)));
        self.against(protection).find(|weapon| distance <= reach(weapon)).or_else(furthest)
    }

    /// How far it can shoot at an agent with that protection; 0 if it cannot.
    pub fn range_against(&self, protection: f32, gravity: f32) -> f32 {
        let weapons = self.against(protection).map(|weapon| &self.weapons[weapon]);
        weapons.filter(|it| it.delivery != Delivery::Melee).map(|it| it.reach(gravity)).fold(0.0, f32::max)
    }

    /// The damage a second that it does to an agent with that protection, if every attack hits and no armour stops any of it.
    pub fn damage_rate(&self, protection: f32) -> f32 {
        let used = self.groups.iter().filter_map(|group| group.iter().find(|&&it| self.harms(it, protection)));
        used.map(|&it| self.weapons[it].damage / self.weapons[it].reload.as_secs_f32().max(0.01)).sum()
    }
}
