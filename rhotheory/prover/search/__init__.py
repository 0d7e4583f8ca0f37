"""Guesswork: which rule to try, where to cut, where to look for a witness. A fault here cannot prove anything."""
