//! Converts a table's attack to an `AttackSpec`.

use bosskit_core::spec::{AttackSpec, HitShape, KindName, KindSpec, Timing, Tint};
use smol_str::SmolStr;

use super::Builder;
use crate::format::{Attack, Gem, Kind};

const DEFAULT: KindSpec = KindSpec::DEFAULT;

/// The default `split` of a ring of decoys and of a set of traps.
const DECOYS: u32 = 6;
const TRAPS: u32 = 3;
/// The least width of an attack's range, in pixels. A fighter cannot stand at an exact distance.
const MIN_RANGE_WIDTH: f64 = 2.0;

impl Builder<'_> {
    pub(super) fn attack(&self, index: usize, form: &SmolStr) -> AttackSpec {
        let (attack, fsm) = (&self.boss.attacks[index], &self.boss.fsm);
        let chain = attack.chain.as_deref().unwrap_or(std::slice::from_ref(&attack.clip));
        let min_range = self.pixels(attack.min_range);
        let reach = self.pixels(attack.max_range).max(min_range + MIN_RANGE_WIDTH);
        let hit_reach = self.pixels(attack.hit_reach);
        AttackSpec {
            label: attack.id.as_str().into(),
            id: attack.id.as_str().into(),
            form_path: form.clone(),
            kind: self.kind(attack, form),
            timing: Timing::Chain,
            chain: chain.iter().map(SmolStr::from).collect(),
            chain_loops: attack.lp_loops,
            window_start: attack.windup_frac,
            window_end: attack.damage_end_frac,
            animation_cancel: match attack.kind {
                Kind::Trap if fsm.self_trap => self.clips(form).named(|fsm| &fsm.frozen_clip, ""),
                _ => attack.cancel_clip.as_str().into(),
            },
            gem_color: attack.gem.map_or(AttackSpec::DEFAULT.gem_color, color),
            min_range,
            reach,
            // A table's arc ignores height.
            vertical_reach: self.pixels(fsm.hover_hold),
            weight: attack.weight,
            damage: self.boss.stats.attack_base * attack.damage_mult,
            knockback: self.pixels(attack.knockback),
            freeze: attack.freeze,
            hit_shape: HitShape::Arc,
            hit_radius: match attack.kind {
                // Tables leave a beam's `hit_reach` at 2, so make it cover its range, like a shot.
                Kind::BeamSweep | Kind::Spout => {
                    reach.min(self.scaled(DEFAULT.shot_speed * DEFAULT.shot_life)).max(hit_reach)
                }
                _ => hit_reach,
            },
            hit_half_angle: attack.hit_half_angle_deg.min(180.0),
            ..AttackSpec::DEFAULT
        }
    }

    /// The release clip of the boss's first melee attack that the rig has.
    fn slash(&self, form: &str) -> SmolStr {
        let melee = self.boss.attacks.iter().filter(|it| matches!(it.kind, Kind::MeleeArc));
        let clips = melee.map(|it| it.chain.as_deref().and_then(<[_]>::last).unwrap_or(&it.clip));
        let mut found = clips.map(|clip| self.clips(form).assumed(clip, ""));
        found.find(|clip| !clip.is_empty()).unwrap_or_default()
    }

    fn kind(&self, attack: &Attack, form: &str) -> KindSpec {
        let fsm = &self.boss.fsm;
        let plain = |name| KindSpec { name, ..DEFAULT };
        let split = |default| attack.split.unwrap_or(default);
        let thrown = |name| KindSpec {
            blast_radius: self.pixels(attack.hit_reach),
            jump_height: self.scaled(DEFAULT.jump_height),
            ..plain(name)
        };
        let beam = |name| KindSpec { beam_width: self.scaled(DEFAULT.beam_width), ..plain(name) };
        match attack.kind {
            Kind::MeleeArc => plain(KindName::Melee),
            Kind::Charge => plain(KindName::Charge),
            Kind::AoeBurst => plain(KindName::AoeBurst),
            Kind::Grab => plain(KindName::Grab),
            Kind::BeamSweep => beam(KindName::BeamSweep),
            Kind::Spout => beam(KindName::Spout),
            Kind::Leap => thrown(KindName::Leap),
            Kind::Projectile => KindSpec {
                split: split(1),
                shot_speed: self.scaled(DEFAULT.shot_speed),
                shot_radius: self.scaled(DEFAULT.shot_radius),
                ..plain(KindName::Projectile)
            },
            Kind::Lob => KindSpec {
                split: split(1),
                split_radius: self.scaled(DEFAULT.split_radius),
                ..thrown(KindName::Lob)
            },
            Kind::FlyPass => KindSpec {
                anchors: attack.anchor.as_ref().map_or(Vec::new(), |first| self.path_from(first)),
                ..thrown(KindName::FlyPass)
            },
            Kind::Evade => KindSpec {
                evade_distance: self.scaled(DEFAULT.evade_distance),
                ..plain(KindName::Evade)
            },
            Kind::Clone => KindSpec {
                split: split(DECOYS),
                ring_radius: self.pixels(fsm.clone_ring_radius),
                ring_life: fsm.clone_life,
                decoy_alpha: fsm.clone_alpha,
                animation_decoy: self.slash(form),
                ..plain(KindName::Clone)
            },
            Kind::Trap => KindSpec {
                split: split(TRAPS),
                scatter_radius: self.pixels(attack.hit_reach),
                trap_radius: self.pixels(fsm.trap_radius),
                trap_life: fsm.trap_life,
                self_trap: fsm.self_trap,
                ..plain(KindName::Trap)
            },
            Kind::Heal => KindSpec { heal_ratio: attack.damage_mult, ..plain(KindName::Heal) },
        }
    }
}

fn color(gem: Gem) -> Tint {
    match gem {
        Gem::Purple => Tint::new(0.7, 0.4, 1.0, 1.0),
        Gem::Red => Tint::new(1.0, 0.3, 0.25, 1.0),
        Gem::Blue => Tint::new(0.3, 0.65, 1.0, 1.0),
        Gem::Green => Tint::new(0.3, 0.9, 0.45, 1.0),
    }
}
