% Loading one player and calling it. `tamm turnir` and `tamm league` load this file into each player's own engine.
%
% An entry is Module:Name/Arity. Limits is a list for call_with_budget/3.
% Whatever goes wrong comes back as forfeit(Reason, Text).

:- module(checkers_seat, [load_player/3, call_player/8, share_board/1, reset_board/0]).
:- use_module(library(lists)).
:- use_module(library(turnir/tracing)).

:- dynamic(arbiter:ruut/3).

%!  load_player(+File, +Limits, -Result) is det.
%   Result is ready(Entry) or a forfeit. While it loads, the file sees the board of a new game.
load_player(File, Limits, Result) :-
    reset_board,
    import_board(user),
    call_with_budget(load_entry(File, Found), Limits, Outcome),
    (   Outcome == true
    ->  Result = Found
    ;   load_failure(Outcome, Limits, Text),
        Result = forfeit(load_error, Text)
    ).

% The players that are built into the `tamm` command are libraries, named after their modules.
load_entry(library(checkers/Module), Result) :-
    !,
    use_module(library(checkers/Module), []),
    module_entry(Module, Result).
load_entry(File, Result) :-
    load_files(user:File, [imports([])]),
    absolute_file_name(File, Path, [file_type(prolog), access(exist)]),
    (   module_property(Module, file(Path))
    ->  module_entry(Module, Result)
    ;   Text = "The file has no entry predicate. Begin it like :- module(mine, [mine/3]), with a module name of your own.",
        Result = forfeit(load_error, Text)
    ).

module_entry(Module, ready(Module:Name/Arity)) :-
    module_property(Module, exports(Exports)),
    member(Arity, [3, 1]),
    member(Name/Arity, Exports),
    Name/Arity \== ruut/3,
    current_predicate(Module:Name/Arity),
    !,
    share_board(Module).
module_entry(Module, forfeit(load_error, Text)) :-
    module_property(Module, exports(Exports)),
    format(string(Text), "The file has no entry predicate. It exports ~q, but must define and export a Name/3 or Name/1.", [Exports]).

load_failure(exceeded(time, _), Limits, Text) :-
    !,
    memberchk(time(Seconds), Limits),
    format(string(Text), "The file was still loading after ~w s.", [Seconds]).
load_failure(Outcome, Limits, Text) :-
    failure(Outcome, Limits, _, Cause),
    string_concat("The file could not be loaded. ", Cause, Text).

%!  share_board(+Player) is det.
%   Players neither declare nor import ruut/3, so without this an assert in the module Player, or in a helper module,
%   would make a private one. A board that the author left in for testing makes way.
share_board(Player) :-
    (   board_owner(Player, Owner), Owner \== arbiter
    ->  print_message(warning, format("ruut/3 is the arbiter's; the one of module ~q is dropped", [Owner])),
        abolish(Owner:ruut/3)
    ;   true
    ),
    forall(( Module = Player ; module_property(Module, class(user)) ), import_board(Module)).

import_board(Module) :-
    (   board_owner(Module, Owner), Owner \== arbiter -> true ; Module:import(arbiter:ruut/3) ).

board_owner(Module, Owner) :-
    current_predicate(Module:ruut/3),
    (   predicate_property(Module:ruut(_, _, _), imported_from(From)) -> Owner = From ; Owner = Module ).

%!  reset_board is det.
%   It does not ask rules.pl, which --own-rules keeps out of a player's engine.
reset_board :-
    findall(ruut(X, Y, Status),
            (   between(1, 8, X), between(1, 8, Y), (X + Y) mod 2 =:= 0,
                (   X =< 3 -> Status = 1 ; X >= 6 -> Status = 2 ; Status = 0 )
            ),
            Facts),
    set_facts(Facts).

%!  call_player(+Entry, +Color, +X, +Y, +Facts, +Limits, -Result, -Inferences) is det.
%   Sets ruut/3 to Facts and calls the player once. Result is left(NewFacts) or a forfeit.
call_player(Module:Name/Arity, Color, X, Y, Facts, Limits, Result, Inferences) :-
    set_facts(Facts),
    (   Arity =:= 3 -> Goal =.. [Name, Color, X, Y] ; Goal =.. [Name, Color] ),
    traced_call(Module:Goal, Limits, Outcome, Inferences),
    (   Outcome == true
    ->  findall(Fact, board_clause(Fact), Left),
        Result = left(Left)
    ;   Outcome == false
    ->  format(string(Text), "The call ~q failed. A player must succeed, so end it with a clause that always does.", [Goal]),
        Result = forfeit(failed, Text)
    ;   failure(Outcome, Limits, Reason, Text),
        Result = forfeit(Reason, Text)
    ).

set_facts(Facts) :-
    retractall(arbiter:ruut(_, _, _)),
    forall(member(Fact, Facts), assertz(arbiter:Fact)).

% The clauses are read, not run, and anything but three integers leaves here as a short text.
% A hundred are enough to tell what is wrong with a board. They are counted in a global variable, since naming the
% update of an argument here would slow the player's own clauses.
board_clause(Fact) :-
    nb_setval(checkers_seat_clauses, 0),
    Head = ruut(X, Y, Status),
    clause(arbiter:Head, Body),
    (   Body \== true -> odd_fact((Head :- Body), Fact)
    ;   small_integer(X), small_integer(Y), small_integer(Status) -> Fact = Head
    ;   odd_fact(Head, Fact)
    ),
    nb_getval(checkers_seat_clauses, Earlier),
    Count is Earlier + 1,
    nb_setval(checkers_seat_clauses, Count),
    (   Count =:= 100 -> ! ; true ).

small_integer(N) :- integer(N), abs(N) < 1000.

odd_fact(Clause, odd(Text)) :-
    copy_term_nat(Clause, Copy),
    numbervars(Copy, 0, _),
    format(string(Long), "~W", [Copy, [quoted(true), numbervars(true), max_depth(6)]]),
    shortened(Long, 100, Text).

shortened(Text, Most, Short) :-
    (   sub_string(Text, 0, Most, Rest, Start), Rest > 0
    ->  string_concat(Start, "...", Short)
    ;   Short = Text
    ).

% failure(+Outcome, +Limits, -Reason, -Text)
failure(false, _, failed, "The call failed.").
failure(halted(_), _, error, "The player called halt.").
failure(exception(Ball), _, Reason, Text) :-
    (   subsumes_term(error(resource_error(memory), _), Ball) -> Reason = memory ; Reason = error ),
    exception_to_string(Ball, Message),
    shortened(Message, 2000, Text).
failure(exceeded(Kind, Running), Limits, Reason, Text) :-
    Limit =.. [Kind, _],
    memberchk(Limit, Limits),
    overrun(Limit, Reason, Amount, Unit),
    format(string(Long), "The player went over its ~w ~w while running ~q.", [Amount, Unit, Running]),
    shortened(Long, 1000, Text).

overrun(time(Seconds), timeout, Seconds, s).
overrun(inferences(Count), timeout, Count, inferences).
overrun(memory(Bytes), memory, Megabytes, 'MB of memory') :- Megabytes is Bytes >> 20.
