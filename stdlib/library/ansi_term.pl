:- module(ansi_term, [ansi_format/3]).

%!  ansi_format(+Attributes, +Format, +Arguments) is det.
%   As format/2, in colour if the output is a terminal and the flag color_term is true. The attributes are bold, faint,
%   italic, underline, blink, negative, crossed_out, and fg(C), bg(C), hfg(C) and hbg(C) for a colour such as red.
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

colour(Colour, Base, Code) :-
    nth0(Offset, [black, red, green, yellow, blue, magenta, cyan, white], Colour), Code is Base + Offset.
