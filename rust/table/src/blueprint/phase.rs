//! The stages of an outline, as authored phases.

use bosskit_core::spec::{PhaseSpec, RelocationKind, RelocationSpec, RhythmSpec, Selector, Tint};
use smol_str::SmolStr;

use super::outline::Stage;
use super::{Attacks, Clips, Draft};
use crate::format::Form;

const DEFAULT: PhaseSpec = PhaseSpec::DEFAULT;

const ENRAGED: Tint = Tint::new(1.3, 0.8, 0.75, 1.0);
/// In the name of a node, each of these becomes an underscore.
const NOT_IN_NODE_NAMES: [char; 6] = ['.', ':', '@', '/', '"', '%'];
/// The clips of a flight. No field names them.
const FLIGHT_CLIPS: [&str; 3] = ["flst", "fly", "gld2claw"];
/// Units that it flies, and that it goes in any other way, when it has no anchor to go to.
const FLIGHT_DISTANCE: f64 = 15.0;
const OTHER_DISTANCE: f64 = 10.0;

/// What the enrages so far add up to. A table's enrage lasts for good, but a fighter's overlay only
/// until the next full phase, so each of those takes it over.
#[derive(Clone, Copy)]
struct Temper {
    speed: f64,
    pauses: f64,
    tint: Tint,
}

impl Draft<'_> {
    pub(super) fn phases(&self, attacks: &mut Attacks) -> Vec<PhaseSpec> {
        let mut temper = Temper { speed: 1.0, pauses: 1.0, tint: DEFAULT.tint };
        let mut form = SmolStr::default();
        let phase = |stage: &Stage| {
            if !stage.is_overlay {
                form = self.form_path(stage);
            }
            let [speed, pauses] = stage.enrage.unwrap_or([1.0; 2]);
            let reddens = stage.is_overlay && temper.tint == DEFAULT.tint;
            temper = Temper {
                speed: temper.speed * speed,
                pauses: temper.pauses * pauses,
                tint: if reddens { ENRAGED } else { temper.tint },
            };
            let rest = match stage.is_overlay {
                true => PhaseSpec {
                    overlay: true,
                    speed_multiplier: speed,
                    cooldown_multiplier: pauses,
                    tint: if reddens { ENRAGED } else { DEFAULT.tint },
                    animation_growl: self.intro_clip(&form),
                    ..DEFAULT
                },
                false => self.moveset(stage, temper, attacks),
            };
            PhaseSpec {
                label: stage.name.into(),
                display_name: stage.name.into(),
                enter_at_health_ratio: stage.ratio.unwrap_or(0.0),
                ..rest
            }
        };
        self.outline.stages.iter().map(phase).collect()
    }

    fn moveset(&self, stage: &Stage, temper: Temper, attacks: &mut Attacks) -> PhaseSpec {
        let (stats, fsm, usual) = (&self.boss.stats, &self.boss.fsm, &self.usual);
        let form_path = self.form_path(stage);
        let clips = self.clips(&form_path);
        PhaseSpec {
            attacks: stage.attacks.iter().map(|it| Some(attacks.enlist(*it, &form_path))).collect(),
            rhythm: self.rhythm(temper, clips),
            relocation: self.relocation(temper, &form_path, attacks),
            form_path,
            move_speed: if fsm.stationary {
                0.0
            } else {
                self.pixels(stats.move_speed) * temper.speed
            },
            attack_cooldown: stats.attack_cooldown * temper.pauses,
            tint: temper.tint,
            animation_idle: clips.named(&fsm.idle_clip, &usual.idle_clip, &DEFAULT.animation_idle),
            animation_walk: clips.named(&fsm.walk_clip, &usual.walk_clip, &DEFAULT.animation_walk),
            animation_shift: clips.assumed("", &DEFAULT.animation_shift),
            ..DEFAULT
        }
    }

    /// A fighter with a node for none of the forms has one body for them all.
    fn form_path(&self, stage: &Stage) -> SmolStr {
        let node_name = |form: &Form| form.model_id.replace(NOT_IN_NODE_NAMES, "_");
        let has_forms =
            self.boss.forms.iter().any(|form| self.host.forms.contains_key(&*node_name(form)));
        stage.form.filter(|_| has_forms).map(node_name).unwrap_or_default().into()
    }

    fn rhythm(&self, temper: Temper, clips: Clips) -> RhythmSpec {
        let (fsm, usual) = (&self.boss.fsm, &self.usual);
        let ours = &RhythmSpec::DEFAULT.animation_punish;
        RhythmSpec {
            selector: if fsm.gem_caster { Selector::Gems } else { Selector::Weighted },
            gem_refill_delay: fsm.gem_respawn_delay,
            gem_cast_delay: fsm.gem_cast_delay,
            turn_speed: self.boss.stats.turn_speed_deg,
            disengage_time_min: fsm.loaf_duration_min.min(fsm.loaf_duration_max) * temper.pauses,
            disengage_time_max: fsm.loaf_duration_max.max(fsm.loaf_duration_min) * temper.pauses,
            fatigue_attacks: fsm.fatigue_attacks,
            break_damage: fsm.punish_break_damage,
            punish_time: fsm.punish_duration,
            punish_multiplier: fsm.punish_vulnerable_mult,
            animation_punish_start: fsm.punish_start_clip.as_str().into(),
            animation_punish: clips.named(&fsm.punish_clip, &usual.punish_clip, ours),
            animation_punish_end: fsm.punish_end_clip.as_str().into(),
        }
    }

    fn relocation(&self, temper: Temper, form: &SmolStr, attacks: &mut Attacks) -> RelocationSpec {
        let (fsm, outline, clips) = (&self.boss.fsm, &self.outline, self.clips(form));
        let still =
            RelocationSpec { hover_height: self.pixels(fsm.hover_hold), ..RelocationSpec::DEFAULT };
        let speed = self.pixels(self.boss.stats.move_speed) * fsm.fly_speed_mult * temper.speed;
        let moving = RelocationSpec {
            kind: outline.relocation,
            relocate_interval: fsm.flight_interval,
            relocate_distance: self.pixels(OTHER_DISTANCE),
            relocate_speed: if speed > 0.0 { speed } else { self.scaled(still.relocate_speed) },
            relocate_invulnerable: fsm.relocate_untargetable,
            air_attack: outline.air_attack.map(|attack| attacks.enlist(attack, form)),
            air_attack_count: fsm.flight_attacks.max(1),
            landing_attack: outline.landing_attack.map(|attack| attacks.enlist(attack, form)),
            ..still.clone()
        };
        match outline.relocation {
            RelocationKind::Off => still,
            RelocationKind::Flight => {
                let [start, under_way, end] = FLIGHT_CLIPS.map(|token| clips.assumed(token, ""));
                RelocationSpec {
                    relocate_distance: self.pixels(FLIGHT_DISTANCE),
                    relocate_height: self.pixels(fsm.hover_height),
                    animation_relocate_start: start,
                    animation_relocate: under_way,
                    // A landing attack brings a clip of its own.
                    animation_relocate_end: if moving.landing_attack.is_none() {
                        end
                    } else {
                        SmolStr::default()
                    },
                    ..moving
                }
            }
            RelocationKind::Submerge => RelocationSpec {
                animation_relocate: clips.named(
                    &fsm.relocate_loop_clip,
                    &self.usual.relocate_loop_clip,
                    "",
                ),
                ..moving
            },
            RelocationKind::Post => {
                RelocationSpec { relocate_height: self.pixels(fsm.post_height), ..moving }
            }
            RelocationKind::Teleport => {
                RelocationSpec { relocate_interval: fsm.teleport_interval, ..moving }
            }
        }
    }
}
