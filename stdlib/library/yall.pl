% Lambda expressions. Each call works on a copy, so only the variables in {Free}/ are shared with the clause.
:- module(yall, [(>>)/2, (>>)/3, (>>)/4, (>>)/5, (>>)/6, (>>)/7, (>>)/8, (/)/2, (/)/3, (/)/4, (/)/5]).
:- meta_predicate
    >>(?, :), >>(?, :, ?), >>(?, :, ?, ?), >>(?, :, ?, ?, ?), >>(?, :, ?, ?, ?, ?), >>(?, :, ?, ?, ?, ?, ?),
    >>(?, :, ?, ?, ?, ?, ?, ?), /(?, 0), /(?, 1, ?), /(?, 2, ?, ?), /(?, 3, ?, ?, ?).

%!  >>(+Parameters, :Body) is nondet.
%!  >>(+Parameters, :Body, ?A) is nondet.
%!  >>(+Parameters, :Body, ?A, ?B) is nondet.
%!  >>(+Parameters, :Body, ?A, ?B, ?C) is nondet.
%!  >>(+Parameters, :Body, ?A, ?B, ?C, ?D) is nondet.
%!  >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E) is nondet.
%!  >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E, ?F) is nondet.
%   Calls a copy of [X, ...]>>Body or {Free}/[X, ...]>>Body with its parameters bound to the arguments. Arguments
%   beyond the parameters are passed on to Body.
>>(Params, Body) :- lambda(Params, Body, []).
>>(Params, Body, A) :- lambda(Params, Body, [A]).
>>(Params, Body, A, B) :- lambda(Params, Body, [A, B]).
>>(Params, Body, A, B, C) :- lambda(Params, Body, [A, B, C]).
>>(Params, Body, A, B, C, D) :- lambda(Params, Body, [A, B, C, D]).
>>(Params, Body, A, B, C, D, E) :- lambda(Params, Body, [A, B, C, D, E]).
>>(Params, Body, A, B, C, D, E, F) :- lambda(Params, Body, [A, B, C, D, E, F]).

lambda(Params0, Body0, Args) :-
    copy_term_nat(Params0-Body0, Params1-Body),
    (   nonvar(Params0), Params0 = Free/_ -> check_free(Free), Params1 = Free/Params
    ;   Params = Params1
    ),
    ( is_list(Params) -> true ; must_be(list, Params) ),
    bind(Params, Args, Body, Params0, Body0).

bind([], Extra, Body, _, _) :- ( Extra == [] -> call(Body) ; Goal =.. [call, Body|Extra], call(Goal) ).
bind([Param|Params], Args, Body, Params0, Body0) :-
    (   Args = [Arg|Rest] -> Param = Arg, bind(Params, Rest, Body, Params0, Body0)
    ;   domain_error(lambda_parameters, Params0>>Body0)
    ).

check_free(Free) :-
    (   var(Free) -> instantiation_error(Free)
    ;   ( Free = {_} ; Free == {} ) -> true
    ;   type_error(lambda_free, Free)
    ).

%!  /(+Free, :Goal) is nondet.
%!  /(+Free, :Goal, ?A) is nondet.
%!  /(+Free, :Goal, ?A, ?B) is nondet.
%!  /(+Free, :Goal, ?A, ?B, ?C) is nondet.
%   Calls a copy of Goal that shares only the variables in {Free}.
/(Free, Goal) :- lambda(Free/[], Goal, []).
/(Free, Goal, A) :- lambda(Free/[], Goal, [A]).
/(Free, Goal, A, B) :- lambda(Free/[], Goal, [A, B]).
/(Free, Goal, A, B, C) :- lambda(Free/[], Goal, [A, B, C]).
