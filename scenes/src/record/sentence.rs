//! A record in words.

use std::fmt::{self, Display};

use super::{Field, Record};

/// A field as it reads in a sentence: names without quotes, and numbers rounded.
struct Plain<'a>(&'a Field);

impl Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Field::Null => f.write_str("nobody"),
            Field::Text(text) => f.write_str(text),
            Field::Number(number) if number.abs() < 1e15 => write!(f, "{}", (number * 100.0).round() / 100.0 + 0.0),
            Field::List(items) if items.is_empty() => f.write_str("nobody"),
            Field::List(items) => {
                let list = items.iter().map(|item| Plain(item).to_string()).collect::<Vec<_>>().join(", ");
                if items[0].as_str().is_some() { f.write_str(&list) } else { write!(f, "[{list}]") }
            }
            other => other.fmt(f),
        }
    }
}

impl Record {
    fn plain(&self, field: &str) -> Plain<'_> {
        Plain(self.get(field).unwrap_or(&Field::Null))
    }

    fn given(&self, field: &str) -> Option<Plain<'_>> {
        self.get(field).filter(|value| **value != Field::Null).map(Plain)
    }

    fn write_threat(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "threat: {}", self.plain("op"))?;
        self.given("actor").map_or(Ok(()), |actor| write!(f, " {actor}"))?;
        self.given("enemy").map_or(Ok(()), |enemy| write!(f, " on the table of {enemy}"))?;
        if self.text("instance") != Some("default") {
            write!(f, " in {}", self.plain("instance"))?;
        }
        if let Some(Field::Table(result)) = self.get("result") {
            let added = result.iter().find(|(key, value)| &**key == "added" && value.as_f64() != Some(0.0));
            return added.map_or(Ok(()), |(_, added)| write!(f, ", +{}", Plain(added)));
        }
        write!(f, " is refused ({})", self.plain("reason"))?;
        self.given("by").map_or(Ok(()), |hook| write!(f, " by the hook {hook}"))
    }

    fn write_status(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [agent, position, life, health] = ["agent", "position", "life", "health"].map(|field| self.plain(field));
        write!(f, "{agent} is at {position}, {life}, health {health}, senses {}", self.plain("sensed"))?;
        let parts = [
            ("state", "state", ""),
            ("target", "target", ""),
            ("role", "role", ""),
            ("last_known", "last known at", ""),
            ("lose_in", "lost in", " s"),
            ("investigate", "would look at", ""),
            ("stare_level", "stare", ""),
        ];
        for (field, label, unit) in parts {
            self.given(field).map_or(Ok(()), |value| write!(f, ", {label} {value}{unit}"))?;
        }
        if self.get("in_fire_range") == Some(&Field::Bool(true)) { f.write_str(", in fire range") } else { Ok(()) }
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let get = |field| self.plain(field);
        let (agent, target) = (get("agent"), get("target"));
        match self.event {
            "seen" => write!(f, "{agent} sees {target}"),
            "unseen" => write!(f, "{agent} no longer sees {target}"),
            "target_found" => write!(f, "{agent} targets {target} ({})", get("source")),
            "target_lost" => write!(f, "{agent} loses {target} ({})", get("reason")),
            "lose_timer_started" => {
                let (seconds, kind, place) = (get("seconds"), get("kind"), get("last_known"));
                write!(f, "{agent} has {seconds} s ({kind}) to find {target}, last known at {place}")
            }
            "target_regained" => write!(f, "{agent} regains {target}"),
            "state_changed" => {
                write!(f, "{agent} goes from {} to {}", get("from"), get("to"))?;
                self.text("why").filter(|why| !why.is_empty()).map_or(Ok(()), |why| write!(f, " ({why})"))
            }
            "heard" => write!(f, "{agent} hears {target} at {}", get("position")),
            "awareness_changed" => match self.text("to") {
                Some("suspicious") => write!(f, "{agent} grows suspicious of {target}"),
                Some("detected") => write!(f, "{agent} detects {target}"),
                Some("lost") => write!(f, "{agent} knows of {target}, but not where it is"),
                _ => write!(f, "{agent} is {} of {target} again", get("to")),
            },
            "registered" => write!(f, "{target} joins the target pool"),
            "unregistered" => write!(f, "{target} leaves the target pool"),
            "orphaned" => write!(f, "the loss of {target} frees {}", get("agents")),
            "role_changed" => match self.given("role") {
                Some(role) => write!(f, "{agent} is {role} on {target}"),
                None => write!(f, "{agent} gives up its role on {target}"),
            },
            "threat_created" => write!(f, "threat: the instance {} is created", get("instance")),
            "threat_removed" => write!(f, "threat: the instance {} is removed", get("instance")),
            "threat_changed" | "threat_refused" => self.write_threat(f),
            "marked" => write!(f, "{agent} marks {target}"),
            "stare_level" => write!(f, "{agent} feels the aim of {target} at level {}", get("level")),
            "stare_completed" => write!(f, "{agent} has been stared at by {target} for {} s", get("seconds")),
            "fired" => write!(f, "{agent} fires at {target}"),
            "hit" => write!(f, "{agent} is hit by {} for {}", get("by"), get("amount")),
            "died" => write!(f, "{agent} dies"),
            "status" => self.write_status(f),
            other => f.write_str(other),
        }
    }
}
