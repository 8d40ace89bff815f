# Copy example.env to .env and fill it in; then: docker compose up --build --detach

x-turnpost: &turnpost
  image: turnpost
  build: {context: .., dockerfile: deploy/Dockerfile}
  init: true
  restart: unless-stopped
  stop_grace_period: 40s
  cap_drop: [ALL]
  env_file: .env
  environment:
    TURNPOST_DATABASE_URL: postgresql://turnpost:${POSTGRES_PASSWORD:?set it in .env}@postgres/turnpost
    TURNPOST_BROKER_URL: redis://redis
    TURNPOST_SECRET_KEY: ${TURNPOST_SECRET_KEY:?set it in .env}
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_started}

services:
  migrate:
    <<: *turnpost
    command: turnpost migrate
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *turnpost
    command: gunicorn -c python:turnpost.service.hosting.gunicorn_config --bind 0.0.0.0:8000 --workers 2
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 30s
      timeout: 10s

  worker:
    <<: *turnpost
    command: python -m turnpost.workers.worker

  beat:
    <<: *turnpost
    command: python -m turnpost.workers.beat

  mail-in:
    <<: *turnpost
    command: python -m turnpost.workers.listener --host 0.0.0.0 --port 8025
    ports: ["25:8025"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: turnpost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, turnpost]
      interval: 5s

  # It holds only wake-up calls and rate-limit counters, so it saves nothing and may drop anything.
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save "" --maxmemory 64mb --maxmemory-policy allkeys-lru

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      TURNPOST_BASE_URL: ${TURNPOST_BASE_URL:?set it in .env}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    depends_on: [web]

volumes:
  postgres:
  certificates:
