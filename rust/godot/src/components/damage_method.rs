//! Which of a receiver's methods takes a hit, and whether it takes fractions, by its signature.

use std::collections::HashMap;

use godot::builtin::AnyArray;
use godot::classes::ClassDb;
use godot::prelude::*;

use crate::engine::convert::sname;
use crate::resources::BosskitHit;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Argument {
    Hit,
    Amount,
    Position,
}

pub struct DamageMethod {
    pub name: &'static str,
    pub arguments: &'static [Argument],
}

/// In order of preference.
pub static DAMAGE_METHODS: [DamageMethod; 3] = [
    DamageMethod { name: "receive_hit", arguments: &[Argument::Hit] },
    DamageMethod { name: "apply_hit", arguments: &[Argument::Amount, Argument::Position] },
    DamageMethod { name: "take_damage", arguments: &[Argument::Amount] },
];

/// The damage method that fits one receiver.
#[derive(Clone, Copy)]
pub struct MatchedMethod {
    pub method: &'static DamageMethod,
    /// Whether the amount is typed `float`. Godot would cut the fraction off for an `int`, and an
    /// untyped amount may well end up in one.
    pub takes_fractions: bool,
}

/// Reading signatures is slow, so each script or class is read once.
#[derive(Default)]
pub struct DamageMethods(HashMap<(Option<InstanceId>, GString), Option<MatchedMethod>>);

impl DamageMethods {
    pub fn of(&mut self, receiver: &Node, is_3d: bool) -> Option<MatchedMethod> {
        let vector = if is_3d { VariantType::VECTOR3 } else { VariantType::VECTOR2 };
        let script = receiver.get_script().map(|script| script.instance_id());
        *self.0.entry((script, receiver.get_class())).or_insert_with(|| {
            let mut present =
                DAMAGE_METHODS.iter().filter(|method| receiver.has_method(method.name));
            present.find_map(|method| fit(method, &signature(receiver, method.name)?, vector))
        })
    }
}

fn signature(receiver: &Node, method: &str) -> Option<VarDictionary> {
    let find = |methods: Array<VarDictionary>| {
        methods
            .iter_shared()
            .find(|entry| entry.get("name").is_some_and(|name| name.to_string() == method))
    };
    let scripted = receiver.get_script().and_then(|script| find(script.get_script_method_list()));
    let class = StringName::from(&receiver.get_class());
    scripted.or_else(|| find(ClassDb::singleton().class_get_method_list(&class)))
}

fn fit(
    method: &'static DamageMethod,
    signature: &VarDictionary,
    vector: VariantType,
) -> Option<MatchedMethod> {
    let list = |key: &str| signature.get(key)?.try_to::<AnyArray>().ok();
    let parameters: Vec<VarDictionary> =
        list("args")?.iter_shared().filter_map(|parameter| parameter.try_to().ok()).collect();
    let required = parameters.len().saturating_sub(list("default_args")?.len());
    let fits = (required..=parameters.len()).contains(&method.arguments.len())
        && method
            .arguments
            .iter()
            .zip(&parameters)
            .all(|(argument, it)| accepts(it, *argument, vector));
    fits.then(|| MatchedMethod {
        method,
        takes_fractions: type_of(&parameters[0]) == VariantType::FLOAT,
    })
}

fn accepts(parameter: &VarDictionary, argument: Argument, vector: VariantType) -> bool {
    match (type_of(parameter), argument) {
        (VariantType::NIL, _) | (VariantType::INT | VariantType::FLOAT, Argument::Amount) => true,
        (kind, Argument::Position) => kind == vector,
        (VariantType::OBJECT, Argument::Hit) => {
            let class =
                parameter.get("class_name").map(|class| class.to_string()).unwrap_or_default();
            // A class with no global name is listed as its native base, so a base proves nothing.
            class == BosskitHit::class_id().to_string()
        }
        _ => false,
    }
}

fn type_of(parameter: &VarDictionary) -> VariantType {
    let ordinal = parameter.get("type").and_then(|ordinal| ordinal.try_to().ok());
    VariantType::from_ord(ordinal.unwrap_or_default())
}

/// Whether `node` has `team` as its property of that name, or as a group.
pub fn is_on_team(node: &Node, team: &StringName) -> bool {
    // Only Godot's own comparison takes a String and a StringName for equal.
    let same = node.get(sname!("team")).evaluate(&team.to_variant(), VariantOperator::EQUAL);
    !team.is_empty() && (node.is_in_group(team) || same.is_some_and(|same| same.booleanize()))
}

pub fn has_damage_method(node: &Node) -> bool {
    DAMAGE_METHODS.iter().any(|method| node.has_method(method.name))
}
