% Programs import this for directory_file_path/3, which is built in.
:- module(filesex, []).
