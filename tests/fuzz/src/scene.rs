//! Scene files.

use std::fs;
use std::path::{Path, PathBuf};

use hulldown::Random;
use hulldown_scenes::{Scene, Simulation};
use rmpv::Value;

use crate::mutate::{self, Dictionary, how_many, one_in, pick};
use crate::{Failure, Target, exercise, in_package, samples};

pub struct Scenes {
    samples: Vec<(String, Value)>,
    dictionary: Dictionary,
}

impl Scenes {
    pub fn new(folders: &[PathBuf]) -> Result<Self, Failure> {
        let folders = [folders, &[in_package("seeds"), in_package("../conformance")]].concat();
        let mut texts = samples(&folders, &["toml"])?.iter().map(fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
        texts.extend(exercise::built_in()?.iter().map(|scene| scene.text().to_owned()));
        let samples: Vec<_> =
            texts.into_iter().filter_map(|text| toml::from_str(&text).ok().map(|tree| (text, tree))).collect();
        Ok(Self { dictionary: Dictionary::of(samples.iter().map(|(_, tree)| tree)), samples })
    }
}

impl Target for Scenes {
    fn generate(&self, random: &mut Random) -> (Vec<u8>, &'static str) {
        let (text, tree) = pick(random, &self.samples);
        let mut tree = tree.clone();
        if let Value::Map(entries) = &mut tree
            && !one_in(random, 3)
        {
            // A few long ticks reach the end of the script. Expectations would mostly no longer cover a tick.
            entries.retain(|(key, _)| !matches!(key.as_str(), Some("tick_rate" | "expect")));
            entries.push(("tick_rate".into(), (*pick(random, &[1, 2, 4])).into()));
        }
        (0..how_many(random)).for_each(|_| self.dictionary.mutate(random, &mut tree));
        if let Some(text) = toml::to_string(&tree).ok().filter(|_| !one_in(random, 6)) {
            return (text.into_bytes(), "toml");
        }
        let mut bytes = match one_in(random, 5) {
            true => [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect(),
            false => text.clone().into_bytes(),
        };
        (0..how_many(random)).for_each(|_| mutate::bytes(random, &mut bytes));
        (bytes, "toml")
    }

    fn consume(&self, file: &Path) -> Result<(), Failure> {
        // The name puts the sample meshes beside it.
        let scene = Scene::from_bytes(fs::read(file)?, in_package("seeds/case.toml"))?;
        let mut simulation = Simulation::new(&scene)?;
        exercise::run(&mut simulation);

        let mut resumed = Simulation::load(&simulation.save()?, file).expect("its own save loads");
        simulation.step();
        resumed.step();
        assert_eq!(resumed.state_hash(), simulation.state_hash(), "a resumed run parts from an unbroken one");
        Ok(())
    }
}
