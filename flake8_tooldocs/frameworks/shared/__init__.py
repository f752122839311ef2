"""The parts that adapters share to turn a declaration into a Tool."""
