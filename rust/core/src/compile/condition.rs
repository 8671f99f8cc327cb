//! Parses a condition. The spelling and the precedence are GDScript's.

use smol_str::{SmolStr, format_smolstr};
use strum::VariantNames;
use thiserror::Error;
use winnow::ascii::{digit1, multispace0};
use winnow::combinator::{alt, cut_err, delimited, opt, preceded, separated, separated_foldl1};
use winnow::error::{ContextError, ErrMode};
use winnow::token::{one_of, take_while};
use winnow::{ModalResult, Parser, Stateful};

use crate::definition::{Condition, Expression, Fact, Operator};

/// The most bytes in a condition.
pub const MAX_CONDITION_LENGTH: usize = 1000;
/// The most brackets inside each other.
pub const MAX_CONDITION_DEPTH: usize = 32;
const KEYWORDS: [&str; 5] = ["and", "or", "not", "true", "false"];

/// The text that is left, and the ids of the fighter's meters.
type Input<'a> = Stateful<&'a str, &'a [SmolStr]>;

/// Why a condition was refused. Columns count from 1.
#[allow(missing_docs)] // The messages are the documentation.
#[derive(Clone, Debug, PartialEq, Error)]
pub enum ConditionError {
    #[error("is longer than {MAX_CONDITION_LENGTH} characters. Shorten it")]
    TooLong,
    #[error("has brackets more than {MAX_CONDITION_DEPTH} deep. Simplify it")]
    TooDeep,
    #[error("has the unknown name \"{name}\" at column {column}. The nearest is \"{nearest}\"")]
    UnknownName { column: usize, name: SmolStr, nearest: SmolStr },
    #[error("has a single \"=\" at column {column}. Compare with \"==\"")]
    Assignment { column: usize },
    #[error("cannot have \"{found}\" at column {column}. Join comparisons with \"and\" or \"or\"")]
    Unexpected { column: usize, found: SmolStr },
    #[error("ends too soon, at column {column}. Add the missing value or bracket")]
    Unfinished { column: usize },
    #[error(
        "reads \"{name}\", which only a fighter has. A wave can read health, allies, summons, time, \
         phase_time and random"
    )]
    NotInAWave { name: &'static str },
}

impl Condition {
    /// Compiles `text`, which may name these `meters`. One that is blank gives the empty condition.
    ///
    /// ```
    /// # use bosskit_core::definition::{Condition, Fact, FactTable};
    /// let mut facts = FactTable::default();
    /// facts.set(Fact::Distance, 80.0);
    /// assert!(Condition::parse("distance < 100 and not target_on_floor", &[])?.holds(&facts));
    /// # Ok::<(), bosskit_core::compile::ConditionError>(())
    /// ```
    pub fn parse(text: &str, meters: &[SmolStr]) -> Result<Self, ConditionError> {
        if text.len() > MAX_CONDITION_LENGTH {
            return Err(ConditionError::TooLong);
        }
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let mut depths = text.chars().scan(0_usize, |depth, letter| {
            *depth = (*depth + usize::from(letter == '(')).saturating_sub((letter == ')').into());
            Some(*depth)
        });
        if depths.any(|depth| depth > MAX_CONDITION_DEPTH) {
            return Err(ConditionError::TooDeep);
        }
        let parsed = preceded(multispace0, any).parse(Input { input: text, state: meters });
        Ok(Self::new(
            parsed.map_err(|error| mistake_at(text, error.offset(), meters))?,
            text.trim(),
        ))
    }

    /// The stand-in for a condition that has a mistake.
    pub(super) fn never(field: &str) -> Self {
        Self::new(Expression::Number(0.0), &format_smolstr!("a mistake in `{field}`"))
    }
}

/// Whether conditions could read a meter by this `id`.
pub(super) fn is_a_name(id: &str) -> bool {
    name.parse(Input { input: id, state: &[] }) == Ok(id)
}

/// The names that conditions have without any meter.
pub(super) fn own_names<'a>() -> impl Iterator<Item = &'a str> {
    Fact::VARIANTS.iter().chain(&KEYWORDS).copied()
}

fn mistake_at(text: &str, offset: usize, meters: &[SmolStr]) -> ConditionError {
    let (column, rest) = (text[..offset].chars().count() + 1, &text[offset..]);
    let known = || own_names().chain(meters.iter().map(SmolStr::as_str));
    match (name.parse_peek(Input { input: rest, state: meters }), rest.chars().next()) {
        (_, None) => ConditionError::Unfinished { column },
        (Ok((_, word)), _) if known().all(|it| it != word) => {
            let likeness = |it: &str| strsim::jaro_winkler(&word.to_lowercase(), it);
            let nearest = known().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            ConditionError::UnknownName {
                column,
                name: word.into(),
                nearest: nearest.unwrap_or_default().into(),
            }
        }
        (Ok((_, word)), _) => ConditionError::Unexpected { column, found: word.into() },
        (_, Some('=')) if !rest.starts_with("==") => ConditionError::Assignment { column },
        (_, Some(letter)) => {
            ConditionError::Unexpected { column, found: format_smolstr!("{letter}") }
        }
    }
}

fn any(input: &mut Input) -> ModalResult<Expression> {
    let mut parts: Vec<_> =
        separated(1.., all, alt((keyword("or"), symbol("||")))).parse_next(input)?;
    Ok(if parts.len() == 1 { parts.remove(0) } else { Expression::Any(parts) })
}

fn all(input: &mut Input) -> ModalResult<Expression> {
    let part = negation.with_taken().map(|(it, text): (_, &str)| (it, SmolStr::from(text.trim())));
    let mut parts: Vec<_> =
        separated(1.., part, alt((keyword("and"), symbol("&&")))).parse_next(input)?;
    Ok(if parts.len() == 1 { parts.remove(0).0 } else { Expression::All(parts) })
}

fn negation(input: &mut Input) -> ModalResult<Expression> {
    let count = prefixes(alt((keyword("not"), symbol("!")))).parse_next(input)?;
    let inner = comparison(input)?;
    Ok((0..count).fold(inner, |inner, _| Expression::Not(Box::new(inner))))
}

fn comparison(input: &mut Input) -> ModalResult<Expression> {
    let operator = alt((
        symbol("<=").value(Operator::LessOrEqual),
        symbol(">=").value(Operator::GreaterOrEqual),
        symbol("==").value(Operator::Equal),
        symbol("!=").value(Operator::NotEqual),
        symbol("<").value(Operator::Less),
        symbol(">").value(Operator::Greater),
    ));
    Ok(match (sum, opt((operator, sum))).parse_next(input)? {
        (left, Some((operator, right))) => binary(left, operator, right),
        (only, None) => only,
    })
}

fn sum(input: &mut Input) -> ModalResult<Expression> {
    let operator = alt((symbol("+").value(Operator::Add), symbol("-").value(Operator::Subtract)));
    separated_foldl1(product, operator, binary).parse_next(input)
}

fn product(input: &mut Input) -> ModalResult<Expression> {
    let operator =
        alt((symbol("*").value(Operator::Multiply), symbol("/").value(Operator::Divide)));
    separated_foldl1(signed, operator, binary).parse_next(input)
}

fn signed(input: &mut Input) -> ModalResult<Expression> {
    let sign = preceded(opt(symbol("+")), prefixes(symbol("-"))).parse_next(input)?;
    let value = cut_err(value).parse_next(input)?;
    Ok(if sign % 2 == 1 {
        binary(Expression::Number(0.0), Operator::Subtract, value)
    } else {
        value
    })
}

fn value(input: &mut Input) -> ModalResult<Expression> {
    let meters = input.state;
    let meter = |word: &str| meters.iter().position(|it| it == word).map(Expression::Meter);
    let named = name.verify_map(|word| match word {
        "true" | "false" => Some(Expression::Number((word == "true").into())),
        _ => word.parse().ok().map(Expression::Fact).or_else(|| meter(word)),
    });
    alt((delimited(symbol("("), any, cut_err(symbol(")"))), number, named)).parse_next(input)
}

fn number(input: &mut Input) -> ModalResult<Expression> {
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let text =
        (one_of(('0'..='9', '.')), take_while(0.., ('0'..='9', '.', '_')), opt(exponent)).take();
    let number = text.verify_map(|text: &str| text.replace('_', "").parse().ok());
    (number, multispace0).map(|(number, _)| Expression::Number(number)).parse_next(input)
}

fn name<'a>(input: &mut Input<'a>) -> ModalResult<&'a str> {
    let is_start = |letter: char| letter.is_alphabetic() || letter == '_';
    let word = (one_of(is_start), take_while(0.., |it: char| is_start(it) || it.is_numeric()));
    (word.take(), multispace0).map(|(word, _)| word).parse_next(input)
}

fn keyword<'a>(word: &'static str) -> impl Parser<Input<'a>, (), ErrMode<ContextError>> {
    name.verify(move |found: &str| found == word).void()
}

fn symbol<'a>(text: &'static str) -> impl Parser<Input<'a>, (), ErrMode<ContextError>> {
    (text, multispace0).void()
}

/// How often `prefix` comes in a row. Counting keeps a long row of them off the stack.
fn prefixes<'a>(
    prefix: impl Parser<Input<'a>, (), ErrMode<ContextError>>,
) -> impl Parser<Input<'a>, usize, ErrMode<ContextError>> {
    winnow::combinator::repeat(0.., prefix)
}

fn binary(left: Expression, operator: Operator, right: Expression) -> Expression {
    Expression::Binary(operator, Box::new([left, right]))
}
