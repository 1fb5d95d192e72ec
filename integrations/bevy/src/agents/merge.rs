//! Carries a change of components over to an agent, and leaves alone what the game has set on the agent directly.

use hulldown::bodies::BodySettings;
use hulldown::declared::Settable;
use hulldown::{Agent, AgentId, Error, Targeting};

use super::declared::Declared;
use crate::Hulldown;

pub(super) fn carry_over(
    hulldown: &mut Hulldown,
    agent: AgentId,
    old: &Declared,
    new: &Declared,
    with_body: bool,
) -> Result<(), Error> {
    let Hulldown { world, physics, .. } = hulldown;
    let [before, after] = [old, new].map(|declared| {
        let mut settings = declared.agent.clone();
        if let Some(body) = &declared.body {
            settings = body.fitted(settings, world.parts(agent));
        }
        if settings.senses.sight.is_some() || !settings.senses.sensors.is_empty() {
            settings.handling.target.get_or_insert_with(Targeting::new);
        }
        settings
    });
    if before != after {
        world.ai_mut().edit(agent, |now| merged(&before, &after, now.into()).into())?;
    }
    if let (true, Some(old), Some(new), Some(now)) = (with_body, &old.body, &new.body, world.body(agent))
        // A body of any kind can be printed, but not compared.
        && format!("{old:?}") != format!("{new:?}")
    {
        let body = merged_body(old, new, now);
        world.replace_body(physics, agent, body)?;
    }
    if old.combat != new.combat {
        world.set_combat(agent, new.combat.clone())?;
    }
    if old.health == new.health {
        return Ok(());
    }
    // Health cannot be taken away again, so an agent whose `Health` is removed gets the default.
    world.set_health_settings(agent, new.health.clone().unwrap_or_default())
}

fn carry<T: Clone + PartialEq>(old: &T, new: &T, merged: &mut T) {
    if old != new {
        merged.clone_from(new);
    }
}

/// A part that only the components have touched is taken whole, with the settings in it that files have no key for.
fn take_whole<T: Clone + PartialEq>([old, new, now]: [&T; 3], merged: &mut T) {
    if old == now {
        merged.clone_from(new);
    }
}

fn merged(old: &Agent, new: &Agent, now: Agent) -> Agent {
    if *old == now {
        return new.clone();
    }
    let (mut merged, all) = (now.clone(), [old, new, &now]);
    if let Some(changes) = new.to_value().changes_from(&old.to_value(), &now.to_value()) {
        merged.set_value(&changes);
    }
    take_whole(all.map(|it| &it.senses.sight), &mut merged.senses.sight);
    take_whole(all.map(|it| &it.handling.target), &mut merged.handling.target);
    take_whole(all.map(|it| &it.senses), &mut merged.senses);
    take_whole(all.map(|it| &it.handling), &mut merged.handling);
    carry(&old.senses.mount_bodies, &new.senses.mount_bodies, &mut merged.senses.mount_bodies);
    carry(&old.profile.name, &new.profile.name, &mut merged.profile.name);
    carry(&old.profile.team, &new.profile.team, &mut merged.profile.team);
    carry(&old.profile.life, &new.profile.life, &mut merged.profile.life);
    carry(&old.profile.kind, &new.profile.kind, &mut merged.profile.kind);
    carry(&old.profile.custom_filter, &new.profile.custom_filter, &mut merged.profile.custom_filter);
    carry(&old.profile.rules.fight_only, &new.profile.rules.fight_only, &mut merged.profile.rules.fight_only);
    carry(&old.brain, &new.brain, &mut merged.brain);
    carry(&old.registered, &new.registered, &mut merged.registered);
    merged
}

/// The new settings, but with what the game has set directly wherever the components have not changed.
fn merged_body(old: &BodySettings, new: &BodySettings, now: &BodySettings) -> BodySettings {
    fn keep<T: Clone + PartialEq>([old, new, now]: [&T; 3], merged: &mut T) {
        if old == new {
            merged.clone_from(now);
        }
    }
    let (mut merged, all) = (new.clone(), [old, new, now]);
    keep(all.map(|it| &it.health), &mut merged.health);
    keep(all.map(|it| &it.combat), &mut merged.combat);
    keep(all.map(|it| &it.task), &mut merged.task);
    keep(all.map(|it| &it.movement), &mut merged.movement);
    keep(all.map(|it| &it.role_movements), &mut merged.role_movements);
    keep(all.map(|it| &it.costs), &mut merged.costs);
    merged
}
