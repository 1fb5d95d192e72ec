//! The scenes that are compiled in.

use std::borrow::Cow;

use crate::spelling;

/// A scene that is compiled into the library.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    name: &'static str,
    description: &'static str,
    pub(super) text: fn() -> Cow<'static, str>,
}

macro_rules! file {
    ($name:literal, $description:literal) => {
        BuiltIn {
            name: $name,
            description: $description,
            text: || Cow::Borrowed(include_str!(concat!("../../../built_in/", $name, ".toml"))),
        }
    };
}

/// The first is the default.
const ALL: &[BuiltIn] = &[
    file!("battle", "Three tanks a side, one of each brain, fight for a village among hills"),
    file!(
        "assault",
        "An assault tank looks into a shot, fights, hunts a raider that hides, and goes back to its patrol"
    ),
    file!("defensive", "A defensive tank fires at a bunker, and backs behind a barn while it reloads"),
    file!("tactical", "A tactical tank senses an enemy behind a wall, flanks it at a distance, and calls a friend in"),
    file!("ambush", "A hidden scout radios a convoy in, and two tanks hold their fire until it is between them"),
    file!("village", "Tanks and soldiers take a village that soldiers, a bunker and an armoured car hold"),
    file!("stare", "A circling tank that is aimed at reverses its circle and backs off"),
    file!("patrol", "Guards walk among buildings, sight a scout, radio it in, and give up when it hides"),
    file!("stealth", "A thief creeps past guards who hear, grow suspicious, detect and forget"),
    file!(
        "night",
        "A burglar slips between lamps and hedges, past guards who see in degrees, hear round corners and remember"
    ),
    file!(
        "night-hunt",
        "A tank hunts at night through smoke, while its commander's thermal sight finds the next target"
    ),
    file!(
        "radar",
        "A radar site loses two raiders to a jammer, and two listening posts find it by crossing their bearings"
    ),
    file!("heist", "Guards on foot hear glass break, chase a thief through a door, and search the dark rooms"),
    file!("brawl", "A pack on foot: two attack, and the rest circle a player who stares"),
    file!("raid", "A boss on foot turns on an archer, until a knight taunts it"),
    file!("lift", "Two guards open a gate, wait for a lift, ride it up, and find a burglar"),
    file!("pack", "Two players against a pack that shares them out and takes roles"),
    file!("boss", "A boss whose threat table follows a tank, a healer and a damage dealer"),
    file!("three-way", "Three teams meet, and one fighter changes sides"),
    file!("skirmish", "Turns on a grid: a cursor cycles through those in reach, among them a 2×2 troll"),
    file!("composed", "A tank whose state machine, utility scores and selector are written in the scene"),
    file!("routes", "Roads, mud, a gate that opens, a yard with no way in, and a search for cover"),
    file!("tank-brains", "The three tank brains written out in words, to copy and change"),
    file!("people-brains", "The brains of a guard and a brawler written out in words, to copy and change"),
    BuiltIn {
        name: "crowd",
        description: "Two thousand walkers see each other on every tick: watch the stage times",
        text: || Cow::Owned(super::crowd::text()),
    },
];

impl BuiltIn {
    /// Every built-in scene, the default first.
    pub fn all() -> &'static [Self] {
        ALL
    }

    /// The one of that name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        ALL.iter().find(|built_in| spelling::same_keyword(built_in.name, name)).copied()
    }

    /// What the command line and [`Scene::load`](crate::Scene::load) call it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it shows, in a line.
    pub fn description(&self) -> &'static str {
        self.description
    }
}

impl Default for BuiltIn {
    /// The scene that the program runs when it is given none.
    fn default() -> Self {
        ALL[0]
    }
}
