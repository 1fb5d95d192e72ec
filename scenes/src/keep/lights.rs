//! The lights, clues and noises of a kept scene.

use std::collections::BTreeSet;
use std::time::Duration;

use hulldown::declared::Settable;
use hulldown::frame::Lamp;
use hulldown::{Frame, Light};

use super::writer::{Writer, keys, number, point, quoted};

pub(super) fn write(writer: &mut Writer<'_>) {
    let frames = writer.frames;
    if frames.iter().any(|frame| frame.lighting.ambient != frames[0].lighting.ambient) {
        writer.omit("The ambient light changed, and here it stays as it was at first.");
    }
    let (mut lamps, mut clues) = (BTreeSet::new(), BTreeSet::new());
    for &frame in frames {
        let tick = writer.tick(frame);
        for lamp in frame.lighting.lamps.iter().filter(|lamp| lamps.insert(lamp.id)) {
            add_lamp(writer, lamp);
        }
        for clue in frame.clues.iter().filter(|clue| clues.insert(clue.id)) {
            let is_gone = |later: &&&Frame| later.tick > frame.tick && later.clues.iter().all(|it| it.id != clue.id);
            let lasts = frames.iter().find(is_gone).map(|gone| writer.seconds(gone.tick - frame.tick));
            let mut lines = keys(&clue.settings.clone().lasts(lasts.map(Duration::from_secs_f64)).to_value());
            lines.extend(clue.settings.name.as_deref().map(|name| format!("name = {}", quoted(name))));
            lines.push(format!("spawn_at = {}", writer.seconds(tick)));
            writer.table("clue", &lines);
        }
        for noise in frame.sounds.iter().filter(|sound| sound.time == frame.time).map(|sound| &sound.sound) {
            let maker = noise.maker.filter(|&maker| frame.agent(maker).is_some()).and_then(|maker| writer.name(maker));
            let given = [
                maker.map(|maker| format!("agent = {maker}")),
                noise.position.map(|position| format!("position = {}", point(position))),
                Some(format!("loudness = {}", number(noise.loudness))),
                noise.tag.as_deref().filter(|tag| !tag.trim().is_empty()).map(|tag| format!("tag = {}", quoted(tag))),
            ];
            writer.command(tick, "noise", given.into_iter().flatten().collect::<Vec<_>>().join(", "));
        }
    }
}

/// A lamp is there throughout, and dark for as long as the game does not have it.
fn add_lamp(writer: &mut Writer<'_>, lamp: &Lamp) {
    let (frames, name) = (writer.frames, quoted(&writer.free_name("light", lamp.label())));
    let carrier = lamp.settings.carried_by.map(|carrier| writer.name(carrier));
    if carrier == Some(None) {
        return;
    }
    let dark = |light: &Light| light.clone().intensity(0.0);
    let mut intensity = None;
    for &frame in frames {
        let now = frame.lighting.lamps.iter().find(|it| it.id == lamp.id).map(|it| &it.settings);
        if now.is_some_and(|now| dark(now) != dark(&lamp.settings)) {
            writer.omit(format!("The light {name} moved or changed, and here only its intensity does."));
        }
        let now = now.map_or(0.0, |now| now.intensity);
        match intensity.replace(now) {
            None => {
                let mut lines = vec![format!("name = {name}")];
                lines.extend(keys(&lamp.settings.clone().intensity(now).to_value()));
                lines.extend(carrier.iter().flatten().map(|carrier| format!("carried_by = {carrier}")));
                writer.table("light", &lines);
            }
            Some(before) if before != now => {
                writer.command(writer.tick(frame), "light", format!("light = {name}, intensity = {}", number(now)));
            }
            Some(_) => {}
        }
    }
}
