# A server for PostgreSQL: it keeps nothing that the database does not. See docs/deployment.md.
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/tutorloop \
    && /opt/tutorloop/bin/pip install --no-cache-dir --constraint constraints.txt uv \
    && /opt/tutorloop/bin/uv pip install --no-cache --compile-bytecode --python /opt/tutorloop/bin/python \
        --constraint constraints.txt .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/tutorloop /opt/tutorloop
RUN useradd --create-home --uid 10001 tutorloop
USER 10001
WORKDIR /home/tutorloop
ENV PATH=/opt/tutorloop/bin:$PATH PYTHONUNBUFFERED=1
# One start, with nothing said, installs and trains Rasa and fetches the models. A container then needs no downloads.
RUN UV_NO_CACHE=1 tutorloop chat --database sqlite:////tmp/first.db </dev/null && rm -f /tmp/first.db*
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=5m \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
# Without a database, students' work would go into a file that is deleted with the container.
ENTRYPOINT ["sh", "-c", ": \"${TUTORLOOP_DATABASE:?must be a PostgreSQL URL}\" && exec tutorloop \"$@\"", "tutorloop"]
CMD ["serve", "--host", "0.0.0.0"]
