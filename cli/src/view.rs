//! `hulldown view`.

use std::path::{Path, PathBuf};

use hulldown::record::Recording;
use hulldown_visualizer::{Error, Viewer, run_window};

use crate::failure::Failure;
use crate::paths;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scene, a level, a recording or a built-in scene [default: the tank battle]
    pub(crate) scene: Option<PathBuf>,
    /// Show a recording while a game writes it
    #[arg(long, requires = "scene")]
    pub(crate) follow: bool,
    /// Join the running game that listens under this name, or at tcp://HOST:PORT with the token in HULLDOWN_TOKEN
    #[arg(long, value_name = "NAME", conflicts_with = "scene")]
    pub(crate) attach: Option<String>,
    /// Start paused
    #[arg(long, conflicts_with = "follow")]
    pub(crate) paused: bool,
    /// The memory that past frames may take, in megabytes [default: 512]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) history: Option<u32>,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    restart_without_mesa_layer();
    let mut viewer = match (&args.attach, args.scene.as_deref()) {
        (Some(name), _) => Viewer::attach(&hulldown_link::Address::parse(name)?)?,
        (_, Some(path)) if args.follow => Viewer::follow(path)?,
        (_, scene) => open(scene)?.0,
    };
    if !has_display() {
        let instead = "`hulldown run` prints what happens, and `hulldown render` draws it";
        return Err(Failure::new(format!(
            "there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set); {instead}"
        )));
    }
    if let Some(megabytes) = args.history {
        viewer.set_history_limit((megabytes as usize).saturating_mul(1 << 20));
    }
    // A game that is paused stays so.
    if args.paused || args.attach.is_none() {
        viewer.set_playing(!args.paused);
    }
    Ok(run_window(viewer)?)
}

/// Outside a desktop session, Mesa's layer that chooses among graphics cards prints an error each time it looks for
/// Wayland. Only the environment switches it off, which a running program cannot safely change, so this starts afresh.
pub(crate) fn restart_without_mesa_layer() {
    #[cfg(target_os = "linux")]
    if ["XDG_RUNTIME_DIR", "NODEVICE_SELECT", "MESA_VK_DEVICE_SELECT"].iter().all(|it| std::env::var_os(it).is_none())
        && let Ok(program) = std::env::current_exe()
    {
        use std::os::unix::process::CommandExt;
        // It returns only if it fails, and then the messages do no harm.
        _ = std::process::Command::new(program).args(std::env::args_os().skip(1)).env("NODEVICE_SELECT", "1").exec();
    }
}

/// Whether a window could be opened, as far as can be told without trying.
pub(crate) fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

/// A viewer of a recording or a scene, and the files that it reads.
pub(crate) fn open(path: Option<&Path>) -> Result<(Viewer, Vec<PathBuf>), Failure> {
    if let Some(path) = path.filter(|path| Recording::is_recording(path)) {
        return Ok((Viewer::open(path)?, vec![path.to_owned()]));
    }
    let scene = paths::load_scene(path)?;
    Ok((Viewer::from_scene(&scene)?, scene.files().into_iter().map(Path::to_owned).collect()))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Scene(error) => error.into(),
            other => Self::new(other),
        }
    }
}
