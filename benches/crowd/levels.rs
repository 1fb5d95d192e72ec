//! The two triangle meshes: Recast's samples if they are at hand, or else generated ones of the same size and kind.

use std::path::PathBuf;

use hulldown_core::Random;
use rapier3d::math::Vec3;
use rapier3d::prelude::SharedShape;

/// The folder that holds `recast/undulating.obj` and `recast/dungeon.obj`, if there is one.
pub(crate) fn folder() -> Option<PathBuf> {
    std::env::var_os("HULLDOWN_LEVELS").map(PathBuf::from).filter(|folder| folder.join("recast").is_dir())
}

/// The height of rolling ground.
pub(crate) fn height(x: f32, z: f32) -> f32 {
    2.5 * (x * 0.17).sin() * (z * 0.13).cos() + 1.5 * (x * 0.07 + z * 0.23).sin()
}

pub(crate) fn hills() -> SharedShape {
    load("recast/undulating.obj").unwrap_or_else(|| {
        let mut mesh = Sheets::default();
        mesh.add([50, 50], |u, v| Vec3::new(v * 100.0, height(v * 100.0, u * 100.0), u * 100.0));
        mesh.into_shape()
    })
}

pub(crate) fn dungeon() -> SharedShape {
    load("recast/dungeon.obj").unwrap_or_else(|| {
        let (mut mesh, mut random) = (Sheets::default(), Random::new(0, 0));
        for room in 0..48 {
            let corner = Vec3::new((room % 6) as f32, random.between(0.0, 0.3), (room / 6) as f32) * 12.0;
            mesh.add([5, 5], |u, v| corner + Vec3::new(v, 0.0, u) * 12.0);
            for along in [Vec3::X, Vec3::Z] {
                let length = random.between(3.0, 10.0);
                mesh.add([8, 5], |u, v| corner + along * length * u + Vec3::Y * 7.0 * v);
            }
        }
        mesh.into_shape()
    })
}

fn load(name: &str) -> Option<SharedShape> {
    let options = tobj::LoadOptions { triangulate: true, ..Default::default() };
    let (models, _) = tobj::load_obj(folder()?.join(name), &options).expect("the level should be readable");
    let mut sheets = Sheets::default();
    for tobj::Model { mesh, .. } in models {
        let first = sheets.corners.len() as u32;
        sheets.corners.extend(mesh.positions.chunks_exact(3).map(Vec3::from_slice));
        sheets
            .triangles
            .extend(mesh.indices.as_chunks().0.iter().map(|corners: &[u32; 3]| corners.map(|it| it + first)));
    }
    Some(sheets.into_shape())
}

#[derive(Default)]
struct Sheets {
    corners: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

impl Sheets {
    /// Adds a grid of cells, whose corners `place` gives for coordinates from 0 to 1.
    fn add(&mut self, [columns, rows]: [u32; 2], place: impl Fn(f32, f32) -> Vec3) {
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
            let (here, above) = (self.corners.len() as u32, self.corners.len() as u32 + columns + 1);
            self.corners.push(place(column as f32 / columns as f32, row as f32 / rows as f32));
            if row < rows && column < columns {
                self.triangles.extend([[here, here + 1, above], [here + 1, above + 1, above]]);
            }
        }
    }

    fn into_shape(self) -> SharedShape {
        SharedShape::trimesh(self.corners, self.triangles).expect("there are triangles")
    }
}
