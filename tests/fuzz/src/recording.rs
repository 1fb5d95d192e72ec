//! Recordings: the MCAP container, the messages in its chunks, and the frames in those.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hulldown::frame::Frame;
use hulldown::record::{Recorder, Recording};
use hulldown::{FrameCapture, Random};
use hulldown_scenes::Simulation;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use rmpv::Value;

use crate::mutate::{self, Dictionary, below, how_many, one_in, packed, pick};
use crate::{Failure, Target, exercise};

const MAGIC: usize = 8;
const MESSAGE: u8 = 5;
const CHUNK: u8 = 6;
/// The bytes before the data of a message, and before the records of a chunk that is not compressed.
const MESSAGE_HEAD: usize = 22;
const CHUNK_HEAD: usize = 40;

pub struct Recordings {
    files: Vec<Vec<u8>>,
    frames: Vec<Value>,
    dictionary: Dictionary,
    scratch: PathBuf,
}

impl Recordings {
    pub fn new(folder: &Path) -> Result<Self, Failure> {
        let (mut files, mut frames, scratch) = (Vec::new(), Vec::new(), folder.join("sample.mcap"));
        for scene in exercise::built_in()? {
            let (mut simulation, mut capture) = (Simulation::new(&scene)?, FrameCapture::new());
            let mut recorder = Recorder::create(&scratch, scene.name())?;
            simulation.ai_mut().set_explaining(true);
            for _ in 0..3 {
                (0..(scene.last_tick() / 4).min(150)).for_each(|_| _ = simulation.step());
                for _ in 0..3 {
                    simulation.step();
                    recorder.record(&simulation.frame(&mut capture))?;
                }
                frames.push(rmp_serde::from_slice(&rmp_serde::to_vec_named(&simulation.frame(&mut capture))?)?);
            }
            recorder.finish()?;
            files.push(fs::read(&scratch)?);
        }
        Ok(Self { files, dictionary: Dictionary::of(&frames), frames, scratch })
    }

    /// A sound file around a frame that makes no sense.
    fn of_odd_frame(&self, random: &mut Random) -> Result<Vec<u8>, Failure> {
        let mut frame = pick(random, &self.frames).clone();
        (0..how_many(random)).for_each(|_| self.dictionary.mutate(random, &mut frame));
        let mut recorder = Recorder::create(&self.scratch, "odd")?;
        recorder.record(&rmp_serde::from_slice::<Frame>(&packed(&frame))?)?;
        recorder.finish()?;
        Ok(fs::read(&self.scratch)?)
    }

    fn damage_message(&self, random: &mut Random, message: &mut Vec<u8>) {
        let mut data = decompress_to_vec_zlib(&message.split_off(MESSAGE_HEAD)).expect("messages are zlib");
        let mut rest = &data[..];
        match rmpv::decode::read_value(&mut rest) {
            Ok(mut tree) if rest.is_empty() && !one_in(random, 5) => {
                self.dictionary.mutate(random, &mut tree);
                data = packed(&tree);
            }
            _ => (0..how_many(random)).for_each(|_| mutate::bytes(random, &mut data)),
        }
        message.extend(compress_to_vec_zlib(&data, 0));
    }
}

impl Target for Recordings {
    fn generate(&self, random: &mut Random) -> (Vec<u8>, &'static str) {
        if let Some(Ok(bytes)) = one_in(random, 2).then(|| self.of_odd_frame(random)) {
            return (bytes, "mcap");
        }
        let mut bytes = pick(random, &self.files).clone();
        if one_in(random, 5) {
            mutate::bytes(random, &mut bytes);
            return (bytes, "mcap");
        }
        let (magic, body) = (&bytes[..MAGIC], &bytes[MAGIC..bytes.len() - MAGIC]);
        let body = change_one(random, body, CHUNK, |random, chunk| {
            let records = chunk.split_off(CHUNK_HEAD);
            let records = change_one(random, &records, MESSAGE, |random, message| self.damage_message(random, message));
            // After two times: the size, a checksum of 0 for none, no compression, and the size again.
            let size = (records.len() as u64).to_le_bytes();
            *chunk = [&chunk[..16], &size, &[0; 8], &size, &records].concat();
        });
        ([magic, &body, magic].concat(), "mcap")
    }

    fn consume(&self, file: &Path) -> Result<(), Failure> {
        let mut recording = Recording::open(file)?;
        recording.index_at(recording.end().unwrap_or(Duration::MAX) / 2)?;
        let mut refusal = Ok(());
        for index in (0..recording.len().min(12)).rev().step_by(3) {
            let summaries = recording.summaries(index).map(drop);
            refusal = refusal.and(summaries).and(recording.frame(index).map(|frame| exercise::look_at(&frame)));
        }
        Ok(refusal?)
    }
}

/// Changes the body of one record with that opcode, in a row of MCAP records.
fn change_one(
    random: &mut Random,
    mut row: &[u8],
    opcode: u8,
    change: impl FnOnce(&mut Random, &mut Vec<u8>),
) -> Vec<u8> {
    let mut records = Vec::new();
    while let [kind, a, b, c, d, _, _, _, _, rest @ ..] = row {
        let (body, after) = rest.split_at(u32::from_le_bytes([*a, *b, *c, *d]) as usize);
        records.push((*kind, body.to_vec()));
        row = after;
    }
    // Hulldown never reads the events in JSON.
    let is_wanted =
        |kind: u8, body: &[u8]| kind == opcode && (opcode != MESSAGE || body.get(MESSAGE_HEAD) != Some(&b'{'));
    let place = below(random, records.iter().filter(|(kind, body)| is_wanted(*kind, body)).count());
    if let Some((_, body)) = records.iter_mut().filter(|(kind, body)| is_wanted(*kind, body)).nth(place) {
        change(random, body);
    }
    records.iter().flat_map(|(kind, body)| [&[*kind][..], &(body.len() as u64).to_le_bytes(), body].concat()).collect()
}
