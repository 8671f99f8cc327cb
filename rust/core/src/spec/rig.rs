//! A rig's clips, and which one a name matches: exactly, in a library, or by its ending.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use smol_str::SmolStr;

/// For each clip that moves something, by the clip's path: its value at evenly spaced moments, from
/// the clip's start to its end.
pub type Samples<T> = BTreeMap<SmolStr, Arc<[T]>>;

/// The endings of directional clips, each with its direction on the screen and whether that is only
/// "sideways". A clip's plain name finds the first that the rig has.
pub(crate) const DIRECTION_ENDINGS: [(&str, DVec2, bool); 11] = [
    ("_side", DVec2::X, true),
    ("_right", DVec2::X, false),
    ("_left", DVec2::NEG_X, false),
    ("_down", DVec2::Y, false),
    ("_up", DVec2::NEG_Y, false),
    ("_down_side", DVec2::ONE, true),
    ("_down_right", DVec2::ONE, false),
    ("_down_left", DVec2::new(-1.0, 1.0), false),
    ("_up_side", DVec2::new(1.0, -1.0), true),
    ("_up_right", DVec2::new(1.0, -1.0), false),
    ("_up_left", DVec2::NEG_ONE, false),
];

/// An animation player, sprite or state machine.
#[derive(Clone, Debug, Default)]
pub struct RigFacts {
    /// How messages refer to it.
    pub name: SmolStr,
    /// Its clips or states.
    pub clips: Vec<ClipFacts>,
    /// The edges of its state machines.
    pub transitions: Vec<TransitionFacts>,
    /// The states whose animation is unset or missing.
    pub hollow_states: Vec<SmolStr>,
    /// The states that are blend spaces with art for the left and for the right.
    pub turning_clips: Vec<SmolStr>,
    /// How far the clips have carried the fighter, in its own space.
    pub root_motion: Samples<DVec3>,
}

impl RigFacts {
    /// The clip called `name`, else the least nested one whose path ends in it, else the first
    /// whose name ends in `_` and it. With none of those, it is one of the name's directions.
    pub fn find(&self, name: &str) -> Option<&ClipFacts> {
        let directions = DIRECTION_ENDINGS.iter().filter(|_| !name.is_empty());
        let mut directions =
            directions.map(|(ending, ..)| smol_str::format_smolstr!("{name}{ending}"));
        self.find_plain(name).or_else(|| directions.find_map(|it| self.find_plain(&it)))
    }

    fn find_plain(&self, name: &str) -> Option<&ClipFacts> {
        let ends_in_name = |clip: &&ClipFacts| {
            let parents = clip.path.strip_suffix(name);
            parents.is_some_and(|parents| parents.is_empty() || parents.ends_with('/'))
        };
        let matching = self.clips.iter().filter(ends_in_name);
        let has_suffix = |clip: &&ClipFacts| {
            !name.is_empty() && clip.path.strip_suffix(name).is_some_and(|rest| rest.ends_with('_'))
        };
        let named = matching.min_by_key(|clip| clip.path.matches('/').count());
        named.or_else(|| self.clips.iter().find(has_suffix))
    }

    /// Its clip for the one at `path` in `body`: by the same name, or else by the same token after
    /// the prefix that all the clips of `body` share.
    pub fn counterpart(&self, path: &str, body: &Self) -> Option<&ClipFacts> {
        let name_in = |path: &'_ str| SmolStr::from(path.rsplit('/').next().unwrap_or(path));
        let (name, others) = (name_in(path), body.clips.iter().map(|clip| name_in(&clip.path)));
        let others: Vec<_> = others.filter(|other| other != "RESET").collect();
        let starts = name.match_indices('_').map(|(at, _)| at + 1);
        let shared =
            starts.take_while(|start| others.iter().all(|it| it.starts_with(&name[..*start])));
        std::iter::once(0).chain(shared).find_map(|start| self.find(&name[start..]))
    }
}

/// One clip, or one state of a state machine.
#[derive(Clone, Debug, PartialEq)]
pub struct ClipFacts {
    /// Its name, after those of the libraries or machines that hold it, joined by `/`.
    pub path: SmolStr,
    /// Seconds for one pass. A blend has none.
    pub length: Option<f64>,
    /// Whether it repeats.
    pub looping: bool,
}

/// One edge of a state machine.
#[derive(Clone, Debug, PartialEq)]
pub struct TransitionFacts {
    /// The path of the state that it leaves.
    pub from: SmolStr,
    /// The path of the state that it enters.
    pub to: SmolStr,
    /// Whether the machine takes it unprompted.
    pub auto: bool,
    /// Whether it cuts the clip short instead of waiting for its end.
    pub immediate: bool,
    /// Whether it cross-fades. One that waits for the end starts that much before it.
    pub fades: bool,
    /// The condition that it waits for, or empty.
    pub condition: SmolStr,
    /// Whether it also waits for an expression.
    pub has_expression: bool,
}
