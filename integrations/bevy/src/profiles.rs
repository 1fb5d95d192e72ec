//! Profile files as assets, which reload while the game runs.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::intern::Interned;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use hulldown_profiles::{ProfileFiles, Profiles};

use crate::agents::{KindSettings, OfKind};
use crate::poses::label;
use crate::words::Words;
use crate::{AiAgent, Hulldown, HulldownSystems};

/// A file of kinds of agent and their brains, with the files that it includes. Its name ends in `.ai.toml`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Profile(ProfileFiles);

/// Gives an agent the settings of a kind in a profile. It becomes an agent once that has loaded, and follows each reload.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(AiAgent, OfKind(None))]
pub struct Kind {
    /// The file.
    pub profile: Handle<Profile>,
    /// The kind's name in it.
    pub name: String,
}

impl Kind {
    /// The kind of that name.
    pub fn new(profile: Handle<Profile>, name: impl Into<String>) -> Self {
        Self { profile, name: name.into() }
    }
}

#[derive(TypePath)]
struct Loader;

impl AssetLoader for Loader {
    type Asset = Profile;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<Profile> {
        let (mut bytes, path) = (Vec::new(), context.path().clone());
        reader.read_to_end(&mut bytes).await?;
        let mut files = ProfileFiles::new(PathBuf::from(path.path()), &bytes)?;
        while let Some(name) = files.missing() {
            let bytes = context.read_asset_bytes(path.resolve_embed_str(&name)?).await?;
            files.add(&name, &bytes)?;
        }
        Ok(Profile(files))
    }

    fn extensions(&self) -> &[&str] {
        &["ai.toml"]
    }
}

/// Without Bevy's `AssetPlugin` there are no profiles. That may be added before or after ours, so this is called twice.
pub(crate) fn add(app: &mut App, schedule: Interned<dyn ScheduleLabel>) {
    if app.world().contains_resource::<AssetServer>() && !app.world().contains_resource::<Loaded>() {
        app.init_asset::<Profile>().register_asset_loader(Loader).register_type::<Kind>().init_resource::<Loaded>();
        app.add_observer(|removal: On<Remove<Kind>>, mut commands: Commands| {
            commands.entity(removal.entity).queue_silenced(|mut entity: EntityWorldMut| {
                if !entity.contains::<Kind>() {
                    entity.remove::<OfKind>();
                }
            });
        });
        // The kinds are there as soon as their file is, so that a save can be loaded before any tick.
        app.add_systems(PreUpdate, (read_files, run_read_kinds).chain());
        app.add_systems(schedule, run_read_kinds.after(HulldownSystems::Physics).before(HulldownSystems::Read));
    }
}

/// The last good version of each.
#[derive(Resource, Default)]
pub(crate) struct Loaded(pub(crate) BTreeMap<AssetId<Profile>, Profiles>);

fn read_files(
    mut events: MessageReader<AssetEvent<Profile>>,
    (assets, words): (Res<Assets<Profile>>, Res<Words>),
    (mut hulldown, mut loaded): (ResMut<Hulldown>, ResMut<Loaded>),
    mut agents: Query<&mut AiAgent>,
) {
    for event in events.read() {
        match *event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } if let Some(Profile(files)) = assets.get(id) => {
                match Profiles::from_files(files, &words.vocabulary, hulldown.ai_mut()) {
                    Ok(profiles) => drop(loaded.0.insert(id, profiles)),
                    Err(error) => error!("{error}"),
                }
                // Those who were refused for want of one of its brains get another try.
                agents.iter_mut().for_each(|mut agent| agent.set_changed());
            }
            AssetEvent::Removed { id } => drop(loaded.0.remove(&id)),
            _ => {}
        }
    }
}

/// Both schedules share one instance of the system, so that each change is read once.
fn run_read_kinds(world: &mut World) -> Result {
    Ok(world.run_system_cached(read_kinds)?)
}

fn read_kinds(
    mut commands: Commands,
    loaded: Res<Loaded>,
    kinds: Query<(Entity, Ref<Kind>, Option<&Name>), Allow<Disabled>>,
) {
    for (entity, kind, name) in kinds.iter().filter(|(_, kind, _)| kind.is_changed() || loaded.is_changed()) {
        let Some(profiles) = loaded.0.get(&kind.profile.id()) else { continue };
        match profiles.agent(&kind.name) {
            Ok(agent) => {
                let (body, health) = (profiles.body(&kind.name).ok(), profiles.health(&kind.name).ok());
                let combat = profiles.combat(&kind.name).unwrap_or_default();
                commands.entity(entity).try_insert(OfKind(Some(KindSettings { agent, body, health, combat })));
            }
            Err(error) => error!("the kind of {} is refused: {error}", label(entity, name)),
        }
    }
}
