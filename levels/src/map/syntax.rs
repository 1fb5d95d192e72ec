//! The text of a map, in the formats of Quake, Valve 220, Hexen II, Quake II and Quake III.

use std::ops::Range;

use hulldown_files::spelling::shortened;
use rapier3d::glamx::DVec3;

use super::patch;
use crate::limits;

/// The bytes at fault, and why.
pub(super) type Fault = (Range<usize>, String);

/// An entity, with those of its properties that bear on its geometry.
#[derive(Default)]
pub(super) struct Entity<'a> {
    pub(super) class: &'a str,
    pub(super) target_name: &'a str,
    /// TrenchBroom's name, type and id of a layer or a group.
    pub(super) editor_name: &'a str,
    pub(super) editor_type: &'a str,
    pub(super) id: &'a str,
    /// The ids of the layer and of the group that it is in.
    pub(super) layer: &'a str,
    pub(super) group: &'a str,
    pub(super) is_left_out_of_export: bool,
    /// Each with the byte at which it starts.
    pub(super) solids: Vec<(usize, Solid<'a>)>,
}

pub(super) enum Solid<'a> {
    Brush(Vec<Face<'a>>),
    Patch { texture: &'a str, rows: Vec<Vec<DVec3>> },
}

pub(super) struct Face<'a> {
    pub(super) points: [DVec3; 3],
    pub(super) texture: &'a str,
    /// The flags of Quake II, or 0 where the format has none.
    pub(super) contents: u32,
    pub(super) surface: u32,
}

pub(super) fn parse(text: &str) -> Result<Vec<Entity<'_>>, Fault> {
    let mut parser = Parser { text, at: 0, nodes: 0, patch_points: 0 };
    let mut entities = Vec::new();
    while parser.peek().is_some() {
        entities.push(parser.entity()?);
    }
    Ok(entities)
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    nodes: usize,
    patch_points: usize,
}

impl<'a> Parser<'a> {
    fn entity(&mut self) -> Result<Entity<'a>, Fault> {
        self.open_node()?;
        let mut entity = Entity::default();
        while !self.accept('}') {
            match self.peek() {
                Some('{') => entity.solids.push((self.at, self.solid()?)),
                Some('"') => match (self.quoted()?, self.quoted()?) {
                    ("classname", value) => entity.class = value,
                    ("targetname", value) => entity.target_name = value,
                    ("_tb_name", value) => entity.editor_name = value,
                    ("_tb_type", value) => entity.editor_type = value,
                    ("_tb_id", value) => entity.id = value,
                    ("_tb_layer", value) => entity.layer = value,
                    ("_tb_group", value) => entity.group = value,
                    ("_tb_layer_omit_from_export", value) => entity.is_left_out_of_export = value == "1",
                    _ => {}
                },
                _ => return Err(self.expected("a key in quotes, a brush or `}`")),
            }
        }
        Ok(entity)
    }

    fn solid(&mut self) -> Result<Solid<'a>, Fault> {
        self.open_node()?;
        if matches!(self.peek(), Some('(' | '}')) {
            return self.faces(false).map(Solid::Brush);
        }
        let start = self.at;
        let solid = match self.word() {
            "brushDef" => self.expect('{').and_then(|()| self.faces(true)).map(Solid::Brush)?,
            "patchDef2" | "patchDef3" => self.patch()?,
            _ => {
                self.at = start;
                return Err(self.expected("a face, `brushDef` or `patchDef2`"));
            }
        };
        self.expect('}').map(|()| solid)
    }

    fn faces(&mut self, has_matrix: bool) -> Result<Vec<Face<'a>>, Fault> {
        let mut faces = Vec::new();
        while !self.accept('}') {
            if faces.len() == limits::BRUSH_FACES {
                return Err(self.fault(format!("a brush has more faces than the limit of {}", limits::BRUSH_FACES)));
            }
            let points = [self.point()?, self.point()?, self.point()?];
            if has_matrix {
                self.expect('(')?;
                self.point()?;
                self.point()?;
                self.expect(')')?;
            }
            let texture = self.texture()?;
            // How the texture lies does not matter, but the flags come after it.
            let mut placement = if has_matrix { 0 } else { 5 };
            while self.accept('[') {
                self.skip_numbers_until(']')?;
                placement = 3;
            }
            let mut flags = [0; 2];
            for index in 0_usize.. {
                if matches!(self.peek(), Some('(' | '}')) {
                    break;
                }
                let number = self.number()?;
                if let Some(flag) = index.checked_sub(placement).and_then(|index| flags.get_mut(index)) {
                    *flag = number as i64 as u32;
                }
                // The one further number of Hexen II is no flag.
                if index == placement && matches!(self.peek(), Some('(' | '}')) {
                    flags[0] = 0;
                }
            }
            faces.push(Face { points, texture, contents: flags[0], surface: flags[1] });
        }
        Ok(faces)
    }

    fn patch(&mut self) -> Result<Solid<'a>, Fault> {
        self.expect('{')?;
        let texture = self.texture()?;
        self.expect('(')?;
        self.skip_numbers_until(')')?;
        self.expect('(')?;
        let mut rows = Vec::new();
        while !self.accept(')') {
            self.expect('(')?;
            let mut row = vec![self.patch_point()?];
            while !self.accept(')') {
                row.push(self.patch_point()?);
            }
            rows.push(row);
        }
        self.expect('}').map(|()| Solid::Patch { texture, rows })
    }

    fn patch_point(&mut self) -> Result<DVec3, Fault> {
        self.patch_points += 1;
        if self.patch_points * patch::TRIANGLES_PER_POINT > 2 * limits::TRIANGLES {
            return Err(self.fault(format!("its patches are beyond the limit of {} triangles", limits::TRIANGLES)));
        }
        self.point()
    }

    /// Three numbers in brackets. Any that follow them place a texture.
    fn point(&mut self) -> Result<DVec3, Fault> {
        self.expect('(')?;
        let point = DVec3::new(self.number()?, self.number()?, self.number()?);
        self.skip_numbers_until(')').map(|()| point)
    }

    fn skip_numbers_until(&mut self, end: char) -> Result<(), Fault> {
        while !self.accept(end) {
            self.number()?;
        }
        Ok(())
    }

    fn number(&mut self) -> Result<f64, Fault> {
        self.peek();
        let start = self.at;
        self.word().parse().map_err(|_| {
            self.at = start;
            self.expected("a number")
        })
    }

    /// It may start with any sign, as `{fence` and `*water` do.
    fn texture(&mut self) -> Result<&'a str, Fault> {
        match self.peek() {
            Some('"') => self.quoted(),
            Some(_) => Ok(self.take_until(char::is_whitespace)),
            None => Err(self.expected("a texture")),
        }
    }

    /// The text between two quotes, with its escapes as they are.
    ///
    /// Editors also write folders such as `"C:\wads\"`, so the last quote of a line ends the text even after a backslash.
    fn quoted(&mut self) -> Result<&'a str, Fault> {
        self.expect('"')?;
        let rest = &self.text[self.at..];
        let mut is_escaped = false;
        for (index, letter) in rest.char_indices() {
            let is_last = || rest[index + 1..].chars().find(|&next| next == '"' || next == '\n') != Some('"');
            if letter == '"' && (!is_escaped || is_last()) {
                self.at += index + 1;
                return Ok(&rest[..index]);
            }
            is_escaped = letter == '\\' && !is_escaped;
        }
        Err(self.fault("this quote is never closed".to_owned()))
    }

    fn open_node(&mut self) -> Result<(), Fault> {
        self.nodes += 1;
        if self.nodes > limits::NODES {
            return Err(self.fault(format!("more entities and brushes than the limit of {}", limits::NODES)));
        }
        self.expect('{')
    }

    fn word(&mut self) -> &'a str {
        self.take_until(|letter| letter.is_whitespace() || "(){}[]/".contains(letter))
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let taken = &rest[..rest.find(is_end).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// Passes over spaces and comments, and gives the letter after them.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.take_until(|letter| !letter.is_whitespace());
            let rest = &self.text[self.at..];
            if rest.starts_with("//") || rest.starts_with(';') {
                self.take_until(|letter| letter == '\n');
            } else if let Some(comment) = rest.strip_prefix("/*") {
                self.at += comment.find("*/").map_or(rest.len(), |end| end + 4);
            } else {
                return rest.chars().next();
            }
        }
    }

    fn accept(&mut self, sign: char) -> bool {
        let is_next = self.peek() == Some(sign);
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, sign: char) -> Result<(), Fault> {
        if self.accept(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    fn expected(&self, what: &str) -> Fault {
        let found = self.next_word().map_or("the end of the file".to_owned(), |word| format!("`{}`", shortened(word)));
        self.fault(format!(
            "is not a map in the format of Quake, Quake II, Quake III or Valve: expected {what}, but found {found}"
        ))
    }

    fn fault(&self, cause: String) -> Fault {
        (self.at..self.at + self.next_word().map_or(0, str::len), cause)
    }

    fn next_word(&self) -> Option<&'a str> {
        self.text[self.at..].split_whitespace().next()
    }
}
