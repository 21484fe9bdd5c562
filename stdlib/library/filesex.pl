% Work on files and folders, made of the built-ins, which ask the host's leave at each step.
:- module(filesex,
          [ tmp_file/2, tmp_file_stream/3, copy_file/2, make_directory_path/1, delete_directory_contents/1,
            delete_directory_and_contents/1
          ]).
:- dynamic temporary_files/1.

%!  tmp_file(+Base, -Path) is det.
%!  tmp_file_stream(+Encoding, -Path, -Stream) is det.
%   Path is a new name in a folder of the program's own, which is removed when tamm ends. tmp_file_stream/3 opens it
%   for writing; Encoding may also be text or binary. It also takes the form tmp_file_stream(Path, Stream, Options),
%   with encoding(Encoding) and extension(Extension).
tmp_file(Base, Path) :-
    '$temporary_folder'(Folder), file_base_name(Base, Plain),
    ( retract(temporary_files(Before)) -> Count is Before + 1 ; Count = 1 ), assertz(temporary_files(Count)),
    format(atom(Path), "~w/~w_~d", [Folder, Plain, Count]).
tmp_file_stream(First, Second, Third) :-
    ( var(First) -> open_temporary(First, Second, Third) ; open_temporary(Second, Third, [encoding(First)]) ).

open_temporary(Path, Stream, Options) :-
    '$heeded_options'('tmp_file_stream/3', Options, [encoding, extension]),
    option(encoding(Encoding), Options, text), option(extension(Extension), Options, ''),
    ( memberchk(Encoding, [text, binary]) -> Opening = type(Encoding) ; Opening = encoding(Encoding) ),
    tmp_file(file, Stem), file_name_extension(Stem, Extension, Path), open(Path, write, Stream, [Opening]).

%!  copy_file(+From, +To) is det.
%   Copies the bytes of a file to the file To, or into the folder To.
copy_file(From, To) :-
    ( exists_directory(To) -> file_base_name(From, Name), directory_file_path(To, Name, Copy) ; Copy = To ),
    (   same_file(From, Copy) -> permission_error(copy, file, From)
    ;   exists_directory(From) -> type_error(file, From)
    ;   true
    ),
    setup_call_cleanup(
        open(From, read, In, [type(binary)]),
        setup_call_cleanup(open(Copy, write, Out, [type(binary)]), copy_stream_data(In, Out), close(Out)),
        close(In)).

%!  make_directory_path(+Path) is det.
%   Makes the folder, and those above it, where they are missing.
make_directory_path(Path) :-
    file_directory_name(Path, Parent),
    ( ( exists_directory(Path) ; same_file(Parent, Path) ) -> true ; make_directory_path(Parent) ),
    ( exists_directory(Path) -> true ; make_directory(Path) ).

%!  delete_directory_contents(+Folder) is det.
%!  delete_directory_and_contents(+Folder) is det.
%   Empties Folder, or removes it with all that is in it. A link is removed, and what it leads to stays.
delete_directory_contents(Folder) :-
    directory_files(Folder, Names),
    forall(( member(Name, Names), \+ memberchk(Name, ['.', '..']), directory_file_path(Folder, Name, Path) ),
           ( exists_directory(Path) -> delete_directory_and_contents(Path) ; delete_file(Path) )).
delete_directory_and_contents(Folder) :-
    ( '$is_link'(Folder) -> delete_file(Folder) ; delete_directory_contents(Folder), delete_directory(Folder) ).
