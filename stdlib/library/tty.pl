:- module(tty, [tty_clear/0]).

%!  tty_clear is det.
%   Clears the terminal.
tty_clear :- write(user_output, '\e[H\e[2J'), flush_output(user_output).
