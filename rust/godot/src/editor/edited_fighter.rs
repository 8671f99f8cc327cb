//! The fighter being edited, with lookups from the core's ids to the designer's objects.

use bosskit_core::definition::Phase;
use bosskit_core::spec::AttackIndex;
use bosskit_core::{Definition, Problem};
use bosskit_lab::{Change, Target, phase_name};
use godot::builtin::AnyArray;
use godot::prelude::*;

use super::edit::{Field, own_file};
use super::widgets::number;
use crate::engine::View;
use crate::engine::dimension::Body;
use crate::lab::changes;
use crate::runtime::driver_of;
use crate::scan::Scan;

/// Valid for one frame only, as the fighter may be freed after that.
pub struct EditedFighter {
    pub fighter: Body,
    pub scan: Scan,
}

impl EditedFighter {
    pub fn of(fighter: Body) -> Option<Self> {
        Some(Self { scan: driver_of(fighter.node())?.scan_with_target()?, fighter })
    }

    pub fn def(&self) -> &Definition {
        &self.scan.definition
    }

    pub fn object(&self) -> Gd<Object> {
        self.fighter.node().upcast()
    }

    pub fn view(&self) -> View {
        self.scan.setup.view
    }

    /// Formats a distance in the scene's units.
    pub fn distance(&self, pixels: f64) -> String {
        match pixels / self.view().unit() {
            metres if self.view().is_3d() => format!("{} m", number(metres, 2)),
            pixels => format!("{} px", number(pixels, 1)),
        }
    }

    pub fn has_no_phase(&self) -> bool {
        self.scan.spec.phases.iter().all(Option::is_none)
    }

    pub fn has_phases(&self) -> bool {
        self.scan.setup.has_phases
    }

    /// The name to show for `phase`. An enemy's phase takes the enemy's name.
    pub fn name_of(&self, phase: &Phase) -> String {
        match own_file(&self.phase(phase.slot)) {
            _ if !self.has_phases() => self.fighter.get_name().to_string(),
            Some(path) if phase.spec.display_name.is_empty() => {
                path.get_file().get_basename().to_string()
            }
            _ => phase_name(phase),
        }
    }

    /// The object with the fields of the phase in `slot`: its resource, or else the fighter.
    pub fn phase(&self, slot: usize) -> Gd<Object> {
        let phases = self.has_phases().then(|| self.fighter.get("phases").to::<AnyArray>());
        let phase = phases.and_then(|phases| phases.get(slot)?.try_to().ok());
        phase.unwrap_or_else(|| self.object())
    }

    /// The object with an attack's fields: its resource, or the enemy for a built-in attack.
    pub fn attack(&self, index: AttackIndex) -> Gd<Object> {
        match self.scan.spec.attacks[index.0].built_in {
            true => self.object(),
            false => self.scan.setup.attacks[index.0].clone().upcast(),
        }
    }

    /// The field that `problem` is about. The name is empty if the problem is with a whole object.
    pub fn field_of(&self, problem: &Problem) -> Field {
        let (spec, label) = (&self.scan.spec, &problem.subject);
        let attack = || spec.attacks.iter().position(|it| it.label == *label).map(AttackIndex);
        let phase = || spec.phases.iter().position(|it| it.iter().any(|it| it.label == *label));
        let part = || {
            let path = label.strip_prefix(spec.label.as_str())?.strip_prefix('/')?;
            Some(self.fighter.get_node_or_null(path)?.upcast())
        };
        let object =
            attack().map(|it| self.attack(it)).or_else(|| phase().map(|it| self.phase(it)));
        let object = object.or_else(part).unwrap_or_else(|| self.object());
        Field::new(&object, &problem.fault.field().unwrap_or_default())
    }

    /// The fields that `changes` from the lab set, each with its new value.
    pub fn fix(&self, changes: &[Change]) -> Vec<(Field, Variant)> {
        let fields = changes::resolve(&self.fighter, changes).into_iter().flatten();
        let fields = fields.map(|(object, name, value)| (Field { object, name }, value));
        fields.map(|(field, value)| (field.clone(), field.number(value))).collect()
    }

    /// The whole of the attack or the phase that a finding names as its `subject`.
    pub fn field_of_subject(&self, subject: &str) -> Option<Field> {
        let phase = self.def().phases().iter().find(|it| phase_name(it) == subject);
        let target =
            phase.map_or_else(|| Target::Attack(subject.into()), |phase| Target::Phase(phase.slot));
        Some(Field::new(changes::objects_of(&self.fighter, &self.scan, &target).first()?, ""))
    }
}
