//! Reading `[threat]`, and checking the instances and presets that the script names.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown::{DEFAULT_THREAT_INSTANCE, ThreatPreset, ThreatPresets, ThreatRefusal, ThreatSettings};

use super::{Cue, Names};
use crate::document::{Located, Problem};
use crate::keys::script::Command;
use crate::keys::threat::{HookKeys, ThreatCommandKeys, ThreatKeys, ThreatVerb};
use crate::limits;

#[derive(Debug)]
pub(crate) struct Threat {
    /// Of the instance `default`.
    pub(crate) settings: ThreatSettings,
    pub(crate) presets: BTreeMap<Arc<str>, ThreatSettings>,
    pub(crate) hooks: Vec<HookKeys>,
    pub(crate) hook_ids: Names,
    /// `default`, and those that the script creates.
    pub(crate) instances: Names,
    /// Every reason that a command can be refused for.
    pub(crate) refusals: Names,
}

impl Threat {
    pub(super) fn read(keys: Option<Located<ThreatKeys>>, script: &mut [Cue], agents: &Names) -> Result<Self, Problem> {
        let Located { value: mut keys, span } = keys.unwrap_or_default();
        if keys.presets.len().max(keys.hooks.len()) > limits::RULES {
            return Err(Problem::at(span, format!("more presets or hooks than the limit of {}", limits::RULES)));
        }
        let preset_names = Names::of("preset", keys.presets.keys().map(String::as_str));
        let bases = keys.presets.values_mut().map(|preset| &mut preset.value.extend).chain([&mut keys.preset]);
        bases.flatten().try_for_each(|base| preset_names.resolve(base))?;
        let all = keys
            .presets
            .iter()
            .fold(ThreatPresets::new(), |all, (name, preset)| all.with(name, preset.over(preset.extend.as_ref())));
        let mut presets = BTreeMap::new();
        for (name, preset) in &keys.presets {
            let settings = all.resolve(&ThreatPreset::new().extend(name.as_str()));
            presets.insert(name.as_str().into(), settings.map_err(|error| Problem::at(preset.span, error))?);
        }
        let settings = all.resolve(&keys.over(keys.preset.as_ref())).map_err(|error| Problem::at(span, error))?;

        let mut commands: Vec<&mut ThreatCommandKeys> = script.iter_mut().filter_map(threat_command).collect();
        let created = commands.iter().filter(|command| command.op == Some(ThreatVerb::Create));
        let created = created.filter_map(|command| Some(&***command.instance.as_ref()?));
        let instances = Names::of("threat instance", [DEFAULT_THREAT_INSTANCE].into_iter().chain(created));
        for command in &mut commands {
            command.instance.iter_mut().try_for_each(|instance| instances.resolve(instance))?;
            command.preset.iter_mut().try_for_each(|preset| preset_names.resolve(preset))?;
        }
        let hook_ids = check_hooks(&mut keys.hooks, agents, &instances)?;
        let own = [ThreatRefusal::Invalid, ThreatRefusal::Stale, ThreatRefusal::NotEngaged, ThreatRefusal::Capacity];
        let refusals =
            Names::of("reason", own.iter().map(ThreatRefusal::reason).chain(keys.hooks.iter().map(HookKeys::reason)));
        Ok(Self { settings, presets, hooks: keys.hooks, hook_ids, instances, refusals })
    }
}

fn threat_command(cue: &mut Cue) -> Option<&mut ThreatCommandKeys> {
    if let Command::Threat(keys) = &mut cue.command { Some(keys) } else { None }
}

fn check_hooks(hooks: &mut [HookKeys], agents: &Names, instances: &Names) -> Result<Names, Problem> {
    let mut ids = Names::new("hook");
    for HookKeys { id, r#match: pattern, .. } in hooks {
        if !ids.add(id.0.clone()) {
            return Err(Problem::at(id.span, format!("another hook already has the id `{}`", id.0)));
        }
        if let Some(preset) = &pattern.preset {
            return Err(Problem::at(preset.span, "a hook cannot match on `preset`"));
        }
        pattern.agents().try_for_each(|agent| agents.resolve(agent))?;
        pattern.instance.iter_mut().try_for_each(|instance| instances.resolve(instance))?;
    }
    Ok(ids)
}
