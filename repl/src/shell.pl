% Students give the name `shell` to the modules of their expert systems.
:- module(system_shell, [shell/1, shell/2, pwd/0, cd/1, ls/0, tty_size/2]).

%!  shell(+Command) is semidet.
%!  shell(+Command, -Status) is det.
%   Runs Command in the system's shell. shell/1 succeeds if its Status is 0.
shell(Command) :- shell(Command, 0).
shell(Command, Status) :- text_to_string(Command, Text), flush_output(user_output), shell_native:run(Text, Status).

%!  pwd is det.
%!  cd(+Folder) is det.
%!  ls is det.
%   Prints the working folder, changes it, or lists what is in it.
pwd :- working_directory(Folder, Folder), writeln(Folder).
cd(Folder) :- working_directory(_, Folder).
ls :- directory_files('.', Names), forall(( member(Name, Names), \+ sub_atom(Name, 0, _, _, '.') ), writeln(Name)).

%!  tty_size(-Rows, -Columns) is det.
%   The terminal has this size. Raises an error if the output is no terminal.
tty_size(Rows, Columns) :-
    (   shell_native:terminal_size(Size) -> Size = [Rows, Columns]
    ;   throw(error(system_error(no_terminal), context(tty_size/2, _)))
    ).
