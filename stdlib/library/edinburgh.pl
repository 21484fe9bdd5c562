% Input and output as older textbooks write it.
:- module(edinburgh,
          [ see/1, seeing/1, seen/0, tell/1, append/1, telling/1, told/0, get0/1, get0/2, get/1, get/2, put/1, put/2,
            skip/1, skip/2, display/1, display/2, ttyflush/0, reconsult/1
          ]).
:- meta_predicate reconsult(:).
% opened(Direction, File, Stream, Before): see/1 or tell/1 opened File while Before was current.
:- dynamic opened/4.

%!  see(+Source) is det.
%!  tell(+Sink) is det.
%!  append(+Sink) is det.
%   Makes a file, a stream or user the current input or output. A file that is open already goes on where it was.
see(Source) :- current_input(Before), stream(Source, input, read, Before, Stream), set_input(Stream).
tell(Sink) :- current_output(Before), stream(Sink, output, write, Before, Stream), set_output(Stream).
append(Sink) :- current_output(Before), stream(Sink, output, append, Before, Stream), set_output(Stream).

stream(Name, Direction, Mode, Before, Stream) :-
    (   var(Name) -> instantiation_error(Name)
    ;   Name == user -> standard(Direction, Stream)
    ;   is_stream(Name) -> Stream = Name
    ;   opened(Direction, Name, Open, _), is_stream(Open) -> Stream = Open
    ;   open(Name, Mode, Stream), asserta(opened(Direction, Name, Stream, Before))
    ).

standard(input, user_input).
standard(output, user_output).

%!  seeing(-Source) is det.
%!  telling(-Sink) is det.
%   The current input or output: user, or a stream.
seeing(Source) :- current_input(Stream), shown(Stream, input, Source).
telling(Sink) :- current_output(Stream), shown(Stream, output, Sink).

shown(Stream, Direction, Name) :-
    standard(Direction, Alias), ( stream_property(Stream, alias(Alias)) -> Name = user ; Name = Stream ).

%!  seen is det.
%!  told is det.
%   Closes the current input or output, and goes back to the one before it.
seen :- current_input(Stream), finish(Stream, input, Before), set_input(Before).
told :- current_output(Stream), finish(Stream, output, Before), set_output(Before).

finish(Stream, Direction, Before) :-
    close(Stream),
    (   retract(opened(Direction, _, Stream, Earlier)), is_stream(Earlier) -> Before = Earlier
    ;   standard(Direction, Before)
    ).

%!  get0(-Code) is det.
%!  get0(+Stream, -Code) is det.
%   Reads a character code, or -1 at the end.
get0(Code) :- get_code(Code).
get0(Stream, Code) :- get_code(Stream, Code).

%!  get(-Code) is det.
%!  get(+Stream, -Code) is det.
%   Reads the next character code that is not layout, or -1 at the end.
get(Code) :- current_input(Stream), get(Stream, Code).
get(Stream, Code) :- get_code(Stream, Next), ( Next >= 0, Next =< 32 -> get(Stream, Code) ; Code = Next ).

%!  put(+Char) is det.
%!  put(+Stream, +Char) is det.
%   Writes a character, given as itself or by its code.
put(Char) :- current_output(Stream), put(Stream, Char).
put(Stream, Char) :- code(Char, Code), put_code(Stream, Code).

code(Char, Code) :- ( atom(Char) -> char_code(Char, Code) ; Code is Char ).

%!  skip(+Char) is det.
%!  skip(+Stream, +Char) is det.
%   Reads up to and including Char, or to the end.
skip(Char) :- current_input(Stream), skip(Stream, Char).
skip(Stream, Char) :- code(Char, Code), repeat, get_code(Stream, Next), ( Next =:= Code ; Next =:= -1 ), !.

%!  display(@Term) is det.
%!  display(+Stream, @Term) is det.
%   Writes Term quoted and without operators.
display(Term) :- current_output(Stream), display(Stream, Term).
display(Stream, Term) :- write_term(Stream, Term, [quoted(true), ignore_ops(true)]).

%!  ttyflush is det.
%   Flushes standard output.
ttyflush :- flush_output(user_output).

%!  reconsult(:File) is det.
%   The same as consult/1.
reconsult(File) :- consult(File).
