% Looks back through the proof under way, a list of answer(First step, Goal's record, Clause's site, Goal), the last
% first.
:- module(why_not_proof, [is_remembered/1, evaluated/2, lacks_value/2, last_holder/5, last_lead/4]).
:- use_module(library(interpreter), []).
:- use_module(library(why_not/records)).

% A longer proof is not kept, for the sake of memory.
most_remembered(10_000).

%!  is_remembered(+Answers) is semidet.
%   A proof of so many answers is kept.
is_remembered(Answers) :- most_remembered(Most), Answers < Most.

%!  lacks_value(+Goal, -Variable) is semidet.
%   Goal is arithmetic that will raise an error because of Variable.
lacks_value(_:Goal, Variable) :- evaluated(Goal, Terms), \+ ground(Terms), term_variables(Terms, [Variable|_]).

%!  evaluated(+Goal, -Terms) is semidet.
%   Goal is arithmetic, and works out Terms.
evaluated(_ is Right, Right).
evaluated(Left < Right, Left-Right).
evaluated(Left > Right, Left-Right).
evaluated(Left =< Right, Left-Right).
evaluated(Left >= Right, Left-Right).
evaluated(Left =:= Right, Left-Right).
evaluated(Left =\= Right, Left-Right).

%!  last_holder(+Answered, +Variable, -Site, -Predicate, -Position) is semidet.
%   Of the calls that had Variable, the one that started last had it at Position.
last_holder(Answered, Variable, Site, Name/Arity, Position) :-
    sort(1, @>=, Answered, Latest), member(answer(_, _, Site, Goal), Latest), compound(Goal),
    arg(Position, Goal, Argument), term_variables(Argument, Variables), member(Other, Variables), Other == Variable,
    !, functor(Goal, Name, Arity).

%!  last_lead(+Answered, +Site, -Earlier, -Goal) is semidet.
%   Goal is the last answer of a goal at Earlier, before Site in the same clause.
last_lead(Answered, Site, Earlier, Goal) :-
    interpreter:clause_of(Site, Clause), member(answer(_, Record, _, Goal), Answered), field(site, Record, Earlier),
    Earlier < Site, interpreter:clause_of(Earlier, Clause), !.
