//! The agents in the order of space, so that the batch finds those who are near each other in the same cache lines.

use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};

use super::classes::Classes;
use super::{Eye, Subject};
use crate::geometry::{LANES, VACANT};
use crate::world::World;

/// The agents in one leaf of the crowd, with their bounding spheres lane by lane.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Group {
    centres: [[f32; LANES]; 3],
    radii: [f32; LANES],
    classes: [u32; LANES],
    pub subjects: [Subject; LANES],
}

impl Group {
    pub(super) fn fill(groups: &mut Vec<Self>, world: &World, classes: &Classes) {
        groups.truncate(world.crowd.leaves().len());
        hulldown_core::grow(groups, world.crowd.leaves().len(), Self::default);
        for (group, leaf) in groups.iter_mut().zip(world.crowd.leaves()) {
            for (lane, &slot) in leaf.keys.iter().enumerate() {
                group.classes[lane] = classes.of(slot);
                if slot != VACANT {
                    let subject = classes.subject(slot, world);
                    let [x, y, z] = &mut group.centres;
                    [x[lane], y[lane], z[lane]] = subject.outline.centre.into();
                    // More than rounding can move a part from where the centre says that it is.
                    let margin = 1e-3 + 1e-6 * subject.outline.centre.abs().max_element();
                    (group.radii[lane], group.subjects[lane]) = (world.figures[slot as usize].radius + margin, subject);
                }
            }
        }
    }

    /// Those whom an eye may sense. It errs only on the side of yes.
    #[inline(always)]
    pub(super) fn sift<S: Simd>(&self, simd: S, eye: &Eye, classes: u32) -> mask32x16<S> {
        let [x, y, z] = &self.centres;
        let x = f32x16::load_array_ref(simd, x) - eye.position.x;
        let y = f32x16::load_array_ref(simd, y) - eye.position.y;
        let z = f32x16::load_array_ref(simd, z) - eye.position.z;
        let (radii, forward) = (f32x16::load_array_ref(simd, &self.radii), -eye.axes.z_axis);
        let distances = (x * x + y * y + z * z).sqrt();
        let gaps = distances * 0.9999 - radii;
        let ahead = x * forward.x + y * forward.y + z * forward.z;
        // No point of a sphere is more than its radius further ahead than the centre, or nearer, or further.
        let cos = eye.cone.enclosing_cos;
        let in_cone = (ahead + radii * (1.0 + cos.abs())).simd_ge(distances * (cos - 1e-4));
        let passes = (u32x16::load_array_ref(simd, &self.classes) & classes).simd_ne(0);
        passes & gaps.simd_le(eye.cone.lose_range) & (in_cone | gaps.simd_lt(eye.cone.near))
    }
}
