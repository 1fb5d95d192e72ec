//! The sample save of version 1, which every later release must open.

use std::fs;

use hulldown::Record;
use hulldown_scenes::{Scene, Simulation};

use crate::saves::sealed;
use crate::{project, run, run_on, start};

const SAMPLE: &str = "tests/formats/simulation-1.save";
const SAVED_TICK: u64 = 60;

fn sample_scene() -> Scene {
    let parts = ["scene-1.toml", "vehicles-1.toml"].map(|name| project("tests/formats").join(name));
    let text = parts.map(|path| fs::read_to_string(path).expect("the sample is there")).join("\n");
    // A save holds this path, so it must not be that of one machine.
    Scene::parse(&text, "../tests/formats/simulation-1.toml").unwrap_or_else(|error| panic!("{error}"))
}

fn mid_fight() -> Simulation {
    let mut simulation = start(&sample_scene());
    while simulation.step() < SAVED_TICK {}
    simulation
}

/// Tanks may learn to fight better, so only the others are held to an exact result. Sentences round their numbers,
/// which may differ in the last digit from one platform to another.
fn sentences_without_tanks(records: &[Record]) -> Vec<String> {
    let later = records.iter().filter(|record| record.tick() > SAVED_TICK).map(ToString::to_string);
    later.filter(|sentence| !sentence.contains("tank ")).collect()
}

#[test]
fn the_sample_save_opens_and_goes_on_with_its_shells_in_flight() {
    if std::env::var_os("UPDATE_SAMPLES").is_some() {
        mid_fight().write(project(SAMPLE)).unwrap();
    }
    let mut resumed = Simulation::read(project(SAMPLE)).unwrap();
    assert_eq!(resumed.tick(), Some(SAVED_TICK));
    let sentences = sentences_without_tanks(&run_on(&mut resumed.clone()));
    assert!(sentences.len() > 100);
    // The dying medic had walked on until the save, and stays there. In a new run it stops where it is hit.
    let of_new_run = sentences_without_tanks(&run(&sample_scene()));
    assert_eq!(sentences, Vec::from_iter(of_new_run.iter().map(|it| it.replace("[0, 1, 2.45]", "[0, 1, 3.05]"))));

    let mut in_flight: Vec<_> = resumed.world().shells().iter().map(|shell| shell.origin).collect();
    let mut hits = 0;
    while !resumed.is_finished() {
        resumed.step();
        for impact in resumed.world().impacts() {
            let saved = in_flight.iter().position(|&origin| origin == impact.shell.origin);
            hits += usize::from(saved.map(|index| in_flight.remove(index)).is_some() && impact.agent.is_some());
        }
    }
    assert!(hits > 0 && in_flight.is_empty(), "{hits} of the saved shells hit, and {in_flight:?} never landed");
}

/// The three sections of a save.
fn sections(bytes: &[u8]) -> [Vec<u8>; 3] {
    let mut rest = &bytes[26..];
    [(); 3].map(|()| {
        let (length, after) = rest.split_first_chunk().expect("a length");
        let (section, after) = after.split_at(u64::from_le_bytes(*length) as usize);
        rest = after;
        section.to_vec()
    })
}

fn assembled(head: &[u8], sections: &[Vec<u8>]) -> Vec<u8> {
    let body = sections.iter().flat_map(|section| [&(section.len() as u64).to_le_bytes(), &section[..]].concat());
    sealed(head[..26].iter().copied().chain(body).collect())
}

#[test]
fn a_save_can_gain_fields_and_sections() {
    let original = mid_fight();
    let bytes = original.save().unwrap();
    let [mut own, ai, snapshot] = sections(&bytes);
    // A short MessagePack map has its length in its first byte.
    own[0] += 1;
    own.extend(b"\xa7weather\xa4rain");
    let grown = Simulation::load(&assembled(&bytes, &[own, ai, snapshot, b"more".to_vec()]), "game.save").unwrap();
    assert_eq!(grown.state_hash(), original.state_hash());
}

#[test]
fn a_snapshot_that_this_build_of_rapier_cannot_read_gives_way_to_the_poses() {
    let original = mid_fight();
    let bytes = original.save().unwrap();
    let [own, ai, _] = sections(&bytes);
    let rebuilt = Simulation::load(&assembled(&bytes, &[own, ai, b"another layout".to_vec()]), "game.save").unwrap();
    assert_eq!(rebuilt.statuses().collect::<Vec<_>>(), original.statuses().collect::<Vec<_>>());
}
