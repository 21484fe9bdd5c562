% Grammar rules over lists of character codes.
:- module(dcg_basics,
          [ string//1, string_without//2, remainder//1, eos//0, eol//0, blank//0, blanks//0, blanks_to_nl//0,
            white//0, whites//0, nonblank//1, nonblanks//1, alpha_to_lower//1, digit//1, digits//1, integer//1,
            float//1, number//1, xdigit//1, xdigits//1, xinteger//1, atom//1, prolog_var_name//1
          ]).

%!  string(-Codes)// is nondet.
%   Takes as few codes as it can, and more on backtracking.
string([]) --> [].
string([Code|Codes]) --> [Code], string(Codes).

%!  string_without(+Stops, -Codes)// is det.
%   Takes the codes up to the first that is in Stops, a string or a list of codes.
string_without(Stops, Codes) -->
    { string(Stops) -> string_codes(Stops, List) ; List = Stops },
    longest(outside(List), Codes).

outside(Stops, Code) --> [Code], { \+ memberchk(Code, Stops) }.

longest(Element, Xs) --> ( call(Element, X) -> { Xs = [X|Rest] }, longest(Element, Rest) ; { Xs = [] } ).

typed(Type, Code) --> [Code], { nonvar(Code), code_type(Code, Type) }.

%!  remainder(-Codes)// is det.
%   Takes all the input that is left.
remainder(Codes, Codes, []).

%!  eos// is semidet.
%   The input has ended.
eos([], []).

%!  eol// is semidet.
%   Takes a line ending, or finds the end of the input.
eol --> ( "\n" -> [] ; "\r\n" -> [] ; eos ).

%!  blank// is semidet.
%!  blanks// is det.
%   Takes one layout character, or all that come next.
blank --> typed(space, _).
blanks --> ( blank -> blanks ; [] ).

%!  blanks_to_nl// is semidet.
%   Takes layout up to and including the end of the line.
blanks_to_nl --> ( "\n" -> [] ; blank -> blanks_to_nl ; eos ).

%!  white// is semidet.
%!  whites// is det.
%   Takes one space or tab, or all that come next.
white --> typed(white, _).
whites --> ( white -> whites ; [] ).

%!  nonblank(-Code)// is semidet.
%!  nonblanks(-Codes)// is det.
%   Takes one visible character, or all that come next.
nonblank(Code) --> [Code], { code_type(Code, graph) }.
nonblanks(Codes) --> longest(nonblank, Codes).

%!  alpha_to_lower(?Lower)// is semidet.
%   Takes a letter, whose lower case has the code Lower.
alpha_to_lower(Lower) --> [Code], { var(Code) -> Code = Lower ; code_type(Code, alpha), to_lower(Code, Lower) }.

%!  digit(?Code)// is semidet.
%!  digits(?Codes)// is det.
%   Takes one decimal digit, or all that come next.
digit(Code) --> [Code], { integer(Code) -> Code >= 0'0, Code =< 0'9 ; between(0'0, 0'9, Code) }.

digits([Code|Codes]) --> digit(Code), !, digits(Codes).
digits([]) --> [].

%!  integer(?Integer)// is semidet.
%!  float(?Float)// is semidet.
%!  number(?Number)// is semidet.
%   Reads a decimal number with an optional sign, or writes one that is given.
integer(X) --> ( { integer(X) } -> atom(X) ; signed_digits(Codes, []), { number_codes(X, Codes) } ).

float(X) --> ( { float(X) } -> atom(X) ; number(X), { float(X) } ).

number(X) -->
    (   { nonvar(X) } -> atom(X)
    ;   signed_digits(Codes, Fraction),
        ( ".", some_digits(Decimals, Exponent) -> { Fraction = [0'.|Decimals] } ; { Fraction = Exponent } ),
        ( ( "e" ; "E" ), signed_digits(Power, []) -> { Exponent = [0'e|Power] } ; { Exponent = [] } ),
        { number_codes(X, Codes) }
    ).

signed_digits(Codes, Tail) -->
    ( "-" -> { Codes = [0'-|Digits] } ; "+" -> { Codes = Digits } ; { Codes = Digits } ), some_digits(Digits, Tail).

some_digits([Code|Codes], Tail) --> digit(Code), ( some_digits(Codes, Tail) -> [] ; { Codes = Tail } ).

%!  xdigit(-Weight)// is semidet.
%!  xdigits(-Weights)// is det.
%   Takes one hexadecimal digit, or all that come next.
xdigit(Weight) --> [Code], { code_type(Code, xdigit(Weight)) }.
xdigits(Weights) --> longest(xdigit, Weights).

%!  xinteger(?Integer)// is semidet.
%   Reads a hexadecimal number, or writes one that is given.
xinteger(X) -->
    (   { integer(X) } -> { format(atom(Text), "~16r", [X]) }, atom(Text)
    ;   xdigit(First), xdigits(Weights), { foldl(next_hex_digit, Weights, First, X) }
    ).

next_hex_digit(Weight, X0, X) :- X is X0 * 16 + Weight.

%!  atom(+Atomic)// is det.
%   The text of Atomic.
atom(Atomic, Codes, Tail) :- nonvar(Atomic), format(codes(Codes, Tail), "~w", [Atomic]).

%!  prolog_var_name(-Name)// is semidet.
%   Takes the name of a Prolog variable.
prolog_var_name(Name) -->
    ( "_" -> { First = 0'_ } ; typed(upper, First) ), longest(typed(csym), Codes), { atom_codes(Name, [First|Codes]) }.
