//! Reading `[threat]`, and checking the instances and presets that the script names.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown::declared::{Declared, Settable};
use hulldown::{DEFAULT_THREAT_INSTANCE, ThreatPreset, ThreatPresets, ThreatRefusal, ThreatSettings};

use super::script::TimedCommand;
use crate::format::declared;
use crate::format::document::{Node, Problem, keys_of};
use crate::format::keys::script::Command;
use crate::format::keys::threat::{HookKeys, PresetKeys, ThreatCommandKeys, ThreatKeys, ThreatVerb};
use crate::format::keys::words::Reference;
use crate::format::names::Names;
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
    pub(super) fn read(table: Option<Node>, script: &mut [TimedCommand], agents: &Names) -> Result<Self, Problem> {
        let mut table = table.unwrap_or_else(Node::empty_table);
        let own = [keys_of::<ThreatKeys>(), &["presets"]].concat();
        let top = take_preset(&mut table, &own).map_err(|problem| problem.under("threat"))?;
        let written = table.take("presets").map_or_else(Node::empty_table, |entry| entry.node);
        written.expect_table().map_err(|problem| problem.under("presets"))?;
        let mut keys: ThreatKeys = table.read()?;
        if written.entries().len().max(keys.hooks.len()) > limits::RULES {
            return Err(Problem::at(table.span, format!("more presets or hooks than the limit of {}", limits::RULES)));
        }
        let preset_names = Names::of("preset", written.entries().iter().map(|entry| &*entry.key));
        let extending = |mut preset: ThreatPreset, base: Option<Reference>| {
            preset.extend = base.map(|base| preset_names.find_at(&base, base.span).cloned()).transpose()?;
            Ok::<_, Problem>(preset)
        };
        let mut all = ThreatPresets::new();
        for entry in written.entries() {
            let mut node = entry.node.clone();
            let preset =
                take_preset(&mut node, keys_of::<PresetKeys>()).map_err(|problem| problem.under(&entry.key))?;
            all = all.with(&entry.key, extending(preset, node.read::<PresetKeys>()?.extend)?);
        }
        let mut presets = BTreeMap::new();
        for entry in written.entries() {
            let settings = all.resolve(&ThreatPreset::new().extend(entry.key.clone()));
            presets.insert(entry.key.clone(), settings.map_err(|error| Problem::at(entry.node.span, error))?);
        }
        let settings = all.resolve(&extending(top, keys.preset)?).map_err(|error| Problem::at(table.span, error))?;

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

fn take_preset(table: &mut Node, other_keys: &[&str]) -> Result<ThreatPreset, Problem> {
    let mut preset = ThreatPreset::new();
    preset.set_value(&declared::take_with(table, ThreatSettings::table(), other_keys)?);
    Ok(preset)
}

fn threat_command(timed: &mut TimedCommand) -> Option<&mut ThreatCommandKeys> {
    if let Command::Threat(keys) = &mut timed.command { Some(keys) } else { None }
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
