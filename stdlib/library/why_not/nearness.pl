% How a head and a call differ, and how likely that is to be a slip.
:- module(why_not_nearness, [differences/5, is_misspelt/2]).

% It looks no deeper, so it ends on cyclic terms and is quick on long lists.
most_depth(24).

% The smaller the cost, the surer the sign of a slip.
cost(spelling, 2).
cost(type, 2).
cost(order, 3).
cost(unevaluated, 3).
cost(wrapping, 5).
cost(arity, 5).
cost(value, 8).
cost(repeated, 8).
cost(length, 9).
cost(shape, 12).

%!  differences(+Wanted, +Given, +Bound, -Differences, -Distance) is semidet.
%   Compares two lists of arguments, and fails unless their Distance is below Bound. Each difference is
%   differs(Kind, Wanted part, Given part). It binds the variables of Wanted, and none that only Given has.
differences(Wanted, Given, Bound, Differences, Distance) :-
    Bound > 0, most_depth(Depth), each_differs(Wanted, Given, Depth, Bound, 0-Differences, Distance-[]).

each_differs([], [], _, _, State, State).
each_differs([Wanted|Ws], [Given|Gs], Depth, Bound, State0, State) :-
    differs(Wanted, Given, Depth, Bound, State0, State1), each_differs(Ws, Gs, Depth, Bound, State1, State).

differs(Wanted, Given, Depth, Bound, State0, State) :-
    (   ( var(Given) ; attvar(Wanted) ; Depth == 0 ) -> State = State0
    ;   var(Wanted) -> Wanted = '$met'(Given), State = State0
    ;   Wanted = '$met'(Earlier)
    ->  (   unifiable(Earlier, Given, _) -> State = State0
        ;   ( slip(Earlier, Given, Kind) -> true ; Kind = repeated ),
            add(Kind, '$met'(Earlier), Given, Bound, State0, State)
        )
    ;   atomic(Wanted), Wanted == Given -> State = State0
    ;   integer(Wanted), integer(Given) -> add(value, Wanted, Given, Bound, State0, State)
    ;   slip(Wanted, Given, Kind) -> add(Kind, Wanted, Given, Bound, State0, State)
    ;   compound(Wanted), compound(Given),
        compound_name_arity(Wanted, Name, Arity), compound_name_arity(Given, Name, Arity)
    ->  Deeper is Depth - 1, arguments_differ(1, Arity, Wanted, Given, Deeper, Bound, State0, State)
    ;   mismatch(Wanted, Given, Kind), add(Kind, Wanted, Given, Bound, State0, State)
    ).

arguments_differ(At, Arity, Wanted, Given, Depth, Bound, State0, State) :-
    (   At > Arity -> State = State0
    ;   arg(At, Wanted, W), arg(At, Given, G), differs(W, G, Depth, Bound, State0, State1),
        Next is At + 1, arguments_differ(Next, Arity, Wanted, Given, Depth, Bound, State1, State)
    ).

add(Kind, Wanted, Given, Bound, Before-[differs(Kind, Wanted, Given)|Rest], Distance-Rest) :-
    cost(Kind, Cost), Distance is Before + Cost, Distance < Bound.

% Two terms that are more alike than chance would have it, or two lists that are better compared whole.
slip(Wanted, Given, Kind) :-
    (   atomic(Wanted), atomic(Given) -> constant_slip(Wanted, Given, Kind)
    ;   ( number(Wanted), is_sum(Given) ; number(Given), is_sum(Wanted) ) -> Kind = unevaluated
    ;   Wanted = [_|_], Given = [_|_], is_short_list(Wanted, Length), is_short_list(Given, Other)
    ->  (   Length \== Other -> Kind = length
        ;   Wanted \== Given, msort(Wanted, Sorted), msort(Given, Same), Sorted == Same, Kind = order
        )
    ).

is_short_list(List, Length) :- most_depth(Most), count_elements(List, Most, 0, Length).

count_elements(List, Most, Before, Length) :-
    (   List == [] -> Length = Before
    ;   nonvar(List), List = [_|Rest], Before < Most, Count is Before + 1, count_elements(Rest, Most, Count, Length)
    ).

constant_slip(Wanted, Given, Kind) :-
    (   number(Wanted), number(Given) -> Wanted =:= Given, Kind = type
    ;   atom(Wanted), atom(Given) -> is_misspelt(Wanted, Given), Kind = spelling
    ;   atom_string(Wanted, Text), atom_string(Given, Text) -> Kind = type
    ;   ( is_code_of(Wanted, Given) ; is_code_of(Given, Wanted) ) -> Kind = type
    ).

is_code_of(Code, Char) :- integer(Code), atom(Char), atom_length(Char, 1), char_code(Char, Code).

mismatch(Wanted, Given, Kind) :-
    (   atomic(Wanted), atomic(Given) -> Kind = value
    ;   ( Wanted == [], Given = [_|_] ; Given == [], Wanted = [_|_] ) -> Kind = length
    ;   compound(Wanted), compound(Given)
    ->  compound_name_arguments(Wanted, Name, Ws), compound_name_arguments(Given, Other, Gs),
        (   Name == Other -> Kind = arity
        ;   same_length(Ws, Gs), is_misspelt(Name, Other) -> Kind = spelling
        ;   ( holds(Wanted, Given) ; holds(Given, Wanted) ) -> Kind = wrapping
        ;   Kind = shape
        )
    ;   ( holds(Wanted, Given) ; holds(Given, Wanted) ) -> Kind = wrapping
    ;   Kind = shape
    ).

% As [a] holds a, and +a does.
holds(Outer, Inner) :-
    compound(Outer), ( Outer = [Only|Rest] -> Rest == [] ; compound_name_arguments(Outer, _, [Only]) ),
    nonvar(Only), unifiable(Only, Inner, _).

%!  is_misspelt(+Name, +Other) is semidet.
%   Short names, and names that differ in a digit, differ on purpose.
is_misspelt(Name, Other) :-
    atom_length(Name, Length), atom_length(Other, OtherLength),
    abs(Length - OtherLength) =< 2, Longer is max(Length, OtherLength), Longer > 2, Longer < 40,
    '$edit_distance'(Name, Other, Edits),
    (   Edits =< 1 + Longer // 8 -> without_digits(Name, Letters), \+ without_digits(Other, Letters)
    ;   Length == OtherLength, downcase_atom(Name, Lower), downcase_atom(Other, Lower)
    ).

without_digits(Name, Letters) :- atom_codes(Name, Codes), exclude(between(0'0, 0'9), Codes, Letters).

% Arithmetic that has not been worked out.
is_sum(Term) :-
    compound(Term), compound_name_arguments(Term, Name, [Left, Right]), memberchk(Name, [+, -, *, /, //, mod]),
    ( number(Left) ; number(Right) ), !.
