//! A primitive's attributes and corners, which are in accessors or else compressed with Draco.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

use super::accessor::{Accessors, full_scale};
use super::file::{Primitive, item};
use crate::limits;

pub(super) struct PrimitiveData<'a> {
    primitive: &'a Primitive,
    decoded: Option<Mesh>,
}

impl<'a> PrimitiveData<'a> {
    pub(super) fn open(primitive: &'a Primitive, accessors: &mut Accessors<'_>) -> Result<Self, String> {
        let Some(draco) = &primitive.extensions.draco else { return Ok(Self { primitive, decoded: None }) };
        let most = DecodeLimits::default()
            .with_max_points(limits::VERTICES as u64)
            .with_max_faces(limits::TRIANGLES as u64)
            .with_max_decoded_bytes(limits::LEVEL_BYTES);
        let (mut data, mut mesh) =
            (DecoderBuffer::new(accessors.view(draco.buffer_view)?).with_limits(most), Mesh::new());
        let decoded = MeshDecoder::new().decode(&mut data, &mut mesh);
        decoded.map_err(|error| format!("is damaged: the Draco data in buffer view {}: {error}", draco.buffer_view))?;
        Ok(Self { primitive, decoded: Some(mesh) })
    }

    /// `None` if the primitive has no attribute of that name.
    pub(super) fn attribute<const N: usize>(
        &self,
        name: &str,
        accessors: &mut Accessors<'_>,
    ) -> Result<Option<Vec<[f32; N]>>, String> {
        let Some(&index) = self.primitive.attributes.get(name) else { return Ok(None) };
        let id = self.primitive.extensions.draco.as_ref().and_then(|draco| draco.attributes.get(name));
        let Some((mesh, &id)) = self.decoded.as_ref().zip(id) else { return accessors.vectors(index).map(Some) };
        let attribute =
            mesh.attribute_by_unique_id(id).ok_or_else(|| format!("is damaged: its Draco data lacks {name}"))?;
        let accessor = item(&accessors.document.accessors, index, "accessor")?;
        let scale = if accessor.normalized { full_scale(accessor.component_type)? as f32 } else { 1.0 };
        let numbers = attribute.read_f32s(mesh.num_points(), N);
        Ok(Some(numbers.as_chunks::<N>().0.iter().map(|vector| vector.map(|number| number / scale)).collect()))
    }

    /// Draco gives a list of triangles, whatever the mode says.
    pub(super) fn is_list(&self) -> bool {
        self.decoded.is_some()
    }

    pub(super) fn corners(&self, vertices: usize, accessors: &mut Accessors<'_>) -> Result<Vec<u32>, String> {
        match (&self.decoded, self.primitive.indices) {
            (Some(mesh), _) => Ok(mesh.faces().iter().flatten().map(|point| point.0).collect()),
            (None, Some(indices)) => accessors.indices(indices),
            (None, None) => Ok((0..vertices as u32).collect()),
        }
    }
}
