% What library(search) and library(game_search) share. A hook that was not given is [].
:- module(search_common, [checked_options/5, hook/4, listed/3, started/2, elapsed/2, save_drawing/2]).
:- meta_predicate checked_options(+, +, 3, -, -).

%!  checked_options(+Qualified, +Domain, :TypeOf, -Module, -Options) is det.
%   Raises an error unless TypeOf(Option, Value, Type) knows each option, and its value is of that type.
checked_options(Qualified, Domain, TypeOf, Module, Options) :-
    strip_module(Qualified, Module, Options), must_be(list, Options), check_each(Options, Domain, TypeOf).

check_each([], _, _).
check_each([Option|Options], Domain, TypeOf) :-
    (   var(Option) -> instantiation_error(Option)
    ;   call(TypeOf, Option, Value, Type) -> check(Type, Value, Option, Domain)
    ;   domain_error(Domain, Option)
    ),
    check_each(Options, Domain, TypeOf).

% A limit is a count and an amount is any number from zero up. Both may be inf.
check(Type, Value, Option, Domain) :-
    (   Type == any -> true
    ;   var(Value) -> instantiation_error(Value)
    ;   Type = oneof(Choices) -> ( memberchk(Value, Choices) -> true ; domain_error(Domain, Option) )
    ;   Type == limit -> ( Value == inf -> true ; must_be(nonneg, Value) )
    ;   Type == amount -> ( Value == inf -> true ; must_be(number, Value), Value >= 0 -> true ; domain_error(Domain, Option) )
    ;   must_be(Type, Value)
    ).

%!  hook(+Template, +Options, +Module, -Hook) is det.
%   Hook is the closure in the first option like Template.
hook(Template, Options, Module, Hook) :-
    ( memberchk(Template, Options) -> arg(1, Template, Closure), Hook = Module:Closure ; Hook = [] ).

%!  listed(+Lister, +From, -Element) is nondet.
%   Element is in the list that Lister first gives for From.
listed(Lister, From, Element) :- call(Lister, From, List), !, must_be(list, List), member(Element, List).

%!  started(+Options, -Clock) is det.
%!  elapsed(+Clock, -Seconds) is det.
%   Measures processor time, if Options asks for statistics.
started(Options, Clock) :- ( memberchk(statistics(_), Options) -> statistics(cputime, Clock) ; true ).
elapsed(Clock, Seconds) :- statistics(cputime, Now), Seconds is Now - Clock.

%!  save_drawing(+Drawing, +Options) is det.
%   Writes the text of a drawing, if there is one, to the file of the option dot/1.
save_drawing(Drawing, Options) :-
    (   string(Drawing), memberchk(dot(File), Options)
    ->  setup_call_cleanup(open(File, write, Out, [encoding(utf8)]), write(Out, Drawing), close(Out))
    ;   true
    ).
