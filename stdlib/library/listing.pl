:- module(listing, [listing/0, listing/1, portray_clause/1, portray_clause/2, portray_clause/3]).
:- meta_predicate listing(:).

%!  listing is det.
%   Prints every predicate of the module user.
listing :- forall(own_predicate(user, _, _, Head), list_predicate(user, Head)).

%!  listing(:Spec) is det.
%   Prints the predicates named by Name, Name/Arity, Name//Arity or a list of these; or the clauses that match a head.
listing(Qualified) :-
    strip_module(Qualified, Module, Spec),
    (   var(Spec) -> forall(own_predicate(Module, _, _, Head), list_predicate(Module, Head))
    ;   is_list(Spec) -> forall(member(One, Spec), listing(Module:One))
    ;   findall(Head, matching(Spec, Module, Head), Heads), Heads \== []
    ->  forall(member(Head, Heads), list_predicate(Module, Head))
    ;   setof(Other, Head^( module_property(Other, class(user)), matching(Spec, Other, Head) ), Others)
    ->  forall(member(Other, Others), listing(Other:Spec))
    ;   existence_error(procedure, Spec)
    ).

matching(Spec, Module, Head) :-
    (   Spec = Name/Arity -> true
    ;   Spec = Name//Written -> Arity is Written + 2
    ;   atom(Spec) -> Name = Spec
    ;   must_be(callable, Spec), Head = Spec, functor(Head, Name, Arity)
    ),
    (   own_predicate(Module, Name, Arity, Head) *-> true
    ;   atom(Name), between(0, 9, Arity), functor(Head, Name, Arity), predicate_property(Module:Head, defined)
    ).

own_predicate(Module, Name, Arity, Head) :-
    findall(Name/Arity, ( current_predicate(Name, Module:Any), functor(Any, Name, Arity) ), Found),
    sort(Found, Sorted), member(Name/Arity, Sorted), functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, imported_from(_)), \+ predicate_property(Module:Head, built_in).

list_predicate(Context, Head) :-
    ( predicate_property(Context:Head, imported_from(Module)) -> true ; Module = Context ),
    functor(Head, Name, Arity),
    (   predicate_property(Module:Head, built_in)
    ->  format("%   Built in: ~q~n", [Name/Arity])
    ;   ( predicate_property(Module:Head, dynamic) -> format(":- dynamic ~q.~n~n", [Name/Arity]) ; true ),
        ( '$table_modes'(Module:Head, Modes) -> list_table(Name/Arity, Modes) ; true ),
        forall(clause(Module:Head, Body, Reference), list_clause(Head, Body, Reference))
    ),
    nl.

list_table(Name/Arity, Modes) :-
    ( maplist(var, Modes) -> Declared = Name/Arity ; Declared =.. [Name|Modes] ),
    term_variables(Modes, Keys), maplist(=('$VAR'('_')), Keys),
    format(":- table ~W.~n~n", [Declared, [quoted(true), numbervars(true), spacing(next_argument)]]).

% A clause that is still as its file has it keeps the names of its variables.
list_clause(Head, Body, Reference) :-
    ( Body == true -> Clause = Head ; Clause = (Head :- Body) ),
    (   \+ ground(Clause), '$source_terms'(Reference, Terms), member(Written-Given, Terms), Written =@= Clause
    ->  Written = Clause, term_variables(Clause, Vars), maplist(given_name(Given), Vars, Names),
        current_output(Out), write_clause(Out, (Head :- Body), Names, [])
    ;   portray_clause((Head :- Body))
    ).

given_name(Given, Var, Name = Var) :- ( member(Own = Named, Given), Named == Var -> Name = Own ; Name = '_' ).

%!  portray_clause(@Clause) is det.
%!  portray_clause(+Stream, @Clause) is det.
%!  portray_clause(+Stream, @Clause, +Options) is det.
%   Prints Clause as source text: one goal a line, variables named A, B and so on, and a full stop. Options are those
%   of write_term/2, such as variable_names(Names).
portray_clause(Clause) :- current_output(Out), portray_clause(Out, Clause).
portray_clause(Out, Clause) :-
    copy_term_nat(Clause, Copy), variable_names(Copy, Names), write_clause(Out, Copy, Names, []).
portray_clause(Out, Clause, Options) :-
    select_option(variable_names(Given), Options, Others, []), must_be(list, Given),
    copy_term_nat(Clause-Given, Copy-Named), term_variables(Copy, Vars), variable_names(Copy, Usual),
    maplist(arg(1), Named, Taken), foldl(chosen_name(Named, Taken), Vars, Usual, Names, 0, _),
    write_clause(Out, Copy, Names, Others).

chosen_name(Named, Taken, Var, Usual = _, Name = Var, N0, N) :-
    (   member(Name = Own, Named), Own == Var -> N = N0
    ;   Usual == '_' -> Name = Usual, N = N0
    ;   between(N0, inf, Free), format(atom(Name), "~q", ['$VAR'(Free)]), \+ memberchk(Name, Taken) -> N is Free + 1
    ).

write_clause(Out, Clause, Names, Given) :-
    % Of two options with one name, write_term/2 takes the last.
    Options = [quoted(true), numbervars(true), spacing(next_argument), variable_names(Names)|Given],
    with_output_to(string(Text), clause_text(Clause, Options)),
    % A full stop would join a symbol that ends the clause.
    ( sub_atom(Text, _, 1, 0, Last), sub_atom('#$&*+-./:<=>?@^~\\', _, _, _, Last) -> Stop = " ." ; Stop = "." ),
    format(Out, "~w~w~n", [Text, Stop]).

variable_names(Term, Names) :-
    term_variables(Term, Vars), copy_term(Vars-Term, Marks-Marked), maplist(new_mark(Tag), Marks),
    mark_repeats(Marked, Tag), foldl(variable_name, Vars, Marks, Names, 0, _).

% A mark's first flag is bound at its variable's first occurrence, and its second at the next.
new_mark(Tag, mark(Tag, _, _)).

mark_repeats(Term, Tag) :-
    (   \+ compound(Term) -> true
    ;   Term = mark(Own, Once, Twice), Own == Tag -> ( var(Once) -> Once = true ; Twice = true )
    ;   compound_name_arguments(Term, _, Args), mark_each(Args, Tag)
    ).

mark_each([], _).
mark_each([Term|Terms], Tag) :- mark_repeats(Term, Tag), mark_each(Terms, Tag).

variable_name(Var, mark(_, _, Twice), Name = Var, N0, N) :-
    (   var(Twice) -> Name = '_', N = N0
    ;   format(atom(Name), "~W", ['$VAR'(N0), [numbervars(true)]]), N is N0 + 1
    ).

clause_text(Clause, Options) :-
    (   var(Clause) -> term(Clause, 1200, Options)
    ;   Clause = (Head :- Body), Body == true -> term(Head, 1199, Options)
    ;   Clause =.. [Neck, Head, Body], memberchk(Neck, [:-, -->, =>])
    ->  term(Head, 1199, Options), format(" ~w", [Neck]), new_line(4), body(Body, 4, Options)
    ;   Clause = (:- Body) -> write(':- '), body(Body, 3, Options)
    ;   term(Clause, 1200, Options)
    ).

term(Term, Priority, Options) :- write_term(Term, [priority(Priority)|Options]).

new_line(Column) :- nl, tab(Column).

body(Goal, Column, Options) :-
    (   var(Goal) -> term(Goal, 999, Options)
    ;   Goal = (A, B) -> body(A, Column, Options), write(','), new_line(Column), body(B, Column, Options)
    ;   branching(Goal, _, _, _) -> write('(   '), branches(Goal, Column, Options), new_line(Column), write(')')
    ;   Goal = (\+ Inner) -> write('\\+ '), Inside is Column + 3, argument(Inner, 900, Inside, Options)
    ;   spread(Goal, Column, Options) -> arguments_on_lines(Goal, Column, Options)
    ;   term(Goal, 999, Options)
    ).

branching((A ; B), A, ';   ', B).
branching((A -> B), A, '->  ', B).
branching((A *-> B), A, '*-> ', B).

branches(Goal, Column, Options) :-
    branching(Goal, Left, Operator, Right),
    branch(Left, Operator, left, Column, Options), new_line(Column), write(Operator),
    branch(Right, Operator, right, Column, Options).

% An operand that needs no brackets of its own goes on in the same column.
branch(Goal, Outer, Side, Column, Options) :-
    (   nonvar(Goal), branching(Goal, _, Inner, _), Outer == ';   ', ( Side == right ; Inner \== Outer )
    ->  branches(Goal, Column, Options)
    ;   Inside is Column + 4, body(Goal, Inside, Options)
    ).

argument(Term, Priority, Column, Options) :-
    (   nonvar(Term), Term = (_, _)
    ->  write('( '), Inside is Column + 2, body(Term, Inside, Options), new_line(Column), write(')')
    ;   ( control(Term) ; nonvar(Term), Term = (\+ _) ) -> body(Term, Column, Options)
    ;   term(Term, Priority, Options)
    ).

control(Term) :- nonvar(Term), ( Term = (_, _) -> true ; branching(Term, _, _, _) ).

% A goal in functional notation takes a line for each argument if it holds other goals, or does not fit.
spread(Goal, Column, Options) :-
    compound(Goal), compound_name_arity(Goal, Name, Arity), Arity > 0,
    \+ memberchk(Name, ['[|]', {}]), \+ current_op(_, _, Name),
    (   arg(_, Goal, Arg), control(Arg) -> true
    ;   with_output_to(string(Text), term(Goal, 999, Options)), string_length(Text, Length), Column + Length > 72
    ).

arguments_on_lines(Goal, Column, Options) :-
    compound_name_arguments(Goal, Name, [First|Args]),
    format(atom(Open), "~q(", [Name]), write(Open), atom_length(Open, Width), Inside is Column + Width,
    argument(First, 999, Inside, Options),
    forall(member(Arg, Args), ( write(','), new_line(Inside), argument(Arg, 999, Inside, Options) )),
    write(')').
