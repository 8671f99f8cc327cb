//! Converts between Godot's dictionaries and JSON, which the lab's types are read from and written to.

use godot::classes::Json;
use godot::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub fn from_godot<T: DeserializeOwned>(value: &Variant) -> Result<T, String> {
    let text = Json::stringify_ex(value).sort_keys(false).full_precision(true).done();
    serde_json::from_str(&text.to_string()).map_err(|why| why.to_string())
}

/// Godot's own JSON parser would turn each count and index into a float.
pub fn to_godot(value: &Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(flag) => flag.to_variant(),
        Value::Number(number) => match number.as_i64() {
            Some(integer) => integer.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Value::String(text) => text.to_variant(),
        Value::Array(list) => list.iter().map(to_godot).collect::<VarArray>().to_variant(),
        Value::Object(fields) => {
            let mut dictionary = VarDictionary::new();
            fields.iter().for_each(|(key, field)| dictionary.set(key.as_str(), &to_godot(field)));
            dictionary.to_variant()
        }
    }
}
