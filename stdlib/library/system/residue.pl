:- module(residue, [call_residue_vars/2, '$note_attvar'/1]).
:- meta_predicate call_residue_vars(0, -).

%!  call_residue_vars(:Goal, -Variables) is nondet.
%   Calls Goal. Variables are those that it has left with new constraints, also if no term of Goal has them.
%
%   ?- call_residue_vars(dif(_, a), Variables), length(Variables, Count).
%   Variables = [_A],
%   Count = 1,
%   dif(_A, a).
call_residue_vars(Goal, Variables) :-
    term_attvars(Goal, Earlier), maplist(get_attrs, Earlier, Before), noted(Outer),
    b_setval('$residue', []),
    setup_call_cleanup('$watch_residue'(true), Goal, '$watch_residue'(false)),
    noted(Newest), append(Newest, Outer, All), b_setval('$residue', All),
    reverse(Newest, Made), term_attvars(Made-Goal, Candidates),
    unchanged(Earlier, Before, Unchanged), term_variables(Unchanged, Old), term_variables(Old-Candidates, Both),
    append(Old, Variables, Both).

unchanged([], [], []).
unchanged([Var|Vars], [Before|Rest], Unchanged) :-
    ( get_attrs(Var, Now), Now == Before -> Unchanged = [Var|More] ; Unchanged = More ),
    unchanged(Vars, Rest, More).

noted(Vars) :- ( nb_current('$residue', Noted) -> Vars = Noted ; Vars = [] ).

%!  '$note_attvar'(+Var) is det.
%   Runs for each variable that gets its first attribute inside call_residue_vars/2.
'$note_attvar'(Var) :- noted(Vars), b_setval('$residue', [Var|Vars]).
