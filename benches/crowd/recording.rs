//! What recording adds to a tick.

use std::time::Duration;

use hulldown::FrameCapture;
use hulldown_inspect::record::Recorder;

use crate::run::{Case, Twist, timed};
use crate::workload::Level;
use crate::{head, ms, row, times};

const TICKS: u32 = 600;

/// A tick here is a game's: rapier's step and the update. It is all on one thread, so the time that passes is the processor's.
pub(crate) fn recording() {
    head(&["1,000 agents for 10 s", "A tick", "Recording adds", "With, over without", "A minute"]);
    for (name, makes_frames) in [("`record_with`", false), ("`capture`, then `record`", true)] {
        let folder = tempfile::tempdir().expect("there is a folder for it");
        let (path, mut capture) = (folder.path().join("crowd.mcap"), FrameCapture::new());
        let [mut plain, mut case] = [(); 2].map(|()| Case::new(Level::City, 1_000, Twist::None));
        let mut recorder = Recorder::create(&path, "").expect("it can be written");
        let (mut without, mut with) = (Duration::ZERO, Duration::ZERO);
        case.ai.set_explaining(true);
        for _ in 0..TICKS {
            without += timed(|| plain.tick()).0;
            let (time, recorded) = timed(|| {
                case.tick();
                let physics = &case.workload.physics;
                let make = |capture: &mut FrameCapture| capture.capture(&case.ai, &physics.bodies, &physics.colliders);
                if makes_frames { recorder.record(&make(&mut capture)) } else { recorder.record_with(make) }
            });
            recorded.expect("it can be written");
            with += time;
        }
        let (added, size) = (with.saturating_sub(without), path.metadata().map_or(0, |file| file.len()));
        row![
            name,
            ms(without / TICKS),
            ms(added / TICKS),
            times(with, without),
            format!("{} MB", size * 6 / 1_000_000)
        ];
    }
}
