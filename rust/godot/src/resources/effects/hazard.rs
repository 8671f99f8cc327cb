//! The `BosskitHazard` resource.

use bosskit_core::definition::HazardKind;
use bosskit_core::spec::HazardSpec;
use godot::prelude::*;

use super::number;
use crate::resources::Mirror;
use crate::resources::named_resource::{Layout, named_resource};
use crate::resources::properties::{Exported, properties};

properties! {
    /// Something harmful that outlives its attack. Set it as [member BosskitEmit.hazard].
    ///
    /// With an [member arc_height] it is a lob, which lands where the target stood. Otherwise it is
    /// a shot if it has a [member speed], and a trap if not.
    pub struct BosskitHazard(Resource) as hazard, mirrors HazardSpec = HazardSpec::DEFAULT;

    exports {
        /// How fast a shot flies.
        #[export(range = (0.0, 2000.0, 0.1, or_greater, suffix = "px/s"))]
        speed: f64 => speed, shown if hazard.sort() != Sort::Lob;

        /// How high a lob goes. It is harmless in the air, and lands as its life ends.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        arc_height: f64 => arc_height;

        /// The radius that it hits.
        #[export(range = (0.0, 1000.0, 0.1, or_greater, suffix = "px"))]
        radius: f64 => radius;

        /// How long a trap is telegraphed and harmless.
        #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
        warn_time: f64 => warn_time, shown if hazard.sort() == Sort::Trap;

        /// How long it flies, or how long a trap stays armed.
        #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
        life: f64 => life;

        /// The health that a hit removes.
        #[export_group(name = "Hit")]
        #[export(range = (0.0, 100.0, 0.01, or_greater))]
        damage: f64 => hit.damage;

        /// How far a hit pushes the receiver. The receiver gets it as [member BosskitHit.knockback].
        #[export(range = (0.0, 500.0, 0.1, or_greater, suffix = "px"))]
        knockback: f64 => hit.knockback;

        /// How long a hit freezes the receiver. The receiver gets it as [member BosskitHit.freeze].
        #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
        freeze: f64 => hit.freeze;

        /// Your own words for the hit, such as `fire`. The receiver gets them as [member BosskitHit.tags].
        tags: PackedStringArray => hit.tags;

        /// Whether the fighter sets off its own trap, and takes its damage and freeze.
        hurts_owner: bool => hurts_owner, shown if hazard.sort() == Sort::Trap;
    }

    fields {
        generated_name: GString,
        layout: Layout,
    }
}

named_resource!(BosskitHazard);

/// Which of its properties a hazard uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Shot,
    Lob,
    Trap,
}

impl BosskitHazard {
    pub fn sort(&self) -> Sort {
        match HazardKind::of(&self.to_spec()) {
            HazardKind::Lob { .. } => Sort::Lob,
            HazardKind::Shot { .. } => Sort::Shot,
            HazardKind::Trap { .. } => Sort::Trap,
        }
    }

    fn caption(&self) -> String {
        format!("{:?} for {}", self.sort(), number(self.damage))
    }
}

impl Mirror<Option<HazardSpec>> for Option<Gd<BosskitHazard>> {
    fn to_core(&self) -> Option<HazardSpec> {
        Some(self.as_ref()?.bind().to_spec())
    }

    fn from_core(spec: Option<HazardSpec>) -> Self {
        let (spec, mut hazard) = (spec?, BosskitHazard::new_gd());
        hazard.bind_mut().copy_from(spec);
        hazard.bind_mut().edited();
        Some(hazard)
    }
}
