//! The look of the window, in light and dark.

use egui::{Color32, Response, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};
use hulldown::Tint;
use hulldown::overlay::{Colour, Palette};

/// Colours that the picture and the panels share.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Theme {
    dark: bool,
    pub(crate) palette: Palette,
}

impl Theme {
    pub(crate) fn of(ui: &Ui) -> Self {
        let dark = ui.visuals().dark_mode;
        Self { dark, palette: if dark { Palette::Dark } else { Palette::Light } }
    }

    pub(crate) fn sky(self) -> Color32 {
        self.pick(0x14181f, 0xe9edf2)
    }

    pub(crate) fn ground(self) -> Color32 {
        self.pick(0x3a464b, 0xdbe1da)
    }

    pub(crate) fn building(self) -> Color32 {
        self.pick(0x6d7684, 0xf6f3ec)
    }

    pub(crate) fn wreck(self) -> Color32 {
        self.pick(0x25272b, 0x6c6e72)
    }

    /// Behind text in the picture.
    pub(crate) fn card(self) -> Color32 {
        self.pick(0x0e1116, 0xffffff).gamma_multiply(0.84)
    }

    pub(crate) fn ink(self) -> Color32 {
        colour(self.palette.ink())
    }

    pub(crate) fn faint_ink(self) -> Color32 {
        self.pick(0xaab2be, 0x555d68)
    }

    pub(crate) fn team(self, team: Option<u8>) -> Color32 {
        colour(self.palette.team(team))
    }

    pub(crate) fn tint(self, tint: Tint) -> Color32 {
        colour(self.palette.tint(tint, None))
    }

    /// The colour of the state with this number. They differ in lightness as well as hue, and lanes name them too.
    pub(crate) fn state(self, number: usize) -> Color32 {
        const STATES: [(u32, u32); 8] = [
            (0x3f5568, 0xc3d3e0),
            (0xa8552f, 0xf0a37c),
            (0x2b7d78, 0x8fd6cb),
            (0x8c7a26, 0xecdc86),
            (0x6c56a8, 0xc4b4f0),
            (0x93456e, 0xe9a8c9),
            (0x2f6db0, 0x92c2f2),
            (0x557a35, 0xb6d897),
        ];
        let (dark, light) = STATES[number % STATES.len()];
        self.pick(dark, light)
    }

    fn pick(self, dark: u32, light: u32) -> Color32 {
        let [_, red, green, blue] = if self.dark { dark } else { light }.to_be_bytes();
        Color32::from_rgb(red, green, blue)
    }
}

pub(crate) fn colour([red, green, blue, alpha]: Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// Styles a context that is the visualizer's own. A game's context is left as the game has it.
pub(crate) fn apply(context: &egui::Context) {
    context.all_styles_mut(|style| {
        let dark = style.visuals.dark_mode;
        let theme = Theme { dark, palette: Palette::Dark };
        let visuals = &mut style.visuals;
        visuals.panel_fill = theme.pick(0x1a1e26, 0xf7f8fa);
        visuals.window_fill = theme.pick(0x20252e, 0xffffff);
        visuals.extreme_bg_color = theme.pick(0x11141a, 0xffffff);
        visuals.faint_bg_color = theme.pick(0x222731, 0xeceef2);
        visuals.selection.bg_fill = theme.pick(0x2c4d72, 0xc5def7);
        visuals.selection.stroke.color = theme.pick(0xf4f6f8, 0x10365c);
        visuals.weak_text_color = Some(theme.pick(0x929ba8, 0x646c78));
        visuals.widgets.noninteractive.bg_stroke.color = theme.pick(0x2d333e, 0xd8dce2);
        visuals.widgets.noninteractive.fg_stroke.color = theme.pick(0xd2d7de, 0x262b33);
        visuals.widgets.inactive.fg_stroke.color = theme.pick(0xd2d7de, 0x262b33);
        visuals.widgets.inactive.weak_bg_fill = theme.pick(0x2b313c, 0xe4e7ec);
        visuals.widgets.inactive.bg_fill = theme.pick(0x363d4a, 0xd9dde4);
        visuals.slider_trailing_fill = true;
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.interaction.selectable_labels = false;
    });
}

/// The marks on the time controls. They are painted, since the bundled fonts have no such glyphs.
#[derive(Clone, Copy)]
pub(crate) enum Icon {
    Restart,
    Event,
    Step,
    Play,
    Pause,
}

/// A button with an icon, which points left if `direction` is -1. `label` is its name and `key` its shortcut.
pub(crate) fn icon_button(ui: &mut Ui, icon: Icon, direction: f32, label: &str, key: &str) -> Response {
    let width = if matches!(icon, Icon::Play | Icon::Pause) { 38.0 } else { 26.0 };
    let (rect, response) = ui.allocate_exact_size(vec2(width, 22.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), label));
    let (painter, visuals) = (ui.painter(), ui.style().interact(&response));
    painter.rect_filled(rect, 4.0, visuals.weak_bg_fill);
    let ink = visuals.fg_stroke.color;
    let at = |x: f32, y: f32| pos2(rect.center().x + x * direction, rect.center().y + y);
    let polygon = |corners: &[(f32, f32)]| {
        painter.add(Shape::convex_polygon(corners.iter().map(|&(x, y)| at(x, y)).collect(), ink, Stroke::NONE));
    };
    let arrow = |x: f32, size: f32| polygon(&[(x, -size), (x + size * 1.5, 0.0), (x, size)]);
    let bar = |x: f32, width: f32| polygon(&[(x, -5.0), (x + width, -5.0), (x + width, 5.0), (x, 5.0)]);
    match icon {
        Icon::Play => arrow(-4.0, 6.0),
        Icon::Pause => [-4.0, 1.0].into_iter().for_each(|x| bar(x, 3.0)),
        Icon::Step => {
            bar(-5.0, 2.0);
            arrow(-1.0, 4.5);
        }
        Icon::Event => {
            arrow(-7.0, 4.0);
            polygon(&[(0.0, 0.0), (4.0, -4.0), (8.0, 0.0), (4.0, 4.0)]);
        }
        Icon::Restart => {
            [-7.0, -1.0].into_iter().for_each(|x| arrow(x, 4.0));
            bar(5.0, 2.0);
        }
    }
    response.on_hover_text(format!("{label} ({key})"))
}

/// A small heading over a part of a panel.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(egui::RichText::new(title).size(11.5).weak());
}

/// A bar with a name on the left and a value on the right.
pub(crate) fn bar(ui: &mut Ui, name: &str, value: &str, fill: f32, colour: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name} {value}")));
    let (painter, ink, font) = (ui.painter_at(rect), ui.visuals().text_color(), egui::FontId::proportional(12.0));
    painter.rect_filled(rect, 3.0, ui.visuals().faint_bg_color);
    if fill > 0.0 {
        painter.rect_filled(
            rect.with_max_x(rect.left() + rect.width() * fill.min(1.0)),
            3.0,
            colour.gamma_multiply(0.35),
        );
    }
    let value =
        painter.text(rect.right_center() - vec2(5.0, 0.0), egui::Align2::RIGHT_CENTER, value, font.clone(), ink);
    let painter = painter.with_clip_rect(rect.with_max_x(value.left() - 6.0));
    painter.text(rect.left_center() + vec2(5.0, 0.0), egui::Align2::LEFT_CENTER, name, font, ink);
    response
}
