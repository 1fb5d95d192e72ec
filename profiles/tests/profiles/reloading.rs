//! Reloading a profile while a game runs.

use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};
use hulldown_profiles::Profiles;

const GUARDS: &str = "
[[kind]]
name = 'guard'
team = 1
brain = 'watch'
sight = { range = 10, fov = 120 }
hearing = {}

[[kind]]
name = 'captain'
extends = 'guard'
sight = { range = 18 }
hearing = false

[[brain]]
name = 'watch'
state = [{ name = 'calm', transitions = [{ to = 'alarmed', when = 'has_target' }] }, { name = 'alarmed' }]
";

struct Game {
    physics: PhysicsWorld,
    ai: Ai,
    profiles: Profiles,
}

impl Game {
    fn new() -> Self {
        let mut ai = Ai::new();
        let profiles = Profiles::parse(GUARDS, "guards.toml", &mut ai).expect("the profile is sound");
        Self { physics: PhysicsWorld::new(), ai, profiles }
    }

    fn spawn(&mut self, z: f32, agent: Agent) -> AgentId {
        let body = self.physics.insert(RigidBodyBuilder::fixed().translation(Vec3::Z * z), ColliderBuilder::ball(0.5));
        self.ai.spawn(body.0, agent).expect("the settings are sound")
    }

    fn tick(&mut self) {
        (0..2).for_each(|_| self.ai.update(&self.physics.bodies, &self.physics.colliders, Duration::from_millis(20)));
    }
}

#[test]
fn a_reload_carries_over_only_what_changed_and_keeps_the_state() {
    let mut game = Game::new();
    let (guard, captain) = (game.profiles.agent("guard").unwrap(), game.profiles.agent("captain").unwrap());
    let turncoat = game.spawn(0.0, guard.clone().team(3));
    let blinded = game.spawn(50.0, guard.sight(None));
    let captain = game.spawn(-8.0, captain);
    game.tick();
    assert_eq!(game.ai.state(turncoat), Some("alarmed"));

    let edited = GUARDS.replace("range = 10", "range = 12").replace("state = [", "state = [{ name = 'asleep' }, ");
    assert_eq!(game.profiles.reload_text(&edited, &mut game.ai).unwrap(), [turncoat]);
    game.tick();
    let range = |agent| game.ai.agent(agent).unwrap().senses.sight.map(|sight| sight.range);
    assert_eq!([turncoat, blinded, captain].map(range), [Some(12.0), None, Some(18.0)]);
    assert_eq!(game.ai.agent(turncoat).unwrap().profile.team, Some(3));
    assert_eq!(
        (game.ai.state(turncoat), game.ai.target(turncoat).map(Target::agent)),
        (Some("alarmed"), Some(captain))
    );
}

#[test]
fn a_reload_carries_over_zones_and_what_to_notice() {
    let mut game = Game::new();
    let guard = game.spawn(0.0, game.profiles.agent("guard").unwrap());
    let keys = "fov = 120, dark = 0.5, zones = [{ gain = 0.4 }] }\nnotice.tags = ['blood']\nmemory = {}";
    game.profiles.reload_text(&GUARDS.replace("fov = 120 }", keys), &mut game.ai).unwrap();
    let Agent { senses, handling, .. } = game.ai.agent(guard).unwrap();
    let sight = senses.sight.as_ref().unwrap();
    assert_eq!((sight.dark, &sight.zones[..]), (0.5, &[hulldown::Zone::new().gain(0.4)][..]));
    assert!(senses.notice.is_some_and(|notice| notice.has_tag("blood")) && handling.memory.is_some());
}

#[test]
fn a_bad_file_changes_nothing() {
    let mut game = Game::new();
    let guard = game.profiles.agent("guard").unwrap();
    game.spawn(0.0, guard.clone());
    game.tick();
    let (before, chart) = (game.ai.state_hash(), game.ai.chart("watch"));
    let deep = format!("target.selector = {}'first'{}", "{ aware = 'lost', then = ".repeat(20), " }".repeat(20));
    for (fault, words) in [
        ("sight = { fov = 400 }", "guards.toml:20:17: `fov`: 400 is out of range"),
        ("brain = 'wacth'", "did you mean `watch`?"),
        ("extends = 'odd'", "kinds extend each other in a cycle: odd → odd"),
        ("extends = 'gard'", "did you mean `guard`?"),
        ("fight_only = 'guard'", "only a scene has agents to name"),
        ("kind = 'guard'", "write `extends`"),
        ("[[agent]]", "`agent` belongs in a scene"),
        ("[[kind]]\nname = 'odd'", "another kind is already named `odd`"),
        (&deep, "wrappers nest at most 16 deep"),
    ] {
        let edited = GUARDS.replace("range = 10", "range = 12").replace("calm", "idle");
        let error = game.profiles.reload_text(&format!("{edited}[[kind]]\nname = 'odd'\n{fault}"), &mut game.ai);
        let error = error.unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
        assert_eq!((game.ai.state_hash(), game.ai.chart("watch")), (before, chart.clone()));
        assert_eq!(game.profiles.agent("guard").unwrap(), guard);
    }
}

#[test]
fn a_brain_that_misspells_a_part_of_its_kind_is_refused() {
    let parse = |parts: &str| {
        let text = format!(
            "kind = [{{ name = 'a', brain = 'b'{parts} }}]\nbrain = [{{ name = 'b', tree = 'switch_on(rader)' }}]"
        );
        Profiles::parse(&text, "a.toml", &mut Ai::new()).map(drop).map_err(|error| error.to_string())
    };
    let error = parse(", sensors = [{ name = 'radar' }]").unwrap_err();
    assert!(error.contains("a.toml:2:") && error.contains("did you mean `radar`?"), "{error}");
    assert_eq!(parse(""), Ok(()), "a game may add the sensors itself");
}
