:- module(strings, [string_lines/2, indent_lines/3]).

%!  string_lines(?String, ?Lines) is det.
%   Lines lists the lines of String, without their line endings.
string_lines(String, Lines) :-
    (   var(String)
    ->  must_be(list, Lines), with_output_to(string(String), forall(member(Line, Lines), writeln(Line)))
    ;   split_string(String, "\n", "\r", Parts),
        ( append(Front, [""], Parts) -> Lines = Front ; Lines = Parts )
    ).

%!  indent_lines(+Prefix, +Text, -Indented) is det.
%   Indented is the string of Text with Prefix before each line that is not blank.
indent_lines(Prefix, Text, Indented) :-
    split_string(Text, "\n", "", Lines), maplist(indented(Prefix), Lines, New),
    atomic_list_concat(New, '\n', Joined), atom_string(Joined, Indented).

indented(Prefix, Line, New) :-
    ( split_string(Line, "", " \t\r", [""]) -> New = Line ; string_concat(Prefix, Line, New) ).
