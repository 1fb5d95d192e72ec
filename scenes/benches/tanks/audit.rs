//! Watches a fight from outside, for what must never happen in one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hulldown::rapier3d::prelude::{QueryFilter, Ray};
use hulldown::{AgentId, Event, Relation, Vec3};
use hulldown_scenes::{Scene, Simulation};

/// A friend counts as in the line of fire if its origin was this near to the shell's line. A tank's corners are 2.8 m out.
const IN_LINE: f32 = 3.0;
/// A state flickers if it is left within this many seconds, for the one that it came from.
const FLICKER: f32 = 0.25;
/// For up to this many seconds at one spot, to give way to another is not to be stuck.
const GIVING_WAY: f32 = 10.0;

/// What happened in one fight.
#[derive(Clone, Debug, Default)]
pub(crate) struct Audit {
    /// When at most one team was left, in seconds.
    pub(crate) decided: Option<f32>,
    pub(crate) winner: Option<u8>,
    pub(crate) shots: usize,
    /// By victim's name.
    pub(crate) hits: BTreeMap<String, usize>,
    pub(crate) friends_hit: usize,
    pub(crate) friends_hit_in_line: usize,
    pub(crate) greatest_tilt_degrees: f32,
    /// Who first had no ground beneath it, where and when.
    pub(crate) left_the_map: Option<String>,
    /// The longest that a vehicle stayed within a metre of one spot while it had a path or an open throttle, and
    /// was not giving way.
    pub(crate) longest_stuck: f32,
    /// Who that was, where and when.
    pub(crate) stuck_note: String,
    pub(crate) state_changes: usize,
    /// Who flickered, between which states and when.
    pub(crate) flickers: Vec<String>,
    /// Each agent's last change of state: from which, and when.
    last_changes: BTreeMap<AgentId, (Arc<str>, f32)>,
}

/// Runs a scene until it is decided or over.
pub(crate) fn audit(scene: &Scene) -> Audit {
    let mut simulation = Simulation::new(scene).expect("the scene was read, so it can be set up");
    let mut audit = Audit::default();
    let mut anchors = BTreeMap::new();
    // For each shooter's last few shots: where every vehicle was when it left.
    let mut departures: Vec<(Vec3, BTreeMap<AgentId, Vec3>)> = Vec::new();
    while !simulation.is_finished() && audit.decided.is_none() {
        let before = positions(&simulation);
        simulation.step();
        let (world, roster) = (simulation.world(), simulation.ai().roster());
        for shell in world.shells().iter().chain(world.impacts().iter().map(|impact| &impact.shell)) {
            if departures.iter().all(|(origin, _)| *origin != shell.origin) {
                departures.push((shell.origin, before.clone()));
            }
        }
        for impact in world.impacts() {
            let is_living_friend = |victim: &AgentId| {
                let was_hit = simulation
                    .ai()
                    .events()
                    .iter()
                    .any(|event| matches!(event, Event::Hit { agent, .. } if agent == victim));
                was_hit && roster.relation(impact.shell.by, *victim) == Some(Relation::Friendly)
            };
            if let Some(friend) = impact.agent.filter(is_living_friend) {
                let (origin, line) = (impact.shell.origin, impact.shell.position - impact.shell.origin);
                let then =
                    departures.iter().find(|(from, _)| *from == origin).and_then(|(_, places)| places.get(&friend));
                audit.friends_hit += 1;
                audit.friends_hit_in_line +=
                    usize::from(then.is_none_or(|&place| (place - origin).reject_from(line).length() < IN_LINE));
            }
        }
        departures.retain(|(origin, _)| world.shells().iter().any(|shell| shell.origin == *origin));
        audit.count(&simulation);
        audit.watch_vehicles(&simulation, &mut anchors);
        // Only a tank that stands needs to say why.
        let now = simulation.time().as_secs_f32();
        simulation.ai_mut().set_explaining(anchors.values().any(|anchor| now - anchor.1 > 1.0));
    }
    audit
}

fn positions(simulation: &Simulation) -> BTreeMap<AgentId, Vec3> {
    let world = simulation.world();
    world.bodies().map(|agent| (agent, simulation.physics().bodies[world.parts(agent)[0]].translation())).collect()
}

impl Audit {
    fn count(&mut self, simulation: &Simulation) {
        let (now, name) = (simulation.time().as_secs_f32(), |agent| simulation.name(agent).unwrap_or_default());
        for event in simulation.ai().events() {
            match event {
                Event::Fired { .. } => self.shots += 1,
                Event::Hit { agent, .. } => *self.hits.entry(name(*agent).into()).or_default() += 1,
                Event::StateChanged { agent, from, to, .. } => {
                    self.state_changes += 1;
                    let last = self.last_changes.insert(*agent, (from.clone(), now));
                    // One target may well end just before or after news of another.
                    let is_calm = [from, to].iter().any(|state| &***state == "patrol");
                    // A charger has no margin against it, and is not ours to mend.
                    if !is_calm
                        && !name(*agent).starts_with("charger")
                        && last.is_some_and(|(before, then)| before == *to && now - then < FLICKER)
                    {
                        self.flickers.push(format!("{} from `{to}` to `{from}` and back at {now:.1} s", name(*agent)));
                    }
                }
                _ => {}
            }
        }
        let living = simulation.ai().roster().iter().filter(|member| member.is_living());
        let teams: BTreeSet<_> = living.filter_map(|member| member.profile().team).collect();
        if teams.len() < 2 {
            (self.decided, self.winner) = (Some(now), teams.first().copied());
        }
    }

    fn watch_vehicles(&mut self, simulation: &Simulation, anchors: &mut BTreeMap<AgentId, (Vec3, f32, f32)>) {
        let (ai, physics, now) = (simulation.ai(), simulation.physics(), simulation.time().as_secs_f32());
        for agent in simulation.world().bodies() {
            let hull = &physics.bodies[simulation.world().parts(agent)[0]];
            let place = hull.translation();
            let note = || {
                let (name, state) = (simulation.name(agent).unwrap_or_default(), ai.state(agent).unwrap_or("none"));
                format!("{name} in `{state}` at {place:.0} after {now:.1} s")
            };
            self.greatest_tilt_degrees =
                self.greatest_tilt_degrees.max((hull.rotation() * Vec3::Y).angle_between(Vec3::Y).to_degrees());
            if simulation.tick().is_some_and(|tick| tick % 10 == 5) {
                let has_ground = |offset: Vec3| {
                    physics
                        .cast_ray(&Ray::new(place + offset, Vec3::NEG_Y), 30.0, true, QueryFilter::only_fixed())
                        .is_some()
                };
                // Twice, since one ray can slip between two triangles.
                if !has_ground(Vec3::ZERO) && !has_ground(Vec3::new(0.03, 0.0, 0.01)) {
                    self.left_the_map.get_or_insert_with(note);
                }
            }
            let wants_to_move =
                ai.orders(agent).is_some_and(|orders| orders.destination.is_some() || orders.throttle != 0.0);
            // Where it has been since when, and for how long of that it has given way.
            let anchor = anchors.entry(agent).or_insert((place, now, 0.0));
            let mut notes =
                ai.layers().iter().filter(|layer| layer.agent == Some(agent)).flat_map(|layer| &layer.notes);
            if notes.any(|note| note.starts_with("gives way")) {
                anchor.2 = (anchor.2 + ai.clock().dt().as_secs_f32()).min(GIVING_WAY);
            }
            let stuck = now - anchor.1 - anchor.2;
            if !wants_to_move || anchor.0.distance(place) > 1.0 {
                *anchor = (place, now, 0.0);
            } else if stuck > self.longest_stuck {
                self.longest_stuck = stuck;
                self.stuck_note = note();
            }
        }
    }

    /// What went wrong, if anything did.
    pub(crate) fn faults(&self) -> Vec<String> {
        let faults = [
            (self.decided.is_none(), "undecided".to_owned()),
            (self.greatest_tilt_degrees > 80.0, "flipped".to_owned()),
            (
                self.left_the_map.is_some(),
                format!("left the map: {}", self.left_the_map.as_deref().unwrap_or_default()),
            ),
            (self.longest_stuck > 5.0, format!("stuck for {:.1} s: {}", self.longest_stuck, self.stuck_note)),
            (self.friends_hit_in_line > 0, "hit a friend in the line of fire".to_owned()),
            (self.flickers.len() > 1, format!("flickered: {}", self.flickers[..self.flickers.len().min(3)].join("; "))),
        ];
        faults.into_iter().filter_map(|(happened, fault)| happened.then_some(fault)).collect()
    }
}
