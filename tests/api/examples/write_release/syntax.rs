//! Rust source for the types, bounds and generics of rustdoc's JSON.

use std::collections::BTreeMap;

use serde_json::Value;

/// Surrounds each path, until the imports of the file are known.
pub(crate) const PATH_MARK: char = '§';

pub(crate) fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The name and the contents of an enum's variant.
pub(crate) fn variant(value: &Value) -> (&str, &Value) {
    let only = value.as_object().and_then(|object| object.iter().next());
    only.map_or((text(value), &Value::Null), |(name, inner)| (name, inner))
}

pub(crate) fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().collect::<Vec<_>>().join(separator)
}

/// `inner` between `open` and `close`, or nothing if it is empty.
pub(crate) fn wrapped(open: &str, inner: &str, close: &str) -> String {
    if inner.is_empty() { String::new() } else { format!("{open}{inner}{close}") }
}

#[derive(Clone, Copy)]
pub(crate) struct Syntax<'a> {
    pub docs: &'a Value,
    /// For the path at which an item of ours is defined, the first by which it is public.
    pub public: &'a BTreeMap<String, String>,
    /// What `Self` stands for.
    pub this: &'a str,
}

/// Where an item is defined, private modules and all.
pub(crate) fn definition(docs: &Value, id: &Value) -> String {
    joined(list(&docs["paths"][id.to_string()]["path"]).map(|part| text(part).to_owned()), "::")
}

impl Syntax<'_> {
    pub(crate) fn name(self, id: &Value) -> String {
        let defined = definition(self.docs, id);
        let parts: Vec<_> = defined.split("::").collect();
        let last = parts[parts.len() - 1];
        let path = self.public.get(&defined).cloned().unwrap_or_else(|| match parts[0] {
            "core" | "alloc" | "std" => format!("std::{}::{last}", parts[1]),
            "serde_core" if last == "DeserializeOwned" => format!("serde::de::{last}"),
            "serde_core" => format!("serde::{last}"),
            "glam" | "glamx" => format!("hulldown::rapier3d::glamx::{last}"),
            "rapier3d" | "parry3d" => format!("hulldown::rapier3d::prelude::{last}"),
            "egui" | "eframe" => format!("hulldown_visualizer::{}::{last}", parts[0]),
            "egui_wgpu" => format!("hulldown_visualizer::eframe::egui_wgpu::{last}"),
            other => format!("{other}::{last}"),
        });
        format!("{PATH_MARK}{path}{PATH_MARK}")
    }

    /// `more` are further arguments, such as associated types.
    pub(crate) fn path(self, path: &Value, more: &[String]) -> String {
        let (name, (kind, args)) = (self.name(&path["id"]), variant(&path["args"]));
        if kind == "parenthesized" {
            return format!("{name}({}){}", self.types(&args["inputs"]), self.output(&args["output"]));
        }
        let plain = list(&args["args"]).map(|arg| match variant(arg) {
            ("type", inner) => self.ty(inner),
            (_, lifetime) => text(lifetime).to_owned(),
        });
        let bound = list(&args["constraints"]).map(|it| match variant(&it["binding"]) {
            ("equality", term) => format!("{} = {}", text(&it["name"]), self.ty(&term["type"])),
            (_, bounds) => format!("{}: {}", text(&it["name"]), self.bounds(bounds)),
        });
        name + &wrapped("<", &joined(plain.chain(bound).chain(more.iter().cloned()), ", "), ">")
    }

    pub(crate) fn ty(self, ty: &Value) -> String {
        match variant(ty) {
            ("generic", name) if name == "Self" => self.this.to_owned(),
            ("generic" | "primitive", name) => text(name).to_owned(),
            ("resolved_path", path) => self.path(path, &[]),
            ("tuple", types) => format!("({})", self.types(types)),
            ("slice", inner) => format!("[{}]", self.ty(inner)),
            ("array", array) => format!("[{}; {}]", self.ty(&array["type"]), text(&array["len"])),
            ("impl_trait", bounds) => format!("impl {}", self.bounds(bounds)),
            ("dyn_trait", it) => {
                let traits = list(&it["traits"]).map(|it| self.path(&it["trait"], &[]));
                format!("(dyn {})", joined(traits.chain(it["lifetime"].as_str().map(str::to_owned)), " + "))
            }
            ("borrowed_ref", it) => {
                let access = if it["is_mutable"] == true { "mut " } else { "" };
                format!("&{} {access}{}", it["lifetime"].as_str().unwrap_or("'_"), self.ty(&it["type"]))
            }
            ("qualified_path", it) => format!("{}::{}", self.ty(&it["self_type"]), text(&it["name"])),
            (kind, _) => panic!("a type of the kind `{kind}` is not understood"),
        }
    }

    fn types(self, types: &Value) -> String {
        joined(list(types).map(|ty| self.ty(ty)), ", ")
    }

    pub(crate) fn output(self, ty: &Value) -> String {
        if ty.is_null() { String::new() } else { format!(" -> {}", self.ty(ty)) }
    }

    fn bounds(self, bounds: &Value) -> String {
        let bound = |bound| match variant(bound) {
            ("trait_bound", it) => {
                let maybe = if it["modifier"] == "maybe" { "?" } else { "" };
                let lifetimes = joined(list(&it["generic_params"]).map(|it| text(&it["name"]).to_owned()), ", ");
                format!("{}{maybe}{}", wrapped("for<", &lifetimes, "> "), self.path(&it["trait"], &[]))
            }
            ("use", names) => format!("use<{}>", joined(list(names).map(|it| text(variant(it).1).to_owned()), ", ")),
            (_, lifetime) => text(lifetime).to_owned(),
        };
        joined(list(bounds).map(bound), " + ")
    }

    /// The parameters in angle brackets and the `where` clause of several sets of generics together.
    pub(crate) fn generics(self, sets: &[&Value], more_lifetimes: &[String]) -> (String, String) {
        let declare = |param: &Value| {
            let outlives = list(&param["kind"]["lifetime"]["outlives"]).map(|it| text(it).to_owned());
            let bounds = joined(outlives, " + ") + &self.bounds(&param["kind"]["type"]["bounds"]);
            text(&param["name"]).to_owned() + &wrapped(": ", &bounds, "")
        };
        let mut params: Vec<_> = sets.iter().flat_map(|set| named_params(set)).map(declare).collect();
        params.extend_from_slice(more_lifetimes);
        params.sort_by_key(|param| !param.starts_with('\''));
        let predicates = sets.iter().flat_map(|set| list(&set["where_predicates"])).map(|it| {
            let it = &it["bound_predicate"];
            format!("{}: {}", self.ty(&it["type"]), self.bounds(&it["bounds"]))
        });
        (wrapped("<", &params.join(", "), ">"), wrapped(" where ", &joined(predicates, ", "), ""))
    }
}

/// Without those that stand for an `impl Trait` argument.
pub(crate) fn named_params(generics: &Value) -> impl Iterator<Item = &Value> {
    list(&generics["params"]).filter(|param| param["kind"]["type"]["is_synthetic"] != true)
}
