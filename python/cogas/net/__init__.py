"""Sockets: the client that holds a seat, and the server that hosts a local engine."""
