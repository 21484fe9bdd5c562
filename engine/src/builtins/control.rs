//! Control constructs, exceptions and the collection of answers.

use crate::machine::Flow;
use crate::term::Cell;
use crate::term::fault::{Abort, ball, instantiation_error};

builtins! {
    /// Succeeds.
    "true is det" det(_m) { Ok(true) }
    /// Fails.
    "fail is failure" det(_m) { Ok(false) }
    "false is failure" det(_m) { Ok(false) }
    /// The cut: commits to this clause, and to the answers of the goals before it.
    "! is det" det(_m) { Ok(true) }
    /// Both goals hold.
    ",(:First, :Second) is nondet" machine(Construct)
    /// One goal holds, or the other. With `->` or `*->` on its left, it is if-then-else.
    ";(:Either, :Or) is nondet" machine(Construct)
    "|(:Either, :Or) is nondet" machine(Construct)
    /// Runs Then for the first answer of Condition. Write `(Condition -> Then ; Else)` for if-then-else.
    "->(:Condition, :Then) is nondet" machine(Construct)
    /// As `->`, but for every answer of Condition.
    "*->(:Condition, :Then) is nondet" machine(Construct)
    /// Runs Goal in Module.
    ":(+Module, :Goal) is nondet" machine(Construct)
    /// Goal has no answer. Binds nothing.
    ///
    /// ?- \+ member(c, [a, b]).
    /// true.
    "\\+(:Goal) is semidet" machine(Construct)
    "not(:Goal) is semidet" prolog("not(Goal) :- \\+ Goal.")
    /// Calls Goal with the other arguments added to its own. A cut inside it is local.
    ///
    /// ?- call(plus(1), 2, Sum).
    /// Sum = 3.
    "call(:Goal) is nondet" machine(Call)
    "call(:Goal, ?A) is nondet" machine(Call)
    "call(:Goal, ?A, ?B) is nondet" machine(Call)
    "call(:Goal, ?A, ?B, ?C) is nondet" machine(Call)
    "call(:Goal, ?A, ?B, ?C, ?D) is nondet" machine(Call)
    "call(:Goal, ?A, ?B, ?C, ?D, ?E) is nondet" machine(Call)
    "call(:Goal, ?A, ?B, ?C, ?D, ?E, ?F) is nondet" machine(Call)
    "call(:Goal, ?A, ?B, ?C, ?D, ?E, ?F, ?G) is nondet" machine(Call)
    "call(:Goal, ?A, ?B, ?C, ?D, ?E, ?F, ?G, ?H) is nondet" machine(Call)
    "call(:Goal, ?A, ?B, ?C, ?D, ?E, ?F, ?G, ?H, ?I) is nondet" machine(Call)
    "call(:Goal, ?A, ?B, ?C, ?D, ?E, ?F, ?G, ?H, ?I, ?J) is nondet" machine(Call)
    /// The first answer of Goal.
    "once(:Goal) is semidet" prolog("once(Goal) :- Goal, !.")
    /// Calls Goal once, and succeeds even if it fails.
    "ignore(:Goal) is det" prolog("ignore(Goal) :- ( Goal -> true ; true ).")
    /// Action holds for every answer of Condition. Binds nothing.
    ///
    /// ?- forall(member(X, [2, 4]), X mod 2 =:= 0).
    /// true.
    "forall(:Condition, :Action) is semidet" prolog("forall(Condition, Action) :- \\+ ( Condition, \\+ Action ).")
    /// Succeeds again whenever backtracking comes back to it.
    "repeat is multi" prolog("repeat. repeat :- repeat.")

    /// List has a copy of Template for each answer of Goal, in order, and then Tail.
    ///
    /// ?- findall(X, member(X, [a, b]), List).
    /// List = [a, b].
    "findall(?Template, :Goal, -List) is det" prolog(
        // The compiler opens up the body into a loop over `'$bag_add'/1`, so these do not call themselves.
        "findall(Template, Goal, List) :- findall(Template, Goal, List)."
    )
    "findall(?Template, :Goal, -List, ?Tail) is det" prolog(
        "findall(Template, Goal, List, Tail) :- findall(Template, Goal, List, Tail)."
    )
    "$bag_open" det(m) {
        m.open_bag();
        Ok(true)
    }
    "$bag_add(?Term)" det(m, term: Cell) {
        m.add_to_bag(term);
        Ok(true)
    }
    "$bag_close(-List, ?Tail)" det(m, list: Cell, tail: Cell) {
        let answers = m.close_bag(tail)?;
        Ok(m.heap.unify(list, answers))
    }
    "$member(+Rest, +First, ?Item)" prolog(
        "'$member'(_, Item, Item). '$member'([Next|Rest], _, Item) :- '$member'(Rest, Next, Item)."
    )

    /// Calls Goal. If it throws a ball that unifies with Catcher, its bindings are undone and Recovery runs.
    ///
    /// ?- catch(atom_length(_, _), error(Error, _), true).
    /// Error = instantiation_error.
    "catch(:Goal, ?Catcher, :Recovery) is nondet" control(_m, goal: Cell, catcher: Cell, recovery: Cell) {
        Ok(Flow::Catch { goal, catcher, recovery })
    }
    "catch_with_backtrace(:Goal, ?Catcher, :Recovery) is nondet" prolog(
        "catch_with_backtrace(Goal, Catcher, Recovery) :- catch(Goal, Catcher, Recovery)."
    )
    /// Throws a copy of Ball to the nearest `catch/3` that wants it.
    "throw(+Ball)" det(_m, term: Cell) { Err(if term.is_var() { instantiation_error() } else { ball(term) }) }
    /// Calls Goal, and then Cleanup once Goal has failed, raised an error, been cut or given its last answer.
    "call_cleanup(:Goal, :Cleanup) is nondet" control(m, goal: Cell, cleanup: Cell) {
        if let Some(held_before) = m.limits.after_setup.take() {
            m.resume_time_limits(held_before);
        }
        m.heap.require_callable(m.heap.strip_module(cleanup, m.module).0)?;
        Ok(Flow::Cleanup { goal, handler: cleanup })
    }
    /// Calls Setup once, and then is as `call_cleanup(Goal, Cleanup)`.
    "setup_call_cleanup(:Setup, :Goal, :Cleanup) is nondet" prolog(
        "setup_call_cleanup(Setup, Goal, Cleanup) :- once('$setup'(Setup)), call_cleanup(Goal, Cleanup)."
    )
    "$wake(+Cleanups, +Bindings)" prolog(
        "'$wake'([Cleanup|Cleanups], Bindings) :-
             (   Cleanups == [] -> ignore('$cleanup'(Cleanup))
             ;   call_cleanup('$clean_up'(Cleanup), '$wake'(Cleanups, []))
             ),
             '$bound'(Bindings).
         '$wake'([], Bindings) :- '$bound'(Bindings).
         '$clean_up'(Cleanup) :- ignore('$cleanup'(Cleanup)).
         '$bound'([]).
         '$bound'([Attributes-Value|Bindings]) :- '$hooks'(Attributes, Value), '$bound'(Bindings).
         '$bound'([call(Goal)|Bindings]) :- '$finish'(Goal), '$bound'(Bindings).
         '$bound'([cycle(Var, Value)|_]) :- throw(error(occurs_check(Var, Value), _)).
         '$finish'(Goal) :- Goal.
         '$hooks'([], _).
         '$hooks'(att(Module, Own, Attributes), Value) :-
             call(Module:attr_unify_hook, Own, Value), '$hooks'(Attributes, Value)."
    )
    "$watch_residue(+Starts)" det(m, starts: bool) {
        m.heap.residue_watchers = m.heap.residue_watchers.saturating_add_signed(if starts { 1 } else { -1 });
        Ok(true)
    }

    /// Ends the program with an exit status, 0 by default. In an embedded engine it ends only the query.
    "halt" det(_m) { Err(Abort::Halt(0).into()) }
    "halt(+Status)" det(_m, status: i64) { Err(Abort::Halt(status as i32).into()) }
    /// Abandons the query, by throwing `'$aborted'`.
    "abort" det(m) { Err(ball(m.heap.atom("$aborted"))) }
}
