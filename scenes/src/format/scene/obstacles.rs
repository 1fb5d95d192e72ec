//! Reading every `[[obstacle]]`.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown::Obstacle;
use hulldown::frame::TriangleGroup;
use hulldown::rapier3d::glamx::DVec3;
use hulldown::rapier3d::prelude::{Pose, SharedShape};
use hulldown_levels::{Group, Material, Part};

use super::motion::{Motion, rotation_of, turn_about};
use super::script::TimedCommand;
use super::shapes::{GivenShape, Shapes};
use crate::format::document::{Located, Node, Problem, Span, keys_of};
use crate::format::keys::navigation::DoorWord;
use crate::format::keys::numbers::Degrees;
use crate::format::keys::obstacle::{NodeKeys, ObstacleKeys, ShapeKeys};
use crate::format::keys::script::Command;
use crate::format::keys::words::Name;
use crate::format::names::Names;
use crate::format::scene::timing::Timing;

#[derive(Debug)]
pub(crate) struct ObstacleDefinition {
    pub(crate) name: Arc<str>,
    /// `None` for a mesh without faces.
    pub(crate) shape: Option<SharedShape>,
    pub(crate) pose: Pose,
    /// `None` for one that stands still.
    pub(crate) motion: Option<Arc<Motion>>,
    pub(crate) solid: bool,
    /// What the senses are told of it.
    pub(crate) settings: Obstacle,
    pub(crate) spawn_tick: u64,
    /// Its first state, if it is a door.
    pub(crate) door: Option<Located<DoorWord>>,
    /// Its place among the file's obstacles; `None` for a part that was picked out of a mesh.
    pub(crate) entry: Option<usize>,
    /// The nodes of its mesh, if that has several.
    pub(crate) groups: Option<Arc<[TriangleGroup]>>,
    /// The names of the parts that its level file marks as no plain wall, such as clip brushes. They go where it goes.
    marked_parts: Vec<Arc<str>>,
}

pub(super) fn read(
    tables: Vec<Node>,
    timing: Timing,
    shapes: &mut Shapes<'_>,
) -> Result<(Vec<ObstacleDefinition>, Names), Problem> {
    let mut obstacles = Vec::with_capacity(tables.len());
    for (table, number) in tables.into_iter().zip(1..) {
        read_one(table, number, timing, shapes, &mut obstacles)?;
    }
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
    obstacles: &mut Vec<ObstacleDefinition>,
) -> Result<(), Problem> {
    table.allow_only(&[keys_of::<ObstacleKeys>(), keys_of::<ShapeKeys>()])?;
    let nodes =
        table.get("nodes").map(Node::read::<NodeKeys>).transpose().map_err(|it| it.under("nodes"))?.unwrap_or_default();
    let (shape, mesh) = match shapes.take(&mut table, Some(&nodes))? {
        GivenShape::Shape(shape) => (Some(shape), None),
        GivenShape::Mesh(mesh) => (mesh.walls.clone(), Some(mesh)),
        GivenShape::Faceless => (None, None),
        GivenShape::NotGiven => {
            return Err(Problem::at(
                table.span,
                format!("an obstacle needs a shape: `{}`", ShapeKeys::KINDS.join("`, `")),
            ));
        }
    };
    let keys: ObstacleKeys = table.read()?;
    if let Some(nodes) = keys.nodes.as_ref().filter(|_| shape.is_some() && mesh.is_none()) {
        return Err(Problem::at(nodes.span, "only a `mesh` has `nodes`"));
    }
    let radians = |degrees: Degrees| f64::from(degrees.0).to_radians();
    let rotation = match (keys.yaw, keys.rotation) {
        (Some(_), Some(rotation)) => return Err(Problem::at(rotation.span, "give `yaw` or `rotation`, not both")),
        (yaw, None) => turn_about(DVec3::Y, yaw.map_or(0.0, radians)).as_quat(),
        (None, Some(rotation)) => rotation_of(rotation.value),
    };
    if let Some(door) = keys.door.filter(|_| keys.name.is_none()) {
        return Err(Problem::at(door.span, "a door needs a `name`"));
    }
    let solid = keys.solid.unwrap_or(keys.density.is_none());
    let name = keys.name.map_or_else(|| Arc::from(format!("obstacle {number}")), |name| name.value.0);
    if let Some(density) = keys.density {
        check_density(shape.as_ref(), density.span)?;
    }
    let mut settings = Obstacle::new()
        .name(name.clone())
        .blocks_sight(keys.blocks_sight.unwrap_or(solid && keys.density.is_none()))
        .density(keys.density.map(|density| density.0))
        .tags(keys.tags.into_iter().map(|tag| tag.0))
        .stops_shots(keys.stops_shots.unwrap_or(true))
        .muffle(keys.muffle.map(f32::from));
    if let Some(bands) = keys.dims {
        settings = settings.dims(bands.into_iter().map(|band| band.0));
    }
    let path = keys.path.filter(|path| !path.is_empty());
    if let Some(path) = path.as_ref().filter(|_| keys.door.is_some() || !nodes.doors.is_empty()) {
        return Err(Problem::at(path.span, "a door opens where it stands, so it takes no `path`"));
    }
    let motion = path.map(|path| Motion::path(path, keys.r#loop).map(Arc::new)).transpose()?;
    let pose = Pose::from_parts(keys.position.unwrap_or_default().0, rotation);
    let spawn_tick = timing.first_tick_from(keys.spawn_at.unwrap_or_default().0);
    let dims = settings.dims.clone();
    let (marked, chosen): (Vec<&Part>, Vec<&Part>) =
        mesh.iter().flat_map(|mesh| &mesh.parts).partition(|part| part.name.is_none());
    let marked = marked.into_iter().map(|part| {
        let (label, is_solid, blocks_sight, muffle) = match part.material {
            Material::Clip => ("clip", true, false, Some(1.0)),
            Material::Illusion => ("illusion", false, true, None),
            _ => ("glass", true, false, settings.muffle),
        };
        let name: Arc<str> = format!("{name} ({label})").into();
        let blocks_sight = blocks_sight && keys.blocks_sight.unwrap_or(solid);
        ObstacleDefinition {
            settings: settings
                .clone()
                .name(name.clone())
                .blocks_sight(blocks_sight)
                .muffle(muffle)
                .stops_shots(settings.stops_shots && part.material != Material::Clip),
            name,
            shape: Some(part.shape.clone()),
            pose,
            motion: motion.clone(),
            solid: solid && is_solid,
            door: None,
            spawn_tick,
            entry: None,
            groups: groups(&part.groups),
            marked_parts: Vec::new(),
        }
    });
    let marked: Vec<_> = marked.collect();
    obstacles.push(ObstacleDefinition {
        name,
        shape,
        pose,
        motion: motion.clone(),
        solid,
        door: keys.door,
        settings,
        spawn_tick,
        entry: Some(number - 1),
        groups: mesh.as_ref().and_then(|mesh| groups(&mesh.groups)),
        marked_parts: marked.iter().map(|part| part.name.clone()).collect(),
    });
    obstacles.extend(marked);

    let (span, mut doors) = (keys.nodes.map_or(table.span, |nodes| nodes.span), BTreeMap::new());
    for Part { name, material, shape, .. } in chosen {
        let (mut name, mut door) = (name.clone().unwrap_or_default(), None);
        let settings = match material {
            Material::Foliage => {
                Obstacle::new().density(nodes.density.map_or(1.0, f32::from)).tags(["foliage"]).dims(dims.clone())
            }
            Material::Door => {
                // Commands need each door to have a name of its own.
                let count = doors.entry(name.to_lowercase()).and_modify(|count| *count += 1).or_insert(1);
                name = if *count > 1 { format!("{name} {count}").into() } else { name };
                door = Some(Located { value: DoorWord::Shut, span });
                Obstacle::new()
            }
            _ => Obstacle::new().blocks_sight(false),
        };
        let (settings, shape, solid) =
            (settings.name(name.clone()), Some(shape.clone()), *material != Material::Foliage);
        obstacles.push(ObstacleDefinition {
            name,
            shape,
            pose,
            motion: motion.clone(),
            solid,
            door,
            settings,
            spawn_tick,
            entry: None,
            groups: None,
            marked_parts: Vec::new(),
        });
    }
    Ok(())
}

fn groups(nodes: &[Group]) -> Option<Arc<[TriangleGroup]>> {
    (nodes.len() > 1).then(|| nodes.iter().map(|node| TriangleGroup::new(node.name.clone(), node.end)).collect())
}

/// Repeats each command that moves or removes an obstacle for the marked parts of its mesh.
pub(super) fn with_marked_parts(
    script: Vec<TimedCommand>,
    obstacles: &[ObstacleDefinition],
    names: &Names,
) -> Result<Vec<TimedCommand>, Problem> {
    let mut all = Vec::with_capacity(script.len());
    for timed in script {
        let (whole, position) = match &timed.command {
            Command::Remove { obstacle } => (obstacle, None),
            Command::Move { obstacle: Some(obstacle), position, .. } => (obstacle, Some(*position)),
            _ => {
                all.push(timed);
                continue;
            }
        };
        if position.is_some() && obstacles[names.index_at(whole)?].motion.is_some() {
            return Err(Problem::at(whole.span, format!("`{}` follows its `path`, so it cannot be moved", whole.0)));
        }
        for name in &obstacles[names.index_at(whole)?].marked_parts {
            let obstacle = Located { value: Name(names.find_at(name, whole.span)?.clone()), span: whole.span };
            let command = match position {
                Some(position) => Command::Move { agent: None, obstacle: Some(obstacle), position },
                None => Command::Remove { obstacle },
            };
            all.push(TimedCommand { tick: timed.tick, span: timed.span, command, settings: None });
        }
        all.push(timed);
    }
    Ok(all)
}

/// Refuses a shape that cannot have a density.
pub(super) fn check_density(shape: Option<&SharedShape>, span: Span) -> Result<(), Problem> {
    let checked = shape.map_or(Ok(()), |shape| Obstacle::new().density(0.0).check(&*shape.0));
    checked.map_err(|error| Problem::at(span, format!("{error}, which a mesh or a heightfield is not")))
}
