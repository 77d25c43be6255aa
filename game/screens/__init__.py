"""One package for each screen, with its state, events and markup."""
