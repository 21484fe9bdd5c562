% A set is a list of Low-High that rise, with a gap between each two.
:- module(clpfd_sets,
          [ is_fdset/1, empty_fdset/1, empty_interval/2, fdset_parts/4, fdset_interval/3, fdset_singleton/2,
            fdset_min/2, fdset_max/2, fdset_size/2, list_to_fdset/2, fdset_to_list/2, range_to_fdset/2,
            fdset_to_range/2, fdset_add_element/3, fdset_del_element/3, fdset_disjoint/2, fdset_intersect/2,
            fdset_intersection/3, fdset_member/2, fdset_eq/2, fdset_subset/2, fdset_subtract/3, fdset_union/3,
            fdset_union/2, fdset_complement/2
          ]).
:- op(450, xfx, ..).

%!  is_fdset(@Term) is semidet.
%!  empty_fdset(?Set) is semidet.
%   Term is a set of integers, in the library's own form; Set is the empty one.
is_fdset(Term) :- catch('$fd_union'(Term, Set), error(_, _), fail), Set == Term.
empty_fdset([]).

%!  empty_interval(+Low, +High) is semidet.
%   No integer lies from Low to High.
empty_interval(Low, High) :- '$fd_union'([Low-High], []).

%!  fdset_parts(?Set, ?Low, ?High, ?Rest) is semidet.
%   Set has the integers from Low to High and, after a gap, those of Rest.
fdset_parts(Set, Low, High, Rest) :- Set = [Low-High|Rest], '$fd_union'(Set, Set).

%!  fdset_interval(?Set, ?Low, ?High) is semidet.
%!  fdset_singleton(?Set, ?Element) is semidet.
%   Set has the integers from Low to High, or only Element.
fdset_interval(Set, Low, High) :- fdset_parts(Set, Low, High, []).
fdset_singleton([Element-Element], Element) :- integer(Element).

%!  fdset_min(+Set, -Least) is semidet.
%!  fdset_max(+Set, -Greatest) is semidet.
%!  fdset_size(+Set, -Size) is det.
%   The bounds of a set that is not empty, and the size of any. They may be `inf` or `sup`.
fdset_min([Least-_|_], Least).
fdset_max(Set, Greatest) :- last(Set, _-Greatest).
fdset_size(Set, Size) :- ( finite_size(Set, 0, Finite) -> Size = Finite ; Size = sup ).

finite_size([], Size, Size).
finite_size([Low-High|Set], Size0, Size) :-
    integer(Low), integer(High), Size1 is Size0 + High - Low + 1, finite_size(Set, Size1, Size).

%!  list_to_fdset(+List, -Set) is det.
%!  fdset_to_list(+Set, -List) is semidet.
%   Set has the integers of List. An infinite set has no list.
list_to_fdset(List, Set) :- must_be(list(integer), List), points(List, Ranges), '$fd_union'(Ranges, Set).
fdset_to_list(Set, List) :- finite_size(Set, 0, _), findall(Element, fdset_member(Element, Set), List).

points([], []).
points([Point|Points], [Point-Point|Ranges]) :- points(Points, Ranges).

%!  range_to_fdset(+Domain, -Set) is det.
%!  fdset_to_range(+Set, -Domain) is det.
%   Set has the integers of Domain, which is written as for in/2.
range_to_fdset(Domain, Set) :-
    (   acyclic_term(Domain), ranges(Domain, Ranges, []) -> '$fd_union'(Ranges, Set)
    ;   throw(error(domain_error(clpfd_domain, Domain), context(_, 'a domain has only integers, as in 1..5 \\/ 9')))
    ).

ranges(Domain) --> { var(Domain) }, !, { instantiation_error(Domain) }.
ranges(Low..High) --> !, { is_end(Low, inf), is_end(High, sup) }, [Low-High].
ranges(A \/ B) --> !, ranges(A), ranges(B).
ranges(\ Domain, Ranges, Rest) :-
    !, ranges(Domain, Inner, []), '$fd_union'(Inner, Set), fdset_complement(Set, Others), append(Others, Rest, Ranges).
ranges({Elements}) --> !, elements(Elements).
ranges(Integer) --> elements(Integer), { integer(Integer) }.

elements(Term) --> { var(Term) }, !, { instantiation_error(Term) }.
elements((A, B)) --> !, elements(A), elements(B).
elements(Integer) --> { integer(Integer) }, [Integer-Integer].

is_end(End, Open) :- ( var(End) -> instantiation_error(End) ; integer(End) -> true ; End == Open ).

fdset_to_range([], 1..0).
fdset_to_range([First|Set], Domain) :- part(First, Part), join(Set, Part, Domain).

join([], Domain, Domain).
join([Next|Set], Left, Domain) :- part(Next, Part), join(Set, Left \/ Part, Domain).

part(Low-High, Part) :- ( Low == High -> Part = Low ; Part = Low..High ).

%!  fdset_member(?Element, +Set) is nondet.
%   Element is in Set. They come in rising order.
fdset_member(Element, Set) :-
    (   var(Element)
    ->  member(Low-High, Set), ( High == sup -> between(Low, inf, Element) ; between(Low, High, Element) )
    ;   '$fd_restrict'(Element, Set)
    ).

%!  fdset_add_element(+Set, +Element, -With) is det.
%!  fdset_del_element(+Set, +Element, -Without) is det.
%   The set with one more integer, or one less.
fdset_add_element(Set, Element, With) :- must_be(integer, Element), '$fd_union'([Element-Element|Set], With).
fdset_del_element(Set, Element, Without) :- must_be(integer, Element), fdset_subtract(Set, [Element-Element], Without).

%!  fdset_union(+A, +B, -Union) is det.
%!  fdset_union(+Sets, -Union) is det.
%!  fdset_intersection(+A, +B, -Common) is det.
%!  fdset_subtract(+A, +B, -Rest) is det.
%!  fdset_complement(+Set, -Others) is det.
%   The operations on sets.
fdset_union(A, B, Union) :- fdset_union([A, B], Union).
fdset_union(Sets, Union) :- must_be(list(list), Sets), append(Sets, Ranges), '$fd_union'(Ranges, Union).
fdset_intersection(A, B, Common) :- fdset_complement(B, Others), fdset_subtract(A, Others, Common).
fdset_subtract(A, B, Rest) :- fdset_complement(A, Others), fdset_union(Others, B, Lost), fdset_complement(Lost, Rest).
fdset_complement(Set, Others) :- '$fd_complement'(Set, Others).

%!  fdset_disjoint(+A, +B) is semidet.
%!  fdset_intersect(+A, +B) is semidet.
%!  fdset_subset(+A, +B) is semidet.
%!  fdset_eq(+A, +B) is semidet.
%   The sets have nothing in common, or something; all of A is in B; they are the same.
fdset_disjoint(A, B) :- fdset_intersection(A, B, []).
fdset_intersect(A, B) :- fdset_intersection(A, B, [_|_]).
fdset_subset(A, B) :- fdset_subtract(A, B, []).
fdset_eq(A, B) :- A == B.
