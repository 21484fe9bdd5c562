% Runs each goal of a file, and prints the file anew with the outcomes indented under their goals.
% It is plain Prolog, so SWI-Prolog records the expected outcomes:
%
%     swipl -q -g "answer_all('goals/lists.txt')" -t halt driver.pl
%
% A goal runs through call/1. If it changes nothing, it also runs as a clause's body, which must give the same.

answer_all(File) :-
    read_file_to_string(File, Text, [encoding(utf8)]), split_string(Text, "\n", "", Lines),
    forall(( member(Line, Lines), Line \== "", \+ sub_string(Line, 0, _, _, " ") ), answer(Line)).

answer(Line) :-
    writeln(Line),
    (   sub_string(Line, 0, _, _, "% ") -> true
    ;   outcome(Line, called, Called), show(Called),
        (   has_effects(Line) -> true
        ;   outcome(Line, compiled, Compiled), ( Compiled == Called -> true ; show(compiled(Compiled)) )
        )
    ).

has_effects(Line) :- member(Word, ["assert", "record", "flag", "op(", "gensym"]), sub_string(Line, _, _, _, Word).

show(Outcome) :- format("    ~w~n", [Outcome]).

outcome(Line, Mode, Outcome) :-
    with_output_to(string(Output), catch(answers(Line, Mode, Text), Ball, ball_text(Ball, Text))),
    ( Output == "" -> Outcome = Text ; format(string(Outcome), "~q ~w", [Output, Text]) ).

answers(Line, Mode, Text) :-
    term_string(Goal, Line, [variable_names(Named)]), exclude(is_hidden, Named, Shown),
    runnable(Mode, Goal, Shown, Runnable),
    findall(Answer, ( limit(8, Runnable), term_text(Shown, Answer) ), Answers),
    ( Answers == [] -> Text = "false" ; atomic_list_concat(Answers, ' ; ', Joined), atom_string(Joined, Text) ).

is_hidden(Name = _) :- sub_atom(Name, 0, _, _, '_').

runnable(called, Goal, _, Goal).
runnable(compiled, Goal, Shown, Head) :- gensym(case_, Name), Head =.. [Name, Shown], assertz((Head :- Goal)).

ball_text(Ball, Text) :-
    ( Ball = error(Formal, _) -> term_text(error(Formal), Text) ; term_text(ball(Ball), Text) ).

term_text([], "true") :- !.
term_text(Term, Text) :-
    copy_term(Term, Copy, Goals), numbervars(Copy-Goals, 0, _),
    ( Goals == [] -> format(string(Text), "~q", [Copy]) ; format(string(Text), "~q where ~q", [Copy, Goals]) ).
