# PyInstaller runs this file. The work is in a module, where it is type-checked.
from bundle.freezing import freeze

freeze()
