//! Checks each value against the schema. Serde alone would stop at the first fault.

mod wording;

use std::collections::HashSet;
use std::ops::Range;

use jsonc_parser::ast::{self, Value as Node};
use once_cell::sync::Lazy;
use serde_json::{Map, Value};

use self::wording::{found, wanted};
use super::{Fault, Path, Report, spelling};

/// A larger number is a mistake, and products of such numbers might not be finite.
const MAX_NUMBER: f64 = 1e9;
/// The most unknown keys to suggest a spelling for. That is slow, and real tables have far fewer.
const MAX_GUESSES: usize = 20_000;

static SCHEMA: Lazy<Value> = Lazy::new(crate::format::schema);

/// The part of `tree` that fits the schema. Faulty and unknown values are left out.
pub fn fit(tree: &Node, report: &mut Report) -> Option<Value> {
    Checker { report, guesses: 0..MAX_GUESSES }.value(tree, &SCHEMA, &Value::Null, &Path::ROOT)
}

struct Checker<'a> {
    report: &'a mut Report,
    guesses: Range<usize>,
}

impl Checker<'_> {
    /// `parent` is the schema of the object that holds `node` under a key, or null.
    fn value(&mut self, node: &Node, schema: &Value, parent: &Value, path: &Path) -> Option<Value> {
        let fitting = branches(schema).find(|branch| is_of_type(node, branch));
        let fitted = match (node, fitting) {
            (_, None) => None,
            (Node::Object(object), Some(schema)) => {
                return Some(self.object(object, schema, parent, path));
            }
            (Node::Array(array), Some(schema)) => return self.array(node, array, schema, path),
            (Node::NullKeyword(_), _) => Some(Value::Null),
            (Node::BooleanLit(flag), _) => Some(flag.value.into()),
            (Node::NumberLit(number), Some(schema)) => fit_number(number.value, schema),
            (Node::StringLit(text), Some(schema)) => fit_text(&text.value, schema),
        };
        if fitted.is_none() {
            self.refuse(node, schema, path);
        }
        fitted
    }

    fn refuse(&mut self, node: &Node, schema: &Value, path: &Path) {
        self.report.error(path, || match schema["const"].as_u64() {
            Some(version) => Fault::Version { found: found(node), version },
            None => Fault::BadValue { found: found(node), wanted: wanted(schema, Some(node)) },
        });
    }

    fn object(
        &mut self,
        object: &ast::Object,
        schema: &Value,
        parent: &Value,
        path: &Path,
    ) -> Value {
        let (mut fitted, mut seen) = (Map::new(), HashSet::new());
        let mut unknown = Vec::new();
        for property in &object.properties {
            let key = property.name.as_str();
            let path = &path.key(key);
            match schema["properties"].get(key).or(schema.get("additionalProperties")) {
                None => unknown.push(key),
                Some(field) if is_remark(field) => {}
                Some(field) => {
                    if !seen.insert(key) {
                        self.report.error(path, || Fault::RepeatedKey);
                    }
                    let value = self.value(&property.value, field, schema, path);
                    fitted.extend(value.or_else(|| blank(field)).map(|it| (key.to_owned(), it)));
                }
            }
        }
        for key in texts(&schema["required"]).filter(|key| !seen.contains(key)) {
            let wanted = || wanted(&schema["properties"][key], None);
            self.report.error(&path.key(key), || Fault::Missing { wanted: wanted() });
        }
        for (key, _) in unknown.into_iter().zip(&mut self.guesses) {
            self.report.warn(&path.key(key), || guess(key, schema, parent, &seen));
        }
        fitted.into()
    }

    fn array(
        &mut self,
        node: &Node,
        array: &ast::Array,
        schema: &Value,
        path: &Path,
    ) -> Option<Value> {
        let size = |keyword| schema[keyword].as_u64().map(|size| size as usize);
        let (count, least, most) = (array.elements.len(), size("minItems"), size("maxItems"));
        if least.is_some_and(|least| count < least || (most == Some(least) && count > least)) {
            self.refuse(node, schema, path);
            return None;
        }
        if let Some(limit) = most.filter(|limit| count > *limit) {
            self.report.error(path, || Fault::TooMany { count, limit });
            return None;
        }
        let item = &schema["items"];
        let fitted = array.elements.iter().enumerate().map(|(index, element)| {
            self.value(element, item, &Value::Null, &path.index(index)).or_else(|| blank(item))
        });
        // Check every element before a faulty one discards the whole list.
        fitted.collect::<Vec<_>>().into_iter().collect()
    }
}

/// An empty object stands in for a faulty one, so that the entries after it keep their paths.
fn blank(schema: &Value) -> Option<Value> {
    has_type(schema, "object").then(|| Map::new().into())
}

fn fit_number(literal: &str, schema: &Value) -> Option<Value> {
    let number: f64 = literal.parse().ok()?;
    let holds = |keyword, test: fn(&f64, &f64) -> bool| {
        schema[keyword].as_f64().is_none_or(|bound| test(&number, &bound))
    };
    let fits = number.abs() <= MAX_NUMBER
        && holds("minimum", f64::ge)
        && holds("exclusiveMinimum", f64::gt)
        && holds("maximum", f64::le)
        && holds("const", f64::eq);
    match has_type(schema, "integer") {
        // Many programs write 2 as 2.0.
        true => (fits && number.fract() == 0.0).then(|| (number as i64).into()),
        false => fits.then(|| number.into()),
    }
}

fn fit_text(text: &str, schema: &Value) -> Option<Value> {
    let is_listed = schema.get("enum").is_none_or(|names| texts(names).any(|name| name == text));
    let is_blank = text.is_empty() && schema.get("minLength").is_some();
    (is_listed && !is_blank).then(|| text.into())
}

/// Warns of a misplaced or misspelt key. Other unknown keys may belong to another program.
fn guess(key: &str, schema: &Value, parent: &Value, present: &HashSet<&str>) -> Option<Fault> {
    let has_key = |schema: &Value| fields(schema).any(|(name, _)| name == key);
    let nearby = fields(schema).chain(fields(parent)).find(|(_, field)| has_key(field));
    let home = nearby.map(|(name, _)| format!("`{name}`"));
    if let Some(home) = home.or_else(|| has_key(parent).then(|| "the object above".to_owned())) {
        return Some(Fault::Misplaced { home });
    }
    let absent = fields(schema).map(|(name, _)| name).filter(|name| !present.contains(name));
    spelling::likely(key, absent).map(|likely| Fault::Misspelt { likely: likely.to_owned() })
}

/// The fields of an object's schema, except remarks.
fn fields(schema: &Value) -> impl Iterator<Item = (&str, &Value)> + Clone {
    let all = schema["properties"].as_object().into_iter().flatten();
    all.filter(|(_, field)| !is_remark(field)).map(|(name, field)| (name.as_str(), field))
}

fn is_remark(schema: &Value) -> bool {
    branches(schema).all(|branch| branch.get("type").is_none())
}

/// The alternatives that `schema` offers, or else itself.
fn branches(schema: &Value) -> impl Iterator<Item = &Value> {
    schema["anyOf"].as_array().map_or(std::slice::from_ref(schema), Vec::as_slice).iter()
}

fn is_of_type(node: &Node, schema: &Value) -> bool {
    match node {
        Node::Object(_) => has_type(schema, "object"),
        Node::Array(_) => has_type(schema, "array"),
        Node::StringLit(_) => has_type(schema, "string"),
        Node::BooleanLit(_) => has_type(schema, "boolean"),
        Node::NullKeyword(_) => has_type(schema, "null"),
        Node::NumberLit(_) => has_type(schema, "number") || has_type(schema, "integer"),
    }
}

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || texts(&schema["type"]).any(|listed| listed == name)
}

fn texts(list: &Value) -> impl Iterator<Item = &str> + Clone {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}
