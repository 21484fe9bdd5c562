% Reading from and writing to lists of character codes.
:- module(codesio, [format_to_codes/3, write_to_codes/2, with_output_to_codes/2, read_from_codes/2, open_codes_stream/2]).
:- meta_predicate with_output_to_codes(0, -).

%!  format_to_codes(+Format, +Arguments, -Codes) is det.
%!  write_to_codes(@Term, -Codes) is det.
%!  with_output_to_codes(:Goal, -Codes) is semidet.
%   Codes is what format/2, write/1 or Goal writes.
format_to_codes(Format, Arguments, Codes) :- format(codes(Codes), Format, Arguments).
write_to_codes(Term, Codes) :- format(codes(Codes), "~w", [Term]).
with_output_to_codes(Goal, Codes) :- with_output_to(codes(Codes), Goal).

%!  read_from_codes(+Codes, -Term) is det.
%   Term is the first term that Codes spell.
read_from_codes(Codes, Term) :- setup_call_cleanup(open_string(Codes, Stream), read(Stream, Term), close(Stream)).

%!  open_codes_stream(+Codes, -Stream) is det.
%   The same as open_string/2.
open_codes_stream(Codes, Stream) :- open_string(Codes, Stream).
