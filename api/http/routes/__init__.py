"""One module of routes for each topic. `api.http.app` finds the `router` of each."""
