//! Matching words as people type them.

/// Lists of choices up to this long are spelt out when none of them is near.
const LISTED: usize = 24;
/// Words are compared and quoted up to this many characters.
const LONGEST: usize = 80;

/// Whether two keywords differ at most in letter case and in how their parts are joined (`HoldTarget`, `hold-target`).
pub fn same_keyword(a: &str, b: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = char> {
        word.chars().filter(|c| !matches!(c, '_' | '-' | ' ')).flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

/// The one of `choices` that `word` means: itself, or the only one that is the same keyword.
pub fn keyword<'a>(word: &str, choices: impl IntoIterator<Item = &'a str> + Clone) -> Option<&'a str> {
    choices.clone().into_iter().find(|&choice| choice == word).or_else(|| {
        let mut alike = choices.into_iter().filter(|choice| same_keyword(word, choice));
        alike.next().filter(|_| alike.next().is_none())
    })
}

/// The choice that `word` is most likely a slip for.
fn nearest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = shortened(word).to_lowercase();
    let length = word.chars().count();
    let scored = choices.into_iter().filter_map(|choice| {
        let lower = shortened(choice).to_lowercase();
        let edits = strsim::osa_distance(&word, &lower);
        let part_of = length.min(lower.len()) >= 3 && (lower.contains(&word) || word.contains(&lower));
        (edits <= length.div_ceil(3) || part_of).then_some((edits, choice))
    });
    scored.min_by_key(|&(edits, _)| edits).map(|(_, choice)| choice)
}

/// "; did you mean `x`?", or nothing if no choice is near.
pub fn hint<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, choices).map(|choice| format!("; did you mean `{choice}`?")).unwrap_or_default()
}

/// Says that `word` is no known `what`, with the nearest choice, or else all of them if they are few.
pub fn unknown<'a>(what: &str, word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<&str> = choices.into_iter().collect();
    let mut advice = hint(word, choices.iter().copied());
    if advice.is_empty() && (1..=LISTED).contains(&choices.len()) {
        advice = format!("; the choices are `{}`", choices.join("`, `"));
    }
    format!("unknown {what} `{}`{advice}", shortened(word))
}

/// As much of a word as a message should quote.
pub fn shortened(word: &str) -> &str {
    word.char_indices().nth(LONGEST).map_or(word, |(end, _)| &word[..end])
}
