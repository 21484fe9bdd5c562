:- module(gensym, [gensym/2, reset_gensym/0, reset_gensym/1]).
:- dynamic counter/2.

%!  gensym(+Base, -Atom) is det.
%   Atom is Base followed by 1 at the first call, by 2 at the next, and so on.
gensym(Base, Atom) :-
    must_be(atomic, Base),
    ( retract(counter(Base, Last)) -> N is Last + 1 ; N = 1 ),
    assertz(counter(Base, N)), atom_concat(Base, N, Atom).

%!  reset_gensym is det.
%!  reset_gensym(+Base) is det.
%   Makes gensym/2 start from 1 again, for every base or for one.
reset_gensym :- retractall(counter(_, _)).
reset_gensym(Base) :- retractall(counter(Base, _)).
