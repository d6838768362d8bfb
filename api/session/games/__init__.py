"""A module for each game, with its `Referee`. `api.session.catalogue` lists them."""
