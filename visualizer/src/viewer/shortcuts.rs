//! What can be done from the keyboard, and by which keys.

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::Camera;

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
    Save,
    Undo,
    Redo,
    Turn(f32),
    Copy,
    Delete,
    Shortcuts,
}

/// Degrees for one press.
pub(super) const TURN: f32 = 15.0;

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
    (
        "Escape",
        "Let go of the tool, then of the question, then of the selection",
        &[(plain(Key::Escape), Action::Deselect)],
    ),
    (
        "Ctrl+O, Ctrl+S",
        "Open a file, or save the scene",
        &[(command(Key::O), Action::Open), (command(Key::S), Action::Save)],
    ),
    (
        "Ctrl+Z, Ctrl+Y",
        "Undo or redo an edit",
        &[
            (KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z), Action::Redo),
            (command(Key::Z), Action::Undo),
            (command(Key::Y), Action::Redo),
        ],
    ),
    (
        "R, Shift+R",
        "Turn what is selected",
        &[(shift(Key::R), Action::Turn(-TURN)), (plain(Key::R), Action::Turn(TURN))],
    ),
    (
        "Ctrl+D, Delete",
        "Copy or delete what is selected",
        &[(command(Key::D), Action::Copy), (plain(Key::Delete), Action::Delete)],
    ),
    ("O", "All overlays on or off", &[(plain(Key::O), Action::AllOverlays)]),
    ("I", "Overlays for the selected agent alone", &[(plain(Key::I), Action::OnlySelected)]),
    ("P", "Hide or show the panels", &[(plain(Key::P), Action::Panels)]),
    ("M, or hold Ctrl", "Select and drag anything but the level", &[(plain(Key::M), Action::Move)]),
    ("T", "Take over the selected person or tank, or let go", &[(plain(Key::T), Action::TakeOver)]),
    (
        "Q, E",
        "The previous or next target of a driven tank, or of a target cursor",
        &[(plain(Key::Q), Action::Target(-1)), (plain(Key::E), Action::Target(1))],
    ),
    ("Enter", "Confirm the target that the cursor marks", &[(plain(Key::Enter), Action::Confirm)]),
    ("F1, ?", "This sheet", &[(plain(Key::F1), Action::Shortcuts), (plain(Key::Questionmark), Action::Shortcuts)]),
];

pub(super) fn action_of(event: &egui::Event) -> Option<Action> {
    let egui::Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
    let fits =
        |shortcut: &KeyboardShortcut| shortcut.logical_key == *key && modifiers.matches_logically(shortcut.modifiers);
    SHORTCUTS.iter().flat_map(|row| row.2).find(|(shortcut, _)| fits(shortcut)).map(|&(_, action)| action)
}
