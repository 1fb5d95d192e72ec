//! Seeded runs of random commands on agents with random settings.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use hulldown::prelude::*;
use hulldown::{Error, Random, ThreatSettings};

use crate::world::World;

#[derive(Clone)]
pub(crate) struct Chaos {
    pub world: World,
    random: Random,
    /// The despawned stay on this list, so that commands also name stale ids.
    ever: Vec<AgentId>,
    /// Changes the settings of each agent as they are drawn.
    vary: fn(Agent, &mut Random) -> Agent,
}

impl Chaos {
    pub(crate) fn new(seed: u64) -> Self {
        Self::varied(seed, Ai::with_seed(seed), |agent, _| agent)
    }

    pub(crate) fn varied(seed: u64, ai: Ai, vary: fn(Agent, &mut Random) -> Agent) -> Self {
        let mut chaos =
            Self { world: World { ai, ..World::default() }, random: Random::new(seed, 0), ever: Vec::new(), vary };
        let roles = [RoleSlots::new("lead").slots(1), RoleSlots::new("wing").slots(2)];
        let pool = Pool::new().roles(roles).round(Duration::from_secs(1)).min_time(Duration::from_millis(500));
        chaos.world.ai.set_pool(pool.reevaluate(seed.is_multiple_of(2))).unwrap();
        chaos.world.ai.edit_threat(|book, _| book.configure("default", ThreatSettings::new().max_actors(3))).unwrap();
        chaos.world.wall(10.0);
        (0..10).for_each(|_| chaos.spawn());
        chaos
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.index(choices.len()).unwrap()].clone()
    }

    fn flip(&mut self) -> bool {
        self.pick(&[false, true])
    }

    fn settings(&mut self) -> Agent {
        use Selector::{Balanced, Closest, First, Manual, Threat};
        let aware = Selector::aware(AwarenessState::Lost, Closest);
        let selectors =
            [Closest, First, Balanced, Selector::Random, Threat, Manual, aware, Selector::fixed_while_tagged("x")];
        let targeting = Targeting::new()
            .candidates(self.pick(&[Candidates::Sensed, Candidates::Pool]))
            .selector(self.pick(&selectors))
            .lose_internal(Duration::from_millis(self.pick(&[0, 700])))
            .retarget_every(self.flip().then_some(Duration::from_millis(300)))
            .switch_when_hidden(self.flip())
            .auto_engage(self.flip())
            .roles(self.pick(&[true, true, false]));
        let agent = Agent::new()
            .team(self.pick(&[1, 1, 2]))
            .tags(self.flip().then_some("x"))
            .filter(self.pick(&[Filter::default(), Filter::default(), Filter::OPPONENT]))
            .sight(self.flip().then(|| Sight::new().interval(Duration::from_millis(self.pick(&[0, 400])))))
            .hearing(Hearing::new())
            .target(self.pick(&[true, true, true, false]).then_some(targeting))
            .awareness(
                self.flip().then(|| Awareness::new().detect_time(Duration::from_millis(200)).always_aware(self.flip())),
            )
            .stare(self.flip().then(Stare::new))
            .radio(self.flip().then(|| Radio::new().range(self.flip().then_some(8.0))))
            .registered(self.flip())
            .brain("sentry");
        (self.vary)(agent, &mut self.random)
    }

    fn spawn(&mut self) {
        let (x, settings) = (self.random.between(-5.0, 25.0), self.settings());
        self.ever.push(self.world.spawn(x, settings));
    }

    pub(crate) fn command(&mut self) -> Result<(), Error> {
        let recent = self.ever[self.ever.len().saturating_sub(14)..].to_vec();
        let [a, b] = [(); 2].map(|()| self.pick(&recent));
        let (x, amount) = (self.random.between(-5.0, 25.0), self.pick(&[0.0, 5.0, 50.0, -1.0, f32::NAN]));
        let (life, settings) = (self.pick(&[Life::Living, Life::Living, Life::Dying, Life::Dead]), self.settings());
        let (kind, ai) = (self.random.index(24).unwrap(), &mut self.world.ai);
        match kind {
            0 => return ai.despawn(a),
            1 | 2 => return ai.set_life(a, life),
            3 => return ai.edit(a, |_| settings.life(life).visibility(amount).into()),
            4 => return ai.hit(a, Hit::by(b).amount(amount)),
            5 => return ai.heal(a, b, amount),
            6 => return ai.signal(a, b, Some(Vec3::splat(amount))),
            7 => return ai.noise(Noise::new(a).loudness(amount)),
            8 => return ai.assign(a, (x > 0.0).then_some(b)),
            9 => return ai.reassign(a),
            10 => return ai.hold_target(a),
            11 => return ai.release_target(a),
            12 => return ai.register(a),
            13 => return ai.unregister(a),
            14 => return ai.transfer(a, b),
            15 => return ai.focus_all(a),
            16 => return ai.open_cursor(a, amount, Filter::default()).map(|_| _ = ai.confirm_cursor(a)),
            17 => ai.balance(),
            18 => ai.reevaluate(),
            19 => {
                let before = ai.handlers().threat().get("default").cloned();
                let commands = [
                    ThreatCommand::engage(a, b),
                    ThreatCommand::taunt(a, b, 4),
                    ThreatCommand::damage(a, b, amount.into()),
                ];
                let accepted = ai.threat(commands[x.abs() as usize % 3]).is_ok();
                assert!(accepted || ai.handlers().threat().get("default") == before.as_ref());
            }
            20 => self.spawn(),
            _ if ai.agent(a).is_some() => self.world.put(a, x),
            _ => {}
        }
        Ok(())
    }

    /// A few commands and a tick. A refused command must change nothing.
    pub(crate) fn step(&mut self) -> Vec<Event> {
        for _ in 0..2 {
            let before = self.world.ai.clone();
            if let Err(error) = self.command() {
                assert_eq!(self.world.ai.state_hash(), before.state_hash(), "after: {error}");
            }
        }
        self.world.run(1)
    }
}

/// What is open according to the events alone.
#[derive(Default)]
struct Ledger {
    targets: BTreeMap<AgentId, AgentId>,
    seen: BTreeSet<(AgentId, AgentId)>,
    roles: BTreeMap<AgentId, (AgentId, String)>,
    found: usize,
}

impl Ledger {
    fn enter(&mut self, event: &Event) {
        match *event {
            Event::TargetFound { agent, target, .. } => {
                assert_eq!(self.targets.insert(agent, target), None, "{event:?} with no loss before it");
                self.found += 1;
            }
            Event::TargetLost { agent, target, .. } => {
                assert_eq!(self.targets.remove(&agent), Some(target), "{event:?}")
            }
            Event::Seen { agent, target, .. } => assert!(self.seen.insert((agent, target)), "{event:?}"),
            Event::Unseen { agent, target, .. } => assert!(self.seen.remove(&(agent, target)), "{event:?}"),
            Event::RoleChanged { agent, target, role: Some(ref role), .. } => {
                _ = self.roles.insert(agent, (target, role.to_string()))
            }
            Event::RoleChanged { agent, .. } => assert!(self.roles.remove(&agent).is_some(), "{event:?}"),
            _ => {}
        }
    }

    fn check(&self, ai: &Ai) {
        for member in ai.roster().iter() {
            let (agent, target) = (member.id(), ai.target(member.id()).map(Target::agent));
            assert_eq!(target, self.targets.get(&agent).copied());
            assert!(target.is_none_or(|target| member.is_living() && ai.roster().passes(agent, target)));
            assert_eq!(ai.state(agent).is_some(), member.is_living());
            let role = ai.handlers().role(agent).map(|role| (target.unwrap(), role.name().to_owned()));
            assert_eq!(role.as_ref(), self.roles.get(&agent));
            assert!(ai.handlers().role_count(agent, "lead") <= 1 && ai.handlers().role_count(agent, "wing") <= 2);
            assert_eq!(ai.handlers().load(agent) as usize, self.targets.values().filter(|&&it| it == agent).count());
        }
    }
}

#[test]
fn every_found_has_one_lost_no_slot_is_overfilled_and_the_dead_have_no_target() {
    let mut found = 0;
    for seed in 0..40 {
        let (mut chaos, mut ledger) = (Chaos::new(seed), Ledger::default());
        for _ in 0..150 {
            chaos.step().iter().for_each(|event| ledger.enter(event));
            ledger.check(&chaos.world.ai);
        }
        for agent in chaos.world.ai.roster().ids().to_vec() {
            chaos.world.ai.despawn(agent).unwrap();
        }
        chaos.world.run(1).iter().for_each(|event| ledger.enter(event));
        assert!(ledger.targets.is_empty() && ledger.seen.is_empty() && ledger.roles.is_empty(), "seed {seed}");
        found += ledger.found;
    }
    assert!(found > 2000, "only {found} targets were found, so the runs prove little");
}
