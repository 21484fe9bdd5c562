:- module(readln, [readln/1]).

%!  readln(-Words) is det.
%   Reads a line as a list of atoms, numbers and single marks of punctuation. At the end of the input it is [].
readln(Words) :-
    current_input(Stream), read_line_to_codes(Stream, Line),
    ( Line == end_of_file -> Words = [] ; phrase(words(Read), Line), !, Words = Read ).

words(Words) --> [Code], { code_type(Code, space) }, !, words(Words).
words([Word|Words]) --> word(Codes), !, { name(Word, Codes) }, words(Words).
words([]) --> [].

word([Digit|Codes]) --> of_type(digit, Digit), !, run(digit, Codes, Fraction), fraction(Fraction).
word([Letter|Codes]) --> of_type(csym, Letter), !, run(csym, Codes, []).
word([Mark]) --> [Mark].

fraction([0'., Digit|Digits]) --> ".", of_type(digit, Digit), !, run(digit, Digits, []).
fraction([]) --> [].

run(Type, [Code|Codes], Tail) --> of_type(Type, Code), !, run(Type, Codes, Tail).
run(_, Tail, Tail) --> [].

of_type(Type, Code) --> [Code], { code_type(Code, Type) }.
