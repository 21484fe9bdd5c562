:- module(pairs,
          [ pairs_keys_values/3, pairs_keys/2, pairs_values/2, transpose_pairs/2, map_list_to_pairs/3,
            group_pairs_by_key/2
          ]).
:- meta_predicate map_list_to_pairs(2, +, -).

%!  pairs_keys_values(?Pairs, ?Keys, ?Values) is det.
%   Pairs is a list of Key-Value with these Keys and Values.
%
%   ?- pairs_keys_values(Pairs, [a, b], [1, 2]).
%   Pairs = [a-1, b-2].
pairs_keys_values(Pairs, Keys, Values) :-
    (   nonvar(Pairs) -> unzip(Pairs, Keys, Values)
    ;   nonvar(Keys) -> zip_keys(Keys, Values, Pairs)
    ;   zip_values(Values, Keys, Pairs)
    ).

unzip([], [], []).
unzip([K-V|Pairs], [K|Ks], [V|Vs]) :- unzip(Pairs, Ks, Vs).

zip_keys([], [], []).
zip_keys([K|Ks], [V|Vs], [K-V|Pairs]) :- zip_keys(Ks, Vs, Pairs).

zip_values([], [], []).
zip_values([V|Vs], [K|Ks], [K-V|Pairs]) :- zip_values(Vs, Ks, Pairs).

%!  pairs_keys(?Pairs, ?Keys) is det.
%   Keys lists the left side of each Key-Value in Pairs.
pairs_keys([], []).
pairs_keys([K-_|Pairs], [K|Ks]) :- pairs_keys(Pairs, Ks).

%!  pairs_values(?Pairs, ?Values) is det.
%   Values lists the right side of each Key-Value in Pairs.
pairs_values([], []).
pairs_values([_-V|Pairs], [V|Vs]) :- pairs_values(Pairs, Vs).

%!  transpose_pairs(+Pairs, -Transposed) is det.
%   Transposed has a Value-Key for each Key-Value, sorted by Value.
transpose_pairs(Pairs, Transposed) :- flipped(Pairs, Flipped), keysort(Flipped, Transposed).

flipped([], []).
flipped([K-V|Pairs], [V-K|Flipped]) :- flipped(Pairs, Flipped).

%!  map_list_to_pairs(:KeyOf, +List, -Pairs) is det.
%   Pairs has a Key-Element for each element of List, where KeyOf(Element, Key) holds.
map_list_to_pairs(KeyOf, List, Pairs) :- keyed(List, KeyOf, Pairs).

keyed([], _, []).
keyed([X|Xs], KeyOf, [K-X|Pairs]) :- call(KeyOf, X, K), keyed(Xs, KeyOf, Pairs).

%!  group_pairs_by_key(+Pairs, -Groups) is det.
%   Groups has a Key-Values for each run of pairs with the same key.
group_pairs_by_key([], []).
group_pairs_by_key([K-V|Pairs], [K-[V|Vs]|Groups]) :- run(Pairs, K, Vs, Rest), group_pairs_by_key(Rest, Groups).

run(Pairs, Key, Values, Rest) :-
    (   Pairs = [K-V|More], K == Key -> Values = [V|Vs], run(More, Key, Vs, Rest)
    ;   Values = [], Rest = Pairs
    ).
