//! The built-in words for clarity, light, noticing, tracks, reach and threat.

use hulldown_core::{AgentId, Event};
use hulldown_handler::Track;

use super::situation::Situation;
use super::vocabulary::Vocabulary;
use super::word::Word;

pub(super) fn add_words<M: 'static>(words: &mut Vocabulary<M>) {
    about_sight_and_hearing(words);
    about_memory(words);
    about_reach_and_threat(words);
    about_a_candidate(words);
}

fn word(name: &str, meaning: &str) -> Word {
    Word::new(name).about(meaning)
}

fn in_reach(meaning: &str) -> Word {
    word("in_reach", meaning).number("metres", 0.0..=1e6)
}

fn about_sight_and_hearing<M: 'static>(words: &mut Vocabulary<M>) {
    words.add_input(word("clarity", "How clearly it sees its target; 0 while that is hidden."), |it| {
        Some(it.context.clarity_of(it.other()?))
    });
    words.add_input(word("light", "The light on itself, from 0 to 1."), |it| it.context.light());
    words.add_condition(word("noticed", "It noticed a body, a clue or a noise on this tick."), |it| {
        it.context.events().any(|event| matches!(event, Event::Noticed { .. }))
    });
    words.add_condition(word("noticed_body", "It noticed an agent by sight on this tick."), |it| {
        it.context.events().any(|event| matches!(event, Event::Noticed { target: Some(_), strength: None, .. }))
    });
    let tagged = word("noticed_tag", "It noticed or heard something with that tag on this tick.");
    words.add_condition(tagged.text("tag"), |it| {
        it.context.events().any(|event| match event {
            Event::Noticed { tag, .. } | Event::Heard { tag, .. } => tag.as_deref() == Some(it.arguments.text(0)),
            _ => false,
        })
    });
    let investigating = word("investigating", "Its place to investigate is that of something noticed with that tag.");
    words.add_condition(investigating.text("tag"), |it| {
        it.context.observation().is_some_and(|observation| observation.tag.as_deref() == Some(it.arguments.text(0)))
    });
    words.add_input(word("noise_strength", "The strength of this tick's strongest noise, from 0 to 1."), |it| {
        let strength = |event: &Event| match *event {
            Event::Heard { strength, .. } | Event::Noticed { strength, .. } => strength,
            _ => None,
        };
        it.context.events().filter_map(strength).reduce(f32::max)
    });
}

fn about_memory<M: 'static>(words: &mut Vocabulary<M>) {
    words.add_input(word("known", "How many others it has a track of."), |it| Some(it.context.tracks().len() as f32));
    words.add_input(word("track_age", "Seconds since the latest news on its track of its target."), |it| {
        Some(track(it)?.age(&it.context.clock()).as_secs_f32())
    });
    words.add_input(word("damage_taken", "The damage that its target has done to it, by its track."), |it| {
        track(it).map(Track::damage)
    });
    words.add_condition(word("worst_attacker", "Of all whom it remembers, its target has hurt it most."), |it| {
        is_in_question(it, it.context.worst_attacker().map(Track::agent))
    });
}

fn about_reach_and_threat<M: 'static>(words: &mut Vocabulary<M>) {
    words.add_input(word("gap", "Metres between its surface and its target's, while that is sensed."), gap);
    words.add_condition(in_reach("Its target is sensed, and the gap between the two is no wider."), |it| {
        gap(it).is_some_and(|gap| gap <= it.arguments.number(0))
    });
    words.add_condition(word("leads_threat", "Its target has the most threat on its own table."), |it| {
        is_in_question(it, it.context.threat_table().and_then(|table| table.leader()).map(|row| row.actor))
    });
    words.add_input(word("threat_share", "Its own share of the threat on its target's table, from 0 to 1."), |it| {
        Some(it.context.threat_share_on(it.other()?))
    });
}

fn about_a_candidate<M: 'static>(words: &mut Vocabulary<M>) {
    words.add_selector_input(word("clarity", "How clearly the chooser sees it."), |it| Some(it.candidate.clarity()));
    words.add_selector_input(word("gap", "Metres between its surface and the chooser's."), |it| it.candidate.gap());
    words.add_selector_condition(in_reach("The gap between it and the chooser is no wider."), |it| {
        it.candidate.gap().is_some_and(|gap| gap <= it.arguments.number(0))
    });
    words
        .add_selector_condition(word("tracked", "The chooser has a track of it."), |it| it.candidate.track().is_some());
    words.add_selector_input(word("track_age", "Seconds since the chooser last had news of it."), |it| {
        it.candidate.track_age().map(|age| age.as_secs_f32())
    });
    words.add_selector_input(word("damage_taken", "The damage that it has done to the chooser, by its track."), |it| {
        Some(it.candidate.track().map_or(0.0, Track::damage))
    });
    words.add_selector_condition(
        word("worst_attacker", "Of all whom the chooser remembers, it has hurt it most."),
        |it| it.candidate.is_worst_attacker(),
    );
    words.add_selector_condition(word("leads_threat", "It has the most threat on the chooser's table."), |it| {
        it.candidate.leads_threat()
    });
    words.add_selector_input(
        word("threat_share", "The chooser's share of the threat on its table, from 0 to 1."),
        |it| Some(it.candidate.threat_share()),
    );
}

fn track<'a, M>(situation: &Situation<'a, M>) -> Option<&'a Track> {
    situation.context.track(situation.other()?)
}

fn gap<M>(situation: &Situation<'_, M>) -> Option<f32> {
    situation.context.gap_to(situation.other()?)
}

fn is_in_question<M>(situation: &Situation<'_, M>, agent: Option<AgentId>) -> bool {
    agent.is_some() && agent == situation.other()
}
