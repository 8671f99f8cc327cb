//! A compiled condition, and the facts about a fight that it can read.

use smol_str::SmolStr;
use strum::EnumCount;

/// A name that a condition can read. A fact that is true or false is 1 or 0.
#[allow(missing_docs)] // The manual's page on conditions describes them.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    EnumCount,
    strum::EnumIter,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum Fact {
    Distance,
    TargetHeight,
    TargetAngle,
    TargetOnFloor,
    Health,
    Phase,
    Time,
    PhaseTime,
    Random,
    OnFloor,
    AtWall,
    AtLedge,
    Arrived,
    Moves,
    Attacking,
    WindingUp,
    Staggered,
    Punished,
    Relocating,
    LandedHit,
    DamageTaken,
    Summons,
    Allies,
    AlliesLost,
}

impl Fact {
    const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
}

/// The most meters that a designer may give a fighter.
pub const MAX_METERS: usize = 32;
/// Those, and the two that fatigue and knockdown compile to.
const METER_COUNT: usize = MAX_METERS + 2;
const _: () = assert!(Fact::COUNT + METER_COUNT <= u64::BITS as usize);

/// The facts and the meters that some conditions read. The others need not be found out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FactSet(u64);

impl FactSet {
    /// Whether `fact` is read.
    pub fn has(self, fact: Fact) -> bool {
        self.0 & 1 << fact as u32 != 0
    }

    /// Whether nothing but `facts` is read.
    pub fn is_within(self, facts: &[Fact]) -> bool {
        facts.iter().fold(self.0, |rest, it| rest & !(1 << *it as u32)) == 0
    }

    /// Each fact that is read.
    pub fn facts(self) -> impl Iterator<Item = Fact> {
        set_bits(self.0).map_while(|it| Fact::ALL.get(it).copied())
    }

    /// The index of each meter that is read.
    pub fn meters(self) -> impl Iterator<Item = usize> {
        set_bits(self.0 >> Fact::COUNT)
    }

    /// The facts that are in either set.
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The facts that `conditions` read.
    pub fn of<'a>(conditions: impl IntoIterator<Item = &'a Condition>) -> Self {
        conditions.into_iter().map(|it| it.reads).fold(Self::default(), Self::union)
    }
}

/// The position of each bit that is set, from the lowest.
fn set_bits(bits: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(bits), |it| Some(it & it.wrapping_sub(1)));
    rests.take_while(|it| *it != 0).map(|it| it.trailing_zeros() as usize)
}

/// Whatever knows the value of each fact.
pub trait Facts {
    /// The value of `fact` now.
    fn get(&self, fact: Fact) -> f64;

    /// The value of the meter at `index`.
    fn meter(&self, index: usize) -> f64;
}

/// Some facts, with another value for one of them.
#[derive(Clone, Copy)]
pub(crate) struct Overridden<'a, F>(pub &'a F, pub Fact, pub f64);

impl<F: Facts> Facts for Overridden<'_, F> {
    fn get(&self, fact: Fact) -> f64 {
        if fact == self.1 { self.2 } else { self.0.get(fact) }
    }

    fn meter(&self, index: usize) -> f64 {
        self.0.meter(index)
    }
}

/// A copy of some facts, for conditions that are tested while the fight is changing.
/// The others are 0. Most tables have none, and then cost nothing to make.
#[derive(Clone, Copy, Debug, Default)]
pub struct FactTable(Option<[f64; Fact::COUNT + METER_COUNT]>);

impl FactTable {
    /// A copy of those of `facts` that are `wanted`.
    #[inline(always)]
    pub fn of(facts: &impl Facts, wanted: FactSet) -> Self {
        if wanted == FactSet::default() {
            return Self(None);
        }
        let mut values = [0.0; _];
        wanted.facts().for_each(|it| values[it as usize] = facts.get(it));
        wanted.meters().for_each(|it| values[Fact::COUNT + it] = facts.meter(it));
        Self(Some(values))
    }

    /// Gives `fact` another value.
    pub fn set(&mut self, fact: Fact, value: f64) {
        self.0.get_or_insert([0.0; _])[fact as usize] = value;
    }
}

impl Facts for FactTable {
    fn get(&self, fact: Fact) -> f64 {
        self.0.as_ref().map_or(0.0, |it| it[fact as usize])
    }

    fn meter(&self, index: usize) -> f64 {
        self.0.as_ref().map_or(0.0, |it| it[Fact::COUNT + index])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
}

#[derive(Clone, Debug, PartialEq)]
#[repr(u8)] // A plain tag is quicker to read than one in a field.
pub(crate) enum Expression {
    Number(f64),
    Fact(Fact),
    Meter(usize),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
    /// The parts of an `and`, each with its text.
    All(Vec<(Self, SmolStr)>),
    /// The parts of an `or`.
    Any(Vec<Self>),
}

impl Expression {
    /// Most parts are a number or a name, and cost no call.
    #[inline(always)]
    fn value(&self, facts: &dyn Facts) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Fact(fact) => facts.get(*fact),
            Self::Meter(index) => facts.meter(*index),
            _ => self.result(facts),
        }
    }

    #[inline(never)]
    fn result(&self, facts: &dyn Facts) -> f64 {
        match self {
            Self::Number(_) | Self::Fact(_) | Self::Meter(_) => self.value(facts),
            Self::Not(inner) => (!inner.is_true(facts)).into(),
            Self::All(parts) => parts.iter().all(|(it, _)| it.is_true(facts)).into(),
            Self::Any(parts) => parts.iter().any(|it| it.is_true(facts)).into(),
            Self::Binary(operator, sides) => {
                let (a, b) = (sides[0].value(facts), sides[1].value(facts));
                match operator {
                    Operator::Add => a + b,
                    Operator::Subtract => a - b,
                    Operator::Multiply => a * b,
                    Operator::Divide => a / b,
                    Operator::Less => (a < b).into(),
                    Operator::LessOrEqual => (a <= b).into(),
                    Operator::Greater => (a > b).into(),
                    Operator::GreaterOrEqual => (a >= b).into(),
                    Operator::Equal => (a == b).into(),
                    Operator::NotEqual => (a != b).into(),
                }
            }
        }
    }

    /// Neither 0 nor the result of `0 / 0` is true.
    fn is_true(&self, facts: &dyn Facts) -> bool {
        self.value(facts).abs() > 0.0
    }

    fn reads(&self) -> u64 {
        match self {
            Self::Number(_) => 0,
            Self::Fact(fact) => 1 << *fact as u32,
            Self::Meter(index) => 1 << (Fact::COUNT + index),
            Self::Not(inner) => inner.reads(),
            Self::All(parts) => parts.iter().fold(0, |all, (it, _)| all | it.reads()),
            Self::Any(parts) => parts.iter().fold(0, |all, it| all | it.reads()),
            Self::Binary(_, sides) => sides[0].reads() | sides[1].reads(),
        }
    }
}

/// A line such as `distance < 100 and not target_on_floor`. The default is a field that was left empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Condition {
    expression: Option<Box<(Expression, SmolStr)>>,
    reads: FactSet,
}

impl Condition {
    pub(crate) fn new(expression: Expression, text: &str) -> Self {
        Self {
            reads: FactSet(expression.reads()),
            expression: Some(Box::new((expression, text.into()))),
        }
    }

    /// Whether the field has any text.
    pub fn is_set(&self) -> bool {
        self.expression.is_some()
    }

    /// Whether it is true. An empty one is not, so an empty `until` ends nothing.
    pub fn holds(&self, facts: &dyn Facts) -> bool {
        self.expression.as_ref().is_some_and(|it| it.0.is_true(facts))
    }

    /// Whether it is true or empty, as an `only_if` has to be.
    pub fn allows(&self, facts: &dyn Facts) -> bool {
        self.expression.as_ref().is_none_or(|it| it.0.is_true(facts))
    }

    /// What it comes to as a number, unless it is empty.
    pub fn value(&self, facts: &dyn Facts) -> Option<f64> {
        self.expression.as_ref().map(|it| it.0.value(facts))
    }

    /// If it does not allow something, the text of the part that is to blame.
    pub fn false_part(&self, facts: &dyn Facts) -> Option<&SmolStr> {
        match self.expression.as_deref()? {
            (Expression::All(parts), _) => {
                parts.iter().find(|(it, _)| !it.is_true(facts)).map(|(_, text)| text)
            }
            (whole, text) => (!whole.is_true(facts)).then_some(text),
        }
    }

    /// The facts that it reads.
    pub fn reads(&self) -> FactSet {
        self.reads
    }
}
