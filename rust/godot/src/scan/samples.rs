//! Samples the attacks' clips for the core: where they put a hitbox or a muzzle, and how far they carry the fighter.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Weak};

use bosskit_core::math::Hull;
use bosskit_core::spec::{FighterSpec, HitboxSample, RigFacts, Samples};
use glam::DVec3;
use godot::prelude::*;
use smol_str::SmolStr;

use crate::animation::{ClipSource, NodeCopy, PlayedClip, carriers};
use crate::engine::dimension::{Area, Body, Spatial};
use crate::engine::{Placement, View};

/// The samples for each second of a clip, and the most for one clip.
const RATE: f64 = 120.0;
const MOST_SAMPLES: f64 = 2400.0;
/// The pixels that a root has to move for that to be root motion.
const LEAST_MOTION: f64 = 0.5;

thread_local! {
    /// The samples in use, by a hash of the keys and the pose that they were made from.
    static SAMPLED: RefCell<HashMap<u64, Weak<[HitboxSample]>>> = RefCell::default();
}

#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    pub body: &'a Body,
    pub fighter: &'a FighterSpec,
    pub view: View,
}

impl Sampler<'_> {
    /// `hitbox`, and each node whose transform moves it.
    pub fn carriers_of(self, hitbox: &Area) -> impl Iterator<Item = Gd<Node>> {
        carriers(&self.body.node(), hitbox.node()).into_iter().map(|(node, _)| node)
    }

    /// Where each of the attacks' clips that moves `hitbox` puts it. A blend has no one answer.
    pub fn hitbox(self, source: &ClipSource, hitbox: &Area) -> Samples<HitboxSample> {
        let facts = source.current_facts();
        let clips = self.attack_clips(source, &facts).filter(|(_, clip)| !clip.is_blend);
        clips.filter_map(|(path, clip)| Some((path, self.sample(&clip, hitbox)?))).collect()
    }

    /// The same for `muzzle`, in the fighter's own space.
    pub fn muzzle(self, source: &ClipSource, muzzle: &Spatial) -> Samples<DVec3> {
        let (facts, scale) = (source.current_facts(), self.body.place().scale_only());
        let of_clip = |(path, clip): (SmolStr, PlayedClip)| {
            let copy = NodeCopy::of(&self.body.node(), muzzle, &clip)?;
            let place =
                |share| self.own((scale * copy.place_at(clip.time_at(share))).origin(self.view));
            Some((path, shares(&clip).map(place).collect()))
        };
        self.attack_clips(source, &facts)
            .filter(|(_, clip)| !clip.is_blend)
            .filter_map(of_clip)
            .collect()
    }

    pub fn root_motion(self, source: &ClipSource, facts: &RigFacts) -> Samples<DVec3> {
        if !source.has_root_motion() {
            return Samples::new();
        }
        let of_clip = |(path, clip): (SmolStr, PlayedClip)| {
            let body = self.body.node();
            let (place, position_at) = clip.root_motion(&body)?;
            let basis = (self.body.place().scale_only() * Placement::Dim3(place)).as_3d().basis;
            let start = position_at(clip.time_at(0.0));
            let offset = |share| {
                self.own(self.view.to_core(basis * (position_at(clip.time_at(share)) - start)))
            };
            let samples: Arc<[DVec3]> = shares(&clip).map(offset).collect();
            samples
                .iter()
                .any(|it| it.with_y(0.0).length() > LEAST_MOTION)
                .then_some((path, samples))
        };
        self.attack_clips(source, facts).filter(|_| self.view.is_3d()).filter_map(of_clip).collect()
    }

    fn attack_clips(
        self,
        source: &ClipSource,
        facts: &RigFacts,
    ) -> impl Iterator<Item = (SmolStr, PlayedClip)> {
        let names =
            self.fighter.attacks.iter().flat_map(|it| it.clip_names()).filter(|it| !it.is_empty());
        let paths: BTreeSet<_> =
            names.filter_map(|it| Some(facts.find(it)?.path.clone())).collect();
        paths.into_iter().filter_map(|path| Some((path.clone(), PlayedClip::of(source, &path)?)))
    }

    fn sample(self, clip: &PlayedClip, hitbox: &Area) -> Option<Arc<[HitboxSample]>> {
        let copy = NodeCopy::of(&self.body.node(), &hitbox.up(), clip)?;
        let scale = self.body.place().scale_only();
        let hulls_at = |share| -> Arc<[Hull]> {
            let shapes = copy.shapes_at(clip.time_at(share), scale).into_iter();
            shapes.map(|it| it.hull(self.view).map(|point| self.own(point))).collect()
        };
        // What no key sets shows in the poses at the two ends.
        let mut hasher = DefaultHasher::new();
        (copy.hash_of_keys(), format!("{:?}", [0.0, 1.0].map(hulls_at))).hash(&mut hasher);
        let key = hasher.finish();
        SAMPLED.with_borrow(|all| all.get(&key)?.upgrade()).or_else(|| {
            let mut before = None;
            let sample = |share| {
                let steps = copy.steps_at(clip.time_at(share));
                let is_cut = before.replace(steps.clone()).is_some_and(|it| it != steps);
                HitboxSample { hulls: hulls_at(share), is_cut }
            };
            let samples: Arc<[_]> = shares(clip).map(sample).collect();
            SAMPLED.with_borrow_mut(|all| {
                all.retain(|_, it| it.strong_count() > 0);
                all.insert(key, Arc::downgrade(&samples));
            });
            Some(samples)
        })
    }

    /// A point of the body's space in the core's terms, in which x is ahead.
    pub fn own(self, point: DVec3) -> DVec3 {
        let point = self.view.forward_along_x(point);
        match (self.fighter.traits.drawn_facing_left, self.view.is_3d()) {
            (false, _) => point,
            (true, false) => point.with_x(-point.x),
            (true, true) => DVec3::new(-point.x, point.y, -point.z),
        }
    }
}

/// Evenly spaced shares of `clip`, from 0 to 1.
fn shares(clip: &PlayedClip) -> impl Iterator<Item = f64> + use<> {
    let gaps = (clip.length() * RATE).ceil().clamp(8.0, MOST_SAMPLES);
    (0..=gaps as u32).map(move |it| f64::from(it) / gaps)
}
