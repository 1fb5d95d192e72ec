#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use crate::{Name, TICK, builder, choice};
use hulldown_utility::{Actions, Breakdown, Choice, Inputs, Picker, Plan, Scorer, Status, Step, ThinkerState};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// An agent whose wishes and luck change with the tick, so that choices start, end and rest.
struct Restless(u32);

impl Inputs for Restless {
    type Input = Name;
    type Target = u8;

    fn read(&self, input: &Name, target: Option<u8>) -> f32 {
        ((self.0 / 9 + input.len() as u32 + u32::from(target.unwrap_or(0))) % 5) as f32 / 4.0
    }

    fn targets(&self) -> impl Iterator<Item = u8> {
        0..3
    }
}

impl Actions for Restless {
    type Action = Name;

    fn run(&mut self, _: &Name, _: &Step<u8>) -> Status {
        [Status::Success, Status::Failure].get(self.0 as usize % 20).copied().unwrap_or(Status::Running)
    }
}

#[test]
fn a_steady_tick_allocates_only_for_a_breakdown() {
    let plan = Plan::sequence([Plan::action("aim"), Plan::join([Plan::action("fire"), Plan::wait(TICK)])]);
    let attack = Choice::new("attack", Scorer::product([Scorer::input("near"), Scorer::input("armed")]), plan);
    let thinker =
        builder(Picker::Highest).choice(attack.for_each_target(true)).choice(choice("flee").cooldown(TICK * 9));
    let (thinker, mut state) = (thinker.build().unwrap(), ThinkerState::new());
    let mut starts = |ticks: std::ops::Range<u32>| {
        ticks.filter(|&tick| thinker.tick(&mut state, &mut Restless(tick), TICK * tick).started).count()
    };
    starts(0..1000);
    let before = ALLOCATIONS.get();
    assert!(starts(1000..2000) > 50);
    assert_eq!(ALLOCATIONS.get(), before);

    thinker.tick_explained(&mut state, &mut Restless(0), TICK * 2000, &mut Breakdown::new());
    assert!(ALLOCATIONS.get() > before);
}
