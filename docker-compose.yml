# Settings go in a file named .env beside this one; docs/running/settings.md lists them.
# That file is optional, which takes Compose 2.24 or newer.
name: shithead

# Docker's default driver never rotates, and each request is a line.
x-logging: &logging
  driver: local

x-app: &app
  build: .
  restart: unless-stopped
  logging: *logging
  init: true
  # Files, not variables, so that a DATABASE_URL left in the shell never gets migrated by mistake.
  env_file:
    - docker-compose.env
    - path: .env
      required: false
  volumes:
    - data:/data # The generated secret key, which all processes share.
    - postgres-socket:/run/postgresql:ro
    - redis-socket:/run/redis:ro
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  web:
    <<: *app
    command: ["shithead", "serve", "--no-worker", "--host", "0.0.0.0", "--port", "8000"]
    ports:
      - "${SHITHEAD_PUBLISH:-127.0.0.1:8000}:8000"

  # The image's health check is for the web process. These two exit if one of their threads dies.
  worker:
    <<: *app
    command: ["shithead", "worker"]
    healthcheck:
      disable: true

  beat:
    <<: *app
    command: ["shithead", "beat"]
    healthcheck:
      disable: true

  caddy:
    profiles: [https]
    image: caddy:2-alpine
    restart: unless-stopped
    logging: *logging
    environment:
      SHITHEAD_PUBLIC_URL: ${SHITHEAD_PUBLIC_URL:-}
    # Caddy would take a slash at the URL's end for the only path to serve.
    command:
      - sh
      - -c
      - >-
        : "$${SHITHEAD_PUBLIC_URL:?Set it in .env}";
        SHITHEAD_PUBLIC_URL="$${SHITHEAD_PUBLIC_URL%/}" exec caddy run --config /etc/caddy/Caddyfile
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data # Its certificates, which may be asked for only a few times a week.
    depends_on: [web]

  # Any user of a Linux host can reach a Docker network, even an internal one. So the stores are on
  # none, and need no password: only a container that mounts a store's socket can talk to it.
  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    logging: *logging
    network_mode: none
    command: ["postgres", "-c", "listen_addresses=127.0.0.1"]
    environment:
      POSTGRES_USER: shithead
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - postgres:/var/lib/postgresql/data
      - postgres-socket:/run/postgresql
    healthcheck:
      # On the container's own loopback, because the first start's temporary server has the socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "shithead"]
      interval: 2s
      retries: 30

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    logging: *logging
    network_mode: none
    working_dir: /run/redis # The image's entrypoint gives this folder to Redis's user.
    # Nothing in Redis needs to outlive it, so it saves nothing.
    command: redis-server --save "" --port 0 --unixsocket /run/redis/redis.sock --unixsocketperm 666
    volumes:
      - redis-socket:/run/redis
    healthcheck:
      test: ["CMD", "redis-cli", "-s", "/run/redis/redis.sock", "ping"]
      interval: 2s
      retries: 30

volumes:
  caddy:
  data:
  postgres:
  postgres-socket:
  redis-socket:
