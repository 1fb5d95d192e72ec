//! The obstacles of a kept scene, as they come, move and go.

use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown::Frame;
use hulldown::frame::Piece;
use hulldown::rapier3d::prelude::{Pose, Rotation};

use super::shapes;
use super::writer::{Writer, number, point, quoted, rotation};

/// An obstacle that turns further than this many radians is replaced, since no command turns one.
const TURN: f32 = 0.02;

/// An obstacle of the scene, and the piece that it stands for as it is now.
struct Standing {
    name: String,
    piece: Piece,
    /// The obstacle's pose within the piece's frame.
    offset: Pose,
}

pub(super) fn write(writer: &mut Writer<'_>) {
    let (mut standing, mut before) = (BTreeMap::<_, Option<Standing>>::new(), None::<&Frame>);
    for &frame in writer.frames {
        let last = before.replace(frame);
        if last.is_some_and(|last| Arc::ptr_eq(&last.scenery, &frame.scenery) && last.movers == frame.movers) {
            continue;
        }
        let (tick, mut old) = (writer.tick(frame), std::mem::take(&mut standing));
        // Triggers are nothing to the senses.
        for piece in frame.pieces().filter(|it| !it.ignored && (it.solid || it.blocks_sight || it.density.is_some())) {
            let now = match old.remove(&piece.id) {
                Some(Some(known)) => follow(writer, tick, known, piece),
                Some(None) => None,
                None => add(writer, tick, piece),
            };
            standing.insert(piece.id, now);
        }
        for gone in old.into_values().flatten() {
            writer.command(tick, "remove", format!("obstacle = {}", gone.name));
        }
    }
}

fn follow(writer: &mut Writer<'_>, tick: u64, mut known: Standing, piece: &Piece) -> Option<Standing> {
    let old = &known.piece;
    let has_turned = (old.pose.rotation.inverse() * piece.pose.rotation).xyz().length() * 2.0 > TURN;
    let is_alike = (&old.form, old.solid, old.blocks_sight, old.muffle, &old.tags, old.density.is_some())
        == (&piece.form, piece.solid, piece.blocks_sight, piece.muffle, &piece.tags, piece.density.is_some());
    if has_turned || !is_alike {
        writer.command(tick, "remove", format!("obstacle = {}", known.name));
        return add(writer, tick, piece);
    }
    if let Some(density) = piece.density.filter(|_| piece.density != old.density) {
        writer.command(tick, "set", format!("obstacle = {}, density = {}", known.name, number(density)));
    }
    if old.pose.translation != piece.pose.translation {
        let position = point((piece.pose * known.offset).translation);
        writer.command(tick, "move", format!("obstacle = {}, position = {position}", known.name));
    }
    known.piece.density = piece.density;
    known.piece.pose.translation = piece.pose.translation;
    Some(known)
}

fn add(writer: &mut Writer<'_>, tick: u64, piece: &Piece) -> Option<Standing> {
    let shape = &**piece.form;
    let (key, offset) = match shapes::primitive(shape) {
        Some(primitive) => primitive,
        None if piece.density.is_some() => {
            writer.omit(format!("{} has become a box, since a mesh cannot have a density.", piece.label()));
            shapes::bounds(shape)
        }
        None => {
            let Some(mesh) = shapes::mesh(writer, shape) else {
                writer.omit(format!("{} is left out, since its shape has no faces.", piece.label()));
                return None;
            };
            (mesh, Pose::IDENTITY)
        }
    };
    let (name, pose) = (quoted(&writer.free_name("obstacle", &piece.label())), piece.pose * offset);
    let mut lines = vec![format!("name = {name}"), key, format!("position = {}", point(pose.translation))];
    lines.extend((pose.rotation != Rotation::IDENTITY).then(|| format!("rotation = {}", rotation(pose.rotation))));
    if !(piece.solid && piece.blocks_sight && piece.density.is_none()) {
        lines.push(format!("solid = {}\nblocks_sight = {}", piece.solid, piece.blocks_sight));
    }
    lines.extend(piece.density.map(|density| format!("density = {}", number(density))));
    lines.extend(piece.muffle.map(|muffle| format!("muffle = {}", number(muffle))));
    if !piece.tags.is_empty() {
        lines.push(format!("tags = [{}]", piece.tags.iter().map(|tag| quoted(tag)).collect::<Vec<_>>().join(", ")));
    }
    lines.extend((tick > 0).then(|| format!("spawn_at = {}", writer.seconds(tick))));
    writer.table("obstacle", &lines);
    Some(Standing { name, piece: piece.clone(), offset })
}
