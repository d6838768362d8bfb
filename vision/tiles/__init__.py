"""Finding square tiles in a picture, putting them on a lattice and reading them."""
