//! Threat tables alone, with the game's own ids and no physics: a preset, a hook, a preview, a save and a load.

use hulldown::{HookContext, ThreatBook, ThreatCommand, ThreatPreset, ThreatPresets};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut book, mut events) = (ThreatBook::<&str>::new(), Vec::new());
    book.add_hook("shield-stance", |hook: &mut HookContext<'_, &str>| {
        if let Some(ThreatCommand::Damage { actor: "knight", amount, .. }) = hook.command_mut() {
            *amount *= 2.0;
        }
    });
    let presets = ThreatPresets::new().with("raid", ThreatPreset::new().taunt_matches_threat(true));
    book.create("lair", presets.resolve(&ThreatPreset::new().extend("raid").max_actors(5))?, &mut events)?;

    let mut choices = Vec::new();
    for command in [
        ThreatCommand::engage("dragon", "knight"),
        ThreatCommand::damage("dragon", "knight", 50.0),
        ThreatCommand::heal("cleric", "knight", 260.0),
        ThreatCommand::heal("cleric", "knight", 2.0),
        ThreatCommand::taunt("dragon", "knight", 1),
    ] {
        book.apply("lair", command, &mut events)?;
        book.step();
        let choice = book.get("lair").and_then(|lair| lair.target(&"dragon")).copied().unwrap_or("nobody");
        println!("{command:?}: the dragon is on the {choice}");
        choices.push(choice);
    }
    assert_eq!(choices, ["knight", "knight", "knight", "cleric", "knight"]);

    let saved = book.get("lair").cloned().ok_or("the lair is gone")?;
    println!("a stranger's blow would give {:?}", saved.preview(&ThreatCommand::damage("dragon", "stranger", 9.0)));
    book.apply("lair", ThreatCommand::evade("dragon"), &mut events)?;
    book.load("lair", saved, &mut events)?;
    assert_eq!(book.get("lair").and_then(|lair| lair.target(&"dragon")), Some(&"knight"));
    Ok(())
}
