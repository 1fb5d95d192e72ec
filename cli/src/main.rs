//! The `hulldown` program: arguments and printing.

mod audit;
mod bake;
mod check;
mod control;
mod failure;
mod junit;
mod listen;
mod listings;
mod output;
mod paths;
mod progress;
#[cfg(feature = "window")]
mod render;
mod run;
mod stats;
mod sweep;
mod terminal;
mod test;
mod tested;
mod timeline;
#[cfg(feature = "window")]
mod view;
mod why;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, Parser, Subcommand};
use hulldown_scenes::BuiltIn;

use failure::Failure;

/// Runs, tests, explains and shows scenes of agents that sense and target each other
#[derive(Parser)]
#[command(name = "hulldown", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0, 1 for a failed expectation, 2 for bad input.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A scene, a level, a recording or a built-in scene to show. With no display it is run instead
    scene: Option<PathBuf>,
    /// Show a recording while a game writes it
    #[arg(long, requires = "scene")]
    follow: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Open a scene, a level or a recording in the window, or attach it to a running game
    #[cfg(feature = "window")]
    View(view::Args),
    /// Run a scene without a window, and print a timeline and a summary
    Run(run::Args),
    /// Check the expectations of scenes and folders of scenes
    Test(test::Args),
    /// Pause, step, change or read a running game, or a scene that `run --listen` runs
    Control(control::Args),
    /// Explain what an agent is doing, or why it does or does not sense and target another
    Why(why::Args),
    /// Find what nobody watches, and whether there is a way past the guards
    Audit(audit::Args),
    /// Run variants of a scene over many seeds, and tabulate wins, first contact, hit rate and detections
    Sweep(sweep::Args),
    /// Draw the window's picture of one tick to a PNG file, with no display
    #[cfg(feature = "window")]
    Render(render::Args),
    /// Validate scenes and levels without running them
    Check(check::Args),
    /// Build the navmeshes of a scene and write them to files, so that a game need not build them
    Bake(bake::Args),
    /// List the built-in scenes
    Scenes,
    /// Write a commented scene to start from
    New {
        /// The file to write. It must not exist
        file: PathBuf,
        /// Copy this built-in scene instead
        #[arg(long, value_name = "NAME")]
        from: Option<String>,
    },
    /// Print the JSON Schema of scene files, for editors
    Schema {
        /// That of profile files instead
        #[arg(long)]
        profiles: bool,
    },
    /// Print a script that completes commands in a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let _ = tracing::subscriber::set_global_default(terminal::Warnings);
    // Before parsing, which would take a misspelt command for a scene and then complain of what follows it.
    if let Some(failure) = std::env::args_os().nth(1).and_then(|word| misspelt_command(word.to_str()?)) {
        return failure.report().into();
    }
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => bare(cli.scene, cli.follow),
        #[cfg(feature = "window")]
        Some(Command::View(args)) => view::run(args),
        #[cfg(feature = "window")]
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Run(args)) => run::run(args),
        Some(Command::Test(args)) => test::run(args),
        Some(Command::Control(args)) => control::run(args),
        Some(Command::Why(args)) => why::run(args),
        Some(Command::Audit(args)) => audit::run(args),
        Some(Command::Sweep(args)) => sweep::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Bake(args)) => bake::run(args),
        Some(Command::Scenes) => listings::scenes(),
        Some(Command::New { file, from }) => listings::new(&file, from.as_deref()),
        Some(Command::Schema { profiles }) => listings::schema(profiles),
        Some(Command::Completions { shell }) => listings::completions(shell, Cli::command()),
    };
    outcome.map_or_else(|failure| failure.report().into(), |()| ExitCode::SUCCESS)
}

/// With no command: the window if there can be one, and else `run`.
fn bare(scene: Option<PathBuf>, follow: bool) -> Result<(), Failure> {
    #[cfg(feature = "window")]
    if view::has_display() {
        return view::run(view::Args { scene, follow, attach: None, paused: false, history: None });
    }
    let lack = if cfg!(feature = "window") { "there is no display" } else { "this build has no window" };
    if follow {
        return Err(Failure::new(format!("{lack}, so nothing can be followed")));
    }
    terminal::tell(format!("note: {lack}, so this does `hulldown run`"));
    run::run(run::Args::of(scene))
}

fn misspelt_command(word: &str) -> Option<Failure> {
    let cli = Cli::command();
    let commands = || cli.get_subcommands().map(|command| command.get_name()).chain(["help"]);
    if word.starts_with('-')
        || commands().any(|it| it == word)
        || Path::new(word).exists()
        || BuiltIn::named(word).is_some()
    {
        return None;
    }
    let (edits, name) = commands().map(|name| (strsim::osa_distance(&word.to_lowercase(), name), name)).min()?;
    (edits <= name.len().div_ceil(4))
        .then(|| Failure::new(format!("`{word}` is no command, file or built-in scene; did you mean `{name}`?")))
}

/// Reads a time argument.
fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, 0 or more")
}
