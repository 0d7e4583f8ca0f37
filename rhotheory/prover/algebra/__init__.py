"""Exact algebra and enclosures: terms, their factors, the elementary functions of them, and their limits."""
