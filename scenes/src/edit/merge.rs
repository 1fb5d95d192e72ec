//! Joining two versions of a scene's text that were made from the same one.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// The line that opens a place where the two versions disagree.
pub(crate) const CONFLICT_MARK: &str = "<<<<<<< typed here";

/// The parts into which a text is cut for comparing. Whole tables come first, so that a line of one entry is not taken
/// for the same line of its neighbour.
#[derive(Clone, Copy, PartialEq)]
enum Grain {
    Tables,
    Lines,
    Words,
}

/// What one version has in place of some parts of the base.
struct Change {
    side: usize,
    parts: Range<usize>,
    text: String,
}

/// The text with the changes of both versions. If they disagree, the error is that text with both versions of each
/// such place, between marks like those of git.
pub(crate) fn merge(base: &str, typed: &str, other: &str) -> Result<String, String> {
    if let Some(text) = without_comparing(base, [typed, other]) {
        return Ok(text.to_owned());
    }
    let [base, typed, other] = [base, typed, other].map(|text| format!("{}\n", text.trim_end()));
    merge_by(Grain::Tables, &base, [&typed, &other])
}

fn without_comparing<'a>(base: &str, [typed, other]: [&'a str; 2]) -> Option<&'a str> {
    if other == base || other == typed { Some(typed) } else { (typed == base).then_some(other) }
}

fn merge_by(grain: Grain, base: &str, sides: [&str; 2]) -> Result<String, String> {
    let parts = grain.split(base);
    let mut changes: Vec<_> = (0..2).flat_map(|side| changes(side, &parts, &grain.split(sides[side]))).collect();
    changes.sort_by_key(|change| (change.parts.start, change.parts.end));

    let (mut text, mut is_clean, mut done, mut rest) = (String::new(), true, 0, &changes[..]);
    while !rest.is_empty() {
        let (group, range) = first_group(grain, rest);
        let [typed, other] = [0, 1].map(|side| version(&parts, range.clone(), group, side));
        let joined = resolve(grain, &parts[range.clone()].concat(), [&typed, &other]);
        is_clean &= joined.is_ok();
        text += &parts[done..range.start].concat();
        text += &joined.unwrap_or_else(|marked| marked);
        done = range.end;
        rest = &rest[group.len()..];
    }
    text += &parts[done..].concat();
    if is_clean { Ok(text) } else { Err(text) }
}

fn changes(side: usize, base: &[&str], version: &[&str]) -> Vec<Change> {
    let mut changes = Vec::new();
    let (mut old, mut new) = (0, 0);
    let same = capture_diff_slices(Algorithm::Patience, base, version).into_iter().map(|op| op.as_tag_tuple());
    let same = same.filter(|(tag, ..)| *tag == DiffTag::Equal).map(|(_, old, new)| (old, new));
    for (same_old, same_new) in same.chain([(base.len()..base.len(), version.len()..version.len())]) {
        if old < same_old.start || new < same_new.start {
            changes.push(Change { side, parts: old..same_old.start, text: version[new..same_new.start].concat() });
        }
        old = same_old.end;
        new = same_new.end;
    }
    changes
}

/// The first change and those that cannot be made apart from it, and the parts of the base that they cover.
fn first_group(grain: Grain, changes: &[Change]) -> (&[Change], Range<usize>) {
    let (mut count, mut last) = (1, &changes[0]);
    for next in &changes[1..] {
        if next.parts.start > last.parts.end || next.parts.start == last.parts.end && !grain.binds(last, next) {
            break;
        }
        count += 1;
        if next.parts.end >= last.parts.end {
            last = next;
        }
    }
    (&changes[..count], changes[0].parts.start..last.parts.end)
}

/// What one side has made of these parts.
fn version(parts: &[&str], range: Range<usize>, group: &[Change], side: usize) -> String {
    let (mut text, mut done) = (String::new(), range.start);
    for change in group.iter().filter(|change| change.side == side) {
        text += &parts[done..change.parts.start].concat();
        text += &change.text;
        done = change.parts.end;
    }
    text + &parts[done..range.end].concat()
}

/// Joins two versions of one place.
fn resolve(grain: Grain, base: &str, sides @ [typed, other]: [&str; 2]) -> Result<String, String> {
    if let Some(text) = without_comparing(base, sides) {
        return Ok(text.to_owned());
    }
    let marked = || format!("{CONFLICT_MARK}\n{typed}=======\n{other}>>>>>>> changed meanwhile\n");
    match grain {
        Grain::Tables => merge_by(Grain::Lines, base, sides),
        // Both have added lines. No key may end up under a table that the other has opened.
        Grain::Lines if base.is_empty() => [(typed, other), (other, typed)]
            .into_iter()
            .find(|(first, second)| may_follow(first, second))
            .map(|(first, second)| format!("{first}{second}"))
            .ok_or_else(marked),
        // Where lines were deleted, the words of one line could be taken for those of another.
        Grain::Lines if sides.iter().any(|side| side.lines().count() < base.lines().count()) => Err(marked()),
        Grain::Lines => merge_by(Grain::Words, base, sides).map_err(|_| marked()),
        Grain::Words => Err(String::new()),
    }
}

fn is_header(line: &str) -> bool {
    line.trim_start().strip_prefix('[').is_some_and(|it| it.trim_start_matches('[').starts_with(char::is_alphabetic))
}

/// Whether the lines of `second` stay in their table if those of `first` come before them.
fn may_follow(first: &str, second: &str) -> bool {
    let mut lines = second.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    !first.lines().any(is_header) || lines.next().is_none_or(is_header)
}

impl Grain {
    fn split(self, text: &str) -> Vec<&str> {
        let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.');
        let mut starts = Vec::new();
        let mut before = None;
        for (at, c) in text.char_indices() {
            let is_start = before.is_none_or(|before| match self {
                Self::Tables => before == '\n' && text[at..].lines().next().is_some_and(is_header),
                Self::Lines => before == '\n',
                Self::Words => !(is_word(before) && is_word(c)),
            });
            starts.extend(is_start.then_some(at));
            before = Some(c);
        }
        starts.push(text.len());
        starts.windows(2).map(|ends| &text[ends[0]..ends[1]]).collect()
    }

    /// Whether two changes that touch depend on each other.
    fn binds(self, first: &Change, second: &Change) -> bool {
        let adds_to_deleted = |added: &Change, other: &Change| added.parts.is_empty() && other.text.trim().is_empty();
        self == Self::Words
            || first.parts.is_empty() && second.parts.is_empty()
            || self == Self::Lines && (adds_to_deleted(first, second) || adds_to_deleted(second, first))
            || second.parts.is_empty() && !may_follow(&first.text, &second.text)
    }
}
