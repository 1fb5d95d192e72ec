//! The example in `bevy/` is outside the workspace, so the page about it cannot be a doctest.

fn trimmed_lines(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

#[test]
fn every_snippet_on_the_bevy_page_stands_in_the_example() {
    let example = trimmed_lines(include_str!("../bevy/examples/guard.rs"));
    let page = trimmed_lines(include_str!("../docs/bevy.md"));
    let snippets: Vec<_> = page.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!snippets.is_empty());
    for snippet in snippets {
        assert!(example.contains(snippet), "the example lacks:\n{snippet}");
    }
}
