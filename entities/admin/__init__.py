"""Importing a module registers its models."""

from entities.admin import core  # noqa: F401
