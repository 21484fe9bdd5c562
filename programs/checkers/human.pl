% A person at the keyboard as a player.

:- module(checkers_human, [greet_human/1, human_choice/2]).
:- use_module(library(lists)).
:- use_module(explain).
:- use_module(notation).
:- use_module(rules).

greet_human(Color) :-
    color_name(Color, Side),
    format("You play ~w. Men are w and b, kings W and B.~n", [Side]),
    format("Type a move like c3-d4 or c3xe5xg7, ? for the legal moves, back to take a move back, or quit.~n").

%!  human_choice(+Situation, -Choice) is det.
%   Asks until it gets `quit`, `back`, or steps(Steps) with a legal turn or the beginning of one.
human_choice(Situation, Choice) :-
    prompt_for(Situation),
    read_line_to_string(user_input, Typed),
    (   Typed == end_of_file
    ->  Answer = quit
    ;   string_lower(Typed, Lower),
        split_string(Lower, "", " \t\r.", [Line]),
        understand(Line, Situation, Answer)
    ),
    (   Answer = refused(Why)
    ->  Situation = at(Board, Color, Piece),
        legal_steps(Board, Color, Piece, Legal),
        steps_text(Legal, Text),
        format("~wLegal moves: ~w~n", [Why, Text]),
        human_choice(Situation, Choice)
    ;   Choice = Answer
    ).

prompt_for(at(Board, Color, Piece)) :-
    color_name(Color, Side),
    (   Piece == any
    ->  format("~w's move: ", [Side])
    ;   square_name(Piece, Name),
        show_board(Board),
        format("~w captures on from ~w: ", [Side, Name])
    ),
    flush_output.

understand(Line, _, quit) :-
    memberchk(Line, ["quit", "q", "resign"]),
    !.
understand(Line, _, back) :-
    memberchk(Line, ["back", "undo"]),
    !.
understand(Line, _, refused("")) :-
    memberchk(Line, ["", "?", "help"]),
    !.
understand(Line, Situation, Answer) :-
    string_codes(Line, Codes),
    phrase(squares([From, To|Squares]), Codes),
    !,
    follow([To|Squares], From, Situation, [], Answer).
understand(_, _, refused("A move is two or more squares, like c3-d4. ")).

squares([X/Y|Squares]) -->
    [Letter, Digit],
    { Y is Letter - 0'a + 1, X is Digit - 0'0, between(1, 8, X), between(1, 8, Y) },
    !,
    squares(Squares).
squares(Squares) --> [Sign], { memberchk(Sign, [0'-, 0'x, 0':, 32]) }, !, squares(Squares).
squares([]) --> [].

% Nothing is played unless all of the typed path is legal.
follow([To|Squares], From, Situation, Done, Answer) :-
    Situation = at(Board, Color, Piece),
    legal_steps(Board, Color, Piece, Legal),
    Step = step(From, To, _),
    (   memberchk(Step, Legal)
    ->  apply_step(Board, Step, Next),
        (   Squares == [] -> reverse([Step|Done], Steps), Answer = steps(Steps)
        ;   goes_on(Next, Step) -> follow(Squares, To, at(Next, Color, To), [Step|Done], Answer)
        ;   Answer = refused("Only a capture that can go on has more than two squares. ")
        )
    ;   explain_step(Situation, From, To, Rule),
        string_concat(Rule, " ", Why),
        Answer = refused(Why)
    ).
