//! Converts a table's boss to the specs that a designer would have authored.

mod anchors;
mod attack;
mod parts;
mod phase;
mod phase_plan;

use std::collections::BTreeMap;

use bosskit_core::definition::FALLBACK_LENGTH;
use bosskit_core::math::Plane;
use bosskit_core::spec::{AttackIndex, FighterSpec, PhaseSpec, RigFacts, Traits};
use bosskit_core::world::Anchor;
use glam::DVec3;
use once_cell::sync::Lazy;
pub use parts::{PartInstance, Visuals};
pub use phase_plan::{PhasePlan, Role};
use smol_str::SmolStr;

use crate::format::{Boss, Fsm};

/// The default size of a unit. The defaults of attacks and phases are chosen for it.
pub const PIXELS_PER_UNIT: f64 = 32.0;

/// The death clip of a table's bosses. The format has no field for it.
const DEATH: &str = "ded";

/// What the blueprint needs to know about the node that it is for.
#[derive(Clone, Debug)]
pub struct Host {
    /// The size of one of the table's units.
    pub pixels_per_unit: f64,
    /// The plane that the fighter moves in.
    pub plane: Plane,
    /// The clips of all the fighter's rigs, if it has any yet.
    pub rig: Option<RigFacts>,
    /// The nodes that could be forms, by name, each with its own clips if it has any.
    pub forms: BTreeMap<SmolStr, Option<RigFacts>>,
    /// The fighter's current death clip.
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
    /// The phases and attacks. Of the traits, a table sets only `max_health` and `intro_time`.
    pub fighter: FighterSpec,
    /// The anchors, relative to the arena's origin.
    pub anchors: Vec<Anchor>,
    /// The start position relative to the arena's origin, if the table gives one.
    pub spawn: Option<DVec3>,
    /// The rig's scale and extra parts.
    pub visuals: Visuals,
}

impl Blueprint {
    pub(crate) fn of(id: &str, boss: &Boss, host: &Host) -> Self {
        let builder = Builder { boss, host, plan: PhasePlan::of(boss) };
        let mut attacks = Attacks::default();
        let phases = builder.phases(&mut attacks);
        let fighter = FighterSpec {
            label: id.into(),
            traits: Traits {
                max_health: boss.stats.hp,
                intro_time: if boss.fsm.intro_clip.is_empty() { 0.0 } else { FALLBACK_LENGTH },
                ..Traits::DEFAULT
            },
            animation_intro: builder.intro_clip(&phases[0].form_path),
            animation_death: builder.death_clip(&phases),
            phases: phases.into_iter().map(Some).collect(),
            attacks: attacks.0.iter().map(|(index, form)| builder.attack(*index, form)).collect(),
            ..FighterSpec::DEFAULT
        };
        let spawn = boss.spawn_pos.map(|point| DVec3::from(point) * host.pixels_per_unit);
        Self { fighter, anchors: builder.anchors(), spawn, visuals: builder.visuals() }
    }
}

/// The fighter's attacks, each as its index in the table and the form that uses it.
#[derive(Default)]
struct Attacks(indexmap::IndexSet<(usize, SmolStr)>);

impl Attacks {
    fn index_of(&mut self, attack: usize, form: &SmolStr) -> AttackIndex {
        AttackIndex(self.0.insert_full((attack, form.clone())).0)
    }
}

/// Builds the blueprint of one boss.
struct Builder<'a> {
    boss: &'a Boss,
    host: &'a Host,
    plan: PhasePlan<'a>,
}

impl Builder<'_> {
    fn pixels(&self, units: f64) -> f64 {
        units * self.host.pixels_per_unit
    }

    /// One of Bosskit's own default distances, at this host's scale.
    fn scaled(&self, pixels: f64) -> f64 {
        self.pixels(pixels / PIXELS_PER_UNIT)
    }

    /// The clips of the form at `path`.
    fn clips(&self, path: &str) -> Clips<'_> {
        let rig = self.host.forms.get(path).and_then(Option::as_ref).or(self.host.rig.as_ref());
        Clips { rig, fsm: &self.boss.fsm }
    }

    /// A table cannot name a death clip, so use the designer's, or else the last form's.
    fn death_clip(&self, phases: &[PhaseSpec]) -> SmolStr {
        let (set, ours) = (&self.host.animation_death, FighterSpec::DEFAULT.animation_death);
        let last = phases.iter().rfind(|phase| !phase.overlay).map_or("", |phase| &phase.form_path);
        let is_chosen = !["", DEATH, &ours].contains(&set.as_str());
        if is_chosen { set.clone() } else { self.clips(last).assumed(DEATH, &ours) }
    }

    fn intro_clip(&self, form: &str) -> SmolStr {
        self.clips(form).named(|fsm| &fsm.intro_clip, "")
    }
}

/// The clips of one rig, if they are known.
#[derive(Clone, Copy)]
struct Clips<'a> {
    rig: Option<&'a RigFacts>,
    fsm: &'a Fsm,
}

impl Clips<'_> {
    /// The clip that `field` names. The format's default is only [assumed](Self::assumed),
    /// because a missing clip is worth a warning only if someone chose its name.
    fn named(self, field: fn(&Fsm) -> &String, ours: &str) -> SmolStr {
        static DEFAULTS: Lazy<Fsm> = Lazy::new(Fsm::default);
        let token = field(self.fsm);
        if token == field(&DEFAULTS) { self.assumed(token, ours) } else { token.into() }
    }

    /// `token`, unless the rig is known to lack it. Then Bosskit's name `ours`, or else no clip.
    fn assumed(self, token: &str, ours: &str) -> SmolStr {
        let Some(rig) = self.rig else { return token.into() };
        [token, ours].into_iter().find(|name| rig.find(name).is_some()).unwrap_or_default().into()
    }
}
