//! A file with the profile files that it includes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::{self, Located, Node, Problem, Span, Value};
use crate::{FileError, files, limits};

/// The version of the format of scenes and profiles that this reads.
pub const FORMAT: u64 = 1;
/// The lists that a profile holds, and that an `include` brings in.
pub(crate) const PROFILE_LISTS: [&str; 4] = ["kind", "brain", "selector", "query"];

/// A file that another includes.
#[derive(Clone, Debug)]
pub struct Included {
    /// The ways in which it was named, each as from the folder of the first file.
    pub names: Vec<String>,
    /// Where it was found.
    pub path: PathBuf,
    /// Its text.
    pub text: Arc<str>,
}

/// The included files, in the order in which they were met.
#[derive(Clone, Debug, Default)]
pub struct Includes(pub Vec<Included>);

impl Includes {
    /// Parses `text`, and puts the kinds, brains and selectors of all that it includes before its own.
    ///
    /// What `known` has is not read again. After an error, this still has the file in which that lies.
    pub fn parse(&mut self, path: &Path, text: &str, known: &Self) -> Result<Node, Problem> {
        let mut reader = Reader { first: path, known, end: text.len() + 1, read: self, wanted: None };
        reader.start(text)
    }

    /// The first file that `text` includes, itself or through others, and that this lacks. It reads no file.
    pub(crate) fn first_missing(&self, path: &Path, text: &str) -> Option<String> {
        let mut reader =
            Reader { first: path, known: self, end: text.len() + 1, read: &mut Self::default(), wanted: Some(None) };
        reader.start(text).err().and(reader.wanted.flatten())
    }

    /// Finds the file and the line of a problem. `path` and `text` are those of the first file.
    pub fn locate(&self, path: &Path, text: &str, problem: &Problem) -> FileError {
        let Some(mut bytes) = problem.span().map(Span::bytes) else { return FileError::new(path, problem) };
        let included = self.0.iter().map(|file| (&*file.path, &*file.text));
        for (path, text) in [(path, text)].into_iter().chain(included) {
            if bytes.start <= text.len() {
                return FileError::at(path, text, bytes, problem);
            }
            bytes = bytes.start - text.len() - 1..bytes.end - text.len() - 1;
        }
        FileError::new(path, problem)
    }

    fn named(&self, name: &str) -> Option<&Included> {
        self.0.iter().find(|file| file.names.iter().any(|own| own == name))
    }
}

struct Reader<'a> {
    first: &'a Path,
    known: &'a Includes,
    read: &'a mut Includes,
    /// Where the places of the next file start.
    end: usize,
    /// If set, no file is read, and this takes the name of the first that would be.
    wanted: Option<Option<String>>,
}

impl Reader<'_> {
    fn start(&mut self, text: &str) -> Result<Node, Problem> {
        let mut root = document::parse(text, 0)?;
        check_format(&mut root)?;
        self.follow(&mut root, "")?;
        Ok(root)
    }

    /// `folder` leads from the first file's folder to that of the file that `root` is from.
    fn follow(&mut self, root: &mut Node, folder: &str) -> Result<(), Problem> {
        let written = match root.get("include").map(|node| &node.value) {
            Some(Value::Text(_)) => Vec::from_iter(root.take_value::<Located<String>>("include")?),
            _ => root.take_value("include")?.unwrap_or_default(),
        };
        let mut files = Vec::new();
        for name in written {
            files.extend(self.include(&beside(folder, &name), name.span)?);
        }
        let is_joined = !files.is_empty();
        for list in PROFILE_LISTS.into_iter().filter(|_| is_joined) {
            let all = files.iter_mut().chain([&mut *root]).map(|file| file.take_tables(list));
            let node = Node { span: Span::default(), value: Value::List(all.collect::<Result<Vec<_>, _>>()?.concat()) };
            if let Value::Table(entries) = &mut root.value {
                entries.push(document::Entry { key: list.into(), span: node.span, node });
            }
        }
        Ok(())
    }

    /// `None` for a file that is there already, so that two files may include the same third, or each other.
    fn include(&mut self, name: &str, span: Span) -> Result<Option<Node>, Problem> {
        let known = self.known.named(name);
        let path = match known {
            Some(known) => known.path.clone(),
            None if self.wanted.is_some() => {
                self.wanted = Some(Some(name.to_owned()));
                return Err(Problem::at(span, "it is missing"));
            }
            None => files::resolve(self.first.parent().unwrap_or(Path::new("")), name)
                .map_err(|cause| Problem::at(span, cause))?,
        };
        let is_same = |other: &Path| {
            other == path || other.canonicalize().ok().is_some_and(|it| Some(it) == path.canonicalize().ok())
        };
        if let Some(file) = self.read.0.iter_mut().find(|file| is_same(&file.path)) {
            file.names.push(name.to_owned());
            return Ok(None);
        }
        let text = match known {
            Some(known) => known.text.clone(),
            None if is_same(self.first) => "".into(),
            None => files::read(&path, limits::SCENE_BYTES)
                .and_then(|bytes| files::decode(&path, &bytes))
                .map_err(|error| Problem::at(span, error))?
                .into(),
        };
        let base = self.end;
        self.end += text.len() + 1;
        if self.read.0.len() >= limits::INCLUDES || self.end as u64 > limits::SCENE_BYTES {
            let (files, size) = (limits::INCLUDES, limits::SCENE_BYTES >> 20);
            return Err(Problem::at(span, format!("more is included than the limit of {files} files and {size} MiB")));
        }
        self.read.0.push(Included { names: vec![name.to_owned()], path, text: text.clone() });
        let mut root = document::parse(&text, base)?;
        check_format(&mut root)?;
        check_profile_keys(&root)?;
        let folder = name.rfind(['/', '\\']).map_or("", |slash| &name[..=slash]);
        if let Some(Node { value: Value::List(kinds), .. }) = root.get_mut("kind") {
            for mesh in kinds.iter_mut().filter_map(|kind| kind.get_mut("mesh")) {
                if let Value::Text(file) = &mut mesh.value {
                    *file = beside(folder, file).into();
                }
            }
        }
        self.follow(&mut root, folder)?;
        Ok(Some(root))
    }
}

fn beside(folder: &str, name: &str) -> String {
    if Path::new(name).is_absolute() { name.to_owned() } else { format!("{folder}{name}") }
}

pub(crate) fn check_profile_keys(root: &Node) -> Result<(), Problem> {
    let of_scenes = ["agent", "obstacle", "script", "expect", "defaults", "area", "link", "light", "clue"];
    match root.entries().iter().find(|entry| of_scenes.contains(&&*entry.key)) {
        Some(entry) => {
            let cause =
                format!("`{}` belongs in a scene: a profile has `[[kind]]`s, brains, selectors and queries", entry.key);
            Err(Problem::at(entry.span, cause))
        }
        None => root.allow_only(&[&["format", "include"], &PROFILE_LISTS]),
    }
}

/// Comes first, since a newer format is the cause of any unknown key.
fn check_format(root: &mut Node) -> Result<(), Problem> {
    match root.take_value::<Located<u64>>("format")? {
        Some(Located { value, span }) if value > FORMAT => {
            Err(Problem::at(span, format!("format {value} is newer than this Hulldown, which reads format {FORMAT}")))
        }
        Some(Located { value: 0, span }) => Err(Problem::at(span, "there is no format 0: write `format = 1`")),
        _ => Ok(()),
    }
}
