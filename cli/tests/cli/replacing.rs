//! Which files an output may replace.

use std::fs;
use std::path::Path;

use crate::{Desk, YARD};

/// Every output flag that needs no graphics driver. Each takes its file next.
const COMMANDS: [&str; 6] = [
    "run yard.toml --duration 1 --record",
    "run yard.toml --duration 1 --save",
    "run yard.toml --duration 1 --stats",
    "test yard.toml --junit",
    "sweep yard.toml --seeds 1 --duration 1 --set seed=1,2 --csv",
    "audit floor.toml -o",
];

/// `render` refuses a file before it looks for a driver.
fn all_commands() -> impl Iterator<Item = &'static str> {
    COMMANDS.into_iter().chain(cfg!(feature = "window").then_some("render yard.toml -o"))
}

fn desk() -> Desk {
    let desk = Desk::new();
    let floor = "obstacle = [{ box = [6, 1, 6], position = [0, -0.5, 0] }]";
    desk.write(
        "floor.toml",
        &format!("duration = 0\n{floor}\nagent = [{{ name = 'guard', position = [0, 1, 0], sight = {{}} }}]"),
    );
    desk
}

fn png(colour: png::ColorType) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.set_color(colour);
    encoder.write_header().and_then(|mut it| it.write_image_data(&vec![7; 4 * colour.samples()])).expect("a picture");
    bytes
}

#[test]
fn an_output_replaces_an_empty_file_or_its_own_kind_and_no_other_output() {
    let desk = desk();
    for (index, command) in COMMANDS.iter().enumerate() {
        desk.write(&format!("out{index}"), "");
        desk.out(&format!("{command} out{index}"));
        desk.out(&format!("{command} out{index}"));
    }
    for (own, command) in COMMANDS.iter().enumerate() {
        for other in (0..COMMANDS.len()).filter(|&other| other != own).map(|other| format!("out{other}")) {
            let before = fs::read(desk.path(&other)).unwrap();
            desk.assert_refused(&format!("{command} {other}"), "exists, and is not");
            assert!(!before.is_empty() && fs::read(desk.path(&other)).unwrap() == before);
        }
    }
}

#[test]
fn a_users_file_is_refused_whatever_it_is_called() {
    let desk = desk();
    let files: [(&str, &[u8]); 7] = [
        ("my.toml", YARD.as_bytes()),
        ("notes.mcap", b"notes"),
        ("robot.mcap", b"\x89MCAP0\r\n\x01\x0f\0\0\0\0\0\0\0\0\0\0\0\x07\0\0\0libmcap"),
        ("package.json", b"{ \"ticks\": 3 }"),
        ("pom.xml", b"<?xml version=\"1.0\"?>\n<project/>"),
        ("scores.csv", b"name,runs\nann,3\n"),
        ("texture.png", &png(png::ColorType::Rgba)),
    ];
    for (name, bytes) in files {
        fs::write(desk.path(name), bytes).unwrap();
        for command in all_commands() {
            desk.assert_refused(&format!("{command} {name}"), &format!("{name}: exists, and is not"));
        }
        assert_eq!(fs::read(desk.path(name)).unwrap(), bytes);
    }
    // What a shell makes of `test --junit *.toml`.
    desk.assert_refused("test --junit my.toml yard.toml", "is not a JUnit report");
}

#[test]
fn outputs_of_earlier_releases_are_replaced() {
    let (desk, samples) = (desk(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/formats"));
    for (name, command) in [("recording-1.mcap", 0), ("outpost-2.mcap", 0), ("simulation-1.save", 1)] {
        fs::write(desk.path(name), fs::read(samples.join(name)).unwrap()).unwrap();
        desk.out(&format!("{} {name}", COMMANDS[command]));
    }
    fs::write(desk.path("unsigned.png"), png(png::ColorType::Rgb)).unwrap();
    desk.out("audit floor.toml -o unsigned.png");
}

#[test]
fn an_output_that_cannot_be_written_is_reported_before_anything_is_printed() {
    let desk = desk();
    desk.write("locked", "");
    let mut permissions = fs::metadata(desk.path("locked")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("locked"), permissions).unwrap();
    let too_long = "x".repeat(300);
    let full = cfg!(target_os = "linux").then_some("/dev/full");
    for command in all_commands() {
        for name in ["locked", "nowhere/out", "out/", &too_long].into_iter().chain(full) {
            desk.assert_refused(&format!("{command} {name}"), "cannot be written");
        }
    }
}

#[test]
fn a_run_that_fails_leaves_every_old_output_as_it_was() {
    let desk = desk();
    let outputs = "--record a.mcap --save a.save --stats a.json";
    desk.out(&format!("run yard.toml --duration 1 {outputs}"));
    let contents = || {
        let files = fs::read_dir(desk.path("")).unwrap().map(|entry| entry.unwrap().path());
        files.map(|path| (path.clone(), fs::read(path).unwrap())).collect::<std::collections::BTreeMap<_, _>>()
    };
    let before = contents();
    desk.assert_refused(&format!("run missing.toml {outputs}"), "missing.toml");
    desk.assert_refused("run yard.toml --record a.mcap --stats new.json --save floor.toml", "is not a save");
    // This one has no tick left to record.
    desk.out("run --resume a.save --duration 1 --record a.mcap");
    assert!(contents() == before);
}

#[test]
#[cfg(unix)]
fn pipes_devices_and_links_are_written_through() {
    let desk = desk();
    for command in COMMANDS {
        desk.out(&format!("{command} /dev/null"));
    }
    assert!(desk.out("run yard.toml --quiet --stats /dev/stdout").contains("median_ms"));
    let piped = desk.command("run yard.toml --quiet --record /dev/stdout").output().unwrap();
    assert_eq!(hulldown::record::Recording::from_bytes(piped.stdout, "pipe").unwrap().len(), 81);

    desk.write("log", "earlier\n");
    let log = fs::File::options().append(true).open(desk.path("log")).unwrap();
    assert!(desk.command("test yard.toml --junit /dev/stdout").stdout(log).status().unwrap().success());
    assert!(["earlier", "1 of 1 scene hold", "<testsuites"].iter().all(|words| desk.read("log").contains(words)));

    std::os::unix::fs::symlink("stats.json", desk.path("latest")).unwrap();
    desk.out("run yard.toml --stats latest");
    assert!(desk.path("latest").is_symlink() && desk.read("stats.json").contains("median_ms"));
}
