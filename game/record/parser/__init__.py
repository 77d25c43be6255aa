"""The parser behind `game.record.roll_text`: each layout turns lines into cells, which are played back."""
