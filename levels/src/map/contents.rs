//! What a brush is made of, by its textures, its flags and the class of its entity.

use super::syntax::{Face, Solid};
use crate::saved::Presence;

// Content flags, which Quake III shares with Quake II.
const WINDOW: u32 = 1 << 1;
const LIQUIDS: u32 = 1 << 3 | 1 << 4 | 1 << 5;
const MIST: u32 = 1 << 6;
const AREA_PORTAL: u32 = 1 << 15;
const CLIPS: u32 = 1 << 16 | 1 << 17;
const ORIGIN: u32 = 1 << 24;
// Surface flags. The first means something else in Quake III.
const TRANSLUCENT: u32 = 1 << 4 | 1 << 5;
const HINT: u32 = 1 << 8;
const SKIP: u32 = 1 << 9;

const CLIP_TEXTURES: &[&str] = &[
    "clip",
    "playerclip",
    "monsterclip",
    "clip_mon",
    "botclip",
    "ladderclip",
    "clipbevel",
    "cliphull1",
    "cliphull2",
    "cliphull3",
];
/// These stop shots as well as bodies, as glass does.
const WEAPON_CLIP_TEXTURES: &[&str] = &["weapclip", "fullclip", "full_clip", "missileclip"];
/// Notes to the compiler.
const NOTE_TEXTURES: &[&str] = &[
    "hint",
    "subtlehint",
    "origin",
    "areaportal",
    "clusterportal",
    "antiportal",
    "lightgrid",
    "donotenter",
    "nodrop",
    "boundingbox",
    "contentwater",
    "contentempty",
];
const FILLER_TEXTURES: &[&str] = &["trigger", "aaatrigger", "hintskip", "nodrawnonsolid", "watercaulk"];
const UNDRAWN_TEXTURES: &[&str] = &["skip", "caulk", "null", "bevel", "nodraw", "__tb_empty"];
/// Volumes that only tell the game something, besides `trigger_*`.
const VOLUME_CLASSES: &[&str] = &[
    "func_water",
    "func_areaportal",
    "func_ladder",
    "func_buyzone",
    "func_bomb_target",
    "func_hostage_rescue",
    "func_friction",
    "func_mortar_field",
];

/// The game that a map is for, where that changes what its faces mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Game {
    HalfLife,
    Quake3,
    Other,
}

impl Game {
    /// TrenchBroom names the game and the format in the first two lines.
    pub(super) fn of(text: &str) -> Self {
        let named = |line: &str| match line.trim() {
            "// Game: Half-Life" => Some(Self::HalfLife),
            line => line.starts_with("// Format: Quake3").then_some(Self::Quake3),
        };
        text.lines().take(2).find_map(named).unwrap_or(Self::Other)
    }
}

/// What one face says about its brush.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Says {
    Is(Presence),
    /// It is not drawn, and the brush is solid unless another face says otherwise.
    Undrawn,
    /// It is not drawn, and the brush is empty unless another face says otherwise.
    Filler,
}

/// What a brush or a patch is, and the texture that it is known by. The first face that gives it contents decides.
pub(super) fn of<'a>(solid: &Solid<'a>, class: &str, game: Game) -> (Presence, &'a str) {
    let faces: Vec<(Says, &str)> = match solid {
        Solid::Patch { texture, .. } => vec![(by_texture(texture, Game::Quake3), texture)],
        Solid::Brush(faces) => faces.iter().map(|face| (by_face(face, game), face.texture)).collect(),
    };
    let decided = faces.iter().find_map(|&(says, texture)| match says {
        Says::Is(presence) => Some((presence, texture)),
        Says::Undrawn | Says::Filler => None,
    });
    let is_drawn = decided.is_some_and(|(presence, _)| matches!(presence, Presence::Always | Presence::Illusion));
    let (own, texture) = decided.unwrap_or_else(|| {
        let is_empty = faces.iter().any(|&(says, _)| says == Says::Filler);
        (if is_empty { Presence::WithoutHints } else { Presence::Always }, faces.first().map_or("", |face| face.1))
    });
    let presence = match class.to_ascii_lowercase().as_str() {
        class if class.starts_with("trigger_") || VOLUME_CLASSES.contains(&class) => Presence::WithoutHints,
        // Detail is compiled into the world, where a clip brush stays one.
        "func_detail_illusionary" if own == Presence::Clip => own,
        class if class.starts_with("func_illusionary") || class == "func_detail_illusionary" => {
            if is_drawn {
                Presence::Illusion
            } else {
                Presence::WithoutHints
            }
        }
        "func_clip" | "func_monsterclip" if own != Presence::WithoutHints => Presence::Clip,
        _ => own,
    };
    (presence, texture)
}

fn by_face(face: &Face<'_>, game: Game) -> Says {
    let is_translucent = face.surface & TRANSLUCENT != 0 && game != Game::Quake3;
    if face.contents & (LIQUIDS | AREA_PORTAL | ORIGIN) != 0 || face.surface & HINT != 0 {
        Says::Is(Presence::WithoutHints)
    } else if face.surface & SKIP != 0 {
        Says::Filler
    } else if face.contents & CLIPS != 0 {
        Says::Is(Presence::Clip)
    } else if face.contents & MIST != 0 {
        Says::Is(if is_translucent || game == Game::Quake3 { Presence::WithoutHints } else { Presence::Illusion })
    } else {
        match by_texture(face.texture, game) {
            Says::Is(Presence::Always) if is_translucent || face.contents & WINDOW != 0 => Says::Is(Presence::Glass),
            says => says,
        }
    }
}

fn by_texture(texture: &str, game: Game) -> Says {
    let texture = texture.to_ascii_lowercase();
    let mut parts = texture.rsplit(['/', '\\']);
    let (name, folder) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    // Only Quake's `skip` is solid. Quake II keeps its own in the folder of each unit, and Quake III in `common`.
    let is_later_game = game == Game::HalfLife || folder == "common" || matches!(folder.as_bytes(), [b'e', _, b'u', _]);
    if name.starts_with(['*', '!']) || folder == "liquids" || NOTE_TEXTURES.contains(&name) {
        Says::Is(Presence::WithoutHints)
    } else if CLIP_TEXTURES.contains(&name) {
        Says::Is(Presence::Clip)
    } else if WEAPON_CLIP_TEXTURES.contains(&name) {
        Says::Is(Presence::Glass)
    } else if FILLER_TEXTURES.contains(&name) || is_later_game && matches!(name, "skip" | "nodraw") {
        Says::Filler
    } else if UNDRAWN_TEXTURES.contains(&name) {
        Says::Undrawn
    } else {
        Says::Is(Presence::Always)
    }
}
