//! A state machine as a graph.
//!
//! The states stand in a column, each inside its parent. Transitions are arcs: down the right side to a later state, and
//! up the left to an earlier one. Those from any state are a short arrow with a star.

use egui::epaint::CubicBezierShape;
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};
use hulldown::frame::AgentFrame;
use hulldown::{Chart, ChartEdge};

use crate::journal::Journal;
use crate::theme::{Theme, section};

const ROW: f32 = 26.0;
const NODE_HEIGHT: f32 = 19.0;

pub(super) fn show(ui: &mut Ui, chart: &Chart, agent: &AgentFrame, journal: &Journal) {
    let (area, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW * chart.states.len() as f32 + 8.0), Sense::hover());
    let (painter, theme) = (ui.painter_at(area), Theme::of(ui));
    let index = |name: &str| chart.states.iter().position(|state| &*state.name == name);
    // A state, and then each that it is inside. A chart from a file may hold a loop, so the walk is cut short.
    let lineage = |state: Option<usize>| -> Vec<usize> {
        std::iter::successors(state, |&state| index(chart.states[state].parent.as_ref()?)).take(16).collect()
    };
    let active = lineage(agent.state.as_deref().and_then(index));
    let came_from = lineage(agent.entered.as_ref().and_then(|entered| index(&entered.from)));
    let node = |state: usize| {
        let (depth, centre) =
            (lineage(Some(state)).len() as f32 - 1.0, area.center_top() + vec2(0.0, 4.0 + ROW * (state as f32 + 0.5)));
        Rect::from_center_size(centre, vec2((area.width() * 0.46 - depth * 18.0).max(40.0), NODE_HEIGHT))
    };

    for (state, drawn) in chart.states.iter().enumerate() {
        let last_inside = (state..chart.states.len()).take_while(|&other| lineage(Some(other)).contains(&state)).last();
        if let Some(last) = last_inside.filter(|&last| last > state) {
            let group = node(state).with_max_y(node(last).bottom() + 3.0);
            painter.rect_stroke(group, 5.0, ui.visuals().widgets.noninteractive.bg_stroke, StrokeKind::Inside);
        }
        let (rect, lit, colour) =
            (node(state), active.contains(&state), theme.state(journal.state_number(&drawn.name)));
        let (fill, ink) =
            if lit { (colour, theme.ink()) } else { (ui.visuals().faint_bg_color, ui.visuals().weak_text_color()) };
        let rim = if active.first() == Some(&state) { Stroke::new(1.5, theme.ink()) } else { Stroke::new(1.0, colour) };
        painter.rect(rect, 5.0, fill, rim, StrokeKind::Inside);
        painter.with_clip_rect(rect).text(
            rect.center(),
            Align2::CENTER_CENTER,
            &*drawn.name,
            FontId::proportional(12.0),
            ink,
        );
        let response = ui.interact(rect, ui.scope_id().with(("state", state)), Sense::hover());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Label, true, format!("State {}{}", drawn.name, if lit { ", active" } else { "" }))
        });
        let ways_in = chart.edges.iter().filter(|edge| edge.to == drawn.name);
        let ways_in: Vec<String> = ways_in
            .map(|edge| format!("from {}: {}", edge.from.as_deref().unwrap_or("any state"), edge.label))
            .collect();
        if !ways_in.is_empty() {
            response.on_hover_text(ways_in.join("\n"));
        }
    }

    let leaves = |edge: &ChartEdge, states: &[usize]| {
        edge.from.as_deref().is_none_or(|from| index(from).is_some_and(|it| states.contains(&it)))
    };
    let ways_out =
        |edge: &&ChartEdge| !active.is_empty() && leaves(edge, &active) && Some(&edge.to) != agent.state.as_ref();
    for edge in &chart.edges {
        let Some(to) = index(&edge.to) else { continue };
        let by_its_guard = agent.entered.as_ref().is_some_and(|entered| entered.guard == edge.label);
        let stroke = match () {
            () if by_its_guard && active.contains(&to) && leaves(edge, &came_from) => {
                Stroke::new(2.0, theme.tint(hulldown::Tint::Good))
            }
            () if ways_out(&edge) => Stroke::new(1.2, ui.visuals().text_color()),
            () => Stroke::new(1.0, ui.visuals().weak_text_color().gamma_multiply(0.4)),
        };
        match edge.from.as_deref().and_then(index) {
            Some(from) => arc(&painter, node(from), node(to), area, stroke),
            None => {
                let tip = node(to).left_center() + vec2(0.0, 5.0);
                painter.line_segment([tip - vec2(12.0, 0.0), tip], stroke);
                painter.text(
                    tip - vec2(15.0, -2.5),
                    Align2::CENTER_CENTER,
                    "*",
                    FontId::proportional(14.0),
                    stroke.color,
                );
                arrowhead(&painter, tip, 1.0, stroke.color);
            }
        }
    }

    let exits: Vec<&ChartEdge> = chart.edges.iter().filter(ways_out).collect();
    if !exits.is_empty() {
        section(ui, "WAYS OUT, IN ORDER");
        super::facts::table(ui, "exits", exits.into_iter().map(|edge| (&*edge.to, edge.label.to_string())));
    }
}

fn arc(painter: &Painter, from: Rect, to: Rect, area: Rect, stroke: Stroke) {
    let downward = to.top() >= from.top();
    let (side, start, end) = if downward {
        (1.0, from.right_center() + vec2(0.0, 3.0), to.right_center() - vec2(0.0, 3.0))
    } else {
        (-1.0, from.left_center() - vec2(0.0, 5.0), to.left_center() - vec2(0.0, 1.0))
    };
    let reach = (area.width() * 0.33 * ((to.top() - from.top()).abs() / area.height()).powf(0.7) + 12.0) * side;
    let points = [start, start + vec2(reach, 0.0), end + vec2(reach, 0.0), end];
    painter.add(CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke));
    arrowhead(painter, end, -side, stroke.color);
}

/// It points right if `direction` is 1, and left if it is -1.
fn arrowhead(painter: &Painter, tip: Pos2, direction: f32, colour: Color32) {
    let corners = vec![tip, tip + vec2(-6.0, 3.0) * direction, tip + vec2(-6.0, -3.0) * direction];
    painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
}
