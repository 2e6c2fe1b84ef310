"""Run Bitwuzla on SMT-LIB files. Its Python package comes with no command."""

import importlib
import sys

bitwuzla = importlib.import_module("bitwuzla")

for path in sys.argv[1:]:
    bitwuzla.Parser(bitwuzla.TermManager(), bitwuzla.Options()).parse(path)
