# Settings go in a file named .env beside this one; docs/operations.md lists them.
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
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://shithead@postgres:5432/shithead
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data # The generated secret key, which all processes share.
  networks: [default, storage]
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

  # Neither store has a password or a published port: they are on an internal network alone.
  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    logging: *logging
    environment:
      POSTGRES_USER: shithead
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [storage]
    healthcheck:
      # Over TCP, because the temporary server of the first start listens only on a socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "shithead"]
      interval: 2s
      retries: 30

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    logging: *logging
    command: ["redis-server", "--save", ""] # Nothing in Redis needs to outlive it.
    networks: [storage]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 2s
      retries: 30

networks:
  storage:
    internal: true

volumes:
  data:
  postgres:
