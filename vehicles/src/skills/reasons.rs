//! Why a tank has chosen its target and its spot, and why it holds its fire, in words.

use hulldown_ai::Score;
use hulldown_core::TaskKind;
use rapier3d::math::Vec3;

use super::memory::Wait;
use super::tank::Tank;
use super::targeting::Merit;
use hulldown_bodies::Shot;
use hulldown_core::math::distance_xz;

fn place(point: Vec3) -> String {
    format!("({:.1}, {:.1}, {:.1})", point.x, point.y, point.z)
}

/// The scores by which `choose_target` goes, term by term.
pub(crate) fn target_scores(tank: &Tank<'_>) -> Vec<Score> {
    let score = |merit: Merit| {
        let is_target = tank.now.target.is_some_and(|target| target.agent == merit.agent);
        let score = Score::new("fire", merit.score()).target(merit.agent).chosen(is_target);
        merit.terms.into_iter().fold(score, |score, (name, value)| score.term(Score::new(name, value)))
    };
    let chooses = tank.memory.danger.assessed.is_some() && tank.knows.is_free_to_choose();
    if chooses { tank.merits().into_iter().map(score).collect() } else { Vec::new() }
}

pub(crate) fn gun_words(tank: &Tank<'_>) -> &'static str {
    match tank.memory.gunner.shot {
        _ if tank.knows.body.settings().task.objective().is_some_and(|it| it.kind == TaskKind::Ambush) => {
            Shot::Ambush.words()
        }
        Shot::Clear if tank.now.reload > 0.0 => "reloading",
        Shot::Clear if tank.laying_left() > 0.0 => "holds fire: the gunner is not ready yet",
        Shot::Clear if tank.is_target_doomed() => "holds fire: friends' shells in the air will destroy the target",
        shot => shot.words(),
    }
}

/// Each follows the tank's name.
pub(crate) fn sentences(tank: &Tank<'_>) -> Vec<String> {
    let (memory, mut all) =
        (&*tank.memory, Vec::from_iter(tank.shared.task_words(tank.knows.context, tank.knows.body)));
    let Some(target) = tank.now.target else {
        all.extend(memory.platoon.slot.map(|slot| format!("keeps its place in the formation, at {}", place(slot))));
        return all;
    };
    all.extend(Some(gun_words(tank)).filter(|words| words.starts_with("holds")).map(str::to_owned));
    if memory.gunner.glance.is_some_and(|(_, until)| !until.has_ended(&tank.now.clock)) {
        all.push("swings its gun to another enemy, who has a line to it".to_owned());
    }
    all.extend(memory.platoon.wait.map(|wait| match wait {
        Wait::Ambush => "lies in wait, since its target is coming its way".to_owned(),
        Wait::ForMates => "waits for its platoon to come up".to_owned(),
        Wait::Covering => "covers its platoon while that moves".to_owned(),
    }));
    if memory.round.goal.is_some() {
        all.push(format!(
            "goes round {} guns, out of their reach, while its platoon keeps them busy",
            memory.danger.known_guns
        ));
    }
    all.extend(memory.cover.retreat.map(|retreat| {
        let side = if retreat.depth > 0.0 { "inside" } else { "outside" };
        format!("has distance for its cover, and is {:.0} m {side} the reach of the known guns", retreat.depth.abs())
    }));
    if let Some(spot) = memory.flank.spot {
        let (score, range) =
            (memory.considered.iter().find(|it| it.position == spot), distance_xz(spot, target.position));
        let score = score.map(|it| {
            format!(", and scores {:.2}, the best of {} that it can reach", it.score, memory.considered.len())
        });
        all.push(format!("heads for {}, which has a shot from {range:.0} m{}", place(spot), score.unwrap_or_default()));
    }
    if let Some((spot, (hidden, guns))) = memory.cover.cover_spot.zip(tank.cover_report()) {
        let out = spot.peek.map_or("no shot near it".to_owned(), |peek| {
            format!("a shot {:.0} m from it", distance_xz(peek, spot.cover))
        });
        all.push(format!("has cover at {}, hidden from {hidden} of {guns} known guns, with {out}", place(spot.cover)));
    }
    all.extend(memory.errand.map(|_| "keeps its target in mind until it gets there".to_owned()));
    all
}
