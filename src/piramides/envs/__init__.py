"""Learning environments: `pettingzoo` and `openspiel`. Each needs the extra of its name."""
