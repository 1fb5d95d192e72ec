//! The real window, worked with real key presses. It needs an X display, `xdotool` and ImageMagick's `import`.
#![cfg(all(feature = "window", target_os = "linux"))]

use std::process::{Child, Command};
use std::time::{Duration, Instant};

/// A software driver on a busy machine can take seconds over one frame. Nothing waits this long unless it is broken.
const PATIENCE: Duration = Duration::from_secs(180);

/// An orange fox crosses from left to right, in front of a guard, between two who keep the camera wide.
const SCENE: &str = r#"
tick_rate = 1
duration = 6
obstacle = [{ name = "ground", box = [60, 1, 60], position = [0, -0.5, 0] }]
agent = [
  { name = "guard", team = 1, position = [0, 1, 6], ball = 1, sight = { fov = 120 }, brain = "sentry" },
  { name = "fox", team = 2, position = [-9, 1, -6], ball = 1, velocity = [3, 0, 0] },
  { name = "west", team = 1, position = [-13, 1, -6] },
  { name = "east", team = 1, position = [13, 1, -6] },
]
"#;

struct Window {
    program: Child,
    id: String,
}

impl Drop for Window {
    fn drop(&mut self) {
        self.program.kill().and_then(|()| self.program.wait()).ok();
    }
}

/// What a tool prints, unless it fails.
fn output(tool: &str, arguments: &[&str]) -> Option<Vec<u8>> {
    let ran = Command::new(tool).args(arguments).output().unwrap_or_else(|cause| panic!("{tool}: {cause}"));
    ran.status.success().then_some(ran.stdout)
}

fn xdotool(arguments: &[&str]) -> Option<String> {
    Some(String::from_utf8_lossy(&output("xdotool", arguments)?).trim().to_owned())
}

impl Window {
    /// Looks again and again until something is found, for as long as the program runs.
    fn wait_for<T>(&mut self, what: &str, look: impl Fn(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = look(self) {
                return found;
            }
            assert_eq!(self.program.try_wait().ok().flatten(), None, "the program ended before {what}");
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what}; the title is {:?}", self.title());
            std::thread::sleep(Duration::from_millis(200));
        }
    }

    fn title(&self) -> Option<String> {
        xdotool(&["getwindowname", &self.id])
    }

    /// Presses keys, and waits until the title says that they have led to a tick.
    fn press(&mut self, keys: &[&str], tick: u64) {
        xdotool(&[&["key", "--delay", "0"], keys].concat()).expect("xdotool presses keys");
        let paused = format!(", tick {tick} - ");
        self.wait_for(&format!("{keys:?} to lead to tick {tick}"), |it| it.title().filter(|it| it.contains(&paused)));
    }

    fn screenshot(&self) -> Option<Screenshot> {
        let pixels = output("import", &["-silent", "-window", &self.id, "-depth", "8", "rgb:-"])?;
        (pixels.len() == 1280 * 720 * 3).then_some(Screenshot(pixels))
    }
}

#[derive(PartialEq)]
struct Screenshot(Vec<u8>);

impl Screenshot {
    /// The mean column of the pixels of a colour, if there are as many as only a ball in the 3D view has.
    fn column_of(&self, is_wanted: impl Fn([i32; 3]) -> bool) -> Option<usize> {
        let pixels = self.0.as_chunks::<3>().0.iter().enumerate();
        let columns: Vec<usize> =
            pixels.filter(|(_, it)| is_wanted(it.map(i32::from))).map(|(at, _)| at % 1280).collect();
        (columns.len() > 800).then(|| columns.iter().sum::<usize>() / columns.len())
    }

    fn fox(&self) -> Option<usize> {
        self.column_of(|[red, green, blue]| red > 150 && red > green + 30 && green > blue + 50)
    }

    /// Whether the right edge has the colour of the side panel, in the dark theme or the light.
    fn has_panels(&self) -> bool {
        let mut edge = (100..300).map(|row| &self.0[(row * 1280 + 1278) * 3..][..3]);
        edge.all(|pixel| matches!(pixel, [0x1a, 0x1e, 0x26] | [0xf7, 0xf8, 0xfa]))
    }
}

#[test]
#[ignore = "needs an X display, a graphics driver, xdotool and ImageMagick"]
fn real_keys_step_the_real_window_and_going_back_shows_the_same_picture() {
    let (folder, name) = (tempfile::tempdir().expect("a temporary folder"), format!("Crossing {}", std::process::id()));
    let path = folder.path().join("crossing.toml");
    std::fs::write(&path, format!("name = '{name}'{SCENE}")).expect("the scene is written");
    let mut command = Command::new(env!("CARGO_BIN_EXE_hulldown"));
    command.args(["view", "--paused"]).arg(&path).env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", "1");
    let mut window = Window { program: command.spawn().expect("the program starts"), id: String::new() };

    let title = format!("^{name}, tick 0 ");
    window.id = window.wait_for("the window", |_| xdotool(&["search", "--onlyvisible", "--name", &title]));
    window.wait_for("the first picture", |it| it.screenshot().filter(|it| it.has_panels() && it.fox().is_some()));
    // Without a window manager nothing else gives it the keyboard. The pointer is kept off the agents.
    let id = window.id.clone();
    window
        .wait_for("the focus", |_| xdotool(&["mousemove", "--window", &id, "640", "2", "windowfocus", "--sync", &id]));

    window.press(&["p"], 0);
    let start = window.wait_for("the panels to go", |it| it.screenshot().filter(|it| !it.has_panels())?.fox());
    window.press(&["Right"], 1);
    // The tick's title may come before its picture, so each picture is waited for.
    let next = window.wait_for("the fox to set out", |it| it.screenshot()?.fox().filter(|&fox| fox > start + 30));
    window.press(&["End"], 6);
    let last = window.wait_for("the fox to cross", |it| it.screenshot()?.fox().filter(|&fox| fox > next + 150));
    let end = window
        .wait_for("a steady picture", |it| it.screenshot().filter(|first| it.screenshot().as_ref() == Some(first)));

    window.press(&["Left"], 5);
    window.wait_for("the fox to step back", |it| it.screenshot()?.fox().filter(|&fox| fox + 30 < last));
    window.press(&["Right"], 6);
    window.wait_for("the same picture again", |it| it.screenshot().filter(|it| *it == end));

    window.press(&["Home"], 0);
    window.press(&["space"], 6);
    window.wait_for("playing to end on the same picture", |it| it.screenshot().filter(|it| *it == end));
}

#[test]
#[ignore = "needs a graphics driver"]
fn render_writes_a_picture_and_prints_nothing_with_no_display_and_no_desktop_session() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut command = Command::new(env!("CARGO_BIN_EXE_hulldown"));
    command.args(["render", "patrol", "--at", "1", "--size", "320x200", "-o", "out.png"]).current_dir(&folder);
    let ran = command.env_remove("DISPLAY").env_remove("XDG_RUNTIME_DIR").output().expect("the program starts");
    assert_eq!((ran.status.code(), &*String::from_utf8_lossy(&ran.stderr)), (Some(0), ""));
    let png = std::fs::read(folder.path().join("out.png")).expect("the picture is there");
    assert_eq!(png[12..24], *b"IHDR\0\0\x01\x40\0\0\0\xc8");
}
