:- module(pprint, [print_term/2]).

%!  print_term(@Term, +Options) is det.
%   Prints Term with quotes, and gives each argument or element a line where it does not fit. The options are
%   right_margin(Column), by default 72, and output(Stream).
print_term(Term, Options) :-
    option(right_margin(Margin), Options, 72), current_output(Current), option(output(Out), Options, Current),
    line_position(Out, Column), lay_out(Term, Column, Margin, Out).

lay_out(Term, Column, Margin, Out) :-
    format(string(Text), "~p", [Term]), string_length(Text, Length),
    (   Column + Length > Margin, acyclic_term(Term), parts(Term, Open, [First|Others], Close)
    ->  write(Out, Open), string_length(Open, Width), Inside is Column + Width, lay_out(First, Inside, Margin, Out),
        forall(member(Part, Others), ( format(Out, ",~n~*c", [Inside, 0' ]), lay_out(Part, Inside, Margin, Out) )),
        ( Close == "]" -> format(Out, "~n~*c]", [Column, 0' ]) ; write(Out, Close) )
    ;   write(Out, Text)
    ).

parts(List, "[ ", List, "]") :- is_list(List), !.
parts(Term, Open, Arguments, ")") :-
    compound(Term), compound_name_arguments(Term, Name, Arguments), Name \== '[|]', \+ current_op(_, _, Name),
    format(string(Open), "~q(", [Name]).
