//! What a game adds to its profiles.

use hulldown::{Ai, Radio};
use hulldown_profiles::{Extensions, Profiles};

fn parse(text: &str) -> Result<Profiles, String> {
    let extensions = Extensions::new().table::<Radio>("beacon");
    Profiles::parse_with(text, "a.toml", extensions, &mut Ai::new()).map_err(|error| error.to_string())
}

#[test]
fn a_declared_table_is_inherited_changed_and_taken_away_like_any_other() {
    let text = "kind = [
        { name = 'mast', beacon = { range = 30 } },
        { name = 'copy', extends = 'mast' },
        { name = 'plain', extends = 'mast', beacon = { range = false } },
        { name = 'silent', extends = 'mast', beacon = false },
    ]";
    let profiles = parse(text).unwrap();
    let beacons = ["copy", "plain", "silent"].map(|kind| profiles.settings::<Radio>(kind).ok());
    assert_eq!(beacons, [Some(Radio::new().range(30.0)), Some(Radio::new()), None]);
    assert_eq!(profiles.agent("mast").unwrap().handling.radio, None);
}

#[test]
fn a_fault_in_a_declared_table_is_refused_at_its_place() {
    let refusal = |keys| parse(&format!("[[kind]]\nname = 'a'\n{keys}")).unwrap_err();
    assert_eq!(refusal("beacon.rnage = 1"), "a.toml:3:8: unknown key `rnage`; did you mean `range`?");
    assert!(refusal("beacon.range = -1").starts_with("a.toml:3:16: `range`: -1 is out of range"));
    assert!(refusal("baecon = {}").ends_with("did you mean `beacon`?"));
}
