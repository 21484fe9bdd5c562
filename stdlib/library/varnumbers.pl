:- module(varnumbers, [varnumbers/2]).

%!  varnumbers(+Numbered, -Term) is det.
%   Term is Numbered with a variable for each '$VAR'(N): the reverse of numbervars/3.
varnumbers(Numbered, Term) :- mapsubterms(variable_in(_), Numbered, Term).

variable_in(Known, '$VAR'(N), Variable) :- integer(N), memberchk(N-Variable, Known).
