"""Tell people when something needs them: watch posts and sources, raise each alert once, and deliver it."""
