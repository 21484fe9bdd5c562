:- module(strings,
          [ string_lines/2, indent_lines/3, atomics_to_string/2, atomics_to_string/3, get_string_code/3, atom_prefix/2,
            sub_atom_icasechk/3, write_length/3
          ]).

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

%!  atomics_to_string(+Parts, -String) is det.
%!  atomics_to_string(+Parts, +Separator, -String) is det.
%   As atomic_list_concat/2,3, with a string for the result.
atomics_to_string(Parts, String) :- atomics_to_string(Parts, '', String).
atomics_to_string(Parts, Separator, String) :- atomic_list_concat(Parts, Separator, Atom), atom_string(Atom, String).

%!  get_string_code(+Position, +Text, -Code) is det.
%   As string_code/3, but a Position outside Text is an error.
get_string_code(Position, Text, Code) :-
    string_length(Text, Length), must_be(between(1, Length), Position), string_code(Position, Text, Code).

%!  atom_prefix(+Atom, +Prefix) is semidet.
%   Atom starts with Prefix.
atom_prefix(Atom, Prefix) :- sub_atom(Atom, 0, _, _, Prefix).

%!  sub_atom_icasechk(+Atom, ?Before, +Part) is semidet.
%   Part is in Atom, in any case of letters, after Before characters.
sub_atom_icasechk(Atom, Before, Part) :-
    downcase_atom(Atom, Lower), downcase_atom(Part, LowerPart), once(sub_atom(Lower, Before, _, _, LowerPart)).

%!  write_length(@Term, -Length, +Options) is semidet.
%   write_term/2 would write Length characters. With max_length(Most), it fails if they are more.
write_length(Term, Length, Options) :-
    select_option(max_length(Most), Options, Writing, inf), format(string(Text), "~W", [Term, Writing]),
    string_length(Text, Length), Length =< Most.
