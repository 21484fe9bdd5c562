% Lists of options, each written Name(Value) or Name = Value.
:- module(option, [option/2, option/3, select_option/3, select_option/4, merge_options/3]).

%!  option(?Option, +Options) is semidet.
%   Option unifies with the first option of its name.
option(Option, Options) :- take(Option, Options, Found, _), Option = Found.

%!  option(?Option, +Options, +Default) is semidet.
%   As option/2, but an absent option has the value Default.
option(Option, Options, Default) :- select_option(Option, Options, _, Default).

%!  select_option(?Option, +Options, -Rest) is semidet.
%   As option/2, and Rest holds the other options.
select_option(Option, Options, Rest) :- take(Option, Options, Found, Rest), Option = Found.

%!  select_option(?Option, +Options, -Rest, +Default) is semidet.
%   As option/3, and Rest holds the other options.
select_option(Option, Options, Rest, Default) :-
    (   take(Option, Options, Found, Others) -> Option = Found, Rest = Others
    ;   arg(1, Option, Default), Rest = Options
    ).

take(Option, Options, Found, Rest) :-
    must_be(list, Options), functor(Option, Name, Arity), functor(Found, Name, Arity),
    select(Given, Options, Rest), canonical(Given, Found), !.

canonical(Given, Option) :- ( Given = (Name = Value) -> Option =.. [Name, Value] ; Option = Given ).

%!  merge_options(+New, +Old, -Merged) is det.
%   Merged holds the options of both lists, sorted by name. New wins where both have a name.
merge_options(New, Old, Merged) :-
    append(New, Old, Given), maplist(named, Given, Pairs), sort(1, @<, Pairs, Unique), pairs_values(Unique, Merged).

named(Given, Name-Option) :- canonical(Given, Option), functor(Option, Name, _).
