"""Brackets: their shape, who starts where, and who has got how far."""
