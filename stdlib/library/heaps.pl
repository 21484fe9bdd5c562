% Pairing heaps: heap(Tree, Size), where Tree is nil or t(Key, Priority, Subtrees). The least priority comes first.
:- module(heaps,
          [ empty_heap/1, singleton_heap/3, is_heap/1, add_to_heap/4, get_from_heap/4, delete_from_heap/4,
            min_of_heap/3, min_of_heap/5, heap_size/2, list_to_heap/2, heap_to_list/2, merge_heaps/3
          ]).

%!  empty_heap(?Heap) is semidet.
%   Heap holds nothing.
empty_heap(heap(nil, 0)).

%!  singleton_heap(?Heap, ?Priority, ?Key) is semidet.
%   Heap holds only Key, at Priority.
singleton_heap(heap(t(Key, Priority, []), 1), Priority, Key).

%!  is_heap(@Term) is semidet.
%   Term is a heap.
is_heap(Term) :-
    nonvar(Term), Term = heap(Tree, Size), integer(Size),
    ( Tree == nil -> Size =:= 0 ; nonvar(Tree), Tree = t(_, Least, _), ordered(Least, Tree) ).

ordered(Least, Tree) :-
    nonvar(Tree), Tree = t(_, Priority, Subtrees), Least @=< Priority,
    is_list(Subtrees), maplist(ordered(Priority), Subtrees).

%!  add_to_heap(+Heap0, +Priority, ?Key, -Heap) is det.
%   Heap is Heap0 with Key at Priority.
add_to_heap(heap(Tree0, Size0), Priority, Key, heap(Tree, Size)) :-
    meld(Tree0, t(Key, Priority, []), Tree), Size is Size0 + 1.

meld(nil, Tree, Tree).
meld(t(K1, P1, Sub1), Other, Tree) :-
    (   Other = t(K2, P2, Sub2)
    ->  ( P1 @< P2 -> Tree = t(K1, P1, [Other|Sub1]) ; Tree = t(K2, P2, [t(K1, P1, Sub1)|Sub2]) )
    ;   Tree = t(K1, P1, Sub1)
    ).

%!  get_from_heap(+Heap0, ?Priority, ?Key, -Heap) is semidet.
%   Key has the least Priority in Heap0, and Heap holds the others.
get_from_heap(heap(t(Key, Priority, Subtrees), Size0), Priority, Key, heap(Tree, Size)) :-
    meld_all(Subtrees, Tree), Size is Size0 - 1.

meld_all([], nil).
meld_all([First|Trees], Tree) :-
    (   Trees = [Second|Rest] -> meld(First, Second, Pair), meld_all(Rest, Others), meld(Pair, Others, Tree)
    ;   Tree = First
    ).

%!  delete_from_heap(+Heap0, -Priority, +Key, -Heap) is semidet.
%   Heap is Heap0 without Key, which had this Priority.
delete_from_heap(Heap0, Priority, Key, Heap) :-
    get_from_heap(Heap0, P, K, Heap1),
    (   P-K = Priority-Key -> Heap = Heap1
    ;   delete_from_heap(Heap1, Priority, Key, Heap2), add_to_heap(Heap2, P, K, Heap)
    ).

%!  min_of_heap(+Heap, ?Priority, ?Key) is semidet.
%   Key has the least Priority in Heap.
min_of_heap(heap(t(Key, Priority, _), _), Priority, Key).

%!  min_of_heap(+Heap, ?Priority1, ?Key1, ?Priority2, ?Key2) is semidet.
%   Key1 and Key2 have the two least priorities in Heap.
min_of_heap(Heap, P1, K1, P2, K2) :- get_from_heap(Heap, P1, K1, Rest), min_of_heap(Rest, P2, K2).

%!  heap_size(+Heap, -Size) is det.
%   Heap holds Size keys.
heap_size(heap(_, Size), Size).

%!  list_to_heap(+Pairs, -Heap) is det.
%   Heap holds each Priority-Key of Pairs.
list_to_heap(Pairs, Heap) :- is_list(Pairs), add_all(Pairs, heap(nil, 0), Heap).

add_all([], Heap, Heap).
add_all([Priority-Key|Pairs], Heap0, Heap) :- add_to_heap(Heap0, Priority, Key, Heap1), add_all(Pairs, Heap1, Heap).

%!  heap_to_list(+Heap, -Pairs) is det.
%   Pairs lists each Priority-Key of Heap, the least priority first.
heap_to_list(heap(Tree, _), Pairs) :- ( var(Tree) -> instantiation_error(Tree) ; drain(Tree, Pairs) ).

drain(nil, []).
drain(t(Key, Priority, Subtrees), [Priority-Key|Pairs]) :- meld_all(Subtrees, Tree), drain(Tree, Pairs).

%!  merge_heaps(+Heap1, +Heap2, -Heap) is det.
%   Heap holds the keys of both heaps.
merge_heaps(heap(Tree1, Size1), heap(Tree2, Size2), heap(Tree, Size)) :-
    meld(Tree1, Tree2, Tree), Size is Size1 + Size2.
