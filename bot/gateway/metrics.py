"""What this server counts for Prometheus. Every label is one of a few words from the code, never from a request."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15)


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(name, meaning, labels, "tutorloop", registry=REGISTRY)


def _gauge(name: str, meaning: str, *labels: str) -> Gauge:
    return Gauge(name, meaning, labels, "tutorloop", registry=REGISTRY)


def _histogram(name: str, meaning: str, *labels: str) -> Histogram:
    return Histogram(name, meaning, labels, "tutorloop", registry=REGISTRY, buckets=_SECONDS)


TURNS = _counter("turns", "Messages, by where they came from and what became of them.", "channel", "outcome")
TURN_SECONDS = _histogram("turn_seconds", "From taking a new message in to having its replies.", "kind")
STAGE_SECONDS = _histogram("stage_seconds", "The parts of that time.", "stage")
REFUSALS = _counter("refusals", "HTTP requests that were answered with 413, 429 or 503.", "cause")
WAITING = _gauge("waiting", "Work that is waiting for its turn.", "queue")
CHAT_BACKLOG = _gauge("chat_backlog", "Stored messages from and to chat apps, on all servers.", "app", "box")
RASA_RESTARTS = _counter("rasa_restarts", "Times that Rasa died or hung, and was started again.")
RASA_UP = _gauge("rasa_up", "Whether Rasa is taking messages.")
DATABASE_UP = _gauge("database_up", "Whether the database is taking writes.")
DATABASE_CONNECTIONS = _gauge("database_connections", "Connections to the database that are in use.")
