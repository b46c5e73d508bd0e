# PostgreSQL, two servers and a proxy. Put POSTGRES_PASSWORD and TUTORLOOP_PUBLIC_URL in .env: see docs/deployment.md.
name: tutorloop

x-server: &server
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file:
    # Further settings, such as chat apps' tokens.
    - path: servers.env
      required: false
  environment:
    TUTORLOOP_DATABASE: postgresql://tutorloop@database/tutorloop
    PGPASSWORD: ${POSTGRES_PASSWORD:?put a long random one in .env}
    TUTORLOOP_PUBLIC_URL: ${TUTORLOOP_PUBLIC_URL:-http://localhost}
    # The servers publish no port, so whatever network Docker picks, requests come from the proxy.
    TUTORLOOP_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: postgres:15
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: tutorloop
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a long random one in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP: while the image sets itself up, a passing server answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tutorloop]
      interval: 3s
      retries: 40

  server-1: *server
  server-2: *server

  proxy:
    image: caddy:2
    restart: unless-stopped
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    ports: ["80:80", "443:443"]
    environment:
      TUTORLOOP_PUBLIC_URL: ${TUTORLOOP_PUBLIC_URL:-http://localhost}
      TUTORLOOP_SERVERS: server-1:8000 server-2:8000
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  database:
  certificates:
