//! Tags in the picture, placed so that none covers another.

use std::f32::consts::TAU;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align2, FontId, Galley, Painter, Pos2, Rect, Stroke, TextFormat, Vec2, vec2};
use hulldown::AgentId;
use hulldown::overlay::{Gauge, Tag};

use crate::camera::Lens;
use crate::theme::{Theme, colour};

const PADDING: Vec2 = vec2(5.0, 2.0);
const BAR: Vec2 = vec2(116.0, 14.0);
const BAR_FONT: FontId = FontId::proportional(10.5);
const DIAL: f32 = 18.0;

/// Laying out text costs time, and more tags than this cannot be read anyway.
const MOST_TAGS: usize = 120;

/// Finds room for boxes, each near its anchor. Those that come first get the best places.
pub(super) struct Placer {
    bounds: Rect,
    taken: Vec<Rect>,
}

impl Placer {
    pub(super) fn new(bounds: Rect) -> Self {
        Self { bounds, taken: Vec::new() }
    }

    pub(super) fn reserve(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    /// A free place for a box of `size`: above its anchor if it can be, or else as near as there is room.
    fn place(&mut self, anchor: Pos2, size: Vec2) -> Option<Rect> {
        let sides = [Align2::CENTER_BOTTOM, Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM, Align2::LEFT_CENTER];
        let sides =
            sides.into_iter().chain([Align2::RIGHT_CENTER, Align2::CENTER_TOP, Align2::LEFT_TOP, Align2::RIGHT_TOP]);
        let places = [8.0, 20.0, 32.0, 52.0].into_iter().flat_map(|gap| {
            sides.clone().map(move |side| side.anchor_size(anchor - side.to_sign().normalized() * gap, size))
        });
        let is_free = |rect: &Rect| {
            self.bounds.contains_rect(*rect) && !self.taken.iter().any(|taken| taken.intersects(rect.expand(1.0)))
        };
        let rect = places.map(|rect| Rect::from_min_size(rect.min.round(), size)).find(is_free)?;
        self.taken.push(rect);
        Some(rect)
    }
}

/// Paints the tags that there is room for, and gives the places of those that belong to agents.
pub(super) fn paint<'a>(
    painter: &Painter,
    tags: impl Iterator<Item = &'a Tag>,
    lens: &Lens,
    placer: &mut Placer,
    selected: Option<AgentId>,
    theme: Theme,
) -> Vec<(AgentId, Rect)> {
    let anchor = |tag: &Tag| lens.project(tag.position).filter(|at| lens.rect.contains(*at));
    let mut tags: Vec<(&Tag, Pos2)> = tags.filter_map(|tag| Some((tag, anchor(tag)?))).collect();
    // The order does not depend on the camera, so tags do not trade places as it moves.
    tags.sort_by_key(|(tag, _)| (tag.agent.is_none(), tag.agent != selected));
    let mut placed = Vec::new();
    for (tag, anchor) in tags.into_iter().take(MOST_TAGS) {
        let text = text(painter, tag, theme);
        let dial = if tag.dial.is_some() { DIAL } else { 0.0 };
        let head = vec2(text.size().x + dial, text.size().y.max(dial));
        let width = tag.bars.iter().map(|bar| bar_width(painter, bar)).fold(0.0, f32::max);
        let bars = vec2(width, tag.bars.iter().map(|bar| bar_height(bar) + 2.0).sum());
        let Some(rect) = placer.place(anchor, vec2(head.x.max(bars.x), head.y + bars.y) + PADDING * 2.0) else {
            continue;
        };

        let accent = tag.title.first().map_or(theme.ink(), |word| colour(word.1));
        painter.line_segment([anchor, rect.clamp(anchor)], Stroke::new(1.0, accent.gamma_multiply(0.6)));
        painter.rect_filled(rect, 4.0, theme.card());
        if tag.agent.is_some() && tag.agent == selected {
            painter.rect_stroke(rect, 4.0, Stroke::new(1.0, accent), egui::StrokeKind::Inside);
        }
        let inner = rect.shrink2(PADDING);
        painter.galley(inner.min + vec2(dial, (head.y - text.size().y) / 2.0), text, theme.ink());
        if let Some(gauge) = &tag.dial {
            paint_dial(painter, inner.min + vec2(DIAL / 2.0 - 2.0, DIAL / 2.0), gauge);
        }
        let mut top = inner.min + vec2(0.0, head.y + 1.0);
        for gauge in &tag.bars {
            paint_bar(painter, Rect::from_min_size(top, vec2(inner.width(), bar_height(gauge))), gauge, theme);
            top.y += bar_height(gauge) + 2.0;
        }
        placed.extend(tag.agent.map(|agent| (agent, rect)));
    }
    placed
}

fn text(painter: &Painter, tag: &Tag, theme: Theme) -> Arc<Galley> {
    let mut job = LayoutJob::default();
    for (index, (word, tint)) in tag.title.iter().enumerate() {
        job.append(
            word,
            if index == 0 { 0.0 } else { 6.0 },
            TextFormat::simple(FontId::proportional(12.5), colour(*tint)),
        );
    }
    for detail in &tag.details {
        let line = if job.is_empty() { detail.clone() } else { format!("\n{detail}") };
        job.append(&line, 0.0, TextFormat::simple(FontId::proportional(11.0), theme.faint_ink()));
    }
    job.wrap.max_width = 320.0;
    painter.layout_job(job)
}

fn paint_dial(painter: &Painter, centre: Pos2, gauge: &Gauge) {
    let (radius, tint) = (DIAL / 2.0 - 3.5, colour(gauge.colour));
    painter.circle_stroke(centre, radius, Stroke::new(1.0, tint.gamma_multiply(0.35)));
    let point = |step: u8| centre + Vec2::angled((f32::from(step) / 24.0 * gauge.fill - 0.25) * TAU) * radius;
    painter.line((0..=24).map(point).collect(), Stroke::new(3.0, tint));
}

fn bar_width(painter: &Painter, gauge: &Gauge) -> f32 {
    if gauge.label.is_empty() {
        return 0.0;
    }
    let label = painter.layout_no_wrap(gauge.label.clone(), BAR_FONT, egui::Color32::PLACEHOLDER);
    (label.size().x + 6.0).clamp(BAR.x, 2.0 * BAR.x)
}

fn bar_height(gauge: &Gauge) -> f32 {
    if gauge.label.is_empty() { 2.0 } else { BAR.y }
}

fn paint_bar(painter: &Painter, rect: Rect, gauge: &Gauge, theme: Theme) {
    let (tint, along) = (colour(gauge.colour), |share: f32| rect.left() + rect.width() * share);
    painter.rect_filled(rect, 2.0, tint.gamma_multiply(0.16));
    painter.rect_filled(
        rect.with_max_x(along(gauge.fill)),
        2.0,
        tint.gamma_multiply(if gauge.label.is_empty() { 1.0 } else { 0.42 }),
    );
    if let Some(mark) = gauge.mark {
        for end in [rect.top()..=rect.top() + 2.5, rect.bottom() - 2.5..=rect.bottom()] {
            painter.vline(along(mark), end, Stroke::new(1.5, theme.ink()));
        }
    }
    let at = rect.left_center() + vec2(3.0, 0.0);
    painter.with_clip_rect(rect).text(at, Align2::LEFT_CENTER, &gauge.label, BAR_FONT, theme.ink());
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn tags_on_one_spot_spread_out_stay_in_the_picture_and_never_overlap() {
        let bounds = Rect::from_min_size(Pos2::ZERO, vec2(800.0, 600.0));
        for (anchor, at_least) in [(pos2(400.0, 300.0), 6), (pos2(2.0, 2.0), 2)] {
            let mut placer = Placer::new(bounds);
            let placed: Vec<Rect> = (0..40).filter_map(|_| placer.place(anchor, vec2(70.0, 18.0))).collect();
            assert!(placed.len() >= at_least, "{}", placed.len());
            for (index, rect) in placed.iter().enumerate() {
                assert!(bounds.contains_rect(*rect) && placed[..index].iter().all(|other| !other.intersects(*rect)));
            }
        }
    }
}
