//! Reading every `[[obstacle]]`.

use std::sync::Arc;

use hulldown::Obstacle;
use hulldown::rapier3d::glamx::DVec3;
use hulldown::rapier3d::prelude::{Pose, SharedShape};

use super::motion::turn_about;
use super::shapes::{GivenShape, Shapes};
use crate::format::document::{Located, Node, Problem, Span, keys_of};
use crate::format::keys::navigation::DoorWord;
use crate::format::keys::numbers::Degrees;
use crate::format::keys::obstacle::{ObstacleKeys, ShapeKeys};
use crate::format::names::Names;
use crate::format::scene::timing::Timing;

#[derive(Debug)]
pub(crate) struct ObstacleDefinition {
    pub(crate) name: Arc<str>,
    /// `None` for a mesh without faces.
    pub(crate) shape: Option<SharedShape>,
    pub(crate) pose: Pose,
    pub(crate) solid: bool,
    /// What the senses are told of it.
    pub(crate) settings: Obstacle,
    pub(crate) spawn_tick: u64,
    /// Its first state, if it is a door.
    pub(crate) door: Option<Located<DoorWord>>,
}

pub(super) fn read(
    tables: Vec<Node>,
    timing: Timing,
    shapes: &mut Shapes<'_>,
) -> Result<(Vec<ObstacleDefinition>, Names), Problem> {
    let obstacles = tables.into_iter().zip(1..).map(|(table, number)| read_one(table, number, timing, shapes));
    let mut obstacles = obstacles.collect::<Result<Vec<_>, _>>()?;
    obstacles.sort_by_key(|obstacle| obstacle.spawn_tick);
    let mut names = Names::new("obstacle");
    obstacles.iter().for_each(|obstacle| names.add_shared(obstacle.name.clone()));
    Ok((obstacles, names))
}

fn read_one(
    mut table: Node,
    number: usize,
    timing: Timing,
    shapes: &mut Shapes<'_>,
) -> Result<ObstacleDefinition, Problem> {
    table.allow_only(&[keys_of::<ObstacleKeys>(), keys_of::<ShapeKeys>()])?;
    let shape = match shapes.take(&mut table)? {
        GivenShape::Shape(shape) => Some(shape),
        GivenShape::Faceless => None,
        GivenShape::NotGiven => {
            return Err(Problem::at(
                table.span,
                format!("an obstacle needs a shape: `{}`", ShapeKeys::KINDS.join("`, `")),
            ));
        }
    };
    let keys: ObstacleKeys = table.read()?;
    let radians = |degrees: Degrees| f64::from(degrees.0).to_radians();
    let rotation = match (keys.yaw, keys.rotation) {
        (Some(_), Some(rotation)) => return Err(Problem::at(rotation.span, "give `yaw` or `rotation`, not both")),
        (yaw, None) => turn_about(DVec3::Y, yaw.map_or(0.0, radians)),
        (None, Some(rotation)) => {
            let [x, y, z] = rotation.map(radians);
            turn_about(DVec3::Z, z) * turn_about(DVec3::Y, y) * turn_about(DVec3::X, x)
        }
    };
    if let Some(door) = keys.door.filter(|_| keys.name.is_none()) {
        return Err(Problem::at(door.span, "a door needs a `name`"));
    }
    let solid = keys.solid.unwrap_or(keys.density.is_none());
    let name = keys.name.map_or_else(|| Arc::from(format!("obstacle {number}")), |name| name.value.0);
    if let Some(density) = keys.density {
        check_density(shape.as_ref(), density.span)?;
    }
    let settings = Obstacle::new()
        .name(name.clone())
        .blocks_sight(keys.blocks_sight.unwrap_or(solid && keys.density.is_none()))
        .density(keys.density.map(|density| density.0))
        .tags(keys.tags.into_iter().map(|tag| tag.0))
        .muffle(keys.muffle.map(f32::from));
    Ok(ObstacleDefinition {
        name,
        shape,
        pose: Pose::from_parts(keys.position.unwrap_or_default().0, rotation.as_quat()),
        solid,
        door: keys.door,
        settings,
        spawn_tick: timing.first_tick_from(keys.spawn_at.unwrap_or_default().0),
    })
}

/// Refuses a shape that cannot have a density.
pub(super) fn check_density(shape: Option<&SharedShape>, span: Span) -> Result<(), Problem> {
    let checked = shape.map_or(Ok(()), |shape| Obstacle::new().density(0.0).check(&*shape.0));
    checked.map_err(|error| Problem::at(span, format!("{error}, which a mesh or a heightfield is not")))
}
