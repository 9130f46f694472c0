# POSTGRES_PASSWORD=… docker compose -f deploy/compose.yaml up
name: sapeur

services:
  sapeur:
    build: ..
    restart: unless-stopped
    ports: ["127.0.0.1:8080:8080"]
    environment:
      SAPEUR_DATABASE: postgres://sapeur@postgres/sapeur
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
      # A proxy on the host arrives from the network's gateway.
      SAPEUR_TRUSTED_PROXY: 172.30.0.1
    stop_grace_period: 15s
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: sapeur
      POSTGRES_INITDB_ARGS: --data-checksums
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes: ["games:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "sapeur"]
      interval: 2s
      retries: 30

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.0.0/24, gateway: 172.30.0.1 }]

volumes:
  games:
