# Settings come from .env. See docs/hosting.md.
name: klondike

services:
  bot:
    build: .
    env_file: .env
    environment:
      DATABASE_URL: ${DATABASE_URL:-sqlite:////data/klondike.db}
      # Reachable by other containers of this project; no port is published on the host.
      METRICS_HOST: 0.0.0.0
      METRICS_PORT: 9120
      TABLE_HOST: 0.0.0.0
    # With TABLE_PORT=9130 in .env, this lets a proxy on the host reach the browser table.
    # ports: ["127.0.0.1:9130:9130"]
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 20s
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:9120/health", timeout=5)
      interval: 30s
      timeout: 10s
      start_period: 1m
    logging:
      driver: local # Rotated, which Docker's default is not.
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:15
    environment:
      POSTGRES_USER: klondike
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the server that sets up a new volume answers only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, klondike]
      interval: 5s
      start_period: 1m
    logging:
      driver: local

volumes:
  data:
  postgres:
