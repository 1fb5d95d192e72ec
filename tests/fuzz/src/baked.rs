//! Baked navmeshes.

use std::fs;
use std::path::Path;

use hulldown::{Random, Vec3};
use hulldown_nav::{Level, NavMesh, PathRules};
use rmpv::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::mutate::{self, Dictionary, how_many, one_in, packed};
use crate::{Failure, Target, in_package};

/// The bytes before the checksum.
const HEAD: usize = 20;

pub struct BakedMeshes {
    head: Vec<u8>,
    tree: Value,
    dictionary: Dictionary,
}

impl BakedMeshes {
    pub fn new() -> Result<Self, Failure> {
        let bytes = fs::read(in_package("../formats/navmesh-1.baked"))?;
        let tree = rmpv::decode::read_value(&mut &bytes[HEAD + 8..])?;
        let meshes = Self { head: bytes[..HEAD].to_vec(), dictionary: Dictionary::of([&tree]), tree };
        NavMesh::from_baked(&meshes.sealed(&packed(&meshes.tree)))?;
        Ok(meshes)
    }

    fn sealed(&self, body: &[u8]) -> Vec<u8> {
        [&self.head, &xxh3_64(body).to_le_bytes()[..], body].concat()
    }
}

impl Target for BakedMeshes {
    fn generate(&self, random: &mut Random) -> (Vec<u8>, &'static str) {
        let mut tree = self.tree.clone();
        (0..how_many(random)).for_each(|_| self.dictionary.mutate(random, &mut tree));
        let mut body = packed(&tree);
        if one_in(random, 8) {
            mutate::bytes(random, &mut body);
        }
        (self.sealed(&body), "baked")
    }

    fn consume(&self, file: &Path) -> Result<(), Failure> {
        let mut mesh = NavMesh::from_baked(&fs::read(file)?)?;
        let places = [[-6.0, -6.0], [6.0, 5.0], [-5.0, 1.0], [2.0, -4.0]].map(|[x, z]| Vec3::new(x, 0.0, z));
        for (from, to) in places.into_iter().flat_map(|from| places.map(|to| (from, to))) {
            mesh.route(from, to, &PathRules::new()).to_string();
        }
        mesh.mend(&Level::new(), 2);
        NavMesh::from_baked(&mesh.bake()).expect("what it bakes loads");
        Ok(())
    }
}
