"""GNU Backgammon's `.sgf`: a tree of nodes for each game. White is the first player."""
