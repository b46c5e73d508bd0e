"""Which topic comes next, and whether to teach, practise or review it. A planner takes a standing to a plan."""

from tutor_core.planning.plain import PlainPlanner, open_topics, path_to, plain_planner
from tutor_core.planning.plan import Option, Plan, Planner

__all__ = ["Option", "PlainPlanner", "Plan", "Planner", "open_topics", "path_to", "plain_planner"]
