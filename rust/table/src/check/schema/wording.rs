//! Describes a value, and what its schema expects, for error messages.

use jsonc_parser::ast::Value as Node;
use serde_json::Value;

use super::{MAX_NUMBER, branches, has_type, texts};
use crate::check::spelling;

/// The most characters of a value to quote.
const MAX_QUOTED: usize = 40;

pub fn found(node: &Node) -> String {
    let start = |text: &str| match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    };
    match node {
        Node::Object(_) => "an object".to_owned(),
        Node::Array(array) => format!("a list of {}", array.elements.len()),
        Node::StringLit(text) => format!("the text {:?}", start(&text.value)),
        Node::NumberLit(number) => start(number.value),
        Node::BooleanLit(flag) => flag.value.to_string(),
        Node::NullKeyword(_) => "null".to_owned(),
    }
}

/// What to write in place of `node`.
pub fn wanted(schema: &Value, node: Option<&Node>) -> String {
    let branches = branches(schema).filter(|branch| branch["type"] != "null");
    branches.map(|branch| describe(branch, node)).collect::<Vec<_>>().join(", or ")
}

fn describe(schema: &Value, node: Option<&Node>) -> String {
    let text = node.and_then(Node::as_string_lit).map(|text| &*text.value);
    let unquoted = if text.is_some() { ", without quotes" } else { "" };
    if let Some(only) = schema.get("const") {
        only.to_string()
    } else if let Some(names) = schema.get("enum") {
        let quoted: Vec<_> = texts(names).map(|name| format!("{name:?}")).collect();
        let likely = text.and_then(|text| spelling::likely(text, texts(names)));
        likely.map_or_else(|| format!("one of {}", quoted.join(", ")), |name| format!("{name:?}"))
    } else if has_type(schema, "object") {
        "an object, in { }".to_owned()
    } else if has_type(schema, "array") {
        match schema["minItems"].as_u64() {
            Some(3) if schema["maxItems"] == 3 => "three numbers, as [x, y, z]".to_owned(),
            Some(least) => format!("a list of {least} or more, in [ ]"),
            None => "a list, in [ ]".to_owned(),
        }
    } else if has_type(schema, "string") {
        "a name in double quotes".to_owned()
    } else if has_type(schema, "boolean") {
        format!("true or false{unquoted}")
    } else {
        format!("{}{unquoted}", number(schema, node))
    }
}

fn number(schema: &Value, node: Option<&Node>) -> String {
    let kind = if has_type(schema, "integer") { "a whole number" } else { "a number" };
    let number = node.and_then(Node::as_number_lit).and_then(|it| it.value.parse::<f64>().ok());
    let largest = number.is_some_and(|number| number.abs() > MAX_NUMBER).then_some(MAX_NUMBER);
    let bound = |keyword| schema[keyword].as_f64();
    match (bound("minimum"), bound("exclusiveMinimum"), bound("maximum").or(largest)) {
        (Some(least), _, Some(most)) => format!("{kind} from {least} to {most}"),
        (Some(least), _, None) => format!("{kind} of {least} or more"),
        (_, Some(above), Some(most)) => format!("{kind} above {above} and up to {most}"),
        (_, Some(above), None) => format!("{kind} above {above}"),
        (_, _, Some(most)) => format!("{kind} from -{most} to {most}"),
        _ => kind.to_owned(),
    }
}
