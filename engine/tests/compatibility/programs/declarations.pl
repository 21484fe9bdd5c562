:- det((pick/1, count/1)).
pick(1).
pick(2).

count(N) :- ( N =:= 0 -> true ; M is N - 1, count(M) ).

guarded(X) :- X > 0, $, X > 1.
guarded(_) :- writeln(second_clause).

size([], N0, N) => N = N0.
size([_|Rest], N0, N) => N1 is N0 + 1, size(Rest, N1, N).

:- module_transparent tool:note/1, tool:all/2.
:- dynamic board:seen/1.
tool:helper(1).
tool:helper(2).
:- tool:assertz((note(X) :- helper(X), !, assertz(seen(X)))).
:- tool:assertz((all(Goal, Count) :- note(_), aggregate_all(count, Goal, Count))).
:- tool:export(all/2), board:import(tool:all/2).

try(Goal) :- catch(( Goal -> writeln(yes) ; writeln(no) ), error(Error, _), ( functor(Error, Name, _), writeln(Name) )).

main :-
    forall(member(Goal, [pick(2), pick(_), pick(3), count(100000), guarded(2), guarded(1), guarded(0)]), try(Goal)),
    numlist(1, 50000, List), size(List, 0, Size), writeln(Size), try(size(none, 0, 0)),
    board:all(seen(_), Count), writeln(Count).
