//! `hulldown audit`.

mod json;
mod map;

use std::io::{self, Write};
use std::path::PathBuf;

use hulldown::Vec3;
use hulldown_scenes::editing::point_toml;
use hulldown_scenes::{Audit, AuditOptions, AuditReport, Coverage};

use crate::failure::Failure;
use crate::output::{self, Kind};
use crate::paths;
use crate::progress::Progress;
use crate::terminal::{counted, printable, printable_json};

/// So many blind spots are listed in words.
const LISTED: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scene file or a built-in scene
    scene: PathBuf,
    /// The intruder, whom only its opponents watch for [default: a capsule, and everyone who has sight]
    agent: Option<String>,
    /// Look for a route by which AGENT gets there unnoticed. The height only picks the storey
    #[arg(long, value_name = "X,Y,Z", value_parser = point, requires = "agent", allow_hyphen_values = true)]
    to: Option<Vec3>,
    /// Count only being detected, so that a glimpse too short to fill a meter does no harm
    #[arg(long)]
    detected: bool,
    /// Metres between the places that are tried [default: 0.5, or more for a large body or level]
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    resolution: Option<f32>,
    /// The intruder's speed in metres a second [default: its own]
    #[arg(long, value_name = "V", requires = "to", allow_negative_numbers = true)]
    speed: Option<f32>,
    /// The capsule's radius
    #[arg(long, value_name = "M", default_value_t = 0.3, conflicts_with = "agent")]
    radius: f32,
    /// The capsule's height
    #[arg(long, value_name = "M", default_value_t = 1.8, conflicts_with = "agent")]
    height: f32,
    /// Print one JSON object: with --to the route, and else every place
    #[arg(long)]
    json: bool,
    /// Also write the heat map, storey by storey, as a PNG file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn point(text: &str) -> Result<Vec3, &'static str> {
    let numbers: Result<Vec<f32>, _> =
        text.trim().trim_matches(['[', ']']).split(',').map(|it| it.trim().parse()).collect();
    let point = numbers.ok().and_then(|numbers| <[f32; 3]>::try_from(numbers).ok()).map(Vec3::from);
    point.filter(|point| point.is_finite()).ok_or("expected three numbers, such as 10,0,-4.5")
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let scene = paths::load_scene(Some(&args.scene))?;
    output::check(args.output.as_deref().map(|path| (path, Kind::Picture)).as_slice(), &scene.files())?;
    let mut options = AuditOptions::new().detected(args.detected).resolution(args.resolution).speed(args.speed);
    (options.agent, options.to) = (args.agent.map(Into::into), args.to);
    let mut audit = Audit::new(&scene, &options.radius(args.radius).height(args.height))?;
    let mut progress = Progress::counting("per cent:", 100);
    while audit.advance()? {
        progress.reach((audit.progress().0 * 100.0) as u64);
    }
    drop(progress);
    let report = audit.finish()?;
    let written = args.output.map_or(Ok(()), |path| output::write(&path, &map::png(&report)?));
    let text = if args.json { printable_json(&json::of(&report).to_string()).into_owned() } else { in_words(&report) };
    written.and(writeln!(io::stdout(), "{text}").map_err(Failure::from))
}

fn in_words(report: &AuditReport) -> String {
    let lines = match &report.way_past {
        None => coverage_lines(&report.coverage),
        Some(way) => {
            let points = way
                .route
                .iter()
                .flatten()
                .map(|it| format!("  {{ at = {}, position = {} }},", it.at, point_toml(it.position)));
            let doors = way.doors.iter().map(|(at, door)| format!("It opens {door} at {at:.1} s."));
            let crouches = way.crouches.iter().map(|[from, to]| format!("It crouches from {from:.1} to {to:.1} s."));
            let path = way
                .route
                .iter()
                .flat_map(|_| ["path = [".to_owned()].into_iter().chain(points.clone()).chain(["]".to_owned()]));
            [way.to_string()].into_iter().chain(doors).chain(crouches).chain(path).collect()
        }
    };
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
}

fn coverage_lines(coverage: &Coverage) -> Vec<String> {
    let ([ever, mean], blind) = (coverage.summary().map(|share| share * 100.0), &coverage.blind_spots);
    let (places, storeys) = (counted(coverage.spots.len(), "place"), counted(coverage.storeys.len(), "storey"));
    let mut lines = vec![
        format!("{places} on {storeys}, {} m and {:.2} s apart", coverage.resolution, coverage.interval),
        format!("{ever:.0}% of the floor is watched at some time, and a place for {mean:.0}% of the run on average"),
        counted(blind.len(), "blind spot"),
    ];
    lines.extend(blind.iter().take(LISTED).map(|it| format!("  {:8.1} m² round {}", it.area, point_toml(it.position))));
    lines.extend((blind.len() > LISTED).then(|| "  and smaller ones, which --json lists".to_owned()));
    lines
}
