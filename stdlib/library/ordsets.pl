% Sets as lists in the standard order of terms, without duplicates.
:- module(ordsets,
          [ is_ordset/1, list_to_ord_set/2, ord_empty/1, ord_memberchk/2, ord_add_element/3, ord_del_element/3,
            ord_selectchk/3, ord_seteq/2, ord_subset/2, ord_disjoint/2, ord_intersect/2, ord_intersect/3,
            ord_intersection/2, ord_intersection/3, ord_intersection/4, ord_subtract/3, ord_symdiff/3, ord_union/2,
            ord_union/3, ord_union/4
          ]).

%!  is_ordset(@Term) is semidet.
%   Term is a list in strictly rising order.
is_ordset(Term) :- is_list(Term), sort(Term, Sorted), Sorted == Term.

%!  list_to_ord_set(+List, -Set) is det.
%   Set is the ordered set of the elements of List.
list_to_ord_set(List, Set) :- sort(List, Set).

%!  ord_empty(?Set) is semidet.
%   Set is empty.
ord_empty([]).

%!  ord_memberchk(@Element, +Set) is semidet.
%   Set has an element identical to Element.
ord_memberchk(X, [Y|Ys]) :-
    compare(Order, X, Y),
    ( Order == (>) -> ord_memberchk(X, Ys) ; Order == (=) ).

%!  ord_add_element(+Set0, +Element, -Set) is det.
%   Set is Set0 with Element.
ord_add_element([], X, [X]).
ord_add_element([Y|Ys], X, Set) :-
    compare(Order, X, Y),
    (   Order == (>) -> Set = [Y|Rest], ord_add_element(Ys, X, Rest)
    ;   Order == (<) -> Set = [X,Y|Ys]
    ;   Set = [Y|Ys]
    ).

%!  ord_del_element(+Set0, +Element, -Set) is det.
%   Set is Set0 without Element.
ord_del_element(Set0, X, Set) :- ord_subtract(Set0, [X], Set).

%!  ord_selectchk(+Element, ?Set0, ?Set) is semidet.
%   Element is in Set0, and Set holds the others.
ord_selectchk(X, Set0, Set) :-
    (   nonvar(Set0) -> ord_memberchk(X, Set0), ord_del_element(Set0, X, Set)
    ;   \+ ord_memberchk(X, Set), ord_add_element(Set, X, Set0)
    ).

%!  ord_seteq(+Set1, +Set2) is semidet.
%   The sets have the same elements.
ord_seteq(Set1, Set2) :- Set1 == Set2.

%!  ord_subset(+Subset, +Set) is semidet.
%   Every element of Subset is in Set.
ord_subset([], _).
ord_subset([X|Xs], [Y|Ys]) :-
    compare(Order, X, Y),
    ( Order == (>) -> ord_subset([X|Xs], Ys) ; Order == (=), ord_subset(Xs, Ys) ).

%!  ord_disjoint(+Set1, +Set2) is semidet.
%   The sets have no common element.
ord_disjoint(Set1, Set2) :- \+ ord_intersect(Set1, Set2).

%!  ord_intersect(+Set1, +Set2) is semidet.
%   The sets have a common element.
ord_intersect([X|Xs], [Y|Ys]) :-
    compare(Order, X, Y),
    ( Order == (<) -> ord_intersect(Xs, [Y|Ys]) ; Order == (>) -> ord_intersect([X|Xs], Ys) ; true ).

%!  ord_intersect(+Set1, +Set2, -Common) is det.
%!  ord_intersection(+Set1, +Set2, -Common) is det.
%   Common is the elements that are in both sets.
ord_intersect(Set1, Set2, Common) :- ord_intersection(Set1, Set2, Common).

ord_intersection([], _, []).
ord_intersection([X|Xs], Set, Common) :- common(Set, X, Xs, Common).

common([], _, _, []).
common([Y|Ys], X, Xs, Common) :-
    compare(Order, X, Y),
    (   Order == (<) -> common(Xs, Y, Ys, Common)
    ;   Order == (>) -> common(Ys, X, Xs, Common)
    ;   Common = [X|Rest], ord_intersection(Xs, Ys, Rest)
    ).

%!  ord_intersection(+Sets, -Common) is det.
%   Common is the elements that are in all of Sets.
ord_intersection([], []).
ord_intersection([Set|Sets], Common) :- foldl(ord_intersection, Sets, Set, Common).

%!  ord_intersection(+Set1, +Set2, -Common, -Rest) is det.
%   Common is the elements of Set2 that are in Set1, and Rest the others.
ord_intersection(Set1, Set2, Common, Rest) :- ord_intersection(Set1, Set2, Common), ord_subtract(Set2, Set1, Rest).

%!  ord_subtract(+Set1, +Set2, -Rest) is det.
%   Rest is the elements of Set1 that are not in Set2.
ord_subtract([], _, []).
ord_subtract([X|Xs], Set, Rest) :- without(Set, X, Xs, Rest).

without([], X, Xs, [X|Xs]).
without([Y|Ys], X, Xs, Rest) :-
    compare(Order, X, Y),
    (   Order == (<) -> Rest = [X|Rest1], ord_subtract(Xs, [Y|Ys], Rest1)
    ;   Order == (>) -> without(Ys, X, Xs, Rest)
    ;   ord_subtract(Xs, Ys, Rest)
    ).

%!  ord_symdiff(+Set1, +Set2, -Difference) is det.
%   Difference is the elements that are in just one of the sets.
ord_symdiff(Set1, Set2, Difference) :-
    ord_subtract(Set1, Set2, Only1), ord_subtract(Set2, Set1, Only2), ord_union(Only1, Only2, Difference).

%!  ord_union(+Sets, -Union) is det.
%   Union is the elements that are in any of Sets.
ord_union(Sets, Union) :- append(Sets, All), sort(All, Union).

%!  ord_union(+Set1, +Set2, -Union) is det.
%   Union is the elements that are in either set.
ord_union([], Set, Set).
ord_union([X|Xs], Set, Union) :- merged(Set, X, Xs, Union).

merged([], X, Xs, [X|Xs]).
merged([Y|Ys], X, Xs, Union) :-
    compare(Order, X, Y),
    (   Order == (<) -> Union = [X|Rest], merged(Xs, Y, Ys, Rest)
    ;   Order == (>) -> Union = [Y|Rest], merged(Ys, X, Xs, Rest)
    ;   Union = [X|Rest], ord_union(Xs, Ys, Rest)
    ).

%!  ord_union(+Set1, +Set2, -Union, -New) is det.
%   Union is the elements of either set, and New those that only Set2 has.
ord_union(Set1, Set2, Union, New) :- ord_union(Set1, Set2, Union), ord_subtract(Set2, Set1, New).
