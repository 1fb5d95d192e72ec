//! Reading the numbers that a glTF accessor points at: of any component type, interleaved, quantized or sparse.

use std::collections::BTreeMap;

use super::file::{Buffers, Document, item};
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
    /// The compressed views that have been read.
    decoded: BTreeMap<usize, Vec<u8>>,
    decoded_bytes: usize,
}

impl<'a> Accessors<'a> {
    pub(super) fn new(document: &'a Document<'a>, buffers: Buffers<'a>) -> Self {
        Self { document, buffers, decoded: BTreeMap::new(), decoded_bytes: 0 }
    }

    /// The bytes of a buffer view, decompressed.
    pub(super) fn view(&mut self, index: usize) -> Result<&[u8], String> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let Some(meshopt) = &view.extensions.meshopt else {
            return part(self.buffers.get(view.buffer)?, view.byte_offset, view.byte_length, index);
        };
        if !self.decoded.contains_key(&index) {
            self.decoded_bytes = self.decoded_bytes.saturating_add(meshopt.decoded_length());
            if self.decoded_bytes as u64 > limits::LEVEL_BYTES {
                return Err(format!("unpacks to more than the limit of {} MiB", limits::LEVEL_BYTES >> 20));
            }
            let data = part(self.buffers.get(meshopt.buffer)?, meshopt.byte_offset, meshopt.byte_length, index)?;
            let damaged = || format!("is damaged: the meshopt data in buffer view {index} cannot be unpacked");
            self.decoded.insert(index, meshopt.decode(data).ok_or_else(damaged)?);
        }
        Ok(&self.decoded[&index])
    }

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
        let kind = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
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
        let (size, decode, full_scale) = component(layout.component)?;
        let stride = view.byte_stride.filter(|&stride| stride > 0).unwrap_or(N * size);
        let needed = layout.count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(N * size));
        let bytes = part(self.view(layout.view)?, layout.offset, needed, layout.view)?;
        let number = |at: usize| {
            let number = decode(&bytes[at..at + size]);
            convert(if layout.normalized { (number / full_scale).max(-1.0) } else { number })
        };
        Ok((0..layout.count)
            .map(|element| std::array::from_fn(|part| number(element * stride + part * size)))
            .collect())
    }
}

fn part(bytes: &[u8], offset: usize, length: usize, view: usize) -> Result<&[u8], String> {
    let part = bytes.get(offset..).and_then(|bytes| bytes.get(..length));
    part.ok_or_else(|| format!("is damaged or cut short: buffer view {view} lacks some of its data"))
}

/// The value that stands for 1 in a normalized accessor.
pub(super) fn full_scale(code: u32) -> Result<f64, String> {
    component(code).map(|(.., full_scale)| full_scale)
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
