//! `hulldown control`.

use std::io::{self, Write};

use hulldown_link::{Address, Client, Request};

use crate::failure::Failure;
use crate::terminal::{printable, printable_json};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The name that the game listens under, or tcp://HOST:PORT with the token in HULLDOWN_TOKEN
    name: String,
    #[command(subcommand)]
    order: Order,
}

#[derive(clap::Subcommand)]
enum Order {
    /// Run no more ticks
    Pause,
    /// Go on after a pause
    Resume,
    /// Run some ticks, and then pause
    Step {
        /// How many
        #[arg(value_name = "N", default_value_t = 1)]
        ticks: u32,
    },
    /// Change settings, in the order given
    Set {
        /// With the keys of `sweep --set`, such as agent.guard.sight.range=40
        #[arg(value_name = "KEY=VALUE", required = true, value_parser = setting)]
        settings: Vec<(String, String)>,
    },
    /// Print the tick, whether the game is paused, and each agent's status, as one JSON object
    Status,
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').map(|(key, value)| (key.trim().to_owned(), value.trim().to_owned()));
    let whole = parts.filter(|(key, value)| !key.is_empty() && !value.is_empty());
    whole.ok_or("write it as KEY=VALUE, such as defaults.sight.range=40")
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let mut client = Client::control(&Address::parse(&args.name)?)?;
    let requests = match args.order {
        Order::Pause => vec![Request::Pause],
        Order::Resume => vec![Request::Resume],
        Order::Step { ticks } => vec![Request::Step(ticks)],
        Order::Set { settings } => settings.into_iter().map(|(key, value)| Request::Set { key, value }).collect(),
        Order::Status => return Ok(writeln!(io::stdout(), "{}", printable_json(&client.ask(Request::Status)?))?),
    };
    // Every change is made, also when nobody reads on.
    let mut printed = Ok(());
    for request in requests {
        let answer = client.ask(request)?;
        printed = printed.and_then(|()| writeln!(io::stdout(), "{}", printable(&answer)));
    }
    Ok(printed?)
}
