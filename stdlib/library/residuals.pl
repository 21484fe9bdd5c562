:- module(residuals, [copy_term/3]).

%!  copy_term(+Term, -Copy, -Goals) is det.
%   Copy is a copy of Term without attributes, and Goals would put its constraints back. A module describes its
%   attribute by defining attribute_goals//1.
copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Vars),
    (   Vars == [] -> copy_term(Term, Copy), Goals = []
    ;   findall(Plain, ( variables(Vars, Found, []) -> copy_term_nat(Term-Found, Plain) ), [Copy-Goals])
    ).

variables([]) --> [].
variables([Var|Vars]) --> ( { get_attrs(Var, Attributes) } -> attributes(Attributes, Var) ; [] ), variables(Vars).

attributes([], _) --> [].
attributes(att(Module, Value, Attributes), Var) -->
    (   { current_predicate(Module:attribute_goals/3) }, call(Module:attribute_goals, Var) -> []
    ;   [put_attr(Var, Module, Value)]
    ),
    attributes(Attributes, Var).
