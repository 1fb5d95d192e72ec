//! Carrying an edit of a file over to an agent that lives. What the edit leaves alone stays as the game has it.

use hulldown::Agent;
use hulldown::bodies::{BodySettings, Combat, Health};
use hulldown::declared::Settable;

pub(crate) fn carry<T: Clone + PartialEq>(old: &T, new: &T, current: &mut T) {
    if old != new {
        current.clone_from(new);
    }
}

/// Gives `current` each declared key that differs between `old` and `new`.
pub fn carry_keys<T: Settable>(old: &T, new: &T, current: &mut T) {
    if let Some(changes) = new.to_value().changes_from(&old.to_value(), &current.to_value()) {
        current.set_value(&changes);
    }
}

/// `current` with what differs between `old` and `new`. Its life stays, which is the game's affair.
pub fn carried_over(old: &Agent, new: &Agent, mut current: Agent) -> Agent {
    carry_keys(old, new, &mut current);
    carry(&old.profile.team, &new.profile.team, &mut current.profile.team);
    carry(&old.brain, &new.brain, &mut current.brain);
    carry(&old.registered, &new.registered, &mut current.registered);
    let full_range = |agent: &Agent| agent.senses.sight.as_ref().map_or(0.0, |sight| sight.full_range);
    if let Some(sight) = &mut current.senses.sight {
        carry(&full_range(old), &full_range(new), &mut sight.full_range);
    }
    let selector = |agent: &Agent| agent.handling.target.as_ref().and_then(|targeting| targeting.selector.clone());
    if let Some(targeting) = &mut current.handling.target {
        carry(&selector(old), &selector(new), &mut targeting.selector);
    }
    current
}

pub(crate) fn health_carried_over(old: &Health, new: &Health, mut current: Health) -> Health {
    carry(&old.greatest, &new.greatest, &mut current.greatest);
    carry(&old.dying_time, &new.dying_time, &mut current.dying_time);
    current
}

/// `current` with what differs between `old` and `new`.
pub fn combat_carried_over(old: &Combat, new: &Combat, mut current: Combat) -> Combat {
    carry(&old.weapons, &new.weapons, &mut current.weapons);
    carry(&old.protection, &new.protection, &mut current.protection);
    carry(&old.skill, &new.skill, &mut current.skill);
    current
}

/// `current` with what differs between `old` and `new`. A body does not turn into another kind of body.
pub fn body_carried_over(old: &BodySettings, new: &BodySettings, current: BodySettings) -> BodySettings {
    #[cfg(feature = "bodies")]
    let current = kind_carried_over(old, new, current);
    let mut body = current;
    carry(&old.task, &new.task, &mut body.task);
    carry(&old.movement, &new.movement, &mut body.movement);
    carry(&old.role_movements, &new.role_movements, &mut body.role_movements);
    carry(&old.costs, &new.costs, &mut body.costs);
    body.health = health_carried_over(&old.health, &new.health, body.health);
    body.combat = combat_carried_over(&old.combat, &new.combat, body.combat);
    body
}

#[cfg(feature = "bodies")]
fn kind_carried_over(old: &BodySettings, new: &BodySettings, current: BodySettings) -> BodySettings {
    use hulldown::characters::Character;
    use hulldown::vehicles::Vehicle;

    if let [Some(old), Some(new), Some(own)] = [old, new, &current].map(BodySettings::kind::<Vehicle>) {
        let mut own = own.clone();
        carry_keys(old, new, &mut own);
        carry_keys(&old.gun, &new.gun, &mut own.gun);
        carry_keys(&old.crew, &new.crew, &mut own.crew);
        carry(&old.drive, &new.drive, &mut own.drive);
        carry(&old.health, &new.health, &mut own.health);
        carry(&old.protection, &new.protection, &mut own.protection);
        carry(&old.crew.formation, &new.crew.formation, &mut own.crew.formation);
        current.with_kind(own)
    } else if let [Some(old), Some(new), Some(own)] = [old, new, &current].map(BodySettings::kind::<Character>) {
        let mut own = *own;
        carry_keys(old, new, &mut own);
        current.with_kind(own)
    } else {
        current
    }
}
