//! Wavefront OBJ. Only vertices and faces matter, so reading them here lets every error name its line.

use std::path::Path;

use rapier3d::glamx::Vec3;

use hulldown_files::{self as files, FileError, spelling};

use crate::name_hint::Hint;
use crate::saved::Presence;
use crate::{Level, limits, polygon};

/// More words than this do not fit in a name.
const GROUPS_OF_A_FACE: usize = limits::NAME / 2;

pub(super) fn read(path: &Path, bytes: &[u8], level: &mut Level) -> Result<(), FileError> {
    // Comments and the names of materials come in any encoding.
    let text = files::decode_lossy(bytes);
    let fault = |start: usize, record: &str, cause| FileError::at(path, &text, start..start + record.len(), cause);

    // A face may name a vertex that comes after it, so the vertices go first.
    for (start, record) in records(&text) {
        let mut words = words(record);
        match words.next() {
            Some("v") => vertex(words).and_then(|vertex| level.add_vertex(vertex)),
            Some("surf") => Err("curved surfaces cannot be read: export the level as polygons".to_owned()),
            _ => Ok(()),
        }
        .map_err(|cause| fault(start, record, cause))?;
    }
    let mut vertices_so_far = 0;
    let mut corners = Vec::new();
    let (mut object, mut names) = (None, Vec::new());
    for (start, record) in records(&text) {
        let mut words = words(record);
        match words.next() {
            Some("v") => vertices_so_far += 1,
            Some(word @ ("o" | "g")) => {
                close_group(level, &std::mem::replace(&mut names, words.take(GROUPS_OF_A_FACE).collect()), object);
                if level.nodes.len() >= limits::NODES {
                    let cause = format!("more objects and groups than the limit of {}", limits::NODES);
                    return Err(fault(start, record, cause));
                }
                if word == "o" {
                    // An object has one name, which may have spaces.
                    let name = std::mem::take(&mut names).join(" ");
                    object = Some(level.close_node(&name, None, presence(&name)));
                }
            }
            Some("l" | "p") => level.has_lines = !level.vertices.is_empty(),
            Some("f") => {
                face(words, vertices_so_far, &mut corners, level).map_err(|cause| fault(start, record, cause))?
            }
            _ => {}
        }
    }
    close_group(level, &names, object);
    Ok(())
}

/// `g a b` puts faces in two groups. Some exporters mean one name with a space by it, so that counts too.
fn close_group(level: &mut Level, names: &[&str], object: Option<u32>) {
    if level.triangles.len() as u32 == level.nodes.last().map_or(0, |last| last.triangles.end) {
        return;
    }
    let object_node = object.map(|object| &level.nodes[object as usize]);
    let is_wall = object_node.is_none_or(|object| object.presence == Presence::Always)
        && names.iter().all(|name| presence(name) == Presence::Always);
    let name = match object_node {
        Some(object) if names.is_empty() => object.name.to_string(),
        _ => names.join(" "),
    };
    let node = level.close_node(&name, object, if is_wall { presence(&name) } else { Presence::WithoutHints });
    level.add_names(node, names.iter().copied());
}

fn presence(name: &str) -> Presence {
    if matches!(Hint::of(name), Some(Hint::Skip | Hint::NoWall)) { Presence::WithoutHints } else { Presence::Always }
}

/// Each line, joined with the next if it ends in a backslash, and where it starts.
fn records(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut lines = text.split_inclusive('\n');
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end;
        let mut line = lines.next()?;
        // Elsewhere a backslash at the end is part of a folder's name.
        let has_numbers = matches!(words(line).next(), Some("v" | "f"));
        end += line.len();
        while has_numbers && line.trim_end().ends_with('\\') && !line.contains('#') {
            line = lines.next().unwrap_or_default();
            end += line.len();
        }
        Some((start, &text[start..end]))
    })
}

fn words(record: &str) -> impl Iterator<Item = &str> {
    let before_comment = record.split('#').next().unwrap_or_default();
    before_comment.split(|c: char| c.is_whitespace() || c == '\\').filter(|word| !word.is_empty())
}

/// A fourth number is a weight and six are a colour; neither moves the vertex.
fn vertex<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Vec3, String> {
    let mut number = || {
        let word = words.next().ok_or("a vertex needs three numbers")?;
        word.parse::<f32>().map_err(|_| {
            let advice = if word.contains(',') { ": write decimals with a point, and no commas" } else { "" };
            format!("`{}` is not a number{advice}", spelling::shortened(word))
        })
    };
    Ok(Vec3::new(number()?, number()?, number()?))
}

fn face<'a>(
    words: impl Iterator<Item = &'a str>,
    vertices_so_far: usize,
    corners: &mut Vec<u32>,
    level: &mut Level,
) -> Result<(), String> {
    let count = level.vertices.len();
    corners.clear();
    for word in words {
        let number = word.split('/').next().and_then(|number| number.parse::<isize>().ok());
        let number = number.ok_or_else(|| format!("`{}` is not the number of a vertex", spelling::shortened(word)))?;
        let index =
            if number < 0 { vertices_so_far.checked_add_signed(number) } else { number.unsigned_abs().checked_sub(1) };
        let index = index.filter(|&index| index < count);
        corners.push(index.ok_or_else(|| format!("there is no vertex {number}: the file has {count}"))? as u32);
        if corners.len() > limits::CORNERS {
            return Err(format!("a face has more corners than the limit of {}", limits::CORNERS));
        }
    }
    level.make_room(corners.len().saturating_sub(2))?;
    polygon::triangulate(corners, &level.vertices, &mut level.triangles);
    Ok(())
}
