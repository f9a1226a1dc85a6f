"""`judge stress --ask`: the user's own model writes what a search lacks, and is not believed."""
