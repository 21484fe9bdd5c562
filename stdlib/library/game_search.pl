% Checks the arguments and hands out the results of '$game_search'/6.
:- module(game_search, [best_move/4, ranked_move/5, game_value/4, winning/2, perft/4]).
:- use_module(library(search/common)).
:- meta_predicate best_move(:, +, -, :), ranked_move(:, +, -, -, :), game_value(:, +, -, :), winning(:, +), perft(:, +, +, -).

%!  best_move(:Game, +Position, -Move, :Options) is semidet.
%   Move is the best one in Position; fails when the game is over. Game is native(Name), or a list of hooks such as
%   [moves(M), apply(A), eval(E)], for M(Position, Move), A(Position, Move, Next) and E(Position, MoversValue). The other
%   hooks are children(C), terminal(T), to_move(P), key(K), noisy(Q) and pass(N). The options:
%     Algorithm   algorithm(minimax|alpha_beta|pvs|mcts), depth(D)
%     Exact aids  iterative(B), table(B), history(B), killers(B)
%     Other aids  quiescence(D), null_move(R), move_bound(static|null_move), noise(N)
%     Limits      time_limit(Seconds), max_nodes(N)
%     Variety     tie_break(first|random), seed(N)
%     Outputs     value(V), pv(Moves), statistics(List), on_iteration(G), dot(File), html(File)
best_move(Game, Position, Move, Options) :- decide(best, Game, Position, _, [Move|_], Options).

%!  ranked_move(:Game, +Position, -Move, -Value, :Options) is nondet.
%   Gives every Move in Position with its exact Value, the best first, and equal ones in the game's order.
ranked_move(Game, Position, Move, Value, Options) :- decide(rank, Game, Position, Value, [Move|_], Options).

%!  game_value(:Game, +Position, -Value, :Options) is det.
%   Value is what the player to move can reach from Position.
game_value(Game, Position, Value, Options) :- decide(best, Game, Position, Value, _, Options).

%!  winning(:Game, +Position) is semidet.
%   The player to move can force the game to end with a positive value.
winning(Game, Position) :- rules(Game, Rules), '$game_search'(winning, Rules, [], Position, [], true).

%!  perft(:Game, +Position, +Depth, -Count) is det.
%   There are Count sequences of Depth moves from Position.
perft(Game, Position, Depth, Count) :-
    rules(Game, Rules), must_be(nonneg, Depth), '$game_search'(perft, Rules, [], Position, [depth(Depth)], Count).

decide(Question, Game, Position, Value, Line, Qualified) :-
    rules(Game, Rules), checked_options(Qualified, game_search_option, option_type, Module, Options),
    forall(( member(Option, Options), needs_hook(Option, Hook) ), has_hook(Rules, Hook, Option)),
    hook(on_iteration(_), Options, Module, OnIteration), seeded(Options, Seeded), started(Options, Clock),
    '$game_search'(Question, Rules, OnIteration, Position, Seeded, verdict(Choices, Counts, Drawings)),
    save_drawings(Drawings, Options),
    ( memberchk(statistics(List), Options) -> statistics_list(Counts, Clock, List) ; true ),
    member(Value-Line, Choices),
    ( memberchk(value(Asked), Options) -> Asked = Value ; true ),
    ( memberchk(pv(Moves), Options) -> Moves = Line ; true ).

statistics_list(counts(Nodes, Leaves, Cutoffs, Hits, Depth), Clock, List) :-
    elapsed(Clock, Seconds),
    List = [nodes(Nodes), leaves(Leaves), cutoffs(Cutoffs), table_hits(Hits), depth(Depth), cpu_time(Seconds)].

% Drawing the seed from Prolog's generator lets set_random/1 repeat a whole game.
seeded(Options, Seeded) :-
    (   \+ memberchk(seed(_), Options), member(Option, [tie_break(random), noise(_), algorithm(mcts)]),
        memberchk(Option, Options)
    ->  Seed is random(1 << 59), Seeded = [seed(Seed)|Options]
    ;   Seeded = Options
    ).

option_type(algorithm(X), X, oneof([minimax, alpha_beta, pvs, mcts])).
option_type(depth(X), X, limit).
option_type(iterative(X), X, boolean).
option_type(table(X), X, boolean).
option_type(history(X), X, boolean).
option_type(killers(X), X, boolean).
option_type(quiescence(X), X, nonneg).
option_type(null_move(X), X, between(0, 100)).
option_type(move_bound(X), X, oneof([static, null_move, true, false])).
option_type(noise(X), X, size).
option_type(time_limit(X), X, amount).
option_type(max_nodes(X), X, limit).
option_type(tie_break(X), X, oneof([first, random])).
option_type(seed(X), X, integer).
option_type(on_iteration(X), X, callable).
option_type(value(X), X, any).
option_type(pv(X), X, any).
option_type(statistics(X), X, any).
option_type(Option, X, text) :- ( Option = dot(X) ; Option = html(X) ).

needs_hook(quiescence(Depth), noisy) :- Depth > 0.
needs_hook(null_move(_), pass).
needs_hook(move_bound(null_move), pass).

has_hook(Rules, Hook, Option) :-
    (   memberchk(Hook-Rules, [noisy-hooks(_, _, _, _, _, _, [], _), pass-hooks(_, _, _, _, _, _, _, [])])
    ->  format(atom(Advice), 'the option ~q needs it', [Option]), missing(game_hook, Hook, Advice)
    ;   true
    ).

rules(Game, Rules) :-
    strip_module(Game, _, Plain),
    (   nonvar(Plain), Plain = native(Name) -> must_be(atom, Name), Rules = Plain
    ;   checked_options(Game, game_hook, hook_type, Module, Hooks), move_hooks(Hooks, Module, Moves, Apply),
        maplist(game_hook(Hooks, Module), [eval(_), terminal(_), to_move(_), key(_), noisy(_), pass(_)], Others),
        Rules =.. [hooks, Moves, Apply|Others]
    ).

game_hook(Hooks, Module, Template, Hook) :- hook(Template, Hooks, Module, Hook).

% With children/1 a move is the position that it leads to, and there is nothing to apply.
move_hooks(Hooks, Module, Moves, Apply) :-
    (   memberchk(children(Children), Hooks) -> Moves = game_search:listed(Module:Children), Apply = []
    ;   required(moves, Hooks, Module, Moves), required(apply, Hooks, Module, Apply)
    ).

required(Name, Hooks, Module, Hook) :-
    functor(Template, Name, 1), hook(Template, Hooks, Module, Hook),
    ( Hook == [] -> missing(game_hook, Name, 'a game needs moves/1 and apply/1, or children/1') ; true ).

hook_type(moves(X), X, callable).
hook_type(apply(X), X, callable).
hook_type(children(X), X, callable).
hook_type(eval(X), X, callable).
hook_type(terminal(X), X, callable).
hook_type(to_move(X), X, callable).
hook_type(key(X), X, callable).
hook_type(noisy(X), X, callable).
hook_type(pass(X), X, callable).
