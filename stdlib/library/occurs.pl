:- module(occurs,
          [ sub_term/2, sub_var/2, contains_term/2, contains_var/2, free_of_term/2, free_of_var/2,
            occurrences_of_term/3, occurrences_of_var/3
          ]).

%!  sub_term(?Part, +Term) is nondet.
%   Part unifies with Term or with a term inside it.
sub_term(Term, Term).
sub_term(Part, Term) :- compound(Term), arg(_, Term, Argument), sub_term(Part, Argument).

%!  sub_var(@Part, +Term) is semidet.
%!  contains_var(@Part, +Term) is semidet.
%!  free_of_var(@Part, +Term) is semidet.
%   Term has, or is free of, a part identical to Part.
sub_var(Part, Term) :- sub_term(Found, Term), Found == Part, !.
contains_var(Part, Term) :- sub_var(Part, Term).
free_of_var(Part, Term) :- \+ sub_var(Part, Term).

%!  contains_term(?Part, +Term) is semidet.
%!  free_of_term(@Part, +Term) is semidet.
%   Term has, or is free of, a part that unifies with Part.
contains_term(Part, Term) :- sub_term(Part, Term), !.
free_of_term(Part, Term) :- \+ sub_term(Part, Term).

%!  occurrences_of_term(@Part, +Term, -Count) is det.
%!  occurrences_of_var(@Part, +Term, -Count) is det.
%   Count parts of Term unify with Part, or are identical to it.
occurrences_of_term(Part, Term, Count) :- aggregate_all(count, sub_term(Part, Term), Count).
occurrences_of_var(Part, Term, Count) :- aggregate_all(count, ( sub_term(Found, Term), Found == Part ), Count).
