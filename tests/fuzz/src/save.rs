//! Saves of a simulation, each of which holds a save of its `Ai`.
//!
//! rapier's snapshot is damaged only under a checksum that then fails, since rapier trusts what it deserializes.

use std::path::Path;

use hulldown::Random;
use hulldown_scenes::Simulation;
use rmpv::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::mutate::{self, Dictionary, how_many, one_in, packed, pick};
use crate::{Failure, Target, exercise};

/// The bytes before the checksum, in a simulation's save and in an `Ai`'s.
const HEAD: usize = 18;
const AI_HEAD: usize = 12;
const CHECKSUM: usize = 8;

#[derive(Clone)]
struct Save {
    head: Vec<u8>,
    ai_head: Vec<u8>,
    /// The simulation's own data, and the `Ai`.
    trees: [Value; 2],
    snapshot: Vec<u8>,
}

impl Save {
    fn open(bytes: &[u8]) -> Option<Self> {
        let mut rest = bytes.get(HEAD + CHECKSUM..)?;
        let mut section = || {
            let length = u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?);
            rest.split_off(..length as usize)
        };
        let (own, ai, snapshot) = (section()?, section()?, section()?.to_vec());
        let tree = |mut bytes| rmpv::decode::read_value(&mut bytes).ok();
        let trees = [tree(own)?, tree(ai.get(AI_HEAD + CHECKSUM..)?)?];
        Some(Self { head: bytes[..HEAD].to_vec(), ai_head: ai[..AI_HEAD].to_vec(), trees, snapshot })
    }

    fn seal(&self, [own, ai]: [Vec<u8>; 2]) -> Vec<u8> {
        let sealed = |head: &[u8], body: &[u8]| [head, &xxh3_64(body).to_le_bytes(), body].concat();
        let sections = [&own, &sealed(&self.ai_head, &ai), &self.snapshot];
        sealed(
            &self.head,
            &sections.map(|section| [&(section.len() as u64).to_le_bytes(), &section[..]].concat()).concat(),
        )
    }
}

pub struct Saves {
    samples: Vec<Save>,
    dictionary: Dictionary,
}

impl Saves {
    pub fn new() -> Result<Self, Failure> {
        let mut samples = Vec::new();
        for scene in exercise::built_in()? {
            let mut simulation = Simulation::new(&scene)?;
            // One from each scene with vehicles, which are slow to load, and several from the others.
            let count = if simulation.world().bodies().next().is_none() { 5 } else { 1 };
            for _ in 0..count {
                (0..(scene.last_tick() / 6).min(600)).for_each(|_| _ = simulation.step());
                let save = Save::open(&simulation.save()?).ok_or("the layout of saves has changed")?;
                Simulation::load(&save.seal(save.trees.each_ref().map(packed)), "a sample that was sealed again")?;
                samples.push(save);
            }
        }
        Ok(Self { dictionary: Dictionary::of(samples.iter().flat_map(|save| &save.trees)), samples })
    }
}

impl Target for Saves {
    fn generate(&self, random: &mut Random) -> (Vec<u8>, &'static str) {
        let (mut save, part) = (pick(random, &self.samples).clone(), usize::from(!one_in(random, 3)));
        (0..how_many(random)).for_each(|_| self.dictionary.mutate(random, &mut save.trees[part]));
        let mut parts = save.trees.each_ref().map(packed);
        if one_in(random, 10) {
            mutate::bytes(random, &mut parts[part]);
        }
        let mut bytes = save.seal(parts);
        if one_in(random, 20) {
            mutate::bytes(random, &mut bytes);
        }
        (bytes, "save")
    }

    fn consume(&self, file: &Path) -> Result<(), Failure> {
        let mut simulation = Simulation::read(file)?;
        exercise::run(&mut simulation);
        Ok(simulation.save().map(drop)?)
    }
}
