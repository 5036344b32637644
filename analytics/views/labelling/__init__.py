"""The labelling tool. `analytics.admin.labelling` serves these views inside the admin."""
