use std::time::Duration;

use hulldown_core::{Clock, Contact, Placement, Profile, Publisher, Random, Roster, Vec3};
use hulldown_handler::{Handlers, Handling, Memory, Radio};

#[test]
fn a_shared_report_reaches_exactly_the_friends_within_range() {
    let (mut roster, mut handlers, mut events) = (Roster::new(), Handlers::new(), Vec::new());
    let mut random = Random::new(1, 0);
    let ranges = [None, Some(0.0), Some(16.0), Some(48.0), Some(80.0), Some(1e30), Some(f32::INFINITY)];
    // Each senses a fox of its own. They stand on a grid, so that many are exactly at the range.
    let guards = Vec::from_iter((0..300).map(|number| {
        let (team, range) = (random.index(3).unwrap() as u8, ranges[number % ranges.len()]);
        let centre = Vec3::from([13, 2, 13].map(|count| (random.index(count).unwrap() as f32 - 6.0) * 16.0));
        let [guard, fox] = [team, 9].map(|team| roster.insert(Profile::new().team(team)).unwrap());
        roster.set_placement(guard, Some(Placement::at(centre)));
        let settings = Handling::new().memory(Memory::new()).radio(Radio::new().range(range).share(true));
        handlers.dispatch(&mut roster, &mut events).configure(guard, settings).unwrap();
        (guard, fox, team, centre, range)
    }));
    let (mut publisher, mut clock) = (Publisher::new(), Clock::new());
    for _ in 0..2 {
        clock.advance(Duration::from_millis(20));
        let lists = publisher.publish(&clock, |lists| {
            guards.iter().for_each(|&(guard, fox, ..)| lists.list(guard, [Contact::new(fox, Vec3::X, 1.0)]));
        });
        handlers.dispatch(&mut roster, &mut events).update(&lists);
    }
    for &(_, fox, team, centre, range) in &guards {
        for &(receiver, _, own_team, own_centre, _) in &guards {
            let is_reached = own_team == team && range.is_none_or(|range| centre.distance(own_centre) <= range);
            assert_eq!(handlers.track(receiver, fox).is_some(), is_reached, "{centre}, {range:?}, {own_centre}");
        }
    }
}
