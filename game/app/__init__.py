"""The application model, and the events and effects that all screens share."""
