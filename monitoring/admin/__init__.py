"""Importing a module registers its models."""

from monitoring.admin import core, imports, sources  # noqa: F401
