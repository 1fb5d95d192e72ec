//! Reading `[navigation]`, every `[[area]]` and `[[link]]`, and the doors among the obstacles.

use hulldown::Vec3;
use hulldown::bodies::Slicing;
use hulldown::declared::{Declared, Settable};
use hulldown::nav::{Area, Door, DoorState, Level, Link, LinkKind, Volume};
use hulldown::rapier3d::prelude::Pose;

use super::agents::AgentDefinition;
use super::obstacles::ObstacleDefinition;
use super::script::TimedCommand;
use crate::format::declared;
use crate::format::document::{Located, Node, Problem};
use crate::format::keys::navigation::{AreaKeys, DoorWord, LinkWord};
use crate::format::keys::scene::SceneKeys;
use crate::format::keys::script::Command;
use crate::format::names::Names;
use crate::{limits, spelling};

const OUTLINE_HEIGHT: f32 = 4.0;

impl From<DoorWord> for DoorState {
    fn from(word: DoorWord) -> Self {
        match word {
            DoorWord::Open => Self::Open,
            DoorWord::Shut => Self::Shut,
            DoorWord::Locked => Self::Locked,
        }
    }
}

impl ObstacleDefinition {
    /// The door that it is at a pose, if it is one.
    pub(crate) fn door_at(&self, pose: Pose, state: DoorState) -> Option<Door> {
        Some(Door::new(Volume::around(&*self.shape.as_ref().filter(|_| self.door.is_some())?.0, pose), state))
    }
}

/// `false` has everything built at once.
pub(super) fn slicing(table: Option<Node>) -> Result<Option<Slicing>, Problem> {
    let (mut table, mut slicing) = (table.unwrap_or_else(Node::empty_table), Slicing::new());
    if table.is_false() {
        return Ok(None);
    }
    slicing.set_value(&declared::take_with(&mut table, Slicing::table(), &[]).map_err(|it| it.under("navigation"))?);
    Ok(Some(slicing))
}

/// The areas and links. Doors come with their obstacles.
pub(super) fn level(keys: &SceneKeys, obstacles: &[ObstacleDefinition], names: &Names) -> Result<Level, Problem> {
    let mut level = Level::new();
    let spans = [keys.area.get(limits::AREAS).map(|it| it.span), keys.link.get(limits::AREAS).map(|it| it.span)];
    if let Some(span) = spans.into_iter().flatten().next() {
        return Err(Problem::at(
            span,
            format!("this is beyond the limit of {} areas, and as many links", limits::AREAS),
        ));
    }
    for (area, number) in keys.area.iter().zip(1..) {
        let added = level.set_area(&format!("area {number}"), Area::new(area.kind.0.to_lowercase(), volume(area)?));
        added.map_err(|error| Problem::at(area.span, error))?;
    }
    for (keys, number) in keys.link.iter().zip(1..) {
        let kind = match (keys.kind, &keys.platform) {
            (Some(LinkWord::Ladder), None) => LinkKind::Ladder,
            (Some(LinkWord::Drop), None) => LinkKind::Drop,
            (Some(LinkWord::Jump), None) => LinkKind::Jump,
            (None, Some(_)) => LinkKind::Platform,
            _ => return Err(Problem::at(keys.span, "a link needs either a `kind` or a `platform`")),
        };
        let mut link = Link::new(kind, keys.from.0, keys.to.0);
        if let Some(platform) = &keys.platform {
            link.max_radius = link.max_radius.max(room_on(&obstacles[names.index_at(platform)?]));
        }
        (link.both_ways, link.max_radius) =
            (keys.both_ways.unwrap_or(link.both_ways), keys.max_radius.map_or(link.max_radius, f32::from));
        level.set_link(&format!("link {number}"), link).map_err(|error| Problem::at(keys.span, error))?;
    }
    Ok(level)
}

/// The radius of the largest vehicle that fits on a platform. A vehicle is about 2.5 of its radii long.
fn room_on(platform: &ObstacleDefinition) -> f32 {
    let size = platform.shape.as_ref().map(|shape| shape.compute_local_aabb().extents()).unwrap_or_default();
    (size.x.min(size.z) / 2.0).min(size.x.max(size.z) / 2.5)
}

/// The name of each link that is tied to a platform, and the place of that among the obstacles.
pub(super) fn platforms(
    keys: &SceneKeys,
    obstacles: &[ObstacleDefinition],
    names: &Names,
) -> Result<Vec<(String, usize)>, Problem> {
    let tied = keys.link.iter().zip(1..).filter_map(|(link, number)| Some((link.platform.as_ref()?, number)));
    tied.map(|(platform, number)| match names.index_at(platform)? {
        index if obstacles[index].motion.is_some() && obstacles[index].solid => Ok((format!("link {number}"), index)),
        _ => Err(Problem::at(
            platform.span,
            format!("`{}` is no platform: it must be solid, and have a `path`", platform.0),
        )),
    })
    .collect()
}

fn volume(keys: &Located<AreaKeys>) -> Result<Volume, Problem> {
    let (middle, yaw) = (keys.position.unwrap_or_default().0, keys.yaw.unwrap_or_default().0.to_radians());
    if let Some(height) = keys.height.filter(|_| keys.outline.is_none()) {
        return Err(Problem::at(height.span, "only an `outline` takes a `height`"));
    }
    match (keys.r#box, keys.cylinder, &keys.outline) {
        (Some(size), None, None) => Ok(Volume::cuboid(middle, size.map(f32::from).into(), yaw)),
        (None, Some([radius, height]), None) => Ok(Volume::cylinder(middle, radius.0, height.0)),
        (None, None, Some(outline)) => {
            let corners =
                outline.iter().map(|[x, z]| middle + hulldown::math::rotation_y(yaw) * Vec3::new(x.0, 0.0, z.0));
            let half = keys.height.map_or(OUTLINE_HEIGHT, |height| height.0) * 0.5;
            Ok(Volume::prism(corners.map(|corner| [corner.x, corner.z]), middle.y - half, middle.y + half))
        }
        _ => Err(Problem::at(keys.span, "an area needs one of `box`, `cylinder` and `outline`")),
    }
}

/// Refuses a door that cannot be one, and a `door` command for an obstacle that is none.
pub(super) fn check_doors(
    obstacles: &[ObstacleDefinition],
    names: &Names,
    script: &[TimedCommand],
) -> Result<(), Problem> {
    for (obstacle, span) in obstacles.iter().filter_map(|it| Some((it, it.door?.span))) {
        names.find_at(&obstacle.name, span)?;
        let door = obstacle
            .door_at(obstacle.pose, DoorState::Shut)
            .filter(|door| Level::new().set_door("", door.clone()).is_ok());
        door.ok_or_else(|| Problem::at(span, "a door needs a shape that has a size, such as a `box`"))?;
    }
    for timed in script {
        if let Command::Door { obstacle, .. } = &timed.command
            && obstacles[names.index_at(obstacle)?].door.is_none()
        {
            return Err(Problem::at(obstacle.span, format!("`{}` is no door: give it `door = \"shut\"`", obstacle.0)));
        }
    }
    Ok(())
}

/// A cost for a kind that no area has is probably misspelt.
pub(super) fn unknown_kinds(agents: &[AgentDefinition], level: &Level) -> Vec<Problem> {
    let kinds: std::collections::BTreeSet<_> = level.areas().map(|(_, area)| &*area.kind).collect();
    let named = agents.iter().filter_map(|agent| Some((agent.span, &agent.body()?.costs)));
    let named =
        named.flat_map(|(span, costs)| costs.factors.keys().chain(&costs.forbidden).map(move |kind| (span, kind)));
    let unknown = named.filter(|(_, kind)| !kinds.contains(kind.as_str())).take(3);
    unknown
        .map(|(span, kind)| {
            Problem::at(span, format!("no area is of the kind `{kind}`{}", spelling::hint(kind, kinds.iter().copied())))
        })
        .collect()
}
