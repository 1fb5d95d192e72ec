//! Everything round the picture.

mod audit;
mod brain;
mod change;
mod chart;
mod compare;
mod facts;
mod freshness;
#[cfg(not(target_family = "wasm"))]
mod game;
mod inspector;
mod lanes;
mod log;
mod plots;
mod stimuli;
mod text;
mod transport;
mod turn;

pub(crate) use inspector::Inspector;
pub(crate) use lanes::Timeline;
pub(crate) use log::Log;
pub(crate) use text::TextPanel;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{PopupCloseBehavior, Ui};

use crate::journal::{Entry, Journal};

/// An entry with names for its ids.
fn record(journal: &Journal, entry: &Entry) -> hulldown::Record {
    let (tick, time) = journal.stamp(entry.frame).unwrap_or_default();
    hulldown::Record::new(&entry.event, tick, time.as_secs_f64(), &|agent| journal.name(agent))
}

/// A field to search in, named for screen readers by its hint.
fn search_field(ui: &mut egui::Ui, text: &mut String, hint: &'static str, width: f32) -> egui::Response {
    ui.add(egui::TextEdit::singleline(text).hint_text(hint).desired_width(width)).accessible_name(hint)
}

/// Whether `text` has every word of `search`, in any letter case.
fn matches(text: &str, search: &str) -> bool {
    search.is_empty() || {
        let text = text.to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

/// A menu that stays open while its switches are flipped.
pub(crate) fn switch_menu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new(title).config(config).ui(ui, contents);
}
