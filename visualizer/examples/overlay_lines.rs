//! The overlays as coloured lines, for an engine's own renderer. The renderer here prints an SVG map.
//!
//! It needs only the `hulldown` crate: `cargo run -p hulldown-visualizer --example overlay_lines > map.svg`.

mod game;

use hulldown::overlay::Overlays;
use hulldown::{Explainer, FrameCapture};

fn main() -> Result<(), hulldown::Error> {
    let (mut game, mut capture, mut explainer) = (game::Game::new()?, FrameCapture::new(), Explainer::new());
    (0..200).for_each(|_| game.tick());

    let frame = capture.capture(&game.ai, &game.physics.bodies, &game.physics.colliders);
    let overlays = Overlays::new().selected(frame.agent_named("guard").map(|guard| guard.id));
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-32 -16 64 64" style="background:#14181f">"#);
    for line in overlays.draw(&frame, &mut explainer).all_lines() {
        let (from, to, colour, width) = (line.from, line.to, u32::from_be_bytes(line.colour), line.width / 10.0);
        println!(
            r##"<path d="M{} {} {} {}" stroke="#{colour:08x}" stroke-width="{width}"/>"##,
            from.x, from.z, to.x, to.z
        );
    }
    println!("</svg>");
    Ok(())
}
