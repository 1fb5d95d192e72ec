//! Quake `.map` files, as TrenchBroom writes them and the map compilers read them.

mod brush;
mod contents;
mod patch;
mod syntax;

use std::collections::BTreeMap;
use std::path::Path;

use hulldown_files::FileError;
use rapier3d::glamx::Vec3;

use self::contents::Game;
use self::syntax::{Entity, Solid};
use crate::Level;
use crate::saved::Presence;

const LAYER: &str = "_tb_layer";
const GROUP: &str = "_tb_group";

/// The triangles of one brush or patch.
#[derive(Default)]
struct Surface {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

pub(super) fn read(path: &Path, bytes: &[u8], level: &mut Level) -> Result<(), FileError> {
    let text = hulldown_files::decode_lossy(bytes);
    let entities = syntax::parse(&text).map_err(|(bytes, cause)| FileError::at(path, &text, bytes, cause))?;
    let game = Game::of(&text);
    // The world is the default layer, which holds all that names no other.
    let omits_default_layer = entities.iter().any(|it| it.class == "worldspawn" && it.is_left_out_of_export);
    // For each entity that has been added, its node and whether it is left out of the export.
    let mut added: Vec<Option<(u32, bool)>> = vec![None; entities.len()];
    for (number, parent) in parents_first(&entities) {
        let entity = &entities[number];
        if entity.solids.is_empty() && entity.editor_type.is_empty() {
            continue;
        }
        let above = parent.and_then(|parent| added[parent]);
        let is_layer = entity.editor_type == LAYER;
        let is_left_out = entity.is_left_out_of_export
            || above.map_or(omits_default_layer && !is_layer, |(_, is_left_out)| is_left_out);
        let names = [entity.editor_name, entity.target_name, entity.class].map(|name| name.replace("\\\"", "\""));
        let name = names.iter().find(|name| !name.is_empty()).map_or("", String::as_str);
        let node = level.close_node(name, above.map(|(node, _)| node), Presence::Always);
        level.add_names(node, names.iter().map(String::as_str));
        level.nodes[node as usize].is_layer = is_layer;
        added[number] = Some((node, is_left_out));

        for (index, (start, solid)) in entity.solids.iter().enumerate() {
            let fault = |cause: &str| {
                FileError::at(path, &text, *start..start + 1, format!("entity {number}, brush {index}: {cause}"))
            };
            let (presence, texture) = contents::of(solid, entity.class, game);
            let presence = if is_left_out { Presence::WithoutHints } else { presence };
            let surface = match solid {
                Solid::Brush(faces) => brush::surface(faces).ok_or("its faces do not close round anything"),
                Solid::Patch { rows, .. } => patch::surface(rows).ok_or("its control points make no patch"),
            };
            match surface {
                Ok(surface) => level.add_mesh(&surface.vertices, &surface.triangles).map_err(|cause| fault(&cause))?,
                Err(_) if presence == Presence::WithoutHints => continue,
                Err(cause) => {
                    level.warn(|| fault(&format!("{cause}, so it is left out")));
                    continue;
                }
            }
            let own = level.close_node(texture, Some(node), presence);
            if let Solid::Brush(faces) = solid {
                level.add_names(own, faces.iter().map(|face| face.texture));
            }
        }
    }
    Ok(())
}

/// Each entity with its layer or group, in the order of the file, except that none comes before its parent.
fn parents_first(entities: &[Entity<'_>]) -> Vec<(usize, Option<usize>)> {
    let containers = entities.iter().enumerate().filter(|(_, it)| !it.editor_type.is_empty() && !it.id.is_empty());
    let by_id: BTreeMap<_, _> = containers.map(|(index, it)| ((it.editor_type, it.id), index)).rev().collect();
    let parent = |index: usize| {
        let entity = &entities[index];
        by_id.get(&(GROUP, entity.group)).or(by_id.get(&(LAYER, entity.layer))).copied()
    };
    let (mut order, mut is_listed) = (Vec::with_capacity(entities.len()), vec![false; entities.len()]);
    for first in 0..entities.len() {
        // Stopping at one that is listed also ends a circle of groups.
        let ancestry = std::iter::successors(Some(first), |&index| parent(index));
        let new: Vec<_> = ancestry.take_while(|&index| !std::mem::replace(&mut is_listed[index], true)).collect();
        order.extend(new.into_iter().rev().map(|index| (index, parent(index))));
    }
    order
}
