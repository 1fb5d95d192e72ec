use hulldown_core::{Random, ThreatOp, ThreatRefusal};
use hulldown_handler::ThreatCommand as Command;
use hulldown_handler::*;

type Tables = ThreatTables<&'static str>;

fn engaged(settings: ThreatSettings, rows: &[(&'static str, &'static str, f64)]) -> Tables {
    let mut tables = Tables::new();
    tables.set_settings(settings).unwrap();
    for &(enemy, actor, amount) in rows {
        tables.apply(&Command::engage(enemy, actor)).unwrap();
        tables.apply(&Command::damage(enemy, actor, amount)).unwrap();
    }
    tables.step();
    tables
}

fn amount(tables: &Tables, enemy: &'static str, actor: &'static str) -> Option<f64> {
    Some(tables.table(&enemy)?.row(&actor)?.amount)
}

#[test]
fn a_taunt_holds_for_exactly_its_frames_whatever_anyone_does() {
    for frames in [1, 2, 60, 3600] {
        let mut tables = engaged(ThreatSettings::new(), &[("boss", "mage", 500.0), ("boss", "tank", 1.0)]);
        tables.apply(&Command::taunt("boss", "mage", 3600)).unwrap();
        tables.apply(&Command::taunt("boss", "tank", frames)).unwrap();
        for _ in 0..frames {
            tables.apply(&Command::damage("boss", "mage", 1e9)).unwrap();
            tables.apply(&Command::heal("priest", "mage", 1e6)).unwrap();
            tables.step();
            assert_eq!(tables.target(&"boss"), Some(&"tank"));
        }
        tables.step();
        assert_eq!(tables.target(&"boss"), Some(&"mage"));
    }
}

#[test]
fn a_taunt_that_matches_threat_keeps_the_enemy_afterwards() {
    let settings = ThreatSettings::new().taunt_matches_threat(true);
    let mut tables = engaged(settings, &[("boss", "mage", 500.0), ("boss", "tank", 1.0)]);
    assert_eq!(tables.apply(&Command::taunt("boss", "tank", 1)).unwrap().added, 499.0);
    (0..3).for_each(|_| tables.step());
    assert_eq!(tables.target(&"boss"), Some(&"tank"));
}

#[test]
fn exactly_the_threshold_is_not_enough_for_any_amount() {
    for base in 1..500 {
        let mut tables = engaged(ThreatSettings::new(), &[("boss", "tank", f64::from(base * 10))]);
        tables.apply(&Command::engage_ranged("boss", "mage")).unwrap();
        tables.apply(&Command::engage("boss", "rogue")).unwrap();
        tables.apply(&Command::damage("boss", "mage", f64::from(base * 13))).unwrap();
        tables.apply(&Command::damage("boss", "rogue", f64::from(base * 11))).unwrap();
        tables.step();
        assert_eq!(tables.target(&"boss"), Some(&"tank"), "at {base}");
    }
}

#[test]
fn a_heal_is_split_on_request_and_refused_whole_when_one_table_is_full() {
    let rows = [("a", "tank", 1.0), ("b", "tank", 1.0), ("b", "rogue", 1.0), ("c", "rogue", 1.0)];
    let mut split = engaged(ThreatSettings::new().split_heal(true), &rows);
    split.apply(&Command::heal("priest", "tank", 100.0)).unwrap();
    assert_eq!(["a", "b", "c"].map(|enemy| amount(&split, enemy, "priest")), [Some(25.0), Some(25.0), None]);

    let mut full = engaged(ThreatSettings::new().max_actors(2), &rows);
    assert_eq!(full.apply(&Command::heal("priest", "tank", 100.0)), Err(ThreatRefusal::Capacity));
    assert_eq!(amount(&full, "a", "priest"), None);
}

#[test]
fn refusals_come_in_their_order() {
    let mut tables = engaged(ThreatSettings::new().max_enemies(1), &[("boss", "tank", 1.0)]);
    let mut refusal = |command: Command<_>| tables.apply(&command).unwrap_err();
    assert_eq!(refusal(Command::damage("boss", "cat", -1.0).numbered(0)), ThreatRefusal::Invalid);
    assert_eq!(refusal(Command::damage("boss", "cat", 1.0).numbered(1)), ThreatRefusal::Stale);
    assert_eq!(refusal(Command::damage("boss", "cat", 1.0).numbered(9)), ThreatRefusal::NotEngaged);
    assert_eq!(refusal(Command::taunt("boss", "cat", 3601)), ThreatRefusal::Invalid);
    assert_eq!(refusal(Command::engage("imp", "cat")), ThreatRefusal::Capacity);
    assert_eq!(tables.apply(&Command::damage("boss", "tank", 1.0)).unwrap().sequence, Some(2));
}

#[test]
fn threat_stays_finite_and_a_refused_or_previewed_command_changes_nothing() {
    let amounts = [0.0, 1.0, 1e308, f64::MAX, -1.0, f64::NAN, f64::INFINITY];
    for seed in 0..30 {
        let mut random = Random::new(seed, 0);
        let settings =
            ThreatSettings::new().max_actors(3).max_enemies(2).heal_multiplier(3.0).taunt_matches_threat(true);
        let mut tables = engaged(settings, &[]);
        for _ in 0..200 {
            let [a, b] = [(); 2].map(|()| ["a", "b", "c", "d"][random.index(4).unwrap()]);
            let (amount, number) = (amounts[random.index(amounts.len()).unwrap()], random.index(300).unwrap());
            let command = match random.index(12).unwrap() {
                0..3 => Command::engage(a, b),
                3..7 => Command::damage(a, b, amount).numbered((number % 3 == 0).then_some(number as u64)),
                7..9 => Command::heal(a, b, amount),
                9 => Command::taunt(a, b, number as u32 % 4),
                10 => Command::forget(a),
                _ => Command::evade(a),
            };
            let (before, preview) = (tables.clone(), tables.preview(&command));
            assert_eq!(tables.apply(&command), preview);
            assert!(preview.is_ok_and(|result| result.added.is_finite()) || tables == before, "{command:?}");
            tables.step();
            assert!(
                tables.tables().iter().flat_map(ThreatTable::rows).all(|row| (0.0..=f64::MAX).contains(&row.amount))
            );
            assert!(tables.tables().iter().all(|table| table.choice().is_some() && table.rows().len() <= 3));
        }
    }
}

#[test]
fn hooks_change_and_cancel_commands_and_creations() {
    let (mut book, mut events) = (ThreatBook::<u32>::new(), Vec::new());
    book.add_hook("double", |hook: &mut HookContext<'_, u32>| {
        if let Some(Command::Damage { amount, .. }) = hook.command_mut() {
            *amount *= 2.0;
        }
    });
    book.add_hook("no-raids", |hook: &mut HookContext<'_, u32>| {
        if hook.op() == ThreatOp::Create && hook.instance() == "raid" {
            hook.cancel("closed");
        }
    });
    let refusal = book.create("raid", ThreatSettings::new(), &mut events).unwrap_err();
    assert_eq!((refusal.reason(), refusal.by()), ("closed", Some("no-raids")));
    book.create("duel", ThreatSettings::new(), &mut events).unwrap();
    assert_eq!(book.create("duel", ThreatSettings::new(), &mut events), Err(ThreatRefusal::Invalid));
    book.apply("duel", Command::engage(1, 2), &mut events).unwrap();
    assert_eq!(book.apply("duel", Command::damage(1, 2, 4.0), &mut events).unwrap().added, 8.0);
    assert!(book.get("default").unwrap().tables().is_empty());
    book.remove("duel", &mut events).unwrap();
    assert_eq!((book.ids().count(), events.len()), (1, 6));
}

#[test]
fn a_save_carries_its_settings_and_a_damaged_one_is_refused() {
    let saved = serde_json::to_string(&engaged(ThreatSettings::new().max_actors(7), &[("boss", "tank", 5.5)])).unwrap();
    let mut book = ThreatBook::<String>::new();
    let mut load = |text: &str| book.load("default", serde_json::from_str(text).unwrap(), &mut Vec::new());
    assert_eq!(load(&saved), Ok(()));
    assert_eq!(load(&saved.replace("5.5", "-5.5")), Err(ThreatRefusal::Invalid));
    assert_eq!(serde_json::to_string(book.get("default").unwrap()).unwrap(), saved);
}

#[test]
fn presets_extend_each_other_and_a_cycle_is_named() {
    let presets = ThreatPresets::new()
        .with("base", ThreatPreset::new().max_actors(5).heal_multiplier(0.25))
        .with("raid", ThreatPreset::new().extend("base").max_actors(25));
    let raid = ThreatPreset::new().extend("raid").melee_threshold(1.5);
    assert_eq!(
        presets.resolve(&raid),
        Ok(ThreatSettings::new().max_actors(25).heal_multiplier(0.25).melee_threshold(1.5))
    );
    let cycle = presets.with("base", ThreatPreset::new().extend("raid")).resolve(&raid).unwrap_err();
    assert!(cycle.to_string().ends_with("raid → base → raid"));
}

#[test]
fn a_hook_changes_the_settings_of_new_instances_until_it_is_removed() {
    let (mut book, mut events) = (ThreatBook::<u32>::new(), Vec::new());
    book.add_hook("duels", |hook: &mut HookContext<'_, u32>| {
        if let Some(settings) = hook.settings_mut() {
            settings.max_actors = 1;
        }
    });
    let mut takes_two = |book: &mut ThreatBook<u32>, instance| {
        book.create(instance, ThreatSettings::new(), &mut events).unwrap();
        [2, 3].into_iter().all(|actor| book.apply(instance, Command::engage(1, actor), &mut events).is_ok())
    };
    assert!(!takes_two(&mut book, "hooked"));
    assert!(book.remove_hook("duels") && !book.remove_hook("duels"));
    assert!(takes_two(&mut book, "free"));
}
