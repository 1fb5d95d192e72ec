//! A named pipe admits its owner alone, and nobody from another machine.

use std::io;

use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{GenericNamespaced, Name, Stream};

/// All users share one set of names.
fn pipe_name(name: &str) -> io::Result<Name<'static>> {
    format!("hulldown-{}-{name}", std::env::var("USERNAME").unwrap_or_default()).to_ns_name::<GenericNamespaced>()
}

/// The pipe's access list has done the checking.
#[cfg(feature = "listen")]
pub(crate) fn check_peer(_: &Stream) -> io::Result<()> {
    Ok(())
}

pub(crate) fn connect(name: &str) -> io::Result<Stream> {
    Stream::connect(pipe_name(name)?)
}

#[cfg(feature = "listen")]
pub(crate) fn listen(name: &str) -> io::Result<LocalSocketListener> {
    use interprocess::os::windows::local_socket::ListenerOptionsExt;
    use interprocess::os::windows::security_descriptor::SecurityDescriptor;

    // A protected list with one entry: all access for the owner.
    let owner_only = SecurityDescriptor::deserialize(widestring::u16cstr!("D:P(A;;GA;;;OW)"))?;
    let options = interprocess::local_socket::ListenerOptions::new();
    options.name(pipe_name(name)?).security_descriptor(owner_only).create_sync()
}
