//! One attack in one phase: what it is, and where the player may be as it begins.

use bosskit_core::definition::{Attack, Fact, FactTable, MoveKind, Occasion, Phase};
use bosskit_core::math::{Span, ground, lift};
use bosskit_core::spec::Selector;
use glam::{DVec2, DVec3};
use smol_str::SmolStr;

use super::entry::{Entry, is_a_threat};
use super::linspace;
use super::spot::Spot;
use super::test_arena::TestArena;
use crate::level::SKIN;

/// The casting range in body sizes when there is no arena. A gem caster ignores attack ranges.
const CASTING_RANGE: f64 = 20.0;
/// How many pixels away the player waits for a relocation, and at most for effects that have no range.
const WAITING_DISTANCE: f64 = 200.0;
/// How many distances are tried across a range: ahead of the boss, and in each other direction.
const DISTANCES: [u32; 2] = [9, 3];

/// One attack, or the effects of a phase or a rule, as it starts in one phase.
#[derive(Clone, Copy)]
pub struct AttackCase<'a> {
    pub arena: &'a TestArena,
    /// Its index among the arena's entries.
    pub index: usize,
    /// Whether the attack's follow-ups run too.
    pub is_combo: bool,
}

impl TestArena {
    pub fn case(&self, index: usize) -> AttackCase<'_> {
        AttackCase { arena: self, index, is_combo: false }
    }

    /// Each case of the attack or the effects called `name`.
    pub fn cases_of(&self, name: &str) -> impl Iterator<Item = AttackCase<'_>> + Clone + use<'_> {
        self.by_name.get(name).into_iter().flatten().map(|index| self.case(*index))
    }

    /// Each case of the phase at `slot`.
    pub fn cases_in(&self, slot: usize) -> impl Iterator<Item = AttackCase<'_>> {
        let [from, to] =
            [slot, slot + 1].map(|end| self.entries.partition_point(|it| it.slot < end));
        (from..to).map(|index| self.case(index))
    }
}

impl<'a> AttackCase<'a> {
    pub fn entry(self) -> &'a Entry {
        &self.arena.entries[self.index]
    }

    pub fn attack(self) -> &'a Attack {
        &self.entry().attack
    }

    pub fn name(self) -> &'a SmolStr {
        &self.entry().name
    }

    pub fn slot(self) -> usize {
        self.entry().slot
    }

    /// It is `None` for the effects of a phase or a rule.
    pub fn occasion(self) -> Option<Occasion> {
        self.entry().occasion
    }

    pub fn phase(self) -> &'a Phase {
        self.arena.def.phase(self.slot())
    }

    /// The same case in the arena in which it is tested.
    pub fn narrowed(self) -> Self {
        let [own, narrowed] =
            [self.arena, self.arena.around(self.name())].map(|it| it.cases_of(self.name()));
        own.zip(narrowed).find(|(it, _)| it.index == self.index).map_or(self, |(_, it)| it)
    }

    /// This case with its follow-ups, if the attack opens a combo.
    pub fn as_combo(self) -> Option<Self> {
        let opens =
            matches!(self.occasion(), Some(Occasion::Picked | Occasion::Opening | Occasion::Rule));
        (opens && !self.attack().follow_ups.is_empty()).then_some(Self { is_combo: true, ..self })
    }

    /// The distances of the follow-up links that lead to this attack.
    pub fn links(self) -> &'a [Span] {
        self.occasion().map_or(&[], |_| &self.arena.links[self.attack().index.0])
    }

    pub fn is_cast(self) -> bool {
        self.occasion() == Some(Occasion::Picked)
            && self.phase().spec.rhythm.selector == Selector::Gems
    }

    /// Whether the phase ever picks the attack by itself.
    pub fn is_picked(self) -> bool {
        self.occasion() == Some(Occasion::Picked)
            && (self.attack().spec.weight > 0.0 || self.is_cast())
    }

    pub fn is_a_threat(self) -> bool {
        is_a_threat(self.attack())
    }

    /// Whether the attack may cost the player anything, if only by moving a body that hurts to touch.
    pub fn may_hurt(self) -> bool {
        self.is_a_threat() || self.is_combo || self.moves_a_harmful_body()
    }

    pub fn moves_a_harmful_body(self) -> bool {
        self.arena.def.traits.contact_damage > 0.0
            && self.attack().effects.iter().any(|it| it.movement().is_some())
    }

    /// Whether the attack freezes or holds the player.
    pub fn roots(self) -> bool {
        let mut effects = self.attack().effects.iter();
        effects.any(|it| {
            it.on_hit().is_some_and(|it| it.spec.freeze > 0.0)
                || it.strike().is_some_and(|it| it.hold_time > 0.0)
        })
    }

    /// The spots at `distance` along `way` from which the attack can begin: in front, and behind for one
    /// that starts at any angle. An `only_if` that reads more than the player's place is taken to hold.
    pub fn sides_at(self, distance: f64, way: DVec2) -> impl Iterator<Item = Spot> {
        let attack = self.attack();
        let is_tested = self.occasion() == Some(Occasion::Picked)
            && attack.only_if.reads().is_within(&[Fact::Distance, Fact::TargetAngle]);
        let sides = [(1.0, 0.0), (-1.0, 180.0)].into_iter().take(if attack.spec.faces_target {
            1
        } else {
            2
        });
        sides.filter_map(move |(side, angle)| {
            let mut facts = FactTable::default();
            facts.set(Fact::Distance, distance);
            facts.set(Fact::TargetAngle, angle);
            // The fighter may have had its back to the player until the attack turned it.
            let is_unknown =
                attack.spec.faces_target && attack.only_if.reads().has(Fact::TargetAngle);
            (!is_tested || is_unknown || attack.only_if.allows(&facts)).then_some(Spot {
                place: way * distance,
                facing: way * side,
                seed: 1,
            })
        })
    }

    /// The distances at which the attack can begin, if any.
    pub fn range(self) -> Option<Span> {
        self.range_on(self.occasion())
    }

    fn range_on(self, occasion: Option<Occasion>) -> Option<Span> {
        let (arena, attack) = (self.arena, self.attack());
        let covered =
            |otherwise| Span::new(0.0, attack.summary.covered.map_or(otherwise, |it| it.max));
        let nearest = arena.min_distance(self.slot());
        let range = match occasion {
            Some(Occasion::Relocation) => {
                return Some(Span::new(WAITING_DISTANCE, WAITING_DISTANCE));
            }
            Some(Occasion::Picked) if self.is_cast() => Span::new(
                0.0,
                arena.max_distance().unwrap_or(CASTING_RANGE * arena.def.body.size()),
            ),
            Some(Occasion::Picked | Occasion::Opening) => attack.range,
            Some(Occasion::Shift | Occasion::Rule) => covered(attack.range.max),
            Some(Occasion::FollowUp) => self
                .links()
                .iter()
                .copied()
                .reduce(Span::union)?
                .intersection(covered(attack.range.max))?,
            None => Span::new(0.0, nearest + WAITING_DISTANCE),
        };
        // An attack that reaches no farther is met by a player who comes as near as the bodies allow.
        let nearest = nearest.min(range.max).max(arena.least_possible_distance(self.slot()));
        range.intersection(Span::new(nearest, arena.max_distance().unwrap_or(f64::MAX)))
    }

    /// The spots to try, each with a seed of its own: across the attack's range, or along a fly pass's
    /// anchors. Where there are walls, they lie in every direction, as far as the first wall.
    pub fn spots(self) -> Vec<Spot> {
        // An attack that begins in another way may be a follow-up as well, at other distances.
        let is_beyond = |it: &Span| self.range().and_then(|own| own.intersection(*it)) != Some(*it);
        let linked = self.range_on(Some(Occasion::FollowUp)).filter(is_beyond);
        let mut spots = Vec::from_iter(
            self.range().into_iter().chain(linked).flat_map(|it| self.spots_across(it)),
        );
        spots.dedup();
        spots.into_iter().zip(1..).map(|(spot, seed)| Spot { seed, ..spot }).collect()
    }

    fn spots_across(self, range: Span) -> Vec<Spot> {
        let (stage, plane) = (&self.arena.stage, self.arena.def.plane);
        let range = Span::new(
            range.min.max(self.arena.wary_distance(self.slot()).min(range.max)),
            range.max,
        );
        let ways = match stage.has_walls || stage.model.bounds.is_some() {
            true if plane.has_depth() => &[DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y][..],
            true => &[DVec2::X, DVec2::NEG_X],
            false => &[DVec2::X],
        };
        let along = |(index, way): (usize, &DVec2)| {
            let (way, count) = (*way, DISTANCES[usize::from(index > 0 && plane.has_depth())]);
            let room = range.intersection(Span::new(0.0, self.room_along(way, range.max)));
            room.into_iter()
                .flat_map(move |it| linspace(it.min, it.max, count))
                .flat_map(move |it| self.sides_at(it, way))
        };
        self.along_anchors().unwrap_or_else(|| ways.iter().enumerate().flat_map(along).collect())
    }

    /// How far along `way` from the boss the player can be, up to `most`.
    fn room_along(self, way: DVec2, most: f64) -> f64 {
        let (stage, radius) = (&self.arena.stage, self.arena.profile.radius);
        let (eye, goal) = (self.phase().body.middle(), lift(way * most, 0.0));
        let inside = ground(stage.confined(goal, radius)).dot(way);
        let wall = stage.level().ray(
            eye,
            eye + goal + lift(way * radius, 0.0),
            stage.model.player_mask,
            false,
        );
        // A slope can be stood on.
        let wall = wall.filter(|it| it.normal.dot(DVec3::Y) < 0.5);
        wall.map_or(inside, |it| {
            inside.min(it.distance + ground(eye).dot(way) - radius - 2.0 * SKIN)
        })
    }

    fn along_anchors(self) -> Option<Vec<Spot>> {
        let mut moves = self.attack().effects.iter().filter_map(|it| it.movement());
        let names = &moves.find(|it| it.kind == MoveKind::Flight)?.spec.place.anchors;
        let named =
            |name: &SmolStr| self.arena.model().boss.anchors.iter().find(|it| it.name == *name);
        let path = Vec::from_iter(names.iter().filter_map(named).map(|it| ground(it.position)));
        let last = path.len().checked_sub(1)? as f64;
        let along = |at: f64| path[at as usize].lerp(path[at.ceil() as usize], at.fract());
        let places = linspace(0.0, last, DISTANCES[0]).map(|at| along(at.min(last)));
        let clear = places.filter(|it| it.length() >= self.arena.min_distance(self.slot()));
        Some(
            clear
                .map(|place| Spot { place, facing: place.normalize_or(DVec2::X), seed: 1 })
                .collect(),
        )
    }
}
