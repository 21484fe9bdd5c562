//! What people write out of habit from other languages, mathematics or a word processor.

const UNEQUAL: &str = "not equal is written `\\=`, or `=\\=` for numbers";
const CONSTRAINTS: &str = "this is an operator of constraints; add `:- use_module(library(clpfd)).` first";
const NECK: &str = "the `if` of a rule is written `:-`";

/// What is written in Prolog for this word, which stands where an operator should.
pub fn operator(word: &str) -> Option<&'static str> {
    Some(match word {
        "<=" | "≤" => "less than or equal is written `=<`",
        "=>" | "≥" => "greater than or equal is written `>=`",
        "!=" | "<>" | "/=" | "=/=" | "≠" => UNEQUAL,
        "&&" | "&" | "and" | "∧" => "`and` is written as a comma",
        "||" | "or" | "∨" => "`or` is written `;`",
        "if" | "then" | "else" => "if-then-else is written `( Condition -> Then ; Else )`",
        "<-" | "←" | "-:" | ":--" | ":–" | ":—" | ":−" | "：-" | ";-" => NECK,
        "−" | "–" | "—" => "this dash is not the minus sign `-`",
        "×" | "·" => "times is written `*`",
        "++" | "+=" | "-=" | "--" => "a variable never changes; give the new value a new name, as in `N1 is N + 1`",
        "´" => "a quote is written `'`",
        ".." => "there is one full stop too many; for a range of integers, use between/3",
        "#=" | "#\\=" | "#<" | "#>" | "#=<" | "#>=" | "ins" | "in_set" => CONSTRAINTS,
        "#<==>" | "#==>" | "#<==" | "#\\/" | "#/\\" | "#\\" => CONSTRAINTS,
        "#<=" | "#=>" | "#<=>" | "#==" | "#=\\=" | "#!=" => {
            "the operators of library(clpfd) include `#=`, `#\\=`, `#=<`, `#>=`, `#==>` and `#<==>`"
        }
        "in" => "for a list, use member/2; for `X in 1..5`, add `:- use_module(library(clpfd)).` first",
        _ => return None,
    })
}

/// Whether the text starts as a comment does in another language.
pub fn starts_comment(text: &str) -> bool {
    ["//", "#", "--"].iter().any(|mark| text.starts_with(mark))
}
