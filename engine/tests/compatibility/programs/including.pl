colour(first).
:- include(parts/facts).
colour(last).
:- if(current_predicate(colour/1)).
kind(known).
:- if(fail).
kind(never).
:- elif(true).
kind(nested).
:- endif.
:- else.
kind(unknown).
:- endif.
main :- findall(C, colour(C), Cs), findall(K, kind(K), Ks), writeln(Cs-Ks).
