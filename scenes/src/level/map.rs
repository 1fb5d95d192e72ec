//! Quake `.map` files, as TrenchBroom writes them. Each brush is what lies behind all of its planes.

use std::path::Path;

use hulldown::rapier3d::glamx::DVec3;
use quake_map::{Brush, Entity, TextParseError};

use super::{Level, Presence};
use crate::{SceneError, files, limits};

/// In the map's units: a face starts this large, and one that is still so large belongs to an open brush.
const ENDLESS: f64 = 1e7;
/// Corners are rounded to this, so that brushes that touch share theirs.
const GRID: f64 = 1.0 / 1024.0;
/// A brush with these textures alone is a note to the compiler or the game.
const TOOL_TEXTURES: [&str; 9] =
    ["trigger", "clip", "playerclip", "monsterclip", "skip", "hint", "hintskip", "origin", "areaportal"];

pub(super) fn read(path: &Path, bytes: &[u8], level: &mut Level) -> Result<(), SceneError> {
    let text = files::tidy(encoding_rs::UTF_8.decode(bytes).0.into_owned());
    let map = quake_map::parse(&mut text.as_bytes()).map_err(|error| refusal(path, &text, &error))?;
    for (number, entity) in map.entities.iter().enumerate().filter(|(_, entity)| !entity.brushes.is_empty()) {
        let name = ["_tb_name", "targetname", "classname"].into_iter().find_map(|key| value(entity, key));
        let parent = level.close_node(name.unwrap_or_default(), None, Presence::Always);
        let is_wall = !value(entity, "classname").is_some_and(|class| class.starts_with("trigger_"))
            && value(entity, "_tb_layer_omit_from_export") != Some("1");
        for (index, brush) in entity.brushes.iter().enumerate() {
            add_brush(brush, level)
                .map_err(|cause| SceneError::new(path, format!("entity {number}, brush {index}: {cause}")))?;
            let mut textures = brush.iter().map(|face| face.texture.to_str().unwrap_or_default());
            let texture = textures.find(|texture| !is_tool_or_liquid(texture));
            let presence = if is_wall && texture.is_some() { Presence::Always } else { Presence::WithoutHints };
            level.close_node(texture.unwrap_or_default(), Some(parent), presence);
        }
    }
    Ok(())
}

fn refusal(path: &Path, text: &str, error: &TextParseError) -> SceneError {
    let (TextParseError::Lexer(fault) | TextParseError::Parser(fault)) = error else {
        return SceneError::new(path, error);
    };
    let cause = format!("is not a map in the format of Quake, Quake II or Valve: {}", fault.message);
    let Some(line) = fault.line_number else { return SceneError::new(path, cause) };
    let start = text.split_inclusive('\n').take(line.get() as usize - 1).map(str::len).sum();
    SceneError::at(path, text, start..text.len(), cause)
}

fn value<'a>(entity: &'a Entity, key: &str) -> Option<&'a str> {
    entity.edict.iter().find(|(own, _)| own.as_bytes() == key.as_bytes())?.1.to_str().ok()
}

fn is_tool_or_liquid(texture: &str) -> bool {
    let name = texture.rsplit('/').next().unwrap_or(texture);
    name.starts_with('*') || TOOL_TEXTURES.iter().any(|tool| name.eq_ignore_ascii_case(tool))
}

/// Its outward normal, and a point on it.
type Plane = (DVec3, DVec3);

fn add_brush(brush: &Brush, level: &mut Level) -> Result<(), String> {
    if brush.len() > limits::BRUSH_FACES {
        return Err(format!("more faces than the limit of {}", limits::BRUSH_FACES));
    }
    let plane = |[a, b, c]: [DVec3; 3]| Some(((a - b).cross(c - b).try_normalize()?, b));
    let planes: Option<Vec<Plane>> = brush.iter().map(|face| plane(face.half_space.map(DVec3::from))).collect();
    let planes = planes.ok_or("the three points of a face lie on one line")?;
    for (index, &(normal, point)) in planes.iter().enumerate() {
        let (across, along) =
            (normal.any_orthonormal_vector() * ENDLESS, normal.cross(normal.any_orthonormal_vector()) * ENDLESS);
        let whole = [across + along, along - across, -across - along, across - along].map(|way| point + way).to_vec();
        let others = planes.iter().enumerate().filter(|&(other, _)| other != index);
        let mut face: Vec<DVec3> = others.fold(whole, |face: Vec<DVec3>, (_, &plane)| behind(&face, plane));
        if face.iter().any(|corner| corner.distance(point) > ENDLESS / 2.0) {
            return Err("its faces do not close round anything".to_owned());
        }
        face.iter_mut().for_each(|corner| *corner = (*corner / GRID).round() * GRID);
        face.dedup();
        level.make_room(face.len())?;
        let first = level.vertices.len() as u32;
        face.iter().try_for_each(|corner| level.add_vertex(corner.as_vec3()))?;
        level.triangles.extend((2..face.len() as u32).map(|corner| [first, first + corner - 1, first + corner]));
    }
    Ok(())
}

/// The part of a convex polygon that is behind a plane.
fn behind(polygon: &[DVec3], (normal, point): Plane) -> Vec<DVec3> {
    let slack = GRID / 8.0;
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [near, far] = [from, to].map(|corner| (corner - point).dot(normal));
        kept.extend((near <= slack).then_some(from));
        if near.min(far) < -slack && near.max(far) > slack {
            kept.push(from.lerp(to, near / (near - far)));
        }
    }
    kept
}
