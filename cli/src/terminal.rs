//! Printing text that came from files, without letting it command the terminal.

use std::fmt::Display;
use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
pub(crate) use hulldown::{printable, printable_json};
use hulldown_scenes::SceneError;
use unicode_width::UnicodeWidthStr;

/// Each line of `text`, printable and indented.
pub(crate) fn indented(text: &str, spaces: usize) -> String {
    text.lines().map(|line| format!("{:spaces$}{}", "", printable(line))).collect::<Vec<_>>().join("\n")
}

/// Prints to standard error. If that fails there is nowhere left to say so.
pub(crate) fn tell(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// An error's first line, then the line of the file with the fault marked, then the rest of the error.
pub(crate) fn quote(error: &SceneError) -> String {
    let message = error.to_string();
    let (first, rest) = message.split_once('\n').unwrap_or((&message, ""));
    let mut text = printable(first).into_owned();
    if let (Some(line), Some((excerpt, marked))) = (error.line(), error.excerpt()) {
        let shown = |part: &str| printable(&part.replace('\t', "    ")).into_owned();
        let bytes = shown(&excerpt[..marked.start]).len()..shown(&excerpt[..marked.end]).len();
        let snippet = Snippet::source(shown(excerpt)).line_start(line).annotation(AnnotationKind::Primary.span(bytes));
        text += &format!("\n{}", Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]));
    }
    if rest.is_empty() { text } else { format!("{text}\n{}", indented(rest, 4)) }
}

/// Writes rows in aligned columns.
pub(crate) fn write_table(out: &mut impl Write, rows: &[Vec<String>]) -> io::Result<()> {
    let width = |column: usize| rows.iter().filter_map(|row| Some(printable(row.get(column)?).width())).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    for row in rows {
        let cells = row.iter().map(|cell| printable(cell)).zip(&widths);
        let line: String =
            cells.map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - cell.width()))).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// "1 agent", "2 agents".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Shows the library's warnings on standard error.
pub(crate) struct Warnings;

impl tracing::Subscriber for Warnings {
    fn enabled(&self, metadata: &tracing::Metadata<'_>) -> bool {
        metadata.is_event() && *metadata.level() <= tracing::Level::WARN && metadata.target().starts_with("hulldown")
    }

    fn event(&self, event: &tracing::Event<'_>) {
        let mut text = String::new();
        event.record(&mut |field: &tracing::field::Field, value: &dyn std::fmt::Debug| match field.name() {
            "message" => text.insert_str(0, &format!("{value:?}")),
            name => text += &format!(" ({name}: {value:?})"),
        });
        tell(format!("warning: {}", printable(&text)));
    }

    fn new_span(&self, _: &tracing::span::Attributes<'_>) -> tracing::span::Id {
        tracing::span::Id::from_u64(1)
    }

    fn record(&self, _: &tracing::span::Id, _: &tracing::span::Record<'_>) {}

    fn record_follows_from(&self, _: &tracing::span::Id, _: &tracing::span::Id) {}

    fn enter(&self, _: &tracing::span::Id) {}

    fn exit(&self, _: &tracing::span::Id) {}
}
