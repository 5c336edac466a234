"""Stubs of the standard modules that only Windows has."""
