//! A builder for fighters and their attacks.

use std::sync::Arc;

use bosskit_core::Definition;
use bosskit_core::math::{Coverage, Extent, Plane, Span};
use bosskit_core::spec::{
    AttackIndex, AttackSpec, ClipFacts, FighterSpec, HitboxFacts, KindName, KindSpec, PhaseSpec,
    RigFacts, Scene, Traits,
};
use glam::DVec2;

use super::Game;
use crate::PLANE;

/// The size of every fighter and player. Seen from above, a body has no height.
pub const BODY: Extent = Extent {
    radius: 10.0,
    heights: Span::new(0.0, if matches!(PLANE, Plane::TopDown) { 0.0 } else { 40.0 }),
    center: DVec2::ZERO,
};

pub fn attack(id: &str) -> AttackSpec {
    AttackSpec { id: id.into(), label: id.into(), ..AttackSpec::DEFAULT }
}

/// An attack of this kind, picked at up to 400 px, with a window from 0.5 s to 1 s.
pub fn of_kind(name: KindName, edit: impl FnOnce(&mut KindSpec)) -> AttackSpec {
    let mut kind = KindSpec { name, ..KindSpec::DEFAULT };
    edit(&mut kind);
    AttackSpec { kind, reach: 400.0, windup_time: 0.5, active_time: 0.5, ..attack("it") }
}

/// A fighter that has just begun `attack`, and will make no other.
pub fn performing(attack: AttackSpec, distance: f64) -> Game {
    let id = attack.id.clone();
    let mut game = Fighter::with([attack]).standing().against(distance);
    game.request(&id);
    game
}

/// A fighter that has just raised six decoys, which last for `life` seconds. It prefers to shoot.
pub fn behind_decoys(life: f64) -> Game {
    let ring = AttackSpec {
        id: "ring".into(),
        ..of_kind(KindName::Clone, |it| (it.split, it.ring_life) = (6, life))
    };
    let bolt = AttackSpec { weight: 100.0, ..of_kind(KindName::Projectile, |_| ()) };
    let mut game = Fighter::with([ring, bolt, attack("slash")]).against(300.0);
    game.request("ring");
    game.run(0.5);
    game
}

pub fn phase_at(ratio: f64) -> PhaseSpec {
    PhaseSpec { enter_at_health_ratio: ratio, ..PhaseSpec::DEFAULT }
}

/// One phase with these attacks, in which the fighter does not walk.
pub fn rooted(attacks: impl IntoIterator<Item = AttackSpec>) -> Fighter {
    Fighter::with(attacks).edit_phase(0, |phase| phase.move_speed = 0.0)
}

#[derive(Clone, Debug)]
pub struct Fighter {
    pub spec: FighterSpec,
    pub scene: Scene,
}

impl Fighter {
    pub fn empty() -> Self {
        let spec = FighterSpec { label: "Boss".into(), ..FighterSpec::DEFAULT };
        Self { spec, scene: Scene { plane: PLANE, body: Some(BODY), ..Scene::default() } }
    }

    /// One phase with these attacks.
    pub fn with(attacks: impl IntoIterator<Item = AttackSpec>) -> Self {
        Self::empty().phase(PhaseSpec::DEFAULT, attacks)
    }

    /// An enemy with every default.
    pub fn enemy() -> Self {
        let swing = AttackSpec { label: "Boss".into(), ..AttackSpec::built_in() };
        Self::empty().phase(PhaseSpec::enemy(), [swing]).traits(|it| *it = Traits::ENEMY)
    }

    /// Phases at full, half and quarter health, each with one swipe.
    pub fn three_phases() -> Self {
        Self::with([attack("swipe")])
            .phase(phase_at(0.5), [attack("swipe")])
            .phase(phase_at(0.25), [attack("swipe")])
    }

    pub fn phase(
        mut self,
        phase: PhaseSpec,
        attacks: impl IntoIterator<Item = AttackSpec>,
    ) -> Self {
        let attacks = attacks.into_iter().map(|attack| Some(self.add(attack))).collect();
        let label = format!("phase{}", self.spec.phases.len()).into();
        self.spec.phases.push(Some(PhaseSpec { attacks, label, ..phase }));
        self
    }

    pub fn add(&mut self, attack: AttackSpec) -> AttackIndex {
        self.spec.attacks.push(attack);
        AttackIndex(self.spec.attacks.len() - 1)
    }

    /// It neither walks nor picks.
    pub fn standing(self) -> Self {
        self.edit_phase(0, |phase| phase.move_speed = 0.0).traits(|it| it.auto_attack = false)
    }

    pub fn edit_phase(mut self, slot: usize, edit: impl FnOnce(&mut PhaseSpec)) -> Self {
        edit(self.spec.phases[slot].as_mut().unwrap());
        self
    }

    pub fn traits(mut self, edit: impl FnOnce(&mut Traits)) -> Self {
        edit(&mut self.spec.traits);
        self
    }

    /// A rig with the default clips, each a second long, and these.
    pub fn rig(mut self, clips: &[(&str, f64)]) -> Self {
        let usual = ["idle", "swipe_windup", "swipe_active", "phase_shift", "death"];
        let clips = clips.iter().copied().chain(usual.map(|name| (name, 1.0)));
        let facts = |(path, length): (&str, f64)| ClipFacts {
            path: path.into(),
            length: Some(length),
            looping: false,
        };
        let clips = clips.map(facts).collect();
        self.scene.rig = Some(RigFacts { name: "Rig".into(), clips, ..RigFacts::default() });
        self
    }

    pub fn hitbox(mut self, near: f64, far: f64) -> Self {
        let coverage = Some(Coverage {
            forward: Span::new(near, far),
            half_width: 10.0,
            heights: BODY.heights,
        });
        let facts = HitboxFacts {
            name: "Hitbox".into(),
            coverage,
            layer: 1,
            mask: 1,
            ..HitboxFacts::default()
        };
        self.scene.hitboxes.insert("".into(), facts);
        self
    }

    pub fn compile(&self) -> Arc<Definition> {
        Arc::new(Definition::compile(&self.spec, &self.scene).0)
    }

    pub fn problems(&self) -> Vec<String> {
        Definition::compile(&self.spec, &self.scene).1.iter().map(ToString::to_string).collect()
    }

    /// Starts a fight on flat ground, with the player `distance` to the right.
    pub fn against(&self, distance: f64) -> Game {
        Game::new(self.compile(), distance)
    }
}
