//! The decisions of the three brains.

use hulldown::internal::table::{Does, State};

const CALM: &[&str] = &["assess", "look_about"];
const COMBAT: State = State {
    ways_out: &[("patrol", "not has_target", 0.0)],
    ..State::new("combat", &["assess", "choose_target", "scout_cover", "shoot"])
};

pub(super) const ASSAULT: &[State] = &[
    State {
        ways_out: &[("close_in", "target_sensed", 0.0), ("pursue", "has_target", 0.0)],
        inner: &[
            State { ways_out: &[("investigate", "can_drive and has_noise", 0.0)], ..State::new("patrol", &["travel"]) },
            State { ways_out: &[("patrol", "not has_noise", 0.5)], ..State::new("investigate", &["investigate"]) },
        ],
        ..State::new("calm", CALM)
    },
    State {
        inner: &[
            State {
                ways_out: &[
                    ("fall_back", FALL_BACK, 0.0),
                    ("pursue", "time_unseen > 0.7", 0.0),
                    ("fight", "has_shot and (distance_share < 1.2 or not can_get_nearer)", 0.0),
                ],
                ..State::new("close_in", &["close_in"])
            },
            State {
                ways_out: &[
                    ("fall_back", FALL_BACK, 0.0),
                    ("pursue", "time_unseen > 0.7", 0.0),
                    ("close_in", "time_without_shot > 2", 0.0),
                    ("close_in", "distance_share > 1.6 and can_get_nearer", 1.0),
                ],
                ..State::new("fight", &["keep_station"])
            },
            State {
                ways_out: &[
                    ("fall_back", FALL_BACK, 0.3),
                    ("close_in", "target_sensed", 0.5),
                    ("search", "been_there", 0.5),
                ],
                ..State::new("pursue", &["advance"])
            },
            State {
                ways_out: &[("close_in", "target_sensed", 0.0), ("pursue", "can_get_nearer", 0.5)],
                ..State::new("search", &["search"])
            },
            State {
                ways_out: &[
                    ("close_in", "(known_guns < 2 or odds < 0.5) and (time_since_aimed_at > 4 or not weakest)", 1.0),
                    // Nobody is coming, or it is fired at from beyond its sight.
                    ("pursue", "time_unseen > 8 or (time_unseen > 2 and was_hit)", 1.0),
                ],
                ..State::new("fall_back", &["fight_from_cover"])
            },
        ],
        ..COMBAT
    },
];

const FALL_BACK: &str = "can_drive and time_unseen < 2 and ((known_guns > 1 and odds > 0.6 and (cover_distance < 25 or aimed_at)) or (aimed_at and weakest and health_share < 0.55))";

const HIDE: &str = "cover_distance < 30 and ((aimed_at and time_to_fire > 0.7) or (reload > 0.9 and not needed))";

pub(super) const DEFENSIVE: &[State] = &[
    State {
        ways_out: &[("fire", "has_target", 0.0)],
        inner: &[State { does: Does::InTurn(&["wait_alone(8)", "travel"]), ..State::new("patrol", &[]) }],
        ..State::new("calm", CALM)
    },
    State {
        inner: &[
            State {
                ways_out: &[
                    ("hide", HIDE, 0.0),
                    ("advance", "can_drive and (time_without_shot > 2 or target_armour > 0.8)", 1.0),
                ],
                ..State::new("fire", &["stand_ground"])
            },
            State {
                enter: Some("hold_target"),
                exit: Some("release_target"),
                inner: &[
                    State {
                        ways_out: &[(
                            "peek",
                            "(time_to_fire < 0.5 or time_in_state > 5) and (health_share > 0.5 or time_since_hit > 4 or distance_share < 0.7 or needed)",
                            0.3,
                        )],
                        ..State::new("hide", &["hide"])
                    },
                    State {
                        ways_out: &[("fire", "done or failed or time_in_state > 8", 0.0)],
                        ..State::new("peek", &["come_out"])
                    },
                ],
                ..State::new("covered", &[])
            },
            State {
                ways_out: &[
                    ("hide", HIDE, 0.0),
                    ("fire", "has_shot and (target_armour <= 0.8 or time_in_position < 2)", 0.5),
                ],
                ..State::new("advance", &["seek_shot"])
            },
        ],
        ..COMBAT
    },
];

const WITHDRAW: &str = "can_drive and ((has_shot and distance_share < 0.55) or (aimed_at and (known_guns > 1 or (cover_distance < 20 and time_to_fire > 0.7) or (weakest and health_share < 0.55))))";

pub(super) const TACTICAL: &[State] = &[
    State {
        ways_out: &[("flank", "target_sensed", 0.0), ("approach", "has_target", 0.0)],
        inner: &[State::new("patrol", &["travel"])],
        ..State::new("calm", CALM)
    },
    State {
        inner: &[
            State {
                does: Does::InTurn(&["advance", "search"]),
                ways_out: &[
                    ("withdraw", "can_drive and known_guns > 1 and aimed_at", 0.0),
                    ("flank", "target_sensed", 0.0),
                ],
                ..State::new("approach", &[])
            },
            State {
                ways_out: &[("approach", "time_unseen > 2 and time_since_aimed_at > 3 and known_guns < 2", 0.0)],
                inner: &[
                    State {
                        ways_out: &[
                            ("withdraw", WITHDRAW, 0.1),
                            (
                                "fire",
                                "not can_drive or (has_shot and (time_in_position < 2 or circles or ((aimed_at or needed) and target_armour < 0.5)))",
                                0.5,
                            ),
                        ],
                        ..State::new("flank", &["outflank"])
                    },
                    State {
                        ways_out: &[
                            ("withdraw", WITHDRAW, 0.1),
                            (
                                "flank",
                                "can_drive and (time_without_shot > 1.5 or (target_armour > 0.5 and time_in_state > 4) or (time_in_state > 14 and not circles and not aimed_at))",
                                0.5,
                            ),
                        ],
                        ..State::new("fire", &["keep_station"])
                    },
                    State {
                        ways_out: &[(
                            "fire",
                            "(distance_share > 0.7 or not has_shot) and known_guns < 2 and (time_since_aimed_at > 4 or (needed and not aimed_at))",
                            1.0,
                        )],
                        ..State::new("withdraw", &["fight_from_cover"])
                    },
                ],
                ..State::new("engaged", &[])
            },
        ],
        ..COMBAT
    },
];
