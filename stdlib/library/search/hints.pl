% Stands in for a step or a goal test that names no predicate, and adds to the error what may have been meant.
:- module(search_hints, [unknown_goal/2, unknown_step/5]).

%!  unknown_goal(+Qualified, +State) is semidet.
%   Calls a goal test that may be the state to reach.
unknown_goal(Qualified, State) :-
    strip_module(Qualified, Module, Goal),
    (   var(Goal) -> call(Module:Goal, State)
    ;   ( ground(Goal) -> Test = (==) ; Test = (=) ), shown(Goal, Shown),
        format(atom(Hint), 'the goal of a search is a test; to reach the state ~w, write ~w(~w)', [Shown, Test, Shown]),
        hinted(Module:Goal, [State], Hint)
    ).

%!  unknown_step(+Qualified, +State, -Move, -Next, -Cost) is nondet.
%   Calls a step that may have too few arguments.
unknown_step(Step, State, Move, Next, Cost) :-
    strip_module(Step, _, Plain), shown(Plain, Shown), step_hint(Step, Shown, Hint),
    hinted(Step, [State, Move, Next, Cost], Hint).

step_hint(Step, Shown, Hint) :-
    (   '$search_can_call'(Step, 2)
    ->  format(atom(Advice), 'one with two arguments needs edges/1: write edges(~w)', [Shown])
    ;   '$search_can_call'(Step, 3) -> Advice = 'give it the one that it lacks, such as a cost of 1'
    ;   Advice = 'others need edges/1, successors/1 or moves/3'
    ),
    atom_concat('a step takes State, Move, Next and Cost; ', Advice, Hint).

% The call is still made, since the flag `unknown` may let it fail, or a callback may have defined the predicate.
hinted(Qualified, Arguments, Hint) :-
    length(Arguments, More), Call =.. [call, Qualified|Arguments],
    (   '$search_can_call'(Qualified, More) -> call(Call)
    ;   catch(Call, error(Formal, Context), rethrow(Formal, Context, Hint))
    ).

rethrow(Formal, Context, Hint) :-
    (   ( subsumes_term(existence_error(procedure, _), Formal) ; subsumes_term(type_error(callable, _), Formal) )
    ->  ignore(Context = context(Culprit, _)), throw(error(Formal, context(Culprit, Hint)))
    ;   throw(error(Formal, Context))
    ).

shown(Term, Text) :-
    copy_term_nat(Term, Copy), term_variables(Copy, Variables), maplist(=('$VAR'('_')), Variables),
    Options = [quoted(true), numbervars(true), spacing(next_argument), priority(999), max_depth(30)],
    format(atom(Text), '~W', [Copy, Options]).
