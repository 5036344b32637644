"""Importing a module registers its models."""

from entities.admin import aliases, core  # noqa: F401
