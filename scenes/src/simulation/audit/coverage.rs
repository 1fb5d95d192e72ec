//! For each place, the share of the run for which it is watched.

use std::collections::BTreeMap;

use hulldown::Vec3;
use hulldown::nav::grid::Footing;

use super::floors::Floors;
use super::ground::Ground;
use super::watch::Watch;
use crate::Scene;

/// How much each place is watched.
///
/// The insides of meshes are left out, and so are roofs and ledges that are hardly in view, unless somebody starts there.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Coverage {
    /// Metres between places.
    pub resolution: f32,
    /// Seconds between samples.
    pub interval: f64,
    /// Every place where the intruder could stand.
    pub spots: Vec<Spot>,
    /// The lowest and the highest floor of each storey, from the bottom up. No place lies over another of its storey.
    pub storeys: Vec<[f32; 2]>,
    /// Each stretch of floor that is never watched, largest first.
    pub blind_spots: Vec<BlindSpot>,
    /// The names of the scene's agents.
    pub agents: Vec<String>,
}

/// One place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// On the floor.
    pub position: Vec3,
    /// An index into [`Coverage::storeys`].
    pub storey: usize,
    /// The share of the run for which anybody watches it.
    pub watched: f32,
    /// Each who does, as an index into [`Coverage::agents`], with its own share.
    pub by: Vec<(usize, f32)>,
}

/// Floor that hangs together, and is never watched.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlindSpot {
    /// The place of it that is nearest to its middle.
    pub position: Vec3,
    /// In square metres.
    pub area: f32,
}

impl Coverage {
    pub(super) fn new(scene: &Scene, ground: &Ground, floors: Option<&Floors>, watch: &Watch) -> Self {
        let (grid, points) = (&ground.grid, ground.grid.points());
        let (square, counts) =
            (grid.spacing() * grid.spacing(), |place: usize| watch.watched.get(place).copied().unwrap_or(0));
        let mut is_used = vec![false; points.len()];
        let in_play = floors.iter().flat_map(|it| it.in_play(|place| counts(place) > 0));
        in_play
            .for_each(|place| is_used[place] = matches!(grid.footings()[place], Footing::Floor | Footing::Temporary));

        let mut by_height: Vec<usize> = (0..points.len()).filter(|&place| is_used[place]).collect();
        by_height.sort_by(|&a, &b| points[a].y.total_cmp(&points[b].y));
        let (mut storeys, mut storey_of, mut taken) = (Vec::<[f32; 2]>::new(), vec![0; points.len()], BTreeMap::new());
        for place in by_height {
            let (height, square) = (points[place].y, grid.square(points[place]));
            if storeys.is_empty() || taken.get(&square).is_some_and(|under| height - under > 1.0) {
                storeys.push([height; 2]);
                taken.clear();
            }
            taken.insert(square, height);
            storey_of[place] = storeys.len() - 1;
            storeys[storey_of[place]][1] = height;
        }

        let share = |count: u32| count as f32 / watch.samples.max(1) as f32;
        let spot = |place: usize| {
            let own = watch
                .watchers
                .iter()
                .enumerate()
                .filter_map(|(agent, it)| Some((agent, share(*it.counts.get(place)?))));
            let by = own.filter(|&(_, share)| share > 0.0).collect();
            Spot { position: points[place], storey: storey_of[place], watched: share(counts(place)), by }
        };
        let blind = |region: Vec<usize>| {
            let middle = (region.iter().map(|&place| points[place].as_dvec3()).reduce(|a, b| a + b)?
                / region.len() as f64)
                .as_vec3();
            let position = region
                .iter()
                .map(|&place| points[place])
                .min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))?;
            Some(BlindSpot { position, area: region.len() as f32 * square })
        };
        let mut blind_spots: Vec<_> =
            grid.regions(|it| is_used[it] && counts(it) == 0).into_iter().filter_map(blind).collect();
        blind_spots.sort_by(|a, b| b.area.total_cmp(&a.area));
        Self {
            resolution: grid.spacing(),
            interval: watch.interval,
            spots: (0..points.len()).filter(|&place| is_used[place]).map(spot).collect(),
            storeys,
            blind_spots,
            agents: scene.agents().map(str::to_owned).collect(),
        }
    }

    /// The place on the floor that is nearest to a point, if any is within two metres and a square on the map.
    pub fn nearest(&self, point: Vec3) -> Option<&Spot> {
        let near =
            self.spots.iter().filter(|spot| (spot.position - point).with_y(0.0).length() <= 2.0 + self.resolution);
        near.min_by(|a, b| a.position.distance(point).total_cmp(&b.position.distance(point)))
    }

    /// The share of the floor that is ever watched, and the mean share of the run for which a place is.
    pub fn summary(&self) -> [f32; 2] {
        let ever = self.spots.iter().filter(|spot| spot.watched > 0.0).count() as f32;
        [ever, self.spots.iter().map(|spot| spot.watched).sum()].map(|sum| sum / self.spots.len().max(1) as f32)
    }
}

/// The colour of a share in sRGB: blue for never, and from dark red to pale yellow for ever more.
pub fn heat(watched: f32) -> [u8; 3] {
    const STEPS: [[f32; 3]; 3] = [[140.0, 45.0, 70.0], [235.0, 120.0, 40.0], [252.0, 238.0, 150.0]];
    if watched <= 0.0 {
        return [45, 105, 190];
    }
    let (along, [low, middle, high]) = (watched.min(1.0) * 2.0, STEPS.map(Vec3::from));
    if along < 1.0 { low.lerp(middle, along) } else { middle.lerp(high, along - 1.0) }.to_array().map(|part| part as u8)
}
