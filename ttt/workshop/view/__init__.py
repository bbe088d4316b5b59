"""The workshop's parts on the screen."""
