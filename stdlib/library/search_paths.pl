:- module(search_paths, ['$aliased_source'/2, '$absolute_among'/3]).

%!  '$aliased_source'(+File, -Path) is semidet.
%   Path is the first source for Alias(Name) in the folders that user:file_search_path/2 gives for Alias.
'$aliased_source'(File, Path) :- expanded(File, [], Path), exists_source(Path), !.

%!  '$absolute_among'(+File, -Absolute, +Options) is nondet.
%   As absolute_file_name/3, for Alias(Name) or a pattern, which stand for several names.
'$absolute_among'(File, Absolute, Options) :-
    ( compound(File) -> findall(Name, expanded(File, [], Name), Names) ; expand_file_name(File, Names) ),
    merge_options([expand(false), file_errors(fail)], Options, Each),
    findall(Path, ( member(Name, Names), absolute_file_name(Name, Path, Each) ), Paths),
    (   Paths == [] -> \+ option(file_errors(fail), Options), existence_error(source_sink, File)
    ;   option(solutions(all), Options) -> member(Absolute, Paths)
    ;   Paths = [Absolute|_]
    ).

% A folder may itself be Alias(Name). Passed keeps that from going round in a circle.
expanded(File, Passed, Path) :-
    (   compound(File), File =.. [Alias, Name]
    ->  \+ memberchk(Alias, Passed), folder(Alias, Given), expanded(Given, [Alias|Passed], Folder),
        format(atom(Path), '~w/~w', [Folder, Name])
    ;   Path = File
    ).

folder(Alias, Folder) :- current_predicate(user:file_search_path/2), user:file_search_path(Alias, Folder).
folder(library, Folder) :- current_predicate(user:library_directory/1), user:library_directory(Folder).
