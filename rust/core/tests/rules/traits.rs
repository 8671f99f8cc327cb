//! Changing a fighter's traits without compiling it again.

use std::sync::Arc;

use bosskit_core::spec::Traits;

use crate::support::{Fighter, attack, performing};

#[test]
fn new_traits_take_effect_at_once_under_the_same_definition() {
    let mut game = performing(attack("a"), 50.0);
    let def = game.fight.definition().clone();
    assert!(game.fight.set_traits(Traits { damage_multiplier: 3.0, ..def.traits }));
    assert!(Arc::ptr_eq(&def, game.fight.definition()) && def.traits.damage_multiplier == 1.0);
    assert_eq!(game.run(1.0).hits[0].damage.amount, 3.0);
}

#[test]
fn traits_that_need_the_compiler_are_refused_and_change_nothing() {
    let edits: [fn(&mut Traits); 8] = [
        |it| it.max_health = 80.0,
        |it| it.intro_time = 1.0,
        |it| it.auto_attack = false,
        |it| it.drawn_facing_left = true,
        |it| it.spacing = 1001.0,
        |it| it.gravity = -1.0,
        |it| it.poise = f64::NAN,
        |it| it.aggro_radius = f64::INFINITY,
    ];
    for edit in edits {
        let mut fight = Fighter::three_phases().against(50.0).fight;
        let mut traits = Traits { damage_multiplier: 3.0, ..Traits::DEFAULT };
        edit(&mut traits);
        assert_eq!(
            (fight.set_traits(traits), *fight.traits()),
            (false, Traits::DEFAULT),
            "{traits:?}"
        );
    }
}

#[test]
fn set_traits_outlast_a_reset_and_a_load_but_not_a_new_definition() {
    let mut fight = Fighter::three_phases().against(50.0).fight;
    let (saved, traits) = (fight.save(), Traits { poise: 5.0, ..Traits::DEFAULT });
    assert!(fight.set_traits(traits));
    fight.reset(1);
    fight.load(saved).unwrap();
    assert_eq!(*fight.traits(), traits);
    fight.set_definition(Fighter::three_phases().compile());
    assert_eq!(*fight.traits(), Traits::DEFAULT);
}
