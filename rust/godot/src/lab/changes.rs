//! Finds the objects that the lab's changes are for.

use bosskit_core::spec::AttackSpec;
use bosskit_lab::{Change, Property, Target};
use godot::builtin::AnyArray;
use godot::prelude::*;

use crate::engine::dimension::Body;
use crate::runtime::driver_of;
use crate::scan::Scan;

/// Each property that `changes` set on `boss`, its resources and its allies, with the new value.
pub fn resolve(boss: &Body, changes: &[Change]) -> Option<Vec<(Gd<Object>, StringName, f64)>> {
    let scan = driver_of(boss.node())?.scan()?;
    let fields = changes.iter().flat_map(|change| {
        let objects = objects_of(boss, &scan, &change.target).into_iter();
        objects.filter_map(|object| {
            let (name, unit) = field_of(change.property, object.instance_id() == boss.id(), &scan);
            (!object.get(&name).is_nil()).then_some((object, name, change.value / unit))
        })
    });
    Some(fields.collect())
}

/// The objects with the properties of `target`. An enemy has those of its phase and its built-in attack itself.
pub fn objects_of(boss: &Body, scan: &Scan, target: &Target) -> Vec<Gd<Object>> {
    let own = boss.node().upcast::<Object>();
    match target {
        Target::Fighter(path) => {
            Vec::from_iter(boss.get_node_or_null(path.as_str()).map(Gd::upcast))
        }
        Target::Phase(_) if !scan.setup.has_phases => vec![own],
        Target::Phase(slot) => Vec::from_iter(
            own.get("phases").to::<AnyArray>().get(*slot).and_then(|it| it.try_to().ok()),
        ),
        Target::Attack(id) => {
            let attacks = scan.spec.attacks.iter().enumerate().filter(|(_, it)| it.id == *id);
            let object = |(index, it): (usize, &AttackSpec)| {
                if it.built_in { own.clone() } else { scan.setup.attacks[index].clone().upcast() }
            };
            attacks.map(object).collect()
        }
    }
}

/// The name of `property` on a resource or on the fighter's node, and the lab's pixels in one of its units.
fn field_of(property: Property, is_on_the_node: bool, scan: &Scan) -> (StringName, f64) {
    match property {
        Property::Reach if is_on_the_node => {
            ("attack_range".into(), scan.setup.view.property_unit())
        }
        _ => (property.to_string().as_str().into(), 1.0),
    }
}
