//! The propagators. Each takes from its variables' domains values that no solution has, and fails once they are all
//! bound to values that break it.

mod distinct;
mod division;
mod functions;
mod linear;
mod logic;
mod lookup;
mod posting;
mod power;
mod resources;

pub use distinct::differ;
pub use posting::{Relation, Sum, post_again, post_linear};

use super::binding::{Args, Fallible, Solver, Var, Watch};

/// What a rule knows after it has run.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    /// It holds whatever values are chosen.
    Entailed,
    /// It can do no more until something else changes a domain.
    Settled,
    /// Its own changes may let it do more.
    Unsettled,
}

type Outcome = Fallible<Status>;

/// Declares each kind of constraint: its name in Prolog, what it waits for, and its rule.
macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident $name:literal $watch:ident $rule:expr;)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum Kind { $($(#[$doc])* $kind),* }

        const KINDS: &[Kind] = &[$(Kind::$kind),*];

        impl Kind {
            pub fn name(self) -> &'static str {
                match self { $(Kind::$kind => $name),* }
            }

            pub fn watch(self) -> Watch {
                match self { $(Kind::$kind => Watch::$watch),* }
            }
        }

        #[inline]
        pub fn run(s: &mut Solver, kind: Kind, args: Args) -> Outcome {
            match kind { $(Kind::$kind => $rule(s, args)),* }
        }
    };
}

kinds! {
    Linear "linear" Bounds linear::bounds;
    /// An equation such as `X + Y #= Z`, which passes holes on when a bound moves.
    ShortLinear "short_linear" Bounds linear::short;
    /// The same with a truth value, which a new hole may decide.
    ShortTest "short_test" Domain linear::short;
    LinearUnequal "linear_unequal" Value linear::bounds;
    Differ "differ" Value distinct::differ;
    Apart "apart" Value distinct::apart;
    AllDifferent "all_different" Value distinct::all_different;
    /// Only ever beside `AllDifferent`.
    AllDistinct "all_distinct" Domain distinct::all_distinct;
    /// Only ever beside `AllDistinct`.
    Connected "connected" Domain distinct::connected;
    IsValue "is_value" Domain logic::is_value;
    IsMember "is_member" Domain logic::is_member;
    Gate "gate" Bounds logic::gate;
    Element "element" Domain lookup::element;
    Table "table" Domain lookup::table;
    Cumulative "cumulative" Bounds resources::cumulative;
    /// Only ever beside the sums that count each key.
    Cardinality "cardinality" Domain resources::cardinality;
    Times "*" Domain functions::times;
    Abs "abs" Domain functions::abs;
    Min "min" Bounds functions::min;
    Max "max" Bounds functions::max;
    Quotient "//" Domain division::truncated;
    Floored "div" Domain division::floored;
    Modulo "mod" Bounds division::modulo;
    Remainder "rem" Bounds division::remainder;
    Power "^" Bounds power::power;
    /// A rule that is written in Prolog. Its first argument is the goal.
    Goal "goal" Domain call;
}

impl Kind {
    #[inline(always)]
    pub fn numbered(number: usize) -> Kind {
        KINDS.get(number).copied().unwrap_or(Kind::Goal)
    }

    pub fn named(name: &str) -> Option<Kind> {
        KINDS.iter().copied().find(|kind| kind.name() == name)
    }

    #[inline(always)]
    pub fn is_costly(self) -> bool {
        use Kind::*;
        matches!(self, AllDistinct | Connected | Element | Table | Cumulative | Cardinality | Goal)
    }
}

/// A variable of a constraint that waits for values has got this one.
#[inline(never)]
pub fn on_value(s: &mut Solver, kind: Kind, args: Args, value: Var) -> Fallible {
    match kind {
        Kind::Apart => distinct::apart(s, args).map(drop),
        Kind::AllDifferent => distinct::keep_once(s, args, value),
        _ => run(s, kind, args).map(drop),
    }
}

fn call(s: &mut Solver, args: Args) -> Outcome {
    s.call_later(s.arg(args, 0));
    Ok(Status::Settled)
}
