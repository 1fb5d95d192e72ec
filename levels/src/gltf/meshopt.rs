//! Buffer views that are compressed with meshopt.

use optimesh::{indexcodec, vertexcodec, vertexfilter};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meshopt {
    pub(super) buffer: usize,
    #[serde(default)]
    pub(super) byte_offset: usize,
    pub(super) byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    #[serde(default)]
    filter: String,
}

impl Meshopt {
    pub(super) fn decoded_length(&self) -> usize {
        self.count.saturating_mul(self.byte_stride)
    }

    /// `None` if the data is damaged.
    pub(super) fn decode(&self, data: &[u8]) -> Option<Vec<u8>> {
        match (self.mode.as_str(), self.byte_stride) {
            ("ATTRIBUTES", stride @ 4..=256) if stride.is_multiple_of(4) => {
                let mut bytes = vec![0; self.decoded_length()];
                vertexcodec::decode_vertex_buffer(&mut bytes, self.count, stride, data).ok()?;
                self.unfiltered(bytes)
            }
            (mode, stride @ (2 | 4)) => {
                let mut indices = vec![0_u32; self.count];
                match mode {
                    "TRIANGLES" if self.count.is_multiple_of(3) => {
                        indexcodec::decode_index_buffer(&mut indices, data).ok()?
                    }
                    "INDICES" => indexcodec::decode_index_sequence(&mut indices, data).ok()?,
                    _ => return None,
                }
                Some(indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect())
            }
            _ => None,
        }
    }

    /// The other filters are for normals and colours, which are never read.
    fn unfiltered(&self, bytes: Vec<u8>) -> Option<Vec<u8>> {
        match self.filter.as_str() {
            "" | "NONE" => Some(bytes),
            "EXPONENTIAL" => {
                let mut words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
                vertexfilter::decode_filter_exp(&mut words);
                Some(words.into_iter().flat_map(u32::to_le_bytes).collect())
            }
            "QUATERNION" if self.byte_stride == 8 => {
                let mut parts: Vec<_> = bytes.as_chunks().0.iter().map(|&part| i16::from_le_bytes(part)).collect();
                vertexfilter::decode_filter_quat(&mut parts);
                Some(parts.into_iter().flat_map(i16::to_le_bytes).collect())
            }
            _ => None,
        }
    }
}
