//! For each kind of public item, lines of Rust that compile only while it can be used as it can now.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::syntax::{Syntax, definition, joined, list, named_params, text, variant, wrapped};

/// Traits that the compiler implements, and on which nothing is promised.
const UNPROMISED: [&str; 6] = ["Freeze", "RefUnwindSafe", "StructuralPartialEq", "Unpin", "UnsafeUnpin", "UnwindSafe"];

impl<'a> Syntax<'a> {
    fn item(self, id: &Value) -> &'a Value {
        &self.docs["index"][id.to_string()]
    }

    fn items(self, ids: &'a Value) -> impl Iterator<Item = &'a Value> {
        list(ids).map(move |id| self.item(id))
    }

    /// Whether it is ours, and a game cannot name it.
    fn is_internal(self, id: &Value) -> bool {
        let path = definition(self.docs, id);
        path.starts_with("hulldown") && !self.public.contains_key(&path)
    }

    /// Each `fn _` is given a name of its own later.
    pub(crate) fn uses(self, item: &'a Value) -> Vec<String> {
        let (name, (kind, inner)) = (self.name(&item["id"]), variant(&item["inner"]));
        match kind {
            "struct" | "enum" => {
                let this = name.clone() + &arguments(&inner["generics"]);
                let mut lines = Syntax { this: &this, ..self }.data(item, &name);
                lines.extend(self.implementations(&inner["impls"]));
                lines
            }
            "trait" => [self.own_implementations(item), self.implementations(&inner["implementations"])].concat(),
            "function" => vec![self.call(inner, &name, &Value::Null, Vec::new())],
            "constant" => vec![format!("const _: {} = {name};", self.ty(&inner["type"]))],
            "type_alias" => vec![format!("fn _(it: {name}) -> {} {{ it }}", self.ty(&inner["type"]))],
            _ => panic!("{name}: an item of the kind `{kind}` is not understood"),
        }
    }

    /// That `path` names the same type as the item.
    pub(crate) fn alias(self, item: &Value, path: &str) -> String {
        let (kind, inner) = variant(&item["inner"]);
        if !matches!(kind, "struct" | "enum") {
            return format!("use {path} as _;");
        }
        let ((params, clause), args) = (self.generics(&[&inner["generics"]], &[]), arguments(&inner["generics"]));
        format!("fn _{params}(it: {path}{args}) -> {}{args}{clause} {{ it }}", self.name(&item["id"]))
    }

    /// Fields, variants and default type arguments.
    fn data(self, item: &'a Value, name: &str) -> Vec<String> {
        let (inner, this) = (variant(&item["inner"]).1, self.this);
        let (params, clause) = self.generics(&[&inner["generics"]], &[]);
        let read = |body: String| format!("fn _{params}(it: {this}){clause} {{ {body} }}");
        let fields = self.fields(&inner["kind"]);
        let mut lines: Vec<_> = fields.iter().map(|(field, ty)| read(format!("let _: {ty} = it.{field};"))).collect();
        if !inner["kind"].is_null() && is_exhaustive(item, &inner["kind"]) {
            lines.push(self.construct(name, &inner["kind"], &params, &clause));
        }
        let mut patterns = Vec::new();
        for case in self.items(&inner["variants"]) {
            let (path, kind) = (format!("{name}::{}", text(&case["name"])), &case["inner"]["variant"]["kind"]);
            patterns.push(format!("{path} {{ .. }}"));
            if is_exhaustive(case, kind) {
                lines.push(self.construct(&path, kind, &params, &clause));
            } else {
                let fields = self.fields(kind);
                let names: String = fields.iter().map(|(field, _)| format!("{field}, ")).collect();
                let types: String = fields.iter().map(|(field, ty)| format!("let _: {ty} = {field}; ")).collect();
                lines.push(read(format!("if let {path} {{ {names}.. }} = it {{ {types}}}")));
            }
        }
        if !patterns.is_empty() && is_exhaustive(item, &Value::Null) {
            lines.push(read(format!("let ({}) = it;", patterns.join(" | "))));
        }
        let defaults = named_params(&inner["generics"]).map(|param| &param["kind"]["type"]["default"]);
        let defaults = joined(defaults.filter(|ty| !ty.is_null()).map(|ty| self.ty(ty)), ", ");
        if !defaults.is_empty() {
            lines.push(format!("fn _(it: {name}) {{ let _: {name}<{defaults}> = it; }}"));
        }
        lines
    }

    /// The name and type of each public field.
    fn fields(self, kind: &'a Value) -> Vec<(&'a str, String)> {
        let (shape, inner) = variant(kind);
        let fields = self.items(if shape == "tuple" { inner } else { &inner["fields"] }).filter(|it| !it.is_null());
        fields.map(|field| (text(&field["name"]), self.ty(&field["inner"]["struct_field"]))).collect()
    }

    fn construct(self, path: &str, kind: &'a Value, params: &str, clause: &str) -> String {
        let (fields, is_tuple) = (self.fields(kind), variant(kind).0 == "tuple");
        let name = |field: &str| if is_tuple { format!("field_{field}") } else { field.to_owned() };
        let inputs = joined(fields.iter().map(|(field, ty)| format!("{}: {ty}", name(field))), ", ");
        let names = joined(fields.iter().map(|(field, _)| name(field)), ", ");
        let value = if is_tuple { format!("({names})") } else { wrapped(" { ", &names, " }") };
        format!("fn _{params}({inputs}) -> {}{clause} {{ {path}{value} }}", self.this)
    }

    /// Methods, associated constants and implemented traits.
    fn implementations(self, ids: &'a Value) -> Vec<String> {
        let (mut lines, mut traits) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for block in self.items(ids).map(|item| &item["inner"]["impl"]) {
            let is_unpromised = UNPROMISED.iter().any(|name| block["trait"]["path"] == *name)
                || !block["trait"].is_null() && self.is_internal(&block["trait"]["id"]);
            if is_unpromised || block["is_negative"] == true || !block["blanket_impl"].is_null() {
                continue;
            }
            let (this, lifetimes) = with_named_lifetimes(&self.ty(&block["for"]));
            let syntax = Syntax { this: &this, ..self };
            let mut associated = Vec::new();
            for member in self.items(&block["items"]) {
                let name = text(&member["name"]);
                match (variant(&member["inner"]), block["trait"].is_null()) {
                    (("function", it), true) => {
                        lines.push(syntax.call(
                            it,
                            &format!("<{this}>::{name}"),
                            &block["generics"],
                            lifetimes.clone(),
                        ));
                    }
                    (("assoc_const", it), true) => {
                        lines.push(format!("const _: {} = {this}::{name};", syntax.ty(&it["type"])));
                    }
                    (("assoc_type", it), _) => associated.push(format!("{name} = {}", syntax.ty(&it["type"]))),
                    _ => {}
                }
            }
            if !block["trait"].is_null() {
                let (bound, generics) =
                    (syntax.path(&block["trait"], &associated), syntax.generics(&[&block["generics"]], &lifetimes));
                traits.entry((generics, this)).or_default().push(bound.replace("'_", "'static"));
            }
        }
        lines.extend(traits.into_iter().map(|(((params, clause), this), bounds)| {
            format!("fn _{params}(it: {this}) -> impl {}{clause} {{ it }}", bounds.join(" + "))
        }));
        lines
    }

    /// A function with the same signature that calls this one.
    fn call(self, function: &Value, callee: &str, outer: &Value, mut lifetimes: Vec<String>) -> String {
        let (mut names, mut inputs, mut output) = (Vec::new(), Vec::new(), self.output(&function["sig"]["output"]));
        for (index, input) in list(&function["sig"]["inputs"]).enumerate() {
            let (name, mut ty) = (text(&input[0]), self.ty(&input[1]));
            // What a method returns borrows from `self`, which only a method can leave unsaid.
            if name == "self" && ty.starts_with("&'_") && output.contains("'_") {
                (ty, output) = (ty.replacen("'_", "'it", 1), output.replace("'_", "'it"));
                lifetimes.push("'it".to_owned());
            }
            let is_name = name != "_" && name.chars().all(|c| c.is_alphanumeric() || c == '_');
            let name = if name == "self" {
                "it".into()
            } else if is_name {
                name.into()
            } else {
                format!("arg_{index}")
            };
            inputs.push(format!("{name}: {ty}"));
            names.push(name);
        }
        let (params, clause) = self.generics(&[outer, &function["generics"]], &lifetimes);
        let types = named_params(&function["generics"]).map(|param| text(&param["name"]).to_owned());
        let types = wrapped("::<", &joined(types.filter(|name| !name.starts_with('\'')), ", "), ">");
        let constant = if function["header"]["is_const"] == true { "const " } else { "" };
        let (inputs, names) = (inputs.join(", "), names.join(", "));
        format!("{constant}fn _{params}({inputs}){output}{clause} {{ {callee}{types}({names}) }}")
    }

    /// A game's type with only what a trait requires, one with all that it offers, and the trait as `dyn`.
    fn own_implementations(self, item: &'a Value) -> Vec<String> {
        let inner = &item["inner"]["trait"];
        let mut bounds = list(&inner["bounds"]).map(|it| &it["trait_bound"]["trait"]["id"]).filter(|id| !id.is_null());
        let is_sealed = bounds.any(|id| self.is_internal(id));
        if is_sealed {
            return Vec::new();
        }
        let (params, clause) = self.generics(&[&inner["generics"]], &[]);
        let name = self.name(&item["id"]);
        let member = |member: &Value| match (variant(&member["inner"]), text(&member["name"])) {
            (("function", it), name) => {
                let input = |it: &Value| format!("{}: {}", if it[0] == "self" { "self" } else { "_" }, self.ty(&it[1]));
                let inputs = joined(list(&it["sig"]["inputs"]).map(input), ", ");
                let ((params, clause), output) = (self.generics(&[&it["generics"]], &[]), &it["sig"]["output"]);
                // No value is of an `impl Trait` type, but an empty iterator serves those that there are.
                let body = if output["impl_trait"].is_null() { "loop {}" } else { "std::iter::empty()" };
                format!("fn {name}{params}({inputs}){}{clause} {{ {body} }}", self.output(output))
            }
            (_, name) => format!("type {name} = ();"),
        };
        let mut lines = Vec::from([("Least", false), ("Most", true)].map(|(own, with_provided)| {
            let members = self.items(&inner["items"]);
            let members = members.filter(|it| with_provided || it["inner"]["function"]["has_body"] != true);
            let (args, members) = (arguments(&inner["generics"]), joined(members.map(member), " "));
            format!("impl{params} {name}{args} for crate::{own}{clause} {{ {members} }}")
        }));
        if inner["is_dyn_compatible"] == true {
            let supertraits = list(&inner["bounds"]).map(|it| self.item(&it["trait_bound"]["trait"]["id"]));
            let members = supertraits.chain([item]).flat_map(|it| self.items(&it["inner"]["trait"]["items"]));
            let types = members.filter(|it| !it["inner"]["assoc_type"].is_null());
            let args = named_params(&inner["generics"]).map(|param| text(&param["name"]).to_owned());
            let args = joined(args.chain(types.map(|it| format!("{} = ()", text(&it["name"])))), ", ");
            lines.push(format!("fn _{params}(_: &dyn {name}{}){clause} {{}}", wrapped("<", &args, ">")));
        }
        lines
    }
}

/// The parameters as arguments, such as `<'a, M>`.
fn arguments(generics: &Value) -> String {
    wrapped("<", &joined(named_params(generics).map(|param| text(&param["name"]).to_owned()), ", "), ">")
}

fn is_exhaustive(item: &Value, kind: &Value) -> bool {
    let fields = variant(kind).1;
    let has_private = fields["has_stripped_fields"] == true || list(fields).any(Value::is_null);
    !has_private && !list(&item["attrs"]).any(|attribute| attribute == "non_exhaustive")
}

/// The type with a name for each `'_`, and those names.
fn with_named_lifetimes(ty: &str) -> (String, Vec<String>) {
    let names: Vec<_> = (0..ty.matches("'_").count()).map(|index| format!("'l{index}")).collect();
    (names.iter().fold(ty.to_owned(), |ty, name| ty.replacen("'_", name, 1)), names)
}
