//! Reading the numbers that a glTF accessor points at: of any component type, interleaved, quantized or sparse.

use super::gltf_file::{Buffers, Document, item};
use crate::limits;

const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;

/// Where a run of elements lies, and what they are made of.
#[derive(Clone, Copy)]
struct Layout {
    view: usize,
    offset: usize,
    count: usize,
    component: u32,
    normalized: bool,
}

pub(super) struct Accessors<'a> {
    pub(super) document: &'a Document<'a>,
    pub(super) buffers: Buffers<'a>,
}

impl Accessors<'_> {
    /// Reads vectors of `N` numbers.
    pub(super) fn vectors<const N: usize>(&mut self, index: usize) -> Result<Vec<[f32; N]>, String> {
        self.read(index, |number| number as f32)
    }

    pub(super) fn indices(&mut self, index: usize) -> Result<Vec<u32>, String> {
        check_index_type(item(&self.document.accessors, index, "accessor")?.component_type)?;
        Ok(self.read::<u32, 1>(index, |number| number as u32)?.into_flattened())
    }

    fn read<T: Copy, const N: usize>(&mut self, index: usize, convert: fn(f64) -> T) -> Result<Vec<[T; N]>, String> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let kind = if N == 1 { "SCALAR".to_owned() } else { format!("VEC{N}") };
        if accessor.kind != kind {
            return Err(format!("is damaged: accessor {index} should hold {kind}"));
        }
        let count = accessor.count;
        if count > limits::VERTICES {
            return Err(format!("has more vertices or triangles than the limit of {} triangles", limits::TRIANGLES));
        }
        let (component, normalized) = (accessor.component_type, accessor.normalized);
        let layout = |view, offset, count| Layout { view, offset, count, component, normalized };
        let mut elements = match accessor.buffer_view {
            Some(view) => self.elements(layout(view, accessor.byte_offset, count), convert)?,
            None if accessor.sparse.is_some() => vec![[convert(0.0); N]; count],
            None => return Err(format!("has no data for accessor {index}")),
        };
        if let Some(sparse) = &accessor.sparse {
            let (places, values) = (&sparse.indices, &sparse.values);
            check_index_type(places.component_type)?;
            let at = layout(places.buffer_view, places.byte_offset, sparse.count.min(count));
            let at = Layout { component: places.component_type, normalized: false, ..at };
            let values = self.elements(layout(values.buffer_view, values.byte_offset, at.count), convert)?;
            for ([place], value) in self.elements(at, |number| number as usize)?.into_iter().zip(values) {
                *elements.get_mut(place).ok_or_else(|| format!("is damaged: accessor {index} is too short"))? = value;
            }
        }
        Ok(elements)
    }

    fn elements<T, const N: usize>(&mut self, layout: Layout, convert: fn(f64) -> T) -> Result<Vec<[T; N]>, String> {
        let view = item(&self.document.buffer_views, layout.view, "buffer view")?;
        let compression = view.extensions.keys().find(|name| name.ends_with("_compression"));
        // A compressed view may have a plain copy to fall back on.
        let buffer =
            self.buffers.get(view.buffer).map_err(|cause| compression.map_or(cause, |name| compressed(name)))?;
        let (size, decode, full_scale) = component(layout.component)?;
        let stride = view.byte_stride.filter(|&stride| stride > 0).unwrap_or(N * size);
        let needed = layout.count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(N * size));
        let bytes = buffer
            .get(view.byte_offset..)
            .and_then(|bytes| bytes.get(..view.byte_length)?.get(layout.offset..)?.get(..needed))
            .ok_or_else(|| format!("is damaged or cut short: buffer view {} lacks some of its data", layout.view))?;
        let number = |at: usize| {
            let number = decode(&bytes[at..at + size]);
            convert(if layout.normalized { (number / full_scale).max(-1.0) } else { number })
        };
        Ok((0..layout.count)
            .map(|element| std::array::from_fn(|part| number(element * stride + part * size)))
            .collect())
    }
}

pub(super) fn compressed(extension: &str) -> String {
    format!("is compressed with {extension}, which cannot be read: export it without compression")
}

fn check_index_type(component: u32) -> Result<(), String> {
    match component {
        UNSIGNED_BYTE | UNSIGNED_SHORT | UNSIGNED_INT => Ok(()),
        other => Err(format!("is damaged: indices cannot be of component type {other}")),
    }
}

type Decode = fn(&[u8]) -> f64;

/// A component type's size, how to read one, and the value that stands for 1 when it is normalized.
fn component(code: u32) -> Result<(usize, Decode, f64), String> {
    Ok(match code {
        5120 => (1, |b| b[0].cast_signed().into(), i8::MAX.into()),
        UNSIGNED_BYTE => (1, |b| b[0].into(), u8::MAX.into()),
        5122 => (2, |b| i16::from_le_bytes([b[0], b[1]]).into(), i16::MAX.into()),
        UNSIGNED_SHORT => (2, |b| u16::from_le_bytes([b[0], b[1]]).into(), u16::MAX.into()),
        UNSIGNED_INT => (4, |b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(), 1.0),
        5126 => (4, |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(), 1.0),
        other => return Err(format!("is damaged: there is no component type {other}")),
    })
}
