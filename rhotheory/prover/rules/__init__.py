"""The rules of inference. Each is sound whatever it is asked, so the search that picks them needs no trust."""
