:- module(apply,
          [ maplist/2, maplist/3, maplist/4, maplist/5, maplist/6, foldl/4, foldl/5, foldl/6, scanl/4, scanl/5,
            include/3, exclude/3, partition/4, partition/5, convlist/3
          ]).
:- meta_predicate
    maplist(1, ?), maplist(2, ?, ?), maplist(3, ?, ?, ?), maplist(4, ?, ?, ?, ?), maplist(5, ?, ?, ?, ?, ?),
    foldl(3, ?, +, -), foldl(4, ?, ?, +, -), foldl(5, ?, ?, ?, +, -), scanl(3, ?, +, -), scanl(4, ?, ?, +, -),
    include(1, +, -), exclude(1, +, -), partition(1, +, -, -), partition(2, +, -, -, -), convlist(2, +, -).

%!  maplist(:Goal, ?Xs) is nondet.
%!  maplist(:Goal, ?Xs, ?Ys) is nondet.
%!  maplist(:Goal, ?Xs, ?Ys, ?Zs) is nondet.
%!  maplist(:Goal, ?Xs, ?Ys, ?Zs, ?Us) is nondet.
%!  maplist(:Goal, ?Xs, ?Ys, ?Zs, ?Us, ?Vs) is nondet.
%   Goal holds for the first elements of the lists, for their second elements, and so on.
%
%   ?- maplist(succ, [1, 2, 3], List).
%   List = [2, 3, 4].
maplist(Goal, Xs) :- map(Xs, Goal).
maplist(Goal, Xs, Ys) :- map(Xs, Ys, Goal).
maplist(Goal, Xs, Ys, Zs) :- map(Xs, Ys, Zs, Goal).
maplist(Goal, Xs, Ys, Zs, Us) :- map(Xs, Ys, Zs, Us, Goal).
maplist(Goal, Xs, Ys, Zs, Us, Vs) :- map(Xs, Ys, Zs, Us, Vs, Goal).

map([], _).
map([X|Xs], Goal) :- call(Goal, X), map(Xs, Goal).

map([], [], _).
map([X|Xs], [Y|Ys], Goal) :- call(Goal, X, Y), map(Xs, Ys, Goal).

map([], [], [], _).
map([X|Xs], [Y|Ys], [Z|Zs], Goal) :- call(Goal, X, Y, Z), map(Xs, Ys, Zs, Goal).

map([], [], [], [], _).
map([X|Xs], [Y|Ys], [Z|Zs], [U|Us], Goal) :- call(Goal, X, Y, Z, U), map(Xs, Ys, Zs, Us, Goal).

map([], [], [], [], [], _).
map([X|Xs], [Y|Ys], [Z|Zs], [U|Us], [V|Vs], Goal) :- call(Goal, X, Y, Z, U, V), map(Xs, Ys, Zs, Us, Vs, Goal).

%!  foldl(:Goal, ?Xs, +Start, -End) is nondet.
%!  foldl(:Goal, ?Xs, ?Ys, +Start, -End) is nondet.
%!  foldl(:Goal, ?Xs, ?Ys, ?Zs, +Start, -End) is nondet.
%   Goal takes each element in turn, then the value so far, and gives the next value.
%
%   ?- foldl(plus, [1, 2, 3], 0, Sum).
%   Sum = 6.
foldl(Goal, Xs, V0, V) :- fold(Xs, Goal, V0, V).
foldl(Goal, Xs, Ys, V0, V) :- fold(Xs, Ys, Goal, V0, V).
foldl(Goal, Xs, Ys, Zs, V0, V) :- fold(Xs, Ys, Zs, Goal, V0, V).

fold([], _, V, V).
fold([X|Xs], Goal, V0, V) :- call(Goal, X, V0, V1), fold(Xs, Goal, V1, V).

fold([], [], _, V, V).
fold([X|Xs], [Y|Ys], Goal, V0, V) :- call(Goal, X, Y, V0, V1), fold(Xs, Ys, Goal, V1, V).

fold([], [], [], _, V, V).
fold([X|Xs], [Y|Ys], [Z|Zs], Goal, V0, V) :- call(Goal, X, Y, Z, V0, V1), fold(Xs, Ys, Zs, Goal, V1, V).

%!  scanl(:Goal, ?Xs, +Start, -Values) is nondet.
%!  scanl(:Goal, ?Xs, ?Ys, +Start, -Values) is nondet.
%   Values lists Start and every value that foldl/4 passes through.
scanl(Goal, Xs, V0, [V0|Vs]) :- scan(Xs, Goal, V0, Vs).
scanl(Goal, Xs, Ys, V0, [V0|Vs]) :- scan(Xs, Ys, Goal, V0, Vs).

scan([], _, _, []).
scan([X|Xs], Goal, V0, [V|Vs]) :- call(Goal, X, V0, V), scan(Xs, Goal, V, Vs).

scan([], [], _, _, []).
scan([X|Xs], [Y|Ys], Goal, V0, [V|Vs]) :- call(Goal, X, Y, V0, V), scan(Xs, Ys, Goal, V, Vs).

%!  include(:Test, +List, -Included) is det.
%   Included is the elements of List that pass Test.
%
%   ?- include(integer, [1, a, 2], Kept).
%   Kept = [1, 2].
include(Test, List, Included) :- passing(List, Test, Included).

passing([], _, []).
passing([X|Xs], Test, Ys) :- ( call(Test, X) -> Ys = [X|Ys1] ; Ys = Ys1 ), passing(Xs, Test, Ys1).

%!  exclude(:Test, +List, -Rest) is det.
%   Rest is the elements of List that fail Test.
exclude(Test, List, Rest) :- failing(List, Test, Rest).

failing([], _, []).
failing([X|Xs], Test, Ys) :- ( call(Test, X) -> Ys = Ys1 ; Ys = [X|Ys1] ), failing(Xs, Test, Ys1).

%!  partition(:Test, +List, -Included, -Excluded) is det.
%   Included is the elements of List that pass Test, and Excluded the others.
%
%   ?- partition(>(3), [1, 4, 2, 5], Small, Large).
%   Small = [1, 2],
%   Large = [4, 5].
partition(Test, List, Included, Excluded) :- split(List, Test, Included, Excluded).

split([], _, [], []).
split([X|Xs], Test, In, Out) :-
    (   call(Test, X) -> In = [X|In1], split(Xs, Test, In1, Out)
    ;   Out = [X|Out1], split(Xs, Test, In, Out1)
    ).

%!  partition(:Compare, +List, -Less, -Equal, -Greater) is semidet.
%   Shares out List by whether Compare gives <, = or > for an element.
partition(Compare, List, Less, Equal, Greater) :- split(List, Compare, Less, Equal, Greater).

split([], _, [], [], []).
split([X|Xs], Compare, Less, Equal, Greater) :-
    call(Compare, X, Order),
    (   Order == (<) -> Less = [X|Less1], split(Xs, Compare, Less1, Equal, Greater)
    ;   Order == (=) -> Equal = [X|Equal1], split(Xs, Compare, Less, Equal1, Greater)
    ;   Order == (>) -> Greater = [X|Greater1], split(Xs, Compare, Less, Equal, Greater1)
    ;   must_be(oneof([<, =, >]), Order)
    ).

%!  convlist(:Goal, +Xs, -Ys) is det.
%   As maplist/3, but leaves out the elements for which Goal fails.
convlist(Goal, Xs, Ys) :- convert(Xs, Goal, Ys).

convert([], _, []).
convert([X|Xs], Goal, Ys) :- ( call(Goal, X, Y) -> Ys = [Y|Ys1] ; Ys = Ys1 ), convert(Xs, Goal, Ys1).
