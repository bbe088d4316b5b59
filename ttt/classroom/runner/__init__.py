"""This package runs a student's code, in a process or a worker apart from the referee."""
