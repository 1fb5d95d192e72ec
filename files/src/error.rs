//! Errors that name the file, the line and the cause.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::{Path, PathBuf};

use hulldown_core::printable;

/// Why a profile, a scene, a level or a save cannot be used; or, as a warning, what is odd about one.
///
/// It displays as `file:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    path: PathBuf,
    cause: String,
    place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    excerpt: String,
    marked: Range<usize>,
}

/// How much of a very long line is quoted on each side of the fault, in bytes.
const EXCERPT_REACH: usize = 160;

impl FileError {
    /// An error about a file as a whole.
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self(Box::new(Details { path: path.to_owned(), cause: printable(&cause.to_string()).into(), place: None }))
    }

    /// Adds lines under the cause.
    #[must_use]
    pub fn with_lines<'a>(mut self, lines: impl IntoIterator<Item = &'a str>) -> Self {
        lines.into_iter().for_each(|line| self.0.cause += &format!("\n{}", printable(line)));
        self
    }

    /// An error at a range of bytes in `text`.
    pub fn at(path: &Path, text: &str, bytes: Range<usize>, cause: impl Display) -> Self {
        let start = text.floor_char_boundary(bytes.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |newline| start + newline);
        let from = text.floor_char_boundary(start.saturating_sub(EXCERPT_REACH)).max(line_start);
        let to = text.floor_char_boundary(start + EXCERPT_REACH).min(line_end);
        let end = text.floor_char_boundary(bytes.end).clamp(start, to);
        let mut error = Self::new(path, cause);
        error.0.place = Some(Place {
            line: 1 + text[..start].matches('\n').count(),
            column: 1 + text[line_start..start].chars().count(),
            excerpt: text[from..to].to_owned(),
            marked: start - from..end - from,
        });
        error
    }

    /// The file at fault. For a built-in scene this is its name.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// What is wrong, with the nearest valid spelling where there is one.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The character in that line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.column)
    }

    /// The text of that line, shortened if it is very long, and the bytes of it that are at fault.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        self.0.place.as_ref().map(|place| (place.excerpt.as_str(), place.marked.clone()))
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(&self.0.path.to_string_lossy()))?;
        if let Some(place) = &self.0.place {
            write!(f, ":{}:{}", place.line, place.column)?;
        }
        write!(f, ": {}", self.0.cause)
    }
}

impl std::error::Error for FileError {}
