"""Importing a module registers its models."""

from analytics.admin import core  # noqa: F401
