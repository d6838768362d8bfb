"""The download: the program frozen with its Python and libraries, and what starts it with a double click."""
