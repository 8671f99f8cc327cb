//! Keeps what can be collided with in step with the fight: hitbox shapes, forms, and a body
//! that is dead or out of reach.

use bosskit_core::Fight;
use bosskit_core::definition::HitVolume;
use bosskit_core::view::Presence;
use godot::classes::node::ProcessMode;
use godot::prelude::*;
use smallvec::SmallVec;

use crate::animation::ClipSource;
use crate::components::Hurtbox;
use crate::engine::convert::sname;
use crate::engine::dimension::{Area, Body, Collider, Spatial, either};
use crate::engine::node_ref::NodeRef;
use crate::engine::physics::{layers, shapes};
use crate::scan::{Setup, parts};

#[derive(Default)]
pub struct CollisionToggles {
    presence: Presence,
    hitboxes: Vec<HitboxToggle>,
    forms: Vec<(NodeRef<Spatial>, bool)>,
    /// The body and hurtboxes that are off their collision layers.
    absent: Vec<NodeRef<Collider>>,
}

struct HitboxToggle {
    hitbox: NodeRef<Area>,
    /// As last asked for. The shapes follow at the end of the frame.
    open: Option<bool>,
    /// Its authored `monitoring` and `monitorable`, while both are off.
    silenced: Option<[bool; 2]>,
    /// Its shapes as it was last opened or closed.
    shapes: Vec<Spatial>,
}

impl CollisionToggles {
    /// `has_played` says whether a clip has advanced since the last call.
    pub fn show(&mut self, body: &Body, setup: &Setup, fight: &Fight, has_played: bool) {
        let open = fight.open_volumes().filter_map(|volume| match volume {
            HitVolume::Hitbox { path, .. } => setup.hitboxes.get(path).copied(),
            HitVolume::Arc { .. } => None,
        });
        self.show_hitboxes(setup, &SmallVec::<[_; 2]>::from_iter(open), has_played);
        self.set_presence(body, fight.presence(setup.settings.corpse_collides));
        self.show_form(setup);
    }

    /// Opens `open`, and closes every other hitbox that this fighter has ever had.
    fn show_hitboxes(&mut self, setup: &Setup, open: &[NodeRef<Area>], has_played: bool) {
        for hitbox in setup.hitboxes.values() {
            if !self.hitboxes.iter().any(|toggle| toggle.hitbox == *hitbox) {
                self.hitboxes.push(HitboxToggle {
                    hitbox: *hitbox,
                    open: None,
                    silenced: None,
                    shapes: Vec::new(),
                });
            }
        }
        // A stray shape does harm only where the game watches it, and only a clip is likely to open one.
        let may_be_open = has_played && setup.clips.as_ref().is_some_and(ClipSource::is_mixer);
        self.hitboxes.retain_mut(|toggle| {
            if !setup.settings.passive
                && toggle.silenced.is_some()
                && toggle.open == Some(open.contains(&toggle.hitbox))
                && !(may_be_open && toggle.has_a_stray_shape())
            {
                return true;
            }
            let Some(mut hitbox) = toggle.hitbox.get() else { return false };
            toggle.silence(&mut hitbox, !setup.settings.passive);
            toggle.set_open(hitbox, open.contains(&toggle.hitbox));
            true
        });
    }

    /// Shows the form in force. The others are hidden and disabled, which takes their areas out of
    /// the physics world.
    fn show_form(&mut self, setup: &Setup) {
        if self.forms == setup.forms {
            return;
        }
        self.forms.clone_from(&setup.forms);
        for (mut form, is_shown) in
            self.forms.iter().filter_map(|(form, it)| Some((form.get()?, *it)))
        {
            let mode = if is_shown { ProcessMode::INHERIT } else { ProcessMode::DISABLED };
            either!(&mut form, form => form.set_visible(is_shown));
            form.set_deferred("process_mode", &mode.to_variant());
        }
    }

    fn set_presence(&mut self, body: &Body, presence: Presence) {
        if std::mem::replace(&mut self.presence, presence) != presence {
            for part in self.absent.drain(..).filter_map(NodeRef::get) {
                layers::set_in_world(&part, part.layers());
            }
            let hurtboxes = Hurtbox::among(parts(body)).filter(|_| presence == Presence::Gone);
            let body = (presence != Presence::Solid).then(|| body.up());
            self.absent
                .extend(hurtboxes.map(|it| it.up()).chain(body).map(|it: Collider| it.to_ref()));
        }
        // A script that sets a part's layers puts it back on them.
        self.absent.iter().filter_map(|it| it.get()).for_each(|it| layers::set_in_world(&it, 0));
    }
}

// Each change is deferred, because the engine refuses them inside a physics callback.
impl HitboxToggle {
    /// A shape that a clip or script has switched is put right as well.
    fn set_open(&mut self, hitbox: Area, open: bool) {
        let (changed, hitbox) = (self.open.replace(open) != Some(open), hitbox.up());
        let is_wrong = |owner| changed || shapes::is_disabled(&hitbox, owner) == open;
        let mut wrong =
            Vec::from_iter(shapes::owners_where(&hitbox, is_wrong).into_iter().map(|it| it.1));
        wrong.iter_mut().for_each(|it| it.set_deferred(sname!("disabled"), &(!open).to_variant()));
        if changed {
            self.shapes = wrong;
        }
    }

    fn has_a_stray_shape(&self) -> bool {
        let is_stray = |it: &Spatial| Some(it.get(sname!("disabled")).booleanize()) == self.open;
        self.shapes.iter().filter(|it| it.is_instance_valid()).any(is_stray)
    }

    /// With direct delivery, a hurtbox that also noticed the hitbox would be hurt twice.
    fn silence(&mut self, hitbox: &mut Area, silent: bool) {
        let [monitoring, monitorable] = match (silent, self.silenced) {
            (true, None) => {
                self.silenced =
                    Some([either!(&hitbox, it => it.is_monitoring()), hitbox.is_monitorable()]);
                [false, false]
            }
            (false, Some(authored)) => {
                self.silenced = None;
                authored
            }
            (true, Some(_)) | (false, None) => return,
        };
        hitbox.set_deferred("monitoring", &monitoring.to_variant());
        hitbox.set_deferred("monitorable", &monitorable.to_variant());
    }
}
