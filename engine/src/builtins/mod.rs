//! The built-in predicates, a file for each topic. Each is declared once, and that declaration gives its name, its
//! goal arguments and its help.

/// Declares a file's built-ins as `BUILTINS`. Each is a doc comment, a signature, and one of:
///
/// - `det(m, name: Type, ...) { Result<bool> }`, which compiled code runs in line;
/// - `control(m, name: Type, ...) { Result<Flow> }`, which may call goals or leave a choice point;
/// - `prolog("clauses")`;
/// - `machine(Body)`, for what the machine does itself.
///
/// The types are [`arguments::Argument`]s, and raise the standard errors. An entry without a doc comment shares the one
/// before it, unless its name starts with `$`, which marks it as internal.
macro_rules! builtins {
    ($($(#[doc = $doc:literal])* $signature:literal $kind:ident $head:tt $($body:block)?)*) => {
        pub static BUILTINS: &[$crate::machine::Builtin] = &[$(
            $crate::machine::Builtin::new($signature, concat!($($doc, "\n"),*), builtins!(@$kind $head $($body)?))
        ),*];
    };
    (@prolog ($clauses:literal)) => { $crate::machine::Body::Prolog($clauses) };
    (@machine ($body:ident)) => { $crate::machine::Body::$body };
    (@det $head:tt $body:block) => { $crate::machine::Body::Inline(builtins!(@function $head $body)) };
    (@control $head:tt $body:block) => { $crate::machine::Body::Control(builtins!(@function $head $body)) };
    (@function ($m:ident $(, $name:ident: $type:ty)*) $body:block) => {
        |$m| {
            let mut _position = 0;
            $(
                let $name = $m.argument(_position);
                let $name = <$type as $crate::builtins::arguments::Argument>::checked($m, $name)?;
                _position += 1;
            )*
            $body
        }
    };
}
pub(crate) use builtins;

mod answers;
pub mod arguments;
mod arithmetic;
mod atoms;
pub mod attributes;
mod budgets;
mod characters;
mod control;
mod database;
mod debugging;
mod files;
mod flags;
mod format;
mod grammars;
mod inner_modules;
mod input;
mod lists;
mod loading;
mod modules;
mod no_effect;
mod operators;
mod output;
mod paths;
mod positions;
mod reflection;
mod sinks;
mod streams;
mod strings;
mod system;
mod tabling;
mod terms;
mod text;

pub use flags::flag_value;
pub use input::take_query;
pub use output::has_portray;

use crate::machine::Catalogue;
use std::sync::LazyLock;

pub fn catalogue() -> &'static Catalogue {
    static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
        let topics = [
            ("Control", control::BUILTINS),
            ("Limits", budgets::BUILTINS),
            ("Terms", terms::BUILTINS),
            ("Arithmetic", arithmetic::BUILTINS),
            ("Lists and sorting", lists::BUILTINS),
            ("Atoms", atoms::BUILTINS),
            ("Strings", strings::BUILTINS),
            ("Characters", characters::BUILTINS),
            ("The database", database::BUILTINS),
            ("Tabling", tabling::BUILTINS),
            ("Attributed and global variables", attributes::BUILTINS),
            ("Loading and modules", loading::BUILTINS),
            ("Loading and modules", modules::BUILTINS),
            ("Loading and modules", inner_modules::BUILTINS),
            ("Loading and modules", operators::BUILTINS),
            ("Loading and modules", grammars::BUILTINS),
            ("Examining the program", reflection::BUILTINS),
            ("Writing", output::BUILTINS),
            ("Formatted output", format::BUILTINS),
            ("Reading", input::BUILTINS),
            ("Streams", streams::BUILTINS),
            ("Files", files::BUILTINS),
            ("Files", paths::BUILTINS),
            ("Flags", flags::BUILTINS),
            ("Flags", no_effect::BUILTINS),
            ("Debugging", debugging::BUILTINS),
            ("The system", system::BUILTINS),
            ("Search", crate::search::BUILTINS),
            #[cfg(feature = "clpfd")]
            ("Search", crate::clpfd::BUILTINS),
        ];
        let catalogue = Catalogue::new(topics.into());
        #[cfg(feature = "clpfd")]
        let catalogue = crate::clpfd::with_hooks(catalogue);
        catalogue
    });
    &CATALOGUE
}
