"""A random agent plays the PettingZoo environment against the normal bot."""

from piramides.envs.pettingzoo import env

table = env(players=2, bots={1: "normal"}, goal_reward=0.1, render_mode="ansi")
table.reset(seed=1)
table.action_space("player_0").seed(1)
total = 0.0
for agent in table.agent_iter():
    observation, reward, terminated, truncated, _ = table.last()
    total += reward
    mask = observation["action_mask"]
    table.step(None if terminated or truncated else table.action_space(agent).sample(mask))
print(table.render())
print(f"Reward: {total:.1f}")
