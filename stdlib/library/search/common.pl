% What library(search) and library(game_search) share. A hook that was not given is [].
:- module(search_common, [checked_options/5, missing/3, hook/4, listed/3, started/2, elapsed/2, save_drawings/2]).
:- meta_predicate checked_options(+, +, 3, -, -).

%!  checked_options(+Qualified, +Domain, :TypeOf, -Module, -Options) is det.
%   Raises an error unless TypeOf(Option, Value, Type) knows each option, and its value is of that type.
checked_options(Qualified, Domain, TypeOf, Module, Options) :-
    '$search_options'(Qualified, Module, Options), must_be(list, Options), check_each(Options, Domain, TypeOf).

check_each([], _, _).
check_each([Option|Options], Domain, TypeOf) :-
    (   var(Option) -> instantiation_error(Option)
    ;   call(TypeOf, Option, Value, Type) -> check(Type, Value, Option, Domain)
    ;   findall(Name, ( call(TypeOf, Known, _, _), functor(Known, Name, _) ), Names), sort(Names, Sorted),
        refuse(domain_error(Domain, Option), one_of(Sorted))
    ),
    check_each(Options, Domain, TypeOf).

check(Type, Value, Option, Domain) :-
    (   Type == any -> true
    ;   nonvar(Value), fits(Type, Value) -> true
    ;   fault(Type, Value, Option, Domain, Formal), functor(Option, Name, _), refuse(Formal, takes(Name, Type))
    ).

% A limit is a count and an amount is a number from zero up. Both may be inf, which a size may not.
fits(limit, Value) :- !, ( Value == inf -> true ; is_of_type(nonneg, Value) ).
fits(amount, Value) :- !, ( Value == inf -> true ; number(Value), Value >= 0 ).
fits(size, Value) :- !, number(Value), Value >= 0, Value < inf.
fits(Type, Value) :- is_of_type(Type, Value).

fault(Type, Value, Option, Domain, Formal) :-
    (   var(Value) -> Formal = instantiation_error
    ;   Type == limit -> Formal = type_error(nonneg, Value)
    ;   memberchk(Type, [amount, size]), \+ number(Value) -> Formal = type_error(number, Value)
    ;   memberchk(Type, [amount, size, oneof(_)]) -> Formal = domain_error(Domain, Option)
    ;   catch(must_be(Type, Value), error(Formal, _), true)
    ).

refuse(Formal, Hint) :- hint(Hint, Text), throw(error(Formal, context(_, Text))).

hint(one_of(Names), Text) :- atomic_list_concat(Names, ', ', List), atom_concat('one of ', List, Text).
hint(takes(Name, Type), Text) :- wanted(Type, Wanted), !, atomic_list_concat([Name, '/1 takes ', Wanted], Text).

wanted(oneof(Choices), Text) :- hint(one_of(Choices), Text).
wanted(between(Low, High), Text) :- atomic_list_concat(['an integer from ', Low, ' to ', High], Text).
wanted(limit, 'an integer from 0 up, or inf').
wanted(amount, 'a number from 0 up, or inf').
wanted(size, 'a finite number from 0 up').
wanted(nonneg, 'an integer from 0 up').
wanted(positive_integer, 'an integer from 1 up').
wanted(integer, 'an integer').
wanted(boolean, 'true or false').
wanted(callable, 'a predicate\'s name or a closure').
wanted(text, 'a file name').
wanted(list, 'a list').

%!  missing(+Kind, +Name, +Advice) is det.
%   Raises the error for an option or a hook that is needed and was not given.
missing(Kind, Name, Advice) :- throw(error(existence_error(Kind, Name), context(_, Advice))).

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

%!  save_drawings(+Drawings, +Options) is det.
%   For each Name-Text in Drawings, writes Text to the file of the option Name(File).
save_drawings(Drawings, Options) :-
    (   Drawings = [Name-Text|Others]
    ->  Option =.. [Name, File], memberchk(Option, Options),
        setup_call_cleanup(open(File, write, Out, [encoding(utf8)]), write(Out, Text), close(Out)),
        save_drawings(Others, Options)
    ;   true
    ).
