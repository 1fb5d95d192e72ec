use crate::{run, scene};

#[test]
fn an_agent_added_earlier_in_the_file_leaves_the_luck_of_others_alone() {
    let picks = |seed: u64, newcomer: &str| {
        let prey = (0..9).map(|n| format!("{{ name = 'prey {n}', team = 2, registered = true }},")).collect::<String>();
        let script = (1..9).map(|n| format!("{{ at = {n}, do = 'reassign', agent = 'wolf' }},")).collect::<String>();
        let hunter = "team = 1, target = { candidates = 'pool', selector = 'random' }";
        let newcomer = newcomer.replace("HUNTER", hunter);
        let text = format!(
            "tick_rate = 1\nseed = {seed}\nagent = [{newcomer}{{ name = 'wolf', {hunter} }}, {prey}]\nscript = [{script}]"
        );
        run(&scene(&text)).into_iter().filter(|record| record.text("agent") == Some("wolf")).collect::<Vec<_>>()
    };
    assert_eq!(picks(1, ""), picks(1, "{ name = 'cub', HUNTER },"));
    assert_ne!(picks(1, ""), picks(2, ""));
}

#[test]
fn tick_times_do_not_drift_at_any_rate() {
    for rate in [7, 30, 60, 144] {
        let scene = scene(&format!("tick_rate = {rate}"));
        let month = 30 * 24 * 3600;
        assert_eq!(scene.time_of(month * rate).as_nanos(), u128::from(month) * 1_000_000_000);
        assert!((month * rate..month * rate + 500).all(|tick| scene.tick_at(scene.time_of(tick)) == tick));
    }
    let mut simulation = crate::start(&scene("tick_rate = 30\nduration = 100"));
    crate::run_on(&mut simulation);
    assert_eq!(simulation.ai().clock().time().as_nanos(), 100_000_000_000);
}
