//! Joins the tiles' polygons into one mesh that polyanya can search.

use std::collections::{BTreeMap, BTreeSet};

use hulldown::rapier3d::math::{Vec2, Vec3};

use rerecast::RegionId;

use super::grid::Grid;
use super::tile::{Corner, twice_area};

#[derive(Debug)]
pub(super) struct Polygon {
    pub(super) corners: Vec<Vec3>,
    /// Polygons with a way between them have the same number.
    pub(super) island: usize,
    pub(super) region: RegionId,
    pub(super) middle: Vec3,
    /// How far its farthest corner is from `middle`, on the map.
    pub(super) reach: f32,
}

#[derive(Debug)]
pub(super) struct Stitched {
    pub(super) polygons: Vec<Polygon>,
    /// In metres from `origin`, since polyanya's tolerances suit small numbers.
    pub(super) search: polyanya::Mesh,
    pub(super) origin: Vec2,
}

/// Vertices, with those that stand on one spot of one storey made the same.
#[derive(Default)]
struct Vertices {
    list: Vec<Corner>,
    by_place: BTreeMap<[i32; 2], Vec<usize>>,
}

impl Vertices {
    fn find(&self, (place, height): Corner, tolerance: f32) -> Option<usize> {
        self.by_place.get(&place)?.iter().copied().find(|&i| (self.list[i].1 - height).abs() <= tolerance)
    }

    fn insert(&mut self, corner: Corner, tolerance: f32) -> usize {
        self.find(corner, tolerance).unwrap_or_else(|| {
            self.by_place.entry(corner.0).or_default().push(self.list.len());
            self.list.push(corner);
            self.list.len() - 1
        })
    }
}

fn edges(ring: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

fn gcd(a: i32, b: i32) -> i32 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

pub(super) fn stitch(grid: &Grid) -> Stitched {
    let tolerance = grid.size.height * 0.6;
    let mut vertices = Vertices::default();
    let polygons = grid.tiles.iter().flat_map(|tile| &tile.polygons);
    let rings: Vec<Vec<_>> =
        polygons.clone().map(|(p, _)| p.iter().map(|&c| vertices.insert(c, tolerance)).collect()).collect();
    let rings = split_edges(&rings, &vertices, grid, tolerance);
    let islands = islands(&rings);

    // Patches too small to drive on, such as the top of a hut, would only catch a vehicle that stands near them.
    let mut areas = vec![0; rings.len()];
    for (ring, &island) in rings.iter().zip(&islands) {
        areas[island] += twice_area(&ring.iter().map(|&v| vertices.list[v]).collect::<Vec<_>>());
    }
    let kept: Vec<_> =
        rings.into_iter().zip(islands).zip(polygons).filter(|((_, island), _)| areas[*island] >= 128).collect();

    let cell = grid.size.cell;
    let position = |([x, z], y): Corner| Vec3::new(x as f32 * cell, y, z as f32 * cell);
    let polygons = kept.iter().map(|((ring, island), (_, region))| {
        let corners: Vec<_> = ring.iter().map(|&v| position(vertices.list[v])).collect();
        let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
        let reach = corners.iter().map(|&corner| crate::flat::span(corner, middle)).fold(0.0, f32::max);
        Polygon { corners, island: *island, region: *region, middle, reach }
    });
    let origin = Vec2::from(grid.middle().map(|cells| cells as f32 * cell));
    let polygons: Vec<_> = polygons.collect();
    let positions: Vec<_> = vertices.list.iter().map(|&corner| position(corner)).collect();
    let search = searchable(&kept.into_iter().map(|((ring, _), _)| ring).collect::<Vec<_>>(), &positions, origin);
    Stitched { polygons, search, origin }
}

/// Gives each open edge the vertices of its neighbours that lie on it, so that both sides have the same edges.
fn split_edges(rings: &[Vec<usize>], vertices: &Vertices, grid: &Grid, tolerance: f32) -> Vec<Vec<usize>> {
    let all: BTreeSet<_> = rings.iter().flat_map(|ring| edges(ring)).collect();
    let split = |ring: &Vec<usize>| {
        let mut longer = Vec::new();
        for (a, b) in edges(ring) {
            longer.push(a);
            if all.contains(&(b, a)) {
                continue;
            }
            let ((from, mut height), (to, _)) = (vertices.list[a], vertices.list[b]);
            let steps = gcd(to[0] - from[0], to[1] - from[1]);
            for step in 1..steps {
                let place = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) / steps * step);
                height = grid.cell(place, height).map_or(height, |ground| ground.height);
                longer.extend(vertices.find((place, height), tolerance));
            }
        }
        longer
    };
    rings.iter().map(split).collect()
}

/// For each polygon, the first polygon that it is connected to.
fn islands(rings: &[Vec<usize>]) -> Vec<usize> {
    let owners: BTreeMap<_, _> =
        rings.iter().enumerate().flat_map(|(i, ring)| edges(ring).map(move |edge| (edge, i))).collect();
    let mut islands = vec![None; rings.len()];
    for first in 0..rings.len() {
        let mut open = vec![first];
        while let Some(next) = open.pop() {
            if islands[next].is_none() {
                islands[next] = Some(first);
                open.extend(edges(&rings[next]).filter_map(|(a, b)| owners.get(&(b, a))));
            }
        }
    }
    islands.into_iter().flatten().collect()
}

fn searchable(rings: &[Vec<usize>], positions: &[Vec3], origin: Vec2) -> polyanya::Mesh {
    let mut users = vec![Vec::new(); positions.len()];
    for (i, ring) in rings.iter().enumerate() {
        ring.iter().for_each(|&v| users[v].push(i as u32));
    }
    let vertices =
        positions.iter().zip(users).map(|(p, users)| polyanya::Vertex::new(Vec2::new(p.x, p.z) - origin, users));
    let polygons = rings.iter().map(|ring| polyanya::Polygon::new(ring.iter().map(|&v| v as u32).collect(), false));
    let mut mesh = polyanya::Mesh::default();
    // An empty mesh is refused, and then there is no polygon to start a search from.
    if let Ok(mut layer) = polyanya::Layer::new(vertices.collect(), polygons.collect())
        && layer.set_heights(positions.iter().map(|p| p.y).collect()).is_ok()
    {
        mesh.layers.push(layer);
        mesh.reorder_neighbors_ccw_and_fix_corners();
    }
    mesh
}
