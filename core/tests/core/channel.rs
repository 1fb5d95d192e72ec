use std::time::Duration;

use hulldown_core::{Clock, Contact, Profile, Publisher, Roster, Vec3};

#[test]
fn a_full_channel_evicts_the_oldest_and_keeps_whole_messages() {
    let mut roster = Roster::new();
    let [guard, a, b] = [(); 3].map(|()| roster.insert(Profile::new()).unwrap());
    let (mut publisher, mut clock) = (Publisher::new(), Clock::new());
    let (slow, fast) = (publisher.subscribe(2), publisher.subscribe(2));
    for tick in 0..10 {
        clock.advance(Duration::from_millis(10));
        publisher.publish(&clock, |lists| lists.list(guard, [b, a].map(|it| Contact::new(it, Vec3::X, tick as f32))));
        assert_eq!(fast.try_recv().unwrap().clock().tick(), tick);
    }
    for tick in [8, 9] {
        let lists = slow.try_recv().unwrap();
        let contacts: Vec<_> = lists.of(guard).iter().map(|it| (it.agent, it.distance)).collect();
        assert_eq!(contacts, [(a, tick as f32), (b, tick as f32)]);
        assert!(lists.of(a).is_empty());
    }
    drop(publisher);
    assert!(slow.recv().is_none());
}

#[test]
fn a_message_that_is_still_held_is_never_overwritten() {
    let mut roster = Roster::new();
    let [guard, fox] = [(); 2].map(|()| roster.insert(Profile::new()).unwrap());
    let mut publisher = Publisher::new();
    let held = publisher.publish(&Clock::new(), |lists| lists.list(guard, [Contact::new(fox, Vec3::X, 1.0)]));
    for _ in 0..5 {
        assert_eq!(publisher.publish(&Clock::new(), |_| {}).contact_count(), 0);
    }
    assert_eq!(held.of(guard).get(fox).unwrap().position, Vec3::X);
}
