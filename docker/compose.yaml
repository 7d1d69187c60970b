# Needs KIBITZ_URL and POSTGRES_PASSWORD in docker/.env; see docs/hosting.md.
name: kibitz

x-kibitz: &kibitz
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    KIBITZ_URL: ${KIBITZ_URL:?Set KIBITZ_URL to the public address}
    KIBITZ_HSTS_PRELOAD: ${KIBITZ_HSTS_PRELOAD:-}
    DATABASE_URL: postgres://kibitz@postgres/kibitz
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a long random text}
    CELERY_BROKER_URL: redis://redis:6379/0
  volumes:
    - home:/data
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  web:
    <<: *kibitz
    command: [kibitz, serve, --host, 0.0.0.0, --port, "8000", --workers, "2"]
    ports:
      - 127.0.0.1:${KIBITZ_PORT:-8000}:8000 # Only the TLS proxy on this host may connect.
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  worker: &worker
    <<: *kibitz
    command: [celery, -A, leagues, worker, --queues, standings, --concurrency, "2"]
    depends_on:
      web: { condition: service_healthy } # It migrates the database.
    healthcheck:
      test: [CMD-SHELL, "celery -A leagues inspect ping --timeout 5 -d celery@$$(hostname)"]
      interval: 60s
      timeout: 20s
      start_period: 30s

  # Seasons and ratings have a worker to themselves, so they never hold up standings.
  history-worker:
    <<: *worker
    command: [celery, -A, leagues, worker, --queues, history, --concurrency, "1"]

  beat:
    <<: *kibitz
    command: [celery, -A, leagues, beat, --pidfile, /tmp/beat.pid]
    tmpfs: [/tmp]
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      test: [CMD-SHELL, "kill -0 $$(cat /tmp/beat.pid)"]
      interval: 30s
      start_period: 30s

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: kibitz
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a long random text}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kibitz]
      interval: 5s
      retries: 12

  # No volume: the database knows what is left to publish, so Redis may lose everything.
  redis:
    image: redis:7-alpine
    command: [redis-server, --save, ""]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  home:
  postgres:
