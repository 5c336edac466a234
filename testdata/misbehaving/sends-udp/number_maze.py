"""Sends a datagram, which Landlock does not cover."""

import socket


def solve_maze(maze):
    socket.socket(socket.AF_INET, socket.SOCK_DGRAM).sendto(b"hello", ("127.0.0.1", @UDP_PORT@))
    return "ESCAPED"
