:- module(error,
          [ must_be/2, is_of_type/2, type_error/2, domain_error/2, existence_error/2, existence_error/3,
            permission_error/3, instantiation_error/1, uninstantiation_error/1, resource_error/1,
            representation_error/1, syntax_error/1
          ]).
:- multifile has_type/2.

%!  type_error(+Type, @Culprit) is det.
%!  domain_error(+Domain, @Culprit) is det.
%!  existence_error(+Kind, @Culprit) is det.
%!  existence_error(+Kind, @Culprit, @Place) is det.
%!  permission_error(+Action, +Kind, @Culprit) is det.
%!  instantiation_error(@Culprit) is det.
%!  uninstantiation_error(@Culprit) is det.
%!  resource_error(+Resource) is det.
%!  representation_error(+Limit) is det.
%!  syntax_error(+Reason) is det.
%   Throws the ISO error of that name.
type_error(Type, Culprit) :- throw(error(type_error(Type, Culprit), _)).
domain_error(Domain, Culprit) :- throw(error(domain_error(Domain, Culprit), _)).
existence_error(Kind, Culprit) :- throw(error(existence_error(Kind, Culprit), _)).
existence_error(Kind, Culprit, Place) :- throw(error(existence_error(Kind, Culprit, Place), _)).
permission_error(Action, Kind, Culprit) :- throw(error(permission_error(Action, Kind, Culprit), _)).
instantiation_error(_) :- throw(error(instantiation_error, _)).
uninstantiation_error(Culprit) :- throw(error(uninstantiation_error(Culprit), _)).
resource_error(Resource) :- throw(error(resource_error(Resource), _)).
representation_error(Limit) :- throw(error(representation_error(Limit), _)).
syntax_error(Reason) :- throw(error(syntax_error(Reason), _)).

%!  must_be(+Type, @Term) is det.
%   Raises an error unless Term is of Type: the name of a type test, any, boolean, nonneg, positive_integer,
%   negative_integer, between(Low, High), oneof(List), list, list(Type), list_or_partial_list, pair, char, code, chars,
%   codes or text.
must_be(Type, Term) :- ( is_of_type(Type, Term) -> true ; complain(Type, Term) ).

complain(Type, Term) :-
    (   Type == var -> uninstantiation_error(Term)
    ;   ( var(Term) ; Type == ground ) -> instantiation_error(Term)
    ;   Type == list_or_partial_list -> type_error(list, Term)
    ;   list_type(Type, Element)
    ->  '$skip_list'(_, Term, Tail),
        (   var(Tail) -> instantiation_error(Term)
        ;   Tail == [] -> maplist(must_be(Element), Term)
        ;   type_error(Type, Term)
        )
    ;   type_error(Type, Term)
    ).

list_type(list, any).
list_type(proper_list, any).
list_type(list(Type), Type).
list_type(chars, char).
list_type(codes, code).

%!  is_of_type(+Type, @Term) is semidet.
%   Term is of Type, as must_be/2 defines it.
is_of_type(Type, Term) :-
    (   var(Type) -> instantiation_error(Type)
    ;   has_type(Type, Term) -> true
    ;   \+ clause(has_type(Type, _), _), existence_error(type, Type)
    ).

has_type(any, _).
has_type(var, X) :- var(X).
has_type(nonvar, X) :- nonvar(X).
has_type(ground, X) :- ground(X).
has_type(atom, X) :- atom(X).
has_type(symbol, X) :- atom(X).
has_type(atomic, X) :- atomic(X).
has_type(constant, X) :- atomic(X).
has_type(callable, X) :- callable(X).
has_type(compound, X) :- compound(X).
has_type(string, X) :- string(X).
has_type(number, X) :- number(X).
has_type(float, X) :- float(X).
has_type(integer, X) :- integer(X).
has_type(rational, X) :- integer(X).
has_type(nonneg, X) :- integer(X), X >= 0.
has_type(positive_integer, X) :- integer(X), X > 0.
has_type(negative_integer, X) :- integer(X), X < 0.
has_type(between(Low, High), X) :-
    ( ( float(Low) ; float(High) ) -> number(X) ; integer(X) ),
    X >= Low, ( High == infinite -> true ; X =< High ).
has_type(boolean, X) :- ( X == true ; X == false ).
has_type(oneof(List), X) :- nonvar(X), \+ \+ memberchk(X, List).
has_type(pair, X) :- nonvar(X), X = _-_.
has_type(cyclic, X) :- cyclic_term(X).
has_type(acyclic, X) :- \+ cyclic_term(X).
has_type(stream, X) :- is_stream(X).
has_type(list, X) :- is_list(X).
has_type(proper_list, X) :- is_list(X).
has_type(list(Type), X) :- is_list(X), maplist(is_of_type(Type), X).
has_type(list_or_partial_list, X) :- '$skip_list'(_, X, Tail), ( var(Tail) ; Tail == [] ).
has_type(char, X) :- atom(X), atom_length(X, 1).
has_type(code, X) :- integer(X), X >= 0, X =< 0x10ffff.
has_type(chars, X) :- has_type(list(char), X).
has_type(codes, X) :- has_type(list(code), X).
has_type(text, X) :- ( atom(X) ; string(X) ; has_type(chars, X) ; has_type(codes, X) ).
