//! The commands that hand out text: `scenes`, `new`, `schema` and `completions`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use clap_complete::Shell;
use hulldown_scenes::BuiltIn;

use crate::failure::Failure;
use crate::terminal::{printable, write_table};

const STARTER: &str = include_str!("starter.toml");

pub(crate) fn scenes() -> Result<(), Failure> {
    let rows = BuiltIn::all().iter().map(|scene| vec![scene.name().to_owned(), scene.description().to_owned()]);
    Ok(write_table(&mut io::stdout(), &rows.collect::<Vec<_>>())?)
}

pub(crate) fn new(path: &Path, from: Option<&str>) -> Result<(), Failure> {
    let text = match from {
        None => STARTER.to_owned(),
        Some(name) => match BuiltIn::named(name) {
            Some(built_in) => built_in.scene()?.text().to_owned(),
            None => {
                return Err(Failure::new(format!("there is no built-in scene `{name}`: `hulldown scenes` lists them")));
            }
        },
    };
    let written = File::create_new(path).and_then(|mut file| {
        // Half a scene would only stand in the way of the next try.
        file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
    });
    let name = path.to_string_lossy();
    match written {
        Ok(()) => {
            Ok(writeln!(io::stdout(), "Wrote {0}. Try `hulldown {0}` or `hulldown test {0}`.", printable(&name))?)
        }
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            Err(Failure::new(format!("{name}: already exists, and is left as it is")))
        }
        Err(error) => Err(Failure::new(format!("{name}: cannot be written: {error}"))),
    }
}

pub(crate) fn schema(of_profiles: bool) -> Result<(), Failure> {
    let schema = if of_profiles { hulldown_scenes::profile_schema() } else { hulldown_scenes::schema() };
    Ok(writeln!(io::stdout(), "{schema}")?)
}

pub(crate) fn completions(shell: Shell, mut command: clap::Command) -> Result<(), Failure> {
    // Into memory first, since the generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "hulldown", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
