//! Parses strict JSON, because other programs read the same files.

use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};
use serde::de::IgnoredAny;

use crate::fault::Fault;

pub const STRICT: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Parses `text` to a syntax tree which, unlike a map, keeps duplicate keys.
pub fn parse(text: &str) -> Result<ast::Value<'_>, Fault> {
    let parsed = parse_to_ast(text, &CollectOptions::default(), &STRICT).map_err(explain)?;
    let tree = parsed.value.ok_or(Fault::Empty)?;
    // `jsonc_parser` accepts any Unicode space as whitespace, and other parsers do not.
    serde_json::from_str::<IgnoredAny>(text).map(|_| tree).map_err(|error| Fault::Syntax {
        line: error.line(),
        column: error.column(),
        what: "This is not JSON".to_owned(),
        fix: "Retype the spaces here, as one may be a no-break space, and write a tab in text as \\t",
    })
}

fn explain(error: ParseError) -> Fault {
    use ParseErrorKind::*;
    let fix = match error.kind() {
        CommentsNotAllowed | UnterminatedCommentBlock => "Move the remark into a \"note\"",
        TrailingCommasNotAllowed | UnexpectedComma => "Remove the comma",
        ExpectedComma => "Add one, close the list or object, or drop a number's leading zero",
        ExpectedColonAfterObjectKey => "Add one",
        UnterminatedArray | UnterminatedObject => "Close it, or restore the end of the file",
        SingleQuotedStringsNotAllowed | ExpectedStringObjectProperty | UnexpectedWord => {
            "Put text in straight double quotes, numbers in digits, and true, false and null in lower case"
        }
        String(_) => {
            "Close the text on the same line. In it, write a line break as \\n, a backslash as \\\\ and any letter as itself"
        }
        NestingDepthExceeded => "Flatten it",
        _ => "Check the brackets, commas, quotes and numbers here",
    };
    let (line, column) = (error.line_display(), error.column_display());
    Fault::Syntax { line, column, what: error.kind().to_string(), fix }
}
