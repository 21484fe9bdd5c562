% The arbiter: lets two checkers players play a game, checks every move, and gives a verdict.
%
%   1. Name the two players' main predicates in players_turn/3 below.
%   2. Load this file, then the players.
%   3. ?- turnir.
%
% Or edit nothing: ?- turnir('mine.pl', random).

:- module(arbiter, [turnir/0, turnir/2, turnir/3, ruut/3]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(turnir/tracing)).
:- use_module(explain).
:- use_module(human).
:- use_module(notation).
:- use_module(rules).
:- use_module(seat).

:- dynamic(ruut/3).
:- dynamic(players_turn/3).
:- initialization(reset_board).

% players_turn(Moved, Moves, Player): after the colour Moved, Player moves for the colour Moves.
players_turn(1, 2, random).         % Black
players_turn(2, 1, alpha_beta).     % White

% What holds where turnir/3 is given no such option.
default(move_time(10)).             % seconds for one call, or inf
default(move_inferences(inf)).
default(memory_limit(536870912)).   % bytes
default(load_time(10)).
default(draw(king_moves(30))).      % or no_capture(Turns)
default(show(true)).

% Each lies beside this file as NAME_player.pl.
bundled(random).
bundled(template).
bundled(planning_tree).
bundled(alpha_beta).
bundled(tamm).

%!  turnir is det.
%   Plays a game between the players that players_turn/3 names.
turnir :-
    notrace(play).

%!  turnir(+White, +Black) is det.
%   A player is a loaded predicate's name, a bundled player's name, a file, or `human`.
turnir(White, Black) :-
    notrace(play(White, Black, [])).

%!  turnir(+White, +Black, +Options) is det.
%   Options are those of default/1, position(FEN), and verdict(Result, Reason), which is output.
turnir(White, Black, Options) :-
    notrace(play(White, Black, Options)).

play :-
    players_turn(2, 1, White),
    players_turn(1, 2, Black),
    !,
    play(White, Black, []).

play(White, Black, Options) :-
    must_be(list, Options),
    maplist(check_option, Options),
    game(White, Black, Options, record(Verdict, Moves, _)),
    Verdict = verdict(Result, Reason, Detail),
    (   setting(show(true), Options)
    ->  length(Moves, Turns),
        announce(Result, White, Black),
        (   Turns =:= 1 -> Noun = turn ; Noun = turns ),
        format(" after ~d ~w: ~w.~n~w~n", [Turns, Noun, Reason, Detail])
    ;   true
    ),
    (   memberchk(verdict(Who, Why), Options) -> Who-Why = Result-Reason ; true ).

announce(white, White, _) :- format("White (~w) wins", [White]).
announce(black, _, Black) :- format("Black (~w) wins", [Black]).
announce(draw, _, _) :- format("Draw").

check_option(Option) :-
    (   nonvar(Option), valid_option(Option) -> true ; domain_error(turnir_option, Option) ).

valid_option(move_time(Seconds)) :- limit(number, Seconds).
valid_option(load_time(Seconds)) :- limit(number, Seconds).
valid_option(move_inferences(Count)) :- limit(integer, Count).
valid_option(memory_limit(Bytes)) :- limit(integer, Bytes).
valid_option(draw(king_moves(Turns))) :- limit(integer, Turns).
valid_option(draw(no_capture(Turns))) :- limit(integer, Turns).
valid_option(show(Shown)) :- is_of_type(boolean, Shown).
valid_option(position(_)).
valid_option(verdict(_, _)).

limit(Type, Amount) :-
    (   Amount == inf -> true ; is_of_type(Type, Amount), Amount > 0 ).

setting(Setting, Options) :-
    functor(Setting, Name, 1),
    functor(Found, Name, 1),
    once(( member(Found, Options) ; default(Found) )),
    Setting = Found.

%!  game(+White, +Black, +Options, -Record) is det.
%   Record is record(verdict(Result, Reason, Detail), Moves, Calls), with a call(Color, Seconds, Inferences) for each call.
game(White, Black, Options, record(Verdict, Moves, Calls)) :-
    first_position(Options, Board, Color),
    seat(White, 1, Options, WhiteSeat),
    seat(Black, 2, Options, BlackSeat),
    Seats = seats(WhiteSeat, BlackSeat),
    (   member(Loser, [1, 2]), arg(Loser, Seats, forfeit(Reason, Text))
    ->  loss(Loser, Reason, Text, Verdict),
        Moves = [], Calls = []
    ;   board_facts(Board, Facts),
        (   setting(show(true), Options) -> show_board(Board) ; true ),
        turns(game(Seats, Options), [point(Board-Facts, Color, 1, 0, [])], Verdict, Played, Calls),
        reverse(Played, Moves)
    ).

first_position(Options, Board, Color) :-
    (   memberchk(position(FEN), Options)
    ->  kabe_fen(Position, FEN),
        kabe_squares(Position, Color, Facts),
        board_facts(Board, Facts)
    ;   start_board(Board),
        Color = 1
    ).

loss(1, Reason, Text, verdict(black, Reason, Text)).
loss(2, Reason, Text, verdict(white, Reason, Text)).

% turns(+Game, +Points, -Verdict, -Played, -Calls): Points are the game's so far, with the present one first.
% In point(Board-Facts, Color, Number, Idle, Played), Color is to make the turn Number. Board is the true board, and
% Facts are its facts in the order in which the last call left them. Idle counts the turns since the last progress.
% Played has the latest move first.
turns(_, [point(Board-_, Color, _, _, Played)|_], Verdict, Played, []) :-
    legal_steps(Board, Color, any, []),
    !,
    color_name(Color, Side),
    format(string(Text), "~w has no legal move.", [Side]),
    loss(Color, no_legal_move, Text, Verdict).
turns(game(_, Options), [point(_, _, _, Idle, Played)|_], verdict(draw, no_progress, Text), Played, []) :-
    setting(draw(Rule), Options),
    drawn(Rule, Idle, Text),
    !.
turns(Game, Points, Verdict, Played, Calls) :-
    Points = [Point|_],
    Point = point(State, Color, _, _, PlayedSoFar),
    steps(Game, State, Color, any, Steps, End, Calls, LaterCalls),
    (   End = forfeit(Reason, Text)
    ->  loss(Color, Reason, Text, Verdict),
        Played = PlayedSoFar, LaterCalls = []
    ;   End == back
    ->  take_back(Game, Steps, Points, Earlier),
        turns(Game, Earlier, Verdict, Played, LaterCalls)
    ;   after_turn(Game, Point, Steps, End, Next),
        turns(Game, [Next|Points], Verdict, Played, LaterCalls)
    ).

after_turn(game(_, Options), point(Board-_, Color, Number, Idle, Played), Steps, State, Next) :-
    turn_text(Steps, Move),
    show_turn(Options, Number, Color, Move, State),
    setting(draw(Rule), Options),
    (   makes_progress(Rule, Board, Steps) -> NewIdle = 0 ; NewIdle is Idle + 1 ),
    opponent(Color, Other),
    NextNumber is Number + 1,
    Next = point(State, Other, NextNumber, NewIdle, [Move|Played]).

% Goes back to the start of the capture under way, or else to before the last turn that a person made.
take_back(game(Seats, _), Steps, Points, Earlier) :-
    (   Steps \== []
    ->  Earlier = Points
    ;   append([_|_], Earlier, Points),
        Earlier = [point(_, Color, _, _, _)|_],
        arg(Color, Seats, human)
    ),
    !,
    Earlier = [point(Board-_, _, Number, _, _)|_],
    format("~nBack to before turn ~d.~n", [Number]),
    show_board(Board).
take_back(_, _, Points, Points) :-
    format("There is no move to take back.~n").

drawn(king_moves(Limit), Idle, Text) :-
    Idle >= Limit,
    format(string(Text), "~d turns in a row were king moves without a capture.", [Idle]).
drawn(no_capture(Limit), Idle, Text) :-
    Idle >= Limit,
    format(string(Text), "~d turns in a row had no capture.", [Idle]).

show_turn(Options, Number, Color, Move, Board-_) :-
    (   setting(show(true), Options)
    ->  color_name(Color, Side),
        format("~nTurn ~d. ~w: ~w~n", [Number, Side, Move]),
        show_board(Board)
    ;   true
    ).

% One turn: calls the player until its piece has no more to capture. End is the new state, `back` or a forfeit.
steps(Game, Board-Facts, Color, Piece, Steps, End, [call(Color, Seconds, Inferences)|Calls], LaterCalls) :-
    Game = game(Seats, Options),
    arg(Color, Seats, Seat),
    get_time(Start),
    ask(Seat, at(Board, Color, Piece), Facts, Options, Answer, Inferences),
    get_time(Stop),
    Seconds is Stop - Start,
    (   Answer = played(Played, Next-NewFacts)
    ->  append(Played, LaterSteps, Steps),
        last(Played, Step),
        (   goes_on(Next, Step)
        ->  Step = step(_, To, _),
            steps(Game, Next-NewFacts, Color, To, LaterSteps, End, Calls, LaterCalls)
        ;   LaterSteps = [], End = Next-NewFacts, Calls = LaterCalls
        )
    ;   Steps = [], End = Answer, Calls = LaterCalls
    ).

% ask(+Seat, +Situation, +Facts, +Options, -Answer, -Inferences): Answer is played(Steps, State), `back` or a forfeit.
ask(human, Situation, Facts, _, Answer, 0) :-
    human_choice(Situation, Choice),
    human_answer(Choice, Situation, Facts, Answer).
ask(ready(Entry), Situation, Facts, Options, Answer, Inferences) :-
    Situation = at(_, Color, Piece),
    (   Piece = X/Y -> true ; X = 0, Y = 0 ),
    (   Entry == isolated
    ->  checkers_host:call_isolated(Color, X, Y, Facts, Result-Inferences)
    ;   limits([move_time-time, move_inferences-inferences, memory_limit-memory], Options, Limits),
        call_player(Entry, Color, X, Y, Facts, Limits, Result, Inferences)
    ),
    judge(Result, Situation, Answer).

human_answer(steps(Steps), at(Board, _, _), Facts, played(Steps, Next-NewFacts)) :-
    foldl(step_on, Steps, Board, Next),
    board_facts(Next, All),
    intersection(Facts, All, Unchanged),
    subtract(All, Facts, Changed),
    append(Unchanged, Changed, NewFacts).
human_answer(back, _, _, back).
human_answer(quit, Situation, _, forfeit(no_move_made, Text)) :-
    nl,
    explain_no_move(Situation, Unmoved),
    string_concat("The player gave up. ", Unmoved, Text).

step_on(Step, Board, Next) :- apply_step(Board, Step, Next).

limits(Names, Options, Limits) :-
    findall(Limit,
            ( member(Name-Kind, Names),
              Setting =.. [Name, Amount],
              setting(Setting, Options),
              Amount \== inf,
              Limit =.. [Kind, Amount]
            ),
            Limits).

% A call is accepted only if the facts that it leaves are exactly the result of one legal step.
judge(forfeit(Reason, Cause), at(Board, Color, _), forfeit(Reason, Text)) :-
    board_fen(Board, Color, FEN),
    format(string(Text), "~w~nPosition: ~w", [Cause, FEN]).
judge(left(Facts), Situation, Answer) :-
    Situation = at(Board, Color, Piece),
    msort(Facts, Sorted),
    (   board_facts(After, Sorted) -> true ; After = broken ),
    legal_steps(Board, Color, Piece, Legal),
    (   member(Step, Legal), apply_step(Board, Step, Next), Next == After
    ->  Answer = played([Step], Next-Facts)
    ;   After == Board
    ->  explain_no_move(Situation, Text),
        Answer = forfeit(no_move_made, Text)
    ;   explain_illegal(Situation, Facts, Text),
        Answer = forfeit(illegal_move, Text)
    ).

% seat(+Player, +Color, +Options, -Seat): Seat is human, ready(Entry) or a forfeit.
% `tamm turnir` and `tamm league` pass isolated(Name): they keep that player in an engine of its own.
seat(Player, _, _, _) :-
    \+ ground(Player),
    instantiation_error(Player).
seat(human, Color, _, human) :-
    !,
    greet_human(Color).
seat(isolated(_), Color, _, Seat) :-
    !,
    checkers_host:load_isolated(Color, Seat).
seat(Name, _, _, ready(Module:Entry)) :-
    loaded_entry(Name, Module:Entry),
    !,
    share_board(Module).
seat(Player, _, Options, Seat) :-
    (   player_file(Player, File)
    ->  limits([load_time-time, memory_limit-memory], Options, Limits),
        load_player(File, Limits, Seat)
    ;   format(string(Text), "~q is no loaded predicate of arity 3 or 1, no bundled player and no file.", [Player]),
        Seat = forfeit(load_error, Text)
    ).

% Module:Name tells apart two players whose predicates have one name.
loaded_entry(Player, Module:Name/Arity) :-
    strip_module(user:Player, Context, Name),
    atom(Name),
    member(Arity, [3, 1]),
    current_predicate(Context:Name/Arity),
    functor(Head, Name, Arity),
    (   predicate_property(Context:Head, imported_from(Module)) -> true ; Module = Context ),
    module_property(Module, class(user)).

player_file(Name, File) :-
    bundled(Name),
    !,
    atom_concat(Name, '_player', Base),
    (   module_property(arbiter, class(library))
    ->  File = library(checkers/Base)
    ;   module_property(arbiter, file(Arbiter)),
        file_directory_name(Arbiter, Folder),
        directory_file_path(Folder, Base, File)
    ).
player_file(Name, File) :-
    atomic(Name),
    absolute_file_name(Name, File, [file_type(prolog), access(exist), file_errors(fail)]).
