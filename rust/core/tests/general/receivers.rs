//! Which node takes a hit, and whose weapons hurt. Each chain starts at the collider and goes up.

use bosskit_core::damage::receiver::{
    Collider, Receiver, SceneNode, find_receiver, hit_layers, is_hostile, is_hurtbox,
};
use bosskit_core::math::Bounds;
use glam::DVec3;

use self::Fact::*;

#[derive(PartialEq)]
enum Fact {
    TheFighter,
    Target,
    Teammate,
    TakesDamage,
    Character,
}

struct Node(&'static [Fact]);

const PLAIN: Node = Node(&[]);
const FIGHTER: Node = Node(&[TheFighter, Teammate, TakesDamage, Character]);
const ALLY: Node = Node(&[Teammate, TakesDamage, Character]);
const PLAYER: Node = Node(&[Target, TakesDamage, Character]);
const DAMAGEABLE: Node = Node(&[TakesDamage]);

impl SceneNode for Node {
    fn is_the_fighter(&self) -> bool {
        self.0.contains(&TheFighter)
    }

    fn is_a_target(&self) -> bool {
        self.0.contains(&Target)
    }

    fn is_on_the_team(&self) -> bool {
        self.0.contains(&Teammate)
    }

    fn has_damage_method(&self) -> bool {
        self.0.contains(&TakesDamage)
    }

    fn is_character(&self) -> bool {
        self.0.contains(&Character)
    }
}

fn hit_on_body(chain: &[Node]) -> Option<Receiver<usize>> {
    find_receiver(chain, false)
}

fn hit_on_area(chain: &[Node]) -> Option<Receiver<usize>> {
    find_receiver(chain, true)
}

fn enemy(owner: usize, callee: usize) -> Option<Receiver<usize>> {
    Some(Receiver { owner, callee, ally: false })
}

#[test]
fn a_body_with_a_damage_method_takes_its_own_hits() {
    assert_eq!(hit_on_body(&[PLAYER]), enemy(0, 0));
    assert_eq!(hit_on_body(&[DAMAGEABLE, PLAYER]), enemy(0, 0));
}

#[test]
fn scenery_has_no_receiver() {
    for chain in [&[][..], &[PLAIN], &[PLAIN, Node(&[Character])]] {
        assert_eq!([hit_on_body(chain), hit_on_area(chain)], [None, None]);
    }
}

#[test]
fn an_area_passes_a_hit_up_to_the_nearest_damage_method() {
    assert_eq!(hit_on_area(&[PLAIN, PLAIN, DAMAGEABLE, PLAYER]), enemy(2, 2));
    assert_eq!(hit_on_area(&[PLAIN, Node(&[Character]), DAMAGEABLE]), enemy(2, 2));
}

#[test]
fn a_body_passes_a_hit_up_only_to_a_target() {
    assert_eq!(hit_on_body(&[PLAIN, DAMAGEABLE]), None);
    assert_eq!(hit_on_body(&[PLAIN, DAMAGEABLE, PLAYER]), enemy(2, 2));
}

#[test]
fn a_hurtbox_with_a_damage_method_is_called_on_behalf_of_its_owner() {
    for owner in [PLAYER, DAMAGEABLE, Node(&[Target]), Node(&[Character])] {
        assert_eq!(hit_on_area(&[DAMAGEABLE, PLAIN, owner]), enemy(2, 0));
    }
    assert_eq!(hit_on_area(&[DAMAGEABLE, PLAIN]), enemy(0, 0));
}

#[test]
fn a_target_with_no_damage_method_is_still_a_receiver() {
    assert_eq!(hit_on_area(&[PLAIN, Node(&[Target])]), enemy(1, 1));
}

#[test]
fn every_part_of_a_teammate_is_an_ally() {
    assert_eq!(
        hit_on_area(&[DAMAGEABLE, ALLY]),
        Some(Receiver { owner: 1, callee: 0, ally: true })
    );
    assert_eq!(
        hit_on_body(&[DAMAGEABLE, ALLY]),
        Some(Receiver { owner: 0, callee: 0, ally: true })
    );
}

#[test]
fn the_fighter_does_not_hit_its_own_parts_but_does_hit_a_target_that_it_carries() {
    assert_eq!(hit_on_body(&[FIGHTER]), None);
    assert_eq!(hit_on_area(&[DAMAGEABLE, PLAIN, FIGHTER]), None);
    assert_eq!(hit_on_body(&[PLAYER, Node(&[TheFighter])]), enemy(0, 0));
}

#[test]
fn a_weapon_hurts_unless_it_is_the_fighters_own_or_its_teams() {
    let holders = [PLAYER, PLAIN, Node(&[TheFighter]), ALLY];
    assert_eq!(holders.map(|holder| is_hostile(&[PLAIN, holder])), [true, true, false, false]);
}

/// A collider of 20 by 40 px, with its name and its x. The one called Player takes damage.
#[derive(Clone, Copy)]
struct Named(&'static str, f64);

impl Collider for Named {
    fn takes_damage(&self) -> bool {
        self.0 == "Player"
    }

    fn name(&self) -> String {
        self.0.into()
    }

    fn bounds(&self) -> Option<Bounds> {
        Some(Bounds::between(DVec3::new(self.1, 0.0, 0.0), DVec3::new(self.1 + 20.0, 40.0, 0.0)))
    }
}

fn hurts_the_player(area: Named) -> bool {
    is_hurtbox(&area, [Named("Player", 0.0), area].into_iter())
}

#[test]
fn a_hurtbox_is_known_by_its_name_in_any_case_or_by_its_damage_method() {
    let names = ["Hurtbox", "HEAD_HURT_AREA", "Player", "Hitbox"];
    assert_eq!(names.map(|name| hurts_the_player(Named(name, 500.0))), [true, true, true, false]);
}

#[test]
fn another_area_is_a_hurtbox_until_it_reaches_half_the_characters_size_away() {
    assert_eq!([10.0, 11.0].map(|x| hurts_the_player(Named("Area", x))), [true, false]);
}

#[test]
fn any_area_is_a_hurtbox_if_none_is_marked() {
    assert!(is_hurtbox(&Named("Area", 500.0), [Named("Other", 0.0)].into_iter()));
}

#[test]
fn a_hurtbox_with_a_method_of_its_own_is_called_whichever_part_was_touched_first() {
    let (body, hurtbox) = (hit_on_body(&[PLAYER]), find_receiver(&[DAMAGEABLE, PLAYER], true));
    let is_called =
        |it: Option<Receiver<_>>| [true, false].map(|first| it.unwrap().is_called(first));
    assert_eq!([is_called(body), is_called(hurtbox)], [[true, false], [true, true]]);
}

#[test]
fn an_attack_hits_its_own_layers_or_else_its_targets_or_else_the_last_targets() {
    assert_eq!(hit_layers(Some(1), || Some(2), 4), 1);
    assert_eq!(hit_layers(None, || Some(2), 4), 2);
    assert_eq!(hit_layers(None, || None, 4), 4);
}
