//! A socket lies in a folder that only its user can enter, and each end checks who the other is.

use std::fs::{self, DirBuilder};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::PathBuf;

use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{GenericFilePath, Stream};

fn user() -> u32 {
    rustix::process::geteuid().as_raw()
}

fn socket_path(name: &str) -> io::Result<PathBuf> {
    let runtime = std::env::var_os("XDG_RUNTIME_DIR").map(PathBuf::from).filter(|path| path.is_absolute());
    let folder = runtime.unwrap_or_else(std::env::temp_dir).join(format!("hulldown-{}", user()));
    match DirBuilder::new().mode(0o700).create(&folder) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => {
            return Err(io::Error::other(format!("{} cannot be made: {error}", folder.display())));
        }
        _ => {}
    }
    // In a shared temporary folder, somebody else may have made it first.
    let metadata = fs::symlink_metadata(&folder)?;
    if !metadata.is_dir() || metadata.uid() != user() || metadata.mode() & 0o077 != 0 {
        let cause = format!("{} must be a folder of your own that nobody else can open", folder.display());
        return Err(io::Error::new(ErrorKind::PermissionDenied, cause));
    }
    Ok(folder.join(format!("{name}.sock")))
}

/// Refuses a stream whose other end belongs to another user.
pub(crate) fn check_peer(stream: &Stream) -> io::Result<()> {
    match stream.peer_creds()?.euid() {
        Some(other) if other != user() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "the other end belongs to another user"))
        }
        _ => Ok(()),
    }
}

pub(crate) fn connect(name: &str) -> io::Result<Stream> {
    let stream = Stream::connect(socket_path(name)?.to_fs_name::<GenericFilePath>()?)?;
    check_peer(&stream).map(|()| stream)
}

/// The socket is removed when the listener is dropped.
#[cfg(feature = "listen")]
pub(crate) fn listen(name: &str) -> io::Result<LocalSocketListener> {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt};

    let path = socket_path(name)?;
    // A game that was killed has left its socket behind.
    let is_socket = fs::symlink_metadata(&path).is_ok_and(|it| it.file_type().is_socket());
    if is_socket && connect(name).is_err_and(|error| error.kind() == ErrorKind::ConnectionRefused) {
        fs::remove_file(&path)?;
    }
    let options = interprocess::local_socket::ListenerOptions::new();
    let listener = options.name(path.as_path().to_fs_name::<GenericFilePath>()?).create_sync()?;
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600))?;
    Ok(listener)
}
