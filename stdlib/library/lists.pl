:- module(lists,
          [ member/2, nonmember/2, not_member/2, append/2, append/3, prefix/2, select/3, selectchk/3, select/4,
            selectchk/4, nextto/3, delete/3, nth0/3, nth1/3, nth0/4, nth1/4, last/2, same_length/2, proper_length/2,
            reverse/2, permutation/2, flatten/2, clumped/2, subseq/3, sum_list/2, sumlist/2, max_list/2, min_list/2,
            max_member/2, min_member/2, max_member/3, min_member/3, numlist/3, is_set/1, list_to_set/2,
            intersection/3, union/3, subset/2, subtract/3
          ]).
:- meta_predicate max_member(2, -, +), min_member(2, -, +).

%!  member(?Element, ?List) is nondet.
%   Element is in List. Leaves no choice point at the last element.
%
%   ?- member(X, [a, b]).
%   X = a ;
%   X = b.
member(X, [Y|Ys]) :- member_(Ys, X, Y).

member_(_, X, X).
member_([Y|Ys], X, _) :- member_(Ys, X, Y).

%!  nonmember(@Element, +List) is semidet.
%!  not_member(@Element, +List) is semidet.
%   Element unifies with no element of List.
nonmember(X, List) :- \+ memberchk(X, List).
not_member(X, List) :- \+ memberchk(X, List).

%!  append(?Front, ?Back, ?List) is nondet.
%   List is Front followed by Back.
%
%   ?- append(Front, Back, [a]).
%   Front = [],
%   Back = [a] ;
%   Front = [a],
%   Back = [].
append([], Ys, Ys).
append([X|Xs], Ys, [X|Zs]) :- append(Xs, Ys, Zs).

%!  append(+Lists, ?List) is nondet.
%   List is the elements of Lists, joined in order.
append(Lists, List) :- need_list(Lists), join(Lists, List).

join([], []).
join([Xs|Lists], List) :- append(Xs, Rest, List), join(Lists, Rest).

%!  prefix(?Front, ?List) is nondet.
%   List starts with Front.
prefix(Front, List) :- append(Front, _, List).

%!  select(?Element, ?List, ?Rest) is nondet.
%   Rest is List without one occurrence of Element.
%
%   ?- select(X, [a, b], Rest).
%   X = a,
%   Rest = [b] ;
%   X = b,
%   Rest = [a].
select(X, [Y|Ys], Rest) :- select_(Ys, Y, X, Rest).

select_(Ys, X, X, Ys).
select_([Z|Zs], Y, X, [Y|Rest]) :- select_(Zs, Z, X, Rest).

%!  selectchk(?Element, +List, ?Rest) is semidet.
%   Rest is List without the first element that unifies with Element.
selectchk(X, List, Rest) :- select(X, List, Rest0), !, Rest = Rest0.

%!  select(?X, ?Xs, ?Y, ?Ys) is nondet.
%   Ys is Xs with Y in the place of one X.
select(X, Xs, Y, Ys) :- replace(Xs, X, Y, Ys).

replace([X|Rest], X, Y, [Y|Rest]).
replace([Z|Xs], X, Y, [Z|Ys]) :- replace(Xs, X, Y, Ys).

%!  selectchk(?X, ?Xs, ?Y, ?Ys) is semidet.
%   The first answer of select/4.
selectchk(X, Xs, Y, Ys) :- replace(Xs, X, Y, Ys), !.

%!  nextto(?X, ?Y, ?List) is nondet.
%   Y directly follows X in List.
nextto(X, Y, [X,Y|_]).
nextto(X, Y, [_|Zs]) :- nextto(X, Y, Zs).

%!  delete(+List, @Pattern, -Rest) is det.
%   Rest is List without the elements that unify with Pattern. Binds nothing in either.
%
%   ?- delete([a, b, a], a, Rest).
%   Rest = [b].
delete([], _, []).
delete([X|Xs], Pattern, Rest) :-
    ( X \= Pattern -> Rest = [X|Rest1] ; Rest = Rest1 ),
    delete(Xs, Pattern, Rest1).

%!  nth0(?Index, ?List, ?Element) is nondet.
%   Element is at Index in List, counting from 0.
%
%   ?- nth0(1, [a, b, c], X).
%   X = b.
nth0(Index, List, X) :-
    (   integer(Index) -> Index >= 0, element_after(Index, List, X)
    ;   var(Index) -> List = [Y|Ys], positions(Ys, Y, X, 0, Index)
    ;   must_be(integer, Index)
    ).

%!  nth1(?Index, ?List, ?Element) is nondet.
%   Element is at Index in List, counting from 1.
%
%   ?- nth1(1, [a, b, c], X).
%   X = a.
nth1(Index, List, X) :-
    (   integer(Index) -> Index > 0, Skip is Index - 1, element_after(Skip, List, X)
    ;   var(Index) -> List = [Y|Ys], positions(Ys, Y, X, 1, Index)
    ;   must_be(integer, Index)
    ).

element_after(Skip, List, X) :-
    (   Skip >= 4 -> List = [_,_,_,_|Ys], Left is Skip - 4, element_after(Left, Ys, X)
    ;   Skip =:= 0 -> List = [X|_]
    ;   Skip =:= 1 -> List = [_,X|_]
    ;   Skip =:= 2 -> List = [_,_,X|_]
    ;   List = [_,_,_,X|_]
    ).

positions(_, X, X, Index, Index).
positions([Y|Ys], _, X, Here, Index) :- Next is Here + 1, positions(Ys, Y, X, Next, Index).

%!  nth0(?Index, ?List, ?Element, ?Rest) is nondet.
%   Element is at Index in List, counting from 0, and Rest is List without it.
nth0(Index, List, X, Rest) :-
    (   var(Index) -> take_any(List, X, Rest, 0, Index)
    ;   must_be(nonneg, Index), take_after(Index, List, X, Rest)
    ).

%!  nth1(?Index, ?List, ?Element, ?Rest) is nondet.
%   Element is at Index in List, counting from 1, and Rest is List without it.
nth1(Index, List, X, Rest) :-
    (   var(Index) -> take_any(List, X, Rest, 1, Index)
    ;   integer(Index), Index > 0 -> Skip is Index - 1, take_after(Skip, List, X, Rest)
    ;   must_be(positive_integer, Index)
    ).

take_after(Skip, [Y|Ys], X, Rest) :-
    (   Skip =:= 0 -> X = Y, Rest = Ys
    ;   Rest = [Y|Rest1], Left is Skip - 1, take_after(Left, Ys, X, Rest1)
    ).

take_any([X|Rest], X, Rest, Index, Index).
take_any([Y|Ys], X, [Y|Rest], Here, Index) :- Next is Here + 1, take_any(Ys, X, Rest, Next, Index).

%!  last(?List, ?Last) is nondet.
%   Last is the final element of List. Leaves no choice point on a proper list.
last([X|Xs], Last) :- last_(Xs, X, Last).

last_([], Last, Last).
last_([X|Xs], _, Last) :- last_(Xs, X, Last).

%!  same_length(?Xs, ?Ys) is nondet.
%   Xs and Ys are lists of the same length.
same_length([], []).
same_length([_|Xs], [_|Ys]) :- same_length(Xs, Ys).

%!  proper_length(@List, -Length) is semidet.
%   List is a proper list of Length elements.
proper_length(List, Length) :- '$skip_list'(Count, List, Tail), Tail == [], Length = Count.

%!  reverse(?List, ?Reversed) is nondet.
%   Reversed has the elements of List in the opposite order.
reverse(List, Reversed) :- reverse_(List, Reversed, [], Reversed).

% The second argument shrinks with the first, so the search ends when only Reversed is given.
reverse_([], [], Reversed, Reversed).
reverse_([X|Xs], [_|Bound], Done, Reversed) :- reverse_(Xs, Bound, [X|Done], Reversed).

%!  permutation(?Xs, ?Ys) is nondet.
%   Ys has the elements of Xs in some order.
%
%   ?- permutation([1, 2], Order).
%   Order = [1, 2] ;
%   Order = [2, 1].
permutation(Xs, Ys) :-
    '$skip_list'(_, Xs, XTail), '$skip_list'(_, Ys, YTail),
    (   nonvar(XTail), XTail \== [] -> must_be(list, Xs)
    ;   nonvar(YTail), YTail \== [] -> must_be(list, Ys)
    ;   YTail == [] -> same_length(Ys, Xs)
    ;   same_length(Xs, Ys)
    ),
    permute(Xs, Ys).

permute([], []).
permute([X|Xs], [Y|Ys]) :- select_(Xs, X, Y, Rest), permute(Rest, Ys).

%!  flatten(+Nested, -Flat) is det.
%   Flat lists the leaves of a nested list. A variable is a leaf.
%
%   ?- flatten([a, [b, [c]], []], Flat).
%   Flat = [a, b, c].
flatten(Nested, Flat) :- leaves(Nested, Leaves, []), Flat = Leaves.

leaves(Term, Leaves, Tail) :-
    (   var(Term) -> Leaves = [Term|Tail]
    ;   Term = [X|Xs] -> leaves(X, Leaves, Middle), leaves(Xs, Middle, Tail)
    ;   Term == [] -> Leaves = Tail
    ;   Leaves = [Term|Tail]
    ).

%!  clumped(+Items, -Pairs) is det.
%   Pairs has an Item-Count for each run of identical items.
%
%   ?- clumped([a, a, b, a], Pairs).
%   Pairs = [a-2, b-1, a-1].
clumped([], []).
clumped([X|Xs], Pairs) :- runs(Xs, X, 1, Pairs).

runs([], X, Count, [X-Count]).
runs([Y|Ys], X, Count, Pairs) :-
    (   X == Y -> More is Count + 1, runs(Ys, X, More, Pairs)
    ;   Pairs = [X-Count|Rest], runs(Ys, Y, 1, Rest)
    ).

%!  subseq(?List, ?Subsequence, ?Rest) is nondet.
%   Subsequence and Rest share out the elements of List, each keeping their order.
subseq([], [], []).
subseq([X|Xs], Taken, Rest) :-
    (   Rest = [X|Rest1], subseq(Xs, Taken, Rest1)
    ;   Taken = [X|Taken1], subseq(Xs, Taken1, Rest)
    ).

%!  sum_list(+Numbers, -Sum) is det.
%!  sumlist(+Numbers, -Sum) is det.
%   Sum is the sum of Numbers.
sum_list(Xs, Sum) :- add_all(Xs, 0, Sum).
sumlist(Xs, Sum) :- add_all(Xs, 0, Sum).

add_all([], Sum, Sum).
add_all([X|Xs], Sum0, Sum) :- Sum1 is Sum0 + X, add_all(Xs, Sum1, Sum).

%!  max_list(+Numbers, -Max) is semidet.
%   Max is the largest of Numbers. Fails on the empty list.
max_list([X|Xs], Max) :- largest(Xs, X, Max).

largest([], Max, Max).
largest([X|Xs], Max0, Max) :- Max1 is max(Max0, X), largest(Xs, Max1, Max).

%!  min_list(+Numbers, -Min) is semidet.
%   Min is the smallest of Numbers. Fails on the empty list.
min_list([X|Xs], Min) :- smallest(Xs, X, Min).

smallest([], Min, Min).
smallest([X|Xs], Min0, Min) :- Min1 is min(Min0, X), smallest(Xs, Min1, Min).

%!  max_member(-Max, +List) is semidet.
%   Max is the last element of List in the standard order of terms.
max_member(Max, [X|Xs]) :- latest(Xs, X, Max).

latest([], Max, Max).
latest([X|Xs], Max0, Max) :- ( X @=< Max0 -> latest(Xs, Max0, Max) ; latest(Xs, X, Max) ).

%!  min_member(-Min, +List) is semidet.
%   Min is the first element of List in the standard order of terms.
min_member(Min, [X|Xs]) :- earliest(Xs, X, Min).

earliest([], Min, Min).
earliest([X|Xs], Min0, Min) :- ( X @>= Min0 -> earliest(Xs, Min0, Min) ; earliest(Xs, X, Min) ).

%!  max_member(:AtMost, -Max, +List) is semidet.
%   Max is the largest element of List, where AtMost compares as @=</2 does.
max_member(AtMost, Max, [X|Xs]) :- foldl(larger_by(AtMost), Xs, X, Max).

larger_by(AtMost, X, Max0, Max) :- ( call(AtMost, X, Max0) -> Max = Max0 ; Max = X ).

%!  min_member(:AtMost, -Min, +List) is semidet.
%   Min is the smallest element of List, where AtMost compares as @=</2 does.
min_member(AtMost, Min, [X|Xs]) :- foldl(smaller_by(AtMost), Xs, X, Min).

smaller_by(AtMost, X, Min0, Min) :- ( call(AtMost, Min0, X) -> Min = Min0 ; Min = X ).

%!  numlist(+Low, +High, -List) is semidet.
%   List is the integers from Low to High. Fails if High is below Low.
%
%   ?- numlist(1, 5, List).
%   List = [1, 2, 3, 4, 5].
numlist(Low, High, List) :-
    (   integer(Low), integer(High) -> Low =< High, count_up(Low, High, List)
    ;   must_be(integer, Low), must_be(integer, High)
    ).

count_up(N, High, [N|Ns]) :- ( N =:= High -> Ns = [] ; Next is N + 1, count_up(Next, High, Ns) ).

%!  is_set(@Term) is semidet.
%   Term is a proper list with no two identical elements.
is_set(Term) :- proper_length(Term, Length), sort(Term, Sorted), length(Sorted, Length).

%!  list_to_set(+List, -Set) is det.
%   Set is List with only the first of each group of identical elements.
list_to_set(List, Set) :-
    need_list(List), numbered(List, 0, Numbered),
    sort(1, @<, Numbered, Firsts), sort(2, @<, Firsts, InOrder), unnumbered(InOrder, Set).

numbered([], _, []).
numbered([X|Xs], N, [X-N|Pairs]) :- Next is N + 1, numbered(Xs, Next, Pairs).

unnumbered([], []).
unnumbered([X-_|Pairs], [X|Xs]) :- unnumbered(Pairs, Xs).

%!  intersection(+Xs, +Ys, -Common) is det.
%   Common is the elements of Xs that unify with one of Ys.
intersection([], _, []) :- !.
intersection([X|Xs], Ys, Common) :-
    ( memberchk(X, Ys) -> Common = [X|Rest] ; Common = Rest ),
    intersection(Xs, Ys, Rest).

%!  union(+Xs, +Ys, -Union) is det.
%   Union is the elements of Xs that are not in Ys, followed by Ys.
union([], Ys, Union) :- !, Union = Ys.
union([X|Xs], Ys, Union) :-
    ( memberchk(X, Ys) -> Union = Rest ; Union = [X|Rest] ),
    union(Xs, Ys, Rest).

%!  subset(+Xs, +Ys) is semidet.
%   Every element of Xs unifies with one of Ys.
subset([], _) :- !.
subset([X|Xs], Ys) :- memberchk(X, Ys), subset(Xs, Ys).

%!  subtract(+Xs, +Ys, -Rest) is det.
%   Rest is the elements of Xs that unify with none of Ys.
%
%   ?- subtract([a, b, c], [b], Rest).
%   Rest = [a, c].
subtract([], _, Rest) :- !, Rest = [].
subtract([X|Xs], Ys, Rest) :-
    ( memberchk(X, Ys) -> Rest = Rest1 ; Rest = [X|Rest1] ),
    subtract(Xs, Ys, Rest1).

need_list(Term) :- ( is_list(Term) -> true ; must_be(list, Term) ).
