:- module(debug, [assertion/1, debug/1, nodebug/1, debugging/1, debug/3]).
:- meta_predicate assertion(0).
:- dynamic enabled/1.

%!  assertion(:Goal) is det.
%   Raises an assertion error if Goal fails or raises. Keeps none of its bindings. In a unit test, or when
%   prolog:assertion_failed(Reason, Goal) takes the failure, the program goes on.
assertion(Goal) :-
    (   \+ catch(Goal, Ball, raised(Ball, Goal)) -> assertion_failed(fail, Goal)
    ;   true
    ).

raised(Ball, Goal) :-
    ( ( Ball == time_limit_exceeded ; Ball == '$aborted' ) -> throw(Ball) ; assertion_failed(Ball, Goal) ).

assertion_failed(Reason, Goal) :-
    (   current_predicate(prolog:assertion_failed/2), prolog:assertion_failed(Reason, Goal) -> true
    ;   print_message(error, format("Assertion failed: ~q", [Goal])), throw(error(assertion_error(Reason, Goal), _))
    ).

%!  debug(+Topic) is det.
%!  nodebug(+Topic) is det.
%   Turns the messages of debug/3 on or off for the topics that unify with Topic.
debug(Topic) :- nodebug(Topic), assertz(enabled(Topic)).
nodebug(Topic) :- retractall(enabled(Topic)).

%!  debugging(?Topic) is nondet.
%   The messages of Topic are on.
debugging(Topic) :- enabled(Topic).

%!  debug(+Topic, +Format, +Arguments) is det.
%   Prints a line on standard error, as format/2 does, if Topic is on.
debug(Topic, Format, Arguments) :-
    ( \+ enabled(Topic) -> true ; format(string(Line), Format, Arguments), format(user_error, "% ~w~n", [Line]) ).
