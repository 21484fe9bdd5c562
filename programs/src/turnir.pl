% What the `tamm` command offers with no file loaded. A loaded arbiter.pl has its own turnir/0,2,3, which come first.
:- module(checkers_turnir, [turnir/0, turnir/2, turnir/3, turnir_board/1, move_time_left/1, move_inferences_left/1]).
:- use_module(library(turnir/tracing)).

%!  turnir is det.
%   Plays a game of checkers between two bundled players.
turnir :- built_in_arbiter(turnir).

%!  turnir(+White, +Black) is det.
%   Plays a game of checkers. A player is a loaded predicate's name, a bundled player's name, a file, or `human`.
turnir(White, Black) :- built_in_arbiter(turnir(White, Black)).

%!  turnir(+White, +Black, +Options) is det.
%   Options are position(FEN), move_time(Seconds), move_inferences(N), memory_limit(Bytes), load_time(Seconds),
%   draw(king_moves(N)) or draw(no_capture(N)), show(false), and the output verdict(Result, Reason).
turnir(White, Black, Options) :- built_in_arbiter(turnir(White, Black, Options)).

%!  turnir_board(+FEN) is det.
%   Sets ruut/3 to a position like 'W:Wd4,Ka1:Bc3,h8' for all loaded files, so that a player's predicates can be called
%   without a game.
turnir_board(FEN) :-
    must_be(nonvar, FEN),
    kabe_fen(Position, FEN),
    kabe_squares(Position, _, Facts),
    load_arbiter,
    notrace(set_board(Facts)).

set_board(Facts) :-
    forall(module_property(Module, class(user)), checkers_seat:share_board(Module)),
    checkers_seat:set_facts(Facts).

% It holds in a player's own engine, where a `:- turnir.` that was left in the file must start nothing.
:- dynamic(seated/0).

built_in_arbiter(Goal) :-
    load_arbiter,
    arbiter:Goal.

load_arbiter :-
    (   seated
    ->  throw(error(permission_error(start, game, turnir), context(_, 'a player is in a game already')))
    ;   module_property(arbiter, file(_))
    ->  true
    ;   use_module(library(checkers/arbiter), [])
    ).

%!  move_time_left(-Seconds) is det.
%   Seconds remain for this call of a checkers player, or `inf`.
move_time_left(Seconds) :- budget_left(time, Seconds).

%!  move_inferences_left(-Count) is det.
%   Count inferences remain for this call of a checkers player, or `inf`.
move_inferences_left(Count) :- budget_left(inferences, Count).
