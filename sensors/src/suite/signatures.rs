//! Everyone's signatures by band, for the batch to look up by slot.

use std::sync::Arc;

use crate::records::Records;

#[derive(Clone, Debug, Default)]
pub(crate) struct Signatures {
    /// Only those in which somebody's signature is not 1.
    bands: Vec<BandSignatures>,
    /// The count of the changes to the records when they were read.
    read_at: Option<u64>,
}

#[derive(Clone, Debug)]
pub(crate) struct BandSignatures {
    band: Arc<str>,
    /// Beyond its end they are 1.
    by_slot: Vec<f32>,
    /// At least 1.
    pub greatest: f32,
}

impl Signatures {
    pub(crate) fn update(&mut self, records: &Records) {
        if self.read_at.replace(records.changes) == Some(records.changes) {
            return;
        }
        self.bands.clear();
        for &agent in &records.with_signatures {
            let signature = records.agents.get(agent).into_iter().flat_map(|it| &it.settings.senses.signature);
            for (band, &factor) in signature.filter(|(_, factor)| **factor != 1.0) {
                let place = self.bands.iter().position(|it| it.band == *band).unwrap_or_else(|| {
                    self.bands.push(BandSignatures { band: band.clone(), by_slot: Vec::new(), greatest: 1.0 });
                    self.bands.len() - 1
                });
                let BandSignatures { by_slot, greatest, .. } = &mut self.bands[place];
                by_slot.resize(by_slot.len().max(agent.slot() + 1), 1.0);
                by_slot[agent.slot()] = factor;
                *greatest = greatest.max(factor);
            }
        }
    }

    /// `None` if everyone's is 1.
    #[inline]
    pub(crate) fn in_band(&self, band: &str) -> Option<&BandSignatures> {
        self.bands.iter().find(|it| *it.band == *band)
    }
}

impl BandSignatures {
    #[inline]
    pub(crate) fn of(&self, slot: u32) -> f32 {
        self.by_slot.get(slot as usize).copied().unwrap_or(1.0)
    }
}
