//! Quake maps: their syntax, the contents of their brushes, and their layers.

use hulldown_core::Vec3;
use hulldown_levels::{Convention, Import, Level, Material};

use crate::meshes::corners;
use crate::{encodings, names};

/// A box between two corners, in the format of Quake.
fn brush([x, y, z]: [i32; 3], [a, b, c]: [i32; 3], texture: &str) -> String {
    let faces = [
        [[x, 0, 0], [x, 1, 0], [x, 0, 1]],
        [[a, 0, 0], [a, 0, 1], [a, 1, 0]],
        [[0, y, 0], [0, y, 1], [1, y, 0]],
        [[0, b, 0], [1, b, 0], [0, b, 1]],
        [[0, 0, z], [1, 0, z], [0, 1, z]],
        [[0, 0, c], [0, 1, c], [1, 0, c]],
    ];
    let line =
        |face: [[i32; 3]; 3]| face.map(|[x, y, z]| format!("( {x} {y} {z} ) ")).concat() + texture + " 0 0 0 1 1\n";
    format!("{{\n{}}}\n", faces.map(line).concat())
}

fn entity(class: &str, brushes: &str) -> String {
    format!("// entity\n{{\n\"classname\" \"{class}\"\n{brushes}}}\n")
}

fn map(text: &str) -> Result<Level, String> {
    Level::parse(text.into(), "level.map").map_err(|error| error.to_string())
}

#[test]
fn a_brush_is_a_closed_box_that_faces_outwards_however_the_file_is_saved() {
    let text = entity("worldspawn", &brush([-32, 0, 0], [32, 16, 96], "stone"));
    let level = map(&text).unwrap();
    let volume: f32 = corners(&level).iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum();
    assert_eq!((level.triangles().len(), volume.round()), (12, 64.0 * 16.0 * 96.0));
    let valve = text.replace(" 0 0 0 1 1", " [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1");
    for other in [valve, format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        assert_eq!(corners(&map(&other).unwrap()), corners(&level));
    }
}

#[test]
fn a_broken_map_is_refused_at_its_line_or_brush() {
    let text = entity("worldspawn", &brush([0; 3], [8; 3], "stone"));
    assert!(map(&text.replace("( 8 0 1 )", "( 8 0 oops )")).unwrap_err().starts_with("level.map:6:"));
    let open: Vec<_> = text.lines().filter(|line| !line.starts_with("( 8 0 0 )")).collect();
    assert!(map(&(open.join("\n") + "\n")).unwrap_err().contains("entity 0, brush 0: its faces do not close"));
}

fn cube(texture: &str) -> String {
    brush([0; 3], [32; 3], texture)
}

/// What the one brush of a map comes to.
fn contents(text: &str) -> &'static str {
    let shapes = map(text).unwrap().shapes(&Import::new()).unwrap();
    match (shapes.walls, shapes.parts.first().map(|part| part.material)) {
        (Some(_), None) => "wall",
        (None, None) => "nothing",
        (None, Some(Material::Clip)) => "clip",
        (None, Some(Material::Glass)) => "glass",
        (None, Some(Material::Illusion)) => "illusion",
        other => panic!("{other:?}"),
    }
}

#[test]
fn textures_and_classes_decide_what_a_brush_is() {
    let cases = [
        ("worldspawn", "{fence", "wall"),
        ("worldspawn", "skip", "wall"),
        ("worldspawn", "special/skip", "wall"),
        ("worldspawn", "common/caulk", "wall"),
        ("worldspawn", "paperclip", "wall"),
        ("worldspawn", "common/skip", "nothing"),
        ("worldspawn", "e1u1/skip", "nothing"),
        ("worldspawn", "hint", "nothing"),
        ("worldspawn", "*lava1", "nothing"),
        ("worldspawn", "!toxic", "nothing"),
        ("worldspawn", "liquids/calm", "nothing"),
        ("worldspawn", "CLIP", "clip"),
        ("func_wall", "common/weapclip", "glass"),
        ("func_monsterclip", "stone", "clip"),
        ("func_water", "blue", "nothing"),
        ("trigger_hurt", "clip", "nothing"),
        ("func_illusionary", "cloth", "illusion"),
        ("func_illusionary", "skip", "nothing"),
        ("func_illusionary", "*water", "nothing"),
        ("func_detail_illusionary", "clip", "clip"),
    ];
    assert_eq!(cases.map(|(class, texture, _)| (class, texture, contents(&entity(class, &cube(texture))))), cases);
    assert_eq!(contents(&format!("// Game: Half-Life\n{}", entity("worldspawn", &cube("SKIP")))), "nothing");
}

#[test]
fn a_face_that_is_not_drawn_leaves_it_to_the_others() {
    for (others, expected) in [("stone", "wall"), ("*water", "nothing"), ("hint", "nothing"), ("clip", "clip")] {
        assert_eq!(contents(&entity("worldspawn", &cube(others).replacen(others, "skip", 5))), expected);
    }
}

#[test]
fn the_flags_of_quake_2_decide_in_both_texture_formats() {
    let cases = [
        ("1 0 0", "wall"),
        ("134217728 0 0", "wall"),
        ("32", "wall"),
        ("134217760 8 0", "nothing"),
        ("0 512 0", "nothing"),
        ("65536 128 0", "clip"),
        ("2 0 0", "glass"),
        ("0 32 0", "glass"),
        ("64 0 0", "illusion"),
    ];
    for placement in ["0 0 0 1 1", "[ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1"] {
        let flagged = |flags| entity("worldspawn", &cube("a/b").replace("0 0 0 1 1", &format!("{placement} {flags}")));
        assert_eq!(cases.map(|(flags, _)| (flags, contents(&flagged(flags)))), cases);
    }
}

#[test]
fn a_map_reads_the_same_however_it_is_written() {
    let text = entity("worldspawn", &cube("stone"));
    let with = |line: &str| text.replacen("\"classname", &format!("{line}\n\"classname"), 1);
    let primitive = cube("( ( 1 0 0 ) ( 0 1 0 ) ) stone").replace("0 0 0 1 1", "0 0 0");
    let first_face = text.lines().nth(4).unwrap();
    let others = [
        with(r#""message" "say \"{ hi }\" // twice\"""#),
        with(r#""wad" "C:\wads\""#),
        with(r#""wad" "C:\\wads\\" "a" "b""#),
        with("\"message\" \"two\nlines\" /* a \"note */ ; another"),
        text.replace("( ", "(").replace(" )", ")").replace(' ', "\t"),
        text.replace("stone", "\"old stone\""),
        text.replace(first_face, &format!("{first_face}\n{first_face}")),
        text.replace(first_face, &format!("( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) stone 0 0 0 1 1\n{first_face}")),
        entity("worldspawn", &format!("{{\nbrushDef\n{primitive}}}\n{{\n}}\n")),
        text.trim_end().to_owned(),
    ];
    let clean = corners(&map(&text).unwrap());
    for bytes in others.map(Vec::from).into_iter().chain(encodings(&text)) {
        assert_eq!(corners(&Level::parse(bytes, "a.MAP").unwrap()), clean);
    }
    assert!((0..text.len() - 2).all(|length| map(&text[..length]).is_err()));
}

#[test]
fn a_brush_that_does_not_close_is_left_out_with_a_warning_unless_it_is_no_wall() {
    for (texture, warnings) in [("stone", 1), ("clip", 1), ("hint", 0)] {
        let open = cube(texture).replace("( 32 0 1 )", "( 32 0 0 )");
        let level = map(&entity("worldspawn", &(open + &cube("stone")))).unwrap();
        assert_eq!((level.triangles().len(), level.warnings().len()), (12, warnings));
    }
}

#[test]
fn a_patch_follows_its_curve() {
    let row = |x, z| format!("( ( {x} 0 {z} 0 0 ) ( {x} 32 {z} 0 0 ) ( {x} 64 {z} 0 0 ) )\n");
    let rows = [row(0, 0), row(32, 64), row(64, 0), row(96, 0), row(128, 0)].concat();
    let level =
        map(&entity("worldspawn", &format!("{{\npatchDef2\n{{\na/arch\n( 5 3 0 0 0 )\n(\n{rows})\n}}\n}}\n"))).unwrap();
    assert_eq!(level.triangles().len(), 2 * (8 + 1));
    for vertex in level.vertices() {
        assert_eq!(vertex.z, (vertex.x * (64.0 - vertex.x) / 32.0).max(0.0));
    }
}

/// An entity with these keys, and a brush with this texture.
fn keyed(class: &str, keys: &[(&str, &str)], texture: &str) -> String {
    entity(
        class,
        &(keys.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect::<String>() + &cube(texture)),
    )
}

/// A layer, two nested groups and two doors, with the children first and a group that has the layer's id.
fn layered(world: &[(&str, &str)]) -> Level {
    let entities = [
        keyed("worldspawn", world, "floor"),
        keyed("func_door", &[("targetname", "gate"), ("_tb_group", "2")], "oak"),
        keyed(
            "func_group",
            &[("_tb_type", "_tb_group"), ("_tb_name", "porch"), ("_tb_id", "2"), ("_tb_group", "1")],
            "tile",
        ),
        keyed(
            "func_group",
            &[("_tb_type", "_tb_group"), ("_tb_name", "hut"), ("_tb_id", "1"), ("_tb_layer", "1")],
            "straw",
        ),
        keyed("func_door", &[("targetname", "hatch"), ("_tb_layer", "1")], "iron"),
        keyed("func_group", &[("_tb_type", "_tb_layer"), ("_tb_name", "Farm"), ("_tb_id", "1")], "mud"),
        keyed("func_group", &[("_tb_type", "_tb_group"), ("_tb_id", "7"), ("_tb_group", "7")], "knot"),
    ];
    map(&entities.concat()).unwrap()
}

#[test]
fn layers_and_groups_take_their_children_along_in_any_order() {
    let left = |level: &Level, import: Import| names(&level.shapes(&import).unwrap().groups).join(" ");
    let omitting = |pattern| left(&layered(&[]), Import::new().nodes(pattern, Material::Omitted));
    assert_eq!(omitting("farm"), "floor knot");
    assert_eq!(omitting("hut"), "floor mud iron knot");
    assert_eq!(omitting("func_door"), "floor mud straw tile knot");
    assert_eq!(left(&layered(&[("_tb_layer_omit_from_export", "1")]), Import::new()), "mud straw tile oak iron");
}

#[test]
fn doors_keep_their_own_names_and_a_layer_does_not_join_them() {
    let doors = |pattern| {
        let shapes = layered(&[]).shapes(&Import::new().nodes(pattern, Material::Door)).unwrap();
        shapes.parts.iter().map(|part| part.name.as_deref().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!([doors("func_door"), doors("Farm")], ["gate hatch", "Farm hut hatch"]);
}

#[test]
fn a_brush_is_chosen_by_the_texture_of_any_face() {
    let level = map(&entity("worldspawn", &cube("pane").replacen("pane", "frame", 4))).unwrap();
    assert!(level.shapes(&Import::new().nodes("pane", Material::Glass)).unwrap().walls.is_none());
}

#[test]
fn each_convention_has_its_importers_axes_and_scale() {
    let level = map(&entity("worldspawn", &brush([0; 3], [64, 128, 256], "stone"))).unwrap();
    let centre = |import: Import| level.shapes(&import).unwrap().walls.unwrap().compute_local_aabb().center();
    assert_eq!(centre(Import::new()), Vec3::new(1.0, 4.0, -2.0));
    assert_eq!(centre(Import::new().convention(Convention::FuncGodot)), Vec3::new(2.0, 4.0, 1.0));
    let inches = Vec3::new(-64.0, 128.0, -32.0) * 0.0254;
    assert!(centre(Import::new().convention(Convention::BevyTrenchbroom)).abs_diff_eq(inches, 1e-5));
}
