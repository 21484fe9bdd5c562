% The names that Quintus and SICStus gave to library(codesio). Their "chars" are codes.
:- module(charsio,
          [ format_to_chars/3, write_to_chars/2, atom_to_chars/2, number_to_chars/2, with_output_to_chars/2,
            read_from_chars/2, read_term_from_chars/3, open_chars_stream/2
          ]).
:- meta_predicate with_output_to_chars(0, -).

%!  format_to_chars(+Format, +Arguments, -Codes) is det.
%!  write_to_chars(@Term, -Codes) is det.
%!  atom_to_chars(+Atom, -Codes) is det.
%!  number_to_chars(+Number, -Codes) is det.
%!  with_output_to_chars(:Goal, -Codes) is semidet.
%   Codes is what format/2, write/1 or Goal writes.
format_to_chars(Format, Arguments, Codes) :- format_to_codes(Format, Arguments, Codes).
write_to_chars(Term, Codes) :- write_to_codes(Term, Codes).
atom_to_chars(Atom, Codes) :- write_to_codes(Atom, Codes).
number_to_chars(Number, Codes) :- write_to_codes(Number, Codes).
with_output_to_chars(Goal, Codes) :- with_output_to_codes(Goal, Codes).

%!  read_from_chars(+Codes, -Term) is det.
%!  read_term_from_chars(+Codes, -Term, +Options) is det.
%   Term is the first term that Codes spell; the full stop may be left out. Options go to read_term/3.
read_from_chars(Codes, Term) :- read_term_from_chars(Codes, Term, []).
read_term_from_chars(Codes, Term, Options) :-
    text_to_string(Codes, Text), term_string(Read, Text, Options), Term = Read.

%!  open_chars_stream(+Codes, -Stream) is det.
%   The same as open_string/2.
open_chars_stream(Codes, Stream) :- open_string(Codes, Stream).
