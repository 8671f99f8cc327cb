//! Compiles one attack: its beats, its clips, its conditions and its follow-ups.

use smol_str::SmolStr;

use super::validation::{Fault, Report, Subject};
use super::{MAX_ATTACKS, chain, presets, timeline};
use crate::definition::{Attack, Beats, Clip, Segment, Timeline};
use crate::spec::{AttackIndex, AttackSpec, FollowUp, KindName, KindSpec, Scene, Timing};

/// An attack that only ever runs under a phase shift shows no clips, so it needs none.
pub(super) fn compile(
    index: AttackIndex,
    spec: &AttackSpec,
    scene: &Scene,
    shows_clips: bool,
    subject: &mut Subject,
) -> Attack {
    let mut spec = checked(spec.clone(), subject);
    let (is_chained, has_one_clip) = (spec.timing == Timing::Chain, !spec.animation.is_empty());
    let chain = is_chained.then(|| chain::compile(&spec, scene, subject)).flatten();
    let mut find = |field, name, is_used: bool| match spec.built_in {
        true => Clip::optional(scene, name),
        false => (is_used && shows_clips && !is_chained)
            .then(|| Clip::find(scene, field, &name.into(), subject))?,
    };
    let one_clip = find("animation", &spec.animation, has_one_clip);
    let clips = [
        ("animation_windup", &spec.animation_windup),
        ("animation_active", &spec.animation_active),
        ("animation_recover", &spec.animation_recover),
    ]
    .map(|(field, name)| find(field, name, !has_one_clip));
    let numbers @ [windup, active, _] = [spec.windup_time, spec.active_time, spec.recover_time];
    let times = match (&chain, spec.timing, one_clip.as_ref().and_then(|it| it.length)) {
        (Some(chain), ..) => chain.times,
        (None, Timing::Clips, Some(length)) => {
            [windup, active, (length - windup - active).max(0.0)]
        }
        (None, Timing::Clips, None) => times_from_clips(numbers, &clips),
        (None, ..) => numbers,
    };
    let (in_order, loops) = match chain {
        Some(chain) => (Some(chain.timeline), chain.loops),
        None => (one_clip.map(|clip| at_its_own_speed(clip, times.iter().sum())), Vec::new()),
    };
    let of_kind = presets::apply(&mut spec, scene, subject);
    let mut attack = Attack {
        only_if: subject.condition("only_if", &spec.only_if),
        cancel_if: subject.condition("cancel_if", &spec.cancel_if),
        chain: in_order,
        cancel_clip: Clip::find(scene, "animation_cancel", &spec.animation_cancel, subject),
        clips,
        // A label holds the fighter's name, which would keep equal fighters from sharing a definition.
        ..timeline::blank(index, AttackSpec { label: SmolStr::default(), ..spec }, times)
    };
    for (slot, follow_up) in attack.spec.follow_ups.iter().enumerate() {
        match *follow_up {
            None => subject.add(Fault::EmptySlot { field: "follow_ups", slot }),
            Some(FollowUp { attack: next, condition, min_range, max_range, ref only_if }) => {
                let only_if = subject.in_follow_up(slot).condition("only_if", only_if);
                let branch = FollowUp { attack: next, condition, min_range, max_range, only_if };
                attack.follow_ups.extend((next.0 < MAX_ATTACKS).then_some(branch));
            }
        }
    }
    timeline::fill(&mut attack, of_kind, &loops, scene, subject);
    attack
}

impl AttackSpec {
    /// A Timeline attack that fights the same, on any rig.
    pub fn expand(&self) -> Self {
        let mut report = Report::default();
        let subject = &mut report.on("");
        let mut spec = checked(self.clone(), subject);
        let effects = presets::apply(&mut spec, &Scene::default(), subject);
        Self {
            kind: KindSpec { name: KindName::Timeline, ..KindSpec::DEFAULT },
            effects: effects.into_iter().map(Some).chain(self.effects.clone()).collect(),
            cancel_if: spec.cancel_if,
            ..self.clone()
        }
    }
}

fn checked(mut spec: AttackSpec, subject: &mut Subject) -> AttackSpec {
    subject.check(&mut spec);
    let [reach, damage] = spec.field_names();
    let default = if spec.built_in { AttackSpec::built_in() } else { AttackSpec::DEFAULT };
    spec.reach = subject.positive(reach, spec.reach, default.reach);
    spec.damage = subject.non_negative(damage, spec.damage, default.damage);
    spec.hit_half_angle = spec.hit_half_angle.min(180.0);
    if spec.min_range >= spec.reach {
        subject.add(Fault::EmptyRange { min_range: spec.min_range, reach: spec.reach });
        spec.min_range = 0.0;
    }
    spec
}

/// `clip` over an attack of `length` seconds. One that ends first goes round, or holds its last frame.
fn at_its_own_speed(clip: Clip, length: f64) -> Timeline {
    Timeline(vec![match clip.looping && clip.length.is_some_and(|it| it < length) {
        true => Segment { clip: Some(clip), length, repeats: true },
        false => Segment::once(Some(clip), length),
    }])
}

/// Beats that share a clip divide its length in the proportion of their numbers.
fn times_from_clips(numbers: Beats<f64>, clips: &Beats<Option<Clip>>) -> Beats<f64> {
    std::array::from_fn(|beat| {
        let Some(length) = clips[beat].as_ref().and_then(|clip| clip.length) else {
            return numbers[beat];
        };
        let (first, last) = Attack::beats_sharing(clips, beat);
        let sharing = &numbers[first..=last];
        let total: f64 = sharing.iter().sum();
        if total > 0.0 { length * numbers[beat] / total } else { length / sharing.len() as f64 }
    })
}
