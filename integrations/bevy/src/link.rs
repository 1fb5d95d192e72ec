//! The live link, by which the visualizer and `hulldown control` join the running game.

use bevy::prelude::*;
use bevy::time::TimeSystems;
use hulldown_link::{Address, Link, LinkError};

use crate::{Hulldown, HulldownSystems, schedule_of};

/// Lets `hulldown view --attach NAME` and `hulldown control NAME` join the game. Add it after
/// [`HulldownPlugin`](crate::HulldownPlugin). If it cannot listen, that is logged, and the game goes on.
///
/// While the link has paused the game, `Time<Virtual>` stands still and no fixed tick runs. Frames go on.
#[derive(Clone, Debug)]
pub struct LinkPlugin {
    place: Place,
    starts_paused: bool,
}

#[derive(Clone, Debug)]
enum Place {
    Named(String),
    At(Address),
}

impl LinkPlugin {
    /// Listens under a name, on a local socket that only the same user can open.
    pub fn listen(name: impl Into<String>) -> Self {
        Self { place: Place::Named(name.into()), starts_paused: false }
    }

    /// Listens at any address. With [`Address::tcp`], that is a network port.
    pub fn listen_at(address: Address) -> Self {
        Self { place: Place::At(address), starts_paused: false }
    }

    /// Holds the game before its first tick, until somebody resumes it.
    #[must_use]
    pub fn paused(self) -> Self {
        Self { starts_paused: true, ..self }
    }

    fn open(&self) -> Result<Link, LinkError> {
        match &self.place {
            Place::Named(name) => Link::listen(name),
            Place::At(address) => Link::listen_at(address),
        }
    }
}

/// The link of a [`LinkPlugin`] that listens. Removing it closes the link, and the game goes on.
#[derive(Resource, Debug, Deref, DerefMut)]
pub struct LiveLink {
    #[deref]
    link: Link,
    may_run: bool,
    /// The link has paused `Time<Virtual>` for this frame's update of it.
    holds_time: bool,
}

impl LiveLink {
    /// Whether the next tick may run. Only a game that runs ticks from a loop of its own, as for a rollback, has to ask.
    pub fn may_run(&self) -> bool {
        self.may_run
    }

    fn serve(&mut self, hulldown: &mut Hulldown) {
        self.may_run = self.link.update((&mut hulldown.world, &hulldown.physics));
    }
}

impl Plugin for LinkPlugin {
    fn build(&self, app: &mut App) {
        let mut link = match self.open() {
            Ok(link) => link,
            Err(error) => return error!("Hulldown's live link cannot listen: {error}"),
        };
        if self.starts_paused {
            link.pause();
        }
        app.insert_resource(LiveLink { link, may_run: !self.starts_paused, holds_time: false });
        let around_time = (hold_time.before(TimeSystems), release_time.after(TimeSystems));
        app.add_systems(First, around_time.run_if(resource_exists::<LiveLink>));
        app.add_systems(schedule_of(app), after_tick.after(HulldownSystems::Write).run_if(resource_exists::<LiveLink>));
    }

    #[cfg(feature = "profiles")]
    fn finish(&self, app: &mut App) {
        name_files(app);
    }
}

fn hold_time(mut link: ResMut<LiveLink>, mut hulldown: ResMut<Hulldown>, mut time: ResMut<Time<Virtual>>) {
    link.serve(&mut hulldown);
    link.holds_time = !link.may_run && !time.is_paused();
    if link.holds_time {
        time.pause();
    }
}

/// The switch is the game's again at once, so that its own pause neither ends the link's nor is ended by that.
fn release_time(link: Res<LiveLink>, mut time: ResMut<Time<Virtual>>) {
    if link.holds_time {
        time.unpause();
    }
}

/// A breakpoint or the end of a step also cancels the ticks that this frame has yet to run.
fn after_tick(mut link: ResMut<LiveLink>, mut hulldown: ResMut<Hulldown>, mut time: ResMut<Time<Fixed>>) {
    link.serve(&mut hulldown);
    if !link.may_run {
        let left = time.overstep();
        time.discard_overstep(left);
    }
}

/// Tells the window where the profiles are on the disk, so that it can write a change into them.
#[cfg(feature = "profiles")]
fn name_files(app: &mut App) {
    use crate::profiles::Loaded;

    let Some(&assets) = app.get_added_plugins::<AssetPlugin>().first() else { return };
    let folder = bevy::asset::io::file::FileAssetReader::get_base_path().join(&assets.file_path);
    let name = move |mut link: ResMut<LiveLink>, loaded: Res<Loaded>| {
        link.set_files(loaded.0.values().flat_map(|profiles| profiles.files()).map(|file| folder.join(file)));
    };
    app.add_systems(Last, name.run_if(resource_exists::<LiveLink>).run_if(resource_exists_and_changed::<Loaded>));
}
