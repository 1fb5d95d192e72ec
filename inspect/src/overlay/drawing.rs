//! Overlays as data for any renderer.

use std::f32::consts::TAU;

use hulldown_ai::Form;
use hulldown_core::AgentId;
use rapier3d::math::{Pose, Vec3};

use super::Colour;
use super::palette::faded;

/// The overlays of one frame, in world space.
///
/// An engine that only draws lines takes [`all_lines`](Self::all_lines), and can ignore the fields.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Drawing {
    /// Lines. One of no length is a dot.
    pub lines: Vec<Line>,
    /// See-through triangles, such as the inside of a sight cone.
    pub fills: Vec<Fill>,
    /// See-through shapes, such as a navmesh.
    pub shapes: Vec<Tinted>,
    /// Text and gauges, each tied to a place.
    pub tags: Vec<Tag>,
    /// Headlines that belong to no place.
    pub banners: Vec<String>,
}

/// A line of a [`Drawing`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// One end.
    pub from: Vec3,
    /// The other end.
    pub to: Vec3,
    /// Its colour.
    pub colour: Colour,
    /// Its width in pixels.
    pub width: f32,
}

/// A triangle of a [`Drawing`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fill {
    /// Its corners.
    pub corners: [Vec3; 3],
    /// The colour at each.
    pub colours: [Colour; 3],
}

/// A shape of a [`Drawing`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tinted {
    /// Its geometry.
    pub form: Form,
    /// Where it stands.
    pub pose: Pose,
    /// Its colour.
    pub colour: Colour,
}

/// Text and gauges that belong to a place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tag {
    /// What it points at.
    pub position: Vec3,
    /// The agent that it stands over, if any.
    pub agent: Option<AgentId>,
    /// Its first line, as words that each have a colour.
    pub title: Vec<(String, Colour)>,
    /// Lesser lines.
    pub details: Vec<String>,
    /// A ring that fills as a timer runs.
    pub dial: Option<Gauge>,
    /// Bars, such as awareness meters and the rows of a threat table.
    pub bars: Vec<Gauge>,
}

/// A bar or a ring that is partly filled.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gauge {
    /// What it measures; it may be empty.
    pub label: String,
    /// How full it is, from 0 to 1.
    pub fill: f32,
    /// A level to mark on it, from 0 to 1, such as a threshold.
    pub mark: Option<f32>,
    /// Its colour.
    pub colour: Colour,
}

impl Tag {
    pub(super) fn at(position: Vec3) -> Self {
        Self { position, agent: None, title: Vec::new(), details: Vec::new(), dial: None, bars: Vec::new() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.title.is_empty() && self.details.is_empty() && self.dial.is_none() && self.bars.is_empty()
    }
}

impl Gauge {
    pub(super) fn new(label: String, fill: f32, colour: Colour) -> Self {
        Self { label, fill: if fill > 0.0 { fill.min(1.0) } else { 0.0 }, mark: None, colour }
    }
}

/// A colour and a width.
pub(super) type Pen = (Colour, f32);

impl Drawing {
    /// Everything but text as coloured lines: the lines themselves, the gauges, and the edges of the shapes.
    pub fn all_lines(&self) -> Vec<Line> {
        let mut all = Self { lines: self.lines.clone(), ..Self::default() };
        for shape in &self.shapes {
            all.edges(&shape.form, &shape.pose, (faded(shape.colour, 0.6), 1.0));
        }
        for tag in &self.tags {
            if let Some(dial) = &tag.dial {
                all.arc(tag.position + Vec3::Y * 0.2, 0.5, dial.fill, (dial.colour, 3.0));
            }
            for (row, bar) in tag.bars.iter().rev().enumerate() {
                let along = |share: f32| tag.position + Vec3::new(share * 2.0 - 1.0, 0.5 + row as f32 * 0.25, 0.0);
                all.line(along(0.0), along(bar.fill), (bar.colour, 4.0));
                all.line(along(bar.fill), along(1.0), (faded(bar.colour, 0.3), 1.0));
                if let Some(mark) = bar.mark {
                    all.line(along(mark) - Vec3::Y * 0.1, along(mark) + Vec3::Y * 0.1, (bar.colour, 1.0));
                }
            }
        }
        all.lines
    }

    pub(super) fn line(&mut self, from: Vec3, to: Vec3, (colour, width): Pen) {
        if from.is_finite() && to.is_finite() {
            self.lines.push(Line { from, to, colour, width });
        }
    }

    pub(super) fn path(&mut self, points: impl IntoIterator<Item = Vec3>, pen: Pen) {
        points.into_iter().reduce(|from, to| {
            self.line(from, to, pen);
            to
        });
    }

    pub(super) fn dashes(&mut self, from: Vec3, to: Vec3, pen: Pen) {
        let steps = ((from.distance(to) * 0.8) as u32).clamp(4, 24) * 2 - 1;
        let along = |step: u32| from.lerp(to, step as f32 / steps as f32);
        (0..steps).step_by(2).for_each(|step| self.line(along(step), along(step + 1), pen));
    }

    /// A share of a level circle, clockwise from -Z as seen from above.
    pub(super) fn arc(&mut self, centre: Vec3, radius: f32, share: f32, pen: Pen) {
        let steps = (share * (20.0 + radius * 6.0).min(72.0)).ceil().max(1.0) as u32;
        self.path((0..=steps).map(|step| centre + around(share * step as f32 / steps as f32) * radius), pen);
    }

    /// A level circle of 72 dashes, each covering `solid` of its stretch.
    pub(super) fn dashed_ring(&mut self, centre: Vec3, radius: f32, solid: f32, pen: Pen) {
        for step in 0..72 {
            let [from, to] = [0.0, solid].map(|part| centre + around((step as f32 + part) / 72.0) * radius);
            self.line(from, to, pen);
        }
    }

    /// A level cross.
    pub(super) fn cross(&mut self, centre: Vec3, radius: f32, pen: Pen) {
        for arm in [around(0.125) * radius, around(0.375) * radius] {
            self.line(centre - arm, centre + arm, pen);
        }
    }

    /// The edges of a mesh, or the bounds of any other shape.
    pub(super) fn edges(&mut self, form: &Form, pose: &Pose, pen: Pen) {
        if let Some(mesh) = form.as_trimesh() {
            for triangle in mesh.triangles() {
                self.path([triangle.a, triangle.b, triangle.c, triangle.a].map(|corner| *pose * corner), pen);
            }
        } else if form.as_halfspace().is_none() {
            let (corners, edges) = form.compute_local_aabb().to_outline();
            edges.iter().for_each(|&[a, b]| self.line(*pose * corners[a as usize], *pose * corners[b as usize], pen));
        }
    }

    /// A fan of triangles about `apex`.
    pub(super) fn fan(&mut self, apex: Vec3, rim: &[Vec3], inner: Colour, outer: Colour) {
        let fill = |pair: &[Vec3]| Fill { corners: [apex, pair[0], pair[1]], colours: [inner, outer, outer] };
        self.fills.extend(rim.windows(2).map(fill).filter(|fill| fill.corners.iter().all(|corner| corner.is_finite())));
    }
}

fn around(turns: f32) -> Vec3 {
    let (sin, cos) = (turns * TAU).sin_cos();
    Vec3::new(sin, 0.0, -cos)
}
