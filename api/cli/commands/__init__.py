"""One module a command, named after it, with a function called `command`.

Import OpenCV, the models and the server inside that function, so that `tableref --help` answers at once.
"""
