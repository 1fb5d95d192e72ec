//! Programs written against each release. See the README.
#![allow(warnings, clippy::all)]

#[rustfmt::skip]
mod release_0_1;
#[rustfmt::skip]
mod release_2;
