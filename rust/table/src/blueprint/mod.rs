//! Turns a boss of a table into what a designer would have authored.

mod anchors;
mod attack;
mod outline;
mod parts;
mod phase;

use std::collections::BTreeMap;

use bosskit_core::definition::FALLBACK_LENGTH;
use bosskit_core::math::Plane;
use bosskit_core::spec::{AttackIndex, FighterSpec, PhaseSpec, RigFacts, Traits};
use bosskit_core::world::Anchor;
use glam::DVec3;
pub use outline::{Outline, Role};
pub use parts::{Figure, Piece};
use smol_str::SmolStr;

use crate::Refusal;
use crate::format::{Boss, Fsm};

/// The usual size of a unit. The defaults of attacks and phases are chosen for it.
pub const PIXELS_PER_UNIT: f64 = 32.0;

/// The clip that a table's bosses die with. No field names it.
const DEATH: &str = "ded";

/// What a boss is fitted to.
#[derive(Clone, Debug)]
pub struct Host {
    /// The size of one of the table's units.
    pub pixels_per_unit: f64,
    /// Where the fighter can go.
    pub plane: Plane,
    /// The clips of all its rigs, if it has any yet.
    pub rig: Option<RigFacts>,
    /// The nodes that could be forms, by name, each with its own clips if it has any.
    pub forms: BTreeMap<SmolStr, Option<RigFacts>>,
    /// The name of the fighter's death clip so far.
    pub animation_death: SmolStr,
}

impl Default for Host {
    fn default() -> Self {
        Self {
            pixels_per_unit: PIXELS_PER_UNIT,
            plane: Plane::TopDown,
            rig: None,
            forms: BTreeMap::new(),
            animation_death: SmolStr::default(),
        }
    }
}

/// A boss, ready to be compiled or made into resources. Distances are pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    /// Its phases and attacks. Of its traits, a table sets only `max_health` and `intro_time`.
    pub fighter: FighterSpec,
    /// Its places, from the arena's origin.
    pub anchors: Vec<Anchor>,
    /// Where it starts, from the arena's origin, if the table says.
    pub spawn: Option<DVec3>,
    /// What is only for show.
    pub figure: Figure,
}

impl Blueprint {
    pub(crate) fn of(id: &str, boss: &Boss, host: &Host) -> Result<Self, Refusal> {
        if !(host.pixels_per_unit > 0.0 && host.pixels_per_unit.is_finite()) {
            return Err(Refusal::BadNumber("`pixels_per_unit` has to be a number above 0"));
        }
        let draft = Draft { boss, host, outline: Outline::of(boss), usual: Fsm::default() };
        let mut attacks = Attacks::default();
        let phases = draft.phases(&mut attacks);
        let fighter = FighterSpec {
            label: id.into(),
            traits: Traits {
                max_health: boss.stats.hp,
                intro_time: if boss.fsm.intro_clip.is_empty() { 0.0 } else { FALLBACK_LENGTH },
                ..Traits::DEFAULT
            },
            animation_intro: draft.intro_clip(&phases[0].form_path),
            animation_death: draft.death_clip(&phases),
            phases: phases.into_iter().map(Some).collect(),
            attacks: attacks.0.iter().map(|(index, form)| draft.attack(*index, form)).collect(),
            ..FighterSpec::DEFAULT
        };
        let spawn = boss.spawn_pos.map(|point| DVec3::from(point) * host.pixels_per_unit);
        Ok(Self { fighter, anchors: draft.anchors(), spawn, figure: draft.figure() })
    }
}

/// The fighter's attacks: each is a place in the table's list, and the form that makes it.
#[derive(Default)]
struct Attacks(indexmap::IndexSet<(usize, SmolStr)>);

impl Attacks {
    fn enlist(&mut self, attack: usize, form: &SmolStr) -> AttackIndex {
        AttackIndex(self.0.insert_full((attack, form.clone())).0)
    }
}

/// A boss on its way to being a blueprint.
struct Draft<'a> {
    boss: &'a Boss,
    host: &'a Host,
    outline: Outline<'a>,
    /// What `fsm` holds where the table is silent.
    usual: Fsm,
}

impl Draft<'_> {
    fn pixels(&self, units: f64) -> f64 {
        units * self.host.pixels_per_unit
    }

    /// One of Bosskit's own default distances, at this host's scale.
    fn scaled(&self, pixels: f64) -> f64 {
        self.pixels(pixels / PIXELS_PER_UNIT)
    }

    /// The clips of the form at `path`.
    fn clips(&self, path: &str) -> Clips<'_> {
        Clips(self.host.forms.get(path).and_then(Option::as_ref).or(self.host.rig.as_ref()))
    }

    /// A table cannot name one, so a name that the designer has set stands. It dies in its last form.
    fn death_clip(&self, phases: &[PhaseSpec]) -> SmolStr {
        let (set, ours) = (&self.host.animation_death, FighterSpec::DEFAULT.animation_death);
        let last = phases.iter().rfind(|phase| !phase.overlay).map_or("", |phase| &phase.form_path);
        let is_chosen = !["", DEATH, &ours].contains(&set.as_str());
        if is_chosen { set.clone() } else { self.clips(last).assumed(DEATH, &ours) }
    }

    fn intro_clip(&self, form: &str) -> SmolStr {
        self.clips(form).named(&self.boss.fsm.intro_clip, &self.usual.intro_clip, "")
    }
}

/// What one rig has, if that is known.
#[derive(Clone, Copy)]
struct Clips<'a>(Option<&'a RigFacts>);

impl Clips<'_> {
    /// The clip that a field names. Only a name that someone has chosen is worth a warning if the
    /// rig lacks it, so the format's `default` is no more than [assumed](Self::assumed).
    fn named(self, token: &str, default: &str, ours: &str) -> SmolStr {
        if token == default { self.assumed(token, ours) } else { token.into() }
    }

    /// `token`, unless the rig is known to lack it; then `ours`, Bosskit's name for it; then none.
    fn assumed(self, token: &str, ours: &str) -> SmolStr {
        let Some(rig) = self.0 else { return token.into() };
        [token, ours].into_iter().find(|name| rig.find(name).is_some()).unwrap_or_default().into()
    }
}
