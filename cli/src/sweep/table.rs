//! A sweep's figures, one row for each variant.

use std::collections::BTreeSet;
use std::time::Duration;

use super::trial::{Gunnery, Party, Trial};
use crate::failure::Failure;
use crate::terminal::printable;

enum Cell {
    Text(String),
    Count(u64),
    Seconds(Option<Duration>),
    Share(Option<f64>),
}

pub(super) struct Table {
    /// Each column's heading on a terminal, and in a file.
    headings: Vec<(String, String)>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// `values` and `trials` have one entry for each variant.
    pub(super) fn new(keys: &[&str], values: &[Vec<&str>], trials: &[Vec<Trial>]) -> Self {
        let mut table =
            Self { headings: keys.iter().map(|&key| (key.to_owned(), key.to_owned())).collect(), rows: Vec::new() };
        table
            .rows
            .extend(values.iter().map(|values| values.iter().map(|&value| Cell::Text(value.to_owned())).collect()));
        let mut column = |shown: &str, stored: &str, cell: &dyn Fn(&[Trial]) -> Cell| {
            table.headings.push((shown.to_owned(), stored.to_owned()));
            table.rows.iter_mut().zip(trials).for_each(|(row, trials)| row.push(cell(trials)));
        };
        let parties: BTreeSet<&Party> = trials.iter().flatten().flat_map(|trial| trial.parties.keys()).collect();

        column("runs", "runs", &|trials| count(trials, |_| true));
        for &party in &parties {
            let (shown, stored) = headings(party, "wins", "wins");
            column(&shown, &stored, &|trials| count(trials, |trial| trial.winner.as_ref() == Some(party)));
        }
        column("draws", "draws", &|trials| count(trials, |trial| trial.decided.is_some() && trial.winner.is_none()));
        column("undecided", "undecided", &|trials| count(trials, |trial| trial.decided.is_none()));
        column("first contact", "first_contact", &|trials| median(trials, |trial| trial.first_contact));
        column("decided", "decided", &|trials| median(trials, |trial| trial.decided));
        column("shots", "shots", &|trials| Cell::Count(gunnery(trials, None).shots));
        column("hit rate", "hit_rate", &|trials| hit_rate(trials, None));
        for &party in &parties {
            let (shown, stored) = headings(party, "hits", "hit_rate");
            column(&shown, &stored, &|trials| hit_rate(trials, Some(party)));
        }
        column("detections", "detections", &|trials| Cell::Count(trials.iter().map(|trial| trial.detections).sum()));
        column("first detection", "first_detection", &|trials| median(trials, |trial| trial.first_detection));
        table
    }

    pub(super) fn readable(&self) -> Vec<Vec<String>> {
        let text = |cell: &Cell| match cell {
            Cell::Text(text) => text.clone(),
            Cell::Count(count) => count.to_string(),
            Cell::Seconds(Some(time)) => format!("{:.1} s", time.as_secs_f64()),
            Cell::Share(Some(share)) => format!("{:.0}%", share * 100.0),
            Cell::Seconds(None) | Cell::Share(None) => "-".to_owned(),
        };
        let headings = self.headings.iter().map(|(shown, _)| shown.clone()).collect();
        [headings].into_iter().chain(self.rows.iter().map(|row| row.iter().map(text).collect())).collect()
    }

    pub(super) fn csv(&self) -> Result<Vec<u8>, Failure> {
        let text = |cell: &Cell| match cell {
            Cell::Text(text) => inert(text),
            Cell::Count(count) => count.to_string(),
            Cell::Seconds(time) => time.map(|time| format!("{:.3}", time.as_secs_f64())).unwrap_or_default(),
            Cell::Share(share) => share.map(|share| format!("{share:.4}")).unwrap_or_default(),
        };
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(self.headings.iter().map(|(_, stored)| inert(stored))).map_err(Failure::new)?;
        self.rows.iter().try_for_each(|row| writer.write_record(row.iter().map(text))).map_err(Failure::new)?;
        writer.into_inner().map_err(Failure::new)
    }
}

fn headings(party: &Party, shown: &str, stored: &str) -> (String, String) {
    match party {
        Party::Team(team) => (format!("team {team} {shown}"), format!("team_{team}_{stored}")),
        Party::Alone(name) => (format!("{name} {shown}"), format!("agent_{name}_{stored}")),
    }
}

/// Keeps text on its line, and a spreadsheet from running it as a formula.
fn inert(text: &str) -> String {
    let is_formula = text.starts_with(['=', '+', '-', '@', '\t', '\r']) && !text.parse().is_ok_and(f64::is_finite);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(text))
}

fn count(trials: &[Trial], counts: impl Fn(&Trial) -> bool) -> Cell {
    Cell::Count(trials.iter().filter(|trial| counts(trial)).count() as u64)
}

/// Over the trials in which it happened.
fn median(trials: &[Trial], time: impl Fn(&Trial) -> Option<Duration>) -> Cell {
    let mut times: Vec<_> = trials.iter().filter_map(time).collect();
    times.sort();
    Cell::Seconds(times.get(times.len() / 2).map(|&upper| (times[(times.len() - 1) / 2] + upper) / 2))
}

fn gunnery(trials: &[Trial], of: Option<&Party>) -> Gunnery {
    let all = trials.iter().flat_map(|trial| &trial.parties).filter(|(party, _)| of.is_none_or(|of| of == *party));
    all.fold(Gunnery::default(), |sum, (_, one)| Gunnery { shots: sum.shots + one.shots, hits: sum.hits + one.hits })
}

fn hit_rate(trials: &[Trial], of: Option<&Party>) -> Cell {
    let Gunnery { shots, hits } = gunnery(trials, of);
    Cell::Share((shots > 0).then(|| hits as f64 / shots as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_figures_sum_up_the_trials_and_text_stays_text() {
        let trial = |contact: Option<u64>, decided: Option<u64>, winner, shots, hits| Trial {
            first_contact: contact.map(Duration::from_secs),
            decided: decided.map(Duration::from_secs),
            detections: shots,
            first_detection: decided.map(Duration::from_secs),
            winner,
            parties: [(Party::Team(1), Gunnery { shots, hits }), (Party::Team(2), Gunnery { shots: 1, hits: 0 })]
                .into(),
        };
        let fought = vec![
            trial(Some(9), Some(30), Some(Party::Team(1)), 4, 3),
            trial(Some(1), Some(20), None, 1, 1),
            trial(Some(2), None, None, 0, 0),
        ];
        let table = Table::new(&["name"], &[vec!["=A1,\"x\""], vec!["-5"]], &[fought, vec![Trial::default()]]);
        let expected = "name,runs,team_1_wins,team_2_wins,draws,undecided,first_contact,decided,shots,hit_rate,\
                        team_1_hit_rate,team_2_hit_rate,detections,first_detection\n\
                        \"'=A1,\"\"x\"\"\",3,1,0,1,1,2.000,25.000,8,0.5000,0.8000,0.0000,5,25.000\n\
                        -5,1,0,0,0,1,,,0,,,,0,\n";
        assert_eq!(String::from_utf8(table.csv().unwrap()).unwrap(), expected);
    }
}
