//! Posing a skinned mesh by its joints.

use rapier3d::glamx::{DMat4, DVec3, Mat4, Vec3};

use super::accessor::Accessors;
use super::draco::PrimitiveData;
use super::file::{Skin, item};

/// For each joint, the way from the mesh's own space into the world. `placed` has every node's pose in the world.
pub(super) fn joint_matrices(
    skin: &Skin,
    placed: &[DMat4],
    accessors: &mut Accessors<'_>,
) -> Result<Vec<DMat4>, String> {
    let inverses = skin.inverse_bind_matrices.map(|index| accessors.vectors::<16>(index)).transpose()?;
    let matrix = |(index, &joint): (usize, &usize)| {
        let inverse = inverses.as_ref().map(|all| item(all, index, "inverse bind matrix")).transpose()?;
        Ok(*item(placed, joint, "node")? * inverse.map_or(DMat4::IDENTITY, |it| Mat4::from_cols_array(it).as_dmat4()))
    };
    skin.joints.iter().enumerate().map(matrix).collect()
}

/// Moves each position by the weighted mean of its joints. One that no joint holds stays where it is.
pub(super) fn pose(
    positions: &mut [[f32; 3]],
    matrices: &[DMat4],
    data: &PrimitiveData<'_>,
    accessors: &mut Accessors<'_>,
) -> Result<(), String> {
    let mut sums = vec![(DVec3::ZERO, 0.0); positions.len()];
    // No exporter binds a vertex to more than 32 joints.
    for set in 0..8 {
        let joints = data.attribute::<4>(&format!("JOINTS_{set}"), accessors)?;
        let Some((joints, weights)) = joints.zip(data.attribute::<4>(&format!("WEIGHTS_{set}"), accessors)?) else {
            break;
        };
        for (((sum, total), &position), (joints, weights)) in
            sums.iter_mut().zip(&*positions).zip(joints.into_iter().zip(weights))
        {
            for (joint, weight) in joints.into_iter().zip(weights.map(f64::from)).filter(|&(_, weight)| weight > 0.0) {
                *sum +=
                    item(matrices, joint as usize, "joint")?.transform_point3(Vec3::from(position).as_dvec3()) * weight;
                *total += weight;
            }
        }
    }
    for (position, (sum, total)) in positions.iter_mut().zip(sums).filter(|(_, (_, total))| *total > 0.0) {
        *position = (sum / total).as_vec3().into();
    }
    Ok(())
}
