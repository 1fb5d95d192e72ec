//! The curved patches of Quake III: grids of quadratic Bézier surfaces, each with 3 × 3 control points.

use rapier3d::glamx::DVec3;

use super::Surface;

/// Straight pieces to each curve. A quarter circle then strays by 0.5% of its radius.
const STEPS: usize = 8;

/// At most so many triangles come of one control point.
pub(super) const TRIANGLES_PER_POINT: usize = STEPS * STEPS / 2;

/// `None` unless the rows are equally long, and there is an odd number of at least 3 each way.
pub(super) fn surface(rows: &[Vec<DVec3>]) -> Option<Surface> {
    let width = rows.first()?.len();
    let is_odd = |count: usize| count >= 3 && count % 2 == 1;
    if !is_odd(rows.len()) || !is_odd(width) || rows.iter().any(|row| row.len() != width) {
        return None;
    }
    let grid = transposed(&sampled(&transposed(&sampled(rows))));
    let (height, width) = (grid.len() as u32, grid[0].len() as u32);
    let cells = (0..height - 1).flat_map(|row| (0..width - 1).map(move |column| row * width + column));
    let triangles = cells.flat_map(|at| [[at, at + width, at + width + 1], [at, at + width + 1, at + 1]]).collect();
    Some(Surface { vertices: grid.iter().flatten().map(|point| point.as_vec3()).collect(), triangles })
}

/// Replaces each row by points on its curves. Where every row is straight, the ends are enough.
fn sampled(rows: &[Vec<DVec3>]) -> Vec<Vec<DVec3>> {
    let mut sampled: Vec<_> = rows.iter().map(|row| vec![row[0]]).collect();
    for start in (0..rows[0].len() - 1).step_by(2) {
        let is_straight = |row: &Vec<DVec3>| row[start].midpoint(row[start + 2]).abs_diff_eq(row[start + 1], 1e-3);
        let steps = if rows.iter().all(is_straight) { 1 } else { STEPS };
        for (row, points) in rows.iter().zip(&mut sampled) {
            let [from, control, to] = [row[start], row[start + 1], row[start + 2]];
            let shares = (1..=steps).map(|step| step as f64 / steps as f64);
            points.extend(shares.map(|t| from.lerp(control, t).lerp(control.lerp(to, t), t)));
        }
    }
    sampled
}

fn transposed(rows: &[Vec<DVec3>]) -> Vec<Vec<DVec3>> {
    (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect()
}
