"""Importing a module registers its models."""

from monitoring.admin import core  # noqa: F401
