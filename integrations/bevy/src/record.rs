//! Recording the game for the visualizer.

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use hulldown::record::{RecentFrames, Recorder};
use hulldown::{Frame, FrameCapture};

use crate::{Hulldown, HulldownSystems, schedule_of};

const TITLE: &str = "Bevy";

/// Records each tick. Add it after [`HulldownPlugin`](crate::HulldownPlugin). A failure is logged, and the game goes on.
#[derive(Clone, Debug)]
pub struct RecordPlugin {
    path: PathBuf,
    span: Option<Duration>,
}

/// Has [`RecordPlugin::last`] write what it has kept.
#[derive(Message, Clone, Copy, Debug, Default)]
pub struct WriteRecent;

impl RecordPlugin {
    /// Records the whole game, which `hulldown view --follow FILE` shows as it runs.
    pub fn to(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), span: None }
    }

    /// Keeps only so much in memory instead, and writes it on each [`WriteRecent`].
    #[must_use]
    pub fn last(self, span: Duration) -> Self {
        Self { span: Some(span), ..self }
    }
}

#[derive(Resource)]
enum Sink {
    File(Box<Recorder>),
    Recent(RecentFrames, PathBuf),
    Ended,
}

impl Plugin for RecordPlugin {
    fn build(&self, app: &mut App) {
        let sink = match self.span {
            Some(span) => Ok(Sink::Recent(RecentFrames::new(span), self.path.clone())),
            None => Recorder::create(&self.path, TITLE).map(|recorder| Sink::File(Box::new(recorder))),
        };
        app.insert_resource(sink.inspect_err(|error| error!("{error}")).unwrap_or(Sink::Ended))
            .add_message::<WriteRecent>();
        app.add_systems(schedule_of(app), record.after(HulldownSystems::Write)).add_systems(Last, write_recent);
    }
}

/// A recording only goes forward, whereas the world's clock goes back at a load, a rollback or a reset.
#[derive(Default)]
struct Camera {
    capture: FrameCapture,
    /// The tick and the time of the last frame, as recorded.
    last: Option<(u64, Duration)>,
    /// What is added to the world's.
    lead: (u64, Duration),
}

impl Camera {
    fn frame(&mut self, hulldown: &Hulldown) -> Frame {
        let clock = hulldown.ai().clock();
        if let Some((tick, time)) = self.last.filter(|&(tick, _)| clock.tick() + self.lead.0 <= tick) {
            self.lead =
                (tick + 1 - clock.tick(), (time + hulldown.step.unwrap_or_default()).saturating_sub(clock.time()));
            self.capture = FrameCapture::new();
        }
        let mut frame = hulldown.frame(&mut self.capture);
        frame.tick += self.lead.0;
        frame.time = (frame.time + self.lead.1).max(self.last.unwrap_or_default().1);
        self.last = Some((frame.tick, frame.time));
        frame
    }
}

fn record(mut hulldown: ResMut<Hulldown>, mut sink: ResMut<Sink>, mut camera: Local<Camera>) {
    if hulldown.step.is_none() {
        return;
    }
    match &mut *sink {
        Sink::File(recorder) => {
            if let Err(error) = recorder.record(&camera.frame(&hulldown)) {
                error!("{error}");
                *sink = Sink::Ended;
            }
        }
        Sink::Recent(frames, _) => frames.push(camera.frame(&hulldown)),
        Sink::Ended => return,
    }
    hulldown.ai_mut().set_explaining(true);
}

fn write_recent(sink: Res<Sink>, mut asked: MessageReader<WriteRecent>) {
    if let (Sink::Recent(frames, path), 1..) = (&*sink, asked.read().count()) {
        match frames.write(path, TITLE) {
            Ok(()) => info!("the last seconds are in {}", path.display()),
            Err(error) => error!("{error}"),
        }
    }
}
