% Hash sets that keep their elements on backtracking. Elements are copied, and compared as variants.
:- module(nb_set, [empty_nb_set/1, add_nb_set/2, add_nb_set/3, gen_nb_set/2, size_nb_set/2, nb_set_to_list/2]).

%!  empty_nb_set(?Set) is semidet.
%   Set is a new set, or one that is still empty.
empty_nb_set(Set) :- ( var(Set) -> buckets(8, Buckets), Set = nb_set(Buckets, 0) ; Set = nb_set(_, 0) ).

buckets(Count, Buckets) :- findall([], between(1, Count, _), Empty), Buckets =.. [buckets|Empty].

%!  add_nb_set(+Element, +Set) is det.
%!  add_nb_set(+Element, +Set, ?New) is semidet.
%   Adds Element to Set. New is true if it was not there, and false if it was.
add_nb_set(X, Set) :- add_nb_set(X, Set, _).
add_nb_set(X, Set, New) :-
    Set = nb_set(Buckets, Size0), bucket(X, Buckets, Index, Bucket),
    (   has_variant(Bucket, X) -> New = false
    ;   New = true, '$update'(Index, Buckets, [X|Bucket]), Size is Size0 + 1, '$update'(2, Set, Size),
        ( functor(Buckets, _, Size) -> grow(Set, Buckets, Size) ; true )
    ).

bucket(X, Buckets, Index, Bucket) :-
    ( ground(X) -> term_hash(X, Hash) ; copy_term_nat(X, Copy), numbervars(Copy, 0, _), term_hash(Copy, Hash) ),
    functor(Buckets, _, Count), Index is Hash mod Count + 1, arg(Index, Buckets, Bucket).

has_variant([Y|Ys], X) :- ( X =@= Y -> true ; has_variant(Ys, X) ).

grow(Set, Old, Size) :-
    Count is Size * 4, buckets(Count, Empty), '$update'(1, Set, Empty), arg(1, Set, Buckets),
    forall(element(Old, X), ( bucket(X, Buckets, Index, Bucket), '$update'(Index, Buckets, [X|Bucket]) )).

element(Buckets, X) :- arg(_, Buckets, Bucket), member(X, Bucket).

%!  gen_nb_set(+Set, ?Element) is nondet.
%   Element is in Set. Enumerates in the standard order of terms.
gen_nb_set(Set, X) :- nb_set_to_list(Set, List), member(X, List).

%!  size_nb_set(+Set, -Size) is det.
%   Set has Size elements.
size_nb_set(nb_set(_, Size), Size).

%!  nb_set_to_list(+Set, -List) is det.
%   List is the elements of Set, in the standard order of terms.
nb_set_to_list(nb_set(Buckets, _), List) :- findall(X, element(Buckets, X), Xs), sort(Xs, List).
