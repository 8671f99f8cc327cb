//! Finds the clips that change only how a rig is drawn. Off screen, those may lag.

use godot::classes::AnimationPlayer;
use godot::classes::animation::TrackType;
use godot::prelude::*;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::keys::{self, Track};
use crate::engine::convert::sname;
use crate::engine::dimension::{Body, Spatial, either};
use crate::engine::node_ref::{KeptNode, descendants};
use crate::engine::{Watch, art};

/// The signals that a write to a drawn node may emit, besides `visibility_changed`.
const POSE_SIGNALS: [&str; 3] = ["frame_changed", "pose_updated", "skeleton_updated"];

/// How many times as far as it does now a rig may reach, when its limbs turn or its frames change.
const UNFOLDING: real = 2.0;

/// A fighter that no viewport shows, if its art stays within `gap` of its origin.
#[derive(Clone, Copy)]
pub struct Unseen<'a> {
    pub fighter: &'a Body,
    pub gap: real,
    /// The most that any art is taken to reach.
    pub limit: real,
}

/// What it takes for a cosmetic clip to lag.
struct Terms {
    /// How far from the origin the art may get.
    reach: real,
    /// A clip that does not loop would end late, unless it is the fight that times it.
    is_looping: bool,
    /// The signals that it causes. Nothing announces that one has gained a listener.
    signals: Vec<(KeptNode<Node>, StringName)>,
}

/// Knows whether one AnimationPlayer plays a cosmetic clip, with no call to the engine while nothing changes.
pub struct CosmeticClips {
    /// The gap from the screen beyond which its clip may lag, unless that has to be found out again.
    verdict: Option<real>,
    plays: Watch,
    /// The clips and the nodes that have been examined, and what would change their results.
    examined: Vec<(GString, Option<Terms>)>,
    plain_art: FxHashMap<InstanceId, bool>,
    art_reach: Option<real>,
    edits: Watch,
}

impl CosmeticClips {
    pub fn of(mut player: Gd<AnimationPlayer>) -> Self {
        let (mut plays, mut edits) = (Watch::default(), Watch::default());
        plays.signal_with_argument(&mut player, "current_animation_changed");
        edits.signal(&player, "animation_list_changed");
        let (verdict, examined, plain_art, art_reach) = Default::default();
        Self { verdict, plays, examined, plain_art, art_reach, edits }
    }

    /// Call this when the clip that is asked about changes.
    pub fn forget_verdict(&mut self) {
        self.verdict = None;
    }

    /// Whether `player` is on the clip `name`, and nobody could tell if that lagged. With `is_due`, it looks
    /// for listeners again.
    pub fn may_lag(
        &mut self,
        player: &KeptNode<AnimationPlayer>,
        (name, is_timed): (&GString, bool),
        unseen: Unseen,
        is_due: bool,
    ) -> bool {
        if self.edits.take_edit() {
            (self.verdict, self.art_reach) = (None, None);
            self.examined.clear();
            self.plain_art.clear();
        }
        if self.plays.take_edit() || self.verdict.is_none_or(|it| is_due && unseen.gap > it) {
            let player = player.borrow().filter(|it| it.get_assigned_animation() == *name);
            let terms = player.and_then(|it| self.terms_of(it, name, unseen));
            let are_met =
                |it: &&Terms| (is_timed || it.is_looping) && !it.signals.iter().any(has_listener);
            self.verdict = Some(terms.filter(are_met).map_or(real::INFINITY, |it| it.reach));
        }
        self.verdict.is_some_and(|it| unseen.gap > it)
    }

    fn terms_of(
        &mut self,
        player: &Gd<AnimationPlayer>,
        name: &GString,
        unseen: Unseen,
    ) -> Option<&Terms> {
        let known = self.examined.iter().position(|(known, _)| known == name);
        let index = known.unwrap_or_else(|| {
            let terms = self.examine(player, name, unseen);
            self.examined.push((name.clone(), terms));
            self.examined.len() - 1
        });
        self.examined[index].1.as_ref()
    }

    /// A clip is cosmetic if the game cannot tell where it is, other than by asking. So it calls no
    /// method, plays no sound, and keys no node that has a shape, a marker or a script at or below it.
    fn examine(
        &mut self,
        player: &Gd<AnimationPlayer>,
        name: &GString,
        unseen: Unseen,
    ) -> Option<Terms> {
        let clip = keys::clip_named(player, &name.into())?;
        self.edits.signal(&clip, "changed");
        let tracks = keys::tracks(player, &clip);
        let only_poses = |index| {
            let kind = clip.track_get_type(index);
            keys::is_pose_track(kind) && kind != TrackType::ANIMATION
        };
        let is_silent = (0..clip.get_track_count()).all(only_poses)
            && !tracks.iter().any(Track::keys_a_resource)
            && player.get_root_motion_track().is_empty();
        let keyed = tracks.iter().filter(|_| is_silent).filter_map(|it| it.node.get());
        let keyed = IndexSet::<_>::from_iter(keyed).into_iter();
        let nodes =
            IndexSet::<_>::from_iter(keyed.flat_map(|it| [descendants(&it), vec![it]].concat()));
        (is_silent && nodes.iter().all(|it| self.is_plain_art(it, unseen))).then_some(())?;
        let hides = tracks.iter().any(|it| it.property == "visible");
        let names = POSE_SIGNALS.iter().chain(hides.then_some(&"visibility_changed"));
        let names = Vec::from_iter(names.map(|it| StringName::from(*it)));
        let signals = names.iter().flat_map(|name| nodes.iter().map(move |node| (node, name)));
        let mixer = player.clone().upcast();
        let signals = signals.chain([(&mixer, sname!("mixer_applied"))]);
        let signals = signals.filter(|(node, name)| node.has_signal(*name));
        let signals = signals.map(|(node, name)| (KeptNode::of(node), name.clone())).collect();
        let reach = self.reach(&tracks, unseen).min(unseen.limit);
        Some(Terms { reach, is_looping: keys::is_looping(&clip), signals })
    }

    fn is_plain_art(&mut self, node: &Gd<Node>, Unseen { fighter, limit, .. }: Unseen) -> bool {
        *self.plain_art.entry(node.instance_id()).or_insert_with(|| {
            self.edits.signal(node, "child_order_changed");
            self.edits.signal(node, "script_changed");
            node.get_script().is_none()
                && fighter.is_ancestor_of(node)
                && Spatial::of(node.clone()).is_some_and(|node| {
                    !either!(&node, it => it.is_set_as_top_level())
                        && art::reach(&node, fighter.place()).is_some_and(|it| it <= limit)
                })
        })
    }

    /// How far `tracks` may take the fighter's art. In 3D there is no telling how far its shadow falls.
    fn reach(&mut self, tracks: &[Track], Unseen { fighter, .. }: Unseen) -> real {
        if fighter.is_3d() {
            return real::INFINITY;
        }
        let measure = || {
            let art = Spatial::among(descendants(fighter));
            art.filter_map(|it| art::reach(&it, fighter.place())).fold(0.0, real::max)
        };
        let at_rest = *self.art_reach.get_or_insert_with(measure);
        let (mut travel, mut growth) = (0.0, 1.0);
        for track in tracks {
            let size = || Some(Spatial::of(track.node.get()?)?.place().size().length());
            match track.property.to_string().split(':').next() {
                Some("position" | "offset") => {
                    travel += track.largest_key() * size().unwrap_or(1.0)
                }
                Some("scale") => growth *= track.largest_key().max(1.0),
                Some("transform" | "global_position" | "polygon" | "points") => {
                    return real::INFINITY;
                }
                _ => {}
            }
        }
        (UNFOLDING * at_rest + travel) * growth
    }
}

/// The node and those below it do not count. They are plain art, such as a skeleton's attachments.
fn has_listener((node, signal): &(KeptNode<Node>, StringName)) -> bool {
    let Some(node) = node.borrow().filter(|it| it.has_connections(signal)) else { return false };
    node.get_signal_connection_list(signal).iter_shared().any(|connection| {
        let listener = connection.at("callable").to::<Callable>().object();
        let listener = listener.and_then(|it| it.try_cast::<Node>().ok());
        !listener.is_some_and(|it| it == *node || node.is_ancestor_of(&it))
    })
}
