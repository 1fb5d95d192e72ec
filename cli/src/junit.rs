//! The results of `test` as JUnit XML.

use quick_junit::{NonSuccessKind, Report, SerializeError, TestCase, TestCaseStatus, TestSuite};

use crate::terminal::printable;
use crate::tested::Tested;

pub(crate) fn report(results: &[Tested]) -> Result<String, SerializeError> {
    Report::unnamed().add_test_suites(results.iter().map(suite)).to_string()
}

fn suite(tested: &Tested) -> TestSuite {
    let file = as_text(&tested.path.to_string_lossy());
    let case = |name: &str, line: Option<usize>, status| {
        let mut case = TestCase::new(as_text(name), status);
        case.set_classname(&file).extra.insert("file".into(), file.as_str().into());
        case.extra.extend(line.map(|line| ("line".into(), line.to_string().into())));
        case
    };
    let cases = match &tested.cases {
        Ok(all) => Vec::from_iter(all.iter().map(|one| {
            let failure = one.failure.as_deref().map(|text| fault(NonSuccessKind::Failure, text));
            case(&one.name, one.line, failure.unwrap_or_else(TestCaseStatus::success))
        })),
        Err(error) => vec![case("loads", None, fault(NonSuccessKind::Error, &error.to_string()))],
    };
    let mut suite = TestSuite::new(as_text(&tested.title));
    suite.set_time(tested.time).add_test_cases(cases);
    suite
}

fn fault(kind: NonSuccessKind, text: &str) -> TestCaseStatus {
    let (lines, mut status) = (Vec::from_iter(text.lines().map(as_text)), TestCaseStatus::non_success(kind));
    status.set_message(lines.first().map_or("", String::as_str)).set_description(lines.join("\n"));
    status
}

/// XML cannot hold control characters or these two, even as references.
fn as_text(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
