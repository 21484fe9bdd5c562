:- module(writef, [writef/1, writef/2, swritef/2, swritef/3]).

%!  writef(+Format) is det.
%!  writef(+Format, +Arguments) is det.
%   Writes Format, where %w writes the next argument, %d and %q quote it, %p and %t print it, %s takes codes, %n a code,
%   %r a term and a count, and %Nl, %Nr and %Nc align it in N columns. \n and \l start a line.
writef(Format) :- writef(Format, []).
writef(Format, Arguments) :- string_codes(Format, Codes), must_be(list, Arguments), emit(Codes, Arguments).

%!  swritef(-Text, +Format) is det.
%!  swritef(-Text, +Format, +Arguments) is det.
%   Text is the string that writef/2 would write.
swritef(Text, Format) :- swritef(Text, Format, []).
swritef(Text, Format, Arguments) :- with_output_to(string(Text), writef(Format, Arguments)).

emit([], _).
emit([Code|Codes], Arguments) :-
    (   Code == 0'%, directive(Codes, Rest, Arguments, Others) -> emit(Rest, Others)
    ;   Code == 0'\\, escape(Codes, Rest, Meant) -> put_char_code(Meant), emit(Rest, Arguments)
    ;   put_char_code(Code), emit(Codes, Arguments)
    ).

put_char_code(Code) :- format("~c", [Code]).

directive([0'w|Rest], Rest, [X|Xs], Xs) :- write(X).
directive([0't|Rest], Rest, [X|Xs], Xs) :- print(X).
directive([0'd|Rest], Rest, [X|Xs], Xs) :- write_canonical(X).
directive([0'q|Rest], Rest, [X|Xs], Xs) :- writeq(X).
directive([0'p|Rest], Rest, [X|Xs], Xs) :- print(X).
directive([0's|Rest], Rest, [X|Xs], Xs) :- format("~s", [X]).
directive([0'n|Rest], Rest, [X|Xs], Xs) :- put_char_code(X).
directive([0'r|Rest], Rest, [X, Count|Xs], Xs) :- forall(between(1, Count, _), write(X)).
directive([0'f|Rest], Rest, Xs, Xs) :- flush_output.
directive(Codes, Rest, [X|Xs], Xs) :-
    decimal(Codes, [Side|Rest], Width), alignment(Side, Format), format(string(Text), Format, [X, Width]), write(Text).

alignment(Side, "~w~t~*|") :- memberchk(Side, `lL`).
alignment(Side, "~t~w~*|") :- memberchk(Side, `rR`).
alignment(Side, "~t~w~t~*|") :- memberchk(Side, `cC`).

escape([Code|Rest], Rest, Meant) :-
    memberchk(Code-Meant, [0'n-0'\n, 0'l-0'\n, 0'r-0'\r, 0't-0'\t, 0'\\-0'\\, 0'%-0'%]).
escape(Codes, Rest, Meant) :- decimal(Codes, Rest, Meant).

decimal([Code|Codes], Rest, Number) :- code_type(Code, digit(Weight)), decimal(Codes, Rest, Weight, Number).

decimal(Codes, Rest, Number0, Number) :-
    (   Codes = [Code|More], code_type(Code, digit(Weight))
    ->  Number1 is Number0 * 10 + Weight, decimal(More, Rest, Number1, Number)
    ;   Rest = Codes, Number = Number0
    ).
