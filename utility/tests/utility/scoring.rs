use crate::{Name, Puppet, builder, choice};
use hulldown_utility::{Choice, Curve, Picker, Plan, Scorer, Thinker};

fn fixed<const N: usize>(scores: [f32; N]) -> [Scorer<Name>; N] {
    scores.map(Scorer::fixed)
}

fn score(scorer: Scorer<Name>) -> f32 {
    scorer.score(&Puppet::default(), None)
}

#[test]
fn curves_pass_through_their_known_points() {
    let at = |curve: Curve| [-5.0, 10.0, 15.0, 20.0, 30.0, 99.0].map(|reading| curve.apply(reading));
    assert_eq!(at(Curve::linear(10.0, 30.0)), [0.0, 0.0, 0.25, 0.5, 1.0, 1.0]);
    assert_eq!(at(Curve::linear(30.0, 10.0)), [1.0, 1.0, 0.75, 0.5, 0.0, 0.0]);
    assert_eq!(at(Curve::power(10.0, 30.0, 2.0)), [0.0, 0.0, 0.0625, 0.25, 1.0, 1.0]);
    assert_eq!(at(Curve::piecewise([(10.0, 0.5), (20.0, 1.0), (40.0, 0.0)])), [0.5, 0.5, 0.75, 1.0, 0.5, 0.0]);

    let [before, start, quarter, half, end, after] = at(Curve::sigmoid(10.0, 30.0, 10.0));
    assert_eq!([before, start, half, end, after], [0.0, 0.0, 0.5, 1.0, 1.0]);
    let logistic = |x: f32| 1.0 / (1.0 + (-x).exp());
    assert!((quarter - (logistic(-2.5) - logistic(-5.0)) / (logistic(5.0) - logistic(-5.0))).abs() < 1e-6);
}

#[test]
fn each_combination_follows_its_rule() {
    assert_eq!(score(Scorer::sum(fixed([0.25, 0.5]))), 0.75);
    assert_eq!(score(Scorer::sum(fixed([0.75, 0.5]))), 1.0);
    assert_eq!(score(Scorer::product(fixed([0.25, 0.5]))), 0.125);
    assert_eq!(score(Scorer::all_or_nothing(0.25, fixed([0.25, 0.5]))), 0.75);
    assert_eq!(score(Scorer::all_or_nothing(0.3, fixed([0.25, 0.5]))), 0.0);
    assert_eq!(score(Scorer::winning(0.5, fixed([0.25, 0.5]))), 0.5);
    assert_eq!(score(Scorer::winning(0.6, fixed([0.25, 0.5]))), 0.0);
    assert_eq!(score(Scorer::fixed(0.25).inverted().weight(0.5)), 0.375);
}

#[test]
fn compensation_lifts_a_product_but_keeps_a_veto() {
    assert_eq!(score(Scorer::compensated_product(fixed([0.5]))), 0.5);
    assert_eq!(score(Scorer::compensated_product(fixed([0.5, 0.5]))), 0.625 * 0.625);
    assert_eq!(score(Scorer::compensated_product(fixed([1.0, 0.0, 1.0]))), 0.0);
}

#[test]
fn a_deeply_nested_score_follows_its_input_at_once() {
    let scorer = (0..20).fold(Scorer::input("x"), |inner, _| Scorer::sum([Scorer::product([inner])]));
    let mut puppet = Puppet::default();
    for reading in [0.25, 1.0, 0.0] {
        puppet.set("x", reading);
        assert_eq!(scorer.score(&puppet, None), reading);
    }
}

#[test]
fn a_reading_that_is_no_number_scores_nothing_under_any_curves() {
    let mut puppet = Puppet::default();
    puppet.set("x", f32::NAN);
    assert_eq!(Scorer::input("x").curve(Curve::linear(0.0, 9.0)).inverted().score(&puppet, None), 0.0);
    assert_eq!(Scorer::sum([Scorer::input("x"), Scorer::fixed(0.5)]).score(&puppet, None), 0.5);
}

#[test]
fn an_explanation_lists_every_term_even_after_a_veto() {
    let mut puppet = Puppet::default();
    puppet.set("range", 30.0);
    let near = Scorer::input("range").curve(Curve::linear(40.0, 0.0));
    let scorer = Scorer::product([Scorer::input("loaded"), Scorer::sum([near]).named("worth it")]);
    let mut terms = Vec::new();
    assert_eq!(scorer.explain(&puppet, None, &mut terms), 0.0);
    let lines: Vec<_> = terms.iter().map(ToString::to_string).collect();
    assert_eq!(lines, ["0.00 product", "  0.00 loaded = 0", "  0.25 worth it", "    0.25 range = 30"]);
}

#[test]
fn bad_settings_are_refused_by_choice_and_field() {
    let scored = |scorer| builder(Picker::Highest).choice(Choice::new("go", Scorer::sum([scorer]), Plan::action("go")));
    let curved = |curve| scored(Scorer::input("x").curve(curve));
    for (builder, message) in [
        (curved(Curve::linear(1.0, 1.0)), "in the choice `go`: `to` is 1, but must be finite and differ from `from`"),
        (curved(Curve::linear(f32::NAN, 1.0)), "`from` is NaN"),
        (curved(Curve::power(0.0, 1.0, 0.0)), "`exponent` is 0"),
        (curved(Curve::sigmoid(0.0, 1.0, -1.0)), "`steepness` is -1"),
        (curved(Curve::piecewise([])), "`points` is empty"),
        (curved(Curve::piecewise([(2.0, 0.0), (1.0, 1.0)])), "`reading` is 1"),
        (curved(Curve::piecewise([(2.0, 3.0)])), "`score` is 3"),
        (scored(Scorer::fixed(2.0)), "`fixed` is 2"),
        (scored(Scorer::fixed(1.0).weight(-1.0)), "`weight` is -1"),
        (scored(Scorer::product([])), "`parts` is empty"),
        (scored(Scorer::winning(7.0, fixed([1.0]))), "`threshold` is 7"),
        (builder(Picker::First).threshold(-1.0), "`threshold` is -1"),
        (builder(Picker::First).edge(f32::INFINITY), "`edge` is inf"),
        (builder(Picker::First).choice(choice("go").edge(2.0)), "`go`: `edge` is 2"),
        (builder(Picker::First).choice(choice("idle")), "two choices are named `idle`"),
        (builder(Picker::First).fallback("rest", Plan::join([Plan::race([])])), "`rest`: `race` is empty"),
        (Thinker::builder(Picker::First), "`choices` is empty"),
    ] {
        let error = builder.build().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
