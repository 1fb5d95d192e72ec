use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use hulldown_link::internal::greeting;
use hulldown_link::{Address, Client, Link, LinkError, Request};

use crate::game::{PATIENCE, Yard, new_name, until};

const TOKEN: &str = "a token of the tests' own";

fn on_loopback() -> Yard {
    Yard::at(&Address::tcp("127.0.0.1:0", TOKEN).unwrap(), false)
}

fn host_and_port(yard: &Yard) -> String {
    yard.address.to_string().replace("tcp://", "")
}

fn message(body: &str) -> Vec<u8> {
    [&(body.len() as u32).to_le_bytes()[..], b"J", body.as_bytes()].concat()
}

fn hello() -> Vec<u8> {
    [greeting(), message(&format!(r#"{{"token":"{TOKEN}","watches":true}}"#))].concat()
}

/// A connection that has sent these bytes.
fn raw(yard: &Yard, bytes: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(host_and_port(yard)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(bytes).unwrap();
    stream
}

#[test]
fn a_malformed_or_oversized_message_or_another_version_is_refused_and_harms_nothing() {
    let yard = on_loopback();
    let pause = message(r#"{"request":[1,"pause"]}"#);
    let after_pause = |bytes: &[u8]| [&hello()[..], &pause, bytes].concat();
    for (bytes, words) in [
        (b"GET / HTTP/1.1\r\n\r\n".to_vec(), "does not speak Hulldown's live link"),
        ([&b"HULLLINK"[..], &99_u32.to_le_bytes()].concat(), "speaks version 99"),
        ([greeting(), message("[]")].concat(), "a message is malformed"),
        ([greeting(), message(r#"{"watches":true}"#), pause.clone()].concat(), "the token is wrong"),
        (after_pause(&message(r#"{"request":[2,"explode"]}"#)), "unknown variant `explode`"),
        (after_pause(&message(r#"{"request":[2,{"step":-1}]}"#)), "a message is malformed"),
        (after_pause(&message(&"[".repeat(60_000))), "a message is malformed"),
        (after_pause(b"\xff\xff\xff\xffJ"), "over the limit"),
        (after_pause(b"\0\0\0\0?"), "unknown kind"),
    ] {
        let mut answer = Vec::new();
        raw(&yard, &bytes).read_to_end(&mut answer).unwrap();
        assert!(String::from_utf8_lossy(&answer).contains(words), "{words}");
        yard.assert_runs(5);
    }
}

#[test]
fn tcp_needs_the_token_and_never_prints_it() {
    let yard = on_loopback();
    assert_eq!(yard.status()["paused"], false);
    assert!(!format!("{0} {0:?}", yard.address).contains(TOKEN));
    let wrong = Client::watch(&Address::tcp(&host_and_port(&yard), "another token, and as long").unwrap());
    assert_eq!(wrong.unwrap_err().to_string(), "the game refuses the link: the token is wrong");
    for token in ["", "short"] {
        assert!(Address::tcp("127.0.0.1:0", token).unwrap_err().to_string().contains("from 16 to 256"));
    }
}

#[test]
fn a_viewer_that_reads_nothing_does_not_stall_the_game_and_its_pause_ends_with_it() {
    let yard = on_loopback();
    let mut stalled = raw(&yard, &hello());
    // The answers to these fill the socket's buffers.
    let flood = message(r#"{"request":[1,"status"]}"#).repeat(200);
    stalled.write_all(&flood).unwrap();
    yard.assert_runs(300);
    let pauser = raw(&yard, &[hello(), message(r#"{"request":[1,"pause"]}"#)].concat());
    until("the game is paused", || yard.status()["paused"] == true);
    drop(pauser);
    yard.assert_runs(20);
}

#[test]
fn a_viewer_that_has_fallen_behind_skips_to_the_present() {
    let yard = Yard::running();
    let mut viewer = yard.watch();
    yard.assert_runs(2500);
    viewer.ask(Request::Pause).unwrap();
    let frames = crate::game::frames(&mut viewer);
    assert_eq!(frames.last().unwrap().tick, yard.ticks() - 1);
    assert!(frames.len() < 2000, "{} frames were kept for it", frames.len());
}

#[test]
fn a_client_says_so_when_the_game_speaks_another_version() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = Address::tcp(&listener.local_addr().unwrap().to_string(), TOKEN).unwrap();
    let game = std::thread::spawn(move || {
        let mut stream = listener.accept().unwrap().0;
        stream.write_all(&[&b"HULLLINK"[..], &7_u32.to_le_bytes()].concat()).unwrap();
        stream
    });
    assert!(Client::watch(&address).unwrap_err().to_string().starts_with("the game speaks version 7"));
    game.join().unwrap();
}

#[test]
fn a_name_is_one_game_s_at_a_time_and_cannot_be_a_path() {
    let name = new_name();
    let first = Link::listen(&name).unwrap();
    assert!(Link::listen(&name).is_err());
    Client::control(first.address()).unwrap();
    drop(first);
    assert!(matches!(Client::control(&Address::local(&name).unwrap()), Err(LinkError::NobodyListens(_))));
    Link::listen(&name).unwrap();
    for name in ["", "../up", "a/b", "a\\b", "127.0.0.1:80", &"x".repeat(49)] {
        assert!(matches!(Address::local(name), Err(LinkError::Address(_))), "{name}");
    }
}
