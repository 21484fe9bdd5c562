:- module(idle, [idle/1]).
idle(_).
