//! Converts the planned phases to `PhaseSpec`s.

use bosskit_core::spec::{PhaseSpec, RelocationKind, RelocationSpec, RhythmSpec, Selector, Tint};
use smol_str::SmolStr;

use super::phase_plan::PlannedPhase;
use super::{Attacks, Builder, Clips};
use crate::format::Form;

const DEFAULT: PhaseSpec = PhaseSpec::DEFAULT;

const ENRAGED: Tint = Tint::new(1.3, 0.8, 0.75, 1.0);
/// In the name of a node, each of these becomes an underscore.
const NOT_IN_NODE_NAMES: [char; 6] = ['.', ':', '@', '/', '"', '%'];
/// The clips of a flight. The format has no fields for them.
const FLIGHT_CLIPS: [&str; 3] = ["flst", "fly", "gld2claw"];
/// The units that a flight, and any other relocation, covers when there is no anchor to go to.
const FLIGHT_DISTANCE: f64 = 15.0;
const OTHER_DISTANCE: f64 = 10.0;

/// The combined effect of the enrages so far. A table's enrage is permanent, but a fighter's
/// overlay ends with the next full phase, so each full phase has to include it.
#[derive(Clone, Copy)]
struct Enrage {
    speed: f64,
    pauses: f64,
    tint: Tint,
}

impl Builder<'_> {
    pub(super) fn phases(&self, attacks: &mut Attacks) -> Vec<PhaseSpec> {
        let mut enrage = Enrage { speed: 1.0, pauses: 1.0, tint: DEFAULT.tint };
        let mut form = SmolStr::default();
        let phase = |planned: &PlannedPhase| {
            if !planned.is_overlay {
                form = self.form_path(planned);
            }
            let [speed, pauses] = planned.enrage.unwrap_or([1.0; 2]);
            let reddens = planned.is_overlay && enrage.tint == DEFAULT.tint;
            enrage = Enrage {
                speed: enrage.speed * speed,
                pauses: enrage.pauses * pauses,
                tint: if reddens { ENRAGED } else { enrage.tint },
            };
            let rest = match planned.is_overlay {
                true => PhaseSpec {
                    overlay: true,
                    speed_multiplier: speed,
                    cooldown_multiplier: pauses,
                    tint: if reddens { ENRAGED } else { DEFAULT.tint },
                    animation_growl: self.intro_clip(&form),
                    ..DEFAULT
                },
                false => self.moveset(planned, enrage, attacks),
            };
            PhaseSpec {
                label: planned.name.into(),
                display_name: planned.name.into(),
                enter_at_health_ratio: planned.ratio.unwrap_or(0.0),
                ..rest
            }
        };
        self.plan.phases.iter().map(phase).collect()
    }

    fn moveset(&self, planned: &PlannedPhase, enrage: Enrage, attacks: &mut Attacks) -> PhaseSpec {
        let (stats, fsm) = (&self.boss.stats, &self.boss.fsm);
        let form_path = self.form_path(planned);
        let clips = self.clips(&form_path);
        PhaseSpec {
            attacks: planned
                .attacks
                .iter()
                .map(|it| Some(attacks.index_of(*it, &form_path)))
                .collect(),
            rhythm: self.rhythm(enrage, clips),
            relocation: self.relocation(enrage, &form_path, attacks),
            form_path,
            move_speed: if fsm.stationary {
                0.0
            } else {
                self.pixels(stats.move_speed) * enrage.speed
            },
            attack_cooldown: stats.attack_cooldown * enrage.pauses,
            tint: enrage.tint,
            animation_idle: clips.named(|fsm| &fsm.idle_clip, &DEFAULT.animation_idle),
            animation_walk: clips.named(|fsm| &fsm.walk_clip, &DEFAULT.animation_walk),
            animation_shift: clips.assumed("", &DEFAULT.animation_shift),
            ..DEFAULT
        }
    }

    /// The path is empty if the fighter has no node for any form, as one rig then serves them all.
    fn form_path(&self, planned: &PlannedPhase) -> SmolStr {
        let node_name = |form: &Form| form.model_id.replace(NOT_IN_NODE_NAMES, "_");
        let has_forms =
            self.boss.forms.iter().any(|form| self.host.forms.contains_key(&*node_name(form)));
        planned.form.filter(|_| has_forms).map(node_name).unwrap_or_default().into()
    }

    fn rhythm(&self, enrage: Enrage, clips: Clips) -> RhythmSpec {
        let fsm = &self.boss.fsm;
        let ours = &RhythmSpec::DEFAULT.animation_punish;
        RhythmSpec {
            selector: if fsm.gem_caster { Selector::Gems } else { Selector::Weighted },
            gem_refill_delay: fsm.gem_respawn_delay,
            gem_cast_delay: fsm.gem_cast_delay,
            turn_speed: self.boss.stats.turn_speed_deg,
            disengage_time_min: fsm.loaf_duration_min.min(fsm.loaf_duration_max) * enrage.pauses,
            disengage_time_max: fsm.loaf_duration_max.max(fsm.loaf_duration_min) * enrage.pauses,
            fatigue_attacks: fsm.fatigue_attacks,
            break_damage: fsm.punish_break_damage,
            punish_time: fsm.punish_duration,
            punish_multiplier: fsm.punish_vulnerable_mult,
            animation_punish_start: fsm.punish_start_clip.as_str().into(),
            animation_punish: clips.named(|fsm| &fsm.punish_clip, ours),
            animation_punish_end: fsm.punish_end_clip.as_str().into(),
        }
    }

    fn relocation(&self, enrage: Enrage, form: &SmolStr, attacks: &mut Attacks) -> RelocationSpec {
        let (fsm, plan, clips) = (&self.boss.fsm, &self.plan, self.clips(form));
        let stationary =
            RelocationSpec { hover_height: self.pixels(fsm.hover_hold), ..RelocationSpec::DEFAULT };
        let speed = self.pixels(self.boss.stats.move_speed) * fsm.fly_speed_mult * enrage.speed;
        let moving = RelocationSpec {
            kind: plan.relocation,
            relocate_interval: fsm.flight_interval,
            relocate_distance: self.pixels(OTHER_DISTANCE),
            relocate_speed: if speed > 0.0 {
                speed
            } else {
                self.scaled(stationary.relocate_speed)
            },
            relocate_invulnerable: fsm.relocate_untargetable,
            air_attack: plan.air_attack.map(|attack| attacks.index_of(attack, form)),
            air_attack_count: fsm.flight_attacks.max(1),
            landing_attack: plan.landing_attack.map(|attack| attacks.index_of(attack, form)),
            ..stationary.clone()
        };
        match plan.relocation {
            RelocationKind::Off => stationary,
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
                animation_relocate: clips.named(|fsm| &fsm.relocate_loop_clip, ""),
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
