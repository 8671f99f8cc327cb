//! Compiles an Emit, its hazard, and all the hazards that this leads to.

use std::sync::Arc;

use smol_str::{SmolStr, format_smolstr};

use super::schedule::Layout;
use super::setting::{MAX_SPLIT, Setting, check_place, compile_list};
use super::validation::{Fault, Subject};
use crate::definition::*;
use crate::spec::*;

/// How deep hazards may be nested in each other's effects.
pub const MAX_NESTING: usize = 8;
/// The most hazards that may be nested in one, at all depths together.
pub const MAX_NESTED_HAZARDS: usize = 256;
/// The least seconds for which a hazard is in an arc.
const SHORTEST_ARC: f64 = 1e-9;

/// The Emit, unless it releases nothing.
pub(super) fn emit(spec: &mut EmitSpec, setting: &Setting, subject: &mut Subject) -> Option<Emit> {
    let scene = setting.scene;
    subject.check(spec);
    spec.count = subject.count("count", spec.count, MAX_SPLIT);
    spec.speed_jitter = subject.at_most("speed_jitter", spec.speed_jitter, MOST_SPEED_JITTER, 0.0);
    check_place(&mut spec.place, (spec.origin == Origin::Anchor).then_some(scene), subject);
    let mut own = EmitSpec { hazard: None, ..spec.clone() };
    if own.origin != Origin::Own || setting.depth > 0 {
        own.muzzle_path = SmolStr::default();
    }
    let muzzle = scene.muzzles.as_ref().map(|known| known.get(&own.muzzle_path).copied());
    if muzzle == Some(None) && !own.muzzle_path.is_empty() {
        let expected = format_smolstr!("a Node{} below the fighter", scene.plane.suffix());
        subject.add(Fault::BrokenLink {
            field: "muzzle_path",
            path: own.muzzle_path.clone(),
            expected,
        });
    }
    let hazard = match &mut spec.hazard {
        Some(it) if !it.is_cut_off && setting.depth < MAX_NESTING => hazard(it, setting, subject),
        missing => {
            let too_deep = Fault::NestedTooDeep { depth: MAX_NESTING, count: MAX_NESTED_HAZARDS };
            subject.add(if missing.is_some() { too_deep } else { Fault::NoHazard });
            missing
                .iter_mut()
                .for_each(|it| *it = HazardSpec { is_cut_off: true, ..HazardSpec::DEFAULT });
            return None;
        }
    };
    Some(Emit { spec: own, hazard: Arc::new(hazard), muzzle: muzzle.flatten() })
}

fn hazard(spec: &mut HazardSpec, setting: &Setting, subject: &mut Subject) -> Hazard {
    subject.check(spec);
    subject.check(&mut spec.hit);
    subject.check(&mut spec.look);
    for curve in [&mut spec.speed_curve, &mut spec.turn_curve] {
        if curve.iter().any(|it| !it.is_finite()) {
            curve.clear();
        }
    }
    let has_curves = !(spec.speed_curve.is_empty() && spec.turn_curve.is_empty());
    if spec.life == AUTO && (has_curves || spec.flight() == Flight::Arcs) {
        let (wanted, default) =
            ("of 0 or more, which a curve or an arc needs", HazardSpec::DEFAULT.life);
        subject.add(Fault::BadNumber { field: "life", value: AUTO, wanted, default });
        spec.life = default;
    }
    let mut own = plain(spec, setting.scene);
    let layout =
        Layout { times: [spec.warn_time, own.life, 0.0], loops: &[], is_background: false };
    own.effects = effects("hazard.effects", &mut spec.effects, setting.inside(layout), subject);
    own.end_if = subject.condition("end_if", &spec.end_if);
    own.remains = remains(spec, setting, subject).map(Arc::new);
    own.reflection = spec.reflectable.then(|| Arc::new(reflection(&own, setting.scene)));
    with_reads(own)
}

/// The hazard with no timeline.
fn plain(authored: &HazardSpec, scene: &Scene) -> Hazard {
    let mut spec = HazardSpec { effects: Vec::new(), end_effects: Vec::new(), ..authored.clone() };
    let (flight, life) = (spec.flight(), if spec.life == AUTO { FOR_EVER } else { spec.life });
    if flight == Flight::Arcs {
        (spec.length, spec.thickness, spec.on_floor, spec.follows_owner) = (0.0, 0.0, false, false);
    } else if spec.thickness > 0.0 {
        spec.length = 0.0;
    }
    let (trajectory, life) = match flight {
        Flight::Arcs => {
            (Trajectory::straight(life.max(SHORTEST_ARC).recip()), life.max(SHORTEST_ARC))
        }
        Flight::Flies | Flight::Stays => (Trajectory::of(&spec, life, scene.plane), life),
    };
    Hazard {
        on_hit: OnHit { spec: spec.hit.clone(), mask: scene.mask_for(scene.hitboxes.get("")) },
        spec,
        flight,
        trajectory,
        life,
        end_if: Condition::default(),
        effects: Vec::new(),
        remains: None,
        reflection: None,
        role: Role::Authored,
        reads: FactSet::default(),
    }
}

fn with_reads(hazard: Hazard) -> Hazard {
    let own = hazard.effects.iter().flat_map(|it| [&it.only_if, &it.until]).chain([&hazard.end_if]);
    let nested =
        hazard.effects.iter().filter_map(|it| Some(&it.emit()?.hazard)).chain(&hazard.remains);
    Hazard { reads: nested.map(|it| it.reads).fold(FactSet::of(own), FactSet::union), ..hazard }
}

fn effects(
    list: &'static str,
    specs: &mut Vec<Option<EffectSpec>>,
    setting: Setting,
    subject: &mut Subject,
) -> Vec<HazardEffect> {
    compile_list(list, specs, subject, |spec, slot, subject| {
        let Effect { schedule, only_if, until, action, .. } =
            (setting.compile)(spec, Some(slot), &setting, subject)?;
        let action = match action {
            Action::Strike(strike) if matches!(strike.kind, StrikeKind::Circle { .. }) => {
                HazardAction::Emit(Box::new(blast(spec, &schedule, setting.scene)?))
            }
            Action::Aim(aim) => HazardAction::Aim(aim),
            Action::Wait(wait) => HazardAction::Wait(wait),
            Action::Emit(emit) => HazardAction::Emit(emit),
            Action::Summon(summon) => HazardAction::Summon(summon),
            Action::Cue(cue) => HazardAction::Cue(cue),
            _ => {
                subject.add(Fault::NotOnAHazard);
                return None;
            }
        };
        Some(HazardEffect { schedule, only_if, until, action })
    })
}

/// On a hazard, a strike with a circle is a blast that stays where it went off.
fn blast(effect: &EffectSpec, schedule: &Schedule, scene: &Scene) -> Option<Emit> {
    let ActionSpec::Strike(StrikeSpec { radius, rehit_interval, offset, hit, .. }) =
        effect.action.clone()
    else {
        return None;
    };
    let life = schedule.first()?.length();
    let hazard = HazardSpec {
        speed: 0.0,
        pierce: true,
        radius,
        rehit_interval,
        life,
        hit,
        ..HazardSpec::DEFAULT
    };
    let spec = EmitSpec { place: PlaceSpec { offset, ..PlaceSpec::DEFAULT }, ..EmitSpec::DEFAULT };
    Some(Emit { spec, hazard: Arc::new(plain(&hazard, scene)), muzzle: None })
}

/// The hazard that runs the `end_effects` of `spec`. It lasts until the last of them.
fn remains(spec: &mut HazardSpec, setting: &Setting, subject: &mut Subject) -> Option<Hazard> {
    for (slot, effect) in spec.end_effects.iter_mut().enumerate() {
        if let Some(effect) =
            effect.as_mut().filter(|it| it.when.repeat == -1 || it.when.duration == AUTO)
        {
            subject.in_list("hazard.end_effects", slot, effect).add(Fault::EndlessEndEffect);
            (effect.when.repeat, effect.when.duration) =
                (effect.when.repeat.abs(), effect.when.duration.max(0.0));
        }
    }
    let layout = Layout { times: [0.0, FOR_EVER, 0.0], loops: &[], is_background: true };
    let effects =
        effects("hazard.end_effects", &mut spec.end_effects, setting.inside(layout), subject);
    let last =
        effects.iter().flat_map(|it| it.schedule.spans()).map(|it| it.max).reduce(f64::max)?;
    let waits = effects.iter().map(|effect| match &effect.action {
        HazardAction::Wait(it) => {
            it.max_time.max(it.min_time) * effect.schedule.spans().count() as f64
        }
        _ => 0.0,
    });
    let (life, follows_owner) = (last + waits.sum::<f64>(), spec.follows_owner);
    let unseen =
        HazardSpec { speed: 0.0, harmless: true, life, follows_owner, ..HazardSpec::DEFAULT };
    Some(with_reads(Hazard { effects, role: Role::Remains, ..plain(&unseen, setting.scene) }))
}

/// A reflected hazard looks as it did and flies straight. It tells the game with a cue.
fn reflection(of: &Hazard, scene: &Scene) -> Hazard {
    let HazardSpec { radius, growth, length, sideways, thickness, pierce, reflect_damage, .. } =
        of.spec;
    let mut hit = of.spec.hit.clone();
    hit.tags.push(REFLECTED);
    hit.damage = if reflect_damage == AUTO { hit.damage } else { reflect_damage };
    let look = of.spec.look.clone();
    let life = HazardSpec::DEFAULT.life + if growth == 0.0 { 0.0 } else { of.life };
    let spec = HazardSpec {
        radius,
        growth,
        length,
        sideways,
        thickness,
        life,
        pierce,
        hit,
        look,
        ..HazardSpec::DEFAULT
    };
    let cue = HazardEffect {
        schedule: Schedule::at_once(),
        only_if: Condition::default(),
        until: Condition::default(),
        action: HazardAction::Cue(Arc::new(CueSpec { cue: REFLECTED, ..CueSpec::DEFAULT })),
    };
    Hazard { effects: vec![cue], role: Role::Reflection, ..plain(&spec, scene) }
}

/// The tag on a reflected hazard's hits, and the cue that the fighter emits as it is reflected.
const REFLECTED: SmolStr = SmolStr::new_static("reflected");
