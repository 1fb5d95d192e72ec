//! What `run` prints: events as JSON lines, or a readable timeline and a summary.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use hulldown::{Field, Record};
use hulldown_scenes::{Outcome, Side, Simulation};

use crate::terminal::{counted, printable, printable_json, write_table};

/// With more agents than this the summary only counts them, and no winner is looked for.
const LISTED_AGENTS: usize = 40;

pub(crate) struct Timeline {
    out: BufWriter<StdoutLock<'static>>,
    is_terminal: bool,
    /// Somebody may be reading along, so each tick is written out at once.
    is_live: bool,
    json: bool,
    statuses: bool,
    ticks: u64,
    counts: BTreeMap<&'static str, u64>,
    /// Who has won, and when.
    victory: Option<(String, f64)>,
}

impl Timeline {
    pub(crate) fn new(json: bool, statuses: bool, is_live: bool) -> Self {
        let (out, is_terminal) = (BufWriter::with_capacity(1 << 16, io::stdout().lock()), io::stdout().is_terminal());
        Self { out, is_terminal, is_live, json, statuses, ticks: 0, counts: BTreeMap::new(), victory: None }
    }

    /// Whether the tick that has just run will put anything on a terminal.
    pub(crate) fn will_show(&self, simulation: &Simulation) -> bool {
        self.is_terminal && (self.ticks == 0 || self.statuses || !simulation.ai().events().is_empty())
    }

    pub(crate) fn print_tick(&mut self, simulation: &Simulation) -> io::Result<()> {
        if self.ticks == 0 && !self.json {
            writeln!(self.out, "{}\n", printable(simulation.scene().name()))?;
        }
        self.ticks += 1;
        for record in simulation.records() {
            *self.counts.entry(record.event()).or_default() += 1;
            self.print(&record)?;
        }
        if !self.json
            && self.victory.is_none()
            && let Some(winner) = winner(simulation)
        {
            let seconds = simulation.time().as_secs_f64();
            writeln!(self.out, "{seconds:8.2} s  {winner} has won")?;
            self.victory = Some((winner, seconds));
        }
        if self.statuses {
            simulation.statuses().try_for_each(|status| self.print(&status))?;
        }
        if self.is_terminal || self.is_live { self.out.flush() } else { Ok(()) }
    }

    fn print(&mut self, record: &Record) -> io::Result<()> {
        if self.json {
            writeln!(self.out, "{}", printable_json(&serde_json::to_string(record)?))
        } else {
            writeln!(self.out, "{:8.2} s  {}", record.seconds(), printable(&record.to_string()))
        }
    }

    pub(crate) fn finish(mut self, simulation: &Simulation) -> io::Result<()> {
        if !self.json {
            self.print_summary(simulation)?;
        }
        self.out.flush()
    }

    fn print_summary(&mut self, simulation: &Simulation) -> io::Result<()> {
        let (ticks, events) = (counted(self.ticks, "tick"), counted(self.counts.values().sum::<u64>(), "event"));
        let end = Field::Number(simulation.time().as_secs_f64());
        write!(self.out, "\nRan {ticks} at {} Hz, to {end} s: {events}", simulation.scene().tick_rate())?;
        let kinds: Vec<_> = self.counts.iter().map(|(event, count)| format!("{count} {event}")).collect();
        writeln!(self.out, "{}.", if kinds.is_empty() { String::new() } else { format!(" ({})", kinds.join(", ")) })?;

        if let Some((winner, seconds)) = &self.victory {
            writeln!(self.out, "Won by {winner}, at {} s.", Field::Number(*seconds))?;
        }

        let roster = simulation.ai().roster();
        if roster.ids().len() > LISTED_AGENTS {
            let living = roster.iter().filter(|member| member.is_living()).count();
            let busy = roster.ids().iter().filter(|&&agent| simulation.ai().target(agent).is_some()).count();
            return writeln!(self.out, "{} agents: {living} living, {busy} with a target.", roster.ids().len());
        }
        let columns = ["agent", "team", "life", "health", "state", "target"];
        let mut rows = vec![columns.map(str::to_owned).to_vec()];
        for member in roster.iter() {
            let Some(status) = simulation.status(member.id()) else { continue };
            let cell = |column| match status.get(column) {
                Some(Field::Text(text)) => text.to_string(),
                Some(Field::Null) => "-".to_owned(),
                Some(number) => number.to_string(),
                None => member.profile().team.map_or("-".to_owned(), |team| team.to_string()),
            };
            rows.push(columns.map(cell).to_vec());
        }
        writeln!(self.out)?;
        write_table(&mut self.out, &rows)
    }
}

fn winner(simulation: &Simulation) -> Option<String> {
    if simulation.scene().agents().len() > LISTED_AGENTS {
        return None;
    }
    match simulation.outcome()? {
        Outcome::Won(Side::Team(team)) => Some(format!("team {team}")),
        Outcome::Won(Side::Alone(agent)) => Some(printable(simulation.name(agent)?).into_owned()),
        _ => None,
    }
}
