"""The unattended show: a supervisor, which imports no GL, and the drawing process that it keeps alive."""
