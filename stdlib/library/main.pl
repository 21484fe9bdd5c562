:- module(main, [main/0]).

%!  main is det.
%   Calls the program's main/1 with the arguments of the command line.
main :- current_prolog_flag(argv, Arguments), user:main(Arguments).
