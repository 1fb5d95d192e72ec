//! From the keys that go with `mesh` to the options of its import.

use hulldown_levels::{Axes, Convention, Import, Level, Material};

use crate::format::document::Problem;
use crate::format::keys::obstacle::{ConventionWord, NodeKeys, ShapeKeys, Up};
use crate::limits;

pub(super) fn import(level: &Level, keys: &ShapeKeys, nodes: &NodeKeys) -> Result<Import, Problem> {
    let mut import = Import::new().hints(keys.hints.is_none_or(|hints| hints.value));
    if let Some(convention) = keys.convention {
        if !level.is_map() {
            return Err(Problem::at(convention.span, "only a .map takes a `convention`"));
        } else if keys.up.is_some() {
            return Err(Problem::at(convention.span, "give `up` or `convention`, not both"));
        }
        import = import.convention(match convention.value {
            ConventionWord::BevyTrenchbroom => Convention::BevyTrenchbroom,
            ConventionWord::FuncGodot => Convention::FuncGodot,
        });
    }
    if let Some(up) = keys.up {
        import = import.axes(if up.value == Up::Z { Axes::ZUp } else { Axes::YUp });
    }
    if let Some(scale) = keys.scale {
        import = import.scale(scale.factors());
    }
    let lists = [
        (&nodes.omit, Material::Omitted),
        (&nodes.doors, Material::Door),
        (&nodes.glass, Material::Glass),
        (&nodes.foliage, Material::Foliage),
    ];
    let patterns = lists.into_iter().flat_map(|(list, material)| list.iter().map(move |pattern| (pattern, material)));
    for (count, (pattern, material)) in patterns.enumerate() {
        if count == limits::PATTERNS {
            return Err(Problem::at(pattern.span, format!("more patterns than the limit of {}", limits::PATTERNS)));
        }
        level.check_pattern(pattern).map_err(|error| Problem::at(pattern.span, error.cause()))?;
        import = import.nodes(pattern, material);
    }
    Ok(import)
}
