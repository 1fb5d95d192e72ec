//! The results of `test` as JUnit XML.

use std::fmt::Write;

use crate::terminal::printable;
use crate::test::Tested;

pub(crate) fn report(results: &[Tested]) -> String {
    let mut suites = String::new();
    let mut totals = [0; 3];
    for tested in results {
        let file = escaped(&tested.path.to_string_lossy());
        let (mut cases, mut counts) = (String::new(), [0; 3]);
        match &tested.cases {
            Ok(all) => {
                for case in all {
                    let line = case.line.map(|line| format!(" line=\"{line}\"")).unwrap_or_default();
                    let fault = case.failure.as_deref().map(|text| fault("failure", text)).unwrap_or_default();
                    let name = escaped(&case.name);
                    let _ = writeln!(
                        cases,
                        "    <testcase name=\"{name}\" classname=\"{file}\" file=\"{file}\"{line}>{fault}</testcase>"
                    );
                    counts = [counts[0] + 1, counts[1] + usize::from(case.failure.is_some()), 0];
                }
            }
            Err(error) => {
                let fault = fault("error", &error.to_string());
                let _ = writeln!(
                    cases,
                    "    <testcase name=\"loads\" classname=\"{file}\" file=\"{file}\">{fault}</testcase>"
                );
                counts = [1, 0, 1];
            }
        }
        let (name, seconds) = (escaped(&tested.title), tested.time.as_secs_f64());
        let _ = write!(
            suites,
            "  <testsuite name=\"{name}\" {} time=\"{seconds:.3}\">\n{cases}  </testsuite>\n",
            attributes(counts)
        );
        totals = [0, 1, 2].map(|kind| totals[kind] + counts[kind]);
    }
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n{suites}</testsuites>\n", attributes(totals))
}

fn attributes([tests, failures, errors]: [usize; 3]) -> String {
    format!("tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\"")
}

fn fault(element: &str, text: &str) -> String {
    let lines: Vec<_> = text.lines().map(escaped).collect();
    format!("<{element} message=\"{}\">{}</{element}>", lines.first().map_or("", String::as_str), lines.join("\n"))
}

/// Text that stays text in an attribute or an element. XML cannot hold control characters even as references.
fn escaped(text: &str) -> String {
    let replacements = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;")];
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    replacements.into_iter().fold(text, |text, (raw, safe)| text.replace(raw, safe))
}
