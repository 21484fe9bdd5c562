% ht(Size, Buckets), where each argument of Buckets is a list of Key-Value. Backtracking undoes a change.
:- module(hashtable,
          [ ht_new/1, ht_is_hashtable/1, ht_size/2, ht_get/3, ht_gen/3, ht_put/3, ht_put/5, ht_put_new/3, ht_update/4,
            ht_del/3, ht_pairs/2, ht_keys/2
          ]).

%!  ht_new(-Table) is det.
%   Table is an empty hash table. It changes in place, and backtracking undoes the changes. Keys are compared by ==,
%   and a key must not be bound further while it is in the table.
ht_new(ht(0, Buckets)) :- first_capacity(Count), buckets(Count, Buckets).

first_capacity(8).
growth_factor(4).

buckets(Count, Buckets) :- findall([], between(1, Count, _), Empty), Buckets =.. [buckets|Empty].

%!  ht_is_hashtable(@Term) is semidet.
%   Term is a hash table.
ht_is_hashtable(Term) :- nonvar(Term), Term = ht(Size, Buckets), integer(Size), compound(Buckets).

checked(Table) :- ( ht_is_hashtable(Table) -> true ; must_be(nonvar, Table), type_error(hashtable, Table) ).

%!  ht_size(+Table, -Size) is det.
%   Table has Size keys.
ht_size(Table, Size) :- checked(Table), arg(1, Table, Size).

%!  ht_get(+Table, +Key, -Value) is semidet.
%!  ht_gen(+Table, ?Key, ?Value) is nondet.
%   Table gives Key this Value.
ht_get(Table, Key, Value) :- bucket(Table, Key, _, _, Bucket), taken(Bucket, Key, Found, _), Value = Found.
ht_gen(Table, Key, Value) :- entries(Table, Pairs), member(Key-Value, Pairs).

bucket(Table, Key, Buckets, Index, Bucket) :-
    ( nonvar(Table), Table = ht(_, Buckets) -> true ; checked(Table) ),
    term_hash(Key, GroundHash),
    (   nonvar(GroundHash) -> Hash = GroundHash
    ;   must_be(nonvar, Key), variant_hash(Key, Hash)
    ),
    functor(Buckets, _, Count), Index is Hash mod Count + 1, arg(Index, Buckets, Bucket).

taken([Pair|Pairs], Key, Value, Rest) :-
    Pair = K-V, ( K == Key -> Value = V, Rest = Pairs ; Rest = [Pair|Others], taken(Pairs, Key, Value, Others) ).

entries(Table, Pairs) :- checked(Table), arg(2, Table, Buckets), Buckets =.. [_|Lists], append(Lists, Pairs).

%!  ht_put(+Table, +Key, ?Value) is det.
%!  ht_put(+Table, +Key, ?Value, ?IfNew, -Old) is semidet.
%!  ht_put_new(+Table, +Key, ?Value) is semidet.
%!  ht_update(+Table, +Key, ?Old, ?Value) is semidet.
%   Gives Key this Value in place of Old, which is IfNew for a new key. ht_put_new/3 fails unless Key is new, and
%   ht_update/4 fails if it is.
ht_put(Table, Key, Value) :- ht_put(Table, Key, Value, _, _).
ht_put(Table, Key, Value, IfNew, Old) :-
    bucket(Table, Key, Buckets, Index, Bucket),
    (   taken(Bucket, Key, Found, Rest) -> Old = Found, setarg(Index, Buckets, [Key-Value|Rest])
    ;   Old = IfNew, setarg(Index, Buckets, [Key-Value|Bucket]), resize(Table, 1, Size),
        ( functor(Buckets, _, Size) -> grow(Table, Size) ; true )
    ).
ht_put_new(Table, Key, Value) :- \+ ht_get(Table, Key, _), ht_put(Table, Key, Value).
ht_update(Table, Key, Old, Value) :- ht_get(Table, Key, Old), ht_put(Table, Key, Value).

resize(Table, Change, Size) :- arg(1, Table, Before), Size is Before + Change, setarg(1, Table, Size).

grow(Table, Size) :-
    entries(Table, Pairs), growth_factor(Factor), Count is Size * Factor, buckets(Count, Buckets),
    setarg(2, Table, Buckets), maplist(enter(Table), Pairs).

enter(Table, Key-Value) :- bucket(Table, Key, Buckets, Index, Bucket), setarg(Index, Buckets, [Key-Value|Bucket]).

%!  ht_del(+Table, +Key, -Value) is semidet.
%   Removes Key, which had this Value.
ht_del(Table, Key, Value) :-
    bucket(Table, Key, Buckets, Index, Bucket), taken(Bucket, Key, Found, Rest), Value = Found,
    setarg(Index, Buckets, Rest), resize(Table, -1, _).

%!  ht_pairs(?Table, ?Pairs) is det.
%!  ht_keys(+Table, -Keys) is det.
%   The Key-Value pairs, or the keys, of Table in rising order. ht_pairs/2 also makes a table from pairs.
ht_pairs(Table, Pairs) :-
    (   var(Table) -> must_be(list(pair), Pairs), ht_new(Table), maplist(put_pair(Table), Pairs)
    ;   entries(Table, Unsorted), keysort(Unsorted, Pairs)
    ).
ht_keys(Table, Keys) :- checked(Table), ht_pairs(Table, Pairs), pairs_keys(Pairs, Keys).

put_pair(Table, Key-Value) :- ht_put(Table, Key, Value).
