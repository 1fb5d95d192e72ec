use std::ops::Range;

/// A range of bytes in a file's text. Those of the files that it includes follow its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    /// The range.
    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
