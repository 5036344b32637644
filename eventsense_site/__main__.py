from eventsense_site.cli import main

main()
