:- module(determinism, [($)/1, ($)/0, '$rest_of_clause'/2, '$not_det'/3]).
:- meta_predicate $(0), '$rest_of_clause'(0, +).

%!  $(:Goal) is det.
%   Calls Goal, and raises a determinism_error if it fails or leaves a choice point.
$(Qualified) :- strip_module(Qualified, _, Goal), one_answer(Qualified, Goal, goal).

%!  $ is det.
%   A cut, after which the rest of the clause must succeed and leave no choice point.
($) :- '$no_effect'('$/0 in a branch, or in a clause that was not loaded from a file,').

%!  '$rest_of_clause'(:Goals, +Indicator) is det.
%   The loader puts this around the goals after $/0.
'$rest_of_clause'(Goals, Indicator) :- one_answer(Goals, Indicator, guard).

one_answer(Goal, Culprit, Declaration) :-
    (   call_cleanup(Goal, Last = true)
    *-> ( Last == true -> true ; !, '$not_det'(Culprit, nondet, Declaration) )
    ;   '$not_det'(Culprit, fail, Declaration)
    ).

%!  '$not_det'(+Culprit, +Found, +Declaration) is semidet.
%   Does what the flag determinism_error says, and then goes on as the goal did.
'$not_det'(Culprit, Found, Declaration) :-
    current_prolog_flag(determinism_error, Action),
    Error = error(determinism_error(Culprit, det, Found, Declaration), _),
    (   Action == error -> throw(Error)
    ;   Action == warning -> print_message(warning, Error)
    ;   true
    ),
    Found == nondet.
