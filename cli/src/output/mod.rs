//! The files that the program writes, and making sure that they replace nobody's work.

mod kind;
pub(crate) mod picture;

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(crate) use self::kind::Kind;
use crate::failure::Failure;

/// As on Linux, a longer chain of links counts as a circle.
const MOST_LINKS: usize = 40;

/// Refuses, before any work is done, an output that would replace something else or cannot be written.
pub(crate) fn check(outputs: &[(&Path, Kind)], inputs: &[&Path]) -> Result<(), Failure> {
    for (index, &(path, kind)) in outputs.iter().enumerate() {
        let refusal = |cause: &str| Err(Failure::new(format!("{}: {cause}", path.display())));
        if path.is_dir() {
            return refusal("is a folder, not a file");
        }
        if !folder_of(path).is_dir() {
            return refusal("cannot be written: its folder does not exist");
        }
        if inputs.iter().any(|input| is_same_file(input, path)) {
            return refusal("is an input, and would be overwritten: choose another name for the output");
        }
        if kind != Kind::Recording && is_standard_output(path) {
            continue;
        }
        if outputs[..index].iter().any(|(other, _)| is_same_file(other, path)) {
            return refusal("is given for two outputs: choose a name for each");
        }
        if fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() > 0) {
            match kind.is_in(path) {
                Ok(true) => {}
                Ok(false) => {
                    let cause = format!("exists, and is not {} that hulldown wrote", kind.name());
                    return refusal(&format!("{cause}: choose another name for the output, or delete that file"));
                }
                Err(error) => return refusal(&format!("exists, and cannot be read to see what it is: {error}")),
            }
        }
        try_writing(path).map_err(|error| unwritable(path, &error))?;
    }
    Ok(())
}

/// Writes an output whole or not at all.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    // Replacing the file that standard output goes to would lose what is printed.
    if is_standard_output(path) {
        let mut out = io::stdout().lock();
        return Ok(out.write_all(bytes).and_then(|()| out.flush())?);
    }
    hulldown_scenes::replace_file(&resolved(path), bytes).map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::new(format!("{}: cannot be written: {error}", path.display()))
}

/// Asks the system for all that writing will need, and leaves everything as it was.
fn try_writing(path: &Path) -> io::Result<()> {
    let open = || File::options().write(true).open(path);
    match fs::metadata(path) {
        // Opening a pipe waits for its reader, and closing it would send that away.
        Ok(metadata) if is_pipe(&metadata) => Ok(()),
        Ok(metadata) if !metadata.is_file() => open()?.write(&[]).map(drop),
        Ok(metadata) if metadata.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => open().and_then(|_| tempfile::tempfile_in(folder_of(&resolved(path)))).map(drop),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let target = behind_links(path);
            drop(File::create_new(&target)?);
            fs::remove_file(target)
        }
        Err(error) => Err(error),
    }
}

#[cfg(unix)]
fn is_pipe(metadata: &Metadata) -> bool {
    std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type())
}

#[cfg(not(unix))]
fn is_pipe(metadata: &Metadata) -> bool {
    !metadata.is_file()
}

/// Whether standard output has been sent to this very file.
fn is_standard_output(path: &Path) -> bool {
    cfg!(unix) && path.is_file() && is_same_file(Path::new("/dev/stdout"), path)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    match (fs::metadata(a), fs::metadata(b)) {
        // Any number of outputs can go to a device.
        (Ok(a), _) if !a.is_file() => false,
        #[cfg(unix)]
        (Ok(a), Ok(b)) => {
            use std::os::unix::fs::MetadataExt;
            (a.dev(), a.ino()) == (b.dev(), b.ino())
        }
        _ => resolved(a) == resolved(b),
    }
}

/// The full path of a file that need not exist. A pipe or a device keeps the path that it was given by.
fn resolved(path: &Path) -> PathBuf {
    if fs::metadata(path).is_ok_and(|it| !it.is_file()) {
        return path.to_owned();
    }
    let path = behind_links(path);
    let in_folder = || Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.clone())
}

/// Where a link leads, also if nothing is there yet.
fn behind_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}
