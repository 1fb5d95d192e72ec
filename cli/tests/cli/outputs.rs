//! Files that the program writes, and ends that come early.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use hulldown::record::Recording;

use crate::{Desk, YARD};

#[test]
fn an_output_never_overwrites_an_input_or_another_output() {
    let desk = Desk::new();
    desk.write("sail.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    desk.write("sea.toml", "obstacle = [{ mesh = 'sail.obj' }]");
    desk.out("run yard.toml --duration 1 --save a.save");
    std::fs::hard_link(desk.path("yard.toml"), desk.path("link")).unwrap();
    let commands = [
        "run yard.toml --save ./yard.toml",
        "run yard.toml --record link",
        "run sea.toml --stats sail.obj",
        "run --resume a.save --save a.save",
        "run --resume a.save --stats yard.toml",
        "test yard.toml --junit yard.toml",
    ];
    commands.into_iter().for_each(|command| desk.assert_refused(command, "is an input"));
    desk.assert_refused("test sea.toml --junit sail.obj", "is not a JUnit report");
    desk.assert_refused("run yard.toml --save out --stats ./out", "is given for two outputs");
    desk.assert_refused("run yard.toml --save nowhere/out", "its folder does not exist");
    assert_eq!(desk.read("yard.toml"), YARD);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_and_files_are_still_finished() {
    let desk = Desk::new();
    for flags in ["--duration 1000000", "--duration 300 --stats stats.json"] {
        let mut command = desk.command(&format!("run yard.toml --json --status {flags}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
    assert!(desk.read("stats.json").contains("\"ticks\": 3001"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported_with_status_2() {
    let desk = Desk::new();
    for flag in ["--save", "--stats", "--record"] {
        desk.assert_refused(&format!("run yard.toml --quiet {flag} /dev/full"), "No space left");
    }
    for command in ["run yard.toml", "test yard.toml", "check yard.toml", "why yard.toml guard fox", "schema", "scenes"]
    {
        let output = desk.command(command).stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{command}");
        assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: cannot write to standard output"));
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_a_whole_recording_and_a_save() {
    let desk = Desk::new();
    let mut command = desk.command("run yard.toml --json --status --duration 1000000 --record a.mcap --save a.save");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next();
    let signal = std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status();
    assert!(signal.unwrap().success());
    lines.for_each(drop);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let recording = Recording::open(desk.path("a.mcap")).unwrap();
    let saved = hulldown_scenes::Simulation::read(desk.path("a.save")).unwrap();
    assert!(recording.is_complete());
    assert_eq!(recording.end(), Some(saved.time()));
}
