:- module(pprint, [print_term/2]).

%!  print_term(@Term, +Options) is det.
%   Prints Term with quotes, and gives each argument or element a line where it does not fit. The options are
%   right_margin(Column), by default 72, left_margin(Column) for the first line's column, output(Stream),
%   write_options(Options) for write_term/2, fullstop(true) and nl(true). Any other gives a warning.
print_term(Term, Options) :-
    forall(( member(Option, Options), \+ is_heeded(Option) ),
           print_message(warning, format("print_term/2: the option ~q has no effect", [Option]))),
    option(right_margin(Margin), Options, 72), current_output(Current), option(output(Out), Options, Current),
    line_position(Out, Here), option(left_margin(Column), Options, Here),
    option(write_options(Writing), Options, [portray(true), numbervars(true), quoted(true)]),
    lay_out(Term, Column, page(Out, Margin, Writing)),
    ( option(fullstop(true), Options) -> write(Out, '.') ; true ), ( option(nl(true), Options) -> nl(Out) ; true ).

is_heeded(Given) :-
    member(Option, [ right_margin(_), left_margin(_), output(_), write_options(_), fullstop(_), nl(_), tab_width(0),
                     indent_arguments(auto), indent_arguments(true), operators(true) ]),
    option(Option, [Given]).

lay_out(Term, Column, Page) :-
    Page = page(Out, Margin, Writing), format(string(Text), "~W", [Term, Writing]), string_length(Text, Length),
    (   Column + Length > Margin, acyclic_term(Term), parts(Term, Open, [First|Others], Close)
    ->  write(Out, Open), string_length(Open, Width), Inside is Column + Width, lay_out(First, Inside, Page),
        forall(member(Part, Others), ( format(Out, ",~n~*c", [Inside, 0' ]), lay_out(Part, Inside, Page) )),
        ( Close == "]" -> format(Out, "~n~*c]", [Column, 0' ]) ; write(Out, Close) )
    ;   write(Out, Text)
    ).

parts(List, "[ ", List, "]") :- is_list(List), !.
parts(Term, Open, Arguments, ")") :-
    compound(Term), compound_name_arguments(Term, Name, Arguments), Name \== '[|]', \+ current_op(_, _, Name),
    format(string(Open), "~q(", [Name]).
