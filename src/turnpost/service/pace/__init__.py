"""Keeping slow games moving: reminders, deadlines, absences and standing orders."""
