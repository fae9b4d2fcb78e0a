"""The `bgsage` neural engine, run in worker processes. It ranks; our rules decide what is legal."""
