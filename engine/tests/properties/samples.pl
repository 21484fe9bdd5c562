% Arguments of every type, and of every awkward size and shape.

:- module(samples, [make_samples/0, sample_names/1]).

sample_names(Names) :- findall(Name, clause(sample(Name, _), _), Names).

%   Asks for a few answers, each argument being a sample's name or plain(Term).
call_with_samples(Name, Choices) :-
    arguments(Choices, _Shared, Arguments),
    Goal =.. [Name|Arguments],
    Count = count(0),
    user:Goal,
    arg(1, Count, Before), After is Before + 1, nb_setarg(1, Count, After),
    After >= 3.

arguments([], _, []).
arguments([Choice|Choices], Shared, [Argument|Arguments]) :-
    (   Choice = plain(Argument) -> true
    ;   Choice == shared -> Argument = Shared
    ;   sample(Choice, Argument)
    ),
    arguments(Choices, Shared, Arguments).

make_samples :- forall(large(Name, Term), nb_setval(Name, Term)).

large(deep, Term) :- nest(5000, z, X-g(X, x), Term).
large(deep_sum, Term) :- nest(5000, 1, X-(X + 1), Term).
large(deep_goal, Term) :- nest(5000, true, X-(X, true), Term).
large(deep_control, Term) :- nest(2500, true, X-(\+ (X ; fail)), Term).
large(deep_list, Term) :- nest(5000, [], X-[X], Term).
large(deep_module, Term) :- nest(5000, true, X-(user:X), Term).
large(long_list, List) :- findall(0'a, between(1, 5000, _), List).
large(wide, Term) :- functor(Term, w, 5000).
large(long_atom, Atom) :- format(atom(Atom), '~*c', [5000, 0'é]).

nest(0, Term, _, Term) :- !.
nest(Depth, Inner, Pattern, Term) :-
    copy_term(Pattern, Inner-Outer), Left is Depth - 1, nest(Left, Outer, Pattern, Term).

%   Small on the heap, and with 2^Depth leaves.
doubled(0, _, Term, Term) :- !.
doubled(Depth, Name, Inner, Term) :- Outer =.. [Name, Inner, Inner], Left is Depth - 1, doubled(Left, Name, Outer, Term).

sample(variable, _).
sample(shared, _).
sample(attributed, X) :- freeze(X, true).
sample(atom, a).
sample(empty_atom, '').
sample(nil, []).
sample(zero, 0).
sample(one, 1).
sample(negative, -1).
sample(surrogate, 0xD800).
sample(past_unicode, 0x110000).
sample(four_billion, 4294967296).
sample(largest_small, 1152921504606846975).
sample(largest, 9223372036854775807).
sample(smallest, -9223372036854775808).
sample(big, 100000000000000000000000000000).
sample(big_negative, -100000000000000000000000000000).
sample(float, 0.001).
sample(infinity, 1.0Inf).
sample(not_a_number, 1.5NaN).
sample(string, "õun ~a 'x").
sample(empty_string, "").
sample(compound, f(_, b)).
sample(no_arguments, f()).
sample(pair, a-1).
sample(indicator, a/1).
sample(huge_indicator, a/4294967296).
sample(qualified, _:_).
sample(rule, (a :- 1)).
sample(grammar_rule, (a, [_|_] --> 1)).
sample(stream, user_input).
sample(forged_stream, '$stream'(-1)).
sample(variable_name, '$VAR'(-1)).
sample(list, [b, 1, f(_), "s", _]).
sample(options, [max_depth(-1), type(1), alias(_), priority(a), depth(-1), a = _]).
sample(partial_list, [a|_]).
sample(improper_list, [a|b]).
sample(cyclic, X) :- X = f(X, _).
sample(cyclic_list, X) :- X = [a|X].
sample(cyclic_head, X) :- X = [X].
sample(cyclic_goal, X) :- X = (X, X).
sample(cyclic_sum, X) :- X = X + 1.
sample(cyclic_module, X) :- X = user:X.
sample(doubled, Term) :- doubled(60, f, _, Term).
sample(doubled_goal, Term) :- doubled(60, ',', true, Term).
sample(doubled_list, Term) :- doubled(60, '[|]', [], Term).
sample(doubled_sum, Term) :- doubled(60, +, 1, Term).
sample(deep, Term) :- b_getval(deep, Term).
sample(deep_sum, Term) :- b_getval(deep_sum, Term).
sample(deep_goal, Term) :- b_getval(deep_goal, Term).
sample(deep_control, Term) :- b_getval(deep_control, Term).
sample(deep_list, Term) :- b_getval(deep_list, Term).
sample(deep_module, Term) :- b_getval(deep_module, Term).
sample(long_list, Term) :- b_getval(long_list, Term).
sample(wide, Term) :- b_getval(wide, Term).
sample(long_atom, Term) :- b_getval(long_atom, Term).
