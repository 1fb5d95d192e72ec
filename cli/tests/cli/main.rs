//! The `hulldown` program, run as a user would.

mod audit;
mod bake;
mod behaviour;
mod link;
mod listings;
mod outputs;
mod replacing;
mod run;
mod test;
mod why;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const YARD: &str = r#"name = "Yard"
tick_rate = 10
duration = 8
obstacle = [{ name = "wall", box = [1, 10, 10], position = [10, 0, 0] }]
agent = [
  { name = "guard", team = 1, facing = [1, 0, 0], sight = { fov = 90 }, brain = "sentry" },
  { name = "fox", team = 2, position = [5, 0, 0] },
]
script = [{ at = 1, do = "move", agent = "fox", position = [15, 0, 0] }]
expect = [{ event = "target_lost", agent = "guard", target = "fox", at = 6 }]
"#;

/// A folder to run the program in, which starts with `yard.toml`.
struct Desk(TempDir);

struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().expect("a temporary folder"));
        desk.write("yard.toml", YARD);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).expect(name);
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect(name)
    }

    /// The program with arguments that are separated by spaces, and no display.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hulldown"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().expect("the program starts");
        let text = |bytes| String::from_utf8(bytes).expect("the program prints UTF-8");
        Ran { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Standard output, of a run that must succeed.
    fn out(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, Some(0), "{arguments}\n{}{}", ran.out, ran.err);
        ran.out
    }

    fn json(&self, arguments: &str) -> Vec<Value> {
        self.out(arguments).lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    fn assert_refused(&self, arguments: &str, words: &str) {
        let ran = self.run(arguments);
        assert_eq!((ran.status, &*ran.out), (Some(2), ""), "{arguments}\n{}", ran.err);
        assert!(ran.err.contains(words), "{arguments}\n{}", ran.err);
    }
}
