"""Making the models. Not installed; torch lives only here."""
