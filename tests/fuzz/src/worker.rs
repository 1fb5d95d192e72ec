//! The process that runs cases, and what it leaves for its supervisor.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{fmt, fs, panic};

use hulldown::Random;

use crate::{Args, Failure, limits};

/// How the cases so far have ended.
#[derive(Default)]
pub struct Tally {
    accepted: u64,
    refused: u64,
    pub findings: u64,
}

impl Tally {
    pub fn read(args: &Args) -> Result<Self, Failure> {
        let [accepted, refused, findings] = serde_json::from_slice(&fs::read(args.scratch().join("tally"))?)?;
        Ok(Self { accepted, refused, findings })
    }

    pub fn write(&self, args: &Args) -> Result<(), Failure> {
        Ok(fs::write(args.scratch().join("tally"), serde_json::to_vec(&[self.accepted, self.refused, self.findings])?)?)
    }

    pub fn cases(&self) -> u64 {
        self.accepted + self.refused + self.findings
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { accepted, refused, findings } = self;
        write!(f, "{} cases: {accepted} accepted, {refused} refused, {findings} with a finding", self.cases())
    }
}

/// Where the latest panic was, and its message.
static PANIC: Mutex<(String, String)> = Mutex::new((String::new(), String::new()));

pub fn work(args: &Args, time: Duration) -> Result<(), Failure> {
    let deadline = Instant::now() + time;
    let (target, mut tally, mut known) = (args.target()?, Tally::read(args)?, BTreeSet::new());
    panic::set_hook(Box::new(|info| {
        let place = info.location().map(ToString::to_string).unwrap_or_default();
        *PANIC.lock().expect("the hook does not panic") = (place, info.payload_as_str().unwrap_or_default().to_owned());
    }));
    limits::watch(args.patience);
    while Instant::now() < deadline && tally.cases() < args.cases {
        limits::next_case();
        let number = args.from + tally.cases();
        let (bytes, extension) = target.generate(&mut Random::new(0, number));
        let file = args.scratch().join("case").with_extension(extension);
        fs::write(&file, bytes)?;
        match panic::catch_unwind(panic::AssertUnwindSafe(|| target.consume(&file).map_err(|error| error.to_string())))
        {
            Ok(Ok(())) => tally.accepted += 1,
            Ok(Err(_)) => tally.refused += 1,
            Err(_) => {
                let (place, message) = PANIC.lock()?.clone();
                if known.insert(place.clone()) {
                    keep(args, number, &format!("panic at {place}: {message:.300}"))?;
                }
                tally.findings += 1;
            }
        }
        fs::remove_file(file)?;
        tally.write(args)?;
    }
    Ok(())
}

/// Keeps the case that a worker died of, so that the next goes on after it.
pub fn note_death(args: &Args, status: ExitStatus) -> Result<(), Failure> {
    let mut tally = Tally::read(args)?;
    let cause = if status.code() == Some(limits::HUNG) { "hang".to_owned() } else { format!("crash ({status})") };
    keep(args, args.from + tally.cases(), &cause)?;
    fs::remove_file(case(args)?)?;
    tally.findings += 1;
    tally.write(args)
}

fn keep(args: &Args, number: u64, cause: &str) -> Result<(), Failure> {
    let case = case(args)?;
    let kept = args.out.join(format!("{}-{number}", args.name())).with_extension(case.extension().unwrap_or_default());
    fs::copy(case, &kept)?;
    println!("{}: {cause}", kept.display());
    Ok(())
}

fn case(args: &Args) -> Result<PathBuf, Failure> {
    let mut files = fs::read_dir(args.scratch())?.flatten().map(|entry| entry.path());
    Ok(files.find(|file| file.file_stem() == Some("case".as_ref())).ok_or("the worker failed outside any case")?)
}
