% There is one thread, so these run their goals in turn.
:- module(thread, [concurrent_maplist/2, concurrent_maplist/3, concurrent_maplist/4, concurrent_forall/2]).
:- meta_predicate
    concurrent_maplist(1, +), concurrent_maplist(2, +, ?), concurrent_maplist(3, +, ?, ?), concurrent_forall(0, 0).

%!  concurrent_maplist(:Goal, +Xs) is semidet.
%!  concurrent_maplist(:Goal, +Xs, ?Ys) is semidet.
%!  concurrent_maplist(:Goal, +Xs, ?Ys, ?Zs) is semidet.
%   As maplist/2,3,4, with the first solution for each element. They run in turn.
concurrent_maplist(Goal, Xs) :- maplist(first(Goal), Xs).
concurrent_maplist(Goal, Xs, Ys) :- maplist(first(Goal), Xs, Ys).
concurrent_maplist(Goal, Xs, Ys, Zs) :- maplist(first(Goal), Xs, Ys, Zs).

first(Goal, X) :- call(Goal, X), !.
first(Goal, X, Y) :- call(Goal, X, Y), !.
first(Goal, X, Y, Z) :- call(Goal, X, Y, Z), !.

%!  concurrent_forall(:Generator, :Test) is semidet.
%   The same as forall/2.
concurrent_forall(Generator, Test) :- forall(Generator, Test).
