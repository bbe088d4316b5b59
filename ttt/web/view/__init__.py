"""The DOM: paints the view model, and turns events into intents. It knows no rules."""
