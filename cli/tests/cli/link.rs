//! `run --listen` as a real game in a process of its own.

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use hulldown_link::{Address, Breakpoint, Client, Message, Request, Trigger};
use serde_json::Value;

use crate::{Desk, YARD};

/// Nothing takes this long unless it is broken.
const PATIENCE: Duration = Duration::from_secs(60);

struct Game {
    desk: Desk,
    name: String,
    process: Child,
}

impl Game {
    /// The yard for ten minutes, paused after tick 0. `test` makes the name of its socket unique.
    fn start(test: &str, scene: &str) -> Self {
        let (desk, name) = (Desk::new(), format!("cli-{}-{test}", std::process::id()));
        desk.write("yard.toml", scene);
        let process = Self::spawn(&desk, &name);
        let game = Self { desk, name, process };
        game.until("it listens", |game| game.is_listening());
        game
    }

    fn spawn(desk: &Desk, name: &str) -> Child {
        let mut command = desk.command(&format!("run yard.toml --duration 600 --paused --listen {name}"));
        command.stdout(Stdio::null()).spawn().expect("the program starts")
    }

    fn is_listening(&self) -> bool {
        Client::control(&self.address()).is_ok()
    }

    fn address(&self) -> Address {
        Address::local(&self.name).expect("a valid name")
    }

    fn until(&self, what: &str, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < PATIENCE, "never came to pass: {what}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    fn control(&self, order: &str) -> String {
        self.desk.out(&format!("control {} {order}", self.name))
    }

    fn status(&self) -> Value {
        serde_json::from_str(&self.control("status")).expect("one JSON object")
    }
}

impl Drop for Game {
    /// A run that ends by itself removes its socket.
    fn drop(&mut self) {
        self.desk.run(&format!("control {} set duration=0", self.name));
        if self.desk.run(&format!("control {} resume", self.name)).status != Some(0) {
            self.process.kill().ok();
        }
        let start = Instant::now();
        while self.process.try_wait().is_ok_and(|ended| ended.is_none()) && start.elapsed() < Duration::from_secs(2) {
            std::thread::sleep(Duration::from_millis(10));
        }
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

#[test]
fn a_viewer_attaches_breaks_on_a_state_steps_and_sees_a_change_take_effect() {
    let game = Game::start("whole", YARD);
    let mut viewer = Client::watch(&game.address()).expect("it attaches");
    viewer.ask(Request::Breakpoints(vec![Breakpoint::new(Trigger::Enter("search".into()), None)])).expect("it is set");
    let start = Instant::now();
    viewer.ask(Request::Resume).expect("it resumes");
    let stop = loop {
        match viewer.receive(PATIENCE).expect("the link holds").expect("something comes") {
            Message::State(state) if state.stop.is_some() => break state.stop.expect("it is there"),
            _ => {}
        }
    };
    // The fox goes behind the wall after a second, in real time.
    assert!(stop.tick == 10 && start.elapsed() > Duration::from_millis(850), "{stop:?} after {:?}", start.elapsed());

    assert_eq!(game.control("step 5"), "paused at tick 15\n");
    let status = game.status();
    assert_eq!((&status["tick"], &status["paused"]), (&15.into(), &true.into()));
    let printed = game.desk.json("run yard.toml --json --status --duration 1.5");
    assert_eq!(status["agents"].as_array().expect("a list")[..], printed[printed.len() - 2..]);

    game.control("set agent.guard.sight.line_of_sight=false");
    game.control("step");
    assert_eq!(game.status()["agents"][0]["state"], "attack");
}

#[test]
fn set_takes_the_keys_of_a_sweep_and_refuses_those_that_count_only_at_the_start() {
    let game = Game::start("keys", &YARD.replace("script =", "defaults = { visibility = 1 }\nscript ="));
    for (setting, senses) in [
        ("defaults.visibility=0", false),
        ("agent.fox.visibility=1", true),
        ("defaults.visibility=0.01", true),
        ("obstacle.wall.position=[3,0,0]", false),
        ("obstacle.wall.blocks_sight=false", true),
        ("ambient=0", false),
    ] {
        game.control(&format!("set {setting}"));
        game.control("step 1");
        assert_eq!(game.status()["agents"][0]["sensed"] == serde_json::json!(["fox"]), senses, "{setting}");
    }
    for (setting, words) in [
        ("seed=4", "counts only at the start"),
        ("agent.fox.position=[1,2,3]", "counts only at the start"),
        ("agent.guard.sight.rnage=4", "did you mean `range`?"),
        ("agent.gaurd.team=4", "did you mean `guard`?"),
        ("range", "KEY=VALUE"),
    ] {
        game.desk.assert_refused(&format!("control {} set {setting}", game.name), words);
    }
}

#[test]
fn a_name_is_free_again_once_its_game_has_been_killed() {
    let mut game = Game::start("killed", YARD);
    if cfg!(unix) {
        game.desk.assert_refused(&format!("run yard.toml --listen {}", game.name), "another game is already listening");
    }
    game.process.kill().and_then(|()| game.process.wait()).expect("it ends");
    game.desk.assert_refused(&format!("control {} status", game.name), "no game is listening as");
    game.process = Game::spawn(&game.desk, &game.name);
    game.until("it listens again", Game::is_listening);
}

#[test]
fn tcp_is_refused_without_a_token() {
    let ran = Desk::new().command("run yard.toml --listen tcp://127.0.0.1:0").env_remove("HULLDOWN_TOKEN").output();
    let ran = ran.expect("the program starts");
    assert!(ran.status.code() == Some(2) && String::from_utf8_lossy(&ran.stderr).contains("set HULLDOWN_TOKEN"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_socket_is_its_user_s_alone_and_no_network_port_is_open() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let game = Game::start("private", YARD);
    let files = fs::read_dir(format!("/proc/{}/fd", game.process.id())).expect("its files are listed");
    let targets = files.filter_map(|file| fs::read_link(file.ok()?.path()).ok()?.into_os_string().into_string().ok());
    let sockets: Vec<_> = targets.filter_map(|it| Some(it.strip_prefix("socket:[")?.replace(']', ""))).collect();
    let own_lines = |table: &str| {
        let text = fs::read_to_string(format!("/proc/{}/net/{table}", game.process.id())).unwrap_or_default();
        let is_own = |line: &&str| line.split_whitespace().skip(6).any(|word| sockets.iter().any(|it| it == word));
        text.lines().filter(is_own).map(str::to_owned).collect::<Vec<_>>()
    };
    assert!(["tcp", "tcp6", "udp", "udp6"].into_iter().all(|table| own_lines(table).is_empty()));
    let line = own_lines("unix").into_iter().find(|line| line.contains(&game.name)).expect("it has a local socket");
    let path = std::path::Path::new(&line[line.find('/').expect("that has a path")..]);
    let mode = |path: &std::path::Path| path.metadata().expect("it is there").permissions().mode() & 0o777;
    assert_eq!((mode(path), path.parent().map(mode)), (0o600, Some(0o700)));

    // A folder that others can open is not trusted.
    let runtime = game.desk.path("");
    let folder = runtime.join(path.parent().and_then(|it| it.file_name()).expect("it has a folder"));
    fs::create_dir(&folder)
        .and_then(|()| fs::set_permissions(&folder, fs::Permissions::from_mode(0o777)))
        .expect("made");
    let ran =
        game.desk.command("run yard.toml --listen open").env("XDG_RUNTIME_DIR", runtime).output().expect("it starts");
    assert!(String::from_utf8_lossy(&ran.stderr).contains("that nobody else can open"), "{ran:?}");
}
