//! The heat map as a picture: each storey from above with −Z up, the lowest first, over a scale from never to always.

use hulldown::Vec3;
use hulldown_scenes::{AuditReport, heat};

use crate::failure::Failure;
use crate::output::picture;

const BACKGROUND: [u8; 3] = [20, 24, 31];
/// The floors of the other storeys, which show where one is.
const ELSEWHERE: [u8; 3] = [40, 46, 56];
/// In pixels.
const WIDTH: f32 = 1280.0;
const GAP: usize = 16;

struct Canvas {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Canvas {
    fn fill(&mut self, [left, top]: [usize; 2], [width, height]: [usize; 2], colour: [u8; 3]) {
        for row in self.pixels.chunks_mut(self.width).skip(top).take(height) {
            row.iter_mut().skip(left).take(width).for_each(|pixel| *pixel = colour);
        }
    }
}

pub(super) fn png(report: &AuditReport) -> Result<Vec<u8>, Failure> {
    let (coverage, storeys) = (&report.coverage, report.coverage.storeys.len().max(1));
    let squares = || coverage.spots.iter().map(|spot| (spot.position / coverage.resolution).floor());
    let (low, high) =
        (squares().reduce(Vec3::min).unwrap_or_default(), squares().reduce(Vec3::max).unwrap_or_default());
    let (size, columns) = (high - low + 1.0, (storeys as f32).sqrt().ceil() as usize);
    let scale = (WIDTH / (size.x.max(size.z) * columns as f32)).floor().clamp(1.0, 24.0);
    let panel = [size.x, size.z].map(|squares| (squares * scale) as usize + GAP);
    let (width, height) = (panel[0] * columns + GAP, panel[1] * storeys.div_ceil(columns) + 3 * GAP);
    let mut canvas = Canvas { width, pixels: vec![BACKGROUND; width * height] };
    let pixel = |storey: usize, squares: Vec3| {
        let at = (squares - low) * scale;
        [GAP + storey % columns * panel[0] + at.x as usize, GAP + storey / columns * panel[1] + at.z as usize]
    };
    for (storey, square) in (0..storeys).flat_map(|storey| squares().map(move |square| (storey, square))) {
        canvas.fill(pixel(storey, square), [scale as usize; 2], ELSEWHERE);
    }
    for (spot, square) in coverage.spots.iter().zip(squares()) {
        canvas.fill(pixel(spot.storey, square), [scale as usize; 2], heat(spot.watched));
    }
    let way = report.way_past.as_ref();
    let legs = way.and_then(|way| way.route.as_deref()).unwrap_or_default().windows(2);
    let along = legs.flat_map(|leg| {
        let steps = (leg[0].position.distance(leg[1].position) / coverage.resolution * scale).ceil().max(1.0);
        (0..=steps as u32).map(move |step| (leg[0].position.lerp(leg[1].position, step as f32 / steps), 2))
    });
    for (point, side) in along.chain(way.and_then(|way| Some((way.barrier.as_ref()?.position, 8)))) {
        let storey = coverage.storeys.iter().rposition(|&[lowest, _]| lowest <= point.y - 0.3).unwrap_or(0);
        canvas.fill(pixel(storey, point / coverage.resolution).map(|it| it - side / 2), [side; 2], [255; 3]);
    }
    for x in 0..width - 2 * GAP {
        let share = (x as f32 / (width - 2 * GAP) as f32 * 1.1 - 0.1).max(0.0);
        canvas.fill([GAP + x, height - 2 * GAP], [1, GAP], heat(share));
    }

    picture::encode([width as u32, height as u32], canvas.pixels.as_flattened())
}
