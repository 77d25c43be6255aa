"""One open page: start-up, the update loop, autosave and synchronization between tabs."""
