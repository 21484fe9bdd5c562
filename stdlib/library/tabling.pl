:- module(tabling, [
    (table)/1, untable/1, undefined/0, call_delays/2, not_exists/1, current_table/2, abolish_module_tables/1
]).
:- meta_predicate table(:), untable(:), not_exists(0), call_delays(0, -), current_table(:, -).

%!  table(:Specification) is det.
%   The predicates keep the answers of each call, so they compute none twice and left recursion ends. Specification
%   is `Name/Arity`, `Name//Arity`, a head with a mode for each argument, or several with commas between. The mode `_`
%   or `+` tells answers apart. Of those that agree in these, `min`, `max`, `sum`, `first` (or `-`), `last`,
%   `lattice(Name/3)` and `po(Name/2)` make one.
table(Module:Specification) :- each_declared(Specification, Module, declare).

%!  untable(:Specification) is det.
%   The predicates are ordinary ones again.
untable(Module:Specification) :- each_declared(Specification, Module, undeclare).

each_declared(Specification, Module, Action) :-
    (   var(Specification) -> instantiation_error(Specification)
    ;   Specification = Inner:Rest -> must_be(atom, Inner), each_declared(Rest, Inner, Action)
    ;   Specification = (First, Rest) -> each_declared(First, Module, Action), each_declared(Rest, Module, Action)
    ;   is_list(Specification) -> forall(member(One, Specification), each_declared(One, Module, Action))
    ;   Specification = (Rest as Options) -> apply_options(Options, Rest, Module), each_declared(Rest, Module, Action)
    ;   head(Specification, Head) -> call(Action, Module, Head)
    ;   type_error(table_declaration, Specification)
    ).

head(Name/Arity, Head) :- !, must_be(atom, Name), must_be(nonneg, Arity), functor(Head, Name, Arity).
head(Name//Count, Head) :- !, must_be(nonneg, Count), Arity is Count + 2, head(Name/Arity, Head).
head(Head, Head) :- callable(Head).

% Variant tabling gives the answers of the first four. It would give stale or too many answers for the refused ones.
apply_options(Option, Specification, Module) :-
    (   var(Option) -> instantiation_error(Option)
    ;   Option = (First, Rest)
    ->  apply_options(First, Specification, Module), apply_options(Rest, Specification, Module)
    ;   memberchk(Option, [variant, subsumptive, shared, private]) -> true
    ;   Option == (dynamic) -> each_declared(Specification, Module, make_dynamic)
    ;   memberchk(Option, [incremental, monotonic, opaque, lazy])
    ->  Reason = 'tables do not follow changes to the database; call abolish_all_tables/0 after a change',
        throw(error(domain_error(table_option, Option), context((table)/1, Reason)))
    ;   domain_error(table_option, Option)
    ).

make_dynamic(Module, Head) :- functor(Head, Name, Arity), dynamic(Module:Name/Arity).

declare(Module, Head) :- Head =.. [_|Marks], modes(Marks, Module, Modes), '$table'(Module:Head, Modes).

undeclare(Module, Head) :- '$untable'(Module:Head).

modes([], _, []).
modes([Mark|Marks], Module, [Mode|Modes]) :-
    (   var(Mark) -> Mode = index
    ;   mode(Mark, Module, Mode) -> true
    ;   domain_error(tabled_mode, Mark)
    ),
    modes(Marks, Module, Modes).

mode(index, _, index).
mode(+, _, index).
mode(min, _, min).
mode(max, _, max).
mode(-, _, lattice(tabling:first)).
mode(first, _, lattice(tabling:first)).
mode(last, _, lattice(tabling:last)).
mode(sum, _, lattice(tabling:sum)).
mode(lattice(Predicate), Module, lattice(Name)) :- named(Predicate, Module, 3, lattice_arity, Name).
mode(po(Predicate), Module, po(Name)) :- named(Predicate, Module, 2, po_arity, Name).

named(Predicate, Context, Wanted, Domain, Module:Name) :-
    strip_module(Context:Predicate, Module, Plain),
    must_be(callable, Plain),
    (   atom(Plain) -> Name = Plain
    ;   head(Plain, Head), functor(Head, Name, Arity),
        ( Arity =:= Wanted -> true ; domain_error(Domain, Arity) )
    ).

first(Old, _, Old).
last(_, New, New).
sum(Old, New, Sum) :- Sum is Old + New.

%!  undefined is det.
%   Neither true nor false.
:- '$table'(undefined, []).
undefined :- tnot(undefined).

%!  not_exists(:Goal) is semidet.
%   As tnot/1, for any goal.
not_exists(Goal) :- tnot(tabled_call(Goal)).

:- '$table'(tabled_call(_), [index]).
tabled_call(Goal) :- call(Goal).

%!  call_delays(:Goal, -Condition) is nondet.
%   Calls Goal. Condition is `true` for an answer that is true, and `undefined` for one that tnot/1 has left open.
%
%   ?- call_delays(member(X, [a]), Condition).
%   X = a,
%   Condition = true.
call_delays(Goal, Condition) :-
    '$delays'(Before), call(Goal), '$delays'(After),
    ( same_term(Before, After) -> Condition = true ; Condition = undefined ).

%!  current_table(:Goal, -Table) is nondet.
%   A variant of Goal has a table, which Table stands for. An unbound Goal goes through those of its module.
current_table(Module:Goal, table(Module:Call)) :-
    (   var(Goal)
    ->  tabled_head(Module, Head), '$tabled_calls'(Module:Head, Calls), member(Call, Calls), copy_term(Call, Goal)
    ;   '$tabled_calls'(Module:Goal, Calls), member(Call, Calls), Call =@= Goal
    ->  true
    ).

%!  abolish_module_tables(+Module) is det.
%   Forgets the answers of the tabled predicates of Module.
abolish_module_tables(Module) :-
    must_be(atom, Module), forall(tabled_head(Module, Head), abolish_table_subgoals(Module:Head)).

tabled_head(Module, Head) :-
    current_predicate(_, Module:Head), predicate_property(Module:Head, tabled),
    \+ predicate_property(Module:Head, imported_from(_)).
