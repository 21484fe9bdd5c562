:- module(aggregate, [aggregate_all/3, aggregate_all/4, aggregate/3, aggregate/4, foreach/2]).
:- meta_predicate
    aggregate_all(?, 0, -), aggregate_all(?, ?, ^, -), aggregate(?, ^, -), aggregate(?, ?, ^, -), foreach(0, 0).

%!  aggregate_all(+Spec, :Goal, -Result) is semidet.
%   Result sums up all solutions of Goal. Spec is count, sum(X), max(X), min(X), max(X, Witness), min(X, Witness),
%   bag(X), set(X), or a term whose arguments are these. Sums, maxima and minima evaluate X. A maximum or minimum of
%   no solutions fails.
%
%   ?- aggregate_all(max(N, Name), member(Name-N, [ann-3, bob-7]), Best).
%   Best = max(7, bob).
aggregate_all(Spec, Goal, Result) :-
    (   Spec == count
    ->  Total = total(0),
        ( call(Goal), Total = total(N0), N is N0 + 1, '$update'(1, Total, N), fail ; arg(1, Total, Result) )
    ;   nonvar(Spec), Spec = sum(X)
    ->  Total = total(0),
        ( call(Goal), Total = total(N0), N is N0 + X, '$update'(1, Total, N), fail ; arg(1, Total, Result) )
    ;   template(Spec, Template), solutions(Template, Goal, Values), summary(Spec, Values, Result)
    ).

solutions(Template, Goal, Values) :-
    strip_module(Goal, Module, Plain),
    ( nonvar(Plain), Plain = _^Inner -> solutions(Template, Module:Inner, Values) ; findall(Template, Goal, Values) ).

%!  aggregate_all(+Spec, ?Discriminator, :Goal, -Result) is semidet.
%   As aggregate_all/3, counting solutions with the same Discriminator and values once.
aggregate_all(Spec, Discriminator, Goal, Result) :-
    template(Spec, Template), solutions(Discriminator-Template, Goal, Pairs), sort(Pairs, Distinct),
    pairs_values(Distinct, Values), summary(Spec, Values, Result).

%!  aggregate(+Spec, :Goal, -Result) is nondet.
%   As aggregate_all/3, once for each binding of the free variables of Goal, as in bagof/3.
aggregate(Spec, Goal, Result) :-
    template(Spec, Template), bagof(Template, Goal, Values), summary(Spec, Values, Result).

%!  aggregate(+Spec, ?Discriminator, :Goal, -Result) is nondet.
%   As aggregate/3, counting solutions with the same Discriminator and values once.
aggregate(Spec, Discriminator, Goal, Result) :-
    template(Spec, Template), setof(Discriminator-Template, Goal, Pairs),
    pairs_values(Pairs, Values), summary(Spec, Values, Result).

% What to collect from each solution.
template(Spec, Template) :-
    (   var(Spec) -> instantiation_error(Spec)
    ;   simple_template(Spec, Simple) -> Template = Simple
    ;   compound(Spec) -> Spec =.. [_|Specs], maplist(template, Specs, Template)
    ;   domain_error(aggregate_template, Spec)
    ).

simple_template(count, 1).
simple_template(sum(X), X).
simple_template(max(X), X).
simple_template(min(X), X).
simple_template(max(X, Witness), max(X, Witness)).
simple_template(min(X, Witness), min(X, Witness)).
simple_template(bag(X), X).
simple_template(set(X), X).

summary(Spec, Values, Result) :-
    (   simple_template(Spec, _) -> simple_summary(Spec, Values, Result)
    ;   Spec =.. [Name|Specs], columns(Specs, Values, Results), Result =.. [Name|Results]
    ).

columns([], _, []).
columns([Spec|Specs], Rows, [Result|Results]) :-
    maplist(first_and_rest, Rows, Column, Rests), summary(Spec, Column, Result), columns(Specs, Rests, Results).

first_and_rest([X|Xs], X, Xs).

simple_summary(count, Values, Count) :- length(Values, Count).
simple_summary(sum(_), Values, Sum) :- sum_list(Values, Sum).
simple_summary(max(_), [X|Xs], Max) :- First is X, max_list([First|Xs], Max).
simple_summary(min(_), [X|Xs], Min) :- First is X, min_list([First|Xs], Min).
simple_summary(max(_, _), [X|Xs], Max) :- best([X|Xs], 1, X, Max).
simple_summary(min(_, _), [X|Xs], Min) :- best([X|Xs], -1, X, Min).
simple_summary(bag(_), Values, Values).
simple_summary(set(_), Values, Set) :- sort(Values, Set).

best([], _, Best, Best).
best([Candidate|Candidates], Sign, Best0, Best) :-
    arg(1, Candidate, X), arg(1, Best0, Y),
    (   \+ number(X)
    ->  Value is X, Candidate =.. [Name, _, Witness], Evaluated =.. [Name, Value, Witness],
        best([Evaluated|Candidates], Sign, Best0, Best)
    ;   ( \+ number(Y) ; Sign * X > Sign * Y ) -> best(Candidates, Sign, Candidate, Best)
    ;   best(Candidates, Sign, Best0, Best)
    ).

%!  foreach(:Generator, :Goal) is nondet.
%   Runs the conjunction of Goal for every solution of Generator. Unlike forall/2, it keeps Goal's bindings.
foreach(Generator, Goal) :-
    term_variables(Generator, Own), term_variables(Own-Goal, Vars), append(Own, Shared, Vars),
    findall(Own, Generator, Solutions), call_each(Solutions, (Own-Shared)-Goal, Shared).

% Each instance shares the ground parts of Goal, so an update in one of them shows.
call_each([], _, _).
call_each([Values|Solutions], Pattern, Shared) :-
    '$call_copy'(Pattern, Values-Shared), call_each(Solutions, Pattern, Shared).
