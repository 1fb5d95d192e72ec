//! `hulldown render`.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use hulldown::Frame;
use hulldown::overlay::{Overlay, Overlays};
use hulldown_visualizer::{Camera, Shot};

use crate::failure::Failure;
use crate::output::{self, Kind, picture};
use crate::{view, why};

const CAMERAS: [(&str, Camera); 4] =
    [("orbit", Camera::Orbit), ("top", Camera::TopDown), ("follow", Camera::Follow), ("eye", Camera::Eye)];

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub(crate) struct Args {
    /// A scene, a level, a recording or a built-in scene [default: the tank battle]
    scene: Option<PathBuf>,
    /// The time to draw, in seconds
    #[arg(long, value_name = "T", value_parser = crate::seconds, default_value = "0")]
    at: Duration,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    size: (u32, u32),
    /// The agent to select
    #[arg(long, value_name = "AGENT", required_if_eq_any = [("camera", "follow"), ("camera", "eye")])]
    select: Option<String>,
    /// Show why the selected agent does or does not sense this one
    #[arg(long, value_name = "AGENT", requires = "select")]
    why: Option<String>,
    /// The camera; follow and eye need --select
    #[arg(long, default_value = "orbit", ignore_case = true, value_parser = camera())]
    camera: Camera,
    /// How many times nearer to go than shows every agent; it closes in on the selected one
    #[arg(long, value_name = "N", default_value = "1")]
    zoom: f32,
    /// The side to look from: 0 looks along -Z, and 90 along -X
    #[arg(long, value_name = "DEGREES")]
    yaw: Option<f32>,
    /// How steeply to look down, from 1 to 90
    #[arg(long, value_name = "DEGREES")]
    pitch: Option<f32>,
    /// Leave out the level above this height [default: under the agents' roof, if they have one]
    #[arg(long, value_name = "METRES")]
    cut: Option<f32>,
    /// Overlays or layers to switch on, such as readout,navmesh; or all
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    show: Vec<String>,
    /// Overlays or layers to switch off, such as cones; or all
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    hide: Vec<String>,
    /// Draw only what this team knows, with fog over the ground that it does not watch
    #[arg(long, value_name = "N")]
    team: Option<u8>,
    /// Draw the whole window: menu, timeline, inspector and log
    #[arg(long)]
    panels: bool,
    /// Use the light theme
    #[arg(long)]
    light: bool,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    view::restart_without_mesa_layer();
    let (mut viewer, inputs) = view::open(args.scene.as_deref())?;
    output::check(&[(&args.output, Kind::Picture)], &inputs.iter().map(PathBuf::as_path).collect::<Vec<_>>())?;
    let frame = viewer.seek(args.at)?;
    let find = |name: &Option<String>| {
        name.as_deref().map(|name| why::agent_in(frame, name).map_err(Failure::new)).transpose()
    };
    let (selected, other) = (find(&args.select)?, find(&args.why)?);
    let overlays = switch(switch(Overlays::new(), &args.hide, false, frame)?, &args.show, true, frame)?;
    if let Some(team) = args.team.filter(|&team| frame.agents.iter().all(|it| it.setup.profile.team != Some(team))) {
        return Err(Failure::new(format!("nobody is on team {team} at {} s", frame.time.as_secs_f32())));
    }
    viewer.select(selected, other);
    viewer.set_overlays(overlays.as_team(args.team));
    viewer.set_camera(args.camera);

    let shot = Shot::new().size(args.size.0, args.size.1).panels(args.panels).light(args.light);
    let shot = shot.zoom(args.zoom).yaw_degrees(args.yaw).pitch_degrees(args.pitch).cut_height(args.cut);
    let image = shot.take(&mut viewer)?;
    let opaque: Vec<u8> = image.pixels().iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    output::write(&args.output, &picture::encode(image.size(), &opaque)?)
}

fn camera() -> impl TypedValueParser<Value = Camera> {
    let named = |word: String| CAMERAS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
    PossibleValuesParser::new(CAMERAS.map(|(name, _)| name)).map(move |word| named(word).unwrap_or_default().1)
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    sides.ok_or("expected a width and a height, such as 1920x1080")
}

fn switch(overlays: Overlays, names: &[String], on: bool, frame: &Frame) -> Result<Overlays, Failure> {
    let layers: std::collections::BTreeSet<&str> = frame.layers.iter().map(|layer| &*layer.name).collect();
    names.iter().try_fold(overlays, |overlays, name| {
        let overlay = Overlay::ALL.iter().find(|overlay| overlay.key().eq_ignore_ascii_case(name));
        match (overlay, layers.iter().find(|layer| layer.eq_ignore_ascii_case(name))) {
            (Some(&overlay), _) => Ok(overlays.with(overlay, on)),
            (None, Some(layer)) => Ok(overlays.with_layer(layer, on)),
            _ if name.eq_ignore_ascii_case("all") => {
                Ok(layers.iter().fold(overlays.with_all(on), |overlays, layer| overlays.with_layer(layer, on)))
            }
            _ => {
                let known: Vec<&str> = Overlay::ALL.iter().map(|overlay| overlay.key()).chain(layers.clone()).collect();
                Err(Failure::new(format!(
                    "`{name}` is no overlay or layer of this frame; there are: {}",
                    known.join(", ")
                )))
            }
        }
    })
}
