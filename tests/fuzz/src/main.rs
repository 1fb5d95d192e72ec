//! Feeds damaged files to Hulldown's readers, and runs whatever they accept. `README.md` says how to use it.

mod baked;
mod exercise;
mod limits;
mod link;
mod mesh;
mod mutate;
mod profile;
mod recording;
mod save;
mod scene;
mod worker;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};
use std::{env, fs};

use clap::{Parser, ValueEnum};
use hulldown::Random;

type Failure = Box<dyn std::error::Error>;

/// One reader under test.
trait Target {
    /// A damaged file, and its extension.
    fn generate(&self, random: &mut Random) -> (Vec<u8>, &'static str);

    /// Reads the file and uses what it holds. An error is a proper refusal.
    fn consume(&self, file: &Path) -> Result<(), Failure>;
}

#[derive(Clone, Copy, ValueEnum)]
enum Reader {
    Scene,
    /// Profiles, with their state machines and trees.
    Profile,
    /// Levels in every format.
    Mesh,
    /// Baked navmeshes.
    Baked,
    Save,
    Recording,
    /// What each end of the live link sends to the other.
    Link,
}

#[derive(Parser)]
struct Args {
    /// What to fuzz
    reader: Reader,
    /// For how long
    #[arg(long, default_value_t = 600)]
    seconds: u64,
    /// End after so many cases, if that is sooner
    #[arg(long, default_value_t = u64::MAX)]
    cases: u64,
    /// The number of the first case. A number always gives the same case, from the same samples
    #[arg(long, default_value_t = 0)]
    from: u64,
    /// Seconds after which a case counts as hung
    #[arg(long, default_value_t = 30)]
    patience: u64,
    /// Further folders of scenes or meshes to start from
    #[arg(long, value_name = "FOLDER")]
    samples: Vec<PathBuf>,
    /// Where findings go
    #[arg(long, value_name = "FOLDER", default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/findings"))]
    out: PathBuf,
    /// Run this one file instead, such as a finding
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
}

impl Args {
    fn name(&self) -> String {
        self.reader.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// Holds the case under way, so that it outlasts a crash.
    fn scratch(&self) -> PathBuf {
        self.out.join(format!("{}-scratch", self.name()))
    }

    fn target(&self) -> Result<Box<dyn Target>, Failure> {
        Ok(match self.reader {
            Reader::Scene => Box::new(scene::Scenes::new(&self.samples)?),
            Reader::Mesh => Box::new(mesh::Meshes::new(&self.samples)?),
            Reader::Profile => Box::new(profile::ProfileFiles::new()?),
            Reader::Baked => Box::new(baked::BakedMeshes::new()?),
            Reader::Link => Box::new(link::Conversations::new()?),
            Reader::Save => Box::new(save::Saves::new()?),
            Reader::Recording => Box::new(recording::Recordings::new(&self.scratch())?),
        })
    }
}

/// Set for a worker, to the seconds that are left.
const WORKER: &str = "HULLDOWN_FUZZ_WORKER";

fn main() -> Result<ExitCode, Failure> {
    let args = Args::parse();
    fs::create_dir_all(args.scratch())?;
    if let Some(file) = &args.replay {
        println!(
            "{}",
            args.target()?.consume(file).map_or_else(|error| format!("refused: {error}"), |()| "accepted".into())
        );
    } else if let Ok(seconds) = env::var(WORKER) {
        worker::work(&args, Duration::from_secs(seconds.parse()?))?;
    } else if supervise(&args)? > 0 {
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}

/// Runs workers until the time is up, a new one after each that dies. Gives the number of cases that found something.
fn supervise(args: &Args) -> Result<u64, Failure> {
    let deadline = Instant::now() + Duration::from_secs(args.seconds);
    worker::Tally::default().write(args)?;
    while let Some(left) = deadline.checked_duration_since(Instant::now())
        && worker::Tally::read(args)?.cases() < args.cases
    {
        let mut command = Command::new(env::current_exe()?);
        let status = command.args(env::args_os().skip(1)).env(WORKER, (left.as_secs() + 1).to_string()).status()?;
        if !status.success() {
            worker::note_death(args, status)?;
        }
    }
    let tally = worker::Tally::read(args)?;
    println!("{}: {tally}", args.name());
    fs::remove_dir_all(args.scratch())?;
    Ok(tally.findings)
}

/// The files in and below these folders that have one of the extensions and are small enough to be quick.
fn samples(folders: &[PathBuf], extensions: &[&str]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for folder in folders {
        for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
            let path = entry?.path();
            if path.is_dir() {
                files.extend(samples(&[path], extensions)?);
            } else if extensions.iter().any(|&it| path.extension() == Some(it.as_ref()))
                && path.metadata()?.len() < 100_000
            {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}

fn in_package(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
