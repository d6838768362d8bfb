"""A package for each game, with its referee, calls, score sheet and state. `api.session.plugin` finds them."""
