% AVL trees: t is empty, and t(Key, Value, Balance, Left, Right) has Balance <, - or > as its left side is deeper,
% level with or shallower than its right.
:- module(assoc,
          [ empty_assoc/1, is_assoc/1, get_assoc/3, get_assoc/5, put_assoc/4, del_assoc/4, del_min_assoc/4,
            del_max_assoc/4, gen_assoc/3, list_to_assoc/2, ord_list_to_assoc/2, assoc_to_list/2, assoc_to_keys/2,
            assoc_to_values/2, min_assoc/3, max_assoc/3, map_assoc/2, map_assoc/3
          ]).
:- meta_predicate map_assoc(1, ?), map_assoc(2, ?, ?).

%!  empty_assoc(?Assoc) is semidet.
%   Assoc is the association with no keys.
empty_assoc(t).

%!  is_assoc(@Term) is semidet.
%   Term is a balanced association with its keys in order.
is_assoc(Term) :- height(Term, _), assoc_to_keys(Term, Keys), sort(Keys, Sorted), Sorted == Keys.

height(Tree, Height) :-
    nonvar(Tree),
    (   Tree == t -> Height = 0
    ;   Tree = t(_, _, Balance, L, R), height(L, HL), height(R, HR),
        abs(HL - HR) =< 1, balance(HL, HR, Expected), Balance == Expected, Height is max(HL, HR) + 1
    ).

balance(HL, HR, Balance) :- ( HL > HR -> Balance = (<) ; HL < HR -> Balance = (>) ; Balance = (-) ).

%!  get_assoc(+Key, +Assoc, -Value) is semidet.
%   Assoc gives Key this Value.
get_assoc(Key, Assoc, Value) :-
    (   var(Assoc) -> instantiation_error(Assoc)
    ;   Assoc = t(_, _, _, _, _) -> find(Assoc, Key, Value)
    ;   Assoc \== t, type_error(btree, Assoc)
    ).

find(t(K, V, _, L, R), Key, Value) :-
    compare(Order, Key, K),
    ( Order == (<) -> find(L, Key, Value) ; Order == (>) -> find(R, Key, Value) ; Value = V ).

%!  get_assoc(+Key, +Assoc0, ?Old, -Assoc, ?New) is semidet.
%   Key has the value Old in Assoc0 and New in Assoc.
get_assoc(Key, Assoc0, Old, Assoc, New) :- get_assoc(Key, Assoc0, Old), put_assoc(Key, Assoc0, New, Assoc).

%!  put_assoc(+Key, +Assoc0, +Value, -Assoc) is det.
%   Assoc is Assoc0 with Key given this Value.
put_assoc(Key, Assoc0, Value, Assoc) :-
    ( var(Assoc0) -> instantiation_error(Assoc0) ; insert(Assoc0, Key, Value, Assoc, _) ).

insert(t, Key, Value, t(Key, Value, -, t, t), yes).
insert(t(K, V, B, L, R), Key, Value, Tree, Grew) :-
    compare(Order, Key, K),
    (   Order == (<)
    ->  insert(L, Key, Value, L1, Deeper),
        ( Deeper == no -> Tree = t(K, V, B, L1, R), Grew = no ; tip_left(B, K, V, L1, R, Tree), grew(B, Grew) )
    ;   Order == (>)
    ->  insert(R, Key, Value, R1, Deeper),
        ( Deeper == no -> Tree = t(K, V, B, L, R1), Grew = no ; tip_right(B, K, V, L, R1, Tree), grew(B, Grew) )
    ;   Tree = t(K, Value, B, L, R), Grew = no
    ).

grew(-, yes).
grew(<, no).
grew(>, no).

% The left side has gained a level on the right one; the first argument is the balance before.
tip_left(>, K, V, L, R, t(K, V, -, L, R)).
tip_left(-, K, V, L, R, t(K, V, <, L, R)).
tip_left(<, K, V, t(LK, LV, LB, LL, LR), R, Tree) :- rotate_right(LB, LK, LV, LL, LR, K, V, R, Tree).

tip_right(<, K, V, L, R, t(K, V, -, L, R)).
tip_right(-, K, V, L, R, t(K, V, >, L, R)).
tip_right(>, K, V, L, t(RK, RV, RB, RL, RR), Tree) :- rotate_left(RB, RK, RV, RL, RR, K, V, L, Tree).

rotate_right(<, LK, LV, LL, LR, K, V, R, t(LK, LV, -, LL, t(K, V, -, LR, R))).
rotate_right(-, LK, LV, LL, LR, K, V, R, t(LK, LV, >, LL, t(K, V, <, LR, R))).
rotate_right(>, LK, LV, LL, t(MK, MV, MB, ML, MR), K, V, R, t(MK, MV, -, t(LK, LV, B1, LL, ML), t(K, V, B2, MR, R))) :-
    shared_out(MB, B1, B2).

rotate_left(>, RK, RV, RL, RR, K, V, L, t(RK, RV, -, t(K, V, -, L, RL), RR)).
rotate_left(-, RK, RV, RL, RR, K, V, L, t(RK, RV, <, t(K, V, >, L, RL), RR)).
rotate_left(<, RK, RV, t(MK, MV, MB, ML, MR), RR, K, V, L, t(MK, MV, -, t(K, V, B1, L, ML), t(RK, RV, B2, MR, RR))) :-
    shared_out(MB, B1, B2).

% The balances of the two nodes that take over the subtrees of the middle one.
shared_out(<, -, >).
shared_out(-, -, -).
shared_out(>, <, -).

%!  del_assoc(+Key, +Assoc0, ?Value, -Assoc) is semidet.
%   Assoc is Assoc0 without Key, which had this Value.
del_assoc(Key, Assoc0, Value, Assoc) :-
    ( var(Assoc0) -> instantiation_error(Assoc0) ; remove(Assoc0, Key, Value, Assoc, _) ).

remove(t(K, V, B, L, R), Key, Value, Tree, Shrank) :-
    compare(Order, Key, K),
    (   Order == (<) -> remove(L, Key, Value, L1, S), after_left(S, B, K, V, L1, R, Tree, Shrank)
    ;   Order == (>) -> remove(R, Key, Value, R1, S), after_right(S, B, K, V, L, R1, Tree, Shrank)
    ;   Value = V,
        (   R == t -> Tree = L, Shrank = yes
        ;   remove_min(R, K1, V1, R1, S), after_right(S, B, K1, V1, L, R1, Tree, Shrank)
        )
    ).

after_left(no, B, K, V, L, R, t(K, V, B, L, R), no).
after_left(yes, B, K, V, L, R, Tree, Shrank) :- tip_right(B, K, V, L, R, New), shrank(New, Shrank), Tree = New.

after_right(no, B, K, V, L, R, t(K, V, B, L, R), no).
after_right(yes, B, K, V, L, R, Tree, Shrank) :- tip_left(B, K, V, L, R, New), shrank(New, Shrank), Tree = New.

shrank(t(_, _, B, _, _), Shrank) :- ( B == (-) -> Shrank = yes ; Shrank = no ).

%!  del_min_assoc(+Assoc0, ?Key, ?Value, -Assoc) is semidet.
%   Assoc is Assoc0 without its smallest Key, which had this Value.
del_min_assoc(Assoc0, Key, Value, Assoc) :-
    ( var(Assoc0) -> instantiation_error(Assoc0) ; remove_min(Assoc0, Key, Value, Assoc, _) ).

remove_min(t(K, V, B, L, R), Key, Value, Tree, Shrank) :-
    (   L == t -> Key = K, Value = V, Tree = R, Shrank = yes
    ;   remove_min(L, Key, Value, L1, S), after_left(S, B, K, V, L1, R, Tree, Shrank)
    ).

%!  del_max_assoc(+Assoc0, ?Key, ?Value, -Assoc) is semidet.
%   Assoc is Assoc0 without its largest Key, which had this Value.
del_max_assoc(Assoc0, Key, Value, Assoc) :- max_assoc(Assoc0, Key, Value), del_assoc(Key, Assoc0, _, Assoc).

%!  gen_assoc(?Key, +Assoc, ?Value) is nondet.
%   Assoc gives Key this Value. Enumerates the keys in rising order.
gen_assoc(Key, Assoc, Value) :-
    (   var(Assoc) -> instantiation_error(Assoc)
    ;   ground(Key) -> get_assoc(Key, Assoc, Value)
    ;   entry(Assoc, Key, Value)
    ).

entry(t(K, V, _, L, R), Key, Value) :- ( entry(L, Key, Value) ; Key = K, Value = V ; entry(R, Key, Value) ).

%!  list_to_assoc(+Pairs, -Assoc) is det.
%   Assoc holds the Key-Value pairs, whose keys must differ.
list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs), keysort(Pairs, Sorted),
    ( rising(Sorted) -> from_sorted(Sorted, Assoc) ; domain_error(unique_key_pairs, Pairs) ).

%!  ord_list_to_assoc(+Pairs, -Assoc) is det.
%   As list_to_assoc/2, for pairs in rising order of key.
ord_list_to_assoc(Pairs, Assoc) :-
    ( rising(Pairs) -> from_sorted(Pairs, Assoc) ; domain_error(key_ordered_pairs, Pairs) ).

rising([]).
rising([K-_|Pairs]) :- rising(Pairs, K).

rising([], _).
rising([K-_|Pairs], Before) :- Before @< K, rising(Pairs, K).

from_sorted(Pairs, Assoc) :- length(Pairs, Count), build(Count, Pairs, [], _, Assoc).

build(Count, Pairs, Rest, Height, Tree) :-
    (   Count =:= 0 -> Rest = Pairs, Height = 0, Tree = t
    ;   Left is Count // 2, Right is Count - Left - 1,
        build(Left, Pairs, [K-V|After], HL, L), build(Right, After, Rest, HR, R),
        Height is HL + 1, balance(HL, HR, B), Tree = t(K, V, B, L, R)
    ).

%!  assoc_to_list(+Assoc, -Pairs) is det.
%   Pairs lists each Key-Value of Assoc in rising order of key.
assoc_to_list(Assoc, Pairs) :-
    ( var(Assoc) -> instantiation_error(Assoc) ; pairs(Assoc, Pairs, []) ).

pairs(t, Pairs, Pairs).
pairs(t(K, V, _, L, R), Pairs, Tail) :- pairs(L, Pairs, [K-V|Later]), pairs(R, Later, Tail).

%!  assoc_to_keys(+Assoc, -Keys) is det.
%   Keys lists the keys of Assoc in rising order.
assoc_to_keys(Assoc, Keys) :-
    ( var(Assoc) -> instantiation_error(Assoc) ; keys(Assoc, Keys, []) ).

keys(t, Keys, Keys).
keys(t(K, _, _, L, R), Keys, Tail) :- keys(L, Keys, [K|Later]), keys(R, Later, Tail).

%!  assoc_to_values(+Assoc, -Values) is det.
%   Values lists the values of Assoc in rising order of key.
assoc_to_values(Assoc, Values) :-
    ( var(Assoc) -> instantiation_error(Assoc) ; values(Assoc, Values, []) ).

values(t, Values, Values).
values(t(_, V, _, L, R), Values, Tail) :- values(L, Values, [V|Later]), values(R, Later, Tail).

%!  min_assoc(+Assoc, -Key, -Value) is semidet.
%   Key is the smallest key of Assoc, and has this Value.
min_assoc(Assoc, Key, Value) :-
    (   var(Assoc) -> instantiation_error(Assoc)
    ;   Assoc = t(K, V, _, L, _), ( L == t -> Key = K, Value = V ; min_assoc(L, Key, Value) )
    ).

%!  max_assoc(+Assoc, -Key, -Value) is semidet.
%   Key is the largest key of Assoc, and has this Value.
max_assoc(Assoc, Key, Value) :-
    (   var(Assoc) -> instantiation_error(Assoc)
    ;   Assoc = t(K, V, _, _, R), ( R == t -> Key = K, Value = V ; max_assoc(R, Key, Value) )
    ).

%!  map_assoc(:Goal, +Assoc) is semidet.
%   Goal holds for every value of Assoc.
map_assoc(Goal, Assoc) :- assoc_to_values(Assoc, Values), maplist(Goal, Values).

%!  map_assoc(:Goal, +Assoc0, -Assoc) is semidet.
%   Assoc has the keys of Assoc0, with values that Goal(Old, New) gives.
map_assoc(Goal, Assoc0, Assoc) :-
    ( var(Assoc0), var(Assoc) -> instantiation_error(Assoc0) ; map(Assoc0, Goal, Assoc) ).

map(t, _, t).
map(t(K, V0, B, L0, R0), Goal, t(K, V, B, L, R)) :- map(L0, Goal, L), call(Goal, V0, V), map(R0, Goal, R).
