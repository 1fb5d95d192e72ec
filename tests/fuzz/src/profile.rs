//! Profile files, with their state machines, trees and selectors: loaded, run, and replaced by themselves as they run.

use std::fs;
use std::path::Path;
use std::time::Duration;

use hulldown::rapier3d::prelude::*;
use hulldown::{Ai, FrameCapture, Random};
use hulldown_profiles::Profiles;
use rmpv::Value;

use crate::mutate::{self, Dictionary, how_many, one_in, pick};
use crate::{Failure, Target, exercise, in_package, samples};

pub struct ProfileFiles {
    samples: Vec<Value>,
    dictionary: Dictionary,
}

impl ProfileFiles {
    /// The brains of every scene that has some, with a kind for each.
    pub fn new() -> Result<Self, Failure> {
        let files = samples(
            &[in_package("../conformance"), in_package("../../scenes"), in_package("../../profiles/examples")],
            &["toml"],
        )?;
        let mut samples = Vec::new();
        for file in files {
            let mut table: toml::Table = fs::read_to_string(file)?.parse()?;
            table.retain(|key, _| ["kind", "brain", "selector", "query"].contains(&key));
            let names = table
                .get("brain")
                .and_then(toml::Value::as_array)
                .into_iter()
                .flatten()
                .filter_map(|it| it.get("name"));
            let kinds: String = names
                .map(|name| format!("{{ name = {name}, brain = {name}, sight = {{}}, hearing = {{}} }},"))
                .collect();
            if !kinds.is_empty() {
                table.entry("kind").or_insert(format!("[{kinds}]").parse()?);
                samples.push(toml::from_str(&table.to_string())?);
            }
        }
        Ok(Self { dictionary: Dictionary::of(&samples), samples })
    }
}

impl Target for ProfileFiles {
    fn generate(&self, random: &mut Random) -> (Vec<u8>, &'static str) {
        let mut tree = pick(random, &self.samples).clone();
        (0..how_many(random)).for_each(|_| self.dictionary.mutate(random, &mut tree));
        let mut bytes = toml::to_string(&tree).unwrap_or_default().into_bytes();
        if one_in(random, 8) {
            mutate::bytes(random, &mut bytes);
        }
        (bytes, "toml")
    }

    fn consume(&self, file: &Path) -> Result<(), Failure> {
        let (mut physics, mut ai) = (PhysicsWorld::new(), Ai::new());
        let mut profiles = Profiles::load(file, &mut ai)?;
        for (kind, number) in profiles.kinds().flat_map(|kind| [kind; 2]).zip(0..12) {
            let (body, _) = physics.insert(
                RigidBodyBuilder::fixed().translation(Vec3::X * f32::from(number) * 3.0),
                ColliderBuilder::ball(0.5),
            );
            ai.spawn(body, profiles.agent(kind)?.team(number % 2))?;
        }
        ai.set_explaining(true);
        for tick in 0..20 {
            ai.update(&physics.bodies, &physics.colliders, Duration::from_millis(400));
            if tick == 10 {
                profiles.reload(&mut ai).expect("what has loaded loads again");
                ai.load(&ai.save()?).expect("its own save loads");
            }
        }
        exercise::look_at(&FrameCapture::new().capture(&ai, &physics.bodies, &physics.colliders));
        Ok(())
    }
}
