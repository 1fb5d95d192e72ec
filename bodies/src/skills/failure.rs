//! Why a body's action has failed.

use hulldown_ai::composed::Act;
use hulldown_utility::Status;

use super::SharedMemory;
use crate::briefs::OwnBody;

/// Passes on the status of a body's action. If that is a failure and the `Ai` is explaining, it notes the reason.
pub fn with_reason<M>(it: &mut Act<'_, '_, M>, status: Status) -> Status {
    if status != Status::Failure || !it.is_explaining() {
        return status;
    }
    let word = it.arguments.word();
    let (context, memory) = it.with_body_memory();
    let Some(body) = OwnBody::of(context) else { return it.fail("it has no body") };
    let (clock, knows_place) = (context.clock(), context.target().is_some_and(|target| target.is_located()));
    let mut reason = None;
    body.settings().kind.read_shared(memory, &mut |shared: &SharedMemory| {
        let gave_up = shared.journey.failure_words(&clock);
        let own = match word {
            _ if gave_up.as_ref().is_some_and(|(_, is_new)| *is_new) => None,
            "pursue" | "advance" | "take_cover" | "come_out" | "hull_down" if !knows_place => {
                Some("it has no target whose place it knows")
            }
            "go_to_best" if shared.place.is_none() => Some("its query finds no free point"),
            "take_cover" => Some("it finds no cover that it can reach"),
            "come_out" | "hull_down" => Some("it finds no such spot that it can reach"),
            _ => None,
        };
        reason = own.map(str::to_owned).or(gave_up.map(|(words, _)| words));
    });
    reason.map_or(status, |reason| it.fail(reason))
}
