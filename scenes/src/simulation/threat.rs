//! A scene's commands on threat tables, and its hooks.

use hulldown::{AgentId, DEFAULT_THREAT_INSTANCE, HookContext, ThreatCommand};

use super::Simulation;
use crate::format::keys::threat::{ThreatCommandKeys, ThreatVerb};
use crate::format::keys::words::Reference;

impl Simulation {
    /// Runs a `threat` command. A refusal is an event, so there is nothing more to do about one here.
    pub(super) fn command_threat(&mut self, keys: &ThreatCommandKeys) -> Option<()> {
        let instance = keys.instance.as_ref().map_or(DEFAULT_THREAT_INSTANCE, |name| name);
        let id = |name: &Option<Reference>| self.agent(name.as_ref()?);
        let amount = keys.amount.unwrap_or(0.0);
        let command = match keys.op? {
            ThreatVerb::Engage if keys.melee == Some(false) => {
                ThreatCommand::engage_ranged(id(&keys.enemy)?, id(&keys.actor)?)
            }
            ThreatVerb::Engage => ThreatCommand::engage(id(&keys.enemy)?, id(&keys.actor)?),
            ThreatVerb::Damage => ThreatCommand::damage(id(&keys.enemy)?, id(&keys.actor)?, amount),
            ThreatVerb::Heal => ThreatCommand::heal(id(&keys.actor)?, id(&keys.beneficiary)?, amount),
            ThreatVerb::Taunt => {
                ThreatCommand::taunt(id(&keys.enemy)?, id(&keys.actor)?, keys.frames?.try_into().unwrap_or(u32::MAX))
            }
            ThreatVerb::Forget => ThreatCommand::forget(id(&keys.actor)?),
            ThreatVerb::Evade => ThreatCommand::evade(id(&keys.enemy)?),
            verb => return self.manage_threat(verb, instance, keys.preset.as_ref()),
        };
        self.world.ai_mut().threat_in(instance, command.numbered(keys.sequence)).ok().map(drop)
    }

    fn manage_threat(&mut self, verb: ThreatVerb, instance: &str, preset: Option<&Reference>) -> Option<()> {
        let (kept, presets) = (&mut self.state.kept_threat, &self.scene.definition().threat.presets);
        let settings = preset.and_then(|preset| presets.get(&preset.0)).copied().unwrap_or_default();
        self.world.ai_mut().edit_threat(|book, events| {
            match verb {
                ThreatVerb::Create => book.create(instance, settings, events).ok()?,
                ThreatVerb::Remove => book.remove(instance, events).ok()?,
                ThreatVerb::Step => book.step(),
                ThreatVerb::Save => drop(kept.insert(instance.to_owned(), book.get(instance)?.clone())),
                ThreatVerb::Load => book.load(instance, kept.get(instance)?.clone(), events).ok()?,
                // Reads change nothing and give no event.
                _ => {}
            }
            Some(())
        })
    }

    /// Gives the `Ai` the scene's hooks. They know agents by id, so this is done again whenever agents have spawned.
    pub(super) fn install_hooks(&mut self) {
        let definition = self.scene.definition().clone();
        for hook in definition.threat.hooks.iter().filter(|hook| hook.cancel) {
            let keys = hook.r#match.clone();
            let id = |name: &Reference| Some(self.state.actors.get(definition.agent_names.index(name)?)?.id);
            let agents = [&keys.enemy, &keys.actor, &keys.beneficiary].map(|name| name.as_ref().map(id));
            let (pattern, reason) = (Pattern { keys, agents }, hook.reason().to_owned());
            let cancel = move |context: &mut HookContext<'_, AgentId>| {
                if pattern.matches(context) {
                    context.cancel(&reason);
                }
            };
            self.world.ai_mut().edit_threat(|book, _| book.add_hook(&hook.id, cancel));
        }
    }
}

/// A hook's `match`.
struct Pattern {
    keys: ThreatCommandKeys,
    /// The enemy, the actor and the beneficiary that it names, each without an id until it has spawned.
    agents: [Option<Option<AgentId>>; 3],
}

impl Pattern {
    fn matches(&self, context: &HookContext<'_, AgentId>) -> bool {
        fn fits<T: PartialEq>(wanted: Option<T>, got: Option<T>) -> bool {
            wanted.is_none() || wanted == got
        }

        let (keys, command) = (&self.keys, context.command());
        let agents = command.map_or([None; 3], |command| [command.enemy(), command.actor(), command.beneficiary()]);
        let (amount, sequence, frames, melee) = match command {
            Some(&(ThreatCommand::Damage { amount, sequence, .. } | ThreatCommand::Heal { amount, sequence, .. })) => {
                (Some(amount), sequence, None, None)
            }
            Some(&ThreatCommand::Taunt { frames, .. }) => (None, None, Some(i64::from(frames)), None),
            Some(&ThreatCommand::Engage { melee, .. }) => (None, None, None, Some(melee)),
            _ => (None, None, None, None),
        };
        fits(keys.op.map(ThreatVerb::op), Some(Some(context.op())))
            && fits(keys.instance.as_ref().map(|name| &*name.0), Some(context.instance()))
            && self.agents.iter().zip(agents).all(|(&wanted, got)| fits(wanted, got.map(|&got| Some(got))))
            && fits(keys.amount, amount)
            && fits(keys.sequence, sequence)
            && fits(keys.frames, frames)
            && fits(keys.melee, melee)
    }
}
