"""Reinforcement-learning environments: `gymnasium`, `pettingzoo` and `openspiel`.

Each needs the optional extra of the same name to be installed.
"""
