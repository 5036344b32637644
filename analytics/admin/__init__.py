"""Importing a module registers its models."""

from analytics.admin import alerts, core, labelling, live  # noqa: F401
