//! What all threads of a pass read.

use super::grading::Grading;
use super::input::Input;
use super::observers::ObserverTable;
use super::visibilities::Visibilities;
use crate::suite::Views;

pub(super) struct ScanContext<'a> {
    pub input: Input<'a>,
    pub table: &'a ObserverTable,
    pub grading: &'a Grading,
    pub visibilities: &'a Visibilities,
    pub views: Views<'a>,
}
