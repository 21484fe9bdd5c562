% library(apply) over more lists than most programs need.
:- module(apply_wide, [maplist/7, foldl/7, scanl/6, scanl/7]).
:- meta_predicate
    maplist(6, ?, ?, ?, ?, ?, ?), foldl(6, ?, ?, ?, ?, +, -), scanl(5, ?, ?, ?, +, -), scanl(6, ?, ?, ?, ?, +, -).

%!  maplist(:Goal, ?As, ?Bs, ?Cs, ?Ds, ?Es, ?Fs) is nondet.
%!  foldl(:Goal, ?As, ?Bs, ?Cs, ?Ds, +Start, -End) is nondet.
%!  scanl(:Goal, ?As, ?Bs, ?Cs, +Start, -Values) is nondet.
%!  scanl(:Goal, ?As, ?Bs, ?Cs, ?Ds, +Start, -Values) is nondet.
%   As maplist/2, foldl/4 and scanl/4, for more lists.
maplist(Goal, As, Bs, Cs, Ds, Es, Fs) :- map(As, Bs, Cs, Ds, Es, Fs, Goal).
foldl(Goal, As, Bs, Cs, Ds, V0, V) :- fold(As, Bs, Cs, Ds, Goal, V0, V).
scanl(Goal, As, Bs, Cs, V0, [V0|Vs]) :- scan(As, Bs, Cs, Goal, V0, Vs).
scanl(Goal, As, Bs, Cs, Ds, V0, [V0|Vs]) :- scan(As, Bs, Cs, Ds, Goal, V0, Vs).

map([], [], [], [], [], [], _).
map([A|As], [B|Bs], [C|Cs], [D|Ds], [E|Es], [F|Fs], Goal) :-
    call(Goal, A, B, C, D, E, F), map(As, Bs, Cs, Ds, Es, Fs, Goal).

fold([], [], [], [], _, V, V).
fold([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, V0, V) :- call(Goal, A, B, C, D, V0, V1), fold(As, Bs, Cs, Ds, Goal, V1, V).

scan([], [], [], _, _, []).
scan([A|As], [B|Bs], [C|Cs], Goal, V0, [V|Vs]) :- call(Goal, A, B, C, V0, V), scan(As, Bs, Cs, Goal, V, Vs).

scan([], [], [], [], _, _, []).
scan([A|As], [B|Bs], [C|Cs], [D|Ds], Goal, V0, [V|Vs]) :-
    call(Goal, A, B, C, D, V0, V), scan(As, Bs, Cs, Ds, Goal, V, Vs).
