//! The places where a lost target could be, on large ground and under a limit of work.

use std::time::Duration;

use hulldown_core::internal::Searcher;
use hulldown_core::{Clock, Profile, Roster};
use hulldown_nav::{NavMesh, PathRules, Searches, Sweep};
use hulldown_sensors::SensorManager;
use rapier3d::math::Vec3;

use crate::world::World;

const SPEED: f32 = 4.5;

/// One blind searcher, whose target was at the origin at the time 0.
#[derive(Clone)]
struct Hunt {
    roster: Roster,
    clock: Clock,
    searches: Searches,
    searcher: Searcher,
}

impl Hunt {
    fn new() -> Self {
        let mut roster = Roster::new();
        let [agent, target] = [(); 2].map(|()| roster.insert(Profile::new()).unwrap());
        let searcher = Searcher { agent, position: Vec3::X, target, last_known: Vec3::ZERO, known_at: Duration::ZERO };
        let mut clock = Clock::new();
        clock.advance(Duration::ZERO);
        Self { roster, clock, searches: Searches::default(), searcher }
    }

    fn tick(&mut self, mesh: &NavMesh, dt: Duration) -> &Sweep {
        self.clock.advance(dt);
        let world = (&SensorManager::default(), &self.roster, &self.clock);
        self.searches.update((mesh, &PathRules::new()), world, &[self.searcher], |_, _| true, |_| SPEED);
        self.searches.iter().next().unwrap().1
    }
}

#[test]
fn a_search_goes_on_at_a_coarser_grain_through_far_doorways_and_not_through_far_walls() {
    let mut world = World::floor(90.0);
    for (x, doorway) in [(-75.0, 0.9), (75.0, 0.0)] {
        for side in [-1.0, 1.0] {
            world.block([x, 1.5, 31.0 + side * (70.0 + doorway / 2.0)], [0.2, 3.0, 140.0]);
        }
    }
    let (mesh, mut hunt) = (world.mesh(), Hunt::new());
    for tick in 1..=120 {
        let sweep = hunt.tick(&mesh, Duration::from_millis(500));
        let runner = Vec3::new(0.3, 0.0, 1.0).normalize() * (tick as f32 * 0.5 * SPEED).min(85.0);
        assert!(sweep.could_be_at(&mesh, runner), "tick {tick}");
    }
    let sweep = hunt.tick(&mesh, Duration::from_millis(500));
    assert!(sweep.could_be_at(&mesh, Vec3::new(-85.0, 0.0, -80.0)));
    assert!(sweep.places().all(|(place, _)| place.x < 75.0));
    assert!((20_000..32_000).contains(&sweep.places().count()), "{}", sweep.places().count());
}

#[test]
fn old_news_is_caught_up_with_over_several_ticks_and_the_same_after_a_save() {
    let (mesh, mut hunt, dt) = (World::floor(30.0).mesh(), Hunt::new(), Duration::from_secs(1) / 60);
    hunt.clock.advance(Duration::from_secs(20));
    let (corner, mut count) = (Vec3::new(28.0, 0.0, 28.0), 0);
    for _ in 0..10 {
        let sweep = hunt.tick(&mesh, dt);
        let before = std::mem::replace(&mut count, sweep.places().count());
        assert!(count - before < 800 && sweep.could_be_at(&mesh, corner), "from {before} to {count} places");
    }
    let mut loaded = hunt.clone();
    loaded.searches = postcard::from_bytes(&postcard::to_stdvec(&hunt.searches).unwrap()).unwrap();
    for _ in 0..50 {
        assert!(hunt.tick(&mesh, dt) == loaded.tick(&mesh, dt));
    }
    assert!(hunt.tick(&mesh, dt).places().any(|(place, _)| place.distance(corner) < 0.5));
}
