:- module(ansi_term, [ansi_format/3]).

%!  ansi_format(+Attributes, +Format, +Arguments) is det.
%   As format/2, in colour if the output is a terminal and the flag color_term is true. The attributes are bold, faint,
%   italic, underline, blink, negative, crossed_out, and fg(C), bg(C), hfg(C) and hbg(C) for a colour such as red;
%   fg8(N) and bg8(N) for one of 256; and fg(R, G, B) and bg(R, G, B).
ansi_format(Attributes, Format, Arguments) :-
    (   current_prolog_flag(color_term, true), current_output(Out), stream_property(Out, tty(true))
    ->  flatten(Attributes, List), convlist(code, List, Codes), atomic_list_concat(Codes, ;, Style),
        format(string(Text), Format, Arguments), format("\e[~wm~w\e[0m", [Style, Text])
    ;   format(Format, Arguments)
    ).

code(reset, 0).
code(bold, 1).
code(faint, 2).
code(italic, 3).
code(underline, 4).
code(blink, 5).
code(negative, 7).
code(crossed_out, 9).
code(fg(Colour), Code) :- colour(Colour, 30, Code).
code(bg(Colour), Code) :- colour(Colour, 40, Code).
code(hfg(Colour), Code) :- colour(Colour, 90, Code).
code(hbg(Colour), Code) :- colour(Colour, 100, Code).
code(fg(default), 39).
code(bg(default), 49).
code(fg8(Colour), Code) :- numbered_colour(Colour, 38, Code).
code(bg8(Colour), Code) :- numbered_colour(Colour, 48, Code).
code(fg(Red, Green, Blue), Code) :- atomic_list_concat([38, 2, Red, Green, Blue], ;, Code).
code(bg(Red, Green, Blue), Code) :- atomic_list_concat([48, 2, Red, Green, Blue], ;, Code).

numbered_colour(Colour, Layer, Code) :-
    ( integer(Colour) -> Number = Colour ; colour(Colour, 0, Number) ), atomic_list_concat([Layer, 5, Number], ;, Code).

colour(Colour, Base, Code) :-
    nth0(Offset, [black, red, green, yellow, blue, magenta, cyan, white], Colour), Code is Base + Offset.
