"""A class's choices and a course's trained policy, in the database that every server follows."""

import json
from datetime import datetime

import numpy as np
from safetensors.numpy import load, save
from sqlalchemy import Connection, delete, func, insert, select

from tutor_core.resources.library import Chosen, Library, Live
from tutor_core.resources.network import UNTRAINED, Policy
from tutor_core.storage.locks import hold
from tutor_core.storage.store import Store
from tutor_core.storage.tables import choices, resource_policies

# A server reads no more than these, the latest.
_MOST_CHOICES = 20_000


def follow(store: Store, course_id: str, library: Library) -> None:
    """Brings a library up to date, at the cost of two small queries if it is."""
    ours = choices.c.course_id == course_id
    with store.reading() as connection:
        tally = tuple(connection.execute(select(func.count(), func.max(choices.c.at)).where(ours)).one())
        name = connection.scalar(select(resource_policies.c.name).where(resource_policies.c.course_id == course_id))
        if (made_from := (tally, name)) == library.live.made_from:
            return
        latest, policy = choices_in(connection, course_id), _policy(connection, course_id, library)
    library.live = Live(library.graph_with(latest), *policy, made_from)


def choices_in(connection: Connection, course_id: str) -> list[Chosen]:
    """Oldest first."""
    query = select(*choices.c["student_id", "topic", "material"]).where(choices.c.course_id == course_id)
    query = query.order_by(choices.c.at.desc(), choices.c.turn_number.desc(), choices.c.student_id)
    return [Chosen(*row) for row in reversed(connection.execute(query.limit(_MOST_CHOICES)).all())]


def put_live(store: Store, course_id: str, library: Library, policy: Policy, now: datetime) -> None:
    """The untrained policy is stored as no row."""
    with store.transaction() as connection:
        hold(connection, f"resource policy of {course_id}")
        connection.execute(delete(resource_policies).where(resource_policies.c.course_id == course_id))
        if policy.vectors is not None:
            arrays = {"vectors": policy.vectors} | {f"walker.{name}": each for name, each in policy.walker.items()}
            arrays |= {f"ranker.{name}": each for name, each in policy.ranker.items()}
            row = {"name": f"trained {now.isoformat()}", "nodes": json.dumps(library.course.graph.names)}
            connection.execute(insert(resource_policies), {**row, "course_id": course_id, "weights": save(arrays)})


def _policy(connection: Connection, course_id: str, library: Library) -> tuple[Policy, str]:
    """A node that the course has gained since training has no embedding, and is known by its edges alone."""
    row = connection.execute(select(resource_policies).where(resource_policies.c.course_id == course_id)).first()
    if row is None:
        return UNTRAINED, Live._field_defaults["policy_name"]
    arrays = load(bytes(row.weights))
    trained = arrays.pop("vectors")
    vectors = np.zeros((len(trained), len(library.course.nodes), trained.shape[2]), np.float32)
    for place, node in enumerate(map(library.node, json.loads(row.nodes))):
        if node is not None:
            vectors[:, node] = trained[:, place]
    walker, ranker = (
        {name.removeprefix(part): each for name, each in arrays.items() if name.startswith(part)}
        for part in ("walker.", "ranker.")
    )
    return Policy(vectors, walker, ranker), row.name
