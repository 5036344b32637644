#!/usr/bin/env python
from eventsense_site.cli import main

if __name__ == "__main__":
    main()
