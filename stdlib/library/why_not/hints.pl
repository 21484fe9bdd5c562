% The mistakes that why_not/1 recognises in a cause.
:- module(why_not_hints, [hints//1]).
:- use_module(library(why_not/causes)).
:- use_module(library(why_not/nearness)).
:- use_module(library(why_not/records)).
:- use_module(library(why_not/recursion)).
:- use_module(library(why_not/watch)).
:- use_module(library(why_not/wording)).

%!  hints(+Cause)// is det.
%   At most one line.
hints(Cause) --> ( { hint(Cause, Hint) } -> line("   hint: ~w", [Hint]) ; [] ).

hint(Cause, Hint) :- cause_differences(Cause, [differs(Kind, Wanted, Given)]), slip_hint(Kind, Wanted, Given, Hint).
hint(unentered(Callee, Site, Call, _, [_|_]), Hint) :- unchanged_hint(Callee, Site, Call, Hint).
hint(unmatched(Goal, _, _), Hint) :- field(callee, Goal, Callee), predicate_hint(Callee, Hint).
hint(unentered(Callee, _, _, Goal, _), Hint) :- field(answers, Goal, 0), predicate_hint(Callee, Hint).
hint(unmatched(Goal, Call, _), Hint) :- field(callee, Goal, Callee), order_hint(Callee, Call, Hint).
hint(unentered(Callee, _, Call, _, [_, _]), Hint) :- order_hint(Callee, Call, Hint).
hint(recursion(_, _, Predicate, _, _), Hint) :- predicate_hint(_:Predicate, Hint).
hint(Recursion, Hint) :-
    Recursion = recursion(_, _, _, _, differ(_)),
    (   is_deep(Recursion) -> Hint = "does this clause need a test that keeps it from going past the base case?"
    ;   Hint = "the search may only be too big; try a smaller case"
    ).
hint(recursion(_, _, Predicate, _, repeats(_)), Hint) :-
    format(string(Hint), "put another goal first, keep a list of what was visited, or add `:- table ~q.`", [Predicate]).
hint(running(Goal), "a tabled call finds all its answers first; has this one no end of them?") :-
    field(kind, Goal, tabled).
hint(test(Goal, [fail|_], _), "a loop that is driven by `fail` needs a last clause that succeeds") :-
    field(owner, Goal, Module:Name/Arity), functor(Head, Name, Arity), predicate_property(Module:Head, interpreted),
    findall(Body, clause(Module:Head, Body), Bodies), last(Bodies, Last),
    mentions(Last, fail/0), \+ mentions(Last, !/0).
hint(test(_, [Call|_], _), Hint) :- test_hint(Call, Hint).

slip_hint(spelling, _, _, "is one of the two misspelt?").
slip_hint(order, _, _, "these have the same elements, in another order").
slip_hint(type, _, _, "these look alike, but are of different types").
slip_hint(unevaluated, _, _, "arithmetic is worked out only by `is` and by comparisons such as `=:=`").
slip_hint(arity, _, _, "these have the same name, but not the same number of arguments").
slip_hint(wrapping, Wanted, Given, "if + and - are mode marks, remove them or run with --slides") :-
    member(Marked, [Wanted, Given]), ( Marked = +_ ; Marked = -_ ).

% Most facts match a call whose arguments are swapped with an unbound one, so that is no sign.
order_hint(Callee, Call, Hint) :-
    Call =.. [_|Arguments], append(Before, [First|Later], Arguments), append(Between, [Second|After], Later),
    nonvar(First), nonvar(Second), append([Before, [Second|Between], [First|After]], Swapped),
    heads(Callee, Heads), memberchk(_-Swapped, Heads), !,
    maplist(shown, [First, Second], Texts), format(string(Hint), "it would match with ~w and ~w swapped", Texts).

% The clause wants another value of an argument that the recursion never changes.
unchanged_hint(Module:Name/Arity, Site, Call, Hint) :-
    functor(Goal, Name, Arity), '$matching_clauses'(Module:Goal, _-Clauses),
    memberchk(clause(Wanted, _, Site), Clauses), nth1(At, Wanted, Value), arg(At, Call, Given), Value \= Given,
    findall(Place-Manner,
            (   member(clause(Head, Body, _), Clauses), nth1(At, Head, Before), sub_term(Step, Body),
                subsumes_term(goal(_, _:Goal, _), Step), Step = goal(Place, _:Inner, _), arg(At, Inner, After),
                ( Before == After -> Manner = same ; Manner = other )
            ),
            Recursions),
    Recursions = [First-same|_], \+ memberchk(_-other, Recursions), place(First, Where),
    shown(Value, Text),
    format(string(Hint), "the call at ~w passes argument ~d on unchanged, so it never becomes ~w", [Where, At, Text]).

predicate_hint(Module:Name/Arity, Hint) :-
    current_predicate(Module:Name/Arity), heads(Module:Name/Arity, [_|_]),
    current_predicate(Module:Other/Count), Other/Count \== Name/Arity,
    ( Other == Name -> abs(Count - Arity) =:= 1 ; Count == Arity, is_misspelt(Other, Name) ),
    functor(Head, Other, Count), predicate_property(Module:Head, number_of_clauses(1)),
    \+ is_called(Module, Other/Count), ( Other == Name -> \+ calls(Module, Other/Count, Name/Arity) ; true ),
    heads(Module:Other/Count, [Site-_]), place(Site, Place),
    format(string(Hint), "is the clause of ~q at ~w meant for ~q?", [Other/Count, Place, Name/Arity]).
predicate_hint(Module:Name/Arity, Hint) :-
    current_predicate(Module:Name/Arity), functor(Head, Name, Arity), \+ \+ clause(Module:Head, _),
    forall(clause(Module:Head, Body), mentions(Body, Name/Arity)),
    format(string(Hint), "every clause of ~q calls it again; is a base case missing?", [Name/Arity]).

is_called(Module, Callee) :- current_predicate(Module:Caller), calls(Module, Caller, Callee).

calls(Module, Name/Arity, Callee) :-
    functor(Head, Name, Arity), predicate_property(Module:Head, number_of_rules(Rules)), Rules > 0,
    \+ predicate_property(Module:Head, imported_from(_)), clause(Module:Head, Body), mentions(Body, Callee).

% Only as one of the goals that must all hold.
mentions(Body, Name/Arity) :- comma_list(Body, Goals), member(Goal, Goals), functor(Goal, Name, Arity), !.

test_hint(Left == Right, "`==` binds no variable; `=` does") :- unifiable(Left, Right, _).
test_hint(Left \= Right, "an unbound variable matches anything; put this test after the goals that bind it") :-
    ( var(Left) ; var(Right) ).
test_hint(Negation, "a negation gives no variable a value; put it after the goals that bind its variables") :-
    ( Negation = (\+ Goal) ; Negation = not(Goal) ), compound(Goal), arg(1, Goal, First), var(First).
test_hint(Value is Sum, "a variable cannot change its value; give the result a new name") :-
    compound(Sum), arg(1, Sum, Operand), Operand == Value.
test_hint(Value is Sum, "an integer does not match a float; `=:=` compares their values") :-
    number(Value), catch(Value =:= Sum, error(_, _), fail).
test_hint(Value is _, "the left side of `is` is not worked out; `=:=` compares two values") :- compound(Value).
test_hint(Goal, Hint) :-
    list_argument(Goal, List), nonvar(List), List \== [], List \= [_|_],
    shown(List, Text), format(string(Hint), "~w is not a list", [Text]).

list_argument(append(List, _, _), List).
list_argument(member(_, List), List).
list_argument(select(_, List, _), List).
list_argument(reverse(List, _), List).
list_argument(last(List, _), List).
