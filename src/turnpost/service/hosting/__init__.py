"""Running a site: its processes, their health, and the care of its database."""
