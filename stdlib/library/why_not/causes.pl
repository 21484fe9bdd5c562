% Ranks what a failed run has shown. A cause is one of
%   unentered(Callee, Clause's site, Call, Goal's record, Differences)   a clause that no call has entered
%   unmatched(Goal's record, Call, Nearest)    a call that no clause matches; Nearest is none or Site-Differences
%   test(Goal's record, Calls, Differences)    a built-in, a library predicate or a negation that failed
%   caught(Goal's record, Text)                a catch/3 that took an error
:- module(why_not_causes, [ranked_causes/3, cause_owner/2, cause_differences/2]).
:- use_module(library(why_not/nearness)).
:- use_module(library(why_not/records)).
:- use_module(library(why_not/watch)).

% Where a cause stands: on the path of goals without any answer that leads down from the query; in a findall/3 on
% that path, which found nothing; at the end of the attempt that came furthest; or none of these.
points(on_path, 60).
points(collected, 78).
points(furthest(clauses), 62).
points(furthest(test), 53).
points(furthest(negation), 40).
points(aside, 30).
points(negated, -100).
points(also_furthest, 15).
% A clause that was never entered is often only a symptom, unless its predicate has no other.
points(unentered, -8).
points(only_clause, 25).
% The call has a name for which the predicate has another clause.
points(not_meant, -35).
points(cut_off, 2).
points(caught, 25).
points(sometimes_holds, -25).
points(further_difference, -4).
% What the differences suggest.
points(spelling, 55).
points(type, 55).
points(unevaluated, 50).
points(order, 45).
points(wrapping, 40).
points(arity, 40).
points(stranger_in_rule, 56).
points(stranger_in_fact, 15).
points(shape, 15).
% A cause with fewer is given only if there is no other.
points(worth_giving, 30).

% So many clauses of a predicate are searched for the one nearest to a call.
most_compared(5000).

%!  ranked_causes(+Records, +Furthest, -Causes) is det.
%   Causes are the best first.
ranked_causes(Records, Furthest, Causes) :-
    include(is_goal, Records, Goals),
    failure_path(Goals, Path), vocabulary(Vocabulary),
    Scene = scene(Goals, Path, Furthest, Vocabulary),
    findall(Points-Order-Cause, ( member(Record, Records), scored(Record, Scene, Points, Order, Cause) ), Scored),
    sort(1, @>=, Scored, Sorted), points(worth_giving, Least),
    include(has_points(Least), Sorted, Good),
    ( Good == [], Sorted = [Best|_] -> Chosen = [Best] ; Chosen = Good ),
    pairs_values(Chosen, All), without_repeats(All, [], Causes).

is_goal(Record) :- field(id, Record, _).

has_points(Least, Points-_-_) :- Points >= Least.

% One cause for each clause, and for each predicate one of each kind, or just one if it is a table of facts.
without_repeats([], _, []).
without_repeats([Cause|Causes], Seen, Kept) :-
    topics(Cause, Topics),
    (   member(Topic, Topics), memberchk(Topic, Seen) -> without_repeats(Causes, Seen, Kept)
    ;   Kept = [Cause|Rest], append(Topics, Seen, More), without_repeats(Causes, More, Rest)
    ).

topics(unentered(Callee, Site, _, _, _), [Site, Topic]) :- topic(unentered, Callee, Topic).
topics(unmatched(Goal, _, Nearest), [Topic|Sites]) :-
    field(callee, Goal, Callee), topic(unmatched, Callee, Topic), ( Nearest = Site-_ -> Sites = [Site] ; Sites = [] ).
topics(test(_, _, _), []).
topics(caught(_, _), []).

topic(Kind, Callee, Topic) :- ( has_property(Callee, number_of_rules(0)) -> Topic = Callee ; Topic = Kind-Callee ).

has_property(Module:Name/Arity, Property) :- functor(Head, Name, Arity), predicate_property(Module:Head, Property), !.

%!  cause_owner(+Cause, -Predicate) is det.
%   The predicate whose clauses the cause is about.
cause_owner(unentered(Callee, _, _, _, _), Callee).
cause_owner(unmatched(Goal, _, _), Callee) :- field(callee, Goal, Callee).
cause_owner(test(Goal, _, _), Owner) :- field(owner, Goal, Owner).
cause_owner(caught(Goal, _), Owner) :- field(owner, Goal, Owner).

%!  cause_differences(+Cause, -Differences) is semidet.
cause_differences(unentered(_, _, _, _, Differences), Differences).
cause_differences(unmatched(_, _, _-Differences), Differences).
cause_differences(test(_, _, Differences), Differences).

% Path has Id-Standing for the goals without an answer that the query's failure leads down to.
failure_path(Goals, Path) :- extend_path(Goals, [0-on_path], [query-on_path], Path).

extend_path(Goals, Path0, Owners0, Path) :-
    (   select(Goal, Goals, Others), standing_on(Goal, Path0, Owners0, Standing)
    ->  field(id, Goal, Id), field(callee, Goal, Callee),
        ( sort_of(Goal, clauses) -> Owners = [Callee-Standing|Owners0] ; Owners = Owners0 ),
        extend_path(Others, [Id-Standing|Path0], Owners, Path)
    ;   Path = Path0
    ).

standing_on(Goal, Path, Owners, Standing) :-
    field(callee, Goal, _:Predicate),
    (   field(answers, Goal, 0) -> Standing = Outer
    ;   memberchk(Predicate, [findall/3, findall/4, aggregate_all/3, include/3]), Standing = collected
    ),
    field(parent, Goal, Parent), field(owner, Goal, Owner),
    ( memberchk(Parent-Outer, Path) -> true ; memberchk(Owner-Outer, Owners) ).

standing(Goal, scene(_, Path, _, _), Standing) :-
    field(id, Goal, Id),
    ( field(sign, Goal, -1) -> Standing = negated ; memberchk(Id-Known, Path) -> Standing = Known ; Standing = aside ).

% Among equals, the goal that was reached later comes first: the run had got further.
scored(head(Callee, Site, Head, Distance, Arguments, Id), Scene, Points, Id, Cause) :-
    Distance \== entered, Arguments \== none,
    Scene = scene(Goals, _, _, _), goal_with_id(Goals, Id, Goal), described(Head, Arguments, Differences),
    best_standing(Callee, Scene, Standing), evidence(Differences, Callee, Site, Scene, Evidence),
    unentered_reasons(Differences, Evidence, Standing, Goal, Scene, Reasons),
    total([Standing|Reasons], Base), Points is Base + Evidence,
    Callee = _:Name/_, Call =.. [Name|Arguments], Cause = unentered(Callee, Site, Call, Goal, Differences).
scored(caught(Id, Text), Scene, Points, Id, caught(Goal, Text)) :-
    Scene = scene(Goals, _, _, _), goal_with_id(Goals, Id, Goal), standing(Goal, Scene, Standing),
    total([Standing, caught], Points).
scored(Goal, Scene, Points, Id, Cause) :-
    field(dead_ends, Goal, Count), Count > 0, field(id, Goal, Id), dead_end_reasons(Goal, Scene, Reasons, Calls),
    \+ ( Reasons = [aside], field(callee, Goal, system:Name/0), memberchk(Name, [fail, false]) ),
    total(Reasons, Base), failure(Goal, Calls, Scene, Evidence, Cause), Points is Base + Evidence.

best_standing(Callee, Scene, Best) :-
    Scene = scene(Goals, _, _, _),
    findall(Points-Standing,
            ( member(Goal, Goals), field(callee, Goal, Callee), standing(Goal, Scene, Standing),
              points(Standing, Points) ),
            Standings),
    max_member(_-Best, Standings).

unentered_reasons(Differences, Evidence, Standing, Goal, scene(Goals, _, Furthest, Vocabulary), Reasons) :-
    field(callee, Goal, Callee),
    (   Differences == []
    ->  has_cut(Callee),
        (   member(Last, Goals), dead_end(Furthest, Last, _), field(owner, Last, Callee) -> Reasons = [only_clause]
        ;   Reasons = [cut_off]
        )
    ;   Evidence =< 0, field(dead_ends, Goal, 0), member(differs(value, _, Given), Differences), atom(Given),
        is_used_in(Callee, Given, Vocabulary)
    ->  Reasons = [not_meant]
    ;   has_property(Callee, number_of_clauses(1)), Standing \== aside -> Reasons = [unentered, only_clause]
    ;   Reasons = [unentered]
    ).

% Calls are the failed ones to which the reasons apply.
dead_end_reasons(Goal, Scene, Reasons, Calls) :-
    field(samples, Goal, Samples),
    findall(Call, ( arg(_, Samples, Sample), nonvar(Sample), Sample = sample(Call) ), All),
    Scene = scene(_, _, Furthest, _), standing(Goal, Scene, Standing), sort_of(Goal, Sort),
    (   dead_end(Furthest, Goal, Last)
    ->  (   Standing \== aside, field(answers, Goal, 0) -> Reasons = [Standing, also_furthest], Calls = All
        ;   field(answers, Goal, 0) -> Reasons = [furthest(Sort), also_furthest], Calls = All
        ;   Reasons = [furthest(Sort)], Calls = [Last]
        )
    ;   field(answers, Goal, 0) -> Reasons = [Standing], Calls = All
    ;   Sort == clauses, Reasons = [Standing, sometimes_holds], Calls = All
    ).

sort_of(Goal, Sort) :-
    (   field(callee, Goal, Callee), is_negation(Callee) -> Sort = negation
    ;   field(kind, Goal, Kind), memberchk(Kind, [own, facts, tabled]) -> Sort = clauses
    ;   Sort = test
    ).

has_cut(Module:Name/Arity) :-
    functor(Head, Name, Arity), clause(Module:Head, Body), sub_term(Cut, Body), Cut == !, !.

total(Reasons, Total) :- maplist(points, Reasons, Points), sum_list(Points, Total).

failure(Goal, Calls, Scene, Evidence, Cause) :-
    (   sort_of(Goal, clauses)
    ->  field(callee, Goal, Callee), heads(Callee, Heads),
        (   nearest(( member(Call, Calls), Call =.. [_|Arguments], member(Site-Head, Heads) ), Head, Arguments,
                    Call-Site, Call-Site, Differences)
        ->  % A call that matches has failed at a depth limit, or by a table that was not opened.
            \+ ( Differences == [], Call =.. [_|Given], memberchk(Site-Given, Heads) ),
            evidence(Differences, Callee, Site, Scene, Evidence), Cause = unmatched(Goal, Call, Site-Differences)
        ;   Calls = [Call|_], Evidence = 0, Cause = unmatched(Goal, Call, none)
        )
    ;   nearest(( member(Call, Calls), operands(Call, Wanted, Given) ), [Wanted], [Given], Call, Nearest, Differences)
    ->  evidence(Differences, none, 0, Scene, Evidence), Cause = test(Goal, [Nearest|Calls], Differences)
    ;   Evidence = 0, Cause = test(Goal, Calls, [])
    ).

operands(Left = Right, Right, Left).
operands(Left == Right, Right, Left).
operands(member(Item, List), Element, Item) :- is_list(List), member(Element, List).
operands(memberchk(Item, List), Element, Item) :- is_list(List), member(Element, List).

% Of the pairs that Generator gives, the nearest, with its Template.
nearest(Generator, Wanted, Given, Template, Nearest, Differences) :-
    Best = best(inf, none), most_compared(Most), Tries is 10 * Most,
    forall(limit(Tries, Generator),
           (   arg(1, Best, Least), copy_term_nat(Wanted, Pattern), differences(Pattern, Given, Least, _, Distance)
           ->  '$update'(1, Best, Distance), '$update'(2, Best, Wanted-Given-Template)
           ;   true
           )),
    arg(2, Best, NearWanted-NearGiven-Nearest), described(NearWanted, NearGiven, Differences).

described(Wanted, Given, Differences) :-
    copy_term_nat(Wanted, Pattern), differences(Pattern, Given, inf, Differences, _).

% A sign of a slip counts for less among other differences.
evidence(Differences, Callee, Site, Scene, Evidence) :-
    findall(Points,
            ( member(Difference, Differences), sign(Difference, Callee, Site, Scene, Sign), points(Sign, Points) ),
            Signs),
    max_list([0|Signs], Best), length(Differences, Count), points(further_difference, Each),
    Evidence is Best // max(1, Count) + Each * min(3, max(0, Count - 1)).

sign(differs(Kind, Wanted, Given), Callee, Site, scene(_, _, _, Vocabulary), Sign) :-
    (   Kind == spelling, atom(Wanted), is_used_in(Callee, Given, Vocabulary)
    ->  % The predicate knows both, as a grammar knows cat and cats, so only the odd one out is a slip.
        ( is_single(Wanted, Vocabulary) -> \+ is_single(Given, Vocabulary) ; is_single(Given, Vocabulary) ),
        Sign = spelling
    ;   Kind == value
    ->  % The clause has a name that nothing else has, and the call one that the predicate lacks.
        atom(Wanted), atom(Given), is_single(Wanted, Vocabulary), \+ is_used_in(Callee, Given, Vocabulary),
        Callee \== none,
        ( is_rule(Callee, Site) -> Sign = stranger_in_rule ; Sign = stranger_in_fact )
    ;   Sign = Kind
    ).

is_single(Atom, Vocabulary) :- get_assoc(Atom, Vocabulary, [_]).

is_used_in(Callee, Atom, Vocabulary) :- get_assoc(Atom, Vocabulary, Users), memberchk(Callee, Users).

is_rule(Module:Name/Arity, Site) :-
    functor(Goal, Name, Arity), '$matching_clauses'(Module:Goal, _-Clauses), memberchk(clause(_, Body, Site), Clauses),
    Body \= _:true, \+ subsumes_term(_:interpreter:goal(_, _:(_ = [_|_]), _), Body).

% For each atom in the program, the predicate of each of its uses.
vocabulary(Vocabulary) :-
    findall(Atom-User, ( written(User, Clause), sub_term(Atom, Clause), atom(Atom) ), Pairs),
    keysort(Pairs, Sorted), group_pairs_by_key(Sorted, Groups), list_to_assoc(Groups, Vocabulary).

written(Module:Name/Arity, Head-Body) :-
    module_property(Module, class(user)), current_predicate(Module:Name/Arity), functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, imported_from(_)), predicate_property(Module:Head, interpreted),
    most_compared(Most), limit(Most, clause(Module:Head, Body)).
