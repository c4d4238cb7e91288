"""Process 1 of every sandbox: runs commands and moves files for the server, which speaks to it over stdio.

Its start is most of a sandbox's start, so it imports only what is nearly free: no json, re, typing or subprocess, and
the C halves of signal and socket.
"""
