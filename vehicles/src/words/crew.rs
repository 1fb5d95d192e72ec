//! How a word gets at the crew.

use hulldown::Timer;
use hulldown::composed::{Act, Situation};
use hulldown::utility::Status;

use crate::crew::Crew;
use crate::driving::Progress;
use crate::skills::{Memory, Tank};
use crate::vehicle::RELOAD;

pub(super) fn run_skill<M: AsMut<Crew>, R>(act: &mut Act<'_, '_, M>, skill: impl FnOnce(&mut Tank<'_>) -> R) -> R {
    act.memory.as_mut().act(act.context, skill)
}

pub(super) fn stop<M: AsMut<Crew>>(act: &mut Act<'_, '_, M>) {
    run_skill(act, |tank| {
        tank.halt();
        tank.end_errand(true);
        (tank.memory.platoon.wait, tank.memory.platoon.slot) = (None, None);
    });
}

pub(super) fn status(progress: Progress) -> Status {
    match progress {
        Progress::Moving => Status::Running,
        Progress::Arrived => Status::Success,
        Progress::GaveUp => Status::Failure,
    }
}

pub(super) fn memory<'a, M: AsRef<Crew>>(situation: &Situation<'a, M>) -> &'a Memory {
    &situation.memory.as_ref().memory
}

pub(super) fn reload<M>(situation: &Situation<'_, M>) -> f32 {
    situation.context.value(RELOAD).unwrap_or(0.0)
}

pub(super) fn seconds_since<M>(situation: &Situation<'_, M>, since: Option<Timer>) -> Option<f32> {
    Some(since?.elapsed(&situation.context.clock()).as_secs_f32())
}
