"""Makes each claim a pytest test."""
