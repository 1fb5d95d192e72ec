use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hulldown::record::{FrameDecoder, FrameEncoder, RecordErrorKind, Recorder, Recording, Refresh};
use hulldown::{Frame, FrameCapture, Why};
use serde_json::Value;
use tempfile::TempDir;

use crate::chaos::Chaos;
use crate::frames::busy_run;

fn record(frames: &[Frame]) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("fight.mcap");
    let mut recorder = Recorder::create(&path, "Behind the barn").unwrap();
    frames.iter().for_each(|frame| recorder.record(frame).unwrap());
    recorder.finish().unwrap();
    (folder, path)
}

/// A convex hull that is built again may list its corners in another order, so the scenery is compared by its poses.
fn assert_same(mut read: Frame, written: &Frame) {
    assert!(read.pieces().map(|it| (it.pose, &it.name)).eq(written.pieces().map(|it| (it.pose, &it.name))));
    read.scenery = written.scenery.clone();
    assert_eq!(&read, written);
}

fn read_all(path: &Path) -> Result<Vec<Frame>, hulldown::record::RecordError> {
    let mut recording = Recording::open(path)?;
    (0..recording.len()).map(|index| recording.summaries(index).and_then(|_| recording.frame(index))).collect()
}

#[test]
fn every_frame_comes_back_bit_for_bit_in_any_order() {
    let frames = busy_run();
    let (_folder, path) = record(&frames);
    let mut recording = Recording::open(&path).unwrap();
    assert_eq!((recording.title(), recording.len(), recording.is_complete()), ("Behind the barn", 40, true));
    for index in (0..40).map(|step| step * 17 % 40).chain((0..40).rev()) {
        assert_same(recording.frame(index).unwrap(), &frames[index]);
    }
    let at = [0, 1250, 1300, 3900, 3901].map(|millis| recording.index_at(Duration::from_millis(millis)).unwrap());
    assert_eq!(at, [Some(0), Some(13), Some(13), Some(39), None]);
    assert!(matches!(recording.frame(40).unwrap_err().kind(), RecordErrorKind::NoSuchFrame(40)));
}

#[test]
fn what_is_stored_as_changes_is_what_a_new_capture_finds() {
    for seed in 0..8 {
        let (mut chaos, (_folder, path)) =
            (Chaos::varied(seed, crate::sleep::with_brains(seed), crate::sleep::vary), record(&[]));
        let (mut recorder, mut frames) = (Recorder::create(&path, "").unwrap(), Vec::new());
        let (mut sender, mut encoder, mut decoder) = (FrameCapture::new(), FrameEncoder::new(), FrameDecoder::new());
        let mut whole = FrameCapture::new();
        chaos.world.ai.set_explaining(true);
        for tick in 0..80 {
            if tick % 3 == 0 {
                chaos.step()
            } else {
                chaos.world.run(1)
            };
            let world = &mut chaos.world;
            let first = world.ai.roster().ids()[0];
            match tick % 16 {
                4 => world.ai.set_visibility(first, tick as f32 / 100.0).unwrap(),
                7 => world.ai.set_value(first, "health", tick as f32).unwrap(),
                10 => world.ai.set_default_selector(hulldown::Selector::fixed(&tick.to_string())).unwrap(),
                _ => {}
            }
            let make = |capture: &mut FrameCapture| capture.capture(&world.ai, &world.bodies, &world.colliders);
            let frame = make(&mut whole);
            assert_eq!(frame.agents, make(&mut FrameCapture::new()).agents, "seed {seed}, tick {tick}");
            if tick % 11 == 5 { recorder.record(&frame) } else { recorder.record_with(make) }.unwrap();
            assert_same(decoder.decode(&encoder.encode_change(&sender.change(make)).unwrap()).unwrap(), &frame);
            frames.push(frame);
        }
        recorder.finish().unwrap();
        let mut recording = Recording::open(&path).unwrap();
        for index in (0..80).map(|step| step * 3 % 80).chain((0..80).rev()) {
            assert_same(recording.frame(index).unwrap(), &frames[index]);
        }
    }
}

#[test]
fn summaries_tell_who_came_changed_and_went() {
    let (_folder, path) = record(&busy_run());
    let mut recording = Recording::open(path).unwrap();
    let [start, quiet, spawn, despawn] = [0, 3, 25, 33].map(|index| recording.summaries(index).unwrap().swap_remove(0));
    assert_eq!((start.changed.len(), quiet.changed.len(), despawn.gone.len()), (3, 0, 1));
    assert!(spawn.changed.iter().any(|standing| standing.name.as_deref() == Some("late")));
}

#[test]
fn other_tools_can_read_it_as_mcap() {
    let (_folder, path) = record(&busy_run());
    let bytes = fs::read(path).unwrap();
    let topics: Vec<String> =
        mcap::MessageStream::new(&bytes).unwrap().map(|it| it.unwrap().channel.topic.clone()).collect();
    let chunks = mcap::Summary::read(&bytes).unwrap().unwrap().chunk_indexes.len();
    assert_eq!((topics.iter().filter(|topic| *topic == "/hulldown/frames").count(), chunks), (7, 7));
}

#[test]
fn a_file_cut_anywhere_opens_up_to_its_last_whole_chunk_and_says_so() {
    let frames = busy_run();
    let (_folder, path) = record(&frames);
    let (bytes, mut lengths) = (fs::read(&path).unwrap(), Vec::new());
    for cut in (150..bytes.len()).step_by(97) {
        fs::write(&path, &bytes[..cut]).unwrap();
        let mut recording = Recording::open(&path).unwrap();
        assert!(recording.len() == 40 || !recording.is_complete());
        if let Some(last) = recording.len().checked_sub(1) {
            assert_same(recording.frame(last).unwrap(), &frames[last]);
        }
        lengths.push(recording.len());
    }
    lengths.dedup();
    assert_eq!(lengths, [0, 6, 12, 18, 24, 30, 36, 40]);
}

#[test]
fn a_flipped_bit_costs_at_most_its_own_chunk_and_leaves_a_marked_gap() {
    let (_folder, path) = record(&busy_run());
    let (bytes, sound, mut gaps) = (fs::read(&path).unwrap(), read_all(&path).unwrap(), 0);
    let version = bytes.windows(6).position(|window| window == b"format").unwrap() + 10;
    let heads = bytes
        .windows(49)
        .enumerate()
        .filter(|(_, head)| head[0] == 6 && head[25..33] == head[41..] && head[37..41] == [0; 4]);
    let places = (0..150).chain(heads.flat_map(|(at, _)| at..at + 49).take(200)).chain((150..bytes.len()).step_by(131));
    for place in places.filter(|&place| place != version) {
        let mut damaged = bytes.clone();
        damaged[place] ^= 1 << (place % 8);
        let mut recording =
            Recording::from_bytes(damaged, "fight.mcap").unwrap_or_else(|error| panic!("byte {place}: {error}"));
        let ticks: Vec<u64> = (0..recording.len()).map(|index| recording.summaries(index).unwrap()[0].tick).collect();
        let missing = (0..40).find(|&tick| ticks.get(tick) != Some(&(tick as u64)));
        assert!(ticks.len() >= 34 && missing.is_none_or(|gap| recording.gaps() == [gap]), "byte {place}: {ticks:?}");
        for index in (0..ticks.len()).step_by(5) {
            assert_same(recording.frame(index).unwrap(), &sound[ticks[index] as usize]);
        }
        assert_eq!(recording.summaries(0).unwrap()[0].changed.len(), 3, "byte {place}");
        gaps += usize::from(missing.is_some());
    }
    assert!(gaps > 50, "{gaps}");
}

#[test]
fn events_are_also_there_as_json_with_a_schema() {
    let frames = busy_run();
    let (_folder, path) = record(&frames);
    let bytes = fs::read(path).unwrap();
    let all = mcap::MessageStream::new(&bytes).unwrap().map(Result::unwrap);
    let messages: Vec<_> = all.filter(|it| it.channel.message_encoding == "json").collect();
    let events =
        frames.iter().flat_map(|frame| frame.events.iter().map(|event| (frame.time.as_nanos() as u64, event.name())));
    let schema: Value = serde_json::from_slice(&messages[0].channel.schema.as_ref().unwrap().data).unwrap();
    assert_eq!(messages.len(), events.clone().count());
    for (message, (time, name)) in messages.iter().zip(events) {
        let event: Value = serde_json::from_slice(&message.data).unwrap();
        assert_eq!((message.log_time, event["event"].as_str()), (time, Some(name)));
        assert!(event.as_object().unwrap().keys().all(|field| schema["properties"][field].is_object()), "{event}");
    }
}

#[test]
fn the_last_seconds_are_kept_across_a_rollback_and_written_on_request() {
    let (frames, mut recent) = (busy_run(), hulldown::record::RecentFrames::new(Duration::from_secs(1)));
    frames[..30].iter().chain(&frames[25..]).for_each(|frame| recent.push(frame.clone()));
    let (_folder, path) = record(&[]);
    recent.write(&path, "The last second").unwrap();
    let read = read_all(&path).unwrap();
    assert_eq!(read.len(), 11);
    read.into_iter().zip(&frames[29..]).for_each(|(read, written)| assert_same(read, written));
}

#[test]
fn a_newer_format_and_other_files_are_refused_by_name() {
    let (_folder, path) = record(&[]);
    let mut bytes = fs::read(&path).unwrap();
    let version = bytes.windows(6).position(|window| window == b"format").unwrap() + 10;
    bytes[version] = b'7';
    for (contents, words) in [(&bytes[..], "has format 7"), (b"format = 1", "not a Hulldown recording"), (b"", "not a")]
    {
        fs::write(&path, contents).unwrap();
        let error = Recording::open(&path).unwrap_err().to_string();
        assert!(error.contains("fight.mcap") && error.contains(words), "{error}");
    }
}

#[test]
fn a_follower_sees_the_file_grow_and_start_again() {
    let (frames, (_folder, path)) = (busy_run(), record(&[]));
    std::fs::remove_file(&path).unwrap();
    let mut recorder = Recorder::create(&path, "first").unwrap();
    let mut follower = Recording::open(&path).unwrap();
    assert_eq!((follower.len(), follower.refresh().unwrap()), (0, Refresh::Unchanged));
    frames[..8].iter().for_each(|frame| recorder.record(frame).unwrap());
    assert_eq!((follower.refresh().unwrap(), follower.len()), (Refresh::Grew, 6));
    recorder.flush().unwrap();
    assert_eq!((follower.refresh().unwrap(), follower.len(), follower.is_complete()), (Refresh::Grew, 8, false));
    assert_same(follower.frame(7).unwrap(), &frames[7]);
    drop(recorder);
    assert_eq!((follower.refresh().unwrap(), follower.is_complete()), (Refresh::Unchanged, true));

    let mut recorder = Recorder::create(&path, "second").unwrap();
    frames[20..].iter().for_each(|frame| recorder.record(frame).unwrap());
    assert_eq!((follower.refresh().unwrap(), follower.title()), (Refresh::Replaced, "second"));
    assert_same(follower.frame(0).unwrap(), &frames[20]);
}

#[test]
fn an_old_recording_stays_until_the_new_one_has_a_whole_frame() {
    let frames = busy_run();
    let (folder, path) = record(&frames);
    let old = std::fs::read(&path).unwrap();
    Recorder::create(&path, "no frames").unwrap().finish().unwrap();
    drop(Recorder::create(&path, "given up").unwrap());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);

    // As when a game is killed before its first frames are written.
    let mut killed = Recorder::create(&path, "killed").unwrap();
    killed.record(&frames[0]).unwrap();
    std::mem::forget(killed);
    assert!(std::fs::read(&path).unwrap() == old);

    let mut recorder = Recorder::create(&path, "new").unwrap();
    recorder.record(&frames[3]).and_then(|()| recorder.flush()).unwrap();
    assert_same(Recording::open(&path).unwrap().frame(0).unwrap(), &frames[3]);
    recorder.record(&frames[4]).and_then(|()| recorder.finish()).unwrap();
    assert_eq!(read_all(&path).unwrap().len(), 2);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_frame_from_the_past_is_refused_and_the_recording_goes_on() {
    let (frames, (_folder, path)) = (busy_run(), record(&[]));
    let mut recorder = Recorder::create(&path, "").unwrap();
    recorder.record(&frames[5]).unwrap();
    assert!(recorder.record(&frames[4]).unwrap_err().to_string().contains("it is at 0.4 s, and the last was at 0.5 s"));
    recorder.record(&frames[6]).unwrap();
    recorder.finish().unwrap();
    let [first, second] = read_all(&path).unwrap().try_into().unwrap();
    assert_same(first, &frames[5]);
    assert_same(second, &frames[6]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_that_names_the_file() {
    let error = Recorder::create("/dev/full", "").unwrap_err();
    assert!(matches!(error.kind(), RecordErrorKind::Io(_)) && error.to_string().starts_with("/dev/full: "), "{error}");
}

/// Panics unless all that `old` holds is in `new`, which may have more fields.
fn assert_holds(new: &Value, old: &Value, place: &str) {
    match (new, old) {
        (_, Value::Object(old)) => {
            old.iter().for_each(|(key, old)| assert_holds(&new[key], old, &format!("{place}.{key}")))
        }
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            new.iter().zip(old).for_each(|(new, old)| assert_holds(new, old, place));
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name)
}

#[test]
fn a_crowd_whose_first_frame_fills_a_chunk_is_still_stored_as_differences() {
    let (mut world, mut capture) = (crate::world::World::default(), hulldown::FrameCapture::new());
    for index in 0..6000 {
        world.spawn(index as f32 * 2.0, crate::world::foe());
    }
    let frames = [(); 6].map(|()| crate::frames::tick(&mut world, &mut capture));
    let [one, six] = [&frames[..1], &frames[..]].map(|frames| {
        let (_folder, path) = record(frames);
        path.metadata().unwrap().len()
    });
    assert!(six < 2 * one, "{one} bytes, then {six}");
}

/// The scenery is left out, since a convex hull that is built again may list its corners in another order.
fn as_json(frames: &[Frame]) -> Value {
    let mut chosen = [0, 5, 15, 30].map(|index| frames[index].clone());
    chosen.iter_mut().for_each(|frame| frame.scenery = Default::default());
    let mut json: Value = serde_json::from_str(&serde_json::to_string(&chosen).unwrap()).unwrap();
    // Format 1 has `noises` in place of `sounds`.
    for frame in json.as_array_mut().unwrap() {
        let noise = |it: &Value| {
            let Value::Object(sound) = &it["sound"] else { panic!("{it}") };
            serde_json::json!({ "maker": sound["maker"], "time": it["time"], "position": sound["position"], "reach": it["reach"] })
        };
        frame["noises"] = frame["sounds"].as_array().unwrap().iter().map(noise).collect();
    }
    json
}

#[test]
fn the_sample_recording_of_format_1_still_opens_whole_and_explains_itself() {
    if std::env::var_os("UPDATE_SAMPLES").is_some() {
        let frames = busy_run();
        fs::copy(record(&frames).1, sample("recording-1.mcap")).unwrap();
        fs::write(sample("recording-1.json"), as_json(&frames).to_string() + "\n").unwrap();
    }
    let frames = read_all(&sample("recording-1.mcap")).unwrap();
    // A field that was renamed would quietly take its default, so the frames are held to what they once read as.
    let once = serde_json::from_slice(&fs::read(sample("recording-1.json")).unwrap()).unwrap();
    assert_holds(&as_json(&frames), &once, "frame");
    let [guard, fox] = ["guard", "fox"].map(|name| frames[30].agent_named(name).unwrap());
    assert_eq!((frames.len(), frames[30].scenery.pieces.len()), (40, 20));
    assert_eq!(guard.target.as_ref().unwrap().lose_in(), Some(Duration::from_millis(4100)));
    assert_eq!(Why::new(&frames[30], guard.id, fox.id).unwrap().brief, "blocked by barn");
}
