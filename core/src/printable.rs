//! Users' text as text: it neither commands a terminal nor starts a line.

use std::borrow::Cow;

/// Whether it is a control character, or one that breaks a line or turns the direction of text.
fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Makes text from a file, such as an agent's name, safe to print on one line of a terminal. Control characters, line
/// breaks and marks that turn the direction of text are spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_command) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| if is_command(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// The same for a line of JSON, which keeps its meaning. JSON itself escapes only the control characters of ASCII.
pub fn printable_json(line: &str) -> Cow<'_, str> {
    if !line.contains(is_command) {
        return Cow::Borrowed(line);
    }
    line.chars().map(|c| if is_command(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }).collect()
}
