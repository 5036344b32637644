# See docs/operators.md. Set EVENTSENSE_URL and POSTGRES_PASSWORD in deploy/.env.
name: eventsense

x-eventsense: &eventsense
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgresql://eventsense:${POSTGRES_PASSWORD:?}@postgres/eventsense
    CELERY_BROKER_URL: redis://redis:6379/0
  volumes: ["home:/data"] # waiting uploads and the secret key
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *eventsense
    command: web --host 0.0.0.0
    ports: ["127.0.0.1:8000:8000"] # for the HTTPS proxy only
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health')"]
  worker:
    <<: *eventsense
    command: worker --queue default
    deploy: { replicas: 2 }
  live-worker:
    <<: *eventsense
    command: worker --queue live
  alerts-worker:
    <<: *eventsense
    command: worker --queue alerts
  scheduler:
    <<: *eventsense
    command: schedule
  collector:
    <<: *eventsense
    command: collect

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: eventsense
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --username=eventsense]
      interval: 3s
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""] # jobs live in the database

volumes:
  home:
  postgres:
