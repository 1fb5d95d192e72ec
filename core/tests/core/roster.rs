use hulldown_core::Relation::{Friendly, Hostile, Neutral};
use hulldown_core::{DamageMode, Error, Filter, FilterContext, Life, Profile, Roster, TeamRule, TeamRules, Vec3};

fn team(team: u8) -> Profile {
    Profile::new().team(team)
}

#[test]
fn the_first_team_rule_that_applies_decides() {
    let rules = TeamRules::new;
    let cases = [
        (team(1).rules(rules().hostile_teams([1])), team(1), TeamRule::SameTeam, Friendly, false),
        (team(1).rules(rules().free_for_all(true)), team(1), TeamRule::FreeForAll, Hostile, true),
        (
            team(1).rules(rules().ignore_player(true).hostile_teams([0])),
            team(0),
            TeamRule::IgnorePlayer,
            Neutral,
            false,
        ),
        (team(1).rules(rules().ignore_player(true)), team(2).player(true), TeamRule::IgnorePlayer, Neutral, false),
        (team(1).rules(rules().hostile_teams([2]).excluded_teams([2])), team(2), TeamRule::HostileTeams, Hostile, true),
        (team(1).rules(rules().hostile_teams([2])), Profile::new(), TeamRule::HostileTeams, Neutral, false),
        (
            team(1).rules(rules().excluded_teams([2]).free_for_all(true)),
            team(2),
            TeamRule::ExcludedTeams,
            Neutral,
            false,
        ),
        (team(1).rules(rules().ignore_neutrals(true)), Profile::new(), TeamRule::IgnoreNeutrals, Neutral, false),
        (Profile::new(), Profile::new(), TeamRule::NoTeam, Neutral, true),
        (team(1), team(2), TeamRule::OtherTeam, Hostile, true),
    ];
    for (own, other, rule, relation, may_fight) in cases {
        let mut roster = Roster::new();
        let (own, other) = (roster.insert(own).unwrap(), roster.insert(other).unwrap());
        let regard = roster.regard(own, other).unwrap();
        assert_eq!((regard.rule, regard.relation, regard.may_fight), (rule, relation, may_fight));
        assert_eq!(roster.passes(own, other), may_fight, "{rule}");
        assert_eq!(roster.relation(own, own), Some(Friendly));
    }
}

#[test]
fn fight_only_names_one_enemy_even_on_the_same_team() {
    let mut roster = Roster::new();
    let [traitor, comrade, enemy] = [1, 1, 2].map(|side| roster.insert(team(side)).unwrap());
    let avenger = roster.insert(team(1).rules(TeamRules::new().fight_only(traitor))).unwrap();
    assert_eq!([traitor, comrade, enemy].map(|it| roster.relation(avenger, it).unwrap()), [Hostile, Friendly, Neutral]);
    let hurts = |mode| [traitor, comrade, enemy].map(|it| roster.can_damage(avenger, it, mode));
    assert_eq!(hurts(DamageMode::Any), [true; 3]);
    assert_eq!(hurts(DamageMode::Hostile), [true, false, false]);
    assert_eq!(hurts(DamageMode::Friendly), [false, true, false]);
    assert_eq!(hurts(DamageMode::Neutral), [false, false, true]);
}

#[test]
fn a_filter_needs_a_flag_of_each_group_that_has_any() {
    let passing = |filter| {
        let mut roster = Roster::new();
        let own = roster.insert(team(1).filter(filter).rules(TeamRules::new().excluded_teams([3]))).unwrap();
        let others = [team(1).life(Life::Dying), team(2), team(2).life(Life::Dead), team(3)];
        assert!(!roster.passes(own, own));
        others.map(|other| roster.insert(other).unwrap()).map(|other| roster.passes(own, other))
    };
    assert_eq!(passing(Filter::default()), [false, true, false, false]);
    assert_eq!(passing(Filter::DYING | Filter::ALLY), [true, false, false, false]);
    assert_eq!(passing(Filter::OPPONENT), [false, true, true, false]);
    assert_eq!(passing(Filter::LIVING), [false, true, false, true]);
    assert_eq!(passing(Filter::BYSTANDER), [false, false, false, true]);
    assert_eq!(passing(Filter::ANYONE), [true; 4]);
}

#[test]
fn an_agents_own_filter_outranks_the_worlds() {
    let mut roster = Roster::new();
    roster
        .add_filter("no-ghosts", |it: &FilterContext<'_>| it.passes_flags() && !it.other().profile().has_tag("ghost"));
    roster.add_filter("everyone", |_: &FilterContext<'_>| true);
    roster.set_default_filter(Some("no-ghosts")).unwrap();
    let [guard, medium, ghost] =
        [team(1), team(1).custom_filter("everyone"), team(2).tags(["ghost"])].map(|it| roster.insert(it).unwrap());
    assert!(!roster.passes(guard, ghost) && roster.passes(medium, ghost) && roster.passes(medium, guard));
    assert!(!roster.passes(medium, medium));
}

#[test]
fn a_stale_id_never_finds_the_slots_next_owner() {
    let mut roster = Roster::new();
    let [first, second] = [1, 2].map(|side| roster.insert(team(side)).unwrap());
    roster.remove(first);
    let heir = roster.insert(team(3)).unwrap();
    assert_eq!(heir.slot(), first.slot());
    assert!(roster.get(first).is_none() && roster.remove(first).is_none());
    assert_eq!(roster.ids(), [second, heir]);
    assert!(second < heir);
}

#[test]
fn bad_settings_name_their_field_and_change_nothing() {
    let mut roster = Roster::new();
    let agent = roster.insert(team(1)).unwrap();
    let message = |profile| roster.clone().set_profile(agent, profile).unwrap_err().to_string();
    assert_eq!(message(team(255)), "`team` is 255, but must be from 0 to 254");
    assert_eq!(message(team(1).visibility(-0.1)), "`visibility` is -0.1, but must be finite and at least 0");
    assert_eq!(message(team(1).custom_filter("nope")), "there is no filter named `nope`");
    assert_eq!(roster.set_aim(agent, Some(Vec3::ZERO)).unwrap_err().field(), Some("aim"));
    assert!(matches!(roster.insert(team(2).visibility(f32::NAN)), Err(Error::OutOfRange { field: "visibility", .. })));
    assert_eq!(roster.ids(), [agent]);
}
