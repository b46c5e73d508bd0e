"""Which topic comes next. A planner is any function from a standing to a plan."""

from tutor_core.planning.plain import open_topics, path_to, plain_planner
from tutor_core.planning.plan import Plan, Planner

__all__ = ["Plan", "Planner", "open_topics", "path_to", "plain_planner"]
