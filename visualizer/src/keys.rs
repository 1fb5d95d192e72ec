//! The keyboard's shortcuts, which the shortcut sheet lists from the same table.

use std::time::{Duration, Instant};

use egui::{Key, KeyboardShortcut, Modifiers, Ui};
use hulldown::overlay::Overlay;

use crate::cursor::Goal;
use crate::panels::Dialog;
use crate::stage::{Fit, cycle_target, take_over};
use crate::{Camera, Viewer};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Action {
    Play,
    Step(isize),
    Second(bool),
    Event(bool),
    Speed(isize),
    Restart,
    End,
    Camera(Camera),
    Fit,
    NextAgent(isize),
    Deselect,
    AllOverlays,
    OnlySelected,
    Panels,
    Move,
    TakeOver,
    Target(isize),
    Confirm,
    Open,
    Export,
    Shortcuts,
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

/// The keys as the sheet writes them, what they do, and each key's action. egui lets a plain key match with Shift
/// held, so those with Shift come first.
type Row = (&'static str, &'static str, &'static [(KeyboardShortcut, Action)]);

pub(crate) const SHORTCUTS: &[Row] = &[
    ("Space", "Play or pause", &[(plain(Key::Space), Action::Play)]),
    (
        "Shift+Left, Right",
        "One second back or forward",
        &[(shift(Key::ArrowLeft), Action::Second(false)), (shift(Key::ArrowRight), Action::Second(true))],
    ),
    (
        "Left, Right",
        "One tick back or forward",
        &[(plain(Key::ArrowLeft), Action::Step(-1)), (plain(Key::ArrowRight), Action::Step(1))],
    ),
    (
        "Comma, Period",
        "The selected agent's previous or next event",
        &[(plain(Key::Comma), Action::Event(false)), (plain(Key::Period), Action::Event(true))],
    ),
    (
        "Minus, Plus",
        "Slower or faster",
        &[
            (plain(Key::Minus), Action::Speed(-1)),
            (plain(Key::Plus), Action::Speed(1)),
            (plain(Key::Equals), Action::Speed(1)),
        ],
    ),
    (
        "Home, End",
        "The start, or the newest frame",
        &[(plain(Key::Home), Action::Restart), (plain(Key::End), Action::End)],
    ),
    (
        "1, 2, 3, 4",
        "The orbit, top-down, follow or eye camera",
        &[
            (plain(Key::Num1), Action::Camera(Camera::Orbit)),
            (plain(Key::Num2), Action::Camera(Camera::TopDown)),
            (plain(Key::Num3), Action::Camera(Camera::Follow)),
            (plain(Key::Num4), Action::Camera(Camera::Eye)),
        ],
    ),
    ("F", "Fit every agent in the picture", &[(plain(Key::F), Action::Fit)]),
    (
        "Up, Down",
        "Select the previous or next agent",
        &[(plain(Key::ArrowUp), Action::NextAgent(-1)), (plain(Key::ArrowDown), Action::NextAgent(1))],
    ),
    ("Escape", "Let go of the question, then of the selection", &[(plain(Key::Escape), Action::Deselect)]),
    (
        "Ctrl+O, Ctrl+S",
        "Open a file, or export the scene",
        &[(command(Key::O), Action::Open), (command(Key::S), Action::Export)],
    ),
    ("O", "All overlays on or off", &[(plain(Key::O), Action::AllOverlays)]),
    ("I", "Overlays for the selected agent alone", &[(plain(Key::I), Action::OnlySelected)]),
    ("P", "Hide or show the panels", &[(plain(Key::P), Action::Panels)]),
    ("M, or hold Ctrl", "Drag agents and walls", &[(plain(Key::M), Action::Move)]),
    ("T", "Take over the selected tank, or let go", &[(plain(Key::T), Action::TakeOver)]),
    (
        "Q, E",
        "The previous or next target of a driven tank, or of a target cursor",
        &[(plain(Key::Q), Action::Target(-1)), (plain(Key::E), Action::Target(1))],
    ),
    ("Enter", "Confirm the target that the cursor marks", &[(plain(Key::Enter), Action::Confirm)]),
    ("F1, ?", "This sheet", &[(plain(Key::F1), Action::Shortcuts), (plain(Key::Questionmark), Action::Shortcuts)]),
];

fn action_of(event: &egui::Event) -> Option<Action> {
    let egui::Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
    let fits =
        |shortcut: &KeyboardShortcut| shortcut.logical_key == *key && modifiers.matches_logically(shortcut.modifiers);
    SHORTCUTS.iter().flat_map(|row| row.2).find(|(shortcut, _)| fits(shortcut)).map(|&(_, action)| action)
}

impl Viewer {
    pub(crate) fn take_keys(&mut self, ui: &Ui) {
        if ui.ctx().text_edit_focused() || egui::Popup::is_any_open(ui.ctx()) || self.dialog != Dialog::None {
            return;
        }
        // Enter belongs to a widget that has the focus.
        let (focused, mut actions) = (ui.memory(|memory| memory.focused().is_some()), Vec::new());
        ui.ctx().input_mut(|input| {
            input.events.retain(|event| {
                let action = action_of(event).filter(|&action| !(focused && action == Action::Confirm));
                actions.extend(action);
                action.is_none()
            });
        });
        // A slow window frame may hold several presses, and each starts from where the last one led.
        for action in actions {
            self.act(action);
            self.run.seek_until(Some(Instant::now()));
        }
    }

    pub(crate) fn act(&mut self, action: Action) {
        let (run, stage, selection) = (&mut self.run, &mut self.stage, &mut self.selection);
        match action {
            Action::Play => run.toggle_play(),
            Action::Step(frames) => run.cursor.step(frames),
            Action::Second(forward) => {
                let (now, second) = (run.journal.time(run.cursor.index()).unwrap_or_default(), Duration::from_secs(1));
                run.cursor.seek(Goal::Time(if forward {
                    now.saturating_add(second)
                } else {
                    now.saturating_sub(second)
                }));
            }
            Action::Event(forward) => selection.entry = run.jump(forward, selection.agent).or(selection.entry),
            Action::Speed(steps) => run.cursor.shift_speed(steps),
            Action::Restart => run.restart(),
            Action::End => run.go_to_end(),
            Action::Camera(camera) => {
                stage.rig.camera = camera;
                if matches!(camera, Camera::Follow | Camera::Eye) && selection.agent.is_none() {
                    let sighted =
                        run.frame.iter().flat_map(|frame| &frame.agents).min_by_key(|agent| agent.eye.is_none());
                    selection.select(sighted.map(|agent| agent.id));
                }
            }
            Action::Fit => stage.fit = Fit::ThisFrame,
            Action::NextAgent(steps) => {
                let agents = run.frame.as_ref().map_or(&[][..], |frame| &frame.agents);
                let current = agents.iter().position(|agent| Some(agent.id) == selection.agent);
                let next = current.map_or(0, |current| (current as isize + steps).rem_euclid(agents.len() as isize));
                selection.select(agents.get(next as usize).map(|agent| agent.id));
            }
            Action::Deselect if run.driven().is_some() => self.act(Action::TakeOver),
            Action::Deselect if selection.other.is_some() => selection.other = None,
            Action::Deselect => selection.select(None),
            Action::AllOverlays => {
                let any = Overlay::ALL.iter().any(|&overlay| stage.overlays.shows(overlay));
                stage.overlays = stage.overlays.clone().with_all(!any);
            }
            Action::OnlySelected => stage.only_selected ^= true,
            Action::Panels => self.hide_panels ^= true,
            Action::Move => stage.moving ^= true,
            Action::TakeOver => {
                if take_over(run, selection.agent.filter(|_| run.driven().is_none())) {
                    stage.rig.camera = Camera::Follow;
                }
            }
            Action::Target(steps) if run.driven().is_some() => cycle_target(run, steps),
            Action::Target(steps) => self.inspector.turn.cycle(run, selection.agent, steps > 0),
            Action::Confirm => self.inspector.turn.confirm(run, selection.agent),
            Action::Open => self.dialog = Dialog::open(),
            Action::Export => self.dialog = run.live().map_or(Dialog::None, Dialog::export),
            Action::Shortcuts => self.dialog = Dialog::Shortcuts,
        }
    }
}
