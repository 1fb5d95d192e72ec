//! Two peers on ggrs, whose inputs reach each other late.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_hulldown::hulldown::rapier3d::prelude::SharedShape;
use bevy_hulldown::prelude::*;
use bevy_hulldown::{Health, SensedShape, Snapshot, hulldown};
use ggrs::{GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};

use crate::yard::{Engine, Yard, at};

const STEP: Duration = Duration::from_micros(15_625);
/// For how many of the receiver's polls a message is under way.
const LAG: u32 = 4;
/// The last inputs stay the same for so many ticks, so that both peers end on right predictions.
const CALM: i32 = 20;
/// Enough to last through the whole fight.
const HEALTH: f32 = 1e5;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Rolled;

struct Config;

impl ggrs::Config for Config {
    type Input = u8;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Snapshot;
    type Address = usize;
}

/// For each peer, the messages that are on their way to it, each with the polls that it has yet to wait.
type Wires = Rc<RefCell<[VecDeque<(u32, ggrs::Message)>; 2]>>;

struct Socket {
    own: usize,
    wires: Wires,
}

impl ggrs::NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &ggrs::Message, to: &usize) {
        self.wires.borrow_mut()[*to].push_back((LAG, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        let wire = &mut self.wires.borrow_mut()[self.own];
        wire.iter_mut().for_each(|(wait, _)| *wait -= 1);
        let arrived = wire.partition_point(|(wait, _)| *wait == 0);
        wire.drain(..arrived).map(|(_, message)| (1 - self.own, message)).collect()
    }
}

struct Peer {
    own: usize,
    session: P2PSession<Config>,
    app: App,
    players: [Entity; 2],
    rollbacks: i32,
}

/// Two players and two guards round a wall. On an engine, the second player drives a tank.
fn game(engine: Option<Engine>, is_reversed: bool) -> (App, [Entity; 2]) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, HulldownPlugin::in_schedule(Rolled)));
    match engine {
        Some(Engine::Avian) => _ = app.add_plugins(avian3d::PhysicsPlugins::new(Rolled)),
        Some(Engine::Rapier) => {
            _ = app.add_plugins(bevy_rapier3d::plugin::RapierPhysicsPlugin::<()>::default().in_schedule(Rolled));
        }
        None => {}
    }
    app.finish();
    app.cleanup();
    app.update();
    let blocks = [(Vec3::new(36.0, 1.0, 36.0), Vec3::Y * -0.5), (Vec3::new(3.0, 3.0, 0.5), Vec3::new(-8.0, 1.5, 0.0))];
    let mut yard = Yard { app, engine: engine.unwrap_or(Engine::Avian) };
    for (size, place) in blocks {
        let (half, place) = (size / 2.0, Transform::from_translation(place));
        match engine {
            Some(_) => yard.block(size, place),
            None => yard.spawn((SensedShape::new(SharedShape::cuboid(half.x, half.y, half.z), false), place)),
        };
    }
    let mut entities = [(); 4].map(|()| yard.spawn(()));
    if is_reversed {
        entities.reverse();
    }
    let places = [at(-8.0, -3.0), at(6.0, 0.0), at(-9.0, 4.0), at(-5.0, 6.0)];
    for (number, (entity, place)) in entities.into_iter().zip(places).enumerate() {
        let mut entity = yard.edit(entity);
        entity.insert((StableId::new(number), Team(number as u8 / 2), Health::new(HEALTH), place));
        match number {
            1 if engine.is_some() => entity.insert(Vehicle::tank()),
            0 | 1 => entity.insert(Character::default()),
            2 => entity.insert((Character::default(), Brain::new("guard"))),
            _ => entity.insert((Character::soldier(), Brain::new("soldier"))),
        };
    }
    (0..2).for_each(|_| tick(yard.world()));
    (yard.app, [entities[0], entities[1]])
}

fn tick(world: &mut World) {
    world.resource_mut::<Time>().advance_by(STEP);
    world.run_schedule(Rolled);
}

/// Both players go round in circles, so that they stay on the ground.
fn orders(input: u8) -> hulldown::Orders {
    let way = hulldown::math::rotation_y(f32::from(input) * 45f32.to_radians()) * Vec3::NEG_Z;
    hulldown::Orders::new().walk(way * 3.0).crouch(input % 4 == 3).aim(way).throttle(way.x * 0.3).steer(0.5)
}

impl Peer {
    fn new(own: usize, wires: &Wires, engine: Option<Engine>) -> Self {
        // A slow machine must not look like a peer that has gone.
        let builder = SessionBuilder::<Config>::new().with_disconnect_timeout(Duration::from_secs(3600));
        let builder = builder.add_player(PlayerType::Local, own).unwrap();
        let builder = builder.add_player(PlayerType::Remote(1 - own), 1 - own).unwrap();
        let (app, players) = game(engine, own == 1);
        let session = builder.start_p2p_session(Socket { own, wires: wires.clone() }).unwrap();
        Self { own, session, app, players, rollbacks: 0 }
    }

    fn advance(&mut self, last_tick: i32) {
        let frame = self.session.current_frame();
        if frame == last_tick {
            return self.session.poll_remote_clients();
        }
        let input = frame.min(last_tick - CALM) / [37, 53][self.own] % 8;
        self.session.add_local_input(self.own, input as u8).unwrap();
        let world = self.app.world_mut();
        for request in self.session.advance_frame().unwrap() {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, world.snapshot_hulldown().ok(), None),
                GgrsRequest::LoadGameState { cell, .. } => {
                    world.restore_hulldown(&cell.data().unwrap()).unwrap();
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    for (player, (input, _)) in self.players.into_iter().zip(inputs) {
                        world.entity_mut(player).insert(ManualOrders(orders(input)));
                    }
                    tick(world);
                }
            }
        }
    }
}

/// Each peer guesses wrong whenever the other's input changes, so the two roll back at different ticks.
fn play(engine: Option<Engine>, ticks: i32) {
    let wires = Wires::default();
    let mut peers = [0, 1].map(|own| Peer::new(own, &wires, engine));
    // The handshake retries by the wall clock. A peer that began late would get every input in time, and never roll back.
    while peers.iter().any(|peer| peer.session.current_state() != SessionState::Running) {
        peers.iter_mut().for_each(|peer| peer.session.poll_remote_clients());
    }
    while peers.iter().any(|peer| peer.session.current_frame() < ticks) {
        peers.iter_mut().for_each(|peer| peer.advance(ticks));
    }
    let [one, other] = peers.each_ref().map(|peer| peer.app.world().resource::<Hulldown>());
    assert_eq!(one.state_hash(), other.state_hash(), "{engine:?}");
    assert!(one.ai().clock().tick() >= ticks as u64);
    let rollbacks = peers.each_ref().map(|peer| peer.rollbacks);
    assert!(rollbacks.iter().all(|&count| count > ticks / 60), "{engine:?} rolled back {rollbacks:?} times");
    let left = peers[0].app.world().get::<HitPoints>(peers[0].players[0]).unwrap().0;
    assert!(0.0 < left && left < HEALTH, "the fight should still be on, but the player has {left}");
}

#[test]
fn two_peers_end_with_equal_hashes_after_ten_thousand_ticks() {
    play(None, 10_000);
}

#[test]
fn two_peers_with_a_tank_end_with_equal_hashes_on_each_engine() {
    let ticks = std::env::var("ROLLBACK_TICKS").map_or(500, |ticks| ticks.parse().unwrap());
    play(Some(Engine::Avian), ticks);
    play(Some(Engine::Rapier), ticks);
}
