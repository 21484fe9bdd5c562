:- module(dcg_high_order, [sequence//2, sequence//3, sequence//5, optional//2, foreach//2, foreach//3]).
:- meta_predicate
    sequence(3, ?, ?, ?), sequence(3, //, ?, ?, ?), sequence(//, 3, //, //, ?, ?, ?), optional(//, //, ?, ?),
    foreach(0, //, ?, ?), foreach(0, //, //, ?, ?).

%!  sequence(:Element, ?List)// is nondet.
%   Element matches each member of List in turn. The longest match comes first.
sequence(Element, [X|Xs]) --> call(Element, X), sequence(Element, Xs).
sequence(_, []) --> [].

%!  sequence(:Element, :Separator, ?List)// is nondet.
%!  sequence(:Start, :Element, :Separator, :End, ?List)// is semidet.
%   As sequence//2, with Separator between the elements, and between Start and End.
sequence(Element, Separator, List) -->
    (   { nonvar(List) } -> separated(List, Element, Separator)
    ;   call(Element, X) *-> { List = [X|Xs] }, after_first(Xs, Element, Separator)
    ;   { List = [] }
    ).
sequence(Start, Element, Separator, End, List) --> Start, sequence(Element, Separator, List), End, !.

separated([], _, _) --> [].
separated([X|Xs], Element, Separator) --> call(Element, X), after_first(Xs, Element, Separator).

after_first(List, Element, Separator) -->
    ( { List = [_|_] }, Separator -> separated(List, Element, Separator) ; { List = [] } ).

%!  optional(:Match, :Default)// is det.
%   Match if it matches, and Default otherwise.
optional(Match, Default) --> ( Match -> [] ; Default -> [] ).

%!  foreach(:Generator, :Element)// is det.
%!  foreach(:Generator, :Element, :Separator)// is det.
%   Element for each solution of Generator, with Separator between them.
foreach(Generator, Element) --> foreach(Generator, Element, []).
foreach(Generator, Element, Separator) -->
    { findall(Element, Generator, Elements) }, separated(Elements, phrase, Separator).
