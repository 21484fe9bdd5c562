% Keeps the debugger out of the arbiter and lets it into the players.
%
% The debugger shows no call that a library makes, so this is one even where the arbiter is the student's own copy.

:- module(checkers_tracing, [notrace/1, traced_call/4]).
:- meta_predicate notrace(0), traced_call(0, +, -, -).

%!  notrace(:Goal) is semidet.
%   Calls Goal once, unseen by the debugger, also if a player turns that on meanwhile.
notrace(Goal) :-
    (   nb_current('$debugger_caller', Caller) -> true ; Caller = top ),
    b_setval('$debugger_caller', hidden),
    once(Goal),
    b_setval('$debugger_caller', Caller).

%!  traced_call(:Goal, +Limits, -Outcome, -Inferences) is det.
%   As call_with_budget/3. Goal is at the top of a trace, and what follows it is unseen again.
traced_call(Goal, Limits, Outcome, Inferences) :-
    b_setval('$debugger_caller', top),
    statistics(inferences, Before),
    call_with_budget(Goal, Limits, Outcome),
    statistics(inferences, After),
    b_setval('$debugger_caller', hidden),
    Inferences is After - Before.
