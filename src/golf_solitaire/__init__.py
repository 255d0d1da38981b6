"""Golf solitaire: deal, play, solve and advise."""
