//! `hulldown test`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use hulldown_scenes::{Checker, Scene, SceneError, Simulation, Verdict};

use crate::failure::Failure;
use crate::output::{self, Kind};
use crate::progress::Progress;
use crate::terminal::{self, counted, indented, printable};
use crate::tested::{Case, Tested};
use crate::{junit, paths, why};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Scene files, folders of them, or built-in scenes
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let scenes = paths::scenes_in(&args.paths)?;
    let outputs = Vec::from_iter(args.junit.as_deref().map(|path| (path, Kind::Junit)));
    output::check(&outputs, &scenes.iter().map(PathBuf::as_path).collect::<Vec<_>>())?;
    // The exit status must speak of every scene, also when nobody reads on.
    let print = |text: String| match writeln!(io::stdout(), "{text}").map_err(Failure::from) {
        Err(Failure::ClosedPipe) => Ok(()),
        written => written,
    };

    let mut results = Vec::new();
    for path in scenes {
        let started = Instant::now();
        let scene = Scene::load(&path);
        if let Ok(scene) = &scene {
            output::check(&outputs, &scene.files())?;
            paths::show_warnings(scene);
        }
        let title =
            scene.as_ref().map_or_else(|_| path.to_string_lossy().into_owned(), |scene| scene.name().to_owned());
        let cases = scene.and_then(|scene| cases_of(&scene));
        match &cases {
            Ok(cases) => print(describe(&path, cases))?,
            Err(error) => terminal::tell(format!("error: {}", terminal::quote(error))),
        }
        results.push(Tested { path, title, time: started.elapsed(), cases });
    }

    let holds =
        |tested: &&Tested| tested.cases.as_ref().is_ok_and(|cases| cases.iter().all(|case| case.failure.is_none()));
    let held = results.iter().filter(holds).count();
    print(format!("\n{held} of {} hold", counted(results.len(), "scene")))?;
    if let Some(path) = &args.junit {
        output::write(path, junit::report(&results).map_err(Failure::new)?.as_bytes())?;
    }
    if results.iter().any(|tested| tested.cases.is_err()) {
        Err(Failure::Reported)
    } else if held < results.len() {
        Err(Failure::Unmet)
    } else {
        Ok(())
    }
}

fn cases_of(scene: &Scene) -> Result<Vec<Case>, SceneError> {
    let mut simulation = Simulation::new(scene)?;
    if scene.expectation_count() == 0 {
        let failure = Some("the scene expects nothing: give it an [[expect]]".to_owned());
        return Ok(vec![Case { name: "expects something".to_owned(), line: None, failure }]);
    }
    let (mut checker, mut progress) = (Checker::new(scene), Progress::new(scene.last_tick()));
    while !simulation.is_finished() {
        progress.reach(simulation.step());
        checker.observe(&simulation);
    }
    drop(progress);
    let verdicts = checker.verdicts();
    let explanations = explain(scene, &verdicts)?;
    let cases = verdicts.iter().zip(explanations).map(|(verdict, explanation)| Case {
        name: verdict.expectation().to_owned(),
        line: Some(verdict.line()),
        failure: verdict.failure().map(|failure| {
            format!("{}\n    wanted: {}{explanation}", terminal::quote(failure), printable(verdict.expectation()))
        }),
    });
    Ok(cases.collect())
}

/// Runs the scene again to the ticks at which expectations failed, and asks why.
fn explain(scene: &Scene, verdicts: &[Verdict]) -> Result<Vec<String>, SceneError> {
    let mut explanations = vec![String::new(); verdicts.len()];
    let mut inquiries: Vec<_> =
        verdicts.iter().enumerate().filter_map(|(index, verdict)| Some((index, verdict.inquiry()?))).collect();
    if inquiries.is_empty() {
        return Ok(explanations);
    }
    inquiries.sort_by_key(|(_, inquiry)| inquiry.tick);
    let mut replay = why::Replay::new(scene)?;
    for (index, inquiry) in inquiries {
        let why = why::ask(&replay.frame(inquiry.tick), &inquiry.agent, &inquiry.target);
        let answer = why.map_or_else(|cause| cause, |why| why::in_words(&why));
        explanations[index] = format!("\n    why, on tick {}:\n{}", inquiry.tick, indented(&answer, 6));
    }
    Ok(explanations)
}

fn describe(path: &Path, cases: &[Case]) -> String {
    let path = path.to_string_lossy();
    let failures: Vec<&str> = cases.iter().filter_map(|case| case.failure.as_deref()).collect();
    let total = counted(cases.len(), "expectation");
    match failures.len() {
        0 => format!("ok      {} ({total})", printable(&path)),
        failed => format!("FAILED  {} ({failed} of {total})\n\n{}\n", printable(&path), failures.join("\n\n")),
    }
}
