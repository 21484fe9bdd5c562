:- module(random,
          [ random/1, random/3, random_between/3, random_member/2, random_select/3, random_permutation/2,
            random_subseq/3, random_numlist/4, randseq/3, randset/3, maybe/0, maybe/1, maybe/2
          ]).

%!  random(-Float) is det.
%   Float is a random number between 0 and 1.
random(Float) :- Float is random_float.

%!  random(+Low, +High, -X) is det.
%   X is a random number from Low up to but not including High, and an integer if they both are.
random(Low, High, X) :-
    (   integer(Low), integer(High) -> X is Low + random(High - Low)
    ;   must_be(number, Low), must_be(number, High), X is Low + (High - Low) * random_float
    ).

%!  random_between(+Low, +High, -X) is semidet.
%   X is a random integer from Low to High. Fails if High is below Low.
random_between(Low, High, X) :-
    (   integer(Low), integer(High) -> Low =< High, X is Low + random(High - Low + 1)
    ;   must_be(integer, Low), must_be(integer, High)
    ).

%!  random_member(-X, +List) is semidet.
%   X is a random element of List. Fails on the empty list.
random_member(X, List) :- random_index(List, Index), nth0(Index, List, X).

random_index(List, Index) :-
    ( is_list(List) -> length(List, Length), Length > 0, Index is random(Length) ; must_be(list, List) ).

%!  random_select(?X, ?List, ?Rest) is semidet.
%   X is at a random place in List, and Rest is List without it.
random_select(X, List, Rest) :-
    ( var(List), is_list(Rest) -> random_index([X|Rest], Index) ; random_index(List, Index) ),
    nth0(Index, List, X, Rest).

%!  random_permutation(?List, ?Shuffled) is det.
%   Shuffled has the elements of List in a random order.
random_permutation(List, Shuffled) :-
    (   \+ is_list(List), is_list(Shuffled) -> random_permutation(Shuffled, List)
    ;   must_be(list, List), with_random_keys(List, Pairs), keysort(Pairs, Sorted), pairs_values(Sorted, Shuffled)
    ).

with_random_keys([], []).
with_random_keys([X|Xs], [Key-X|Pairs]) :- Key is random(1 << 50), with_random_keys(Xs, Pairs).

%!  random_subseq(+List, -Taken, -Rest) is det.
%   Each element of List goes to Taken or to Rest with equal chance.
random_subseq(List, Taken, Rest) :- partition(lucky(0.5), List, Taken, Rest).

lucky(Chance, _) :- random_float < Chance.

%!  random_numlist(+Chance, +Low, +High, -List) is det.
%   List has each integer from Low to High with the given Chance.
random_numlist(Chance, Low, High, List) :- findall(N, ( between(Low, High, N), maybe(Chance) ), List).

%!  randset(+Count, +High, -Set) is semidet.
%   Set is Count different random integers from 1 to High, in rising order.
randset(Count, High, Set) :-
    must_be(nonneg, Count), must_be(nonneg, High), Count =< High,
    empty_nb_set(Chosen), First is High - Count + 1,
    % Floyd's sampling takes Count draws, however large High is.
    forall(between(First, High, Top),
           ( random_between(1, Top, N), add_nb_set(N, Chosen, true) -> true ; add_nb_set(Top, Chosen) )),
    nb_set_to_list(Chosen, Set).

%!  randseq(+Count, +High, -List) is semidet.
%   List is Count different random integers from 1 to High, in a random order.
randseq(Count, High, List) :- randset(Count, High, Set), random_permutation(Set, List).

%!  maybe is semidet.
%!  maybe(+Chance) is semidet.
%!  maybe(+K, +N) is semidet.
%   Succeeds half of the time, with the given Chance, or K times out of N.
maybe :- random(2) =:= 0.
maybe(Chance) :- must_be(between(0.0, 1.0), Chance), random_float < Chance.
maybe(K, N) :- must_be(nonneg, K), must_be(positive_integer, N), random(N) < K.
