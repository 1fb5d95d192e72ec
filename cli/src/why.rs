//! `hulldown why`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use hulldown::Field;
use hulldown::record::Recording;
use hulldown::{AgentId, Behaviour, Explainer, Flip, Frame, FrameCapture, Stimulus, Why};
use hulldown_scenes::{Scene, SceneError, Simulation};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::paths;
use crate::progress::Progress;
use crate::terminal::{self, printable};

/// A tick this shortly before the time asked for counts as at it, as it does in a recording.
const SLACK: Duration = Duration::from_micros(100);
const LEAD_IN: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scene file, a built-in scene or a recording
    scene: PathBuf,
    /// The agent to explain
    agent: String,
    /// Whom it does or does not sense; or a clue, the tag of a noise, or `noise` for the latest [default: explain what the agent is doing]
    target: Option<String>,
    /// The time to ask about, in seconds
    #[arg(long, value_name = "T", value_parser = crate::seconds, default_value = "0", allow_negative_numbers = true)]
    at: Duration,
    /// Print the answer as one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let fault = |cause: String| Failure::new(format!("{}: {cause}", args.scene.display()));
    let mut no_agent = None;
    let (frame, names) = if Recording::is_recording(&args.scene) {
        (recorded_frame(&args.scene, args.at)?, [args.agent.clone(), args.target.clone().unwrap_or_default()])
    } else {
        let scene = paths::load_scene(Some(&args.scene))?;
        // A target that is no agent may be a clue or a noise, which only the frame tells.
        let target = args.target.as_deref().map_or("", |target| {
            scene.find_agent(target).unwrap_or_else(|error| {
                no_agent = Some(error.cause().to_owned());
                target
            })
        });
        let names = [scene.find_agent(&args.agent)?, target].map(str::to_owned);
        let before = scene.tick_at(args.at);
        let tick = before.saturating_add((scene.time_of(before).saturating_add(SLACK) < args.at).into());
        if tick > scene.last_tick() {
            return Err(fault(ends_before(scene.duration(), args.at)));
        }
        (Replay::new(&scene)?.frame(tick), names)
    };
    let agent = agent_in(&frame, &names[0]).map_err(fault)?;
    if let Some(behaviour) = Behaviour::new(&frame, agent).filter(|_| args.target.is_none()) {
        return print_behaviour(&frame, &behaviour, args.json);
    }
    let stimulus = stimulus_in(&frame, &names[1], no_agent).map_err(fault)?;
    let (mut answer, lines) = answer(&frame, agent, stimulus, &names).map_err(fault)?;
    let flips = Explainer::new().flips(&frame, agent, stimulus);
    let text = if args.json {
        answer["flips"] = flips.iter().map(|flip| &*flip.words).collect();
        terminal::printable_json(&answer.to_string()).into_owned()
    } else {
        let (time, flips) = (Field::Number(frame.time.as_secs_f64()), Flip::sentence(&flips));
        format!("At {time} s (tick {}): {}", frame.tick, indented(lines.iter().chain(&flips)))
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn print_behaviour(frame: &Frame, behaviour: &Behaviour, as_json: bool) -> Result<(), Failure> {
    let Behaviour { agent, headline, reasons, thinking, .. } = behaviour;
    let text = if as_json {
        let answer = json!({
            "tick": frame.tick,
            "time": frame.time.as_secs_f64(),
            "agent": frame.name(*agent),
            "state": frame.agent(*agent).and_then(|agent| agent.state.as_deref()),
            "headline": headline,
            "reasons": reasons,
            "thinking": thinking,
        });
        terminal::printable_json(&answer.to_string()).into_owned()
    } else {
        let lines = indented([headline].into_iter().chain(reasons).chain(thinking));
        format!("At {} s (tick {}): {lines}", Field::Number(frame.time.as_secs_f64()), frame.tick)
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// As JSON, and as lines of which the first is the headline.
fn answer(
    frame: &Frame,
    agent: AgentId,
    stimulus: Stimulus,
    names: &[String; 2],
) -> Result<(Value, Vec<String>), String> {
    let mut answer = json!({ "tick": frame.tick, "time": frame.time.as_secs_f64(), "agent": frame.name(agent) });
    let explanation = match stimulus {
        Stimulus::Clue(clue) => Explainer::new().why_clue(frame, agent, clue),
        Stimulus::Sound(index) => Explainer::new().why_sound(frame, agent, index),
        _ => None,
    };
    let (fields, lines) = if let Some(it) = explanation {
        let fields =
            json!({ "target": names[1], "verdict": it.verdict, "headline": it.headline, "reasons": it.reasons });
        (fields, [vec![it.headline], it.reasons].concat())
    } else {
        let why = ask(frame, &names[0], &names[1])?;
        let sensor =
            |it: &hulldown::SensorWhy| json!({ "name": &*it.sensor, "perceives": it.perceives, "brief": it.brief });
        let term = |(name, value): &(String, f32)| json!({ "name": name, "value": Field::from(*value) });
        let fields = json!({
            "target": frame.name(why.other),
            "verdict": why.verdict.name(),
            "distance": Field::from(why.distance),
            "angle": Field::from(why.angle_degrees),
            "exposure": Field::from(why.exposure),
            "blocked_by": why.blocked_by,
            "blocked_by_node": why.blocked_by_node,
            "headline": why.headline,
            "reasons": why.reasons,
            "thinking": why.thinking,
            "sensors": why.sensors.iter().map(sensor).collect::<Value>(),
            "clarity": Field::from(why.clarity),
            "terms": why.terms.iter().map(term).collect::<Value>(),
        });
        (fields, [vec![why.headline], why.reasons, why.thinking].concat())
    };
    fields.as_object().into_iter().flatten().for_each(|(key, value)| answer[key] = value.clone());
    Ok((answer, lines))
}

/// The agent that `name` means; or else the clue of that name, or the latest noise with that tag.
/// `no_agent` is a scene's own word on a name that none of its agents ever has.
fn stimulus_in(frame: &Frame, name: &str, no_agent: Option<String>) -> Result<Stimulus, String> {
    let is_meant = |word: &str| word.to_lowercase() == name.to_lowercase();
    agent_in(frame, name).map(Stimulus::Agent).or_else(|error| {
        let clue = frame.clues.iter().find(|clue| is_meant(clue.label())).map(|clue| Stimulus::Clue(clue.id));
        let sound =
            frame.sounds.iter().rposition(|it| is_meant("noise") || it.sound.tag.as_deref().is_some_and(is_meant));
        let time = Field::Number(frame.time.as_secs_f64());
        clue.or(sound.map(Stimulus::Sound)).ok_or_else(|| match no_agent {
            _ if is_meant("noise") => format!("there is no noise in the second up to {time} s"),
            Some(cause) if frame.clues.is_empty() && frame.sounds.is_empty() => cause,
            Some(cause) => format!("{cause} (nor is it a clue or a noise at {time} s)"),
            None => error,
        })
    })
}

/// Runs a scene forward, noting the reasons for its decisions.
pub(crate) struct Replay(Simulation);

impl Replay {
    pub(crate) fn new(scene: &Scene) -> Result<Self, SceneError> {
        let mut simulation = Simulation::new(scene)?;
        simulation.ai_mut().set_explaining(true);
        Ok(Self(simulation))
    }

    /// The frame of a tick that is not before the last one asked for.
    pub(crate) fn frame(&mut self, tick: u64) -> Frame {
        let mut progress = Progress::new(tick);
        // A frame tells of the noises and changes of some ticks before it, which the capture must have seen.
        let first_captured = self.0.scene().tick_at(self.0.scene().time_of(tick).saturating_sub(LEAD_IN));
        let mut capture = FrameCapture::new();
        while self.0.tick() < Some(tick) {
            let reached = self.0.step();
            progress.reach(reached);
            if (first_captured..tick).contains(&reached) {
                self.0.frame(&mut capture);
            }
        }
        self.0.frame(&mut capture)
    }
}

fn recorded_frame(path: &Path, at: Duration) -> Result<Frame, Failure> {
    let fault = |cause: &str| Failure::new(format!("{}: {cause}", path.display()));
    let mut recording = Recording::open(path).map_err(Failure::new)?;
    let empty = if recording.is_complete() { "holds no frames" } else { "was cut short before its first frames" };
    let end = recording.end().ok_or_else(|| fault(empty))?;
    if !recording.is_complete() {
        let (name, end) = (path.to_string_lossy(), Field::Number(end.as_secs_f64()));
        terminal::tell(format!("warning: {}: was cut short, and is read up to {end} s", printable(&name)));
    }
    let index = recording.index_at(at).map_err(Failure::new)?;
    recording.frame(index.ok_or_else(|| fault(&ends_before(end, at)))?).map_err(Failure::new)
}

fn ends_before(end: Duration, at: Duration) -> String {
    format!("ends at {} s, before {} s", Field::Number(end.as_secs_f64()), Field::Number(at.as_secs_f64()))
}

pub(crate) fn ask(frame: &Frame, agent: &str, target: &str) -> Result<Why, String> {
    let why = Why::new(frame, agent_in(frame, agent)?, agent_in(frame, target)?);
    why.ok_or_else(|| format!("`{agent}` or `{target}` has no valid position then"))
}

/// The agent that `name` means, in any letter case.
pub(crate) fn agent_in(frame: &Frame, name: &str) -> Result<AgentId, String> {
    let by_any_case = || frame.agents.iter().find(|agent| agent.name().to_lowercase() == name.to_lowercase());
    frame.agent_named(name).or_else(by_any_case).map(|agent| agent.id).ok_or_else(|| {
        let edits = frame.agents.iter().map(|agent| (strsim::osa_distance(name, &agent.name()), agent.name()));
        let nearest = edits.min().filter(|(edits, _)| *edits <= name.len().div_ceil(3));
        let hint = nearest.map(|(_, nearest)| format!("; did you mean `{nearest}`?")).unwrap_or_default();
        format!("there is no agent `{name}` at {} s{hint}", Field::Number(frame.time.as_secs_f64()))
    })
}

/// The headline, and under it a reason a line.
pub(crate) fn in_words(why: &Why) -> String {
    indented([&why.headline].into_iter().chain(&why.reasons).chain(&why.thinking))
}

fn indented<'a>(lines: impl Iterator<Item = &'a String>) -> String {
    lines.map(|line| printable(line)).collect::<Vec<_>>().join("\n  ")
}
