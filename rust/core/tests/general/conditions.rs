//! The grammar of conditions, and the parser under fuzzing.

use bosskit_core::compile::ConditionError;
use bosskit_core::definition::{Condition, Fact, FactTable};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::random::config;

const DISTANCE: f64 = 80.0;
const TOKENS: [&str; 30] = [
    "(", ")", "(", ")", " and ", " or ", "not ", "!", "&&", "||", "+", "-", "*", "/", "<", "<=",
    "==", "!=", "=", "distance", "on_floor", "true", "0", "1.5", ".", "1e999", "1_0", " ", "é",
    "\n",
];

fn holds(text: &str) -> bool {
    let mut facts = FactTable::default();
    facts.set(Fact::Distance, DISTANCE);
    facts.set(Fact::OnFloor, 1.0);
    Condition::parse(text, &[]).unwrap().holds(&facts)
}

/// A sum as text, with its value and whether it needs brackets inside a product.
fn any_sum() -> impl Strategy<Value = (String, f64, bool)> {
    let number = (-9..10).prop_map(|it| (format!("{it}"), f64::from(it), false));
    let leaf = prop_oneof![number, Just(("distance".to_owned(), DISTANCE, false))];
    leaf.prop_recursive(3, 8, 2, |inner| {
        (inner.clone(), select(&['+', '-', '*'][..]), inner).prop_map(|(left, sign, right)| {
            let enclosed = |(text, _, is_sum): &(String, f64, bool)| match is_sum {
                true => format!("({text})"),
                false => text.clone(),
            };
            match sign {
                '+' => (format!("{} + {}", left.0, right.0), left.1 + right.1, true),
                '-' => (format!("{} - {}", left.0, enclosed(&right)), left.1 - right.1, true),
                _ => (format!("{}*{}", enclosed(&left), enclosed(&right)), left.1 * right.1, false),
            }
        })
    })
}

#[test]
fn precedence_and_spelling_are_those_of_gdscript() {
    let truths = [
        "true or false and false",
        "not distance > 100",
        "not false and not at_wall",
        "!at_wall && (false || on_floor)",
        "8 / 4 / 2 == 1 and 8 - 4 - 2 == 2",
        "1 / 2 == .5 and 1_000 == 1e3",
        "\n distance<=80and distance>=80\t",
    ];
    for text in truths {
        assert!(holds(text) && !holds(&format!("not ({text})")), "{text}");
    }
}

#[test]
fn each_mistake_has_its_column() {
    let mistakes = [
        ("distance <", ConditionError::Unfinished { column: 11 }),
        ("(on_floor", ConditionError::Unfinished { column: 10 }),
        ("1 < distance < 9", ConditionError::Unexpected { column: 14, found: "<".into() }),
        ("phase = 1", ConditionError::Assignment { column: 7 }),
        (
            "1 and Helth",
            ConditionError::UnknownName {
                column: 7,
                name: "Helth".into(),
                nearest: "health".into(),
            },
        ),
    ];
    for (text, error) in mistakes {
        assert_eq!(Condition::parse(text, &[]).unwrap_err(), error, "{text}");
    }
}

#[test]
fn the_longest_and_the_deepest_conditions_work_and_no_more() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    for longest in ["1+".repeat(499) + "11", "!".repeat(998) + "11", "-".repeat(998) + "11"] {
        assert!(holds(&longest));
        assert_eq!(Condition::parse(&(longest + "1"), &[]).unwrap_err(), ConditionError::TooLong);
    }
    assert!(holds(&nested(32)));
    assert_eq!(Condition::parse(&nested(33), &[]).unwrap_err(), ConditionError::TooDeep);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, ..config() })]

    #[test]
    fn arithmetic_has_its_value((text, value, _) in any_sum()) {
        prop_assert!(holds(&format!("{text} == {value}")), "{}", text);
    }

    #[test]
    fn any_text_is_refused_at_a_column_or_is_a_condition(
        text in prop_oneof![".{0,40}", vec(select(&TOKENS[..]), 0..12).prop_map(|it| it.concat())],
    ) {
        use ConditionError::*;
        match Condition::parse(&text, &[]) {
            Ok(it) if it.is_set() => prop_assert_ne!(holds(&text), holds(&format!("not ({text})"))),
            Err(UnknownName { column, .. } | Assignment { column } | Unexpected { column, .. }) => {
                prop_assert!((1..=text.chars().count()).contains(&column));
            }
            Err(Unfinished { column }) => prop_assert_eq!(column, text.chars().count() + 1),
            _ => prop_assert!(text.trim().is_empty() || text.matches('(').count() > 32),
        }
    }
}
