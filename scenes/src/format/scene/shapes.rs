//! From shape keys to rapier shapes. Each level file is read once, and each mesh built once for each scale.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hulldown::rapier3d::glamx::{Vec2, Vec3};
use hulldown::rapier3d::parry::utils::Array2;
use hulldown::rapier3d::prelude::SharedShape;
use hulldown_levels::{Import, LevelShapes};
use hulldown_profiles::Extensions;

use super::mesh;
use crate::format::document::{Located, Node, Problem};
use crate::format::includes::Includes;
use crate::format::keys::obstacle::{HeightfieldKeys, NodeKeys, ShapeKeys};
use crate::{Level, files, limits};

const DEFAULT_CELLS: u32 = 64;
/// Heights worked out from hills, for one scene.
const HILL_SAMPLES: usize = 1 << 30;

/// Level files by the name that the scene gives them, the meshes built from them, and all else that it is read with.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assets {
    pub(crate) levels: BTreeMap<String, Arc<Level>>,
    meshes: BTreeMap<(PathBuf, Import), Arc<LevelShapes>>,
    /// What the scene's brains are made of.
    pub(crate) words: Extensions,
    pub(crate) includes: Arc<Includes>,
}

impl Assets {
    pub(crate) fn new(words: Extensions) -> Self {
        Self { words, ..Self::default() }
    }
}

/// What a table's shape keys come to.
pub(super) enum GivenShape {
    NotGiven,
    /// A mesh of points and lines alone.
    Faceless,
    Shape(SharedShape),
    Mesh(Arc<LevelShapes>),
}

pub(super) struct Shapes<'a> {
    folder: &'a Path,
    /// What an earlier reading of the scene, or a save, already holds.
    known: &'a Assets,
    pub(super) assets: Assets,
    /// Every mesh and heightfield, once.
    pub(super) large: Vec<SharedShape>,
    pub(super) warnings: Vec<Problem>,
    by_file: BTreeMap<PathBuf, Arc<Level>>,
    vertices: usize,
    triangles: usize,
    hill_samples: usize,
}

impl<'a> Shapes<'a> {
    pub(super) fn new(folder: &'a Path, known: &'a Assets) -> Self {
        let (assets, (large, warnings, by_file)) = (Assets::new(known.words.clone()), Default::default());
        Self { folder, known, assets, large, warnings, by_file, vertices: 0, triangles: 0, hill_samples: 0 }
    }

    /// Takes the shape keys out of a table, and builds the shape if there is one.
    ///
    /// A mesh without `nodes` is an agent's. Like a door, that must stay one shape.
    pub(super) fn take(&mut self, table: &mut Node, nodes: Option<&NodeKeys>) -> Result<GivenShape, Problem> {
        let entries = table.entries().iter();
        let mut kinds = entries.filter(|entry| ShapeKeys::KINDS.contains(&&*entry.key) && !entry.node.is_false());
        if let (Some(one), Some(other)) = (kinds.next(), kinds.next()) {
            return Err(Problem::at(other.span, format!("`{}` and `{}` are two shapes: give one", one.key, other.key)));
        }
        let keys: ShapeKeys = table.take_keys()?;
        if let Some(file) = &keys.mesh {
            let is_split = nodes.is_some() && table.get("door").is_none();
            return self.mesh(file, &keys, nodes.unwrap_or(&NodeKeys::default()), is_split);
        }
        if let Some(span) = keys.scale.map(|scale| scale.span).or(keys.up.map(|up| up.span)) {
            return Err(Problem::at(span, "only a `mesh` takes `scale` and `up`"));
        } else if let Some(hints) = keys.hints {
            return Err(Problem::at(hints.span, "only a `mesh` takes `hints`"));
        } else if let Some(convention) = keys.convention {
            return Err(Problem::at(convention.span, "only a `mesh` takes a `convention`"));
        }
        let shape = if let Some([x, y, z]) = keys.r#box {
            Some(SharedShape::cuboid(x.0 / 2.0, y.0 / 2.0, z.0 / 2.0))
        } else if let Some(radius) = keys.ball {
            Some(SharedShape::ball(radius.0))
        } else if let Some(Located { value: [radius, height], span }) = keys.capsule {
            if height.0 < 2.0 * radius.0 {
                self.warnings.push(Problem::at(span, "a capsule's height includes its caps, so this one is a ball"));
            }
            Some(SharedShape::capsule_y((height.0 / 2.0 - radius.0).max(0.0), radius.0))
        } else if let Some([radius, height]) = keys.cylinder {
            Some(SharedShape::cylinder(height.0 / 2.0, radius.0))
        } else if let Some(heightfield) = &keys.heightfield {
            Some(self.heightfield(heightfield)?)
        } else {
            keys.plane.then(|| SharedShape::halfspace(Vec3::Y))
        };
        Ok(shape.map_or(GivenShape::NotGiven, GivenShape::Shape))
    }

    /// Takes the shape of an agent or of one of its parts, if one is given.
    pub(super) fn take_for_agent(&mut self, table: &mut Node) -> Result<Option<SharedShape>, Problem> {
        let span = table.get("plane").or(table.get("mesh")).map_or(table.span, |shape| shape.span);
        match self.take(table, None)? {
            GivenShape::NotGiven => Ok(None),
            GivenShape::Shape(shape) if shape.as_halfspace().is_none() => Ok(Some(shape)),
            GivenShape::Shape(_) => Err(Problem::at(span, "an agent cannot be a `plane`, which has no bounds")),
            GivenShape::Mesh(ref mesh) if let Some(walls) = &mesh.walls => Ok(Some(walls.clone())),
            GivenShape::Faceless | GivenShape::Mesh(_) => {
                Err(Problem::at(span, "an agent's mesh needs faces, and this has none"))
            }
        }
    }

    fn mesh(
        &mut self,
        file: &Located<String>,
        keys: &ShapeKeys,
        nodes: &NodeKeys,
        is_split: bool,
    ) -> Result<GivenShape, Problem> {
        let level = self.level(file).map_err(|cause| Problem::at(file.span, cause))?;
        if level.all_triangles().is_empty() {
            let cause = format!("`{}` has no faces (0 triangles), only points or lines: it blocks nothing", file.value);
            self.warnings.push(Problem::at(file.span, cause));
            return Ok(GivenShape::Faceless);
        }
        let key = (level.path().to_owned(), mesh::import(&level, keys, nodes)?.split(is_split));
        if let Some(mesh) = self.assets.meshes.get(&key) {
            return Ok(GivenShape::Mesh(mesh.clone()));
        }
        // Each scale has its own copy of every vertex, also of those that no face uses.
        self.count(level.all_triangles().len().max(level.vertices().len() / 3))
            .map_err(|cause| Problem::at(file.span, cause))?;
        let span = keys.scale.map_or(file.span, |scale| scale.span);
        let mesh = match self.known.meshes.get(&key) {
            Some(mesh) => mesh.clone(),
            None => Arc::new(level.shapes(&key.1).map_err(|error| Problem::at(span, error.cause()))?),
        };
        self.warnings.extend(level.warnings().iter().map(|warning| Problem::at(file.span, warning)));
        if mesh.walls.is_none() && mesh.parts.is_empty() {
            let cause = format!("all of `{}` is left out, by `nodes` or by its `hints`: it blocks nothing", file.value);
            self.warnings.push(Problem::at(file.span, cause));
        }
        self.assets.meshes.insert(key, mesh.clone());
        self.large.extend(mesh.walls.clone());
        Ok(GivenShape::Mesh(mesh))
    }

    fn level(&mut self, written: &str) -> Result<Arc<Level>, String> {
        if let Some(level) = self.assets.levels.get(written) {
            return Ok(level.clone());
        }
        let level = match self.known.levels.get(written) {
            Some(level) => level.clone(),
            None => self.load(&files::resolve(self.folder, written)?)?,
        };
        self.assets.levels.insert(written.to_owned(), level.clone());
        Ok(level)
    }

    fn load(&mut self, path: &Path) -> Result<Arc<Level>, String> {
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(level) = self.by_file.get(&identity) {
            return Ok(level.clone());
        }
        if files::is_special(path) {
            return Err(format!("`{}` is not a file", path.display()));
        }
        let level = Arc::new(Level::load(path).map_err(|error| error.to_string())?);
        self.vertices += level.vertices().len();
        if self.vertices > limits::VERTICES {
            return Err(format!("the scene's levels have more vertices than the limit of {}", limits::VERTICES));
        }
        self.by_file.insert(identity, level.clone());
        Ok(level)
    }

    fn heightfield(&mut self, keys: &Located<HeightfieldKeys>) -> Result<SharedShape, Problem> {
        let (rows, columns) = grid_size(keys)?;
        let cells = (rows - 1).saturating_mul(columns - 1);
        self.count(cells.saturating_mul(2)).map_err(|cause| Problem::at(keys.span, cause))?;
        self.hill_samples += rows * columns * keys.hills.len();
        if self.hill_samples > HILL_SAMPLES {
            return Err(Problem::at(keys.span, format!("cells times hills are beyond the limit of {HILL_SAMPLES}")));
        }
        let size = Vec2::from(keys.size.map(f32::from));
        let heights = Array2::from_fn(rows, columns, |row, column| {
            let share = Vec2::new(column as f32 / (columns - 1) as f32, row as f32 / (rows - 1) as f32);
            let hills = keys.hills.iter().map(|hill| {
                let out = ((share - 0.5) * size).distance(hill.position.map(f32::from).into()) / hill.radius.0;
                let inward = (1.0 - out).max(0.0);
                hill.height.0 * inward * inward * (3.0 - 2.0 * inward)
            });
            keys.heights.as_ref().map_or(0.0, |heights| heights[row][column].0) + hills.sum::<f32>()
        });
        let shape = SharedShape::heightfield(heights, Vec3::new(size.x, 1.0, size.y));
        self.large.push(shape.clone());
        Ok(shape)
    }

    fn count(&mut self, triangles: usize) -> Result<(), String> {
        self.triangles = self.triangles.saturating_add(triangles);
        if self.triangles > limits::TRIANGLES {
            return Err(format!("the scene has more triangles than the limit of {}", limits::TRIANGLES));
        }
        Ok(())
    }
}

/// A heightfield's rows and columns, each at least 2.
fn grid_size(keys: &Located<HeightfieldKeys>) -> Result<(usize, usize), Problem> {
    match (&keys.heights, keys.cells) {
        (Some(_), Some(cells)) => Err(Problem::at(cells.span, "give `heights` or `cells`, not both")),
        (None, Some(cells)) if cells.value == 0 => Err(Problem::at(cells.span, "`cells` must be at least 1")),
        (None, cells) => {
            let side = cells.map_or(DEFAULT_CELLS, |cells| cells.value) as usize + 1;
            Ok((side, side))
        }
        (Some(rows), None) => {
            let columns = rows.first().map_or(0, |row| row.len());
            if let Some(row) = rows.iter().find(|row| row.len() != columns) {
                return Err(Problem::at(
                    row.span,
                    format!("this row has {} heights; the first has {columns}", row.len()),
                ));
            }
            if rows.len() < 2 || columns < 2 {
                return Err(Problem::at(keys.span, "`heights` needs at least two rows of two heights"));
            }
            Ok((rows.len(), columns))
        }
    }
}
