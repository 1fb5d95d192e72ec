//! What stands in a scene's world at its start, and the edits that place, move, turn and copy it.

use std::sync::Arc;
use std::time::Duration;

use hulldown::TaskKind;
use hulldown::characters::Character;
use hulldown::rapier3d::glamx::Quat;
use hulldown::{Field, Vec3, math};

use super::command::{Edit, Item};
use super::list::List;
use super::names;
use crate::Scene;
use crate::format::scene::motion::Motion;

/// Stands for one [`Thing`] of a draft, through edits, undo, redo and reloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ThingId(pub(super) usize);

/// An agent, an obstacle, a lamp or a clue, as its own keys have it.
///
/// It describes one version of a scene, and its methods must be given that version. To find it in a later one, keep its
/// [`id`](Self::id).
#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    /// What stays the same when the scene is edited.
    pub id: ThingId,
    /// Which it is.
    pub list: List,
    /// Its place in that list of the file.
    pub entry: usize,
    /// Its name, or the one that it is given.
    pub name: Arc<str>,
    /// Where its origin is.
    pub position: Vec3,
    /// Its patrol or its path.
    pub points: Vec<Vec3>,
    /// It is a mesh, a heightfield or a plane, which are not moved by hand.
    pub is_level: bool,
    /// It is a person or a vehicle.
    pub has_body: bool,
    /// The times of a path.
    times: Vec<Duration>,
    /// For an obstacle, only if it is turned about the vertical alone.
    facing: Option<Vec3>,
    /// Among the scene's definitions of its list.
    pub(super) index: usize,
}

/// A point as TOML, to the millimetre.
pub fn point_toml(point: Vec3) -> String {
    Field::from((point * 1000.0).round() / 1000.0).to_string()
}

/// Everything but the agents of waves, the lights that are carried, suns, and the parts that were picked out of a mesh.
pub(crate) fn things(scene: &Scene) -> Vec<Thing> {
    let definition = scene.definition();
    let thing = |list, (entry, index), name: &Arc<str>, position, facing| {
        let (name, points, times) = (name.clone(), Vec::new(), Vec::new());
        Thing {
            id: ThingId(0),
            list,
            entry,
            name,
            position,
            points,
            is_level: false,
            has_body: false,
            times,
            facing,
            index,
        }
    };
    let agents = definition.agents.iter().enumerate().filter_map(|(index, agent)| {
        let (position, facing) =
            (agent.keys.position.unwrap_or_default().0, agent.keys.facing.map_or(Vec3::NEG_Z, |it| it.0));
        let mut thing = thing(List::Agent, (agent.entry?, index), &agent.name, position, Some(facing));
        if let Motion::Path { points, .. } = &agent.motion {
            (thing.points, thing.times) = points.iter().map(|point| (point.position.0, point.at.0)).unzip();
            thing.position = thing.points[0];
        } else if let Some(body) = agent.body() {
            (thing.points, thing.has_body) = (body.task.points().to_vec(), true);
        }
        Some(thing)
    });
    let obstacles = definition.obstacles.iter().enumerate().filter_map(|(index, obstacle)| {
        let (pose, shape) = (obstacle.pose, obstacle.shape.as_ref()?);
        let facing = (pose.rotation.x == 0.0 && pose.rotation.z == 0.0).then(|| pose.rotation * Vec3::NEG_Z);
        let thing = thing(List::Obstacle, (obstacle.entry?, index), &obstacle.name, pose.translation, facing);
        Some(Thing { is_level: !shape.is_convex() || shape.as_halfspace().is_some(), ..thing })
    });
    let scenery = &definition.scenery;
    let lamps =
        scenery.lights.iter().enumerate().filter(|(_, light)| light.direction.is_none()).filter_map(|(index, it)| {
            Some(thing(
                List::Light,
                (scenery.light_entries[index], index),
                it.name.as_ref()?,
                it.position,
                Some(it.facing),
            ))
        });
    let clues = scenery.listed_clues.iter().enumerate().map(|(index, clue)| {
        thing(List::Clue, (index, index), clue.name.as_ref().unwrap_or(&clue.tag), clue.position, None)
    });
    let all = agents.chain(obstacles).chain(lamps).chain(clues);
    all.enumerate().map(|(id, thing)| Thing { id: ThingId(id), ..thing }).collect()
}

impl Thing {
    /// Its entry, for edits.
    pub fn item(&self, scene: &Scene) -> Option<Item> {
        Item::at(scene.text(), self.list, self.entry)
    }

    /// Moves it. A path goes along; a patrol stays where it is.
    pub fn moved(&self, scene: &Scene, shift: Vec3) -> Option<Edit> {
        Some(Edit::Set(Some(self.item(scene)?), vec![self.shifted(shift)]))
    }

    /// Moves an agent or an obstacle by a command at the time `at`. If no name is its alone, it is given one.
    pub fn moved_at(&self, scene: &Scene, position: Vec3, at: f64) -> Option<Vec<Edit>> {
        let (item, mut name, mut edits) = (self.item(scene)?, self.name.to_string(), Vec::new());
        if self.list == List::Obstacle && (!item.is_named() || scene.definition().obstacle_names.find(&name).is_err()) {
            name = self.name_like_own(scene, &item);
            edits.push(Edit::Name(item, name.clone()));
        }
        let (key, name, position) = (self.list.key(), Field::from(&*name), point_toml(position));
        edits.push(Edit::Script(format!("[[script]]\ndo = \"move\"\n{key} = {name}\nposition = {position}\n"), at));
        Some(edits)
    }

    /// Adds a copy of it, a little way off.
    pub fn copied(&self, scene: &Scene, shift: Vec3) -> Option<Edit> {
        let item = self.item(scene)?;
        let name = Field::from(&*self.name_like_own(scene, &item)).to_string();
        Some(Edit::Copy(item, vec![("name".to_owned(), Some(name)), self.shifted(shift)]))
    }

    /// Turns it counter-clockwise, as seen from above. `None` for what has no heading, or is tilted.
    pub fn turned(&self, scene: &Scene, degrees: f32) -> Option<Edit> {
        let (item, turn): (_, Quat) = (Some(self.item(scene)?), math::rotation_y(degrees.to_radians()));
        let facing = turn * self.facing?;
        Some(match self.list {
            List::Obstacle => {
                let yaw = (math::atan2(-facing.x, -facing.z).to_degrees() * 10.0).round() / 10.0;
                Edit::Set(
                    item,
                    vec![("yaw".to_owned(), Some(Field::from(yaw).to_string())), ("rotation".to_owned(), None)],
                )
            }
            _ => Edit::set(item, "facing", point_toml(facing)),
        })
    }

    /// Moves the point of its patrol or path at `index`, or with `None` takes it out.
    pub fn with_point(&self, scene: &Scene, index: usize, point: Option<Vec3>) -> Option<Edit> {
        let mut changed = self.clone();
        match point {
            Some(point) => *changed.points.get_mut(index)? = point,
            None if index < self.points.len() => {
                changed.points.remove(index);
                changed.times.drain(index.min(self.times.len())..(index + 1).min(self.times.len()));
            }
            None => return None,
        }
        Some(Edit::Set(Some(self.item(scene)?), vec![changed.route()]))
    }

    /// Adds a point on the floor to its patrol. An agent without a body gets a path, at a walk and at its own height.
    pub fn with_new_point(&self, scene: &Scene, floor: Vec3, height: f32) -> Option<Edit> {
        let mut changed = self.clone();
        if changed.points.is_empty() {
            changed.points.push(self.position);
            changed.times.extend((!self.has_body).then_some(Duration::ZERO));
        }
        let point = floor + Vec3::Y * if self.has_body { 0.0 } else { height };
        let walk =
            Duration::try_from_secs_f32(changed.points.last()?.distance(point) / Character::new().walk_speed).ok()?;
        changed.times.extend(changed.times.last().map(|&last| last + walk));
        changed.points.push(point);
        let mut keys = vec![changed.route()];
        keys.extend(
            (!self.has_body && self.points.is_empty()).then(|| ("face_path".to_owned(), Some("true".to_owned()))),
        );
        keys.extend((!self.has_body).then(|| ("velocity".to_owned(), None)));
        Some(Edit::Set(Some(self.item(scene)?), keys))
    }

    /// Gives a vehicle or a person a task: in its own keys, or with `at` by a command at that time. An escort is for the agent
    /// named `ward`, and any other task for the place `floor`.
    pub fn with_task(
        &self,
        scene: &Scene,
        kind: TaskKind,
        (floor, ward): (Vec3, &str),
        at: Option<f64>,
    ) -> Option<Edit> {
        let item = self.item(scene).filter(|_| self.has_body)?;
        let goal = if kind == TaskKind::Escort { Field::from(ward).to_string() } else { point_toml(floor) };
        let (task, name) = (format!("{{ {kind} = {goal} }}"), Field::from(&*self.name));
        Some(match at {
            Some(at) => Edit::Script(format!("[[script]]\ndo = \"set\"\nagent = {name}\ntask = {task}\n"), at),
            None => Edit::set(Some(item), "task", task),
        })
    }

    /// Makes an agent a person on foot, who stands where it began.
    pub fn with_legs(&self, scene: &Scene) -> Option<Edit> {
        let gone = ["path", "velocity", "loop", "face_path"]
            .into_iter()
            .chain(crate::format::keys::obstacle::ShapeKeys::KINDS);
        let own = [("character", "{}".to_owned()), ("position", point_toml(self.position))];
        let keys = own
            .map(|(key, value)| (key.to_owned(), Some(value)))
            .into_iter()
            .chain(gone.map(|key| (key.to_owned(), None)));
        Some(Edit::Set(Some(self.item(scene)?), keys.collect()))
    }

    fn name_like_own(&self, scene: &Scene, item: &Item) -> String {
        let own = self.name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
        let is_by_number = self.list != List::Clue && !item.is_named() || own.eq_ignore_ascii_case(self.list.key());
        free_name(scene, if is_by_number { self.list.stem() } else { own })
    }

    fn shifted(&self, shift: Vec3) -> (String, Option<String>) {
        if self.times.is_empty() {
            return ("position".to_owned(), Some(point_toml(self.position + shift)));
        }
        Self { points: self.points.iter().map(|point| point + shift).collect(), ..self.clone() }.route()
    }

    fn route(&self) -> (String, Option<String>) {
        let points = self.points.iter().map(|&point| point_toml(point));
        let timed = |(point, at): (String, &Duration)| {
            format!("{{ at = {}, position = {point} }}", at.as_millis() as f64 / 1e3)
        };
        let (key, points): (_, Vec<_>) = if self.has_body {
            ("patrol", points.collect())
        } else {
            ("path", points.zip(&self.times).map(timed).collect())
        };
        (key.to_owned(), (!points.is_empty()).then(|| format!("[{}]", points.join(", "))))
    }
}

/// `stem` and the first number with which nothing has that name.
fn free_name(scene: &Scene, stem: &str) -> String {
    let parts = scene.definition().obstacles.iter().map(|obstacle| obstacle.name.to_lowercase());
    names::free_name(stem, &things(scene).iter().map(|thing| thing.name.to_lowercase()).chain(parts).collect())
}

/// What a click can put on the floor.
#[derive(Clone, Debug, PartialEq)]
pub struct Placeable {
    /// What it is called, and what its name begins with.
    pub label: String,
    /// The list that it joins.
    pub list: List,
    keys: String,
    /// From the floor to its origin.
    height: f32,
}

impl Placeable {
    /// The scene's own kinds of agent, and then what every scene has.
    pub fn all(scene: &Scene) -> Vec<Self> {
        let new = |(label, list, keys, height): (&str, _, &str, _)| Self {
            label: label.into(),
            list,
            keys: keys.into(),
            height,
        };
        let of_kind = |kind: &Arc<str>| new((kind, List::Agent, &format!("kind = {}", Field::from(&**kind)), 0.9));
        let usual = [
            ("Guard", List::Agent, "team = 1\ncharacter = {}\nbrain = \"guard\"", 0.9),
            ("Soldier", List::Agent, "team = 1\ncharacter = {}\nbrain = \"soldier\"", 0.9),
            ("Intruder", List::Agent, "team = 2\ncharacter = {}", 0.9),
            ("Tank", List::Agent, "team = 1\nvehicle = \"tank\"\nbrain = \"assault\"", 1.0),
            ("Box", List::Obstacle, "box = [2, 2, 2]", 1.0),
            ("Bush", List::Obstacle, "ball = 1.2\ndensity = 1.5", 0.9),
            ("Door", List::Obstacle, "box = [1.6, 2.4, 0.1]\ndoor = \"shut\"", 1.2),
            ("Lamp", List::Light, "range = 10", 2.2),
            ("Clue", List::Clue, "tag = \"clue\"", 0.1),
        ];
        scene.definition().kind_names.iter().map(of_kind).chain(usual.map(new)).collect()
    }

    /// Puts one on the floor there.
    pub fn at(&self, scene: &Scene, floor: Vec3) -> Edit {
        let (list, name) = (self.list.key(), Field::from(&*free_name(scene, &self.label.to_lowercase())));
        let position = point_toml(((floor + Vec3::Y * self.height) * 100.0).round() / 100.0);
        Edit::Append(list, format!("[[{list}]]\nname = {name}\nposition = {position}\n{}\n", self.keys))
    }
}
